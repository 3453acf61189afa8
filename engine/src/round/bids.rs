//! Bidding for Turn Order (6.1.1).

use crate::procedure::{Cx, Flow, Prompt};
use crate::{Choice, FactionId, Resource, Resources, RuleOption, State, Tracked, economy};

/// Bids are listed up to this, to keep the list short.
const HIGHEST_BID: u16 = 40;

pub(super) type Bid = (FactionId, Resources);

fn are_bids_taken(state: &State) -> bool {
    state.config.tracks(Tracked::Resources)
        && !state.is_official(RuleOption::RandomTurnOrder)
        && !state.config.dominion_war
}

/// In last round's Turn Order (6.1.1.2).
pub(super) fn take_bids(cx: &mut Cx<'_>) -> Flow<Vec<Bid>> {
    let mut bids: Vec<Bid> = Vec::new();
    if !are_bids_taken(cx) {
        return Ok(bids);
    }
    for player in cx.turn_order() {
        if !cx.is_playing(player) || !cx.has_first_contact(player) {
            continue;
        }
        let is_free = |total: &u16| *total == 0 || bids.iter().all(|(_, bid)| bid.total() != *total);
        let option = |total: u16| {
            (Choice::new(total, if total == 0 { "Nothing".to_owned() } else { total.to_string() }), total)
        };
        let options: Vec<(Choice, u16)> =
            (0..=economy::purse(cx, player).total().min(HIGHEST_BID)).filter(is_free).map(option).collect();
        let prompt = Prompt::new(player, "bid", "6.1.1.2", "How many Resources do you bid for Turn Order?");
        let total = cx.choose(prompt, options)?.unwrap_or(0);
        let bid = split_bid(cx, player, total)?;
        economy::spend(cx, "6.1.1".into(), player, bid)?;
        bids.push((player, bid));
    }
    Ok(bids)
}

fn split_bid(cx: &mut Cx<'_>, player: FactionId, total: u16) -> Flow<Resources> {
    let (mut left, mut bid) = (economy::purse(cx, player), Resources::NONE);
    for kind in Resource::ALL {
        let (owed, held) = (total.saturating_sub(bid.total()), std::mem::take(&mut left[kind]));
        let prompt = Prompt::new(
            player,
            "bid-share",
            "6.1.1.1",
            format!("How much of your bid of {total} is {kind}?"),
        );
        bid[kind] = cx.number(prompt, owed.saturating_sub(left.total())..=owed.min(held), owed)?;
    }
    Ok(bid)
}
