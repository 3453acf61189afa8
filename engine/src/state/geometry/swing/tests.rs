use crate::state::geometry::clash::Piece;
use crate::state::geometry::placement::{Ghost, Placement};
use crate::state::{Change, Feature, Lane, State};
use crate::vocabulary::{Area, LaneId, PointMm, Sector, SystemId};

/// The first `fixed` discs are anchored.
fn map(discs: &[(&str, i32, i32)], fixed: usize, lanes: &[(&str, &str, u8)]) -> State {
    let mut state = State::default();
    for (index, &(name, x, y)) in discs.iter().enumerate() {
        state.apply(&Change::SystemPlaced { system: name.into(), mm: Some(PointMm(x, y)) });
        state.apply(&Change::SystemSet { system: name.into(), feature: Feature::Anchored(index < fixed) });
    }
    for &(from, to, sectors) in lanes {
        let lane = Lane { from: from.into(), to: Some(to.into()), sectors, degrees: 0 };
        state.apply(&Change::LaneSet { id: state.next_lane_id(), lane });
    }
    state
}

fn ghost(state: &State, from: &str, sectors: u8, with_disc: bool) -> Ghost {
    let (id, suggestion) = (state.next_lane_id(), Placement::default());
    Ghost { id, from: from.into(), sectors, with_disc, suggestion, alternatives: Vec::new() }
}

fn system(name: &str) -> Sector {
    SystemId::new(name).into()
}

#[test]
fn a_system_swings_the_long_way_round_an_obstacle_and_takes_its_open_lane() {
    let mut state = map(&[("Earth", 0, 0), ("Izar", 0, 170), ("Risa", 151, 0)], 2, &[("Earth", "Risa", 2)]);
    let open = Lane { from: "Risa".into(), to: None, sectors: 2, degrees: 0 };
    state.apply(&Change::LaneSet { id: LaneId(2), lane: open });
    let swung = vec![
        Change::SystemMoved { system: "Risa".into(), mm: PointMm(-151, 0) },
        Change::LaneSet { id: LaneId(2), lane: Lane { degrees: 180, ..open } },
    ];
    assert_eq!(state.layout().swing(&state, system("Risa"), 180), Ok(swung));
}

#[test]
fn a_swing_passes_neither_a_piece_nor_the_edge() {
    let mut state = map(&[("Earth", 0, 0), ("Izar", 0, 170), ("Risa", 151, 0)], 2, &[("Earth", "Risa", 2)]);
    state.config.area = Some(Area::Rectangle { centre: PointMm(0, 200), width_mm: 900, height_mm: 600 });
    let blocker = |degrees: i16| state.layout().swing(&state, system("Risa"), degrees).unwrap_err().with;
    assert_eq!(blocker(170), Some(Piece::Disc("Izar".into())));
    assert_eq!(blocker(300), None);
}

#[test]
fn a_lane_points_past_a_fixed_system_but_swings_a_floating_one_aside() {
    let discs = [("Earth", 0, 0), ("Izar", 140, 183), ("Risa", 140, 0)];
    let state = map(&discs, 2, &[("Izar", "Risa", 3)]);
    let ghost = ghost(&state, "Earth", 4, false);
    let beside = state.point_lane(&ghost, 0, false).unwrap();
    // Half a lane and half a disc, seen from 140 mm, make 25.6 degrees.
    assert!((333..=334).contains(&beside.degrees) && beside.swung_systems.is_empty(), "{beside:?}");
    let direct = state.point_lane(&ghost, 0, true).unwrap();
    assert_eq!((direct.degrees, direct.swung_systems.len()), (0, 1));
    assert_eq!(state.layout().new_clash(&ghost, &direct), None);
}

#[test]
fn a_connection_swings_a_floating_system_no_further_than_it_must() {
    let discs = [("Earth", 0, 0), ("Izar", 300, 0), ("Risa", 300, -183)];
    let state = map(&discs, 2, &[("Izar", "Risa", 3)]);
    let found: Vec<Placement> = state
        .connections_to(&ghost(&state, "Earth", 3, false), |_| true)
        .into_iter()
        .map(|it| it.1)
        .collect();
    assert_eq!(found.iter().map(|it| it.to).collect::<Vec<_>>(), [Some("Risa".into())]);
    assert!(found[0].swung_systems[0].1.distance_mm(PointMm(150, -105)) < 3.0, "{found:?}");
}

#[test]
fn room_is_made_by_turning_the_lane_from_the_edge() {
    let mut state = map(&[("Earth", 250, 0)], 1, &[]);
    state.config.area = Some(Area::MAT);
    // The disc's centre must stay left of x = 412: acos(162 / 183) is 27.7 degrees.
    let placement = state.make_room(&ghost(&state, "Earth", 3, true), 0).unwrap();
    assert!((28..=29).contains(&placement.degrees), "{placement:?}");
    state.config.area = Some(Area::Circle { centre: PointMm(250, 0), diameter_mm: 400 });
    assert_eq!(state.make_room(&ghost(&state, "Earth", 3, true), 0), None);
}
