//! Plays a picture or a folder of frames in place of a camera.

use std::path::Path;
use std::time::Instant;

use super::feed::Feed;
use super::{CaptureError, FRAME_INTERVAL, Status};
use crate::Picture;

pub(super) fn play(path: &Path, feed: &Feed) {
    match play_through(path, feed) {
        Ok(last) => feed.publish_still(last),
        Err(error) => feed.set_status(Status::Trouble(error)),
    }
}

/// A picture that cannot be read is named and left out; it is an error only if nothing can be read.
fn play_through(path: &Path, feed: &Feed) -> Result<Picture, CaptureError> {
    let mut outcome = Err(unusable(path, "it holds no pictures; choose another folder"));
    let mut shown = None::<Instant>;
    let frames = Picture::files_at(path).map_err(|error| unusable(path, error))?;
    let mut left_out = Vec::new();
    for frame in frames.iter().take_while(|_| !feed.is_closed()) {
        match Picture::open(frame) {
            Ok(picture) => {
                feed.pause(FRAME_INTERVAL.saturating_sub(shown.map_or(FRAME_INTERVAL, |at| at.elapsed())));
                feed.publish(picture.clone(), Status::Playing);
                shown = Some(Instant::now());
                feed.wait_until_taken();
                outcome = Ok(picture);
            }
            Err(error) => {
                left_out.push(unusable(frame, &error));
                outcome = outcome.map_err(|_| unusable(frame, error));
            }
        }
        if outcome.is_ok() {
            feed.state().left_out.append(&mut left_out);
        }
    }
    outcome
}

fn unusable(path: &Path, reason: impl ToString) -> CaptureError {
    CaptureError::File { path: path.display().to_string(), reason: reason.to_string() }
}
