//! Finding where a lane can go. A ghost whose lane is already on the map has to swing there.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use kurbo::{Point, Vec2};

use super::fan::{Fan, rotation};
use super::shape::{Claim, Shape};
use super::table::{ArmId, Table};
use super::{both_ways, outwards};
use crate::state::State;
use crate::state::geometry::access::{end_sealed_by_lane, unjoined_ends};
use crate::state::geometry::clash::{Clash, Outline, Piece};
use crate::state::geometry::layout::Layout;
use crate::state::geometry::placement::{Ghost, Placement};
use crate::vocabulary::{PointMm, SystemId};

/// How many ways of making one Connection are tried in full.
const MOST_TRIALS: usize = 48;
/// A swing aims this close to a lane's nominal span, and uses the rest of the slack only if it must.
const SNUG_MM: f64 = 2.0;
const LOOSE_FIT_PENALTY_DEGREES: u32 = 360;
/// The grid on which a System and its lane are swung together.
const COARSE_STEP_DEGREES: i16 = 6;
/// Proving that a place seals off the Wormhole is slow, so places this near to one are passed over untried.
const SEALING_SPREAD_DEGREES: u16 = 12;

impl State {
    /// The lane pointed as nearly this way as room allows, with room for a disc if the ghost has one.
    /// With `may_swing`, other pieces make way, but never the System that the lane leaves (15.3.5.1).
    pub fn point_lane(&self, ghost: &Ghost, degrees: i16, may_swing: bool) -> Option<Placement> {
        let degrees = degrees.rem_euclid(360);
        if !self.has_geometry() {
            return Some(Placement { degrees, ..Placement::default() });
        }
        let mut search = PlacementSearch::new(self, ghost);
        search.table.lock(search.own_arm);
        if !may_swing {
            search.table.lock_all();
        }
        let found = outwards(180).filter_map(|turn| search.open(&search.table, 0, degrees + turn));
        found.map(|it| it.1).find(|placement| search.holds(placement))
    }

    /// Whether the ghost and its disc fit in any direction. Swinging other pieces aside is tried on a coarse grid.
    pub(crate) fn has_room_for(&self, ghost: &Ghost) -> bool {
        let mut search = PlacementSearch::new(self, ghost);
        search.table.lock(search.own_arm);
        let Some(from) = search.table.centre_of(ghost.from) else { return false };
        let mut still = search.table.clone();
        still.lock_all();
        let fits = |table, degrees: i16| {
            !search.open_claims(from, degrees).iter().any(|claim| Table::is_hopeless(table, claim))
                && search.open(table, 0, degrees).is_some_and(|(_, placement)| search.holds(&placement))
        };
        outwards(180).any(|degrees| fits(&still, degrees))
            || outwards(180)
                .filter(|it| it % COARSE_STEP_DEGREES == 0)
                .any(|degrees| fits(&search.table, degrees))
    }

    /// For each `wanted` System that this length can reach, lane limits aside, the least swinging that joins
    /// it and the degrees swung in all; the least first. On a map without positions, every System can be reached.
    pub(crate) fn connections_to(
        &self,
        ghost: &Ghost,
        wanted: impl Fn(SystemId) -> bool,
    ) -> Vec<(u32, Placement)> {
        Connections::new(self, ghost, wanted).all()
    }

    /// The least swinging of anything, the lane and its own System included, that makes room for a disc at
    /// the end of a lane that now points this way (15.3.5.4).
    pub(crate) fn make_room(&self, ghost: &Ghost, degrees: i16) -> Option<Placement> {
        let degrees = degrees.rem_euclid(360);
        if !self.has_geometry() {
            return Some(Placement { degrees, ..Placement::default() });
        }
        let ghost = Ghost { with_disc: true, ..ghost.clone() };
        let search = PlacementSearch::new(self, &ghost);
        let own_range = search.range(search.own_arm);
        let singly = outwards(180).flat_map(|turn| [(0, turn), (turn, 0)]).skip(1);
        let grid = || outwards(180).filter(|turn| *turn != 0 && turn % COARSE_STEP_DEGREES == 0);
        search.least(degrees, singly.filter(|(own, _)| own_range.contains(own))).or_else(|| {
            let own_turns = grid().filter(|own| own_range.contains(own));
            let mut together: Vec<(i16, i16)> =
                own_turns.flat_map(|own| grid().map(move |it| (own, it))).collect();
            together.sort_by_key(|(own, lane)| own.abs() + lane.abs());
            search.least(degrees, together.into_iter())
        })
    }
}

