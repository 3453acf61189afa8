//! Setting up a Dominion War: the Alliances, their seats, their colonies and their Nodes.

use super::trade;
use crate::chapters::dominion::gamma;
use crate::chapters::dominion::gamma::{draw_from_stack, point_out_sealed_ends};
use crate::chapters::{economy, movement};
use crate::procedure::{Choice, Cx, Flow, Prompt};
use crate::state::{Alliance, Change, Feature, Ghost, Lane, Placement, State, Until, red_seats_mark};
use crate::vocabulary::{
    Area, Config, Deck, Disc, DiscKind, DiscRule, FactionId, LaneId, PointMm, Resource, Rule, Side, SystemId,
    Topic, tally, words,
};

/// The players that a Dominion War needs.
pub const FEWEST_AT_WAR: usize = 4;
const FORMING: &str = "Forming the Alliances";
/// From a Home System to the table's edge: room for its colonies on either hand.
const MARGIN_MM: f64 = 110.0;
/// The room that each player gets round a table with no edge.
const FRONTAGE_MM: f64 = 650.0;
const COLONIES: &str = "Building Civilisations";
/// A link that needs more lanes than this is left to the players.
const MOST_LINK_LANES: usize = 10;
/// Bounds the discs put back, should the table keep turning up Phenomena.
const MOST_REDRAWS: usize = 30;
const BUILDING_NODES: &str = "Building Nodes";
const AT_HOME: u16 = 3;
const ABROAD: u16 = 9;

#[derive(Clone, Copy, PartialEq)]
enum Selection {
    AsSeated,
    AtTable,
    ByLot,
}

/// Deals the Alliance Selection cards, and seats each Alliance together.
pub(crate) fn form_alliances(cx: &mut Cx<'_>) -> Flow {
    let players: Vec<FactionId> = cx.players.iter().map(|player| player.faction).collect();
    let options = vec![
        (Choice::new("seated", "As we sit: the first half against the rest"), Selection::AsSeated),
        (Choice::new("table", "We draw Alliance Selection cards"), Selection::AtTable),
        (Choice::new("app", "The app draws for us"), Selection::ByLot),
    ];
    let prompt = Prompt::new(Side::Independent, Topic::Alliances, FORMING, "How are the Alliances formed?");
    if let Some(selection) = cx.choose(prompt, options)?.filter(|&it| it != Selection::AsSeated) {
        let mut dealt = deal(cx, &players, selection)?;
        dealt.sort_by_key(|(alliance, _)| *alliance);
        let count = tally(dealt.iter().filter(|it| it.0 == Alliance::Red));
        cx.record(FORMING, Change::Reseated(dealt.into_iter().map(|it| it.1).collect()))?;
        cx.record(FORMING, Change::Marked { mark: red_seats_mark(), count, until: Until::Removed })?;
    }
    Alliance::BOTH.into_iter().try_for_each(|alliance| {
        let names: Vec<&str> = cx.members(alliance).map(|member| cx.side_name(member)).collect();
        let text = format!("The {alliance} Alliance sits together, clockwise: {}.", words::list(&names));
        cx.instruct(FORMING, text)
    })
}

/// The deck has as many Red cards as Blue, so with an odd number of players one is left over.
fn deal(cx: &mut Cx<'_>, players: &[FactionId], selection: Selection) -> Flow<Vec<(Alliance, FactionId)>> {
    let mut deck = Alliance::BOTH.map(|it| vec![it; players.len().div_ceil(2)]).concat();
    let mut dealt: Vec<(Alliance, FactionId)> = Vec::new();
    for &player in players {
        let prompt = Prompt::new(player, Topic::Alliance, FORMING, "Which Alliance Selection card is drawn?");
        let option = |key: String, card: Alliance| (Choice::new(key.to_lowercase(), card.to_string()), card);
        let drawn = if selection == Selection::ByLot {
            let cards = deck.iter().enumerate().map(|(index, &it)| option(format!("{it}-{index}"), it));
            cx.draw_lots(prompt, cards.collect())?
        } else {
            let colours = Alliance::BOTH.into_iter().filter(|it| deck.contains(it));
            cx.choose(prompt, colours.map(|it| option(it.to_string(), it)).collect())?
        };
        let index = deck.iter().position(|&card| Some(card) == drawn);
        dealt.extend(index.map(|index| (deck.remove(index), player)));
    }
    Ok(dealt)
}

