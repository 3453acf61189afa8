//! A camera's frames, at five a second.

use std::time::Duration;

use viewscreen_markers::render::*;
use viewscreen_markers::vision::{Evidence, Faces, Table, Tracker};
use viewscreen_markers::{MarkerId, Picture, PieceSizes};

use crate::tables::*;

/// A change must show within 1.2 s.
const FRAMES: usize = 6;
const SLEEVE: [u8; 3] = [46, 56, 90];

pub(crate) struct Evening {
    pub(crate) layout: Layout,
    pub(crate) camera: Camera,
    pub(crate) tracker: Tracker,
    time: Duration,
}

impl Evening {
    pub(crate) fn new(layout: Layout, camera: Camera) -> Self {
        Self {
            layout,
            camera,
            tracker: Tracker::new(PieceSizes::default(), Faces::default()),
            time: Duration::ZERO,
        }
    }

    fn started(layout: Layout) -> Self {
        let mut evening = Self::new(layout, small_camera());
        evening.assert_mirrors();
        evening
    }

    fn show(&mut self, picture: &Picture) -> Table {
        self.time += Duration::from_millis(200);
        self.tracker.update(picture, self.time).clone()
    }

    /// The tables believed while the present layout is in view, and its truth.
    pub(crate) fn watch(&mut self) -> (Vec<Table>, Truth) {
        let mut take = || {
            self.camera.seed += 1;
            render(&self.layout, &self.camera).unwrap()
        };
        let takes = [take(), take()];
        ((0..FRAMES).map(|frame| self.show(&takes[frame % 2].picture)).collect(), takes[0].truth.clone())
    }

    fn assert_mirrors(&mut self) {
        let (_, truth) = self.watch();
        let score = Score::of(self.tracker.table(), &truth);
        assert!(score.is_perfect() && self.tracker.is_settled(), "{score:?} on {:?}", self.layout.cloth);
    }

    fn assert_nothing_changes(&mut self) {
        let before = self.tracker.table().clone();
        for table in self.watch().0 {
            assert!(is_same(&table, &before), "{table:?}\nwas {before:?}");
        }
    }

    fn is_hidden(&self, id: u8) -> bool {
        self.tracker.table().disc(MarkerId(id)).unwrap().hidden
    }
}

pub(crate) fn is_same(a: &Table, b: &Table) -> bool {
    (ids(a), lanes(a), a.open_lanes.len()) == (ids(b), lanes(b), b.open_lanes.len())
        && a.discs.iter().zip(&b.discs).all(|(a, b)| distance(a.mm, b.mm) < 2.5)
}

/// Between them, pieces that stand out from the cloth and pieces that barely do.
fn games() -> [Layout; 3] {
    [
        small_game(Cloth::Starfield, DiscLook::Sticker, LaneLook::Retail),
        small_game(Cloth::Plain([236; 3]), DiscLook::Printed, LaneLook::Printed),
        small_game(Cloth::Wood, DiscLook::Printed, LaneLook::Retail),
    ]
}

#[test]
fn an_arm_or_a_cube_hides_pieces_without_removing_them() {
    for mut evening in games().map(Evening::started) {
        let place = evening.layout.discs[1].centre_mm;
        for cover in [
            Piece { turn_deg: 0.0, ..piece(PieceShape::Arm, place, SLEEVE) },
            piece(PieceShape::Cube, place, [30; 3]),
        ] {
            evening.layout.pieces = vec![cover];
            evening.assert_nothing_changes();
            assert!(evening.is_hidden(2));
        }
        evening.layout.pieces.clear();
        evening.assert_nothing_changes();
        assert!(!evening.is_hidden(2));
    }
}

#[test]
fn exploring_swinging_and_taking_away_show_in_time() {
    for mut evening in games().map(Evening::started) {
        let (from, lane_look) = (evening.layout.discs[3].centre_mm, evening.layout.lanes[0].look);
        evening.layout.lanes.push(LaidLane::open(from, 0.0, 3, lane_look, &PieceSizes::default()));
        evening.assert_mirrors();
        evening.layout.discs.push(disc(5, [169.0, 81.0], evening.layout.discs[0].look));
        evening.assert_mirrors();
        evening.layout.discs[0].centre_mm = [-144.8, 5.5];
        evening.layout.lanes[0] = LaidLane::between([-144.8, 5.5], [-14.0, -70.0], 2, lane_look);
        evening.assert_mirrors();
        evening.layout.discs.pop();
        evening.assert_mirrors();
        evening.layout.lanes.truncate(1);
        evening.assert_mirrors();
        assert_eq!(evening.tracker.camera_moves(), 0);
    }
}

