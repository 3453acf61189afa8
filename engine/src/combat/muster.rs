//! Reading a Combat from the position. It is read afresh before each roll, so corrections count.

use super::force::{CUBE_DICE, Force, Piece, Unit};
use super::model::{Combat, Edge, Rating, Role, Terms};
use super::vocabulary::{CombatRule, Dice, Does, When};
use crate::cards::Source;
use crate::{
    Counter, DiscRule, FactionId, Group, Resource, RuleOption, Sector, Side, State, System, SystemId, borg,
    dominion, economy,
};

/// The Hit Roll of a player with no upgrades, and of the Borg with no Worlds (5.7.1, 9.8.3).
const BASE_HIT_ROLL: u8 = 5;

type Posts = Vec<(Side, Sector)>;

impl Combat {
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
            terms: Terms::default(),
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
        self.terms = Terms {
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
                _ => vec![(Piece::Cube, Some(old.cube_dice()).filter(|&dice| dice > 0).unwrap_or(CUBE_DICE))],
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
    fn ships(&self, state: &State, player: FactionId, at: Sector) -> Vec<(Piece, u16)> {
        let fights = |group: Group| group.owner == player && (!self.is_raid || can_raid(state, group));
        let groups = state.groups_in(at).filter(|(group, _)| fights(*group));
        let mut pieces: Vec<(Piece, u16)> =
            groups.map(|(group, count)| (Unit::of(group).piece, count)).collect();
        let posts = self.posts[self.role_of(player.into())].iter().filter(|post| post.1 == at);
        let has_base = || {
            let fighting: Vec<FactionId> = posts.filter_map(|post| post.0.player()).collect();
            dominion::supported_by_starbase(state, at, &fighting) == Some(player)
        };
        if !self.is_invasion && !pieces.is_empty() && has_base() {
            pieces.push((Piece::Starbase, 1));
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
            When::OwnTurn if state.config.mode == crate::Mode::Assist => self.initiator() == player.into(),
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

fn structures(system: &System) -> Vec<(Piece, u16)> {
    if system.spire.is_some() {
        return vec![(Piece::BorgStructures, system.structure_count())];
    }
    let others =
        [(Piece::ControlNode, system.control.is_some()), (Piece::Starbase, system.starbase.is_some())];
    let nodes = Resource::ALL.into_iter().map(|kind| (Piece::Node(kind), system.nodes[kind]));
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
        Does::DiePerFaction => {
            source.fleet.map_or(1, |fleet| economy::tally(economy::crew(state, fleet).factions()))
        }
        _ => 0,
    }
}

/// By default a Fleet's losses fall on whoever has the most Ships in it, and last on its owner, who so keeps one.
fn mixed(state: &State, unit: Unit) -> Option<(Unit, u16)> {
    let fleet = unit.group().filter(|group| group.fleet.is_some())?;
    let crew = economy::crew(state, fleet);
    let own = crew.count(fleet.owner);
    (own < crew.total()).then_some((unit, own.min(1)))
}
