//! Carrying out what the audit's screens ask for.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::View;
use crate::audit::{self, Remedy, Scope};
use crate::export::Export;
use crate::session::Session;
use crate::store::{self, Backup};
use crate::window::intent::Intent;
use crate::window::notices::Notice;
use crate::window::table::Tab;
use crate::window::{Screen, Window};

pub(crate) enum Request {
    Open(View),
    Close,
    Settle {
        about: usize,
        remedy: Remedy,
        note: String,
    },
    /// Sets the game aside, and plays on a copy from just after this entry.
    WhatIf(usize),
    EndWhatIf,
    Page(Scope),
    Case(usize),
    Restore {
        backup: Backup,
        original: PathBuf,
    },
}

impl From<Request> for Intent {
    fn from(request: Request) -> Self {
        Self::Audit(request)
    }
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

impl Window {
    pub(in crate::window) fn serve(&mut self, request: Request) -> Result<()> {
        match request {
            Request::Open(view) => self.open_audit(view),
            Request::Close => self.table_mut().into_iter().for_each(|table| table.audit.is_open = false),
            Request::Settle { about, remedy, note } => self.settle(about, remedy, &note)?,
            Request::WhatIf(entry) => self.begin_what_if(entry)?,
            Request::EndWhatIf => self.end_what_if(),
            Request::Page(scope) => {
                let what = if let Scope::Dispute(entry) = scope {
                    format!("entry {}", entry + 1)
                } else {
                    "record".into()
                };
                self.export(&what, Export::Page, |session| audit::page(session, scope, true))?;
            }
            Request::Case(entry) => {
                self.export(&format!("entry {}", entry + 1), Export::Case, |session| {
                    audit::case_file(session.game(), entry)
                })?;
            }
            Request::Restore { backup, original } => self.restore(&backup, &original)?,
        }
        Ok(())
    }

    fn open_audit(&mut self, view: View) {
        let Screen::Play(table) = &mut self.screen else { return };
        let downloads = || directories::UserDirs::new()?.download_dir().map(Path::to_owned);
        table.audit.open(view, &table.session, || downloads().unwrap_or_else(|| self.folder.join("exports")));
        self.sheet = None;
    }

    fn settle(&mut self, about: usize, remedy: Remedy, note: &str) -> Result<()> {
        let Some(table) = self.table_mut() else { return Ok(()) };
        table.session.edit(|game| audit::settle(game, about, remedy, note))?;
        table.audit.is_open = false;
        table.desk.tab = if remedy == Remedy::Correct { Tab::FreeHand } else { Tab::Play };
        table.refresh();
        self.notices.post(Notice::news(match remedy {
            Remedy::PlayOn => "The verdict is on record.",
            Remedy::Correct => "The verdict is on record. Put the position right with the free hand.",
            Remedy::Rewind | Remedy::ReturnTo => {
                "The verdict is on record. Set the pieces out as the map shows."
            }
        }));
        self.tell_of_file();
        Ok(())
    }

    fn export(&mut self, what: &str, kind: Export, write: impl FnOnce(&Session) -> String) -> Result<()> {
        let Some(table) = self.table() else { return Ok(()) };
        let folder = Path::new(table.audit.folder.trim());
        let game = table.session.path().map_or_else(|| "Viewscreen".to_owned(), stem);
        let name = format!("{game}{} {what}", if table.game().is_what_if() { " What-if copy" } else { "" });
        let extension = kind.extension();
        let mut path = folder.join(format!("{name}.{extension}"));
        for copy in 2.. {
            if path.symlink_metadata().is_err() {
                break;
            }
            path = folder.join(format!("{name} ({copy}).{extension}"));
        }
        std::fs::create_dir_all(folder)
            .with_context(|| format!("Cannot make the folder {}", folder.display()))?;
        kind.write(&path, write(&table.session).as_bytes())?;
        self.notices.post(Notice::query(format!("Wrote {}", path.display())).keyed("export"));
        Ok(())
    }

    fn restore(&mut self, backup: &Backup, original: &Path) -> Result<()> {
        let name = format!("Round {} of {}", backup.round, stem(original));
        let path = store::fresh_path(&self.folder.join("games"), &name);
        self.sit_down(Session::restore(backup, original, &path)?);
        self.notices.post(Notice::news(format!("Restored as a new game, {}", path.display())));
        Ok(())
    }
}
