//! What nokhwa gets wrong on Linux, asked of the kernel directly.

use v4l::frameinterval::FrameIntervalEnum;
use v4l::framesize::FrameSizeEnum;
use v4l::video::Capture;
use v4l::video::capture::Parameters;
use v4l::{Device, Format, FourCC};
use viewscreen_markers::capture::CaptureError;

use crate::faults::cause_of;
use crate::modes::{BEST_RATE, COMMON_SIZES, Mode};
use crate::pixels::Encoding;

const CODES: [(Encoding, &[u8; 4]); 5] = [
    (Encoding::Mjpeg, b"MJPG"),
    (Encoding::Nv12, b"NV12"),
    (Encoding::Yuyv, b"YUYV"),
    (Encoding::Rgb, b"RGB3"),
    (Encoding::Bgr, b"BGR3"),
];

fn device(index: u32) -> Result<Device, CaptureError> {
    Device::new(index as usize).map_err(cause)
}

fn cause(error: std::io::Error) -> CaptureError {
    cause_of(&error.to_string())
}

/// Metadata nodes are listed as cameras too. Asking nokhwa would change the format of a camera in use.
pub(crate) fn captures(index: u32) -> Result<bool, CaptureError> {
    Ok(device(index)?.enum_formats().is_ok_and(|formats| !formats.is_empty()))
}

/// nokhwa lists 7.5 frames a second as 15, and then cannot open it.
pub(crate) fn modes(index: u32) -> Result<Vec<Mode>, CaptureError> {
    let (device, mut modes): (Device, Vec<Mode>) = (device(index)?, Vec::new());
    for (encoding, code) in CODES {
        for size in sizes(&device, FourCC::new(code)) {
            let rates = whole_rates(&device, FourCC::new(code), size);
            modes.extend(rates.into_iter().map(|rate| Mode { size, encoding, rate: Some(rate) }));
        }
    }
    Ok(modes)
}

fn sizes(device: &Device, code: FourCC) -> Vec<[u32; 2]> {
    let listed = device.enum_framesizes(code).unwrap_or_default().into_iter();
    let sizes = listed.flat_map(|listed| match listed.size {
        FrameSizeEnum::Discrete(size) => vec![[size.width, size.height]],
        FrameSizeEnum::Stepwise(range) => Vec::from_iter(
            COMMON_SIZES.into_iter().filter(|size| size[0] <= range.max_width && size[1] <= range.max_height),
        ),
    });
    sizes.collect()
}

fn whole_rates(device: &Device, code: FourCC, [width, height]: [u32; 2]) -> Vec<u32> {
    let listed = device.enum_frameintervals(code, width, height).unwrap_or_default().into_iter();
    let rates = listed.filter_map(|listed| match listed.interval {
        FrameIntervalEnum::Discrete(seconds) => (seconds.numerator == 1).then_some(seconds.denominator),
        FrameIntervalEnum::Stepwise(range) => {
            Some(range.min.denominator.checked_div(range.min.numerator)?.min(BEST_RATE))
        }
    });
    rates.collect()
}

/// nokhwa will not open a camera that another program left at a rate or in a format that it does not know.
pub(crate) fn preset(
    index: u32,
    Mode { size: [width, height], encoding, rate }: Mode,
) -> Result<(), CaptureError> {
    let Some((_, code)) = CODES.into_iter().find(|(known, _)| *known == encoding) else { return Ok(()) };
    let device = device(index)?;
    device.set_format(&Format::new(width, height, FourCC::new(code))).map_err(cause)?;
    // If this is refused and it matters, nokhwa says so.
    _ = device.set_params(&Parameters::with_fps(rate.unwrap_or(BEST_RATE)));
    Ok(())
}
