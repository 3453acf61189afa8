//! Countdowns and repairs, random selection, and the other ways in which a game ends.

use egui::Ui;
use viewscreen_ccg::{Deed, Player, State, TimerKind};
use viewscreen_host::card_game::CardDeed;

use super::{COLOURS, play};
use crate::window::client::Outbox;
use crate::window::look::{Icon, Pill, widgets};

const KEY_HEIGHT: f32 = 32.0;

#[derive(Default)]
pub(super) struct TrackingForm {
    name: String,
    /// Whether the card is not of the player whose turn it is.
    is_opponents: bool,
}

impl TrackingForm {
    pub(super) fn show(&mut self, ui: &mut Ui, state: &State, out: &mut Outbox) {
        widgets::heading(ui, "Countdowns and repairs");
        widgets::row(ui, |ui| {
            for (index, timer) in state.timers.iter().enumerate() {
                let label = format!("{} · {}", state.name(timer.owner), timer.in_words());
                if Pill::new(&label).icon(Icon::Close).tinted(COLOURS[timer.owner.index()]).pressed(ui) {
                    play(out, Deed::StopTimer(index));
                }
            }
            self.new_timer(ui, state, out);
        });
        widgets::heading(ui, "Random selection among");
        widgets::row(ui, |ui| {
            for among in 2..=20 {
                let pill = Pill::new(&among.to_string())
                    .named(&format!("Select one of {among}"))
                    .height(KEY_HEIGHT)
                    .pressed(ui);
                out.extend(pill.then_some(CardDeed::Select(among)));
            }
        });
        widgets::fold(ui, "endings", "Other endings", |ui| {
            widgets::row(ui, |ui| {
                for player in Player::BOTH {
                    if Pill::new(&format!("{} concedes", state.name(player))).pressed(ui) {
                        play(out, Deed::Concede(player));
                    }
                }
                if Pill::new("Both draw decks are empty").pressed(ui) {
                    play(out, Deed::DecksEmpty);
                }
                if widgets::toggle(ui, &mut { state.no_alpha }, "Nobody seeded an Alpha Quadrant mission") {
                    play(out, Deed::NoAlpha(!state.no_alpha));
                }
            })
        });
    }

    fn new_timer(&mut self, ui: &mut Ui, state: &State, out: &mut Outbox) {
        let (mover, other) = (state.whose_turn(), state.whose_turn().opponent());
        widgets::field(ui, &mut self.name, "A card or ship to track", 190.0);
        if self.name.trim().is_empty() {
            return;
        }
        widgets::toggle(ui, &mut self.is_opponents, &format!("{}'s", state.name(other)));
        let countdowns = (1..=6).map(|count| (format!("Countdown {count}"), TimerKind::Countdown, count));
        let repairs = (1..=3).map(|count| (format!("Docked, markers {count}"), TimerKind::Repair, count));
        for (label, kind, count) in
            countdowns.chain(repairs).chain([("Docked, rotated".to_owned(), TimerKind::Rotation, 1)])
        {
            if Pill::new(&label).height(KEY_HEIGHT).pressed(ui) {
                let Self { name, is_opponents } = std::mem::take(self);
                let owner = if is_opponents { other } else { mover };
                play(out, Deed::StartTimer { owner, name: name.trim().to_owned(), kind, count });
            }
        }
    }
}
