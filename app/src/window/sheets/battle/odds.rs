//! The calculator's odds: each ending, and a chart of each side's losses.

use egui::{Align2, Color32, Rect, Role, Sense, Ui, WidgetInfo, pos2, vec2};
use viewscreen_engine::{Contest, Engage, Odds, Party, State};
use viewscreen_host::play::percent;

use crate::window::look::{Emblem, theme, widgets};

const CHART_HEIGHT: f32 = 84.0;
/// Under and over the bars, for their numbers.
const LABEL_HEIGHT: f32 = 17.0;

pub(super) fn show(ui: &mut Ui, state: &State, engage: &Engage, odds: Option<&Odds>) {
    widgets::heading(ui, "Odds");
    let Some(odds) = odds else {
        if engage.check_sides(state).is_ok() {
            widgets::hint(ui, "Working them out…");
        }
        return;
    };
    let parties = [Some(&*engage.attacker), engage.defence().first()];
    let emblem = |party: Option<&Party>| party.map(|it| Emblem::of(state.catalogue(), it.side));
    let [attacker, defender] = parties.map(|it| emblem(it).map_or(theme::DIM, Emblem::text_colour));
    for (index, ending) in odds.endings.iter().enumerate() {
        let (size, colour) =
            [(36.0, attacker), (28.0, defender)].get(index).copied().unwrap_or((20.0, theme::DIM));
        widgets::title(ui, &format!("{} {}", ending.label, percent(ending.chance)), size, colour);
    }
    let shares =
        [(odds.attacker, attacker), (odds.both + odds.neither, theme::LINE), (odds.defender, defender)];
    widgets::share_bar(ui, &shares.map(|(chance, colour)| (chance as f32, colour)));
    let lost = if engage.contest == Contest::Invasion { "Structures" } else { "Ships" };
    let sides = [
        ("Attacker", "Ships", odds.attacker_losses, attacker),
        ("Defender", lost, odds.defender_losses, defender),
    ];
    for ((role, pieces, mean, colour), chances) in sides.into_iter().zip(&odds.loss_chances) {
        // A Cube is lost or not, which the endings say.
        if chances.len() > 2 {
            widgets::text(ui, &format!("{role} loses {mean:.1} {pieces} on average"));
            chart(ui, &format!("{role}'s losses"), chances, colour);
        }
    }
    widgets::hint(
        ui,
        &odds.margin.map_or("Exact.".to_owned(), |it| format!("Sampled, to within {}.", percent(it))),
    );
    if !odds.left_out.is_empty() {
        widgets::coloured(ui, &format!("Not counted: {}", odds.left_out.join("; ")), theme::AMBER);
    }
    widgets::fold(ui, "assumed", "What is assumed", |ui| {
        odds.assumptions.iter().for_each(|it| _ = widgets::hint(ui, it))
    });
}

/// A bar for the chance of each number of losses.
fn chart(ui: &mut Ui, name: &str, chances: &[f64], colour: Color32) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), CHART_HEIGHT), Sense::hover());
    response.widget_info(|| {
        let each = chances.iter().enumerate().map(|(count, &chance)| format!("{count}: {}", percent(chance)));
        WidgetInfo::labeled(Role::Image, true, format!("{name}. {}", Vec::from_iter(each).join(", ")))
    });
    let (step, likeliest) =
        ((rect.width() / chances.len() as f32).min(56.0), chances.iter().copied().fold(1e-9, f64::max));
    let (floor, painter, font) = (rect.bottom() - LABEL_HEIGHT, ui.painter(), theme::display(14.0));
    for (count, &chance) in chances.iter().enumerate() {
        let x = rect.left() + step * (count as f32 + 0.5);
        let top = floor - 1.0 - (chance / likeliest) as f32 * (CHART_HEIGHT - 2.0 * LABEL_HEIGHT);
        painter.rect_filled(Rect::from_x_y_ranges(x - step * 0.42..=x + step * 0.42, top..=floor), 2, colour);
        if step >= 18.0 || count % 5 == 0 {
            painter.text(pos2(x, floor), Align2::CENTER_TOP, count, font.clone(), theme::DIM);
        }
        if step >= 28.0 && chance >= 0.005 {
            painter.text(
                pos2(x, top),
                Align2::CENTER_BOTTOM,
                format!("{:.0}%", chance * 100.0),
                font.clone(),
                theme::TEXT,
            );
        }
    }
}
