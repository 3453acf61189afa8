//! The frames of a camera that is named on the command line.

use std::time::Duration;

use viewscreen_markers::capture::{
    CameraId, CameraSettings, CaptureError, Frame, FrameSource, ListedCamera, Status,
};

/// A camera may need several attempts to find a mode that works.
const PATIENCE: Duration = Duration::from_secs(30);

#[derive(Debug, PartialEq, thiserror::Error)]
pub(super) enum CameraError {
    #[error("no camera is called {typed:?}; choose from {choices}")]
    Unknown { typed: String, choices: String },
    #[error("{typed:?} fits several cameras; give the number of one: {choices}")]
    Ambiguous { typed: String, choices: String },
    #[error(transparent)]
    Capture(#[from] CaptureError),
}

pub(super) struct Camera(FrameSource);

impl Camera {
    pub(super) fn open(typed: &str) -> Result<Self, CameraError> {
        let camera = Some(choose(&viewscreen_camera::list()?, typed)?);
        Ok(Self(viewscreen_camera::open(CameraSettings { camera, ..CameraSettings::default() })))
    }

    pub(super) fn next_frame(&self) -> Result<Frame, CaptureError> {
        self.0.next_frame(PATIENCE).ok_or_else(|| match self.0.status() {
            Status::Trouble(error) => error,
            _ => CaptureError::Stalled,
        })
    }
}

/// By its name, its number or device, or else a part of its name.
fn choose(cameras: &[ListedCamera], typed: &str) -> Result<CameraId, CameraError> {
    let (lower, index) = (typed.trim().to_lowercase(), index_of(typed));
    let ways: [&dyn Fn(&CameraId) -> bool; 3] =
        [&|id| id.name.to_lowercase() == lower, &|id| Some(id.index) == index, &|id| {
            index.is_none() && !lower.is_empty() && id.name.to_lowercase().contains(&lower)
        }];
    let mut matches = ways.iter().map(|fits| Vec::from_iter(cameras.iter().filter(|it| fits(&it.id))));
    match matches.find(|found| !found.is_empty()).as_deref() {
        Some([only]) => {
            only.problem.clone().map_or_else(|| Ok(only.id.clone()), |problem| Err(problem.into()))
        }
        Some(several) => {
            Err(CameraError::Ambiguous { typed: typed.to_owned(), choices: listed(several.iter().copied()) })
        }
        None if cameras.is_empty() => Err(CaptureError::NoCamera.into()),
        None => Err(CameraError::Unknown { typed: typed.to_owned(), choices: listed(cameras.iter()) }),
    }
}

/// From `2`, `/dev/video2`, or a link to that such as Linux keeps under `/dev/v4l`.
fn index_of(typed: &str) -> Option<u32> {
    let device = || {
        let path = std::fs::canonicalize(typed).unwrap_or_else(|_| typed.into());
        path.to_str()?.strip_prefix("/dev/video")?.parse().ok()
    };
    typed.parse().ok().or_else(device)
}

fn listed<'a>(cameras: impl Iterator<Item = &'a ListedCamera>) -> String {
    Vec::from_iter(cameras.map(|it| format!("{} ({})", it.id.name, it.id.index))).join(", ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_camera_is_chosen_by_name_number_or_device_and_never_guessed() {
        let cameras = [("Built-in", 0, None), ("Webcam C920", 2, None), ("Webcam", 4, None)]
            .into_iter()
            .chain([("Locked", 6, Some(CaptureError::Denied))])
            .map(|(name, index, problem)| ListedCamera {
                id: CameraId { name: name.into(), index },
                problem,
            });
        let cameras = Vec::from_iter(cameras);
        let chosen = |typed| choose(&cameras, typed).map(|id| id.index);
        assert_eq!(["webcam", "c920", "0", "/dev/video2"].map(chosen), [Ok(4), Ok(2), Ok(0), Ok(2)]);
        assert!(matches!(chosen("web"), Err(CameraError::Ambiguous { .. })));
        assert!(chosen("9").unwrap_err().to_string().contains("choose from Built-in (0), Webcam C920 (2)"));
        assert_eq!(chosen("locked"), Err(CaptureError::Denied.into()));
        assert_eq!(choose(&[], "0"), Err(CaptureError::NoCamera.into()));
    }
}