/// The Connections that one lane might make. Each is searched for only when it is first asked for.
pub(crate) struct Connections {
    search: PlacementSearch,
    own_range: OnceCell<RangeInclusive<i16>>,
    /// The Systems within reach, each with the degrees swung in all and the least swinging that joins it.
    ends: Vec<(SystemId, OnceCell<Option<Swung>>)>,
}

type Swung = (u32, Placement);

impl Connections {
    pub(crate) fn new(state: &State, ghost: &Ghost, wanted: impl Fn(SystemId) -> bool) -> Self {
        let search = PlacementSearch::new(state, ghost);
        let (discs, has_geometry) = (&search.table.layout().discs, state.has_geometry());
        let joined: Vec<SystemId> =
            state.lanes_at(ghost.from).filter_map(|(_, lane)| lane.other_end(ghost.from)).collect();
        let may_join = |&to: &SystemId| {
            to != ghost.from
                && !joined.contains(&to)
                && (!has_geometry || search.is_in_reach(to))
                && state.is_in_gamma(to) == state.is_in_gamma(ghost.from)
                && wanted(to)
        };
        let unjudged = |to: SystemId| {
            let degrees = discs.get(&ghost.from)?.degrees_to(*discs.get(&to)?);
            Some((0, Placement { degrees, to: Some(to), ..Placement::default() }))
        };
        let end = |to| (to, if has_geometry { OnceCell::new() } else { OnceCell::from(unjudged(to)) });
        let ends = discs.keys().copied().filter(may_join).map(end).collect();
        Self { search, own_range: OnceCell::new(), ends }
    }

    /// The Systems that have not been found impossible to join.
    pub(crate) fn hopeful(&self) -> impl Iterator<Item = SystemId> {
        self.ends.iter().filter(|(_, found)| !matches!(found.get(), Some(None))).map(|it| it.0)
    }

    pub(crate) fn to(&self, to: SystemId) -> Option<&Swung> {
        let (_, found) = self.ends.iter().find(|it| it.0 == to)?;
        let own_range = || self.own_range.get_or_init(|| self.search.range(self.search.own_arm));
        found.get_or_init(|| self.search.connect(to, own_range())).as_ref()
    }

    /// The least swinging first.
    pub(crate) fn all(&self) -> Vec<Swung> {
        let mut found: Vec<Swung> = self.hopeful().filter_map(|to| self.to(to)).cloned().collect();
        found.sort_by_key(|(degrees, _)| *degrees);
        found
    }
}

struct PlacementSearch {
    /// The position, if placements have to keep the way to the Wormhole open.
    guarded: Option<State>,
    /// The placements found to close it.
    sealing: RefCell<Vec<Placement>>,
    ghost: Ghost,
    table: Table,
    /// The arm of the System that the lane leaves, if that is Floating.
    own_arm: Option<ArmId>,
    /// Where the lane points now, if it is on the map.
    laid_degrees: Option<i16>,
    /// That lane at every turn, by its System's own turn and the System that it is to join.
    lane_fans: RefCell<BTreeMap<(i16, Option<SystemId>), Fan>>,
    span_mm: f64,
}

impl PlacementSearch {
    fn new(state: &State, ghost: &Ghost) -> Self {
        let table = Table::new(state, state.layout(), Some(ghost.id));
        // Whether an end is open is itself found by a search from it.
        let ends = unjoined_ends(state);
        Self {
            guarded: (!ends.is_empty() && !ends.contains(&ghost.from)).then(|| state.clone()),
            sealing: RefCell::default(),
            ghost: ghost.clone(),
            own_arm: table.arm_of(Piece::Disc(ghost.from)),
            table,
            laid_degrees: state.lane(ghost.id).map(|lane| lane.degrees.rem_euclid(360)),
            lane_fans: RefCell::default(),
            span_mm: state.config.sizes.span_mm(ghost.sectors),
        }
    }

