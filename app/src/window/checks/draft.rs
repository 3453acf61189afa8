//! An answer about one Sector that has yet to be entered, as a card with its close-up.

use egui::{Color32, Role, Sense, Stroke, Ui, Vec2, WidgetInfo, vec2};
use viewscreen_engine::{CardKind, Group, Layout, Resource, Starbase, State, System, Value};
use viewscreen_host::assist::{Assist, Census, Contents, SMALLEST_FLEET};

use super::editor;
use super::photo::CloseUp;
use crate::window::look::{Emblem, Icon, Pill, theme, widgets};

const CLOSE_UP_PX: usize = 256;
const LINE_HEIGHT: f32 = 28.0;
const ICON_STEP: f32 = 18.0;
/// More than any disc has Sites for.
const MOST_NODES_SHOWN: usize = 6;
/// A pack could give a Fleet any size.
const MOST_SIZES_SHOWN: usize = 12;

#[derive(Clone)]
pub(super) struct SectorDraft {
    pub(super) contents: Contents,
    /// The details that the card does not show, and so does not confirm.
    pub(super) left_out: Vec<Value>,
    suggested: Contents,
    /// The record that it was drawn up against.
    recorded: Contents,
    close_up: Option<(CloseUp, Layout)>,
}

impl SectorDraft {
    pub(super) fn of(
        ui: &Ui,
        state: &State,
        assist: &Assist,
        suggested: Contents,
        left_out: &[Value],
    ) -> Self {
        let (at, layout) = (suggested.at, state.layout());
        let photo = assist.sight().and_then(|sight| CloseUp::of(ui, sight, &layout, &[at], CLOSE_UP_PX));
        Self {
            contents: suggested.clone(),
            left_out: left_out.iter().copied().filter(|value| value.sector() == Some(at)).collect(),
            suggested,
            recorded: Contents::of(state, at),
            close_up: photo.map(|photo| (photo, layout)),
        }
    }

    fn asks(&self, value: Value) -> bool {
        !self.left_out.contains(&value)
    }

    /// A correction made meanwhile replaces the draft. So does a new reading, unless players have put the old one right.
    pub(super) fn follow(&mut self, state: &State) {
        let recorded = Contents::of(state, self.contents.at);
        if recorded != self.recorded {
            if self.contents == self.suggested || state.is_known(Value::Sector(recorded.at)) {
                (self.contents, self.suggested) = (recorded.clone(), recorded.clone());
            }
            self.recorded = recorded;
        }
    }

