//! One picture at a time.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use viewscreen_markers::render::*;
use viewscreen_markers::vision::{Evidence, Faces, Table, scan};
use viewscreen_markers::{MarkerId, Picture, PieceSizes};

use crate::tables::*;

fn assert_reads(layout: &Layout, camera: &Camera) -> Table {
    let Rendered { picture, truth } = render(layout, camera).unwrap();
    let table = read(&picture);
    let score = Score::of(&table, &truth);
    assert!(score.is_perfect(), "{score:?} on {:?} with {camera:?}", layout.cloth);
    for disc in &truth.discs {
        let off_px = distance(table.disc(disc.id).unwrap().pixel, disc.pixel);
        assert!(off_px < 0.5 * disc.pixels_per_module, "{:?} is {off_px} pixels out", disc.id);
    }
    table
}

/// Upright markers on white paper, in rows of 16.
fn page(ids: &[u8], module_px: usize) -> Picture {
    let (pitch, grids) = (30 * module_px, ids.iter().map(|&id| MarkerId(id).grid()).collect::<Vec<_>>());
    let (width, height) = (pitch * ids.len().min(16), pitch * ids.len().div_ceil(16));
    let grey = |x: usize, y: usize| {
        let module = |at: usize| (at % pitch / module_px).wrapping_sub(4).min(21);
        let is_dark =
            grids.get(y / pitch * 16 + x / pitch).is_some_and(|grid| grid.is_dark(module(x), module(y)));
        if is_dark { 0 } else { 255 }
    };
    Picture::from_luma(width, height, (0..width * height).map(|at| grey(at % width, at / width)).collect())
        .unwrap()
}

#[test]
fn every_id_is_recognised_at_the_right_scale() {
    let all: Vec<u8> = (0..=255).collect();
    let table = read(&page(&all, 2));
    assert_eq!(ids(&table), all);
    assert!((distance(table.discs[0].mm, table.discs[15].mm) - 15.0 * 45.0).abs() < 2.0);
    assert_eq!((lanes(&table), table.open_lanes), (vec![], vec![]));
}

#[test]
fn markers_are_read_from_one_to_thirty_pixels_a_module() {
    for module_px in [1.1, 1.4, 2.2, 2.9, 4.4, 7.0, 13.0, 30.0] {
        let layout = Layout { discs: vec![disc(200, [3.0, -2.0], DiscLook::Printed)], ..Layout::default() };
        let side = (45.0 * module_px) as u32 + 40;
        let camera =
            Camera { resolution: [side; 2], field_of_view_deg: 15.0, tilt_deg: 15.0, ..Camera::default() };
        assert_reads(&layout, &camera.with_pixels_per_module(module_px, 1.5));
    }
}

#[test]
fn printed_and_retail_pieces_are_read_on_every_cloth() {
    let cloths = [
        Cloth::Starfield,
        Cloth::Wood,
        Cloth::Plain([14; 3]),
        Cloth::Plain([236; 3]),
        Cloth::Checked([190, 50, 50]),
    ];
    for cloth in cloths {
        for (disc_look, lane_look) in
            [(DiscLook::Printed, LaneLook::Printed), (DiscLook::Sticker, LaneLook::Retail)]
        {
            let mut layout = small_game(cloth, disc_look, lane_look);
            layout.lanes.push(LaidLane::open(layout.discs[3].centre_mm, 10.0, 3, lane_look, &layout.sizes));
            let table = assert_reads(&layout, &small_camera());
            assert!((table.open_lanes[0].degrees - 10.0).abs() < 3.0, "{:?}", table.open_lanes);
        }
    }
}

#[test]
fn a_steep_or_mirrored_camera_gives_the_table_as_seen_from_above() {
    for (tilt_deg, bearing_deg, mirrored) in [(40.0, 0.0, false), (40.0, 50.0, true), (0.0, 180.0, true)] {
        let camera = Camera {
            tilt_deg,
            bearing_deg,
            mirrored,
            barrel: 0.08,
            resolution: [800, 600],
            ..Camera::default()
        };
        let mapping = assert_reads(&printed_game(), &camera.framing(&printed_game())).mapping.unwrap();
        assert_eq!(mapping.is_mirrored(), mirrored);
        assert!((mapping.tilt_degrees() - tilt_deg).abs() < 5.0, "{}", mapping.tilt_degrees());
    }
}