/// Places for the Home Systems, clockwise and evenly spread along the table's edge.
pub(crate) fn war_homes(config: &Config, players: usize) -> Vec<PointMm> {
    let open_table = FRONTAGE_MM * players as f64 / std::f64::consts::PI + 2.0 * MARGIN_MM;
    let area = config.area.unwrap_or(Area::Circle { centre: PointMm(0, 0), diameter_mm: open_table as u16 });
    let at_margin = |degrees: i16| {
        let outwards = (0..u16::MAX).step_by(5).map(|mm| area.centre().towards(degrees, mm));
        outwards.take_while(|&at| area.depth_mm(at) >= MARGIN_MM).last().unwrap_or(area.centre())
    };
    // The first seat is in a corner, which leaves the most room on a square table.
    let mut rim: Vec<PointMm> = (90..450).map(at_margin).collect();
    let reach_mm = |index: &usize| rim.get(*index).map_or(0, |at| at.distance_mm(area.centre()) as i64);
    let corner = (0..90).max_by_key(reach_mm).unwrap_or(0);
    rim.rotate_left(corner);
    let mut walked_mm: f64 = 0.0;
    let steps = rim.iter().zip(rim.iter().cycle().skip(1));
    let walk: Vec<(f64, PointMm)> = steps
        .map(|(&at, &next)| {
            let before_mm = walked_mm;
            walked_mm += at.distance_mm(next);
            (before_mm, at)
        })
        .collect();
    let seat = |index: usize| walk.iter().find(|it| it.0 >= walked_mm * index as f64 / players as f64);
    (0..players).map(|index| seat(index).map_or(area.centre(), |it| it.1)).collect()
}

/// Everything between placing the Home Systems and dealing the starting assets.
pub(crate) fn build_civilisations(cx: &mut Cx<'_>, players: &[FactionId]) -> Flow {
    players.iter().try_for_each(|&player| found_colonies(cx, player))?;
    let pairs: Vec<(FactionId, FactionId)> =
        players.iter().filter_map(|&player| Some((player, cx.player_to_right(player)?))).collect();
    let (allied, opposed): (Vec<_>, Vec<_>) = pairs.into_iter().partition(|it| cx.are_allied(it.0, it.1));
    for (rule, pairs) in [("Connecting Each Alliance", allied), ("Connecting Adversaries", opposed)] {
        pairs.into_iter().try_for_each(|(player, right)| connect(cx, rule.into(), player, right))?;
    }
    players.iter().try_for_each(|&player| build_starting_nodes(cx, player))?;
    trade::exchange_agreements(cx, players)
}

fn centre(state: &State) -> PointMm {
    state.config.area.unwrap_or(Area::MAT).centre()
}

fn place_of(state: &State, system: SystemId) -> PointMm {
    state.system_mm(system).unwrap_or_default()
}

fn distance_mm(state: &State, system: SystemId, to: PointMm) -> i64 {
    place_of(state, system).distance_mm(to) as i64
}

/// A lane with room for a disc at its end, pointing as nearly at `aim` as it can.
fn open_lane(state: &State, from: SystemId, sectors: u8, aim: PointMm) -> Option<Ghost> {
    let ghost = Ghost::bare(state.next_lane_id(), from, sectors, true);
    let degrees = place_of(state, from).degrees_to(aim);
    let still = state.point_lane(&ghost, degrees, false);
    Some(Ghost { suggestion: still.or_else(|| state.point_lane(&ghost, degrees, true))?, ..ghost })
}

/// The lane that reaches one of `targets` with the least swinging.
fn closing_lane(state: &State, from: SystemId, sectors: u8, targets: &[SystemId]) -> Option<Ghost> {
    let ghost = Ghost::bare(state.next_lane_id(), from, sectors, false);
    let found = state.connections_to(&ghost, |to| targets.contains(&to));
    Some(Ghost { suggestion: found.into_iter().min_by_key(|it| it.0)?.1, ..ghost })
}

fn roll_lane(cx: &mut Cx<'_>, rule: Rule, player: FactionId) -> Flow<u8> {
    cx.roll_lane_die(Prompt::new(player, Topic::LaneDie, rule, "Roll the Space Lane die."))
}

