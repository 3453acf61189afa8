//! The one place where intents are carried out.

use anyhow::Result;
use egui::ViewportCommand;
use viewscreen_engine::{Action, Stage};
use viewscreen_host::audit::{self, Remedy};
use viewscreen_host::play::caution;
use viewscreen_host::session::Session;
use viewscreen_host::{Deed, Host, Outcome};

use super::files::{exports_folder, scope_name};
use super::{OpenGame, Screen, WhatIf, Window};
use crate::export::Export;
use crate::settings::{Settings, TEXT_PERCENT};
use crate::window::camera::{CameraPage, LooksPage};
use crate::window::card_game::CardSetupPage;
use crate::window::checks::{GroundsPage, PutBack};
use crate::window::client::{Client, Command, HistoryIntent, HistoryTab, Intent, Notice, Sheet, Tab};
use crate::window::look::widgets;
use crate::window::sheets;
use crate::window::start::NewGameForm;

/// The key of the notice about the last deed, which the next one withdraws.
const ABOUT_DEED: &str = "deed";
const CAUTION: &str = "caution";
const UNDO_WARNING: &str = "undo";

impl Window {
    pub(super) fn execute(&mut self, intent: Intent) {
        let done = match intent {
            Intent::Deed(deed) => return self.record_or_caution(deed),
            Intent::Insist(deed) => return self.record(deed),
            Intent::Command(command) => return self.obey(command),
            Intent::Select(target) => return self.adjust(|client| client.select(target)),
            Intent::ActAs(faction) => return self.adjust(|client| client.ui_state.actor = faction),
            Intent::TryLanes(by, from) => return self.adjust(|client| client.try_lanes(by, from)),
            Intent::Tab(tab) => return self.adjust(|client| client.ui_state.tab = tab),
            Intent::Show(sheet) => return self.sheet = Some(sheet),
            Intent::CloseSheet => return self.sheet = None,
            Intent::LookUp(words) => return self.open_reference(Some(words)),
            Intent::Notify(notice) => return self.notices.post(notice),
            Intent::Prefer(settings) => self.prefer(*settings),
            Intent::Start { group, with_phones } => self.start(*group, with_phones),
            Intent::StartSolo(solo) => self.start_solo(solo),
            Intent::Camera(intent) => self.direct_camera(intent),
            Intent::Looks(intent) => self.direct_looks(intent),
            Intent::Phones(intent) => self.direct_phones(intent),
            Intent::Demo => self.start_demo(),
            Intent::Open(path) => self.open(&path),
            Intent::CardGame(intent) => self.direct_card_game(intent),
            Intent::Salvage(path) => self.salvage(&path),
            Intent::SaveAs(path) => self.save_as(&path),
            Intent::History(intent) => self.direct_history(intent),
            Intent::AddPack { name, text } => self.add_pack(&name, &text),
            Intent::NameDrawn(name) => return self.name_drawn(&name),
            Intent::Print(job, path) => self.print(&job, &path),
        };
        self.report(done);
    }

    pub(super) fn report(&mut self, done: Result<()>) {
        match done {
            Ok(()) => _ = self.notices.withdraw("failure"),
            Err(error) => self.notices.post(Notice::problem(format!("{error:#}")).keyed("failure")),
        }
    }

    pub(super) fn prefer(&mut self, settings: Settings) -> Result<()> {
        self.settings = settings;
        self.settings.save(&self.folder)
    }

    fn open_reference(&mut self, words: Option<String>) {
        self.sheet = None;
        self.reference.open(words);
    }

    fn adjust(&mut self, act: impl FnOnce(&mut Client)) {
        if let Some(client) = self.screen.client_mut() {
            act(client);
            client.refresh();
        }
    }

    /// A Borg turn draws cards at once, so a second one waits to be asked for again. Income can be called off or undone.
    fn record_or_caution(&mut self, deed: Deed) {
        let (Deed::Play(order), Some(game)) = (&deed, self.game()) else { return self.record(deed) };
        let Some(text) = caution(game, order) else { return self.record(deed) };
        let notice = Notice::query(text).keyed(CAUTION);
        if matches!(order.action, Action::Recharge(_)) {
            self.record(deed);
            self.notices.post(notice);
        } else if self.notices.has(CAUTION) {
            self.record(deed);
        } else {
            self.notices.post(notice.button("Another Borg turn", Intent::Insist(deed)));
        }
    }

