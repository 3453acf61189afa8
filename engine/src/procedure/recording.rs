//! Shorthand for the facts that most procedures record. Each does nothing when there is nothing to do.

use super::{Cx, Flow};
use crate::{
    CardId, Change, Counter, FactionId, Feature, Group, Holding, Mark, Resources, Rule, Side, SystemId,
    Until, economy,
};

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
        if economy::give_up_borrowed(self, rule, player, card, holding)? {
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
            count -= economy::release_enlisted(self, from, count)?;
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
        economy::lose_enlisted(self, chooser, group, count)?;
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
}
