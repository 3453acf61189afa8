//! A trial table, on which arms are swung and pushed out of each other's way.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::rc::Rc;

use kurbo::{Affine, Point};

use super::shape::{Claim, Shape};
use crate::state::State;
use crate::state::geometry::clash::{Clash, Piece};
use crate::state::geometry::layout::Layout;
use crate::state::geometry::placement::Placement;
use crate::vocabulary::{LaneId, PointMm, SystemId};

/// No piece is narrow enough to slip between two samples of a sweep.
const SWEEP_STEP_DEGREES: usize = 2;
/// How often one search may try moving an arm just to let another pass. It bounds the search's time.
const MOST_PUSHES: u8 = 24;

pub(super) type ArmId = usize;

/// What swings as one: a Floating System with its lanes, or an open lane.
struct Arm {
    tip: Piece,
    /// The shape of the disc that it swings round.
    pivot: usize,
    members: Vec<usize>,
}

/// What no trial changes.
struct Frame {
    arms: Vec<Arm>,
    /// For each shape, the arms that carry it, the smallest first.
    carriers: Vec<Vec<ArmId>>,
    index: BTreeMap<Piece, usize>,
    pushes_left: Cell<u8>,
}

#[derive(Clone)]
pub(super) struct Table<'a> {
    pub(super) layout: &'a Layout,
    frame: Rc<Frame>,
    shapes: Vec<Shape>,
    turns: Vec<i16>,
    locked: Vec<ArmId>,
}

