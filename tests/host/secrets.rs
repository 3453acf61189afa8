//! Two games that differ only in a rival's secrets look the same from a seat.

use std::collections::BTreeMap;

use viewscreen_engine::{Bot, FactionId, Game, Order, SetUp, Stage, Topic, Waiting};
use viewscreen_host::{Deed, OpenQuestion, Viewer};

use crate::twin::with_other_secrets;
use crate::{host, seat, submit};

const ORDERS_PER_GAME: usize = 60;

fn shown(game: &Game, viewer: Viewer) -> String {
    serde_json::to_string(&host(game.clone()).view(viewer)).unwrap()
}

/// The Vulcans have a hidden Agenda, and Turn Order is dealt face down.
fn new_game(bot: &mut Bot) -> Game {
    let mut new = bot.new_game_of(4);
    for (seat, faction) in new.seats.iter_mut().zip(["federation", "vulcan", "klingon", "romulan"]) {
        seat.faction = faction.into();
    }
    new.config = Default::default();
    Game::new(new).unwrap()
}

#[test]
fn a_rivals_secrets_make_no_difference_to_a_view() {
    let (own, mut kinds, mut told_apart) = (FactionId::from("federation"), BTreeMap::new(), 0);
    for seed in 0..3 {
        let mut bot = Bot::new(seed);
        let mut game = new_game(&mut bot);
        for _ in 0..ORDERS_PER_GAME {
            bot.step(&mut game).unwrap();
            let other = with_other_secrets(&game, own, &mut kinds);
            assert!(game.state().stage() != Stage::Over && other.waiting() != Some(&Waiting::Diverged));
            for viewer in [Viewer::Seat(own), Viewer::Screen, Viewer::Spectator] {
                assert_eq!(shown(&game, viewer), shown(&other, viewer), "seed {seed}, {viewer:?}");
            }
            told_apart += usize::from(shown(&game, seat("vulcan")) != shown(&other, seat("vulcan")));
        }
    }
    assert_eq!(Vec::from_iter(kinds.into_keys()), ["Turn Order", "a card", "an answer"]);
    assert_eq!(told_apart, 3 * ORDERS_PER_GAME, "the secrets' holder does see them");
}

#[test]
fn a_secret_question_is_shown_to_its_own_seat_alone() {
    let dealt = |seed| {
        let mut host = host(new_game(&mut Bot::new(0)));
        host.seed_dice(seed);
        submit(&mut host, Viewer::Screen, Deed::Play(Order::new("federation".into(), SetUp {}))).unwrap();
        while host.game().question().unwrap().topic != Topic::ShowAgenda {
            let default = host.game().question().unwrap().default_answer().unwrap();
            submit(&mut host, Viewer::Screen, Deed::Answer(default)).unwrap();
        }
        host
    };
    let (one, other) = (dealt(1), dealt(2));
    assert_ne!(one.view(seat("vulcan")).question, other.view(seat("vulcan")).question);
    for viewer in [seat("klingon"), Viewer::Screen, Viewer::Spectator] {
        let hidden = OpenQuestion::SecretOf(FactionId::from("vulcan").into());
        assert_eq!(one.view(viewer).question, Some(hidden));
    }
}
