//! Times the rules on a map of all 77 discs, and the odds of large battles.
#![expect(clippy::unwrap_used, reason = "a benchmark that cannot run should say so loudly")]

use criterion::{Criterion, SamplingMode, criterion_group, criterion_main};
use viewscreen_engine::Case;

#[path = "support/allocator.rs"]
mod allocator;
#[path = "support/full_map.rs"]
mod full_map;
#[path = "support/ranks.rs"]
mod ranks;

fn legal_actions(criterion: &mut Criterion) {
    let map = |seed| Case::parse(&full_map::case(seed)).unwrap().into_game().state().clone();
    ranks::bench(criterion, "legal actions", (0..50).map(map).collect(), [50, 100], |state| {
        state.legal_orders(state.acting_player())
    });
}

fn odds(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("odds");
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    for ships in [20, 200, 400, 999] {
        let text = format!(
            r#"players = [{{ faction = "romulan", weapons = 1 }}, {{ faction = "klingon", shields = 1 }}]
            ships = [{{ owner = "romulan", at = "Risa", count = {ships} }}, {{ owner = "klingon", at = "Risa", count = {ships} }}]
            steps = [{{ do = "battle", at = "Risa" }}]"#
        );
        let (outcome, order) = Case::parse(&text).unwrap().run_up_to_last().unwrap();
        let (state, order) = (outcome.game.state(), order.unwrap());
        group.bench_function(format!("{ships} Ships a side"), |bencher| bencher.iter(|| state.odds(&order)));
    }
}

criterion_group!(benches, legal_actions, odds);
criterion_main!(benches);
