//! A trial table, on which arms are swung and pushed out of each other's way.

use std::cell::{Cell, OnceCell};
use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::rc::Rc;
use std::sync::LazyLock;

use kurbo::{Affine, Point};

use super::shape::{Claim, Shape};
use crate::state::State;
use crate::state::geometry::clash::{Clash, Piece};
use crate::state::geometry::layout::Layout;
use crate::state::geometry::placement::Placement;
use crate::vocabulary::{LaneId, PointMm, SystemId};

/// No piece is narrow enough to slip between two samples of a sweep.
const SWEEP_STEP_DEGREES: usize = 2;
const HALF_TURN_DEGREES: i16 = 180;
/// How often one search may try moving an arm just to let another pass. It bounds the search's time.
const MOST_PUSHES: u8 = 24;

pub(super) type ArmId = usize;

/// What swings as one: a Floating System with its lanes, or an open lane.
struct Arm {
    tip: Piece,
    /// The shape of the disc that it swings round.
    pivot: usize,
    members: Vec<usize>,
    /// Each way from where it lies, the least turn from which every sweep meets something that can never move.
    dead_ends: [OnceCell<i16>; 2],
}

/// What no trial changes.
struct Frame {
    layout: Layout,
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
    shapes: Rc<[Shape]>,
    turns: Vec<i16>,
    locked: Vec<ArmId>,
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
            Some(Arm { tip, pivot, members: members.collect(), dead_ends: Default::default() })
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
        let turns: Vec<i16> = vec![0; arms.len()];
        let solid = shapes.iter().zip(&carriers).filter(|it| it.1.is_empty()).map(|it| *it.0).collect();
        let frame = Frame { layout, arms, carriers, solid, index, pushes_left: Cell::new(MOST_PUSHES) };
        Self { frame: Rc::new(frame), shapes: shapes.into(), turns, locked: Vec::new() }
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

    pub(super) fn centre_of(&self, system: SystemId) -> Option<Point> {
        Some(self.shapes[*self.frame.index.get(&Piece::Disc(system))?].centre)
    }

    pub(super) fn pivot(&self, arm: ArmId) -> Point {
        self.shapes[self.frame.arms[arm].pivot].centre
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
        self.locked = (0..self.turns.len()).collect();
    }

    pub(super) fn renew_pushes(&self) {
        self.frame.pushes_left.set(MOST_PUSHES);
    }

    pub(super) fn degrees_swung(&self) -> u32 {
        self.turns.iter().map(|turn| u32::from(turn.unsigned_abs())).sum()
    }

    /// Turns an arm, whatever is in its way.
    pub(super) fn turn(&mut self, arm: ArmId, degrees: i16) {
        let by = rotation(degrees, self.pivot(arm));
        if degrees != 0 {
            let shapes = Rc::make_mut(&mut self.shapes);
            self.frame.arms[arm].members.iter().for_each(|&member| shapes[member] = shapes[member].moved(by));
        }
        self.turns[arm] = (self.turns[arm] + degrees) % 360;
    }

    fn claims_at(&self, arm: ArmId, degrees: i16) -> impl Iterator<Item = Claim> {
        let by = rotation(degrees, self.pivot(arm));
        let members = self.frame.arms[arm].members.iter().map(|&member| &self.shapes[member]);
        members.map(move |start| Claim::swung(start.moved(by), Some(start)))
    }

    fn sweep(&self, arm: ArmId, degrees: i16) -> impl Iterator<Item = Claim> {
        samples(degrees).flat_map(move |turn| self.claims_at(arm, turn))
    }

    /// The other shapes that an arm could touch at any angle.
    fn neighbours(&self, arm: ArmId) -> Vec<usize> {
        let (pivot, members) = (self.pivot(arm), &self.frame.arms[arm].members);
        let reach =
            |&member: &usize| self.shapes[member].centre.distance(pivot) + self.shapes[member].radius_mm;
        let reach_mm = members.iter().map(reach).fold(0.0, f64::max);
        let is_near = |at: &usize| self.shapes[*at].is_within(reach_mm, pivot) && !members.contains(at);
        (0..self.shapes.len()).filter(is_near).collect()
    }

    fn clash(&self, claim: &Claim, among: &[usize]) -> Option<Clash> {
        let piece = claim.shape.piece;
        let edge =
            claim.overhang_mm(self.frame.layout.area).map(|depth_mm| Clash { piece, with: None, depth_mm });
        edge.or_else(|| {
            among.iter().map(|&at| &self.shapes[at]).find_map(|other| {
                Some(Clash { piece, with: Some(other.piece), depth_mm: claim.blocked_by(other)? })
            })
        })
    }

    /// Whether an arm can swing so far with nothing else moved. A clash is the deepest on the way.
    pub(super) fn check_sweep(&self, arm: ArmId, degrees: i16) -> Result<(), Clash> {
        let near = self.neighbours(arm);
        let clashes = self.sweep(arm, degrees).filter_map(|claim| self.clash(&claim, &near));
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
        let mut solid = self.neighbours(arm);
        solid.retain(|&at| self.frame.carriers[at].is_empty());
        move |turn| self.claims_at(arm, turn).all(|it| self.clash(&it, &solid).is_none())
    }

