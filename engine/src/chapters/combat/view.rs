//! A Combat under way, as the players see it.

use std::any::Any;
use std::sync::Arc;

use serde::Serialize;

use super::engagement::is_stage;
use super::force::CUBE_DICE;
use super::model::{Combat, Role};
use super::volley::{Pool, Wave};
use crate::state::State;
use crate::vocabulary::{Sector, Side, Topic};

/// A Space Battle or an Invasion, at the moment of the open question.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Fight {
    pub is_invasion: bool,
    pub at: Sector,
    /// False for one that is given by its numbers, where `at` names nothing.
    pub is_on_map: bool,
    /// From 1. Between rounds, the one to come.
    pub round: u16,
    pub attackers: Vec<Combatant>,
    pub defenders: Vec<Combatant>,
    pub cube: Option<CubeStatus>,
    /// The Combat as that round begins, for the odds.
    #[serde(skip)]
    pub(super) checkpoint: Box<Combat>,
    /// The position that it is fought on, if that is not the game's.
    #[serde(skip)]
    pub(super) stage: Option<Arc<State>>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Combatant {
    pub side: Side,
    pub ships: u16,
    pub structures: u16,
    pub has_first_strike: bool,
    /// What it rolls in this round.
    pub throws: Vec<Throw>,
    pub last_roll: Vec<RolledDie>,
}

/// Dice that need the same number.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Throw {
    pub dice: u16,
    /// None if they Hit without a roll. Above 6 they cannot Hit.
    pub hits_on: Option<u8>,
    /// "4+ to hit".
    pub needs: String,
    /// "Weapons 3+, their Shields +1".
    pub working: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct RolledDie {
    /// None if it Hit without a roll, or only a count of Hits was entered.
    pub face: Option<u8>,
    pub is_hit: bool,
    pub is_rerolled: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct CubeStatus {
    /// Nine destroys it.
    pub damage: u16,
    pub shields: u8,
}

impl Fight {
    /// The questions that "fight to the end" answers by default. The Tactical Manoeuvre is left to ask.
    pub fn routine_topics() -> Vec<Topic> {
        vec![
            Topic::Retreat,
            Topic::Surrender,
            Topic::DivideDice,
            Topic::AllocateHits,
            Topic::DestroyNode,
            Topic::Reroll,
            Topic::CombatCard,
            Topic::WhoseShip,
        ]
    }

    /// The Combat that a pause came from, if it came from one.
    pub(crate) fn behind(scene: Option<Box<dyn Any>>) -> Option<Self> {
        Some(*scene?.downcast().ok()?)
    }

    pub(super) fn of(
        state: &State,
        combat: &Combat,
        checkpoint: &Combat,
        rolls: &[(Side, RolledDie)],
    ) -> Self {
        let order = combat.firing_order();
        let combatants = |role: Role| -> Vec<Combatant> {
            let force = &combat.forces[role];
            let pools = combat.pools(role, |_| true);
            let throw = |pool: &Pool| {
                let (needs, working) = combat.explain(state, role, pool);
                let hits_on = pool.shot.automatic.is_none().then(|| pool.shot.least_face());
                Throw { dice: pool.dice, hits_on, needs, working }
            };
            let is_early =
                |wave: Wave| wave == Wave::FirstStrike || (order.is_cube_slow && !combat.has_borg(role));
            let combatant = |&side: &Side| Combatant {
                side,
                ships: force.ships_of(side),
                structures: force.count(|unit| unit.owner == side && unit.piece.is_structure()),
                has_first_strike: force
                    .units()
                    .any(|unit| unit.owner == side && is_early(order.wave_of(unit))),
                throws: pools.iter().filter(|pool| pool.shot.owner == side).map(throw).collect(),
                last_roll: rolls.iter().filter(|roll| roll.0 == side).map(|roll| roll.1).collect(),
            };
            combat.members[role].iter().map(combatant).collect()
        };
        let status = |role: Role| CubeStatus {
            damage: CUBE_DICE.saturating_sub(combat.forces[role].cube_dice()),
            shields: combat.borg_shields,
        };
        Self {
            is_invasion: combat.is_invasion,
            at: combat.at,
            is_on_map: !is_stage(state),
            round: combat.round,
            attackers: combatants(Role::Attack),
            defenders: combatants(Role::Defence),
            cube: Role::BOTH
                .into_iter()
                .find(|&role| combat.has_borg(role) && !combat.is_reclaiming())
                .map(status),
            checkpoint: Box::new(checkpoint.clone()),
            stage: None,
        }
    }
}
