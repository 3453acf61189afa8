//! Keeping a game from being lost: a file that will not open, or leaving one that is not saved.

use std::path::Path;

use egui::ViewportCommand;

use super::Request;
use crate::session::{Saving, Session};
use crate::store::{self, StoreError};
use crate::window::Window;
use crate::window::command::Command;
use crate::window::intent::Intent;
use crate::window::notices::Notice;

const LOSS_WARNING: &str = "loss";

/// What can be done about a game that will not open, if anything can.
pub(crate) fn offer_rescue(path: &Path, error: &StoreError) -> Option<Notice> {
    let has_sound_part = matches!(error, StoreError::Damaged(damage) if damage.sound_entries > 0);
    let is_lost = matches!(error, StoreError::Damaged(_) | StoreError::NotAGame(_)) || !path.exists();
    let backup = store::backups_of(path).into_iter().find(|it| is_lost && Session::read(&it.path).is_ok());
    if !has_sound_part && backup.is_none() {
        return None;
    }
    let mut notice = Notice::problem(format!("{error} The file has not been changed."));
    if has_sound_part {
        notice = notice.button("Open a copy of what is sound", Intent::Salvage(path.to_owned()));
    }
    if let Some(backup) = backup {
        let label = format!("Restore the end of round {} ({} entries)", backup.round, backup.entries);
        notice = notice.button(&label, Request::Restore { backup, original: path.to_owned() });
    }
    Some(notice)
}

impl Window {
    /// Warns before leaving a game that could not be saved. Asking twice is as good as confirming.
    pub(in crate::window) fn warns_of_loss(&mut self) -> bool {
        let real = self.what_if.as_ref().map(|it| &*it.real).or(self.table());
        let is_unsaved = real.is_some_and(|table| matches!(table.session.saving(), Saving::Failed(_)));
        if self.notices.withdraw(LOSS_WARNING) || !is_unsaved {
            return false;
        }
        self.end_what_if();
        let warning =
            "The latest play is not saved, and leaving would lose it. To leave all the same, do that again.";
        self.notices
            .post(Notice::problem(warning).keyed(LOSS_WARNING).button("Save it elsewhere", Command::SaveAs));
        true
    }

    pub(in crate::window) fn guard_closing(&mut self) {
        if self.ctx.input(|input| input.viewport().close_requested()) && self.warns_of_loss() {
            self.ctx.send_viewport_cmd(ViewportCommand::CancelClose);
        }
    }
}
