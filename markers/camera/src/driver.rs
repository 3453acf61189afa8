//! What the child process needs of a camera library, so that tests can stand a fake one in.

use viewscreen_markers::capture::{CaptureError, ListedCamera};

use crate::locks::Controls;
use crate::modes::Mode;
use crate::pixels::RawFrame;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Platform {
    Linux,
    MacOs,
    Windows,
}

/// Any call may hang, panic or abort.
pub(crate) trait Driver {
    type Stream: Stream;

    fn platform(&self) -> Platform;
    fn has_permission(&self) -> bool;
    /// Waits for the user's answer.
    fn ask_permission(&self) -> bool;
    /// In any order.
    fn cameras(&self) -> Result<Vec<ListedCamera>, CaptureError>;
    /// Leaves the camera closed.
    fn modes(&self, index: u32) -> Result<Vec<Mode>, CaptureError>;
    fn open(&self, index: u32, mode: Mode) -> Result<Self::Stream, CaptureError>;
}

pub(crate) trait Stream {
    fn frame(&mut self) -> Result<RawFrame, CaptureError>;
    fn controls(&self) -> Option<Box<dyn Controls>>;
}
