//! Real cameras, through nokhwa.

use std::sync::mpsc;

use nokhwa::utils::{
    ApiBackend, CameraFormat, CameraIndex, ControlValueSetter, FrameFormat, KnownCameraControl,
    RequestedFormat, RequestedFormatType, Resolution,
};
use nokhwa::{Camera, NokhwaError};

use super::driver::{Driver, Platform, Stream};
use super::locks::FOCUS;
use super::modes::Mode;
use super::pixels::{Encoding, Packing, RawFrame};
use super::{CameraId, CaptureError, ListedCamera};

pub(super) struct Native;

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
            let captures = captures(id.index);
            (captures != Ok(false)).then(|| ListedCamera { id, problem: captures.err() })
        });
        Ok(listed.collect())
    }

    fn modes(&self, index: u32) -> Result<Vec<Mode>, CaptureError> {
        let formats = camera(index, RequestedFormatType::None)?.compatible_camera_formats().map_err(cause)?;
        let mode = |format: &CameraFormat| Mode {
            size: [format.width(), format.height()],
            encoding: encoding(format.format()),
            rate: Some(format.frame_rate()),
        };
        Ok(formats.iter().map(mode).collect())
    }

    /// Always a fresh camera: changing the format of a running one leaves nokhwa with the old size.
    fn open(
        &self,
        index: u32,
        Mode { size: [width, height], encoding: wanted, rate }: Mode,
    ) -> Result<Camera, CaptureError> {
        let resolution = Resolution::new(width, height);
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

    fn control(&self, id: u32) -> Option<i64> {
        match self.camera_control(KnownCameraControl::Other(id.into())).ok()?.value() {
            ControlValueSetter::Integer(value) => Some(value),
            ControlValueSetter::Boolean(value) => Some(value.into()),
            _ => None,
        }
    }

    /// nokhwa reads the value back, and fails unless its type matches too.
    fn set_control(&mut self, id: u32, value: i64) -> bool {
        let value = if id == FOCUS.mode_id {
            ControlValueSetter::Boolean(value != 0)
        } else {
            ControlValueSetter::Integer(value)
        };
        self.set_camera_control(KnownCameraControl::Other(id.into()), value).is_ok()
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
    CaptureError::from_driver(&error.to_string())
}

/// Linux lists metadata nodes as cameras. Asking nokhwa would change the format of a camera in use.
#[cfg(target_os = "linux")]
fn captures(index: u32) -> Result<bool, CaptureError> {
    use v4l::video::Capture;
    let device =
        v4l::Device::new(index as usize).map_err(|error| CaptureError::from_driver(&error.to_string()))?;
    Ok(device.enum_formats().is_ok_and(|formats| !formats.is_empty()))
}

#[cfg(not(target_os = "linux"))]
fn captures(_index: u32) -> Result<bool, CaptureError> {
    Ok(true)
}
