//! The card game's card list, which players bring from their own copy of Lackey's plugin.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use viewscreen_ccg::{CardList, DeckFile};

use crate::typed_file;

const FILES: [&str; 2] = ["Physical.txt", "Virtual.txt"];

/// From the plugin's `sets` folder, the folder above that, or either file in it.
pub(crate) fn load(chosen: &Path) -> Result<CardList> {
    let folder = if chosen.is_file() { chosen.parent().unwrap_or(chosen) } else { chosen };
    let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
    let mut files = lists_in(folder).with_context(|| format!("cannot read {}", chosen.display()))?;
    if files.is_empty() {
        files = lists_in(&folder.join("sets")).unwrap_or_default();
    }
    ensure!(!files.is_empty(), "{} holds neither {} nor {}", folder.display(), FILES[0], FILES[1]);
    let mut list = CardList::default();
    for path in files {
        list.add(&typed_file::text(&path)?).map_err(|mistake| anyhow!("{}: {mistake}", path.display()))?;
    }
    Ok(list)
}

fn lists_in(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let paths = Vec::from_iter(folder.read_dir()?.flatten().map(|entry| entry.path()));
    let named = |name| paths.iter().find(|it| it.file_name().is_some_and(|it| it.eq_ignore_ascii_case(name)));
    Ok(FILES.into_iter().filter_map(named).cloned().collect())
}

pub(crate) fn deck(path: &Path) -> Result<DeckFile> {
    DeckFile::parse(&typed_file::text(path)?).map_err(|mistake| anyhow!("{}: {mistake}", path.display()))
}
