//! Before each frame: opening the camera that is wanted, ticking the host, and telling what came of it.

use std::time::Duration;

use anyhow::Result;
use viewscreen_engine::Stage;
use viewscreen_host::assist::is_packed;
use viewscreen_host::session::{Saving, Session};
use viewscreen_host::watch::piece_sizes;
use viewscreen_host::{Deed, Host, demo};
use viewscreen_markers::PieceSizes;
use viewscreen_markers::capture::{CameraSettings, Locks};

use super::{OpenGame, Screen, Window};
use crate::window::camera::DemoBar;
use crate::window::checks::Packed;
use crate::window::client::{CameraChoice, CameraIntent, Notice, Sheet};

const CAMERA_FAILURE: &str = "camera failure";

impl Window {
    pub(super) fn start_demo(&mut self) -> Result<()> {
        let mut host = Host::new(Session::in_memory(demo::game()?));
        host.vouch_for_table();
        let mut game = OpenGame::of(host);
        (game.demo_bar, game.client.ui_state.shows_picture) = (Some(DemoBar::default()), true);
        if self.go_to(Screen::Play(game)) {
            self.camera.close();
        }
        Ok(())
    }

    pub(super) fn direct_camera(&mut self, intent: CameraIntent) -> Result<()> {
        match (intent, self.screen.client().map(|it| it.game()).zip(self.camera.demo_mut())) {
            (CameraIntent::UseFiles(files), _) => self.camera.use_files(files),
            (CameraIntent::Mute, _) => {
                self.settings.camera.is_muted = true;
                self.table_notices.withdraw(&mut self.notices);
                self.notices.post(Notice::news("Warnings are muted. The camera's page turns them on again."));
                return self.settings.save(&self.folder);
            }
            (CameraIntent::LookAgain, _) => {
                self.piece_notices.look_again();
                self.naming.look_again();
                self.execute(Deed::LookAgain.into());
            }
            (CameraIntent::Anchor(known), _) => {
                if let Some(it) = self.camera.watcher().filter(|_| self.screen.game().is_none()) {
                    it.anchor(known)
                }
            }
            (CameraIntent::DemoSwing, Some((game, demo))) => demo.swing(game),
            (CameraIntent::DemoKnock, Some((game, demo))) => demo.knock(game),
            (CameraIntent::DemoMove, Some((game, demo))) => demo.move_a_ship(game),
            (CameraIntent::DemoMisplace, Some((game, demo))) => demo.misplace(game),
            (CameraIntent::DemoTurn, Some((game, demo))) => demo.play_turns(game),
            (_, None) => {}
        }
        Ok(())
    }

    /// Also runs when the watcher has news for a hidden window.
    pub(super) fn follow_table(&mut self) {
        if let Some(client) = self.screen.client_mut() {
            for text in self.table_notices.dismissed(&self.notices) {
                _ = client.submit(Deed::DismissNotice(text));
            }
        }
        // A "what if" is not on the table, so the camera keeps to the real game and waits for it.
        if self.what_if.is_none()
            && let Err(error) = self.open_camera()
        {
            self.notices.post(Notice::problem(format!("{error:#}")).keyed(CAMERA_FAILURE));
        }
        let now_seconds = self.ctx.input(|input| input.time);
        self.tick_host(Duration::from_secs_f64(now_seconds));
        self.serve_phones();
        self.poll_card_game();
        self.tell_of_table(now_seconds);
        self.tell_of_file();
        self.keep_solo_result();
        self.keep_palette();
        self.follow_looks();
    }

    fn tick_host(&mut self, now: Duration) {
        let Some(OpenGame { client, packed, .. }) = self.screen.game_mut() else { return };
        let camera = Some(&mut self.camera).filter(|_| self.what_if.is_none());
        client.host.prefer(self.settings.preferences());
        client.host.hold_pieces(self.sheet.as_ref().is_some_and(Sheet::lays_out_pieces));
        let tick = client.host.tick(now, camera.as_ref().and_then(|it| it.watcher()));
        client.refresh();

        if is_packed(client.state()) {
            packed.get_or_insert_with(|| Packed::of(client));
        } else {
            *packed = None;
            camera.and_then(|it| it.demo_mut()).into_iter().for_each(|demo| demo.keep_up(client.game()));
        }
        tick.again_after.into_iter().for_each(|wait| self.ctx.request_repaint_after(wait));
        if let Some(trouble) = tick.trouble {
            self.notices.post(Notice::problem(trouble.to_string()).keyed(CAMERA_FAILURE));
        }
    }