    fn range(&self, arm: Option<ArmId>) -> RangeInclusive<i16> {
        arm.map_or(0..=0, |arm| self.table.range(arm))
    }

    /// Where a System would be after its arm had turned.
    fn swung_centre(&self, system: SystemId, arm: Option<ArmId>, turn: i16) -> Option<Point> {
        let centre = self.table.centre_of(system)?;
        Some(arm.map_or(centre, |arm| rotation(turn, self.table.pivot(arm)) * centre))
    }

    fn tile(&self, from: Point, end: Point, to: Option<SystemId>) -> Shape {
        let outline = Outline::tile(self.table.layout().sizes, from, end);
        Shape::new(Piece::Lane(self.ghost.id), [Some(self.ghost.from), to], outline)
    }

    fn end(&self, from: Point, degrees: i16) -> Point {
        from + Vec2::from_angle(f64::from(degrees).to_radians()) * self.span_mm
    }

    /// The room for an open lane, and for its disc if it has one.
    fn open_claims(&self, from: Point, degrees: i16) -> Vec<Claim> {
        let end = self.end(from, degrees);
        let outline = Outline::Disc(end, self.table.layout().sizes.disc_radius_mm());
        let disc = Shape::new(Piece::Disc(SystemId::default()), [None, None], outline);
        let start = self.laid_degrees.zip(self.table.centre_of(self.ghost.from));
        let start = start.map(|(laid, from)| self.tile(from, self.end(from, laid), None));
        let tile = Claim::swung(self.tile(from, end, None), start.as_ref());
        self.ghost.with_disc.then(|| Claim::new(disc)).into_iter().chain([tile]).collect()
    }

    fn open(&self, table: &Table, own_turn: i16, degrees: i16) -> Option<(u32, Placement)> {
        let claims = self.open_claims(table.centre_of(self.ghost.from)?, degrees);
        self.finish(table, &claims, own_turn, degrees, None)
    }

    /// The least swinging among turns of the System and of its lane, which come in rising order.
    fn least(&self, degrees: i16, turns: impl Iterator<Item = (i16, i16)>) -> Option<Placement> {
        let mut best: Option<(u32, Placement)> = None;
        for (own, lane) in turns {
            let is_beaten_by = |swung: u32| best.as_ref().is_none_or(|(least, _)| swung < *least);
            if !is_beaten_by(u32::from(own.unsigned_abs() + lane.unsigned_abs())) {
                break;
            }
            let from = self.swung_centre(self.ghost.from, self.own_arm, own)?;
            let claims = self.open_claims(from, degrees + own + lane);
            if !claims.iter().any(|claim| self.table.is_hopeless(claim)) {
                let table = swung(&self.table, self.own_arm, own, &claims);
                let found = table.and_then(|table| self.open(&table, own, degrees + own + lane));
                best = found.filter(|(swung, it)| is_beaten_by(*swung) && self.holds(it)).or(best);
            }
        }
        Some(best?.1)
    }

    fn connect(&self, to: SystemId, own_range: &RangeInclusive<i16>) -> Option<(u32, Placement)> {
        let far_arm = self.table.arm_of(Piece::Disc(to));
        self.table.renew_pushes();
        let hopeful = self.fits(to, far_arm, own_range)?.into_iter().filter_map(|(own, far)| {
            let from = self.swung_centre(self.ghost.from, self.own_arm, own)?;
            let end = self.swung_centre(to, far_arm, far)?;
            let claim = Claim::new(self.tile(from, end, Some(to)));
            (!self.table.is_hopeless(&claim)).then(|| (own, far, claim, heading(from, end)))
        });
        hopeful.take(MOST_TRIALS).find_map(|(own, far, claim, degrees)| {
            let in_order = |(first, first_turn): (Option<ArmId>, i16), (second, second_turn)| {
                let mut table = self.table.clone();
                table.lock(second);
                swung(&swung(&table, first, first_turn, &[claim])?, second, second_turn, &[claim])
            };
            let (own_swing, far_swing) = ((self.own_arm, own), (far_arm, far));
            let table = in_order(far_swing, own_swing).or_else(|| in_order(own_swing, far_swing))?;
            self.finish(&table, &[claim], own, degrees, Some(to)).filter(|it| self.holds(&it.1))
        })
    }

