//! Putting a deed on the record, and whatever then follows without a click.

use rand::RngExt;
use viewscreen_engine::{Action, Ask, Chance, Change, Game, Order, PlayError, RollDice, Topic};

use super::{Table, steps};
use crate::session::EditError;
use crate::settings::Settings;
use crate::window::Deed;

/// More than any Borg turn or Combat takes.
const MOST_AUTOMATIC_STEPS: usize = 400;
const BORG_TIES: [&str; 1] = ["borg-tie"];

impl Table {
    pub(crate) fn record(&mut self, deed: Deed, settings: &Settings) -> Result<(), EditError> {
        let ties = BORG_TIES.iter().filter(|_| settings.borg_ties_by_lot);
        self.chance.by_lot = ties.map(|&topic| Topic::new(topic)).collect();
        if !matches!(deed, Deed::Answer(_) | Deed::LeaveToChance | Deed::Correct(_) | Deed::RollTray(_)) {
            self.is_running_borg =
                deed == Deed::RunBorgTurn || (self.is_running_borg && deed == Deed::FightToTheEnd);
            self.is_fighting_on = deed == Deed::FightToTheEnd;
            self.chance.by_default.clear();
        }
        let done = self.enter(deed).and_then(|()| self.carry_on());
        self.refresh();
        done
    }

    fn enter(&mut self, deed: Deed) -> Result<(), EditError> {
        let (chance, desk) = (&mut self.chance, &mut self.desk);
        self.session.edit(|game| match deed {
            Deed::Play(order) => game.play(order, chance),
            Deed::Overrule(order, note) => game.overrule(order, &note, chance),
            Deed::Answer(answer) => game.answer(answer, chance),
            Deed::LeaveToChance => leave_to_chance(game, chance),
            Deed::FightToTheEnd | Deed::RunBorgTurn => Ok(()),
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

    fn carry_on(&mut self) -> Result<(), EditError> {
        for _ in 0..MOST_AUTOMATIC_STEPS {
            let (game, chance) = (self.session.game(), &mut self.chance);
            self.is_fighting_on &= game.fight().is_some();
            let routine = game
                .question()
                .filter(|it| it.card.is_none() && matches!(it.ask, Ask::Choice(_) | Ask::Number { .. }));
            match routine.map(|question| question.topic) {
                Some(topic) if self.is_fighting_on && !chance.by_default.contains(&topic) => {
                    chance.by_default.push(topic);
                    self.session.edit(|game| game.go_on(chance))?;
                }
                _ if self.is_running_borg && game.waiting().is_none() => {
                    chance.by_default.clear();
                    let Some(order) = steps::next_borg_order(game.state()) else { break };
                    self.is_running_borg = !matches!(order.action, Action::EndTurn(_));
                    self.session.edit(|game| game.play(order, chance))?;
                }
                _ => return Ok(()),
            }
        }
        self.is_running_borg = false;
        Ok(())
    }
}

fn leave_to_chance(game: &mut Game, chance: &mut Chance<impl rand::Rng>) -> Result<(), PlayError> {
    /// Throws once, so that the record shows the app as the roller, and then answers as usual.
    struct Once<'a, R>(&'a mut Chance<R>, bool);

    impl<R: rand::Rng> viewscreen_engine::Oracle for Once<'_, R> {
        fn answer(
            &mut self,
            state: &viewscreen_engine::State,
            question: &viewscreen_engine::Question,
        ) -> Option<(viewscreen_engine::Answer, viewscreen_engine::Origin)> {
            match std::mem::take(&mut self.1) {
                true => Some((self.0.throw(question)?, viewscreen_engine::Origin::App)),
                false => self.0.answer(state, question),
            }
        }
    }
    game.go_on(&mut Once(chance, true))
}

/// In the middle of an action the roll is kept as a remark, since no other action can start.
fn roll_tray(
    game: &mut Game,
    order: Order,
    chance: &mut Chance<impl rand::Rng>,
) -> Result<Vec<u8>, PlayError> {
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
