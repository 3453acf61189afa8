//! Pieces, and the discs and lanes under them. The networks were trained on none of this renderer's pictures.

use viewscreen_markers::print::Ground;
use viewscreen_markers::render::*;
use viewscreen_markers::vision::{Colour, Faces, PieceKind, Place, Table, scan, scan_map};
use viewscreen_markers::{MarkerId, PieceSizes};

use crate::following::Evening;
use crate::tables::*;

const WHITE: [u8; 3] = [196, 198, 200];
const BLACK: [u8; 3] = [40, 40, 43];
const RED: [u8; 3] = [172, 48, 44];
const SECOND: Place = Place::Disc(MarkerId(2));

type Seen = (Place, PieceKind, Colour, bool);

fn pieces(table: &Table) -> Vec<Seen> {
    let colour = |kind, colour| if kind == PieceKind::Starbase { Colour::Grey } else { colour };
    table.pieces.iter().map(|it| (it.place, it.kind, colour(it.kind, it.colour), it.is_at_warp)).collect()
}

fn is_sure(table: &Table, place: Place) -> bool {
    table.certainties.iter().any(|it| it.place == place && it.is_sure_of_occupants())
}

/// The layout's own faces, among others that they could be taken for.
fn faces() -> Faces {
    (1..=12).map(|id| disc(id, [0.0; 2], DiscLook::Printed).face).collect()
}

fn look(layout: &Layout) -> Table {
    scan(&render(layout, &small_camera()).unwrap().picture, &layout.sizes, &faces())
}

#[test]
fn every_kind_is_read_in_its_sector() {
    let mut layout = small_game(Cloth::Starfield, DiscLook::Printed, LaneLook::Retail);
    let sizes = layout.sizes;
    layout.pieces = vec![
        piece(PieceShape::ControlNode, layout.discs[0].control_mm(&sizes), RED),
        piece(PieceShape::ResourceNode, layout.discs[0].site_mm(0, &sizes), [58, 122, 194]),
        piece(PieceShape::Starbase, [-165.0, -3.0], WHITE),
        piece(PieceShape::Ship(Hull::Saucer), [-14.0, -100.0], WHITE),
        piece(PieceShape::Fleet(Hull::Warbird), [197.0, -70.0], [38, 122, 85]),
        piece(PieceShape::Ship(Hull::Raptor), [169.0, -3.0], RED),
        piece(PieceShape::Spire { nodes: 1, has_cube: false }, [-14.0, 100.0], BLACK),
        piece(PieceShape::Cube, layout.lanes[1].sector_mm(2, &sizes), BLACK),
    ];
    let disc = |id| Place::Disc(MarkerId(id));
    let expected = [
        (disc(1), PieceKind::Starbase, Colour::Grey, false),
        (disc(1), PieceKind::ControlNode, Colour::Red, false),
        (disc(1), PieceKind::ResourceNode, Colour::Blue, false),
        (disc(2), PieceKind::Ship, Colour::White, false),
        (disc(3), PieceKind::Fleet, Colour::Green, false),
        (disc(3), PieceKind::Ship, Colour::Red, true),
        (disc(4), PieceKind::Spire, Colour::Black, false),
        (Place::Lane { a: MarkerId(2), b: MarkerId(3), sector: 2 }, PieceKind::Cube, Colour::Black, false),
    ];
    let table = look(&layout);
    assert_eq!(pieces(&table), expected);
    assert_eq!(table.certainties.len(), 4 + 2 + 3);
    let map = scan_map(&render(&layout, &small_camera()).unwrap().picture, &sizes, &faces());
    assert_eq!(map, Table { pieces: Vec::new(), certainties: Vec::new(), ..table });
}