    /// What a System swings round, or its own centre if it is Fixed; and its centre.
    fn pivot_and_centre(&self, system: SystemId) -> Option<(Point, Point)> {
        let centre = self.table.centre_of(system)?;
        Some((self.table.arm_of(Piece::Disc(system)).map_or(centre, |arm| self.table.pivot(arm)), centre))
    }

    fn is_in_reach(&self, to: SystemId) -> bool {
        let ends = self.pivot_and_centre(self.ghost.from).zip(self.pivot_and_centre(to));
        ends.is_some_and(|((own_pivot, start), (far_pivot, end))| {
            let lane_mm = self.span_mm + f64::from(self.table.layout().sizes.lane_slack_mm);
            own_pivot.distance(far_pivot) <= own_pivot.distance(start) + lane_mm + far_pivot.distance(end)
        })
    }

    /// The turns of the two Systems that put them a lane apart, the least swinging first.
    fn fits(
        &self,
        to: SystemId,
        far_arm: Option<ArmId>,
        own_range: &RangeInclusive<i16>,
    ) -> Option<Vec<(i16, i16)>> {
        let (own_pivot, start) = self.pivot_and_centre(self.ghost.from)?;
        let (far_pivot, end) = self.pivot_and_centre(to)?;
        let slack_mm: f64 = self.table.layout().sizes.lane_slack_mm.into();
        let far_reach_mm = far_pivot.distance(end) + self.span_mm + slack_mm;
        let far_range = self.range(far_arm);
        let mut fits: Vec<(u32, i16, i16)> = Vec::new();
        for own in own_range.clone() {
            let from = rotation(own, own_pivot) * start;
            if from.distance(far_pivot) > far_reach_mm + 1.0 {
                continue;
            }
            let meetings =
                far_arm.into_iter().flat_map(|_| meeting_turns(far_pivot, end, from, self.span_mm));
            for far in meetings.filter(|far| *far != 0 && far_range.contains(far)).chain([0]) {
                let end = rotation(far, far_pivot) * end;
                let misfit_mm = (from.distance(end) - self.span_mm).abs();
                let is_as_laid = (own, far) == (0, 0);
                // Rounding the swung centres can use up a millimetre and a half of the slack.
                if misfit_mm <= if is_as_laid { slack_mm } else { (slack_mm - 1.5).max(0.5) } {
                    let lane = self.laid_degrees.map_or(0, |it| both_ways(it + own, heading(from, end))[0]);
                    let penalty =
                        if is_as_laid || misfit_mm <= SNUG_MM { 0 } else { LOOSE_FIT_PENALTY_DEGREES };
                    let degrees: u32 = [own, far, lane].iter().map(|it| u32::from(it.unsigned_abs())).sum();
                    fits.push((if is_as_laid { 0 } else { degrees + penalty }, own, far));
                }
            }
        }
        fits.sort_unstable();
        Some(fits.into_iter().map(|(_, own, far)| (own, far)).collect())
    }

    /// Clears the room claimed, and the way there for a lane already on the map.
    fn finish(
        &self,
        table: &Table,
        claims: &[Claim],
        own_turn: i16,
        degrees: i16,
        to: Option<SystemId>,
    ) -> Option<(u32, Placement)> {
        let from = table.centre_of(self.ghost.from)?;
        let room = Vec::from_iter(claims.iter().map(|&claim| table.contact(claim)));
        let (laid, mut fans) = (self.laid_degrees.map(|laid| laid + own_turn), self.lane_fans.borrow_mut());
        let fan = |laid: i16| table.fan_of(self.tile(from, self.end(from, laid), to), from);
        let fan = laid.map(|laid| &*fans.entry((own_turn, to)).or_insert_with(|| fan(laid)));
        let ways =
            both_ways(laid.unwrap_or(degrees), degrees).into_iter().take(1 + usize::from(fan.is_some()));
        ways.into_iter().find_map(|turn| {
            let cleared = table.cleared(&room, fan.into_iter().flat_map(|fan| fan.sweep(turn).skip(1)))?;
            let placement = Placement { degrees: degrees.rem_euclid(360), to, ..cleared.swings() };
            let swung = cleared.degrees_swung() + u32::from(turn.unsigned_abs());
            Some((swung, placement))
        })
    }

