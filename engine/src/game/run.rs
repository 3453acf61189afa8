//! One run of an action's procedure.

use super::Waiting;
use crate::combat::Fight;
use crate::procedure::{Cx, Pause};
use crate::{Answer, Fact, Oracle, Order, State, round};

pub(super) struct Run {
    /// The facts beyond the tape.
    pub(super) facts: Vec<Fact>,
    pub(super) waiting: Option<Waiting>,
    pub(super) fight: Option<Fight>,
}

impl Run {
    pub(super) fn of(
        order: &Order,
        start: State,
        tape: &[Fact],
        answer: Option<Answer>,
        oracle: &mut dyn Oracle,
    ) -> Self {
        let mut cx = Cx::new(start, tape, answer, oracle);
        let flow = match order.perform(&mut cx) {
            Ok(()) | Err(Pause::CutShort) => round::tidy_up(&mut cx),
            paused => paused,
        };
        let fight = cx.fight.take();
        match (flow, cx.finish()) {
            (Err(Pause::Diverged), _) | (_, (_, false)) => Self::diverged(),
            (Err(Pause::Asking(question)), (facts, _)) => {
                Self { facts, waiting: Some(Waiting::Question(*question)), fight }
            }
            (Ok(()) | Err(Pause::CutShort), (facts, _)) => Self { facts, waiting: None, fight: None },
        }
    }

    pub(super) fn diverged() -> Self {
        Self { facts: Vec::new(), waiting: Some(Waiting::Diverged), fight: None }
    }
}
