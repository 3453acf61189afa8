//! Cards at work: the moments that trigger them, and the abilities that they offer.
//!
//! Most cards are said in the vocabulary's `card_rules`. The odd ones name a [`Hook`]: a [`Trigger`], an
//! [`Ability`], or both.

mod ability;
mod moment;

pub(crate) use ability::Ability;
pub use ability::Use;
pub(crate) use moment::Moment;

use super::{borg, combat, dominion, economy, movement};
use crate::procedure::{Cx, Flow};
use crate::state::{Source, State};
use crate::vocabulary::{Card, Hook};

/// Called at every moment while its card is in force; it picks out those that it cares about.
pub(crate) type Trigger = fn(&mut Cx<'_>, Source, &Moment) -> Flow;

/// The hooks of one chapter.
pub(crate) struct Hooks {
    pub(crate) triggers: &'static [(Hook, Trigger)],
    pub(crate) abilities: &'static [(Hook, &'static dyn Ability)],
}

const HOOKS: [&Hooks; 5] =
    [&dominion::HOOKS, &combat::HOOKS, &economy::HOOKS, &movement::HOOKS, &borg::HOOKS];

fn triggers(card: &Card) -> impl Iterator<Item = Trigger> {
    let named = |&name: &Hook| HOOKS.into_iter().flat_map(|it| it.triggers).find(|hook| hook.0 == name);
    card.hooks.iter().filter_map(named).map(|hook| hook.1)
}

fn ability(card: &Card) -> Option<&'static dyn Ability> {
    let named = |&name: &Hook| HOOKS.into_iter().flat_map(|it| it.abilities).find(|hook| hook.0 == name);
    card.hooks.iter().find_map(named).map(|hook| hook.1)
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

#[cfg(test)]
mod tests {
    use strum::VariantNames;

    use super::*;

    #[test]
    fn some_chapter_carries_out_every_hook() {
        for name in Hook::VARIANTS {
            let card = Card { hooks: vec![name.parse().unwrap()], ..Card::default() };
            assert!(triggers(&card).next().is_some() || ability(&card).is_some(), "{name}");
        }
    }
}
