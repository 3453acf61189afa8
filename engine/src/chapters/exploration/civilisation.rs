//! Civilisations (8.8.5).

use crate::procedure::{Cx, Flow};
use crate::state::Feature;
use crate::vocabulary::{Card, Effect, Resources, Sites, SystemId, words};

/// Puts a Civilisation card's tokens and Nodes on its System.
pub(super) fn settle(cx: &mut Cx<'_>, card: &Card, at: SystemId) -> Flow {
    let (Some(level), Some(disc)) = (card.level, cx.disc_at(at)) else { return Ok(()) };
    if level == 0 {
        cx.set("8.8.5.1", at, Feature::Tokens(card.tokens))?;
        return cx.instruct("8.8.5.1", format!("Put {} on {at}.", card.tokens));
    }
    let nodes = in_priority_order(disc.sites, level);
    develop(cx, at, level, nodes)
}

/// Sets up a card's Civilisation, and does nothing else that the card says: no player has found it (15.3.5.5).
pub(super) fn settle_unmet(cx: &mut Cx<'_>, card: &Card, at: SystemId) -> Flow {
    settle(cx, card, at)?;
    card.effects.iter().try_for_each(|effect| match *effect {
        Effect::Civilisation(level, nodes) => settle_with(cx, at, level, nodes),
        Effect::Ratings(ratings) => cx.set("8.8.5.3", at, Feature::Ratings(Some(ratings))),
        _ => Ok(()),
    })
}

/// For a card that names its Civilisation's Nodes.
pub(super) fn settle_with(cx: &mut Cx<'_>, at: SystemId, level: u8, wanted: Resources) -> Flow {
    let sites = cx.disc_at(at).map(|disc| disc.sites).unwrap_or_default();
    let add = |nodes: Resources, node: Resources| if sites.hold(nodes + node) { nodes + node } else { nodes };
    develop(cx, at, level, wanted.each().map(|kind| kind.times(1)).fold(Resources::NONE, add))
}

fn develop(cx: &mut Cx<'_>, at: SystemId, level: u8, nodes: Resources) -> Flow {
    cx.set("8.8.5.2", at, Feature::Nodes(nodes))?;
    cx.set("8.8.5.2", at, Feature::Civilisation(level))?;
    let tokens = words::count(level, "Warp token");
    cx.instruct("8.8.5.2", format!("Put {tokens} on {at}, with Nodes for {nodes}."))
}

/// Production first, on Open Sites too, then Research, then Culture (8.8.5.2).
fn in_priority_order(sites: Sites, count: u8) -> Resources {
    let capacity = sites.typed + Resources::new(sites.open, 0, 0);
    capacity.each().take(count.into()).map(|kind| kind.times(1)).sum()
}
