//! Conquest, its spoils and its tribute.

use super::alliance::conquest_mark;
use super::cards;
use crate::procedure::{Cx, Flow};
use crate::{
    Agreement, Change, FactionId, Feature, IncomeItem, Resource, Resources, Rule, State, SystemId, Until,
};

const TRIBUTE: &str = "Paying Tribute";

/// Steps in when a player would take Control of another's Home System, which stays its owner's.
/// False if the ordinary rules apply.
pub(crate) fn take_home(cx: &mut Cx<'_>, by: FactionId, at: SystemId) -> Flow<bool> {
    let owner = cx.home_owner(at).filter(|&it| cx.config.dominion_war && it != by && cx.is_playing(it));
    let Some(owner) = owner else { return Ok(false) };
    let is_rebuilt = cx.are_allied(by, owner);
    let rule = if is_rebuilt { "Assistance Rebuilding" } else { "Control of Home Systems" };
    cx.set(rule, at, Feature::Control(Some(owner)))?;
    if is_rebuilt {
        cx.instruct(rule, format!("{at} takes a Control Node of the {}.", cx.side_name(owner)))?;
    } else if !cx.is_conquered(owner) {
        conquer(cx, by, owner, at)?;
    }
    Ok(true)
}

fn conquer(cx: &mut Cx<'_>, by: FactionId, victim: FactionId, home: SystemId) -> Flow {
    let (name, loser) = (cx.side_name(by).to_owned(), cx.side_name(victim).to_owned());
    cx.note("Conquest", format!("The {name} Conquer the {loser}."))?;
    cx.instruct(
        "Conquest",
        format!("Put a Control Node of the {name} on {home}. The {loser} still Control it."),
    )?;
    cards::discard_all(cx, "Peace at a Price".into(), victim)?;
    cx.mark("Conquest", conquest_mark(victim, by), Until::Removed)?;
    for Agreement { from, holder, .. } in cx.agreements().to_vec() {
        if (from == victim || holder == victim) && cx.are_allied(from, holder) {
            cx.record("Peace at a Price", Change::AgreementReturned { from, holder })?;
        }
    }
    cards::draw_resistance_hand(cx, victim)?;
    let held = cx.reserves(victim);
    hand_over_half(cx, "The Spoils of Victory".into(), victim, by, held)
}

/// A Conquered player gives up half of what they have just generated.
pub(crate) fn pay_tribute(cx: &mut Cx<'_>, payer: FactionId, generated: Resources) -> Flow {
    match cx.conqueror(payer) {
        Some(conqueror) => hand_over_half(cx, TRIBUTE.into(), payer, conqueror, generated),
        None => Ok(()),
    }
}

/// The tribute that a player would pay and receive, given what each player generates.
pub(crate) fn tribute_items(
    state: &State,
    faction: FactionId,
    generated: impl Fn(FactionId) -> Resources,
) -> impl Iterator<Item = IncomeItem> {
    let concerns =
        move |&(payer, conqueror): &(FactionId, FactionId)| faction == payer || faction == conqueror;
    state.conquests().filter(concerns).map(move |(payer, conqueror)| {
        let (way, other) = if payer == faction { ("to", conqueror) } else { ("from", payer) };
        let source = format!("tribute {way} the {}", state.side_name(other));
        IncomeItem {
            is_deducted: payer == faction,
            ..IncomeItem::new(TRIBUTE, source, half_of(generated(payer)))
        }
    })
}

/// Of each Resource, rounded up.
fn half_of(whole: Resources) -> Resources {
    Resource::ALL.into_iter().map(|kind| kind.times(whole[kind].div_ceil(2))).sum()
}

fn hand_over_half(cx: &mut Cx<'_>, rule: Rule, from: FactionId, to: FactionId, whole: Resources) -> Flow {
    let half = half_of(whole);
    cx.note(rule, format!("The {} give the {} {half}.", cx.side_name(from), cx.side_name(to)))?;
    cx.spend(rule, from, half)?;
    cx.gain(rule, to, half)
}
