//! Projects and Advancements (7.4, 14).

pub(super) mod commit;
pub(super) mod decks;
pub(super) mod launch;
pub(super) mod projects;
