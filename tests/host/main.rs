//! Games played through the host alone, with no window.

#![allow(clippy::unwrap_used, clippy::panic)]

mod bookkeeping;
mod borg_turn;
mod computer;
mod episodes;
mod may_i;
mod playback;
mod sealing;
mod seats;
mod secrets;
mod twin;
mod typed_map;

use viewscreen_engine::{Case, Game};
use viewscreen_host::session::Session;
use viewscreen_host::{Deed, DeedError, Host, Outcome, Viewer};

fn game(case: &str) -> Game {
    Case::parse(case).unwrap().into_game()
}

fn host(game: Game) -> Host {
    let mut host = Host::new(Session::in_memory(game));
    host.seed_dice(7);
    host
}

fn seat(faction: &str) -> Viewer {
    Viewer::Seat(faction.into())
}

/// Submits against the present revision.
fn submit(host: &mut Host, viewer: Viewer, deed: Deed) -> Result<Outcome, DeedError> {
    host.submit(viewer, host.revision(), deed)
}
