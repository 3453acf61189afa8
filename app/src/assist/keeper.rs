//! Decides which values are stale.
//!
//! A Sector is stale once it looks different from when it was confirmed. Whatever the camera cannot vouch for
//! is stale whenever players may have had turns.

use std::collections::BTreeMap;
use std::sync::Arc;

use viewscreen_engine::{
    Action, BorgCounter, Cause, Change, Entry, Game, Mode, Oracle, Order, PlayError, Sector, Stage, State,
    Value,
};

use super::looks::{Look, Looks};
use super::palette::Palette;
use super::{Contents, guess, is_packed, tracking, turns};
use crate::table::Sight;

/// For one game. It stores nothing, so a game that is opened again begins with its whole map stale.
#[derive(Debug, Default)]
pub(crate) struct Keeper {
    looks: Looks,
    /// Taken for a check that has yet to be entered.
    offered: BTreeMap<Sector, Look>,
    palette: Palette,
    entries_read: usize,
    have_turns_passed: bool,
}

impl Keeper {
    pub(crate) fn new(game: &Game) -> Self {
        let (entries_read, have_turns_passed) = (game.entries().len(), !turns::is_unplayed(game));
        Self { entries_read, have_turns_passed: have_turns_passed && entries_read > 1, ..Self::default() }
    }

    /// Players may have moved, built or spent without saying so.
    pub(crate) fn note_turns(&mut self) {
        self.have_turns_passed = true;
    }

    /// Compares a new sight in the background. Call [`Self::keep_up`] again when that is over.
    pub(crate) fn watch(&mut self, state: &State, sight: &Arc<Sight>) {
        self.looks.compare_soon(state, sight);
    }

    /// Whether a camera would see any change to this Sector.
    pub(crate) fn is_watching(&self, state: &State, at: Sector) -> bool {
        self.looks.current(state, at).is_some_and(|look| look.contents.is_all_in_view())
    }

    pub(crate) fn is_comparing(&self) -> bool {
        self.looks.is_comparing()
    }

    /// Reads the new entries, and doubts what is due. Says whether anything became stale.
    pub(crate) fn keep_up(&mut self, game: &mut Game, has_camera: bool) -> bool {
        self.read_entries(game);
        let state = game.state();
        let is_in_play = !matches!(state.stage(), Stage::SetUp | Stage::Over) && !is_packed(state);
        if state.config().mode != Mode::Assist || !is_in_play {
            self.have_turns_passed = false;
            return false;
        }
        // While the Borg act, pieces move only as the app says.
        if game.waiting().is_some() || turns::is_borg_turn_under_way(game) {
            return false;
        }
        let mut stale: Vec<Value> = self.looks.changed(state).map(Value::Sector).collect();
        if std::mem::take(&mut self.have_turns_passed) {
            stale.extend(
                state.sectors().filter(|&at| !(has_camera && self.is_watching(state, at))).map(Value::Sector),
            );
            stale.extend(tracking::changed_by_turns(state));
        }
        game.doubt(stale)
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
        sight.into_iter().for_each(|sight| self.looks.compare_now(state, sight));
        let is_borg_turn: bool = matches!(order.action, Action::BorgBuild(_));
        let is_new_turn: bool = is_borg_turn || matches!(order.action, Action::Recharge(_));
        let changes: Vec<Change> =
            if is_new_turn { turns::moving_on(game, is_borg_turn) } else { Vec::new() };
        if !changes.is_empty() {
            game.correct(changes, "play has moved on", oracle)?;
        }
        self.have_turns_passed |= is_new_turn;
        self.keep_up(game, sight.is_some());
        if is_borg_turn {
            game.doubt(doubted_for_the_borg(game.state()));
        } else if is_new_turn && sight.is_some() {
            self.vouch_for_systems(game, oracle)?;
        }
        Ok(())
    }

