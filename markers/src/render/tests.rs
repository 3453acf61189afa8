use super::layout::{distance, offset};
use super::*;
use crate::print::DiscFace;
use crate::{MarkerGrid, MarkerId};

fn one_disc(look: DiscLook) -> Layout {
    let disc =
        LaidDisc { face: DiscFace::blank(MarkerId(9)), centre_mm: [30.0, -20.0], turn_deg: 25.0, look };
    Layout { discs: vec![disc], ..Layout::default() }
}

fn small(layout: &Layout) -> Camera {
    Camera { resolution: [320, 240], ..Camera::default() }.framing(layout)
}

/// Samples the picture where the camera says that the first disc's modules are.
fn decode(layout: &Layout, camera: &Camera) -> Option<String> {
    let (picture, disc) = (render(layout, camera).unwrap().picture, &layout.discs[0]);
    let is_dark = |x: usize, y: usize| {
        let local = [x, y].map(|n| (n as f32 - 10.0) * 1.5 * layout.print_scale);
        let [x, y] = camera.pixel_of(offset(disc.centre_mm, disc.turn_deg, local)).unwrap();
        picture.luma()[y.round() as usize * picture.width() + x.round() as usize] < 140
    };
    let grid = rqrr::Grid::new(rqrr::SimpleGrid::from_func(MarkerGrid::MODULES, is_dark));
    grid.decode().ok().map(|(_, text)| text)
}

#[test]
fn a_marker_appears_where_the_camera_says_through_any_lens() {
    for (look, mirrored) in [(DiscLook::Printed, false), (DiscLook::Sticker, true)] {
        let layout = Layout { print_scale: 0.97, curl_mm: 2.0, ..one_disc(look) };
        let camera = Camera {
            resolution: [640, 480],
            aim_mm: [-20.0, 0.0],
            tilt_deg: 40.0,
            bearing_deg: 20.0,
            roll_deg: 7.0,
            barrel: 0.2,
            mirrored,
            motion_px: [1.5, 1.0],
            jpeg_quality: Some(80),
            ..Camera::default()
        };
        assert_eq!(decode(&layout, &camera.with_pixels_per_module(3.0, 1.5)).unwrap(), "VS1:S:0009");
    }
}

#[test]
fn a_disc_without_a_marker_is_not_in_the_truth() {
    for layout in [DiscLook::Unmarked, DiscLook::FaceDown].map(one_disc) {
        assert_eq!(decode(&layout, &small(&layout)), None);
        assert_eq!(render(&layout, &small(&layout)).unwrap().truth, Truth::default());
    }
}

#[test]
fn a_tall_piece_hides_what_is_behind_it() {
    let mut layout = one_disc(DiscLook::Printed);
    layout.pieces.push(Piece {
        shape: PieceShape::Cube,
        at_mm: [30.0, 13.0],
        turn_deg: 0.0,
        colour: [40; 3],
    });
    let hidden = |bearing_deg| {
        let camera = Camera { tilt_deg: 40.0, bearing_deg, height_mm: 400.0, ..small(&layout) };
        render(&layout, &camera).unwrap().truth.discs[0].hidden
    };
    assert!(hidden(0.0) > 0.3 && hidden(180.0) == 0.0, "{} {}", hidden(0.0), hidden(180.0));
}

#[test]
fn a_shadow_falls_away_from_the_lamp() {
    let cube = Piece { shape: PieceShape::Cube, at_mm: [0.0; 2], turn_deg: 0.0, colour: [40; 3] };
    let layout = Layout { pieces: vec![cube], cloth: Cloth::Plain([220; 3]), ..Layout::default() };
    let lamp = Lamp { at_mm: [-1000.0, 0.0, 1000.0], radius_mm: 50.0, ambient: 0.3 };
    let camera = Camera { resolution: [160, 120], height_mm: 150.0, lamp, ..Camera::default() };
    let picture = render(&layout, &camera).unwrap().picture;
    let [lit, shaded] = [-26.0, 26.0].map(|x_mm| {
        let [x, y] = camera.pixel_of([x_mm, 0.0]).unwrap();
        f32::from(picture.luma()[y as usize * picture.width() + x as usize])
    });
    assert!(shaded < 0.6 * lit, "{shaded} against {lit}");
}

#[test]
fn random_tables_are_connected_in_view_and_free_of_overlaps() {
    for seed in 0..12 {
        let layout = Layout::random(seed, 20);
        let camera = Camera { resolution: [160, 90], ..Camera::random(seed, &layout) };
        let truth = render(&layout, &camera.framing(&layout)).unwrap().truth;
        assert!(truth.discs.len() == layout.discs.len() && truth.discs.len() >= 15, "seed {seed}");
        assert_eq!(truth.lanes.len() + truth.open_lanes.len(), layout.lanes.len(), "seed {seed}");
        assert!(truth.lanes.len() + 1 >= truth.discs.len(), "seed {seed}");
        for (index, disc) in truth.discs.iter().enumerate() {
            assert!(truth.discs[..index].iter().all(|other| distance(disc.mm, other.mm) > 90.0));
        }
    }
}

#[test]
fn only_the_seed_varies_a_picture() {
    let layout = Layout::random(1, 3);
    let picture = |seed| render(&layout, &Camera { seed, ..small(&layout) }).unwrap().picture;
    assert!(picture(1).rgb() == picture(1).rgb());
    assert!(picture(1).rgb() != picture(2).rgb());
}

#[test]
fn absurd_cameras_give_a_picture_or_an_error() {
    let layout = Layout::random(2, 3);
    let camera = Camera { resolution: [16, 9], ..Camera::default() };
    for value in [f32::NAN, f32::INFINITY, 0.0, -1e9, 89.9] {
        let blurred = Camera { defocus_px: value, motion_px: [value; 2], ..camera.clone() };
        let moved = Camera { height_mm: value, ..camera.clone() };
        let bent = Camera { tilt_deg: value, barrel: value, ..camera.clone() };
        assert!([blurred, moved, bent].iter().all(|camera| render(&layout, camera).is_ok()));
    }
    for resolution in [[0, 9], [u32::MAX; 2]] {
        assert!(matches!(
            render(&layout, &Camera { resolution, ..camera.clone() }),
            Err(RenderError::Size(..))
        ));
    }
}
