//! The right to write to a game file. The system gives it up when the process ends, however it ends.

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};

use super::StoreError;
use super::error::At;
use super::paths::beside;

/// Held on a file of its own, because on Windows and macOS it would shut out SQLite's locks.
#[derive(Debug)]
pub(crate) struct Lock {
    path: PathBuf,
    file: File,
}

impl Lock {
    pub(crate) fn take(game: &Path) -> Result<Self, StoreError> {
        let path = beside(&game.canonicalize().unwrap_or_else(|_| game.to_owned()), ".lock");
        let file = File::options().create(true).append(true).read(true).open(&path).at(game)?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => Err(StoreError::InUse(game.to_owned())),
            // Some network drives have no locks. Each commit still checks that nobody else has written.
            Ok(()) | Err(TryLockError::Error(_)) => Ok(Self { path, file }),
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // One left behind does no harm: only the lock on it counts.
        _ = std::fs::remove_file(&self.path);
        _ = self.file.unlock();
    }
}
