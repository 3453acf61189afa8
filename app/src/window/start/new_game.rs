//! The form for a new game. It begins as the last game was, so a regular group just presses Start.

use egui::{Align2, Rect, Ui, vec2};
use viewscreen_engine::{Catalogue, Config, Faction, MOST_PLAYERS, Seat, Skill};

use crate::settings::{Lineup, Settings};
use crate::window::camera::CameraPanel;
use crate::window::client::{Command, Intent, Outbox, SheetContext};
use crate::window::look::{Emblem, Icon, Pill, theme, widgets};
use crate::window::sheets::{house_rules, rules};

pub(crate) struct NewGameForm {
    group: Lineup,
    page: FormTab,
    typed: String,
    camera: CameraPanel,
    with_phones: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum FormTab {
    Players,
    Table,
    Camera,
    HouseRules,
}

const PAGES: [(FormTab, &str); 4] = [
    (FormTab::Players, "Players and game"),
    (FormTab::Table, "Boxes and table"),
    (FormTab::Camera, "Camera"),
    (FormTab::HouseRules, "House rules"),
];

impl NewGameForm {
    pub(crate) fn of(settings: &Settings, catalogue: &Catalogue, with_phones: bool) -> Self {
        let mut group = settings.group.clone();
        group.seats.retain(|seat| catalogue.faction(seat.faction).is_some());
        Self {
            group,
            page: FormTab::Players,
            typed: String::new(),
            camera: CameraPanel::default(),
            with_phones,
        }
    }

    pub(crate) fn config(&self) -> &Config {
        &self.group.config
    }

    /// Gives the rectangle for notices.
    pub(crate) fn show(&mut self, ui: &mut Ui, context: SheetContext<'_>, out: &mut Outbox) -> Rect {
        let (whole, catalogue) = (ui.max_rect(), context.catalogue);
        let whole = Rect::from_center_size(whole.center(), whole.size().min(vec2(1264.0, 860.0)));
        let bar = whole.with_max_y(whole.top() + 48.0);
        let elbow = bar.with_max_x(bar.left() + if whole.width() > 800.0 { 264.0 } else { 0.0 });
        if elbow.width() > 0.0 {
            widgets::paint_elbow(ui, elbow, theme::AMBER);
            let corner = elbow.right_center() - vec2(12.0, 1.0);
            ui.painter().text(corner, Align2::RIGHT_CENTER, "NEW GAME", theme::display(30.0), theme::GROUND);
        }
        let pages = bar.with_min_x(elbow.right() + 8.0).shrink2(vec2(0.0, 6.0));
        // At the largest text, the pages' names give way to their first words.
        let is_narrow = pages.width() < 540.0;
        let names = PAGES.map(|(page, name)| {
            (page, name.split_once(" and ").filter(|_| is_narrow).map_or(name, |it| it.0))
        });
        widgets::region(ui, "pages", pages, |ui| widgets::select(ui, &mut self.page, names));
        let foot = whole.with_min_y(whole.bottom() - 52.0);
        widgets::region(ui, "foot", foot, |ui| self.foot(ui, out));

        let body = Rect::from_x_y_ranges(whole.x_range(), bar.bottom() + 8.0..=foot.top() - 8.0);
        ui.painter().rect_filled(body, theme::ROUND, theme::PANEL);
        widgets::region(ui, "form", body.shrink2(vec2(20.0, 12.0)), |ui| {
            widgets::scroll(ui, &format!("page {}", self.page as u8), |ui| match self.page {
                FormTab::Players => widgets::columns(ui, 2, |ui, column| match column {
                    0 => {
                        self.players(ui, catalogue, out);
                        self.map(ui, context.camera.is_chosen(context.settings));
                    }
                    _ => rules::game(ui, &mut self.group.config),
                }),
                FormTab::Table => rules::table(ui, &mut self.group.config, catalogue),
                FormTab::Camera => self.camera.show(ui, context, &mut self.group.config, out),
                FormTab::HouseRules => house_rules::show(ui, &mut self.group.config.rules, &mut self.typed),
            });
        });
        body
    }