    fn record(&mut self, deed: Deed) {
        let Some(client) = self.screen.client_mut() else { return };
        self.notices.withdraw(ABOUT_DEED);
        self.notices.withdraw(UNDO_WARNING);
        self.notices.withdraw(CAUTION);
        if let Deed::AcceptNotice(text) = &deed {
            self.table_notices.forget(text);
        }
        let (round, was_setting_up) = (client.state().round(), client.state().stage() == Stage::SetUp);
        client.host.prefer(self.settings.preferences());
        let outcome = client.submit(deed.clone());
        let has_round_changed = client.state().round() != round;
        let is_set_up = client.state().stage() != Stage::SetUp && client.game().waiting().is_none();
        match (outcome, deed) {
            (Ok(Outcome::NeedsGrounds(order, grounds)), _) => {
                self.sheet = Some(Sheet::of(GroundsPage::of(order, grounds)));
            }
            (Ok(Outcome::Rolled(faces)), _) => client.ui_state.tray = faces,
            (Ok(_), Deed::PackAway(_)) => self.sheet = None,
            (Ok(_), Deed::Unpack(_)) => self.sheet = Some(Sheet::of(PutBack::default())),
            (Ok(_), Deed::Settle { remedy, .. }) => self.return_from_verdict(remedy),
            (Ok(_), _) => {}
            (Err(error), Deed::Play(order) | Deed::AcceptGrounds(_, order)) if error.is_verdict() => {
                self.sheet = Some(sheets::ruling(order));
            }
            (Err(error), _) => self.notices.post(Notice::problem(error.to_string()).keyed(ABOUT_DEED)),
        }
        if has_round_changed {
            self.remember_game();
        }
        if was_setting_up && is_set_up {
            self.obey(Command::Checklist);
        }
        self.tell_of_file();
    }

    fn return_from_verdict(&mut self, remedy: Remedy) {
        self.execute(HistoryIntent::Close.into());
        self.execute(Intent::Tab(if remedy == Remedy::Correct { Tab::FreeHand } else { Tab::Play }));
        self.notices.post(Notice::news(match remedy {
            Remedy::PlayOn => "The verdict is on record.",
            Remedy::Correct => "The verdict is on record. Put the position right with the free hand.",
            Remedy::Rewind | Remedy::ReturnTo => {
                "The verdict is on record. Set the pieces out as the map shows."
            }
        }));
    }

    fn direct_history(&mut self, intent: HistoryIntent) -> Result<()> {
        match (intent, &mut self.screen) {
            (HistoryIntent::Restore { backup, original }, _) => self.restore(&backup, &original)?,
            (HistoryIntent::EndWhatIf, _) => self.end_what_if(),
            (_, Screen::Home | Screen::NewGame(_) | Screen::CardGame(_)) => {}
            (HistoryIntent::Open(tab), Screen::Play(game)) => {
                game.history.open(tab, game.client.host.session(), || exports_folder(&self.folder));
                self.sheet = None;
            }
            (HistoryIntent::Close, Screen::Play(game)) => game.history.is_open = false,
            (HistoryIntent::WhatIf(entry), Screen::Play(game)) => {
                let copy = game.client.game().what_if(entry)?;
                let entry = copy.entries().len() - 1;
                let shown = std::mem::replace(game, OpenGame::of(Host::new(Session::in_memory(copy))));
                let real = self.what_if.take().map_or(shown, |earlier| earlier.real);
                self.what_if = Some(WhatIf { real, entry });
            }
            (HistoryIntent::ExportPage(scope), _) => {
                self.export(&scope_name(scope), Export::Page, |session| audit::page(session, scope, true))?;
            }
            (HistoryIntent::ExportCase(entry), _) => {
                let case = |session: &Session| audit::case_file(session.game(), entry);
                self.export(&format!("entry {}", entry + 1), Export::Case, case)?;
            }
        }
        Ok(())
    }

    pub(super) fn end_what_if(&mut self) {
        if let Some(WhatIf { real, .. }) = self.what_if.take() {
            (self.screen, self.sheet) = (Screen::Play(real), None);
        }
    }

    /// Warns before taking back a roll or a draw. Asking twice is as good as confirming.
    fn undo(&mut self) {
        let seen = self.game().map(audit::undo_warning).unwrap_or_default();
        if let Some(warning) = audit::warning_in_words(&seen)
            && !self.notices.withdraw(UNDO_WARNING)
        {
            self.notices.post(Notice::query(warning).keyed(UNDO_WARNING).button("Undo anyway", Deed::Undo));
        } else {
            self.record(Deed::Undo);
        }
    }

