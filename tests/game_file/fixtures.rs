//! Games saved by earlier versions, which every later one must open. Never edit or remove one.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use viewscreen_engine::{Bot, Cause, Game, Stage, StartingLevel, Step};
use viewscreen_host::audit::{LEDGER_COLUMNS, Scope, page};
use viewscreen_host::session::{Saving, Session};
use viewscreen_host::store::{EXTENSION, FORMAT_VERSION, verify};

use crate::support::{Table, grey_photo, new_game, remark, repository};

fn folder() -> PathBuf {
    repository().join("tests/fixtures/games")
}

fn games() -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder()).unwrap().map(|file| file.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|it| it == EXTENSION)).collect()
}

/// What a game must still fold to. It holds no wording, so that only a change of meaning shows.
fn outline(game: &Game) -> Value {
    let state = game.state();
    let sorted = |mut lines: Vec<String>| {
        lines.sort();
        lines
    };
    let players = state.players().iter().map(|player| {
        let mut cards: Vec<&str> = state.holdings(player.faction).map(|(card, _)| card.id.as_str()).collect();
        cards.sort_unstable();
        format!(
            "{} {:?} {cards:?}",
            player.faction,
            LEDGER_COLUMNS.map(|it| state.counter(player.faction, it))
        )
    });
    let systems = state
        .systems()
        .map(|it| format!("{} {} {}", it.id, it.control.unwrap_or_default(), it.nodes.letters()));
    let ships = state.groups().map(|(it, count)| format!("{} {} {count}", it.owner, state.sector_key(it.at)));
    json!({
        "entries": game.entries().len(),
        "round": state.round(),
        "is_paused": game.waiting().is_some(),
        "players": sorted(players.collect()),
        "systems": sorted(systems.collect()),
        "lanes": state.lanes().count(),
        "ships": sorted(ships.collect()),
        "cubes": sorted(state.cubes().map(|at| state.sector_key(at)).collect()),
        "winners": state.winners(),
    })
}

#[test]
fn every_saved_game_opens_to_its_position_and_plays_on() {
    let is_current = |path: &PathBuf| path.to_string_lossy().contains(&format!("format-{FORMAT_VERSION}-"));
    assert!(games().iter().any(is_current), "add a game of this format: see docs/contributing.md");
    for fixture in games() {
        let scratch = tempfile::tempdir().unwrap();
        let path: &Path = &scratch.path().join("copy.viewscreen");
        std::fs::write(path, std::fs::read(&fixture).unwrap()).unwrap();
        let mut session = Session::open(path).unwrap();
        let expected: Value =
            serde_json::from_slice(&std::fs::read(fixture.with_extension("json")).unwrap()).unwrap();
        assert_eq!(outline(session.game()), expected, "{fixture:?}");
        assert!(page(&session, Scope::Game, true).ends_with("</html>\n"));

        let mut table = Table::new(0);
        (0..5).for_each(|_| session.edit(|game| table.act(game)).unwrap());
        assert_eq!((session.saving(), verify(path).unwrap().damage), (&Saving::Saved, None), "{fixture:?}");
    }
}

/// The first game played at the table to reach such a moment, after at least one overruling.
fn stopped_when(is_reached: impl Fn(&Game) -> bool) -> Game {
    let is_overruled = |(_, step): (usize, &Step)| matches!(step.cause, Cause::Overruled { .. });
    let play = |seed: u64| {
        let (mut table, mut game) = (Table::new(seed), new_game());
        let mut moments = (0..400).map(|_| {
            table.act(&mut game).unwrap();
            game.question().is_some() && is_reached(&game) && game.steps_in_effect().any(is_overruled)
        });
        moments.any(|it| it).then_some(game)
    };
    (0..).find_map(play).unwrap()
}

fn finished() -> Game {
    let mut bot = Bot::new(1);
    let mut new = bot.new_game_of(3);
    new.config.start = StartingLevel::QuickGame;
    let game: Game = bot.play(new).unwrap().game;
    assert_eq!(game.state().stage(), Stage::Over);
    game
}

#[test]
#[ignore = "saves games of the present format, and writes the outline of each game that has none"]
fn adopt() {
    type Maker = fn() -> Game;
    let makers: [(&str, Maker); 3] = [
        ("mid-battle", || stopped_when(|game| game.fight().is_some() && !game.state().is_borg_turn())),
        ("mid-borg-turn", || stopped_when(|game| game.state().is_borg_turn())),
        ("finished", finished),
    ];
    for (name, make) in makers {
        let path = folder().join(format!("format-{FORMAT_VERSION}-{name}.{EXTENSION}"));
        if !path.exists() {
            let mut session = Session::create(&path, make()).unwrap();
            session.add_photo(grey_photo()).unwrap();
            remark(&mut session, "Saved for the tests.");
        }
    }
    for fixture in games().iter().filter(|path| !path.with_extension("json").exists()) {
        let outline = outline(Session::read(fixture).unwrap().game());
        std::fs::write(fixture.with_extension("json"), format!("{outline:#}\n")).unwrap();
    }
}
