//! What a phone shows, as HTML. Everything goes through maud, so players' text stays text.
//!
//! A button carries what it does: a deed in `data-deed`, something else to look at in `data-look`, or a seat in
//! `data-role`. Secrets come only from the viewer's own [`View`].

mod ask;
mod battle;
mod check;
mod console;
mod head;
mod lobby;
mod map;
mod now;
mod orders;
mod photo;
mod prompt;
mod question;
mod table;
mod widgets;

use std::collections::VecDeque;
use std::ops::Deref;
use std::sync::{Arc, Mutex};

pub(crate) use check::grounds;
use maud::{Markup, html};
use serde::{Deserialize, Serialize};
pub(crate) use table::tray;
use viewscreen_engine::{FactionId, Game, State};
use viewscreen_host::play::Target;
use viewscreen_host::play::calculator::Calculator;
use viewscreen_host::{Deed, Position, Revision, View, Viewer};

use crate::invitation::Role;
use crate::scene::{Scene, lock};

/// Enough for every guest to be looking at something else.
const MOST_KEPT: usize = 32;

/// What a phone is looking at.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "tab", rename_all = "kebab-case")]
pub(crate) enum Look {
    Now,
    Console,
    Map {
        #[serde(default)]
        selected: Option<Target>,
    },
    Ask {
        #[serde(default)]
        text: String,
        #[serde(default)]
        battle: Option<Box<Calculator>>,
    },
    Table {
        /// How many times more of the log has been asked for.
        #[serde(default)]
        earlier: u8,
    },
    Photo,
}

/// The whole of what a phone shows.
#[derive(Serialize)]
pub(crate) struct Screen {
    /// Differs whenever the rest does.
    pub(crate) stamp: String,
    revision: Revision,
    has_tabs: bool,
    /// Whether the table is waiting for this player.
    is_wanted: bool,
    head: String,
    body: String,
    foot: String,
}

/// A scene, and the screens that have been drawn from it.
pub(crate) struct Drawn {
    scene: Scene,
    screens: Mutex<VecDeque<(Role, Look, Arc<Screen>)>>,
}

/// Everything that a screen may read.
#[derive(Clone, Copy)]
struct Showing<'a> {
    scene: &'a Scene,
    game: &'a Game,
    state: &'a State,
    view: &'a View,
    position: &'a Position,
    /// None for a spectator.
    seat: Option<FactionId>,
}

impl Deref for Drawn {
    type Target = Scene;

    fn deref(&self) -> &Scene {
        &self.scene
    }
}

impl Drawn {
    pub(crate) fn of(scene: Scene) -> Self {
        Self { scene, screens: Mutex::default() }
    }

    /// None for a seat that was taken after this scene was made.
    pub(crate) fn screen(&self, role: Role, look: &Look) -> Option<Arc<Screen>> {
        if let Some((.., screen)) = lock(&self.screens).iter().find(|it| it.0 == role && it.1 == *look) {
            return Some(Arc::clone(screen));
        }
        let view = role.seat().map_or(Some(&self.public), |seat| self.seats.get(&seat))?;
        let draw = |game: &Game| {
            let (scene, state, position) = (&self.scene, game.state(), &*view.position);
            Showing { scene, game, state, view, position, seat: role.seat() }.screen(role, look)
        };
        let screen = Arc::new(match look {
            // These can take a while, and must not keep the other phones waiting.
            Look::Ask { .. } | Look::Table { .. } => {
                let copy = self.game().clone();
                draw(&copy)
            }
            _ => draw(&self.game()),
        });
        let mut screens = lock(&self.screens);
        screens.push_front((role, look.clone(), Arc::clone(&screen)));
        screens.truncate(MOST_KEPT);
        Some(screen)
    }
}

impl Showing<'_> {
    fn screen(self, role: Role, look: &Look) -> Screen {
        let has_tabs = role != Role::Choosing;
        let parts = match has_tabs {
            true => [head::head(self), self.body(look), prompt::foot(self, look)],
            false => [head::title(), lobby::seats(self), html! {}],
        };
        let [head, body, foot] = parts.map(Markup::into_string);
        let (revision, is_wanted) = (self.view.revision, prompt::is_wanted(self));
        let hash = blake3::hash(format!("{revision:?}{is_wanted}{head}{body}{foot}").as_bytes());
        let stamp = format!("{:.24}", hash.to_hex().as_str());
        Screen { stamp, revision, has_tabs, is_wanted, head, body, foot }
    }

    fn body(self, look: &Look) -> Markup {
        match look {
            Look::Now => now::show(self),
            Look::Console => console::show(self),
            Look::Map { .. } | Look::Photo if !self.state.has_map() => photo::no_map(self),
            Look::Map { selected } => map::show(self, *selected),
            Look::Ask { battle: Some(calculator), .. } => battle::show(self, calculator),
            Look::Ask { text, .. } => ask::show(self, text),
            Look::Table { earlier } => table::show(self, *earlier),
            Look::Photo => photo::show(self),
        }
    }

    fn may(self, deed: &Deed) -> bool {
        self.seat.is_some_and(|seat| Viewer::Seat(seat).may(deed, self.game))
    }
}
