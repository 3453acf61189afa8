//! The players' packs, which the window, `print` and `scan` all load alike. The one installed last has the last word.

mod folder;
#[cfg(test)]
mod tests;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) use folder::PackFolder;
use folder::is_version_of;
use viewscreen_engine::{Catalogue, TypedError};

use crate::typed_file;

/// The packs in the data folder, which every new game takes.
pub(crate) struct Packs {
    /// Each one's file name and text, in the order applied.
    pub(crate) texts: Vec<(String, String)>,
    pub(crate) catalogue: Arc<Catalogue>,
}

/// What became of the other packs when one was installed.
#[derive(Debug, Default)]
pub(crate) struct Installed {
    /// The texts of its other versions.
    pub(crate) replaced: Vec<String>,
    /// The files that built on something which only those versions had.
    pub(crate) left_out: Vec<String>,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum InstallError {
    #[error("{name}: {error}")]
    Mistake { name: String, error: TypedError },
    #[error("{name} is loaded, but could not be kept in {}: {reason}", folder.display())]
    NotKept { name: String, folder: PathBuf, reason: io::Error },
}

impl Packs {
    fn none() -> Self {
        Self { texts: Vec::new(), catalogue: Catalogue::built_in() }
    }

    /// The installed packs and then those `named`, with each file that had to be left out and why.
    pub(crate) fn installed_with(
        data_folder: &Path,
        named: &[PathBuf],
    ) -> (Self, Vec<(PathBuf, anyhow::Error)>) {
        let (mut packs, mut stranded) = (Self::none(), Vec::new());
        let folder = PackFolder::within(data_folder);
        let waiting = in_turn(folder.files(), |path| read(path, |name, text| packs.add(name, text)));
        let waiting = waiting.into_iter().map(|(path, _)| path).chain(named.to_vec()).collect();
        let mut left_out = in_turn(waiting, |path| {
            read(path, |name, text| match named.contains(path) {
                true => packs.load(name, text).map(|installed| stranded.extend(installed.left_out)),
                false => packs.add(name, text),
            })
        });
        left_out.extend(stranded.into_iter().map(|file| {
            (folder.path().join(&file), anyhow::anyhow!("{file} builds on a version that was replaced"))
        }));
        (packs, left_out)
    }

    fn add(&mut self, name: &str, text: &str) -> Result<(), TypedError> {
        self.catalogue = Arc::new(self.catalogue.with_pack(text)?);
        self.texts.push((name.to_owned(), text.to_owned()));
        Ok(())
    }

    /// Loads a pack on top of the rest, in place of its other versions.
    fn load(&mut self, name: &str, text: &str) -> Result<Installed, TypedError> {
        let (versions, mut rest): (Vec<_>, Vec<_>) =
            self.texts.iter().cloned().partition(|(file, known)| is_version_of((file, known), (name, text)));
        if !versions.is_empty() {
            let (mut packs, loaded) = (Self::none(), (name.to_owned(), text.to_owned()));
            rest.push(loaded.clone());
            let failed = in_turn(rest, |(file, text)| packs.add(file, text));
            // One that cannot stand without its namesake is a correction to it, and no version.
            if failed.iter().all(|(pack, _)| *pack != loaded) {
                // Those that build on it have gone after it, yet it has the last word.
                if packs.texts.last() != Some(&loaded) {
                    packs.add(name, text)?;
                }
                *self = packs;
                let mut left_out = Vec::from_iter(failed.into_iter().map(|((file, _), _)| file));
                left_out.dedup();
                return Ok(Installed { replaced: versions.into_iter().map(|it| it.1).collect(), left_out });
            }
        }
        self.add(name, text).map(|()| Installed::default())
    }

    /// Loads a pack, even one that was loaded before, and keeps it for later games.
    pub(crate) fn install(
        &mut self,
        folder: &PackFolder,
        name: &str,
        text: &str,
    ) -> Result<Installed, InstallError> {
        let is_kept =
            self.texts.iter().any(|(file, known)| known == text && folder.path().join(file).is_file());
        let has_other_version = self
            .texts
            .iter()
            .any(|(file, known)| known != text && is_version_of((file, known), (name, text)));
        if is_kept && !has_other_version && !would_change(&self.catalogue, text) {
            return Ok(Installed::default());
        }
        let mut installed =
            self.load(name, text).map_err(|error| InstallError::Mistake { name: name.to_owned(), error })?;
        self.keep(folder, name, text, &installed).map_err(|reason| InstallError::NotKept {
            name: name.to_owned(),
            folder: folder.path().to_owned(),
            reason,
        })?;
        installed.replaced.retain(|known| known != text);
        Ok(installed)
    }

    /// The new file is written before any is moved, so that a failure never leaves the folder without the pack.
    fn keep(&mut self, folder: &PackFolder, name: &str, text: &str, installed: &Installed) -> io::Result<()> {
        let kept = folder.keep(name, text)?;
        for (file, _) in self.texts.iter_mut().filter(|(file, known)| file == name && known == text) {
            file.clone_from(&kept);
        }
        folder.list(self.texts.iter().map(|(file, _)| file.as_str()))?;
        if installed.replaced.is_empty() { Ok(()) } else { folder.set_aside_versions(name, text, &kept) }
    }
}

/// One pack may build on another, so those that fail are tried again after the rest. Gives those that never load.
fn in_turn<T, E>(mut waiting: Vec<T>, mut add: impl FnMut(&T) -> Result<(), E>) -> Vec<(T, E)> {
    loop {
        let count = waiting.len();
        let failed = Vec::from_iter(waiting.into_iter().filter_map(|it| add(&it).err().map(|why| (it, why))));
        if failed.len() == count {
            return failed;
        }
        waiting = failed.into_iter().map(|(it, _)| it).collect();
    }
}

/// Hands a file's name and text to `add`.
fn read(path: &Path, add: impl FnOnce(&str, &str) -> Result<(), TypedError>) -> anyhow::Result<()> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    add(&name, &typed_file::text(path)?).map_err(|error| typed_file::mistake(path, &error))
}

/// False for a pack that is wholly in force already.
pub(crate) fn would_change(catalogue: &Catalogue, text: &str) -> bool {
    !catalogue.with_pack(text).is_ok_and(|after| has_same_components(catalogue, &after))
}

fn has_same_components(one: &Catalogue, other: &Catalogue) -> bool {
    one.factions() == other.factions() && one.discs().eq(other.discs()) && one.cards() == other.cards()
}
