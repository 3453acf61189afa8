//! Dividing dice between targets before they are rolled (9.1.1, 9.7), and whether any can do harm.

use super::casualties::{Aim, Hits};
use super::force::Unit;
use super::hit_roll::HIGHEST_FACE;
use super::model::{Combat, Role};
use super::volley::{Pool, Shot};
use crate::Side;
use crate::procedure::Flow;

/// Some dice waiting for a target.
pub(super) struct Division<'a> {
    pub(super) pool: &'a Pool,
    pub(super) targets: &'a [(Unit, u8)],
    pub(super) dice_left: u16,
    /// In proportion to the Ships there.
    pub(super) share: u16,
}

impl Combat {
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
}
