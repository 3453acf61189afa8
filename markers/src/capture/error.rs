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
