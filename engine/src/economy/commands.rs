//! How many Commands a player has.

use super::lookup::{granted, has_named_agent, starbases_controlled, tally};
use super::rules::EconomyRule;
use crate::cards::{Moment, Source};
use crate::procedure::{Cx, Flow};
use crate::{CardId, Change, Counter, FactionId, Mark, Rule, State, Until};

const BASIC_COMMANDS: u16 = 5;

impl State {
    /// Commands, Exhausted or not (6.3.3.1).
    pub fn command_total(&self, faction: FactionId) -> u16 {
        let is_own = |card: CardId| !self.is_stolen_research(faction, card);
        let icons = tally(self.cards_in_force(faction).filter(|card| card.command && is_own(card.id)));
        let embassies = granted(self, faction, &EconomyRule::CommandPerIndependentWithAgent)
            .filter(|source| is_own(source.card))
            .map_or(0, |source| independents_with_agent(self, source));
        [starbases_controlled(self, faction), icons, embassies, self.is_in_smaller_alliance(faction).into()]
            .into_iter()
            .fold(BASIC_COMMANDS, u16::saturating_add)
    }

    /// Everyone's total, on the record as it stands.
    pub(crate) fn command_totals(&self) -> Vec<(FactionId, u16)> {
        self.peek(|state| state.playing().map(|it| (it, state.command_total(it))).collect())
    }
}

pub(crate) fn independents_with_agent(state: &State, source: Source) -> u16 {
    let free = state.systems().filter(|system| system.is_planet() && system.control.is_none());
    tally(free.filter(|system| has_named_agent(state, source, system) && system.is_independent()))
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

/// It outlasts a turn's marks, because the Dominion War plays a player's two phases as separate turns.
pub(crate) fn extra_commands(faction: FactionId) -> Mark {
    Mark::new(faction, "extra-commands")
}

impl Cx<'_> {
    /// Gives Commands that have no token, and so last only for the turn.
    pub(crate) fn grant_extra_commands(&mut self, rule: Rule, to: FactionId, count: u16) -> Flow {
        self.count(rule, to, Counter::Commands, count)?;
        (0..count).try_for_each(|_| self.mark(rule, extra_commands(to), Until::RoundEnds))
    }

    /// Extra Commands are the first to be used.
    pub(crate) fn use_extra_commands(&mut self, rule: Rule, by: FactionId, count: u16) -> Flow {
        let (mark, held) = (extra_commands(by), self.marked(extra_commands(by)));
        if held == 0 || count == 0 {
            return Ok(());
        }
        self.record(rule, Change::Marked { mark, count: held.saturating_sub(count), until: Until::RoundEnds })
    }
}

/// Takes back the extra Commands that a card's owner has not used by the end of their turn.
pub(crate) fn lapse_extra_commands(cx: &mut Cx<'_>, source: Source, moment: &Moment) -> Flow {
    if *moment != Moment::TurnEnds(source.owner) {
        return Ok(());
    }
    let unused = cx.marked(extra_commands(source.owner));
    cx.exhaust_commands(source.rule, source.owner, unused)?;
    cx.unmark(source.rule, extra_commands(source.owner))
}
