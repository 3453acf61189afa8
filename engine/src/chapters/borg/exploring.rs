//! Step IV: a new Space Lane, and a Connection or a new System at its end (15.3.5).

use super::moving::travel;
use super::plan::Heading;
use super::survey::{Prospects, Survey};
use crate::chapters::{dominion, exploration, movement, round};
use crate::procedure::{Choice, Cx, Flow, Prompt};
use crate::state::{Ghost, Placement, Player, State};
use crate::vocabulary::{FactionId, PointMm, RuleOption, Sector, Side, SystemId, Topic, words};

/// A Home System that gives no direction when it lies in the middle of the table.
const CENTRAL_HOME: &str = "Bajor";
const MOST_ROLLS: usize = 10;

pub(super) enum Explored {
    /// The lane joins two Systems, and the Cube has yet to move.
    Connected,
    /// Where the Cube now is, if it survived.
    Ended(Option<Sector>),
}

/// The Cube at `cube` explores from the System `from`, which it is in or passes through.
pub(super) fn explore(
    cx: &mut Cx<'_>,
    cube: Sector,
    from: SystemId,
    heading: Heading,
    activator: FactionId,
) -> Flow<Explored> {
    let (sectors, direction) = roll_lane(cx, from)?;
    if let Some((home, _)) = direction {
        cx.trace(
            "15.3.5.2",
            format!("The lane has {sectors} Sectors and points as nearly towards {home} as room allows."),
        )?;
    }
    let survey = Survey::new(cx, from, sectors, direction.map_or(0, |it| it.1));
    let proposal = survey.map(|survey| propose(cx, &survey, cube, heading, activator)).transpose()?;
    let Some(ghost) = proposal.flatten() else {
        cx.note("8.6.7", format!("There is no room to explore from {from}, so the move ends there."))?;
        return travel(cx, "15.3.5.1".into(), cube, from.into()).map(Explored::Ended);
    };
    match lay(cx, &ghost, activator)? {
        Some(_) => Ok(Explored::Connected),
        None => discover(cx, cube, &ghost).map(Explored::Ended),
    }
}

/// The length of an exploring Cube's lane, and its direction.
pub(super) fn roll_lane(cx: &mut Cx<'_>, from: SystemId) -> Flow<(u8, Option<Bearing>)> {
    let die = Prompt::new(Side::Borg, Topic::LaneLength, "15.3.5.1", "Roll the Space Lane die for the Cube.");
    Ok((cx.roll_lane_die(die.at(from))?, roll_direction(cx, from)?))
}

/// Lays the lane, with the activating player having the final say. Gives the System that it joins.
fn lay(cx: &mut Cx<'_>, ghost: &Ghost, activator: FactionId) -> Flow<Option<SystemId>> {
    let prompt = Prompt::new(activator, Topic::BorgLane, "15.3.5.1", describe(cx, ghost, &ghost.suggestion));
    let allowed = |state: &State, given: Placement| Placement {
        to: given.to.filter(|&to| to != ghost.from && state.is_on_map(to)),
        ..given
    };
    let placement = movement::ask_place_keeping_access(cx, activator.into(), &prompt, ghost, allowed)?;
    cx.instruct("15.3.5.1", describe(cx, ghost, &placement))?;
    for change in placement.changes(&cx.layout(), ghost) {
        cx.record("15.3.5.1", change)?;
    }
    // Laying a disc points this out by itself.
    if placement != ghost.suggestion && (placement.to.is_some() || !ghost.with_disc) {
        dominion::point_out_sealed_ends(cx)?;
    }
    Ok(placement.to)
}

