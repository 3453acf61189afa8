//! The `viewscreen` program: its window, command line and game file.
//!
//! This library exists for the binary and its tests. It promises nothing to other programs.

mod assist;
pub mod audit;
mod bug_log;
mod cli;
pub mod demo;
mod export;
mod packs;
mod printing;
pub mod session;
mod settings;
pub mod store;
pub mod table;
mod typed_file;
mod whole_file;
pub mod window;

pub use cli::run;
