//! Which resolution, format and rate to ask a camera for.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};
use viewscreen_markers::capture::CaptureError;

use crate::driver::{Driver, Platform};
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
    /// `None` leaves the rate to the library, and on macOS the format too.
    pub(crate) rate: Option<u32>,
}

/// Best first. nokhwa's own choosers are no use: one picks the size before the format, so that it can
/// end on 2 frames a second, and the other needs the exact size to exist.
pub(crate) fn candidates(
    driver: &impl Driver,
    index: u32,
    max_height_px: u32,
) -> Result<Vec<Mode>, CaptureError> {
    let guessed = |encoding, rate| COMMON_SIZES.map(|size| Mode { size, encoding, rate });
    let mut modes = match driver.platform() {
        Platform::Linux => driver.modes(index)?,
        // Its list mislabels formats, and asking for NV12 gives a 10-bit one.
        Platform::MacOs => [guessed(Encoding::Yuyv, Some(BEST_RATE)), guessed(Encoding::Yuyv, None)].concat(),
        // Its list leaves out fractional rates such as 29.97, so the sizes that it lacks are guessed at.
        Platform::Windows => {
            let mut modes = match driver.modes(index) {
                Err(CaptureError::Unsupported(_)) => Vec::new(),
                listed => listed?,
            };
            let tallest = modes.iter().map(|mode| mode.size[1]).max();
            let is_likely = |mode: &Mode| tallest.is_none_or(|px| px < mode.size[1] && mode.size[1] <= 1080);
            let encodings = [Encoding::Mjpeg, Encoding::Nv12, Encoding::Yuyv];
            modes
                .extend(encodings.into_iter().flat_map(|encoding| guessed(encoding, None)).filter(is_likely));
            modes
        }
    };
    modes.sort_by_key(|mode| rank(mode, max_height_px));
    // A second rate seldom works where the first did not, and each failure can cost seconds.
    modes.dedup_by_key(|mode| (mode.size, mode.encoding, mode.rate.is_some()));
    Ok(modes)
}

fn rank(&Mode { size: [width, height], encoding, rate }: &Mode, max_height_px: u32) -> impl Ord + use<> {
    let pixels = u64::from(width) * u64::from(height);
    let too_slow = rate.is_some_and(|rate| rate < USABLE_RATE);
    let too_large_by = if height > max_height_px { pixels } else { 0 };
    (
        too_slow,
        too_large_by,
        Reverse(pixels),
        encoding,
        rate.map_or(u32::MAX, |rate| rate.abs_diff(BEST_RATE)),
    )
}
