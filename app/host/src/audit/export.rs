//! An entry as a case file.

use viewscreen_engine::Game;

use super::challenge::steps_of_action;

/// A case that replays the whole action that `entry` is part of or, failing one, holds its position.
pub fn case_file(game: &Game, entry: usize) -> String {
    let case = game.case_at(steps_of_action(game, entry).pop().unwrap_or(entry));
    if game.is_what_if() { format!("# From a What-if copy, not the real game.\n{case}") } else { case }
}
