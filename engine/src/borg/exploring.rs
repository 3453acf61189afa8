//! Step IV: a new Space Lane, and a Connection or a new System at its end (15.3.5).

use super::chart::Distance;
use super::direction::roll_direction;
use super::moving::travel;
use super::plan::{Heading, Plan, Step};
use crate::procedure::{Cx, Flow, Prompt};
use crate::{
    Change, FactionId, Ghost, Lane, Placement, PointMm, RuleOption, Sector, Side, State, SystemId,
    exploration, movement, words,
};

/// The topic of the question that shows where a Cube's new lane goes. Its default is what the rules give.
pub const BORG_LANE_TOPIC: &str = "borg-lane";

pub(super) enum Explored {
    /// The lane joins two Systems, and the Cube has yet to move.
    Connected,
    /// Where the Cube now is, if it survived.
    Ended(Option<Sector>),
}

/// What a lane of one length in one direction can do, whatever the Cube is after.
pub(super) struct Survey {
    ghost: Ghost,
    /// The lane as 15.3.5.1 lays it. If it has a far end, it fits exactly.
    pointed: Placement,
    /// The position with the lane so laid.
    laid: State,
    /// Each with the degrees swung after the lane was laid, the least first.
    connections: Vec<(u32, Placement)>,
}

impl Survey {
    /// None if there is no room for the lane.
    pub(super) fn new(state: &State, from: SystemId, sectors: u8, degrees: i16) -> Option<Self> {
        let (id, suggestion) = (state.next_lane_id(), Placement::default());
        let ghost: Ghost =
            Ghost { id, from, sectors, with_disc: false, suggestion, alternatives: Vec::new() };
        let pointed: Placement = exact_fit(state, &ghost, degrees).or_else(|| {
            let open: Placement = state.point_lane(&ghost, degrees, true)?;
            exact_fit(state, &ghost, open.degrees).or(Some(open))
        })?;
        let laid: State = after(state, &ghost, &pointed);
        let found = laid.connections_to(&ghost, |to| pointed.to.is_none() && may_join(state, from, to));
        let connections = found.into_iter().map(|(swung, it)| (swung, followed_by(&pointed, it))).collect();
        Some(Self { ghost, pointed, laid, connections })
    }

    /// The plan that the Cube would have with the lane Attached to `to`.
    pub(super) fn plan_through(&self, to: Option<SystemId>, cube: Sector, heading: Heading) -> Plan {
        let (mut joined, Ghost { id, from, sectors, .. }) = (self.laid.clone(), self.ghost.clone());
        joined.apply(&Change::LaneSet { id, lane: Lane { from, to, sectors, degrees: 0 } });
        Plan::new(&joined, cube, heading)
    }

    /// The Connections that the rules call for: an exact fit, or those that reach the closest Target with
    /// the least swinging (15.3.5.3). Without positions nobody can say that a lane fits, so there are none.
    pub(super) fn best_connections(&self, state: &State, cube: Sector, heading: Heading) -> Vec<Placement> {
        if self.pointed.to.is_some() {
            return vec![self.pointed.clone()];
        }
        let rank = |(swung, placement): &(u32, Placement)| {
            let plan: Plan = self.plan_through(placement.to, cube, heading).consulted(state);
            let (_, distance) = plan.stops.first()?.target?;
            let is_reached: bool = plan.step == Step::Reachable && plan.target() == Some(heading.target);
            is_reached.then(|| ((distance, *swung), placement.clone()))
        };
        let ranked: Vec<((Distance, u32), Placement)> =
            self.connections.iter().filter(|_| state.has_geometry()).filter_map(rank).collect();
        let best: Option<(Distance, u32)> = ranked.iter().map(|it| it.0).min();
        ranked.into_iter().filter(|it| Some(it.0) == best).map(|it| it.1).collect()
    }

    /// The lane with room made for a new System (15.3.5.4).
    pub(super) fn with_system(&self) -> Option<Placement> {
        if !self.laid.has_disc_left(self.laid.stack_for(self.ghost.from)) {
            return None;
        }
        Some(followed_by(&self.pointed, self.laid.make_room(&self.ghost, self.pointed.degrees)?))
    }
}

