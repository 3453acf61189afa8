//! The window, driven as players would drive it: by the accessible names of what is on screen.
#![allow(clippy::unwrap_used, clippy::panic)]

mod assist;
mod bookkeeping;
mod borg;
mod budgets;
mod camera;
mod camera_device;
mod card_game;
mod corrections;
mod dominion;
mod evening;
mod first_minute;
mod lanes;
mod less;
mod no_map;
mod occasions;
#[path = "../phones/phone.rs"]
mod phone;
mod phones;
mod player;
mod reference;
mod retail;
mod screens;
mod selfplay;
mod solo;
