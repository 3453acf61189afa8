//! Where a new Space Lane goes: suggesting a place, and judging the one given (8.6.1, 8.6.5).

use super::lanes::{clash_name, judge_lane_slot};
use crate::chapters::dominion;
use crate::procedure::{Choice, Cx, Flow, Judged, Prompt, Refusal, refuse, require};
use crate::state::{Change, Ghost, Group, Layout, Placement, State, end_sealed_by_lane};
use crate::vocabulary::{FactionId, LaneId, PointMm, RuleOption, Side, SystemId, Topic};

/// After this many places have been turned down, the suggestion is used.
const MOST_TRIES: usize = 8;
const AIM_STEP_DEGREES: usize = 15;
/// More room than this round a new System makes its place no better.
const AMPLE_ROOM_MM: f64 = 200.0;
/// How strongly a suggestion leans towards the middle of the map, against room.
const INWARD_PULL: f64 = 0.3;

/// A lane of a known length, about to be laid.
#[derive(Clone, Copy, Debug)]
pub(super) struct NewLane {
    pub(super) pilot: FactionId,
    /// The Ships whose cards decide how many lanes a System takes.
    pub(super) group: Group,
    pub(super) from: SystemId,
    pub(super) sectors: u8,
    /// Whether a System can follow in this move.
    pub(super) with_disc: bool,
    pub(super) may_connect: bool,
}

impl NewLane {
    pub(super) fn bare_ghost(&self, id: LaneId, with_disc: bool) -> Ghost {
        Ghost::bare(id, self.from, self.sectors, with_disc)
    }

    fn open_place(&self, state: &State, with_disc: bool) -> Option<Placement> {
        let ghost = self.bare_ghost(state.next_lane_id(), with_disc);
        let degrees = aim(&state.layout(), self.from, self.sectors);
        let swinging = || state.point_lane(&ghost, degrees, true);
        state.point_lane(&ghost, degrees, false).or_else(swinging)
    }

    pub(super) fn has_room_for_disc(&self, state: &State) -> bool {
        self.open_place(state, true).is_some()
    }

    pub(super) fn connections(&self, state: &State, id: LaneId) -> Vec<Placement> {
        let wanted = |to: SystemId| self.may_connect && state.peek(|it| self.judge_end(it, to)).is_ok();
        state.connections_to(&self.bare_ghost(id, false), wanted).into_iter().map(|(_, it)| it).collect()
    }

    /// A place with room for a later disc is preferred even when none can follow in this move.
    fn ghost(&self, state: &State) -> Option<Ghost> {
        let id = state.next_lane_id();
        let mut alternatives = self.connections(state, id);
        let roomy = self.open_place(state, true).or_else(|| {
            let degrees = aim(&state.layout(), self.from, self.sectors);
            state.make_room(&self.bare_ghost(id, true), degrees)
        });
        let with_disc = self.with_disc && roomy.is_some();
        let suggestion = match roomy {
            Some(place) => place,
            None if alternatives.is_empty() => self.open_place(state, false)?,
            None => alternatives.remove(0),
        };
        Some(Ghost { suggestion, alternatives, ..self.bare_ghost(id, with_disc) })
    }

    /// Whether the lane may be Attached to this System, distance aside.
    pub(super) fn judge_end(&self, state: &State, to: SystemId) -> Judged {
        let from = self.from;
        require!(self.may_connect, "8.6.2", "This lane has to lead to a new System.");
        require!(to != from && state.is_on_map(to), "8.6.5", "A lane from {from} cannot end at {to}.");
        let is_joined = state.lanes_at(from).any(|(_, lane)| lane.to.is_some() && lane.is_attached_to(to));
        require!(!is_joined, "8.6.1.4", "A lane already joins {from} and {to}.");
        let is_in_quadrant = state.stack_for(from) == state.stack_for(to);
        require!(
            is_in_quadrant,
            "8.6.6",
            "No lane can join {from} and {to}: they are in different quadrants."
        );
        let is_fixed =
            state.is_official(RuleOption::ConnectFrom) && !state.is_floating(from) && !state.is_floating(to);
        require!(!is_fixed, RuleOption::ConnectFrom, "Neither {from} nor {to} is Floating.");
        judge_lane_slot(state, self.group, to)
    }

