//! What Exploration cards do to Ships, Resources, research, trade and Rivals, and the tests that they set.

use super::deck::trading_allies;
use super::scene::Scene;
use crate::chapters::{economy, movement, round};
use crate::procedure::{Choice, Cx, Flow, Pause, Price, Prompt};
use crate::state::{
    Agreement, Change, Counter, Feature, Group, Holding, Mark, RULES_IGNORED, Stage, State, Until, Value,
};
use crate::vocabulary::{
    CardId, Deck, Drawn, FactionId, Resource, Resources, Rule, Sector, SystemId, Test, Topic, Track,
};

/// Keeps the list of exchanges short enough to choose from.
const MOST_EXCHANGED: u16 = 4;

pub(super) fn holds(cx: &mut Cx<'_>, scene: &Scene, test: Test) -> Flow<bool> {
    let Scene { by, rule, .. } = *scene;
    match test {
        Test::Survived => Ok(cx.ships_in(by, scene.at) > 0),
        Test::Hit => Ok(scene.tally > 0),
        Test::Diplomacy => passes_diplomacy(cx, rule, by, scene.difficulty),
        Test::DiePlusAscendancy(needed) => reaches(cx, rule, by, needed.into()),
        Test::DieAboveAscendancy => {
            let ascendancy = cx.ascendancy(by);
            Ok(roll_against(cx, scene, format!("Ascendancy {ascendancy}"))? > ascendancy)
        }
        Test::DieAboveNodes(kind) => {
            let count = economy::nodes_controlled(cx, by)[kind];
            Ok(roll_against(cx, scene, format!("your {count} {kind} Nodes"))? > count)
        }
        Test::DieBelowNodes(kind) => {
            let count = economy::nodes_controlled(cx, by)[kind];
            Ok(roll_against(cx, scene, format!("your {count} {kind} Nodes"))? < count)
        }
        Test::WarpIcons(needed) => Ok(cx.warp_icons(by) >= needed),
        Test::Upgraded => Ok(cx.counter(by, Counter::Weapons) > 0 || cx.counter(by, Counter::Shields) > 0),
        Test::TradesWith(faction) => Ok(by == faction || cx.trades_with(by, faction)),
    }
}

fn roll_against(cx: &mut Cx<'_>, scene: &Scene, what: String) -> Flow<u16> {
    cx.roll_one(scene.prompt(Topic::CardRoll, format!("Roll for {} against {what}.", scene.rule)))
        .map(u16::from)
}

/// 8.8.3.1.
pub(super) fn passes_diplomacy(cx: &mut Cx<'_>, rule: Rule, by: FactionId, difficulty: u8) -> Flow<bool> {
    reaches(cx, rule, by, u16::from(difficulty) + 1)
}

/// Whether a die plus Ascendancy comes to `needed`.
pub(super) fn reaches(cx: &mut Cx<'_>, rule: Rule, by: FactionId, needed: u16) -> Flow<bool> {
    let ascendancy = cx.ascendancy(by);
    let text = format!("Roll for {rule}: the die plus Ascendancy {ascendancy} must reach {needed}.");
    let face = cx.roll_one(Prompt::new(by, Topic::CardRoll, rule, text))?;
    let total = ascendancy.saturating_add(face.into());
    let verdict = if total >= needed { "reaches" } else { "falls short of" };
    cx.note(rule, format!("{face} + Ascendancy {ascendancy} = {total}, which {verdict} {needed}."))?;
    Ok(total >= needed)
}

/// Gives the losses.
pub(super) fn brave(cx: &mut Cx<'_>, scene: &Scene, owner: FactionId, at: SystemId) -> Flow<u16> {
    scene.hazard.map_or(Ok(0), |level| movement::brave_card_hazard(cx, scene.rule, level, owner, at))
}

pub(super) fn brave_around(cx: &mut Cx<'_>, scene: &Scene) -> Flow {
    for at in std::iter::once(scene.at).chain(cx.neighbouring_systems(scene.at)) {
        for owner in cx.owners_in(at) {
            brave(cx, scene, owner, at)?;
        }
    }
    Ok(())
}

/// Gives the survivors.
pub(super) fn roll_per_ship(cx: &mut Cx<'_>, scene: &Scene) -> Flow<u16> {
    let destroys_on = cx.ascendancy(scene.by).min(6) as u8 + 1;
    for (group, count) in cx.own_groups_in(scene.by, scene.at) {
        let text = format!("Roll for {}: each {destroys_on}+ destroys one.", cx.ships_name(group, count));
        let lost = cx.roll_hits(scene.prompt(Topic::CardRoll, text), count, destroys_on)?;
        cx.remove_ships(scene.rule, group, lost)?;
    }
    Ok(cx.ships_in(scene.by, scene.at))
}

