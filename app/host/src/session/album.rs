//! A game's photos. None is ever dropped: they are the evidence in a dispute.

use crate::store::{Photo, PhotoId, Subject, Time};

pub const MOST_PHOTO_BYTES: usize = 4_000_000;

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
    /// Those that the file lacks.
    pub(super) added: Vec<(Photo, Vec<u8>)>,
}

impl Album {
    pub(super) fn of(photos: Vec<Photo>) -> Self {
        Self { photos, ..Self::default() }
    }

    pub(super) fn add(
        &mut self,
        entry: usize,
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
        let id = PhotoId(self.photos.last().map_or(1, |last| last.id.0.saturating_add(1)));
        let photo = Photo { id, entry, time, subject, bytes: jpeg.len() };
        self.photos.push(photo);
        self.added.push((photo, jpeg));
        Ok(())
    }

    /// Whether the file has a photo of that subject, and none is waiting to join it.
    pub(super) fn is_all_saved(&self, subject: Subject) -> bool {
        self.photos.iter().any(|it| it.subject == subject)
            && self.added.iter().all(|(it, _)| it.subject != subject)
    }

    pub(super) fn unsaved(&self, id: PhotoId) -> Option<Vec<u8>> {
        self.added.iter().find(|(photo, _)| photo.id == id).map(|(_, jpeg)| jpeg.clone())
    }

    pub(super) fn mark_saved(&mut self) {
        self.added.clear();
    }
}
