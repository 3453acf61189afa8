//! What the computer would do in a person's place.

use egui::Ui;
use viewscreen_engine::{FactionId, Skill};
use viewscreen_host::Deed;
use viewscreen_rival::Rival;

use super::Playing;
use crate::window::client::Outbox;
use crate::window::look::{Icon, Pill, theme, widgets};

pub(super) fn show(ui: &mut Ui, playing: Playing<'_>, out: &mut Outbox) {
    let (state, config) = (playing.state, playing.state.config());
    let is_person_to_move = |&it: &FactionId| state.is_turn_of(it) && config.computer(it).is_none();
    let is_wanted = playing.settings.hints && config.suits_computers();
    let Some(player) = state.playing().find(is_person_to_move).filter(|_| is_wanted) else { return };
    let Some(hint) = playing.now.hint.get() else {
        let rival = Rival::of(playing.game);
        return playing
            .now
            .hint
            .start(ui.ctx(), state, move |state| rival.decide(state, player, Skill::Hard));
    };
    let Some(hint) = hint else { return };
    let label = format!("Hint: {}", hint.order.label(state));
    if Pill::new(&label).icon(Icon::Query).tinted(theme::SKY).wide().pressed(ui) {
        out.push(Deed::Play(hint.order.clone()));
    }
    widgets::hint(ui, &format!("The computer, in your place: {}", hint.why));
}
