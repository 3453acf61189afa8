//! Picking a seat.

use maud::{Markup, html};

use super::Showing;
use super::widgets::{emblem, icon, json, who};
use crate::invitation::Role;

/// From the bottom of the screen up, where the thumb is.
pub(super) fn seats(it: Showing<'_>) -> Markup {
    html! {
        .stack.lobby {
            p.hint { "Your seat stays with this phone for the whole game. Only it sees your secrets." }
            @for faction in it.state.players().iter().map(|player| player.faction) {
                @let is_taken = it.scene.seats.contains_key(&faction);
                button.pill.seat disabled[is_taken] data-role=(json(&Role::Seat(faction))) {
                    (emblem(it.state, faction))
                    span { (who(it.state, faction)) @if is_taken { " " small { "Taken. The host can free it." } } }
                }
            }
            button.pill.quiet data-role=(json(&Role::Spectator)) {
                (icon("camera")) span { "Just watch " small { "See what is public, or be the camera." } }
            }
        }
    }
}
