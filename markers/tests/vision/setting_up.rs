//! Advice, the test sheet, and measuring pieces.

use viewscreen_markers::render::*;
use viewscreen_markers::vision::*;
use viewscreen_markers::{MarkerId, PieceSizes};

use crate::tables::*;

fn advice(camera: &Camera, area_mm: Option<[[f32; 2]; 4]>) -> Vec<Advice> {
    let picture = render(&printed_game(), camera).unwrap().picture;
    advise(&picture, &read(&picture), area_mm)
}

#[test]
fn each_fault_gets_its_own_advice() {
    let sound = small_camera();
    let glare = vec![Glare { centre_mm: [169.0, -70.0], radius_mm: 70.0, strength: 0.6 }];
    let steep = Camera { tilt_deg: 50.0, resolution: [800, 600], ..sound.clone() }.framing(&printed_game());
    assert_eq!(advice(&sound, None), []);
    assert!(matches!(
        advice(&sound.clone().with_pixels_per_module(1.0, 1.5), None)[..],
        [Advice::TooHigh { .. }]
    ));
    assert!(matches!(advice(&steep, None)[..], [Advice::TooSteep { .. }]));
    assert_eq!(
        advice(&Camera { defocus_px: 1.4, sharpening: 0.0, ..sound.clone() }, None),
        [Advice::TooSoft]
    );
    assert_eq!(advice(&Camera { exposure: 0.02, ..sound.clone() }, None).last(), Some(&Advice::TooDark));
    assert!(matches!(
        advice(&Camera { glare, ..sound }, None)[..],
        [Advice::Glare { pixel: [450.0..640.0, _] }]
    ));
}

#[test]
fn an_area_must_be_in_view() {
    let area =
        |x: f32, half: f32| Some([[x - half, -half], [x + half, -half], [x + half, half], [x - half, half]]);
    assert_eq!(advice(&small_camera(), area(0.0, 100.0)), []);
    let shifted = advice(&small_camera(), area(250.0, 100.0));
    assert!(matches!(
        shifted[..],
        [Advice::CornerOutOfView { pixel: [640.0, _] }, Advice::CornerOutOfView { .. }]
    ));
    assert!(matches!(advice(&small_camera(), area(0.0, 250.0))[0], Advice::TooLow { .. }));
}

#[test]
fn the_test_sheet_passes_only_with_all_five_clear() {
    let places = [[-190.0, -110.0], [190.0, -110.0], [-190.0, 110.0], [190.0, 110.0], [0.0, 0.0]];
    let discs = (123..).zip(places).map(|(id, mm)| disc(id, mm, DiscLook::Printed)).collect();
    let layout = Layout { discs, ..Layout::default() };
    let check = |camera: Camera| {
        let picture = render(&layout, &camera).unwrap().picture;
        check_test_sheet(&picture, &read(&picture))
    };
    assert!(check(small_camera()).passed);
    assert!(!check(small_camera().with_pixels_per_module(0.95, 1.5)).passed);
    let askew = check(Camera { roll_deg: 12.0, aim_mm: [0.0, -45.0], ..small_camera() });
    let missing = askew.markers.iter().filter(|(_, grade)| *grade == SheetMarker::Missing);
    assert!(matches!(missing.collect::<Vec<_>>()[..], [(MarkerId(125 | 126), _)]), "{askew:?}");
    assert!(!askew.passed && matches!(askew.advice[..], [Advice::CornerOutOfView { .. }]), "{askew:?}");
}

#[test]
fn pieces_are_measured_against_the_markers() {
    for (disc_look, lane_look) in
        [(DiscLook::Printed, LaneLook::Printed), (DiscLook::Sticker, LaneLook::Retail)]
    {
        let usual = PieceSizes::default();
        let sizes = PieceSizes { disc_diameter_mm: 86.0, lane_width_mm: 29.0, ..usual };
        let layout = Layout { sizes, ..small_game(Cloth::Wood, disc_look, lane_look) };
        let picture = render(&layout, &small_camera()).unwrap().picture;
        let table = read(&picture);
        let measured = measure_pieces(&View { picture, mapping: table.mapping.unwrap() }, &table, &usual);
        let is_near = |mm: Option<f32>, truth: f32| mm.is_some_and(|mm| (mm - truth).abs() < 1.2);
        assert!(
            is_near(measured.disc_diameter_mm, 86.0) && is_near(measured.lane_width_mm, 29.0),
            "{measured:?}"
        );
        assert!(
            is_near(measured.lane_spans_mm[1], 183.0) && measured.lane_spans_mm[2].is_none(),
            "{measured:?}"
        );
    }
}

#[test]
fn stickers_are_measured_against_their_discs_whether_or_not_the_scan_has_noticed() {
    let layout =
        Layout { print_scale: 0.96, ..small_game(Cloth::Starfield, DiscLook::Sticker, LaneLook::Retail) };
    let picture = render(&layout, &small_camera()).unwrap().picture;
    for module_mm in [1.5, 1.51] {
        let sizes = PieceSizes { module_mm, ..layout.sizes };
        let table = scan(&picture, &sizes, &Faces::default());
        let view = View { picture: picture.clone(), mapping: table.mapping.unwrap() };
        let measured = measure_pieces(&view, &table, &sizes).module_mm(&sizes).unwrap();
        assert!((measured / 1.5 - 0.96).abs() < 0.012, "{measured} from {module_mm}");
    }
}
