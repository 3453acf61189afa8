//! Tries what a game needs of this computer, and writes one report to send with a bug.

use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use base64::Engine;
use maud::html;
use serde::Serialize;
use viewscreen_host::audit::sheet::document;
use viewscreen_markers::Picture;
use viewscreen_markers::capture::{CameraSettings, CaptureError, FrameSource, ListedCamera, Status};
use viewscreen_phones::{LocalAddress, NetworkKind};

use crate::bug_log;

/// Enough for the measured frame rate to settle.
const FRAMES: usize = 8;
/// A camera may need several attempts to find a mode that works.
const FRAME_LIMIT: Duration = Duration::from_secs(15);
const LOG_LINES: usize = 200;
/// What the folders of the usual services are called, in lower case.
const CLOUD_FOLDERS: [&str; 7] =
    ["onedrive", "dropbox", "google drive", "my drive", "mobile documents", "cloudstorage", "nextcloud"];

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Finding {
    pub topic: String,
    pub ok: bool,
    pub text: String,
    /// A camera's last.
    #[serde(skip)]
    pub frame: Option<Picture>,
}

impl Finding {
    pub(crate) fn new(topic: &str, outcome: Result<String, String>) -> Self {
        let ok = outcome.is_ok();
        Self { topic: topic.to_owned(), ok, text: outcome.unwrap_or_else(|it| it), frame: None }
    }
}

pub(crate) fn cameras(
    listed: Result<Vec<ListedCamera>, CaptureError>,
    open: impl Fn(CameraSettings) -> FrameSource,
) -> Vec<Finding> {
    let try_out = |camera: ListedCamera| {
        let topic = format!("{} ({})", camera.id.name, camera.id.index);
        if let Some(problem) = camera.problem {
            return Finding::new(&topic, Err(problem.to_string()));
        }
        let source = open(CameraSettings { camera: Some(camera.id), ..CameraSettings::default() });
        let frame = (0..FRAMES).map_while(|_| source.next_frame(FRAME_LIMIT)).last();
        Finding { frame: frame.map(|it| it.picture), ..Finding::new(&topic, health(source.status())) }
    };
    match listed.and_then(|it| if it.is_empty() { Err(CaptureError::NoCamera) } else { Ok(it) }) {
        Ok(listed) => listed.into_iter().map(try_out).collect(),
        Err(error) => vec![Finding::new("Camera", Err(error.to_string()))],
    }
}

pub(crate) fn health(status: Status) -> Result<String, String> {
    match status {
        Status::Live { resolution: [width, height], frames_per_second, .. } => {
            Ok(format!("{width} by {height} pixels at {frames_per_second:.0} frames a second"))
        }
        Status::Trouble(error) => Err(error.to_string()),
        _ => Err(CaptureError::Stalled.to_string()),
    }
}

/// Writes, flushes and locks a file there, as a game does.
pub(crate) fn data_folder(folder: &Path) -> Finding {
    let try_out = || -> io::Result<()> {
        std::fs::create_dir_all(folder)?;
        let mut file = tempfile::tempfile_in(folder)?;
        file.write_all(&[0; 4096])?;
        file.sync_all()?;
        Ok(file.try_lock()?)
    };
    let shown = folder.display();
    let outcome = match try_out() {
        Err(error) => Err(format!("Games cannot be saved in {shown}: {error}.")),
        Ok(()) if is_cloud_synced(folder) => {
            Err(format!("{shown} seems to be synced to a cloud, which can damage a game that is open."))
        }
        Ok(()) => Ok(format!("Games are saved in {shown}")),
    };
    Finding::new("Data folder", outcome)
}

fn is_cloud_synced(folder: &Path) -> bool {
    let names = folder.iter().map(|name| name.to_string_lossy().to_lowercase());
    names.into_iter().any(|name| CLOUD_FOLDERS.iter().any(|cloud| name.starts_with(cloud)))
}

/// Nothing listens until the host invites, so only the addresses are looked at. They are given likeliest first.
pub(crate) fn network(addresses: &[LocalAddress]) -> Finding {
    let outcome = match addresses.first().filter(|it| it.kind < NetworkKind::ThisComputer) {
        Some(it) => Ok(format!("Phones would join at {} ({}, {})", it.ip, it.kind.in_words(), it.adapter)),
        None => Err("No local network was found. Phones need this computer on their Wi-Fi.".to_owned()),
    };
    Finding::new("Network", outcome)
}

/// One page, with the end of the log.
pub(crate) fn report(findings: &[Finding], with_frames: bool, folder: &Path) -> String {
    let log = std::fs::read(bug_log::path(folder)).unwrap_or_default();
    let log = String::from_utf8_lossy(&log);
    let lines = log.lines().skip(log.lines().count().saturating_sub(LOG_LINES));
    let jpeg = |it: &Finding| it.frame.as_ref().filter(|_| with_frames)?.to_jpeg(85).ok();
    let body = html! {
        p { (bug_log::version()) }
        @for finding in findings {
            h2 { (finding.topic) ": " (if finding.ok { "fine" } else { "trouble" }) }
            p { (finding.text) }
            @if let Some(jpeg) = jpeg(finding) {
                @let encoded = base64::engine::general_purpose::STANDARD.encode(jpeg);
                img src={ "data:image/jpeg;base64," (encoded) } alt="The camera's picture" width="640";
            }
        }
        h2 { "Log" }
        pre { @for line in lines { (line) "\n" } }
    };
    document("Check of this computer", &body)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_must_take_files_and_be_out_of_the_cloud() {
        let root = tempfile::tempdir().unwrap();
        std::fs::write(root.path().join("file"), "").unwrap();
        let verdicts =
            ["games", "OneDrive - Work/games", "file/games"].map(|it| data_folder(&root.path().join(it)).ok);
        assert_eq!(verdicts, [true, false, false]);
    }

    #[test]
    fn a_tunnel_is_no_network_for_phones() {
        let address = |kind| [LocalAddress { ip: [10, 0, 0, 7].into(), adapter: "a0".into(), kind }];
        assert!(network(&address(NetworkKind::WiFi)).text.contains("10.0.0.7"));
        assert!(!network(&address(NetworkKind::Virtual)).ok);
    }

    #[test]
    fn a_report_holds_a_frame_only_if_that_was_agreed() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(bug_log::path(folder.path()), "it broke <here>\n").unwrap();
        let frame = Picture::from_luma(64, 64, vec![9; 64 * 64]).ok();
        let findings = [Finding { frame, ..Finding::new("<b>Cam", Ok("fine".into())) }];
        let [without, with] = [false, true].map(|agreed| report(&findings, agreed, folder.path()));
        assert!(!without.contains("<img") && with.contains("data:image/jpeg;base64,/9j/"));
        assert!(without.contains("&lt;b&gt;Cam") && without.contains("it broke &lt;here&gt;"));
    }
}
