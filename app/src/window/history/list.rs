//! The timeline as a list, with its search and filters.

use egui::{ComboBox, Key, Rect, Role, ScrollArea, Sense, Ui, WidgetInfo, pos2, vec2};
use viewscreen_engine::{Side, State};
use viewscreen_host::audit::{Filter, Kind, Row, without_name};

use super::{Record, step_by_keys};
use crate::window::look::{Emblem, Icon, Pill, theme, widgets};

const ROW_HEIGHT: f32 = 28.0;

#[derive(Default)]
pub(super) struct EntryList {
    filter: Filter,
    items: Vec<ListItem>,
    /// The filter and the count of entries that `items` were found for.
    found_for: Option<(Filter, usize)>,
    /// The selection that has been scrolled to.
    revealed: Option<usize>,
}

#[derive(Clone, Copy, PartialEq)]
enum ListItem {
    /// The round and turn of this entry and those after it.
    Heading(usize),
    Entry(usize),
}

impl ListItem {
    fn entry(&self) -> Option<usize> {
        if let Self::Entry(entry) = self { Some(*entry) } else { None }
    }
}

impl EntryList {
    /// Gives the entry that was chosen, if any was.
    pub(super) fn show(&mut self, ui: &mut Ui, record: Record<'_>, selected: Option<usize>) -> Option<usize> {
        let stepped = step_by_keys(ui, Key::ArrowUp, Key::ArrowDown).and_then(|by| self.step(selected?, by));
        self.filters(ui, record.session.game().state());
        let is_refiltered = self.find(record);
        if self.items.is_empty() {
            widgets::hint(ui, "No entry matches.");
            return None;
        }
        let is_listed = selected.is_some_and(|entry| self.items.contains(&ListItem::Entry(entry)));
        let latest = self.items.last().and_then(ListItem::entry).filter(|_| is_refiltered && !is_listed);
        self.rows(ui, record, selected).or(stepped).or(latest)
    }

    fn step(&self, from: usize, by: isize) -> Option<usize> {
        let mut entries = self.items.iter().filter_map(ListItem::entry);
        if by < 0 { entries.rfind(|&entry| entry < from) } else { entries.find(|&entry| entry > from) }
    }

    fn filters(&mut self, ui: &mut Ui, state: &State) {
        let filter = &mut self.filter;
        let can_clear = *filter != Filter::default();
        let clear =
            |ui: &mut Ui| Pill::round(Icon::Close, "Clear the filters").enabled(can_clear).pressed(ui);
        let search = |ui: &mut Ui| widgets::field(ui, &mut filter.words, "Search the record", f32::INFINITY);
        if widgets::split(ui, search, clear).1 {
            *filter = Filter::default();
        }
        let sides = state.players().iter().map(|it| Side::from(it.faction)).chain([Side::Borg]);
        let mut systems: Vec<_> = state.systems().map(|it| (it.id, it.id.as_str())).collect();
        systems.sort_by_key(|(_, name)| *name);
        ui.columns_const(|[left, right]| {
            menu(left, "Any player", &mut filter.side, sides.map(|it| (it, state.side_name(it))).collect());
            menu(right, "Any System", &mut filter.system, systems);
            menu(left, "Any kind", &mut filter.kind, Kind::NAMED.into());
            let overruled = Pill::new("Only overruled").selected(filter.only_overruled).wide();
            filter.only_overruled ^= overruled.height(32.0).pressed(right);
        });
    }

    /// Says whether the filter has changed.
    fn find(&mut self, Record { timeline, .. }: Record<'_>) -> bool {
        let key = (self.filter.clone(), timeline.rows().len());
        let old = self.found_for.replace(key.clone());
        if old.as_ref() == Some(&key) {
            return false;
        }
        let heading = |entry: &usize| timeline.row(*entry).map(|row| &row.heading);
        (self.items, self.revealed) = (Vec::new(), None);
        for turn in timeline.matching(&self.filter).chunk_by(|one, next| heading(one) == heading(next)) {
            self.items.extend(turn.first().copied().map(ListItem::Heading));
            self.items.extend(turn.iter().copied().map(ListItem::Entry));
        }
        old.is_some_and(|(filter, _)| filter != self.filter)
    }