    /// Says whether the button that opens or shuts its editor was pressed.
    pub(super) fn card(&mut self, ui: &mut Ui, state: &State, assist: &Assist, is_open: bool) -> bool {
        let (name, (source, colour)) = (state.sector_name(self.contents.at), self.source(assist));
        widgets::card(ui, if is_open { theme::LILAC } else { colour }, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            self.title(ui, state, &name);
            let shown = ui.horizontal_top(|ui| {
                self.picture(ui, state, assist, &name);
                let column = ui.vertical(|ui| {
                    self.pieces(ui, state, &name);
                    let (label, icon) = if is_open { ("Done", Icon::Up) } else { (source, Icon::Hand) };
                    Pill::new(label)
                        .named(&format!("Change {name}"))
                        .icon(icon)
                        .fill(theme::LINE)
                        .height(LINE_HEIGHT)
                        .pressed(ui)
                });
                column.inner
            });
            if self.asks(Value::Ships(self.contents.at)) {
                let fleets = self.contents.clone();
                let fleets =
                    fleets.groups().filter(|(group, _)| group.fleet.is_some() && !group.is_at_warp());
                for (index, (group, size)) in fleets.enumerate() {
                    ui.push_id(index, |ui| fleet(ui, state, &mut self.contents, group, size));
                }
            }
            shown.inner
        })
    }

    pub(super) fn edit(&mut self, ui: &mut Ui, state: &State) {
        widgets::card(ui, theme::GROUND, |ui| editor::show(ui, state, &mut self.contents, &self.recorded));
    }

    /// The Sector's name, which gives the whole answer in words to the pointer and to a screen reader.
    fn title(&self, ui: &mut Ui, state: &State, name: &str) {
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 20.0), Sense::hover());
        let size: f32 = if self.contents.system.is_some() { 19.0 } else { 15.0 };
        widgets::paint_fitted(ui, rect, name, theme::display(size), theme::TEXT);
        let summary = match self.left_out.is_empty() {
            true => format!("{name}: {}", self.contents.summary(state)),
            false => format!("{name}: {}", Census::of(&self.contents).summary(state)),
        };
        response.widget_info(|| WidgetInfo::labeled(Role::Label, true, &summary));
        response.on_hover_text(summary);
    }

    fn source(&self, assist: &Assist) -> (&'static str, Color32) {
        if self.contents != self.suggested {
            ("Changed", theme::GOOD)
        } else if assist
            .keeper()
            .reading(self.contents.at)
            .is_some_and(|it| it.census == Census::of(&self.contents))
        {
            ("As seen", theme::AMBER)
        } else if self.contents != self.recorded {
            ("A guess", theme::AMBER)
        } else {
            ("On record", theme::SKY)
        }
    }

    fn picture(&self, ui: &mut Ui, state: &State, assist: &Assist, name: &str) {
        let Some((photo, layout)) = &self.close_up else { return };
        let side = (ui.available_width() - 150.0).clamp(64.0, 150.0);
        let print = photo.show(ui, side, &format!("Close-up of {name}"), Sense::hover());
        if self.contents.system.is_none() {
            // The close-up takes in some of the Sectors on either side.
            print.ring(layout, self.contents.at, Stroke::new(1.5, theme::AMBER));
        }
        print.ring_pieces(state, assist.keeper(), &self.contents, |_| true);
        print.response.on_hover_ui(|ui| _ = ui.image((photo.texture.id(), Vec2::splat(320.0))));
    }

    /// What is most often wrong, a count, a Node, a Starbase or a Cube, is put right here at one press.
    fn pieces(&mut self, ui: &mut Ui, state: &State, name: &str) {
        let (before, at) = (self.contents.clone(), self.contents.at);
        let asks_tokens = self.asks(Value::Tokens(at));
        if let Some(system) = self.contents.system.as_mut().filter(|it| is_built_on(it)) {
            ui.horizontal(|ui| structures(ui, state, system, name));
        }
        let mut groups = &before.likely_groups(&self.recorded) | &self.suggested.likely_groups(&before);
        groups.retain(
            |&it| if it.is_at_warp() { asks_tokens } else { it.fleet.is_none() || before.count(it) > 0 },
        );
        for &group in &groups {
            let count = before.count(group);
            if group.fleet.is_some() && !group.is_at_warp() {
                let is_gone = ui.push_id(group, |ui| marker(ui, state, group, name)).inner;
                self.contents.set_count(group, if is_gone { 0 } else { count });
            } else if let Some(by) = ui.push_id(group, |ui| ships(ui, state, group, count, name)).inner {
                self.contents.set_count(group, widgets::stepped(count, by, 0..=99));
            }
        }
        if before.has_cube || self.suggested.has_cube || self.recorded.has_cube {
            let label = format!("A Cube at {name}");
            let pill = Pill::new("Cube").named(&label).icon(Icon::Cube).selected(before.has_cube);
            self.contents.has_cube ^= pill.height(LINE_HEIGHT).pressed(ui);
        } else if groups.is_empty() && !Census::of(&before).outline().is_developed {
            widgets::text(
                ui,
                if asks_tokens && before.phrases(state).is_empty() { "Empty" } else { "No pieces" },
            );
        }
        if asks_tokens {
            before.other_phrases(state).iter().for_each(|phrase| _ = widgets::hint(ui, phrase));
        } else if before.system.as_ref().is_some_and(|system| system.spire.is_some()) {
            widgets::hint(ui, "A Spire");
        }
        if self.contents != before {
            ui.request_repaint();
        }
    }
}

