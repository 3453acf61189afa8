//! The timeline as a list, with its search and filters.

use std::collections::BTreeSet;

use egui::{ComboBox, Key, Rect, Role, ScrollArea, Sense, Ui, WidgetInfo, pos2, vec2};
use viewscreen_engine::{Side, State};
use viewscreen_host::audit::{Filter, Kind, Row, Timeline, without_name};

use super::step_by_keys;
use crate::window::look::{Emblem, Icon, Pill, theme, widgets};

const ROW_HEIGHT: f32 = 28.0;
const EMBLEM_X: f32 = 50.0;

#[derive(Default)]
pub(in crate::window) struct EntryList {
    filter: Filter,
    items: Vec<ListItem>,
    /// The leads of the episodes whose parts are listed.
    unfolded: BTreeSet<usize>,
    /// The filter, the count of entries and the folds that `items` were found for.
    found_for: Option<(Filter, usize, BTreeSet<usize>)>,
    /// The selection that has been scrolled to.
    revealed: Option<usize>,
}

#[derive(Clone, Copy)]
struct Record<'a> {
    timeline: &'a Timeline,
    state: Option<&'a State>,
}

#[derive(Clone, Copy, PartialEq)]
enum ListItem {
    /// The round and turn of this entry and those after it.
    Heading(usize),
    /// By its lead, as is its outcome.
    Episode(usize),
    Outcome(usize),
    Part(usize),
}

impl ListItem {
    fn entry(&self) -> Option<usize> {
        if let Self::Episode(entry) | Self::Part(entry) = self { Some(*entry) } else { None }
    }
}

impl EntryList {
    /// Gives the entry that was chosen, if any was. With a game of Ascendancy's `state`, there are emblems and more filters.
    pub(in crate::window) fn show(
        &mut self,
        ui: &mut Ui,
        timeline: &Timeline,
        state: Option<&State>,
        selected: Option<usize>,
    ) -> Option<usize> {
        let record = Record { timeline, state };
        let stepped = step_by_keys(ui, Key::ArrowUp, Key::ArrowDown).and_then(|by| self.step(selected?, by));
        self.filters(ui, state);
        if let Some(entry) = selected.filter(|_| self.revealed != selected) {
            self.unfolded
                .extend(record.timeline.episode_of(entry).map(|it| it.lead).filter(|&it| it != entry));
        }
        let is_refiltered = self.find(record);
        if self.items.is_empty() {
            widgets::hint(ui, "No entry matches.");
            return None;
        }
        let is_listed = selected.is_some_and(|entry| self.place(entry).is_some());
        let latest =
            self.items.iter().rev().find_map(ListItem::entry).filter(|_| is_refiltered && !is_listed);
        self.rows(ui, record, selected).or(stepped).or(latest)
    }

    fn step(&self, from: usize, by: isize) -> Option<usize> {
        let (before, after) = self.items.split_at(self.place(from)?);
        match by < 0 {
            true => before.iter().rev().find_map(ListItem::entry),
            false => after.iter().skip(1).find_map(ListItem::entry),
        }
    }

    fn place(&self, entry: usize) -> Option<usize> {
        self.items.iter().position(|it| it.entry() == Some(entry))
    }

    fn filters(&mut self, ui: &mut Ui, state: Option<&State>) {
        let filter = &mut self.filter;
        let can_clear = *filter != Filter::default();
        let clear =
            |ui: &mut Ui| Pill::round(Icon::Close, "Clear the filters").enabled(can_clear).pressed(ui);
        let search = |ui: &mut Ui| widgets::field(ui, &mut filter.words, "Search the record", f32::INFINITY);
        if widgets::split(ui, search, clear).1 {
            *filter = Filter::default();
        }
        let overruled = |ui: &mut Ui, is_on: &mut bool| {
            *is_on ^= Pill::new("Only overruled").selected(*is_on).wide().height(32.0).pressed(ui);
        };
        let Some(state) = state else { return overruled(ui, &mut filter.only_overruled) };
        let sides = state.players().iter().map(|it| Side::from(it.faction)).chain([Side::Borg]);
        let mut systems: Vec<_> = state.systems().map(|it| (it.id, it.id.as_str())).collect();
        systems.sort_by_key(|(_, name)| *name);
        ui.columns_const(|[left, right]| {
            menu(left, "Any player", &mut filter.side, sides.map(|it| (it, state.side_name(it))).collect());
            menu(right, "Any System", &mut filter.system, systems);
            menu(left, "Any kind", &mut filter.kind, Kind::NAMED.into());
            overruled(right, &mut filter.only_overruled);
        });
    }

    /// Says whether the filter has changed. Under a filter, every entry that passes it is listed.
    fn find(&mut self, Record { timeline, .. }: Record<'_>) -> bool {
        let key = (self.filter.clone(), timeline.rows().len(), self.unfolded.clone());
        let old = self.found_for.replace(key.clone());
        if old.as_ref() == Some(&key) {
            return false;
        }
        let is_refiltered = old.is_some_and(|it| it.0 != self.filter);
        let (is_filtered, mut heading) = (self.filter != Filter::default(), "");
        self.items.clear();
        self.revealed.take_if(|_| is_refiltered);
        let lead = |entry: &usize| timeline.episode_of(*entry).map(|it| it.lead);
        for entries in timeline.matching(&self.filter).chunk_by(|one, next| lead(one) == lead(next)) {
            let Some(episode) = entries.first().and_then(|&it| timeline.episode_of(it)) else { continue };
            let Some(row) = timeline.row(episode.lead) else { continue };
            if std::mem::replace(&mut heading, &row.heading) != row.heading {
                self.items.push(ListItem::Heading(row.entry));
            }
            self.items.push(ListItem::Episode(row.entry));
            self.items.extend((!episode.outcome.is_empty()).then_some(ListItem::Outcome(row.entry)));
            if is_filtered || self.unfolded.contains(&row.entry) {
                self.items.extend(entries.iter().filter(|&&it| it != row.entry).copied().map(ListItem::Part));
            }
        }
        is_refiltered
    }

