//! What Hits do to Ships, Cubes and planets, and taking the Casualties off the map (9.2, 9.8, 10.2, 15.4.1.1).

use std::cmp::Ordering;

use smallvec::{SmallVec, smallvec};

use super::force::{CUBE_DICE, Fall, Force, Unit, UnitKind};
use super::model::{Combat, Edge, Role};
use super::rounds::Fighting;
use super::volley::{FiringOrder, Wave};
use super::wording;
use crate::chapters::{borg, economy, round};
use crate::procedure::{Cx, Flow, Prompt, SMALLEST_FLEET};
use crate::state::{Change, Feature, Spire};
use crate::vocabulary::{Does, Feat, Resources, Rule, Sector, Side, Topic, words};

type Units = SmallVec<[Unit; 2]>;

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
        let mut hits: SmallVec<[&Hits; 4]> = hits.iter().collect();
        hits.sort_by_key(|it| (it.aim.units.len(), &it.aim, it.credited.is_none()));
        let mut dealt: Vec<(Side, u16)> = Vec::new();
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
    fn deal(&self, force: &Force, hits: &Hits, dealt: &mut Vec<(Side, u16)>) -> SmallVec<[(Units, u16); 1]> {
        if !hits.aim.is_dealt {
            return smallvec![(Units::from_slice(&hits.aim.units), hits.count)];
        }
        if dealt.is_empty() {
            dealt.extend(force.owners().into_iter().map(|owner| (owner, 0)));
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
        let only = |force: &Force, wanted: fn(UnitKind) -> bool| -> Vec<Unit> {
            force.units().filter(|unit| wanted(unit.piece)).collect()
        };
        let resource_nodes = only(force, |piece| matches!(piece, UnitKind::Node(_)));
        if by == Side::Borg {
            let mut left = self.spread(force, by, &resource_nodes, hits, allocate)?;
            for units in
                [only(force, |it| it == UnitKind::Starbase), only(force, |it| it == UnitKind::ControlNode)]
            {
                left = self.spread(force, by, &units, left, allocate)?;
            }
            force.fall = (force.count(|_| true) == 0).then_some(Fall::Razed);
            return Ok(());
        }
        let needed = force.count(|unit| unit.piece.is_node() || unit.piece == UnitKind::BorgStructures);
        let is_gentle = self.edge_of(by, Does::AnnihilationSucceeds).is_some();
        force.fall = match hits.cmp(&needed) {
            _ if hits == 0 => None,
            Ordering::Less => return self.spread(force, by, &resource_nodes, hits, allocate).map(drop),
            Ordering::Greater if !razes => Some(Fall::Captured),
            Ordering::Equal if !razes && is_gentle => Some(Fall::Captured),
            _ => Some(Fall::Razed),
        };
        if force.fall == Some(Fall::Razed) || (force.fall.is_some() && self.is_reclaiming()) {
            force
                .stacks
                .iter_mut()
                .filter(|it| it.unit.piece != UnitKind::Starbase)
                .for_each(|it| it.count = 0);
        }
        Ok(())
    }

    /// Who makes the choices about `shooter`'s Hits on `victim` (9.2, 9.8.3.3, 10.5, 10.6.5, 15.4.1.1).
    pub(super) fn chooser(&self, shooter: Side, victim: Side) -> Side {
        // On a planet it is the Assimilated player whose Borg turn this is.
        let driver = self.activator.filter(|_| self.is_invasion);
        let controller =
            self.terms.controller.map(|it| driver.unwrap_or(it)).filter(|_| shooter == Side::Borg);
        let hand = |side: Side| side.player().map(|it| self.commander(it));
        hand(shooter).or(controller).or(hand(victim)).or(self.activator).map_or(shooter, Side::Player)
    }

    fn ask_spread(&self, cx: &mut Cx<'_>, spread: &Spread<'_>) -> Flow<Vec<u16>> {
        let Some(&(first, _)) = spread.room.first() else { return Ok(Vec::new()) };
        let chooser = self.chooser(spread.by, first.owner);
        if first.piece.is_node() {
            return ask_nodes(cx, chooser, spread);
        }
        let force: &Force = &self.forces[self.role_of(first.owner)];
        let rule = if spread.by == Side::Borg { "9.8.3.3" } else { "9.2" };
        let mut room_left: u16 = spread.room.iter().fold(0, |sum, it| sum.saturating_add(it.1));
        let (mut left, mut taken): (u16, Vec<u16>) = (spread.hits, Vec::new());
        for &(unit, room) in spread.room {
            room_left = room_left.saturating_sub(room);
            let (hits, ships) =
                (words::count(left, "Hit"), wording::placed_pieces(cx, unit, force.size_of(unit)));
            let prompt = Prompt::new(
                chooser,
                Topic::AllocateHits,
                rule,
                format!("Of {hits}, how many fall on {ships}?"),
            );
            let count =
                cx.number(prompt.at(unit.at), left.saturating_sub(room_left)..=left.min(room), room)?;
            left -= count;
            taken.push(count);
        }
        Ok(taken)
    }
}

