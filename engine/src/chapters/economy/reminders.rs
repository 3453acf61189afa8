//! What a player would be sorry to have forgotten.

use serde::Serialize;

use super::research::Commit;
use crate::chapters::Order;
use crate::chapters::cards::Use;
use crate::chapters::economy::building::upgrade::Ascend;
use crate::procedure::{Procedure, Timing};
use crate::state::{Phase, State};
use crate::vocabulary::{Card, EconomyRule, FactionId, Hook, Rule};

/// Something still open to a player that lapses when the phase or the turn ends.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Reminder {
    pub rule: Rule,
    pub text: String,
    /// What would act on it.
    pub order: Order,
}

impl State {
    /// What a player can still do before `phase` ends. The Command Phase ends the turn.
    pub fn reminders(&self, faction: FactionId, phase: Phase) -> Vec<Reminder> {
        self.peek(|state| {
            let mut all = free_abilities(state, faction, phase);
            match phase {
                Phase::Building => all.extend(uncommitted(state, faction)),
                Phase::Command => all.push(Reminder {
                    rule: "2.3.1".into(),
                    text: "You have enough Culture to Ascend.".to_owned(),
                    order: Order::new(faction, Ascend {}),
                }),
            }
            all.retain(|reminder| reminder.order.check(state).is_ok());
            all
        })
    }
}

fn uncommitted(state: &State, by: FactionId) -> impl Iterator<Item = Reminder> {
    state.projects(by).map(move |(card, _)| Reminder {
        rule: "7.4".into(),
        text: format!("Nothing has been committed to {} this turn.", card.name),
        order: Order::new(by, Commit { card: card.id }),
    })
}

/// One reminder for each card that gives something for nothing.
fn free_abilities(state: &State, by: FactionId, phase: Phase) -> Vec<Reminder> {
    let mut reminders: Vec<Reminder> = Vec::new();
    for aim in Use::candidates(state, by) {
        let Some(card) = state.catalogue.card(aim.card).filter(|card| is_windfall(card)) else { continue };
        let lapses = (aim.timing(state, by) == Timing::Building) == (phase == Phase::Building);
        let price = aim.price(state, by);
        let order = Order::new(by, aim);
        let is_new = reminders.iter().all(|it| it.rule != card.rule());
        if lapses && is_new && price.commands == 0 && price.resources.is_empty() && order.check(state).is_ok()
        {
            reminders.push(Reminder {
                rule: card.rule(),
                text: format!("{} has not been used.", card.name),
                order,
            });
        }
    }
    reminders
}

fn is_windfall(card: &Card) -> bool {
    let recharges = |rule: &EconomyRule| matches!(rule, EconomyRule::Terms(terms) if terms.exhausts);
    let gives_ships = |hook: &Hook| matches!(hook, Hook::FreeShipsAtStarbases | Hook::FreeShipsAtCulture);
    card.economy.iter().any(recharges) || card.hooks.iter().any(gives_ships)
}
