//! The players' packs: those in the data folder, and those added from the window.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use viewscreen_engine::{Answer, Ask, Catalogue, Change, Drawn, Game};

use super::files::file_name;
use super::notices::{Notice, Notices};
use super::{Deed, Screen, Window};
use crate::{settings, typed_file};

/// The packs in the data folder, which every new game takes.
pub(super) struct Packs {
    /// Each one's name and text.
    pub(super) texts: Vec<(String, String)>,
    pub(super) catalogue: Arc<Catalogue>,
}

impl Packs {
    pub(super) fn load(folder: &Path, notices: &mut Notices) -> Self {
        let mut packs: Packs = Self { texts: Vec::new(), catalogue: Catalogue::built_in() };
        let mut waiting: Vec<PathBuf> = settings::pack_paths(folder);
        // One pack may build on another, so those that fail are tried again after the rest.
        loop {
            let tried: usize = waiting.len();
            let mut errors = Vec::new();
            waiting.retain(|path| {
                let added: Result<(), anyhow::Error> =
                    typed_file::text(path).and_then(|text| packs.add(&file_name(path), &text));
                added.map_err(|error| errors.push(error)).is_err()
            });
            if waiting.len() == tried {
                errors
                    .iter()
                    .for_each(|it| notices.post(Notice::problem(format!("A pack was left out. {it:#}"))));
                return packs;
            }
        }
    }

    fn add(&mut self, name: &str, text: &str) -> Result<()> {
        if self.texts.iter().all(|(_, known)| known != text) {
            self.catalogue = Arc::new(self.catalogue.with_pack(text).with_context(|| name.to_owned())?);
            self.texts.push((name.to_owned(), text.to_owned()));
        }
        Ok(())
    }
}

impl Window {
    /// Adds a pack to the game in play, and keeps it for later ones.
    pub(super) fn add_pack(&mut self, name: &str, text: &str) -> Result<()> {
        let is_for_later: bool = match &mut self.screen {
            Screen::Play(table) => {
                if !has_pack(table.game(), text) {
                    let change: Change = Change::PackAdded { name: name.to_owned(), text: text.to_owned() };
                    table.record(Deed::Correct(vec![change]), &self.settings)?;
                }
                // One that builds on a pack that only this game has stays with this game.
                self.packs.add(name, text).is_ok()
            }
            _ => self.packs.add(name, text).map(|()| true)?,
        };
        self.sheet = None;
        if is_for_later {
            let folder: PathBuf = self.folder.join("packs");
            keep(&folder, name, text).with_context(|| {
                format!("{name} is loaded, but could not be kept in {}", folder.display())
            })?;
        }
        let scope = if is_for_later { "and kept for later games" } else { "for this game alone" };
        self.notices.post(Notice::news(format!("{name} is loaded, {scope}.")));
        Ok(())
    }

    /// While the form is still open, its pack was refused.
    pub(super) fn name_drawn(&mut self, name: &str) {
        let Some(game) = self.game().filter(|_| self.sheet.is_none()) else { return };
        let Some(Ask::Draw { deck, .. }) = game.question().map(|it| &it.ask) else { return };
        let catalogue: &Catalogue = game.state().catalogue();
        let drawn: Option<Drawn> = match deck.holds_discs() {
            true => catalogue.find_disc(name).map(|disc| disc.name.into()),
            false => catalogue.find_cards(name).last().map(|card| card.id.into()),
        };
        drawn.into_iter().for_each(|drawn| self.execute(Answer::Draw(drawn).into()));
    }
}

fn has_pack(game: &Game, pack: &str) -> bool {
    let mut facts = game.steps_in_effect().flat_map(|(_, step)| &step.facts);
    facts.any(|fact| matches!(&fact.change, Change::PackAdded { text, .. } if text == pack))
}

/// Never over a different file. A later version sorts after the earlier one, and so corrects it.
fn keep(folder: &Path, name: &str, text: &str) -> std::io::Result<()> {
    let safe = |letter: char| if letter.is_alphanumeric() { letter } else { '-' };
    let stem: String = name.strip_suffix(".toml").unwrap_or(name).chars().map(safe).take(60).collect();
    let mut path: PathBuf = folder.join(format!("{stem}.toml"));
    for copy in 2_u32.. {
        if !path.exists() {
            break;
        } else if typed_file::text(&path).is_ok_and(|kept| kept == text) {
            return Ok(());
        }
        path = folder.join(format!("{stem}_{copy:03}.toml"));
    }
    fs::create_dir_all(folder).and_then(|()| fs::write(path, text))
}
