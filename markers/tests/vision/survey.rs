//! Whole games under seeded cameras. The ignored tests print the figures in the manual.

use std::ops::Range;

use viewscreen_markers::PieceSizes;
use viewscreen_markers::render::*;
use viewscreen_markers::vision::{Faces, scan};

use crate::following::{Evening, is_same};
use crate::tables::*;

/// Every seventh game has only just begun, and every fifth camera is mirrored.
fn game(seed: u64) -> (Layout, Camera) {
    let layout = Layout::random(seed, if seed.is_multiple_of(7) { 4 } else { 30 });
    let camera = Camera { mirrored: seed.is_multiple_of(5), ..Camera::random(seed, &layout) };
    (layout, camera)
}

fn stills(seeds: Range<u64>) -> Score {
    let mut score = Score::default();
    for (layout, camera) in seeds.map(game) {
        let Rendered { picture, truth } = render(&layout, &camera).unwrap();
        // A table printed small all over looks exactly like a larger one further off, so it has to be told.
        let told = if layout.lanes[0].look == LaneLook::Printed { layout.print_scale } else { 1.0 };
        let sizes = PieceSizes { module_mm: told * layout.sizes.module_mm, ..layout.sizes };
        score.add(&scan(&picture, &sizes, &Faces::default()), &truth);
    }
    score
}

fn assert_meets_targets(Score { discs, lanes, worst_mm, .. }: &Score) {
    assert!(discs.wrong == 0 && 100 * discs.missed <= discs.found + discs.missed, "{discs:?}");
    assert!(lanes.wrong <= 1 && 50 * lanes.missed <= lanes.found + lanes.missed, "{lanes:?}");
    assert!(*worst_mm < 5.0, "{worst_mm} mm");
}

#[test]
fn a_few_whole_games_are_read_except_for_markers_a_third_covered() {
    for (layout, camera) in (1000..1004).map(game) {
        let Rendered { picture, truth } = render(&layout, &camera).unwrap();
        let table = read(&picture);
        let Score { discs, lanes, .. } = Score::of(&table, &truth);
        assert_eq!((discs.wrong, lanes.wrong), (0, 0));
        assert!(truth.discs.iter().all(|disc| disc.hidden > 1.0 / 3.0 || table.disc(disc.id).is_some()));
        assert!(lanes.missed <= 3 * discs.missed, "{lanes:?}");
    }
}

#[test]
#[ignore = "takes minutes"]
fn many_whole_games_are_read() {
    let score = stills(2000..2050);
    println!("{score:?}");
    assert_meets_targets(&score);
}

/// Each step returns whether the tracker did the right thing.
fn follow(seed: u64) -> [(&'static str, bool); 5] {
    let (layout, camera) = game(seed);
    let mut evening = Evening::new(layout, Camera { height_mm: 1.06 * camera.height_mm, ..camera });
    evening.watch();
    let last = evening.layout.discs.last().unwrap().clone();
    let steady = |evening: &mut Evening| {
        let before = evening.tracker.table().clone();
        let keeps = |table: &viewscreen_markers::vision::Table| {
            let mut table = table.clone();
            table.discs.retain(|disc| before.disc(disc.id).is_some());
            table.lanes.retain(|lane| lanes(&before).contains(&(lane.a.0, lane.b.0, lane.sectors)));
            table.open_lanes.clone_from(&before.open_lanes);
            is_same(&table, &before)
        };
        evening.watch().0.iter().all(keeps)
    };
    let sleeve = [[46, 56, 90], [24; 3], [225; 3], [120, 80, 50]][seed as usize % 4];
    evening
        .layout
        .pieces
        .push(Piece { turn_deg: seed as f32 * 50.0, ..piece(PieceShape::Arm, last.centre_mm, sleeve) });
    let arm = steady(&mut evening);
    *evening.layout.pieces.last_mut().unwrap() = piece(PieceShape::Cube, last.centre_mm, [30; 3]);
    let cube = steady(&mut evening);
    evening.camera.roll_deg += 1.5;
    evening.camera.tilt_deg += 1.0;
    evening.camera.exposure *= 0.55;
    let knock = steady(&mut evening);
    evening.layout.discs.pop();
    evening.layout.pieces.retain(|piece| distance(piece.at_mm, last.centre_mm) > 110.0);
    evening.layout.lanes.retain(|lane| distance(lane.centre_mm, last.centre_mm) > 110.0);
    let (_, truth) = evening.watch();
    let score = Score::of(evening.tracker.table(), &truth);
    let lane_gone = score.lanes.wrong + score.open_lanes.wrong == 0;
    [
        ("arm", arm),
        ("cube", cube),
        ("knock", knock),
        ("disc gone", score.discs.wrong == 0),
        ("lane gone", lane_gone),
    ]
}

#[test]
#[ignore = "takes minutes"]
fn many_whole_games_are_followed() {
    let failures =
        |seed| follow(seed).into_iter().filter(|(_, right)| !right).map(move |(step, _)| (seed, step));
    let failures: Vec<_> = (3000..3021).flat_map(failures).collect();
    println!("{failures:?}");
    assert!(failures.iter().all(|(_, step)| step.ends_with("gone")), "a piece that was only hidden was lost");
}
