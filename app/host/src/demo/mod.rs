//! The demo: a game in progress on a rendered table, whose frames go through the real detector.

mod hints;
mod pieces;
mod placing;
mod players;
mod scenery;

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
pub use hints::Hint;
use pieces::Pieces;
use players::Players;
pub(crate) use scenery::dressed;
#[cfg(test)]
pub(crate) use scenery::plastic;
pub use scenery::scenery;
use viewscreen_engine::{Case, Change, Deck, Entry, Game, Layout, PointMm, State, Tracked};
use viewscreen_markers::capture::FrameSource;
use viewscreen_markers::render::{self, Camera, Piece, PieceShape, render};

use crate::watch::{point_mm, table_mm};

/// Long enough to see the ghost before the players have laid it.
const REACHING: Duration = Duration::from_millis(1400);
/// How often the unseen players keep a piece off the marker.
const CARE: f64 = 0.7;
const SKIN: [u8; 3] = [196, 148, 118];

/// The game, with its discs drawn at the table. Its map is the table's already: see [`crate::Host::vouch_for_table`].
pub fn game() -> Result<Game> {
    let case: Case = Case::parse(include_str!("../../../../assets/demo.toml")).context("the demo's game")?;
    let mut entries = case.into_game().entries().to_vec();
    for entry in &mut entries {
        let Entry::Step(step) = entry else { continue };
        for fact in &mut step.facts {
            if let Change::Configured(config) = &mut fact.change {
                config.table_decks.insert(Deck::Discs);
                // For when the tour goes over to Assist play.
                config.untracked.insert(Tracked::TurnOrder);
            }
        }
    }
    Ok(Game::from_entries(entries)?)
}

/// A webcam a little to one side of the mat.
pub fn camera() -> Camera {
    let (resolution, field_of_view_deg) = ([1440, 1080], 58.0);
    Camera {
        resolution,
        field_of_view_deg,
        aim_mm: [0.0, 25.0],
        tilt_deg: 10.0,
        roll_deg: 1.5,
        barrel: 0.03,
        ..Camera::default()
    }
}

/// Supplies the frames of a table that follows a game.
pub struct Demo {
    players: Players,
    pieces: Pieces,
    shown: Option<(Layout, render::Layout)>,
    takes: Sender<Take>,
    entries_read: usize,
}

/// A table to render, and where a hand is first seen reaching for it.
struct Take {
    table: render::Layout,
    hand: Option<PointMm>,
}

impl Demo {
    pub fn start(source: FrameSource) -> Result<Self> {
        let (takes, queue) = mpsc::channel();
        let film = move || film(&queue, &source);
        thread::Builder::new()
            .name("demo table".into())
            .spawn(film)
            .context("cannot start the demo's table")?;
        Ok(Self {
            players: Players::default(),
            pieces: Pieces::default(),
            shown: None,
            takes,
            entries_read: 0,
        })
    }

    /// Has the table follow any new entries.
    pub fn keep_up(&mut self, game: &Game) {
        if std::mem::replace(&mut self.entries_read, game.entries().len()) != game.entries().len() {
            self.follow(game);
        }
    }

    fn follow(&mut self, game: &Game) {
        let layout = self.players.table(game);
        self.pieces.follow(game);
        let table = dressed(game.state(), &layout, self.pieces.contents(), CARE);
        if self.shown.as_ref().is_none_or(|(_, shown)| *shown != table) {
            let hand = self.shown.as_ref().and_then(|(before, shown)| {
                let moved = || table.pieces.iter().find(|piece| !shown.pieces.contains(piece));
                players::reach(before, &layout).or_else(|| moved().map(|piece| point_mm(piece.at_mm)))
            });
            self.shown = self.takes.send(Take { table: table.clone(), hand }).ok().map(|()| (layout, table));
        }
    }

    /// Has the players swing a Floating System, without telling the game.
    pub fn swing(&mut self, game: &Game) {
        self.players.swing(game.state());
        self.follow(game);
    }

    /// Has them knock a Fixed System out of place, or put it back.
    pub fn knock(&mut self, game: &Game) {
        self.players.knock(game.state());
        self.follow(game);
    }

    /// Has them move a Ship, without telling the game.
    pub fn move_a_ship(&mut self, game: &Game) {
        self.pieces.move_a_ship(game.state());
        self.follow(game);
    }

    /// Has them build a Node on the wrong Site, or take it off.
    pub fn misplace(&mut self, game: &Game) {
        self.pieces.misplace();
        self.follow(game);
    }

    /// Has them all take a turn, without telling the game.
    pub fn play_turns(&mut self, game: &Game) {
        self.pieces.play_turns(game.state());
        self.follow(game);
    }

    pub fn has_misplaced(&self) -> bool {
        self.pieces.has_stray()
    }

    pub fn has_knocked(&self, state: &State) -> bool {
        self.players.has_knocked(state)
    }
}

fn film(takes: &Receiver<Take>, source: &FrameSource) {
    let (mut camera, mut last) = (camera(), None::<render::Layout>);
    let mut shoot = |table: &render::Layout| {
        camera.seed += 1;
        render(table, &camera).into_iter().for_each(|rendered| source.supply(rendered.picture));
    };
    while let Ok(mut take) = takes.recv() {
        take = takes.try_iter().last().unwrap_or(take);
        if let (Some(mm), Some(mut before)) = (take.hand, last.take()) {
            let turn_deg = f32::from(mm.degrees_to(PointMm::default()));
            before.pieces.push(Piece { shape: PieceShape::Arm, at_mm: table_mm(mm), turn_deg, colour: SKIN });
            shoot(&before);
            thread::sleep(REACHING);
            take = takes.try_iter().last().unwrap_or(take);
        }
        shoot(&take.table);
        last = Some(take.table);
    }
}
