//! The Reference: questions about the rules, answered in a column beside whichever screen is up.

use std::sync::Arc;

use egui::text::{CCursor, CCursorRange};
use egui::{Rect, Response, TextEdit, Ui, vec2};
use viewscreen_engine::{Catalogue, FactionId, State};
use viewscreen_search::{Article, ArticleKind, Reference};

use crate::window::look::{Icon, Pill, theme, widgets};

const EXAMPLES: [&str; 5] = [
    "Can I retreat into Warp?",
    "How many Ships in a Fleet?",
    "What does a Colony cost?",
    "How do I kill a Cube?",
    "Who goes first?",
];

/// The answers to the latest question, kept from frame to frame.
#[derive(Default)]
pub(crate) struct Lookup {
    /// Made for the first question, and again when a pack or another game changes the cards.
    indexed: Option<(Arc<Catalogue>, Reference)>,
    asked: Option<(String, Vec<FactionId>)>,
    answers: Vec<Article>,
}

impl Lookup {
    pub(crate) fn answers(
        &mut self,
        question: &str,
        catalogue: &Arc<Catalogue>,
        state: Option<&State>,
    ) -> &[Article] {
        if self.indexed.take_if(|(indexed, _)| !Arc::ptr_eq(indexed, catalogue)).is_some() {
            self.asked = None;
        }
        let (_, reference) =
            self.indexed.get_or_insert_with(|| (Arc::clone(catalogue), Reference::new(catalogue)));
        let playing = state.into_iter().flat_map(State::playing);
        let asked = (question.to_owned(), playing.collect::<Vec<_>>());
        if self.asked.as_ref() != Some(&asked) {
            self.answers = reference.ask(question, &asked.1).into_iter().cloned().collect();
            self.asked = Some(asked);
        }
        &self.answers
    }
}

#[derive(Default)]
pub(crate) struct ReferencePane {
    pub(crate) is_open: bool,
    /// Whether its field has the keyboard, so that Enter answers nothing in the game.
    has_keys: bool,
    wants_keys: bool,
    typed: String,
    lookup: Lookup,
}

impl ReferencePane {
    /// With no words, the last question stays, ready to be typed over.
    pub(crate) fn open(&mut self, words: Option<String>) {
        (self.is_open, self.wants_keys) = (true, words.is_none());
        if let Some(words) = words {
            self.typed = words;
        }
    }

    pub(crate) fn has_keys(&self) -> bool {
        self.is_open && self.has_keys
    }

    pub(crate) fn show(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        catalogue: &Arc<Catalogue>,
        state: Option<&State>,
    ) {
        ui.painter().rect_filled(rect, theme::ROUND, theme::PANEL);
        widgets::region(ui, "reference", rect.shrink2(vec2(12.0, 8.0)), |ui| {
            let title = |ui: &mut Ui| widgets::title(ui, "Reference", 30.0, theme::AMBER);
            if widgets::split(ui, title, |ui| Pill::round(Icon::Close, "Close").pressed(ui)).1 {
                self.is_open = false;
                ui.request_repaint();
            }
            let field = widgets::field(ui, &mut self.typed, "Ask about the rules", f32::INFINITY);
            self.has_keys = field.has_focus() || field.lost_focus();
            if std::mem::take(&mut self.wants_keys) || widgets::entered(&field) {
                select_all(&field, &self.typed);
            }
            // Each question's answers start at the top.
            ui.push_id(self.typed.clone(), |ui| {
                widgets::scroll(ui, "answers", |ui| self.answers(ui, catalogue, state))
            });
        });
    }

    fn answers(&mut self, ui: &mut Ui, catalogue: &Arc<Catalogue>, state: Option<&State>) {
        let answers = self.lookup.answers(&self.typed, catalogue, state);
        for (place, answer) in answers.iter().enumerate() {
            article(ui, answer, state, place == 0);
        }
        if self.typed.trim().is_empty() {
            widgets::hint(ui, "Ask in your own words, or type a rule's number, a card or a disc.");
            for example in EXAMPLES {
                if Pill::new(example).wide().pressed(ui) {
                    self.open(Some(example.to_owned()));
                    self.wants_keys = true;
                }
            }
        } else if answers.is_empty() {
            widgets::hint(ui, "Nothing in the rules, cards or discs fits that. Try other words.");
        }
    }
}

fn select_all(field: &Response, text: &str) {
    let mut state = TextEdit::load_state(&field.ctx, field.id).unwrap_or_default();
    let end = CCursor::new(text.chars().count());
    state.cursor.set_char_range(Some(CCursorRange::two(CCursor::default(), end)));
    state.store(&field.ctx, field.id);
    field.request_focus();
}

/// One answer. The best is set large, to be read out.
pub(crate) fn article(ui: &mut Ui, article: &Article, state: Option<&State>, is_best: bool) {
    let colour = match article.kind {
        ArticleKind::Rule | ArticleKind::Term => theme::AMBER,
        ArticleKind::Card => theme::LILAC,
        ArticleKind::Disc => theme::SKY,
        ArticleKind::Option => theme::PEACH,
    };
    widgets::card(ui, colour, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        widgets::title(ui, &article.title, if is_best { 26.0 } else { 21.0 }, colour);
        if !article.text.is_empty() {
            let text =
                egui::RichText::new(&article.text).font(theme::body(if is_best { 19.0 } else { 16.0 }));
            ui.add(egui::Label::new(text).wrap());
        }
        for reading in article.official_readings(state.map(|it| &it.config().rules)) {
            let whose = if state.is_some() { "In this game" } else { "In the official rulebook" };
            widgets::coloured(ui, &format!("{whose}: {reading}."), theme::PEACH);
        }
        if !article.doubt.is_empty() {
            widgets::coloured(ui, &article.doubt, theme::AMBER);
        }
        let is_absent = state.zip(article.faction).is_some_and(|(state, it)| state.player(it).is_none());
        widgets::hint(
            ui,
            &format!("{}{}", article.about, if is_absent { " · Not in this game" } else { "" }),
        );
    });
}
