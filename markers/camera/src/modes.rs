//! Which resolution, format and rate to ask a camera for.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};
use viewscreen_markers::capture::CaptureError;

use crate::driver::Driver;
use crate::pixels::Encoding;

/// Anything slower cannot keep up with the tracker.
const USABLE_RATE: u32 = 5;
/// Faster modes have shorter exposures and more compression, for frames that would be thrown away.
pub(crate) const BEST_RATE: u32 = 30;
pub(crate) const COMMON_SIZES: [[u32; 2]; 5] =
    [[3840, 2160], [2560, 1440], [1920, 1080], [1280, 720], [640, 480]];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Mode {
    pub(crate) size: [u32; 2],
    pub(crate) encoding: Encoding,
    /// `None` leaves the rate to the driver.
    pub(crate) rate: Option<u32>,
}

/// Best first. nokhwa's own choosers are no use: one picks the size before the format, so that it can
/// end on 2 frames a second, and the other needs the exact size to exist.
pub(crate) fn candidates(
    driver: &impl Driver,
    index: u32,
    max_height_px: u32,
) -> Result<Vec<Mode>, CaptureError> {
    let mut modes = match driver.modes(index) {
        Err(CaptureError::Unsupported(_)) if driver.hides_fractional_rates() => Vec::new(),
        listed => listed?,
    };
    if driver.hides_fractional_rates() {
        // The sizes that the list lacks are guessed at.
        let guessed = |encoding| COMMON_SIZES.map(|size| Mode { size, encoding, rate: None });
        let tallest = modes.iter().map(|mode| mode.size[1]).max();
        let is_likely = |mode: &Mode| tallest.is_none_or(|px| px < mode.size[1] && mode.size[1] <= 1080);
        modes.extend(
            [Encoding::Mjpeg, Encoding::Nv12, Encoding::Yuyv].into_iter().flat_map(guessed).filter(is_likely),
        );
    }
    Ok(ranked(modes, max_height_px))
}

pub(crate) fn ranked(mut modes: Vec<Mode>, max_height_px: u32) -> Vec<Mode> {
    modes.sort_by_key(|mode| rank(mode, max_height_px));
    // A second rate seldom works where the first did not, and each failure can cost seconds.
    modes.dedup_by_key(|mode| (mode.size, mode.encoding, mode.rate.is_some()));
    modes
}

fn rank(&Mode { size: [width, height], encoding, rate }: &Mode, max_height_px: u32) -> impl Ord + use<> {
    let pixels = u64::from(width) * u64::from(height);
    let too_slow = rate.is_some_and(|rate| rate < USABLE_RATE);
    let too_large_by = if height > max_height_px { pixels } else { 0 };
    (
        too_slow,
        too_large_by,
        // The pieces are told apart by colour.
        encoding == Encoding::Grey,
        Reverse(pixels),
        encoding,
        rate.map_or(u32::MAX, |rate| rate.abs_diff(BEST_RATE)),
    )
}
