//! Teaching a box of retail discs, and correcting, forgetting and sharing their looks.

use egui::{TextureHandle, Ui};
use viewscreen_markers::MarkerId;
use viewscreen_markers::vision::{Album, Subject};

use super::naming::{NamePicker, Naming, close_up, texture};
use crate::looks;
use crate::window::client::{Command, LooksIntent, Outbox, Page, SheetContext};
use crate::window::look::{Pill, widgets};
use crate::window::sheets::PathField;

const THUMBNAIL_SIDE: f32 = 84.0;
const CELL_WIDTH: f32 = 132.0;

#[derive(Default)]
pub(crate) struct LooksPage {
    naming: Naming,
    /// What `looks` was made from.
    album: Album,
    looks: Vec<(String, Subject, TextureHandle)>,
    chosen: Option<(Subject, NamePicker)>,
    export: Option<PathField>,
}

impl Page for LooksPage {
    fn title(&self, _: SheetContext<'_>) -> String {
        Command::Teach.label().to_owned()
    }

    fn width(&self) -> f32 {
        860.0
    }

    fn is_tall(&self) -> bool {
        true
    }

    fn shows_camera(&self) -> bool {
        true
    }

    fn show(&mut self, ui: &mut Ui, context: SheetContext<'_>, out: &mut Outbox) {
        self.naming.keep_up(ui.ctx(), context.camera, context.catalogue, None);
        self.keep_up(ui, context);
        if let Some((subject, picker)) = &mut self.chosen {
            let shown = self.looks.iter().find(|it| it.1 == *subject);
            if shown.is_none_or(|look| correct(ui, context, look, picker, out)) {
                self.chosen = None;
            }
        } else if self.naming.is_asking() && self.export.is_none() {
            self.naming.show(ui, context.catalogue, context.camera, out);
        } else {
            widgets::text(
                ui,
                "Spread retail discs out face up and apart, under the camera or in a photo. Each is asked for once.",
            );
            Command::Camera.button(ui, Pill::new("Choose a camera or a photo"), out);
        }
        if self.looks.is_empty() {
            widgets::hint(
                ui,
                "A friend's file of looks opens like any other, or can be dropped on the window.",
            );
        } else {
            self.known(ui, out);
        }
    }
}

impl LooksPage {
    fn keep_up(&mut self, ui: &Ui, context: SheetContext<'_>) {
        if self.album == context.camera.album {
            return;
        }
        self.album.clone_from(&context.camera.album);
        let look = |subject: Subject| {
            let name = match subject {
                Subject::Disc(MarkerId(id)) => context
                    .catalogue
                    .disc_with_marker(id)
                    .map_or(format!("Disc {id}"), |it| it.name.to_string()),
                Subject::Other(_) => "Not a System".to_owned(),
            };
            Some((name, subject, texture(ui.ctx(), self.album.clearest(subject)?)?))
        };
        self.looks = self.album.subjects().filter_map(look).collect();
        self.looks.sort_by(|a, b| a.0.cmp(&b.0));
    }

    fn known(&mut self, ui: &mut Ui, out: &mut Outbox) {
        widgets::heading(ui, &format!("Looks known: {}", self.looks.len()));
        if let Some(field) = &mut self.export {
            if let Some(path) = field.show(ui, "Export") {
                out.push(LooksIntent::Export(path));
                self.export = None;
            }
        } else if Pill::new("Export for a friend").pressed(ui) {
            self.export = Some(PathField::for_saving(&format!("my discs.{}", looks::EXTENSION)));
        }
        let columns = ((ui.available_width() / CELL_WIDTH) as usize).max(1);
        for row in self.looks.chunks(columns) {
            ui.columns(columns, |cells| {
                for (ui, (name, subject, texture)) in cells.iter_mut().zip(row) {
                    ui.vertical_centered(|ui| close_up(ui, texture, THUMBNAIL_SIDE, ""));
                    if Pill::new(name).height(30.0).wide().keeping_height().pressed(ui) {
                        self.chosen = Some((*subject, NamePicker::default()));
                        ui.scroll_with_delta(egui::vec2(0.0, f32::from(u16::MAX)));
                    }
                }
            });
        }
    }
}

/// Says whether the players are done with it.
fn correct(
    ui: &mut Ui,
    context: SheetContext<'_>,
    (name, subject, texture): &(String, Subject, TextureHandle),
    picker: &mut NamePicker,
    out: &mut Outbox,
) -> bool {
    let ids = Vec::from_iter(context.catalogue.discs().filter_map(|disc| disc.marker.map(MarkerId)));
    let done = ui.horizontal_top(|ui| {
        close_up(ui, texture, 2.0 * THUMBNAIL_SIDE, name);
        let side = ui.vertical(|ui| {
            widgets::text(ui, &format!("This is known as {name}. If it is another disc, say which."));
            let renamed = picker.show(ui, context.catalogue, &ids, 0);
            out.extend(renamed.map(|to| LooksIntent::Rename(*subject, Subject::Disc(to))));
            let [forgets, keeps] =
                widgets::row(ui, |ui| ["Forget it", "Keep it"].map(|it| Pill::new(it).pressed(ui)));
            out.extend(forgets.then_some(LooksIntent::Forget(*subject)));
            renamed.is_some() || forgets || keeps
        });
        side.inner
    });
    done.inner
}
