//! What a player can pay for in one press.

use serde::Serialize;
use viewscreen_engine::{FactionId, Order, Resources, State, Verdict};

#[derive(Debug, PartialEq, Serialize)]
pub struct Purchase {
    pub order: Order,
    pub label: String,
    pub cost: Resources,
    /// On the record as it stands.
    pub is_allowed: bool,
}

impl Purchase {
    pub(super) fn all(state: &State, by: FactionId) -> Vec<Self> {
        let offer = |order: Order| Self {
            label: order.label(state),
            cost: order.price(state).resources,
            is_allowed: matches!(state.judge(&order), Verdict::Legal | Verdict::Depends { likely: None, .. }),
            order,
        };
        state.purchases(by).into_iter().map(offer).collect()
    }
}