fn ship_option(state: &State, group: Group) -> (Choice, Group) {
    let key = group.fleet.map_or_else(|| state.sector_key(group.at), |side| side.to_string());
    let label = format!("{} in {}", state.ships_name(group, 1), state.sector_name(group.at));
    (Choice::new(key, label).at(group.at), group)
}

pub(super) fn destroy_one(cx: &mut Cx<'_>, scene: &Scene) -> Flow {
    let options = cx.own_groups_in(scene.by, scene.at).iter().map(|it| ship_option(cx, it.0)).collect();
    let group = cx.choose(scene.prompt(Topic::LoseShip, "Which Ship is destroyed?"), options)?;
    group.map_or(Ok(()), |group| cx.remove_ships(scene.rule, group, 1))
}

pub(super) fn destroy_all(cx: &mut Cx<'_>, scene: &Scene) -> Flow {
    let groups: Vec<(Group, u16)> = cx.groups_in(scene.at.into()).collect();
    groups.into_iter().try_for_each(|(group, count)| cx.remove_ships(scene.rule, group, count))
}

pub(super) fn place(cx: &mut Cx<'_>, scene: &Scene, owner: FactionId) -> Flow {
    let count = economy::ships_in_supply(cx, owner).min(1);
    cx.place_ships(scene.rule, Group::loose(owner, scene.at), count)
}

pub(super) fn enter_warp(cx: &mut Cx<'_>, scene: &Scene) -> Flow {
    let mut groups = cx.own_groups_in(scene.by, scene.at).into_iter();
    groups.try_for_each(|(group, count)| movement::put_at_warp(cx, scene.rule, group, count).map(drop))
}

pub(super) fn gather(cx: &mut Cx<'_>, scene: &Scene, most: u8) -> Flow {
    for left in (1..=most).rev() {
        let elsewhere = cx.groups_of(scene.by).filter(|(it, _)| it.at != scene.at.into() && !it.is_at_warp());
        let options = elsewhere.map(|(group, _)| ship_option(cx, group)).collect();
        let text = format!("Bring a Ship to {}? Up to {left} may come.", scene.at);
        let Some(group) = cx.choose_or_decline(scene.prompt(Topic::GatherShip, text), "No more", options)?
        else {
            break;
        };
        cx.move_ships(scene.rule, group, Group::loose(scene.by, scene.at), 1)?;
    }
    Ok(())
}

pub(super) fn swap_ships(cx: &mut Cx<'_>, scene: &Scene) -> Flow {
    let here: Sector = scene.at.into();
    let held = cx.groups().filter(|(group, _)| !group.is_at_warp()).map(|(group, _)| group.at);
    let mut sectors: Vec<Sector> = held.chain(cx.cubes()).filter(|&at| at != here).collect();
    sectors.sort();
    sectors.dedup();
    let options = sectors.into_iter().map(|at| cx.sector_option(at)).collect();
    let Some(there) =
        cx.choose(scene.prompt(Topic::SwapWith, "Swap places with the Ships in which Sector?"), options)?
    else {
        return Ok(());
    };
    let leaving = cx.own_groups_in(scene.by, here).into_iter().map(|it| (it, there));
    let moves: Vec<((Group, u16), Sector)> =
        leaving.chain(cx.groups_in(there).map(|it| (it, here))).collect();
    for ((from, count), at) in moves {
        cx.move_ships(scene.rule, from, Group { at, ..from }, count)?;
    }
    if cx.has_cube(there) && !cx.has_cube(here) {
        cx.record(scene.rule, Change::CubeMoved { from: there, to: here })?;
    }
    cx.instruct(
        scene.rule,
        format!("Swap the Ships in {} with those in {}.", scene.at, cx.sector_name(there)),
    )
}

pub(super) fn travel(cx: &mut Cx<'_>, scene: &Scene) -> Flow {
    let groups = cx.own_groups_in(scene.by, scene.at);
    let going = movement::RollCall::new(scene.by, Topic::Travellers, scene.rule).ships(
        cx,
        &groups,
        "travel to a new System",
    )?;
    movement::fling(cx, scene.rule, scene.by, &going)
}

