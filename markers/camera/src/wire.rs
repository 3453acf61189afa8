//! What the two processes say to each other. Both are the same binary, so nothing here is versioned.
//!
//! Requests are lines of JSON. A report is a line of tagged JSON, followed by a frame's bytes if it has any.

use std::io::{self, BufRead, Read, Write};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use viewscreen_markers::capture::{CameraId, CameraSettings, CaptureError, ListedCamera, LockStates, Locks};

use crate::modes::Mode;
use crate::pixels::Packing;

/// Drivers print to standard output too, so lines without this are passed over.
const TAG: &[u8] = b"viewscreen-capture ";
const MAX_LINE_BYTES: u64 = 1 << 20;
/// More than 8K in RGB.
const MAX_FRAME_BYTES: u64 = 128 << 20;

#[derive(Serialize, Deserialize)]
pub(crate) enum Request {
    List,
    Open(Order),
    Lock(Locks),
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Order {
    pub(crate) settings: CameraSettings,
    /// Modes that crashed or gave no picture.
    pub(crate) avoid: Vec<Mode>,
    /// False once the camera's controls have crashed or hung its driver.
    pub(crate) may_lock: bool,
    pub(crate) frame_interval: Duration,
    /// How long the camera is given to find its focus and exposure before they are locked.
    pub(crate) settling: Duration,
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Report {
    AwaitingPermission,
    Cameras(Vec<ListedCamera>),
    /// Sent before each attempt, so that the parent knows what to blame for a crash.
    Trying(CameraId, Mode),
    /// Sent before the controls are touched, for the same reason.
    Locking,
    Frame {
        packing: Packing,
        frames_per_second: f32,
    },
    Locks(LockStates),
    Failed(CaptureError),
    /// Every mode is among those to avoid.
    OutOfModes,
}

pub(crate) fn write_report(to: &mut impl Write, report: &Report, bytes: &[u8]) -> io::Result<()> {
    to.write_all(&[b"\n".as_slice(), TAG, &serde_json::to_vec(&(report, bytes.len()))?, b"\n"].concat())?;
    to.write_all(bytes)?;
    to.flush()
}

/// `None` once the child has gone.
pub(crate) fn read_report(from: &mut impl BufRead) -> Option<(Report, Vec<u8>)> {
    loop {
        let mut line = Vec::new();
        from.take(MAX_LINE_BYTES).read_until(b'\n', &mut line).ok().filter(|&read| read > 0)?;
        let header =
            line.strip_prefix(TAG).and_then(|json| serde_json::from_slice::<(Report, u64)>(json).ok());
        if let Some((report, length)) = header.filter(|(_, length)| *length <= MAX_FRAME_BYTES) {
            let mut bytes = vec![0; length as usize];
            return from.read_exact(&mut bytes).ok().map(|()| (report, bytes));
        }
    }
}
