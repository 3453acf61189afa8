//! How long a tap takes to reach all of eight phones, over loopback, in a game that is saved as it goes.

#![allow(clippy::unwrap_used, clippy::panic)]

#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../../../tests/phones/phone.rs"]
mod phone;
#[path = "../../../tests/phones/rig.rs"]
mod rig;

use std::sync::mpsc;
use std::time::{Duration, Instant};

use serde_json::json;
use viewscreen_engine::{Bot, FactionId, Game, Oracle, Stage};
use viewscreen_host::Deed;
use viewscreen_host::session::Session;

use phone::Phone;
use rig::Table;

const TAPS: u64 = 1000;
/// The map has filled out by then.
const FROM_ROUND: u16 = 4;
const TABS: [&str; 8] = ["now", "now", "now", "console", "console", "map", "map", "table"];
const BUDGET: Duration = Duration::from_millis(100);

/// The next thing that the bot would tap, and on whose phone.
fn next_tap(bot: &mut Bot, game: &Game) -> Option<(FactionId, Deed)> {
    let state = game.state();
    match game.question() {
        Some(asked) => Some((
            asked.who.player().unwrap_or(state.acting_player()),
            Deed::Answer(bot.answer(state, asked)?.0),
        )),
        None => bot
            .order(state)
            .filter(|_| state.stage() != Stage::Over)
            .map(|order| (order.by, Deed::Play(order))),
    }
}

/// Reports each revision that the phone is shown.
fn follow(index: usize, phone: &Phone, shown: &mpsc::Sender<(usize, u64, Instant)>) {
    let mut seen = json!("");
    loop {
        let response = phone.post("/screen", &json!({ "look": { "tab": TABS[index] }, "seen": seen }));
        if response.status == 200 {
            let screen = response.json();
            seen = screen["stamp"].clone();
            _ = shown.send((index, screen["revision"].as_u64().unwrap(), Instant::now()));
        }
    }
}

fn main() {
    let (mut bot, folder) = (Bot::new(3), tempfile::tempdir().unwrap());
    let mut game = Game::new(bot.new_game_of(8)).unwrap();
    while game.state().round() < FROM_ROUND {
        bot.step(&mut game).unwrap();
    }
    let players: Vec<FactionId> = game.state().players().iter().map(|it| it.faction).collect();
    let table = Table::of(Session::create(&folder.path().join("game.viewscreen"), game).unwrap(), None);
    table.with(|_, phones| phones.seal_choices(false));
    let phones: Vec<Phone> = players.iter().map(|it| table.seated(it.as_str())).collect();
    let (shown, heard) = mpsc::channel();
    for (index, phone) in phones.iter().cloned().enumerate() {
        let shown = shown.clone();
        std::thread::spawn(move || follow(index, &phone, &shown));
    }

    let revision = || table.with(|host, _| json!(host.revision()));
    let (mut times, mut latest) = (Vec::new(), [(0, Instant::now()); 8]);
    for id in 0..TAPS {
        let Some((player, deed)) = table.with(|host, _| next_tap(&mut bot, host.game())) else { break };
        let (phone, seen) = (&phones[players.iter().position(|&it| it == player).unwrap()], revision());
        // Players tap seconds apart, so each tap finds the phones waiting.
        std::thread::sleep(Duration::from_millis(20));
        let tapped = Instant::now();
        assert_eq!(phone.tap(id, &seen, &json!(deed))["outcome"], "done", "{deed:?}");
        while latest.iter().any(|it| Some(it.0) <= seen.as_u64()) {
            let (index, revision, at) = heard.recv().unwrap();
            latest[index] = (revision, at);
        }
        times.push(latest.iter().map(|it| it.1 - tapped).max().unwrap());
    }
    times.sort();
    let [median, p99, most] = [50, 99, 100].map(|percent| times[(times.len() - 1) * percent / 100]);
    println!(
        "{} taps to 8 phones: median {median:.1?}, 99th percentile {p99:.1?}, longest {most:.1?}",
        times.len()
    );
    // The followers are still waiting for news, and would fail if the server closed under them.
    std::process::exit(i32::from(p99 > BUDGET));
}