    /// Judges a place that the app did not offer. A clash within the pieces' uncertainty passes.
    fn judge_place(&self, state: &State, ghost: &Ghost, place: &Placement) -> Judged {
        place.to.map_or(Ok(()), |to| self.judge_end(state, to))?;
        if !state.has_geometry() {
            return Ok(());
        }
        let layout = state.layout();
        let after = layout.with(ghost, place);
        place
            .swung_systems
            .iter()
            .try_for_each(|&(system, _)| judge_swung(state, &layout, &after, system))?;
        if let Some((from, to)) =
            after.discs.get(&self.from).zip(place.to.and_then(|to| after.discs.get(&to)))
        {
            let (apart_mm, span_mm) = (from.distance_mm(*to), layout.sizes.span_mm(self.sectors));
            require!(
                layout.sizes.spans(self.sectors, apart_mm),
                "8.6.5",
                "The Systems are {apart_mm:.0} mm apart, and a lane of {} spans {span_mm:.0} mm.",
                self.sectors
            );
        }
        let ghost = Ghost { with_disc: !self.may_connect, ..ghost.clone() };
        let clash = layout.new_clash(&ghost, place);
        match clash.filter(|clash| clash.depth_mm > layout.sizes.tolerance_mm()) {
            Some(clash) => {
                refuse(clash.rule(), format!("Laid there, a piece would {}.", clash_name(state, &clash)))
            }
            None => dominion::judge_access(end_sealed_by_lane(state, &ghost, place)),
        }
    }
}

fn judge_swung(state: &State, before: &Layout, after: &Layout, system: SystemId) -> Judged {
    let (Some(old), Some(new)) = (before.discs.get(&system), after.discs.get(&system)) else { return Ok(()) };
    if old.distance_mm(*new) <= before.sizes.lane_slack_mm.into() {
        return Ok(());
    }
    if let Some(twin) = state.on_same_piece(system) {
        let apart_mm =
            |layout: &Layout, at: PointMm| layout.discs.get(&twin).map_or(0.0, |it| it.distance_mm(at));
        let stretch_mm = (apart_mm(after, *new) - apart_mm(before, *old)).abs();
        let is_whole = stretch_mm <= before.sizes.lane_slack_mm.into();
        require!(is_whole, "8.6.4", "{system} and {twin} are one piece.");
        if state.is_floating(twin) {
            return Ok(());
        }
    }
    let Some((pivot, lane)) = state.pivot_of(system) else {
        return refuse("8.6.4", format!("{system} is not Floating, so it cannot be swung."));
    };
    let stays_attached = after.discs.get(&pivot).zip(state.lane(lane));
    let stays_attached =
        stays_attached.is_some_and(|(at, lane)| after.sizes.spans(lane.sectors, at.distance_mm(*new)));
    require!(stays_attached, "8.6.4", "{system} would no longer be Attached to its lane from {pivot}.");
    Ok(())
}

/// A direction with room, leaning towards the middle of the map.
fn aim(layout: &Layout, from: SystemId, sectors: u8) -> i16 {
    let Some(&start) = layout.discs.get(&from) else { return 0 };
    let middle = layout.area.map(|area| area.centre()).unwrap_or_default();
    let merit = |degrees: &i16| {
        let end = start.towards(*degrees, layout.sizes.span_mm(sectors));
        let others = layout.discs.iter().filter(|(system, _)| **system != from);
        let room_mm = others.map(|(_, at)| at.distance_mm(end)).fold(AMPLE_ROOM_MM, f64::min);
        (INWARD_PULL * end.distance_mm(middle) - room_mm) as i64
    };
    (0..360).step_by(AIM_STEP_DEGREES).min_by_key(merit).unwrap_or(0)
}

/// Asks where the lane goes, lays it, and gives what was offered. None if it has no room.
pub(super) fn lay_lane(cx: &mut Cx<'_>, survey: &NewLane) -> Flow<Option<Ghost>> {
    let Some(ghost) = survey.ghost(cx) else { return Ok(None) };
    let place = ask_place(cx, survey, &ghost)?;
    set_lane(cx, "8.6.1.3", &ghost, &place)?;
    dominion::point_out_sealed_ends(cx)?;
    Ok(cx.lane(ghost.id).is_some().then_some(ghost))
}

/// Records the swings, and then the lane.
pub(super) fn set_lane(cx: &mut Cx<'_>, rule: &'static str, ghost: &Ghost, place: &Placement) -> Flow {
    for change in place.changes(&cx.layout(), ghost) {
        match change {
            Change::LaneSet { id, .. } if id == ghost.id => cx.record(rule, change)?,
            _ => cx.record("8.6.4", change)?,
        }
    }
    Ok(())
}

