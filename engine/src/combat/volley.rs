//! The one description of a Combat Round: who fires when, with which dice, at what, with which Re-Rolls.

use super::casualties::Aim;
use super::force::{Piece, Unit};
use super::hit_roll::HIGHEST_FACE;
use super::model::{Combat, Edge, Role};
use super::reroll::Reroll;
use super::vocabulary::Does;
use crate::{Rule, Side};

/// A part of a round whose Casualties fall before the next part is rolled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Wave {
    FirstStrike,
    Main,
    /// A Cube in the first round (9.8.1).
    Slow,
}

/// Who fires when. It is fixed as the round begins.
#[derive(Clone, Debug, Default)]
pub(super) struct FiringOrder {
    /// The units with First Strike, and the card that gives it.
    pub(super) first: Vec<(Unit, Rule)>,
    pub(super) is_cube_slow: bool,
    pub(super) waves: Vec<Wave>,
    /// Whether each of the attacker's Hits destroys a Node, however many there are.
    pub(super) razes: Option<Rule>,
}

impl FiringOrder {
    pub(super) fn wave_of(&self, unit: Unit) -> Wave {
        match unit.piece {
            Piece::Cube if self.is_cube_slow => Wave::Slow,
            _ if self.first.iter().any(|it| it.0 == unit) => Wave::FirstStrike,
            _ => Wave::Main,
        }
    }
}

/// What some dice are aimed at, and how they are read.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Shot {
    pub(super) owner: Side,
    /// Each target, in the order in which Hits fall by default, with the face that it needs.
    pub(super) targets: Vec<(Unit, u8)>,
    /// The card by which the dice Hit unrolled.
    pub(super) automatic: Option<Rule>,
    pub(super) rerolls: Vec<Reroll>,
    /// The card by which pairs of equal misses Hit.
    pub(super) doubles: Option<Rule>,
    /// Whether a 6 mends the Cube (9.8.3.5).
    pub(super) regenerates: bool,
    /// The unit, if a card rewards it for its own kills.
    pub(super) credited: Option<Unit>,
}

impl Shot {
    pub(super) fn least_face(&self) -> u8 {
        self.targets.iter().map(|target| target.1).min().unwrap_or(u8::MAX)
    }

    pub(super) fn can_hit(&self) -> bool {
        self.least_face() <= HIGHEST_FACE
    }

    /// The targets that this face can Hit.
    pub(super) fn aim(&self, face: u8) -> Aim {
        let units = self.targets.iter().filter(|target| target.1 <= face).map(|target| target.0);
        Aim { units: units.collect(), is_dealt: self.owner == Side::Borg, is_lethal: false }
    }

    /// Whether more than the number of Hits matters.
    pub(super) fn needs_faces(&self) -> bool {
        self.regenerates
            || self.doubles.is_some()
            || self.rerolls.iter().any(|reroll| reroll.needs_faces())
            || self.targets.iter().any(|target| target.1 != self.least_face())
    }

    /// Whether misses pair up with those of `other`.
    pub(super) fn pairs_with(&self, other: &Self) -> bool {
        self.owner == other.owner && self.aim(u8::MAX) == other.aim(u8::MAX)
    }
}

/// Dice that are rolled together.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Pool {
    /// The first of the units that share it.
    pub(super) shooter: Unit,
    pub(super) dice: u16,
    pub(super) shot: Shot,
}

impl Combat {
    pub(super) fn firing_order(&self) -> FiringOrder {
        let is_cube_slow = self.is_slow && self.round == 1 && self.cube().is_some();
        let strikers = |role: Role| -> Vec<(Unit, Rule)> {
            let is_first = |edge: &&Edge| {
                matches!(edge.rule.does, Does::FirstStrike | Does::FirstStrikeEveryRound | Does::Bombards)
            };
            let rule = |unit: Unit| Some((unit, self.edges_on(unit).find(is_first)?.source.rule));
            // Against a slow Cube alone everyone is first already; against a Borg World nobody is (10.6.1).
            let faces_borg_alone = self.members[role.enemy()] == [Side::Borg];
            let is_moot = faces_borg_alone && (is_cube_slow || self.is_reclaiming());
            self.forces[role].units().filter(|_| !is_moot).filter_map(rule).collect()
        };
        let first = match Role::BOTH.map(strikers) {
            [first, other] | [other, first] if other.is_empty() => first,
            _ => Vec::new(),
        };
        let card = |does: Does| Some(self.edge_of(self.initiator(), does)?.source.rule);
        let razes = card(Does::Razes)
            .or(card(Does::Bombards).filter(|_| !first.is_empty()))
            .or(card(Does::Raids).filter(|_| self.is_raid));
        let mut order = FiringOrder { first, is_cube_slow, waves: Vec::new(), razes };
        order.waves = self.forces.iter().flat_map(|it| it.units()).map(|unit| order.wave_of(unit)).collect();
        order.waves.sort();
        order.waves.dedup();
        order
    }

