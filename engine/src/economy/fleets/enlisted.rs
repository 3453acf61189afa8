//! Claimed Rival Ships that serve in a Fleet. They go back to their owners' Supplies when they leave it.

use super::regroup::room_in;
use crate::economy::claimed::take_claimed;
use crate::economy::origins::Origins;
use crate::economy::rules::EconomyRule;
use crate::procedure::{Cx, Flow, Prompt};
use crate::{Change, Counter, FactionId, Group, Mark, Rule, Side, State, words};

const ENLISTED: &str = "enlisted-ships";

/// The card of a Fleet that takes claimed Ships, and the mark that says whose they are.
pub(crate) fn roster(state: &State, fleet: Group) -> Option<(Rule, Mark)> {
    let card = state.fleet_card(fleet).filter(|it| it.economy.contains(&EconomyRule::TakesClaimedShips))?;
    Some((card.rule(), Mark::new(fleet.owner, ENLISTED).on_card(card.id)))
}

/// Whose Ships are in a Fleet, its owner's last.
pub(crate) fn crew(state: &State, fleet: Group) -> Origins {
    let size = state.group_size(fleet);
    let rivals = roster(state, fleet).map(|(_, mark)| Origins::read(state, mark, size)).unwrap_or_default();
    let own = size - rivals.total();
    rivals.with(fleet.owner, own)
}

/// Moves claimed Ships from the console into a Fleet.
pub(crate) fn enlist_claimed_ships(cx: &mut Cx<'_>, fleet: Group, ships: u16) -> Flow {
    let Some((rule, mark)) = roster(cx, fleet) else { return Ok(()) };
    let ships = ships.min(room_in(cx, fleet)).min(cx.counter(fleet.owner, Counter::ClaimedShips));
    let before = crew(cx, fleet);
    let after = take_claimed(cx, rule, fleet.owner, ships, before)?;
    cx.place_ships(rule, fleet, ships)?;
    after.write(cx, rule, mark)?;
    cx.note(rule, format!("The Fleet holds {}.", after.in_words(cx)))
}

/// Has `chooser` say whose Ships are the `count` that a Fleet is about to lose.
pub(crate) fn lose_enlisted(cx: &mut Cx<'_>, chooser: Side, fleet: Group, count: u16) -> Flow {
    let Some((rule, mark)) = roster(cx, fleet) else { return Ok(()) };
    let prompt = Prompt::new(chooser, "whose-ship", rule, format!("Whose Ship does the {rule} lose?"));
    crew(cx, fleet).without_picked(cx, &prompt.at(fleet.at), count, None)?.write(cx, rule, mark)
}

/// Takes off the map the Rivals' Ships among the `count` that are about to leave a Fleet. Gives their number.
pub(crate) fn release_enlisted(cx: &mut Cx<'_>, fleet: Group, count: u16) -> Flow<u16> {
    let Some((rule, mark)) = roster(cx, fleet) else { return Ok(0) };
    let before = crew(cx, fleet);
    let prompt = Prompt::new(fleet.owner, "whose-ship", rule, format!("Whose Ship leaves the {rule}?"));
    let after = before.clone().without_picked(cx, &prompt.at(fleet.at), count, Some(fleet.owner))?;
    after.write(cx, rule, mark)?;
    let mut released: u16 = 0;
    for rival in before.factions().filter(|&it| it != fleet.owner && before.count(it) > after.count(it)) {
        let count = before.count(rival) - after.count(rival);
        cx.record(rule, Change::ShipsRemoved { group: fleet, count })?;
        cx.instruct(rule, format!("Give the {} back {}.", cx.side_name(rival), words::count(count, "Ship")))?;
        released += count;
    }
    Ok(released)
}

/// Has a Fleet's owner confirm whose Ships it holds, or say afresh.
pub(crate) fn check_crew(cx: &mut Cx<'_>, fleet: Group) -> Flow {
    let Some((rule, mark)) = roster(cx, fleet) else { return Ok(()) };
    let ask = |topic: &str, text: String| Prompt::new(fleet.owner, topic, rule, text).at(fleet.at);
    let recorded = crew(cx, fleet);
    let text = format!("Does the {rule} hold {}?", recorded.in_words(cx));
    if cx.confirm(ask("crew-is-right", text), true)? {
        return Ok(());
    }
    let mut rivals = Origins::default();
    for rival in
        cx.players().iter().map(|it| it.faction).filter(|&it| it != fleet.owner).collect::<Vec<FactionId>>()
    {
        let text = format!("How many of its Ships come from the {}?", cx.side_name(rival));
        let count =
            cx.number(ask("enlisted", text), 0..=recorded.total() - rivals.total(), recorded.count(rival))?;
        rivals = rivals.with(rival, count);
    }
    rivals.write(cx, rule, mark)
}

/// Forgets whose Ships were in a Fleet that a correction has taken off the map.
pub(crate) fn forget_lost_crews(cx: &mut Cx<'_>, owner: FactionId) -> Flow {
    let is_in_play =
        |mark: &Mark| cx.groups_of(owner).any(|(it, _)| cx.fleet_card(it).map(|it| it.id) == mark.card);
    let own = cx.marks().map(|(mark, _)| mark).filter(|it| it.name == ENLISTED && it.owner == owner.into());
    let lost: Vec<Mark> = own.filter(|mark| !is_in_play(mark)).collect();
    lost.into_iter().try_for_each(|mark| cx.unmark("12.1.5", mark))
}
