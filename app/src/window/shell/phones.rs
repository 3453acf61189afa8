//! Serving the players' phones, whether or not the window is being drawn.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::Duration;

use anyhow::{Context as _, Result};
use egui::{Context, Ui};
use viewscreen_engine::Stage;
use viewscreen_host::session::Saving;
use viewscreen_phones::{Invitation, Listen, Phones};

use super::{Screen, Window};
use crate::window::client::{Command, Notice, PhonesIntent, Sheet};
use crate::window::sheets::PhonesPage;

const ABOUT_PHONES: &str = "phones";

/// The window, and a thread that serves the phones between its frames. A system may give a hidden window no frames at all.
pub struct AttendedWindow(Arc<Mutex<Window>>);

fn lock(window: &Mutex<Window>) -> MutexGuard<'_, Window> {
    window.lock().unwrap_or_else(PoisonError::into_inner)
}

impl AttendedWindow {
    pub fn new(window: Window) -> std::io::Result<Self> {
        let (ring, rung) = mpsc::channel();
        _ = window.attendant.set(ring);
        let window = Arc::new(Mutex::new(window));
        let attended = Arc::downgrade(&window);
        std::thread::Builder::new()
            .name("phones' attendant".into())
            .spawn(move || attend(&attended, &rung))?;
        Ok(Self(window))
    }

    pub fn lock(&self) -> MutexGuard<'_, Window> {
        lock(&self.0)
    }
}

fn attend(window: &Weak<Mutex<Window>>, rung: &mpsc::Receiver<()>) {
    let mut wait = Duration::ZERO;
    loop {
        let heard = rung.recv_timeout(wait);
        let Some(window) = window.upgrade().filter(|_| heard != Err(RecvTimeoutError::Disconnected)) else {
            return;
        };
        rung.try_iter().for_each(drop);
        let mut window = lock(&window);
        let before = window.screen.client().map(|client| client.now.revision);
        window.follow_table();
        wait = window.serve_phones_again.unwrap_or(Duration::MAX);
        if heard.is_ok() || window.screen.client().map(|client| client.now.revision) != before {
            window.ctx.request_repaint();
        }
    }
}

impl eframe::App for AttendedWindow {
    fn logic(&mut self, ctx: &Context, frame: &mut eframe::Frame) {
        self.lock().logic(ctx, frame);
    }

    fn ui(&mut self, ui: &mut Ui, frame: &mut eframe::Frame) {
        self.lock().ui(ui, frame);
    }
}

impl Window {
    pub(super) fn invite_phones(&mut self) -> Result<()> {
        self.end_what_if();
        if self.screen.client().is_some_and(|client| client.phones.is_none()) {
            self.listen(self.listen_at)?;
        }
        self.notices.withdraw(ABOUT_PHONES);
        self.sheet = self.screen.client().map(|_| Sheet::of(PhonesPage::new()));
        Ok(())
    }

    /// Phones that were invited to this game find it again where they left it.
    pub(super) fn expect_phones(&mut self) {
        let Some(host) = self.screen.client().filter(|it| it.phones.is_none()).map(|it| &it.host) else {
            return;
        };
        let is_in_play =
            host.game().state().stage() != Stage::Over && *host.session().saving() != Saving::ReadOnly;
        let address = Invitation::to(host.session(), Some(&self.folder)).address().filter(|_| is_in_play);
        if let Some(Err(error)) = address.map(|address| self.listen(address.into())) {
            let notice = Notice::query(format!("The phones cannot come back by themselves. {error}"));
            self.notices.post(notice.keyed(ABOUT_PHONES).button(Command::Phones.label(), Command::Phones));
        }
    }

    fn listen(&mut self, at: Listen) -> Result<()> {
        let Some(client) = self.screen.client_mut() else { return Ok(()) };
        let invitation = Invitation::to(client.host.session(), Some(&self.folder));
        let (attendant, ctx) = (Arc::clone(&self.attendant), self.ctx.clone());
        let wake = move || attendant.get().map_or_else(|| ctx.request_repaint(), |ring| _ = ring.send(()));
        client.phones = Some(Phones::invite(&mut client.host, invitation, at, wake)?);
        Ok(())
    }

    pub(super) fn direct_phones(&mut self, intent: PhonesIntent) -> Result<()> {
        let Some(client) = self.screen.client_mut() else { return Ok(()) };
        match intent {
            PhonesIntent::MoveTo(ip) => self.listen(Listen { ip: Some(ip), port: None })?,
            PhonesIntent::Free(seat) => client.phones.iter().for_each(|phones| phones.free(seat)),
            PhonesIntent::Seal(is_wanted) => {
                client.phones.iter().for_each(|phones| phones.seal_choices(is_wanted))
            }
            PhonesIntent::End => {
                let ended = client.phones.take().map(|phones| phones.end(&mut client.host));
                ended.transpose().context(
                    "The invitation could not be deleted, and will stand when the game is next opened",
                )?;
                self.notices.post(Notice::news("Nothing listens now, and the old code is void."));
            }
        }
        Ok(())
    }

    /// The phones keep to the real game while a "what if" is on the shared screen.
    pub(super) fn serve_phones(&mut self) {
        self.serve_phones_again = None;
        let (game, watcher) = match (&mut self.what_if, &mut self.screen) {
            (Some(what_if), _) => (&mut what_if.real, None),
            (None, Screen::Play(game)) => (game, self.camera.watcher()),
            (None, _) => return,
        };
        let (client, notices) = (&mut game.client, &mut self.notices);
        let Some(phones) = &mut client.phones else { return };
        self.serve_phones_again = phones.serve(&mut client.host, watcher);
        if let Some(error) = phones.take_failure() {
            notices.post(Notice::problem(format!("The phones' seats will not outlast a restart: {error}.")));
        }
        let before = Arc::clone(&client.now.position);
        client.refresh();
        let (before, now) = (&before.privacy, &client.now.position.privacy);
        for &seat in now.on_phones.difference(&before.on_phones).filter(|_| self.sheet.is_none()) {
            notices.post(Notice::news(format!(
                "A phone has taken the seat of the {}.",
                client.state().side_name(seat)
            )));
        }
        if let Some(opened) = now.opened.as_ref().filter(|_| now.opened != before.opened) {
            notices.post(Notice::news(opened));
        }
    }
}
