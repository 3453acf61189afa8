//! Conquest: the ways into it, its spoils and tribute, and the ways out.

use serde::{Deserialize, Serialize};

use super::cards;
use crate::chapters::economy::IncomeItem;
use crate::chapters::movement::RollCall;
use crate::chapters::{economy, movement};
use crate::procedure::{Cx, Flow, Judged, Procedure, Prompt, Timing, require};
use crate::state::{Agreement, Change, Feature, Stage, State, Until, conquest_mark};
use crate::vocabulary::{FactionId, Resource, Resources, Rule, SystemId, Topic, words};

const TRIBUTE: &str = "Paying Tribute";
const NEUTRALITY: &str = "Declaring Neutrality";
/// A garrison of more Ships than this prevents Rebellion.
const WEAK_GARRISON: u16 = 3;
const REBELS_HIT_ON: u8 = 4;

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

/// The player is Conquered by an Adversary of the other Alliance's choice.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DeclareNeutrality {}

/// Those who are still free come first.
fn adversaries(state: &State, by: FactionId) -> Vec<FactionId> {
    let mut adversaries: Vec<FactionId> =
        state.playing().filter(|&it| state.are_adversaries(by, it)).collect();
    adversaries.sort_by_key(|&it| state.is_conquered(it));
    adversaries
}

impl Procedure for DeclareNeutrality {
    fn timing(&self, _: &State, _: FactionId) -> Timing {
        Timing::AnyTime
    }

    fn judge(&self, state: &State, by: FactionId) -> Judged {
        let name = state.side_name(by);
        require!(
            !adversaries(state, by).is_empty(),
            NEUTRALITY,
            "The {name} have no Adversary to submit to."
        );
        require!(!state.is_conquered(by), NEUTRALITY, "The {name} are Conquered already.");
        let has_home = state.home(by).is_some_and(|home| state.is_on_map(home));
        require!(has_home, NEUTRALITY, "The {name} have no Home System on the map.");
        Ok(())
    }

    fn perform(&self, cx: &mut Cx<'_>, by: FactionId) -> Flow {
        let adversaries = adversaries(cx, by);
        let Some((&speaker, home)) = adversaries.first().zip(cx.home(by)) else { return Ok(()) };
        let text = format!("Which of your Alliance Conquers the {}?", cx.side_name(by));
        let options = adversaries.iter().map(|&it| cx.player_option(it)).collect();
        let conqueror =
            cx.choose(Prompt::new(speaker, Topic::Conqueror, NEUTRALITY, text), options)?.unwrap_or(speaker);
        take_home(cx, conqueror, home)?;
        for _ in 0..cx.system(home).map_or(0, |system| system.nodes.research) {
            economy::capture_project(cx, conqueror, by)?;
        }
        send_garrison(cx, conqueror, home)
    }

    fn label(&self, _: &State, _: FactionId) -> String {
        "Declare Neutrality, and be Conquered".to_owned()
    }

    fn candidates(state: &State, by: FactionId) -> Vec<Self> {
        Vec::from_iter((state.config.dominion_war && !state.is_conquered(by)).then_some(Self {}))
    }
}

fn send_garrison(cx: &mut Cx<'_>, conqueror: FactionId, home: SystemId) -> Flow {
    let bases = cx.controlled_by(conqueror).filter(|system| cx.ships_in(conqueror, system.id) > 0);
    let options = bases.map(|system| cx.sector_option(system.id)).collect();
    let text = format!("Move Ships to {home} from which System?");
    let prompt = Prompt::new(conqueror, Topic::GarrisonFrom, NEUTRALITY, text);
    let Some(base) = cx.choose_or_decline(prompt, "From none", options)? else { return Ok(()) };
    let there = cx.own_groups_in(conqueror, base);
    let moving = RollCall::new(conqueror, Topic::GarrisonShips, NEUTRALITY)
        .with_fleet_topic(Topic::GarrisonFleet)
        .units(cx, there)?;
    movement::relocate(cx, NEUTRALITY.into(), &moving, home.into())
}

/// Run after every action: Conquers a Home System that has changed hands, and Liberates one that Allies Occupy.
pub(crate) fn settle_homes(cx: &mut Cx<'_>) -> Flow {
    if !cx.config.dominion_war || matches!(cx.stage, Stage::SetUp | Stage::Over) {
        return Ok(());
    }
    let homes: Vec<(FactionId, SystemId)> = cx.players.iter().map(|it| (it.faction, it.home)).collect();
    for &(owner, home) in &homes {
        if let Some(holder) = cx.peek(|state| state.system(home)?.control) {
            take_home(cx, holder, home)?;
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
    let ask = |topic: Topic, text: String| Prompt::new(rebel, topic, "Rebellion", text).at(home);
    let text =
        format!("The {} have {} at {home}. Rebel?", cx.side_name(conqueror), words::count(garrison, "Ship"));
    if garrison > WEAK_GARRISON || !cx.confirm(ask(Topic::Rebel, text), true)? {
        return Ok(());
    }
    let text = format!("Roll for each Ship: {REBELS_HIT_ON}+ destroys it.");
    for _ in 0..cx.roll_hits(ask(Topic::Rebellion, text), garrison, REBELS_HIT_ON)? {
        economy::give_up_ship(cx, "Rebellion".into(), conqueror, home.into())?;
    }
    if cx.owners_in(home).into_iter().any(|owner| cx.are_adversaries(rebel, owner)) {
        cx.note("Rebellion", format!("Adversary Ships still Orbit {home}, so the Rebellion fails."))
    } else {
        liberate(cx, "Rebellion".into(), rebel, conqueror, home)
    }
}
