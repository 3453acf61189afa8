//! The camera's part of the notice queue.

use viewscreen_markers::capture::Status;

use super::CameraIntent;
use crate::table::{self, Mirror, NoticeKind};
use crate::window::command::Command;
use crate::window::notices::Notice;
use crate::window::sheets::{ComponentPage, Sheet};
use crate::window::{Screen, Window};

/// The rest queue, and leave the map in view.
const MOST_AT_ONCE: usize = 2;
const MOST_NAMED: usize = 3;

fn key_of(notice: &table::Notice) -> String {
    format!("camera: {}", notice.text)
}

pub(super) fn with_key(mirror: &Mirror, key: &str) -> Option<table::Notice> {
    mirror.notices().find(|notice| key_of(notice) == key).cloned()
}

impl Window {
    /// A notice that has left the queue while its cause stands was closed by the players.
    pub(super) fn note_dismissals(&mut self) {
        let Screen::Play(table) = &mut self.screen else { return };
        let Some(mirror) = &mut table.mirror else { return };
        for key in self.camera.posted.iter().filter(|key| !self.notices.has(key)) {
            with_key(mirror, key).iter().for_each(|notice| mirror.dismiss(notice));
        }
    }

    /// Posts what is new, and withdraws what no longer holds.
    pub(super) fn tell_of_table(&mut self) {
        // They would cover a sheet, so they wait for it to close.
        let mirror = self.table().and_then(|table| table.mirror.as_ref()).filter(|_| self.sheet.is_none());
        let heard = |notice: &&table::Notice| !(self.settings.camera.is_muted && notice.can_be_muted());
        let of_table = mirror.into_iter().flat_map(Mirror::notices).filter(heard).take(MOST_AT_ONCE);
        let standing: Vec<(String, Notice)> = of_table
            .map(|notice| (key_of(notice), notice_of(notice)))
            .chain(self.trouble())
            .chain(self.left_out())
            .collect();
        let keys = standing.iter().map(|(key, _)| key.clone()).collect();
        let posted = std::mem::replace(&mut self.camera.posted, keys);
        for key in posted.iter().filter(|key| !self.camera.posted.contains(key)) {
            self.notices.withdraw(key);
        }
        for (key, notice) in standing.into_iter().filter(|(key, _)| !posted.contains(key)) {
            self.notices.post(notice.keyed(&key));
        }
    }

    /// The pictures of a folder of frames that could not be read.
    fn left_out(&self) -> Option<(String, Notice)> {
        let left_out = self.camera.watcher()?.source().left_out();
        let named = Vec::from_iter(left_out.iter().take(MOST_NAMED).map(ToString::to_string)).join(" ");
        let text = match left_out.len() {
            0 => return None,
            1..=MOST_NAMED => named,
            count => format!("{named} {count} pictures are left out; `viewscreen scan` names them all."),
        };
        Some((format!("camera: {text}"), Notice::problem(text)))
    }

    /// The camera's page says the same by itself.
    fn trouble(&self) -> Option<(String, Notice)> {
        let is_on_page =
            self.sheet.as_ref().is_some_and(Sheet::shows_camera) || matches!(self.screen, Screen::NewGame(_));
        let Status::Trouble(error) = self.camera.watcher().filter(|_| !is_on_page)?.status() else {
            return None;
        };
        Some((
            format!("camera: {error}"),
            Notice::problem(error.to_string()).button("Set up the camera", Command::Camera),
        ))
    }
}

fn notice_of(notice: &table::Notice) -> Notice {
    let text = notice.rule.map_or_else(|| notice.text.clone(), |rule| format!("{} ({rule})", notice.text));
    let mut shown = match notice.kind {
        NoticeKind::Warning => Notice::problem(format!("{text} Put it right on the table, or overrule.")),
        NoticeKind::Unknown(marker) => {
            Notice::query(text).button("Name it", Sheet::of(ComponentPage::for_marker(marker)))
        }
        _ => Notice::query(text),
    };
    if let Some(label) = notice.remedy() {
        shown = shown.button(label, CameraIntent::Accept(key_of(notice)));
    }
    if matches!(notice.kind, NoticeKind::Warning | NoticeKind::Caution) {
        shown = shown.button("Mute warnings", CameraIntent::Mute);
    }
    shown
}
