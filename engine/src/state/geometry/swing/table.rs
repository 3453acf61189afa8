//! A trial table, on which arms are swung and pushed out of each other's way.

use std::cell::{Cell, OnceCell};
use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::rc::Rc;

use kurbo::Point;
use smallvec::SmallVec;

use super::fan::{Contact, Fan, Ground, rotation};
use super::shape::{Claim, MOST_FORGIVEN_MM, Shape};
use crate::state::State;
use crate::state::geometry::clash::{Clash, Piece};
use crate::state::geometry::layout::Layout;
use crate::state::geometry::placement::Placement;
use crate::vocabulary::{LaneId, PointMm, SystemId};

const HALF_TURN_DEGREES: i16 = 180;
/// How often one search may try moving an arm just to let another pass. It bounds the search's time.
const MOST_PUSHES: u8 = 24;

pub(super) type ArmId = usize;
type Strays<'a> = SmallVec<[&'a (usize, Shape); 8]>;

/// What swings as one: a Floating System with its lanes, or an open lane.
struct Arm {
    tip: Piece,
    /// The shape of the disc that it swings round.
    pivot: usize,
    members: Vec<usize>,
    /// From where it lay before any trial.
    fan: OnceCell<Rc<Fan>>,
    /// Each way from where it lies, the least turn from which every sweep meets something that can never move.
    dead_ends: [OnceCell<i16>; 2],
}

/// What no trial changes.
struct Frame {
    layout: Layout,
    ground: Rc<Ground>,
    arms: Vec<Arm>,
    /// For each shape, the arms that carry it, the smallest first.
    carriers: Vec<Vec<ArmId>>,
    /// The shapes that no arm carries.
    solid: Vec<Shape>,
    index: BTreeMap<Piece, usize>,
    pushes_left: Cell<u8>,
}

#[derive(Clone)]
pub(super) struct Table {
    frame: Rc<Frame>,
    /// The shapes that have left their place on the ground.
    moved: Rc<Vec<(usize, Shape)>>,
    turns: SmallVec<[(ArmId, i16); 4]>,
    locked: SmallVec<[ArmId; 8]>,
}

impl Table {
    /// Every piece but the lane `without`.
    pub(super) fn new(state: &State, layout: Layout, without: Option<LaneId>) -> Self {
        let lanes = || layout.lanes.iter().filter(|(id, _)| Some(**id) != without);
        let discs = layout.discs.keys().map(|&disc| (Piece::Disc(disc), [None, None]));
        let shapes: Vec<Shape> = discs
            .chain(lanes().map(|(&id, lane)| (Piece::Lane(id), [Some(lane.from), lane.to])))
            .filter_map(|(piece, ends)| Some(Shape::new(piece, ends, layout.outline(piece)?)))
            .collect();
        let index: BTreeMap<Piece, usize> = shapes.iter().zip(0..).map(|(it, at)| (it.piece, at)).collect();
        let arm = |tip: Piece, pivot: SystemId, others: Vec<Piece>| {
            let members = others.iter().chain([&tip]).filter_map(|piece| index.get(piece).copied());
            let pivot = *index.get(&Piece::Disc(pivot))?;
            Some(Arm {
                tip,
                pivot,
                members: members.collect(),
                fan: OnceCell::new(),
                dead_ends: Default::default(),
            })
        };
        let open = lanes().filter(|(_, lane)| lane.to.is_none());
        let open = open.filter_map(|(&id, lane)| arm(Piece::Lane(id), lane.from, Vec::new()));
        let floating = layout.discs.keys().filter_map(|&system| {
            let (pivot, _) = state.pivot_of(system)?;
            let twin = state.on_same_piece(system);
            let lanes = [system].into_iter().chain(twin).flat_map(|it| state.lanes_at(it));
            arm(
                Piece::Disc(system),
                pivot,
                lanes.map(|(id, _)| Piece::Lane(id)).chain(twin.map(Piece::Disc)).collect(),
            )
        });
        let arms: Vec<Arm> = open.chain(floating).collect();
        let mut carriers: Vec<Vec<ArmId>> = vec![Vec::new(); shapes.len()];
        for (id, arm) in arms.iter().enumerate() {
            arm.members.iter().for_each(|&member| carriers[member].push(id));
        }
        let solid = shapes.iter().zip(&carriers).filter(|it| it.1.is_empty()).map(|it| *it.0).collect();
        let (ground, pushes_left) = (Rc::new(Ground { shapes, area: layout.area }), Cell::new(MOST_PUSHES));
        let frame = Rc::new(Frame { layout, ground, arms, carriers, solid, index, pushes_left });
        Self { frame, moved: Rc::default(), turns: SmallVec::new(), locked: SmallVec::new() }
    }

