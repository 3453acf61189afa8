//! Keeps the record's pieces in step with the camera, and decides which values are stale.
//!
//! What the camera is sure of is known. What players have confirmed is known until it looks different. Whatever
//! neither vouches for is stale whenever players may have had turns.

use std::collections::BTreeMap;
use std::sync::Arc;

use viewscreen_engine::{
    Action, Change, Entry, Game, Mode, Oracle, Order, PlayError, Resource, Rule, Sector, Stage, State, Value,
};
use viewscreen_markers::vision::{Piece, PieceKind};

use super::census::Census;
use super::following::{Following, Occasion};
use super::looks::{Look, Looks};
use super::reading::{self, Reading, Readings, Trust};
use super::{Contents, Objections, Palette, is_packed, tracking, turns};
use crate::watch::Sight;

/// For one game. Of all that it learns only the palette is stored, so an opened game begins by reading the table afresh.
#[derive(Debug, Default)]
pub struct Keeper {
    palette: Palette,
    sight: Option<Arc<Sight>>,
    readings: Readings,
    following: Following,
    looks: Looks,
    /// Taken for a check that has yet to be entered.
    offered: BTreeMap<Sector, PendingCheck>,
    objections: Objections,
    entries_read: usize,
    changed_looks: usize,
    /// Whether anything has happened that the readings or the record have yet to take in.
    is_behind: bool,
    have_turns_passed: bool,
    /// Whether players are still carrying out what the app has played, so that the table lags behind the record.
    is_table_behind: bool,
}

#[derive(Debug)]
struct PendingCheck {
    contents: Contents,
    look: Option<Look>,
    seen: Vec<Piece>,
}

impl Keeper {
    pub(crate) fn new(game: &Game) -> Self {
        let (entries_read, is_played) = (game.entries().len(), !turns::is_unplayed(game));
        let mut keeper =
            Self { entries_read, have_turns_passed: is_played && entries_read > 1, ..Self::default() };
        keeper.following.start_from(game.state());
        keeper
    }

    pub fn palette(&self) -> &Palette {
        &self.palette
    }

    pub(crate) fn use_palette(&mut self, palette: Palette) {
        (self.palette, self.is_behind) = (palette, true);
    }

    /// Players may have moved, built or spent without saying so.
    pub(crate) fn note_turns(&mut self) {
        self.have_turns_passed = true;
    }

    pub(crate) fn note_table_behind(&mut self, is_table_behind: bool) {
        self.is_behind |= std::mem::replace(&mut self.is_table_behind, is_table_behind) != is_table_behind;
    }

    /// The record's pieces are yet to be put on the table, so that one not seen is not gone.
    pub(crate) fn await_pieces(&mut self) {
        (self.following, self.looks) = Default::default();
    }

    /// The record's pieces are no guide to the table's.
    pub(crate) fn take_table(&mut self, state: &State) {
        self.await_pieces();
        self.following.start_from(state);
        self.is_behind = true;
    }

