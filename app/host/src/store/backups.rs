//! Copies of a game's entries, made as each round ends, in a folder beside its file.

use std::path::{Path, PathBuf};

use super::paths::beside;
use super::{EXTENSION, GameFile, Record, StoreError, Time, Timed};

const BACKUPS_KEPT: usize = 5;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Backup {
    pub path: PathBuf,
    /// The round that had just ended.
    pub round: u16,
    pub entries: usize,
    pub time: Time,
}

impl Backup {
    fn at(path: PathBuf) -> Option<Self> {
        let name = path.file_name()?.to_str()?.strip_suffix(EXTENSION)?.strip_suffix('.')?;
        let (round, entries) = name.strip_prefix("round-")?.split_once("-entry-")?;
        let time: Time = path.metadata().ok()?.modified().ok()?.into();
        Some(Self { round: round.parse().ok()?, entries: entries.parse().ok()?, time, path })
    }
}

pub(super) fn folder_of(game: &Path) -> PathBuf {
    beside(game, ".backups")
}

/// The latest first.
pub fn backups_of(game: &Path) -> Vec<Backup> {
    let files = std::fs::read_dir(folder_of(game)).into_iter().flatten().flatten();
    let mut backups: Vec<Backup> = files.filter_map(|file| Backup::at(file.path())).collect();
    backups.sort_by_key(|backup| std::cmp::Reverse((backup.time, backup.entries)));
    backups
}

/// Photos are left out: five more copies of them would dwarf the game.
pub(crate) fn back_up<G: Record>(game: &Path, round: u16, record: &Timed<'_, G>) -> Result<(), StoreError> {
    let path = folder_of(game).join(format!("round-{round}-entry-{}.{EXTENSION}", record.entries.len()));
    GameFile::make_folder_for(&path)?;
    GameFile::create(&path, record, std::iter::empty())?;
    let (superseded, earlier): (Vec<Backup>, Vec<Backup>) =
        backups_of(game).into_iter().filter(|it| it.path != path).partition(|it| it.round == round);
    for old in superseded.iter().chain(earlier.iter().skip(BACKUPS_KEPT - 1)) {
        // One that stays is tried again next round.
        _ = std::fs::remove_file(&old.path);
    }
    Ok(())
}
