//! Photos inside the page, up to what a browser opens with ease.

use std::collections::BTreeSet;

use base64::Engine;
use maud::{Markup, html};

use crate::session::Session;
use crate::store::{Photo, PhotoId};

const PAGE_BUDGET_BYTES: usize = 24_000_000;

pub(super) struct Gallery<'a> {
    session: &'a Session,
    room_bytes: usize,
    shown: BTreeSet<PhotoId>,
}

impl<'a> Gallery<'a> {
    pub(super) fn new(session: &'a Session, with_photos: bool) -> Self {
        Self { session, room_bytes: if with_photos { PAGE_BUDGET_BYTES } else { 0 }, shown: BTreeSet::new() }
    }

    pub(super) fn shown(&self) -> usize {
        self.shown.len()
    }

    pub(super) fn room_bytes(&self) -> usize {
        self.room_bytes
    }

    pub(super) fn show(&mut self, photo: &Photo) -> Markup {
        let Some(room_bytes) = self.room_bytes.checked_sub(photo.bytes) else { return html! {} };
        let caption =
            format!("{} at {}, after entry {}", photo.subject.name(), photo.time.clock(), photo.entry + 1);
        let Some(jpeg) = self.session.jpeg(photo) else {
            return html! { p.illegal { (caption) ": this photo is damaged." } };
        };
        self.room_bytes = room_bytes;
        self.shown.insert(photo.id);
        let data = base64::engine::general_purpose::STANDARD.encode(jpeg);
        html! { figure { img alt=(caption) src={ "data:image/jpeg;base64," (data) }; figcaption { (caption) } } }
    }
}
