//! Claimed Rival Ships that serve in a Fleet.

use super::regroup::room_in;
use crate::procedure::{Cx, Flow, Prompt};
use crate::{Change, Counter, FactionId, Group, Mark, Rule, State, Until};

/// Counts those that have joined. Casualties may since have made them fewer.
const ENLISTED: &str = "enlisted-ships";

fn enlisted(state: &State, fleet: Group) -> Option<(Rule, Mark)> {
    state.fleet_card(fleet).map(|card| (card.rule(), Mark::new(fleet.owner, ENLISTED).on_card(card.id)))
}

/// Moves claimed Ships from the console into a Fleet.
pub(crate) fn enlist_claimed_ships(cx: &mut Cx<'_>, fleet: Group, ships: u16) -> Flow {
    let Some((rule, mark)) = enlisted(cx, fleet) else { return Ok(()) };
    let ships: u16 = ships.min(room_in(cx, fleet)).min(cx.counter(fleet.owner, Counter::ClaimedShips));
    cx.count(rule, fleet.owner, Counter::ClaimedShips, -i32::from(ships))?;
    cx.place_ships(rule, fleet, ships)?;
    cx.record(
        rule,
        Change::Marked { mark, count: cx.marked(mark).saturating_add(ships), until: Until::Removed },
    )
}

/// Of the Ships that have just left a Fleet of `size`, returns the Rivals' to their owners' Supplies.
pub(crate) fn release_enlisted(cx: &mut Cx<'_>, fleet: Group, left: u16, size: u16) -> Flow {
    let Some((rule, mark)) = enlisted(cx, fleet).filter(|(_, mark)| cx.marked(*mark) > 0) else {
        return Ok(());
    };
    let (joined, text) = (cx.marked(mark), "How many of the Ships that have left the Fleet are Rivals'?");
    let likely: u16 = if left == size { joined } else { 0 };
    let released: u16 = cx.number(
        Prompt::new(fleet.owner, "enlisted", rule, text).at(fleet.at),
        0..=joined.min(left),
        likely,
    )?;
    cx.remove_ships(rule, Group { fleet: None, ..fleet }, released)?;
    let count: u16 = if left == size { 0 } else { joined - released };
    cx.record(rule, Change::Marked { mark, count, until: Until::Removed })
}

/// A Fleet that has Disbanded by its losses leaves it to the players to pick out the Rivals' Ships.
pub(crate) fn forget_lost_fleets(cx: &mut Cx<'_>, owner: FactionId) -> Flow {
    let own =
        cx.marks().map(|(mark, _)| mark).filter(|mark| mark.name == ENLISTED && mark.owner == owner.into());
    let cards = own.filter_map(|mark| Some((mark, cx.catalogue.card(mark.card?)?)));
    let lost = cards.filter(|(_, card)| card.side.is_none_or(|side| cx.fleet(owner, side).is_none()));
    for (mark, rule) in lost.map(|(mark, card)| (mark, card.rule())).collect::<Vec<(Mark, Rule)>>() {
        cx.unmark(rule, mark)?;
        cx.instruct(
            rule,
            "Return any Rival Ship that outlived the Fleet to its owner, and correct the count.",
        )?;
    }
    Ok(())
}
