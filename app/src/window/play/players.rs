//! Each player's counters and prospects, always on view.

use egui::{Rect, Role, Sense, Stroke, StrokeKind, Ui, WidgetInfo, pos2, vec2};
use viewscreen_engine::{Action, Counter, FactionId, Player, Resource, Status, Tracked, Value};
use viewscreen_host::assist;
use viewscreen_host::play::Console;

use super::{Playing, purchases};
use crate::window::client::{Outbox, UiState};
use crate::window::look::{Icon, theme, widgets};
use crate::window::{dominion, edit, sheets};

/// With a word under each counter, for tables that have room.
const ROOMY_HEIGHT: f32 = 212.0;
const FULL_HEIGHT: f32 = 158.0;
const COMPACT_HEIGHT: f32 = 77.0;
/// What the row of purchases adds to a compact card. A full one finds most of it among its counters.
const PURCHASES_HEIGHT: f32 = 32.0;
const SPACING: f32 = 4.0;

pub(super) fn show(ui: &mut Ui, playing: Playing<'_>, ui_state: &UiState, out: &mut Outbox) {
    let players = playing.state.players();
    let can_buy = playing.position.consoles.values().any(|console| !console.purchases.is_empty());
    let extra = if can_buy { PURCHASES_HEIGHT } else { 0.0 };
    let (compact, full, roomy) =
        (COMPACT_HEIGHT + extra, FULL_HEIGHT + extra * 0.4, ROOMY_HEIGHT + extra * 0.4);
    let spare = ui.available_height() + SPACING - players.len() as f32 * (compact + SPACING);
    let room_for_full = (spare / (full - compact)).max(0.0) as usize;
    let is_roomy = spare >= players.len() as f32 * (roomy - compact);
    widgets::scroll(ui, "players", |ui| {
        ui.spacing_mut().item_spacing.y = SPACING;
        for player in players {
            let is_full =
                room_for_full >= players.len() || (room_for_full > 0 && player.faction == ui_state.actor);
            let height = match (is_roomy, is_full) {
                (true, _) => roomy,
                (false, true) => full,
                (false, false) => compact,
            };
            let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
            let Some(console) = playing.position.consoles.get(&player.faction) else { continue };
            let card = PlayerCard { playing, player, console, faction: player.faction, is_roomy };
            card.frame(ui, rect, out);
            let inner = Rect::from_min_max(rect.min + vec2(14.0, 3.0), rect.max - vec2(6.0, 3.0));
            if is_full { card.full(ui, inner, out) } else { card.compact(ui, inner, out) }
        }
    });
}

struct PlayerCard<'a> {
    playing: Playing<'a>,
    player: &'a Player,
    console: &'a Console,
    faction: FactionId,
    is_roomy: bool,
}

/// Takes a strip off the top of `rect`.
fn strip(rect: &mut Rect, height: f32) -> Rect {
    let taken = rect.with_max_y(rect.top() + height);
    rect.min.y += height;
    taken
}

pub(super) fn cells(row: Rect, count: usize) -> impl Iterator<Item = Rect> {
    let width = (row.width() + 3.0) / count.max(1) as f32;
    let cell = Rect::from_min_size(row.min + vec2(0.0, 1.5), vec2(width - 3.0, row.height() - 3.0));
    (0..count).map(move |index| cell.translate(vec2(index as f32 * width, 0.0)))
}

