//! A Cube's Invasion (15.4.1) of the planet that the players describe.

use super::{clear_scene, look};
use crate::chapters::borg::activation::Activation;
use crate::chapters::borg::tech;
use crate::chapters::{combat, dominion};
use crate::procedure::{Choice, Cx, Flow, Pause, Prompt};
use crate::state::{Change, Feature, Starbase, State, Status, System, Tally, Until};
use crate::vocabulary::{
    CombatRule, Does, Effect, FactionId, Ratings, Resource, Resources, Rule, Sector, Sites, SystemId, Topic,
    When,
};

const RULE: &str = "15.4.1";
/// More of one kind than any planet has Sites.
const MOST_NODES: u16 = 9;

/// Invades the planet that a Cube is at, if it is at one that it can Assimilate (15.2.5).
pub(in crate::chapters::borg) fn assimilate(cx: &mut Cx<'_>, activation: &Activation, cube: Sector) -> Flow {
    let is_over_planet = match activation.is_over_planet {
        Some(told) => told,
        None => {
            let text = "Is the Cube at a Developed planet that has no Spire?";
            cx.confirm(look(Topic::CubeAtPlanet, "15.2.5", text), false)?
        }
    };
    if !is_over_planet {
        return Ok(());
    }
    let prompt = look(Topic::InvadedSystem, RULE, "The Cube Invades. Which System is it?");
    let Some(at) = name_planet(cx, &prompt, cx.nameable_planets())? else { return Ok(()) };
    describe(cx, at)?;
    tech::offer_interruption(cx)?;
    let before = cx.systems.get(&at).cloned();
    cx.record(Rule::TOLD, Change::CubeMoved { from: cube, to: at.into() })?;
    let invasion = combat::cube_invades(cx, at, activation.activator, activation.is_slow);
    if let (Some(before), Ok(()) | Err(Pause::CutShort)) = (before, &invasion) {
        count_losses(cx, &before)?;
    }
    invasion?;
    if cx.has_cube(at.into()) {
        cx.record(Rule::TOLD, Change::CubeMoved { from: at.into(), to: cube })?;
    }
    clear_scene(cx)
}

/// Has the players name one of these planets, or one that the app lacks, and puts it on the record.
pub(crate) fn name_planet(
    cx: &mut Cx<'_>,
    prompt: &Prompt,
    planets: Vec<SystemId>,
) -> Flow<Option<SystemId>> {
    let listed = planets.into_iter().map(|it| (Choice::new(it, it.as_str()), Some(it)));
    let options = listed.chain([(Choice::new("other", "One that is not listed"), None)]).collect();
    let system = match cx.choose(prompt.clone(), options)?.flatten() {
        Some(system) => system,
        None => {
            let typed = cx.text(look(Topic::SystemName, RULE, "What is it called?"))?.replace('#', "no. ");
            cx.catalogue.find_disc(&typed).map_or(SystemId::new(&typed), |disc| disc.name)
        }
    };
    if !cx.could_be_assimilated(system) {
        return cx.note(RULE, format!("{system} has a Spire, or is no planet.")).map(|()| None);
    }
    if !cx.is_on_map(system) {
        cx.record(Rule::TOLD, Change::SystemPlaced { system, mm: None })?;
    }
    Ok(Some(system))
}

#[derive(Clone, Copy)]
enum Holder {
    Player(FactionId),
    Civilisation(u8, Option<Ratings>),
}

fn describe(cx: &mut Cx<'_>, at: SystemId) -> Flow {
    let ask = |topic: Topic, text: String| look(topic, RULE, text);
    let holder = cx.choose(ask(Topic::InvadedHolder, format!("Who holds {at}?")), holders(cx, at))?;
    let (control, level, ratings) = match holder {
        Some(Holder::Civilisation(level, ratings)) => (None, level, ratings),
        Some(Holder::Player(player)) => (Some(player), 0, None),
        None => (None, 0, None),
    };
    let nodes = ask_nodes(cx, at)?;
    // Only a player who has left the game leaves a Starbase to the Independents (15.4.3.1).
    let may_have_base = control.is_some() || cx.players().iter().any(|it| it.status != Status::Playing);
    let has_base =
        may_have_base && cx.confirm(ask(Topic::InvadedStarbase, "Has it a Starbase?".to_owned()), false)?;
    let features = [
        Feature::Control(control),
        Feature::Civilisation(level),
        Feature::Ratings(ratings),
        Feature::Nodes(nodes),
        Feature::Starbase(has_base.then_some(Starbase { by: control })),
    ];
    features.into_iter().try_for_each(|feature| cx.set(Rule::TOLD, at, feature))?;

    let lenders = cx.playing().filter(|&it| has_rule(cx, it, |rule| rule.does == Does::LendsDie));
    for player in lenders.collect::<Vec<FactionId>>() {
        let text = format!("Is an Agent of the {} there?", cx.side_name(player));
        let is_there = cx.confirm(ask(Topic::InvadedAgent, text), false)?;
        cx.set(Rule::TOLD, at, Feature::Agents(player, is_there.into()))?;
    }
    let has_territory = |&it: &FactionId| has_rule(cx, it, |rule| rule.when.contains(&When::InTerritory));
    let Some(owner) = control.filter(has_territory) else { return Ok(()) };
    let prompt = ask(Topic::InvadedTerritory, "Is it Connected to their Home System?".to_owned());
    if cx.home(owner) == Some(at) || cx.confirm(prompt, true)? {
        cx.mark(Rule::TOLD, dominion::territory_mark(owner, at), Until::TurnEnds)?;
    }
    Ok(())
}

