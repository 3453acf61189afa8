//! A target is about the slow inputs, which a mean over all of them would hide.

use std::hint::black_box;

use criterion::measurement::{Measurement, WallTime};
use criterion::{BatchSize, Criterion};

/// An interruption would put a quick input among the slowest, so each is ranked by the quickest of so many tries.
const TRIES: usize = 3;

/// Measures the inputs at these percentiles of the time taken.
pub(crate) fn bench<I: Clone, O>(
    criterion: &mut Criterion,
    name: &str,
    mut inputs: Vec<I>,
    percentiles: [usize; 2],
    work: impl Fn(&mut I) -> O,
) {
    let time = |input: &I| {
        let (mut input, start) = (input.clone(), WallTime.start());
        black_box(work(&mut input));
        WallTime.end(start)
    };
    inputs.sort_by_cached_key(|input| (0..TRIES).map(|_| time(input)).min());
    for percentile in percentiles {
        let input = &inputs[(inputs.len() - 1) * percentile / 100];
        criterion.bench_function(&format!("{name}/percentile {percentile}"), |bencher| {
            bencher.iter_batched_ref(|| input.clone(), &work, BatchSize::PerIteration);
        });
    }
}
