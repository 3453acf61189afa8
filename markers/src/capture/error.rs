//! What can go wrong with a source of frames, and what to do about it.

use serde::{Deserialize, Serialize};

const HOW_TO_ALLOW: &str = if cfg!(target_os = "macos") {
    "Allow Viewscreen, or the terminal that started it, in System Settings > Privacy & Security > Camera."
} else if cfg!(windows) {
    "Let desktop apps use the camera in Settings > Privacy & security > Camera."
} else {
    "Add yourself to the video group (sudo usermod -aG video $USER), then log in again."
};

/// Each message is a notice for the players, in whole sentences.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[non_exhaustive]
pub enum CaptureError {
    #[error("No camera was found. Plug one in, or use a photo, or play without a camera.")]
    NoCamera,
    #[error("The camera is unplugged. Plug it back in and it will reconnect, or choose another.")]
    Unplugged,
    #[error("Another program is using the camera. Close that program and the camera will connect.")]
    Busy,
    #[error("Permission to use the camera was denied. {HOW_TO_ALLOW}")]
    Denied,
    #[error(
        "The camera has stopped sending pictures. Reconnecting; if this lasts, unplug it and plug it in again."
    )]
    Stalled,
    #[error("The camera's pictures arrive damaged. Try a lower resolution, or a USB port with no hub.")]
    Garbled,
    #[error(
        "The camera has no picture format that Viewscreen can use ({0}). Choose another camera, or a photo."
    )]
    Unsupported(String),
    #[error(
        "The camera's driver crashed ({0}). The game is safe. Reconnecting; if this lasts, choose another camera."
    )]
    Crashed(String),
    #[error(
        "The camera reported an error ({0}). Reconnecting; if this lasts, unplug it and plug it in again."
    )]
    Driver(String),
    #[error("Capture could not be started ({0}). Restart Viewscreen.")]
    CannotStart(String),
    #[error("{path} cannot be used: {reason}.")]
    File { path: String, reason: String },
}

impl CaptureError {
    /// nokhwa gives its causes only as text. System messages are translated, so codes are matched too.
    pub(super) fn from_driver(text: &str) -> Self {
        let lower = text.to_lowercase();
        let mentions = |signs: &[&str]| signs.iter().any(|sign| lower.contains(sign));
        if mentions(&["(os error 13)", "(os error 1)", "0x80070005", "denied", "not authorized"]) {
            Self::Denied
        } else if mentions(&[
            "(os error 16)",
            "0xc00d3704",
            "0xc00d3ea3",
            "0x80070020",
            "in use",
            "lock rejected",
        ]) {
            Self::Busy
        } else if mentions(&["(os error 19)", "(os error 2)", "(os error 6)", "0xc00d3ea2", "0xc00dabe0"])
            || [": no device", ": not found", ": device is null"].iter().any(|sign| lower.ends_with(sign))
        {
            Self::Unplugged
        } else if mentions(&["fufill", "fulfill", "unsupported", "not whole number", "rejected"]) {
            Self::Unsupported(text.to_owned())
        } else {
            Self::Driver(text.to_owned())
        }
    }

    /// Whether another resolution or format might do better.
    pub(super) fn may_be_the_modes_fault(&self) -> bool {
        matches!(
            self,
            Self::Stalled | Self::Garbled | Self::Unsupported(_) | Self::Crashed(_) | Self::Driver(_)
        )
    }
}

#[cfg(test)]
mod tests {
    use super::CaptureError::{self, *};

    #[test]
    fn each_systems_words_give_the_cause() {
        for (text, cause) in [
            ("Could not open device 0: V4L2 Error: Permission denied (os error 13)", Denied),
            ("Could not open device stream: Périphérique ou ressource occupé (os error 16)", Busy),
            ("Could not capture frame: No such device (os error 19)", Unplugged),
            ("Could not open device 1: No device", Unplugged),
            ("Could not open device 1: Not Found", Unplugged),
            ("Could not open device 0: Zugriff verweigert (0x80070005)", Denied),
            ("Could not capture frame: Hardware MFT failed to start streaming (0xC00D3704)", Busy),
            ("Could not initialize AVFoundation: Already in use", Busy),
        ] {
            assert_eq!(CaptureError::from_driver(text), cause, "{text}");
        }
        assert!(matches!(CaptureError::from_driver("Framerate not whole number: 15 / 2"), Unsupported(_)));
        assert!(matches!(
            CaptureError::from_driver("CameraFormat: Not Found/Rejected/Unsupported"),
            Unsupported(_)
        ));
        assert!(matches!(CaptureError::from_driver("No space left on device (os error 28)"), Driver(_)));
    }
}
