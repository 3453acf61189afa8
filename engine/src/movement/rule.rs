//! What cards change about moving, Hazards and exploring.

use serde::Deserialize;

use crate::cards::Source;
use crate::{Card, FactionId, Group, State};

/// On a Fleet card a rule covers that Fleet; on any other card, all of its holder's Ships.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum MovementRule {
    /// More Sectors at Impulse.
    ImpulseSpeed(u8),
    /// More Systems at Warp.
    WarpSpeed(u8),
    /// More Commands for each move.
    ExtraCommands(u8),
    /// Lanes that may be Attached beyond a System's limit.
    ExtraLanes(u8),
    /// Rival Ships do not block.
    Cloaked,
    /// Rival Ships do not block a Warp move.
    CloakedAtWarp,
    /// Rival Ships do not block a single Ship at Impulse.
    CloakedAloneAtImpulse,
    /// May end a move in a System that holds Rival Ships.
    StopsAmongRivals,
    /// Enters Warp with no Command.
    FreeWarp,
    /// May leave Ships in the Systems that it passes.
    DropsShips,
    /// Hostile players may pass these Ships for a Resource each.
    Toll,
    /// These Ships do not block that Faction.
    LetsPass(FactionId),
    /// Romulan Cloaking Technology does not get Ships into the holder's Systems.
    DetectsCloaksInSystems,
    /// Romulan Cloaking Technology does not get Ships into a Sector with the holder's Ships.
    DetectsCloaksNearShips,
    /// More Shields against Hazards.
    HazardShields(u8),
    /// More Shields against the Hazard of a System that the holder Controls and that has a Culture Node.
    HazardShieldsOverCulture(u8),
    /// The holder's Systems are a Hazard of this level to Hostile Ships.
    Minefield(u8),
    /// Hostile Ships that stop in the holder's Systems roll against a number that is read off the card.
    Mines,
    /// Only one Ship rolls against a Hazard.
    OneHazardDie,
    /// Failed rolls against a System's Hazard are Re-Rolled, unless it is being studied for no Command.
    RerollsHazards,
    /// Braves a Phenomenon that it Occupies for no Command.
    FreeStudy,
    /// Draws this many discs on discovering a System, and keeps one.
    DrawsDiscs(u8),
    /// May redraw the Exploration card of a System entered at Impulse.
    RedrawsAtImpulse,
}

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
