//! Starting, opening and changing a game of the card game.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use viewscreen_ccg::{Game, Player, Setup};
use viewscreen_host::card_game::{self, CardDeed, CardHost, CardSession};
use viewscreen_host::session::Saving;
use viewscreen_host::store::{self, Time};

use super::files::{export_path, stem};
use super::{Screen, Window};
use crate::card_list;
use crate::export::Export;
use crate::settings::Recent;
use crate::window::card_game::CardScreen;
use crate::window::client::{CardIntent, Command, Notice, Sheet};
use crate::window::sheets::FilePage;

impl Window {
    pub(super) fn direct_card_game(&mut self, intent: CardIntent) -> Result<()> {
        match (intent, &mut self.screen) {
            (CardIntent::Start(setup), _) => self.start_card_game(setup),
            (CardIntent::Deed(deed), Screen::CardGame(screen)) => screen.host.submit(deed)?,
            (CardIntent::UseList(path), Screen::CardGame(screen)) => {
                screen.list = Some(card_list::load(&path)?);
                self.settings.card_game.list = Some(std::path::absolute(path)?);
                self.settings.save(&self.folder)?;
            }
            (CardIntent::Export(scope), Screen::CardGame(screen)) => {
                let session = screen.host.session();
                let name = format!(
                    "{} {}",
                    session.path().map_or_else(|| "Viewscreen".to_owned(), stem),
                    super::files::scope_name(scope)
                );
                let path = export_path(&super::files::exports_folder(&self.folder), &name, Export::Page)?;
                Export::Page.write(&path, card_game::page(session, scope).as_bytes())?;
                self.notices.post(Notice::query(format!("Wrote {}", path.display())).keyed("export"));
            }
            _ => {}
        }
        Ok(())
    }

    fn start_card_game(&mut self, mut setup: Setup) {
        self.settings.card_game.setup = Some(setup.clone());
        if setup.is_first_by_lot {
            setup.first = Player::BOTH[usize::from(rand::random::<bool>())];
        }
        let game = Game::new(setup);
        let name = format!("{} {} (cards)", Time::now().date(), title(&game));
        self.sit_down_to_cards(CardSession::start(
            &store::fresh_path(&self.folder.join("games"), &name),
            game,
        ));
    }

    pub(super) fn sit_down_to_cards(&mut self, session: CardSession) {
        let list = self.settings.card_game.list.as_deref().map(card_list::load).transpose();
        let list = list.inspect_err(|error| {
            self.notices.post(Notice::problem(format!("The card list was left out. {error:#}")))
        });
        self.go_to(Screen::CardGame(Box::new(CardScreen::of(CardHost::new(session), list.ok().flatten()))));
    }

    pub(super) fn recent_card_game(&self) -> Option<Recent> {
        let Screen::CardGame(screen) = &self.screen else { return None };
        let (path, title) = (screen.host.session().path().map(Path::to_owned)?, title(screen.host.game()));
        Some(Recent {
            path,
            factions: Vec::new(),
            title,
            detail: format!("Card game · {}", Time::now().in_full()),
        })
    }

    /// Says whether the command has been dealt with. Ascendancy's own mean nothing here.
    pub(super) fn obey_at_card_game(&mut self, command: Command) -> bool {
        let Screen::CardGame(screen) = &mut self.screen else { return false };
        match command {
            Command::Undo => self.execute(CardDeed::Undo.into()),
            Command::Redo => self.execute(CardDeed::Redo.into()),
            Command::Proceed if screen.can_end_turn() => self.execute(CardDeed::EndTurn.into()),
            Command::Search => screen.show_rules(),
            Command::SaveAs => self.sheet = Some(Sheet::of(FilePage::save_as(screen.host.session().path()))),
            Command::Home
            | Command::Back
            | Command::OpenFile
            | Command::LargerText
            | Command::SmallerText => return false,
            _ => {}
        }
        true
    }

    pub(super) fn poll_card_game(&mut self) {
        if let Screen::CardGame(screen) = &mut self.screen
            && matches!(screen.host.session().saving(), Saving::ReadOnly | Saving::Failed(_))
        {
            screen.host.refresh();
            self.ctx.request_repaint_after(Duration::from_secs(1));
        }
    }
}

fn title(game: &Game) -> String {
    Player::BOTH.map(|it| game.state().name(it)).join(", ")
}
