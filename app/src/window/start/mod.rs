//! Before a game: the home screen and the form for a new one.

mod home;
mod new_game;

pub(super) use home::home;
pub(super) use new_game::NewGameForm;
