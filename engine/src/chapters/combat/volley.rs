//! The one description of a Combat Round: who fires when, with which dice, at what, needing which face,
//! and with which Re-Rolls (9.1, 9.7, 9.8.3, 10.1).

use std::collections::BTreeSet;

use super::casualties::{Aim, Hits};
use super::force::{Unit, UnitKind};
use super::model::{Combat, Edge, Role};
use super::wording::placed_pieces;
use crate::procedure::Flow;
use crate::state::State;
use crate::vocabulary::{CardId, Dice, DiscRule, Does, FactionId, Feat, Rule, Side, words};

pub(super) const HIGHEST_FACE: u8 = 6;

/// A part of a round whose Casualties fall before the next part is rolled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Wave {
    FirstStrike,
    Main,
    /// A Cube in the first round (9.8.1).
    Slow,
}

/// Who fires when. It is fixed as the round begins.
#[derive(Clone, Debug, Default, PartialEq)]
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
            UnitKind::Cube if self.is_cube_slow => Wave::Slow,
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
                let lent = Unit { piece: UnitKind::LentDie, ..unit };
                add(lent, 1, self.shot(role, lent));
            }
        }
        pools
    }

    fn dice(&self, unit: Unit, count: u16) -> u16 {
        if unit.piece == UnitKind::Starbase && self.is_invasion && !self.terms.do_starbases_defend_planets {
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
        let mut targets: Vec<Unit> = enemy.units().filter(|unit| unit.piece != UnitKind::Starbase).collect();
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
        let is_rewarded = |edge: &Edge| edge.rule.on == Some(Feat::EachKill);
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
            regenerates: unit.piece == UnitKind::Cube
                && !enemy_edges().any(|edge| edge.rule.does == Does::StopsRegeneration),
            credited,
        }
    }

    /// Splits each pool between the defenders, and between Ships that need different faces.
    pub(super) fn divide(
        &self,
        role: Role,
        pools: Vec<Pool>,
        choose: &mut impl FnMut(Division<'_>) -> Flow<u16>,
    ) -> Flow<Vec<Pool>> {
        let size = |class: &[(Unit, u8)]| -> u32 {
            u32::from(self.forces[role.enemy()].count(|unit| class.iter().any(|it| it.0 == unit)))
        };
        let mut divided: Vec<Pool> = Vec::new();
        for pool in pools {
            let classes = self.classes(&pool.shot);
            let mut dice_left = pool.dice;
            for (index, targets) in classes.iter().enumerate() {
                let ships_left: u32 = classes.iter().skip(index).map(|class| size(class)).sum();
                let share = (u32::from(dice_left) * size(targets)).div_ceil(ships_left.max(1)) as u16;
                let is_forced = index + 1 == classes.len() || dice_left == 0;
                let division = Division { pool: &pool, targets, dice_left, share };
                let dice = if is_forced { dice_left } else { choose(division)?.min(dice_left) };
                dice_left -= dice;
                if dice > 0 {
                    let shot = Shot { targets: targets.clone(), ..pool.shot.clone() };
                    let place = divided.iter().rposition(|it| it.shot.pairs_with(&shot));
                    divided.insert(place.map_or(divided.len(), |it| it + 1), Pool { dice, shot, ..pool });
                }
            }
        }
        Ok(divided)
    }

    /// [`Combat::divide`] with every share at its default.
    pub(super) fn divide_evenly(&self, role: Role, pools: Vec<Pool>) -> Vec<Pool> {
        self.divide(role, pools, &mut |division| Ok(division.share)).unwrap_or_default()
    }

    fn classes(&self, shot: &Shot) -> Vec<Vec<(Unit, u8)>> {
        // The Borg roll first and deal their Hits out afterwards (9.8.3.4).
        let is_alike = |one: &(Unit, u8), other: &(Unit, u8)| {
            shot.owner == Side::Borg
                || (one.0.owner == other.0.owner && (one.1 == other.1 || !self.terms.are_targets_declared))
        };
        let mut classes: Vec<Vec<(Unit, u8)>> = Vec::new();
        for target in &shot.targets {
            match classes.iter_mut().find(|class| class.iter().any(|it| is_alike(it, target))) {
                Some(class) => class.push(*target),
                None => classes.push(vec![*target]),
            }
        }
        if shot.can_hit() && shot.doubles.is_none() {
            classes.retain(|class| class.iter().any(|target| target.1 <= HIGHEST_FACE));
        }
        classes
    }

    /// Whether a side's best roll would cost the enemy anything.
    fn can_harm(&self, role: Role) -> bool {
        let pools = self.pools(role, |_| true);
        let enemy = &self.forces[role.enemy()];
        enemy.units().any(|target| {
            let face = |pool: &Pool| pool.shot.targets.iter().find(|it| it.0 == target).map(|it| it.1);
            let dice = |picks: &dyn Fn(&Pool, u8) -> bool| -> u16 {
                let picked = pools.iter().filter(|pool| face(pool).is_some_and(|face| picks(pool, face)));
                picked.fold(0, |sum, pool| sum.saturating_add(pool.dice))
            };
            let paired = dice(&|pool, face| face > HIGHEST_FACE && pool.shot.doubles.is_some()) / 2;
            let count = dice(&|_, face| face <= HIGHEST_FACE).saturating_add(paired);
            let aim = Aim { units: vec![target], is_dealt: false, is_lethal: false };
            let mut after = self.struck_by_default(role.enemy(), &[Hits::plain(aim, count)], false);
            after.rest();
            after != *enemy
        })
    }

    /// Whether neither side can harm the other, now or later (9.1.3, 9.4). The Borg always can in the end.
    pub(super) fn is_deadlocked(&self) -> bool {
        let is_harmless = |combat: &Self| Role::BOTH.into_iter().all(|role| !combat.can_harm(role));
        let later = || {
            let mut later = self.clone();
            later.advance();
            later
        };
        !Role::BOTH.into_iter().any(|role| self.has_borg(role)) && is_harmless(self) && is_harmless(&later())
    }

    /// The players who can no longer Hit the Cube that they are fighting, and so must Retreat (9.8.5).
    pub(super) fn outmatched(&self) -> Vec<Side> {
        let Some((role, cube)) = self.cube().filter(|_| !self.is_invasion && self.round > 1) else {
            return Vec::new();
        };
        let force = &self.forces[role.enemy()];
        let can_hit = |owner: Side| {
            force
                .units()
                .any(|it| it.owner == owner && it.piece.is_ship() && self.hit_roll(it, cube) <= HIGHEST_FACE)
        };
        force.owners().into_iter().filter(|&owner| !can_hit(owner)).collect()
    }

    /// The least face with which `shooter` Hits `target`. Above 6, none does.
    pub(super) fn hit_roll(&self, shooter: Unit, target: Unit) -> u8 {
        self.reckon(shooter, target, &mut |_| {})
    }

    /// That face, and how it comes about: "Weapons 3+, their Shields +1".
    fn explain_hit_roll(&self, shooter: Unit, target: Unit) -> (u8, String) {
        let mut terms: Vec<String> = Vec::new();
        let needed = self.reckon(shooter, target, &mut |term| {
            terms.push(match term {
                Term::Weapons(roll) => format!("Weapons {roll}+"),
                Term::Shields(level) => format!("their Shields {level:+}"),
                Term::Change(rule, by) => format!("{rule} {by:+}"),
                Term::NoShields(rule) => format!("no Shields ({rule})"),
                Term::BorgWeapons => "Shields ignored".to_owned(),
                Term::Always(rule, face) => format!("{face}+ always Hits ({rule})"),
                Term::OnlySixes(rule) => format!("only a 6 Hits ({rule})"),
            });
        });
        (needed, terms.join(", "))
    }

    fn reckon(&self, shooter: Unit, target: Unit, say: &mut impl FnMut(Term)) -> u8 {
        let weapons = self.rating(shooter.owner).hit_roll;
        say(Term::Weapons(weapons));
        let edges = || self.edges_on(shooter).filter(|edge| edge.against.contains(&target.at));
        let mut needed: i16 = weapons.into();
        match edges().find(|edge| edge.rule.does == Does::IgnoresShields) {
            Some(edge) => say(Term::NoShields(edge.source.rule)),
            None => needed += self.shields(shooter.owner, target, say),
        }
        for edge in edges() {
            if let Does::ToHit(by) = edge.rule.does {
                say(Term::Change(edge.source.rule, -i16::from(by)));
                needed = needed.saturating_sub(by.into());
            }
        }
        for edge in edges() {
            if let Does::AlwaysHitsOn(face) = edge.rule.does
                && needed > face.into()
            {
                say(Term::Always(edge.source.rule, face));
                needed = face.into();
            }
        }
        if let Some(disc) =
            self.disc_rule_over(target.at, DiscRule::OnlySixesHit).filter(|_| !self.is_invasion)
        {
            say(Term::OnlySixes(disc));
            needed = needed.max(HIGHEST_FACE.into());
        }
        needed.clamp(1, u8::MAX.into()) as u8
    }

    fn shields(&self, shooter: Side, target: Unit, say: &mut impl FnMut(Term)) -> i16 {
        if let Some(disc) = self.disc_rule_over(target.at, DiscRule::NoShields) {
            say(Term::NoShields(disc));
            return 0;
        }
        let mut level: i16 = match (shooter, target.owner) {
            (Side::Borg, _) => 0,
            (_, Side::Borg) => self.borg_shields.into(),
            (_, owner) => self.rating(owner).shields.into(),
        };
        match shooter {
            Side::Borg => say(Term::BorgWeapons),
            _ if level > 0 => say(Term::Shields(level)),
            _ => {}
        }
        let change = |edge: &Edge| match edge.rule.does {
            Does::Shields(by) if shooter != Side::Borg => Some((edge.source.rule, i16::from(by))),
            Does::ShieldsAgainstBorg(by) if shooter == Side::Borg => Some((edge.source.rule, i16::from(by))),
            _ => None,
        };
        for (rule, by) in self.edges_on(target).filter_map(change) {
            say(Term::Change(rule, by));
            level = level.saturating_add(by);
        }
        level.clamp(0, u8::MAX.into())
    }

    /// What a pool needs and why, naming its targets if it could have had others.
    pub(super) fn explain(&self, state: &State, role: Role, pool: &Pool) -> (String, String) {
        if let Some(rule) = pool.shot.automatic {
            return (format!("{} without a roll", words::count(pool.dice, "Hit")), rule.to_string());
        }
        let mut lines: Vec<((u8, String), Vec<String>)> = Vec::new();
        let enemy = &self.forces[role.enemy()];
        for &(target, _) in &pool.shot.targets {
            let sum = self.explain_hit_roll(pool.shooter, target);
            let name = placed_pieces(state, target, enemy.size_of(target));
            match lines.iter_mut().find(|line| line.0 == sum) {
                Some(line) => line.1.push(name),
                None => lines.push((sum, vec![name])),
            }
        }
        let targets = enemy.units().filter(|unit| unit.piece != UnitKind::Starbase).count();
        let is_plain =
            lines.len() == 1 && (self.is_planet(role.enemy()) || pool.shot.targets.len() == targets);
        let mut lines = lines.into_iter().map(|((needed, sum), names)| {
            let against = if is_plain { String::new() } else { format!("against {}, ", words::list(&names)) };
            (format!("{against}{needed}+ to hit"), sum)
        });
        let (needs, first) = lines.next().unwrap_or_default();
        (needs, lines.fold(first, |working, (needs, sum)| format!("{working}; {needs}: {sum}")))
    }
}

