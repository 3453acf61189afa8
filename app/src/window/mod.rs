//! The window, a client of the host. Views draw and push intents, which `shell` carries out once the frame is built.
//!
//! Each module uses only those listed after it.

mod shell;

mod history;
mod play;
mod start;
mod timeline;

mod card_game;

mod camera;

mod sheets;

mod checks;

mod dominion;
mod edit;
mod reference;

mod client;

mod map;

mod describe;

mod look;

pub use client::Cameras;
pub use shell::{AttendedWindow, LaunchOptions, Window};
pub(crate) use shell::{run, try_graphics};
