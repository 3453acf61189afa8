//! The pieces that every screen is made of. The icons and shapes are in `page/index.html`.

use maud::{Markup, Render, html};
use serde::Serialize;
use viewscreen_engine::{Card, Counter, Line, Resource, Resources, Side, State};
use viewscreen_host::Deed;

use super::Look;

const BORG: [u8; 3] = [84, 255, 170];
const NOBODY: [u8; 3] = [168, 169, 192];
const EMBLEM_SHAPES: usize = 12;

pub(super) fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

/// A wide button, with an optional second line.
#[derive(Default)]
pub(super) struct Button {
    label: String,
    detail: String,
    class: &'static str,
    mark: Option<Markup>,
    deed: Option<String>,
    look: Option<String>,
}

impl Button {
    pub(super) fn doing(label: impl Into<String>, deed: &Deed) -> Self {
        Self { label: label.into(), deed: Some(json(deed)), ..Self::default() }
    }

    pub(super) fn showing(label: impl Into<String>, look: &Look) -> Self {
        Self { label: label.into(), ..Self::default() }.then(look)
    }

    pub(super) fn then(self, look: &Look) -> Self {
        Self { look: Some(json(look)), ..self }
    }

    pub(super) fn detail(self, detail: impl Into<String>) -> Self {
        Self { detail: detail.into(), ..self }
    }

    pub(super) fn class(self, class: &'static str) -> Self {
        Self { class, ..self }
    }

    pub(super) fn mark(self, mark: Markup) -> Self {
        Self { mark: Some(mark), ..self }
    }
}

impl Render for Button {
    fn render(&self) -> Markup {
        html! {
            button class={ "pill " (self.class) } data-deed=[&self.deed] data-look=[&self.look] {
                @if let Some(mark) = &self.mark { (mark) }
                span { (self.label) @if !self.detail.is_empty() { " " small { (self.detail) } } }
            }
        }
    }
}

pub(super) fn icon(name: &str) -> Markup {
    html! { svg class={ "icon " (name) } aria-hidden="true" { use href={ "#" (name) } {} } }
}

/// The name of its icon, and of its colour in the style sheet.
pub(super) fn counter_key(counter: Counter) -> String {
    counter.to_string().to_lowercase()
}

pub(super) fn resources(amounts: Resources) -> Markup {
    html! {
        span.amounts aria-label=(amounts.to_string()) {
            @for kind in Resource::ALL.into_iter().filter(|&kind| amounts[kind] > 0) {
                span { (icon(&counter_key(kind.into()))) (amounts[kind]) }
            }
            @if amounts.is_empty() { "Nothing" }
        }
    }
}

fn rgb(state: &State, side: Side) -> [u8; 3] {
    let faction = side.player().and_then(|it| state.catalogue().faction(it));
    let printed = faction.map(|it| it.colour).filter(|&it| it != [0; 3]);
    printed.unwrap_or(if side == Side::Borg { BORG } else { NOBODY })
}

pub(super) fn colour(state: &State, side: impl Into<Side>) -> String {
    let [red, green, blue] = rgb(state, side.into());
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// A side's shape and letter in its colour, 20 units across round the origin.
pub(super) fn emblem_shape(state: &State, side: Side) -> Markup {
    let found = state.catalogue().factions().iter().enumerate().find(|(_, it)| Some(it.id) == side.player());
    let [red, green, blue] = rgb(state, side).map(u32::from);
    let is_light = 30 * red + 59 * green + 11 * blue > 10_000;
    html! {
        g color=(colour(state, side)) {
            @match found {
                Some((index, faction)) => {
                    use href={ "#shape-" (index % EMBLEM_SHAPES) } {}
                    text.letter.dark[is_light] y="4.6" {
                        (faction.name.chars().next().filter(|_| !faction.letter.is_alphanumeric()).unwrap_or(faction.letter))
                    }
                }
                None if side == Side::Borg => use href="#cube" x="-12" y="-12" width="24" height="24" {},
                None => use href="#shape-0" {},
            }
        }
    }
}

pub(super) fn emblem(state: &State, side: impl Into<Side>) -> Markup {
    html! { svg.emblem viewBox="-14 -14 28 28" aria-hidden="true" { (emblem_shape(state, side.into())) } }
}

/// `Klingons`, or `Klingons · Sam` for a player who gave a name.
pub(super) fn who(state: &State, side: impl Into<Side>) -> String {
    let side: Side = side.into();
    match side.player().and_then(|it| state.player(it)).filter(|it| !it.name.is_empty()) {
        Some(player) => format!("{} · {}", state.side_name(side), player.name),
        None => state.side_name(side).to_owned(),
    }
}

/// With no face, a Hit that was only counted.
pub(super) fn die(face: Option<u8>, is_hit: bool) -> Markup {
    let name = face.map_or(if is_hit { "Hit" } else { "Miss" }.to_owned(), |it| it.to_string());
    html! {
        svg.die.hit[is_hit] role="img" aria-label=(name) { use href={ "#die-" (face.unwrap_or(0)) } {} }
    }
}

pub(super) fn line(line: &Line) -> Markup {
    html! { p.line { (line.text) " " span.rule { (line.rule) } } }
}

pub(super) fn card(card: &Card, badge: &str) -> Markup {
    html! {
        article.card {
            h3 { (card.title()) @if !badge.is_empty() { " " span.badge { (badge) } } }
            p { (card.text) }
            @if !card.is_automated() { p.caveat { "Not automated: resolve it by hand." } }
        }
    }
}

/// It stays open or shut through changes, by its key.
pub(super) fn fold(key: &str, summary: impl Render, contents: Markup) -> Markup {
    html! { details data-key=(key) { summary.pill { span { (summary) } (icon("down")) } .stack { (contents) } } }
}
