//! Putting a deed on the record, and whatever then follows without a click.

use rand::RngExt;
use rand::rngs::StdRng;
use viewscreen_engine::{
    Action, Answer, Chance, Change, Fight, Game, Oracle, Order, Origin, PlayError, Question, RollDice, State,
    Topic,
};

use super::{Table, steps};
use crate::session::EditError;
use crate::settings::Settings;
use crate::table::Mirror;
use crate::window::Deed;

/// More than any Borg turn takes.
const MOST_BORG_ORDERS: usize = 400;

impl Table {
    pub(crate) fn record(&mut self, deed: Deed, settings: &Settings) -> Result<(), EditError> {
        if !matches!(deed, Deed::Answer(_) | Deed::LeaveToChance | Deed::Correct(_) | Deed::RollTray(_)) {
            let is_fighting_on = deed == Deed::FightToTheEnd;
            self.is_running_borg = deed == Deed::RunBorgTurn || (self.is_running_borg && is_fighting_on);
            self.chance.by_default = if is_fighting_on { Fight::routine_topics() } else { Vec::new() };
        }
        self.chance.by_lot = settings.borg_ties_by_lot.then_some(Topic::BorgTie).into_iter().collect();
        let done = self.prepare_for(&deed).and_then(|()| self.enter(deed)).and_then(|()| self.run_borg());
        if self.game().fight().is_none() {
            self.chance.by_default.clear();
        }
        self.refresh();
        done
    }

    /// Lets the camera make entries. A Borg turn that was waiting for the table then goes on.
    pub(crate) fn with_mirror(
        &mut self,
        act: impl FnOnce(&mut Mirror, &mut Game, &mut dyn Oracle) -> Result<(), PlayError>,
    ) -> Result<(), EditError> {
        let Some(mirror) = &mut self.mirror else { return Ok(()) };
        let known = self.session.game().entries().len();
        let mut done = self.session.edit(|game| act(mirror, game, &mut self.chance));
        if self.game().entries().len() != known {
            done = done.and_then(|()| self.run_borg());
            self.refresh();
        }
        done
    }

    fn enter(&mut self, deed: Deed) -> Result<(), EditError> {
        let (chance, desk, mirror) = (&mut self.chance, &mut self.desk, &mut self.mirror);
        self.session.edit(|game| match deed {
            Deed::Play(order) => {
                let oracle = &mut *deferring(mirror, game, Some(&order), chance)?;
                game.play(order, oracle)
            }
            Deed::Overrule(order, note) => {
                let oracle = &mut *deferring(mirror, game, Some(&order), chance)?;
                game.overrule(order, &note, oracle)
            }
            Deed::Answer(answer) => {
                let oracle = &mut *deferring(mirror, game, None, chance)?;
                game.answer(answer, oracle)
            }
            Deed::LeaveToChance => leave_to_chance(game, chance),
            Deed::FightToTheEnd => game.go_on(chance),
            Deed::RunBorgTurn => Ok(()),
            Deed::RollTray(count) => roll_tray(game, Order::new(desk.actor, RollDice { count }), chance)
                .map(|faces| desk.tray = faces),
            Deed::Correct(changes) => game.correct(changes, "", chance),
            Deed::Abandon => game.abandon(),
            Deed::Undo => game.undo(),
            Deed::Redo => game.redo(),
            Deed::Rewind(entry) => game.rewind(entry),
            Deed::Remark(about, text) => {
                game.remark(about, &text);
                Ok(())
            }
        })
    }

    /// Goes on with the Borg turn, if that was asked for, until it ends or needs the players.
    fn run_borg(&mut self) -> Result<(), EditError> {
        for _ in 0..MOST_BORG_ORDERS {
            if !self.is_running_borg || self.game().waiting().is_some() {
                return Ok(());
            }
            let Some(order) = steps::next_borg_order(self.game()) else { break };
            self.is_running_borg = !matches!(order.action, Action::EndTurn(_));
            self.chance.by_default.clear();
            self.session.edit(|game| game.play(order, &mut self.chance))?;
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
    chance: &'a mut Chance<StdRng>,
) -> Result<Box<dyn Oracle + 'a>, PlayError> {
    if let Some((mirror, order)) = mirror.as_mut().zip(order) {
        mirror.make_way(game, order, chance)?;
    }
    Ok(Box::new(Mirror::oracle(mirror.as_ref(), game, chance)))
}

/// Throws once, so that the record shows the app as the roller, and then answers as usual.
struct ThrowOnce<'a> {
    chance: &'a mut Chance<StdRng>,
    has_thrown: bool,
}

impl Oracle for ThrowOnce<'_> {
    fn answer(&mut self, state: &State, question: &Question) -> Option<(Answer, Origin)> {
        match std::mem::replace(&mut self.has_thrown, true) {
            false => Some((self.chance.throw(question)?, Origin::App)),
            true => self.chance.answer(state, question),
        }
    }
}

fn leave_to_chance(game: &mut Game, chance: &mut Chance<StdRng>) -> Result<(), PlayError> {
    game.go_on(&mut ThrowOnce { chance, has_thrown: false })
}

/// In the middle of an action the roll is kept as a remark, since no other action can start.
fn roll_tray(game: &mut Game, order: Order, chance: &mut Chance<StdRng>) -> Result<Vec<u8>, PlayError> {
    let Action::RollDice(RollDice { count }) = order.action else { return Ok(Vec::new()) };
    if game.waiting().is_some() {
        let faces: Vec<u8> = (0..count).map(|_| chance.rng.random_range(1..=6)).collect();
        game.remark(None, &format!("the dice tray shows {faces:?}"));
        return Ok(faces);
    }
    game.play(order, chance)?;
    if game.question().is_some() {
        leave_to_chance(game, chance)?;
    }
    let mut facts = game.steps_in_effect().take(1).flat_map(|(_, step)| &step.facts);
    let rolled = facts.find_map(|it| {
        if let Change::Rolled { faces, .. } = &it.change { Some(faces.clone()) } else { None }
    });
    Ok(rolled.unwrap_or_default())
}
