//! Assist play for one game: the pictures and the clock that its [`Keeper`] goes by.

use std::sync::Arc;
use std::time::Duration;

use viewscreen_engine::{
    Action, Cause, Change, Game, Mode, Oracle, Order, PlayError, Sector, Silent, State, Value,
};
use viewscreen_markers::capture::Status;

use super::{Checked, Contents, Keeper, confirmation};
use crate::watch::{Sight, Watcher};

/// With nothing entered for this long, players are taken to have had turns.
const QUIET: Duration = Duration::from_secs(90);

pub struct Assist {
    pub(crate) keeper: Keeper,
    /// None without a working camera.
    latest: Option<Arc<Sight>>,
    settled: Option<Arc<Sight>>,
    /// While players lay out pieces from a list, the record must not follow the table.
    pub(crate) is_held: bool,
    /// The last entry that the players made, and when.
    last_entry: Option<(Option<usize>, Duration)>,
}

impl Assist {
    pub(crate) fn new(game: &Game) -> Self {
        Self { keeper: Keeper::new(game), latest: None, settled: None, is_held: false, last_entry: None }
    }

    pub fn keeper(&self) -> &Keeper {
        &self.keeper
    }

    /// The newest picture with no hand in it.
    pub fn sight(&self) -> Option<&Arc<Sight>> {
        self.latest.as_ref().filter(|it| it.is_settled).or(self.settled.as_ref())
    }

    /// The likeliest contents of a stale Sector.
    pub fn suggest(&self, state: &State, at: Sector) -> Contents {
        self.keeper.suggest(state, at)
    }

    /// The position if every guess is right. It is for putting the likeliest orders first, never for a ruling.
    pub fn likeliest(&self, game: &Game) -> State {
        let (state, mut guessed) = (game.state(), game.clone());
        let stale = state.sectors().filter(|&at| !state.is_known(Value::Sector(at)));
        let sectors: Vec<Contents> = stale.map(|at| self.suggest(state, at)).collect();
        let mut changes = confirmation(state, &sectors, &[]);
        changes.push(Change::Confirmed(state.unknown().collect()));
        let is_guessed = game.waiting().is_none() && guessed.correct(changes, "", &mut Silent).is_ok();
        if is_guessed { guessed.state() } else { state }.clone()
    }

    /// Whether a Sector is as recorded even if players have just had turns: its plastic, or with `is_whole` all of it.
    pub fn is_sure_of(&self, state: &State, at: Sector, is_whole: bool) -> bool {
        let is_watched =
            self.keeper.is_watching(at) && (!is_whole || Contents::of(state, at).is_all_in_view());
        let is_known =
            if is_whole { state.is_all_known_in(at) } else { state.is_sure_of(Value::Structures(at)) };
        is_known && (is_watched || state.config().mode == Mode::Referee)
    }

    pub(crate) fn see(&mut self, watcher: Option<&Watcher>) {
        let watcher = watcher.filter(|it| !matches!(it.status(), Status::Trouble(_)));
        self.latest = watcher.and_then(Watcher::latest).filter(|it| it.is_anchored);
        self.settled = watcher.and_then(Watcher::settled).filter(|_| self.latest.is_some());
        self.keeper.see(self.latest.as_ref());
    }

    /// Takes in the camera's news and the time.
    pub(crate) fn follow(&mut self, game: &Game, watcher: Option<&Watcher>, now: Duration) {
        self.see(watcher);
        if let Some(sight) = self.settled.as_ref().filter(|_| game.state().config().mode == Mode::Assist) {
            self.keeper.watch(game.state(), sight);
        }
        let entry = game.steps_in_effect().find(|(_, step)| step.cause != Cause::Camera).map(|it| it.0);
        match self.last_entry {
            Some((last, since)) if last == entry && now < since + QUIET => return,
            Some((last, _)) if last == entry && game.waiting().is_none() => self.keeper.note_turns(),
            _ => {}
        }
        self.last_entry = Some((entry, now));
    }

    /// Follows the pieces, and doubts what is due. Says whether the position changed.
    pub(crate) fn keep_up(&mut self, game: &mut Game) -> bool {
        !self.is_held && self.keeper.keep_up(game)
    }

    /// To be called just before an order is played.
    pub(crate) fn prepare(
        &mut self,
        game: &mut Game,
        order: &Order,
        oracle: &mut dyn Oracle,
    ) -> Result<(), PlayError> {
        let is_whole_table = matches!(order.action, Action::BorgBuild(_) | Action::Recharge(_));
        // In a dim room a fresh frame's noise can pass for a change, and would undo the check that led here.
        let is_moving = self.latest.as_ref().is_some_and(|it| !it.is_settled);
        let sight = if is_whole_table || is_moving { self.latest.as_ref() } else { self.settled.as_ref() };
        self.keeper.prepare(game, order, sight, oracle)
    }

    /// Remembers how the Sectors of a check look, just before it is entered.
    pub(crate) fn note_check(&mut self, state: &State, checked: &Checked) {
        let (after, sight) = (state.after(&checked.changes), self.sight().cloned());
        let contents: Vec<_> = checked.sectors.iter().map(|&at| Contents::of(&after, at)).collect();
        self.keeper.offer(state, &contents, sight.as_deref());
    }

    /// The players have put every piece where the record has it. Gives the entry that says so, if it needs one.
    pub(crate) fn accept_table(&mut self, state: &State) -> Option<Change> {
        let sight = self.sight().cloned();
        self.last_entry = None;
        self.keeper.accept_table(state, sight.as_deref())
    }

    /// The discs have been laid out again, and the pieces are still in their bags.
    pub(crate) fn await_pieces(&mut self) {
        self.keeper.await_pieces();
        self.keeper.note_turns();
        self.is_held = true;
    }
}
