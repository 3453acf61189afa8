//! A camera that misbehaves to order. It runs in a real child process, and rereads its script as it goes.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::{self, Command};
use std::time::Duration;
use std::{env, fs, thread};

use serde::{Deserialize, Serialize};
use viewscreen_markers::Picture;
use viewscreen_markers::capture::{CameraId, CaptureError, ListedCamera};

use crate::child;
use crate::driver::{Driver, Stream};
use crate::faults::cause_of;
use crate::locks::Controls;
use crate::locks::video4linux::{EXPOSURE, FOCUS, Registers};
use crate::modes::Mode;
use crate::pixels::{Encoding, Packing, RawFrame};
use crate::process::Launcher;

const FOLDER_VARIABLE: &str = "VIEWSCREEN_FAKE_CAMERA";
/// Stands for 29.97.
pub(crate) const FRACTIONAL_RATE: u32 = 29;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Fault {
    /// With this text from the driver.
    RefusesToOpen(String),
    /// The same, until it has been tried this many times.
    RefusesAtFirst(String, usize),
    AbortsOnOpening,
    AbortsOnLocking,
    /// With this text from the driver. Dropping the stream then panics.
    FailsToRead(String),
    Hangs,
    Panics,
    Aborts,
    TruncatesEveryFrame,
    TruncatesSomeFrames,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Script {
    /// "macos", "windows", or else Linux.
    pub(crate) platform: String,
    pub(crate) refuses_permission: bool,
    pub(crate) cameras: Vec<CameraId>,
    pub(crate) modes: Vec<Mode>,
    pub(crate) fault: Option<Fault>,
    /// Confines the fault to pictures of this width.
    pub(crate) faulty_width: Option<u32>,
    pub(crate) grey: u8,
}

impl Script {
    /// Renamed into place, so that the child never reads half of it.
    pub(crate) fn install(&self, folder: &Path) {
        fs::write(folder.join("next"), serde_json::to_vec(self).unwrap()).unwrap();
        fs::rename(folder.join("next"), folder.join("script")).unwrap();
    }

    fn fault_in(&self, mode: Mode) -> Option<Fault> {
        self.fault.clone().filter(|_| self.faulty_width.is_none_or(|width| width == mode.size[0]))
    }
}

pub(crate) fn launcher(folder: &Path) -> Launcher {
    let folder = folder.to_owned();
    let command = move || {
        let mut command = Command::new(env::current_exe()?);
        command.args(["fake::child_process", "--exact", "--ignored", "--nocapture"]);
        command.env(FOLDER_VARIABLE, &folder);
        Ok(command)
    };
    Launcher {
        command: Box::new(command),
        frame_interval: Duration::from_millis(10),
        settling: Duration::from_millis(20),
        opening_limit: Duration::from_secs(2),
        stall_limit: Duration::from_millis(600),
        retry_pause: Duration::from_millis(50),
    }
}

#[test]
#[ignore = "not a test: the capture tests start it as their child process"]
fn child_process() {
    if let Some(folder) = env::var_os(FOLDER_VARIABLE) {
        child::serve(Fake(folder.into()));
    }
}

#[derive(Clone)]
pub(crate) struct Fake(pub(crate) PathBuf);

impl Fake {
    fn script(&self) -> Script {
        serde_json::from_slice(&fs::read(self.0.join("script")).unwrap()).unwrap()
    }

    /// Kept in a file because a camera's controls outlive the process that set them.
    pub(crate) fn controls(&self) -> BTreeMap<u32, i64> {
        let stored =
            fs::read(self.0.join("controls")).ok().and_then(|json| serde_json::from_slice(&json).ok());
        stored.unwrap_or_else(|| [(FOCUS.mode_id, 1), (FOCUS.value_id, 35), (EXPOSURE.mode_id, 3)].into())
    }
}

impl Driver for Fake {
    type Stream = FakeStream;

    fn hides_fractional_rates(&self) -> bool {
        self.script().platform == "windows"
    }

    fn has_permission(&self) -> bool {
        self.script().platform != "macos"
    }

    fn ask_permission(&self) -> bool {
        !self.script().refuses_permission
    }

    fn cameras(&self) -> Result<Vec<ListedCamera>, CaptureError> {
        print!("A driver's chatter, with no end of line");
        Ok(self.script().cameras.into_iter().map(|id| ListedCamera { id, problem: None }).collect())
    }

    fn modes(&self, _index: u32) -> Result<Vec<Mode>, CaptureError> {
        let is_listed = |mode: &Mode| !self.hides_fractional_rates() || mode.rate != Some(FRACTIONAL_RATE);
        Ok(self.script().modes.into_iter().filter(is_listed).collect())
    }

    fn open(&self, _index: u32, asked: Mode) -> Result<FakeStream, CaptureError> {
        let script = self.script();
        let matches = |mode: &&Mode| **mode == asked || (asked.rate.is_none() && mode.size == asked.size);
        let mode = *script.modes.iter().find(matches).ok_or(cause_of("Not same/Rejected"))?;
        match script.fault_in(mode) {
            Some(Fault::RefusesToOpen(text)) => Err(cause_of(&text)),
            Some(Fault::RefusesAtFirst(text, times))
                if fs::read(self.0.join("tries")).unwrap_or_default().len() < times =>
            {
                let tries = fs::read(self.0.join("tries")).unwrap_or_default();
                fs::write(self.0.join("tries"), [tries, vec![0]].concat()).unwrap();
                Err(cause_of(&text))
            }
            Some(Fault::AbortsOnOpening) => process::abort(),
            _ => Ok(FakeStream { fake: self.clone(), mode, frames: 0, failed: false }),
        }
    }
}

pub(crate) struct FakeStream {
    fake: Fake,
    mode: Mode,
    frames: u32,
    failed: bool,
}

impl FakeStream {
    fn buffer(&self, grey: u8) -> Vec<u8> {
        let [width, height] = self.mode.size.map(|pixels| pixels as usize);
        if self.mode.encoding == Encoding::Mjpeg {
            return Picture::from_luma(width, height, vec![grey; width * height])
                .unwrap()
                .to_jpeg(90)
                .unwrap();
        }
        [grey, 128].repeat(width * height)
    }
}

impl Stream for FakeStream {
    fn frame(&mut self) -> Result<RawFrame, CaptureError> {
        thread::sleep(Duration::from_millis(10));
        self.frames += 1;
        let script = self.fake.script();
        let mut bytes = self.buffer(script.grey);
        match script.fault_in(self.mode) {
            Some(Fault::FailsToRead(text)) => {
                self.failed = true;
                return Err(cause_of(&text));
            }
            Some(Fault::Hangs) => thread::sleep(Duration::MAX),
            Some(Fault::Panics) => panic!("index out of bounds"),
            Some(Fault::Aborts) => process::abort(),
            Some(Fault::TruncatesEveryFrame) => bytes.truncate(bytes.len() - 20),
            Some(Fault::TruncatesSomeFrames) if self.frames.is_multiple_of(3) => {
                bytes.truncate(bytes.len() - 20)
            }
            _ => {}
        }
        if self.mode.encoding == Encoding::Mjpeg {
            bytes.extend([0; 4096]);
        }
        Ok(RawFrame {
            packing: Packing {
                has_video_levels: false,
                ..Packing::usual(self.mode.size, self.mode.encoding)
            },
            bytes,
        })
    }

    fn controls(&self) -> Option<Box<dyn Controls>> {
        if self.fake.script().fault == Some(Fault::AbortsOnLocking) {
            process::abort();
        }
        Some(Box::new(self.fake.clone()))
    }
}

impl Registers for Fake {
    fn get(&self, id: u32) -> Option<i64> {
        self.controls().get(&id).copied()
    }

    fn set(&self, id: u32, value: i64) -> Option<()> {
        let mut controls = self.controls();
        controls.insert(id, value);
        if (id, value) == (FOCUS.mode_id, FOCUS.manual) {
            controls.insert(FOCUS.value_id, 250);
        }
        fs::write(self.0.join("next-controls"), serde_json::to_vec(&controls).unwrap()).unwrap();
        fs::rename(self.0.join("next-controls"), self.0.join("controls")).ok()
    }
}

impl Drop for FakeStream {
    fn drop(&mut self) {
        assert!(!self.failed, "stop_stream failed");
    }
}
