//! The phones' server, over real connections on loopback. tests/browser has the page in real browsers.

#![allow(clippy::unwrap_used, clippy::panic)]

mod guards;
mod joining;
mod phone;
mod planning;
mod rig;
mod secrets;
mod taps;
#[path = "../host/twin.rs"]
mod twin;

use serde_json::{Value, json};
use viewscreen_engine::{Case, Counter, Game};

const SKIRMISH: &str = r#"
    turn = "klingon"
    phase = "command"
    players = [{ faction = "klingon", name = "<b>K'mpec</b>" }, { faction = "federation" }, { faction = "romulan" }]
    lanes = [["Kronos", "Risa", 2]]
    ships = [{ owner = "klingon", at = "Risa", count = 3 }, { owner = "federation", at = "Risa", count = 3 }]
"#;

fn skirmish() -> Game {
    Case::parse(SKIRMISH).unwrap().into_game()
}

fn gain(player: &str) -> Value {
    json!({ "correct": [{ "counted": { "player": player, "counter": "culture", "by": 1 } }] })
}

fn culture(table: &rig::Table, player: &str) -> u16 {
    table.with(|host, _| host.game().state().counter(player.into(), Counter::Culture))
}
