//! What game files, and the files beside them, are called.

use std::path::{Path, PathBuf};

use super::backups::folder_of;

pub const EXTENSION: &str = "viewscreen";
const MOST_NAME_CHARS: usize = 60;

/// A path in `folder`, named after `title`, that no game or its backups has taken.
pub fn fresh_path(folder: &Path, title: &str) -> PathBuf {
    let is_safe = |letter: char| letter.is_alphanumeric() || " -_,()".contains(letter);
    let name: String =
        title.chars().map(|it| if is_safe(it) { it } else { '-' }).take(MOST_NAME_CHARS).collect();
    let name = Some(name.trim()).filter(|it| !it.is_empty()).unwrap_or("game");
    let mut path = folder.join(format!("{name}.{EXTENSION}"));
    let mut copy: u32 = 1;
    while path.symlink_metadata().is_ok() || folder_of(&path).exists() {
        copy += 1;
        path = folder.join(format!("{name} ({copy}).{EXTENSION}"));
    }
    path
}

/// `path` with `suffix` added to its name.
pub(super) fn beside(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}
