//! Writing a page, a case file or a PDF, in place of nothing but an earlier export of its own kind.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::whole_file;

/// Far more than every disc with its back takes.
const MOST_PDF_BYTES: u64 = 200_000_000;
/// A page's title lies within this.
const HEADING_BYTES: u64 = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Export {
    Page,
    Case,
    Pdf,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum ExportError {
    #[error(
        "{} already exists, and is not a {} that Viewscreen wrote. Choose another name.",
        path.display(),
        kind.noun()
    )]
    Taken { path: PathBuf, kind: Export },
    #[error("Cannot write {}: {reason}.", path.display())]
    Disk { path: PathBuf, reason: io::Error },
}

impl Export {
    pub(crate) fn extension(self) -> &'static str {
        match self {
            Self::Page => "html",
            Self::Case => "toml",
            Self::Pdf => "pdf",
        }
    }

    fn noun(self) -> &'static str {
        match self {
            Self::Page => "page",
            Self::Case => "case file",
            Self::Pdf => "PDF",
        }
    }

    pub(crate) fn write(self, path: &Path, bytes: &[u8]) -> Result<(), ExportError> {
        let written = match fs::metadata(path) {
            Err(_) if !path.is_symlink() => whole_file::create(path, bytes),
            Ok(found) if is_stream(&found) => fs::write(path, bytes),
            Ok(found) if found.is_file() && (found.len() == 0 || self.is_kind_of(path)) => {
                whole_file::replace(path, bytes)
            }
            _ => return Err(ExportError::Taken { path: path.to_owned(), kind: self }),
        };
        written.map_err(|reason| ExportError::Disk { path: path.to_owned(), reason })
    }

    /// Told by what the file holds, since its name may be anything, or a link to something else.
    fn is_kind_of(self, path: &Path) -> bool {
        let holds = |most_bytes, part: &str| {
            start_of(path, most_bytes).windows(part.len()).any(|found| found == part.as_bytes())
        };
        let starts = |start: &str| holds(start.len() as u64, start);
        match self {
            Self::Page => starts("<!doctype html>\n") && holds(HEADING_BYTES, " · Viewscreen</title>"),
            Self::Pdf => starts("%PDF-") && holds(MOST_PDF_BYTES, "/Title(Viewscreen pieces)"),
            // People go on to edit these.
            Self::Case => false,
        }
    }
}

fn start_of(path: &Path, most_bytes: u64) -> Vec<u8> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(most_bytes).read_to_end(&mut bytes))
        .map_or(Vec::new(), |_| bytes)
}

/// A pipe or a terminal, as in `-o /dev/stdout`, holds nothing to lose.
fn is_stream(found: &fs::Metadata) -> bool {
    cfg_select! {
        unix => {
            use std::os::unix::fs::FileTypeExt;
            found.file_type().is_fifo() || found.file_type().is_char_device()
        }
        _ => { !found.is_file() && !found.is_dir() }
    }
}
