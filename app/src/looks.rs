//! The file of taught looks in the data folder, and copies of it for friends.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use viewscreen_markers::vision::Album;

use crate::whole_file;

pub(crate) const EXTENSION: &str = "vslooks";
/// Three portraits of each of 512 things take 57 MB.
const MOST_BYTES: u64 = 100_000_000;

fn path_in(data_folder: &Path) -> PathBuf {
    data_folder.join("discs").with_extension(EXTENSION)
}

pub(crate) fn is_meant_by(path: &Path) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case(EXTENSION))
}

pub(crate) fn read(path: &Path) -> Result<Album> {
    let album = || {
        ensure!(fs::metadata(path)?.len() <= MOST_BYTES, "it is over {} MB", MOST_BYTES / 1_000_000);
        Ok(Album::from_bytes(&fs::read(path)?)?)
    };
    album().with_context(|| format!("{} cannot be read", path.display()))
}

pub(crate) fn installed(data_folder: &Path) -> Result<Album> {
    match fs::metadata(path_in(data_folder)) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(Album::default()),
        _ => read(&path_in(data_folder)),
    }
}

/// Reads the file afresh, so that what another window taught is kept. A damaged file is left as it is.
pub(crate) fn change(data_folder: &Path, edit: impl FnOnce(&mut Album)) -> Result<Album> {
    let (mut album, path) = (installed(data_folder)?, path_in(data_folder));
    edit(&mut album);
    let bytes = album.to_bytes().context("the looks cannot be packed")?;
    fs::create_dir_all(data_folder)
        .and_then(|()| whole_file::replace(&path, &bytes))
        .with_context(|| format!("{} cannot be written", path.display()))?;
    Ok(album)
}

/// Never over another file, which may hold looks that these lack.
pub(crate) fn export(album: &Album, path: &Path) -> Result<()> {
    let bytes = album.to_bytes().context("the looks cannot be packed")?;
    ensure!(!path.exists(), "{} already exists. Choose another name.", path.display());
    whole_file::create(path, &bytes).with_context(|| format!("{} cannot be written", path.display()))
}
