//! Which files are pictures, in what order a folder gives them, and reading their bytes.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::decode::Format;
use super::{Picture, PictureError};

/// Those that cannot be read are listed too, so that they are named and not passed over.
const PICTURE_ENDINGS: [&str; 30] = [
    "jpg", "jpeg", "jpe", "jfif", "jif", "png", "webp", "heic", "heif", "hif", "avif", "jxl", "jp2", "gif",
    "bmp", "tif", "tiff", "tga", "ppm", "pgm", "psd", "dng", "raw", "arw", "cr2", "cr3", "nef", "orf", "raf",
    "rw2",
];

impl Picture {
    /// The file itself, or a folder's pictures in natural order: `IMG_2` comes before `IMG_10`.
    pub fn files_at(path: &Path) -> io::Result<Vec<PathBuf>> {
        if !path.is_dir() {
            return Ok(vec![path.to_owned()]);
        }
        let mut files = path.read_dir()?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
        files.retain(|file| !is_hidden(file) && Self::is_picture_file(file));
        files.sort_by(|a, b| {
            let [first, second] = [a, b].map(|file| file.to_string_lossy().to_lowercase());
            alphanumeric_sort::compare_str(first, second).then_with(|| a.cmp(b))
        });
        Ok(files)
    }

    /// Whether its name or its first bytes say that a file is a picture, readable or not.
    pub fn is_picture_file(file: &Path) -> bool {
        let is_known =
            |ending: &OsStr| PICTURE_ENDINGS.iter().any(|known| ending.eq_ignore_ascii_case(known));
        (file.extension().is_some_and(is_known) && !file.is_dir())
            || (file.is_file() && Self::check_format(file).is_ok())
    }

    /// Refuses, from its first bytes, a file that is of no format that [`Self::open`] reads.
    pub fn check_format(file: &Path) -> Result<(), PictureError> {
        signature(&mut File::open(file)?).map(drop)
    }
}

/// macOS writes a `._` twin beside each picture on a memory card.
fn is_hidden(file: &Path) -> bool {
    file.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

fn signature(file: &mut File) -> Result<Vec<u8>, PictureError> {
    let mut bytes = Vec::new();
    file.take(Format::SIGNATURE_BYTES).read_to_end(&mut bytes)?;
    Format::of(&bytes).map(|_| bytes)
}

/// Looks at the first bytes before the rest, so that a video or an endless device is refused at once.
pub(super) fn read_limited(path: &Path) -> Result<Vec<u8>, PictureError> {
    let mut file = File::open(path)?;
    let mut bytes = signature(&mut file)?;
    let length = file.metadata()?.len();
    if length > Picture::MAX_FILE_BYTES {
        return Err(PictureError::FileTooLarge);
    }
    bytes.reserve(length as usize);
    file.take(Picture::MAX_FILE_BYTES).read_to_end(&mut bytes)?;
    Ok(bytes)
}
