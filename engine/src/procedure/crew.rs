//! Whose Ships are in a Fleet that takes claimed ones. Any move or loss of its Ships has to ask.

use std::cmp::Reverse;

use super::{Choice, Cx, Flow, Prompt};
use crate::state::{Change, Group, Mark, State, Until};
use crate::vocabulary::{EconomyRule, FactionId, Rule, Side, Topic, words};

pub(crate) const ENLISTED: &str = "enlisted-ships";

/// Each Faction that has any, with how many.
#[derive(Clone, Debug, Default)]
pub(crate) struct Origins(Vec<(FactionId, u16)>);

impl Origins {
    /// No more than `most` in all, since a correction may have taken some away.
    pub(crate) fn read(state: &State, mark: Mark, most: u16) -> Self {
        state.players().iter().fold(Self::default(), |origins, player| {
            let count = state.marked(mark.on_rival(player.faction)).min(most - origins.total());
            origins.with(player.faction, count)
        })
    }

    /// Records the Rivals' shares under `mark`.
    pub(crate) fn write(&self, cx: &mut Cx<'_>, rule: Rule, mark: Mark) -> Flow {
        let seated = cx.players().iter().map(|player| player.faction);
        for rival in seated.filter(|&it| mark.owner != it.into()).collect::<Vec<FactionId>>() {
            let (mark, count) = (mark.on_rival(rival), self.count(rival));
            if cx.marked(mark) != count {
                cx.record(rule, Change::Marked { mark, count, until: Until::Removed })?;
            }
        }
        Ok(())
    }

    pub(crate) fn factions(&self) -> impl Iterator<Item = FactionId> {
        self.0.iter().map(|it| it.0)
    }

    pub(crate) fn count(&self, faction: FactionId) -> u16 {
        self.0.iter().find(|it| it.0 == faction).map_or(0, |it| it.1)
    }

    pub(crate) fn total(&self) -> u16 {
        self.0.iter().fold(0, |sum, it| sum.saturating_add(it.1))
    }

    pub(crate) fn with(mut self, faction: FactionId, count: u16) -> Self {
        match self.0.iter_mut().find(|it| it.0 == faction) {
            Some((_, held)) => *held = held.saturating_add(count),
            None => self.0.extend((count > 0).then_some((faction, count))),
        }
        self
    }

    pub(crate) fn without_one(mut self, faction: FactionId) -> Self {
        self.0.iter_mut().filter(|it| it.0 == faction).for_each(|it| it.1 -= 1);
        self.0.retain(|it| it.1 > 0);
        self
    }

    /// Those left when `count` have been picked. The default is `first`, then whoever has the most.
    pub(crate) fn without_picked(
        mut self,
        cx: &mut Cx<'_>,
        prompt: &Prompt,
        count: u16,
        first: Option<FactionId>,
    ) -> Flow<Self> {
        if count >= self.total() {
            return Ok(Self::default());
        }
        for _ in 0..count {
            let mut shares = self.0.clone();
            shares.sort_by_key(|&(faction, ships)| (Some(faction) != first, Reverse(ships)));
            let option = |(faction, ships): (FactionId, u16)| {
                (Choice::new(faction, format!("{} ({ships})", cx.side_name(faction))), faction)
            };
            let options: Vec<(Choice, FactionId)> = shares.into_iter().map(option).collect();
            if let Some(faction) = cx.choose(prompt.clone(), options)? {
                self = self.without_one(faction);
            }
        }
        Ok(self)
    }

    /// `2 Ships of the Klingons and 1 Ship of the Orions`.
    pub(crate) fn in_words(&self, state: &State) -> String {
        let share = |&(faction, ships): &(FactionId, u16)| {
            format!("{} of the {}", words::count(ships, "Ship"), state.side_name(faction))
        };
        words::list(&self.0.iter().map(share).collect::<Vec<String>>())
    }
}

/// The card of a Fleet that takes claimed Ships, and the mark that says whose they are.
pub(crate) fn roster(state: &State, fleet: Group) -> Option<(Rule, Mark)> {
    let card = state.fleet_card(fleet).filter(|it| it.economy.contains(&EconomyRule::TakesClaimedShips))?;
    Some((card.rule(), Mark::new(fleet.owner, ENLISTED).on_card(card.id)))
}

/// Whose Ships are in a Fleet, its owner's last.
pub(crate) fn crew(state: &State, fleet: Group) -> Origins {
    let size = state.group_size(fleet);
    let rivals = roster(state, fleet).map(|(_, mark)| Origins::read(state, mark, size)).unwrap_or_default();
    let own = size - rivals.total();
    rivals.with(fleet.owner, own)
}

/// Has `chooser` say whose Ships are the `count` that a Fleet is about to lose.
pub(crate) fn lose_enlisted(cx: &mut Cx<'_>, chooser: Side, fleet: Group, count: u16) -> Flow {
    let Some((rule, mark)) = roster(cx, fleet) else { return Ok(()) };
    let prompt = Prompt::new(chooser, Topic::WhoseShip, rule, format!("Whose Ship does the {rule} lose?"));
    crew(cx, fleet).without_picked(cx, &prompt.at(fleet.at), count, None)?.write(cx, rule, mark)
}

/// Takes off the map the Rivals' Ships among the `count` that are about to leave a Fleet. Gives their number.
pub(crate) fn release_enlisted(cx: &mut Cx<'_>, fleet: Group, count: u16) -> Flow<u16> {
    let Some((rule, mark)) = roster(cx, fleet) else { return Ok(0) };
    let before = crew(cx, fleet);
    let prompt = Prompt::new(fleet.owner, Topic::WhoseShip, rule, format!("Whose Ship leaves the {rule}?"));
    let after = before.clone().without_picked(cx, &prompt.at(fleet.at), count, Some(fleet.owner))?;
    after.write(cx, rule, mark)?;
    let mut released: u16 = 0;
    for rival in before.factions().filter(|&it| it != fleet.owner && before.count(it) > after.count(it)) {
        let count = before.count(rival) - after.count(rival);
        cx.record(rule, Change::ShipsRemoved { group: fleet, count })?;
        cx.instruct(rule, format!("Give the {} back {}.", cx.side_name(rival), words::count(count, "Ship")))?;
        released += count;
    }
    Ok(released)
}
