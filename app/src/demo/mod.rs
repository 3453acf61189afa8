//! The demo: a game in progress on a rendered table, whose frames go through the real detector.

mod hints;
mod players;
mod scenery;

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
pub use hints::Hint;
use players::Players;
pub use scenery::scenery;
use viewscreen_engine::{Case, Change, Deck, Entry, Game, Layout, PointMm, State};
use viewscreen_markers::capture::FrameSource;
use viewscreen_markers::render::{self, Camera, Piece, PieceShape, render};

use crate::table::table_mm;

/// Long enough to see the ghost before the players have laid it.
const REACHING: Duration = Duration::from_millis(1400);
const SKIN: [u8; 3] = [196, 148, 118];

/// The game, with its discs drawn at the table. Its map is the table's already: see [`crate::table::Mirror::of_known_table`].
pub fn game() -> Result<Game> {
    let case: Case = Case::parse(include_str!("../../../assets/demo.toml")).context("the demo's game")?;
    let mut entries: Vec<Entry> = case.into_game().entries().to_vec();
    for entry in &mut entries {
        let Entry::Step(step) = entry else { continue };
        for fact in &mut step.facts {
            if let Change::Configured(config) = &mut fact.change {
                config.table_decks.insert(Deck::Discs);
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
    shown: Option<(Layout, render::Layout)>,
    takes: Sender<Take>,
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
        Ok(Self { players: Players::default(), shown: None, takes })
    }

    /// To be called when the game has changed.
    pub fn follow(&mut self, game: &Game) {
        let layout = self.players.table(game);
        let table = scenery(game.state(), &layout);
        if self.shown.as_ref().is_none_or(|(_, shown)| *shown != table) {
            let hand = self.shown.as_ref().and_then(|(before, _)| players::reach(before, &layout));
            self.shown = self.takes.send(Take { table: table.clone(), hand }).ok().map(|()| (layout, table));
        }
    }

    /// Has the players swing a Floating System, without telling the game.
    pub fn swing(&mut self, game: &Game) {
        self.players.swing(game.state());
        self.follow(game);
    }

    /// Has them knock a Fixed System out of place, or put it back.
    pub(crate) fn knock(&mut self, game: &Game) {
        self.players.knock(game.state());
        self.follow(game);
    }

    pub(crate) fn has_knocked(&self, state: &State) -> bool {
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
            let turn_deg: f32 = f32::from(mm.degrees_to(PointMm::default()));
            before.pieces.push(Piece { shape: PieceShape::Arm, at_mm: table_mm(mm), turn_deg, colour: SKIN });
            shoot(&before);
            thread::sleep(REACHING);
            take = takes.try_iter().last().unwrap_or(take);
        }
        shoot(&take.table);
        last = Some(take.table);
    }
}
