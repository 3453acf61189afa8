//! Cards at work: which are in force, the moments that trigger them, and the abilities they offer.
//!
//! Most cards are said in a vocabulary of read-only rules (`combat`, `movement`, `economy`, `borg`)
//! or of `effects`. The odd ones name a hook: a [`Trigger`], an [`Ability`], or both.

mod ability;
mod moment;

pub(crate) use ability::Ability;
pub use ability::Use;
pub(crate) use moment::Moment;

use crate::procedure::{Cx, Flow, Prompt};
use crate::{
    Card, CardId, FactionId, Group, Holding, Mark, Rule, State, borg, combat, dominion, economy, movement,
};

/// A mark by which a player uses a card that lies elsewhere as their own.
pub(crate) const BORROWED: &str = "borrowed-card";
/// A mark under which a player's Special Rules are set aside.
pub(crate) const RULES_IGNORED: &str = "special-rules-ignored";

/// A card in force, and whose it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Source {
    pub(crate) owner: FactionId,
    pub(crate) card: CardId,
    pub(crate) rule: Rule,
    /// For a Fleet card, the Fleet.
    pub(crate) fleet: Option<Group>,
}

impl Source {
    pub(crate) fn new(owner: FactionId, card: &Card, fleet: Option<Group>) -> Self {
        Self { owner, card: card.id, rule: card.rule(), fleet }
    }

    /// A question to the card's owner, under the card's name.
    pub(crate) fn prompt(&self, topic: &str, text: impl Into<String>) -> Prompt {
        Prompt::new(self.owner, topic, self.rule, text).about(self.card)
    }
}

/// Called at every moment while its card is in force; it picks out those that it cares about.
pub(crate) type Trigger = fn(&mut Cx<'_>, Source, &Moment) -> Flow;

/// The hooks of one part of the rules, by the names that cards give.
pub(crate) struct Hooks {
    pub(crate) triggers: &'static [(&'static str, Trigger)],
    pub(crate) abilities: &'static [(&'static str, &'static dyn Ability)],
}

const HOOKS: [&Hooks; 5] =
    [&dominion::HOOKS, &combat::HOOKS, &economy::HOOKS, &movement::HOOKS, &borg::HOOKS];

pub(crate) fn hook_names() -> impl Iterator<Item = &'static str> {
    HOOKS
        .into_iter()
        .flat_map(|it| it.triggers.iter().map(|hook| hook.0).chain(it.abilities.iter().map(|hook| hook.0)))
}

fn triggers(card: &Card) -> impl Iterator<Item = Trigger> {
    let named = |name: &String| HOOKS.into_iter().flat_map(|it| it.triggers).find(|hook| hook.0 == name);
    card.hooks.iter().filter_map(named).map(|hook| hook.1)
}

fn ability(card: &Card) -> Option<&'static dyn Ability> {
    let named = |name: &String| HOOKS.into_iter().flat_map(|it| it.abilities).find(|hook| hook.0 == name);
    card.hooks.iter().find_map(named).map(|hook| hook.1)
}

impl State {
    /// A player's Special Rules and face-up cards, stolen or borrowed ones included. Fleet cards are apart.
    pub(crate) fn cards_in_force(&self, faction: FactionId) -> impl Iterator<Item = &Card> {
        let held =
            self.holdings(faction).filter(|(_, holding)| *holding == Holding::Ready).map(|(card, _)| card);
        let is_borrowed = move |mark: &&Mark| mark.owner == faction.into() && mark.name == BORROWED;
        let borrowed =
            self.marks.keys().filter(is_borrowed).filter_map(|mark| self.catalogue.card(mark.card?));
        let is_ruled = !self.marks.keys().any(|it| it.name == RULES_IGNORED && it.owner == faction.into());
        self.catalogue
            .special_rules(faction)
            .filter(move |_| is_ruled)
            .chain(held)
            .chain(borrowed)
            .chain(self.stolen_research(faction))
    }

    /// The cards in force for a player, then their Fleets' cards.
    pub(crate) fn sources(&self, owner: FactionId) -> impl Iterator<Item = (Source, &Card)> {
        let fleets =
            self.groups_of(owner).filter_map(|(group, _)| Some((self.fleet_card(group)?, Some(group))));
        let cards = self.cards_in_force(owner).map(|card| (card, None));
        cards.chain(fleets).map(move |(card, fleet)| (Source::new(owner, card, fleet), card))
    }
}

/// Lets every card in force react, in Turn Order. Untracked cards are left to the players.
pub(crate) fn fire(cx: &mut Cx<'_>, moment: &Moment) -> Flow {
    for owner in cx.turn_order() {
        let due: Vec<(Source, Trigger)> = cx.peek(|state| {
            let hooked =
                state.sources(owner).flat_map(|(source, card)| triggers(card).map(move |it| (source, it)));
            hooked.collect()
        });
        for (source, trigger) in due {
            let is_in_force = |state: &State| state.sources(owner).any(|(it, _)| it == source);
            if cx.is_playing(owner) && cx.peek(is_in_force) {
                trigger(cx, source, moment)?;
            }
        }
    }
    Ok(())
}
