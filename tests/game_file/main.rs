//! The game file and its audit, from outside.
#![allow(clippy::unwrap_used, clippy::panic)]

mod audit;
mod disks;
mod fixtures;
mod kills;
mod mutations;
mod page;
mod properties;
mod support;
mod tampering;
mod what_if;
mod window;
