//! Writing pages and case files, never over a game.

use std::io::Read;
use std::path::{Path, PathBuf};

use viewscreen_engine::Game;

use super::challenge::steps_of_action;
use crate::store::SQLITE_MAGIC;

#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error("{} is a game file or another database. Choose another name.", .0.display())]
    OverAGame(PathBuf),
    #[error("Cannot write {}: {reason}.", path.display())]
    Disk { path: PathBuf, reason: std::io::Error },
}

/// A case that replays the whole action that `entry` is part of or, failing one, holds its position.
pub fn case_file(game: &Game, entry: usize) -> String {
    game.case_at(steps_of_action(game, entry).pop().unwrap_or(entry))
}

pub(crate) fn write_export(path: &Path, text: &str) -> Result<(), ExportError> {
    let mut start: [u8; SQLITE_MAGIC.len()] = Default::default();
    let is_read: bool =
        path.is_file() && std::fs::File::open(path).and_then(|mut it| it.read_exact(&mut start)).is_ok();
    if is_read && start == SQLITE_MAGIC {
        return Err(ExportError::OverAGame(path.to_owned()));
    }
    std::fs::write(path, text).map_err(|reason| ExportError::Disk { path: path.to_owned(), reason })
}