/// The players may point an open lane elsewhere, but not change what a lane joins.
fn lay(cx: &mut Cx<'_>, rule: Rule, player: FactionId, ghost: &Ghost) -> Flow<LaneId> {
    let to = ghost.suggestion.to;
    let end = to.map(|to| format!(" to {to}")).unwrap_or_default();
    let text = format!("Lay a lane of {} Sectors from {}{end}.", ghost.sectors, ghost.from);
    let prompt = Prompt::new(player, Topic::PlaceLane, rule, text);
    let allowed = |_: &State, given: Placement| if given.to == to { given } else { ghost.suggestion.clone() };
    let placement = movement::ask_place_keeping_access(cx, player.into(), &prompt, ghost, allowed)?;
    placement.changes(&cx.layout(), ghost).into_iter().try_for_each(|change| cx.record(rule, change))?;
    // Laying a disc points this out by itself.
    if placement != ghost.suggestion && !ghost.with_disc {
        point_out_sealed_ends(cx)?;
    }
    Ok(ghost.id)
}

/// Draws until a planet comes up. Phenomena go back into the stack.
pub(super) fn draw_planet(
    cx: &mut Cx<'_>,
    rule: Rule,
    player: FactionId,
    beside: SystemId,
) -> Flow<Option<SystemId>> {
    let (deck, is_planet): (Deck, fn(&Disc) -> bool) =
        (cx.stack_for(beside), |it| it.kind == DiscKind::Planet);
    let prompt =
        Prompt::new(player, Topic::Disc, rule, format!("Draw from the {deck} until you get a planet."));
    for _ in 0..MOST_REDRAWS {
        match draw_from_stack(cx, prompt.clone().at(beside), deck, is_planet)? {
            Some(drawn) if !cx.catalogue.disc(drawn).is_some_and(is_planet) => {
                cx.record(rule, Change::MixedIn { deck, name: drawn.into() })?
            }
            drawn => return Ok(drawn),
        }
    }
    Ok(None)
}

/// Four Colonised planets round the Home System: one towards each neighbour, and the others between them.
pub(super) fn found_colonies(cx: &mut Cx<'_>, player: FactionId) -> Flow {
    let (Some(home), rule) = (cx.home(player), Rule::from(COLONIES)) else { return Ok(()) };
    let home_of =
        |neighbour: Option<FactionId>| place_of(cx, neighbour.and_then(|it| cx.home(it)).unwrap_or(home));
    let neighbours = [cx.player_to_right(player), cx.player_to_left(player)].map(home_of);
    let beside = |at: PointMm| PointMm::from(at.point().lerp(centre(cx).point(), 0.75));
    let aims = [neighbours, neighbours.map(beside)].concat();
    for aim in aims.into_iter().take(cx.free_lane_slots(home)) {
        let sectors = roll_lane(cx, rule, player)?;
        let Some(ghost) = open_lane(cx, home, sectors, aim) else {
            cx.note("8.6.7", format!("There is no room for another System beside {home}."))?;
            continue;
        };
        let lane = lay(cx, rule, player, &ghost)?;
        let Some(planet) = draw_planet(cx, rule, player, home)? else { return run_out(cx, lane) };
        movement::lay_disc(cx, rule, lane, planet)?;
        cx.set(rule, planet, Feature::Control(Some(player)))?;
    }
    if cx.is_in_gamma(home) { attach_wormhole(cx, player) } else { Ok(()) }
}

fn run_out(cx: &mut Cx<'_>, lane: LaneId) -> Flow {
    cx.note("8.6.8", "No such System disc is left.")?;
    cx.record("8.6.8", Change::LaneRemoved { id: lane })
}

/// Idran joins the player's System nearest the centre, with Bajor pointing on inwards.
fn attach_wormhole(cx: &mut Cx<'_>, player: FactionId) -> Flow {
    let Some(idran) = cx.wormhole_end(true).filter(|&it| !cx.is_on_map(it)) else { return Ok(()) };
    let (rule, aim): (Rule, PointMm) = ("Gamma Quadrant".into(), centre(cx));
    let sectors = roll_lane(cx, rule, player)?;
    let own = nearest_first(cx, cx.controlled_by(player).map(|it| it.id).collect(), aim);
    match own.into_iter().find_map(|from| open_lane(cx, from, sectors, aim)) {
        Some(ghost) => {
            lay(cx, rule, player, &ghost).and_then(|lane| movement::lay_disc(cx, rule, lane, idran))
        }
        None => gamma::set_up_wormhole(cx),
    }
}

