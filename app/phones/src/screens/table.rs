//! What the whole table shares: the Rivals' consoles, the dice tray and the log.

use maud::{Markup, html};
use viewscreen_engine::LineKind;
use viewscreen_host::Deed;
use viewscreen_host::play::Log;

use super::widgets::{Button, die, fold, icon, json, line};
use super::{Look, Showing, console};
use crate::invitation::Role;

const ENTRIES_AT_A_TIME: usize = 25;
const MOST_TRAY_DICE: u16 = 12;

pub(super) fn show(it: Showing<'_>, earlier: u8) -> Markup {
    let (shown, entries) = (ENTRIES_AT_A_TIME * (1 + usize::from(earlier)), it.position.entries);
    let mut log = Log::default();
    let phone = html! {
        button.pill.quiet data-sound data-own {}
        button.pill.quiet data-role=(json(&Role::Choosing)) { (if it.seat.is_some() { "Give up this seat" } else { "Take a seat" }) }
    };
    html! {
        @if let Some(seat) = it.seat {
            (console::rivals(it))
            (fold("tray", html! { (icon("die")) " Roll dice" }, html! {
                .keys { @for count in 1..=MOST_TRAY_DICE { (Button::doing(count.to_string(), &Deed::RollTray(seat, count))) } }
            }))
        }
        (fold("phone", "This phone", phone))
        section.log {
            h2 { "Log" }
            @for told in log.tell(it.game, (0..entries).rev().take(shown)) {
                @if let Some(headline) = &told.headline { h3 { (headline) } }
                @for secret in it.seat.iter().flat_map(|&seat| it.game.secret_lines(told.entry, seat)) { .secret { (line(&secret)) } }
                @for public in told.lines.iter().filter(|public| public.kind != LineKind::Trace) { (line(public)) }
            }
        }
        @if let Some(earlier) = earlier.checked_add(1).filter(|_| shown < entries) {
            (Button::showing("Earlier", &Look::Table { earlier }).class("quiet"))
        }
    }
}

pub(crate) fn tray(faces: &[u8]) -> String {
    html! { h2 { "Your dice" } .dice.large { @for &face in faces { (die(Some(face), false)) } } }
        .into_string()
}
