//! Whether a Sector's picture has changed.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use viewscreen_markers::Picture;
use viewscreen_markers::print::Ground;
use viewscreen_markers::render::*;
use viewscreen_markers::vision::View;

use crate::following::Evening;
use crate::tables::*;

const SYSTEM: [f32; 2] = [-14.0, -70.0];

/// An evening whose map is in the layout's own millimetres.
fn anchored(layout: Layout) -> Evening {
    let known: Vec<_> = layout.discs.iter().map(|disc| (disc.face.marker, disc.centre_mm)).collect();
    let mut evening = Evening::new(layout, Camera { jpeg_quality: Some(80), ..small_camera() });
    evening.tracker.anchor(&known);
    evening
}

fn look(evening: &mut Evening) -> View {
    evening.watch();
    evening.tracker.view().unwrap()
}

#[test]
fn pieces_change_a_patch_and_light_does_not() {
    for (disc_look, lane_look) in
        [(DiscLook::Printed, LaneLook::Printed), (DiscLook::Sticker, LaneLook::Retail)]
    {
        let mut evening = anchored(small_game(Cloth::Starfield, disc_look, lane_look));
        let sectors = [(SYSTEM, 45.0), ([77.0, -70.0], 18.0), ([-14.0, 81.0], 45.0)];
        let view = look(&mut evening);
        let patches = sectors.map(|(mm, radius)| view.patch(mm, radius).unwrap());
        let changed = |view: View| patches.each_ref().map(|patch| view.has_changed(patch));
        let glare = vec![Glare { centre_mm: [40.0, 0.0], radius_mm: 200.0, strength: 0.4 }];
        let (tint, lamp_at) = ([1.0, 0.9, 0.7], [0.9, 0.1]);
        evening.camera =
            Camera { exposure: 0.5, tint, lamp_at, falloff: 0.5, glare, roll_deg: 3.0, ..evening.camera };
        assert_eq!(changed(look(&mut evening)), [false; 3], "{disc_look:?}");
        evening.layout.pieces.push(piece(PieceShape::ResourceNode, [14.0, -60.0], [230, 190, 40]));
        evening.layout.pieces.push(piece(PieceShape::Ship(Hull::Saucer), [77.0, -66.0], [36, 150, 70]));
        assert_eq!(changed(look(&mut evening)), [true, true, false], "{disc_look:?}");
    }
}

/// Over seeded cloths, looks and glares: how many Sectors changed falsely, and how many new pieces were missed.
fn mistakes_under_glare(seeds: std::ops::Range<u64>) -> (usize, usize) {
    let (mut false_changes, mut missed) = (0, 0);
    for seed in seeds {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let cloth = [Cloth::Starfield, Cloth::Wood, Cloth::Plain([236; 3])][seed as usize % 3];
        let looks = [(DiscLook::Printed, LaneLook::Printed), (DiscLook::Sticker, LaneLook::Retail)];
        let (disc_look, lane_look) = looks[seed as usize % 2];
        let mut evening =
            anchored(Layout { ground: Ground::White, ..small_game(cloth, disc_look, lane_look) });
        let clear = look(&mut evening);
        let mut take = |layout: &Layout, glare: Vec<Glare>| {
            let (exposure, seed) = (rng.random_range(0.6..1.0), rng.random());
            let camera = Camera { glare, exposure, seed, ..evening.camera.clone() };
            View { picture: render(layout, &camera).unwrap().picture, ..clear.clone() }
        };
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(!seed);
        let glare = vec![Glare {
            centre_mm: [rng.random_range(-70.0..110.0), rng.random_range(-120.0..-20.0)],
            radius_mm: rng.random_range(50.0..200.0),
            strength: rng.random_range(0.1..0.7),
        }];
        let mut busy = evening.layout.clone();
        let colour = [[200, 40, 36], [40, 96, 200], [36, 150, 70], [230, 190, 40]][seed as usize / 2 % 4];
        busy.pieces = vec![
            piece(PieceShape::ResourceNode, [14.0, -60.0], colour),
            piece(PieceShape::Ship(Hull::Saucer), [77.0, -66.0], colour),
        ];
        let (dazzled, busy_dazzled, busy_clear) =
            (take(&evening.layout, glare.clone()), take(&busy, glare), take(&busy, vec![]));
        for (mm, radius_mm) in [(SYSTEM, 45.0), ([77.0, -70.0], 15.5)] {
            let differ = |(a, b): (&View, &View)| {
                [(a, b), (b, a)].map(|(then, now)| now.has_changed(&then.patch(mm, radius_mm).unwrap()))
            };
            let same = [(&clear, &dazzled), (&busy_clear, &busy_dazzled)].map(differ);
            let other = [
                (&clear, &busy_clear),
                (&clear, &busy_dazzled),
                (&dazzled, &busy_dazzled),
                (&dazzled, &busy_clear),
            ]
            .map(differ);
            false_changes += same.as_flattened().iter().filter(|&&changed| changed).count();
            missed += other.as_flattened().iter().filter(|&&changed| !changed).count();
        }
    }
    (false_changes, missed)
}

