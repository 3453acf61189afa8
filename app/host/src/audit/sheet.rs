//! What every exported page has, whichever game it is of. It has no script, and fetches nothing.

use maud::{Markup, PreEscaped, html};

use super::Scope;
use crate::session::SessionOf;
use crate::store::Record;

const CONTENT_POLICY: &str = "default-src 'none'; img-src data:; style-src 'unsafe-inline'";

pub(crate) fn title(scope: Scope) -> String {
    match scope {
        Scope::Game => "The record of the game".to_owned(),
        Scope::Dispute(entry) => format!("The dispute over entry {}", entry.saturating_add(1)),
    }
}

/// `about` names the game and its rules, and `notes` go in the footer.
pub(crate) fn page<G: Record>(
    session: &SessionOf<G>,
    title: &str,
    about: &str,
    body: &Markup,
    notes: &Markup,
) -> String {
    let began = session.times().first().map(|time| time.in_full()).unwrap_or_default();
    let body = html! {
        p.dim { (about) " · " (began) }
        (body)
        footer {
            p {
                "Entries: " (session.times().len()) "."
                @if let Some(hash) = session.head_hash() {
                    " " code { "viewscreen verify" } " gives the last one's hash as " (hash) "."
                }
                (notes)
            }
            p { "Written by Viewscreen, an unofficial fan tool." }
        }
    };
    document(title, &body)
}

pub fn document(title: &str, body: &Markup) -> String {
    let page = html! {
        // An export knows an earlier page by these very bytes.
        (PreEscaped("<!doctype html>\n"))
        html lang="en-GB" {
            head {
                meta charset="utf-8";
                meta http-equiv="Content-Security-Policy" content=(CONTENT_POLICY);
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) " · Viewscreen" }
                style { (PreEscaped(include_str!("page/style.css"))) }
            }
            body { h1 { (title) } (body) }
        }
        "\n"
    };
    // HTML has no way to write a NUL.
    page.into_string().replace('\0', "\u{fffd}")
}
