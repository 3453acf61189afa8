//! Sharing work between the processor's cores.

use std::num::NonZeroUsize;
use std::sync::LazyLock;
use std::thread;

/// The work done on each item, in order. No thread is started for fewer than `least` items.
pub fn shared_out<I: Sync, O: Send>(items: &[I], least: usize, work: impl Fn(&I) -> O + Sync) -> Vec<O> {
    // Asking reads files on Linux.
    static CORES: LazyLock<usize> =
        LazyLock::new(|| thread::available_parallelism().map_or(1, NonZeroUsize::get));
    let mut shares = items.chunks(items.len().div_ceil(*CORES).max(least).max(1));
    let (own, work) =
        (shares.next().unwrap_or_default(), |share: &[I]| Vec::from_iter(share.iter().map(&work)));
    thread::scope(|scope| {
        let others = Vec::from_iter(shares.map(|share| scope.spawn(move || work(share))));
        let mut done = work(own);
        done.extend(
            others.into_iter().flat_map(|it| it.join().unwrap_or_else(|it| std::panic::resume_unwind(it))),
        );
        done
    })
}
