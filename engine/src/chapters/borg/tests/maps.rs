//! Small random maps without positions, thick with loops, ties and odd discs.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use crate::chapters::borg::plan::Heading;
use crate::state::{BorgCounter, Change, Feature, Group, Lane, Spire, Starbase, State};
use crate::vocabulary::{Resource, Sector, SystemId, Target};

pub(super) type Dice = Xoshiro256PlusPlus;

const DISCS: [&str; 14] = [
    "Earth",
    "Kronos",
    "Risa",
    "Izar",
    "Argo",
    "Rog",
    "Janus VI",
    "Pulsar",
    "The Badlands",
    "Paulson Nebula",
    "Electrokinetic Cloud",
    "Transwarp Hub",
    "Transwarp Conduit A",
    "Transwarp Conduit B",
];
const TARGETS: [Target; 6] = [
    Target::DevelopedSystem,
    Target::Starbase,
    Target::HomeSystem,
    Target::BorgWorld,
    Target::Ship,
    Target::Cube,
];

pub(super) struct Sample {
    pub(super) state: State,
    pub(super) cube: Sector,
    pub(super) heading: Heading,
    pub(super) dice: Dice,
}

pub(super) fn sample(seed: u64) -> Sample {
    let (mut dice, mut state) = (Dice::seed_from_u64(seed), State::default());
    for (player, home) in [("federation", "Earth"), ("klingon", "Kronos")] {
        state.apply(&Change::Seated { player: player.into(), name: String::new(), home: home.into() });
    }
    let mut systems = DISCS.map(SystemId::new).to_vec();
    systems.shuffle(&mut dice);
    systems.truncate(dice.random_range(5..=11));
    for &system in &systems {
        state.apply(&Change::SystemPlaced { system, mm: None });
        if state.systems[&system].is_planet() && dice.random_bool(0.2) {
            state.apply(&Change::SystemSet { system, feature: Feature::Spire(Some(Spire::default())) });
        }
    }
    let longest: u8 = dice.random_range(2..=4);
    for index in 1..systems.len() + dice.random_range(0..5) {
        let from = systems[index % systems.len()];
        let to = systems[..index.min(systems.len())].choose(&mut dice).copied();
        let to = to.filter(|&to| to != from && dice.random_bool(0.92));
        let lane = Lane { from, to, sectors: dice.random_range(2..=longest), degrees: 0 };
        state.apply(&Change::LaneSet { id: state.next_lane_id(), lane });
    }
    let sectors: Vec<Sector> = state.sectors().collect();
    sectors.iter().for_each(|&at| scatter(&mut state, at, &mut dice));
    let mut anywhere = || {
        let system: Sector = (*systems.choose(&mut dice).unwrap()).into();
        if dice.random_bool(0.7) { system } else { *sectors.choose(&mut dice).unwrap() }
    };
    let cubes = [anywhere(), anywhere(), anywhere()];
    cubes.iter().take(dice.random_range(1..=3)).for_each(|&at| state.apply(&Change::CubePlaced { at }));
    state.apply(&Change::BorgCounted { counter: BorgCounter::Reshuffles, to: dice.random_range(0..=2) });
    let heading = Heading { target: *TARGETS.choose(&mut dice).unwrap(), warp: dice.random_range(1..=3) };
    Sample { state, cube: cubes[0], heading, dice }
}

/// Replaces the players' pieces in a Sector with random ones.
pub(super) fn scatter(state: &mut State, at: Sector, dice: &mut Dice) {
    state.ships.retain(|group, _| group.at != at);
    if dice.random_bool(0.12) {
        let (fleet, warp) = (dice.random_bool(0.4).then(|| "1B".into()), dice.random_bool(0.15).into());
        state.apply(&Change::ShipsPlaced {
            group: Group { at, owner: "klingon".into(), fleet, warp },
            count: 3,
        });
    }
    if let Some(system) = at.system().and_then(|it| state.systems.get_mut(&it))
        && system.is_planet()
        && system.spire.is_none()
    {
        system.nodes = Resource::Production.times(dice.random_bool(0.5).into());
        system.starbase = dice.random_bool(0.3).then(Starbase::default);
    }
}
