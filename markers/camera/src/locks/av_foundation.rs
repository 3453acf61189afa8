//! Locks on macOS. Many USB cameras offer none there.
#![expect(unsafe_code, reason = "every AVFoundation call is unsafe")]

use objc2::rc::Retained;
use objc2_av_foundation::{AVCaptureDevice, AVCaptureExposureMode, AVCaptureFocusMode};

use super::{Controls, Setting};

/// Automatic, then locked.
const FOCUS_MODES: [AVCaptureFocusMode; 2] =
    [AVCaptureFocusMode::ContinuousAutoFocus, AVCaptureFocusMode::Locked];
const EXPOSURE_MODES: [AVCaptureExposureMode; 2] =
    [AVCaptureExposureMode::ContinuousAutoExposure, AVCaptureExposureMode::Locked];

pub(crate) struct Device(pub(crate) Retained<AVCaptureDevice>);

impl Controls for Device {
    fn is_locked(&self, setting: Setting) -> Option<bool> {
        // SAFETY: these only read the device's properties.
        unsafe {
            match setting {
                Setting::Focus => (FOCUS_MODES.iter().all(|&mode| self.0.isFocusModeSupported(mode)))
                    .then(|| self.0.focusMode() == AVCaptureFocusMode::Locked),
                Setting::Exposure => {
                    (EXPOSURE_MODES.iter().all(|&mode| self.0.isExposureModeSupported(mode)))
                        .then(|| self.0.exposureMode() == AVCaptureExposureMode::Locked)
                }
            }
        }
    }

    fn set_locked(&self, setting: Setting, is_locked: bool) -> Option<()> {
        self.is_locked(setting)?;
        // SAFETY: the setters throw only for an unsupported mode or without the configuration lock.
        unsafe {
            self.0.lockForConfiguration().ok()?;
            match setting {
                Setting::Focus => self.0.setFocusMode(FOCUS_MODES[usize::from(is_locked)]),
                Setting::Exposure => self.0.setExposureMode(EXPOSURE_MODES[usize::from(is_locked)]),
            }
            self.0.unlockForConfiguration();
        }
        Some(())
    }
}