/// Those that can take another lane.
fn nearest_first(state: &State, mut systems: Vec<SystemId>, to: PointMm) -> Vec<SystemId> {
    systems.retain(|&system| state.free_lane_slots(system) > 0);
    systems.sort_by_key(|&system| distance_mm(state, system, to));
    systems
}

/// Where a player's links begin and end: their own Systems or, from the Gamma Quadrant, Bajor.
fn gateways(state: &State, player: FactionId) -> Vec<SystemId> {
    match state.home(player).filter(|&home| state.is_in_gamma(home)) {
        Some(_) => Vec::from_iter(state.wormhole_end(false).filter(|&bajor| state.is_on_map(bajor))),
        None => state.controlled_by(player).map(|system| system.id).collect(),
    }
}

/// Lays lanes and Unexplored Systems from a player's Systems until one reaches their neighbour's.
pub(super) fn connect(cx: &mut Cx<'_>, rule: Rule, player: FactionId, neighbour: FactionId) -> Flow {
    let mut own = gateways(cx, player);
    for _ in 0..MOST_LINK_LANES {
        let targets = nearest_first(cx, gateways(cx, neighbour), centre(cx));
        let aim_of = |state: &State, from: SystemId| {
            let places = targets.iter().map(|&target| place_of(state, target));
            places.min_by_key(|&at| distance_mm(state, from, at))
        };
        own.retain(|&system| cx.free_lane_slots(system) > 0 && !targets.is_empty());
        own.sort_by_key(|&from| aim_of(cx, from).map(|aim| distance_mm(cx, from, aim)));
        if own.is_empty() {
            break;
        }
        let sectors = roll_lane(cx, rule, player)?;
        if let Some(ghost) = own.iter().find_map(|&from| closing_lane(cx, from, sectors, &targets)) {
            return lay(cx, rule, player, &ghost).map(drop);
        }
        let onward = own.iter().find_map(|&from| open_lane(cx, from, sectors, aim_of(cx, from)?));
        let Some(ghost) = onward else { continue };
        match lay_unexplored(cx, rule, player, &ghost)? {
            Some(system) => own.push(system),
            None => break,
        }
    }
    let (name, other) = (cx.side_name(player), cx.side_name(neighbour));
    cx.instruct(
        rule,
        format!("The app finds no room to link the {name} and the {other}. Lay that link by hand."),
    )
}

fn lay_unexplored(cx: &mut Cx<'_>, rule: Rule, player: FactionId, ghost: &Ghost) -> Flow<Option<SystemId>> {
    let lane = lay(cx, rule, player, ghost)?;
    let prompt = Prompt::new(player, Topic::Disc, rule, "Draw a System disc.").at(ghost.from);
    let is_ordinary: fn(&Disc) -> bool = |disc| disc.kind != DiscKind::Hub && !disc.has(DiscRule::Conduit);
    let Some(system) = draw_from_stack(cx, prompt, Deck::Discs, is_ordinary)? else {
        return run_out(cx, lane).map(|()| None);
    };
    movement::lay_disc(cx, rule, lane, system)?;
    cx.set(rule, system, Feature::Unexplored(true))?;
    if cx.system(system).is_some_and(|it| it.is_planet()) {
        cx.instruct(rule, format!("Put an Exploration card face down on {system}."))?;
    }
    Ok(Some(system))
}

/// The larger Alliance shares out as many Nodes as the smaller one builds.
fn nodes_abroad(state: &State, player: FactionId) -> u16 {
    let Some(alliance) = state.alliance(player) else { return ABROAD };
    let [own, other] = [alliance, alliance.other()].map(|side| tally(state.members(side)).max(1));
    ((AT_HOME + ABROAD) * own.min(other) / own).saturating_sub(AT_HOME)
}

pub(super) fn build_starting_nodes(cx: &mut Cx<'_>, player: FactionId) -> Flow {
    let colonies: Vec<SystemId> =
        cx.controlled_by(player).map(|system| system.id).filter(|&it| cx.home(player) != Some(it)).collect();
    let count = nodes_abroad(cx, player);
    let text = format!(
        "The {} build {} beside their Home System.",
        cx.side_name(player),
        words::count(count, "Node")
    );
    cx.note(BUILDING_NODES, text)?;
    let left = build(cx, player, &colonies, count)?;
    if left > 0
        && let Some(annexed) = annex(cx, player, &colonies)?
    {
        build(cx, player, &[annexed], left)?;
    }
    Ok(())
}

