//! The movement rules that cards put in force for some Ships.

use crate::state::{Group, Source, State};
use crate::vocabulary::{Card, FactionId, MovementRule};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Perk {
    pub(crate) rule: MovementRule,
    pub(crate) source: Source,
    /// Romulan Cloaking Technology.
    pub(crate) is_cloaking: bool,
}

/// The movement rules in force for some Ships.
#[derive(Clone, Debug, Default)]
pub(crate) struct Perks(Vec<Perk>);

impl Perks {
    pub(crate) fn of_player(state: &State, owner: FactionId) -> Self {
        let is_barred = |perk: &Perk| {
            matches!(perk.rule, MovementRule::WarpSpeed(_))
                && state.is_stolen_research(owner, perk.source.card)
        };
        Self(
            state
                .cards_in_force(owner)
                .flat_map(|card| perks(owner, card, None))
                .filter(|it| !is_barred(it))
                .collect(),
        )
    }

    pub(crate) fn of(state: &State, group: Group) -> Self {
        let mut all = Self::of_player(state, group.owner);
        all.0.extend(Self::of_fleet(state, group).0);
        all
    }

    pub(crate) fn of_fleet(state: &State, group: Group) -> Self {
        let card = state.fleet_card(group).into_iter();
        Self(card.flat_map(|card| perks(group.owner, card, Some(group))).collect())
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = Perk> {
        self.0.iter().copied()
    }

    /// The card that gives a rule.
    pub(crate) fn source(&self, rule: MovementRule) -> Option<Source> {
        self.iter().find(|perk| perk.rule == rule).map(|perk| perk.source)
    }

    pub(crate) fn has(&self, rule: MovementRule) -> bool {
        self.source(rule).is_some()
    }

    pub(crate) fn sum(&self, amount: impl Fn(MovementRule) -> Option<u8>) -> u8 {
        self.iter().filter_map(|perk| amount(perk.rule)).fold(0, u8::saturating_add)
    }

    pub(crate) fn extra_lanes(&self) -> u8 {
        self.sum(|rule| if let MovementRule::ExtraLanes(extra) = rule { Some(extra) } else { None })
    }
}

fn perks(owner: FactionId, card: &Card, fleet: Option<Group>) -> impl Iterator<Item = Perk> {
    card.movement.iter().map(move |&rule| Perk {
        rule,
        source: Source::new(owner, card, fleet),
        is_cloaking: card.cloaking,
    })
}