#[test]
fn ships_on_markers_and_lanes_hide_nothing() {
    let mut layout = printed_game();
    let places =
        [[-160.0, -66.0], [-24.0, -80.0], [169.0, -70.0], [-4.0, 81.0], [-75.0, -70.0], [77.0, -70.0]];
    let colours = [[30; 3], [226; 3], [200, 40, 36]].into_iter().cycle();
    layout.pieces = places
        .into_iter()
        .zip(colours)
        .map(|(mm, colour)| piece(PieceShape::Ship(Hull::Saucer), mm, colour))
        .collect();
    assert_reads(&layout, &small_camera());
}

#[test]
fn a_gap_is_present_absent_or_hidden() {
    let mut layout = printed_game();
    layout.pieces.push(piece(
        PieceShape::Block { size_mm: [70.0, 80.0, 5.0] },
        [77.0, -70.0],
        [170, 150, 130],
    ));
    let table = read(&render(&layout, &small_camera()).unwrap().picture);
    let evidence = |a, b| table.lanes.iter().find(|lane| (lane.a.0, lane.b.0) == (a, b)).unwrap().evidence;
    assert_eq!(
        [evidence(1, 2), evidence(2, 4), evidence(2, 3)],
        [Evidence::Present, Evidence::Absent, Evidence::Hidden]
    );
}

/// Five discs printed at 97%, on lanes of 3 and 4 Sectors that were laid a millimetre or so short of them.
fn small_print(disc_look: DiscLook, lane_look: LaneLook) -> Rendered {
    let shrunk = |mm: f32, is_printed| if is_printed { 0.97 * mm } else { mm };
    let span = |tile_mm| {
        shrunk(90.0, disc_look == DiscLook::Printed) + shrunk(tile_mm, lane_look == LaneLook::Printed) + 1.2
    };
    let (long, short) = (span(122.0), span(93.0));
    let places = [[-long, -90.0], [0.0, -90.0], [long, -90.0], [0.0, short - 90.0], [long, short - 90.0]];
    let lanes = [(0, 1, 4), (1, 2, 4), (1, 3, 3), (3, 4, 4)];
    let layout = Layout {
        discs: (1..).zip(places).map(|(id, mm)| disc(id, mm, disc_look)).collect(),
        lanes: lanes.map(|(a, b, n)| LaidLane::between(places[a], places[b], n, lane_look)).into(),
        print_scale: 0.97,
        ..Layout::default()
    };
    render(&layout, &small_camera()).unwrap()
}

#[test]
fn retail_pieces_show_that_the_markers_were_printed_small() {
    for looks in [
        (DiscLook::Sticker, LaneLook::Retail),
        (DiscLook::Printed, LaneLook::Retail),
        (DiscLook::Sticker, LaneLook::Printed),
    ] {
        let Rendered { picture, truth } = small_print(looks.0, looks.1);
        let score = Score::of(&read(&picture), &truth);
        assert!(score.is_perfect() && score.worst_mm < 2.0, "{score:?} with {looks:?}");
    }
}

#[test]
fn a_table_printed_small_all_over_has_the_right_lanes_and_measures_true_once_the_size_is_set() {
    let Rendered { picture, truth } = small_print(DiscLook::Printed, LaneLook::Printed);
    let unaware = Score::of(&read(&picture), &truth);
    assert!(Score { worst_mm: 0.0, ..unaware }.is_perfect(), "{unaware:?}");
    let told = Score::of(
        &scan(&picture, &PieceSizes { module_mm: 0.97 * 1.5, ..PieceSizes::default() }, &Faces::default()),
        &truth,
    );
    assert!(told.is_perfect() && told.worst_mm < 1.0, "{told:?}");
}