#[test]
fn glare_that_comes_or_goes_changes_nothing_and_hides_no_piece() {
    assert_eq!(mistakes_under_glare(0..6), (0, 0));
}

#[test]
#[ignore = "takes a minute"]
fn many_glares_are_told_from_pieces() {
    let (false_changes, missed) = mistakes_under_glare(100..140);
    println!("{false_changes} false changes in 320 comparisons, {missed} pieces missed in 640");
    assert!(false_changes <= 6 && missed <= 13, "over 2%");
}

/// With a bar of bluish shade across a point.
fn shadowed(view: &View, mm: [f32; 2], degrees: f32, width_px: f32) -> View {
    let ([x, y], (sin, cos)) = (view.mapping.to_pixel(mm).unwrap(), degrees.to_radians().sin_cos());
    let (width, mut rgb) = (view.picture.width(), view.picture.rgb().to_vec());
    for (at, level) in rgb.iter_mut().enumerate() {
        let across = ((at / 3 % width) as f32 - x) * cos + ((at / 3 / width) as f32 - y) * sin;
        let depth = (across / 2.0).min((width_px - across) / 2.0).clamp(0.0, 1.0);
        *level = (f32::from(*level) * (1.0 - depth * [0.52, 0.5, 0.45][at % 3])) as u8;
    }
    View { picture: Picture::from_rgb(width, view.picture.height(), rgb).unwrap(), ..view.clone() }
}

#[test]
fn a_hard_shadow_changes_nothing_and_hides_no_piece() {
    for (disc_look, lane_look) in
        [(DiscLook::Printed, LaneLook::Printed), (DiscLook::Sticker, LaneLook::Retail)]
    {
        let mut evening = anchored(small_game(Cloth::Wood, disc_look, lane_look));
        let clear = look(&mut evening);
        evening.layout.pieces = vec![
            piece(PieceShape::ResourceNode, [14.0, -60.0], [200, 40, 36]),
            piece(PieceShape::Ship(Hull::Saucer), [77.0, -70.0], [36, 150, 70]),
        ];
        let busy = look(&mut evening);
        for (mm, radius_mm) in [(SYSTEM, 45.0), ([77.0, -70.0], 15.5)] {
            for (degrees, width_px) in [(0.0, 400.0), (37.0, 25.0), (104.0, 400.0), (283.0, 12.0)] {
                let [shaded, busy] = [&clear, &busy].map(|view| shadowed(view, mm, degrees, width_px));
                let differ = |then: &View, now: &View| now.has_changed(&then.patch(mm, radius_mm).unwrap());
                let changes = [differ(&clear, &shaded), differ(&shaded, &clear), differ(&clear, &busy)];
                assert_eq!(changes, [false, false, true], "{disc_look:?}, {mm:?}, {degrees}°");
            }
        }
    }
}

#[test]
fn a_dim_cameras_noise_changes_nothing() {
    let mut evening = anchored(small_game(Cloth::Starfield, DiscLook::Printed, LaneLook::Retail));
    let clear = look(&mut evening);
    let Camera { resolution, field_of_view_deg, height_mm, tilt_deg, .. } = evening.camera;
    let dim = |layout: &Layout, seed| {
        let (roll_deg, barrel, exposure) = (0.0, 0.0, 0.55);
        let camera = Camera {
            resolution,
            field_of_view_deg,
            height_mm,
            tilt_deg,
            roll_deg,
            barrel,
            exposure,
            seed,
            ..Camera::harsh(3)
        };
        View { picture: render(layout, &camera).unwrap().picture, ..clear.clone() }
    };
    let mut busy = evening.layout.clone();
    busy.pieces = vec![piece(PieceShape::Token, [14.0, -60.0], [220, 210, 190])];
    let first = dim(&evening.layout, 0);
    let patches = [(SYSTEM, 45.0), ([77.0, -70.0], 14.0), ([169.0, -70.0], 45.0)]
        .map(|(mm, radius)| first.patch(mm, radius).unwrap());
    for seed in 1..5 {
        let changed = |view: View| patches.each_ref().map(|patch| view.has_changed(patch));
        assert_eq!(
            [changed(dim(&evening.layout, seed)), changed(dim(&busy, seed))],
            [[false; 3], [true, false, false]]
        );
    }
}

#[test]
fn a_change_has_a_place_and_a_colour_and_shows_in_the_close_up() {
    let mut evening = anchored(printed_game());
    let before = look(&mut evening).patch(SYSTEM, 45.0).unwrap();
    evening.layout.pieces.push(piece(PieceShape::Token, [16.0, -70.0], [200, 40, 36]));
    let view = look(&mut evening);
    let change = view.patch(SYSTEM, 45.0).unwrap().changes_since(&before)[0];
    assert!(distance(change.mm, [16.0, -70.0]) < 4.0 && change.rgb[0] / 2 > change.rgb[1], "{change:?}");
    let close_up = view.close_up(SYSTEM, 45.0, 90).unwrap();
    let [red, green, _] = close_up.rgb().as_chunks().0[45 * 90 + 75];
    assert!(red / 2 > green);
    assert!(view.close_up([5000.0, 0.0], 45.0, 90).is_none() && view.patch(SYSTEM, f32::NAN).is_none());
}
