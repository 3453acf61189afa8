//! Rough odds, for sifting many fights quickly. One that is about to be picked gets the engine's exact odds.

use viewscreen_engine::{Counter, FactionId, Side, State, System};

pub(crate) const CUBE_DICE: f64 = 9.0;
/// What a Cube's rising Shields and its Regeneration take off the chance of a Hit, over a whole battle.
const CUBE_ADAPTATION: f64 = 0.2;

pub(crate) fn chance_of_at_least(face: i32) -> f64 {
    f64::from((7 - face).clamp(0, 6)) / 6.0
}

/// The chance that one die of a side Hits another. `civilisation` is the level of any Independents.
pub(crate) fn hit_chance(state: &State, by: Side, target: Side, civilisation: u8) -> f64 {
    let level = |faction: FactionId, counter: Counter| i32::from(state.counter(faction, counter));
    let shields = match target {
        Side::Player(it) => level(it, Counter::Shields),
        Side::Independent => i32::from(civilisation.saturating_sub(1)) / 2,
        Side::Borg => 0,
    };
    let chance = chance_of_at_least(match by {
        Side::Player(it) => 5 - level(it, Counter::Weapons) + shields,
        Side::Independent => 6 - i32::from(civilisation) + shields,
        Side::Borg => 5 - state.borg_worlds().count().min(4) as i32,
    });
    (if target == Side::Borg { chance - CUBE_ADAPTATION } else { chance }).max(0.02)
}

/// Some dice, and the chance that each Hits.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Guns {
    pub(crate) dice: f64,
    pub(crate) hit: f64,
}

impl Guns {
    /// By Lanchester's square law.
    fn strength(self) -> f64 {
        self.dice * self.dice * self.hit
    }

    /// The chance of winning a fight to the end. Larger fights leave less to luck.
    pub(crate) fn beats(self, enemy: Self) -> f64 {
        if enemy.dice <= 0.0 || self.dice <= 0.0 {
            return if self.dice > 0.0 { 1.0 } else { 0.0 };
        }
        let steepness = 0.5 + 0.35 * (self.dice + enemy.dice).sqrt();
        1.0 / (1.0 + (enemy.strength() / self.strength()).powf(steepness))
    }

    /// What is left of a winner.
    pub(crate) fn after_beating(self, enemy: Self) -> Self {
        let left = ((self.strength() - enemy.strength()).max(0.0) / self.hit).sqrt();
        Self { dice: left.max(self.dice / 3.0), ..self }
    }

    /// The chance of more Hits in one round than a planet has Nodes, which takes it whole (10.2.1).
    pub(crate) fn overwhelms(self, nodes: f64) -> f64 {
        let spread = (self.dice * self.hit * (1.0 - self.hit)).sqrt().max(0.3);
        let margin = (self.dice * self.hit - nodes - 0.5) / spread;
        if self.dice > nodes { 1.0 / (1.0 + (-1.7 * margin).exp()) } else { 0.0 }
    }
}

pub(crate) fn holder(system: &System) -> Side {
    match system.control {
        Some(faction) => faction.into(),
        None if system.spire.is_some() => Side::Borg,
        None => Side::Independent,
    }
}