/// What the rules would lay, or none if the lane would only be abandoned.
fn propose(
    cx: &mut Cx<'_>,
    survey: &Survey,
    cube: Sector,
    heading: Heading,
    activator: FactionId,
) -> Flow<Option<Ghost>> {
    let best = survey.best_connections(cx, &mut Prospects::new(cube), heading).into_iter();
    let options = best.filter_map(|it| Some((cx.sector_option(it.to?).0, it))).collect();
    let tie = Prompt::new(activator, Topic::BorgTie, "15.3.1.2", "A tie: which System does the lane join?");
    let Some(connection) = cx.choose(tie.at(survey.ghost.from), options)? else {
        return propose_system(cx, survey);
    };
    if survey.pointed.to.is_some() {
        cx.trace("15.3.5.1", "The lane fits exactly as a Connection, and the Steps start again.")?;
    } else {
        cx.trace("15.3.5.3", "This Connection reaches the closest Target, with the least swinging.")?;
    }
    Ok(Some(survey.suggesting(connection, false)))
}

/// With no Connection to make: a lane to a new System or, failing that, one to stop in (15.3.5.4).
fn propose_system(cx: &mut Cx<'_>, survey: &Survey) -> Flow<Option<Ghost>> {
    let room = survey.with_system();
    let why = match room {
        Some(_) if cx.has_geometry() => "No Connection would reach a Target, so it places a new System.",
        Some(_) => "This map has no positions, so no Connection is assumed: it places a new System.",
        None if cx.is_official(RuleOption::NoRoom) => return Ok(None),
        None => "No Connection would reach a Target and no System can be placed, so it stops in the lane.",
    };
    cx.trace("15.3.5.4", why)?;
    let with_disc = room.is_some();
    Ok(Some(survey.suggesting(room.unwrap_or_else(|| survey.pointed.clone()), with_disc)))
}

fn describe(state: &State, ghost: &Ghost, placement: &Placement) -> String {
    let systems = placement.swung_systems.iter().map(|&(system, mm)| describe_swing(state, system, mm));
    let is_carried = |from: SystemId| placement.swung_systems.iter().any(|it| it.0 == from);
    let lanes =
        placement.swung_lanes.iter().filter(|it| state.lane(it.0).is_some_and(|lane| !is_carried(lane.from)));
    let swung: Vec<String> = systems.chain(lanes.map(|it| state.lane_name(it.0))).collect();
    let first =
        if swung.is_empty() { "Lay".to_owned() } else { format!("Swing {}, then lay", words::list(&swung)) };
    let end = placement.to.map(|to| format!(" to {to}")).unwrap_or_default();
    format!("{first} a {}-Sector lane from {}{end}, as shown.", ghost.sectors, ghost.from)
}

/// `Izar 20° clockwise round Earth`, so that it can be done without a camera.
fn describe_swing(state: &State, system: SystemId, to: PointMm) -> String {
    let how = state.pivot_of(system).and_then(|(pivot, _)| {
        let centre = state.system_mm(pivot)?;
        let turn = (centre.degrees_to(to) - centre.degrees_to(state.system_mm(system)?)).rem_euclid(360);
        let way = if turn <= 180 { "clockwise" } else { "anticlockwise" };
        Some(format!(" {}° {way} round {pivot}", turn.min(360 - turn)))
    });
    format!("{system}{}", how.unwrap_or_default())
}

/// Places the new System and moves into it, or else stops at the lane's open end (8.6.7).
fn discover(cx: &mut Cx<'_>, cube: Sector, ghost: &Ghost) -> Flow<Option<Sector>> {
    let disc = if ghost.with_disc { movement::draw_disc(cx, Side::Borg, ghost.from)? } else { None };
    let Some(system) = disc.filter(|&system| !cx.is_on_map(system)) else {
        return travel(cx, "8.6.7".into(), cube, Sector::Lane(ghost.id, ghost.sectors));
    };
    cx.instruct("15.3.5.4", format!("Place {system} at the end of the new lane."))?;
    movement::lay_disc(cx, "15.3.5.4".into(), ghost.id, system)?;
    let at = travel(cx, "15.3.5.4".into(), cube, system.into())?;
    if cx.systems.get(&system).is_some_and(|it| it.is_planet()) {
        exploration::explore_for_borg(cx, system)?;
    }
    Ok(at)
}

/// A System that gives a direction, and that direction.
pub(super) type Bearing = (SystemId, i16);

