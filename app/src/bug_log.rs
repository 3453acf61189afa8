//! The log file that a bug report can attach.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use log::LevelFilter;
use simplelog::{Config, WriteLogger};

use crate::settings;

/// Past this, the log is set aside as `viewscreen.old.log` at the next start.
const MOST_BYTES: u64 = 1_000_000;

pub(crate) fn path(data_folder: &Path) -> PathBuf {
    data_folder.join("viewscreen.log")
}

pub(crate) fn version() -> String {
    format!("Viewscreen {} on {} {}", env!("CARGO_PKG_VERSION"), std::env::consts::OS, std::env::consts::ARCH)
}

/// Sends log records and panics to the file. Without a place for it, the app runs unlogged.
pub(crate) fn start() {
    let Ok(file) = open(path(&settings::data_folder())) else { return };
    if WriteLogger::init(LevelFilter::Info, Config::default(), file).is_err() {
        return;
    }
    log::info!("{}", version());
    let print_panic = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        log::error!("{panic}\n{}", std::backtrace::Backtrace::force_capture());
        print_panic(panic);
    }));
}

fn open(path: PathBuf) -> std::io::Result<File> {
    path.parent().map(fs::create_dir_all).transpose()?;
    if fs::metadata(&path).is_ok_and(|file| file.len() > MOST_BYTES) {
        fs::rename(&path, path.with_extension("old.log"))?;
    }
    File::options().create(true).append(true).open(path)
}
