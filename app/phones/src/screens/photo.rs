//! Sending a photo of the table, or being its live camera, and what has been made of the pictures.

use maud::{Markup, html};
use viewscreen_host::Deed;

use super::widgets::{Button, icon};
use super::{Look, Showing};
use crate::camera::{Reading, Shot};

pub(super) fn show(it: Showing<'_>) -> Markup {
    let outline = &it.scene.outline;
    html! {
        section.stack role="status" {
            @match &outline.camera {
                None => p.hint { "Stand over the middle of the map, point straight down, and get every disc in. One photo before each Borg turn is enough." },
                Some((_, None)) => h2 { "Reading the table…" },
                Some((shot, Some(reading))) => (read(*shot, reading)),
            }
            @for notice in &outline.table_notices {
                p.about { (notice.text) }
                @if let Some(remedy) = notice.remedy.filter(|_| it.seat.is_some()) {
                    (Button::doing(remedy, &Deed::AcceptNotice(notice.text.clone())))
                }
            }
        }
        .stack.camera data-own data-key="camera" {
            video hidden muted playsinline {}
            label.pill.primary {
                (icon("camera")) span { "Take a photo" }
                input type="file" accept="image/*" capture="environment" data-photo;
            }
            label.pill { (icon("card")) span { "Choose a photo" } input type="file" accept="image/*" data-photo; }
            button.pill data-live { (icon("live")) span { "Be the live camera" } }
            p.hint.insecure {
                "A live camera needs HTTPS. Your browser will warn that the connection is not private, because this "
                "computer made its own certificate. Choose Advanced or Show Details, then go on to the site."
            }
        }
    }
}

pub(super) fn no_map(it: Showing<'_>) -> Markup {
    let take_up = Deed::KeepMap(true);
    html! {
        p.hint { "This game keeps no map. With one, a photo of the table does the counting for income and the Borg." }
        @if it.may(&take_up) { (Button::doing("Take up a map, from a photo", &take_up).mark(icon("camera")).then(&Look::Photo)) }
    }
}

fn read(shot: Shot, reading: &Reading) -> Markup {
    html! {
        h2 { (if shot == Shot::Photo { "The photo shows" } else { "The live camera sees" }) }
        @for (what, count) in [("Discs", reading.discs), ("Lanes", reading.lanes), ("Pieces", reading.pieces)] {
            p.figure { span { (what) } " " b { (count) } }
        }
        @if reading.unnamed > 0 { p.alarm { "Discs to name on the shared screen: " (reading.unnamed) } }
        @for advice in &reading.advice { p.alarm { (advice) } }
    }
}
