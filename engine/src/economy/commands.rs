//! How many Commands a player has.

use super::lookup::{granted, has_named_agent, starbases_controlled, tally};
use super::rules::EconomyRule;
use crate::cards::Source;
use crate::procedure::{Cx, Flow};
use crate::{Counter, FactionId, State};

const BASIC_COMMANDS: u16 = 5;

impl State {
    /// Commands, Exhausted or not (6.3.3.1).
    pub fn command_total(&self, faction: FactionId) -> u16 {
        let icons: u16 = tally(self.cards_in_force(faction).filter(|card| card.command));
        let embassies: u16 = granted(self, faction, &EconomyRule::CommandPerIndependentWithAgent)
            .map_or(0, |source| independents_with_agent(self, source));
        [starbases_controlled(self, faction), icons, embassies]
            .into_iter()
            .fold(BASIC_COMMANDS, u16::saturating_add)
    }

    /// Everyone's total, on the record as it stands.
    pub(crate) fn command_totals(&self) -> Vec<(FactionId, u16)> {
        self.peek(|state| state.playing().map(|it| (it, state.command_total(it))).collect())
    }
}

pub(crate) fn independents_with_agent(state: &State, source: Source) -> u16 {
    tally(state.systems().filter(|system| system.is_independent() && has_named_agent(state, source, system)))
}

/// Takes away the Commands lost in this action, Exhausted ones first (12.2.2, 14.5).
pub(crate) fn drop_lost_commands(cx: &mut Cx<'_>) -> Flow {
    for (faction, before) in cx.commands_at_start.clone() {
        let (total, ready) =
            cx.peek(|it| (it.command_total(faction), it.counter(faction, Counter::Commands)));
        cx.exhaust_commands(
            "6.3.3.1",
            faction,
            before.saturating_sub(total).min(ready.saturating_sub(total)),
        )?;
    }
    Ok(())
}
