//! What the child process needs of a camera library, so that tests can stand a fake one in.

use super::locks::Controls;
use super::modes::Mode;
use super::pixels::RawFrame;
use super::{CaptureError, ListedCamera};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Platform {
    Linux,
    MacOs,
    Windows,
}

/// Any call may hang, panic or abort.
pub(super) trait Driver {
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

pub(super) trait Stream {
    fn frame(&mut self) -> Result<RawFrame, CaptureError>;
    fn controls(&self) -> Option<Box<dyn Controls>>;
}
