//! A Combat as plain data. The dice are rolled from this, and the odds are solved from it.

use std::ops::{Index, IndexMut};

use super::force::{Force, Piece, Unit};
use super::reroll::Spent;
use super::vocabulary::{CombatRule, Does, When};
use crate::cards::Source;
use crate::{DiscRule, FactionId, Rule, Sector, Side};

/// 9.8.5.
const MOST_CUBE_SHIELDS: u8 = 4;
/// 10.6.2.
const MOST_WORLD_NODES: u8 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Attack,
    Defence,
}

impl Role {
    pub(super) const BOTH: [Self; 2] = [Self::Attack, Self::Defence];

    pub(super) fn enemy(self) -> Self {
        match self {
            Self::Attack => Self::Defence,
            Self::Defence => Self::Attack,
        }
    }
}

impl<T> Index<Role> for [T; 2] {
    type Output = T;

    fn index(&self, role: Role) -> &T {
        &self[role as usize]
    }
}

impl<T> IndexMut<Role> for [T; 2] {
    fn index_mut(&mut self, role: Role) -> &mut T {
        &mut self[role as usize]
    }
}

/// A card's rule whose standing conditions hold in this Combat.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Edge {
    pub(super) source: Source,
    pub(super) rule: CombatRule,
    /// The owner's Sectors in which it holds.
    pub(super) from: Vec<Sector>,
    /// The enemy's Sectors against which it holds.
    pub(super) against: Vec<Sector>,
    /// The number that the rule takes from the game or its owner, such as an Ascendancy.
    pub(super) amount: u16,
}

impl Edge {
    pub(super) fn owner(&self) -> Side {
        self.source.owner.into()
    }

