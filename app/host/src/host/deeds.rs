//! Carrying out a deed, and whatever then follows without being asked for.

use viewscreen_engine::{Action, Change, Fight, Game, Mode, Oracle, Order, PlayError, Topic};

use super::Host;
use super::computer::Computer;
use crate::assist::{self, Checked, Grounds};
use crate::audit;
use crate::deed::{Deed, DeedError, Outcome};
use crate::mirror::{Mirror, TableNotice};
use crate::play::{Deputy, comes_before_odds, is_borg_order, leave_to_chance, next_borg_order, roll_tray};
use crate::session::EditError;

/// More than any Borg turn takes.
const MOST_BORG_ORDERS: usize = 400;

impl Host {
    pub(super) fn carry_out(&mut self, deed: Deed) -> Result<Outcome, DeedError> {
        self.deputy.chance.by_lot =
            Vec::from_iter(self.preferences.borg_ties_by_lot.then_some(Topic::BorgTie));
        self.deputy.chance.holds_dice = comes_before_odds(self.game(), &deed);
        let order = self.order_of(&deed);
        if let Some(order) = order.as_ref() {
            self.look_before(order)?;
        }
        if let Some(order) = order.filter(|_| !matches!(deed, Deed::Overrule(..)))
            && let Some(grounds) = Grounds::of(self.game(), &order, &self.assist.keeper)
        {
            return Ok(Outcome::NeedsGrounds(order, grounds));
        }
        self.set_pace(&deed);
        let outcome = self.enter(deed).and_then(|outcome| Ok(self.run_borg().map(|()| outcome)?));
        if self.game().fight().is_none() {
            self.deputy.chance.by_default.clear();
        }
        outcome
    }

    /// The order that a deed begins with, unless its grounds have been accepted already.
    fn order_of(&self, deed: &Deed) -> Option<Order> {
        match deed {
            Deed::Play(order) | Deed::Overrule(order, _) => Some(order.clone()),
            Deed::RunBorgTurn => {
                self.game().state().next_table_order().filter(|it| matches!(it.action, Action::BorgBuild(_)))
            }
            _ => None,
        }
    }

    /// Looks at the table once more, just before a ruling rests on it.
    fn look_before(&mut self, order: &Order) -> Result<(), EditError> {
        self.is_position_new |= self.game().state().config().mode == Mode::Assist;
        self.session.edit(|game| self.assist.prepare(game, order, &mut self.deputy))
    }

    /// A Borg turn or a fight that runs by itself goes on through answers and corrections, and stops for anything else.
    fn set_pace(&mut self, deed: &Deed) {
        match deed {
            Deed::RunBorgTurn => (self.is_running_borg, self.deputy.chance.by_default) = (true, Vec::new()),
            // With no map there is no Cube to click, and the questions set the pace.
            Deed::Play(order) if is_borg_order(order) && !self.game().state().has_map() => {
                (self.is_running_borg, self.deputy.chance.by_default) = (true, Vec::new())
            }
            Deed::FightToTheEnd => self.deputy.chance.by_default = Fight::routine_topics(),
            _ if deed.leaves_action() || matches!(deed, Deed::Remark(..)) => {
                (self.is_running_borg, self.deputy.chance.by_default) = (false, Vec::new());
            }
            _ => {}
        }
    }

    fn enter(&mut self, deed: Deed) -> Result<Outcome, DeedError> {
        let (session, deputy, mirror) = (&mut self.session, &mut self.deputy, &mut self.watched.mirror);
        match deed {
            Deed::Play(order) => session.edit(|game| {
                let oracle = &mut *deferring(mirror, game, Some(&order), deputy)?;
                game.play(order, oracle)
            })?,
            Deed::Overrule(order, note) => session.edit(|game| {
                let oracle = &mut *deferring(mirror, game, Some(&order), deputy)?;
                game.overrule(order, &note, oracle)
            })?,
            Deed::Answer(answer) => session.edit(|game| {
                let oracle = &mut *deferring(mirror, game, None, deputy)?;
                game.answer(answer, oracle)
            })?,
            Deed::Seal(by, answer) => self.sealing.seal(by, answer).map_err(EditError::from)?,
            Deed::OpenSeals => self.sealing.stop_waiting(),
            Deed::LeaveToChance => session.edit(|game| leave_to_chance(game, deputy))?,
            Deed::FightToTheEnd => session.edit(|game| game.go_on(deputy))?,
            Deed::RunBorgTurn => {}
            Deed::LetComputerPlay => self.computer = Computer::released_at(session.game().entries().len()),
            Deed::Done(id) => {
                // With one Cube left, the players have nothing to choose (15.2.1).
                let has_choice = session.game().state().waiting_cubes().nth(1).is_some();
                let goes_on = next_borg_order(session.game())
                    .is_some_and(|it| matches!(it.action, Action::Activate(_)));
                self.is_running_borg |= self.playback.finish(id) && goes_on && !has_choice;
                self.is_position_new = true;
            }
            Deed::ShowCue(id) => {
                self.playback.show(id);
                self.is_position_new = true;
            }
            Deed::RollTray(by, count) => {
                return Ok(Outcome::Rolled(session.edit(|game| roll_tray(game, by, count, deputy))?));
            }
            Deed::Correct(changes) => self.correct(changes, "")?,
            Deed::Abandon => session.edit(Game::abandon)?,
            Deed::Undo => session.edit(Game::undo)?,
            Deed::Redo => session.edit(Game::redo)?,
            Deed::Rewind(entry) => session.edit(|game| game.rewind(entry))?,
            Deed::Remark(about, text) => session.edit(|game| {
                game.remark(about, &text);
                Ok(())
            })?,
            Deed::Settle { about, remedy, note } => {
                session.edit(|game| audit::settle(game, about, remedy, &note))?
            }

            Deed::Confirm(checked) => self.confirm(checked)?,
            Deed::AcceptGrounds(checked, order) => {
                self.confirm(checked)?;
                self.catch_up();
                return self.enter(Deed::Play(order));
            }
            Deed::Join(round) => {
                let state = session.game().state();
                self.assist.keeper.take_table(state);
                let changes = assist::join_in_progress(state, round);
                self.correct(changes, "")?;
            }
            Deed::KeepMap(is_kept) => self.keep_map(is_kept)?,
            Deed::TableIsReady => {
                if let Some(change) = self.assist.accept_table(session.game().state()) {
                    self.correct(vec![change], "")?;
                }
            }
            Deed::PackAway(checked) => self.pack_away(checked)?,
            Deed::Unpack(changes) => self.unpack(changes)?,

            Deed::AcceptNotice(text) => {
                if let Some(notice) = self.table_notice(&text) {
                    self.watched.mirrored = None;
                    self.with_mirror(|mirror, game, deputy| mirror.accept(&notice, game, deputy))?;
                }
            }
            Deed::DismissNotice(text) => {
                if let Some((notice, mirror)) = self.table_notice(&text).zip(self.watched.mirror.as_mut()) {
                    mirror.dismiss(&notice);
                }
            }
            Deed::LookAgain => {
                mirror.iter_mut().for_each(Mirror::look_again);
                self.watched.mirrored = None;
            }
        }
        Ok(Outcome::Done)
    }