/// Puts Hits on units that each have `room` for so many, and gives those left over.
fn fill(
    force: &mut Force,
    by: Side,
    mut room: SmallVec<[(Unit, u16); 2]>,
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

fn ask_nodes(cx: &mut Cx<'_>, chooser: Side, spread: &Spread<'_>) -> Flow<Vec<u16>> {
    let rule = if spread.by == Side::Borg { "15.4.1.1" } else { "10.2.2" };
    let mut taken: Vec<u16> = vec![0; spread.room.len()];
    for _ in 0..spread.hits {
        let option = |(index, (&(unit, room), &taken)): (usize, (&(Unit, u16), &u16))| match unit.piece {
            UnitKind::Node(kind) if taken < room => {
                Some((economy::resource_option(kind, format!("{kind} Node")).0.at(unit.at), index))
            }
            _ => None,
        };
        let options = spread.room.iter().zip(&taken).enumerate().filter_map(option).collect();
        let index =
            cx.choose(Prompt::new(chooser, Topic::DestroyNode, rule, "Which Node is destroyed?"), options)?;
        index.and_then(|index| taken.get_mut(index)).into_iter().for_each(|count| *count += 1);
    }
    Ok(taken)
}

impl Fighting {
    /// Both sides' Hits fall at once, so each is worked out before either is taken.
    pub(super) fn take_casualties(
        &mut self,
        cx: &mut Cx<'_>,
        hits: &[Vec<Hits>; 2],
        order: &FiringOrder,
        wave: Wave,
    ) -> Flow {
        let mut results: Vec<(Role, Struck)> = Vec::new();
        for role in Role::BOTH {
            let combat = &self.combat;
            self.note_hits(cx, role, &hits[role])?;
            let ask = &mut |spread: &Spread<'_>| combat.ask_spread(cx, spread);
            results
                .push((role.enemy(), combat.struck(role.enemy(), &hits[role], order.razes.is_some(), ask)?));
        }
        for &(unit, kills) in results.iter().flat_map(|(_, struck)| &struck.kills) {
            self.reward(cx, unit.owner, &|edge, feat| {
                if feat == Feat::EachKill && edge.covers(unit) { kills } else { 0 }
            })?;
        }
        let is_due = |edge: &&Edge| {
            let fired = |unit: Unit| edge.covers(unit) && order.wave_of(unit) == wave;
            edge.rule.does == Does::Sacrifices && self.combat.forces.iter().flat_map(Force::units).any(fired)
        };
        let sacrifices: Vec<Edge> = self.combat.played.iter().filter(is_due).cloned().collect();
        for (victim, struck) in results {
            self.record_losses(cx, victim, struck.force)?;
        }
        sacrifices.iter().try_for_each(|edge| self.give_up_ships(cx, edge, edge.amount))?;
        if !self.combat.terms.mixed_fleets.is_empty() {
            // What is left of such a Fleet depends on whose Ships were picked.
            self.combat.refresh(cx);
        }
        self.show(cx);
        Ok(())
    }

    fn note_hits(&self, cx: &mut Cx<'_>, role: Role, hits: &[Hits]) -> Flow {
        for &owner in &self.combat.members[role] {
            let count: u16 =
                hits.iter().filter(|it| it.by == owner).fold(0, |sum, it| sum.saturating_add(it.count));
            if count > 0 {
                let rule = if self.combat.is_invasion { "10.1" } else { "9.1" };
                cx.note(rule, format!("The {} score {}.", cx.side_name(owner), words::count(count, "Hit")))?;
            }
        }
        Ok(())
    }

    /// Makes the map match what is left of a force.
    pub(super) fn record_losses(&mut self, cx: &mut Cx<'_>, victim: Role, mut after: Force) -> Flow {
        let before = self.combat.forces[victim].clone();
        self.note_ignored(cx, &before, &after)?;
        let rule = match self.combat.initiator() {
            _ if !self.combat.is_invasion => "9.2",
            Side::Borg => "15.4.1.1",
            _ if self.combat.is_planet(victim) => ["10.2.2", "10.2.3"][usize::from(after.fall.is_some())],
            _ => "10.2",
        };
        let shooter = self.combat.members[victim.enemy()].first().copied().unwrap_or(Side::Independent);
        let mut nodes = Resources::NONE;
        for stack in &before.stacks {
            let (unit, left) = (stack.unit, after.size_of(stack.unit));
            match (unit.piece, stack.count.saturating_sub(left)) {
                (_, 0) => {}
                (UnitKind::Cube, _) if left == 0 => self.destroy_cube(cx, "9.8.7".into(), unit.at)?,
                (UnitKind::Cube, _) => {
                    let (damage, dice) = (CUBE_DICE - left, words::dice(left));
                    cx.note("9.8.4", format!("The Cube has {damage} damage, and {dice} left."))?;
                }
                (UnitKind::Node(kind), lost) => nodes += kind.times(lost),
                (UnitKind::Fleet(_) | UnitKind::Ships, lost) => {
                    self.destroy_ships(cx, rule.into(), shooter, unit, lost)?
                }
                _ => {}
            }
        }
        self.destroy_nodes(cx, rule, nodes)?;
        let has_base = |force: &Force| force.count(|unit| unit.piece == UnitKind::Starbase) > 0;
        if let Some(system) = self.combat.at.system().filter(|_| has_base(&before) && !has_base(&after)) {
            cx.set("15.4.2", system, Feature::Starbase(None))?;
            borg::starbase_destroyed(cx)?;
        }
        self.combat.regroup(victim, &mut after);
        self.combat.forces[victim] = after;
        Ok(())
    }

    fn note_ignored(&self, cx: &mut Cx<'_>, before: &Force, after: &Force) -> Flow {
        let ignored =
            |force: &Force| force.stacks.iter().fold(force.ignored, |sum, it| sum.saturating_add(it.ignored));
        let count = ignored(after).saturating_sub(ignored(before));
        let is_cause = |edge: &&Edge| {
            matches!(edge.rule.does, Does::IgnoresHits(_)) && before.units().any(|it| edge.covers(it))
        };
        match self.combat.edges().find(is_cause).filter(|_| count > 0) {
            Some(edge) => {
                let text =
                    format!("The {} ignore {}.", cx.side_name(edge.owner()), words::count(count, "Hit"));
                cx.note(edge.source.rule, text)
            }
            None => Ok(()),
        }
    }

    pub(super) fn destroy_ships(
        &mut self,
        cx: &mut Cx<'_>,
        rule: Rule,
        by: Side,
        unit: Unit,
        count: u16,
    ) -> Flow {
        let Some(group) = unit.group().filter(|_| count > 0) else { return Ok(()) };
        self.destroyed.push((self.combat.round, unit.owner, count));
        cx.remove_ships_picked_by(rule, self.combat.chooser(by, unit.owner), group, count)
    }

    pub(super) fn destroy_cube(&mut self, cx: &mut Cx<'_>, rule: Rule, at: Sector) -> Flow {
        self.is_cube_destroyed = true;
        round::keeping_contact(cx, |cx| cx.record(rule, Change::CubeRemoved { at }))
    }

    /// A card's owner destroys some of their own Ships, loose ones first unless they say otherwise.
    pub(super) fn give_up_ships(&mut self, cx: &mut Cx<'_>, edge: &Edge, count: u16) -> Flow {
        let stacks = self.combat.forces[self.combat.role_of(edge.owner())].stacks.iter().rev();
        let own = stacks.filter(|it| it.unit.owner == edge.owner() && it.unit.piece.is_ship());
        let room: Vec<(Unit, u16)> = own.map(|stack| (stack.unit, stack.count)).collect();
        let hits = count.min(room.iter().fold(0, |sum, it| it.1.saturating_add(sum)));
        let taken = self.combat.ask_spread(cx, &Spread { by: edge.owner(), hits, room: &room })?;
        for (&(unit, _), count) in room.iter().zip(taken) {
            self.destroy_ships(cx, edge.source.rule, edge.owner(), unit, count)?;
        }
        self.combat.refresh(cx);
        Ok(())
    }

    fn destroy_nodes(&self, cx: &mut Cx<'_>, rule: &'static str, lost: Resources) -> Flow {
        let Some(system) = cx.structures_at(self.combat.at).filter(|_| !lost.is_empty()) else {
            return Ok(());
        };
        let (at, left, is_rivals) = (system.id, system.nodes - lost, system.control.is_some());
        cx.set(rule, at, Feature::Nodes(left))?;
        if left.is_empty() && !is_rivals {
            cx.set(rule, at, Feature::Civilisation(0))?;
            cx.set(rule, at, Feature::Ratings(None))?;
        }
        for edge in self.combat.edges().filter(|edge| is_rivals && edge.owner() == self.combat.initiator()) {
            if let Does::Salvages(each) = edge.rule.does {
                cx.gain(edge.source.rule, edge.source.owner, lost * each.into())?;
            }
        }
        Ok(())
    }

    /// The Borg's Shields have risen by one (9.8.5, 10.6.2).
    pub(super) fn record_adaptation(&self, cx: &mut Cx<'_>) -> Flow {
        let shields = self.combat.borg_shields;
        let world = self.combat.is_reclaiming().then(|| cx.system_at(self.combat.at)).flatten();
        match world.and_then(|system| Some((system.id, system.spire?))) {
            Some((at, spire)) => {
                cx.set("10.6.2", at, Feature::Spire(Some(Spire { nodes: shields, ..spire })))
            }
            None if self.combat.is_over() || self.is_cube_destroyed => Ok(()),
            None => cx.note("9.8.5", format!("The Cube adapts: its Shield Level is now {shields}.")),
        }
    }
}