    /// The dice of those of a side's units that `fires` picks, before any are divided between targets.
    pub(super) fn pools(&self, role: Role, fires: impl Fn(Unit) -> bool) -> Vec<Pool> {
        let mut pools: Vec<Pool> = Vec::new();
        let mut add = |shooter: Unit, dice: u16, shot: Shot| match pools.iter_mut().find(|it| it.shot == shot)
        {
            Some(pool) => pool.dice = pool.dice.saturating_add(dice),
            None if dice > 0 && !shot.targets.is_empty() => pools.push(Pool { shooter, dice, shot }),
            None => {}
        };
        let force = &self.forces[role];
        for stack in force.stacks.iter().filter(|stack| fires(stack.unit)) {
            let unit = stack.unit;
            let is_owners_first = force.units().find(|it| it.owner == unit.owner) == Some(unit);
            if self.edge_of(unit.owner, Does::Sacrifices).is_none() {
                add(unit, self.dice(unit, stack.count), self.shot(role, unit));
            }
            for (rule, hits) in self.free_hits(unit.owner).filter(|_| is_owners_first) {
                add(unit, hits, self.sure_shot(role, unit.owner, rule));
            }
            if self.lent_die.is_some_and(|lent| lent.0 == role) && force.units().next() == Some(unit) {
                let lent = Unit { piece: Piece::LentDie, ..unit };
                add(lent, 1, self.shot(role, lent));
            }
        }
        pools
    }

    fn dice(&self, unit: Unit, count: u16) -> u16 {
        if unit.piece == Piece::Starbase && self.is_invasion && !self.terms.do_starbases_defend_planets {
            return 0;
        }
        self.edges_on(unit).fold(count, |dice, edge| match edge.rule.does {
            Does::ExtraDice(each) => dice.saturating_add(count.saturating_mul(each.into())),
            Does::DiePerFaction => dice.saturating_add(edge.amount.min(count)),
            _ => dice,
        })
    }

    fn free_hits(&self, owner: Side) -> impl Iterator<Item = (Rule, u16)> {
        self.edges().filter(move |edge| edge.owner() == owner).filter_map(|edge| match edge.rule.does {
            Does::ExtraHits(hits) => Some((edge.source.rule, hits.into())),
            Does::Sacrifices => Some((edge.source.rule, edge.amount)),
            _ => None,
        })
    }

    /// What one owner's Hits can fall on. A planet is one target.
    fn targets(&self, role: Role, owner: Side) -> Vec<Unit> {
        let enemy = &self.forces[role.enemy()];
        if self.is_planet(role.enemy()) {
            return enemy.units().last().into_iter().collect();
        }
        let mut targets: Vec<Unit> = enemy.units().filter(|unit| unit.piece != Piece::Starbase).collect();
        // Players who place Hits on their own Ships spare their Fleets (9.8.3.3, 10.5).
        if owner == Side::Independent || (owner == Side::Borg && self.terms.controller.is_none()) {
            targets.chunk_by_mut(|one, other| one.owner == other.owner).for_each(<[Unit]>::reverse);
        }
        targets
    }

    /// Hits that need no roll.
    pub(super) fn sure_shot(&self, role: Role, owner: Side, rule: Rule) -> Shot {
        Shot {
            owner,
            targets: self.targets(role, owner).into_iter().map(|target| (target, 1)).collect(),
            automatic: Some(rule),
            rerolls: Vec::new(),
            doubles: None,
            regenerates: false,
            credited: None,
        }
    }

    fn shot(&self, role: Role, unit: Unit) -> Shot {
        let card = |wanted: fn(Does) -> bool| {
            self.edges_on(unit).find(|it| wanted(it.rule.does)).map(|it| it.source.rule)
        };
        let is_rewarded = |edge: &Edge| edge.rule.on == Some(super::vocabulary::Feat::EachKill);
        let credited = self.edges_on(unit).any(is_rewarded).then_some(unit);
        if let Some(rule) = card(|does| matches!(does, Does::HitsAutomatically | Does::Razes)) {
            return Shot { credited, ..self.sure_shot(role, unit.owner, rule) };
        }
        let enemy_edges =
            || self.edges().filter(|edge| self.forces[role.enemy()].units().any(|it| edge.covers(it)));
        let own = self.edges_on(unit).filter(|edge| matches!(edge.rule.does, Does::Reroll(_)));
        let forced = enemy_edges().filter(|edge| matches!(edge.rule.does, Does::EnemyRerolls(_)));
        let mut rerolls: Vec<Reroll> = own.chain(forced).filter_map(Reroll::of).collect();
        rerolls.retain(|reroll| !self.used_rerolls.contains(reroll));
        rerolls.sort();
        let targets = self.targets(role, unit.owner).into_iter();
        Shot {
            owner: unit.owner,
            targets: targets.map(|target| (target, self.hit_roll(unit, target))).collect(),
            automatic: None,
            rerolls,
            doubles: card(|does| does == Does::DoublesHit),
            regenerates: unit.piece == Piece::Cube
                && !enemy_edges().any(|edge| edge.rule.does == Does::StopsRegeneration),
            credited,
        }
    }
}