    fn obey(&mut self, command: Command) {
        if self.obey_at_card_game(command) {
            return;
        }
        // With no map, the camera's page is reached by taking one up.
        if command != Command::Camera && self.game().is_some_and(|game| !command.suits(game.state())) {
            return;
        }
        if let Some(OpenGame { practice: Some(_), client, .. }) = self.screen.game()
            && (!command.suits_practice()
                || (command == Command::Proceed && client.game().waiting().is_none()))
        {
            return;
        }
        if let Some(sheet) = sheets::opened_by(command, self.screen.client()) {
            return self.sheet = Some(sheet);
        }
        match command {
            Command::Undo => self.undo(),
            Command::Redo => self.record(Deed::Redo),
            Command::Proceed
                if let Some(client) = self.screen.client_mut().filter(|it| it.now.cue.is_some()) =>
            {
                match client.ui_state.cue_drawn {
                    Some(id) => self.record(Deed::Done(id)),
                    None => client.ui_state.tab = Tab::Play,
                }
            }
            Command::Proceed => {
                let steps = self.screen.client().map(|client| &client.now.position.steps);
                let next = steps.and_then(|steps| steps.ranked(self.settings.borg_turn_at_once)[0].cloned());
                next.into_iter().for_each(|next| self.record_or_caution(next.deed));
            }
            Command::Search => self.open_reference(None),
            Command::Camera => self.sheet = Some(Sheet::of(CameraPage::default())),
            Command::Teach => self.sheet = Some(Sheet::of(LooksPage::default())),
            Command::Phones => {
                let invited = self.invite_phones();
                self.report(invited);
            }
            Command::CardGame => self.sheet = Some(Sheet::of(CardSetupPage::default())),
            Command::LargerText => self.resize_text(25),
            Command::SmallerText => self.resize_text(-25),
            Command::NewGame | Command::NewPhoneGame => {
                let form =
                    NewGameForm::of(&self.settings, &self.packs.catalogue, command == Command::NewPhoneGame);
                self.go_to(Screen::NewGame(Box::new(form)));
            }
            Command::Battle if matches!(self.screen, Screen::Home) => {
                let started = self.start_practice();
                self.report(started);
            }
            Command::Home => _ = self.go_to(Screen::Home),
            Command::Audit => self.execute(HistoryIntent::Open(HistoryTab::Timeline).into()),
            Command::Dispute => self.execute(HistoryIntent::Open(HistoryTab::Photos).into()),
            Command::Back if self.sheet.is_some() => self.sheet = None,
            Command::Back if self.reference.is_open => self.reference.is_open = false,
            Command::Back if self.screen.game().is_some_and(|it| it.history.is_open) => {
                self.execute(HistoryIntent::Close.into())
            }
            _ => {
                let was_table_view = self.screen.client().is_some_and(|client| client.ui_state.is_table_view);
                self.adjust(|client| adjust_view(client, command));
                if self.screen.client().is_some_and(|client| client.ui_state.is_table_view != was_table_view)
                {
                    self.ctx.send_viewport_cmd(ViewportCommand::Fullscreen(!was_table_view));
                }
            }
        }
    }

    /// Says whether it went.
    pub(super) fn go_to(&mut self, screen: Screen) -> bool {
        if self.warns_of_loss() {
            return false;
        }
        self.remember_game();
        if self.screen.client().is_some_and(|client| client.ui_state.is_table_view) {
            self.ctx.send_viewport_cmd(ViewportCommand::Fullscreen(false));
        }
        (self.screen, self.sheet, self.what_if) = (screen, None, None);
        self.remember_game();
        self.tell_of_file();
        true
    }

    fn resize_text(&mut self, by_percent: i32) {
        let mut settings = self.settings.clone();
        settings.text_percent = widgets::stepped(settings.text_percent, by_percent, TEXT_PERCENT);
        self.execute(Intent::Prefer(Box::new(settings)));
    }
}

fn adjust_view(client: &mut Client, command: Command) {
    let next_player = client.state().player_to_left(client.ui_state.actor);
    let ui_state = &mut client.ui_state;
    let flip = |tab: Tab| if ui_state.tab == tab { Tab::Play } else { tab };
    match command {
        Command::FreeHand => ui_state.tab = flip(Tab::FreeHand),
        Command::Log => ui_state.tab = flip(Tab::Log),
        Command::NextPlayer => ui_state.actor = next_player.unwrap_or(ui_state.actor),
        Command::Threat => ui_state.shows_threat ^= true,
        Command::Picture => ui_state.shows_picture ^= true,
        Command::Fit => ui_state.map.fit(),
        Command::TurnMap => ui_state.map.turn(45.0),
        Command::ZoomIn => ui_state.map.zoom(1.3),
        Command::ZoomOut => ui_state.map.zoom(1.0 / 1.3),
        Command::TableView => ui_state.is_table_view ^= true,
        Command::Back if ui_state.lane_trial.is_some() => ui_state.lane_trial = None,
        Command::Back if ui_state.selected.is_some() => ui_state.selected = None,
        Command::Back if ui_state.stamp.is_some() => ui_state.stamp = None,
        Command::Back if ui_state.tab != Tab::Play => ui_state.tab = Tab::Play,
        Command::Back => ui_state.is_table_view = false,
        _ => {}
    }
}