fn ask_place(cx: &mut Cx<'_>, survey: &NewLane, ghost: &Ghost) -> Flow<Placement> {
    let text = format!("Lay a lane of {} Sectors at {}.", survey.sectors, survey.from);
    for _ in 0..MOST_TRIES {
        let prompt = Prompt::new(survey.pilot, Topic::Lane, "8.6.1.3", text.as_str()).at(survey.from);
        let mut place = cx.place(prompt, ghost.clone())?;
        if place == ghost.suggestion || ghost.alternatives.contains(&place) {
            return Ok(place);
        }
        place.degrees = place.degrees.rem_euclid(360);
        let Err(refusal) = survey.judge_place(cx, ghost, &place) else { return Ok(place) };
        let can_stand = place.to.is_none_or(|to| survey.may_connect && to != survey.from && cx.is_on_map(to));
        if is_overruled(cx, survey.pilot.into(), survey.from, &refusal, can_stand)? {
            return Ok(place);
        }
    }
    Ok(ghost.suggestion.clone())
}

/// Asks where a lane of the Borg or of the set-up goes, and refuses a place that seals off Bajor or Idran.
/// `allowed` makes of an answer the place that the lane's own rule allows.
pub(crate) fn ask_place_keeping_access(
    cx: &mut Cx<'_>,
    who: Side,
    prompt: &Prompt,
    ghost: &Ghost,
    allowed: impl Fn(&State, Placement) -> Placement,
) -> Flow<Placement> {
    for _ in 0..MOST_TRIES {
        let given = cx.place(prompt.clone().at(ghost.from), ghost.clone())?;
        let place = allowed(cx, given);
        if place == ghost.suggestion || ghost.alternatives.contains(&place) {
            return Ok(place);
        }
        let Err(refusal) = dominion::judge_access(end_sealed_by_lane(cx, ghost, &place)) else {
            return Ok(place);
        };
        if is_overruled(cx, who, ghost.from, &refusal, true)? {
            return Ok(place);
        }
    }
    Ok(ghost.suggestion.clone())
}

fn is_overruled(
    cx: &mut Cx<'_>,
    who: Side,
    from: SystemId,
    refusal: &Refusal,
    can_stand: bool,
) -> Flow<bool> {
    cx.note(refusal.rule, refusal.reason.as_str())?;
    let mut options = vec![(Choice::new("again", "Lay it elsewhere"), false)];
    options.extend(can_stand.then(|| (Choice::new("overrule", "Overrule, and leave it there"), true)));
    let prompt = Prompt::new(who, Topic::LaneClash, refusal.rule, refusal.reason.as_str());
    Ok(cx.choose(prompt.at(from), options)?.unwrap_or(false))
}

impl State {
    /// Tests a lane of this length from a System (8.6.1.5): a place with room and, as alternatives, each
    /// Connection that it could make. With `with_disc` set in the result, a new System has room there too.
    pub fn fit_lane(&self, by: FactionId, from: SystemId, sectors: u8) -> Result<Ghost, Refusal> {
        let survey = self.trial_survey(by, from, sectors)?;
        survey
            .ghost(self)
            .ok_or_else(|| Refusal::new("8.6.7", format!("A lane of {sectors} has no room at {from}.")))
    }

    /// Tests a lane of this length in one particular place (8.6.1.5).
    pub fn judge_lane(
        &self,
        by: FactionId,
        from: SystemId,
        sectors: u8,
        place: &Placement,
    ) -> Result<(), Refusal> {
        let survey = self.trial_survey(by, from, sectors)?;
        self.peek(|state| survey.judge_place(state, &survey.bare_ghost(state.next_lane_id(), false), place))
    }

    fn trial_survey(&self, by: FactionId, from: SystemId, sectors: u8) -> Judged<NewLane> {
        require!(self.is_on_map(from), "8.6.1", "{from} is not on the map.");
        require!((2..=4).contains(&sectors), "3.3", "A Space Lane has 2, 3 or 4 Sectors.");
        let group = Group::loose(by, from);
        self.peek(|state| judge_lane_slot(state, group, from))?;
        Ok(NewLane { pilot: by, group, from, sectors, with_disc: true, may_connect: true })
    }
}