    pub(super) fn covers(&self, unit: Unit) -> bool {
        unit.owner == self.owner()
            && self.from.contains(&unit.at)
            && self.source.fleet.is_none_or(|fleet| Unit::of(fleet) == unit)
            && (self.rule.pieces.is_empty() || self.rule.pieces.iter().any(|&it| unit.piece.is_among(it)))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Rating {
    pub(super) hit_roll: u8,
    pub(super) shields: u8,
}

/// What a Combat takes from the position, apart from the pieces.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Terms {
    pub(super) ratings: Vec<(Side, Rating)>,
    pub(super) edges: Vec<Edge>,
    pub(super) disc_rules: Vec<(Sector, DiscRule)>,
    /// The Assimilated player who chooses for the Borg.
    pub(super) controller: Option<FactionId>,
    /// Who makes the choices that fall to the player who began the Combat.
    pub(super) commander: Option<FactionId>,
    /// The Fleets that hold Rivals' Ships, and how many Ships each would leave its owner if losses Disband it.
    pub(super) mixed_fleets: Vec<(Unit, u16)>,
    pub(super) are_sector_rules_shared: bool,
    pub(super) are_targets_declared: bool,
    pub(super) is_one_reroll_a_die: bool,
    pub(super) do_starbases_defend_planets: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Combat {
    pub(super) is_invasion: bool,
    /// The Sector attacked, or that of an attacking Cube.
    pub(super) at: Sector,
    /// Everyone who began on each side, the initiator first.
    pub(super) members: [Vec<Side>; 2],
    /// Who is still fighting from where.
    pub(super) posts: [Vec<(Side, Sector)>; 2],
    pub(super) forces: [Force; 2],
    pub(super) terms: Terms,
    /// The optional rules that have been taken up.
    pub(super) played: Vec<Edge>,
    /// The Re-Rolls of a single die that this round has had. First Strike may split a side, but gives no second.
    pub(super) used_rerolls: Spent,
    pub(super) lent_die: Option<(Role, Rule)>,
    /// From 1.
    pub(super) round: u16,
    pub(super) borg_shields: u8,
    /// Whether a Cube fires last in the first round (9.8.1).
    pub(super) is_slow: bool,
    /// An Invasion from an Adjacent Sector.
    pub(super) is_raid: bool,
    /// The player who Activated an attacking Cube.
    pub(super) activator: Option<FactionId>,
    /// The Sectors that have been closed to a player's Retreat since the last round.
    pub(super) barred: Vec<(FactionId, Sector)>,
}

impl Combat {
    pub(super) fn is_planet(&self, role: Role) -> bool {
        self.is_invasion && role == Role::Defence
    }

    pub(super) fn role_of(&self, owner: Side) -> Role {
        if self.members[Role::Attack].contains(&owner) { Role::Attack } else { Role::Defence }
    }

    pub(super) fn initiator(&self) -> Side {
        self.members[Role::Attack].first().copied().unwrap_or(Side::Borg)
    }

    /// Who chooses targets, Retreats and manoeuvres for a player's Ships.
    pub(super) fn commander(&self, player: FactionId) -> FactionId {
        self.terms.commander.filter(|_| self.initiator() == player.into()).unwrap_or(player)
    }

    pub(super) fn has_borg(&self, role: Role) -> bool {
        self.members[role].contains(&Side::Borg)
    }

    pub(super) fn is_reclaiming(&self) -> bool {
        self.is_invasion && self.has_borg(Role::Defence)
    }

    pub(super) fn cube(&self) -> Option<(Role, Unit)> {
        let cube = |role: Role| self.forces[role].units().find(|unit| unit.piece == Piece::Cube);
        Role::BOTH.into_iter().find_map(|role| Some((role, cube(role)?)))
    }

    /// The players who still have pieces on one side.
    pub(super) fn players(&self, role: Role) -> Vec<FactionId> {
        self.forces[role].owners().into_iter().filter_map(Side::player).collect()
    }

    pub(super) fn is_over(&self) -> bool {
        self.forces.iter().any(Force::is_beaten)
    }

    pub(super) fn rating(&self, owner: Side) -> Rating {
        self.terms.ratings.iter().find(|(side, _)| *side == owner).map(|it| it.1).unwrap_or_default()
    }

    /// The rules that act now, without being asked for.
    pub(super) fn edges(&self) -> impl Iterator<Item = &Edge> {
        let passive = self.terms.edges.iter().filter(|edge| !edge.rule.is_optional());
        passive.filter(|edge| self.holds_now(edge)).chain(&self.played)
    }

    pub(super) fn edges_on(&self, unit: Unit) -> impl Iterator<Item = &Edge> {
        self.edges().filter(move |edge| edge.covers(unit))
    }

    pub(super) fn edge_of(&self, owner: Side, does: Does) -> Option<&Edge> {
        self.edges().find(|edge| edge.owner() == owner && edge.rule.does == does)
    }

    /// The optional rules that a side could take up now.
    pub(super) fn offers(&self, role: Role, wanted: impl Fn(&CombatRule) -> bool) -> Vec<Edge> {
        let is_open = |edge: &&Edge| {
            edge.rule.is_optional()
                && wanted(&edge.rule)
                && self.forces[role].units().any(|unit| edge.covers(unit))
                && self.holds_now(edge)
                && !self.played.iter().any(|it| it.source == edge.source && it.rule == edge.rule)
        };
        self.terms.edges.iter().filter(is_open).cloned().collect()
    }

    /// The conditions that change as the Combat goes on.
    fn holds_now(&self, edge: &Edge) -> bool {
        let force = || &self.forces[self.role_of(edge.owner())];
        let is_fleet = |unit: Unit| unit.owner == edge.owner() && matches!(unit.piece, Piece::Fleet(_));
        let holds = |when: &When| match when {
            When::FirstRound => self.round == 1,
            When::Alone => force().ships_of(edge.owner()) == 1,
            When::WithFleet => force().units().any(is_fleet),
            _ => true,
        };
        (self.round == 1 || !edge.rule.is_opening()) && edge.rule.when.iter().all(holds)
    }

    /// The System whose Special Rule of this kind covers a Sector, if any does.
    pub(super) fn disc_rule_over(&self, at: Sector, rule: DiscRule) -> Option<Rule> {
        let is_fought_in =
            |sector: Sector| self.forces.iter().flat_map(Force::units).any(|it| it.at == sector);
        let reaches =
            |sector: Sector| sector == at || (self.terms.are_sector_rules_shared && is_fought_in(sector));
        let (sector, _) =
            self.terms.disc_rules.iter().find(|&&(sector, it)| it == rule && reaches(sector))?;
        sector.system().map(Rule::from)
    }

    /// Ends a Combat Round: cards lapse and the Borg adapt (9.8.5, 10.6.2).
    pub(super) fn advance(&mut self) {
        if self.borg_shields < self.most_borg_shields() && self.forces[Role::Defence].fall.is_none() {
            self.borg_shields += 1;
            let world = self.forces[Role::Defence].stacks.iter_mut();
            world
                .filter(|stack| stack.unit.piece == Piece::BorgStructures)
                .for_each(|stack| stack.count += 1);
        }
        self.round = self.round.saturating_add(1);
        self.played.retain(|edge| edge.rule.lasting && !edge.rule.is_opening());
        self.used_rerolls.clear();
        self.barred.clear();
        self.forces.iter_mut().for_each(Force::rest);
    }

    /// Whether every later round is fought on the same terms as this one.
    pub(super) fn is_settled(&self) -> bool {
        self.round > 1
            && self.borg_shields >= self.most_borg_shields()
            && self.played.iter().all(|edge| edge.rule.lasting)
            && self.used_rerolls.is_empty()
    }

    fn most_borg_shields(&self) -> u8 {
        match Role::BOTH.into_iter().any(|role| self.has_borg(role)) {
            true if self.is_reclaiming() => MOST_WORLD_NODES,
            true => MOST_CUBE_SHIELDS,
            false => 0,
        }
    }

    /// Takes a player's pieces in one Sector out of the Combat, and gives the number of Ships.
    pub(super) fn vacate(&mut self, owner: Side, at: Sector) -> u16 {
        let role = self.role_of(owner);
        let is_there = |unit: Unit| (unit.owner, unit.at) == (owner, at);
        let ships = self.forces[role].count(|unit| is_there(unit) && unit.piece.is_ship());
        self.forces[role].stacks.retain(|stack| !is_there(stack.unit));
        ships
    }
}
