//! Games to test with, and the program to test.

use std::path::{Path, PathBuf};
use std::process::Command;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use tempfile::TempDir;
use viewscreen_engine::{
    Bot, Case, Chance, Change, Entry, Game, NewGame, Oracle, Order, PlayError, Resources, Seat, Silent,
    Verdict,
};
use viewscreen_host::session::Session;

pub(crate) fn grey_photo() -> Vec<u8> {
    viewscreen_markers::Picture::from_luma(64, 48, vec![90; 64 * 48]).unwrap().to_jpeg(50).unwrap()
}

/// A JPEG's markers round some bytes, for a photo that is never decoded.
pub(crate) fn jpeg(fill: u8, bytes: usize) -> Vec<u8> {
    [&[0xff, 0xd8], vec![fill; bytes].as_slice(), &[0xff, 0xd9]].concat()
}

/// `quick`, or the number in an environment variable.
pub(crate) fn rounds(variable: &str, quick: u64) -> u64 {
    std::env::var(variable).map_or(quick, |count| count.parse().unwrap())
}

pub(crate) fn rng(seed: u64) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(seed)
}

pub(crate) fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

pub(crate) fn new_game() -> Game {
    let seat = |faction: &str| Seat { faction: faction.into(), name: String::new() };
    Game::new(NewGame { seats: ["federation", "klingon", "romulan"].map(seat).into(), ..NewGame::default() })
        .unwrap()
}

pub(crate) fn position(case: &str) -> Game {
    Case::parse(case).unwrap().into_game()
}

pub(crate) fn order(by: &str, action: &str) -> Order {
    let action: toml::Table = toml::from_str(&format!("it = {action}")).unwrap();
    Order { by: by.into(), action: action["it"].clone().try_into().unwrap() }
}

/// Plays as people do: with answers typed in one by one, undos, corrections and overrulings.
pub(crate) struct Table {
    bot: Bot,
    chance: Chance<Xoshiro256PlusPlus>,
}

impl Table {
    pub(crate) fn new(seed: u64) -> Self {
        Self { bot: Bot::new(seed), chance: Chance::new(rng(!seed)) }
    }

    /// Makes one entry.
    pub(crate) fn act(&mut self, game: &mut Game) -> Result<(), PlayError> {
        let entries = game.entries().len();
        _ = self.try_something(game);
        if game.entries().len() == entries {
            game.remark(Some(entries - 1), "Nothing came of that.");
        }
        Ok(())
    }

    fn try_something(&mut self, game: &mut Game) -> Result<(), PlayError> {
        let rng = &mut self.chance.rng;
        let player = game.state().players().choose(rng).unwrap().faction;
        let is_after_undo = matches!(game.entries().last(), Some(Entry::Undo));
        match rng.random_range(0..100) {
            0..40 if is_after_undo => game.redo(),
            0..6 => game.undo(),
            6 => game.rewind(game.entries().len().saturating_sub(rng.random_range(1..6))),
            7 | 8 => {
                let change = Change::Gained { player, resources: Resources::new(2, 1, 1) };
                game.correct(vec![change], "Forgot this", &mut Silent)
            }
            9 if game.waiting().is_none() && game.state().round() > 0 => {
                let orders = game.state().candidates(player);
                let refused: Vec<&Order> = orders
                    .iter()
                    .filter(|it| it.place().is_some() && game.state().judge(it) != Verdict::Legal)
                    .collect();
                game.overrule((*refused.choose(rng).ok_or(PlayError::Busy)?).clone(), "Agreed", &mut Silent)
            }
            _ => self.play_on(game),
        }
    }

    fn play_on(&mut self, game: &mut Game) -> Result<(), PlayError> {
        match game.question() {
            Some(question) => {
                let answer = self.bot.answer(game.state(), question);
                game.answer(answer.ok_or(PlayError::Busy)?.0, &mut Silent)
            }
            None if game.waiting().is_some() => game.abandon(),
            None => {
                let order = self.bot.order(game.state()).ok_or(PlayError::Busy)?;
                if self.chance.rng.random_bool(0.5) {
                    game.play(order, &mut self.chance)
                } else {
                    game.play(order, &mut Silent)
                }
            }
        }
    }

    pub(crate) fn play(seed: u64, entries: usize) -> Game {
        let (mut table, mut game) = (Self::new(seed), new_game());
        while game.entries().len() < entries {
            table.act(&mut game).unwrap();
        }
        game
    }
}

/// A game file in a folder of its own.
pub(crate) struct Saved {
    pub(crate) folder: TempDir,
    pub(crate) path: PathBuf,
}

impl Saved {
    pub(crate) fn start(game: Game) -> (Self, Session) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("games/night.viewscreen");
        let session = Session::create(&path, game).unwrap();
        (Self { folder, path }, session)
    }

    pub(crate) fn of(game: Game) -> Self {
        Self::start(game).0
    }

    pub(crate) fn other(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub(crate) fn bytes(&self) -> Vec<u8> {
        std::fs::read(&self.path).unwrap()
    }

    pub(crate) fn run_sql(&self, sql: &str) {
        rusqlite::Connection::open(&self.path).unwrap().execute_batch(sql).unwrap();
    }

    /// `viewscreen COMMAND GAME ARGS`: its exit code, standard output and standard error.
    pub(crate) fn run(&self, command: &str, args: &[&str]) -> (i32, String, String) {
        let mut program = Command::new(env!("CARGO_BIN_EXE_viewscreen"));
        let output =
            program.current_dir(&self.folder).arg(command).arg(&self.path).args(args).output().unwrap();
        let text = |bytes: Vec<u8>| String::from_utf8(bytes).unwrap();
        (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
    }
}

pub(crate) fn remark(session: &mut Session, text: &str) {
    let remark = |game: &mut Game| {
        game.remark(None, text);
        Ok(())
    };
    session.edit(remark).unwrap();
}
