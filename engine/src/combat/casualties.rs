//! What Hits do to Ships, Cubes and planets (9.2, 9.8.3.4, 10.2, 10.6.3, 15.4.1.1).

use std::cmp::Ordering;

use super::force::{Fall, Force, Piece, Unit};
use super::model::{Combat, Role};
use super::vocabulary::Does;
use crate::Side;
use crate::procedure::{Flow, SMALLEST_FLEET};

/// What a Hit may fall on.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Aim {
    /// In the order in which Hits fall by default.
    pub(super) units: Vec<Unit>,
    /// Whether Hits go to the players one at a time, as the Borg's do.
    pub(super) is_dealt: bool,
    /// Whether it destroys a Ship outright, so that no card can cancel it.
    pub(super) is_lethal: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Hits {
    pub(super) by: Side,
    pub(super) aim: Aim,
    pub(super) count: u16,
    /// The unit that is rewarded for what they destroy.
    pub(super) credited: Option<Unit>,
}

impl Hits {
    /// Hits that nobody is asked about or rewarded for.
    pub(super) fn plain(aim: Aim, count: u16) -> Self {
        Self { by: Side::Independent, aim, count, credited: None }
    }
}

/// Hits that could fall in more than one way.
pub(super) struct Spread<'a> {
    pub(super) by: Side,
    pub(super) hits: u16,
    /// Each unit, and how many Hits it can take.
    pub(super) room: &'a [(Unit, u16)],
}

impl Spread<'_> {
    /// The default: each unit in turn takes all that it can.
    pub(super) fn in_order(&self) -> Vec<u16> {
        let take = |left: &mut u16, &(_, room): &(Unit, u16)| {
            let taken = room.min(*left);
            *left -= taken;
            Some(taken)
        };
        self.room.iter().scan(self.hits, take).collect()
    }
}

