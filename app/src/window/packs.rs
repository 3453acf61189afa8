//! Adding a pack from the window.

use anyhow::Result;
use viewscreen_engine::{Answer, Ask, Change};

use super::notices::Notice;
use super::{Deed, Screen, Window};
use crate::packs::{self, InstallError, Installed, PackFolder};

impl Window {
    /// Adds a pack to the game in play, and keeps it for later ones.
    pub(super) fn add_pack(&mut self, name: &str, text: &str) -> Result<()> {
        if let Screen::Play(table) = &mut self.screen
            && packs::would_change(table.state().catalogue(), text)
        {
            let change = Change::PackAdded { name: name.to_owned(), text: text.to_owned() };
            table.record(Deed::Correct(vec![change]), &self.settings)?;
        }
        let folder = PackFolder::within(&self.folder);
        let (scope, installed) = match self.packs.install(&folder, name, text) {
            Ok(installed) => ("and kept for later games", installed),
            // One that builds on a pack that only this game has stays with this game.
            Err(InstallError::Mistake { .. }) if self.table().is_some() => {
                ("for this game alone", Installed::default())
            }
            Err(error @ InstallError::Mistake { .. }) => return Err(error.into()),
            Err(error @ InstallError::NotKept { .. }) => {
                self.sheet = None;
                return Err(error.into());
            }
        };
        self.sheet = None;
        let mut news = format!("{name} is loaded, {scope}.");
        if !installed.replaced.is_empty() {
            news += &format!(" The version that it replaces is now in {}.", folder.replaced_path().display());
            if self.table().is_some() {
                news += " This game keeps the packs that it holds, with this one on top.";
            }
        }
        self.notices.post(match installed.left_out.join(", ") {
            files if files.is_empty() => Notice::news(news),
            files => Notice::query(format!("{news} Left out, for building on that version: {files}.")),
        });
        Ok(())
    }

    /// While the form is still open, its pack was refused.
    pub(super) fn name_drawn(&mut self, name: &str) {
        let Some(game) = self.game().filter(|_| self.sheet.is_none()) else { return };
        let Some(Ask::Draw { deck, .. }) = game.question().map(|it| &it.ask) else { return };
        let catalogue = game.state().catalogue();
        let drawn = match deck.holds_discs() {
            true => catalogue.find_disc(name).map(|disc| disc.name.into()),
            false => catalogue.find_cards(name).last().map(|card| card.id.into()),
        };
        drawn.into_iter().for_each(|drawn| self.execute(Answer::Draw(drawn).into()));
    }
}
