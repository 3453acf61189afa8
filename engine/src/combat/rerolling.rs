//! Using Re-Rolls on the dice just rolled, until no rule has a die left to take (4, Re-Roll).

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::model::{Edge, Role};
use super::reroll::{Reroll, Spent};
use super::rolling::{Rolled, throw};
use super::rounds::Fighting;
use super::view::RolledDie;
use super::vocabulary::Does;
use crate::procedure::{Cx, Flow, Prompt};
use crate::{Choice, Standing, words};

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
struct History {
    spent: Spent,
    /// What was turned down for the face that the die now shows.
    declined: Vec<Reroll>,
}

struct Tray<'a> {
    rolled: &'a mut [Rolled],
    histories: BTreeMap<Place, History>,
    is_one_reroll_a_die: bool,
}

impl Fighting {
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
        cx.confirm(Prompt::new(reroll.by, "reroll", reroll.rule, text).about(reroll.card), true)
    }
}

impl Tray<'_> {
    fn history(&self, die: Place) -> History {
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
        cx.choose(Prompt::new(reroll.by, "reroll", reroll.rule, text), options)
    }

    fn reroll(&mut self, cx: &mut Cx<'_>, reroll: Reroll, dice: &[Place]) -> Flow {
        for together in dice.chunk_by(|one, other| one.0 == other.0) {
            let Rolled { pool, dice } = &mut self.rolled[together[0].0];
            let (owner, count, needed) = (pool.shot.owner, together.len() as u16, pool.shot.least_face());
            let (name, some) = (cx.side_name(owner), words::dice(count));
            let text = format!("{}: the {name} Re-Roll {some}; {needed}+ to hit.", reroll.rule);
            let thrown = throw(cx, Prompt::new(owner, "reroll-dice", reroll.rule, text), &pool.shot, count)?;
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
