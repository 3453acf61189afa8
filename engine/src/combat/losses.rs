//! Taking Casualties off the map (9.2, 9.8.4, 10.2, 15.4.1.1).

use super::casualties::{Hits, Spread, Struck};
use super::force::{CUBE_DICE, Force, Piece, Unit};
use super::model::{Combat, Edge, Role};
use super::rounds::Fighting;
use super::vocabulary::{Does, Feat};
use super::volley::{FiringOrder, Wave};
use super::wording;
use crate::procedure::{Cx, Flow, Prompt};
use crate::{Change, Feature, Resources, Rule, Sector, Side, Spire, borg, economy, words};

impl Combat {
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
            let prompt =
                Prompt::new(chooser, "allocate-hits", rule, format!("Of {hits}, how many fall on {ships}?"));
            let count =
                cx.number(prompt.at(unit.at), left.saturating_sub(room_left)..=left.min(room), room)?;
            left -= count;
            taken.push(count);
        }
        Ok(taken)
    }
}

fn ask_nodes(cx: &mut Cx<'_>, chooser: Side, spread: &Spread<'_>) -> Flow<Vec<u16>> {
    let rule = if spread.by == Side::Borg { "15.4.1.1" } else { "10.2.2" };
    let mut taken: Vec<u16> = vec![0; spread.room.len()];
    for _ in 0..spread.hits {
        let option = |(index, (&(unit, room), &taken)): (usize, (&(Unit, u16), &u16))| match unit.piece {
            Piece::Node(kind) if taken < room => {
                Some((economy::resource_option(kind, format!("{kind} Node")).0.at(unit.at), index))
            }
            _ => None,
        };
        let options = spread.room.iter().zip(&taken).enumerate().filter_map(option).collect();
        let index =
            cx.choose(Prompt::new(chooser, "destroy-node", rule, "Which Node is destroyed?"), options)?;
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
                (Piece::Cube, _) if left == 0 => self.destroy_cube(cx, "9.8.7".into(), unit.at)?,
                (Piece::Cube, _) => {
                    let (damage, dice) = (CUBE_DICE - left, words::dice(left));
                    cx.note("9.8.4", format!("The Cube has {damage} damage, and {dice} left."))?;
                }
                (Piece::Node(kind), lost) => nodes += kind.times(lost),
                (Piece::Fleet(_) | Piece::Ships, lost) => {
                    self.destroy_ships(cx, rule.into(), shooter, unit, lost)?
                }
                _ => {}
            }
        }
        self.destroy_nodes(cx, rule, nodes)?;
        let has_base = |force: &Force| force.count(|unit| unit.piece == Piece::Starbase) > 0;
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
        crate::round::keeping_contact(cx, |cx| cx.record(rule, Change::CubeRemoved { at }))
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

    fn destroy_nodes(&self, cx: &mut Cx<'_>, rule: &str, lost: Resources) -> Flow {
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