/// Gives the number that found no Site.
fn build(cx: &mut Cx<'_>, player: FactionId, systems: &[SystemId], count: u16) -> Flow<u16> {
    let sites = systems.iter().filter_map(|&it| Some(cx.disc_at(it)?.sites.total()));
    let fills_every_site = sites.fold(0, u16::saturating_add) <= count;
    for left in (1..=count).rev() {
        let pairs = Resource::ALL.into_iter().flat_map(|kind| systems.iter().map(move |&at| (at, kind)));
        let mut fitting: Vec<(SystemId, Resource)> =
            pairs.filter(|&(at, kind)| economy::has_site_for(cx, player, at, kind)).collect();
        let has_own_site = |&(at, kind): &(SystemId, Resource)| {
            cx.system(at).is_some_and(|system| system.nodes[kind] < system.disc.sites.typed[kind])
        };
        // A Site that takes only one kind, and is sure to be filled, is not worth a question.
        if let Some(&forced) = fitting.iter().find(|it| fills_every_site && has_own_site(it)) {
            fitting = vec![forced];
        }
        let option = |(at, kind): (SystemId, Resource)| {
            (Choice::new(format!("{kind} at {at}"), format!("{kind} Node at {at}")).at(at), (at, kind))
        };
        let prompt =
            Prompt::new(player, Topic::StartingNode, BUILDING_NODES, format!("Place a Node: {left} left."));
        let Some((at, kind)) = cx.choose(prompt, fitting.into_iter().map(option).collect())? else {
            return Ok(left);
        };
        economy::add_node(cx, BUILDING_NODES.into(), at, kind, None)?;
    }
    Ok(0)
}

/// Takes an Unexplored System next to the player's own, for the Nodes left over.
fn annex(cx: &mut Cx<'_>, player: FactionId, colonies: &[SystemId]) -> Flow<Option<SystemId>> {
    let mut beside: Vec<SystemId> = colonies.iter().flat_map(|&it| cx.neighbouring_systems(it)).collect();
    beside.retain(|&it| cx.system(it).is_some_and(|system| system.unexplored));
    beside.sort();
    beside.dedup();
    let options = beside.into_iter().map(|system| cx.sector_option(system)).collect();
    let prompt =
        Prompt::new(player, Topic::Annex, BUILDING_NODES, "Which Unexplored System takes your other Nodes?");
    let annexed = match cx.choose(prompt, options)? {
        Some(chosen) if cx.system(chosen).is_some_and(|it| !it.is_planet()) => {
            replace_with_planet(cx, player, chosen)?
        }
        chosen => chosen,
    };
    let Some(system) = annexed else {
        let text = format!("The {} have nowhere to put their other Nodes.", cx.side_name(player));
        return cx.note(BUILDING_NODES, text).map(|()| None);
    };
    cx.set(BUILDING_NODES, system, Feature::Unexplored(false))?;
    cx.set(BUILDING_NODES, system, Feature::Control(Some(player)))?;
    Ok(annexed)
}

fn replace_with_planet(cx: &mut Cx<'_>, player: FactionId, old: SystemId) -> Flow<Option<SystemId>> {
    let Some(new) = draw_planet(cx, BUILDING_NODES.into(), player, old)? else { return Ok(None) };
    let lanes: Vec<(LaneId, Lane)> = cx.lanes_at(old).map(|(id, lane)| (id, *lane)).collect();
    cx.instruct(BUILDING_NODES, format!("Replace {old} with {new}."))?;
    cx.record(BUILDING_NODES, Change::SystemPlaced { system: new, mm: cx.system_mm(old) })?;
    let renamed = |end: SystemId| if end == old { new } else { end };
    for (id, lane) in lanes {
        let lane = Lane { from: renamed(lane.from), to: lane.to.map(renamed), ..lane };
        cx.record(BUILDING_NODES, Change::LaneSet { id, lane })?;
    }
    cx.record(BUILDING_NODES, Change::SystemRemoved { system: old }).map(|()| Some(new))
}