#[test]
fn a_knock_dimmed_lights_and_a_new_resolution_change_nothing() {
    let mut evening = Evening::started(printed_game());
    evening.layout.pieces.push(piece(PieceShape::Cube, evening.layout.discs[0].centre_mm, [30; 3]));
    evening.camera.exposure = 0.4;
    evening.assert_nothing_changes();
    evening.camera = Camera { roll_deg: 7.0, tilt_deg: 14.0, aim_mm: [12.0, -9.0], ..evening.camera };
    evening.assert_nothing_changes();
    evening.camera.resolution = [800, 520];
    evening.assert_nothing_changes();
    assert_eq!(
        (evening.tracker.camera_moves(), evening.is_hidden(1), evening.is_hidden(2)),
        (2, true, false)
    );
    evening.layout.pieces.clear();
    evening.layout.discs.remove(3);
    evening.assert_mirrors();
}

#[test]
fn a_covered_lens_hides_everything_and_loses_nothing() {
    let mut evening =
        Evening::started(small_game(Cloth::Plain([14; 3]), DiscLook::Printed, LaneLook::Printed));
    let before = evening.tracker.table().clone();
    for (width, height) in [(640, 400); 20].into_iter().chain([(1, 1)]) {
        let table = evening.show(&Picture::from_luma(width, height, vec![14; width * height]).unwrap());
        assert!(is_same(&table, &before) && table.discs.iter().all(|disc| disc.hidden));
        assert!(table.laid_lanes().all(|lane| lane.evidence == Evidence::Hidden));
    }
    evening.assert_nothing_changes();
    assert!(evening.tracker.is_settled() && evening.tracker.view().is_some());
}

#[test]
fn a_disc_passing_by_is_not_believed_and_unsettles_the_table() {
    let mut evening = Evening::started(printed_game());
    evening.layout.discs.push(disc(5, [0.0; 2], DiscLook::Printed));
    for x in [120.0, 135.0, 150.0, 165.0] {
        evening.layout.discs[4].centre_mm = [x, 70.0];
        let table = evening.show(&render(&evening.layout, &evening.camera).unwrap().picture);
        assert_eq!((ids(&table), evening.tracker.is_settled()), (vec![1, 2, 3, 4], false));
    }
}

#[test]
fn a_second_copy_is_reported_while_the_first_stays() {
    let mut evening = Evening::started(printed_game());
    evening.layout.discs.push(disc(1, [150.0, 90.0], DiscLook::Printed));
    evening.assert_nothing_changes();
    evening.layout.pieces.push(piece(PieceShape::Cube, evening.layout.discs[0].centre_mm, [30; 3]));
    evening.assert_nothing_changes();
    assert_eq!(
        evening.tracker.table().duplicates.iter().map(|same| same.copies.len()).collect::<Vec<_>>(),
        [2]
    );
}

#[test]
fn anchors_keep_the_map_across_a_restart_and_outvote_a_moved_disc() {
    let mut known: Vec<_> =
        printed_game().discs.iter().map(|disc| (disc.face.marker, disc.centre_mm)).collect();
    known[0].1 = [-165.0, 60.0];
    let mut evening = Evening::new(printed_game(), Camera { bearing_deg: 170.0, ..small_camera() });
    evening.tracker.anchor(&known);
    assert!(!evening.tracker.is_anchored());
    for table in evening.watch().0 {
        assert!(
            table.discs.iter().zip(&evening.layout.discs).all(|(a, b)| distance(a.mm, b.centre_mm) < 2.0),
            "{table:?}"
        );
    }
    assert!(evening.tracker.is_anchored());
}

#[test]
fn a_game_can_start_on_a_bare_table_and_grow_from_one_disc() {
    let whole = printed_game();
    let mut evening = Evening::new(Layout::default(), small_camera());
    assert_eq!(evening.watch().0.last(), Some(&Table::default()));
    evening.layout.discs.push(whole.discs[0].clone());
    evening.assert_mirrors();
    let first_mm = evening.tracker.table().discs[0].mm;
    evening.layout = whole;
    evening.assert_mirrors();
    assert!(distance(evening.tracker.table().discs[0].mm, first_mm) < 2.5);
}

#[test]
fn it_is_idle_only_after_two_still_seconds_and_misses_nothing_by_dozing() {
    let mut evening = Evening::started(printed_game());
    assert!(!evening.tracker.is_idle());
    (0..3).for_each(|_| _ = evening.watch());
    assert!(evening.tracker.is_idle());

    evening.time += Duration::from_secs(1);
    evening.layout.pieces.clear();
    let gone = evening.layout.discs.pop().unwrap();
    let (tables, _) = evening.watch();
    assert!(!evening.tracker.is_idle());
    assert_eq!(tables[4].discs.len(), 3, "{gone:?}");
}
