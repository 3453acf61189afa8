//! Which photos a game keeps, within its budget.

use std::collections::BTreeSet;

use viewscreen_engine::{Cause, Entry};

use crate::store::{Photo, PhotoId, Subject, Time};

/// Leaves room under 150 MB for a long game's entries and backups.
const PHOTO_BUDGET_BYTES: usize = 110_000_000;
pub const MOST_PHOTO_BYTES: usize = 4_000_000;

/// At this age, photos may lie twice as far apart as the newest.
const DOUBLING_AGE_MS: f64 = 600_000.0;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PhotoError {
    #[error("That photo is not a JPEG.")]
    NotJpeg,
    #[error("That photo takes {0} bytes, and the limit is {MOST_PHOTO_BYTES}.")]
    TooLarge(usize),
    #[error("This game is open in another window, which keeps its photos.")]
    ReadOnly,
}

#[derive(Debug, Default)]
pub(super) struct Album {
    pub(super) photos: Vec<Photo>,
    /// What the file has yet to be told.
    pub(super) added: Vec<(Photo, Vec<u8>)>,
    pub(super) removed: Vec<PhotoId>,
}

impl Album {
    pub(super) fn of(photos: Vec<Photo>) -> Self {
        Self { photos, ..Self::default() }
    }

    pub(super) fn add(
        &mut self,
        entries: &[Entry],
        subject: Subject,
        time: Time,
        mut jpeg: Vec<u8>,
    ) -> Result<(), PhotoError> {
        // Some camera drivers pad each frame with zeros.
        jpeg.truncate(jpeg.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1));
        if !jpeg.starts_with(&[0xff, 0xd8]) {
            return Err(PhotoError::NotJpeg);
        }
        if jpeg.len() > MOST_PHOTO_BYTES {
            return Err(PhotoError::TooLarge(jpeg.len()));
        }
        let id: PhotoId = PhotoId(self.photos.last().map_or(1, |last| last.id.0.saturating_add(1)));
        let photo: Photo =
            Photo { id, entry: entries.len().saturating_sub(1), time, subject, bytes: jpeg.len() };
        self.photos.push(photo);
        self.added.push((photo, jpeg));
        self.thin(entries, PHOTO_BUDGET_BYTES);
        Ok(())
    }

    pub(super) fn unsaved(&self, id: PhotoId) -> Option<Vec<u8>> {
        self.added.iter().find(|(photo, _)| photo.id == id).map(|(_, jpeg)| jpeg.clone())
    }

    pub(super) fn mark_saved(&mut self) {
        self.added.clear();
        self.removed.clear();
    }

    fn thin(&mut self, entries: &[Entry], budget_bytes: usize) {
        while self.photos.iter().map(|photo| photo.bytes).sum::<usize>() > budget_bytes {
            let Some(id) = self.least_missed(&disputed(entries)) else { return };
            self.photos.retain(|photo| photo.id != id);
            self.added.retain(|(photo, _)| photo.id != id);
            self.removed.push(id);
        }
    }

    /// The photo that leaves the smallest gap for its age. Those of disputed entries go last.
    fn least_missed(&self, disputed: &BTreeSet<usize>) -> Option<PhotoId> {
        let now_ms: f64 = self.photos.last()?.time.0 as f64;
        let mut costs: Vec<(bool, f64, PhotoId)> = Vec::new();
        for subject in [Subject::PlayingArea, Subject::Consoles] {
            let series: Vec<&Photo> = self.photos.iter().filter(|photo| photo.subject == subject).collect();
            costs.extend(series.array_windows().map(|[before, photo, after]| {
                let (first, last) = (before.entry.min(after.entry), before.entry.max(after.entry));
                let gap_ms: f64 = (after.time.0 as f64 - before.time.0 as f64).abs();
                let age_ms: f64 = (now_ms - photo.time.0 as f64).abs();
                (disputed.range(first..=last).next().is_some(), gap_ms / (DOUBLING_AGE_MS + age_ms), photo.id)
            }));
        }
        costs.into_iter().min_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1))).map(|(_, _, id)| id)
    }
}

/// The entries that were overruled or remarked on.
fn disputed(entries: &[Entry]) -> BTreeSet<usize> {
    let about = |(index, entry): (usize, &Entry)| match entry {
        Entry::Remark { about, .. } => *about,
        Entry::Step(step) if matches!(step.cause, Cause::Overruled { .. }) => Some(index),
        _ => None,
    };
    entries.iter().enumerate().filter_map(about).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A photo every ten seconds for an hour, with room for sixty.
    fn hour_of_photos(entries: &[Entry]) -> Vec<usize> {
        let mut album: Album = Album::default();
        for entry in 0..360 {
            let (id, time) = (PhotoId(entry as u32), Time(entry as i64 * 10_000));
            album.photos.push(Photo { id, entry, time, subject: Subject::PlayingArea, bytes: 1 });
            album.thin(entries, 60);
        }
        album.photos.iter().map(|photo| photo.entry).collect()
    }

    #[test]
    fn thinning_keeps_the_whole_game_covered_and_recent_play_closest() {
        let kept: Vec<usize> = hour_of_photos(&[]);
        assert_eq!((kept.len(), kept[0], kept[59]), (60, 0, 359));
        assert!(kept.array_windows().all(|[a, b]| b - a <= 24), "{kept:?}");
        assert!(kept.iter().filter(|&&entry| entry >= 300).count() > 15, "{kept:?}");
    }

    #[test]
    fn thinning_spares_the_photos_round_a_dispute() {
        let kept: Vec<usize> = hour_of_photos(&[Entry::Remark { about: Some(21), text: String::new() }]);
        assert!([20, 21, 22].iter().all(|entry| kept.contains(entry)), "{kept:?}");
    }
}
