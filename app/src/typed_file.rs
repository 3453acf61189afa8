//! Reading the files that people type: cases and packs.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, anyhow};
use viewscreen_engine::{Case, MOST_TYPED_BYTES, TypedError, decode_typed};

/// The file's text. One that is over the limit is refused without being read to its end.
pub(crate) fn text(path: &Path) -> anyhow::Result<String> {
    let mut bytes: Vec<u8> = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MOST_TYPED_BYTES as u64 + 1).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {}", path.display()))?;
    decode_typed(&bytes).map_err(|error| mistake(path, &error))
}

pub(crate) fn case(path: &Path) -> anyhow::Result<Case> {
    Case::parse(&text(path)?).map_err(|error| mistake(path, &error))
}

pub(crate) fn mistake(path: &Path, error: &TypedError) -> anyhow::Error {
    anyhow!("{}: {error}", path.display())
}