    fn foot(&self, ui: &mut Ui, out: &mut Outbox) {
        let start = Pill::new(if self.with_phones { "Start, and invite phones" } else { "Start the game" })
            .icon(Icon::Next)
            .primary()
            .height(52.0)
            .enabled(!self.group.seats.is_empty());
        let others = |ui: &mut Ui| {
            Command::Home.button(ui, Pill::new("Back").icon(Icon::Back), out);
            Command::Print.button(ui, Command::Print.pill(), out);
        };
        let size = ui.available_size();
        let layout = egui::Layout::right_to_left(egui::Align::Center);
        let is_started = ui.allocate_ui_with_layout(size, layout, |ui| {
            let is_started = start.pressed(ui);
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), others);
            is_started
        });
        if is_started.inner {
            out.push(Intent::Start { group: Box::new(self.group.clone()), with_phones: self.with_phones });
        }
    }

    fn players(&mut self, ui: &mut Ui, catalogue: &Catalogue, out: &mut Outbox) {
        widgets::heading(ui, "Who is playing, clockwise");
        let (mut removed, mut raised) = (None, None);
        for (index, seat) in self.group.seats.iter_mut().enumerate() {
            let name = catalogue.faction(seat.faction).map_or("", |faction| &faction.name);
            let skill = self.group.config.computers.get(&seat.faction).copied();
            let who = |ui: &mut Ui| {
                Emblem::of(catalogue, seat.faction).show(ui, 32.0);
                let width = widgets::title(ui, name, 22.0, theme::TEXT).rect.width();
                ui.add_space((112.0 - width).max(0.0));
                let Some(skill) = skill else {
                    widgets::field(
                        ui,
                        &mut seat.name,
                        &format!("Who plays the {name}? (optional)"),
                        f32::INFINITY,
                    );
                    return None;
                };
                let pressed = Skill::ALL
                    .map(|it| Pill::new(&it.to_string()).selected(it == skill).pressed(ui).then_some(it));
                pressed.into_iter().flatten().next()
            };
            let (level, is_flipped) = widgets::split(ui, who, |ui| {
                removed = Pill::round(Icon::Close, &format!("Remove the {name}"))
                    .pressed(ui)
                    .then_some(index)
                    .or(removed);
                let raise = format!("Seat the {name} earlier");
                raised =
                    Pill::round(Icon::Up, &raise).enabled(index > 0).pressed(ui).then_some(index).or(raised);
                let computer = format!("The computer plays the {name}");
                Pill::round(Icon::Computer, &computer).selected(skill.is_some()).pressed(ui)
            });
            let computers = &mut self.group.config.computers;
            if is_flipped && computers.remove(&seat.faction).is_none() {
                computers.insert(seat.faction, Skill::default());
            }
            computers.extend(level.map(|level| (seat.faction, level)));
        }
        raised.into_iter().for_each(|index| self.group.seats.swap(index - 1, index));
        removed.map(|index| self.group.seats.remove(index));

        widgets::heading(ui, "Add a Faction");
        widgets::row(ui, |ui| {
            for faction in catalogue.factions() {
                let is_seated = self.group.seats.iter().any(|seat| seat.faction == faction.id);
                let pill = Pill::new(&faction.name).emblem(Emblem::of(catalogue, faction.id));
                if !is_seated && pill.enabled(self.group.seats.len() < MOST_PLAYERS).pressed(ui) {
                    self.seat(faction);
                }
            }
            Command::AddComponent.button(ui, Pill::new("Another").icon(Icon::Plus), out);
        });
        let seated = self.group.seats.iter().filter_map(|seat| catalogue.faction(seat.faction));
        for (name, doubt) in seated.filter_map(|it| Some((&it.name, it.doubt.as_ref()?))) {
            widgets::coloured(ui, &format!("{name}: {doubt}"), theme::AMBER);
        }
    }

    fn map(&mut self, ui: &mut Ui, has_camera: bool) {
        widgets::heading(ui, "The map");
        let has_computer = !self.group.config_with(false).computers.is_empty();
        let is_needed = Lineup { wants_map: false, ..self.group.clone() }.config_with(false).has_map();
        if !has_camera && !is_needed {
            widgets::select(ui, &mut self.group.wants_map, [(false, "No map"), (true, "Keep a map by hand")]);
        }
        widgets::hint(
            ui,
            match (has_camera, is_needed || self.group.wants_map) {
                (true, _) => "The camera keeps it.",
                (false, true) if has_computer => {
                    "The computer needs the map. Enter every move, as a Referee does, or use a camera."
                }
                (false, true) => "You enter each disc and lane, and the app works out the rest.",
                (false, false) => {
                    "Nothing to enter: the app asks for what it needs. You can take up a map later."
                }
            },
        );
    }

    /// A group that plays a Faction has its box.
    fn seat(&mut self, faction: &Faction) {
        self.group.seats.push(Seat { faction: faction.id, name: String::new() });
        if faction.set != "variant" {
            self.group.config.sets_left_out.remove(&faction.set);
        }
    }
}
