//! What the child process needs of a camera library, so that tests can stand a fake one in.

use viewscreen_markers::capture::{CaptureError, ListedCamera};

use crate::locks::Controls;
use crate::modes::Mode;
use crate::pixels::RawFrame;

/// Any call may hang, panic or abort.
pub(crate) trait Driver {
    type Stream: Stream;

    /// Whether [`Self::modes`] leaves out those with rates such as 29.97.
    fn hides_fractional_rates(&self) -> bool {
        false
    }
    fn has_permission(&self) -> bool {
        true
    }
    /// Waits for the user's answer.
    fn ask_permission(&self) -> bool {
        true
    }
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