    fn rows(&mut self, ui: &mut Ui, record: Record<'_>, selected: Option<usize>) -> Option<usize> {
        ui.spacing_mut().item_spacing.y = 0.0;
        let is_new = std::mem::replace(&mut self.revealed, selected) != selected;
        let place = |entry| self.items.iter().position(|it| *it == ListItem::Entry(entry));
        let target = selected.filter(|_| is_new).and_then(place);
        let mut chosen = None;
        let area = ScrollArea::vertical().auto_shrink(false).animated(false);
        area.show_rows(ui, ROW_HEIGHT, self.items.len(), |ui, range| {
            if let Some(index) = target {
                let top = ui.cursor().top() + (index as f32 - range.start as f32 - 1.0) * ROW_HEIGHT;
                ui.scroll_to_rect(
                    Rect::from_x_y_ranges(ui.max_rect().x_range(), top..=top + 3.0 * ROW_HEIGHT),
                    None,
                );
            }
            for item in self.items.get(range).unwrap_or_default() {
                let (ListItem::Heading(entry) | ListItem::Entry(entry)) = *item;
                let Some(row) = record.timeline.row(entry) else { continue };
                if item.entry().is_none() {
                    widgets::heading(ui, &row.heading);
                    ui.add_space(ROW_HEIGHT - 24.0);
                } else if line(ui, record, row, selected == Some(entry)) {
                    chosen = Some(entry);
                }
            }
        });
        chosen
    }
}

fn menu<T: Copy + PartialEq>(ui: &mut Ui, any: &str, current: &mut Option<T>, options: Vec<(T, &str)>) {
    let shown = options.iter().find(|(it, _)| Some(*it) == *current).map_or(any, |(_, name)| name);
    let menu = ComboBox::from_id_salt(any).selected_text(shown).width(ui.available_width()).height(420.0);
    let shown = menu.truncate().show_ui(ui, |ui| {
        ui.selectable_value(current, None, any);
        options.iter().for_each(|&(option, name)| _ = ui.selectable_value(current, Some(option), name));
    });
    shown.response.accessible_name(any);
}

/// Says whether it was pressed.
fn line(ui: &mut Ui, record: Record<'_>, row: &Row, is_selected: bool) -> bool {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::click());
    let name = || format!("Entry {}: {}", row.entry + 1, row.summary());
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_selected, name()));
    if is_selected || response.hovered() || response.has_focus() {
        ui.painter().rect_filled(
            rect,
            8,
            if is_selected { theme::tint(theme::PANEL, theme::AMBER, 0.25) } else { theme::RAISED },
        );
    }
    let number = (row.entry + 1).to_string();
    widgets::paint_fitted(ui, rect.with_min_x(rect.left() + 4.0), &number, theme::body(13.0), theme::DIM);
    let left = rect.left() + if row.part_of.is_some() { 62.0 } else { 50.0 };
    if let Some(side) = row.actor {
        Emblem::of(record.session.game().state().catalogue(), side).paint(
            ui.painter(),
            pos2(left, rect.center().y),
            8.0,
        );
    }
    let mut right = rect.right() - 8.0;
    if let Some(tag) = record.timeline.tags(row).next() {
        let (at, font) = (pos2(right, rect.center().y), theme::display(15.0));
        right = ui.painter().text(at, egui::Align2::RIGHT_CENTER, tag, font, theme::AMBER).left() - 4.0;
    }
    let is_undone = record.timeline.is_undone(row.entry);
    let actor = row.actor.map_or("", |side| record.session.game().state().side_name(side));
    let colour = if is_undone || row.is_answer { theme::DIM } else { theme::TEXT };
    let room = Rect::from_x_y_ranges(left + 14.0..=right, rect.y_range());
    let text = widgets::paint_fitted(ui, room, without_name(row.summary(), actor), theme::body(15.0), colour);
    if is_undone {
        ui.painter().hline(text.x_range(), text.center().y + 1.0, (1.0, theme::BAD));
    }
    response.clicked()
}
