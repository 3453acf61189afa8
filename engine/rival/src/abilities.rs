//! Trying an order out, to learn what its cards would pay for it.

use viewscreen_engine::{
    Action, Answer, Ask, Counter, FactionId, Oracle, Order, Origin, Question, Resources, Side, State,
};

use crate::outlook::Outlook;

/// What a card that is discarded would have been worth.
const CARD_WORTH: f64 = 1.0;
const COLONY_WORTH: f64 = 2.0;

/// Gives one player sixes and everyone else ones, and takes every default. It draws nothing.
struct Luck(FactionId);

impl Oracle for Luck {
    fn answer(&mut self, _: &State, question: &Question) -> Option<(Answer, Origin)> {
        let answer = match question.ask {
            Ask::Dice { die, count, .. } => {
                let (least, most) = die.faces().into_inner();
                Answer::Dice(vec![
                    if question.who == Side::Player(self.0) { most } else { least };
                    count.into()
                ])
            }
            _ => question.default_answer()?,
        };
        Some((answer, Origin::App))
    }
}

/// A card that it could use now.
pub(crate) struct Ability {
    pub(crate) order: Order,
    pub(crate) spent: Resources,
    pub(crate) commands: u16,
    /// The Resources among the gain.
    pub(crate) earned: Resources,
    pub(crate) gain: f64,
}

impl Ability {
    pub(crate) fn why(&self) -> String {
        match self.earned.is_empty() {
            true => "Uses a card that gives more than it costs.".to_owned(),
            false => format!("Gains {} by a card.", self.earned),
        }
    }
}

impl Outlook<'_> {
    /// Those that it can put a worth on, which leaves out any that are aimed at a Rival or a card.
    pub(crate) fn abilities(&self) -> Vec<Ability> {
        let (state, me) = (&self.state, self.me);
        let holdings = |it: &State| {
            let ships: u16 = it.groups_of(me).map(|(_, count)| count).sum();
            let committed: u16 = it.projects(me).map(|(_, tokens)| tokens).sum();
            let stock = ships + committed + it.counter(me, Counter::ClaimedShips);
            f64::from(stock) * self.ship_worth() / 2.0
                + it.controlled_by(me).count() as f64 * COLONY_WORTH
                + it.holdings(me).count() as f64 * CARD_WORTH
        };
        let tried = |order: Order| {
            let after = state.after_order(&order, &mut Luck(me))?;
            let (earned, spent) = (after.reserves(me) - self.purse, self.purse - after.reserves(me));
            let commands = self.commands.saturating_sub(after.counter(me, Counter::Commands));
            let gain = self.priced(earned) + holdings(&after) - holdings(state);
            (gain > 0.0).then_some(Ability { order, spent, commands, earned, gain })
        };
        let is_plain = |order: &Order| matches!(&order.action, Action::Use(it) if it.rival.is_none() && it.target.is_none());
        state.abilities(me).into_iter().filter(is_plain).filter_map(tried).collect()
    }

    /// What its cards pay if an attack in this position goes well.
    pub(crate) fn spoils(&self, state: &State, attack: &Order) -> f64 {
        let after = state.after_order(attack, &mut Luck(self.me));
        after.map_or(0.0, |after| self.priced(after.reserves(self.me) - state.reserves(self.me)))
    }
}
