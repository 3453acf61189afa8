//! `viewscreen cameras`: tries each camera, for finding a fault without the window.

use std::io::{self, Write};

use anyhow::{Result, ensure};
use viewscreen_markers::capture::CaptureError;

use crate::doctor;

pub(super) fn run() -> Result<()> {
    let cameras = viewscreen_camera::list()?;
    ensure!(!cameras.is_empty(), CaptureError::NoCamera);
    for finding in doctor::cameras(Ok(cameras), viewscreen_camera::open) {
        writeln!(io::stdout(), "{}: {}", finding.topic, finding.text)?;
    }
    Ok(())
}
