//! Rolling a side's dice, and Re-Rolling until no rule has a die left to take (9.1.1; 4, Re-Roll).

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::casualties::Hits;
use super::force::Unit;
use super::model::{Combat, Edge, Role};
use super::rounds::Fighting;
use super::view::RolledDie;
use super::volley::{Division, HIGHEST_FACE, Pool, Reroll, Shot, Spent};
use super::{model, wording};
use crate::procedure::{Choice, Cx, Flow, Prompt};
use crate::state::Standing;
use crate::vocabulary::{Does, FactionId, Rule, Side, Topic, words};

/// A pool and how its dice lie.
pub(super) struct Rolled {
    pub(super) pool: Pool,
    pub(super) dice: Vec<RolledDie>,
}

/// Rolls to Hit with `dice` against no Shields, outside a Combat, and gives the Hits.
pub(crate) fn roll_to_hit(cx: &mut Cx<'_>, rule: Rule, by: FactionId, dice: u16) -> Flow<u16> {
    let needed = model::hit_roll(cx, by);
    let text = format!("Roll {}. {needed}+ to hit: Weapons {needed}+.", words::dice(dice));
    cx.roll_hits(Prompt::new(by, Topic::HitRoll, rule, text).hitting_on(needed), dice, needed)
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
        let (owner, (needs, working)) = (pool.shot.owner, self.combat.explain(cx, role, pool));
        if let Some(rule) = pool.shot.automatic {
            cx.note(rule, format!("The {} score {needs}: {working}.", cx.side_name(owner)))?;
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
        let text = format!("Round {round}: {roller} {dice}{fleet}; {needs}: {working}.");
        let to_hit =
            Some(pool.shot.least_face()).filter(|&face| pool.shot.targets.iter().all(|it| it.1 == face));
        let prompt = Prompt::new(owner, Topic::HitRoll, rule, text).at(self.combat.at).hitting_on(to_hit);
        throw(cx, prompt, &pool.shot, pool.dice)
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

    /// Each new face is open to every rule that has not had that die, so the search starts again after each.
    pub(super) fn rerolls(&mut self, cx: &mut Cx<'_>, role: Role, rolled: &mut [Rolled]) -> Flow {
        let mut entitlements = self.entitlements(role, rolled);
        let is_one_reroll_a_die = self.combat.terms.is_one_reroll_a_die;
        let mut tray = Tray { rolled, histories: BTreeMap::new(), is_one_reroll_a_die };
        while let Some(next) = entitlements.iter_mut().find(|it| tray.has_new_die_for(it)) {
            let (reroll, mut dice) = (next.reroll, tray.open_to(next));
            if !self.takes_up(cx, next, tray.rolled, &dice)? {
                dice.into_iter().for_each(|die| tray.histories.entry(die).or_default().declined.push(reroll));
                continue;
            }
            if reroll.is_for_one_die() {
                dice = tray.pick_one(cx, reroll, dice)?.into_iter().collect();
                next.pools.clear();
                self.combat.used_rerolls.insert(reroll);
            }
            tray.reroll(cx, reroll, &dice)?;
            self.show_dice(cx, tray.rolled);
        }
        Ok(())
    }

    /// A side's free Re-Rolls, then those that it pays for, then the enemy's in the same order.
    fn entitlements(&self, role: Role, rolled: &[Rolled]) -> Vec<Entitlement> {
        let pools = |covers: &dyn Fn(&Rolled) -> bool| {
            let thrown = rolled.iter().enumerate().filter(|(_, it)| it.pool.shot.automatic.is_none());
            thrown.filter(|(_, it)| covers(it)).map(|(index, _)| index).collect()
        };
        let free: Spent = rolled.iter().flat_map(|it| &it.pool.shot.rerolls).copied().collect();
        let mut all = Vec::new();
        for holder in [role, role.enemy()] {
            for &reroll in free.iter().filter(|it| self.combat.role_of(it.by.into()) == holder) {
                let pools = pools(&|it| it.pool.shot.rerolls.contains(&reroll));
                all.push(Entitlement { reroll, pools, unpaid: None });
            }
            let is_wanted = |does: Does| match does {
                Does::Reroll(_) => holder == role,
                Does::EnemyRerolls(_) => holder != role,
                _ => false,
            };
            for edge in self.combat.offers(holder, |rule| is_wanted(rule.does)) {
                let pools = pools(&|it| holder != role || edge.covers(it.pool.shooter));
                all.extend(Reroll::of(&edge).map(|reroll| Entitlement { reroll, pools, unpaid: Some(edge) }));
            }
        }
        all
    }

    /// A card is paid for once, and then holds like a free one.
    fn takes_up(
        &mut self,
        cx: &mut Cx<'_>,
        entitlement: &mut Entitlement,
        rolled: &[Rolled],
        dice: &[Place],
    ) -> Flow<bool> {
        let reroll = entitlement.reroll;
        let Some(edge) = &entitlement.unpaid else { return self.wants(cx, reroll, rolled, dice) };
        let is_of_use = dice.iter().any(|&(pool, _)| rolled[pool].pool.shot.can_hit());
        let is_paid = is_of_use && self.offer(cx, edge, &purpose(reroll, dice))?;
        self.combat.played.extend(entitlement.unpaid.take_if(|_| is_paid));
        Ok(is_paid)
    }

    /// A free Re-Roll is asked about only where it could do harm: on a planet, or to a pair of misses.
    fn wants(&self, cx: &mut Cx<'_>, reroll: Reroll, rolled: &[Rolled], dice: &[Place]) -> Flow<bool> {
        let Some(shot) = dice.first().map(|&(pool, _)| &rolled[pool].pool.shot) else { return Ok(false) };
        if shot.owner != reroll.by.into() {
            return Ok(true);
        }
        let is_invader = self.combat.is_planet(self.combat.role_of(shot.owner).enemy());
        if shot.doubles.is_none() && (!is_invader || self.combat.is_reclaiming()) {
            return Ok(cx.standing(reroll.by, reroll.card) != Standing::Never);
        }
        let text = format!("Use {} {}?", reroll.rule, purpose(reroll, dice));
        cx.confirm(Prompt::new(reroll.by, Topic::Reroll, reroll.rule, text).about(reroll.card), true)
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
    cx.number(Prompt::new(chooser, Topic::DivideDice, rule, text), 0..=division.dice_left, division.share)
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

/// A die, by its pool and its place in it.
type Place = (usize, usize);

/// A Re-Roll that a player has for these dice.
struct Entitlement {
    reroll: Reroll,
    pools: Vec<usize>,
    /// The card, until it has been paid for.
    unpaid: Option<Edge>,
}

#[derive(Clone, Default)]
struct DieHistory {
    spent: Spent,
    /// What was turned down for the face that the die now shows.
    declined: Vec<Reroll>,
}

struct Tray<'a> {
    rolled: &'a mut [Rolled],
    histories: BTreeMap<Place, DieHistory>,
    is_one_reroll_a_die: bool,
}

impl Tray<'_> {
    fn history(&self, die: Place) -> DieHistory {
        self.histories.get(&die).cloned().unwrap_or_default()
    }

    fn open_to(&self, entitlement: &Entitlement) -> Vec<Place> {
        let reroll = entitlement.reroll;
        let places = |&pool: &usize| (0..self.rolled[pool].dice.len()).map(move |place| (pool, place));
        let is_open = |&(pool, place): &Place| {
            let die = self.rolled[pool].dice[place];
            reroll.takes(die.face, die.is_hit)
                && reroll.may_follow(&self.history((pool, place)).spent, self.is_one_reroll_a_die)
        };
        entitlement.pools.iter().flat_map(places).filter(is_open).collect()
    }

    fn has_new_die_for(&self, entitlement: &Entitlement) -> bool {
        self.open_to(entitlement)
            .into_iter()
            .any(|die| !self.history(die).declined.contains(&entitlement.reroll))
    }

    /// Asks only between dice of which neither is plainly the better pick.
    fn pick_one(&self, cx: &mut Cx<'_>, reroll: Reroll, mut dice: Vec<Place>) -> Flow<Option<Place>> {
        let shot = |(pool, _): Place| &self.rolled[pool].pool.shot;
        if !self.is_one_reroll_a_die {
            dice.sort_by_key(|&die| Reverse(reroll.merit(shot(die).rerolls_left(&self.history(die).spent))));
        }
        let mut options: Vec<(Choice, Place)> = Vec::new();
        for die @ (pool, place) in dice {
            let needed = shot(die).least_face();
            let matters =
                if reroll.takes_hits() { shot(die).regenerates } else { shot(die).doubles.is_some() };
            let choice = match self.rolled[pool].dice[place].face.filter(|_| matters) {
                Some(face) => {
                    Choice::new(format!("{needed}:{face}"), format!("A {face} that needed {needed}+"))
                }
                None => Choice::new(needed, format!("A die that needed {needed}+")),
            };
            if options.iter().all(|option| option.0 != choice) {
                options.push((choice, die));
            }
        }
        let text = format!("Which die does {} Re-Roll?", reroll.rule);
        cx.choose(Prompt::new(reroll.by, Topic::Reroll, reroll.rule, text), options)
    }

    fn reroll(&mut self, cx: &mut Cx<'_>, reroll: Reroll, dice: &[Place]) -> Flow {
        for together in dice.chunk_by(|one, other| one.0 == other.0) {
            let Rolled { pool, dice } = &mut self.rolled[together[0].0];
            let (owner, count, needed) = (pool.shot.owner, together.len() as u16, pool.shot.least_face());
            let (name, some) = (cx.side_name(owner), words::dice(count));
            let text = format!("{}: the {name} Re-Roll {some}; {needed}+ to hit.", reroll.rule);
            let thrown = throw(
                cx,
                Prompt::new(owner, Topic::RerollDice, reroll.rule, text).hitting_on(needed),
                &pool.shot,
                count,
            )?;
            for (&die, new) in together.iter().zip(thrown) {
                dice[die.1] = RolledDie { is_rerolled: true, ..new };
                let history = self.histories.entry(die).or_default();
                history.spent.insert(reroll);
                history.declined.clear();
            }
        }
        Ok(())
    }
}

fn purpose(reroll: Reroll, dice: &[Place]) -> String {
    let count = if reroll.is_for_one_die() { 1 } else { dice.len() as u16 };
    match reroll.takes_hits() {
        true => format!("to make the enemy Re-Roll {}", words::count(count, "Hit")),
        false => format!("to Re-Roll {} that missed", words::dice(count)),
    }
}