pub(super) fn lose(cx: &mut Cx<'_>, scene: &Scene, count: u16) -> Flow {
    if count == 0 {
        return Ok(());
    }
    let held = cx.reserves(scene.by);
    let prompt = scene.prompt(Topic::LoseResource, "Lose which Resource?");
    let lost = economy::pick_resources(cx, &prompt, held, count)?;
    cx.spend(scene.rule, scene.by, lost)
}

pub(super) fn exchange(cx: &mut Cx<'_>, scene: &Scene, most: u16) -> Flow {
    let held = economy::purse(cx, scene.by);
    let option = |(given, taken): (Resources, Resources)| {
        let key = format!("{} for {}", given.letters(), taken.letters());
        (Choice::new(key, format!("{given} for {taken}")), (given, taken))
    };
    let options = Resource::ALL
        .into_iter()
        .flat_map(|kind| offers_for(kind, most.min(MOST_EXCHANGED)))
        .filter(|&(given, _)| held.covers(given))
        .map(option)
        .collect();
    let prompt = scene.prompt(Topic::ExchangeResources, "Exchange Resources?");
    let Some((given, taken)) = cx.choose_or_decline(prompt, "Keep them", options)? else { return Ok(()) };
    economy::spend(cx, scene.rule, scene.by, given)?;
    cx.gain(scene.rule, scene.by, taken)
}

/// Each mix of up to `most` tokens of the other two kinds, with as many of `kind`.
fn offers_for(kind: Resource, most: u16) -> impl Iterator<Item = (Resources, Resources)> {
    let (one, other) = match kind {
        Resource::Production => (Resource::Research, Resource::Culture),
        Resource::Research => (Resource::Production, Resource::Culture),
        Resource::Culture => (Resource::Production, Resource::Research),
    };
    let mixes = (0..=most)
        .flat_map(move |first| (0..=most - first).map(move |it| one.times(first) + other.times(it)));
    mixes.filter(|given| !given.is_empty()).map(move |given| (given, kind.times(given.total())))
}

pub(super) fn half_price(state: &State, by: FactionId, track: Track) -> Option<u16> {
    economy::upgrade_cost(state, by, track).map(|research| research / 2)
}

pub(super) fn upgrade(cx: &mut Cx<'_>, scene: &Scene, track: Track, research: u16) -> Flow {
    economy::pay(cx, scene.by, &Price::resources(scene.rule, Resource::Research.times(research)))?;
    cx.count(scene.rule, scene.by, track.counter(), 1)
}

pub(super) fn advance_projects(cx: &mut Cx<'_>, scene: &Scene, most: u8) -> Flow {
    let takes_research = |cost: Option<Resources>| cost.is_none_or(|cost| cost.research > 0);
    let mut open: Vec<CardId> = cx
        .projects(scene.by)
        .filter(|(card, _)| takes_research(card.cost))
        .map(|(card, _)| card.id)
        .collect();
    for _ in 0..most {
        let mut options: Vec<(Choice, Option<CardId>)> =
            open.iter().map(|&card| (cx.card_option(card).0, Some(card))).collect();
        options.push((Choice::new("no", "No more"), None));
        let prompt = scene.prompt(Topic::AdvanceProject, "Put a Research on which Project?");
        let Some(card) = cx.choose(prompt, options)?.flatten() else { break };
        open.retain(|&it| it != card);
        economy::advance_project(cx, scene.rule, scene.by, card, 1)?;
    }
    Ok(())
}

fn draw_from(cx: &mut Cx<'_>, scene: &Scene, drawer: FactionId, of: FactionId) -> Flow<Option<CardId>> {
    let text = format!("Draw a card from the Advancement deck of the {}.", cx.side_name(of));
    let deck = economy::advancement_deck(cx, of);
    Ok(cx.draw_among(scene.ask(drawer, Topic::Advancement, text), Deck::Advancements, deck)?.map(Drawn::card))
}

pub(super) fn complete_from(cx: &mut Cx<'_>, scene: &Scene, of: FactionId) -> Flow {
    let card = draw_from(cx, scene, scene.by, of)?;
    card.map_or(Ok(()), |card| economy::complete_project(cx, scene.rule, scene.by, card))
}

fn deck_options(cx: &Cx<'_>, factions: Vec<FactionId>) -> Vec<(Choice, FactionId)> {
    let stocked = factions.into_iter().filter(|&it| !economy::advancement_deck(cx, it).is_empty());
    stocked.map(|faction| cx.player_option(faction)).collect()
}

