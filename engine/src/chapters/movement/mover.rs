//! A Ship or Fleet about to move, and how far it can go (8.1, 8.2.2).

use super::perks::Perks;
use crate::chapters::economy;
use crate::procedure::{Judged, Price, require};
use crate::state::{Group, State};
use crate::vocabulary::{FactionId, FleetSide, MovementRule, Rule, Sector, words};

const IMPULSE_SECTORS: u8 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Drive {
    Impulse,
    Warp,
}

#[derive(Clone, Debug)]
pub(super) struct Mover {
    pub(super) group: Group,
    pub(super) count: u16,
    pub(super) drive: Drive,
    /// What is left of the move: Sectors at Impulse, Systems at Warp.
    pub(super) range: u8,
    /// Who makes the move's choices. Its results fall to the Ships' owner.
    pub(super) pilot: FactionId,
    pub(super) perks: Perks,
}

impl Mover {
    /// A whole Fleet or one loose Ship, at Warp if it holds Warp tokens. Reads the record as it stands.
    pub(super) fn new(state: &State, group: Group) -> Self {
        state.peek(|state| {
            let perks = Perks::of(state, group);
            let (drive, range) = if group.is_at_warp() {
                let bonus: u8 =
                    perks.sum(|it| if let MovementRule::WarpSpeed(n) = it { Some(n) } else { None });
                (Drive::Warp, group.warp.saturating_add(state.warp_icons(group.owner)).saturating_add(bonus))
            } else {
                let bonus: u8 =
                    perks.sum(|it| if let MovementRule::ImpulseSpeed(n) = it { Some(n) } else { None });
                (Drive::Impulse, IMPULSE_SECTORS.saturating_add(bonus))
            };
            Self { group, count: unit_size(state, group), drive, range, pilot: group.owner, perks }
        })
    }

    pub(super) fn owner(&self) -> FactionId {
        self.group.owner
    }

    pub(super) fn rule(&self) -> Rule {
        Rule::from(match self.drive {
            Drive::Impulse => "8.1",
            Drive::Warp => "8.2.2",
        })
    }

    /// What entering a Sector takes from the range.
    pub(super) fn cost_of(&self, at: Sector) -> u8 {
        u8::from(self.drive == Drive::Impulse || at.system().is_some())
    }

    /// The range that needs no card.
    pub(super) fn plain_range(&self) -> u8 {
        match self.drive {
            Drive::Impulse => IMPULSE_SECTORS,
            Drive::Warp => self.group.warp,
        }
    }

    /// `2 Sectors`, `1 System`.
    pub(super) fn distance(&self, amount: u8) -> String {
        words::count(amount, if self.drive == Drive::Impulse { "Sector" } else { "System" })
    }
}

/// What it costs to move a Ship or Fleet.
pub(crate) fn move_price(state: &State, group: Group, rule: &'static str) -> Price {
    let extra = |rule: MovementRule| if let MovementRule::ExtraCommands(it) = rule { Some(it) } else { None };
    Price::commands(rule, 1 + u16::from(state.peek(|state| Perks::of(state, group)).sum(extra)))
}

/// How many Ships one Command moves (8).
pub(super) fn unit_size(state: &State, group: Group) -> u16 {
    if group.fleet.is_some() { state.group_size(group) } else { 1 }
}

/// `a Ship`, or a Fleet's title.
pub(crate) fn unit_name(state: &State, owner: FactionId, fleet: Option<FleetSide>) -> String {
    fleet.map_or_else(|| "a Ship".to_owned(), |side| economy::fleet_name(state, owner, side))
}

/// Refuses unless the group is where an order says.
pub(super) fn judge_present(state: &State, group: Group, rule: &'static str) -> Judged {
    require!(
        state.group_size(group) > 0,
        rule,
        "The {} have no {} {} {}.",
        state.side_name(group.owner),
        group.fleet.map_or_else(|| "loose Ship".to_owned(), |side| format!("Fleet {side}")),
        if group.is_at_warp() { "at Warp from" } else { "in" },
        state.sector_name(group.at)
    );
    Ok(())
}

/// What is left in place of a group that may have been destroyed, Disbanded or carried off.
pub(super) fn remnant(state: &State, group: Group) -> Option<Group> {
    let fleet = group.fleet.and_then(|side| state.fleet(group.owner, side));
    fleet.or(Some(Group { fleet: None, ..group }).filter(|&loose| state.group_size(loose) > 0))
}

impl State {
    /// Warp icons on a player's face-up Advancements (8.2.2).
    pub fn warp_icons(&self, faction: FactionId) -> u8 {
        self.cards_in_force(faction)
            .filter(|card| !self.is_stolen_research(faction, card.id))
            .fold(0, |sum, card| sum.saturating_add(card.warp))
    }

    /// A player's groups in a Sector.
    pub(crate) fn own_groups_in(&self, owner: FactionId, at: impl Into<Sector>) -> Vec<(Group, u16)> {
        self.groups_in(at.into()).filter(|(group, _)| group.owner == owner).collect()
    }
}
