//! Offering and revoking Trade Agreements, as its attitude says.

use viewscreen_engine::{Agreement, FactionId, Revoke, Trade};

use crate::attitude::{Attitude, Stance};
use crate::memory::ROUNDS_REMEMBERED;
use crate::outlook::Outlook;
use crate::race::Runner;
use crate::rival::Decision;

impl Outlook<'_> {
    pub(crate) fn attitude(&self, towards: FactionId) -> Option<Attitude> {
        Some(Attitude::towards(&self.state, self.memory, self.me, self.runner(towards)?))
    }

    pub(crate) fn diplomacy(&self) -> Option<Decision> {
        self.rivals.iter().filter_map(|it| self.dealing_with(it)).find(|it| self.state.allows(&it.order))
    }

    fn dealing_with(&self, runner: &Runner) -> Option<Decision> {
        let (state, me, rival) = (&self.state, self.me, runner.faction);
        let since = self.memory.rounds_since_dealing(me, rival);
        let (Attitude { stance, reason }, name) = (self.attitude(rival)?, state.side_name(rival));
        let given = state.agreement(rival, me).map(|&it| state.agreement_profit(it).total());
        let revoke = |because: &str| {
            let order = self.order(Revoke { rival });
            let why = format!("Ends its trade with the {name}, because {because}.");
            order.price(state).resources.is_empty().then_some(Decision { order, why })
        };
        match (stance, given) {
            _ if since == Some(0) => None,
            (Stance::Hostile, Some(_)) => revoke(reason),
            (Stance::Open, Some(_)) if since.is_none_or(|it| it >= ROUNDS_REMEMBERED) => {
                revoke("they have given nothing in return")
            }
            (Stance::Open, None) if since.is_none() && !self.has_fleet_beside(rival) => {
                let (agreement, _) = self.agreements_for(rival).min_by_key(|it| it.1)?;
                let order = self.order(Trade { rival, agreement, owner: None });
                Some(Decision {
                    order,
                    why: format!("Offers trade to the {name}, and hopes for some in return."),
                })
            }
            // An offer that was turned down is not made again at once.
            (Stance::Friendly, _) if given.is_some() || since.is_none() => {
                let held = state.agreement(me, rival).map_or(0, |&it| state.agreement_profit(it).total());
                let better = self.agreements_for(rival).filter(|it| given.is_none_or(|given| it.1 > given));
                let (agreement, value) = better.min_by_key(|it| it.1.abs_diff(held + 1))?;
                let order = self.order(Trade { rival, agreement, owner: None });
                let is_fair =
                    (given.is_none() || value <= held + 1) && order.price(state).resources.is_empty();
                is_fair.then(|| Decision { order, why: format!("Trades with the {name}, because {reason}.") })
            }
            _ => None,
        }
    }

    /// A Fleet is there to attack, and an offer just before that would be an insult.
    fn has_fleet_beside(&self, rival: FactionId) -> bool {
        let state = &self.state;
        let fleets =
            state.groups_of(self.me).map(|it| it.0).filter(|it| it.fleet.is_some() && !it.is_at_warp());
        let mut near = fleets.flat_map(|fleet| state.adjacent(fleet.at).into_iter().chain([fleet.at]));
        near.any(|at| state.controls(rival, at) || state.ships_in(rival, at) > 0)
    }

    /// Its Trade Agreements in hand, with the tokens that each would pay a Rival.
    fn agreements_for(&self, holder: FactionId) -> impl Iterator<Item = (u8, u16)> {
        let (state, from) = (&self.state, self.me);
        let in_hand = (1..=3)
            .filter(move |&card| state.agreements().iter().all(|it| (it.from, it.card) != (from, card)));
        in_hand.map(move |card| {
            (card, state.agreement_profit(Agreement { from, card, holder, exhausted: false }).total())
        })
    }
}
