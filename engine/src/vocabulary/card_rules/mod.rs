//! The words in which assets and packs say what a card does. The chapters carry them out.

pub(super) mod borg;
pub(super) mod combat;
pub(super) mod economy;
pub(super) mod exploration;
pub(super) mod hook;
pub(super) mod movement;
