//! The two ways out of a Conquest: an Ally's Ships, and Rebellion.

use super::alliance::conquest_mark;
use super::{cards, conquest};
use crate::procedure::{Cx, Flow, Prompt};
use crate::{FactionId, Rule, Stage, State, SystemId, economy, words};

/// A garrison of more Ships than this prevents Rebellion.
const WEAK_GARRISON: u16 = 3;
const REBELS_HIT_ON: u8 = 4;

/// Run after every action: Conquers a Home System that has changed hands, and Liberates one that Allies Occupy.
pub(crate) fn settle_homes(cx: &mut Cx<'_>) -> Flow {
    if !cx.config.dominion_war || matches!(cx.stage, Stage::SetUp | Stage::Over) {
        return Ok(());
    }
    let homes: Vec<(FactionId, SystemId)> = cx.players.iter().map(|it| (it.faction, it.home)).collect();
    for &(owner, home) in &homes {
        if let Some(holder) = cx.peek(|state| state.system(home)?.control) {
            conquest::take_home(cx, holder, home)?;
        }
        if cx.is_conquered(owner) {
            cards::forget_lost_fleets(cx, owner)?;
        }
    }
    // Freeing one player can open the way to freeing those whom they have Conquered.
    while let Some((freed, conqueror, home)) = homes.iter().find_map(|&(owner, home)| {
        let conqueror = cx.conqueror(owner)?;
        is_relieved(cx, owner, conqueror, home).then_some((owner, conqueror, home))
    }) {
        liberate(cx, "Liberation".into(), freed, conqueror, home)?;
    }
    Ok(())
}

/// While the Conqueror is Conquered too, only Rebellion frees their victim (The Conqueror Conquered).
fn is_relieved(state: &State, owner: FactionId, conqueror: FactionId, home: SystemId) -> bool {
    let is_held = |state: &State| state.is_held_by_allies(owner, home.into());
    // A stale Home System is worth a check only if the record has an Ally there.
    !state.is_playing(conqueror) || (!state.is_conquered(conqueror) && state.peek(is_held) && is_held(state))
}

fn liberate(cx: &mut Cx<'_>, rule: Rule, freed: FactionId, conqueror: FactionId, home: SystemId) -> Flow {
    let name = cx.side_name(freed).to_owned();
    cx.note(rule, format!("The {name} are Liberated."))?;
    cx.instruct(rule, format!("Put the Control Node of the {name} back on {home}."))?;
    cards::discard_all(cx, rule, freed)?;
    cx.unmark(rule, conquest_mark(freed, conqueror))?;
    let research_nodes = cx.system(home).map_or(0, |system| system.nodes.research);
    (0..research_nodes).try_for_each(|_| economy::capture_project(cx, freed, conqueror))
}

/// At the end of a Conqueror's Command Phase, each player whom they hold weakly may Rebel.
pub(crate) fn offer_rebellions(cx: &mut Cx<'_>, conqueror: FactionId) -> Flow {
    let victims: Vec<FactionId> = cx.conquests().filter(|it| it.1 == conqueror).map(|it| it.0).collect();
    victims.into_iter().try_for_each(|victim| offer_rebellion(cx, victim, conqueror))
}

fn offer_rebellion(cx: &mut Cx<'_>, rebel: FactionId, conqueror: FactionId) -> Flow {
    let Some(home) = cx.home(rebel) else { return Ok(()) };
    let garrison = cx.ships_in(conqueror, home);
    let ask = |topic: &str, text: String| Prompt::new(rebel, topic, "Rebellion", text).at(home);
    let text =
        format!("The {} have {} at {home}. Rebel?", cx.side_name(conqueror), words::count(garrison, "Ship"));
    if garrison > WEAK_GARRISON || !cx.confirm(ask("rebel", text), true)? {
        return Ok(());
    }
    let text = format!("Roll for each Ship: {REBELS_HIT_ON}+ destroys it.");
    for _ in 0..cx.roll_hits(ask("rebellion", text), garrison, REBELS_HIT_ON)? {
        economy::give_up_ship(cx, "Rebellion".into(), conqueror, home.into())?;
    }
    if cx.owners_in(home).into_iter().any(|owner| cx.are_adversaries(rebel, owner)) {
        cx.note("Rebellion", format!("Adversary Ships still Orbit {home}, so the Rebellion fails."))
    } else {
        liberate(cx, "Rebellion".into(), rebel, conqueror, home)
    }
}
