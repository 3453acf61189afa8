//! Cameras on Linux. nokhwa lists them; it cannot open one with a fractional rate, several planes or padded rows.

mod device;
mod stream;

use device::Device;
use nokhwa::utils::ApiBackend;
use stream::Buffers;
use v4l::FourCC;
use v4l::frameinterval::FrameIntervalEnum;
use v4l::framesize::FrameSizeEnum;
use v4l::video::Capture;
use viewscreen_markers::capture::{CameraId, CaptureError, ListedCamera};

use crate::driver::{Driver, Stream};
use crate::faults::cause_of;
use crate::locks::Controls;
use crate::modes::{BEST_RATE, COMMON_SIZES, Mode};
use crate::pixels::{Encoding, Packing, RawFrame};

/// Those with an `M` keep each plane in a buffer of its own.
const CODES: [(Encoding, &[u8; 4]); 11] = [
    (Encoding::Mjpeg, b"MJPG"),
    (Encoding::Mjpeg, b"JPEG"),
    (Encoding::Nv12, b"NV12"),
    (Encoding::Nv12, b"NM12"),
    (Encoding::Yu12, b"YU12"),
    (Encoding::Yu12, b"YM12"),
    (Encoding::Yuyv, b"YUYV"),
    (Encoding::Uyvy, b"UYVY"),
    (Encoding::Rgb, b"RGB3"),
    (Encoding::Bgr, b"BGR3"),
    (Encoding::Grey, b"GREY"),
];

pub(crate) struct Video4Linux;

pub(crate) struct Camera {
    /// Dropped before the device.
    buffers: Buffers,
    device: Device,
    packing: Packing,
    strides: Vec<usize>,
    index: u32,
}

fn cause(error: std::io::Error) -> CaptureError {
    cause_of(&error.to_string())
}

fn encoding_of(code: FourCC) -> Option<Encoding> {
    CODES.into_iter().find(|it| *it.1 == code.repr).map(|it| it.0)
}

impl Driver for Video4Linux {
    type Stream = Camera;

    /// Metadata nodes and codecs are listed too, and are no cameras.
    fn cameras(&self) -> Result<Vec<ListedCamera>, CaptureError> {
        let listed = nokhwa::query(ApiBackend::Auto).map_err(|error| cause_of(&error.to_string()))?;
        let camera = |info: nokhwa::utils::CameraInfo| {
            let id =
                CameraId { name: info.human_name().trim().to_owned(), index: info.index().as_index().ok()? };
            let problem = Device::open(id.index).transpose()?.map_err(cause).err();
            Some(ListedCamera { id, problem })
        };
        Ok(listed.into_iter().filter_map(camera).collect())
    }

    fn modes(&self, index: u32) -> Result<Vec<Mode>, CaptureError> {
        let device = Device::open(index).map_err(cause)?.ok_or(CaptureError::Unplugged)?;
        let (present, mut modes) = (device.format().map_err(cause)?.size, Vec::new());
        for (code, encoding) in device.codes().into_iter().filter_map(|it| Some((it, encoding_of(it)?))) {
            for size in sizes(&device, code, present) {
                modes.extend(rates(&device, code, size).into_iter().map(|rate| Mode {
                    size,
                    encoding,
                    rate,
                }));
            }
        }
        Ok(modes)
    }

    fn open(&self, index: u32, mode: Mode) -> Result<Camera, CaptureError> {
        let device = Device::open(index).map_err(cause)?.ok_or(CaptureError::Unplugged)?;
        let refused = |code: &dyn ToString| CaptureError::Unsupported(code.to_string());
        let code = device.codes().into_iter().find(|&it| encoding_of(it) == Some(mode.encoding));
        // The driver answers with the nearest that it has.
        let format = device.set_format(code.ok_or(refused(&"it has changed"))?, mode.size).map_err(cause)?;
        let usual = Packing::usual(format.size, encoding_of(format.code).ok_or(refused(&format.code))?);
        // It takes the nearest rate too, or has only one.
        _ = device.set_rate(mode.rate.unwrap_or(BEST_RATE));
        let has_video_levels = format.has_video_levels.unwrap_or(usual.has_video_levels);
        let packing = Packing { has_video_levels, is_bt709: format.is_bt709, ..usual };
        let buffers = Buffers::start(&device).map_err(cause)?;
        Ok(Camera { buffers, device, packing, strides: format.strides, index })
    }
}

impl Stream for Camera {
    fn frame(&mut self) -> Result<RawFrame, CaptureError> {
        let unpad = |planes: Vec<&[u8]>| {
            RawFrame::unpadded(
                self.packing,
                &Vec::from_iter(planes.into_iter().zip(self.strides.iter().copied())),
            )
        };
        self.buffers.next(&self.device, unpad).map_err(cause)
    }

    fn controls(&self) -> Option<Box<dyn Controls>> {
        // A second handle on a device may set its controls while the first one streams.
        Some(Box::new(v4l::Device::new(self.index as usize).ok()?))
    }
}

/// A capture card may list none, and then has the size of its signal.
fn sizes(device: &Device, code: FourCC, present: [u32; 2]) -> Vec<[u32; 2]> {
    let listed = device.node.enum_framesizes(code).unwrap_or_default().into_iter();
    let sizes = Vec::from_iter(listed.flat_map(|listed| match listed.size {
        FrameSizeEnum::Discrete(size) => vec![[size.width, size.height]],
        FrameSizeEnum::Stepwise(range) => {
            let fits = |size: &[u32; 2]| size[0] <= range.max_width && size[1] <= range.max_height;
            COMMON_SIZES.into_iter().filter(fits).chain([present]).collect()
        }
    }));
    if sizes.is_empty() { vec![present] } else { sizes }
}

/// To the nearest whole number, so 29.97 is 30.
fn rates(device: &Device, code: FourCC, [width, height]: [u32; 2]) -> Vec<Option<u32>> {
    let rate = |seconds: v4l::Fraction| {
        (seconds.numerator > 0)
            .then(|| (f64::from(seconds.denominator) / f64::from(seconds.numerator)).round() as u32)
    };
    let listed = device.node.enum_frameintervals(code, width, height).unwrap_or_default().into_iter();
    let rates = Vec::from_iter(listed.map(|listed| match listed.interval {
        FrameIntervalEnum::Discrete(seconds) => rate(seconds),
        FrameIntervalEnum::Stepwise(range) => rate(range.min).map(|fastest| fastest.min(BEST_RATE)),
    }));
    if rates.is_empty() { vec![None] } else { rates }
}
