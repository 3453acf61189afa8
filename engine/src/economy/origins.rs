//! Whose Ships some Ships first were, kept as a mark for each Faction.

use std::cmp::Reverse;

use crate::procedure::{Cx, Flow, Prompt};
use crate::{Change, Choice, FactionId, Mark, Rule, State, Until, words};

/// Each Faction that has any, with how many.
#[derive(Clone, Debug, Default)]
pub(crate) struct Origins(Vec<(FactionId, u16)>);

impl Origins {
    /// No more than `most` in all, since a correction may have taken some away.
    pub(super) fn read(state: &State, mark: Mark, most: u16) -> Self {
        state.players().iter().fold(Self::default(), |origins, player| {
            let count = state.marked(mark.on_rival(player.faction)).min(most - origins.total());
            origins.with(player.faction, count)
        })
    }

    /// Records the Rivals' shares under `mark`.
    pub(super) fn write(&self, cx: &mut Cx<'_>, rule: Rule, mark: Mark) -> Flow {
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

    pub(super) fn with(mut self, faction: FactionId, count: u16) -> Self {
        match self.0.iter_mut().find(|it| it.0 == faction) {
            Some((_, held)) => *held = held.saturating_add(count),
            None => self.0.extend((count > 0).then_some((faction, count))),
        }
        self
    }

    pub(super) fn without_one(mut self, faction: FactionId) -> Self {
        self.0.iter_mut().filter(|it| it.0 == faction).for_each(|it| it.1 -= 1);
        self.0.retain(|it| it.1 > 0);
        self
    }

    /// Those left when `count` have been picked. The default is `first`, then whoever has the most.
    pub(super) fn without_picked(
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
    pub(super) fn in_words(&self, state: &State) -> String {
        let share = |&(faction, ships): &(FactionId, u16)| {
            format!("{} of the {}", words::count(ships, "Ship"), state.side_name(faction))
        };
        words::list(&self.0.iter().map(share).collect::<Vec<String>>())
    }
}
