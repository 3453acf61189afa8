//! The `packs` folder: its files, and the order in which they were installed.

use std::path::{Path, PathBuf};
use std::{fs, io};

use viewscreen_engine::Catalogue;

use crate::{settings, typed_file, whole_file};

/// One file name a line. A pack that was loaded again is listed again.
const ORDER_FILE: &str = "order.txt";
/// Holds the versions that others have replaced. Nothing in it is loaded.
const REPLACED_FOLDER: &str = "replaced";
const MOST_NAME_CHARS: usize = 60;

pub(crate) struct PackFolder(PathBuf);

impl PackFolder {
    pub(crate) fn within(data_folder: &Path) -> Self {
        Self(data_folder.join("packs"))
    }

    pub(crate) fn path(&self) -> &Path {
        &self.0
    }

    pub(crate) fn replaced_path(&self) -> PathBuf {
        self.0.join(REPLACED_FOLDER)
    }

    /// Those that the window has listed, and then, in natural order, any that have been copied in since.
    pub(crate) fn files(&self) -> Vec<PathBuf> {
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

    /// Keeps a pack, never over another file. Gives its file's name.
    pub(super) fn keep(&self, name: &str, text: &str) -> io::Result<String> {
        fs::create_dir_all(&self.0)?;
        let mut copy = 1;
        loop {
            let file_name = version_name(name, copy);
            let path = self.0.join(&file_name);
            if path.symlink_metadata().is_err() {
                whole_file::create(&path, text.as_bytes())?;
                return Ok(file_name);
            } else if typed_file::text(&path).is_ok_and(|kept| kept == text) {
                return Ok(file_name);
            }
            copy += 1;
        }
    }

    pub(super) fn list<'a>(&self, file_names: impl Iterator<Item = &'a str>) -> io::Result<()> {
        let lines = String::from_iter(file_names.map(|name| format!("{name}\n")));
        whole_file::replace(&self.0.join(ORDER_FILE), lines.as_bytes())
    }

    /// Moves away each version of a pack but the file called `kept`. Each goes into a numbered folder under the
    /// pack's own name, so that loading it from there makes it a version again.
    pub(super) fn set_aside_versions(&self, name: &str, text: &str, kept: &str) -> io::Result<()> {
        for path in self.files().into_iter().filter(|path| !path.ends_with(kept)) {
            let file_name = path.file_name().unwrap_or_default().to_string_lossy();
            if typed_file::text(&path).is_ok_and(|known| is_version_of((&file_name, &known), (name, text))) {
                let mut number = 1;
                let place = |number: usize| self.replaced_path().join(number.to_string());
                while place(number).join(name).symlink_metadata().is_ok() {
                    number += 1;
                }
                fs::create_dir_all(place(number))?;
                fs::rename(&path, place(number).join(name))?;
            }
        }
        Ok(())
    }
}

/// Whether an installed pack is a version of one that is loaded from a file, each given by its name and text.
/// The name alone does not tell, since two people may each write a `pack.toml`.
pub(super) fn is_version_of((file_name, known): (&str, &str), (name, text): (&str, &str)) -> bool {
    let is_copy_number = |it: &str| it.len() == 3 && it.bytes().all(|digit| digit.is_ascii_digit());
    let unnumbered = stem(file_name).rsplit_once('_').filter(|it| is_copy_number(it.1)).map(|it| it.0);
    let is_namesake = |it: &str| version_name(it, 1).to_lowercase() == version_name(name, 1).to_lowercase();
    // What the window's form adds is named after its one component, and replaces no whole pack.
    settings::is_toml(Path::new(name))
        && (is_namesake(file_name) || unnumbered.is_some_and(is_namesake))
        && Catalogue::do_packs_overlap(known, text)
}

fn stem(name: &str) -> &str {
    name.rsplit_once('.').filter(|_| settings::is_toml(Path::new(name))).map_or(name, |it| it.0)
}

/// `gorn.toml`, then `gorn_002.toml`, and so on.
fn version_name(name: &str, copy: usize) -> String {
    let safe = |letter: char| if letter.is_alphanumeric() { letter } else { '-' };
    let stem = String::from_iter(stem(name).chars().map(safe).take(MOST_NAME_CHARS));
    if copy == 1 { format!("{stem}.toml") } else { format!("{stem}_{copy:03}.toml") }
}
