//! Panels, text, fields and dice.

use std::collections::BTreeSet;
use std::fmt::Debug;
use std::hash::Hash;

use egui::{
    Align, Align2, Color32, CornerRadius, Event, Frame, Key, Label, Layout, Rect, Response, RichText, Role,
    ScrollArea, Sense, Stroke, StrokeKind, TextEdit, Ui, UiBuilder, Vec2, WidgetInfo, pos2, vec2,
};

pub(crate) use super::counter::{captioned_stepper_in, paint_count, stepped, stepper, stepper_in};
use super::{Icon, Pill, theme};

pub(crate) fn panel() -> Frame {
    Frame::new().fill(theme::PANEL).corner_radius(theme::ROUND).inner_margin(12)
}

/// A full-width box, tinted with `colour`.
pub(crate) fn card<R>(ui: &mut Ui, colour: Color32, add: impl FnOnce(&mut Ui) -> R) -> R {
    let frame = Frame::new().fill(theme::tint(theme::PANEL, colour, 0.13)).corner_radius(12).inner_margin(10);
    let shown = frame.show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.vertical(add).inner
    });
    shown.inner
}

/// Lays `add` out from the top of `rect`, and keeps it inside.
pub(crate) fn region<R>(ui: &mut Ui, salt: &str, rect: Rect, add: impl FnOnce(&mut Ui) -> R) -> R {
    let mut child =
        ui.new_child(UiBuilder::new().id_salt(salt).max_rect(rect).layout(Layout::top_down(Align::Min)));
    child.shrink_clip_rect(rect);
    add(&mut child)
}

pub(crate) fn scroll<R>(ui: &mut Ui, salt: &str, add: impl FnOnce(&mut Ui) -> R) -> R {
    ScrollArea::vertical().id_salt(salt).auto_shrink(false).min_scrolled_height(0.0).show(ui, add).inner
}

/// A row that wraps.
pub(crate) fn row<R>(ui: &mut Ui, add: impl FnOnce(&mut Ui) -> R) -> R {
    let layout = Layout::left_to_right(Align::Center).with_main_wrap(true);
    ui.allocate_ui_with_layout(vec2(ui.available_width(), theme::TOUCH), layout, add).inner
}

/// A row with `right` packed against its right end, from the right, and `left` in what remains.
pub(crate) fn split<L, R>(
    ui: &mut Ui,
    left: impl FnOnce(&mut Ui) -> L,
    right: impl FnOnce(&mut Ui) -> R,
) -> (L, R) {
    let size = vec2(ui.available_width(), theme::TOUCH);
    let both = ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        let right = right(ui);
        (ui.with_layout(Layout::left_to_right(Align::Center), left).inner, right)
    });
    both.inner
}

pub(crate) fn title(ui: &mut Ui, text: &str, size: f32, colour: Color32) -> Response {
    ui.add(Label::new(RichText::new(text).font(theme::display(size)).color(colour)).wrap())
}

pub(crate) fn text(ui: &mut Ui, text: &str) -> Response {
    ui.add(Label::new(text).wrap())
}

pub(crate) fn coloured(ui: &mut Ui, text: &str, colour: Color32) -> Response {
    ui.add(Label::new(RichText::new(text).color(colour)).wrap())
}

pub(crate) fn hint(ui: &mut Ui, text: &str) -> Response {
    ui.add(Label::new(RichText::new(text).small().color(theme::DIM)).wrap())
}

/// A section's name, with a bar that runs to the right edge.
pub(crate) fn heading(ui: &mut Ui, text: &str) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 24.0), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Heading, true, text));
    let (painter, y) = (ui.painter(), rect.center().y + 2.0);
    let font = theme::display(16.0);
    let words =
        painter.text(pos2(rect.left(), y), Align2::LEFT_CENTER, text.to_uppercase(), font, theme::LILAC);
    let bar = Rect::from_x_y_ranges(words.right() + 8.0..=rect.right(), y - 1.0..=y + 3.0);
    if bar.width() > 0.0 {
        painter.rect_filled(bar, 2, theme::tint(theme::PANEL, theme::LILAC, 0.25));
    }
}