fn has_rule(state: &State, player: FactionId, wanted: fn(&CombatRule) -> bool) -> bool {
    state.peek(|state| state.cards_in_force(player).flat_map(|card| &card.combat).any(wanted))
}

/// Whoever the record last had there comes first.
fn holders(state: &State, at: SystemId) -> Vec<(Choice, Holder)> {
    let recorded = state.systems.get(&at).and_then(|it| it.control);
    let printed = state.disc_at(at).and_then(dominion::printed_ratings);
    let mut players: Vec<FactionId> = state.playing().collect();
    players.sort_by_key(|&it| Some(it) != recorded);
    let players = players.into_iter().map(|it| (Choice::new(it, state.side_name(it)), Holder::Player(it)));
    let levels = (1..=4).map(|level: u8| {
        let label = format!("An Independent Civilisation of level {level}");
        (Choice::new(format!("level-{level}"), label), Holder::Civilisation(level, printed))
    });
    let rated = state.catalogue.cards().iter().filter_map(|card| {
        let ratings =
            card.effects.iter().find_map(|it| if let Effect::Ratings(it) = it { Some(*it) } else { None });
        Some((Choice::new(card.id, card.title()), Holder::Civilisation(1, Some(ratings?))))
    });
    players.chain(levels).chain(rated).collect()
}

/// One choice among what its Sites can hold, the fullest first.
fn ask_nodes(cx: &mut Cx<'_>, at: SystemId) -> Flow<Resources> {
    let sites = cx.disc_at(at).map(|disc| disc.sites).unwrap_or_default();
    let option = |nodes: Resources| match nodes.is_empty() {
        true => (Choice::new("no", "None"), Some(nodes)),
        false => (Choice::new(nodes.letters(), nodes.to_string()), Some(nodes)),
    };
    let options =
        ways_to_fill(sites).into_iter().map(option).chain([(Choice::new("other", "Something else"), None)]);
    let prompt = look(Topic::InvadedNodes, RULE, format!("Which Resource Nodes stand on {at}?"));
    if let Some(nodes) = cx.choose(prompt, options.collect())?.flatten() {
        return Ok(nodes);
    }
    let count = |kind: Resource| {
        let prompt = look(Topic::NodeCount, RULE, format!("How many {kind} Nodes?"));
        Ok(kind.times(cx.number(prompt, 0..=MOST_NODES, 0)?))
    };
    Resource::ALL.into_iter().map(count).sum()
}

fn ways_to_fill(sites: Sites) -> Vec<Resources> {
    let counts = || (0..=sites.total().min(MOST_NODES)).rev();
    let all =
        counts().flat_map(|p| counts().flat_map(move |r| counts().map(move |c| Resources::new(p, r, c))));
    let mut ways: Vec<Resources> = all.filter(|&nodes| sites.hold(nodes)).collect();
    ways.sort_by_key(|nodes| std::cmp::Reverse(nodes.total()));
    ways
}

/// Takes what the planet has lost off its holder's tallies.
fn count_losses(cx: &mut Cx<'_>, before: &System) -> Flow {
    let Some((player, after)) = before.control.zip(cx.systems.get(&before.id)) else { return Ok(()) };
    let (nodes, lost_base) =
        (before.nodes - after.nodes, before.starbase.is_some() && after.starbase.is_none());
    let has_fallen = after.spire.is_some();
    let is_rivals_home = before.disc.home.is_some_and(|it| it != player);
    let others = [
        (Tally::Starbases, lost_base.into()),
        (Tally::Homes, (has_fallen && is_rivals_home).into()),
        (Tally::Systems, has_fallen.into()),
    ];
    for (tally, lost) in Resource::ALL.map(|kind| (Tally::Nodes(kind), nodes[kind])).into_iter().chain(others)
    {
        let lost = lost.min(cx.tally(player, tally));
        if lost > 0 {
            cx.record("15.4.1.1", Change::Tallied { player, tally, by: -i32::from(lost) })?;
        }
    }
    Ok(())
}
