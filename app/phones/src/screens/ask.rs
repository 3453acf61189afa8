//! Planning out of turn: May I?, and questions about the rules.

use maud::{Markup, html};
use viewscreen_engine::{State, Verdict};
use viewscreen_host::play::calculator::Calculator;
use viewscreen_host::play::{MayI, Offer};
use viewscreen_search::Article;

use super::widgets::{Button, icon};
use super::{Look, Showing};

const MOST_LETTERS: usize = 200;
const MOST_ORDERS: usize = 5;
const MOST_ARTICLES: usize = 4;

pub(super) fn show(it: Showing<'_>, typed: &str) -> Markup {
    let typed: String = typed.chars().take(MOST_LETTERS).collect();
    let calculator = Calculator::new(it.state, it.seat.unwrap_or(it.state.acting_player()));
    let battle = Look::Ask { text: String::new(), battle: Some(Box::new(calculator)) };
    html! {
        input type="search" data-field="text" data-key="question" data-own value=(typed) maxlength=(MOST_LETTERS)
            placeholder="Ask about a rule or an order" aria-label="Your question";
        @if typed.trim().is_empty() {
            p.hint { "Such as \"can I retreat into warp?\" or \"colonise risa\". Nobody else sees what you ask." }
            (Button::showing("Battle and odds", &battle).mark(icon("weapons")))
        } @else {
            (answers(it, &typed))
        }
    }
}

fn answers(it: Showing<'_>, typed: &str) -> Markup {
    let found =
        it.seat.filter(|_| it.state.has_map()).map(|seat| MayI::anything(it.state, it.state, seat, typed));
    let offers = found.filter(|it| it.has_every_word).map(|it| it.offers).unwrap_or_default();
    let articles = it.scene.reference().ask(typed, &Vec::from_iter(it.state.playing()));
    html! {
        @if !offers.is_empty() {
            section.stack { h2 { "May I?" } @for offer in offers.iter().take(MOST_ORDERS) { (verdict(it.state, offer)) } }
        }
        section.stack {
            h2 { "The rules say" }
            @for found in articles.iter().take(MOST_ARTICLES) { (article(it.state, found)) }
            @if articles.is_empty() { p.hint { "Nothing was found. Try other words." } }
        }
    }
}

fn verdict(state: &State, offer: &Offer) -> Markup {
    html! {
        article.card {
            h3 { (offer.label) }
            @match &offer.verdict {
                Verdict::Legal => p { b.yes { "Yes. " } (offer.detail) },
                Verdict::Illegal(refusal) => p { b.no { "No. " } (refusal) },
                Verdict::Depends { on, .. } => {
                    p { "It depends on " (Vec::from_iter(on.iter().map(|&it| state.value_name(it))).join(", ")) "." }
                },
            }
        }
    }
}

fn article(state: &State, article: &Article) -> Markup {
    html! {
        article.card {
            h3 { (article.title) " " span.rule { (article.about) } }
            p { (article.text) }
            @for reading in article.official_readings(Some(&state.config().rules)) { p.caveat { "In this game: " (reading) "." } }
            @if !article.doubt.is_empty() { p.caveat { (article.doubt) } }
        }
    }
}