#[test]
fn every_factions_colour_has_its_name_and_shade() {
    for (plastic, name) in [
        (WHITE, Colour::White),
        (RED, Colour::Red),
        ([38, 122, 85], Colour::Green),
        ([16, 128, 106], Colour::Green),
        ([58, 122, 194], Colour::Blue),
        ([217, 122, 48], Colour::Orange),
        ([214, 183, 71], Colour::Yellow),
        ([120, 66, 170], Colour::Purple),
        ([52, 170, 168], Colour::Teal),
        ([112, 74, 44], Colour::Brown),
        ([150, 205, 70], Colour::Lime),
    ] {
        let mut layout = printed_game();
        layout.pieces = vec![piece(PieceShape::Ship(Hull::Saucer), [-14.0, -100.0], plastic)];
        let table = look(&layout);
        assert_eq!(pieces(&table), [(SECOND, PieceKind::Ship, name, false)]);
        let shade = table.pieces[0].shade;
        assert!((0..3).all(|k| shade[k].abs_diff(plastic[k]) < 45), "{shade:?} for {plastic:?}");
    }
}

#[test]
fn a_disc_with_its_marker_hidden_is_named_by_its_face_and_never_guessed() {
    for (ground, disc_look) in [
        (Ground::Illustrated, DiscLook::Printed),
        (Ground::White, DiscLook::Printed),
        (Ground::White, DiscLook::Sticker),
    ] {
        let mut layout = Layout { ground, ..small_game(Cloth::Wood, disc_look, LaneLook::Retail) };
        layout.discs[1].face.name = "Somewhere Else".to_owned();
        let faces = Faces::from_iter(layout.discs.iter().map(|disc| disc.face.clone()));
        // Seen aslant, a block of the marker's own size leaves enough of a sticker to read.
        let size_mm = if disc_look == DiscLook::Sticker { [46.0, 46.0, 8.0] } else { [32.0, 32.0, 24.0] };
        let lid = PieceShape::Block { size_mm };
        layout.pieces =
            vec![Piece { turn_deg: layout.discs[1].turn_deg, ..piece(lid, [-14.0, -70.0], BLACK) }];
        let table = scan(&render(&layout, &small_camera()).unwrap().picture, &layout.sizes, &faces);
        let expected = if disc_look == DiscLook::Sticker { vec![1, 3, 4] } else { vec![1, 2, 3, 4] };
        assert_eq!(ids(&table), expected, "{ground:?} {disc_look:?}");
    }
}

#[test]
fn a_covered_face_that_was_printed_small_is_known_among_many() {
    let mut layout =
        Layout { print_scale: 0.94, ..small_game(Cloth::Wood, DiscLook::Printed, LaneLook::Retail) };
    layout.discs[1] = disc(40, layout.discs[1].centre_mm, DiscLook::Printed);
    layout.pieces = vec![piece(PieceShape::Block { size_mm: [32.0, 32.0, 24.0] }, [-14.0, -70.0], BLACK)];
    let faces = (1..=60).map(|id| disc(id, [0.0; 2], DiscLook::Printed).face).collect();
    let table = scan(&render(&layout, &small_camera()).unwrap().picture, &layout.sizes, &faces);
    assert_eq!(ids(&table), [1, 3, 4, 40]);
}

#[test]
fn a_covered_disc_never_costs_one_in_plain_sight_its_name() {
    let mut layout = printed_game();
    layout.discs[1].face = layout.discs[0].face.clone();
    layout.pieces = vec![piece(PieceShape::Cube, layout.discs[1].centre_mm, BLACK)];
    let table = look(&layout);
    assert_eq!((ids(&table), table.duplicates.len(), table.unnamed.len()), (vec![1, 3, 4], 0, 1));
}

#[test]
fn a_table_whose_every_marker_is_covered_is_still_read() {
    let mut layout = printed_game();
    layout.pieces = layout.discs.iter().map(|disc| piece(PieceShape::Cube, disc.centre_mm, BLACK)).collect();
    let picture = render(&layout, &Camera::default()).unwrap().picture;
    let table = scan(&picture, &layout.sizes, &faces());
    assert_eq!((ids(&table), lanes(&table)), (vec![1, 2, 3, 4], vec![(1, 2, 2), (2, 3, 3)]));
}