/// Some dice waiting for a target.
pub(super) struct Division<'a> {
    pub(super) pool: &'a Pool,
    pub(super) targets: &'a [(Unit, u8)],
    pub(super) dice_left: u16,
    /// In proportion to the Ships there.
    pub(super) share: u16,
}

/// One step of the arithmetic.
#[derive(Clone, Copy)]
enum Term {
    Weapons(u8),
    Shields(i16),
    Change(Rule, i16),
    NoShields(Rule),
    BorgWeapons,
    Always(Rule, u8),
    OnlySixes(Rule),
}

/// Sorts in the order of use: narrow Re-Rolls before wide ones, which keeps the most in hand, and the enemy's last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Reroll {
    dice: Dice,
    pub(super) card: CardId,
    pub(super) by: FactionId,
    pub(super) rule: Rule,
    ascendancy: u16,
}

/// The Re-Rolls that one die, or one round, has had.
pub(super) type Spent = BTreeSet<Reroll>;

impl Reroll {
    pub(super) fn of(edge: &Edge) -> Option<Self> {
        let (Does::Reroll(dice) | Does::EnemyRerolls(dice)) = edge.rule.does else { return None };
        let source = edge.source;
        Some(Self { by: source.owner, card: source.card, rule: source.rule, dice, ascendancy: edge.amount })
    }

