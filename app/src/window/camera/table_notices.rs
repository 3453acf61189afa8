//! The camera's notices about discs, lanes and its own troubles.

use viewscreen_host::Deed;
use viewscreen_host::mirror::{NoticeKind, TableNotice};
use viewscreen_host::watch::Watcher;
use viewscreen_markers::capture::Status;

use crate::window::client::{CameraIntent, Command, Notice, Notices, Sheet};
use crate::window::sheets::ComponentPage;

/// The rest queue, and leave the map in view.
const MOST_AT_ONCE: usize = 2;
const MOST_NAMED: usize = 3;

/// Each is keyed by its text.
#[derive(Default)]
pub(crate) struct TableNotices {
    posted: Vec<String>,
}

fn key_of(text: &str) -> String {
    format!("camera: {text}")
}

impl TableNotices {
    /// A notice that has left the queue while its cause stands was closed by the players.
    pub(crate) fn dismissed(&self, notices: &Notices) -> Vec<String> {
        self.posted.iter().filter(|text| !notices.has(&key_of(text))).cloned().collect()
    }

    /// For one whose remedy was taken, so that it is not taken for dismissed.
    pub(crate) fn forget(&mut self, text: &str) {
        self.posted.retain(|posted| posted != text);
    }

    /// Posts what is new, and withdraws what no longer holds. The camera's page tells of its trouble by itself.
    pub(crate) fn tell<'a>(
        &mut self,
        of_table: impl Iterator<Item = &'a TableNotice>,
        watcher: Option<&Watcher>,
        is_page_shown: bool,
        notices: &mut Notices,
    ) {
        let standing: Vec<(String, Notice)> = of_table
            .take(MOST_AT_ONCE)
            .map(|notice| (notice.text.clone(), notice_of(notice)))
            .chain(watcher.filter(|_| !is_page_shown).and_then(trouble))
            .chain(watcher.and_then(left_out))
            .collect();
        let posted = std::mem::replace(&mut self.posted, standing.iter().map(|it| it.0.clone()).collect());
        for text in posted.iter().filter(|text| !self.posted.contains(text)) {
            notices.withdraw(&key_of(text));
        }
        for (text, notice) in standing.into_iter().filter(|(text, _)| !posted.contains(text)) {
            notices.post(notice.keyed(&key_of(&text)));
        }
    }

    /// They are silenced, not dismissed, so they come back if they still stand.
    pub(crate) fn withdraw(&mut self, notices: &mut Notices) {
        self.posted.drain(..).for_each(|text| _ = notices.withdraw(&key_of(&text)));
    }
}

/// The pictures of a folder of frames that could not be read.
fn left_out(watcher: &Watcher) -> Option<(String, Notice)> {
    let left_out = watcher.source().left_out();
    let named = Vec::from_iter(left_out.iter().take(MOST_NAMED).map(ToString::to_string)).join(" ");
    let text = match left_out.len() {
        0 => return None,
        1..=MOST_NAMED => named,
        count => format!("{named} {count} pictures are left out; `viewscreen scan` names them all."),
    };
    Some((text.clone(), Notice::problem(text)))
}

fn trouble(watcher: &Watcher) -> Option<(String, Notice)> {
    let Status::Trouble(error) = watcher.status() else { return None };
    Some((error.to_string(), Notice::problem(error.to_string()).button("Set up the camera", Command::Camera)))
}

fn notice_of(notice: &TableNotice) -> Notice {
    let text = notice.rule.map_or_else(|| notice.text.clone(), |rule| format!("{} ({rule})", notice.text));
    let mut shown = match notice.kind {
        NoticeKind::Warning => Notice::problem(format!("{text} Put it right on the table, or overrule.")),
        NoticeKind::Unknown(marker) => {
            Notice::query(text).button("Name it", Sheet::of(ComponentPage::for_marker(marker)))
        }
        _ => Notice::query(text),
    };
    if let Some(label) = notice.remedy() {
        shown = shown.button(label, Deed::AcceptNotice(notice.text.clone()));
    }
    if matches!(notice.kind, NoticeKind::Warning | NoticeKind::Caution) {
        shown = shown.button("Mute warnings", CameraIntent::Mute);
    }
    shown
}
