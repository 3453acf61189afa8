//! Finds where a JPEG ends in a driver's buffer.
//!
//! On Linux nokhwa hands over the whole buffer, and buffers are used again without being cleared. So a frame that
//! was cut short runs on into an earlier one, end marker and all, and may well decode.

use std::collections::{BTreeSet, VecDeque};
use std::hash::{BuildHasher, RandomState};

use viewscreen_markers::jpeg_length;

use crate::pixels::{Encoding, RawFrame};

const REMEMBERED_FRAMES: usize = 256;
const TAIL_BYTES: usize = 128;
/// A plain part of a picture gives the same few bytes in every frame.
const LEAST_VARIETY: usize = 48;

#[derive(Default)]
pub(crate) struct Trimmer {
    hasher: RandomState,
    /// For each recent frame, a hash of its length and tail, and one of all of it.
    recent: VecDeque<(u64, u64)>,
}

impl Trimmer {
    /// A JPEG that has no end of its own is left empty.
    pub(crate) fn trim(&mut self, mut frame: RawFrame) -> RawFrame {
        if frame.packing.encoding == Encoding::Mjpeg {
            frame.bytes.truncate(jpeg_length(&frame.bytes).unwrap_or(0));
            if self.has_borrowed_end(&frame.bytes) {
                frame.bytes.clear();
            }
        }
        frame
    }

    fn has_borrowed_end(&mut self, jpeg: &[u8]) -> bool {
        let is_varied = |tail: &&[u8; TAIL_BYTES]| BTreeSet::from_iter(*tail).len() >= LEAST_VARIETY;
        let Some(tail) = jpeg.last_chunk().filter(is_varied) else { return false };
        let (end, whole) = (self.hasher.hash_one((jpeg.len(), tail)), self.hasher.hash_one(jpeg));
        if let Some(&(_, earlier)) = self.recent.iter().find(|(other, _)| *other == end) {
            return earlier != whole;
        }
        self.recent.truncate(REMEMBERED_FRAMES - 1);
        self.recent.push_front((end, whole));
        false
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::pixels::Packing;
    use viewscreen_markers::Picture;

    #[test]
    fn a_short_frame_over_an_earlier_one_is_dropped_and_a_whole_one_is_not() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        let mut jpeg = |quality| {
            let noise = (0..64 * 64).map(|_| rng.random()).collect();
            Picture::from_luma(64, 64, noise).unwrap().to_jpeg(quality).unwrap()
        };
        let (long, short) = (jpeg(90), jpeg(50));
        let (mut trimmer, mut buffer) = (Trimmer::default(), vec![0; 20_000]);
        let mut deliver = |bytes: &[u8]| {
            buffer[..bytes.len()].copy_from_slice(bytes);
            let packing = Packing { size: [64, 64], encoding: Encoding::Mjpeg, padded_rows: false };
            trimmer.trim(RawFrame { packing, bytes: buffer.clone() }).bytes
        };
        assert!(deliver(&long) == long && deliver(&long) == long);
        assert!(deliver(&short[..short.len() / 2]).is_empty());
        assert!(deliver(&short) == short);
    }
}
