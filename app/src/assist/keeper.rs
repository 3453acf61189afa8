//! Decides which values are stale.
//!
//! A Sector is stale once it looks different from when it was confirmed. Whatever the camera cannot vouch for
//! is stale whenever players may have had turns.

use std::collections::BTreeMap;
use std::sync::Arc;

use viewscreen_engine::{
    Action, Change, Entry, Game, Mode, Oracle, Order, PlayError, Sector, Stage, State, Tracked, Value,
};

use super::colours::Palette;
use super::looks::{Look, Looks};
use super::{Contents, Suggestion, guess, is_packed, tracking, turns};
use crate::table::Sight;

/// For one game. It stores nothing, so a game that is opened again begins with its whole map stale.
#[derive(Debug, Default)]
pub struct Keeper {
    looks: Looks,
    /// Taken for a check that has yet to be entered.
    offered: BTreeMap<Sector, Look>,
    palette: Palette,
    entries_read: usize,
    have_turns_passed: bool,
}

impl Keeper {
    pub fn new(game: &Game) -> Self {
        let (entries_read, have_turns_passed) = (game.entries().len(), !turns::is_unplayed(game));
        Self { entries_read, have_turns_passed: have_turns_passed && entries_read > 1, ..Self::default() }
    }

    /// Players may have moved, built or spent without saying so.
    pub fn note_turns(&mut self) {
        self.have_turns_passed = true;
    }

    /// Compares a new sight in the background. Call [`Self::keep_up`] again when that is over.
    pub fn watch(&mut self, state: &State, sight: &Arc<Sight>) {
        self.looks.compare_soon(state, sight);
    }

    /// Whether a camera would see any change to this Sector.
    pub fn is_watching(&self, state: &State, at: Sector) -> bool {
        self.looks.current(state, at).is_some_and(|look| look.contents.is_all_in_view())
    }

    pub fn is_comparing(&self) -> bool {
        self.looks.is_comparing()
    }

    /// Reads the new entries, and doubts what is due. Says whether anything became stale.
    pub fn keep_up(&mut self, game: &mut Game, has_camera: bool) -> bool {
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
    pub fn prepare(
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
        let is_borg_turn = matches!(order.action, Action::BorgBuild(_));
        let is_new_turn = is_borg_turn || matches!(order.action, Action::Recharge(_));
        // The Borg take one turn a round, which counts the rounds for a group that enters nothing else.
        let mut changes = Vec::new();
        if is_new_turn && turns::is_borg_turn_under_way(game) && !state.is_borg_turn() {
            changes.push(Change::TurnEnded);
        }
        if is_borg_turn
            && !tracking::tracks(state.config(), Tracked::TurnOrder)
            && turns::have_borg_finished_round(game)
        {
            changes.push(Change::RoundBegan { round: state.round().saturating_add(1) });
        }
        if !changes.is_empty() {
            game.correct(changes, "play has moved on", oracle)?;
        }
        self.have_turns_passed |= is_new_turn;
        self.keep_up(game, sight.is_some());
        if is_borg_turn {
            // A crowded disc can hide a new Starbase or one Ship fewer, and either can turn an Invasion.
            let held = game.state().systems().filter(|system| system.control.is_some());
            game.doubt(held.map(|system| Value::Sector(system.id.into())).collect::<Vec<_>>());
        }
        Ok(())
    }

    /// The likeliest contents of a stale Sector. It changes nothing.
    pub fn suggest(&self, state: &State, at: Sector, sight: Option<&Sight>) -> Suggestion {
        guess::suggest(state, at, sight, self.looks.get(at), &self.palette)
    }

    /// Learns the players' colours from their Home Systems, if any is still unknown.
    pub fn learn_colours(&mut self, state: &State, sight: &Sight) {
        self.palette.learn(state, sight);
    }

    /// Remembers how these Sectors look, for when their [`super::confirmation`] is entered.
    pub fn offer(&mut self, state: &State, checked: &[Contents], sight: Option<&Sight>) {
        let layout = state.layout();
        let look = |it: &Contents| Some((it.at, Look::take(sight?, &layout, it.clone())?));
        self.offered = checked.iter().filter_map(look).collect();
    }

    /// The players have just put every piece where the record has it. Gives the entry that says so, if it needs one.
    pub fn accept_table(&mut self, state: &State, sight: Option<&Sight>) -> Option<Change> {
        let all: Vec<Contents> = state.sectors().map(|at| Contents::of(state, at)).collect();
        self.palette = Palette::default();
        sight.into_iter().for_each(|sight| self.palette.learn(state, sight));
        self.offer(state, &all, sight);
        let stale: Vec<Value> = state.unknown().filter(|it| matches!(it, Value::Sector(_))).collect();
        for at in state.sectors().filter(|&at| state.is_known(Value::Sector(at))) {
            self.looks.set(at, self.offered.remove(&at));
        }
        (!stale.is_empty()).then_some(Change::Confirmed(stale))
    }

    fn read_entries(&mut self, game: &Game) {
        let known = std::mem::replace(&mut self.entries_read, game.entries().len());
        for entry in game.entries().iter().skip(known) {
            match entry {
                Entry::Step(step) => {
                    self.have_turns_passed |= turns::hands_over(step);
                    step.facts.iter().for_each(|fact| self.read_change(&fact.change));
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
                self.looks.set(at, self.offered.remove(&at));
            }
        }
    }
}
