//! Passing over most of a still table's frames undecoded, so that a laptop lasts the evening.

use std::time::{Duration, Instant};

/// A hand takes longer than this to move a piece.
const NAP: Duration = Duration::from_millis(1100);
/// An arm in view changes a compressed frame's length by more than this share. Noise does not.
const LENGTH_SLACK: f32 = 0.01;

#[derive(Debug, Default)]
pub struct Doze {
    /// Whether whoever takes the frames has nothing to do.
    pub is_idle: bool,
    /// The time and the length in bytes of the last frame that was wanted.
    last: Option<(Instant, usize)>,
}

impl Doze {
    pub fn wants(&mut self, time: Instant, bytes: usize) -> bool {
        let is_more_of_the_same = |(then, usual): (Instant, usize)| {
            time.saturating_duration_since(then) < NAP
                && bytes.abs_diff(usual) as f32 <= LENGTH_SLACK * usual as f32
        };
        let is_wanted = !(self.is_idle && self.last.is_some_and(is_more_of_the_same));
        if is_wanted {
            self.last = Some((time, bytes));
        }
        is_wanted
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::capture::FRAME_INTERVAL;

    fn wanted(is_idle: bool, lengths: [usize; 8]) -> Vec<u32> {
        let (mut doze, start) = (Doze { is_idle, ..Doze::default() }, Instant::now());
        (0..8).filter(|&frame| doze.wants(start + FRAME_INTERVAL * frame, lengths[frame as usize])).collect()
    }

    #[test]
    fn only_an_idle_reader_misses_frames_and_never_one_of_another_length() {
        assert_eq!(wanted(false, [1000; 8]).len(), 8);
        assert_eq!(wanted(true, [1000, 1004, 997, 1000, 1002, 1000, 1000, 1000]), [0, 6]);
        assert_eq!(wanted(true, [1000, 1004, 950, 1000, 1002, 1000, 1000, 1000]), [0, 2, 3]);
    }
}
