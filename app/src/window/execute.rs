//! The one place where intents are carried out.

use egui::ViewportCommand;
use viewscreen_engine::{PlayError, Stage};

use super::audit::{Request, View};
use super::command::Command;
use super::intent::{Deed, Intent};
use super::notices::Notice;
use super::sheets::{self, Sheet};
use super::start::NewGameForm;
use super::table::{Tab, Table};
use super::{Screen, Window, look};
use crate::session::EditError;
use crate::settings::{Settings, TEXT_PERCENT};

/// The key of the notice about the last deed, which the next one withdraws.
const ABOUT_DEED: &str = "deed";
const UNDO_WARNING: &str = "undo";

impl Window {
    pub(super) fn execute(&mut self, intent: Intent) {
        let done = match intent {
            Intent::Deed(deed) => return self.record(deed),
            Intent::Command(command) => return self.obey(command),
            Intent::Select(target) => return self.at_table(|table| table.select(target)),
            Intent::ActAs(faction) => return self.at_table(|table| table.desk.actor = faction),
            Intent::TryLanes(by, from) => return self.at_table(|table| table.try_lanes(by, from)),
            Intent::Tab(tab) => return self.at_table(|table| table.desk.tab = tab),
            Intent::Show(sheet) => return self.sheet = Some(sheet),
            Intent::CloseSheet => return self.sheet = None,
            Intent::Notify(notice) => return self.notices.post(notice),
            Intent::Prefer(settings) => self.prefer(*settings),
            Intent::Start(group) => self.start(*group),
            Intent::Camera(intent) => self.direct_camera(intent),
            Intent::Demo => self.start_demo(),
            Intent::Open(path) => self.open(&path),
            Intent::Salvage(path) => self.salvage(&path),
            Intent::SaveAs(path) => self.save_as(&path),
            Intent::Assist(request) => self.assist_with(request),
            Intent::Audit(request) => self.serve(request),
            Intent::AddPack { name, text } => self.add_pack(&name, &text),
            Intent::NameDrawn(name) => return self.name_drawn(&name),
            Intent::Print(job, path) => self.print(&job, &path),
        };
        self.report(done);
    }

    pub(super) fn report(&mut self, done: anyhow::Result<()>) {
        match done {
            Ok(()) => _ = self.notices.withdraw("failure"),
            Err(error) => self.notices.post(Notice::problem(format!("{error:#}")).keyed("failure")),
        }
    }

    pub(super) fn prefer(&mut self, settings: Settings) -> anyhow::Result<()> {
        self.settings = settings;
        self.settings.save(&self.folder)
    }

    fn at_table(&mut self, act: impl FnOnce(&mut Table)) {
        if let Some(table) = self.table_mut() {
            act(table);
            table.refresh();
        }
    }

    fn record(&mut self, deed: Deed) {
        let Screen::Play(table) = &mut self.screen else { return };
        self.notices.withdraw(ABOUT_DEED);
        self.notices.withdraw(UNDO_WARNING);
        if let Some(sheet) = table.grounds_for(&deed) {
            self.sheet = Some(sheet);
            return self.tell_of_file();
        }
        let (round, was_setting_up) = (table.state().round(), table.state().stage() == Stage::SetUp);
        match (table.record(deed.clone(), &self.settings), deed) {
            (Ok(()), _) => {}
            (Err(EditError::Play(PlayError::Refused(_) | PlayError::Depends(_))), Deed::Play(order)) => {
                self.sheet = Some(Sheet::ruling(order));
            }
            (Err(error), _) => self.notices.post(Notice::problem(error.to_string()).keyed(ABOUT_DEED)),
        }
        if table.state().round() != round {
            self.remember_game();
        }
        if was_setting_up
            && self
                .game()
                .is_some_and(|game| game.state().stage() != Stage::SetUp && game.waiting().is_none())
        {
            self.obey(Command::Checklist);
        }
        self.tell_of_file();
    }

