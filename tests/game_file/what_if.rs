//! A What-if copy, and a challenge, know only what the whole table knows.

use viewscreen_engine::{
    Activate, Bot, CardKind, Change, Deck, Entry, Game, Holding, NewGame, Oracle, Order, Seat, Silent, Stage,
    StartingLevel, State, Topic, Victory, Waiting,
};
use viewscreen_host::audit::{Challenge, Scope, case_file, page};
use viewscreen_host::session::Session;

use crate::support::{Table, order, position};

const INITIATIVE: &str = r#"stage = "initiative"
    players = [{ faction = "federation" }, { faction = "klingon" }, { faction = "romulan" }]"#;

fn dealt(seed: u64) -> Game {
    let mut game = position(INITIATIVE);
    game.play(order("federation", r#"{ do = "initiative" }"#), &mut Bot::new(seed)).unwrap();
    game
}

fn end_turn(game: &mut Game, oracle: &mut dyn Oracle) {
    let player = game.state().acting_player();
    game.play(order(player.as_str(), r#"{ do = "end-turn" }"#), oracle).unwrap();
}

fn end(game: &mut Game) {
    let end = Change::GameEnded { winners: Vec::new(), victory: Victory::Nobody };
    game.correct(vec![end], "", &mut Silent).unwrap();
}

fn secret_cards(state: &State) -> Vec<&str> {
    let held = state.players().iter().flat_map(|player| state.holdings(player.faction));
    held.filter(|(_, holding)| *holding == Holding::Secret).map(|(card, _)| card.id.as_str()).collect()
}

#[track_caller]
fn assert_holds_no_secret(copy: &Game) {
    for entry in copy.entries() {
        let Entry::Step(step) = entry else { continue };
        for fact in &step.facts {
            let tells = match &fact.change {
                Change::TurnCardsSet(cards) => cards.iter().any(|it| !it.revealed && it.number.is_some()),
                Change::CardHeld { holding, .. } => *holding == Some(Holding::Secret),
                _ => false,
            };
            assert!(fact.audience() == viewscreen_engine::Audience::Everyone && !tells, "{fact:?}");
        }
    }
}

#[test]
fn a_copy_asks_who_is_next_even_after_an_undo() {
    let mut game = dealt(1);
    let mut copy = game.what_if(1).unwrap();
    copy.undo().unwrap();
    copy.redo().unwrap();
    for (game, asks) in [(&mut game, None), (&mut copy, Some(Topic::NextTurn))] {
        end_turn(game, &mut Silent);
        assert_eq!(game.question().map(|question| question.topic), asks);
    }
}

#[test]
fn no_copy_of_any_moment_holds_a_secret_or_is_stuck() {
    for seed in 0..3 {
        let seat = |faction: &str| Seat { faction: faction.into(), name: String::new() };
        let mut new =
            NewGame { seats: ["vulcan", "ferengi", "klingon"].map(seat).into(), ..NewGame::default() };
        new.config.start =
            if seed == 0 { StartingLevel::HumbleBeginnings } else { StartingLevel::MediumGame };
        let (mut game, mut table) = (Game::new(new).unwrap(), Table::new(seed));
        let mut secrets = 0;
        for turn in 0..240 {
            table.act(&mut game).unwrap();
            if turn % 6 == 0 && game.waiting() != Some(&Waiting::Diverged) {
                let copy = game.what_if(game.entries().len() - 1).unwrap();
                assert_holds_no_secret(&copy);
                assert_ne!(copy.waiting(), Some(&Waiting::Diverged), "seed {seed}, turn {turn}");
                let text = serde_json::to_string(copy.entries()).unwrap();
                let hidden = secret_cards(game.state());
                secrets += hidden.len();
                assert!(hidden.iter().all(|card| !text.contains(card)), "seed {seed}, turn {turn}");
                if game.waiting().is_none() {
                    assert_eq!(copy.state().layout(), game.state().layout());
                    assert_eq!(copy.state().drawable(Deck::Discs), game.state().drawable(Deck::Discs));
                }
            }
        }
        assert!(secrets > 0, "seed {seed} dealt no Agenda");
    }
}

#[test]
fn games_that_differ_only_in_their_secrets_have_the_same_copy() {
    let copy = |agenda: &str, [first, second]: [&str; 2]| {
        let mut game = position(&format!(
            r#"players = [{{ faction = "vulcan", secret = ["{agenda}"] }}, {{ faction = "klingon" }}, {{ faction = "romulan" }}]"#
        ));
        let card = |holder: &str, number: u8, is_shown: bool| serde_json::json!({ "holder": holder, "number": number, "revealed": is_shown, "played": is_shown });
        let cards = [card("vulcan", 2, true), card(first, 5, false), card(second, 9, false)];
        let cards = serde_json::from_value(cards.into_iter().collect()).unwrap();
        game.correct(vec![Change::TurnCardsSet(cards)], "", &mut Silent).unwrap();
        game.what_if(1).unwrap()
    };
    assert_eq!(
        copy("Research", ["klingon", "romulan"]).entries(),
        copy("Production", ["romulan", "klingon"]).entries()
    );
}

#[test]
fn a_borg_hand_keeps_its_size_and_is_drawn_afresh() {
    let mut game = position(
        r#"turn = "klingon"
        phase = "building"
        round = 3
        players = [{ faction = "federation" }, { faction = "klingon", status = { assimilated = { round = 1 } } }]
        lanes = [["Pulsar", "Argo", 4], ["Risa", "Dakala", 4]]
        borg = { cubes = ["Pulsar", "Risa"] }"#,
    );
    let mut bot = Bot::new(1);
    game.play(order("klingon", r#"{ do = "borg-build" }"#), &mut bot).unwrap();
    game.play(order("klingon", r#"{ do = "activate", cube = "Pulsar" }"#), &mut bot).unwrap();
    let in_hand =
        game.state().holdings("klingon".into()).filter(|it| it.0.kind == CardKind::BorgCommand).count();
    let mut copy = game.what_if(2).unwrap();
    assert_holds_no_secret(&copy);
    assert_eq!((in_hand, copy.state().drawn_from(Deck::Borg).len()), (1, 1));
    let cube = game.state().waiting_cubes().next().unwrap();
    copy.play(Order::new("klingon".into(), Activate { cube }), &mut bot).unwrap();
    assert_eq!(copy.state().drawn_from(Deck::Borg).len(), 2);
}

#[test]
fn a_copys_exports_say_so_and_tell_nothing_when_it_has_ended() {
    let mut game = position(r#"players = [{ faction = "klingon", secret = ["Neurolytic Pathogen"] }]"#);
    let exports = |game: &Game| {
        let session = Session::in_memory(game.clone());
        [page(&session, Scope::Game, true), page(&session, Scope::Dispute(0), true), case_file(game, 1)]
    };
    let mut copy = game.what_if(0).unwrap().what_if(0).unwrap();
    end(&mut copy);
    assert!(exports(&copy).iter().all(|it| it.contains("What-if copy") && !it.contains("Neurolytic")));
    end(&mut game);
    assert!(exports(&game).iter().all(|it| !it.contains("What-if")));
    assert_eq!(game.state().stage(), Stage::Over);
    assert_eq!(secret_cards(game.what_if(0).unwrap().state()).len(), 1, "a finished game has no secrets");
}

#[test]
fn a_challenge_under_the_other_book_does_not_deal_the_secret_cards_face_up() {
    for seed in 0..40 {
        let challenge = Challenge::of(&dealt(seed), 1).unwrap();
        let lines = challenge.opinions.iter().flat_map(|it| it.replay.iter().flat_map(|it| it.lines()));
        assert!(lines.into_iter().all(|line| !line.text.contains("dealt")), "{challenge:?}");
    }
}
