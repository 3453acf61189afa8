//! Times the rules on a map of all 77 discs: `cargo bench -p viewscreen-engine`.
#![expect(clippy::disallowed_methods, reason = "a benchmark reads the clock")]

use std::error::Error;
use std::hint::black_box;
use std::time::{Duration, Instant};

use viewscreen_engine::Case;

#[path = "support/full_map.rs"]
mod full_map;

type Outcome<T> = Result<T, Box<dyn Error>>;

fn main() -> Outcome<()> {
    legal_actions()?;
    for (ships, target_ms) in [(20, 20.0), (200, 1000.0), (400, 3000.0), (999, 3000.0)] {
        odds(ships, target_ms)?;
    }
    Ok(())
}

fn timed<T>(work: impl FnOnce() -> T) -> Duration {
    let start = Instant::now();
    black_box(work());
    start.elapsed()
}

fn report(what: &str, mut times: Vec<Duration>, target_ms: f64) {
    times.sort();
    let ms = |index: usize| times.get(index).map_or(0.0, |time| time.as_secs_f64() * 1e3);
    let (median_ms, worst_ms, runs) = (ms(times.len() / 2), ms(times.len() - 1), times.len());
    println!(
        "{what}: median {median_ms:.2} ms, worst {worst_ms:.2} ms of {runs} runs; target {target_ms} ms"
    );
}

fn legal_actions() -> Outcome<()> {
    let mut times: Vec<Duration> = Vec::new();
    for seed in 0..50 {
        let game = Case::parse(&full_map::case(seed))?.into_game();
        let state = game.state();
        times.extend((0..4).map(|_| timed(|| state.legal_orders(state.acting_player()))));
    }
    report("Listing the legal actions of a Command Phase, 77 discs", times, 2.0);
    Ok(())
}

fn odds(ships: u16, target_ms: f64) -> Outcome<()> {
    let text = format!(
        r#"players = [{{ faction = "romulan", weapons = 1 }}, {{ faction = "klingon", shields = 1 }}]
        ships = [{{ owner = "romulan", at = "Risa", count = {ships} }}, {{ owner = "klingon", at = "Risa", count = {ships} }}]
        steps = [{{ do = "battle", at = "Risa" }}]"#
    );
    let (outcome, order) = Case::parse(&text)?.run_up_to_last()?;
    let order = order.ok_or("the case stopped early")?;
    let times: Vec<Duration> = (0..9).map(|_| timed(|| outcome.game.state().odds(&order))).collect();
    report(&format!("Odds of {ships} Ships against {ships}"), times, target_ms);
    Ok(())
}
