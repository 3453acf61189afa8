//! Assist play in the window: the checks, the tools for any moment, and packing away.

mod catch_up;
pub(crate) mod check;
mod console;
mod draft;
mod editor;
mod evidence;
mod ghosts;
mod grid;
mod grounds;
mod join;
pub(crate) mod packed;
mod packing;
mod photo;
mod requests;
mod stocktake;
mod telling;
#[cfg(test)]
mod tests;
pub(crate) mod tools;

use std::sync::Arc;
use std::time::Duration;

pub(crate) use catch_up::CatchUp;
pub(crate) use evidence::Evidence;
pub(crate) use join::Join;
pub(crate) use packing::PackAway;
pub(crate) use requests::Request;
use viewscreen_engine::{Action, Cause, Change, Game, Mode, Order, Sector, Silent, State, Value};
use viewscreen_markers::capture::Status;

use super::sheets::Sheet;
use super::table::Table;
use super::{Deed, Screen, Window};
use crate::assist::{self, Contents, Grounds, Keeper, Palette};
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
    telling: telling::Telling,
    /// The keeper's, as the settings have it. `None` until it has been taken from them.
    saved_palette: Option<Palette>,
    /// While players lay out pieces from a list, the record must not follow the table.
    is_held: bool,
    /// Whether the next order's grounds have just been accepted.
    is_accepted: bool,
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
            telling: telling::Telling::default(),
            saved_palette: None,
            is_held: false,
            is_accepted: false,
            last_entry: None,
            packed: None,
        }
    }

    /// The newest picture with no hand in it.
    fn sight(&self) -> Option<&Arc<Sight>> {
        self.latest.as_ref().filter(|it| it.is_settled).or(self.settled.as_ref())
    }

    fn suggest(&self, state: &State, at: Sector) -> Contents {
        self.keeper.suggest(state, at)
    }

    /// The position if every guess is right. It is for putting the likeliest orders first, never for a ruling.
    pub(crate) fn likeliest(&self, game: &Game) -> State {
        let (state, mut guessed) = (game.state(), game.clone());
        let stale = state.sectors().filter(|&at| !state.is_known(Value::Sector(at)));
        let sectors: Vec<Contents> = stale.map(|at| self.suggest(state, at)).collect();
        let mut changes = assist::confirmation(state, &sectors, &[]);
        changes.push(Change::Confirmed(state.unknown().collect()));
        let is_guessed = game.waiting().is_none() && guessed.correct(changes, "", &mut Silent).is_ok();
        if is_guessed { guessed.state() } else { state }.clone()
    }

    /// Whether a Sector is as recorded even if players have just had turns: its plastic, or with `is_whole` all of it.
    fn is_sure_of(&self, state: &State, at: Sector, is_whole: bool) -> bool {
        let is_watched =
            self.keeper.is_watching(at) && (!is_whole || Contents::of(state, at).is_all_in_view());
        let is_known =
            if is_whole { state.is_all_known_in(at) } else { state.is_sure_of(Value::Structures(at)) };
        is_known && (is_watched || state.config().mode == Mode::Referee)
    }

    pub(crate) fn objections(&self) -> &assist::Objections {
        self.keeper.objections()
    }

    pub(crate) fn look_again(&mut self) {
        self.telling.look_again();
    }

    fn follow(&mut self, game: &Game, watcher: Option<&Watcher>, now_seconds: f64) {
        let watcher = watcher.filter(|it| !matches!(it.status(), Status::Trouble(_)));
        self.latest = watcher.and_then(Watcher::latest).filter(|it| it.is_anchored);
        self.settled = watcher.and_then(Watcher::settled).filter(|_| self.latest.is_some());
        self.keeper.see(self.latest.as_ref());
        if let Some(sight) = self.settled.as_ref().filter(|_| game.state().config().mode == Mode::Assist) {
            self.keeper.watch(game.state(), sight);
        }
        let entry = game.steps_in_effect().find(|(_, step)| step.cause != Cause::Camera).map(|it| it.0);
        match self.last_entry {
            Some((last, since)) if last == entry && now_seconds < since + QUIET_SECONDS => return,
            Some((last, _)) if last == entry && game.waiting().is_none() => self.keeper.note_turns(),
            _ => {}
        }
        self.last_entry = Some((entry, now_seconds));
    }
}

