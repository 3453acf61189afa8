use super::impulse::Impulse;
use super::mulligan::Mulligan;
use crate::case::Case;
use crate::chapters::Order;
use crate::game::Game;
use crate::procedure::{Silent, Verdict};
use crate::state::{Change, Counter, Placement, State, Value};
use crate::vocabulary::{Deck, FactionId, PointMm, Sector, SystemId};

const MAP: &str = r#"
players = [{ faction = "federation", mulligans = 1 }]
systems = [
  { name = "Earth", control = "federation", mm = [0, 0] },
  { name = "Risa", mm = [183, 0] },
  { name = "Izar", mm = [0, 151], fixed = true },
]
lanes = [["Earth", "Risa", 3]]
ships = [{ owner = "federation", at = "Earth" }]
"#;

fn game() -> Game {
    Case::parse(MAP).unwrap().into_game()
}

fn by() -> FactionId {
    "federation".into()
}

fn lane_sector(state: &State, index: u8) -> Sector {
    Sector::Lane(state.lanes().next().unwrap().0, index)
}

#[test]
fn a_tested_lane_offers_only_the_connections_that_its_length_makes() {
    let game = game();
    let ends = |sectors: u8| -> Vec<Option<SystemId>> {
        let ghost = game.state().fit_lane(by(), "Earth".into(), sectors).unwrap();
        assert!(ghost.with_disc);
        assert_eq!(game.state().judge_lane(by(), "Earth".into(), sectors, &ghost.suggestion), Ok(()));
        ghost.alternatives.iter().map(|place| place.to).collect()
    };
    assert_eq!(ends(2), [Some("Izar".into())]);
    assert_eq!(ends(4), []);
}

#[test]
fn a_tested_place_is_refused_with_its_rule() {
    let game = game();
    let rule = |sectors: u8, place: Placement| {
        game.state().judge_lane(by(), "Earth".into(), sectors, &place).unwrap_err().rule.as_str()
    };
    assert_eq!(rule(4, Placement { degrees: 90, ..Placement::default() }), "8.6.2.1");
    assert_eq!(rule(2, Placement { degrees: 5, ..Placement::default() }), "8.6.1.4");
    assert_eq!(rule(9, Placement::default()), "3.3");
    let swung_systems = vec![("Izar".into(), PointMm(-151, 0))];
    assert_eq!(rule(2, Placement { degrees: 90, swung_systems, ..Placement::default() }), "8.6.4");
}

#[test]
fn a_move_depends_only_on_the_sectors_that_it_enters() {
    let mut state = game().state().clone();
    let (near, far) = (lane_sector(&state, 1), lane_sector(&state, 2));
    state.apply(&Change::Doubted(vec![Value::Sector(far), Value::Cards(by())]));
    let from: Sector = SystemId::new("Earth").into();
    let verdict =
        |to: Sector| state.judge(&Order::new(by(), Impulse { from, to, fleet: None, explore: None }));
    assert_eq!(verdict(near), Verdict::Legal);
    assert_eq!(verdict(far), Verdict::Depends { on: vec![Value::Sector(far)], likely: None });
}

#[test]
fn a_mulligan_is_entered_by_hand_only_for_discs_drawn_at_the_table() {
    let (mut game, order) = (game(), Order::new(by(), Mulligan {}));
    let mut config = game.state().config().clone();
    config.table_decks.clear();
    game.correct(vec![Change::Configured(Box::new(config.clone()))], "", &mut Silent).unwrap();
    assert!(game.play(order.clone(), &mut Silent).is_err());
    config.table_decks.insert(Deck::Discs);
    game.correct(vec![Change::Configured(Box::new(config))], "", &mut Silent).unwrap();
    game.play(order.clone(), &mut Silent).unwrap();
    assert_eq!(game.state().counter(by(), Counter::Mulligans), 0);
    assert!(game.play(order, &mut Silent).is_err());
}
