//! Going on from a backup or from the sound part of a damaged file, always in a new file.

use std::path::Path;

use super::SessionOf;
use crate::store::{Backup, GameFile, Photo, Record, StoreError, Timed};

impl<G: Record> SessionOf<G> {
    /// Copies the entries and photos of `damaged` that can be trusted to a new file.
    pub fn salvage(damaged: &Path, to: &Path) -> Result<Self, StoreError> {
        let (file, contents) = GameFile::open::<G>(damaged)?;
        let Some(game) = contents.game else {
            return Err(contents.damage.map_or_else(|| StoreError::NotAGame(damaged.to_owned()), Into::into));
        };
        // Photos of the lost entries are the best guide to entering them again, so they stay.
        let last = contents.times.len().saturating_sub(1);
        let photos =
            contents.photos.iter().map(|photo| (*photo, Photo { entry: photo.entry.min(last), ..*photo }));
        let photos = photos.filter_map(|(stored, refiled)| Some((refiled, file.photo(&stored)?)));
        GameFile::make_folder_for(to)?;
        GameFile::create(
            to,
            &Timed::<G> { entries: game.journal().entries(), times: &contents.times },
            photos,
        )?;
        Self::open(to)
    }

    /// Copies a backup to a new file, with such photos of its time as `original` can still give.
    pub fn restore(backup: &Backup, original: &Path, to: &Path) -> Result<Self, StoreError> {
        let mut session = Self::read(&backup.path)?;
        if let Ok((file, contents)) = GameFile::open::<G>(original) {
            let (first, last) = (session.times.first().copied(), session.times.last().copied());
            let mut photos = contents.photos;
            photos.retain(|photo| {
                (first..=last).contains(&Some(photo.time)) && photo.entry < session.times.len()
            });
            session = Self::of(session.game, session.times, photos, Some(file));
        }
        session.save_as(to)?;
        drop(session);
        Self::open(to)
    }
}
