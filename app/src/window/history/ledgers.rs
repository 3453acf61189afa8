//! One player's ledger.

use egui::{Align2, Color32, Rect, Role, ScrollArea, Sense, Ui, WidgetInfo, pos2, vec2};
use viewscreen_engine::{FactionId, Resource, State};
use viewscreen_host::audit::{Amounts, LEDGER_COLUMNS, Ledger, Posting, signed};

use crate::window::look::{theme, widgets};

const ROW_HEIGHT: f32 = 28.0;
const COLUMN_WIDTH: f32 = 96.0;
const WIDEST: f32 = 1100.0;

/// Gives the entry of a posting that was pressed.
pub(super) fn show(
    ui: &mut Ui,
    state: &State,
    ledgers: &[Ledger],
    player: &mut Option<FactionId>,
) -> Option<usize> {
    let ledger = ledgers.iter().find(|it| Some(it.player) == *player).or(ledgers.first())?;
    let names = ledgers.iter().map(|it| (it.player, state.side_name(it.player)));
    *player = widgets::choose(ui, &ledger.player, names).or(*player);
    ui.spacing_mut().item_spacing.y = 0.0;
    total(ui, "", LEDGER_COLUMNS.map(|column| column.to_string()));
    for (name, amounts) in
        [("Gained", ledger.gained()), ("Spent", ledger.spent()), ("Holds", ledger.balance())]
    {
        total(ui, name, amounts.map(|amount| amount.abs().to_string()));
    }
    widgets::heading(ui, "Latest first");
    let mut pressed = None;
    let area = ScrollArea::vertical().id_salt(ledger.player).auto_shrink(false);
    area.show_rows(ui, ROW_HEIGHT, ledger.postings.len(), |ui, range| {
        for it in ledger.postings.iter().rev().skip(range.start).take(range.len()) {
            pressed = posting(ui, it).then_some(it.entry).or(pressed);
        }
    });
    pressed
}

fn colour(column: usize) -> Color32 {
    Resource::ALL.get(column).map_or(theme::LILAC, |&resource| theme::resource_colour(resource))
}

fn row_size(ui: &Ui) -> egui::Vec2 {
    vec2(ui.available_width().min(WIDEST), ROW_HEIGHT)
}

/// The left edge of a column.
fn column_x(row: Rect, column: usize) -> f32 {
    row.right() - COLUMN_WIDTH * (LEDGER_COLUMNS.len() - column) as f32
}

fn total(ui: &mut Ui, name: &str, cells: [String; 4]) {
    let (rect, response) = ui.allocate_exact_size(row_size(ui), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, format!("{name}: {}", cells.join(", "))));
    let (painter, y, font) = (ui.painter(), rect.center().y, theme::display(19.0));
    painter.text(pos2(column_x(rect, 0) - 24.0, y), Align2::RIGHT_CENTER, name, font.clone(), theme::DIM);
    for (column, cell) in cells.into_iter().enumerate() {
        painter.text(
            pos2(column_x(rect, column), y),
            Align2::LEFT_CENTER,
            cell,
            font.clone(),
            colour(column),
        );
    }
}

fn in_words(change: Amounts) -> String {
    let parts = change.into_iter().zip(LEDGER_COLUMNS).filter(|(amount, _)| *amount != 0);
    parts.map(|(amount, counter)| format!("{} {counter}", signed(amount))).collect::<Vec<_>>().join(", ")
}

fn posting(ui: &mut Ui, posting: &Posting) -> bool {
    let (rect, response) = ui.allocate_exact_size(row_size(ui), Sense::click());
    let (cause, round) =
        (format!("{} ({})", posting.cause, posting.rule), format!("Round {}", posting.round));
    let name = || format!("{round}, {cause}: {}", in_words(posting.change));
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, name()));
    let (painter, y) = (ui.painter(), rect.center().y);
    if response.hovered() || response.has_focus() {
        painter.rect_filled(rect, 8, theme::RAISED);
    }
    painter.hline(rect.x_range(), rect.bottom(), (1.0, theme::RAISED));
    widgets::paint_fitted(ui, rect.with_min_x(rect.left() + 6.0), &round, theme::body(14.0), theme::DIM);
    let room = Rect::from_x_y_ranges(rect.left() + 84.0..=column_x(rect, 0) - 8.0, rect.y_range());
    widgets::paint_fitted(ui, room, &cause, theme::body(16.0), theme::TEXT);
    for (column, (change, balance)) in posting.change.into_iter().zip(posting.balance).enumerate() {
        if change != 0 {
            let x = column_x(rect, column);
            painter.text(
                pos2(x, y),
                Align2::LEFT_CENTER,
                signed(change),
                theme::display(19.0),
                colour(column),
            );
            painter.text(
                pos2(x + 34.0, y),
                Align2::LEFT_CENTER,
                format!("= {balance}"),
                theme::body(14.0),
                theme::DIM,
            );
        }
    }
    response.clicked()
}