#[test]
fn a_piece_at_the_end_of_an_open_lane_does_not_shorten_it() {
    for (sectors, shape, colour) in [
        (2, PieceShape::Cube, BLACK),
        (3, PieceShape::Fleet(Hull::Raptor), RED),
        (4, PieceShape::Ship(Hull::Saucer), WHITE),
    ] {
        for lane_look in [LaneLook::Printed, LaneLook::Retail] {
            let mut layout = small_game(Cloth::Starfield, DiscLook::Printed, lane_look);
            let lane = LaidLane::open([-14.0, 81.0], 4.0, sectors, lane_look, &layout.sizes);
            layout.pieces = vec![piece(shape, lane.sector_mm(sectors, &layout.sizes), colour)];
            layout.lanes.push(lane);
            let table = look(&layout);
            assert_eq!(
                Vec::from_iter(table.open_lanes.iter().map(|it| it.sectors)),
                [sectors],
                "{lane_look:?}"
            );
            assert_eq!(table.pieces[0].place, Place::OpenLane { lane: 0, sector: sectors });
        }
    }
}

#[test]
fn lanes_that_lie_aside_or_between_large_discs_keep_their_length() {
    for (diameter_mm, aside_mm) in [(90.0, 1.5), (90.0, -3.0), (84.0, 0.0), (104.0, 1.0), (110.0, 0.0)] {
        let usual = PieceSizes::default();
        let lane_spans_mm = usual.lane_spans_mm.map(|span| span + diameter_mm - usual.disc_diameter_mm);
        let sizes = PieceSizes { disc_diameter_mm: diameter_mm, lane_spans_mm, ..usual };
        let places = [[-lane_spans_mm[0], 0.0], [0.0, 0.0], [lane_spans_mm[1], 0.0]];
        let lane = |from: usize, sectors| {
            let [from, to] = [from, from + 1].map(|at| [places[at][0], aside_mm]);
            LaidLane::between(from, to, sectors, LaneLook::Printed)
        };
        let discs = (1..).zip(places).map(|(id, mm)| disc(id, mm, DiscLook::Printed)).collect();
        let layout = Layout {
            discs,
            lanes: vec![lane(0, 2), lane(1, 3)],
            sizes,
            cloth: Cloth::Plain([30; 3]),
            ..Layout::default()
        };
        let table = read(&render(&layout, &small_camera()).unwrap().picture);
        assert_eq!(lanes(&table), [(1, 2, 2), (2, 3, 3)], "{diameter_mm} mm, {aside_mm} mm aside");
    }
}

#[test]
fn a_move_shows_within_a_second_and_a_hand_changes_nothing() {
    let ship = |at_mm| piece(PieceShape::Ship(Hull::Raptor), at_mm, RED);
    let mut evening =
        Evening::new(Layout { pieces: vec![ship([-14.0, -100.0])], ..printed_game() }, small_camera());
    evening.watch();
    let before = [(SECOND, PieceKind::Ship, Colour::Red, false)];
    assert!(pieces(evening.tracker.table()) == before && is_sure(evening.tracker.table(), SECOND));

    evening
        .layout
        .pieces
        .push(Piece { turn_deg: 90.0, ..piece(PieceShape::Arm, [-14.0, -40.0], [205, 160, 130]) });
    for table in evening.watch().0 {
        assert!(pieces(&table) == before && !is_sure(&table, SECOND), "{:?}", table.pieces);
    }

    evening.layout.pieces = vec![ship([169.0, -40.0])];
    let after_a_second = &evening.watch().0[4];
    assert_eq!(pieces(after_a_second), [(Place::Disc(MarkerId(3)), PieceKind::Ship, Colour::Red, false)]);
    assert!(is_sure(after_a_second, SECOND));
}
