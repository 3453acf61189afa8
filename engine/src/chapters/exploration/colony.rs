//! The cards that Remain in Play until their System is Colonised (8.8).

use super::effects::reaches;
use super::scene::Scene;
use crate::chapters::economy;
use crate::procedure::{Cx, Flow, Judged, require};
use crate::state::{Feature, Group, Mark, State, Until};
use crate::vocabulary::{Card, Effect, FactionId, Resources, SystemId};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ColonyTerms {
    pub(crate) extra: Resources,
    /// The usual cost is waived, and `negotiate_colony` decides.
    pub(crate) by_negotiation: bool,
}

fn remaining_card(state: &State, at: SystemId) -> Option<&Card> {
    state.catalogue.card(state.system(at)?.card?)
}

fn rebuff_mark(by: FactionId, at: SystemId) -> Mark {
    Mark::new(by, "negotiation-failed").on_system(at)
}

/// Whether a card that Remains in Play lets a player Colonise, and what it adds to the cost.
pub(crate) fn colony_terms(state: &State, by: FactionId, at: SystemId) -> Judged<ColonyTerms> {
    let mut terms = ColonyTerms::default();
    let Some(card) = remaining_card(state, at) else { return Ok(terms) };
    for effect in &card.effects {
        match *effect {
            Effect::ColonyCosts { extra, ref except } if !except.contains(&by) => terms.extra += extra,
            Effect::ColonyNeedsAscendancy(needed) => {
                let (held, name) = (state.ascendancy(by), state.side_name(by));
                require!(
                    held >= needed.into(),
                    card.rule(),
                    "Colonising {at} takes Ascendancy {needed}, and the {name} have {held}."
                );
            }
            Effect::ColonyByNegotiation(_) => {
                let is_open = state.marked(rebuff_mark(by, at)) == 0;
                require!(is_open, card.rule(), "The negotiations at {at} have failed for this turn.");
                terms.by_negotiation = true;
            }
            _ => {}
        }
    }
    Ok(terms)
}

/// Whether a card's offer of a Colony can be taken up. A card that Remains in Play keeps its terms.
pub(crate) fn is_free_to_colonise(state: &State, by: FactionId, at: SystemId) -> bool {
    let is_bare = state.system(at).is_some_and(|system| system.is_planet() && !system.is_developed());
    is_bare && colony_terms(state, by, at).is_ok_and(|terms| terms.extra.is_empty() && !terms.by_negotiation)
}

/// Makes the roll that a card demands before a Colony. False if it fails.
pub(crate) fn negotiate_colony(cx: &mut Cx<'_>, by: FactionId, at: SystemId) -> Flow<bool> {
    let needed =
        |effect: &Effect| if let Effect::ColonyByNegotiation(total) = effect { Some(*total) } else { None };
    let demand =
        remaining_card(cx, at).and_then(|card| Some((card.rule(), card.effects.iter().find_map(needed)?)));
    let Some((rule, total)) = demand else { return Ok(true) };
    if reaches(cx, rule, by, total.into())? {
        return Ok(true);
    }
    cx.mark(rule, rebuff_mark(by, at), Until::TurnEnds).map(|()| false)
}

/// Resolves and discards the card that Remained in Play on a new Colony.
pub(crate) fn after_colonising(cx: &mut Cx<'_>, by: FactionId, at: SystemId) -> Flow {
    let Some(card) = remaining_card(cx, at).cloned() else { return Ok(()) };
    cx.set("8.8", at, Feature::Card(None))?;
    let mut scene = Scene::new(cx, &card, Group::loose(by, at), at);
    card.effects.iter().try_for_each(|effect| match effect {
        Effect::OnColonising(effects) => scene.run(cx, effects),
        _ => Ok(()),
    })
}

pub(super) fn build_nodes(cx: &mut Cx<'_>, scene: &Scene, nodes: Resources) -> Flow {
    for kind in nodes.each() {
        if economy::has_site_for(cx, scene.by, scene.at, kind) {
            economy::add_node(cx, scene.rule, scene.at, kind, None)?;
        }
    }
    Ok(())
}
