//! Why a game file could not be read or written.

use std::fmt;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use rusqlite::ErrorCode;

use super::{FORMAT_VERSION, GameKind};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StoreError {
    #[error("{} is not a Viewscreen game file.", .0.display())]
    NotAGame(PathBuf),
    #[error(
        "{} was saved by a newer Viewscreen (format {version}; this one reads up to {FORMAT_VERSION}). \
         Update Viewscreen to open it. The file has not been touched.",
        path.display()
    )]
    Newer { path: PathBuf, version: u32 },
    #[error("{} is a game of {kind}.", path.display())]
    OtherGame { path: PathBuf, kind: GameKind },
    #[error(transparent)]
    Damaged(#[from] Damage),
    #[error("{} already exists, and Viewscreen never writes over a file. Choose another name.", .0.display())]
    Exists(PathBuf),
    #[error("{} is open in another window.", .0.display())]
    InUse(PathBuf),
    #[error("Cannot use {}: {reason}.", path.display())]
    Disk { path: PathBuf, reason: String },
}

/// What is wrong with a damaged or edited file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct Damage {
    pub path: PathBuf,
    /// How many entries, from the first, can be trusted.
    pub sound_entries: usize,
    /// Counted from 1. None when the damage lies outside the entries.
    pub first_bad_entry: Option<usize>,
    pub reason: String,
}

impl fmt::Display for Damage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} is damaged or has been edited", self.path.display())?;
        if let Some(entry) = self.first_bad_entry {
            write!(f, ", from entry {entry}")?;
        }
        write!(f, ": {}. ", self.reason)?;
        match self.sound_entries {
            0 => f.write_str("No entry can be trusted."),
            1 => f.write_str("The first entry is sound."),
            count => write!(f, "The first {count} entries are sound."),
        }
    }
}

impl StoreError {
    pub(super) fn disk(path: &Path, reason: impl Into<String>) -> Self {
        Self::Disk { path: path.to_owned(), reason: reason.into() }
    }
}

/// Names the file in an error from the system or from SQLite.
pub(super) trait At<T> {
    fn at(self, path: &Path) -> Result<T, StoreError>;
}

const FULL: &str = "the disk is full";
const READ_ONLY: &str = "the file or its folder is read-only";
pub(super) const GONE: &str = "the file or its folder is not there";

impl<T> At<T> for std::io::Result<T> {
    fn at(self, path: &Path) -> Result<T, StoreError> {
        self.map_err(|error| match error.kind() {
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => StoreError::disk(path, FULL),
            ErrorKind::ReadOnlyFilesystem => StoreError::disk(path, READ_ONLY),
            ErrorKind::PermissionDenied => {
                StoreError::disk(path, "it, or its folder, is read-only or closed to you")
            }
            ErrorKind::NotFound => StoreError::disk(path, GONE),
            _ => StoreError::disk(path, error.to_string()),
        })
    }
}

impl<T> At<T> for rusqlite::Result<T> {
    fn at(self, path: &Path) -> Result<T, StoreError> {
        self.map_err(|error| match error.sqlite_error_code() {
            Some(ErrorCode::DiskFull) => StoreError::disk(path, FULL),
            Some(ErrorCode::ReadOnly) => StoreError::disk(path, READ_ONLY),
            Some(ErrorCode::DatabaseBusy) => StoreError::disk(path, "another program is holding it"),
            Some(ErrorCode::CannotOpen) => {
                StoreError::disk(path, "it, or its folder, is missing or closed to you")
            }
            Some(ErrorCode::SystemIoFailure) => {
                StoreError::disk(path, "the disk is full, faulty or unplugged")
            }
            _ => StoreError::disk(path, error.to_string()),
        })
    }
}