fn original_home(state: &State, player: &Player) -> SystemId {
    let printed = state.catalogue.faction(player.faction).map(|faction| faction.home);
    printed.filter(|&home| state.is_on_map(home)).unwrap_or(player.home)
}

/// The equally likely directions from a System, clockwise. Without positions, seating gives the order.
pub(super) fn bearings(state: &State, from: SystemId) -> Vec<Bearing> {
    let layout = state.layout();
    let placed = |system: SystemId| Some((system, *layout.discs.get(&system)?));
    let is_central = |&(home, at): &(SystemId, PointMm)| {
        let centre = layout.area.map(|area| area.centre()).unwrap_or_default();
        home == CENTRAL_HOME && at.distance_mm(centre) < layout.sizes.disc_diameter_mm.into()
    };
    let homes = state.players.iter().filter_map(|player| placed(original_home(state, player)));
    let mut marks: Vec<(SystemId, PointMm)> = homes.filter(|home| !is_central(home)).collect();
    let mean = |axis: fn(PointMm) -> i32| {
        marks.iter().map(|it| f64::from(axis(it.1))).sum::<f64>() / marks.len().max(1) as f64
    };
    let middle = PointMm::nearest(mean(|it| it.0), mean(|it| it.1));
    if marks.iter().all(|&(home, _)| state.system_mm(home).is_some()) {
        marks.sort_by_key(|&(_, at)| middle.degrees_to(at));
    }
    if is_in_gamma(state, from) {
        marks = gamma_landmarks(state).filter_map(placed).collect();
    }
    let origin = |mark: SystemId| placed(from).filter(|_| mark != from).map_or(middle, |it| it.1);
    marks.into_iter().map(|(mark, at)| (mark, origin(mark).degrees_to(at))).collect()
}

/// What an odd and an even roll point at in the Gamma Quadrant: the Dominion's Home System, and Idran.
pub(super) fn gamma_landmarks(state: &State) -> impl Iterator<Item = SystemId> {
    let home = state.systems().find(|it| it.disc.home.is_some() && state.is_in_gamma(it.id)).map(|it| it.id);
    home.into_iter().chain(state.wormhole_end(true).filter(|&it| state.is_on_map(it)))
}

fn is_in_gamma(state: &State, from: SystemId) -> bool {
    state.is_in_gamma(from) && gamma_landmarks(state).next().is_some()
}

/// Rolls for a direction. A face that would make the chances uneven is rolled again.
pub(super) fn roll_direction(cx: &mut Cx<'_>, from: SystemId) -> Flow<Option<Bearing>> {
    let mut bearings = bearings(cx, from);
    if bearings.len() < 2 {
        return Ok(bearings.pop());
    }
    let even_faces = 6 - 6 % bearings.len();
    if even_faces > 0 && !is_in_gamma(cx, from) {
        round::disclose_turn_order(cx)?;
        let homes = cx.turn_order().into_iter().filter_map(|it| Some(original_home(cx, cx.player(it)?)));
        let first = homes.filter_map(|home| bearings.iter().position(|it| it.0 == home)).next();
        bearings.rotate_left(first.unwrap_or(0));
    }
    let names: Vec<SystemId> = bearings.iter().map(|it| it.0).collect();
    let prompt = |text: String| Prompt::new(Side::Borg, Topic::BorgDirection, "15.3.5.2", text).at(from);
    for _ in (0..MOST_ROLLS).filter(|_| even_faces > 0) {
        let text = format!("Roll for a direction, counting round {} from 1.", words::list(&names));
        let face: usize = cx.roll_one(prompt(text))?.into();
        if face <= even_faces {
            return Ok(bearings.get(face.saturating_sub(1) % bearings.len()).copied());
        }
        cx.trace("15.3.5.2", format!("A {face} would favour one direction, so the die is rolled again."))?;
    }
    let lots = bearings.iter().map(|&it| (Choice::new(it.0, it.0.as_str()), it)).collect();
    cx.draw_lots(prompt("A direction, drawn by lot:".to_owned()), lots)
}