/// Two discs on one piece of card, joined by a swirl on a wide neck.
#[test]
fn the_wormhole_piece_is_not_a_lane() {
    let discs = vec![disc(32, [-75.5, 0.0], DiscLook::Sticker), disc(81, [75.5, 0.0], DiscLook::Sticker)];
    let camera = Camera { tilt_deg: 0.0, ..small_camera() };
    let plain = render(&Layout { discs, cloth: Cloth::Wood, ..Layout::default() }, &camera).unwrap().picture;
    let mapping = read(&plain).mapping.unwrap();
    let painted = plain.luma().iter().enumerate().map(|(at, &grey)| {
        let [x, y] = mapping.to_mm([(at % plain.width()) as f32, (at / plain.width()) as f32]).unwrap();
        let swirl = 0.5 + 0.5 * (2.0 * y.atan2(x) + x.hypot(y) / 3.0).sin();
        let on_neck = y.abs() < 22.0 + x * x / 150.0 && x.abs() < 45.0 && (x.abs() - 75.5).hypot(y) > 45.0;
        if on_neck { (30.0 + 200.0 * swirl * (-x.hypot(y) / 30.0).exp()) as u8 } else { grey }
    });
    let table = read(&Picture::from_luma(plain.width(), plain.height(), painted.collect()).unwrap());
    assert_eq!((ids(&table), lanes(&table), table.open_lanes), (vec![32, 81], vec![], vec![]));
}

#[test]
fn an_id_seen_twice_is_reported_and_not_guessed() {
    let table = read(&page(&[7, 9, 7], 3));
    assert_eq!(ids(&table), [9]);
    assert_eq!(
        table.duplicates.iter().map(|same| (same.id.0, same.copies.len())).collect::<Vec<_>>(),
        [(7, 2)]
    );
}

#[test]
fn foreign_codes_and_cards_give_no_discs() {
    let texts =
        ["VS1:F:0009", "VS1:S:0256", "VS1:S:1009", "VS2:S:0009", "TABLE 12", "https://example.org/menu"];
    let place = |at: usize| [(at % 6) as f32 * 80.0 - 200.0, (at / 6) as f32 * 80.0 - 110.0];
    let code = |(at, text): (usize, &str)| Clutter::ForeignCode {
        centre_mm: place(at),
        turn_deg: 23.0 * at as f32,
        text: text.to_owned(),
        module_mm: [1.1, 1.5, 2.0][at / 6],
    };
    let cards = (18..24).map(|at| Clutter::Card { centre_mm: place(at), turn_deg: 40.0 * at as f32 });
    let clutter = texts.repeat(3).into_iter().enumerate().map(code).chain(cards).collect();
    let picture = render(&Layout { clutter, ..Layout::default() }, &small_camera()).unwrap().picture;
    assert_eq!(read(&picture), Table::default());
}

#[test]
fn noise_of_any_shape_gives_no_discs() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for (width, height) in [(1, 1), (23, 900), (24, 24), (25, 49), (5000, 30), (400, 300)] {
        let noise = (0..width * height).map(|_| rng.random()).collect();
        assert_eq!(read(&Picture::from_luma(width, height, noise).unwrap()), Table::default());
    }
}

#[test]
fn absurd_sizes_do_not_panic() {
    let picture = render(&printed_game(), &small_camera()).unwrap().picture;
    for mm in [0.0, -5.0, 1e-9, 1e30, f32::NAN, f32::INFINITY] {
        let usual = PieceSizes::default();
        let odd = [
            PieceSizes { disc_diameter_mm: mm, ..usual },
            PieceSizes { lane_width_mm: mm, ..usual },
            PieceSizes { lane_spans_mm: [mm; 3], ..usual },
            PieceSizes { lane_slack_mm: mm, ..usual },
            PieceSizes { module_mm: mm, ..usual },
        ];
        for sizes in odd {
            assert!(
                scan(&picture, &sizes, &Faces::default())
                    .discs
                    .iter()
                    .all(|disc| disc.mm.iter().all(|mm| mm.is_finite()))
            );
        }
    }
}
