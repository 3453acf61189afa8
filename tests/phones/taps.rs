//! Each tap is done once, by its own seat, and shows on every phone.

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};
use viewscreen_engine::{Bot, Game};
use viewscreen_host::session::Session;

use crate::phone::{Phone, Response};
use crate::rig::Table;
use crate::{culture, gain, skirmish};

const TAPS_EACH: u16 = 125;

fn order(by: &str, action: Value) -> Value {
    json!({ "play": { "by": by, "action": action } })
}

#[test]
fn a_tap_that_is_repeated_stale_or_for_another_seat_changes_nothing() {
    let table = Table::of(Session::in_memory(skirmish()), None);
    let (klingons, romulans, spectator) = (table.seated("klingon"), table.seated("romulan"), table.guest());
    let (seen, entries) =
        (klingons.screen("now")["revision"].clone(), || table.with(|host, _| host.game().entries().len()));
    let (before, end_turn) = (entries(), order("klingon", json!({ "do": "end-turn" })));
    for phone in [&romulans, &spectator] {
        for (id, deed) in (1..).zip([&end_turn, &gain("klingon"), &json!("undo"), &json!({ "rewind": 0 })]) {
            assert_eq!(phone.tap(id, &seen, deed)["reason"], "That is not yours to do.");
        }
    }
    assert_eq!(entries(), before);

    assert_eq!(
        [1, 1].map(|id| klingons.tap(id, &seen, &end_turn)),
        [0, 0].map(|_| json!({ "outcome": "done" }))
    );
    assert_eq!(klingons.tap(2, &seen, &end_turn)["reason"], "The game has moved on since.");
    assert_eq!(entries(), before + 1);
    assert!(table.with(|host, _| host.game().headline(before)).ends_with("(phone of the Klingons)"));
}

#[test]
fn a_seat_takes_back_its_own_slip_but_not_a_roll_or_a_rivals_step() {
    let table = Table::of(Session::in_memory(skirmish()), None);
    let (klingons, romulans) = (table.seated("klingon"), table.seated("romulan"));
    let mut ids = 1..;
    let mut tap = |phone: &Phone, deed: Value| {
        phone.tap(ids.next().unwrap(), &phone.screen("now")["revision"], &deed)["outcome"].clone()
    };
    tap(&klingons, gain("klingon"));
    assert_eq!([tap(&romulans, json!("undo")), tap(&klingons, json!("undo"))], ["refused", "done"]);
    assert_eq!(culture(&table, "klingon"), 0);
    assert_eq!(tap(&klingons, json!({ "roll-tray": ["klingon", 2] })), "sheet");
    assert_eq!(tap(&klingons, json!("undo")), "refused");
}

#[test]
fn a_waiting_phone_hears_of_a_tap_on_another() {
    let table = Table::of(Session::in_memory(skirmish()), None);
    let (klingons, romulans) = (table.seated("klingon"), table.seated("romulan"));
    let shown = romulans.screen("table");
    let looking = json!({ "look": { "tab": "table" }, "seen": shown["stamp"] });
    let waiting = romulans.begin(romulans.request("/screen", &looking.to_string()).as_bytes());
    klingons.tap(1, &shown["revision"], &gain("klingon"));
    assert!(Response::read(waiting).json()["body"].as_str().unwrap().contains(r#"aria-label="Culture 1""#));
}

#[test]
fn over_a_thousand_dropped_connections_and_repeats_nothing_is_lost_or_done_twice() {
    let game = Game::new(Bot::new(1).new_game_of(8)).unwrap();
    let players: Vec<&str> = game.state().players().iter().map(|it| it.faction.as_str()).collect();
    let table = Table::of(Session::in_memory(game), None);
    let phones: Vec<_> = players.iter().map(|it| table.seated(it)).collect();
    let before = table.with(|host, _| host.game().entries().len());
    std::thread::scope(|scope| {
        for (seed, (player, phone)) in (0..).zip(players.iter().zip(&phones)) {
            scope.spawn(move || {
                let (mut rng, revision) =
                    (StdRng::seed_from_u64(seed), phone.screen("photo")["revision"].clone());
                let request = |id| {
                    phone.request(
                        "/tap",
                        &json!({ "id": id, "revision": revision, "deed": gain(player) }).to_string(),
                    )
                };
                for id in 0..TAPS_EACH {
                    // The connection drops part of the way through, or before the answer is read.
                    let tap = request(id);
                    let sent = if rng.random_bool(0.5) { rng.random_range(0..tap.len()) } else { tap.len() };
                    drop(phone.begin(&tap.as_bytes()[..sent]));
                    for tap in [tap, request(rng.random_range(0..=id))] {
                        assert_eq!(phone.send(&tap).json()["outcome"], "done");
                    }
                }
            });
        }
    });
    assert!(players.iter().all(|player| culture(&table, player) == TAPS_EACH));
    assert_eq!(table.with(|host, _| host.game().entries().len()), before + 1000);
}