fn may_join(state: &State, from: SystemId, to: SystemId) -> bool {
    let needs_floating: bool = state.is_official(RuleOption::ConnectFrom);
    state.free_lane_slots(to) > 0 && (!needs_floating || state.is_floating(from) || state.is_floating(to))
}

fn exact_fit(state: &State, ghost: &Ghost, degrees: i16) -> Option<Placement> {
    let (from, sizes) = (state.system_mm(ghost.from).filter(|_| state.has_geometry())?, state.config.sizes);
    let is_met = |at: PointMm| {
        let apart_mm: f64 = from.distance_mm(at);
        sizes.spans(ghost.sectors, apart_mm)
            && from.towards(degrees, apart_mm).distance_mm(at) <= sizes.lane_slack_mm.into()
    };
    let to: SystemId =
        state.systems().find(|it| it.mm.is_some_and(is_met) && may_join(state, ghost.from, it.id))?.id;
    let (_, placement) = state.connections_to(ghost, |it| it == to).pop()?;
    placement.swung_systems.iter().all(|it| it.0 != to && it.0 != ghost.from).then_some(placement)
}

fn after(state: &State, ghost: &Ghost, placement: &Placement) -> State {
    let mut after: State = state.clone();
    placement.changes(&state.layout(), ghost).iter().for_each(|change| after.apply(change));
    after
}

/// Two placements of one lane as one.
fn followed_by(first: &Placement, mut second: Placement) -> Placement {
    fn keep<K: PartialEq + Copy, V: Copy>(earlier: &[(K, V)], later: &mut Vec<(K, V)>) {
        let kept: Vec<(K, V)> =
            earlier.iter().filter(|it| later.iter().all(|new| new.0 != it.0)).copied().collect();
        later.splice(0..0, kept);
    }
    keep(&first.swung_systems, &mut second.swung_systems);
    keep(&first.swung_lanes, &mut second.swung_lanes);
    second
}

/// The Cube at `cube` explores from the System `from`, which it is in or passes through.
pub(super) fn explore(
    cx: &mut Cx<'_>,
    cube: Sector,
    from: SystemId,
    heading: Heading,
    activator: FactionId,
) -> Flow<Explored> {
    let die: Prompt =
        Prompt::new(Side::Borg, "lane-length", "15.3.5.1", "Roll the Space Lane die for the Cube.");
    let sectors: u8 = cx.roll_lane_die(die.at(from))?;
    let direction: Option<(SystemId, i16)> = roll_direction(cx, from)?;
    if let Some((home, _)) = direction {
        cx.trace(
            "15.3.5.2",
            format!("The lane has {sectors} Sectors and points as nearly towards {home} as room allows."),
        )?;
    }
    let survey: Option<Survey> = Survey::new(cx, from, sectors, direction.map_or(0, |it| it.1));
    let proposal = survey.map(|survey| propose(cx, &survey, cube, heading, activator)).transpose()?;
    let Some(ghost) = proposal.flatten() else {
        cx.note("8.6.7", format!("There is no room to explore from {from}, so the move ends there."))?;
        return travel(cx, "15.3.5.1".into(), cube, from.into()).map(Explored::Ended);
    };
    let prompt: Prompt =
        Prompt::new(activator, BORG_LANE_TOPIC, "15.3.5.1", describe(cx, &ghost, &ghost.suggestion));
    let mut placement: Placement = cx.place(prompt.at(from), ghost.clone())?;
    placement.to = placement.to.filter(|&to| to != from && cx.is_on_map(to));
    cx.instruct("15.3.5.1", describe(cx, &ghost, &placement))?;
    for change in placement.changes(&cx.layout(), &ghost) {
        cx.record("15.3.5.1", change)?;
    }
    if placement.to.is_some() {
        Ok(Explored::Connected)
    } else {
        discover(cx, cube, &ghost).map(Explored::Ended)
    }
}

