//! One game in play, behind every screen.
//!
//! A [`Host`] owns the game, its file and what the camera makes of the table. Screens [`submit`](Host::submit)
//! deeds, [`tick`](Host::tick) its clock and draw its [`view`](Host::view). It needs no window or camera driver.
//!
//! ```
//! use viewscreen_engine::{Case, EndTurn, Order};
//! use viewscreen_host::session::Session;
//! use viewscreen_host::{Deed, DeedError, Host, Viewer};
//!
//! let case = r#"
//!     turn = "klingon"
//!     players = [{ faction = "klingon" }, { faction = "romulan" }]
//! "#;
//! let mut host = Host::new(Session::in_memory(Case::parse(case)?.into_game()));
//! let (klingons, romulans) = (Viewer::Seat("klingon".into()), Viewer::Seat("romulan".into()));
//! let seen = host.view(klingons).revision;
//! let end_turn = Deed::Play(Order::new("klingon".into(), EndTurn {}));
//!
//! assert_eq!(host.submit(romulans, seen, end_turn.clone()), Err(DeedError::NotYours));
//! host.submit(klingons, seen, end_turn.clone())?;
//! assert_eq!(host.submit(klingons, seen, end_turn), Err(DeedError::Passed));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod assist;
pub mod audit;
pub mod card_game;
mod deed;
pub mod demo;
pub mod faces;
mod host;
pub mod mirror;
pub mod play;
pub mod session;
pub mod store;
mod view;
pub mod watch;

pub use deed::{CueId, Deed, DeedError, Outcome, Revision, Viewer};
pub use host::{Host, Preferences, Tick};
pub use view::{OpenQuestion, Position, Secrets, View};
