//! Asking which of a player's Ships take part.

use crate::procedure::{Cx, Flow, Prompt};
use crate::state::Group;
use crate::vocabulary::{FactionId, Rule, Topic};

/// Who is asked, under which rule, and the topic for loose Ships and for Fleets.
#[derive(Clone, Copy)]
pub(crate) struct RollCall {
    who: FactionId,
    rule: Rule,
    loose_topic: Topic,
    fleet_topic: Topic,
}

impl RollCall {
    pub(crate) fn new(who: FactionId, topic: Topic, rule: impl Into<Rule>) -> Self {
        Self { who, rule: rule.into(), loose_topic: topic, fleet_topic: topic }
    }

    pub(crate) fn with_fleet_topic(self, fleet_topic: Topic) -> Self {
        Self { fleet_topic, ..self }
    }

    /// Those that move: each Fleet whole or not at all, and any number of loose Ships. By default, all.
    pub(crate) fn units(self, cx: &mut Cx<'_>, groups: Vec<(Group, u16)>) -> Flow<Vec<(Group, u16)>> {
        let mut picked: Vec<(Group, u16)> = Vec::new();
        for (group, size) in groups {
            let place = if group.is_at_warp() { "at Warp from" } else { "at" };
            let ships = format!("{} {place} {}", cx.ships_name(group, size), cx.sector_name(group.at));
            let count = if group.fleet.is_some() {
                size * u16::from(cx.confirm(self.prompt(group, format!("Do the {ships} move?")), true)?)
            } else {
                cx.number(self.prompt(group, format!("Of {ships}, how many move?")), 0..=size, size)?
            };
            picked.extend((count > 0).then_some((group, count)));
        }
        Ok(picked)
    }

    /// At least one Ship, and any number from each group, to do `deed`. By default, all.
    pub(crate) fn ships(
        self,
        cx: &mut Cx<'_>,
        groups: &[(Group, u16)],
        deed: &str,
    ) -> Flow<Vec<(Group, u16)>> {
        let mut picked: Vec<(Group, u16)> = Vec::new();
        for (index, &(group, size)) in groups.iter().enumerate() {
            let least = u16::from(picked.is_empty() && index + 1 == groups.len());
            let text = format!("How many of {} {deed}?", cx.ships_name(group, size));
            let count = cx.number(self.prompt(group, text), least..=size, size)?;
            picked.extend((count > 0).then_some((group, count)));
        }
        Ok(picked)
    }

    fn prompt(self, group: Group, text: String) -> Prompt {
        let topic = if group.fleet.is_some() { self.fleet_topic } else { self.loose_topic };
        Prompt::new(self.who, topic, self.rule, text).at(group.at)
    }
}
