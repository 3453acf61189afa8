//! Pieces that are on the table and not in the game.

use viewscreen_engine::{Change, LaneId, Layout, Mode, Piece, PointMm, Sector, Stage, SystemId, Value};

use super::faults;
use super::notice::{NoticeKind, TableNotice};
use super::review::{Findings, Review};
use super::seen::{SeenLane, Spot};

/// A lane that the game lacks, or has as an open lane with this id.
type NewLane = (Option<LaneId>, SeenLane);

/// The map with some pieces added.
#[derive(Clone)]
struct Addition {
    layout: Layout,
    next_lane: LaneId,
    pieces: Vec<Piece>,
    spots: Vec<Spot>,
}

impl Addition {
    fn add_disc(&mut self, system: SystemId, mm: PointMm) {
        self.layout.discs.insert(system, mm);
        self.pieces.push(Piece::Disc(system));
        self.spots.push(Spot::of_disc(system, mm));
    }

    fn add_lane(&mut self, &(id, seen): &NewLane) {
        let id = id.unwrap_or(self.next_lane);
        self.next_lane = self.next_lane.max(LaneId(id.0.saturating_add(1)));
        self.layout.lanes.insert(id, seen.lane);
        self.pieces.push(Piece::Lane(id));
        self.spots.push(seen.spot);
    }

    fn has_ends(&self, seen: &SeenLane) -> bool {
        std::iter::once(seen.lane.from).chain(seen.lane.to).all(|end| self.layout.discs.contains_key(&end))
    }

    fn joins(&self, system: SystemId, seen: &SeenLane) -> bool {
        let other = seen.lane.other_end(system).filter(|_| seen.lane.is_attached_to(system));
        other.is_some_and(|other| self.layout.discs.contains_key(&other))
    }
}

