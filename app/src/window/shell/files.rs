//! Starting, opening and saving games, and the other files that the window reads and writes.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use viewscreen_engine::{Answer, Ask, Case, Change, Game, NewGame, Stage, State};
use viewscreen_host::audit::Scope;
use viewscreen_host::card_game::CardSession;
use viewscreen_host::play::calculator::practice_game;
use viewscreen_host::session::{Saving, Session};
use viewscreen_host::store::{self, Backup, GameKind, StoreError, Time};
use viewscreen_host::{Deed, Host};
use viewscreen_markers::Picture;
use viewscreen_markers::print::PrintJob;

use super::{OpenGame, Screen, Window};
use crate::export::Export;
use crate::packs::{self, InstallError, Installed, PackFolder};
use crate::settings::{self, Lineup, Recent};
use crate::solo::{Solo, SoloResult};
use crate::window::client::{CameraIntent, Command, HistoryIntent, Intent, Notice};
use crate::window::play::Practice;
use crate::{printing, typed_file};

const LOSS_WARNING: &str = "loss";

fn file_name(path: &Path) -> String {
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
        let mut host = Host::new(session);
        host.use_palette(self.settings.palette.clone());
        self.go_to(Screen::Play(OpenGame::of(host)));
        self.expect_phones();
    }

    fn new_game(&self, group: &Lineup) -> Result<Game> {
        let (seats, config) = (group.seats.clone(), group.config_with(self.camera.is_chosen(&self.settings)));
        Ok(Game::new(NewGame { seats, config, packs: self.packs.texts.clone() })?)
    }

    pub(super) fn start_solo(&mut self, solo: Solo) -> Result<()> {
        let mut lineup = solo.lineup(&self.settings.group, self.camera.is_chosen(&self.settings));
        let factions = lineup.seats.iter().filter_map(|seat| self.packs.catalogue.faction(seat.faction));
        factions
            .filter(|it| it.set != "variant")
            .for_each(|it| _ = lineup.config.sets_left_out.remove(&it.set));
        let game = self.new_game(&lineup)?;
        self.settings.solo = solo;
        self.start_file(game);
        self.execute(Command::Proceed.into());
        Ok(())
    }

    /// A game whose ending is taken back loses its result.
    pub(super) fn keep_solo_result(&mut self) {
        let Some((state, path)) =
            self.screen.client().and_then(|it| Some((it.state(), it.host.session().path()?)))
        else {
            return;
        };
        let results = &mut self.settings.solo_results;
        match (results.iter().position(|it| it.path == path), state.stage() == Stage::Over) {
            (Some(index), false) => _ = results.remove(index),
            (None, true) if let Some(result) = SoloResult::of(state, path.to_owned(), Time::now().date()) => {
                results.push(result)
            }
            _ => return,
        }
        let saving = self.settings.save(&self.folder);
        self.report(saving);
    }

    pub(super) fn start(&mut self, group: Lineup, with_phones: bool) -> Result<()> {
        let game = self.new_game(&group)?;
        self.settings.group = group;
        self.start_file(game);
        self.execute(Command::Proceed.into());
        self.screen.game_mut().into_iter().for_each(|game| game.wants_phones = with_phones);
        Ok(())
    }

    /// By the group's last house rules. Nothing of it is saved.
    pub(super) fn start_practice(&mut self) -> Result<()> {
        let game = practice_game(self.settings.group.config.rules.clone(), self.packs.texts.clone())?;
        let mut open = OpenGame::of(Host::new(Session::in_memory(game)));
        open.practice = Some(Practice::of(&open.client));
        self.go_to(Screen::Play(open));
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
        if crate::looks::is_meant_by(path) {
            return self.import_looks(path);
        }
        if Picture::is_picture_file(path) {
            Picture::check_format(path).map_err(|error| anyhow!("{}: {error}.", path.display()))?;
            self.execute(Command::Camera.into());
            return self.direct_camera(CameraIntent::UseFiles(Some(path.to_owned())));
        }
        let path = &std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        if self.recent_game().is_some_and(|open| open.path == *path) {
            self.sheet = None;
            return Ok(());
        }
        let opened = store::kind_of(path).and_then(|kind| match kind {
            GameKind::Ascendancy => Session::open(path).map(|it| self.sit_down(it)),
            GameKind::CardGame => CardSession::open(path).map(|it| self.sit_down_to_cards(it)),
        });
        if let Err(error) = opened {
            self.notices.post(offer_rescue(path, &error).ok_or(error)?);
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
        let copy = store::fresh_path(&self.folder.join("games"), &name);
        match store::kind_of(damaged)? {
            GameKind::Ascendancy => self.sit_down(Session::salvage(damaged, &copy)?),
            GameKind::CardGame => self.sit_down_to_cards(CardSession::salvage(damaged, &copy)?),
        }
        Ok(())
    }

    pub(super) fn save_as(&mut self, path: &Path) -> Result<()> {
        match &mut self.screen {
            Screen::Play(game) => game.client.host.save_as(&std::path::absolute(path)?)?,
            Screen::CardGame(screen) => screen.host.save_as(&std::path::absolute(path)?)?,
            Screen::Home | Screen::NewGame(_) => return Ok(()),
        }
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

    /// The game on show, if it has a file.
    fn recent_game(&self) -> Option<Recent> {
        let Some(client) = self.screen.client() else { return self.recent_card_game() };
        let state = client.state();
        Some(Recent {
            path: client.host.session().path()?.to_owned(),
            factions: state.players().iter().map(|player| player.faction).collect(),
            title: title(state),
            detail: format!("Round {} · {}", state.round().max(1), Time::now().in_full()),
        })
    }

    pub(super) fn remember_game(&mut self) {
        let Some(recent) = self.recent_game() else { return };
        self.settings.remember(recent);
        if let Err(error) = self.settings.save(&self.folder) {
            self.notices.post(Notice::problem(format!("{error:#}")));
        }
    }

    /// Posts or withdraws the notice about the game's file, when what it says has changed.
    pub(super) fn tell_of_file(&mut self) {
        let (text, saving, file_notice) = match &mut self.screen {
            Screen::Play(game) => (
                game.client.host.session().notice(),
                game.client.host.session().saving(),
                &mut game.file_notice,
            ),
            Screen::CardGame(it) => {
                (it.host.session().notice(), it.host.session().saving(), &mut it.file_notice)
            }
            Screen::Home | Screen::NewGame(_) => {
                self.notices.withdraw("file");
                return;
            }
        };
        if std::mem::replace(file_notice, text.clone()) == text {
            return;
        }
        self.notices.withdraw("file");
        if let Some(notice) = text.map(|text| Notice::problem(text).keyed("file")) {
            let has_failed = matches!(saving, Saving::Failed(_));
            self.notices.post(if has_failed {
                notice.button("Save elsewhere", Command::SaveAs)
            } else {
                notice
            });
        }
    }

    pub(super) fn export(
        &mut self,
        what: &str,
        kind: Export,
        write: impl FnOnce(&Session) -> String,
    ) -> Result<()> {
        let Some(open) = self.screen.game() else { return Ok(()) };
        let (session, folder) = (open.client.host.session(), Path::new(open.history.folder.trim()));
        let game = session.path().map_or_else(|| "Viewscreen".to_owned(), stem);
        let name = format!("{game}{} {what}", if session.game().is_what_if() { " What-if copy" } else { "" });
        let path = export_path(folder, &name, kind)?;
        kind.write(&path, write(session).as_bytes())?;
        self.notices.post(Notice::query(format!("Wrote {}", path.display())).keyed("export"));
        Ok(())
    }

    pub(super) fn restore(&mut self, backup: &Backup, original: &Path) -> Result<()> {
        let name = format!("Round {} of {}", backup.round, stem(original));
        let path = store::fresh_path(&self.folder.join("games"), &name);
        match store::kind_of(&backup.path)? {
            GameKind::Ascendancy => self.sit_down(Session::restore(backup, original, &path)?),
            GameKind::CardGame => self.sit_down_to_cards(CardSession::restore(backup, original, &path)?),
        }
        self.notices.post(Notice::news(format!("Restored as a new game, {}", path.display())));
        Ok(())
    }

    /// Warns before leaving a game that could not be saved. Asking twice is as good as confirming.
    pub(super) fn warns_of_loss(&mut self) -> bool {
        let real = self.what_if.as_ref().map(|it| &*it.real).or(self.screen.game());
        let saving = match &self.screen {
            Screen::CardGame(screen) => Some(screen.host.session().saving()),
            _ => real.map(|game| game.client.host.session().saving()),
        };
        let is_unsaved = matches!(saving, Some(Saving::Failed(_)));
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

    /// Adds a pack to the game in play, and keeps it for later ones.
    pub(super) fn add_pack(&mut self, name: &str, text: &str) -> Result<()> {
        if let Some(client) = self.screen.client_mut()
            && packs::would_change(client.state().catalogue(), text)
        {
            let change = Change::PackAdded { name: name.to_owned(), text: text.to_owned() };
            client.submit(Deed::Correct(vec![change]))?;
        }
        let folder = PackFolder::within(&self.folder);
        let (scope, installed) = match self.packs.install(&folder, name, text) {
            Ok(installed) => ("and kept for later games", installed),
            // One that builds on a pack that only this game has stays with this game.
            Err(InstallError::Mistake { .. }) if self.screen.game().is_some() => {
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
            if self.screen.game().is_some() {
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

pub(super) fn exports_folder(data_folder: &Path) -> PathBuf {
    let downloads = directories::UserDirs::new().and_then(|it| it.download_dir().map(Path::to_owned));
    let is_usual = data_folder == crate::settings::data_folder();
    downloads.filter(|_| is_usual).unwrap_or_else(|| data_folder.join("exports"))
}

pub(super) fn scope_name(scope: Scope) -> String {
    if let Scope::Dispute(entry) = scope { format!("entry {}", entry + 1) } else { "record".into() }
}

/// A path that nothing has taken, in a folder that is made if need be.
pub(super) fn export_path(folder: &Path, name: &str, kind: Export) -> Result<PathBuf> {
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
    Ok(path)
}

pub(super) fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// What can be done about a game that will not open, if anything can.
fn offer_rescue(path: &Path, error: &StoreError) -> Option<Notice> {
    let has_sound_part = matches!(error, StoreError::Damaged(damage) if damage.sound_entries > 0);
    let is_lost = matches!(error, StoreError::Damaged(_) | StoreError::NotAGame(_)) || !path.exists();
    let backup = store::backups_of(path)
        .into_iter()
        .find(|it| is_lost && store::verify(&it.path).is_ok_and(|it| it.damage.is_none()));
    if !has_sound_part && backup.is_none() {
        return None;
    }
    let mut notice = Notice::problem(format!("{error} The file has not been changed."));
    if has_sound_part {
        notice = notice.button("Open a copy of what is sound", Intent::Salvage(path.to_owned()));
    }
    if let Some(backup) = backup {
        let label = format!("Restore the end of round {} ({} entries)", backup.round, backup.entries);
        notice = notice.button(&label, HistoryIntent::Restore { backup, original: path.to_owned() });
    }
    Some(notice)
}