pub(super) fn steal(cx: &mut Cx<'_>, scene: &Scene) -> Flow {
    let options = deck_options(cx, cx.rivals(scene.by));
    let prompt = scene.prompt(Topic::WhoseDeck, "Take an Advancement from whose deck?");
    cx.choose_or_decline(prompt, "Nobody's", options)?.map_or(Ok(()), |rival| complete_from(cx, scene, rival))
}

/// With no Rival left, the card comes from a Faction that is not in the game.
pub(super) fn swap_advancements(cx: &mut Cx<'_>, scene: &Scene) -> Flow {
    let mut factions = cx.rivals(scene.by);
    if factions.is_empty() {
        factions.extend(cx.catalogue.factions().iter().map(|it| it.id).filter(|&it| cx.player(it).is_none()));
    }
    let options = deck_options(cx, factions);
    let Some(other) =
        cx.choose(scene.prompt(Topic::WhoseDeck, "Draw from whose Advancement deck?"), options)?
    else {
        return Ok(());
    };
    for (drawer, of) in [(scene.by, other), (other, scene.by)] {
        if cx.is_playing(drawer)
            && let Some(card) = draw_from(cx, scene, drawer, of)?
            && cx.confirm(
                scene.ask(drawer, Topic::Develop, format!("Develop {}?", cx.card_name(card))),
                false,
            )?
        {
            economy::start_project(cx, scene.rule, drawer, card)?;
        }
    }
    Ok(())
}

fn face_up(state: &State, wanted: impl Fn(&Agreement) -> bool) -> Vec<Agreement> {
    state.consult(Value::Agreements);
    state.agreements().iter().copied().filter(|it| !it.exhausted && wanted(it)).collect()
}

/// The Rivals' Trade Agreements that a player holds.
pub(super) fn held(state: &State, holder: FactionId) -> Vec<Agreement> {
    face_up(state, |it| it.holder == holder)
}

fn give_back(cx: &mut Cx<'_>, scene: &Scene, agreements: Vec<Agreement>) -> Flow {
    agreements.into_iter().try_for_each(|it| {
        cx.record(scene.rule, Change::AgreementReturned { from: it.from, holder: it.holder })
    })
}

pub(super) fn lose_all(cx: &mut Cx<'_>, scene: &Scene) -> Flow {
    let agreements = held(cx, scene.by);
    give_back(cx, scene, agreements)?;
    trading_allies(cx, scene.by)
        .into_iter()
        .try_for_each(|ally| economy::discard(cx, scene.rule, scene.by, ally))
}

pub(super) fn revoke_all(cx: &mut Cx<'_>, scene: &Scene) -> Flow {
    let agreements = face_up(cx, |it| it.from == scene.by);
    give_back(cx, scene, agreements)
}

pub(super) fn exhaust_all(cx: &mut Cx<'_>, scene: &Scene) -> Flow {
    for agreement in held(cx, scene.by) {
        cx.record(scene.rule, Change::AgreementHeld(Agreement { exhausted: true, ..agreement }))?;
    }
    let mut allies = trading_allies(cx, scene.by).into_iter();
    allies.try_for_each(|ally| cx.hold(scene.rule, scene.by, ally, Some(Holding::Exhausted)))
}

pub(super) fn summit(cx: &mut Cx<'_>, scene: &Scene) -> Flow {
    let mut unmet = cx.rivals(scene.by);
    while !unmet.is_empty() {
        let options = unmet.iter().map(|&rival| cx.player_option(rival)).collect();
        let prompt = scene.prompt(Topic::TradeWith, "Exchange Trade Agreements with whom?");
        let Some(rival) = cx.choose_or_decline(prompt, "Nobody else", options)? else { break };
        unmet.retain(|&it| it != rival);
        offer(cx, scene, scene.by, rival)?;
        offer(cx, scene, rival, scene.by)?;
    }
    Ok(())
}

fn offer(cx: &mut Cx<'_>, scene: &Scene, from: FactionId, holder: FactionId) -> Flow {
    if cx.agreement(holder, from).is_some_and(|it| it.exhausted) {
        return Ok(());
    }
    let options = economy::agreements_in_hand(cx, from);
    let text = format!("Give which Trade Agreement to the {}?", cx.side_name(holder));
    let Some(card) = cx.choose_or_decline(scene.ask(from, Topic::GiveAgreement, text), "None", options)?
    else {
        return Ok(());
    };
    let text = format!("Accept Trade Agreement {card} from the {}?", cx.side_name(from));
    if cx.agreement(holder, from).is_some()
        || cx.confirm(scene.ask(holder, Topic::AcceptAgreement, text), true)?
    {
        economy::give_agreement(cx, scene.rule, from, card, holder)?;
    }
    Ok(())
}

