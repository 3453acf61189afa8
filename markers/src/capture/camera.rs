//! How a camera is named and set. The `viewscreen-camera` crate opens one.

use serde::{Deserialize, Serialize};

use super::CaptureError;

/// A camera is found again by its name, since its index can change when it is plugged back in.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CameraId {
    pub name: String,
    /// Tells apart two cameras of one name.
    pub index: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ListedCamera {
    pub id: CameraId,
    /// Why it will not open, where that is known without trying.
    pub problem: Option<CaptureError>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct CameraSettings {
    /// `None` takes the first camera, and then keeps to it.
    pub camera: Option<CameraId>,
    /// The largest picture no taller than this is preferred.
    pub max_height_px: u32,
    pub locks: Locks,
}

impl Default for CameraSettings {
    fn default() -> Self {
        Self { camera: None, max_height_px: 2160, locks: Locks::default() }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Locks {
    pub focus: bool,
    pub exposure: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum LockState {
    /// It cannot be locked from here. The camera's own utility may be able to.
    #[default]
    Unavailable,
    Automatic,
    Locked,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LockStates {
    pub focus: LockState,
    pub exposure: LockState,
}