    fn rows(&mut self, ui: &mut Ui, record: Record<'_>, selected: Option<usize>) -> Option<usize> {
        ui.spacing_mut().item_spacing.y = 0.0;
        let is_new = std::mem::replace(&mut self.revealed, selected) != selected;
        let target = selected.filter(|_| is_new).and_then(|entry| self.place(entry));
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
            for item in self.items.get(range).unwrap_or_default().to_vec() {
                chosen = self.item(ui, record, item, selected).or(chosen);
            }
        });
        chosen
    }

    /// Gives its entry, if it was pressed.
    fn item(
        &mut self,
        ui: &mut Ui,
        record: Record<'_>,
        item: ListItem,
        selected: Option<usize>,
    ) -> Option<usize> {
        let (ListItem::Heading(entry)
        | ListItem::Episode(entry)
        | ListItem::Outcome(entry)
        | ListItem::Part(entry)) = item;
        let (row, episode) = (record.timeline.row(entry)?, record.timeline.episode_of(entry)?);
        if item == ListItem::Heading(entry) {
            widgets::heading(ui, &row.heading);
            ui.add_space(ROW_HEIGHT - 24.0);
            return None;
        }
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::hover());
        let is_selected = selected == Some(entry);
        let is_pressed = match item {
            ListItem::Outcome(_) => {
                let room = rect.with_min_x(rect.left() + EMBLEM_X + 14.0).translate(vec2(0.0, -4.0));
                widgets::paint_fitted(ui, room, &episode.outcome, theme::body(14.0), theme::SKY);
                response.widget_info(|| WidgetInfo::labeled(Role::Label, true, &episode.outcome));
                false
            }
            ListItem::Part(_) => {
                let tag = record.timeline.tags(row).next();
                ListLine { row, title: &row.title, tag, is_part: true, is_selected }.show(
                    ui,
                    rect,
                    rect.right(),
                    record,
                )
            }
            _ => {
                let can_fold = episode.has_parts() && self.filter == Filter::default();
                let right = rect.right() - if can_fold { ROW_HEIGHT + 8.0 } else { 0.0 };
                let tag = record.timeline.tags_of(episode).first().copied();
                let line = ListLine { row, title: &episode.title, tag, is_part: false, is_selected };
                let is_pressed = line.show(ui, rect, right, record);
                if can_fold {
                    self.fold(ui, rect.with_min_x(right), entry);
                }
                is_pressed
            }
        };
        is_pressed.then_some(entry)
    }

    fn fold(&mut self, ui: &mut Ui, rect: Rect, lead: usize) {
        let (name, is_open) = (format!("The parts of entry {}", lead + 1), self.unfolded.contains(&lead));
        let pill = Pill::round(if is_open { Icon::Up } else { Icon::Down }, &name).height(ROW_HEIGHT - 4.0);
        if widgets::region(ui, &name, rect.shrink(2.0), |ui| pill.pressed(ui)) && !self.unfolded.remove(&lead)
        {
            self.unfolded.insert(lead);
        }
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

/// One line of the list.
struct ListLine<'a> {
    row: &'a Row,
    title: &'a str,
    tag: Option<&'static str>,
    is_part: bool,
    is_selected: bool,
}

impl ListLine<'_> {
    /// `right` is where its words must end. Says whether it was pressed.
    fn show(&self, ui: &Ui, rect: Rect, mut right: f32, record: Record<'_>) -> bool {
        let (row, actor) = (self.row, record.state.zip(self.row.actor));
        let response = ui.interact(
            rect.with_max_x(right),
            ui.scope_id().with((row.entry, self.is_part)),
            Sense::click(),
        );
        let name = || format!("Entry {}: {}", row.entry + 1, self.title);
        response.widget_info(|| WidgetInfo::selected(Role::Button, true, self.is_selected, name()));
        if self.is_selected || response.hovered() || response.has_focus() {
            let fill =
                if self.is_selected { theme::tint(theme::PANEL, theme::AMBER, 0.25) } else { theme::RAISED };
            ui.painter().rect_filled(rect, 8, fill);
        }
        let number = (row.entry + 1).to_string();
        widgets::paint_fitted(ui, rect.with_min_x(rect.left() + 4.0), &number, theme::body(13.0), theme::DIM);
        let left = rect.left() + EMBLEM_X + if self.is_part { 14.0 } else { 0.0 };
        if let Some((state, side)) = actor {
            Emblem::of(state.catalogue(), side).paint(ui.painter(), pos2(left, rect.center().y), 8.0);
        }
        if let Some(tag) = self.tag {
            let (at, font) = (pos2(right - 8.0, rect.center().y), theme::display(15.0));
            right = ui.painter().text(at, egui::Align2::RIGHT_CENTER, tag, font, theme::AMBER).left() - 4.0;
        }
        let is_undone = record.timeline.is_undone(row.entry);
        let title = without_name(self.title, actor.map_or("", |(state, side)| state.side_name(side)));
        let colour = if is_undone || self.is_part { theme::DIM } else { theme::TEXT };
        let room = Rect::from_x_y_ranges(left + 14.0..=right, rect.y_range());
        let text = widgets::paint_fitted(ui, room, title, theme::body(15.0), colour);
        if is_undone {
            ui.painter().hline(text.x_range(), text.center().y + 1.0, (1.0, theme::BAD));
        }
        response.clicked()
    }
}