    /// Whether it would take a die that lies so. The face is missing only where it does not matter.
    pub(super) fn takes(self, face: Option<u8>, is_hit: bool) -> bool {
        match self.dice {
            Dice::Ones => !is_hit && face == Some(1),
            Dice::AscendancyOrHigher => {
                !is_hit && face.is_some_and(|face| u16::from(face) >= self.ascendancy)
            }
            Dice::Misses | Dice::OneMiss => !is_hit,
            Dice::Hits | Dice::OneHit => is_hit,
        }
    }

    pub(super) fn takes_hits(self) -> bool {
        matches!(self.dice, Dice::Hits | Dice::OneHit)
    }

    /// Whether a die's earlier Re-Rolls leave it open to this one.
    pub(super) fn may_follow(self, spent: &Spent, is_one_reroll_a_die: bool) -> bool {
        if is_one_reroll_a_die { spent.is_empty() } else { !spent.contains(&self) }
    }

    pub(super) fn is_for_one_die(self) -> bool {
        matches!(self.dice, Dice::OneMiss | Dice::OneHit)
    }

    pub(super) fn needs_faces(self) -> bool {
        matches!(self.dice, Dice::Ones | Dice::AscendancyOrHigher)
    }

    /// How good a pick a die is, given how many Re-Rolls its owner has left for it. The enemy wants fewest.
    pub(super) fn merit(self, rerolls_left: usize) -> isize {
        if self.takes_hits() { -rerolls_left.cast_signed() } else { rerolls_left.cast_signed() }
    }
}

impl Shot {
    /// The owner's Re-Rolls of any number of dice that a die has not had yet.
    pub(super) fn rerolls_left(&self, spent: &Spent) -> usize {
        self.rerolls
            .iter()
            .filter(|it| !it.takes_hits() && !it.is_for_one_die() && !spent.contains(it))
            .count()
    }
}
