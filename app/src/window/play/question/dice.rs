//! Entering dice that were rolled on the table.

use egui::{Key, Sense, Ui};
use viewscreen_engine::{Answer, Die};
use viewscreen_host::Deed;

use super::Playing;
use crate::window::client::{AnswerDraft, Outbox};
use crate::window::look::{Icon, Pill, widgets};

const MOST_HIT_BUTTONS: u16 = 40;

pub(super) fn show(
    ui: &mut Ui,
    playing: Playing<'_>,
    (die, count, hits_on): (Die, u16, Option<u8>),
    draft: &mut AnswerDraft,
    out: &mut Outbox,
) {
    let is_hit = |face: u8| hits_on.is_some_and(|least| face >= least);
    let known = draft.faces.len();
    draft.faces.extend(super::digits(ui, playing).into_iter().filter(|face| die.faces().contains(face)));
    if hits_on.is_some() {
        widgets::heading(ui, "How many Hits?");
        widgets::row(ui, |ui| {
            for hits in 0..=count.min(MOST_HIT_BUTTONS) {
                if Pill::new(&hits.to_string()).named(&format!("{hits} Hits")).height(42.0).pressed(ui) {
                    out.push(Answer::Hits(hits));
                }
            }
        });
    }
    let ask = if hits_on.is_some() { "Or each face" } else { "Tap or type each face" };
    widgets::heading(ui, &format!("{ask}: {} of {count}", draft.faces.len()));
    widgets::row(ui, |ui| {
        let pressed: Vec<u8> = die
            .faces()
            .filter(|&face| widgets::die(ui, face, is_hit(face), 44.0, Sense::click()).clicked())
            .collect();
        draft.faces.extend(pressed);
    });
    widgets::row(ui, |ui| {
        draft.faces.iter().for_each(|&face| drop(widgets::die(ui, face, is_hit(face), 28.0, Sense::hover())));
        let is_erased = playing.has_keys && ui.input(|input| input.key_pressed(Key::Backspace));
        if !draft.faces.is_empty()
            && (Pill::round(Icon::Back, "Take back the last face").pressed(ui) || is_erased)
        {
            draft.faces.pop();
        }
        if Pill::new("Roll for me").icon(Icon::Die).pressed(ui) {
            out.push(Deed::LeaveToChance);
        }
    });
    if draft.faces.len() >= usize::from(count) {
        out.push(Answer::Dice(draft.faces.drain(..).take(count.into()).collect()));
    } else if draft.faces.len() != known {
        ui.request_repaint();
    }
}