/// One line of text that ends in an ellipsis rather than pass `rect`.
pub(crate) fn paint_fitted(ui: &Ui, rect: Rect, text: &str, font: egui::FontId, colour: Color32) -> Rect {
    let mut job = egui::text::LayoutJob::simple_singleline(text.to_owned(), font, colour);
    job.wrap = egui::text::TextWrapping::truncate_at_width(rect.width().max(1.0));
    let galley = ui.painter().layout_job(job);
    let placed = Align2::LEFT_CENTER.anchor_size(rect.left_center(), galley.size());
    ui.painter().galley(placed.min, galley, colour);
    placed
}

/// The bar that heads a screen: rounded like a bulkhead on the left, a pill on the right.
pub(crate) fn paint_elbow(ui: &Ui, rect: Rect, colour: Color32) {
    let round = (rect.height() / 2.0) as u8;
    ui.painter().rect_filled(rect, CornerRadius { nw: round + 6, ne: 4, sw: 4, se: 4 }, colour);
}

/// A line to type in. `name` is its accessible name and its hint.
pub(crate) fn field(ui: &mut Ui, text: &mut String, name: &str, width: f32) -> Response {
    let edit = TextEdit::singleline(text).id_salt(name).hint_text(name.to_owned()).char_limit(400);
    let edit = edit.margin(vec2(10.0, 8.0)).desired_width(width.min(ui.available_width()));
    ui.add(edit).accessible_name(name)
}

/// Whether Enter was pressed in a field.
pub(crate) fn entered(field: &Response) -> bool {
    field.lost_focus() && field.ctx.input(|input| input.key_pressed(Key::Enter))
}

/// Gives a field the keyboard unless something else has it, so that Tab still reaches the buttons.
pub(crate) fn keep_focus(field: &Response) {
    if field.ctx.memory(|memory| memory.focused().is_none()) && !field.lost_focus() {
        field.request_focus();
    }
}

/// One pill per option. Gives the one that was pressed.
pub(crate) fn choose<T: PartialEq, S: AsRef<str>>(
    ui: &mut Ui,
    current: &T,
    options: impl IntoIterator<Item = (T, S)>,
) -> Option<T> {
    row(ui, |ui| {
        let mut chosen = None;
        for (option, label) in options {
            if Pill::new(label.as_ref()).selected(option == *current).pressed(ui) {
                chosen = Some(option);
            }
        }
        chosen
    })
}

/// Like [`choose`], for a value that the view owns.
pub(crate) fn select<T: PartialEq, S: AsRef<str>>(
    ui: &mut Ui,
    current: &mut T,
    options: impl IntoIterator<Item = (T, S)>,
) {
    if let Some(chosen) = choose(ui, current, options) {
        *current = chosen;
    }
}

/// A switch that shows a tick when on. Says whether it was flipped.
pub(crate) fn toggle(ui: &mut Ui, is_on: &mut bool, label: &str) -> bool {
    let pressed =
        Pill::new(label).icon(if *is_on { Icon::Tick } else { Icon::Unticked }).selected(*is_on).pressed(ui);
    *is_on ^= pressed;
    pressed
}

/// A switch for whether `item` is in `set`. Says whether it was flipped.
pub(crate) fn toggle_member<T: Ord>(ui: &mut Ui, set: &mut BTreeSet<T>, item: T, label: &str) -> bool {
    let is_flipped = toggle(ui, &mut set.contains(&item), label);
    if is_flipped && !set.remove(&item) {
        set.insert(item);
    }
    is_flipped
}

