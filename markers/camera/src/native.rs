//! Real cameras, through nokhwa.

use std::sync::mpsc;

use nokhwa::utils::{
    ApiBackend, CameraFormat, CameraIndex, FrameFormat, RequestedFormat, RequestedFormatType, Resolution,
};
use nokhwa::{Camera, NokhwaError};
use viewscreen_markers::capture::{CameraId, CaptureError, ListedCamera};

use crate::driver::{Driver, Platform, Stream};
use crate::faults::cause_of;
use crate::locks::Controls;
use crate::modes::Mode;
use crate::pixels::{Encoding, Packing, RawFrame};

pub(crate) struct Native;

impl Driver for Native {
    type Stream = Camera;

    fn platform(&self) -> Platform {
        match std::env::consts::OS {
            "macos" => Platform::MacOs,
            "windows" => Platform::Windows,
            _ => Platform::Linux,
        }
    }

    fn has_permission(&self) -> bool {
        nokhwa::nokhwa_check()
    }

    fn ask_permission(&self) -> bool {
        let (sender, answer) = mpsc::channel();
        nokhwa::nokhwa_initialize(move |granted| sender.send(granted).unwrap_or_default());
        answer.recv().unwrap_or(false)
    }

    fn cameras(&self) -> Result<Vec<ListedCamera>, CaptureError> {
        let listed = nokhwa::query(ApiBackend::Auto).map_err(cause)?.into_iter().filter_map(|info| {
            let id =
                CameraId { name: info.human_name().trim().to_owned(), index: info.index().as_index().ok()? };
            let captures = cfg_select! {
                target_os = "linux" => { super::linux::captures(id.index) }
                _ => { Ok(true) }
            };
            (captures != Ok(false)).then(|| ListedCamera { id, problem: captures.err() })
        });
        Ok(listed.collect())
    }

    #[cfg(target_os = "linux")]
    fn modes(&self, index: u32) -> Result<Vec<Mode>, CaptureError> {
        super::linux::modes(index)
    }

    /// Format by format, since nokhwa's own list stops at two formats on Windows, and MJPEG is often the third.
    #[cfg(not(target_os = "linux"))]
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
        #[cfg(target_os = "linux")]
        super::linux::preset(index, mode)?;
        let Mode { size: [width, height], encoding: wanted, rate } = mode;
        let resolution = Resolution::new(width, height);
        // On Windows a rate of 0 matches any, which is the only way to ask for one such as 29.97.
        let rate = rate.or((self.platform() == Platform::Windows).then_some(0));
        let request = match FORMATS.into_iter().find(|&format| encoding(format) == wanted).zip(rate) {
            Some((format, rate)) => RequestedFormatType::Exact(CameraFormat::new(resolution, format, rate)),
            None => RequestedFormatType::HighestResolution(resolution),
        };
        let mut camera = camera(index, request)?;
        camera.open_stream().map_err(cause)?;
        Ok(camera)
    }
}

impl Stream for Camera {
    /// Not `frame_raw`, which on macOS never empties its queue.
    fn frame(&mut self) -> Result<RawFrame, CaptureError> {
        let buffer = Camera::frame(self).map_err(cause)?;
        let packing = Packing {
            size: [buffer.resolution().width(), buffer.resolution().height()],
            encoding: encoding(buffer.source_frame_format()),
            padded_rows: cfg!(target_os = "macos"),
        };
        Ok(RawFrame { packing, bytes: buffer.buffer().to_vec() })
    }

    fn controls(&self) -> Option<Box<dyn Controls>> {
        cfg_select! {
            target_os = "linux" => { super::locks::video4linux::open(self.info()) }
            target_os = "macos" => { super::locks::av_foundation::open(self.info()) }
            windows => { super::locks::media_foundation::open(self.info()) }
            _ => { None }
        }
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
