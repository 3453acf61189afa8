//! Rival Ships kept on a console, as Research or as Contraband.
//!
//! The counter says how many there are. For a Faction with a Fleet that takes them, marks say whose.

use super::fleets::fleet_cards;
use crate::chapters::economy::building::build::offer_free_ships;
use crate::procedure::{Cx, Flow, Origins, Prompt, roster};
use crate::state::{Counter, Mark, State, Until, granted};
use crate::vocabulary::{EconomyRule, FactionId, Rule, Topic};

fn origins_mark(by: FactionId) -> Mark {
    Mark::new(by, "claimed-ships")
}

fn newly_claimed(by: FactionId) -> Mark {
    Mark::new(by, "claimed-this-turn")
}

/// Whose the claimed Ships are. Those entered by hand are not among them.
fn known_origins(state: &State, by: FactionId) -> Origins {
    Origins::read(state, origins_mark(by), state.counter(by, Counter::ClaimedShips))
}

fn keeps_origins(state: &State, by: FactionId) -> bool {
    fleet_cards(state, by).any(|(_, card)| card.economy.contains(&EconomyRule::TakesClaimedShips))
}

/// Every mark that could now say whose Ships a player holds, on the console or in a Fleet.
pub(crate) fn origin_marks(state: &State, by: FactionId) -> Vec<Mark> {
    let console = keeps_origins(state, by).then(|| origins_mark(by));
    let fleets = state.groups_of(by).filter_map(|(group, _)| Some(roster(state, group)?.1));
    let rivals = || state.players().iter().map(|player| player.faction).filter(move |&it| it != by);
    console.into_iter().chain(fleets).flat_map(|mark| rivals().map(move |it| mark.on_rival(it))).collect()
}

/// Claims a Ship of one of these Rivals. One that pays as Research can do so only in a later turn.
pub(crate) fn claim_ship(cx: &mut Cx<'_>, rule: Rule, by: FactionId, from: &[FactionId]) -> Flow {
    if keeps_origins(cx, by) {
        let options = from.iter().map(|&rival| cx.player_option(rival)).collect();
        let prompt = Prompt::new(by, Topic::WhoseShip, rule, "Whose Ship do you claim?");
        if let Some(rival) = cx.choose(prompt, options)? {
            cx.peek(|state| known_origins(state, by)).with(rival, 1).write(cx, rule, origins_mark(by))?;
        }
    }
    cx.count(rule, by, Counter::ClaimedShips, 1)?;
    match cx.peek(|state| granted(state, by, &EconomyRule::ClaimedShipsPayResearch)) {
        Some(_) => cx.mark(rule, newly_claimed(by), Until::TurnEnds),
        None => Ok(()),
    }
}

/// Gives claimed Ships back to their owners, those of unknown origin first.
pub(super) fn give_up_claimed(cx: &mut Cx<'_>, rule: Rule, by: FactionId, count: u16) -> Flow {
    let (known, kept) = (known_origins(cx, by), cx.counter(by, Counter::ClaimedShips).saturating_sub(count));
    let prompt = Prompt::new(by, Topic::WhoseShip, rule, "Whose Ship do you give up?");
    let going = known.total().saturating_sub(kept);
    known.without_picked(cx, &prompt, going, None)?.write(cx, rule, origins_mark(by))?;
    cx.count(rule, by, Counter::ClaimedShips, -i32::from(count))
}

/// Takes claimed Ships off the console for a Fleet, and gives `crew` with them. By default they add Factions.
pub(super) fn take_claimed(
    cx: &mut Cx<'_>,
    rule: Rule,
    by: FactionId,
    count: u16,
    mut crew: Origins,
) -> Flow<Origins> {
    let (mut known, held) = (known_origins(cx, by), cx.counter(by, Counter::ClaimedShips));
    for taken in 0..count {
        let has_unknown = known.total() < held.saturating_sub(taken);
        let seated = cx.players().iter().map(|player| player.faction);
        let mut rivals: Vec<FactionId> =
            seated.filter(|&it| it != by && (has_unknown || known.count(it) > 0)).collect();
        rivals.sort_by_key(|&it| (known.count(it) == 0, crew.count(it)));
        // When every Ship joins, the order does not matter.
        if count == held && !has_unknown {
            rivals.truncate(1);
        }
        let options = rivals.into_iter().map(|rival| cx.player_option(rival)).collect();
        if let Some(rival) =
            cx.choose(Prompt::new(by, Topic::WhoseShip, rule, "Whose Ship joins?"), options)?
        {
            (known, crew) = (known.without_one(rival), crew.with(rival, 1));
        }
    }
    known.write(cx, rule, origins_mark(by))?;
    cx.count(rule, by, Counter::ClaimedShips, -i32::from(count)).map(|()| crew)
}

/// The claimed Ships that a player can spend as Research now.
pub(super) fn claimed_research(state: &State, by: FactionId) -> u16 {
    granted(state, by, &EconomyRule::ClaimedShipsPayResearch).map_or(0, |_| {
        state.counter(by, Counter::ClaimedShips).saturating_sub(state.marked(newly_claimed(by)))
    })
}

pub(super) fn spend_as_research(cx: &mut Cx<'_>, by: FactionId, count: u16) -> Flow {
    let card = |cx: &Cx<'_>, rule: &EconomyRule| cx.peek(|state| granted(state, by, rule));
    let Some(source) = card(cx, &EconomyRule::ClaimedShipsPayResearch).filter(|_| count > 0) else {
        return Ok(());
    };
    cx.count(source.rule, by, Counter::ClaimedShips, -i32::from(count))?;
    card(cx, &EconomyRule::ShipPerClaimedShipSpent).map_or(Ok(()), |it| offer_free_ships(cx, it, count))
}
