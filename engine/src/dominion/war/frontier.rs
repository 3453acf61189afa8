//! The map that a Dominion War starts on: four colonies each, joined in a ring.

use crate::dominion::{draw_from_stack, point_out_sealed_ends};
use crate::procedure::{Cx, Flow, Prompt};
use crate::{
    Area, Change, Deck, Disc, DiscKind, DiscRule, FactionId, Feature, Ghost, LaneId, Placement, PointMm,
    Rule, State, SystemId, movement,
};

const COLONIES: &str = "Building Civilisations";
/// A link that needs more lanes than this is left to the players.
const MOST_LINK_LANES: usize = 10;
/// Bounds the discs put back, should the table keep turning up Phenomena.
const MOST_REDRAWS: usize = 30;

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
    cx.roll_lane_die(Prompt::new(player, "lane-die", rule, "Roll the Space Lane die."))
}

/// The players may point an open lane elsewhere, but not change what a lane joins.
fn lay(cx: &mut Cx<'_>, rule: Rule, player: FactionId, ghost: &Ghost) -> Flow<LaneId> {
    let to = ghost.suggestion.to;
    let end = to.map(|to| format!(" to {to}")).unwrap_or_default();
    let text = format!("Lay a lane of {} Sectors from {}{end}.", ghost.sectors, ghost.from);
    let prompt = Prompt::new(player, "place-lane", rule, text);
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
    let prompt = Prompt::new(player, "disc", rule, format!("Draw from the {deck} until you get a planet."));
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
    let (Some(home), rule) = (cx.home(player), Rule::new(COLONIES)) else { return Ok(()) };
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
        None => crate::dominion::set_up_wormhole(cx),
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
    let prompt = Prompt::new(player, "disc", rule, "Draw a System disc.").at(ghost.from);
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