impl<'a> Table<'a> {
    /// Every piece but the lane `without`.
    pub(super) fn new(state: &State, layout: &'a Layout, without: Option<LaneId>) -> Self {
        let lanes = || layout.lanes.iter().filter(|(id, _)| Some(**id) != without);
        let discs = layout.discs.keys().map(|&disc| (Piece::Disc(disc), [None, None]));
        let shapes: Vec<Shape> = discs
            .chain(lanes().map(|(&id, lane)| (Piece::Lane(id), [Some(lane.from), lane.to])))
            .filter_map(|(piece, ends)| Some(Shape::new(piece, ends, layout.outline(piece)?)))
            .collect();
        let index: BTreeMap<Piece, usize> = shapes.iter().zip(0..).map(|(it, at)| (it.piece, at)).collect();
        let arm = |tip: Piece, pivot: SystemId, others: Vec<Piece>| {
            let members = others.iter().chain([&tip]).filter_map(|piece| index.get(piece).copied());
            Some(Arm { tip, pivot: *index.get(&Piece::Disc(pivot))?, members: members.collect() })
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
        let frame = Rc::new(Frame { arms, carriers, index, pushes_left: Cell::new(MOST_PUSHES) });
        Self { layout, frame, shapes, turns, locked: Vec::new() }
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
            Piece::Lane(id) => self.layout.lanes.get(&id).map_or(0, |lane| lane.degrees),
            Piece::Disc(system) => {
                self.layout.discs.get(&system).map_or(0, |&at| PointMm::from(self.pivot(arm)).degrees_to(at))
            }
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
        for &member in &self.frame.arms[arm].members {
            self.shapes[member] = self.shapes[member].moved(by);
        }
        self.turns[arm] = (self.turns[arm] + degrees) % 360;
    }

    fn claims_at(&self, arm: ArmId, degrees: i16) -> impl Iterator<Item = Claim> {
        let by = rotation(degrees, self.pivot(arm));
        let members = self.frame.arms[arm].members.iter().map(|&member| self.shapes[member]);
        members.map(move |start| Claim { shape: start.moved(by), start: Some(start) })
    }

    fn sweep(&self, arm: ArmId, degrees: i16) -> Vec<Claim> {
        samples(degrees).flat_map(|turn| self.claims_at(arm, turn)).collect()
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
        let edge = claim.overhang_mm(self.layout.area).map(|depth_mm| Clash { piece, with: None, depth_mm });
        edge.or_else(|| {
            among.iter().map(|&at| &self.shapes[at]).find_map(|other| {
                Some(Clash { piece, with: Some(other.piece), depth_mm: claim.blocked_by(other)? })
            })
        })
    }

    /// Whether an arm can swing so far with nothing else moved. A clash is the deepest on the way.
    pub(super) fn check_sweep(&self, arm: ArmId, degrees: i16) -> Result<(), Clash> {
        let (claims, near) = (self.sweep(arm, degrees), self.neighbours(arm));
        let clashes = claims.iter().filter_map(|claim| self.clash(claim, &near));
        clashes.max_by(|a, b| a.depth_mm.total_cmp(&b.depth_mm)).map_or(Ok(()), Err)
    }

    /// How far an arm can swing each way before it meets something that can never move.
    pub(super) fn range(&self, arm: ArmId) -> std::ops::RangeInclusive<i16> {
        let mut solid = self.neighbours(arm);
        solid.retain(|&at| self.frame.carriers[at].is_empty());
        let is_clear = |turn: &i16| self.claims_at(arm, *turn).all(|it| self.clash(&it, &solid).is_none());
        let limit = |sign: i16| (1..360).map(|turn| turn * sign).take_while(is_clear).last().unwrap_or(0);
        limit(-1)..=limit(1)
    }

    /// Whether a claim is past the edge, or on something that can never move.
    pub(super) fn is_hopeless(&self, claim: &Claim) -> bool {
        let mut shapes = self.shapes.iter().zip(&self.frame.carriers);
        claim.overhang_mm(self.layout.area).is_some()
            || shapes.any(|(shape, arms)| arms.is_empty() && claim.blocked_by(shape).is_some())
    }

    fn free_carriers(&self, shape: usize) -> impl Iterator<Item = ArmId> {
        self.frame.carriers[shape].iter().copied().filter(|arm| !self.locked.contains(arm))
    }

    /// The shapes among `near` that are in the way, or none if one of them cannot be moved.
    fn blockers(&self, claims: &[Claim], near: &[usize]) -> Option<Vec<usize>> {
        let mut found: Vec<usize> = Vec::new();
        for claim in claims {
            if claim.overhang_mm(self.layout.area).is_some() {
                return None;
            }
            for &at in near {
                if claim.blocked_by(&self.shapes[at]).is_some() && !found.contains(&at) {
                    self.free_carriers(at).next()?;
                    found.push(at);
                }
            }
        }
        Some(found)
    }

    /// The table with everything swung just out of the room claimed.
    pub(super) fn cleared(&self, claims: &[Claim]) -> Option<Self> {
        let all: Vec<usize> = (0..self.shapes.len()).collect();
        self.evicting(&self.blockers(claims, &all)?, claims, true)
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
        (1..=180).map(|turn| turn * sign).find(|&turn| {
            let own: Vec<Claim> = self.claims_at(arm, turn).collect();
            let is_hit = |at: &usize| own.iter().any(|own| claims[*at].blocked_by(&own.shape).is_some());
            (last..claims.len()).chain(0..last).find(is_hit).inspect(|&at| last = at).is_none()
        })
    }

    /// The table with an arm swung and locked. With `may_push`, other arms give way, clear of `keep_out` too.
    pub(super) fn swung(&self, arm: ArmId, degrees: i16, keep_out: &[Claim], may_push: bool) -> Option<Self> {
        let mut claims = self.sweep(arm, degrees);
        let mut table = self.clone();
        table.locked.push(arm);
        // An open lane is not cleared by swinging the System that it turns on.
        table.locked.extend(&self.frame.carriers[self.frame.arms[arm].pivot]);
        let blockers = table.blockers(&claims, &self.neighbours(arm))?;
        if !blockers.is_empty() {
            let left = self.frame.pushes_left.get().checked_sub(1).filter(|_| may_push)?;
            self.frame.pushes_left.set(left);
            claims.extend(keep_out);
            table = table.evicting(&blockers, &claims, false)?;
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
    Affine::rotate_about(f64::from(degrees).to_radians(), pivot)
}

/// The angles at which a sweep is tested, its end first.
pub(super) fn samples(degrees: i16) -> impl Iterator<Item = i16> {
    (1..=degrees.abs()).rev().step_by(SWEEP_STEP_DEGREES).map(move |turn| turn * degrees.signum())
}
