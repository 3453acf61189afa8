//! How rules are written: a judge that reads the position, and a procedure that records facts.

mod asking;
mod crew;
mod cx;
mod oracle;
mod price;
mod question;
mod recording;
mod verdict;

pub(crate) use asking::Prompt;
pub(crate) use crew::{ENLISTED, Origins, crew, roster};
pub(crate) use cx::{Cx, Flow, Pause};
pub use oracle::{Chance, Oracle, Silent};
pub use price::Price;
pub use question::{Ask, Choice, Question};
pub(crate) use recording::{SMALLEST_FLEET, extra_commands};
pub(crate) use verdict::{Judged, Timing, refuse, require};
pub use verdict::{Refusal, Verdict};

use crate::state::State;
use crate::vocabulary::{FactionId, Sector};

/// One kind of action.
pub(crate) trait Procedure {
    fn timing(&self, state: &State, by: FactionId) -> Timing;

    /// What is checked after [`Procedure::judge`], and paid before [`Procedure::perform`].
    fn price(&self, _state: &State, _by: FactionId) -> Price {
        Price::default()
    }

    /// Everything but timing and price. It must survive any names, on the map or not.
    fn judge(&self, state: &State, by: FactionId) -> Judged;

    /// Never refuses: after an overruling it does what it sensibly can.
    fn perform(&self, cx: &mut Cx<'_>, by: FactionId) -> Flow;

    /// An imperative for a button or the log: "Build 2 Ships at Earth".
    fn label(&self, state: &State, by: FactionId) -> String;

    /// The Sector whose menu lists it.
    fn place(&self) -> Option<Sector> {
        None
    }

    /// What is worth listing, legal or greyed. Every legal action of this kind is among them.
    fn candidates(state: &State, by: FactionId) -> Vec<Self>
    where
        Self: Sized;

    /// The candidates, less any that it is quicker to rule out together than to judge one by one.
    fn shortlist(state: &State, by: FactionId) -> Vec<Self>
    where
        Self: Sized,
    {
        Self::candidates(state, by)
    }

    /// The legal actions of this kind, for a kind that can list them faster than judging each candidate.
    fn legal(_state: &State, _by: FactionId) -> Option<Vec<Self>>
    where
        Self: Sized,
    {
        None
    }
}
