//! The house rule that keeps the Borg out of the decks until somebody can stand up to them.

use crate::chapters::economy;
use crate::procedure::{Cx, Flow};
use crate::state::{Stage, State, Until, borg_admitted};

const RULE: &str = "Late Borg";
const RESOURCE_NODES: u16 = 6;

pub(super) fn announce(cx: &mut Cx<'_>) -> Flow {
    if !cx.are_borg_held_back() {
        return Ok(());
    }
    let text = format!(
        "Keep the Borg's discs and Exploration cards out of their decks until a player has {RESOURCE_NODES} Resource Nodes."
    );
    cx.instruct(RULE, text)
}

/// Run after every action, on the record as it stands.
pub(super) fn admit(cx: &mut Cx<'_>) -> Flow {
    if !cx.are_borg_held_back() || matches!(cx.stage, Stage::SetUp | Stage::Over) {
        return Ok(());
    }
    let ready = |state: &State| {
        state.playing().find(|&it| economy::nodes_controlled(state, it).total() >= RESOURCE_NODES)
    };
    let Some(player) = cx.peek(ready) else { return Ok(()) };
    cx.mark(RULE, borg_admitted(), Until::Removed)?;
    cx.note(RULE, format!("The {} have {RESOURCE_NODES} Resource Nodes.", cx.side_name(player)))?;
    cx.instruct(RULE, "Shuffle the Borg's discs and Exploration cards into their decks.")
}
