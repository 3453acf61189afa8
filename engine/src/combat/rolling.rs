//! Rolling a side's dice (9.1.1).

use super::casualties::Hits;
use super::force::Unit;
use super::hit_roll::HIGHEST_FACE;
use super::model::{Combat, Role};
use super::rounds::Fighting;
use super::targeting::Division;
use super::view::RolledDie;
use super::volley::{Pool, Shot};
use super::{muster, wording};
use crate::procedure::{Cx, Flow, Prompt};
use crate::{FactionId, Rule, Side, words};

/// A pool and how its dice lie.
pub(super) struct Rolled {
    pub(super) pool: Pool,
    pub(super) dice: Vec<RolledDie>,
}

/// Rolls to Hit with `dice` against no Shields, outside a Combat, and gives the Hits.
pub(crate) fn roll_to_hit(cx: &mut Cx<'_>, rule: Rule, by: FactionId, dice: u16) -> Flow<u16> {
    let needed = muster::hit_roll(cx, by);
    let text = format!("Roll {}. {needed}+ to hit: Weapons {needed}+.", words::dice(dice));
    cx.roll_hits(Prompt::new(by, "hit-roll", rule, text), dice, needed)
}

impl Fighting {
    /// Rolls for the units that `fires` picks. Gives their Hits, and the 6s that mend a Cube.
    pub(super) fn fire(
        &mut self,
        cx: &mut Cx<'_>,
        role: Role,
        fires: &dyn Fn(Unit) -> bool,
    ) -> Flow<(Vec<Hits>, u16)> {
        self.combat.refresh(cx);
        self.offer_sacrifices(cx, role, fires)?;
        let mut rolled: Vec<Rolled> = Vec::new();
        let pools = self.combat.pools(role, fires);
        if pools.is_empty() {
            return Ok((Vec::new(), 0));
        }
        self.show(cx);
        let combat = &self.combat;
        for pool in combat.divide(role, pools, &mut |division| ask_share(cx, combat, role, &division))? {
            let dice = self.roll_pool(cx, role, &pool)?;
            rolled.push(Rolled { pool, dice });
            self.show_dice(cx, &rolled);
        }
        self.rerolls(cx, role, &mut rolled)?;
        let mut hits = count_hits(cx, &rolled)?;
        self.offer_more_hits(cx, role, &rolled, &mut hits)?;
        let mending = rolled.iter().filter(|it| it.pool.shot.regenerates).flat_map(|it| &it.dice);
        Ok((hits, mending.map(|die| u16::from(die.face == Some(HIGHEST_FACE))).sum()))
    }

    fn roll_pool(&self, cx: &mut Cx<'_>, role: Role, pool: &Pool) -> Flow<Vec<RolledDie>> {
        let (owner, reason) = (pool.shot.owner, self.combat.explain(cx, role, pool));
        if let Some(rule) = pool.shot.automatic {
            cx.note(rule, format!("The {} score {reason}.", cx.side_name(owner)))?;
            return Ok(vec![RolledDie { face: None, is_hit: true, is_rerolled: false }; pool.dice.into()]);
        }
        let rule = match owner {
            Side::Borg => "9.8.3",
            Side::Independent => "10.5",
            Side::Player(_) if self.combat.is_invasion => "10.1",
            Side::Player(_) => "9.1.1",
        };
        let shares_side = self.combat.pools(role, |unit| unit.owner == owner).len() > 1;
        let fleet = pool.shooter.group().and_then(|group| cx.fleet_card(group)).filter(|_| shares_side);
        let fleet = fleet.map(|card| format!(" for {}", card.title())).unwrap_or_default();
        let (round, roller, dice) = (self.combat.round, self.roller(cx, owner), words::dice(pool.dice));
        let text = format!("Round {round}: {roller} {dice}{fleet}; {reason}.");
        throw(cx, Prompt::new(owner, "hit-roll", rule, text).at(self.combat.at), &pool.shot, pool.dice)
    }