    fn correct(&mut self, changes: Vec<Change>, note: &str) -> Result<(), EditError> {
        self.session.edit(|game| game.correct(changes, note, &mut self.deputy))
    }

    fn keep_map(&mut self, is_kept: bool) -> Result<(), EditError> {
        let mut config = self.game().state().config().clone();
        config.mapless = !is_kept;
        let changes = self.game().state().reconfiguring(config);
        self.session.edit(|game| match game.waiting() {
            Some(_) => Err(PlayError::Busy),
            None => game.correct(changes, "", &mut self.deputy),
        })?;
        self.assist.keeper.take_table(self.session.game().state());
        Ok(())
    }

    fn confirm(&mut self, checked: Checked) -> Result<(), EditError> {
        self.assist.note_check(self.session.game().state(), &checked);
        if checked.changes.is_empty() { Ok(()) } else { self.correct(checked.changes, "") }
    }

    fn pack_away(&mut self, checked: Checked) -> Result<(), DeedError> {
        let photo = self.overhead().filter(|_| self.preferences.keeps_photos).and_then(|it| it.to_jpeg());
        self.correct([checked.changes, vec![assist::packed(true)]].concat(), "packed away")?;
        Ok(photo.map_or(Ok(()), |jpeg| self.session.add_photo(jpeg))?)
    }

    fn unpack(&mut self, mut changes: Vec<Change>) -> Result<(), EditError> {
        let is_seen = !changes.is_empty();
        changes.push(assist::packed(false));
        self.session.edit(|game| match is_seen {
            true => game.observe(changes, &mut self.deputy),
            false => game.correct(changes, "laid out again", &mut self.deputy),
        })?;
        self.assist.await_pieces();
        Ok(())
    }

    fn table_notice(&self, text: &str) -> Option<TableNotice> {
        self.table_notices().find(|notice| notice.text == text).cloned()
    }

    /// Lets the camera make entries. A Borg turn that was waiting for the table then goes on.
    pub(super) fn with_mirror(
        &mut self,
        act: impl FnOnce(&mut Mirror, &mut Game, &mut dyn Oracle) -> Result<(), PlayError>,
    ) -> Result<(), EditError> {
        let Some(mirror) = &mut self.watched.mirror else { return Ok(()) };
        let known = self.session.game().entries().len();
        self.session.edit(|game| act(mirror, game, &mut self.deputy))?;
        if self.game().entries().len() == known { Ok(()) } else { self.run_borg() }
    }

    /// Goes on with the Borg turn, if that was asked for, until it ends or has a question or a cue for the players.
    fn run_borg(&mut self) -> Result<(), EditError> {
        for _ in 0..MOST_BORG_ORDERS {
            self.playback.catch_up(self.session.game());
            if !self.is_running_borg || self.game().waiting().is_some() || self.playback.is_showing() {
                return Ok(());
            }
            let Some(order) = next_borg_order(self.game()) else { break };
            self.is_running_borg = !matches!(order.action, Action::EndTurn(_));
            self.deputy.chance.by_default.clear();
            self.session.edit(|game| game.play(order, &mut self.deputy))?;
        }
        self.is_running_borg = false;
        Ok(())
    }
}

/// The app's dice, except for what the players have laid on the table already.
fn deferring<'a>(
    mirror: &'a mut Option<Mirror>,
    game: &mut Game,
    order: Option<&Order>,
    deputy: &'a mut Deputy,
) -> Result<Box<dyn Oracle + 'a>, PlayError> {
    if let Some((mirror, order)) = mirror.as_mut().zip(order) {
        mirror.make_way(game, order, deputy)?;
    }
    Ok(Box::new(Mirror::oracle(mirror.as_ref(), game, deputy)))
}