    /// Income asks only about the Systems that have changed, whatever a Borg turn has doubted besides.
    fn vouch_for_systems(&self, game: &mut Game, oracle: &mut dyn Oracle) -> Result<(), PlayError> {
        let state: &State = game.state();
        let is_as_before = |&at: &Sector| {
            self.is_watching(state, at) && self.looks.get(at).is_some_and(|it| !it.has_changed())
        };
        let systems = state.systems().map(|it| Sector::from(it.id)).filter(is_as_before).map(Value::Sector);
        let values: Vec<Value> = systems.filter(|&it| !state.is_known(it)).collect();
        if values.is_empty() { Ok(()) } else { game.observe(vec![Change::Confirmed(values)], oracle) }
    }

    /// The likeliest contents of a stale Sector. It changes nothing.
    pub(crate) fn suggest(&self, state: &State, at: Sector, sight: Option<&Sight>) -> Contents {
        guess::suggest(state, at, sight, self.looks.get(at), &self.palette)
    }

    /// Learns the players' colours from their Home Systems, if any is still unknown.
    pub(crate) fn learn_colours(&mut self, state: &State, sight: &Sight) {
        self.palette.learn(state, sight, |at| state.is_known(Value::Sector(at)));
    }

    /// Remembers how these Sectors look, for when their [`super::confirmation`] is entered.
    pub(crate) fn offer(&mut self, state: &State, checked: &[Contents], sight: Option<&Sight>) {
        let layout = state.layout();
        let look = |it: &Contents| Some((it.at, Look::take(sight?, &layout, it.clone())?));
        self.offered = checked.iter().filter_map(look).collect();
    }

    /// The players have just put every piece where the record has it. Gives the entry that says so, if it needs one.
    pub(crate) fn accept_table(&mut self, state: &State, sight: Option<&Sight>) -> Option<Change> {
        let all: Vec<Contents> = state.sectors().map(|at| Contents::of(state, at)).collect();
        self.palette = Palette::default();
        sight.into_iter().for_each(|sight| self.palette.learn(state, sight, |_| true));
        self.offer(state, &all, sight);
        let stale: Vec<Value> = state.unknown().filter(|it| matches!(it, Value::Sector(_))).collect();
        for at in state.sectors().filter(|&at| state.is_known(Value::Sector(at))) {
            self.looks.set(at, self.offered.remove(&at));
        }
        (!stale.is_empty()).then_some(Change::Confirmed(stale))
    }

    fn read_entries(&mut self, game: &Game) {
        let known: usize = std::mem::replace(&mut self.entries_read, game.entries().len());
        for entry in game.entries().iter().skip(known) {
            match entry {
                Entry::Step(step) => {
                    self.have_turns_passed |= turns::hands_over(step);
                    // What the camera vouches for keeps the look that it has.
                    let checks = step.facts.iter().filter(|_| step.cause != Cause::Camera);
                    checks.for_each(|fact| self.read_change(&fact.change));
                }
                Entry::Remark { .. } => {}
                // A step that is taken back takes with it the doubts that it carried.
                _ => self.have_turns_passed |= !turns::is_unplayed(game),
            }
        }
    }

    fn read_change(&mut self, change: &Change) {
        let Change::Confirmed(values) = change else { return };
        for value in values {
            if let Value::Sector(at) = *value {
                let look: Option<Look> = self.offered.remove(&at);
                look.iter().for_each(|look| self.palette.calibrate(self.looks.get(at), look));
                self.looks.set(at, look);
            }
        }
    }
}

/// One piece can hide another, and glare can hide that one has gone. Either can turn a Cube or a battle.
fn doubted_for_the_borg(state: &State) -> Vec<Value> {
    let are_borg_idle: bool = state.borg_counter(BorgCounter::Delay) > 0
        && state.cubes().next().is_none()
        && state.borg_worlds().next().is_none();
    let is_occupied = |&at: &Sector| !are_borg_idle && !Contents::of(state, at).colours().is_empty();
    state.sectors().filter(is_occupied).map(Value::Sector).collect()
}