    /// As it was before any trial.
    pub(super) fn layout(&self) -> &Layout {
        &self.frame.layout
    }

    /// The arm that carries this System, or that is this open lane.
    pub(super) fn arm_of(&self, tip: Piece) -> Option<ArmId> {
        match tip {
            Piece::Disc(_) => self.frame.carriers[*self.frame.index.get(&tip)?].first().copied(),
            Piece::Lane(_) => self.frame.arms.iter().position(|arm| arm.tip == tip),
        }
    }

    fn shape(&self, at: usize) -> &Shape {
        self.moved.iter().find(|it| it.0 == at).map_or_else(|| &self.frame.ground.shapes[at], |it| &it.1)
    }

    fn has_moved(&self, shape: usize) -> bool {
        self.moved.iter().any(|it| it.0 == shape)
    }

    fn turn_of(&self, arm: ArmId) -> i16 {
        self.turns.iter().find(|it| it.0 == arm).map_or(0, |it| it.1)
    }

    pub(super) fn centre_of(&self, system: SystemId) -> Option<Point> {
        Some(self.shape(*self.frame.index.get(&Piece::Disc(system))?).centre)
    }

    pub(super) fn pivot(&self, arm: ArmId) -> Point {
        self.shape(self.frame.arms[arm].pivot).centre
    }

    /// Where an arm pointed before any trial.
    pub(super) fn heading(&self, arm: ArmId) -> i16 {
        match self.frame.arms[arm].tip {
            Piece::Lane(id) => self.frame.layout.lanes.get(&id).map_or(0, |lane| lane.degrees),
            Piece::Disc(system) => self
                .frame
                .layout
                .discs
                .get(&system)
                .map_or(0, |&at| PointMm::from(self.pivot(arm)).degrees_to(at)),
        }
    }

    /// Keeps an arm from being pushed aside.
    pub(super) fn lock(&mut self, arm: Option<ArmId>) {
        self.locked.extend(arm);
    }

    pub(super) fn lock_all(&mut self) {
        self.locked = (0..self.frame.arms.len()).collect();
    }

    pub(super) fn renew_pushes(&self) {
        self.frame.pushes_left.set(MOST_PUSHES);
    }

    pub(super) fn degrees_swung(&self) -> u32 {
        self.turns.iter().map(|(_, turn)| u32::from(turn.unsigned_abs())).sum()
    }

    /// Turns an arm, whatever is in its way.
    pub(super) fn turn(&mut self, arm: ArmId, degrees: i16) {
        if degrees == 0 {
            return;
        }
        let (by, members) = (rotation(degrees, self.pivot(arm)), &self.frame.arms[arm].members);
        let others = self.moved.iter().filter(|it| !members.contains(&it.0)).copied();
        self.moved =
            Rc::new(others.chain(members.iter().map(|&it| (it, self.shape(it).moved(by)))).collect());
        let turn = (self.turn_of(arm) + degrees) % 360;
        self.turns.retain(|it| it.0 != arm);
        self.turns.push((arm, turn));
    }

    fn has_arm_moved(&self, arm: ArmId) -> bool {
        self.frame.arms[arm].members.iter().any(|&it| self.has_moved(it))
    }

    /// An arm at every turn from where it now lies.
    fn fan(&self, arm: ArmId) -> Rc<Fan> {
        let Arm { members, fan, .. } = &self.frame.arms[arm];
        let pieces = || members.iter().map(|&it| *self.shape(it)).collect();
        let new = || Rc::new(Fan::new(&self.frame.ground, pieces(), members, self.pivot(arm)));
        if self.has_arm_moved(arm) { new() } else { Rc::clone(fan.get_or_init(new)) }
    }

    /// The same for a piece that is not on the table.
    pub(super) fn fan_of(&self, piece: Shape, pivot: Point) -> Fan {
        Fan::new(&self.frame.ground, [piece].into_iter().collect(), &[], pivot)
    }

