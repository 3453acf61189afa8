//! Who could take each of its Systems before its next turn.

use viewscreen_engine::card_rules::EconomyRule;
use viewscreen_engine::{Counter, FactionId, Side, State, System, SystemId};

use crate::chart::Distances;
use crate::force::{CUBE_DICE, Guns, chance_of_at_least, hit_chance};
use crate::memory::Memory;

/// The chance that a Cube comes to a System, by how many lanes away it is.
const CUBE_INTENT: [f64; 5] = [0.8, 0.55, 0.35, 0.2, 0.08];

#[derive(Clone, Copy, Debug)]
struct Raider {
    side: Side,
    guns: Guns,
    /// The chance that a defender's die Hits it.
    exposure: f64,
    /// The chance that it comes.
    intent: f64,
    hegemony: f64,
}

#[derive(Clone, Debug)]
pub(crate) struct Danger {
    pub(crate) at: SystemId,
    structures: f64,
    has_starbase: bool,
    raiders: Vec<Raider>,
}

impl Danger {
    /// `is_leading` is whether its owner is so near to winning that everyone has to try.
    pub(crate) fn to(
        state: &State,
        memory: &Memory,
        me: FactionId,
        system: &System,
        is_leading: bool,
    ) -> Self {
        let distances = Distances::from(state, [system.id]);
        let raider = |side: Side, dice: f64, intent: f64, hegemony: f64| Raider {
            side,
            guns: Guns { dice, hit: hit_chance(state, side, me.into(), 0) },
            exposure: hit_chance(state, me.into(), side, 0),
            intent,
            hegemony,
        };
        let cubes = state.cubes().filter_map(|at| CUBE_INTENT.get(usize::from(distances.of(state, at)?)));
        let mut raiders: Vec<Raider> =
            cubes.map(|&intent| raider(Side::Borg, CUBE_DICE, intent, 0.0)).collect();
        for rival in state.rivals(me).into_iter().filter(|&it| !state.is_truce_between(me, it)) {
            let Some((ships, nearness)) = strongest_within_reach(state, rival, &distances) else { continue };
            let will = match () {
                () if is_leading => 0.9,
                () if state.are_adversaries(me, rival) || memory.has_attacked(rival, me) => 0.6,
                () if state.is_at_peace(rival, me) => 0.18,
                () => 0.3,
            };
            raiders.push(raider(
                rival.into(),
                ships,
                will * nearness,
                hegemony_chance(state, rival, me, system),
            ));
        }
        let (structures, has_starbase) = (system.structure_count().into(), system.starbase.is_some());
        Self { at: system.id, structures, has_starbase, raiders }
    }

    fn chance_of_loss_to(&self, raider: &Raider, garrison: u16) -> f64 {
        let support = u16::from(self.has_starbase && garrison > 0);
        let ships = Guns { dice: (garrison + support).into(), hit: raider.exposure };
        let planet = Guns { dice: self.structures, hit: raider.exposure };
        let landing = raider.guns.after_beating(ships).beats(planet).max(raider.hegemony);
        raider.intent * raider.guns.beats(ships) * landing
    }

    /// The chance of losing the System with this many Ships in it.
    pub(crate) fn risk(&self, garrison: u16) -> f64 {
        1.0 - self.raiders.iter().map(|it| 1.0 - self.chance_of_loss_to(it, garrison)).product::<f64>()
    }

    /// How much of the risk is one side's doing.
    pub(crate) fn risk_from(&self, side: Side, garrison: u16) -> f64 {
        let theirs = self.raiders.iter().filter(|it| it.side == side);
        theirs.map(|it| self.chance_of_loss_to(it, garrison)).fold(0.0, f64::max)
    }

    pub(crate) fn worst(&self) -> Option<Side> {
        let risk = |it: &&Raider| self.chance_of_loss_to(it, 0);
        self.raiders.iter().max_by(|a, b| risk(a).total_cmp(&risk(b))).map(|it| it.side)
    }
}

/// The Ships that a Rival could bring in one move, and how readily: less so if that takes two turns.
fn strongest_within_reach(state: &State, rival: FactionId, distances: &Distances) -> Option<(f64, f64)> {
    let (commands, icons) = (state.command_total(rival), u16::from(state.warp_icons(rival)));
    let forces = state.groups_of(rival).filter_map(|(group, count)| {
        let lanes = distances.of(state, group.at)?;
        let tokens_short = lanes.saturating_sub(icons + u16::from(group.warp.max(1)));
        let travel = if lanes == 0 { 0 } else { tokens_short + 2 - u16::from(group.is_at_warp()) };
        let can_muster = state.ascendancy(rival) > 0 && state.controls(rival, group.at);
        let ships = if group.fleet.is_some() || lanes == 0 || can_muster { count } else { count.min(2) };
        let nearness = match i32::from(commands) - i32::from(travel) {
            2.. => 1.0,
            1 => 0.6,
            -2..=0 => 0.2,
            _ => return None,
        };
        Some((f64::from(ships), nearness))
    });
    forces.max_by(|a, b| (a.0 * a.1).total_cmp(&(b.0 * b.1)))
}

fn hegemony_chance(state: &State, rival: FactionId, me: FactionId, system: &System) -> f64 {
    let mut bonus = i32::from(state.ascendancy(rival) + state.counter(rival, Counter::Culture) / 7);
    for rule in state.cards_in_force(rival).flat_map(|card| &card.economy) {
        match *rule {
            EconomyRule::NoHegemony | EconomyRule::NoHegemonyAgainstRivals => return 0.0,
            EconomyRule::HegemonyBonus(more) => bonus += i32::from(more),
            EconomyRule::HegemonyWithoutAscendancy => bonus -= i32::from(state.ascendancy(rival)),
            _ => {}
        }
    }
    chance_of_at_least(i32::from(system.structure_count() + state.ascendancy(me)) - bonus + 1)
}