/// Says how many of a spread's Hits each of its units takes.
pub(super) type Allocator<'a> = &'a mut dyn FnMut(&Spread<'_>) -> Flow<Vec<u16>>;

/// A force after a wave's Hits, before it regroups.
pub(super) struct Struck {
    pub(super) force: Force,
    /// Ships and Cubes destroyed by each unit that is rewarded for them.
    pub(super) kills: Vec<(Unit, u16)>,
}

impl Combat {
    pub(super) fn struck(
        &self,
        victim: Role,
        hits: &[Hits],
        razes: bool,
        allocate: Allocator<'_>,
    ) -> Flow<Struck> {
        let mut struck = Struck { force: self.forces[victim].clone(), kills: Vec::new() };
        if self.is_planet(victim) {
            let count: u16 = hits.iter().fold(0, |sum, it| sum.saturating_add(it.count));
            self.strike_planet(&mut struck.force, count, razes, allocate)?;
            return Ok(struck);
        }
        // Hits with the least choice fall first, so that none is wasted.
        let mut hits: Vec<&Hits> = hits.iter().collect();
        hits.sort_by_key(|it| (it.aim.units.len(), &it.aim, it.credited.is_none()));
        let mut dealt: Vec<(Side, u16)> = struck.force.owners().into_iter().map(|owner| (owner, 0)).collect();
        let afloat =
            |force: &Force| force.count(|it| it.piece.is_ship()).saturating_add(force.cube_dice().min(1));
        for hits in &hits {
            let before = afloat(&struck.force);
            for (units, count) in self.deal(&struck.force, hits, &mut dealt) {
                let room = |&unit: &Unit| match hits.aim.is_lethal {
                    true => (unit, struck.force.size_of(unit)),
                    false => (unit, self.room(&struck.force, unit)),
                };
                let room = units.iter().map(room).collect();
                fill(&mut struck.force, hits.by, room, count, allocate)?;
            }
            let ships = before - afloat(&struck.force);
            struck.kills.extend(hits.credited.map(|unit| (unit, ships)));
        }
        // A Cube is one kill for every unit that Hit it as it fell (9.8.7).
        if self.forces[victim].cube_dice() > 0 && struck.force.cube_dice() == 0 {
            struck.kills.iter_mut().for_each(|(_, kills)| *kills = (*kills).max(1));
        }
        Ok(struck)
    }

    /// [`Combat::struck`] with every choice at its default, and regrouped.
    pub(super) fn struck_by_default(&self, victim: Role, hits: &[Hits], razes: bool) -> Force {
        let struck = self.struck(victim, hits, razes, &mut |spread| Ok(spread.in_order()));
        let mut force = struck.map_or_else(|_| self.forces[victim].clone(), |it| it.force);
        self.regroup(victim, &mut force);
        force
    }

    /// Rivals' Ships go back to their owners when the Fleet that holds them Disbands.
    pub(super) fn regroup(&self, role: Role, force: &mut Force) {
        for &(fleet, own) in &self.terms.mixed_fleets {
            if let Some(stack) = force.stack_mut(fleet).filter(|stack| stack.count < SMALLEST_FLEET) {
                stack.count = stack.count.min(own);
            }
        }
        force.regroup(self.is_planet(role));
    }

    /// The Borg's Hits go round the players in Turn Order (9.8.3.4). Others stay together.
    fn deal(&self, force: &Force, hits: &Hits, dealt: &mut [(Side, u16)]) -> Vec<(Vec<Unit>, u16)> {
        if !hits.aim.is_dealt {
            return vec![(hits.aim.units.clone(), hits.count)];
        }
        let units_of = |owner: Side| hits.aim.units.iter().copied().filter(move |unit| unit.owner == owner);
        let room =
            |owner: Side| units_of(owner).fold(0_u16, |sum, it| sum.saturating_add(self.room(force, it)));
        let mut shares: Vec<u16> = vec![0; dealt.len()];
        for _ in 0..hits.count {
            let open = dealt.iter_mut().zip(&mut shares).filter(|(player, share)| **share < room(player.0));
            if let Some((player, share)) = open.min_by_key(|(player, _)| player.1) {
                player.1 += 1;
                *share += 1;
            }
        }
        dealt.iter().zip(shares).map(|(player, share)| (units_of(player.0).collect(), share)).collect()
    }

    /// How many Hits a card lets a unit, or the planet that it is part of, ignore each round.
    pub(super) fn allowance(&self, unit: Unit) -> u16 {
        self.edges_on(unit).fold(0, |sum: u16, edge| match edge.rule.does {
            Does::IgnoresHits(hits) => sum.saturating_add(hits.into()),
            _ => sum,
        })
    }

    fn room(&self, force: &Force, unit: Unit) -> u16 {
        let Some(stack) = force.stack(unit).filter(|stack| stack.count > 0) else { return 0 };
        let allowance = if unit.piece.is_ship() { self.allowance(unit) } else { 0 };
        stack.count.saturating_add(allowance.saturating_sub(stack.ignored))
    }

    /// Puts Hits on some units, and gives those left over.
    fn spread(
        &self,
        force: &mut Force,
        by: Side,
        units: &[Unit],
        hits: u16,
        allocate: Allocator<'_>,
    ) -> Flow<u16> {
        let room = units.iter().map(|&unit| (unit, self.room(force, unit))).collect();
        fill(force, by, room, hits, allocate)
    }

    fn strike_planet(&self, force: &mut Force, hits: u16, razes: bool, allocate: Allocator<'_>) -> Flow {
        let allowance = force.units().map(|unit| self.allowance(unit)).max().unwrap_or(0);
        let ignored = hits.min(allowance.saturating_sub(force.ignored));
        force.ignored += ignored;
        let (by, hits) = (self.initiator(), hits - ignored);
        let only = |force: &Force, wanted: fn(Piece) -> bool| -> Vec<Unit> {
            force.units().filter(|unit| wanted(unit.piece)).collect()
        };
        let resource_nodes = only(force, |piece| matches!(piece, Piece::Node(_)));
        if by == Side::Borg {
            let mut left = self.spread(force, by, &resource_nodes, hits, allocate)?;
            for units in [only(force, |it| it == Piece::Starbase), only(force, |it| it == Piece::ControlNode)]
            {
                left = self.spread(force, by, &units, left, allocate)?;
            }
            force.fall = (force.count(|_| true) == 0).then_some(Fall::Razed);
            return Ok(());
        }
        let needed = force.count(|unit| unit.piece.is_node() || unit.piece == Piece::BorgStructures);
        let is_gentle = self.edge_of(by, Does::AnnihilationSucceeds).is_some();
        force.fall = match hits.cmp(&needed) {
            _ if hits == 0 => None,
            Ordering::Less => return self.spread(force, by, &resource_nodes, hits, allocate).map(drop),
            Ordering::Greater if !razes => Some(Fall::Captured),
            Ordering::Equal if !razes && is_gentle => Some(Fall::Captured),
            _ => Some(Fall::Razed),
        };
        if force.fall == Some(Fall::Razed) || (force.fall.is_some() && self.is_reclaiming()) {
            force.stacks.iter_mut().filter(|it| it.unit.piece != Piece::Starbase).for_each(|it| it.count = 0);
        }
        Ok(())
    }
}

/// Puts Hits on units that each have `room` for so many, and gives those left over.
fn fill(
    force: &mut Force,
    by: Side,
    mut room: Vec<(Unit, u16)>,
    hits: u16,
    allocate: Allocator<'_>,
) -> Flow<u16> {
    room.retain(|it| it.1 > 0);
    let total: u16 = room.iter().fold(0, |sum, it| sum.saturating_add(it.1));
    let spread = Spread { by, hits, room: &room };
    let has_choice = room.len() > 1 && (1..total).contains(&hits);
    let taken = if has_choice { allocate(&spread)? } else { spread.in_order() };
    for (&(unit, room), taken) in room.iter().zip(taken) {
        if let Some(stack) = force.stack_mut(unit) {
            let ignored = taken.min(room - stack.count);
            stack.ignored += ignored;
            stack.count = stack.count.saturating_sub(taken - ignored);
        }
    }
    Ok(hits.saturating_sub(total))
}
