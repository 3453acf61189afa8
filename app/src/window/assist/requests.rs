//! What the views of Assist play ask for, and carrying it out.

use anyhow::Result;
use viewscreen_engine::{Change, Order};

use super::packing::PutBack;
use crate::assist::{self, Check, Contents};
use crate::table::Watcher;
use crate::window::sheets::Sheet;
use crate::window::{Deed, Intent, Screen, Window};

pub(crate) enum Request {
    /// Records a check, and the other changes with it, as one entry.
    Confirm(Check, Vec<Change>),
    /// Records the check of a ruling's grounds, and makes the ruling.
    Rule(Check, Order),
    /// Takes up a game that is in this round.
    Join(u16),
    /// Every piece stands where the record has it.
    TableIsReady,
    PackAway(Vec<Contents>),
    /// With the new positions, if the camera has read them.
    Unpack(Vec<Change>),
}

impl From<Request> for Intent {
    fn from(request: Request) -> Self {
        Self::Assist(request)
    }
}

impl Window {
    pub(in crate::window) fn assist_with(&mut self, request: Request) -> Result<()> {
        let Screen::Play(table) = &mut self.screen else { return Ok(()) };
        let state = table.session.game().state();
        let sight = table.assist.sight().cloned();
        match request {
            Request::Confirm(check, others) => {
                table.assist.keeper.offer(state, &check.sectors, sight.as_deref());
                let changes = [check.confirmation(state), others].concat();
                if !changes.is_empty() {
                    self.execute(Deed::Correct(changes).into());
                }
            }
            Request::Rule(check, order) => {
                self.assist_with(Request::Confirm(check, Vec::new()))?;
                self.table_mut().into_iter().for_each(|table| table.assist.is_accepted = true);
                self.execute(Deed::Play(order).into());
            }
            Request::Join(round) => {
                table.assist.keeper.take_table(state);
                let changes = assist::join_in_progress(state, round);
                self.execute(Deed::Correct(changes).into());
            }
            Request::TableIsReady => {
                table.assist.last_entry = None;
                let change = table.assist.keeper.accept_table(state, sight.as_deref());
                change.into_iter().for_each(|change| self.execute(change.into()));
            }
            Request::PackAway(checked) => self.pack_away(&checked)?,
            Request::Unpack(changes) => self.unpack(changes)?,
        }
        self.tell_of_file();
        Ok(())
    }

    fn pack_away(&mut self, checked: &[Contents]) -> Result<()> {
        let Screen::Play(table) = &mut self.screen else { return Ok(()) };
        let overhead = self.camera.watcher().filter(|_| table.is_in_view()).and_then(Watcher::overhead);
        let changes =
            [assist::confirmation(table.state(), checked, &[]), vec![assist::packed(true)]].concat();
        table.session.edit(|game| game.correct(changes, "packed away", &mut table.chance))?;
        table.refresh();
        self.sheet = None;
        let photo = overhead.filter(|_| self.settings.camera.keeps_photos).and_then(|it| it.to_jpeg());
        photo.map(|jpeg| table.session.add_photo(jpeg)).transpose()?;
        Ok(())
    }

    fn unpack(&mut self, mut changes: Vec<Change>) -> Result<()> {
        let Screen::Play(table) = &mut self.screen else { return Ok(()) };
        let is_seen = !changes.is_empty();
        changes.push(assist::packed(false));
        table.session.edit(|game| match is_seen {
            true => game.observe(changes, &mut table.chance),
            false => game.correct(changes, "laid out again", &mut table.chance),
        })?;
        table.assist.keeper.await_pieces();
        table.assist.keeper.note_turns();
        table.assist.is_held = true;
        table.refresh();
        self.sheet = Some(Sheet::of(PutBack::default()));
        Ok(())
    }
}
