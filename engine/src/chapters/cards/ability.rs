//! Using a card of one's own accord.

use serde::{Deserialize, Serialize};

use super::ability;
use crate::procedure::{Cx, Flow, Judged, Price, Procedure, Timing, refuse};
use crate::state::{Source, State};
use crate::vocabulary::{CardId, FactionId, Rule, Sector};

/// Uses the ability of a card, Special Rule or Fleet. What it is aimed at depends on the card.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Use {
    pub card: CardId,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at: Option<Sector>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rival: Option<FactionId>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub target: Option<CardId>,
}

impl Use {
    pub fn of(card: CardId) -> Self {
        Self { card, ..Self::default() }
    }
}

/// Like a [`Procedure`], for a card. Anything beyond the aim is asked in `perform`.
pub(crate) trait Ability: Sync {
    fn timing(&self, state: &State) -> Timing;

    fn price(&self, _state: &State, _source: Source) -> Price {
        Price::default()
    }

    /// Everything that it could be aimed at.
    fn aims(&self, _state: &State, source: Source) -> Vec<Use> {
        vec![Use::of(source.card)]
    }

    fn judge(&self, state: &State, source: Source, aim: &Use) -> Judged;

    fn perform(&self, cx: &mut Cx<'_>, source: Source, aim: &Use) -> Flow;
}

impl Use {
    fn find(&self, state: &State, by: FactionId) -> Option<(Source, &'static dyn Ability)> {
        let in_force = state.sources(by).map(|(source, _)| source).find(|it| it.card == self.card);
        let card = state.catalogue.card(self.card)?;
        Some((in_force.unwrap_or_else(|| Source::new(by, card, None)), ability(card)?))
    }
}

impl Procedure for Use {
    fn timing(&self, state: &State, by: FactionId) -> Timing {
        self.find(state, by).map_or(Timing::AnyTime, |(_, ability)| ability.timing(state))
    }

    fn price(&self, state: &State, by: FactionId) -> Price {
        self.find(state, by).map(|(source, ability)| ability.price(state, source)).unwrap_or_default()
    }

    fn judge(&self, state: &State, by: FactionId) -> Judged {
        let name = state.card_name(self.card);
        if !state.sources(by).any(|(source, _)| source.card == self.card) {
            return refuse("14.5", format!("{name} is not face up in front of the {}.", state.side_name(by)));
        }
        match self.find(state, by) {
            Some((source, ability)) => ability.judge(state, source, self),
            None => refuse(Rule::named(&name), format!("{name} has no ability to use.")),
        }
    }

    fn perform(&self, cx: &mut Cx<'_>, by: FactionId) -> Flow {
        match self.find(cx, by) {
            Some((source, ability)) => ability.perform(cx, source, self),
            None => cx.instruct("4", format!("Resolve {} by hand.", cx.card_name(self.card))),
        }
    }

    fn label(&self, state: &State, _: FactionId) -> String {
        let target = self.target.map(|card| format!(" on {}", state.card_name(card)));
        let rival = self.rival.map(|rival| format!(" ({})", state.side_name(rival)));
        let at = self.at.map(|at| format!(" at {}", state.sector_name(at)));
        format!(
            "Use {}{}",
            state.card_name(self.card),
            [target, rival, at].into_iter().flatten().collect::<String>()
        )
    }

    fn place(&self) -> Option<Sector> {
        self.at
    }

    fn candidates(state: &State, by: FactionId) -> Vec<Self> {
        let abilities = state.sources(by).filter_map(|(source, card)| Some((source, ability(card)?)));
        abilities.flat_map(|(source, ability)| ability.aims(state, source)).collect()
    }
}