/// A die showing `face`, filled if it is a Hit.
pub(crate) fn die(ui: &mut Ui, face: u8, is_hit: bool, size: f32, sense: Sense) -> Response {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(size), sense);
    let role = if sense.senses_click() { Role::Button } else { Role::Label };
    let name = || format!("Die showing {face}{}", if is_hit { ", a Hit" } else { "" });
    response.widget_info(|| WidgetInfo::labeled(role, true, name()));
    let (fill, pip) = if is_hit { (theme::AMBER, theme::GROUND) } else { (theme::RAISED, theme::TEXT) };
    let is_lit = sense.senses_click() && (response.hovered() || response.has_focus());
    let edge = Stroke::new(1.5, if is_lit { theme::TEXT } else { theme::tint(fill, theme::TEXT, 0.25) });
    ui.painter().rect(rect, size * 0.22, fill, edge, StrokeKind::Inside);
    let pairs = [(2, vec2(1.0, -1.0)), (4, vec2(1.0, 1.0)), (6, vec2(1.0, 0.0))];
    let pips = pairs.into_iter().filter(|(least, _)| face >= *least).flat_map(|(_, at)| [at, -at]);
    for at in pips.chain((face % 2 == 1).then_some(Vec2::ZERO)) {
        ui.painter().circle_filled(rect.center() + at * size * 0.24, size * 0.085, pip);
    }
    response
}

/// A bar divided in the given shares, which add up to 1 or less.
pub(crate) fn share_bar(ui: &mut Ui, shares: &[(f32, Color32)]) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 10.0), Sense::hover());
    ui.painter().rect_filled(rect, 5, theme::GROUND);
    let mut left = rect.left();
    for &(share, colour) in shares.iter().filter(|(share, _)| *share > 0.004) {
        let right = left + share * rect.width();
        ui.painter().rect_filled(Rect::from_x_y_ranges(left..=right - 1.0, rect.y_range()), 5, colour);
        left = right;
    }
}

pub(crate) fn capitalised(word: &str) -> String {
    let mut letters = word.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// The digits typed this frame, unless a field has the keyboard.
pub(crate) fn digits(ui: &Ui) -> Vec<u8> {
    if ui.text_edit_focused() {
        return Vec::new();
    }
    ui.input(|input| {
        let typed = input
            .events
            .iter()
            .filter_map(|it| if let Event::Text(text) = it { Some(text.chars()) } else { None });
        typed.flatten().filter_map(|letter| letter.to_digit(10)).map(|digit| digit as u8).collect()
    })
}

/// A button that shows or hides `add`. It begins shut.
pub(crate) fn fold(ui: &mut Ui, key: impl Hash + Debug, label: &str, add: impl FnOnce(&mut Ui)) {
    fold_with(ui, key, Pill::new(label).height(32.0), add);
}

pub(crate) fn fold_with(ui: &mut Ui, key: impl Hash + Debug, pill: Pill<'_>, add: impl FnOnce(&mut Ui)) {
    let id = ui.scope_id().with(("fold", key));
    let mut is_open = ui.data(|data| data.get_temp(id).unwrap_or(false));
    if pill.icon(if is_open { Icon::Up } else { Icon::Down }).pressed(ui) {
        is_open = !is_open;
        ui.data_mut(|data| data.insert_temp(id, is_open));
        ui.request_repaint();
    }
    if is_open {
        add(ui);
    }
}

/// `count` columns side by side or, where they would be cramped, one after another.
pub(crate) fn columns(ui: &mut Ui, count: usize, add: impl FnMut(&mut Ui, usize)) {
    columns_of(ui, count, 320.0, add);
}

pub(crate) fn columns_of(ui: &mut Ui, count: usize, least_width: f32, mut add: impl FnMut(&mut Ui, usize)) {
    const GUTTER: f32 = 24.0;
    let width = (ui.available_width() + GUTTER) / count as f32 - GUTTER;
    if width < least_width {
        return (0..count).for_each(|column| add(ui, column));
    }
    ui.horizontal_top(|ui| {
        ui.spacing_mut().item_spacing.x = GUTTER;
        for column in 0..count {
            ui.allocate_ui_with_layout(vec2(width, 0.0), Layout::top_down(Align::Min), |ui| {
                ui.set_width(width);
                ui.spacing_mut().item_spacing.x = theme::GAP;
                ui.push_id(column, |ui| add(ui, column));
            });
        }
    });
}
