//! A dispute over a move that was never entered: pick the moment from the photos, and pose the question.

use egui::{Key, Rect, Slider, Ui};
use viewscreen_host::session::Session;

use super::photo::PhotoCache;
use super::question::QuestionForm;
use super::{Record, cut_left, cut_top, pane};
use crate::window::client::Outbox;
use crate::window::look::{Icon, Pill, theme, widgets};
use crate::window::timeline::step_by_keys;

/// How the room is shared between the photo and the map.
#[derive(Clone, Copy, Default, PartialEq)]
enum Showing {
    Photo,
    #[default]
    Both,
    Map,
}

pub(super) struct Dispute {
    showing: Showing,
    /// The last entry made before the moment.
    entry: usize,
    /// Its place among the game's photos.
    photo: Option<usize>,
    /// Made once the players stop moving from photo to photo.
    question: Option<QuestionForm>,
}

impl Dispute {
    pub(super) fn latest(session: &Session) -> Self {
        Self::at_place(session, places(session).saturating_sub(1))
    }

    pub(super) fn at_entry(session: &Session, entry: usize) -> Self {
        let photos = session.photos();
        let photo = photos.iter().rposition(|it| it.entry <= entry).or((!photos.is_empty()).then_some(0));
        Self { entry, photo, question: None, showing: Showing::default() }
    }

    fn at_place(session: &Session, place: usize) -> Self {
        match session.photos().get(place) {
            Some(photo) => {
                Self { entry: photo.entry, photo: Some(place), question: None, showing: Showing::default() }
            }
            None => Self { entry: place, photo: None, question: None, showing: Showing::default() },
        }
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        body: Rect,
        record: Record<'_>,
        cache: &mut PhotoCache,
        out: &mut Outbox,
    ) {
        let (session, width) = (record.session, (body.width() * 0.36).clamp(340.0, 520.0));
        let (left, right) = cut_left(body, body.width() - width);
        let (strip, mut map) = cut_top(left, theme::TOUCH + 44.0);
        let is_scrubbing = pane(ui, "moments", strip, |ui| self.moments(ui, record));
        if let Some(photo) = self.photo.and_then(|place| session.photos().get(place)) {
            match self.showing {
                Showing::Photo => cache.show(ui, std::mem::replace(&mut map, Rect::NOTHING), session, photo),
                Showing::Both => {
                    let (above, below) = cut_top(map, map.height() * 0.5);
                    cache.show(ui, above, session, photo);
                    map = below;
                }
                Showing::Map => {}
            }
        }
        if self.question.is_none() && !is_scrubbing {
            self.question = QuestionForm::after(session.game(), self.entry);
        }
        match &mut self.question {
            Some(question) => {
                if map.is_positive() {
                    question.show_map(ui, map);
                }
                pane(ui, "question", right, |ui| {
                    widgets::scroll(ui, "form", |ui| question.show(ui, session.game(), out))
                });
            }
            None => pane(ui, "question", right, |_| {}),
        }
    }

    /// Says whether the slider is being dragged.
    fn moments(&mut self, ui: &mut Ui, Record { session, timeline }: Record<'_>) -> bool {
        let (old, last) = (self.photo.unwrap_or(self.entry), places(session).saturating_sub(1));
        let mut place = old;
        let mut by =
            if ui.text_edit_focused() { None } else { step_by_keys(ui, Key::ArrowLeft, Key::ArrowRight) };
        let is_dragged = widgets::row(ui, |ui| {
            by = Pill::round(Icon::Back, "Earlier").enabled(old > 0).pressed(ui).then_some(-1).or(by);
            by = Pill::round(Icon::Next, "Later").enabled(old < last).pressed(ui).then_some(1).or(by);
            for (showing, label) in
                [(Showing::Photo, "Photo"), (Showing::Both, "Both"), (Showing::Map, "Map")]
            {
                if self.photo.is_some() && Pill::new(label).selected(self.showing == showing).pressed(ui) {
                    self.showing = showing;
                }
            }
            ui.spacing_mut().slider_width = ui.available_size_before_wrap().x - 16.0;
            ui.add(Slider::new(&mut place, 0..=last).show_value(false).smart_aim(false))
                .accessible_name("Moment")
                .dragged()
        });
        let place = place.saturating_add_signed(by.unwrap_or(0)).min(last);
        if place != old {
            *self = Self { showing: self.showing, ..Self::at_place(session, place) };
        }
        let told = timeline
            .row(self.entry)
            .map(|row| format!("{} · after entry {}: {}", row.heading, row.entry + 1, row.title));
        let lack = if self.photo.is_none() { "No photos in this game · " } else { "" };
        let line = ui.available_rect_before_wrap();
        widgets::paint_fitted(
            ui,
            line,
            &format!("{lack}{}", told.unwrap_or_default()),
            theme::body(14.0),
            theme::DIM,
        );
        is_dragged
    }
}

/// A game with no photos is gone through entry by entry.
fn places(session: &Session) -> usize {
    if session.photos().is_empty() { session.times().len() } else { session.photos().len() }
}
