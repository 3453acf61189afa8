//! The picture files that are named on the command line, or lie in its folders.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use viewscreen_markers::{Picture, PictureError};

/// Each file, with each folder's pictures in its place.
pub(super) fn at(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let files = paths.iter().map(|path| if path.is_dir() { in_folder(path) } else { Ok(vec![path.clone()]) });
    Ok(files.collect::<Result<Vec<_>>>()?.concat())
}

/// A phone often keeps a HEIC or a raw file beside each JPEG, so those are named and the rest are read.
fn in_folder(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Picture::files_at(folder)
        .with_context(|| format!("{}: the folder cannot be read", folder.display()))?;
    files.retain(|file| match Picture::check_format(file) {
        Err(error @ PictureError::UnknownFormat) => {
            eprintln!("viewscreen: left out {}: {error}", file.display());
            false
        }
        _ => true,
    });
    ensure!(!files.is_empty(), "{}: the folder has no JPEG, PNG or WebP pictures", folder.display());
    Ok(files)
}
