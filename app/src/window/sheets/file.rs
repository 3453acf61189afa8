//! Choosing a file, by typing its path or with the system's dialog.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, TryRecvError, channel};

use egui::Ui;
use viewscreen_host::store;

use crate::window::client::{Intent, Outbox, Page, SheetContext};
use crate::window::look::{Desktop, Pill, widgets};

/// The system's dialog needs a portal that not every desktop has, so a path can always be typed.
pub(crate) struct PathField {
    typed: String,
    is_for_saving: bool,
    dialog: Option<Receiver<Option<PathBuf>>>,
}

impl PathField {
    pub(crate) fn for_opening() -> Self {
        Self { typed: String::new(), is_for_saving: false, dialog: None }
    }

    /// Suggests a file of that name among the user's documents.
    pub(crate) fn for_saving(name: &str) -> Self {
        let folders = directories::UserDirs::new();
        let folder = folders.as_ref().map(|it| it.document_dir().unwrap_or(it.home_dir()));
        Self::suggesting(&folder.unwrap_or(Path::new("")).join(name))
    }

    fn suggesting(path: &Path) -> Self {
        Self { typed: path.display().to_string(), is_for_saving: true, dialog: None }
    }

    /// Gives the path once `verb` is pressed, or the dialog has chosen one.
    pub(crate) fn show(&mut self, ui: &mut Ui, verb: &str) -> Option<PathBuf> {
        let field = widgets::field(ui, &mut self.typed, "Path of the file", f32::INFINITY);
        if self.typed.is_empty() {
            widgets::keep_focus(&field);
        }
        let mut is_chosen = widgets::entered(&field);
        widgets::row(ui, |ui| {
            is_chosen |= Pill::new(verb).primary().enabled(!self.typed.trim().is_empty()).pressed(ui);
            if Pill::new("Browse").enabled(self.dialog.is_none()).pressed(ui) {
                self.browse(ui.ctx().clone());
            }
        });
        match self.dialog.as_ref().map(Receiver::try_recv) {
            Some(Ok(Some(path))) => {
                (self.typed, self.dialog) = (path.display().to_string(), None);
                return Some(path);
            }
            Some(Ok(None) | Err(TryRecvError::Disconnected)) => self.dialog = None,
            Some(Err(TryRecvError::Empty)) | None => {}
        }
        Some(self.typed.trim().trim_matches('"'))
            .filter(|typed| is_chosen && !typed.is_empty())
            .map(PathBuf::from)
    }

    fn browse(&mut self, ctx: egui::Context) {
        let (sender, receiver) = channel();
        let (suggestion, is_for_saving) = (PathBuf::from(&self.typed), self.is_for_saving);
        self.dialog = Some(receiver);
        let dialog = Desktop::of(&ctx).file_dialog();
        std::thread::spawn(move || {
            let name = suggestion.file_name().unwrap_or_default().to_string_lossy();
            let dialog = suggestion
                .parent()
                .into_iter()
                .filter(|it| it.is_dir())
                .fold(dialog, rfd::FileDialog::set_directory);
            let chosen =
                if is_for_saving { dialog.set_file_name(name).save_file() } else { dialog.pick_file() };
            // The sheet may have been closed since, and then nobody wants the path.
            _ = sender.send(chosen);
            ctx.request_repaint();
        });
    }
}

pub(crate) struct FilePage(PathField);

impl FilePage {
    pub(super) fn open() -> Self {
        Self(PathField::for_opening())
    }

    pub(crate) fn save_as(present: Option<&Path>) -> Self {
        let name = present.and_then(Path::file_name).map(|name| name.to_string_lossy().into_owned());
        // Documents and Desktop are often synced to a cloud, which can damage a game that is open.
        let home = directories::UserDirs::new().map(|it| it.home_dir().to_owned()).unwrap_or_default();
        Self(PathField::suggesting(&home.join(name.unwrap_or(format!("game.{}", store::EXTENSION)))))
    }
}

impl Page for FilePage {
    fn title(&self, _: SheetContext<'_>) -> String {
        if self.0.is_for_saving { "Save elsewhere" } else { "Open a file" }.to_owned()
    }

    fn show(&mut self, ui: &mut Ui, _: SheetContext<'_>, out: &mut Outbox) {
        if self.0.is_for_saving {
            widgets::text(
                ui,
                "The game goes on in the new file. The old one stays as it is. Keep it out of folders that sync to a cloud.",
            );
            out.extend(self.0.show(ui, "Save").map(Intent::SaveAs));
        } else {
            widgets::text(
                ui,
                "A saved game, a case file to start from, a pack, or a friend's looks. You can also drop one on the window.",
            );
            out.extend(self.0.show(ui, "Open").map(Intent::Open));
        }
    }
}
