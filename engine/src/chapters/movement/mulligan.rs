//! Mulligans (5.8.1.6).

use serde::{Deserialize, Serialize};

use crate::procedure::{Cx, Flow, Judged, Procedure, Prompt, Timing, require};
use crate::state::{Counter, State};
use crate::vocabulary::{Deck, FactionId, Topic};

/// Gives up a Mulligan token for a disc that was redrawn at the table, where the app sees only the one laid.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mulligan {}

impl Procedure for Mulligan {
    fn timing(&self, _: &State, _: FactionId) -> Timing {
        Timing::AnyTime
    }

    fn judge(&self, state: &State, by: FactionId) -> Judged {
        let is_at_table = state.config.table_decks.contains(&Deck::Discs);
        require!(is_at_table, "5.8.1.6", "The app draws the discs, and offers a Mulligan with each.");
        let left = state.counter(by, Counter::Mulligans);
        require!(left > 0, "5.8.1.6", "The {} have no Mulligan token.", state.side_name(by));
        Ok(())
    }

    fn perform(&self, cx: &mut Cx<'_>, by: FactionId) -> Flow {
        cx.count("5.8.1.6", by, Counter::Mulligans, -1)
    }

    fn label(&self, _: &State, _: FactionId) -> String {
        "Use a Mulligan on a disc".to_owned()
    }

    fn candidates(state: &State, by: FactionId) -> Vec<Self> {
        Vec::from_iter(state.peek(|state| Self {}.judge(state, by)).ok().map(|()| Self {}))
    }
}

/// Offers a player with a token left to redraw what they have drawn. True if the token was spent.
pub(crate) fn offer_mulligan(cx: &mut Cx<'_>, by: FactionId, drawn: &str) -> Flow<bool> {
    let left = cx.peek(|state| state.counter(by, Counter::Mulligans));
    let text = format!("Use a Mulligan to redraw {drawn}? You have {left}.");
    let prompt = Prompt::new(by, Topic::Mulligan, "5.8.1.6", text).about("Mulligan".into());
    if left == 0 || !cx.confirm(prompt, false)? {
        return Ok(false);
    }
    cx.count("5.8.1.6", by, Counter::Mulligans, -1).map(|()| true)
}