    /// The newest sight, hands and all. `None` without a working camera.
    pub(crate) fn see(&mut self, sight: Option<&Arc<Sight>>) {
        let gist = |sight: &'_ Sight| {
            (sight.table.pieces.clone(), sight.table.certainties.clone(), sight.is_settled)
        };
        let is_same = self.sight.as_ref().zip(sight).is_some_and(|(old, new)| Arc::ptr_eq(old, new));
        self.is_behind |= !is_same && self.sight.as_deref().map(gist) != sight.map(|it| gist(it));
        self.sight = sight.cloned();
    }

    /// Compares a settled sight with what players confirmed, in the background. Call [`Self::keep_up`] when that is over.
    pub(crate) fn watch(&mut self, state: &State, sight: &Arc<Sight>) {
        self.looks.compare_soon(state, sight);
    }

    pub(crate) fn is_comparing(&self) -> bool {
        self.looks.is_comparing()
    }

    /// Whether the readings are of a table with no hand over it.
    pub(crate) fn is_settled(&self) -> bool {
        self.sight.as_ref().is_some_and(|it| it.is_settled)
    }

    pub fn is_reading(&self) -> bool {
        !self.readings.is_empty()
    }

    pub fn reading(&self, at: Sector) -> Option<&Reading> {
        self.readings.get(&at)
    }

    pub fn objections(&self) -> &Objections {
        &self.objections
    }

    /// Whether a camera would see any change to the plastic in this Sector.
    pub(crate) fn is_watching(&self, at: Sector) -> bool {
        let is_untouched = self.sight.is_some() && self.looks.get(at).is_some_and(|look| !look.has_changed());
        is_untouched || self.reading(at).is_some_and(|reading| reading.trust == Trust::FULL)
    }

    /// Reads the new entries and the sight, follows the pieces, and doubts what is due. Says whether the position changed.
    pub(crate) fn keep_up(&mut self, game: &mut Game) -> bool {
        self.follow(game, false)
    }

    fn follow(&mut self, game: &mut Game, is_ruling: bool) -> bool {
        self.read_entries(game);
        let (state, changed_looks) = (game.state(), self.looks.count_changed());
        self.is_behind |= std::mem::replace(&mut self.changed_looks, changed_looks) != changed_looks;
        let is_behind = std::mem::take(&mut self.is_behind);
        if is_behind {
            self.read_sight(state);
            self.objections = Objections::default();
        }
        if matches!(state.stage(), Stage::SetUp | Stage::Over) || is_packed(state) {
            self.have_turns_passed = false;
            self.await_pieces();
            return false;
        }
        // While an action or a Borg turn is under way, pieces move only as the app says.
        let is_busy = game.waiting().is_some() || self.is_table_behind || turns::is_borg_turn_under_way(game);
        if is_busy || !(is_behind || is_ruling || self.have_turns_passed) {
            return false;
        }
        let have_turns_passed = std::mem::take(&mut self.have_turns_passed);
        let mut has_changed = false;
        // The computer's console is the app's own.
        let is_persons =
            |value: &Value| super::owner_of(*value).is_none_or(|it| state.config().computer(it).is_none());
        let consoles: Vec<_> =
            tracking::changed_by_turns(state).filter(|it| have_turns_passed && is_persons(it)).collect();
        if !state.has_map() {
            return game.doubt(consoles);
        } else if state.config().mode == Mode::Assist {
            let (has_camera, is_settled) = (self.sight.is_some(), self.is_settled());
            let now = Occasion { has_camera, is_settled, have_turns_passed, is_ruling };
            let changes = self.following.changes(state, &self.readings, &self.looks, now);
            has_changed = (!changes.is_empty() && game.glimpse(&changes).is_ok()) | game.doubt(consoles);
        } else if self.is_reading() {
            self.following.start_from(state);
        }
        self.objections = Objections::of(game.state(), &self.readings);
        has_changed
    }

    fn read_sight(&mut self, state: &State) {
        let Some(sight) = &self.sight else { return self.readings.clear() };
        self.readings = reading::read(state, &sight.table, &self.palette);
        let before = self.palette.clone();
        for player in state.players() {
            let seen = self.readings.get(&player.home.into()).into_iter().flat_map(|reading| &reading.pieces);
            for (piece, _) in seen.filter(|(piece, _)| piece.kind == PieceKind::ControlNode) {
                self.palette.presume(state, player.faction, piece);
            }
        }
        if self.palette != before {
            self.readings = reading::read(state, &sight.table, &self.palette);
        }
    }

    /// To be called just before an order is played, with the newest sight.
    pub(crate) fn prepare(
        &mut self,
        game: &mut Game,
        order: &Order,
        sight: Option<&Arc<Sight>>,
        oracle: &mut dyn Oracle,
    ) -> Result<(), PlayError> {
        let state = game.state();
        if state.config().mode != Mode::Assist || game.waiting().is_some() {
            return Ok(());
        }
        self.see(sight);
        self.note_table_behind(false);
        self.read_entries(game);
        self.read_sight(state);
        sight.into_iter().for_each(|sight| self.looks.compare_now(state, sight));
        let is_borg_turn = matches!(order.action, Action::BorgBuild(_));
        let is_new_turn = is_borg_turn || matches!(order.action, Action::Recharge(_));
        if is_borg_turn {
            // Where nothing is read, one piece can hide another, and a new Starbase lies outside what is compared.
            self.looks
                .retain(|at, look| self.readings.contains_key(&at) || look.confirmed == Census::default());
        }
        let changes = if is_new_turn { turns::moving_on(game, is_borg_turn) } else { Vec::new() };
        if !changes.is_empty() {
            game.correct(changes, "play has moved on", oracle)?;
        }
        self.have_turns_passed |= is_new_turn;
        self.follow(game, super::Grounds::is_ruling(order));
        Ok(())
    }

    /// The likeliest contents of a stale Sector. It changes nothing.
    pub fn suggest(&self, state: &State, at: Sector) -> Contents {
        let mut contents =
            self.following.disputed(state, at).cloned().unwrap_or_else(|| Contents::of(state, at));
        // A Phenomenon is laid with a Research token, and gets it back each round (8.9).
        let is_unchecked =
            self.sight.is_some() && self.looks.get(at).is_none() && !state.is_sure_of(Value::Tokens(at));
        if let Some(system) = contents.system.as_mut().filter(|it| it.is_phenomenon() && is_unchecked) {
            system.tokens[Resource::Research] = system.tokens[Resource::Research].max(1);
        }
        contents
    }

    /// Whether the camera seems to see a Cube or a Spire come or go, and is not sure.
    pub(crate) fn is_disputed(&self, state: &State, at: Sector) -> bool {
        self.following.disputed(state, at).is_some()
    }

    /// Remembers how these Sectors look, for when their [`super::confirmation`] is entered.
    pub(crate) fn offer(&mut self, state: &State, checked: &[Contents], sight: Option<&Sight>) {
        let layout = state.layout();
        let readings =
            sight.map(|sight| reading::read(state, &sight.table, &self.palette)).unwrap_or_default();
        let offer = |contents: &Contents| {
            let (at, reading) = (contents.at, readings.get(&contents.at));
            let look = sight.and_then(|sight| Look::take(sight, &layout, at, Census::of(contents), reading));
            let seen = reading.iter().flat_map(|reading| &reading.pieces).map(|&(piece, _)| piece).collect();
            (at, PendingCheck { contents: contents.clone(), look, seen })
        };
        self.offered = checked.iter().map(offer).collect();
    }

    /// The players have just put every piece where the record has it. Gives the entry that says so, if it needs one.
    pub(crate) fn accept_table(&mut self, state: &State, sight: Option<&Sight>) -> Option<Change> {
        let all: Vec<_> = state.sectors().map(|at| Contents::of(state, at)).collect();
        self.offer(state, &all, sight);
        self.have_turns_passed = false;
        // What is on the table now outranks what another evening's box taught.
        let is_in_view = |home: Sector| self.offered.get(&home).is_some_and(|offer| !offer.seen.is_empty());
        let players = state.players().iter().filter(|player| is_in_view(player.home.into()));
        players.for_each(|player| self.palette.forget(player.faction));
        let stale: Vec<_> = state.unknown().filter(|value| value.is_on_table()).collect();
        state.sectors().for_each(|at| self.take_offer(state, at));
        (!stale.is_empty()).then_some(Change::Confirmed(stale))
    }

    fn read_entries(&mut self, game: &Game) {
        let known = std::mem::replace(&mut self.entries_read, game.entries().len());
        for (index, entry) in game.entries().iter().enumerate().skip(known) {
            self.is_behind = true;
            match entry {
                Entry::Step(step) => {
                    self.have_turns_passed |= turns::hands_over(step);
                    for fact in step.facts.iter().filter(|fact| fact.rule != Rule::CAMERA) {
                        let Change::Confirmed(values) = &fact.change else { continue };
                        values
                            .iter()
                            .filter_map(|it| it.sector())
                            .for_each(|at| self.take_offer(game.state(), at));
                    }
                }
                Entry::Remark { .. } => {}
                // What was doubted or glimpsed goes with a step that is taken back, and must be seen again.
                _ => {
                    self.have_turns_passed |= !turns::is_unplayed(game);
                    let is_redo = *entry == Entry::Redo;
                    self.following.start_from(&if is_redo {
                        game.state_before(index)
                    } else {
                        game.state_after(index)
                    });
                }
            }
        }
    }

    fn take_offer(&mut self, state: &State, at: Sector) {
        let Some(PendingCheck { contents, look, seen }) = self.offered.remove(&at) else { return };
        self.palette.learn(state, &contents, &seen);
        self.following.note_confirmed(&contents);
        self.looks.set(at, look);
        self.is_behind = true;
    }
}
