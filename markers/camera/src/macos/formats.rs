//! Choosing among a Mac camera's formats. AVFoundation throws at any rate that is not the chosen format's own.

use std::ops::RangeInclusive;

use crate::modes::{BEST_RATE, Mode};
use crate::pixels::Encoding;

/// The system converts each to the one that is asked of it, so these only rank a camera's formats.
const CODES: [(Encoding, &[u8; 4]); 8] = [
    (Encoding::Mjpeg, b"dmb1"),
    (Encoding::Mjpeg, b"jpeg"),
    (Encoding::Nv12, b"420v"),
    (Encoding::Nv12, b"420f"),
    (Encoding::Yu12, b"y420"),
    (Encoding::Yuyv, b"yuvs"),
    (Encoding::Uyvy, b"2vuy"),
    (Encoding::Bgr, b"BGRA"),
];

pub(super) struct Format {
    pub(super) size: [u32; 2],
    pub(super) code: [u8; 4],
    /// In frames a second. A USB camera's are single values, and seldom whole ones.
    pub(super) rates: Vec<RangeInclusive<f64>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Choice {
    pub(super) mode: Mode,
    /// Indices into the camera's formats, and into that format's rates.
    pub(super) format: usize,
    pub(super) range: usize,
    pub(super) pace: Pace,
}

/// An end of a range is set by the range's own duration, since a rounded one can fall outside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pace {
    Fastest,
    Slowest,
    /// [`BEST_RATE`], which lies well inside.
    Best,
}

/// One for each range of each format. A format of an unknown kind is passed over.
pub(super) fn choices(formats: &[Format]) -> Vec<Choice> {
    let (best, mut choices) = (f64::from(BEST_RATE), Vec::new());
    for (index, Format { size, code, rates }) in formats.iter().enumerate() {
        let Some((encoding, _)) = CODES.into_iter().find(|it| it.1 == code) else { continue };
        for (range, rates) in rates.iter().enumerate() {
            let (pace, rate) = match (*rates.start(), *rates.end()) {
                (_, fastest) if fastest < best + 0.5 => (Pace::Fastest, fastest),
                (slowest, _) if slowest > best - 0.5 => (Pace::Slowest, slowest),
                _ => (Pace::Best, best),
            };
            let mode = Mode { size: *size, encoding, rate: Some(rate.round() as u32) };
            choices.push(Choice { mode, format: index, range, pace });
        }
    }
    choices
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::modes::ranked;

    fn format(size: [u32; 2], code: &[u8; 4], rates: &[f64]) -> Format {
        Format { size, code: *code, rates: rates.iter().map(|&rate| rate..=rate).collect() }
    }

    fn best(formats: &[Format]) -> Choice {
        let all = choices(formats);
        let mode = ranked(all.iter().map(|it| it.mode).collect(), 1080)[0];
        all.into_iter().find(|it| it.mode == mode).unwrap()
    }

    #[test]
    fn a_size_in_two_formats_gets_the_rate_of_the_format_that_is_chosen() {
        let webcam = [
            format([1920, 1080], b"420v", &[30.000_03, 24.000_04, 15.0, 7.500_002, 5.0]),
            format([1920, 1080], b"yuvs", &[5.0]),
            format([2304, 1536], b"yuvs", &[2.0]),
            format([1280, 720], b"420v", &[60.000_24, 30.000_03]),
        ];
        let chosen = best(&webcam);
        assert_eq!((chosen.format, chosen.range, chosen.pace), (0, 0, Pace::Fastest));
        for it in choices(&webcam) {
            let own = webcam[it.format].rates[it.range].end().round() as u32;
            assert_eq!((it.mode.size, it.mode.rate), (webcam[it.format].size, Some(own)));
        }
    }

    #[test]
    fn one_unknown_format_does_not_cost_the_camera() {
        let formats = [format([1920, 1080], b"x420", &[30.0]), format([1920, 1080], b"2vuy", &[29.97])];
        assert_eq!((best(&formats).format, best(&formats).mode.rate), (1, Some(30)));
    }

    #[test]
    fn a_range_is_run_at_30_or_else_at_its_nearer_end() {
        for (rates, pace, rate) in [
            (1.0..=60.0, Pace::Best, 30),
            (15.0..=30.0, Pace::Fastest, 30),
            (50.0..=120.0, Pace::Slowest, 50),
        ] {
            let chosen = best(&[Format { size: [1280, 720], code: *b"420v", rates: vec![rates] }]);
            assert_eq!((chosen.pace, chosen.mode.rate), (pace, Some(rate)));
        }
    }
}
