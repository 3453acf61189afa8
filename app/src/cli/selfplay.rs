//! `viewscreen selfplay`: plays legal games and checks invariants.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{IsTerminal, Write};
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc;

use anyhow::Context;
use clap::Args;
use serde::Serialize;
use viewscreen_engine::{BorgLevel, Bot, CardId, Catalogue, MOST_PLAYERS, Played, Players, Victory};
use viewscreen_host::session::save_game;
use viewscreen_rival::{Level, Match, Standings};

#[derive(Args)]
#[command(after_help = "Example:\n  viewscreen selfplay --games 100 --seed 1 --save games")]
pub(super) struct SelfplayArgs {
    /// How many games to play
    #[arg(long, default_value_t = 10, value_parser = clap::value_parser!(u64).range(..=1_000_000))]
    games: u64,
    /// The first game's seed; each next game takes the next number
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// How many players each game has [default: 1 to 8]
    #[arg(long, value_parser = clap::value_parser!(u8).range(1..=8))]
    players: Option<u8>,
    /// One player for each of random, easy, normal or hard. Seats and Factions turn with the seed
    #[arg(long, value_name = "LEVEL,...", value_delimiter = ',', conflicts_with = "players", value_parser = level)]
    seats: Vec<Level>,
    /// Leave the Borg out
    #[arg(long)]
    no_borg: bool,
    /// Play the Dominion War, which takes 4 to 8 players
    #[arg(long)]
    dominion_war: bool,
    /// Write each game into this folder
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    /// Print the totals as one line of JSON
    #[arg(long)]
    json: bool,
}

fn level(text: &str) -> Result<Level, &'static str> {
    text.trim().parse().map_err(|_| "give random, easy, normal or hard")
}

#[derive(Default, Serialize)]
struct Totals {
    games: u64,
    finished: u64,
    actions: usize,
    violations: u64,
    victories: BTreeMap<Victory, u64>,
    cards_not_reached: BTreeSet<CardId>,
    /// The games that a seat of each level won.
    wins: BTreeMap<Level, u64>,
    median_rounds: Option<u16>,
    #[serde(skip)]
    standings: Standings,
}

pub(super) fn run(args: &SelfplayArgs) -> anyhow::Result<()> {
    anyhow::ensure!(args.seats.len() <= MOST_PLAYERS, "a game has at most {MOST_PLAYERS} seats");
    if let Some(folder) = &args.save {
        std::fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    }
    let cards_not_reached: BTreeSet<CardId> =
        Catalogue::built_in().cards().iter().map(|card| card.id).collect();
    let mut totals = Totals { cards_not_reached, ..Totals::default() };
    let started = AtomicU64::new(0);
    std::thread::scope(|scope| {
        let (sender, results) = mpsc::sync_channel(0);
        for _ in 0..std::thread::available_parallelism().map_or(1, usize::from) {
            let (sender, started) = (sender.clone(), &started);
            let seeds = std::iter::repeat_with(|| started.fetch_add(1, Ordering::Relaxed))
                .take_while(|&game| game < args.games);
            scope.spawn(move || {
                seeds
                    .map(|game| args.seed.wrapping_add(game))
                    .try_for_each(|seed| sender.send((seed, play(args, seed))).ok())
            });
        }
        drop(sender);
        results
            .into_iter()
            .try_for_each(|(seed, played)| played.map(|played| totals.add(args, seed, &played)))
    })?;
    totals.print(args.json)
}

fn play(args: &SelfplayArgs, seed: u64) -> anyhow::Result<Played> {
    let mut bot = Bot::new(seed);
    let mut new = match args.players.map(usize::from) {
        players if args.dominion_war => bot.new_war(players),
        Some(players) => bot.new_game_of(players),
        None => bot.new_game(),
    };
    if args.no_borg {
        new.config.borg = BorgLevel::NoBorg;
    }
    let played = if args.seats.is_empty() {
        bot.play(new)?
    } else {
        let (mut players, game) = Match::seated(seed, &args.seats, args.dominion_war, !args.no_borg)?;
        players.play_out(game)
    };
    if let Some(folder) = &args.save {
        save_game(&folder.join(format!("selfplay-{seed}.viewscreen")), &played.game)?;
    }
    Ok(played)
}

impl Totals {
    fn add(&mut self, args: &SelfplayArgs, seed: u64, played: &Played) {
        self.games += 1;
        self.actions += played.actions;
        self.standings.add(played);
        self.wins = self.standings.levels.iter().map(|(&level, score)| (level, score.wins)).collect();
        self.median_rounds = self.standings.median_rounds();
        if let Some(victory) = played.victory() {
            self.finished += 1;
            *self.victories.entry(victory).or_default() += 1;
        }
        self.cards_not_reached = &self.cards_not_reached - &played.cards_reached();
        if let Some(violation) = &played.violation {
            self.violations += 1;
            eprintln!("seed {seed}: {violation}");
        }
        if std::io::stderr().is_terminal() {
            eprint!(
                "{} of {} games{}",
                self.games,
                args.games,
                if self.games < args.games { '\r' } else { '\n' }
            );
        }
    }

    fn print(&self, json: bool) -> anyhow::Result<()> {
        let mut out = std::io::stdout().lock();
        if json {
            return Ok(writeln!(out, "{}", serde_json::to_string(self)?)?);
        }
        let Self { games, finished, actions, violations, .. } = self;
        writeln!(
            out,
            "{games} games, {finished} ended by the rules, {actions} actions, {violations} violations"
        )?;
        for (victory, count) in &self.victories {
            writeln!(out, "  {victory}: {count}")?;
        }
        if self.wins.keys().any(|&level| level != Level::Random) {
            writeln!(
                out,
                "Wins, with 95% intervals, in a median of {} rounds:",
                self.median_rounds.unwrap_or(0)
            )?;
            self.standings
                .levels
                .iter()
                .try_for_each(|(level, score)| writeln!(out, "  {level}: {score}"))?;
            self.standings
                .factions
                .iter()
                .try_for_each(|(faction, score)| writeln!(out, "  {faction}: {score}"))?;
        }
        Ok(writeln!(out, "{} cards never came into play", self.cards_not_reached.len())?)
    }
}
