//! Starting, opening and saving games, and printing.

use std::path::Path;

use anyhow::{Context, Result, anyhow};
use viewscreen_engine::{Case, Game, NewGame, State};
use viewscreen_markers::Picture;
use viewscreen_markers::print::PrintJob;

use super::command::Command;
use super::notices::Notice;
use super::table::Table;
use super::{Screen, Window};
use crate::session::{Saving, Session};
use crate::settings::{self, Group, Recent};
use crate::store::{self, Time};
use crate::{printing, typed_file};

pub(super) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn title(state: &State) -> String {
    let names = state
        .players()
        .iter()
        .map(|it| if it.name.is_empty() { state.side_name(it.faction) } else { &it.name });
    names.collect::<Vec<_>>().join(", ")
}

impl Window {
    pub(super) fn sit_down(&mut self, session: Session) {
        self.go_to(Screen::Play(Box::new(Table::new(session))));
    }

    pub(super) fn start(&mut self, group: Group) -> Result<()> {
        let Group { seats, config } = group.clone();
        let game = Game::new(NewGame { seats, config, packs: self.packs.texts.clone() })?;
        self.settings.group = group;
        self.start_file(game);
        self.execute(Command::Proceed.into());
        Ok(())
    }

    fn start_file(&mut self, game: Game) {
        let name = format!("{} {}", Time::now().date(), title(game.state()));
        self.sit_down(Session::start(&store::fresh_path(&self.folder.join("games"), &name), game));
    }

    pub(super) fn open(&mut self, path: &Path) -> Result<()> {
        if settings::is_toml(path) {
            return self.open_typed(path);
        }
        if Picture::is_picture_file(path) {
            Picture::check_format(path).map_err(|error| anyhow!("{}: {error}.", path.display()))?;
            self.execute(Command::Camera.into());
            return self.direct_camera(super::camera::CameraIntent::UseFiles(Some(path.to_owned())));
        }
        let path = &std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        if self.table().is_some_and(|table| table.session.path() == Some(path)) {
            self.sheet = None;
            return Ok(());
        }
        match Session::open(path) {
            Ok(session) => self.sit_down(session),
            Err(error) => self.notices.post(super::audit::offer_rescue(path, &error).ok_or(error)?),
        }
        Ok(())
    }

    fn open_typed(&mut self, path: &Path) -> Result<()> {
        let text = typed_file::text(path)?;
        if !Case::is_meant_by(&text) {
            return self.add_pack(&file_name(path), &text);
        }
        self.start_file(Case::parse(&text).with_context(|| file_name(path))?.into_game());
        Ok(())
    }

    pub(super) fn salvage(&mut self, damaged: &Path) -> Result<()> {
        let name = format!("{} (recovered)", damaged.file_stem().unwrap_or_default().to_string_lossy());
        self.sit_down(Session::salvage(damaged, &store::fresh_path(&self.folder.join("games"), &name))?);
        Ok(())
    }

    pub(super) fn save_as(&mut self, path: &Path) -> Result<()> {
        let Some(table) = self.table_mut() else { return Ok(()) };
        table.session.save_as(&std::path::absolute(path)?)?;
        self.sheet = None;
        self.remember_game();
        self.tell_of_file();
        self.notices.post(Notice::news(format!("The game now goes on in {}.", path.display())));
        Ok(())
    }

    pub(super) fn print(&mut self, job: &PrintJob, path: &Path) -> Result<()> {
        self.notices.post(Notice::query(printing::save(job, path)?).keyed("print"));
        Ok(())
    }

    pub(super) fn remember_game(&mut self) {
        let Some((state, path)) = self.table().and_then(|it| Some((it.state(), it.session.path()?))) else {
            return;
        };
        let recent = Recent {
            path: path.to_owned(),
            factions: state.players().iter().map(|player| player.faction).collect(),
            title: title(state),
            detail: format!("Round {} · {}", state.round().max(1), Time::now().in_full()),
        };
        self.settings.remember(recent);
        if let Err(error) = self.settings.save(&self.folder) {
            self.notices.post(Notice::problem(format!("{error:#}")));
        }
    }

    /// Posts or withdraws the notice about the game's file, when what it says has changed.
    pub(super) fn tell_of_file(&mut self) {
        let Screen::Play(table) = &mut self.screen else {
            self.notices.withdraw("file");
            return;
        };
        let text = table.session.notice();
        if std::mem::replace(&mut table.file_notice, text.clone()) == text {
            return;
        }
        self.notices.withdraw("file");
        if let Some(notice) = text.map(|text| Notice::problem(text).keyed("file")) {
            let has_failed = matches!(table.session.saving(), Saving::Failed(_));
            self.notices.post(if has_failed {
                notice.button("Save elsewhere", Command::SaveAs)
            } else {
                notice
            });
        }
    }
}