    fn tell_of_table(&mut self, now_seconds: f64) {
        let (is_muted, is_sheet_open) = (self.settings.camera.is_muted, self.sheet.is_some());
        let host = self.screen.game().filter(|game| game.packed.is_none()).map(|game| &game.client.host);
        // They would cover a sheet, so they wait for it to close.
        let of_table = host.filter(|_| !is_sheet_open).into_iter().flat_map(Host::table_notices);
        let is_page_shown = self.is_camera_shown() || matches!(self.screen, Screen::NewGame(_));
        let heard = of_table.filter(|notice| !(is_muted && notice.can_be_muted()));
        self.table_notices.tell(heard, self.camera.watcher(), is_page_shown, &mut self.notices);

        let Some(host) = host else { return self.piece_notices.withdraw(&mut self.notices) };
        let objections = host.assist().keeper().objections();
        let wait =
            self.piece_notices.tell(objections, is_muted || is_sheet_open, now_seconds, &mut self.notices);
        wait.into_iter().for_each(|wait| self.ctx.request_repaint_after(wait));
    }

    /// Saves what this game has taught about the group's plastic, which the demo's is not.
    fn keep_palette(&mut self) {
        let own = self.screen.game().filter(|game| game.demo_bar.is_none() && self.what_if.is_none());
        let palette = own.map(|game| game.client.host.assist().keeper().palette());
        if let Some(palette) = palette.filter(|&it| *it != self.settings.palette) {
            self.settings.palette.clone_from(palette);
            let saving = self.settings.save(&self.folder);
            self.report(saving);
        }
    }

    fn is_camera_shown(&self) -> bool {
        self.sheet.as_ref().is_some_and(Sheet::shows_camera)
    }

    /// A camera is on only while it has a job: for a game that this window may change, or while it is set up.
    fn wanted_camera(&self) -> Option<CameraChoice> {
        let has_job = match &self.screen {
            Screen::Play(game) if game.demo_bar.is_some() => return Some(CameraChoice::Demo),
            Screen::Play(game) if !game.client.state().has_map() => false,
            Screen::Play(game) if game.client.state().stage() == Stage::Over => self.is_camera_shown(),
            Screen::Play(game) => *game.client.host.session().saving() != Saving::ReadOnly,
            Screen::NewGame(_) => true,
            Screen::CardGame(_) => return None,
            Screen::Home => self.is_camera_shown(),
        };
        let device = self.settings.camera.device.clone().filter(|_| has_job);
        let device =
            device.map(|device| CameraChoice::Device(CameraSettings { locks: Locks::default(), ..device }));
        self.camera.files().cloned().map(CameraChoice::Files).or(device)
    }

    fn open_camera(&mut self) -> Result<()> {
        let own = self.screen.game_mut().filter(|game| game.demo_bar.is_none());
        let phone = own.and_then(|game| game.client.phones.as_mut()?.camera()).map(CameraChoice::Phone);
        let (wanted, prefs) = (phone.or_else(|| self.wanted_camera()), &self.settings.camera);
        let (config, catalogue) = match &self.screen {
            Screen::Play(game) => (game.client.state().config(), game.client.state().catalogue()),
            Screen::NewGame(form) => (form.config(), &self.packs.catalogue),
            Screen::Home | Screen::CardGame(_) => (&self.settings.group.config, &self.packs.catalogue),
        };
        let is_demo = wanted == Some(CameraChoice::Demo);
        let sizes = piece_sizes(
            config.sizes,
            if is_demo { PieceSizes::default().module_mm } else { prefs.module_mm() },
        );
        let has_changed = self.camera.switch_to(wanted, sizes, &self.ctx)?;
        if let Some(watcher) = self.camera.watcher() {
            watcher.configure(
                sizes,
                config.area,
                if self.screen.game().is_some() { prefs.photos() } else { &[] },
            );
            watcher.know_discs(catalogue, &self.camera.album);
            watcher.source().set_locks(prefs.device.as_ref().map(|it| it.locks).unwrap_or_default());
        }
        if let Some(client) = self.screen.client_mut().filter(|_| has_changed) {
            client.host.forget_camera();
        }
        Ok(())
    }
}
