//! The `packs` folder: its files, and the order in which they were installed.

use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::{settings, typed_file, whole_file};

/// One file name a line. A pack that was loaded again is listed again.
const ORDER_FILE: &str = "order.txt";
const MOST_NAME_CHARS: usize = 60;

pub(crate) struct PackFolder(PathBuf);

impl PackFolder {
    pub(crate) fn within(data_folder: &Path) -> Self {
        Self(data_folder.join("packs"))
    }

    pub(crate) fn path(&self) -> &Path {
        &self.0
    }

    /// Those that the window has listed, and then, in natural order, any that have been copied in since.
    pub(super) fn files(&self) -> Vec<PathBuf> {
        let entries = fs::read_dir(&self.0).into_iter().flatten().flatten();
        // macOS leaves a `._` twin beside each file on a memory stick or in an archive.
        let entries = entries.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"._"));
        let mut present = Vec::from_iter(entries.map(|entry| entry.path()));
        present.retain(|path| settings::is_toml(path) && path.is_file());
        present.sort_by(|a, b| alphanumeric_sort::compare_str(a.to_string_lossy(), b.to_string_lossy()));
        let order = typed_file::text(&self.0.join(ORDER_FILE)).unwrap_or_default();
        let listed = order.lines().map(|name| self.0.join(name)).filter(|path| present.contains(path));
        let mut files = Vec::from_iter(listed);
        present.retain(|path| !files.contains(path));
        files.append(&mut present);
        files
    }

    /// Keeps a pack, never over another, to be loaded after the files called `earlier`. Gives its file's name.
    pub(super) fn keep(&self, name: &str, text: &str, earlier: &[&str]) -> io::Result<String> {
        fs::create_dir_all(&self.0)?;
        let mut copy = 1;
        let file_name = loop {
            let file_name = version_name(name, copy);
            let path = self.0.join(&file_name);
            if path.symlink_metadata().is_err() {
                whole_file::create(&path, text.as_bytes())?;
                break file_name;
            } else if typed_file::text(&path).is_ok_and(|kept| kept == text) {
                break file_name;
            }
            copy += 1;
        };
        let lines = earlier.iter().copied().chain([file_name.as_str()]).map(|name| format!("{name}\n"));
        whole_file::replace(&self.0.join(ORDER_FILE), String::from_iter(lines).as_bytes())?;
        Ok(file_name)
    }
}

/// `gorn.toml`, then `gorn_002.toml`, and so on.
pub(super) fn version_name(name: &str, copy: usize) -> String {
    let safe = |letter: char| if letter.is_alphanumeric() { letter } else { '-' };
    let stem =
        String::from_iter(name.strip_suffix(".toml").unwrap_or(name).chars().map(safe).take(MOST_NAME_CHARS));
    if copy == 1 { format!("{stem}.toml") } else { format!("{stem}_{copy:03}.toml") }
}