impl PlayerCard<'_> {
    fn frame(&self, ui: &Ui, rect: Rect, out: &mut Outbox) {
        let response = ui.interact(rect, ui.scope_id().with(self.faction), Sense::click());
        let side = dominion::badge(self.playing.state, self.faction)
            .map(|(text, _)| format!(" ({text})"))
            .unwrap_or_default();
        let name = || format!("Console of the {}{side}", self.playing.state.side_name(self.faction));
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, name()));
        let colour = self.playing.emblem(self.faction).colour;
        let is_their_turn = self.playing.state.is_turn_of(self.faction);
        let glow = if is_their_turn { 0.14 } else { 0.0 }
            + if response.hovered() || response.has_focus() { 0.07 } else { 0.0 };
        let edge = if is_their_turn { Stroke::new(1.5, colour) } else { Stroke::NONE };
        ui.painter().rect(rect, 12, theme::tint(theme::PANEL, colour, glow), edge, StrokeKind::Inside);
        ui.painter().with_clip_rect(rect.with_max_x(rect.left() + 7.0)).rect_filled(rect, 12, colour);
        if response.clicked() {
            out.push(sheets::player(self.faction));
        }
    }

    fn full(&self, ui: &Ui, mut rect: Rect, out: &mut Outbox) {
        let (row, line, name_size): (f32, f32, f32) =
            if self.is_roomy { (57.0, 25.0, 25.0) } else { (37.0, 19.5, 21.0) };
        let row = if self.console.purchases.is_empty() { row } else { row - PURCHASES_HEIGHT * 0.2 };
        let head = strip(&mut rect, row.min(41.0));
        let ascendancy = cells(head, 3).last().unwrap_or(head);
        self.name(ui, head.with_max_x(ascendancy.left() - 2.0), name_size);
        self.steppers(ui, ascendancy.expand2(vec2(0.0, 1.5)), &[Counter::Ascendancy], out);
        self.steppers(ui, strip(&mut rect, row), &Resource::ALL.map(Counter::from), out);
        self.steppers(
            ui,
            strip(&mut rect, row),
            &[Counter::Commands, Counter::Weapons, Counter::Shields],
            out,
        );
        self.purchases(ui, &mut rect, out);
        self.prospects(ui, strip(&mut rect, line + 1.0), false);
        if self.tracks(Tracked::Advancements) {
            self.projects(ui, strip(&mut rect, line - 1.0), out);
        }
    }

    /// Every Project's progress is shown, and as much of its name as there is room for. Pressing one commits a token.
    fn projects(&self, ui: &Ui, mut row: Rect, out: &mut Outbox) {
        let mut commits =
            self.console.purchases.iter().filter(|it| matches!(it.order.action, Action::Commit(_)));
        let (projects, size) = (&self.console.projects, row.height() * 0.7 + 1.0);
        if projects.is_empty() {
            widgets::paint_fitted(ui, row, "No Projects", theme::display(size), theme::DIM);
        }
        for (index, (progress, name)) in projects.iter().enumerate() {
            let share = row.with_max_x(row.left() + row.width() / (projects.len() - index) as f32 - 4.0);
            if commits.next().is_some_and(|it| purchases::button(ui, share, self.playing.state, it, out)) {
                ui.painter().rect_filled(share, 5, theme::tint(theme::GROUND, theme::SKY, 0.3));
            }
            row.min.x =
                widgets::paint_fitted(ui, row, progress, theme::display(size), theme::SKY).right() + 4.0;
            if share.right() - row.left() > 24.0 {
                let room = share.with_min_x(row.left());
                row.min.x =
                    widgets::paint_fitted(ui, room, name, theme::display(size), theme::DIM).right() + 6.0;
            }
            row.min.x = row.min.x.max(share.right() + 4.0);
        }
    }

    fn caption(&self, counter: Counter) -> String {
        match counter {
            _ if !self.is_roomy => String::new(),
            Counter::Ascendancy => String::new(),
            Counter::Weapons => format!("Weapons {}+", self.console.weapon_level),
            _ => counter.to_string(),
        }
    }

    fn compact(&self, ui: &Ui, mut rect: Rect, out: &mut Outbox) {
        let head = strip(&mut rect, 23.0);
        let figures = head.with_min_x(head.right() - 108.0);
        self.name(ui, head.with_max_x(figures.left()), 18.0);
        for (cell, counter) in cells(figures, 3)
            .zip([Counter::Weapons, Counter::Shields, Counter::Ascendancy])
            .filter(|it| self.shows(it.1))
        {
            let name = edit::counter_name(self.playing.state, self.faction, counter);
            widgets::paint_count(ui, cell, &name, Icon::of_counter(counter), &self.reading(counter));
        }
        let counters = [Counter::Production, Counter::Research, Counter::Culture, Counter::Commands];
        self.steppers(ui, strip(&mut rect, 30.0), &counters, out);
        self.purchases(ui, &mut rect, out);
        self.prospects(ui, strip(&mut rect, 18.0), true);
    }

    fn purchases(&self, ui: &Ui, rect: &mut Rect, out: &mut Outbox) {
        if !self.console.purchases.is_empty() {
            purchases::show(
                ui,
                strip(rect, PURCHASES_HEIGHT),
                self.playing.state,
                &self.console.purchases,
                out,
            );
        }
    }

    fn name(&self, ui: &Ui, rect: Rect, size: f32) {
        self.playing.emblem(self.faction).paint(
            ui.painter(),
            rect.left_center() + vec2(size * 0.5, 0.0),
            size * 0.45,
        );
        let name = self.playing.called(self.faction);
        let card = self.playing.state.revealed_turn_cards().find(|card| card.holder == self.faction.into());
        let room = rect.with_min_x(rect.left() + size + 6.0).translate(vec2(0.0, -1.0));
        let placed = widgets::paint_fitted(ui, room, name, theme::display(size), theme::TEXT);
        let number = card.and_then(|card| card.number).map(|number| format!("#{number}"));
        let skill = self.playing.state.config().computer(self.faction).map(|skill| skill.to_string());
        if room.right() - placed.right() > 24.0 {
            let (rest, notes) =
                (room.with_min_x(placed.right() + 5.0), Vec::from_iter(number.into_iter().chain(skill)));
            widgets::paint_fitted(ui, rest, &notes.join(" "), theme::display(15.0), theme::DIM);
        }
    }

    fn tracks(&self, tracked: Tracked) -> bool {
        self.playing.state.config().tracks(tracked)
    }

    fn shows(&self, counter: Counter) -> bool {
        assist::is_tracked(self.playing.state.config(), Value::Counter(self.faction, counter))
    }

    fn reading(&self, counter: Counter) -> String {
        let doubt = if self.playing.state.is_known(Value::Counter(self.faction, counter)) { "" } else { "?" };
        format!("{}{doubt}", self.playing.state.counter(self.faction, counter))
    }

    fn steppers(&self, ui: &Ui, row: Rect, counters: &[Counter], out: &mut Outbox) {
        for (cell, &counter) in cells(row, counters.len()).zip(counters) {
            if !self.shows(counter) {
                continue;
            }
            let name = edit::counter_name(self.playing.state, self.faction, counter);
            let (reading, caption) = (self.reading(counter), self.caption(counter));
            let by =
                widgets::captioned_stepper_in(ui, cell, &name, Icon::of_counter(counter), &reading, &caption);
            out.extend(by.and_then(|by| edit::count(self.playing.state, self.faction, counter, by)));
        }
    }

    /// Next income, Trade Agreements held, and the nearest victory.
    fn prospects(&self, ui: &Ui, mut row: Rect, with_projects: bool) {
        let size: f32 = if self.is_roomy { 18.0 } else { 15.0 };
        let put = |row: &mut Rect, text: &str, colour| {
            row.min.x = widgets::paint_fitted(ui, *row, text, theme::display(size), colour).right() + 5.0;
        };
        match self.player.status {
            Status::Playing => {}
            Status::Assimilated { .. } => return put(&mut row, "Assimilated", theme::BORG),
            _ => return put(&mut row, "Exterminated", theme::BAD),
        }
        if let Some((text, colour)) = dominion::badge(self.playing.state, self.faction) {
            put(&mut row, &text, colour);
        }
        if self.tracks(Tracked::Resources) {
            for kind in Resource::ALL {
                put(
                    &mut row,
                    &format!("+{}{}", self.console.income[kind], kind.letter()),
                    theme::resource_colour(kind),
                );
            }
            let is_planet =
                |it| matches!(it, Value::Sector(at) | Value::Structures(at) if at.system().is_some());
            if self.playing.assist.keeper().is_reading() && self.playing.state.unknown().any(is_planet) {
                put(&mut row, "?", theme::DIM);
            }
        }
        if !self.tracks(Tracked::Resources) && !self.tracks(Tracked::Advancements) {
            return;
        }
        for agreement in self.playing.state.agreements().iter().filter(|it| it.holder == self.faction) {
            let emblem = self.playing.emblem(agreement.from);
            let emblem = if agreement.exhausted { emblem.faded() } else { emblem };
            emblem.paint(ui.painter(), pos2(row.left() + 7.0, row.center().y + 1.0), 6.5);
            row.min.x += 17.0;
        }
        if with_projects && !self.console.projects.is_empty() && self.tracks(Tracked::Advancements) {
            Icon::Card.paint(ui.painter(), pos2(row.left() + 5.0, row.center().y + 1.0), 6.0, theme::SKY);
            row.min.x += 12.0;
            put(&mut row, &self.console.projects.len().to_string(), theme::SKY);
        }
        if let Some(victory) = self.console.victories.first().filter(|_| self.tracks(Tracked::Resources)) {
            row.min.x += 3.0;
            let is_near = victory.have + 1 >= victory.need;
            let text = format!("{}/{} {}", victory.have, victory.need, victory.measure);
            put(&mut row, &text, if is_near { theme::AMBER } else { theme::DIM });
        }
    }
}
