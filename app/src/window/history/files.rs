//! Exports and backups.

use egui::Ui;
use viewscreen_host::audit::Scope;
use viewscreen_host::session::Session;
use viewscreen_host::store::Backup;

use crate::window::client::{HistoryIntent, Outbox};
use crate::window::look::{Icon, Pill, widgets};

pub(super) fn show(
    ui: &mut Ui,
    session: &Session,
    folder: &mut String,
    backups: &[Backup],
    out: &mut Outbox,
) {
    ui.set_max_width(ui.available_width().min(760.0));
    widgets::scroll(ui, "files", |ui| {
        exports(ui, session, folder, out);
        widgets::heading(ui, "The game file");
        let Some(path) = session.path() else {
            return drop(widgets::text(ui, "This game has no file, and so no backups."));
        };
        let megabytes = session.photos().iter().map(|photo| photo.bytes).sum::<usize>() as f64 / 1e6;
        widgets::text(ui, &path.display().to_string());
        widgets::hint(
            ui,
            &format!(
                "Entries: {}. Photos: {} ({megabytes:.0} MB).",
                session.times().len(),
                session.photos().len()
            ),
        );

        widgets::heading(ui, "Backups");
        let about = "A backup opens as a new game. This one stays as it is.";
        widgets::hint(ui, if backups.is_empty() { "The first is made when a round ends." } else { about });
        for backup in backups {
            let label = format!("Restore the end of round {}", backup.round);
            let detail = format!("{}, {} entries", backup.time.in_full(), backup.entries);
            if Pill::new(&label).detail(&detail).icon(Icon::Undo).wide().pressed(ui) {
                out.push(HistoryIntent::Restore { backup: backup.clone(), original: path.to_owned() });
            }
        }
    });
}

fn exports(ui: &mut Ui, session: &Session, folder: &mut String, out: &mut Outbox) {
    widgets::heading(ui, "Export");
    widgets::hint(
        ui,
        "Pages and case files go in this folder. Secrets stay out of them until the game has ended.",
    );
    widgets::field(ui, folder, "Folder for exports", f32::INFINITY);
    widgets::row(ui, |ui| {
        if Pill::new("The whole game as a page").icon(Icon::Down).primary().pressed(ui) {
            out.push(HistoryIntent::ExportPage(Scope::Game));
        }
        if Pill::new("This moment as a case file").icon(Icon::Down).pressed(ui) {
            out.push(HistoryIntent::ExportCase(session.times().len().saturating_sub(1)));
        }
    });
}
