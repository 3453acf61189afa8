//! A Combat as plain data. The dice are rolled from this, and the odds are solved from it.
//!
//! It is read afresh from the position before each roll, so corrections count.

use std::ops::{Index, IndexMut};

use super::force::{CUBE_DICE, Force, Unit, UnitKind};
use super::volley::Spent;
use crate::chapters::{borg, dominion};
use crate::procedure::crew;
use crate::state::{Counter, Group, Source, State, System};
use crate::vocabulary::{
    CombatRule, Dice, DiscRule, Does, FactionId, Mode, Resource, Rule, RuleOption, Sector, Side, SystemId,
    When, tally,
};

/// 9.8.5.
const MOST_CUBE_SHIELDS: u8 = 4;
/// 10.6.2.
const MOST_WORLD_NODES: u8 = 3;
/// The Hit Roll of a player with no upgrades, and of the Borg with no Worlds (5.7.1, 9.8.3).
const BASE_HIT_ROLL: u8 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
pub(super) struct Conditions {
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
    pub(super) terms: Conditions,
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
        let cube = |role: Role| self.forces[role].units().find(|unit| unit.piece == UnitKind::Cube);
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
        let is_fleet = |unit: Unit| unit.owner == edge.owner() && matches!(unit.piece, UnitKind::Fleet(_));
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
        (self.forces, self.borg_shields) =
            (self.rested_forces(), self.borg_shields + u8::from(self.do_borg_adapt()));
        self.round = self.round.saturating_add(1);
        self.played.retain(|edge| edge.rule.lasting && !edge.rule.is_opening());
        self.used_rerolls.clear();
        self.barred.clear();
    }

    /// The forces with which the next round begins.
    pub(super) fn rested_forces(&self) -> [Force; 2] {
        let mut forces = self.forces.clone();
        let world =
            forces[Role::Defence].stacks.iter_mut().filter(|it| it.unit.piece == UnitKind::BorgStructures);
        world.for_each(|stack| stack.count += u16::from(self.do_borg_adapt()));
        forces.iter_mut().for_each(Force::rest);
        forces
    }

    fn do_borg_adapt(&self) -> bool {
        self.borg_shields < self.most_borg_shields() && self.forces[Role::Defence].fall.is_none()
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

    pub(super) fn in_space(state: &State, at: Sector, attack: Posts, defence: Posts) -> Self {
        Self::begin(state, false, at, [attack, defence])
    }

    pub(super) fn on_planet(state: &State, at: SystemId, attack: Posts) -> Self {
        let defender = match state.structures_at(at.into()) {
            Some(system) if system.spire.is_some() => Side::Borg,
            system => system.and_then(|it| it.control).map_or(Side::Independent, Side::Player),
        };
        let is_raid = attack.iter().any(|post| post.1 != at.into());
        let mut combat = Self::begin(state, true, at.into(), [attack, vec![(defender, at.into())]]);
        combat.is_raid = is_raid;
        if state.is_official(RuleOption::HighCommandDie) {
            combat.lent_die = lenders(state, at).first().map(|source| (Role::Defence, source.rule));
        }
        combat.refresh(state);
        combat
    }

    fn begin(state: &State, is_invasion: bool, at: Sector, posts: [Posts; 2]) -> Self {
        let members = posts.each_ref().map(|posts| {
            let mut owners: Vec<Side> = posts.iter().map(|post| post.0).collect();
            owners.dedup();
            owners
        });
        let mut combat = Self {
            is_invasion,
            at,
            members,
            posts,
            forces: Default::default(),
            terms: Conditions::default(),
            played: Vec::new(),
            lent_die: None,
            round: 1,
            borg_shields: 0,
            is_slow: true,
            is_raid: false,
            activator: None,
            used_rerolls: Default::default(),
            barred: Vec::new(),
        };
        combat.refresh(state);
        combat
    }

    pub(super) fn refresh(&mut self, state: &State) {
        self.forces = Role::BOTH.map(|role| self.read_force(state, role));
        if self.is_reclaiming() {
            self.borg_shields = state.system_at(self.at).and_then(|it| it.spire).map_or(0, |it| it.nodes);
        }
        let sectors = self.posts.iter().flatten().map(|post| post.1);
        let rules_at =
            |at: Sector| state.disc_at(at).into_iter().flat_map(|it| &it.rules).map(move |&it| (at, it));
        let disc_rules: Vec<(Sector, DiscRule)> = sectors.flat_map(rules_at).collect();
        let owners = || self.members.iter().flatten().copied();
        self.terms = Conditions {
            ratings: owners().map(|owner| (owner, self.read_rating(state, owner))).collect(),
            edges: owners().filter_map(Side::player).flat_map(|it| self.read_edges(state, it)).collect(),
            disc_rules,
            controller: borg::controller(state),
            commander: self.initiator().player().map(|it| state.commander(it)),
            mixed_fleets: self
                .forces
                .iter()
                .flat_map(Force::units)
                .filter_map(|it| mixed(state, it))
                .collect(),
            are_sector_rules_shared: state.is_official(RuleOption::SectorEffects),
            are_targets_declared: !state.is_official(RuleOption::DeclareTargets),
            is_one_reroll_a_die: state.is_official(RuleOption::RerollLimit),
            do_starbases_defend_planets: !state.is_official(RuleOption::StarbaseInvasion),
        };
    }

    fn read_force(&self, state: &State, role: Role) -> Force {
        let old = &self.forces[role];
        if old.fall.is_some() {
            return old.clone();
        }
        let mut force = Force { stacks: Vec::new(), ..*old };
        for &(owner, at) in &self.posts[role] {
            let pieces = match owner {
                _ if self.is_planet(role) => state.structures_at(at).map(structures).unwrap_or_default(),
                Side::Player(player) => self.ships(state, player, at),
                _ if !state.has_cube(at) => Vec::new(),
                _ => vec![(
                    UnitKind::Cube,
                    Some(old.cube_dice()).filter(|&dice| dice > 0).unwrap_or(CUBE_DICE),
                )],
            };
            pieces.into_iter().for_each(|(piece, count)| force.add(Unit { owner, piece, at }, count));
        }
        let seat = |owner: Side| self.members[role].iter().position(|&it| it == owner);
        force.stacks.sort_by_key(|stack| (seat(stack.unit.owner), stack.unit));
        for stack in &mut force.stacks {
            stack.ignored = old.stack(stack.unit).map_or(0, |it| it.ignored);
        }
        force
    }

    /// A player's Ships in a Sector, with the Starbase that supports them (9.1.2).
    fn ships(&self, state: &State, player: FactionId, at: Sector) -> Vec<(UnitKind, u16)> {
        let fights = |group: Group| group.owner == player && (!self.is_raid || can_raid(state, group));
        let groups = state.groups_in(at).filter(|(group, _)| fights(*group));
        let mut pieces: Vec<(UnitKind, u16)> =
            groups.map(|(group, count)| (Unit::of(group).piece, count)).collect();
        let posts = self.posts[self.role_of(player.into())].iter().filter(|post| post.1 == at);
        let has_base = || {
            let fighting: Vec<FactionId> = posts.filter_map(|post| post.0.player()).collect();
            dominion::supported_by_starbase(state, at, &fighting) == Some(player)
        };
        if !self.is_invasion && !pieces.is_empty() && has_base() {
            pieces.push((UnitKind::Starbase, 1));
        }
        pieces
    }

    fn read_rating(&self, state: &State, owner: Side) -> Rating {
        match owner {
            Side::Player(player) => {
                let faces_borg_alone = self.members[self.role_of(owner).enemy()] == [Side::Borg];
                let shields = if faces_borg_alone { 0 } else { state.counter(player, Counter::Shields) };
                Rating { hit_roll: hit_roll(state, player), shields: shields as u8 }
            }
            Side::Borg => {
                Rating { hit_roll: BASE_HIT_ROLL - state.borg_worlds().count().min(4) as u8, shields: 0 }
            }
            // 8.8.5.3, 10.5.
            Side::Independent => {
                state.system_at(self.at).map_or_else(Rating::default, |it| match it.ratings {
                    Some(ratings) => Rating { hit_roll: ratings.hit_roll, shields: ratings.shields },
                    None => {
                        Rating { hit_roll: 6_u8.saturating_sub(it.civilisation), shields: it.civilisation }
                    }
                })
            }
        }
    }

    fn read_edges(&self, state: &State, player: FactionId) -> Vec<Edge> {
        let role = self.role_of(player.into());
        let own = self.posts[role].iter().filter(|post| post.0 == player.into()).map(|post| post.1);
        let enemy = self.posts[role.enemy()].iter().map(|post| post.1);
        let mut edges: Vec<Edge> = Vec::new();
        for (source, card) in state.sources(player) {
            for rule in &card.combat {
                let all = |holds: &dyn Fn(When) -> bool| rule.when.iter().all(|&when| holds(when));
                if !all(&|when| self.holds(state, player, when)) {
                    continue;
                }
                let from: Vec<Sector> =
                    own.clone().filter(|&at| all(&|it| holds_in(state, player, at, it))).collect();
                let against: Vec<Sector> =
                    enemy.clone().filter(|&at| all(&|it| holds_against(state, at, it))).collect();
                let is_detected = card.cloaking && self.detector(state, player).is_some();
                let is_in_reach = rule.on.is_some() || !(from.is_empty() || against.is_empty());
                if is_in_reach && !is_detected {
                    edges.push(Edge {
                        source,
                        rule: rule.clone(),
                        from,
                        against,
                        amount: amount(state, source, rule),
                    });
                }
            }
        }
        edges
    }

    /// The conditions that are the same throughout a Combat.
    pub(super) fn holds(&self, state: &State, player: FactionId, when: When) -> bool {
        let role = self.role_of(player.into());
        let is_weaker =
            |enemy: &Side| enemy.player().is_some_and(|it| state.ascendancy(it) < state.ascendancy(player));
        match when {
            When::SpaceBattle => !self.is_invasion,
            When::Invasion => self.is_invasion,
            When::Official(option) => state.is_official(option),
            When::Ucr(option) => !state.is_official(option),
            When::Attacking => role == Role::Attack,
            When::Defending => role == Role::Defence,
            // In Assist play the app may not know whose turn it is, but attacking shows it.
            When::OwnTurn if state.config.mode == Mode::Assist => self.initiator() == player.into(),
            When::OwnTurn => state.is_turn_of(player),
            When::AgainstBorg => self.has_borg(role.enemy()),
            When::AgainstCube => self.has_borg(role.enemy()) && !self.is_reclaiming(),
            When::NotAgainstBorg => self.members[role.enemy()] != [Side::Borg],
            When::AgainstLowerAscendancy => self.members[role.enemy()].iter().all(is_weaker),
            _ => true,
        }
    }

    /// The Rival's card that keeps a player from using Cloaking Technology here.
    pub(super) fn detector(&self, state: &State, cloaked: FactionId) -> Option<Source> {
        let find = |rival: FactionId, does: Does| {
            (rival != cloaked).then(|| source_of(state, rival, does)).flatten()
        };
        self.posts.iter().flatten().find_map(|&(_, at)| {
            let host = state.structures_at(at).and_then(|system| system.control);
            host.and_then(|it| find(it, Does::DetectsCloaksInSystems)).or_else(|| {
                state.owners_in(at).into_iter().find_map(|it| find(it, Does::DetectsCloaksNearShips))
            })
        })
    }
}