/// A Fleet's marker. Says whether it was taken off.
fn marker(ui: &mut Ui, state: &State, group: Group, place: &str) -> bool {
    let row = ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        Emblem::of(state.catalogue(), group.owner).show(ui, 24.0);
        widgets::text(ui, "Fleet");
        let label = format!("Take a Fleet of the {} off {place}", state.side_name(group.owner));
        Pill::round(Icon::Close, &label).height(LINE_HEIGHT).pressed(ui)
    });
    row.inner
}

/// Which card a Fleet is and how many Ships stand on it, at one press each.
fn fleet(ui: &mut Ui, state: &State, contents: &mut Contents, group: Group, size: u16) {
    let (name, card) = (editor::group_name(state, group), state.fleet_card(group));
    widgets::coloured(ui, &format!("{name}. Which card, and how many Ships?"), theme::AMBER);
    let pill = |ui: &mut Ui, label: String, is_chosen: bool| {
        ui.spacing_mut().item_spacing.x = 2.0;
        Pill::new(&label)
            .named(&format!("{name}: {label}"))
            .selected(is_chosen)
            .height(LINE_HEIGHT)
            .pressed(ui)
    };
    let sides = state.catalogue().cards_of(group.owner, CardKind::Fleet).filter_map(|card| card.side);
    let side =
        widgets::row(ui, |ui| sides.filter(|&it| pill(ui, it.to_string(), group.fleet == Some(it))).last());
    let sizes = (SMALLEST_FLEET..=card.map_or(size, |card| card.size.max(size))).take(MOST_SIZES_SHOWN);
    let new_size = widgets::row(ui, |ui| sizes.filter(|&it| pill(ui, it.to_string(), it == size)).last());
    if side.is_some() || new_size.is_some() {
        // Two Fleets here that were taken for each other change places.
        let chosen = Group { fleet: side.or(group.fleet), ..group };
        contents.set_count(group, contents.count(chosen));
        contents.set_count(chosen, new_size.unwrap_or(size));
        ui.request_repaint();
    }
}

fn is_built_on(system: &System) -> bool {
    system.control.is_some() || !system.nodes.is_empty() || system.starbase.is_some()
}

/// Control and Nodes as on the map. Pressing a Node takes it off, and the Starbase is a switch.
fn structures(ui: &mut Ui, state: &State, system: &mut System, name: &str) {
    ui.spacing_mut().item_spacing.x = 1.0;
    system.control.map(|it| Emblem::of(state.catalogue(), it).show(ui, 24.0));
    for kind in system.nodes.each().take(MOST_NODES_SHOWN).collect::<Vec<Resource>>() {
        let label = format!("Take a {kind} Node off {name}");
        let (rect, response) = ui.allocate_exact_size(vec2(ICON_STEP, LINE_HEIGHT), Sense::CLICK);
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &label));
        Icon::Resource(kind).paint(ui.painter(), rect.center(), 6.5, theme::resource_colour(kind));
        if response.on_hover_text(label).clicked() {
            system.nodes[kind] = system.nodes[kind].saturating_sub(1);
        }
    }
    ui.add_space(4.0);
    ui.multiply_opacity(if system.starbase.is_some() { 1.0 } else { 0.35 });
    let label = format!("A Starbase at {name}");
    if Pill::round(Icon::Starbase, &label).height(LINE_HEIGHT).selected(system.starbase.is_some()).pressed(ui)
    {
        system.starbase = system.starbase.xor(Some(Starbase { by: system.control }));
    }
}

fn ships(ui: &mut Ui, state: &State, group: Group, count: u16, place: &str) -> Option<i32> {
    let emblem = Emblem::of(state.catalogue(), group.owner);
    let name = format!("{} at {place}", editor::group_name(state, group));
    let row = ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.multiply_opacity(if count > 0 { 1.0 } else { 0.45 });
        emblem.show(ui, 24.0);
        let rect = ui.allocate_exact_size(vec2(76.0, LINE_HEIGHT), Sense::hover()).0;
        let by = widgets::stepper_in(ui, rect, &name, (Icon::Ship, emblem.colour), &count.to_string());
        let note = group.is_at_warp().then_some("Warp").or(group.fleet.map(|_| "Fleet"));
        note.map(|note| widgets::hint(ui, note));
        by
    });
    row.inner
}
