//! Whether a Sector's picture has changed.

use viewscreen_markers::render::*;
use viewscreen_markers::vision::{Patch, View};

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
        let glare = vec![Glare { centre_mm: [40.0, 0.0], radius_mm: 200.0, strength: 0.02 }];
        let (tint, lamp_at) = ([1.0, 0.9, 0.7], [0.9, 0.1]);
        evening.camera =
            Camera { exposure: 0.5, tint, lamp_at, falloff: 0.5, glare, roll_deg: 3.0, ..evening.camera };
        assert_eq!(changed(look(&mut evening)), [false; 3], "{disc_look:?}");
        evening.layout.pieces.push(piece(PieceShape::ResourceNode, [14.0, -60.0], [230, 190, 40]));
        evening.layout.pieces.push(piece(PieceShape::Ship, [77.0, -66.0], [36, 150, 70]));
        assert_eq!(changed(look(&mut evening)), [true, true, false], "{disc_look:?}");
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

#[test]
fn a_patch_can_be_stored() {
    let patch = look(&mut anchored(printed_game())).patch(SYSTEM, 20.0).unwrap();
    let bytes = patch.to_bytes();
    assert_eq!(Patch::from_bytes(&bytes), Some(patch));
    assert!((0..bytes.len()).all(|length| Patch::from_bytes(&bytes[..length]).is_none()));
}