    /// The most that it is worth trying to swing an arm one way. A sweep tests one of any two angles in a row.
    fn furthest(&self, arm: ArmId, sign: i16) -> i16 {
        let Arm { members, dead_ends, .. } = &self.frame.arms[arm];
        if members.iter().flat_map(|&it| &self.frame.carriers[it]).any(|&it| self.turns[it] != 0) {
            return HALF_TURN_DEGREES;
        }
        *dead_ends[usize::from(sign > 0)].get_or_init(|| {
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

    /// The shapes among `near` that are in the way, or none if one of them cannot be moved.
    fn blockers(&self, claims: impl Iterator<Item = Claim>, mut near: Vec<usize>) -> Option<Vec<usize>> {
        let mut found: Vec<usize> = Vec::new();
        for claim in claims {
            if claim.overhang_mm(self.frame.layout.area).is_some() {
                return None;
            }
            for at in near.extract_if(.., |at| claim.blocked_by(&self.shapes[*at]).is_some()) {
                self.free_carriers(at).next()?;
                found.push(at);
            }
        }
        Some(found)
    }

    /// The table with everything swung just out of the room claimed, all of which is within `reach_mm` of `centre`.
    pub(super) fn cleared(
        &self,
        claims: impl Iterator<Item = Claim> + Clone,
        centre: Point,
        reach_mm: f64,
    ) -> Option<Self> {
        let near = (0..self.shapes.len()).filter(|&at| self.shapes[at].is_within(reach_mm, centre)).collect();
        let blockers = self.blockers(claims.clone(), near)?;
        self.evicting(&blockers, &Vec::from_iter(claims.take_while(|_| !blockers.is_empty())), true)
    }

    fn evicting(&self, blockers: &[usize], claims: &[Claim], may_push: bool) -> Option<Self> {
        let mut table = self.clone();
        for &at in blockers {
            if claims.iter().any(|claim| claim.blocked_by(&table.shapes[at]).is_some()) {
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
    fn escape(&self, arm: ArmId, sign: i16, claims: &[Claim]) -> Option<i16> {
        // The claim that was in the way a degree ago very likely still is, so each search starts with it.
        let mut last: usize = 0;
        let mut own: Vec<Claim> = Vec::new();
        (1..=self.furthest(arm, sign)).map(|turn| turn * sign).find(|&turn| {
            own.clear();
            own.extend(self.claims_at(arm, turn));
            let is_hit = |at: &usize| own.iter().any(|own| claims[*at].blocked_by(&own.shape).is_some());
            (last..claims.len()).chain(0..last).find(is_hit).inspect(|&at| last = at).is_none()
        })
    }

    /// The table with an arm swung and locked. With `may_push`, other arms give way, clear of `keep_out` too.
    pub(super) fn swung(&self, arm: ArmId, degrees: i16, keep_out: &[Claim], may_push: bool) -> Option<Self> {
        let mut table = self.clone();
        table.locked.push(arm);
        // An open lane is not cleared by swinging the System that it turns on.
        table.locked.extend(&self.frame.carriers[self.frame.arms[arm].pivot]);
        let near = self.neighbours(arm);
        if let Some(left) = self.frame.pushes_left.get().checked_sub(1).filter(|_| may_push) {
            let blockers = table.blockers(self.sweep(arm, degrees), near)?;
            if !blockers.is_empty() {
                self.frame.pushes_left.set(left);
                let claims: Vec<Claim> = self.sweep(arm, degrees).chain(keep_out.iter().copied()).collect();
                table = table.evicting(&blockers, &claims, false)?;
            }
        } else if self.sweep(arm, degrees).any(|claim| self.clash(&claim, &near).is_some()) {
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
                Piece::Disc(_) if self.turns[id] != 0 => {
                    for shape in arm.members.iter().map(|&member| &self.shapes[member]) {
                        if let Piece::Disc(system) = shape.piece {
                            placement.swung_systems.push((system, shape.centre.into()));
                        }
                    }
                }
                Piece::Lane(lane) => {
                    let carriers = arm.members.iter().flat_map(|&member| &self.frame.carriers[member]);
                    let turn: i16 = carriers.map(|&carrier| self.turns[carrier]).sum();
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

pub(super) fn rotation(degrees: i16, pivot: Point) -> Affine {
    static TURNS: LazyLock<Vec<Affine>> =
        LazyLock::new(|| (-360..=360).map(|it| Affine::rotate(f64::from(it).to_radians())).collect());
    let turn = TURNS[usize::from((degrees % 360 + 360).unsigned_abs())];
    (turn * Affine::translate(-pivot.to_vec2())).then_translate(pivot.to_vec2())
}

/// The angles at which a sweep is tested, its end first.
pub(super) fn samples(degrees: i16) -> impl Iterator<Item = i16> + Clone {
    (1..=degrees.abs()).rev().step_by(SWEEP_STEP_DEGREES).map(move |turn| turn * degrees.signum())
}