impl Review<'_> {
    /// Grows the map outwards a disc at a time, then adds the lanes that lead to no new disc.
    pub(super) fn find_additions(&self, findings: &mut Findings) {
        let (layout, next_lane) = (self.seen.layout(self.state), self.state.next_lane_id());
        let mut draft = Addition { layout, next_lane, pieces: Vec::new(), spots: Vec::new() };
        let (mut discs, mut lanes) = (self.new_discs(), self.new_lanes());
        while let Some(index) = self.next_disc(&draft, &discs, &lanes) {
            let (system, mm) = discs.remove(index);
            let mut trial = draft.clone();
            trial.add_disc(system, mm);
            lanes.extract_if(.., |(_, it)| draft.joins(system, it)).for_each(|lane| trial.add_lane(&lane));
            self.keep_if_sound(&mut draft, trial, findings);
        }
        for lane in lanes.iter().filter(|(_, it)| self.is_first_look || self.memory.has_rested(it.spot)) {
            if draft.has_ends(&lane.1) {
                let mut trial = draft.clone();
                trial.add_lane(lane);
                self.keep_if_sound(&mut draft, trial, findings);
            }
        }
        if self.is_mirroring() {
            findings.changes.extend(self.changes_of(&draft));
        } else if !draft.pieces.is_empty() {
            let notice = TableNotice::new(NoticeKind::Unexplained, unexplained(&draft), draft.spots.clone());
            findings.notices.push(notice.doing(self.changes_of(&draft)));
        }
    }

    fn new_discs(&self) -> Vec<(SystemId, PointMm)> {
        let discs = self.seen.discs.iter().map(|(&system, disc)| (system, disc.mm));
        let is_new =
            |system, mm| !self.state.is_on_map(system) && self.memory.is_news(Spot::of_disc(system, mm));
        discs.filter(|&(system, mm)| is_new(system, mm)).collect()
    }

    fn new_lanes(&self) -> Vec<NewLane> {
        let was_open = |id: LaneId| self.state.lane(id).is_some_and(|own| own.to.is_none());
        let closed = self.pairing.pairs.iter().filter(|(id, it)| was_open(*id) && it.lane.to.is_some());
        let lanes =
            closed.map(|&(id, it)| (Some(id), it)).chain(self.pairing.new.iter().map(|&it| (None, it)));
        let has_new_end = |it: &SeenLane| {
            std::iter::once(it.lane.from).chain(it.lane.to).any(|end| !self.state.is_on_map(end))
        };
        lanes.filter(|(_, it)| self.memory.is_news(it.spot) || has_new_end(it)).collect()
    }

    /// A disc that no lane joins to the map may be just drawn, or lying beside the Playing Area.
    fn next_disc(&self, draft: &Addition, discs: &[(SystemId, PointMm)], lanes: &[NewLane]) -> Option<usize> {
        let is_joined =
            |&(system, _): &(SystemId, PointMm)| lanes.iter().any(|(_, it)| draft.joins(system, it));
        let stands_alone = |&(system, mm): &(SystemId, PointMm)| {
            let has_lane = self.seen.lanes_at(system).next().is_some();
            let is_starting = self.state.home_owner(system).is_some();
            let is_in_play =
                self.is_on_area(mm) || is_starting || (has_lane && self.state.config().area.is_none());
            let is_prompt =
                is_starting || (self.is_first_look && has_lane) || self.state.stage() == Stage::SetUp;
            is_in_play && (is_prompt || self.memory.has_rested(Spot::of_disc(system, mm)))
        };
        discs.iter().position(is_joined).or_else(|| discs.iter().position(stands_alone))
    }

    fn keep_if_sound(&self, draft: &mut Addition, trial: Addition, findings: &mut Findings) {
        let known = draft.pieces.len();
        let fault =
            faults::of_new(self.state, &trial.layout, &trial.pieces[known..], self.seen.uncertainty_mm());
        let spots = trial.spots[known..].to_vec();
        match fault.filter(|_| !self.is_first_look) {
            Some(fault) if fault.is_certain => {
                findings.notices.push(fault.notice(spots).doing(self.changes_of(&trial)))
            }
            doubt => {
                findings
                    .cautions
                    .extend(doubt.filter(|_| self.is_mirroring()).map(|fault| fault.notice(spots)));
                *draft = trial;
            }
        }
    }

    /// In Assist play nobody has said what stands on the new pieces, so that is in doubt.
    fn changes_of(&self, draft: &Addition) -> Vec<Change> {
        let (mut changes, mut sectors) = (Vec::new(), Vec::new());
        for &piece in &draft.pieces {
            match piece {
                Piece::Disc(system) => {
                    changes
                        .push(Change::SystemPlaced { system, mm: draft.layout.discs.get(&system).copied() });
                    sectors.push(Sector::System(system));
                }
                Piece::Lane(id) => {
                    let Some(&lane) = draft.layout.lanes.get(&id) else { continue };
                    changes.push(Change::LaneSet { id, lane });
                    sectors.extend((1..=lane.sectors).map(|index| Sector::Lane(id, index)));
                }
            }
        }
        let is_unattended = self.state.config().mode == Mode::Assist && self.state.stage() != Stage::SetUp;
        if is_unattended && !sectors.is_empty() {
            changes.push(Change::Doubted(sectors.into_iter().map(Value::Sector).collect()));
        }
        changes
    }
}

fn unexplained(draft: &Addition) -> String {
    let discs = draft.pieces.iter().filter(|piece| matches!(piece, Piece::Disc(_))).count();
    let lanes = draft.pieces.len() - discs;
    match draft.pieces.first().filter(|_| discs <= 1 && lanes <= 1) {
        Some(&piece) => faults::sentence(format!(
            "{} is on the table, but not in the game. Enter the move that laid it, and the camera does the rest.",
            faults::name(&draft.layout, piece)
        )),
        None => {
            let counted = [(discs, "disc"), (lanes, "lane")].into_iter().filter(|(count, _)| *count > 0);
            let counted =
                counted.map(|(count, what)| format!("{count} {what}{}", if count == 1 { "" } else { "s" }));
            format!("{} are on the table, but not in the game.", counted.collect::<Vec<_>>().join(" and "))
        }
    }
}
