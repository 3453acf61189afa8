//! Rolls that the players ask the app for.

use rand::RngExt;
use viewscreen_engine::{
    Answer, Change, FactionId, Game, Oracle, Order, Origin, PlayError, Question, RollDice, State,
};

use super::Deputy;

/// Throws once, so that the record shows the app as the roller, and then answers as usual.
struct ThrowOnce<'a> {
    deputy: &'a mut Deputy,
    has_thrown: bool,
}

impl Oracle for ThrowOnce<'_> {
    fn answer(&mut self, state: &State, question: &Question) -> Option<(Answer, Origin)> {
        match std::mem::replace(&mut self.has_thrown, true) {
            false => Some((self.deputy.chance.throw(question)?, Origin::App)),
            true => self.deputy.answer(state, question),
        }
    }
}

pub(crate) fn leave_to_chance(game: &mut Game, deputy: &mut Deputy) -> Result<(), PlayError> {
    game.go_on(&mut ThrowOnce { deputy, has_thrown: false })
}

/// In the middle of an action the roll is kept as a remark, since no other action can start.
pub(crate) fn roll_tray(
    game: &mut Game,
    by: FactionId,
    count: u16,
    deputy: &mut Deputy,
) -> Result<Vec<u8>, PlayError> {
    if game.waiting().is_some() {
        let faces: Vec<u8> = (0..count).map(|_| deputy.chance.rng.random_range(1..=6)).collect();
        game.remark(None, &format!("the dice tray of the {} shows {faces:?}", game.state().side_name(by)));
        return Ok(faces);
    }
    game.play(Order::new(by, RollDice { count }), deputy)?;
    if game.question().is_some() {
        leave_to_chance(game, deputy)?;
    }
    let mut facts = game.steps_in_effect().take(1).flat_map(|(_, step)| &step.facts);
    let rolled = facts.find_map(|it| {
        if let Change::Rolled { faces, .. } = &it.change { Some(faces.clone()) } else { None }
    });
    Ok(rolled.unwrap_or_default())
}