    /// Whether a placement passes the ordinary map rules, once rounded.
    fn holds(&self, placement: &Placement) -> bool {
        self.table.layout().new_clash(&self.ghost, placement).is_none() && self.keeps_access(placement)
    }

    fn keeps_access(&self, placement: &Placement) -> bool {
        let Some(state) = &self.guarded else { return true };
        let is_near = |other: &Placement| {
            let apart = both_ways(other.degrees, placement.degrees)[0].unsigned_abs();
            other.to == placement.to && apart < SEALING_SPREAD_DEGREES
        };
        if self.sealing.borrow().iter().any(is_near) {
            return false;
        }
        let is_kept = end_sealed_by_lane(state, &self.ghost, placement).is_none();
        self.sealing.borrow_mut().extend((!is_kept).then(|| placement.clone()));
        is_kept
    }
}

impl Layout {
    /// A clash that a placement would make or deepen, its disc included.
    pub(crate) fn new_clash(&self, ghost: &Ghost, placement: &Placement) -> Option<Clash> {
        let mut after = self.with(ghost, placement);
        let mut moved = vec![Piece::Lane(ghost.id)];
        moved.extend(placement.swung_lanes.iter().map(|&(id, _)| Piece::Lane(id)));
        for &(system, _) in &placement.swung_systems {
            let lanes = after.lanes.iter().filter(|(_, lane)| lane.is_attached_to(system));
            moved.extend(lanes.map(|(&id, _)| Piece::Lane(id)).chain([Piece::Disc(system)]));
        }
        if ghost.with_disc && placement.to.is_none() {
            let (disc, (_, end)) = (SystemId::default(), after.lane_ends(after.lanes.get(&ghost.id)?)?);
            after.discs.insert(disc, end);
            after.lanes.get_mut(&ghost.id)?.to = Some(disc);
            moved.push(Piece::Disc(disc));
        }
        let is_old = |clash: &Clash| {
            self.clashes(clash.piece)
                .any(|old| old.with == clash.with && old.depth_mm + 1.0 >= clash.depth_mm)
        };
        let outlines = Vec::from_iter(after.outlines());
        moved
            .into_iter()
            .flat_map(|piece| after.clashes_among(piece, outlines.iter().copied()))
            .find(|clash| !is_old(clash))
    }
}

/// The table with a System swung and held there. One that is Fixed stays as it is.
fn swung(table: &Table, arm: Option<ArmId>, turn: i16, keep_out: &[Claim]) -> Option<Table> {
    arm.map_or_else(|| Some(table.clone()), |arm| table.swung(arm, turn, &Vec::from_iter(keep_out), true))
}

fn heading(from: Point, to: Point) -> i16 {
    PointMm::from(from).degrees_to(to.into())
}

/// The turns round `pivot` that bring `tip` nearest to being `span_mm` from `other`.
fn meeting_turns(pivot: Point, tip: Point, other: Point, span_mm: f64) -> impl Iterator<Item = i16> {
    let (arm_mm, apart_mm) = (pivot.distance(tip).max(1.0), pivot.distance(other).max(1.0));
    let cosine = (arm_mm.powi(2) + apart_mm.powi(2) - span_mm.powi(2)) / (2.0 * arm_mm * apart_mm);
    let (towards, spread) = ((other - pivot).atan2() - (tip - pivot).atan2(), cosine.clamp(-1.0, 1.0).acos());
    [towards + spread, towards - spread]
        .into_iter()
        .flat_map(|it| both_ways(0, it.to_degrees().round() as i16))
}
