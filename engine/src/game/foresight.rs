//! Looking ahead from a position, with no record kept.

use crate::chapters::{Order, round};
use crate::procedure::{Cx, Oracle, Pause};
use crate::state::State;

impl State {
    /// The position after an order, legal or not. None if `oracle` leaves a question open.
    pub fn after_order(&self, order: &Order, oracle: &mut dyn Oracle) -> Option<Self> {
        let mut cx = Cx::new(self.clone(), &[], None, oracle);
        match order.perform(&mut cx) {
            Ok(()) | Err(Pause::CutShort) => round::tidy_up(&mut cx).ok().map(|()| cx.into_state()),
            Err(_) => None,
        }
    }
}
