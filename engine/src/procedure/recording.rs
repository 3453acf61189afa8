//! Shorthand for the facts that most procedures record. Each does nothing when there is nothing to do.

use super::crew::{lose_enlisted, release_enlisted};
use super::{Cx, Flow};
use crate::state::{Change, Counter, Feature, Group, Holding, Mark, Until, borrowed, copy_of};
use crate::vocabulary::{CardId, FactionId, Resources, Rule, Side, SystemId};

/// A Fleet with fewer Ships Disbands (12.1.5).
pub(crate) const SMALLEST_FLEET: u16 = 3;

impl Cx<'_> {
    pub(crate) fn gain(&mut self, rule: impl Into<Rule>, player: FactionId, resources: Resources) -> Flow {
        if resources.is_empty() { Ok(()) } else { self.record(rule, Change::Gained { player, resources }) }
    }

    pub(crate) fn spend(&mut self, rule: impl Into<Rule>, player: FactionId, resources: Resources) -> Flow {
        if resources.is_empty() { Ok(()) } else { self.record(rule, Change::Spent { player, resources }) }
    }

    pub(crate) fn count(
        &mut self,
        rule: impl Into<Rule>,
        player: FactionId,
        counter: Counter,
        by: impl Into<i32>,
    ) -> Flow {
        let by: i32 = by.into();
        if by == 0 { Ok(()) } else { self.record(rule, Change::Counted { player, counter, by }) }
    }

    pub(crate) fn exhaust_commands(&mut self, rule: impl Into<Rule>, player: FactionId, count: u16) -> Flow {
        let rule: Rule = rule.into();
        self.use_extra_commands(rule, player, count)?;
        self.count(rule, player, Counter::Commands, -i32::from(count))
    }

    /// Only Exhausted Commands can be Refreshed.
    pub(crate) fn refresh_commands(&mut self, rule: impl Into<Rule>, player: FactionId, count: u16) -> Flow {
        let exhausted =
            self.peek(|it| it.command_total(player).saturating_sub(it.counter(player, Counter::Commands)));
        self.count(rule, player, Counter::Commands, count.min(exhausted))
    }

    pub(crate) fn hold(
        &mut self,
        rule: impl Into<Rule>,
        player: FactionId,
        card: CardId,
        holding: Option<Holding>,
    ) -> Flow {
        let rule: Rule = rule.into();
        if give_up_borrowed(self, rule, player, card, holding)? {
            return Ok(());
        }
        self.record(rule, Change::CardHeld { player, card, holding })
    }

    pub(crate) fn set(&mut self, rule: impl Into<Rule>, system: SystemId, feature: Feature) -> Flow {
        let is_new = self.systems.get(&system).is_some_and(|it| !it.has(feature));
        if is_new { self.record(rule, Change::SystemSet { system, feature }) } else { Ok(()) }
    }

    /// Makes a mark once more.
    pub(crate) fn mark(&mut self, rule: impl Into<Rule>, mark: Mark, until: Until) -> Flow {
        self.record(rule, Change::Marked { mark, count: self.marked(mark).saturating_add(1), until })
    }

    pub(crate) fn unmark(&mut self, rule: impl Into<Rule>, mark: Mark) -> Flow {
        if self.marked(mark) == 0 {
            Ok(())
        } else {
            self.record(rule, Change::Marked { mark, count: 0, until: Until::Removed })
        }
    }

    pub(crate) fn place_ships(&mut self, rule: impl Into<Rule>, group: Group, count: u16) -> Flow {
        if count == 0 { Ok(()) } else { self.record(rule, Change::ShipsPlaced { group, count }) }
    }

    /// Moves up to `count`. A Fleet left too small Disbands.
    pub(crate) fn move_ships(&mut self, rule: impl Into<Rule>, from: Group, to: Group, count: u16) -> Flow {
        self.move_ships_counting(rule, from, to, count).map(drop)
    }

    /// The same, giving how many arrive: a Rival's Ships go back to the Rival when they leave a Fleet.
    pub(crate) fn move_ships_counting(
        &mut self,
        rule: impl Into<Rule>,
        from: Group,
        to: Group,
        count: u16,
    ) -> Flow<u16> {
        let mut count = count.min(self.group_size(from));
        if count == 0 || from == to {
            return Ok(count);
        }
        if to.fleet != from.fleet {
            count -= release_enlisted(self, from, count)?;
        }
        if count > 0 {
            self.record(rule, Change::ShipsMoved { from, to, count })?;
        }
        self.disband_if_too_small(from).map(|()| count)
    }

    /// Removes up to `count`. A Fleet left too small Disbands, so its Ships change group.
    pub(crate) fn remove_ships(&mut self, rule: impl Into<Rule>, group: Group, count: u16) -> Flow {
        self.remove_ships_picked_by(rule, group.owner.into(), group, count)
    }

    /// The same, with `chooser` picking among the Ships of a Fleet that holds several Factions'.
    pub(crate) fn remove_ships_picked_by(
        &mut self,
        rule: impl Into<Rule>,
        chooser: Side,
        group: Group,
        count: u16,
    ) -> Flow {
        let count = count.min(self.group_size(group));
        if count == 0 {
            return Ok(());
        }
        lose_enlisted(self, chooser, group, count)?;
        self.record(rule, Change::ShipsRemoved { group, count })?;
        self.disband_if_too_small(group)
    }

    pub(crate) fn disband_if_too_small(&mut self, group: Group) -> Flow {
        let count = self.group_size(group);
        if group.fleet.is_some() && (1..SMALLEST_FLEET).contains(&count) {
            self.move_ships("12.1.5", group, Group { fleet: None, ..group }, count)?;
        }
        Ok(())
    }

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

/// It outlasts a turn's marks, because the Dominion War plays a player's two phases as separate turns.
pub(crate) fn extra_commands(faction: FactionId) -> Mark {
    Mark::new(faction, "extra-commands")
}

/// Exhausts or discards the card behind a borrowed one. False if this card is not borrowed.
pub(crate) fn give_up_borrowed(
    cx: &mut Cx<'_>,
    rule: Rule,
    by: FactionId,
    card: CardId,
    holding: Option<Holding>,
) -> Flow<bool> {
    if !matches!(holding, None | Some(Holding::Exhausted))
        || (cx.marked(borrowed(by, card)) == 0 && !cx.is_stolen_research(by, card))
        || cx.holder(card) == Some(by)
    {
        return Ok(false);
    }
    cx.unmark(rule, borrowed(by, card))?;
    match (copy_of(cx, by), cx.holder(card)) {
        (Some((copy, original)), _) if original == card => cx.hold(rule, by, copy, holding)?,
        (_, Some(holder)) => cx.hold(rule, holder, card, holding)?,
        (_, None) => {}
    }
    Ok(true)
}
