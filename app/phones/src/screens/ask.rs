//! Planning out of turn.

use maud::{Markup, html};

use super::Showing;

pub(super) fn show(_: Showing<'_>, _: &str) -> Markup {
    html! {}
}
