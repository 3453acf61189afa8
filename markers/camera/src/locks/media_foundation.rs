//! Locks on Windows, through a second source on the same device that is never started.
#![expect(unsafe_code, reason = "every COM call is unsafe")]

use nokhwa::utils::CameraInfo;
use windows::Win32::Media::DirectShow::{
    CameraControl_Exposure, CameraControl_Flags_Auto, CameraControl_Flags_Manual, CameraControl_Focus,
    CameraControlFlags, IAMCameraControl,
};
use windows::Win32::Media::MediaFoundation::{
    IMFAttributes, IMFMediaSource, MF_DEVSOURCE_ATTRIBUTE_SOURCE_TYPE,
    MF_DEVSOURCE_ATTRIBUTE_SOURCE_TYPE_VIDCAP_GUID, MF_DEVSOURCE_ATTRIBUTE_SOURCE_TYPE_VIDCAP_SYMBOLIC_LINK,
    MFCreateAttributes, MFCreateDeviceSource,
};
use windows::core::{HSTRING, Interface};

use super::{Controls, Setting};

struct Device(IMFMediaSource);

/// Media Foundation runs for as long as nokhwa's camera is open, so the result must not outlive that.
pub(crate) fn open(camera: &CameraInfo) -> Option<Box<dyn Controls>> {
    let (mut attributes, link): (Option<IMFAttributes>, HSTRING) = (None, camera.misc().into());
    // SAFETY: every pointer is to a constant or a local that outlives the call.
    unsafe {
        MFCreateAttributes(&mut attributes, 2).ok()?;
        let attributes: IMFAttributes = attributes?;
        attributes
            .SetGUID(&MF_DEVSOURCE_ATTRIBUTE_SOURCE_TYPE, &MF_DEVSOURCE_ATTRIBUTE_SOURCE_TYPE_VIDCAP_GUID)
            .ok()?;
        attributes.SetString(&MF_DEVSOURCE_ATTRIBUTE_SOURCE_TYPE_VIDCAP_SYMBOLIC_LINK, &link).ok()?;
        Some(Box::new(Device(MFCreateDeviceSource(&attributes).ok()?)))
    }
}

fn property(setting: Setting) -> i32 {
    match setting {
        Setting::Focus => CameraControl_Focus.0,
        Setting::Exposure => CameraControl_Exposure.0,
    }
}

impl Device {
    fn control(&self) -> Option<IAMCameraControl> {
        self.0.cast().ok()
    }

    fn value_and_flags(&self, setting: Setting) -> Option<(i32, i32)> {
        let (mut value, mut flags): (i32, i32) = (0, 0);
        // SAFETY: both pointers are to locals that outlive the call.
        unsafe { self.control()?.Get(property(setting), &mut value, &mut flags) }.ok()?;
        Some((value, flags))
    }
}

impl Controls for Device {
    fn is_locked(&self, setting: Setting) -> Option<bool> {
        Some(self.value_and_flags(setting)?.1 & CameraControl_Flags_Auto.0 == 0)
    }

    fn set_locked(&self, setting: Setting, is_locked: bool) -> Option<()> {
        let flags: CameraControlFlags =
            if is_locked { CameraControl_Flags_Manual } else { CameraControl_Flags_Auto };
        let value: i32 = self.value_and_flags(setting)?.0;
        // SAFETY: the call takes only integers.
        unsafe { self.control()?.Set(property(setting), value, flags.0) }.ok()
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        // SAFETY: the source is not used again.
        _ = unsafe { self.0.Shutdown() };
    }
}