type Posts = Vec<(Side, Sector)>;

impl State {
    /// A player's Weapon Level as their console shows it: the least face that Hits before any modifier.
    pub fn weapon_level(&self, player: FactionId) -> u8 {
        self.peek(|state| hit_roll(state, player))
    }
}

pub(super) fn hit_roll(state: &State, player: FactionId) -> u8 {
    BASE_HIT_ROLL.saturating_sub(state.counter(player, Counter::Weapons) as u8)
}

/// The first of a player's cards that does this, whatever its conditions.
pub(super) fn source_of(state: &State, player: FactionId, does: Does) -> Option<Source> {
    state.sources(player).find(|(_, card)| card.combat.iter().any(|rule| rule.does == does)).map(|it| it.0)
}

pub(super) fn can_raid(state: &State, group: Group) -> bool {
    state.fleet_card(group).is_some_and(|card| card.combat.iter().any(|rule| rule.does == Does::Raids))
}

/// The cards that can add a die to an Invasion of this System.
pub(super) fn lenders(state: &State, at: SystemId) -> Vec<Source> {
    // Nobody is asked about Agents unless a Faction in the game has such a card.
    let mut own =
        state.catalogue.cards().iter().filter(|card| card.combat.iter().any(|it| it.does == Does::LendsDie));
    let could_lend = own.any(|card| card.faction.is_none_or(|faction| state.player(faction).is_some()));
    let system = if could_lend { state.system(at) } else { state.structures_at(at.into()) };
    let agents = system.into_iter().flat_map(|system| system.agents.keys());
    agents.filter_map(|&owner| source_of(state, owner, Does::LendsDie)).collect()
}