    /// The other shapes that have moved to where an arm could touch them.
    fn strays(&self, arm: ArmId, fan: &Fan) -> Strays<'_> {
        let is_stray =
            |it: &&(usize, Shape)| fan.may_touch(&it.1) && !self.frame.arms[arm].members.contains(&it.0);
        self.moved.iter().filter(is_stray).collect()
    }

    /// The shapes in the way as the table now lies.
    fn met(&self, contact: &Contact, strays: &Strays<'_>) -> impl Iterator<Item = usize> {
        let in_place = contact.shapes.iter().copied().filter(|&at| !self.has_moved(at));
        in_place.chain(strays.iter().filter(|it| contact.claim.blocked_by(&it.1).is_some()).map(|it| it.0))
    }

    /// Whether an arm can swing so far with nothing else moved. A clash is the deepest on the way.
    pub(super) fn check_sweep(&self, arm: ArmId, degrees: i16) -> Result<(), Clash> {
        let fan = self.fan(arm);
        let strays = self.strays(arm, &fan);
        let clash = |contact @ Contact { claim, .. }: &Contact| {
            let edge = claim.overhang_mm(self.frame.layout.area).map(|depth_mm| (None, depth_mm));
            let (with, depth_mm) = edge.or_else(|| {
                let other = self.shape(self.met(contact, &strays).min()?);
                Some((Some(other.piece), claim.blocked_by(other)?))
            })?;
            Some(Clash { piece: claim.shape.piece, with, depth_mm })
        };
        let clashes = fan.sweep(degrees).filter_map(clash);
        clashes.max_by(|a, b| a.depth_mm.total_cmp(&b.depth_mm)).map_or(Ok(()), Err)
    }

    /// How far an arm can swing each way before it meets something that can never move.
    pub(super) fn range(&self, arm: ArmId) -> RangeInclusive<i16> {
        let is_clear = self.is_clear_of_solids(arm);
        let limit =
            |sign: i16| (1..360).map(|it| it * sign).take_while(|&it| is_clear(it)).last().unwrap_or(0);
        limit(-1)..=limit(1)
    }

    fn is_clear_of_solids(&self, arm: ArmId) -> impl Fn(i16) -> bool {
        let (fan, carriers) = (self.fan(arm), &self.frame.carriers);
        move |turn| {
            fan.at(turn)
                .iter()
                .all(|it| !it.overhangs && it.shapes.iter().all(|&at| !carriers[at].is_empty()))
        }
    }

    /// The most that it is worth trying to swing an arm one way. A sweep tests one of any two angles in a row.
    fn furthest(&self, arm: ArmId, sign: i16) -> i16 {
        if self.has_arm_moved(arm) {
            return HALF_TURN_DEGREES;
        }
        *self.frame.arms[arm].dead_ends[usize::from(sign > 0)].get_or_init(|| {
            let (is_clear, mut was_clear) = (self.is_clear_of_solids(arm), true);
            let is_open = |turn: &i16| std::mem::replace(&mut was_clear, is_clear(turn * sign)) || was_clear;
            (1..=HALF_TURN_DEGREES).take_while(is_open).last().unwrap_or(0)
        })
    }

    /// Whether a claim is past the edge, or on something that can never move.
    pub(super) fn is_hopeless(&self, claim: &Claim) -> bool {
        claim.overhang_mm(self.frame.layout.area).is_some()
            || self.frame.solid.iter().any(|shape| claim.blocked_by(shape).is_some())
    }

    fn free_carriers(&self, shape: usize) -> impl Iterator<Item = ArmId> {
        self.frame.carriers[shape].iter().copied().filter(|arm| !self.locked.contains(arm))
    }

    /// The shapes that are in the way, as they are met, or none if one of them cannot be moved.
    fn blockers<'a>(
        &self,
        mut contacts: impl Iterator<Item = &'a Contact>,
        strays: &Strays<'_>,
    ) -> Option<Vec<usize>> {
        let mut found: Vec<usize> = Vec::new();
        contacts.try_for_each(|contact| {
            let known = found.len();
            for at in self.met(contact, strays) {
                if !found.contains(&at) {
                    self.free_carriers(at).next()?;
                    found.push(at);
                }
            }
            found[known..].sort_unstable();
            (!contact.overhangs).then_some(())
        })?;
        Some(found)
    }

    /// The table with everything swung just out of the room claimed, and off the way there.
    pub(super) fn cleared<'a>(
        &self,
        room: &'a [Contact],
        way: impl Iterator<Item = &'a Contact> + Clone,
    ) -> Option<Self> {
        let contacts = room.iter().chain(way);
        let blockers = self.blockers(contacts.clone(), &self.moved.iter().collect())?;
        let claims = contacts.map(|it| &it.claim).take_while(|_| !blockers.is_empty());
        self.evicting(&blockers, &Vec::from_iter(claims), true)
    }

    pub(super) fn contact(&self, claim: Claim) -> Contact {
        self.frame.ground.contact(claim, 0..self.frame.ground.shapes.len())
    }

    fn evicting(&self, blockers: &[usize], claims: &[&Claim], may_push: bool) -> Option<Self> {
        let mut table = self.clone();
        for &at in blockers {
            let shape = table.shape(at);
            if claims.iter().any(|claim| claim.blocked_by(shape).is_some()) {
                let escapes = table.free_carriers(at).flat_map(|arm| [(arm, 1), (arm, -1)]);
                let moved = escapes.filter_map(|(arm, sign)| {
                    table.swung(arm, table.escape(arm, sign, claims)?, claims, may_push)
                });
                table = moved.min_by_key(Self::degrees_swung)?;
            }
        }
        Some(table)
    }

    /// The least turn one way that takes an arm out of the room claimed.
    fn escape(&self, arm: ArmId, sign: i16, claims: &[&Claim]) -> Option<i16> {
        let (fan, furthest) = (self.fan(arm), self.furthest(arm, sign));
        let (mut turn, mut last) = (1, 0);
        while turn <= furthest {
            let own = fan.at(turn * sign);
            let hit =
                |at: usize| Some((at, own.iter().find_map(|own| claims[at].blocked_by(&own.claim.shape))?));
            // The claim that was in the way a moment ago very likely still is, so each search starts with it.
            let Some((at, depth_mm)) = (last..claims.len()).chain(0..last).find_map(hit) else {
                return Some(turn * sign);
            };
            (turn, last) = (turn + 1 + fan.degrees_within(depth_mm - MOST_FORGIVEN_MM - 0.01), at);
        }
        None
    }

    /// The table with an arm swung and locked. With `may_push`, other arms give way, clear of `keep_out` too.
    pub(super) fn swung(
        &self,
        arm: ArmId,
        degrees: i16,
        keep_out: &[&Claim],
        may_push: bool,
    ) -> Option<Self> {
        let mut table = self.clone();
        table.locked.push(arm);
        // An open lane is not cleared by swinging the System that it turns on.
        table.locked.extend_from_slice(&self.frame.carriers[self.frame.arms[arm].pivot]);
        let fan = self.fan(arm);
        let strays = self.strays(arm, &fan);
        if let Some(left) = self.frame.pushes_left.get().checked_sub(1).filter(|_| may_push) {
            let blockers = table.blockers(fan.sweep(degrees), &strays)?;
            if !blockers.is_empty() {
                self.frame.pushes_left.set(left);
                let claims = fan.sweep(degrees).map(|it| &it.claim).chain(keep_out.iter().copied());
                table = table.evicting(&blockers, &Vec::from_iter(claims), false)?;
            }
        } else if fan.sweep(degrees).any(|it| it.overhangs || self.met(it, &strays).next().is_some()) {
            return None;
        }
        table.turn(arm, degrees);
        Some(table)
    }

    /// Where everything that was swung has ended up.
    pub(super) fn swings(&self) -> Placement {
        let mut placement = Placement::default();
        for (id, arm) in self.frame.arms.iter().enumerate() {
            match arm.tip {
                Piece::Disc(_) if self.turn_of(id) != 0 => {
                    for shape in arm.members.iter().map(|&member| self.shape(member)) {
                        if let Piece::Disc(system) = shape.piece {
                            placement.swung_systems.push((system, shape.centre.into()));
                        }
                    }
                }
                Piece::Lane(lane) => {
                    let carriers = arm.members.iter().flat_map(|&member| &self.frame.carriers[member]);
                    let turn: i16 = carriers.map(|&carrier| self.turn_of(carrier)).sum();
                    if turn != 0 {
                        placement.swung_lanes.push((lane, (self.heading(id) % 360 + turn).rem_euclid(360)));
                    }
                }
                Piece::Disc(_) => {}
            }
        }
        placement
    }
}
