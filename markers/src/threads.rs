//! Sharing work between the processor's cores.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{LazyLock, Mutex, PoisonError, mpsc};
use std::thread::{self, ScopedJoinHandle};

/// Asking reads files on Linux.
static CORES: LazyLock<usize> =
    LazyLock::new(|| thread::available_parallelism().map_or(1, NonZeroUsize::get));

/// The work done on each item, in order. No thread is started for fewer than `least` items.
pub fn shared_out<I: Sync, O: Send>(items: &[I], least: usize, work: impl Fn(&I) -> O + Sync) -> Vec<O> {
    let taken = AtomicUsize::new(0);
    let next = || {
        let place = taken.fetch_add(1, Ordering::Relaxed);
        Some((place, work(items.get(place)?)))
    };
    let drain = || Vec::from_iter(std::iter::from_fn(next));
    thread::scope(|scope| {
        let threads = items.len().div_ceil(least.max(1)).min(*CORES);
        let others =
            Vec::from_iter((1..threads).flat_map(|_| thread::Builder::new().spawn_scoped(scope, drain)));
        in_order(drain(), others).collect()
    })
}

/// The same for items that `list` hands over one by one, so that the work begins before the last is known.
/// A thread is started for each whole `batch`, while there are cores.
pub fn as_they_come<I: Send, O: Send, T>(
    batch: usize,
    list: impl FnOnce(&mut dyn FnMut(I)) -> T,
    work: impl Fn(I) -> O + Sync,
) -> (T, impl Iterator<Item = O>) {
    let (queue, waiting) = mpsc::channel::<(usize, Vec<I>)>();
    let waiting = Mutex::new(waiting);
    let next = || waiting.lock().unwrap_or_else(PoisonError::into_inner).recv().ok();
    let finish = |(place, items): (usize, Vec<I>)| (place, Vec::from_iter(items.into_iter().map(&work)));
    let drain = || Vec::from_iter(std::iter::from_fn(next).map(finish));
    thread::scope(|scope| {
        let (mut others, mut items, mut sent) = (Vec::new(), Vec::new(), 0);
        let listed = list(&mut |item| {
            items.push(item);
            if items.len() >= batch {
                _ = queue.send((sent, std::mem::take(&mut items)));
                sent += 1;
                others.extend(
                    (sent < *CORES).then(|| thread::Builder::new().spawn_scoped(scope, drain).ok()).flatten(),
                );
            }
        });
        _ = queue.send((sent, items));
        drop(queue);
        (listed, in_order(drain(), others).flatten())
    })
}

/// Outcomes, each with its place.
type Done<O> = Vec<(usize, O)>;

fn in_order<O>(
    mut done: Done<O>,
    others: Vec<ScopedJoinHandle<'_, Done<O>>>,
) -> impl Iterator<Item = O> + use<O> {
    for other in others {
        done.extend(other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
    }
    done.sort_by_key(|(place, _)| *place);
    done.into_iter().map(|(_, outcome)| outcome)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shared_work_stays_in_order() {
        for count in [0, 3, 4, 1001] {
            let (listed, done) = as_they_come(4, |hand_over| (0..count).map(hand_over).count(), |it| 2 * it);
            let doubled = Vec::from_iter((0..count).map(|it| 2 * it));
            assert_eq!(shared_out(&Vec::from_iter(0..count), 2, |it| 2 * it), doubled);
            assert_eq!((listed, Vec::from_iter(done)), (count, doubled));
        }
    }
}
