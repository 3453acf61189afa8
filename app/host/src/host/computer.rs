//! The computer's seats. Each order is worked out on another thread, and played once the table has caught up.

use std::thread::{self, JoinHandle};
use std::time::Duration;

use viewscreen_engine::{Order, PlayError, TakeStock};
use viewscreen_rival::{Decision, Rival};

use super::Host;
use crate::assist::is_packed;
use crate::deed::{DeedError, Revision};
use crate::play::{is_computers_move, is_taken_back};
use crate::session::{EditError, Saving};

const THINKING_STEP: Duration = Duration::from_millis(15);

#[derive(Default)]
pub(super) struct Computer {
    thinking: Option<(Revision, JoinHandle<Option<Decision>>)>,
    /// It has nothing to do until the position changes.
    idle_at: Option<Revision>,
    /// The number of entries at which players let it go on after taking a step back.
    released_at: Option<usize>,
}

impl Computer {
    pub(super) fn released_at(entries: usize) -> Self {
        Self { released_at: Some(entries), ..Self::default() }
    }
}

impl Host {
    /// Says how soon to look again.
    pub(super) fn play_computer(&mut self) -> Result<Option<Duration>, DeedError> {
        let (game, revision) = (self.session.game(), self.revision);
        let is_held = is_taken_back(game) && self.computer.released_at != Some(game.entries().len());
        let is_blocked = self.playback.is_showing()
            || is_packed(game.state())
            || *self.session.saving() == Saving::ReadOnly;
        if game.state().config().computers.is_empty()
            || is_held
            || is_blocked
            || self.computer.idle_at == Some(revision)
        {
            return Ok(None);
        }
        if let Some(question) = game.question() {
            // Its seat was handed over in mid-question, or the game was opened there.
            self.computer.idle_at = Some(revision);
            if self.deputy.answer_for_computer(game.state(), question).is_none() {
                return Ok(None);
            }
            self.session.edit(|game| game.go_on(&mut self.deputy))?;
        } else if !is_computers_move(game) {
            return Ok(None);
        } else {
            let Some(thought) = self.think() else { return Ok(Some(THINKING_STEP)) };
            self.computer.idle_at = Some(revision);
            let Some(decision) = thought else { return Ok(None) };
            self.play_decision(decision)?;
        }
        self.catch_up();
        Ok(Some(Duration::ZERO))
    }

    /// `None` until the thought is finished. One that began before the position last changed is dropped.
    fn think(&mut self) -> Option<Option<Decision>> {
        match self.computer.thinking.take_if(|(_, thread)| thread.is_finished()) {
            Some((revision, thread)) if revision == self.revision => {
                return Some(thread.join().ok().flatten());
            }
            _ if self.computer.thinking.is_some() => return None,
            _ => {}
        }
        let (rival, state): (Rival, _) = (self.deputy.rival.clone(), self.game().state().clone());
        match thread::Builder::new().name("computer".into()).spawn(move || rival.next(&state)) {
            Ok(thread) => self.computer.thinking = Some((self.revision, thread)),
            Err(_) => return Some(self.deputy.rival.next(self.game().state())),
        }
        None
    }

    fn play_decision(&mut self, Decision { order, why }: Decision) -> Result<(), EditError> {
        (self.deputy.chance.holds_dice, self.deputy.chance.by_default) = (false, Vec::new());
        let (by, deputy) = (order.by, &mut self.deputy);
        self.session.edit(|game| match game.play_because(order, why, deputy) {
            Err(PlayError::Depends(of)) => game.play_because(
                Order::new(by, TakeStock { of }),
                "Makes sure before it acts.".to_owned(),
                deputy,
            ),
            played => played,
        })
    }
}
