//! The console look: colours, type, icons and widgets. Every view is built from these.

mod counter;
mod desktop;
pub(crate) mod emblem;
pub(crate) mod icon;
mod pill;
mod texture;
pub(crate) mod theme;
pub(crate) mod widgets;

pub(crate) use desktop::Desktop;
pub(crate) use emblem::Emblem;
pub(crate) use icon::Icon;
pub(crate) use pill::Pill;
pub(crate) use texture::texture_of;