    /// "the Klingons roll", or who rolls for a side that has no player (9.8.3.1, 10.5, 10.6.4).
    fn roller(&self, cx: &Cx<'_>, owner: Side) -> String {
        let combat = &self.combat;
        let neighbour = || combat.initiator().player().and_then(|attacker| cx.player_to_right(attacker));
        let hand = match owner {
            Side::Player(_) => None,
            Side::Borg => combat.activator.or(combat.terms.controller).or_else(neighbour),
            Side::Independent => neighbour().or(combat.activator),
        };
        match hand {
            Some(hand) => format!("for the {}, the {} roll", cx.side_name(owner), cx.side_name(hand)),
            None => format!("the {} roll", cx.side_name(owner)),
        }
    }

    pub(super) fn show_dice(&mut self, cx: &mut Cx<'_>, rolled: &[Rolled]) {
        self.rolls.retain(|(side, _)| rolled.iter().all(|it| it.pool.shot.owner != *side));
        let dice = rolled.iter().flat_map(|it| it.dice.iter().map(|&die| (it.pool.shot.owner, die)));
        self.rolls.extend(dice);
        self.show(cx);
    }
}

pub(super) fn throw(cx: &mut Cx<'_>, prompt: Prompt, shot: &Shot, count: u16) -> Flow<Vec<RolledDie>> {
    let needed = shot.least_face();
    let dice = match shot.needs_faces() {
        true => cx.roll(prompt, count)?.into_iter().map(|face| (face >= needed, Some(face))).collect(),
        false => cx.roll_each(prompt, count, needed)?,
    };
    Ok(dice.into_iter().map(|(is_hit, face)| RolledDie { face, is_hit, is_rerolled: false }).collect())
}

fn ask_share(cx: &mut Cx<'_>, combat: &Combat, role: Role, division: &Division<'_>) -> Flow<u16> {
    let enemy = &combat.forces[role.enemy()];
    let name = |&(unit, _): &(Unit, u8)| wording::placed_pieces(cx, unit, enemy.size_of(unit));
    let names: Vec<String> = division.targets.iter().map(name).collect();
    let needed = division.targets.iter().map(|target| target.1).min().unwrap_or_default();
    let dice = words::dice(division.dice_left);
    let text = format!("How many of {dice} go against {}, needing {needed}+?", words::list(&names));
    let chooser = combat.chooser(division.pool.shot.owner, combat.initiator());
    let rule = if enemy.owners().len() > 1 { "9.7" } else { "9.1.1" };
    cx.number(Prompt::new(chooser, "divide-dice", rule, text), 0..=division.dice_left, division.share)
}

fn count_hits(cx: &mut Cx<'_>, rolled: &[Rolled]) -> Flow<Vec<Hits>> {
    let mut all: Vec<Hits> = Vec::new();
    let mut add = |shot: &Shot, face: u8, count: u16| {
        let new = Hits { by: shot.owner, aim: shot.aim(face), count, credited: shot.credited };
        match all.iter_mut().find(|it| (it.by, &it.aim, it.credited) == (new.by, &new.aim, new.credited)) {
            Some(hits) => hits.count = hits.count.saturating_add(count),
            None => all.push(new),
        }
    };
    for together in rolled.chunk_by(|one, other| one.pool.shot.pairs_with(&other.pool.shot)) {
        let mut odd_faces: u8 = 0;
        for Rolled { pool: Pool { shot, .. }, dice } in together {
            for die in dice {
                match (die.is_hit, die.face, shot.doubles) {
                    (true, face, _) => add(shot, face.unwrap_or(u8::MAX), 1),
                    (false, Some(face), Some(rule)) => {
                        odd_faces ^= 1 << face;
                        if odd_faces & (1 << face) == 0 {
                            cx.note(rule, format!("A pair of {face}s destroys a Ship."))?;
                            add(shot, u8::MAX, 1);
                        }
                    }
                    _ => {}
                }
            }
        }
    }
    Ok(all)
}
