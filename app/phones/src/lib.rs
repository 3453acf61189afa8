//! Each player's phone as a private console and a camera: a server, and the page that it serves.
//!
//! [`Phones`] is a client of the host. The server's threads never touch the game. Whoever owns the host calls
//! [`Phones::serve`] when woken, which carries out the taps that have come in and publishes a copy to draw from.
//!
//! ```
//! use viewscreen_engine::Case;
//! use viewscreen_host::Host;
//! use viewscreen_host::session::Session;
//! use viewscreen_phones::{Invitation, Phones};
//!
//! let game = Case::parse(r#"players = [{ faction = "klingon" }]"#)?.into_game();
//! let mut host = Host::new(Session::in_memory(game));
//! let invitation = Invitation::to(host.session(), None);
//! let mut phones = Phones::invite(&mut host, invitation, "127.0.0.1:0".parse()?, || {})?;
//! assert!(phones.link().starts_with("http://127.0.0.1:"));
//! phones.serve(&mut host, None);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// The layers, from the bottom up. Each uses only those before it.
mod network;

mod invitation;

mod camera;

mod scene;

mod screens;

mod taps;

mod server;

mod phones;

pub use camera::PhoneCamera;
pub use invitation::{Guest, Invitation, Role};
pub use network::{InviteError, Listen, LocalAddress, NetworkKind, local_addresses};
pub use phones::{Phones, WHAT_TO_CHECK};
