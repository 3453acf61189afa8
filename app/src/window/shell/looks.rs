//! Keeping the taught looks, and asking about the discs that have none.

use std::path::Path;

use anyhow::Result;
use viewscreen_markers::vision::{Album, Subject};

use super::Window;
use crate::looks;
use crate::window::client::{LooksIntent, Notice};

impl Window {
    pub(super) fn direct_looks(&mut self, intent: LooksIntent) -> Result<()> {
        match intent {
            LooksIntent::Teach(subject, portrait) => {
                self.change_looks(|album| album.teach([(subject, portrait)]))
            }
            LooksIntent::Rename(from, to) => self.change_looks(|album| album.rename(from, to)),
            LooksIntent::Forget(subject) => self.change_looks(|album| album.forget(subject)),
            LooksIntent::Export(path) => {
                looks::export(&self.camera.album, &path)?;
                self.notices.post(Notice::news(format!("The looks are in {}.", path.display())));
                Ok(())
            }
        }
    }

    pub(super) fn import_looks(&mut self, path: &Path) -> Result<()> {
        let (friend, mut count) = (looks::read(path)?, 0);
        self.change_looks(|album| count = album.borrow_from(friend))?;
        self.notices.post(Notice::news(format!("New looks: {count}. Those that you had are kept.")));
        Ok(())
    }

    /// If the file cannot be changed, the change still holds until the window closes.
    fn change_looks(&mut self, edit: impl FnOnce(&mut Album)) -> Result<()> {
        let mut edit = Some(edit);
        let mut apply = |album: &mut Album| edit.take().into_iter().for_each(|edit| edit(album));
        let mut changed = None;
        let saved = looks::change(&self.folder, |album| {
            apply(album);
            changed = Some(album.clone());
        });
        self.camera.album = changed.unwrap_or_else(|| {
            let mut album = self.camera.album.clone();
            apply(&mut album);
            album
        });
        saved.map(drop)
    }

    pub(super) fn follow_looks(&mut self) {
        let clearer = self.camera.watcher().map(|watcher| watcher.take_clearer()).unwrap_or_default();
        if !clearer.is_empty() {
            let saved = self.change_looks(|album| {
                for (id, portrait) in clearer.into_iter().filter(|it| album.knows(it.0)).collect::<Vec<_>>() {
                    album.add(Subject::Disc(id), portrait);
                }
            });
            self.report(saved);
        }
        let Some(game) = self.screen.game_mut().filter(|it| it.demo_bar.is_none() && self.what_if.is_none())
        else {
            return self.naming = Default::default();
        };
        let (state, entries) = (game.client.state(), game.client.game().entries().len());
        self.naming.keep_up(&self.ctx, &self.camera, state.catalogue(), Some((state, entries)));
        game.client.ui_state.close_ups = self.naming.close_ups();
    }
}
