//! A game in play and the file that keeps it.

mod album;
mod rescue;

use std::path::Path;

use album::Album;
pub use album::{MOST_PHOTO_BYTES, PhotoError};
use viewscreen_engine::{Game, PlayError};

use crate::store::{self, GameFile, Lock, Photo, Record, StoreError, Subject, Time, Timed};

pub type Session = SessionOf<Game>;

#[derive(Debug)]
pub struct SessionOf<G> {
    game: G,
    /// One for each entry.
    times: Vec<Time>,
    album: Album,
    file: Option<GameFile>,
    lock: Option<Lock>,
    saving: Saving,
    backup_error: Option<StoreError>,
    is_resumed: bool,
    has_written: bool,
}

/// Whether what the window shows is on disk.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Saving {
    Saved,
    /// The game has no file, by choice.
    InMemory,
    /// Another window has the file.
    ReadOnly,
    /// Play goes on from memory. Each edit tries the file again.
    Failed(StoreError),
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum EditError<E = PlayError> {
    #[error("This game is open in another window, so it cannot be changed here.")]
    ReadOnly,
    #[error(transparent)]
    Play(#[from] E),
}

/// Writes a whole game to a new file.
pub fn save_game(path: &Path, game: &Game) -> Result<(), StoreError> {
    let times = vec![Time::now(); game.entries().len()];
    GameFile::make_folder_for(path)?;
    GameFile::create(path, &Timed::<Game> { entries: game.entries(), times: &times }, std::iter::empty())
        .map(drop)
}

impl<G: Record> SessionOf<G> {
    pub fn in_memory(game: G) -> Self {
        let times = vec![Time::now(); game.journal().entries().len()];
        Self::of(game, times, Vec::new(), None)
    }

    /// Starts a new file. To play on even if that fails, use [`Session::start`].
    pub fn create(path: &Path, game: G) -> Result<Self, StoreError> {
        let mut session = Self::in_memory(game);
        session.save_as(path)?;
        Ok(session)
    }

    /// Starts a new file or, failing that, plays from memory with a notice.
    pub fn start(path: &Path, game: G) -> Self {
        let mut session = Self::in_memory(game);
        if let Err(error) = session.save_as(path) {
            session.saving = Saving::Failed(error);
        }
        session
    }

    /// Resumes a game, read-only if another window has it.
    pub fn open(path: &Path) -> Result<Self, StoreError> {
        let mut session = Self::read(path)?;
        session.refresh();
        Ok(session)
    }

    /// Reads a game without claiming its file.
    pub fn read(path: &Path) -> Result<Self, StoreError> {
        let (file, contents) = GameFile::open(path)?;
        match (contents.damage, contents.game) {
            (Some(damage), _) => Err(damage.into()),
            (None, None) => Err(StoreError::NotAGame(path.to_owned())),
            (None, Some(game)) => Ok(Self::of(game, contents.times, contents.photos, Some(file))),
        }
    }

    fn of(game: G, times: Vec<Time>, photos: Vec<Photo>, file: Option<GameFile>) -> Self {
        let saving = if file.is_some() { Saving::ReadOnly } else { Saving::InMemory };
        let (album, is_resumed) = (Album::of(photos), file.is_some());
        Self {
            game,
            times,
            album,
            file,
            lock: None,
            saving,
            backup_error: None,
            is_resumed,
            has_written: false,
        }
    }

    /// Whether the game was opened from its file, and not begun in this session.
    pub fn is_resumed(&self) -> bool {
        self.is_resumed
    }

    pub fn game(&self) -> &G {
        &self.game
    }

    pub fn path(&self) -> Option<&Path> {
        self.file.as_ref().map(GameFile::path)
    }

    /// When each entry was made.
    pub fn times(&self) -> &[Time] {
        &self.times
    }

    /// The hash that vouches for every entry, if they are all in a file.
    pub fn head_hash(&self) -> Option<String> {
        self.file.as_ref()?.hash_of_first(self.times.len())
    }

    pub fn saving(&self) -> &Saving {
        &self.saving
    }

    /// What the players should be told about the file, if anything.
    pub fn notice(&self) -> Option<String> {
        match &self.saving {
            Saving::Failed(error) => {
                Some(format!("Not saved. {error} Play goes on from memory: save the game somewhere else."))
            }
            Saving::ReadOnly => Some("Read-only: this game is open in another window.".to_owned()),
            Saving::Saved | Saving::InMemory => {
                self.backup_error.as_ref().map(|error| format!("The last round was not backed up. {error}"))
            }
        }
    }

    /// Runs `act` on the game. Its new entries are on disk when this returns, or [`Session::saving`] says why not.
    pub fn edit<T>(
        &mut self,
        act: impl FnOnce(&mut G) -> Result<T, G::Error>,
    ) -> Result<T, EditError<G::Error>> {
        if self.saving == Saving::ReadOnly {
            return Err(EditError::ReadOnly);
        }
        let known = self.times.len();
        let result = act(&mut self.game);
        if self.game.journal().entries().len() > known {
            self.times.resize(self.game.journal().entries().len(), Time::now());
            self.save();
            self.back_up_after(known);
        }
        Ok(result?)
    }

    /// Keeps a photo of the Playing Area with the last entry.
    pub fn add_photo(&mut self, jpeg: Vec<u8>) -> Result<(), PhotoError> {
        self.file_photo(Subject::PlayingArea, Time::now(), jpeg)?;
        self.save();
        Ok(())
    }

    /// Keeps a photo that the camera took by itself. The table as it is found on resuming may be no change at all,
    /// so that photo is saved only along with whatever comes next.
    pub fn add_photo_of(&mut self, subject: Subject, time: Time, jpeg: Vec<u8>) -> Result<(), PhotoError> {
        let is_as_found = self.is_resumed && !self.has_written && self.album.is_all_saved(subject);
        self.file_photo(subject, time, jpeg)?;
        if !is_as_found {
            self.save();
        }
        Ok(())
    }

    fn file_photo(&mut self, subject: Subject, time: Time, jpeg: Vec<u8>) -> Result<(), PhotoError> {
        if self.saving == Saving::ReadOnly {
            return Err(PhotoError::ReadOnly);
        }
        self.album.add(self.times.len().saturating_sub(1), subject, time, jpeg)
    }

    /// In the order taken.
    pub fn photos(&self) -> &[Photo] {
        &self.album.photos
    }

    /// A photo's JPEG, unless it has been damaged.
    pub fn jpeg(&self, photo: &Photo) -> Option<Vec<u8>> {
        self.album.unsaved(photo.id).or_else(|| self.file.as_ref()?.photo(photo))
    }

    /// Writes everything to a new file and goes on there. Any old file stays as it is.
    pub fn save_as(&mut self, path: &Path) -> Result<(), StoreError> {
        GameFile::make_folder_for(path)?;
        let lock = Lock::take(path)?;
        let photos = self.photos().iter().filter_map(|photo| Some((*photo, self.jpeg(photo)?)));
        let file = GameFile::create(path, &self.record(), photos)?;
        (self.file, self.lock, self.saving, self.backup_error) =
            (Some(file), Some(lock), Saving::Saved, None);
        self.album.mark_saved();
        Ok(())
    }

    /// Worth calling every second or so. A failed save is tried again; a read-only window follows the
    /// other one, and takes over when that closes. Says whether anything changed.
    pub fn refresh(&mut self) -> bool {
        let before = (self.saving.clone(), self.times.len());
        match self.saving {
            Saving::ReadOnly => self.follow(),
            Saving::Failed(_) => self.save(),
            Saving::Saved if self.path().is_some_and(|path| !path.is_file()) => self.save(),
            Saving::Saved | Saving::InMemory => {}
        }
        before != (self.saving.clone(), self.times.len())
    }

    fn follow(&mut self) {
        let Some(file) = &self.file else { return };
        // The lock comes first, so that nothing can be added after the last reading.
        let lock = Lock::take(file.path());
        if file.has_moved_on() {
            let Ok(newer) = Self::read(file.path()) else { return };
            *self = newer;
        } else if let (Ok(_), Some(photos)) = (&lock, file.photos()) {
            self.album = Album::of(photos);
        }
        match lock {
            Ok(lock) => (self.lock, self.saving) = (Some(lock), Saving::Saved),
            Err(StoreError::InUse(_)) => {}
            Err(error) => self.saving = Saving::Failed(error),
        }
    }

    fn record(&self) -> Timed<'_, G> {
        Timed { entries: self.game.journal().entries(), times: &self.times }
    }

    fn save(&mut self) {
        let Some(file) = &mut self.file else { return };
        self.has_written = true;
        let record = &Timed::<G> { entries: self.game.journal().entries(), times: &self.times };
        let mut commit = || {
            if self.lock.is_none() {
                self.lock = Some(Lock::take(file.path())?);
            }
            let committed = file.commit(record, &self.album.added);
            if committed.is_err() && !self.album.added.is_empty() {
                // A disk with no room for a photo may still take the entries.
                _ = file.commit(record, &[]);
            }
            committed
        };
        self.saving = commit().map_or_else(Saving::Failed, |()| Saving::Saved);
        if self.saving == Saving::Saved {
            self.album.mark_saved();
        }
    }

    /// Makes a backup if a round has ended since the first `known` entries.
    fn back_up_after(&mut self, known: usize) {
        if let (Some(round), Some(path), Saving::Saved) =
            (self.game.round_ended_since(known), self.path(), &self.saving)
        {
            self.backup_error = store::back_up(path, round, &self.record()).err();
        }
    }
}
