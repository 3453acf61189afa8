//! Writing a file so that it appears whole or not at all, whatever happens to the disk or the program.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use tempfile::{Builder, NamedTempFile};

/// Fails if anything has that name.
pub(crate) fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    draft_beside(path, bytes)?.persist_noclobber(path).map(drop).map_err(|failure| failure.error)
}

/// Any earlier file keeps its permissions and the links that lead to it, and stays as it was on a failure.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let permissions = fs::metadata(&path).map(|earlier| earlier.permissions()).ok();
    if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(ErrorKind::PermissionDenied.into());
    }
    let draft = draft_beside(&path, bytes)?;
    // A memory card's file system has no permissions to set.
    _ = permissions.map(|permissions| draft.as_file().set_permissions(permissions));
    draft.persist(path).map(drop).map_err(|failure| failure.error)
}

fn draft_beside(path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let path = std::path::absolute(path)?;
    let folder = path.parent().ok_or(ErrorKind::IsADirectory)?;
    // Opened here, so that it gets a new file's usual permissions and its errors name no draft.
    let mut draft =
        Builder::new().prefix(".viewscreen-").make_in(folder, |path| fs::File::create_new(path))?;
    draft.as_file_mut().write_all(bytes)?;
    draft.as_file().sync_all()?;
    Ok(draft)
}
