//! An answer about one Sector that has yet to be entered, as a card with its close-up.

use egui::{
    Color32, ColorImage, Pos2, Rect, Role, Sense, Stroke, TextureHandle, TextureOptions, Ui, Vec2,
    WidgetInfo, pos2, vec2,
};
use viewscreen_engine::{Group, Resource, Sector, Starbase, State, System};
use viewscreen_markers::Picture;

use super::{Assist, editor};
use crate::assist::Contents;
use crate::window::look::{Emblem, Icon, Pill, theme, widgets};

const CLOSE_UP_PX: usize = 256;
const LINE_HEIGHT: f32 = 28.0;
const ICON_STEP: f32 = 18.0;
/// More than any disc has Sites for.
const MOST_NODES_SHOWN: usize = 6;

#[derive(Clone)]
pub(super) struct Draft {
    pub(super) contents: Contents,
    suggested: Contents,
    /// The record that it was drawn up against.
    recorded: Contents,
    close_up: Option<TextureHandle>,
}

impl Draft {
    pub(super) fn of(ui: &Ui, state: &State, assist: &Assist, suggested: Contents) -> Self {
        let at: Sector = suggested.at;
        let close_up: Option<Picture> =
            assist.sight().and_then(|it| it.close_up(&state.layout(), at, CLOSE_UP_PX));
        let close_up: Option<TextureHandle> = close_up.map(|picture| {
            let image: ColorImage = ColorImage::from_rgb([picture.width(), picture.height()], picture.rgb());
            ui.ctx().load_texture("close-up", image, TextureOptions::LINEAR)
        });
        Self { contents: suggested.clone(), suggested, recorded: Contents::of(state, at), close_up }
    }

    /// A correction made meanwhile is the players' word, and replaces the draft.
    pub(super) fn follow(&mut self, state: &State) {
        let recorded: Contents = Contents::of(state, self.contents.at);
        if recorded != self.recorded {
            (self.contents, self.suggested) = (recorded.clone(), recorded.clone());
            self.recorded = recorded;
        }
    }

    /// Says whether the button that opens or shuts its editor was pressed.
    pub(super) fn card(&mut self, ui: &mut Ui, state: &State, is_open: bool) -> bool {
        let (name, (source, colour)) = (state.sector_name(self.contents.at), self.source());
        widgets::card(ui, if is_open { theme::LILAC } else { colour }, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            self.title(ui, state, &name);
            let shown = ui.horizontal_top(|ui| {
                self.picture(ui, &name);
                let column = ui.vertical(|ui| {
                    self.pieces(ui, state, &name);
                    let (label, icon): (&str, Icon) =
                        if is_open { ("Done", Icon::Up) } else { (source, Icon::Hand) };
                    Pill::new(label)
                        .named(&format!("Change {name}"))
                        .icon(icon)
                        .fill(theme::LINE)
                        .height(LINE_HEIGHT)
                        .pressed(ui)
                });
                column.inner
            });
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
        let summary: String = format!("{name}: {}", self.contents.summary(state));
        response.widget_info(|| WidgetInfo::labeled(Role::Label, true, &summary));
        response.on_hover_text(summary);
    }

    fn source(&self) -> (&'static str, Color32) {
        if self.contents != self.suggested {
            ("Changed", theme::GOOD)
        } else if self.contents != self.recorded {
            ("A guess", theme::AMBER)
        } else {
            ("On record", theme::SKY)
        }
    }

    fn picture(&self, ui: &mut Ui, name: &str) {
        let Some(texture) = &self.close_up else { return };
        let side: f32 = (ui.available_width() - 150.0).clamp(64.0, 150.0);
        let (rect, response) = ui.allocate_exact_size(Vec2::splat(side), Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, format!("Close-up of {name}")));
        let whole: Rect = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
        ui.painter().image(texture.id(), rect, whole, Color32::WHITE);
        if self.contents.system.is_none() {
            // The close-up takes in some of the Sectors on either side.
            ui.painter().circle_stroke(rect.center(), side * 0.3, Stroke::new(1.5, theme::AMBER));
        }
        response.on_hover_ui(|ui| _ = ui.image((texture.id(), Vec2::splat(320.0))));
    }

    /// What is most often wrong, a count, a Node or a Starbase, is put right here at one press.
    fn pieces(&mut self, ui: &mut Ui, state: &State, name: &str) {
        let before: Contents = self.contents.clone();
        if let Some(system) = self.contents.system.as_mut().filter(|it| is_built_on(it)) {
            ui.horizontal(|ui| structures(ui, state, system, name));
        }
        for &group in before.likely_groups(&self.recorded).union(&self.suggested.likely_groups(&before)) {
            let count: u16 = before.count(group);
            let by: Option<i32> = ui.push_id(group, |ui| ships(ui, state, group, count, name)).inner;
            self.contents.set_count(group, by.map_or(count, |by| widgets::stepped(count, by, 0..=99)));
        }
        if before.phrases(state).is_empty() && self.suggested.likely_groups(&self.recorded).is_empty() {
            widgets::text(ui, "Empty");
        }
        before.other_phrases(state).iter().for_each(|phrase| _ = widgets::hint(ui, phrase));
        if self.contents != before {
            ui.request_repaint();
        }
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
        let label: String = format!("Take a {kind} Node off {name}");
        let (rect, response) = ui.allocate_exact_size(vec2(ICON_STEP, LINE_HEIGHT), Sense::CLICK);
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &label));
        Icon::Resource(kind).paint(ui.painter(), rect.center(), 6.5, theme::resource_colour(kind));
        if response.on_hover_text(label).clicked() {
            system.nodes[kind] = system.nodes[kind].saturating_sub(1);
        }
    }
    ui.add_space(4.0);
    ui.multiply_opacity(if system.starbase.is_some() { 1.0 } else { 0.35 });
    let label: String = format!("A Starbase at {name}");
    if Pill::round(Icon::Starbase, &label).height(LINE_HEIGHT).selected(system.starbase.is_some()).pressed(ui)
    {
        system.starbase = system.starbase.xor(Some(Starbase { by: system.control }));
    }
}

fn ships(ui: &mut Ui, state: &State, group: Group, count: u16, place: &str) -> Option<i32> {
    let emblem: Emblem = Emblem::of(state.catalogue(), group.owner);
    let name: String = format!("{} at {place}", editor::group_name(state, group));
    let row = ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.multiply_opacity(if count > 0 { 1.0 } else { 0.45 });
        emblem.show(ui, 24.0);
        let rect: Rect = ui.allocate_exact_size(vec2(76.0, LINE_HEIGHT), Sense::hover()).0;
        let by: Option<i32> =
            widgets::stepper_in(ui, rect, &name, (Icon::Ship, emblem.colour), &count.to_string());
        let note: Option<&str> = group.is_at_warp().then_some("Warp").or(group.fleet.map(|_| "Fleet"));
        note.map(|note| widgets::hint(ui, note));
        by
    });
    row.inner
}
