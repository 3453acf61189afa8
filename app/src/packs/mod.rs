//! The players' packs, which the window, `print` and `scan` all load alike. The one installed last has the last word.

mod folder;
#[cfg(test)]
mod tests;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) use folder::PackFolder;
use viewscreen_engine::{Catalogue, TypedError};

use crate::typed_file;

/// The packs in the data folder, which every new game takes.
pub(crate) struct Packs {
    /// Each one's file name and text, in the order applied.
    pub(crate) texts: Vec<(String, String)>,
    pub(crate) catalogue: Arc<Catalogue>,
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
        let mut packs = Self::none();
        let waiting = packs.add_files(PackFolder::within(data_folder).files());
        let left_out =
            packs.add_files(waiting.into_iter().map(|(path, _)| path).chain(named.to_vec()).collect());
        (packs, left_out)
    }

    /// One pack may build on another, so those that fail are tried again after the rest.
    fn add_files(&mut self, mut waiting: Vec<PathBuf>) -> Vec<(PathBuf, anyhow::Error)> {
        loop {
            let failed = waiting.iter().filter_map(|path| Some((path.clone(), self.add_file(path).err()?)));
            let failed = Vec::from_iter(failed);
            if failed.len() == waiting.len() {
                return failed;
            }
            waiting = failed.into_iter().map(|(path, _)| path).collect();
        }
    }

    fn add_file(&mut self, path: &Path) -> anyhow::Result<()> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        self.add(&name, &typed_file::text(path)?).map_err(|error| typed_file::mistake(path, &error))
    }

    fn add(&mut self, name: &str, text: &str) -> Result<(), TypedError> {
        self.catalogue = Arc::new(self.catalogue.with_pack(text)?);
        self.texts.push((name.to_owned(), text.to_owned()));
        Ok(())
    }

    /// Loads a pack on top of the rest, even one that was loaded before, and keeps it there for later games.
    pub(crate) fn install(
        &mut self,
        folder: &PackFolder,
        name: &str,
        text: &str,
    ) -> Result<(), InstallError> {
        let is_kept =
            self.texts.iter().any(|(file, known)| known == text && folder.path().join(file).is_file());
        if is_kept && !would_change(&self.catalogue, text) {
            return Ok(());
        }
        self.add(name, text).map_err(|error| InstallError::Mistake { name: name.to_owned(), error })?;
        let Some(((file_name, _), earlier)) = self.texts.split_last_mut() else { return Ok(()) };
        let earlier = Vec::from_iter(earlier.iter().map(|(name, _)| name.as_str()));
        *file_name = folder.keep(name, text, &earlier).map_err(|reason| InstallError::NotKept {
            name: name.to_owned(),
            folder: folder.path().to_owned(),
            reason,
        })?;
        Ok(())
    }

    /// The files of a pack's other versions, if they give something that this version does not.
    pub(crate) fn versions_still_in_force(&self, name: &str, text: &str) -> Vec<&str> {
        let names = Vec::from_iter((1..=self.texts.len()).map(|copy| folder::version_name(name, copy)));
        let (versions, rest): (Vec<_>, Vec<_>) =
            self.texts.iter().partition(|(file, known)| known != text && names.contains(file));
        let mut without = Self::none();
        if versions.is_empty()
            || (rest.iter().all(|(file, text)| without.add(file, text).is_ok())
                && has_same_components(&without.catalogue, &self.catalogue))
        {
            return Vec::new();
        }
        let mut files = Vec::from_iter(versions.into_iter().map(|(file, _)| file.as_str()));
        files.sort_unstable();
        files.dedup();
        files
    }
}

/// False for a pack that is wholly in force already.
pub(crate) fn would_change(catalogue: &Catalogue, text: &str) -> bool {
    !catalogue.with_pack(text).is_ok_and(|after| has_same_components(catalogue, &after))
}

fn has_same_components(one: &Catalogue, other: &Catalogue) -> bool {
    one.factions() == other.factions() && one.discs().eq(other.discs()) && one.cards() == other.cards()
}
