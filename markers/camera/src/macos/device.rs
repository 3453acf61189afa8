//! Listing a Mac's cameras, and starting one.
#![expect(unsafe_code, reason = "every AVFoundation call is unsafe")]

use std::sync::mpsc;

use objc2::rc::Retained;
use objc2_av_foundation::{
    AVCaptureDevice, AVCaptureDeviceFormat, AVCaptureDeviceInput, AVCaptureSession, AVMediaTypeVideo,
};
use objc2_core_media::{CMTime, CMVideoFormatDescriptionGetDimensions};
use objc2_foundation::NSError;
use viewscreen_markers::capture::{CameraId, CaptureError, ListedCamera};

use super::formats::{Choice, Format, Pace, choices};
use super::frames::Frames;
use crate::driver::{Driver, Stream};
use crate::faults::cause_of;
use crate::locks::{Controls, av_foundation};
use crate::modes::{BEST_RATE, Mode};
use crate::pixels::RawFrame;

pub(crate) struct AvFoundation;

pub(crate) struct Camera {
    device: Retained<AVCaptureDevice>,
    session: Retained<AVCaptureSession>,
    frames: Frames,
}

/// In an order that holds from one call to the next.
fn devices() -> Vec<Retained<AVCaptureDevice>> {
    // SAFETY: the media type is the framework's own constant, and an id is only read.
    unsafe {
        #[expect(deprecated, reason = "its successor needs device types, whose names changed in macOS 14")]
        let listed = AVMediaTypeVideo.map(|video| AVCaptureDevice::devicesWithMediaType(video).to_vec());
        let mut devices = listed.unwrap_or_default();
        devices.sort_by_cached_key(|device| device.uniqueID().to_string());
        devices
    }
}

fn device(index: u32) -> Result<Retained<AVCaptureDevice>, CaptureError> {
    devices().into_iter().nth(index as usize).ok_or(CaptureError::Unplugged)
}

fn describe(format: &AVCaptureDeviceFormat) -> Format {
    // SAFETY: these only read a video format's properties.
    unsafe {
        let (description, ranges) = (format.formatDescription(), format.videoSupportedFrameRateRanges());
        let size = CMVideoFormatDescriptionGetDimensions(&description);
        Format {
            size: [size.width, size.height].map(i32::unsigned_abs),
            code: description.media_sub_type().to_be_bytes(),
            rates: ranges.to_vec().iter().map(|it| it.minFrameRate()..=it.maxFrameRate()).collect(),
        }
    }
}

fn offered(device: &AVCaptureDevice) -> (Vec<Retained<AVCaptureDeviceFormat>>, Vec<Choice>) {
    // SAFETY: it only reads the device's list.
    let formats = unsafe { device.formats() }.to_vec();
    let choices = choices(&Vec::from_iter(formats.iter().map(|it| describe(it))));
    (formats, choices)
}

/// Its text is translated, so AVError's codes are matched first.
fn cause(error: Retained<NSError>) -> CaptureError {
    match error.code() {
        -11852 => CaptureError::Denied,
        -11815 | -11817 => CaptureError::Busy,
        -11808 | -11814 => CaptureError::Unplugged,
        _ => cause_of(&error.localizedDescription().to_string()),
    }
}

impl Driver for AvFoundation {
    type Stream = Camera;

    fn has_permission(&self) -> bool {
        nokhwa::nokhwa_check()
    }

    fn ask_permission(&self) -> bool {
        let (sender, answer) = mpsc::channel();
        nokhwa::nokhwa_initialize(move |granted| sender.send(granted).unwrap_or_default());
        answer.recv().unwrap_or(false)
    }

    fn cameras(&self) -> Result<Vec<ListedCamera>, CaptureError> {
        // SAFETY: it only reads the device's name.
        let names = devices().into_iter().map(|device| unsafe { device.localizedName() }.to_string());
        Ok(names
            .zip(0..)
            .map(|(name, index)| ListedCamera { id: CameraId { name, index }, problem: None })
            .collect())
    }

    fn modes(&self, index: u32) -> Result<Vec<Mode>, CaptureError> {
        Ok(offered(&*device(index)?).1.into_iter().map(|choice| choice.mode).collect())
    }

    fn open(&self, index: u32, mode: Mode) -> Result<Camera, CaptureError> {
        let (device, frames) = (device(index)?, Frames::of_size(mode.size));
        let (formats, choices) = offered(&device);
        let gone = || CaptureError::Unsupported("it has changed".to_owned());
        let choice = choices.into_iter().find(|choice| choice.mode == mode).ok_or_else(gone)?;
        let format = formats.get(choice.format).ok_or_else(gone)?;
        // SAFETY: the session throws only at what it cannot add, and the device only without its lock,
        // or at a format or a duration that is not its own.
        unsafe {
            let (session, ranges) =
                (AVCaptureSession::new(), format.videoSupportedFrameRateRanges().to_vec());
            let range = ranges.get(choice.range).ok_or_else(gone)?;
            let duration = match choice.pace {
                Pace::Fastest => range.minFrameDuration(),
                Pace::Slowest => range.maxFrameDuration(),
                Pace::Best => CMTime::new(1, BEST_RATE.cast_signed()),
            };
            let input = AVCaptureDeviceInput::deviceInputWithDevice_error(&device).map_err(cause)?;
            if !session.canAddInput(&input) || !session.canAddOutput(&frames.output) {
                return Err(CaptureError::Busy);
            }
            session.addInput(&input);
            session.addOutput(&frames.output);
            // A session that starts on an unlocked device sets its own format and rate.
            device.lockForConfiguration().map_err(cause)?;
            device.setActiveFormat(format);
            device.setActiveVideoMinFrameDuration(duration);
            device.setActiveVideoMaxFrameDuration(duration);
            session.startRunning();
            device.unlockForConfiguration();
            Ok(Camera { device, session, frames })
        }
    }
}

impl Stream for Camera {
    fn frame(&mut self) -> Result<RawFrame, CaptureError> {
        // SAFETY: it only reads the device's state.
        self.frames.next(|| unsafe { self.device.isConnected() }).ok_or(CaptureError::Unplugged)
    }

    fn controls(&self) -> Option<Box<dyn Controls>> {
        Some(Box::new(av_foundation::Device(self.device.clone())))
    }
}

impl Drop for Camera {
    fn drop(&mut self) {
        // SAFETY: a session may be stopped at any time outside its configuration.
        unsafe { self.session.stopRunning() }
    }
}