/// What the rules would lay, or none if the lane would only be abandoned.
fn propose(
    cx: &mut Cx<'_>,
    survey: &Survey,
    cube: Sector,
    heading: Heading,
    activator: FactionId,
) -> Flow<Option<Ghost>> {
    let best = survey.best_connections(cx, cube, heading).into_iter();
    let options = best.filter_map(|it| Some((cx.sector_option(it.to?).0, it))).collect();
    let tie: Prompt =
        Prompt::new(activator, super::BORG_TIE_TOPIC, "15.3.1.2", "A tie: which System does the lane join?");
    let connection: Option<Placement> = cx.choose(tie.at(survey.ghost.from), options)?;
    let (rule, why, suggestion, with_disc) = match connection {
        Some(it) if survey.pointed.to.is_some() => {
            ("15.3.5.1", "The lane fits exactly as a Connection, and the Steps start again.", it, false)
        }
        Some(it) => {
            ("15.3.5.3", "This Connection reaches the closest Target, with the least swinging.", it, false)
        }
        None => match survey.with_system() {
            Some(it) if cx.has_geometry() => {
                ("15.3.5.4", "No Connection would reach a Target, so it places a new System.", it, true)
            }
            Some(it) => (
                "15.3.5.4",
                "This map has no positions, so no Connection is assumed: it places a new System.",
                it,
                true,
            ),
            None if cx.is_official(RuleOption::NoRoom) => return Ok(None),
            None => {
                let why: &str = "No Connection would reach a Target and no System can be placed, so it stops in the lane.";
                ("15.3.5.4", why, survey.pointed.clone(), false)
            }
        },
    };
    cx.trace(rule, why)?;
    let others = survey.connections.iter().map(|it| it.1.clone()).filter(|it| it.to != suggestion.to);
    Ok(Some(Ghost { with_disc, alternatives: others.collect(), suggestion, ..survey.ghost.clone() }))
}

fn describe(state: &State, ghost: &Ghost, placement: &Placement) -> String {
    let systems = placement.swung_systems.iter().map(|&(system, mm)| describe_swing(state, system, mm));
    let is_carried = |from: SystemId| placement.swung_systems.iter().any(|it| it.0 == from);
    let lanes =
        placement.swung_lanes.iter().filter(|it| state.lane(it.0).is_some_and(|lane| !is_carried(lane.from)));
    let swung: Vec<String> = systems.chain(lanes.map(|it| state.lane_name(it.0))).collect();
    let first: String =
        if swung.is_empty() { "Lay".to_owned() } else { format!("Swing {}, then lay", words::list(&swung)) };
    let end: String = placement.to.map(|to| format!(" to {to}")).unwrap_or_default();
    format!("{first} a {}-Sector lane from {}{end}, as shown.", ghost.sectors, ghost.from)
}

/// `Izar 20° clockwise round Earth`, so that it can be done without a camera.
fn describe_swing(state: &State, system: SystemId, to: PointMm) -> String {
    let how = state.pivot_of(system).and_then(|(pivot, _)| {
        let centre: PointMm = state.system_mm(pivot)?;
        let turn: i16 = (centre.degrees_to(to) - centre.degrees_to(state.system_mm(system)?)).rem_euclid(360);
        let way: &str = if turn <= 180 { "clockwise" } else { "anticlockwise" };
        Some(format!(" {}° {way} round {pivot}", turn.min(360 - turn)))
    });
    format!("{system}{}", how.unwrap_or_default())
}

/// Places the new System and moves into it, or else stops at the lane's open end (8.6.7).
fn discover(cx: &mut Cx<'_>, cube: Sector, ghost: &Ghost) -> Flow<Option<Sector>> {
    let disc: Option<SystemId> =
        if ghost.with_disc { movement::draw_disc(cx, Side::Borg, ghost.from)? } else { None };
    let Some(system) = disc.filter(|&system| !cx.is_on_map(system)) else {
        return travel(cx, "8.6.7".into(), cube, Sector::Lane(ghost.id, ghost.sectors));
    };
    cx.instruct("15.3.5.4", format!("Place {system} at the end of the new lane."))?;
    movement::lay_disc(cx, "15.3.5.4".into(), ghost.id, system)?;
    let at: Option<Sector> = travel(cx, "15.3.5.4".into(), cube, system.into())?;
    if cx.systems.get(&system).is_some_and(|it| it.is_planet()) {
        exploration::explore_for_borg(cx, system)?;
    }
    Ok(at)
}
