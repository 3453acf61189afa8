//! What a game file holds: one entry for each thing that the players did.

use serde::{Deserialize, Serialize};

use crate::chapters::Order;
use crate::procedure::Refusal;
use crate::state::Fact;
use crate::vocabulary::{FactionId, is_default};

pub type Entry = viewscreen_journal::Entry<Step>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Step {
    pub cause: Cause,
    pub facts: Vec<Fact>,
    /// Whether an action is still under way after it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub paused: bool,
    /// The seat that entered it from its own device. None for the shared screen and the camera.
    #[serde(default, skip_serializing_if = "is_default")]
    pub seat: Option<FactionId>,
    /// The computer's reason, for an order that it gave.
    #[serde(default, skip_serializing_if = "is_default")]
    pub why: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Cause {
    /// The position that the game begins from.
    Start,
    Order(Order),
    /// An order carried out against the judge's word.
    Overruled {
        order: Order,
        refusal: Refusal,
        note: String,
    },
    /// An answer to the open question.
    Answer,
    Correction {
        note: String,
    },
    /// What the camera saw.
    Camera,
    /// The action under way was dropped where it stood.
    Abandon,
}

impl Cause {
    pub fn order(&self) -> Option<&Order> {
        match self {
            Self::Order(order) | Self::Overruled { order, .. } => Some(order),
            _ => None,
        }
    }
}
