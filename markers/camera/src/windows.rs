//! Cameras on Windows, through nokhwa.

use nokhwa::utils::{
    ApiBackend, CameraFormat, CameraIndex, FrameFormat, RequestedFormat, RequestedFormatType, Resolution,
};
use nokhwa::{Camera, NokhwaError};
use viewscreen_markers::capture::{CameraId, CaptureError, ListedCamera};

use crate::driver::{Driver, Stream};
use crate::faults::cause_of;
use crate::locks::Controls;
use crate::modes::Mode;
use crate::pixels::{Encoding, Packing, RawFrame};

pub(crate) struct MediaFoundation;

impl Driver for MediaFoundation {
    type Stream = Camera;

    fn hides_fractional_rates(&self) -> bool {
        true
    }

    fn cameras(&self) -> Result<Vec<ListedCamera>, CaptureError> {
        let listed = nokhwa::query(ApiBackend::Auto).map_err(cause)?.into_iter().filter_map(|info| {
            let id =
                CameraId { name: info.human_name().trim().to_owned(), index: info.index().as_index().ok()? };
            Some(ListedCamera { id, problem: None })
        });
        Ok(listed.collect())
    }

    /// Format by format, since nokhwa's own list stops at two formats, and MJPEG is often the third.
    fn modes(&self, index: u32) -> Result<Vec<Mode>, CaptureError> {
        let (mut camera, mut modes): (Camera, Vec<Mode>) =
            (camera(index, RequestedFormatType::None)?, Vec::new());
        for format in FORMATS {
            let listed = camera.compatible_list_by_resolution(format).map_err(cause)?;
            for (size, rates) in std::collections::BTreeMap::from_iter(listed) {
                let (size, encoding) = ([size.width(), size.height()], encoding(format));
                modes.extend(rates.into_iter().map(|rate| Mode { size, encoding, rate: Some(rate) }));
            }
        }
        Ok(modes)
    }

    /// Always a fresh camera: changing the format of a running one leaves nokhwa with the old size.
    fn open(&self, index: u32, mode: Mode) -> Result<Camera, CaptureError> {
        let Mode { size: [width, height], encoding: wanted, rate } = mode;
        let resolution = Resolution::new(width, height);
        let format = FORMATS.into_iter().find(|&format| encoding(format) == wanted);
        let format = format.ok_or_else(|| CaptureError::Unsupported(format!("{wanted:?}")))?;
        // A rate of 0 matches any, which is the only way to ask for one such as 29.97.
        let request = RequestedFormatType::Exact(CameraFormat::new(resolution, format, rate.unwrap_or(0)));
        let mut camera = camera(index, request)?;
        camera.open_stream().map_err(cause)?;
        Ok(camera)
    }
}

impl Stream for Camera {
    fn frame(&mut self) -> Result<RawFrame, CaptureError> {
        let buffer = Camera::frame(self).map_err(cause)?;
        let size = [buffer.resolution().width(), buffer.resolution().height()];
        let packing = Packing::usual(size, encoding(buffer.source_frame_format()));
        Ok(RawFrame { packing, bytes: buffer.buffer().to_vec() })
    }

    fn controls(&self) -> Option<Box<dyn Controls>> {
        crate::locks::media_foundation::open(self.info())
    }
}

const FORMATS: [FrameFormat; 6] = [
    FrameFormat::MJPEG,
    FrameFormat::NV12,
    FrameFormat::YUYV,
    FrameFormat::RAWRGB,
    FrameFormat::RAWBGR,
    FrameFormat::GRAY,
];

fn encoding(format: FrameFormat) -> Encoding {
    match format {
        FrameFormat::MJPEG => Encoding::Mjpeg,
        FrameFormat::NV12 => Encoding::Nv12,
        FrameFormat::YUYV => Encoding::Yuyv,
        FrameFormat::RAWRGB => Encoding::Rgb,
        FrameFormat::RAWBGR => Encoding::Bgr,
        FrameFormat::GRAY => Encoding::Grey,
    }
}

fn camera(index: u32, request: RequestedFormatType) -> Result<Camera, CaptureError> {
    Camera::new(CameraIndex::Index(index), RequestedFormat::with_formats(request, &FORMATS)).map_err(cause)
}

fn cause(error: NokhwaError) -> CaptureError {
    cause_of(&error.to_string())
}
