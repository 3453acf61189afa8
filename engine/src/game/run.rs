//! One run of an action's procedure.

use super::Waiting;
use crate::chapters::combat::Fight;
use crate::chapters::{Order, round};
use crate::procedure::{Cx, Oracle, Pause};
use crate::state::{Answer, Fact, State};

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
        match (flow, cx.finish()) {
            (Err(Pause::Diverged), _) | (_, (_, false)) => Self::diverged(),
            (Err(Pause::Asking(question, scene)), (facts, _)) => {
                Self { facts, waiting: Some(Waiting::Question(*question)), fight: Fight::behind(scene) }
            }
            (Ok(()) | Err(Pause::CutShort), (facts, _)) => Self { facts, waiting: None, fight: None },
        }
    }

    pub(super) fn diverged() -> Self {
        Self { facts: Vec::new(), waiting: Some(Waiting::Diverged), fight: None }
    }
}
