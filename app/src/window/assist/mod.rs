//! Assist play in the window: the checks, the tools for any moment, and packing away.

mod catch_up;
pub(crate) mod check;
mod console;
mod draft;
mod editor;
mod ghosts;
mod grid;
mod join;
pub(crate) mod packed;
mod packing;
mod requests;
mod stocktake;
#[cfg(test)]
mod tests;
pub(crate) mod tools;

use std::sync::Arc;
use std::time::Duration;

pub(crate) use catch_up::CatchUp;
pub(crate) use join::Join;
pub(crate) use packing::PackAway;
pub(crate) use requests::Request;
use viewscreen_engine::{Action, Cause, Change, Game, Mode, Order, Sector, Silent, State, Value};
use viewscreen_markers::capture::Status;

use super::table::{Menu, Table};
use super::{Deed, Screen, Window};
use crate::assist::{self, Check, Contents, Keeper};
use crate::session::EditError;
use crate::table::{Sight, Watcher};

/// With nothing entered for this long, players are taken to have had turns.
const QUIET_SECONDS: f64 = 90.0;
/// Four cards wide.
pub(crate) const SHEET_WIDTH: f32 = 1180.0;
const COMPARING_STEP: Duration = Duration::from_millis(100);

pub(crate) struct Assist {
    keeper: Keeper,
    /// None without a working camera.
    latest: Option<Arc<Sight>>,
    settled: Option<Arc<Sight>>,
    learnt_from: Option<Arc<Sight>>,
    /// The last entry that the players made, and when, by the window's clock.
    last_entry: Option<(Option<usize>, f64)>,
    /// While the game is packed away.
    packed: Option<packed::Packed>,
}

impl Assist {
    pub(crate) fn new(game: &Game) -> Self {
        Self {
            keeper: Keeper::new(game),
            latest: None,
            settled: None,
            learnt_from: None,
            last_entry: None,
            packed: None,
        }
    }

    /// The newest picture with no hand in it.
    fn sight(&self) -> Option<&Arc<Sight>> {
        self.latest.as_ref().filter(|it| it.is_settled).or(self.settled.as_ref())
    }

    fn suggest(&self, state: &State, at: Sector) -> Contents {
        self.keeper.suggest(state, at, self.sight().map(Arc::as_ref))
    }

    /// The position if every guess is right. It is for putting the likeliest orders first, never for a ruling.
    pub(crate) fn likeliest(&self, game: &Game) -> State {
        let (state, mut guessed): (&State, Game) = (game.state(), game.clone());
        let stale = state.sectors().filter(|&at| !state.is_known(Value::Sector(at)));
        let sectors: Vec<Contents> = stale.map(|at| self.suggest(state, at)).collect();
        let changes: Vec<Change> =
            Check::confirmation(state, &sectors, &state.unknown().collect::<Vec<Value>>());
        let is_guessed: bool = game.waiting().is_none() && guessed.correct(changes, "", &mut Silent).is_ok();
        if is_guessed { guessed.state() } else { state }.clone()
    }

    /// Whether a Sector is as recorded even if players have just had turns.
    fn is_sure_of(&self, state: &State, at: Sector) -> bool {
        let is_watched: bool = self.latest.is_some() && self.keeper.is_watching(state, at);
        state.is_known(Value::Sector(at)) && (is_watched || state.config().mode == Mode::Referee)
    }

    fn follow(&mut self, game: &Game, watcher: Option<&Watcher>, now_seconds: f64) {
        let watcher: Option<&Watcher> = watcher.filter(|it| !matches!(it.status(), Status::Trouble(_)));
        self.latest = watcher.and_then(Watcher::latest).filter(|it| it.is_anchored);
        self.settled = watcher.and_then(Watcher::settled).filter(|_| self.latest.is_some());
        if let Some(sight) = self.settled.as_ref().filter(|_| game.state().config().mode == Mode::Assist) {
            self.keeper.watch(game.state(), sight);
            let is_new: bool = self.learnt_from.as_ref().is_none_or(|old| !Arc::ptr_eq(old, sight));
            if is_new && !assist::is_unplayed(game) {
                self.keeper.learn_colours(game.state(), sight);
                self.learnt_from = Some(Arc::clone(sight));
            }
        }
        let entry: Option<usize> =
            game.steps_in_effect().find(|(_, step)| step.cause != Cause::Camera).map(|it| it.0);
        match self.last_entry {
            Some((last, since)) if last == entry && now_seconds < since + QUIET_SECONDS => return,
            Some((last, _)) if last == entry && game.waiting().is_none() => self.keeper.note_turns(),
            _ => {}
        }
        self.last_entry = Some((entry, now_seconds));
    }
}

impl Table {
    /// The demo's table is drawn from its record, so nothing there is ever stale.
    pub(crate) fn doubt_what_is_due(&mut self) {
        let Assist { keeper, latest, .. } = &mut self.assist;
        if !self.is_demo && self.session.edit(|game| Ok(keeper.keep_up(game, latest.is_some()))) == Ok(true) {
            self.menu = Menu::default();
        }
    }

    /// Looks at the table once more, just before a ruling rests on it.
    pub(crate) fn prepare_for(&mut self, deed: &Deed) -> Result<(), EditError> {
        let order: Order = match deed {
            _ if self.is_demo => return Ok(()),
            Deed::Play(order) | Deed::Overrule(order, _) => order.clone(),
            Deed::RunBorgTurn => match self.state().next_table_order() {
                Some(order) if matches!(order.action, Action::BorgBuild(_)) => order,
                _ => return Ok(()),
            },
            _ => return Ok(()),
        };
        let is_whole_table: bool = matches!(order.action, Action::BorgBuild(_) | Action::Recharge(_));
        let Assist { keeper, latest, settled, .. } = &mut self.assist;
        let is_moving: bool = latest.as_ref().is_some_and(|it| !it.is_settled);
        let sight: Option<&Arc<Sight>> =
            if is_whole_table || is_moving { latest.as_ref() } else { settled.as_ref() };
        self.session.edit(|game| keeper.prepare(game, &order, sight, &mut self.chance))
    }
}

impl Window {
    /// Runs before each frame, after the camera has had its say.
    pub(super) fn follow_assist(&mut self) {
        let Screen::Play(table) = &mut self.screen else { return };
        let (watcher, is_packed) = (self.camera.watcher(), assist::is_packed(table.state()));
        if is_packed != table.assist.packed.is_some() {
            table.assist.packed = is_packed.then(|| packed::Packed::of(table));
            // The next table will have millimetres of its own.
            watcher.filter(|_| is_packed).into_iter().for_each(|it| it.anchor(Vec::new()));
        }
        if is_packed {
            (table.mirror, table.underlay, table.assist.latest, table.assist.settled) =
                (None, None, None, None);
            return drop(watcher.map(Watcher::take_photos));
        }
        let watcher = watcher.filter(|_| table.is_in_view());
        table.assist.follow(table.session.game(), watcher, self.ctx.input(|input| input.time));
        if table.state().config().mode == Mode::Assist {
            let is_comparing: bool = table.assist.keeper.is_comparing();
            table.refresh();
            if is_comparing {
                self.ctx.request_repaint_after(COMPARING_STEP);
            }
        }
    }
}