/// That Faction if it is a Rival, or else the player to the right.
fn named_or_right(state: &State, by: FactionId, faction: FactionId) -> Option<FactionId> {
    if state.rivals(by).contains(&faction) { Some(faction) } else { state.player_to_right(by) }
}

pub(super) fn confront(cx: &mut Cx<'_>, scene: &Scene, faction: FactionId) -> Flow {
    named_or_right(cx, scene.by, faction).map_or(Ok(()), |rival| place(cx, scene, rival))
}

pub(super) fn colonise(cx: &mut Cx<'_>, scene: &Scene) -> Flow {
    let Some(rival) = cx.player_to_right(scene.by) else { return Ok(()) };
    economy::free_control_node(cx, rival)?;
    cx.set(scene.rule, scene.at, Feature::Control(Some(rival)))
}

pub(super) fn fling(cx: &mut Cx<'_>, scene: &Scene) -> Flow {
    let groups = cx.own_groups_in(scene.by, scene.at);
    cx.player_to_right(scene.by).map_or(Ok(()), |pilot| movement::fling(cx, scene.rule, pilot, &groups))
}

pub(super) fn pilot(cx: &mut Cx<'_>, scene: &Scene) -> Flow {
    let groups = cx.own_groups_in(scene.by, scene.at);
    cx.player_to_right(scene.by)
        .map_or(Ok(()), |pilot| movement::pilot_from_warp(cx, scene.rule, pilot, &groups))
}

pub(super) fn command(cx: &mut Cx<'_>, scene: &Scene, most: u8) -> Flow {
    let rivals = cx.rivals(scene.by);
    let opposite = rivals.get(rivals.len().saturating_sub(1) / 2..=rivals.len() / 2).unwrap_or_default();
    let options = opposite.iter().map(|&rival| cx.player_option(rival)).collect();
    let Some(pilot) =
        cx.draw_lots(scene.prompt(Topic::Opposite, "Who counts as sitting opposite?"), options)?
    else {
        return Ok(());
    };
    let ignored = Mark::new(scene.by, RULES_IGNORED);
    cx.mark(scene.rule, ignored, Until::TurnEnds)?;
    movement::lend_commands(cx, scene.rule, pilot, scene.group, most)?;
    cx.unmark(scene.rule, ignored)
}

pub(super) fn swap_systems(cx: &mut Cx<'_>, scene: &Scene, faction: FactionId) -> Flow {
    let Some(rival) = named_or_right(cx, scene.by, faction) else { return Ok(()) };
    let colonies = |owner: FactionId| -> Vec<SystemId> {
        cx.controlled_by(owner).map(|system| system.id).filter(|&it| cx.home_owner(it).is_none()).collect()
    };
    let sides = [(scene.by, rival, colonies(scene.by)), (rival, scene.by, colonies(rival))];
    if sides.iter().any(|(_, _, systems)| systems.is_empty()) {
        return cx.note(scene.rule, "Both players need a System besides a Home System, so nothing happens.");
    }
    for (giver, taker, systems) in sides {
        let options = systems.into_iter().map(|system| cx.sector_option(system)).collect();
        let text = format!("Which System goes to the {}?", cx.side_name(taker));
        if let Some(system) = cx.choose(scene.ask(giver, Topic::Cede, text), options)? {
            cx.set(scene.rule, system, Feature::Control(Some(taker)))?;
        }
    }
    Ok(())
}

/// Ends the drawer's turn, or hands it to a player who has yet to take theirs.
pub(super) fn end_turn(cx: &mut Cx<'_>, scene: &Scene) -> Flow {
    if !matches!(cx.stage, Stage::Turn(side, _) if side == scene.by.into()) {
        return Ok(());
    }
    let is_waiting =
        |&rival: &FactionId| cx.turn_cards.iter().any(|it| it.holder == rival.into() && !it.played);
    let options = cx.rivals(scene.by).into_iter().filter(is_waiting).map(|it| cx.player_option(it)).collect();
    match cx.choose(scene.prompt(Topic::SwapTurnWith, "Exchange Turn Order cards with whom?"), options)? {
        Some(rival) => round::swap_turn_cards(cx, scene.rule, scene.by, rival)?,
        None => round::end_turn(cx)?,
    }
    Err(Pause::CutShort)
}