    /// Warns before taking back a roll or a draw. Asking twice is as good as confirming.
    fn undo(&mut self) {
        let seen = self.game().map(crate::audit::undo_warning).unwrap_or_default();
        if let Some(warning) = crate::audit::warning_in_words(&seen)
            && !self.notices.withdraw(UNDO_WARNING)
        {
            self.notices.post(Notice::query(warning).keyed(UNDO_WARNING).button("Undo anyway", Deed::Undo));
        } else {
            self.record(Deed::Undo);
        }
    }

    fn obey(&mut self, command: Command) {
        if let Some(sheet) = sheets::opened_by(command, self.table()) {
            return self.sheet = Some(sheet);
        }
        match command {
            Command::Undo => self.undo(),
            Command::Redo => self.record(Deed::Redo),
            Command::Proceed => {
                let next = self.table().and_then(|table| table.next_step(&self.settings));
                next.into_iter().for_each(|next| self.record(next.deed));
            }
            Command::LargerText => self.resize_text(25),
            Command::SmallerText => self.resize_text(-25),
            Command::NewGame => {
                self.go_to(Screen::NewGame(Box::new(NewGameForm::of(&self.settings, &self.packs.catalogue))))
            }
            Command::Home => self.go_to(Screen::Home),
            Command::Audit => self.execute(Request::Open(View::Timeline).into()),
            Command::Dispute => self.execute(Request::Open(View::Photos).into()),
            Command::Back if self.sheet.is_some() => self.sheet = None,
            Command::Back if self.table().is_some_and(|it| it.audit.is_open) => {
                self.execute(Request::Close.into())
            }
            _ => {
                let was_table_view = self.table().is_some_and(|table| table.desk.is_table_view);
                self.at_table(|table| adjust_desk(table, command));
                if self.table().is_some_and(|table| table.desk.is_table_view != was_table_view) {
                    self.ctx.send_viewport_cmd(ViewportCommand::Fullscreen(!was_table_view));
                }
            }
        }
    }

    pub(super) fn go_to(&mut self, screen: Screen) {
        if self.warns_of_loss() {
            return;
        }
        self.remember_game();
        if self.table().is_some_and(|table| table.desk.is_table_view) {
            self.ctx.send_viewport_cmd(ViewportCommand::Fullscreen(false));
        }
        (self.screen, self.sheet, self.what_if) = (screen, None, None);
        self.remember_game();
        self.tell_of_file();
    }

    fn resize_text(&mut self, by_percent: i32) {
        let mut settings = self.settings.clone();
        settings.text_percent = look::widgets::stepped(settings.text_percent, by_percent, TEXT_PERCENT);
        self.execute(Intent::Prefer(Box::new(settings)));
    }
}

fn adjust_desk(table: &mut Table, command: Command) {
    let next_player = table.state().player_to_left(table.desk.actor);
    let desk = &mut table.desk;
    let flip = |tab: Tab| if desk.tab == tab { Tab::Play } else { tab };
    match command {
        Command::FreeHand => desk.tab = flip(Tab::FreeHand),
        Command::Log => desk.tab = flip(Tab::Log),
        Command::NextPlayer => desk.actor = next_player.unwrap_or(desk.actor),
        Command::Threat => desk.shows_threat ^= true,
        Command::Picture => desk.shows_picture ^= true,
        Command::Fit => desk.map.fit(),
        Command::TurnMap => desk.map.turn(45.0),
        Command::ZoomIn => desk.map.zoom(1.3),
        Command::ZoomOut => desk.map.zoom(1.0 / 1.3),
        Command::TableView => desk.is_table_view ^= true,
        Command::Back if desk.lane_trial.is_some() => desk.lane_trial = None,
        Command::Back if desk.selected.is_some() => desk.selected = None,
        Command::Back if desk.stamp.is_some() => desk.stamp = None,
        Command::Back if desk.tab != Tab::Play => desk.tab = Tab::Play,
        Command::Back => desk.is_table_view = false,
        _ => {}
    }
}
