//! Plays the levels against each other on one core, and times each turn's thinking.
//!
//! `cargo bench -p viewscreen-rival -- hard,normal,normal GAMES FIRST_SEED [no-borg] [war] [log]`
#![expect(clippy::disallowed_methods, reason = "only the rules must do without a clock")]

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use viewscreen_engine::{Answer, Game, LineKind, Oracle, Order, Origin, Players, Question, Stage, State};
use viewscreen_rival::{Level, Match, Standings};

/// Adds up the time that a seat of the computer's takes over its orders, in each round.
struct Timed {
    players: Match,
    turns: BTreeMap<(u16, &'static str), Duration>,
}

impl Players for Timed {
    fn next_order(&mut self, game: &Game) -> Option<(Order, Option<String>)> {
        let start = Instant::now();
        let (order, why) = self.players.next_order(game)?;
        if why.is_some() && matches!(game.state().stage(), Stage::Turn(..)) {
            *self.turns.entry((game.state().round(), order.by.as_str())).or_default() += start.elapsed();
        }
        Some((order, why))
    }
}

impl Oracle for Timed {
    fn answer(&mut self, state: &State, question: &Question) -> Option<(Answer, Origin)> {
        self.players.answer(state, question)
    }
}

fn print_log(game: &Game) {
    let mut round = 0;
    game.narrate(|entry, headline, lines, state| {
        if std::mem::replace(&mut round, state.round()) != state.round() {
            println!("Round {round}");
            for faction in state.playing() {
                let (ascendancy, reserves) = (state.ascendancy(faction), state.reserves(faction));
                println!("    {faction}: Ascendancy {ascendancy}, {reserves}");
            }
        }
        println!("{headline} | {}", game.why(entry).unwrap_or_default());
        lines
            .iter()
            .filter(|line| line.kind == LineKind::Ruling)
            .for_each(|line| println!("    {}", line.text));
    });
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let args: Vec<String> = std::env::args().skip(1).filter(|it| !it.starts_with("--")).collect();
    let arg = |index: usize, default: &'static str| args.get(index).map_or(default, String::as_str);
    let has = |word: &str| args.iter().any(|it| it == word);
    let levels = arg(0, "hard,hard,hard").split(',').map(str::parse).collect::<Result<Vec<Level>, _>>()?;
    let (games, first): (u64, u64) = (arg(1, "10").parse()?, arg(2, "0").parse()?);
    let (mut standings, mut turns, mut victories) = (Standings::default(), Vec::new(), BTreeMap::new());
    for seed in first..first + games {
        let (players, game) = Match::seated(seed, &levels, has("war"), !has("no-borg"))?;
        let mut timed = Timed { players, turns: BTreeMap::new() };
        let played = timed.play_out(game);
        if has("log") {
            print_log(&played.game);
        }
        played.violation.iter().for_each(|violation| println!("Violation with seed {seed}: {violation}"));
        standings.add(&played);
        *victories.entry(played.victory()).or_insert(0) += 1;
        turns.extend(timed.turns.into_values());
    }
    turns.sort();
    standings.levels.iter().for_each(|(level, score)| println!("{level}: {score}"));
    standings.factions.iter().for_each(|(faction, score)| println!("  {faction}: {score}"));
    println!("Median rounds {:?}; victories {victories:?}", standings.median_rounds());
    println!("{} turns: median {:?}, worst {:?}", turns.len(), turns.get(turns.len() / 2), turns.last());
    Ok(())
}
