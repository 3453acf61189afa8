//! `viewscreen cameras`: tries each camera, for finding a fault without the window.

use std::io::{self, Write};
use std::time::Duration;

use anyhow::{Result, ensure};
use viewscreen_markers::capture::{CameraId, CameraSettings, CaptureError, Status};

/// Enough for the measured frame rate to settle.
const FRAMES: usize = 8;
/// A camera may need several attempts to find a mode that works.
const FRAME_LIMIT: Duration = Duration::from_secs(15);

pub(super) fn run() -> Result<()> {
    let cameras = viewscreen_camera::list()?;
    ensure!(!cameras.is_empty(), CaptureError::NoCamera);
    for camera in cameras {
        let outcome = camera.problem.map_or_else(|| try_out(&camera.id), |problem| problem.to_string());
        writeln!(io::stdout(), "{} ({}): {outcome}", camera.id.name, camera.id.index)?;
    }
    Ok(())
}

fn try_out(camera: &CameraId) -> String {
    let source =
        viewscreen_camera::open(CameraSettings { camera: Some(camera.clone()), ..CameraSettings::default() });
    (0..FRAMES).map_while(|_| source.next_frame(FRAME_LIMIT)).for_each(drop);
    match source.status() {
        Status::Live { resolution: [width, height], frames_per_second, .. } => {
            format!("{width} by {height} pixels at {frames_per_second:.0} frames a second")
        }
        Status::Trouble(error) => error.to_string(),
        _ => CaptureError::Stalled.to_string(),
    }
}
