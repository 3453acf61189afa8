//! The banner over a copy of the game.

use egui::{Rect, Ui};

use super::cut_top;
use crate::window::client::{HistoryIntent, Outbox};
use crate::window::look::{Icon, Pill, theme, widgets};

/// Heads `rect` with the way back from a copy that began just after `entry`. Gives what is left of it.
pub(crate) fn what_if_banner(ui: &mut Ui, rect: Rect, entry: usize, out: &mut Outbox) -> Rect {
    let (banner, rest) = cut_top(rect, theme::TOUCH + 8.0);
    ui.painter().rect_filled(banner, banner.height() / 2.0, theme::SKY);
    let text = format!("What if… This is a copy from entry {}. The real game is untouched.", entry + 1);
    let label = |ui: &mut Ui| {
        ui.add_space(12.0);
        widgets::title(ui, &text, 20.0, theme::GROUND);
    };
    let back = |ui: &mut Ui| Pill::new("Back to the real game").icon(Icon::Back).pressed(ui);
    if widgets::region(ui, "what-if", banner.shrink(4.0), |ui| widgets::split(ui, label, back).1) {
        out.push(HistoryIntent::EndWhatIf);
    }
    rest
}
