//! The camera and the game together: rendered frames go through the real detector, and become entries and notices.

#![allow(clippy::unwrap_used)]

mod exploring;
mod mirroring;
mod recognising;
mod rig;
mod selfplay;
mod warnings;
mod watching;
