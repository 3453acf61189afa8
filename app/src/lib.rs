//! The `viewscreen` program: its window and command line.
//!
//! This library exists for the binary and its tests. It promises nothing to other programs.

mod bug_log;
mod card_list;
mod cli;
#[cfg(windows)]
mod console;
mod doctor;
mod export;
mod looks;
mod packs;
mod printing;
mod settings;
mod solo;
mod typed_file;
mod whole_file;
pub mod window;

pub use cli::run;

/// The system's gives each picture's memory back, and then faults it in again a page at a time.
#[cfg(not(target_os = "macos"))]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;
