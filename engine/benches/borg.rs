//! Times one Activation, and the threat view, on crowded 77-disc maps.
#![expect(clippy::unwrap_used, reason = "a benchmark that cannot run should say so loudly")]

use criterion::{Criterion, criterion_group, criterion_main};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use viewscreen_engine::{
    Activate, Case, Chance, Change, Deck, Feature, Game, Lane, Order, Piece, Resource, Sector, Silent,
    SystemId, Topic,
};

#[path = "support/allocator.rs"]
mod allocator;
#[path = "support/ranks.rs"]
mod ranks;

const MAPS: u64 = 10;
const ACTIVATIONS_PER_MAP: usize = 100;
const DISCS: usize = 77;
const START: &str = r#"
    turn = "borg"
    phase = "command"
    area = { rectangle = { centre = [0, 0], width_mm = 2000, height_mm = 1400 } }
    players = [{ faction = "federation" }, { faction = "klingon" }, { faction = "romulan" }, { faction = "ferengi" }]
    systems = [
        { name = "Transwarp Hub", mm = [0, 0] },
        { name = "Earth", mm = [600, 400] },
        { name = "Kronos", mm = [-600, 400] },
        { name = "Romulus", mm = [-600, -400] },
        { name = "Ferenginar", mm = [600, -400] },
    ]"#;

/// Grows a map at random from the Hub and the Home Systems. The unused Home Systems stand in for some
/// discs, so that the stack is not empty at the end.
fn grow(rng: &mut Xoshiro256PlusPlus) -> Game {
    let mut game = Case::parse(START).unwrap().into_game();
    while game.state().systems().count() < DISCS {
        let state = game.state();
        let spare = state.catalogue().discs().find(|disc| disc.home.is_some() && !state.is_on_map(disc.name));
        let system =
            spare.map_or_else(|| state.drawable(Deck::Discs).choose(rng).unwrap().system(), |disc| disc.name);
        let open: Vec<SystemId> =
            state.systems().map(|it| it.id).filter(|&it| state.free_lane_slots(it) > 0).collect();
        let (from, sectors, degrees) =
            (*open.choose(rng).unwrap(), rng.random_range(2..=4), rng.random_range(0..360));
        let (mut layout, id) = (state.layout(), state.next_lane_id());
        let mm = layout.discs[&from].towards(degrees, layout.sizes.span_mm(sectors));
        let lane = Lane { from, to: Some(system), sectors, degrees };
        layout.discs.insert(system, mm);
        layout.lanes.insert(id, lane);
        if layout.has_room(Piece::Disc(system)) && layout.has_room(Piece::Lane(id)) {
            let nodes = Feature::Nodes(Resource::Production.times(rng.random_bool(0.1).into()));
            let placed = Change::SystemPlaced { system, mm: Some(mm) };
            let changes =
                vec![placed, Change::LaneSet { id, lane }, Change::SystemSet { system, feature: nodes }];
            game.correct(changes, "", &mut Silent).unwrap();
        }
    }
    game
}

fn borg(criterion: &mut Criterion) {
    let mut trials = Vec::new();
    for seed in 0..MAPS {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let map = grow(&mut rng);
        let systems: Vec<Sector> = map.state().systems().map(|it| it.id.into()).collect();
        for _ in 0..ACTIVATIONS_PER_MAP {
            let (mut game, cube) = (map.clone(), *systems.choose(&mut rng).unwrap());
            game.correct(vec![Change::CubePlaced { at: cube }], "", &mut Silent).unwrap();
            trials.push((game, cube, rng.random()));
        }
    }
    let positions = trials.iter().step_by(50).map(|trial| trial.0.state().clone()).collect();
    ranks::bench(criterion, "one Cube's threat", positions, [50, 100], |state| state.threats());
    ranks::bench(criterion, "Activation", trials, [50, 99], |(game, cube, seed)| {
        let mut chance = Chance::new(Xoshiro256PlusPlus::seed_from_u64(*seed));
        (chance.by_lot, chance.by_default) = (vec![Topic::BorgTie], vec![Topic::BorgLane]);
        game.play(Order::new("federation".into(), Activate { cube: *cube }), &mut chance).unwrap();
    });
}

criterion_group! { name = benches; config = Criterion::default().sample_size(10); targets = borg }
criterion_main!(benches);