fn structures(system: &System) -> Vec<(UnitKind, u16)> {
    if system.spire.is_some() {
        return vec![(UnitKind::BorgStructures, system.structure_count())];
    }
    let others =
        [(UnitKind::ControlNode, system.control.is_some()), (UnitKind::Starbase, system.starbase.is_some())];
    let nodes = Resource::ALL.into_iter().map(|kind| (UnitKind::Node(kind), system.nodes[kind]));
    nodes.chain(others.map(|(piece, is_there)| (piece, u16::from(is_there)))).collect()
}

fn holds_in(state: &State, player: FactionId, at: Sector, when: When) -> bool {
    match when {
        When::AtOwnCultureNode => {
            state.structures_at(at).is_some_and(|it| it.control == Some(player) && it.nodes.culture > 0)
        }
        When::InTerritory => at.system().is_some_and(|it| dominion::territory(state, player).contains(&it)),
        When::NearAgent => {
            let mut systems = state.systems_touching(at).into_iter().filter_map(|id| state.system(id));
            systems.any(|system| system.agents_of(player) > 0)
        }
        _ => true,
    }
}

fn holds_against(state: &State, at: Sector, when: When) -> bool {
    let When::TargetMarked(name) = when else { return true };
    state.marks().any(|(mark, _)| mark.name == name && mark.system.map(Sector::System) == Some(at))
}

fn amount(state: &State, source: Source, rule: &CombatRule) -> u16 {
    match rule.does {
        Does::Reroll(Dice::AscendancyOrHigher) => state.ascendancy(source.owner),
        Does::DiePerFaction => source.fleet.map_or(1, |fleet| tally(crew(state, fleet).factions())),
        _ => 0,
    }
}

/// By default a Fleet's losses fall on whoever has the most Ships in it, and last on its owner, who so keeps one.
fn mixed(state: &State, unit: Unit) -> Option<(Unit, u16)> {
    let fleet = unit.group().filter(|group| group.fleet.is_some())?;
    let crew = crew(state, fleet);
    let own = crew.count(fleet.owner);
    (own < crew.total()).then_some((unit, own.min(1)))
}
