//! A question, in whatever form it takes.

use std::collections::BTreeMap;

use maud::{Markup, html};
use viewscreen_engine::{Answer, Ask, Choice, Deck, Die, Drawn, Ghost, Placement, Question, State};
use viewscreen_host::Deed;
use viewscreen_host::play::{SealedChoice, swings_in_words};

use super::orders::card_in_brief;
use super::widgets::{Button, die, emblem, icon, json};
use super::{Look, Showing, check};

/// Longer lists get a field to narrow them.
const MOST_UNFILTERED: usize = 10;
/// Wider ranges are typed.
const MOST_NUMBER_BUTTONS: usize = 41;

fn answering(label: impl Into<String>, answer: Answer) -> Button {
    Button::doing(label, &Deed::Answer(answer))
}

fn asking(it: Showing<'_>, question: &Question, form: Markup) -> Markup {
    html! {
        h2 { (question.prompt) " " span.rule { (question.rule) } }
        @if let Some(card) = question.card.and_then(|card| it.state.catalogue().card(card)) { p.about { (card.text) } }
        (form)
    }
}

pub(super) fn sealed(it: Showing<'_>, sealed: &SealedChoice) -> Markup {
    let Ask::Choice(choices) = &sealed.question.ask else { return html! {} };
    let form = html! {
        @if sealed.answer.is_none() { p.hint { "Nobody sees it until all have answered." } }
        (options(it.state, choices, sealed.answer.as_ref(), |answer| Deed::Seal(sealed.player, answer)))
    };
    asking(it, &sealed.question, form)
}

pub(super) fn open(it: Showing<'_>, question: &Question) -> Markup {
    let form = match &question.ask {
        Ask::Choice(choices) | Ask::Lot(choices) => options(it.state, choices, None, Deed::Answer),
        Ask::Dice { die, count, hits_on } => dice(*die, *count, *hits_on),
        Ask::Draw { deck, from } => draw(it.state, *deck, from),
        Ask::Number { least, most, default } => number(*least..=*most, *default),
        Ask::Place(ghost) => place(it.state, ghost),
        Ask::Check(_) => {
            return it.scene.check.as_ref().map_or(html! {}, |asked| check::question(it.state, asked));
        }
        _ => html! {
            form.row data-answer="text" {
                input name="answer" aria-label="Your answer" maxlength="200" required;
                button.pill.primary { "Enter" }
            }
        },
    };
    asking(it, question, form)
}

fn options(
    state: &State,
    choices: &[Choice],
    chosen: Option<&Answer>,
    deed: impl Fn(Answer) -> Deed,
) -> Markup {
    let are_numbers = choices.iter().skip(1).all(|it| it.label.parse::<u16>().is_ok());
    let are_brief = choices.len() == 2 && choices.iter().all(|it| it.label.chars().count() <= 14);
    let button = |choice: &Choice| {
        let (answer, catalogue) = (Answer::Choice(choice.key.clone()), state.catalogue());
        let class = if chosen == Some(&answer) { "chosen" } else { "" };
        let detail = catalogue.card(choice.key.as_str().into()).map(card_in_brief).unwrap_or_default();
        let button = Button::doing(&choice.label, &deed(answer)).detail(detail).class(class);
        let faction = catalogue.faction(choice.key.as_str().into());
        faction.into_iter().fold(button, |button, it| button.mark(emblem(state, it.id)))
    };
    match are_numbers || are_brief {
        true => html! { .keys { @for choice in choices { (button(choice)) } } },
        false => listed(choices.iter().map(button).collect()),
    }
}

fn listed(buttons: Vec<Button>) -> Markup {
    html! {
        @if buttons.len() > MOST_UNFILTERED {
            input type="search" data-filter placeholder="Type its first letters" aria-label="Narrow the list";
        }
        .stack data-filtered { @for button in buttons { (button) } }
    }
}

fn dice(kind: Die, count: u16, hits_on: Option<u8>) -> Markup {
    html! {
        @if hits_on.is_some() {
            p.hint { "How many Hits did you roll?" }
            .keys { @for hits in 0..=count { (answering(hits.to_string(), Answer::Hits(hits))) } }
        } @else {
            p.hint { "Tap each face that you rolled: " output data-faces data-own {} }
            .faces data-dice=(count) {
                @for face in kind.faces() { button data-face=(face) { (die(Some(face), false)) } }
                @if count > 1 { button data-face="" aria-label="Take back the last face" { (icon("undo")) } }
            }
        }
        (Button::doing("Roll for me", &Deed::LeaveToChance).class("primary").mark(icon("die")))
    }
}

/// Everything of the deck's kind is listed, since what is missing from a deck could tell what a Rival holds.
fn draw(state: &State, deck: Deck, from: &[Drawn]) -> Markup {
    let catalogue = state.catalogue();
    let kind = from.first().and_then(|name| catalogue.card(name.card())).map(|card| card.kind);
    let possible: Vec<Drawn> = match deck {
        Deck::Advancements => from.to_vec(),
        _ if deck.holds_discs() => {
            let discs = catalogue
                .discs()
                .filter(|it| !state.is_on_map(it.name) && it.gamma == (deck == Deck::GammaDiscs));
            discs.map(|it| it.name.into()).collect()
        }
        _ => catalogue.cards().iter().filter(|it| Some(it.kind) == kind).map(|it| it.id.into()).collect(),
    };
    let by_name: BTreeMap<String, Drawn> =
        possible.into_iter().map(|it| (state.drawn_name(deck, it), it)).collect();
    html! {
        @if !from.is_empty() { (Button::doing("Draw for me", &Deed::LeaveToChance).class("quiet").mark(icon("card"))) }
        (listed(by_name.into_iter().map(|(name, drawn)| answering(name, Answer::Draw(drawn))).collect()))
    }
}

fn number(range: std::ops::RangeInclusive<u16>, default: u16) -> Markup {
    html! {
        @if range.len() <= MOST_NUMBER_BUTTONS {
            .keys {
                @for number in range {
                    (answering(number.to_string(), Answer::Number(number)).class(if number == default { "chosen" } else { "" }))
                }
            }
        } @else {
            form.row data-answer="number" {
                input name="answer" type="number" aria-label="A number" min=(range.start()) max=(range.end()) value=(default) required;
                button.pill.primary { "Enter" }
            }
        }
    }
}

fn place(state: &State, ghost: &Ghost) -> Markup {
    let button = |label: String, it: &Placement| {
        answering(label, Answer::Place(it.clone())).detail(swings_in_words(state, it))
    };
    let connections =
        ghost.alternatives.iter().filter_map(|it| Some(button(format!("Connect to {}", it.to?), it)));
    html! {
        .stack {
            (button("Lay it as the map shows".to_owned(), &ghost.suggestion).class("primary"))
            @for connection in connections { (connection) }
            button.pill.quiet.off-map data-look=(json(&Look::Map { selected: None })) { (icon("map")) span { "See the map" } }
        }
    }
}