impl Table {
    /// Follows the pieces, and doubts what is due. Says whether the position changed.
    pub(crate) fn keep_up_with_table(&mut self) -> bool {
        let Assist { keeper, is_held, .. } = &mut self.assist;
        !*is_held && self.session.edit(|game| Ok(keeper.keep_up(game))) == Ok(true)
    }

    /// The screen that a deed needs first, if it is a ruling that rests on what the camera reads.
    pub(crate) fn grounds_for(&mut self, deed: &Deed) -> Option<Sheet> {
        let order = self.order_of(deed).filter(Grounds::is_ruling)?;
        let is_read = self.state().config().mode == Mode::Assist && self.assist.keeper.is_reading();
        if self.assist.is_accepted || !is_read || matches!(deed, Deed::Overrule(..)) {
            return None;
        }
        self.prepare_for(deed).ok()?;
        self.refresh_position();
        let grounds = Grounds::of(self.game(), &order, &self.assist.keeper)?;
        Some(Sheet::of(grounds::GroundsPage::of(order, grounds)))
    }

    fn order_of(&self, deed: &Deed) -> Option<Order> {
        match deed {
            Deed::Play(order) | Deed::Overrule(order, _) => Some(order.clone()),
            Deed::RunBorgTurn => {
                self.state().next_table_order().filter(|it| matches!(it.action, Action::BorgBuild(_)))
            }
            _ => None,
        }
    }

    /// Looks at the table once more, just before a ruling rests on it.
    pub(crate) fn prepare_for(&mut self, deed: &Deed) -> Result<(), EditError> {
        let is_accepted = std::mem::take(&mut self.assist.is_accepted);
        let Some(order) = self.order_of(deed).filter(|_| !is_accepted) else { return Ok(()) };
        let is_whole_table = matches!(order.action, Action::BorgBuild(_) | Action::Recharge(_));
        let Assist { keeper, latest, settled, .. } = &mut self.assist;
        // In a dim room a fresh frame's noise can pass for a change, and would undo the check that led here.
        let is_moving = latest.as_ref().is_some_and(|it| !it.is_settled);
        let sight = if is_whole_table || is_moving { latest.as_ref() } else { settled.as_ref() };
        let prepared = self.session.edit(|game| keeper.prepare(game, &order, sight, &mut self.chance));
        self.is_position_new = true;
        prepared
    }
}

impl Window {
    /// Runs before each frame, after the camera has had its say.
    pub(super) fn follow_assist(&mut self) {
        let Screen::Play(table) = &mut self.screen else { return telling::withdraw(&mut self.notices) };
        let (watcher, is_packed) = (self.camera.watcher(), assist::is_packed(table.state()));
        if is_packed != table.assist.packed.is_some() {
            table.assist.packed = is_packed.then(|| packed::Packed::of(table));
            // The next table will have millimetres of its own.
            watcher.filter(|_| is_packed).into_iter().for_each(|it| it.anchor(Vec::new()));
        }
        if is_packed {
            (table.mirror, table.underlay, table.assist.latest, table.assist.settled) =
                (None, None, None, None);
            table.assist.keeper.see(None);
            telling::withdraw(&mut self.notices);
            return drop(watcher.map(Watcher::take_photos));
        }
        let watcher = watcher.filter(|_| table.is_in_view());
        let (now_seconds, assist) = (self.ctx.input(|input| input.time), &mut table.assist);
        // The demo's plastic is not the group's.
        if assist.saved_palette.is_none() && !table.is_demo {
            assist.keeper.use_palette(assist.saved_palette.insert(self.settings.palette.clone()).clone());
        }
        assist.is_held = self.sheet.as_ref().is_some_and(Sheet::lays_out_pieces);
        assist.follow(table.session.game(), watcher, now_seconds);
        let is_comparing = assist.keeper.is_comparing();
        table.refresh();
        let Assist { keeper, telling, saved_palette, .. } = &mut table.assist;
        let is_quiet = self.settings.camera.is_muted || self.sheet.is_some();
        let wait = telling.tell(keeper.objections(), is_quiet, now_seconds, &mut self.notices);
        wait.into_iter()
            .chain(is_comparing.then_some(COMPARING_STEP))
            .for_each(|it| self.ctx.request_repaint_after(it));
        if let Some(saved) = saved_palette.as_mut().filter(|saved| *saved != keeper.palette()) {
            saved.clone_from(keeper.palette());
            self.settings.palette.clone_from(saved);
            let saving = self.settings.save(&self.folder);
            self.report(saving);
        }
    }
}
