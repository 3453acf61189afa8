//! Pieces that are in the game, and lie elsewhere on the table (8.6.3, 8.6.4).

use viewscreen_engine::{Change, Lane, LaneId, Piece, PointMm, Sector, SystemId};

use super::faults::{self, LayingFault};
use super::pairing::agree;
use super::review::{Findings, Review};
use super::seen::{SeenLane, Spot};

impl Review<'_> {
    pub(super) fn find_moves(&self, findings: &mut Findings) {
        let moved = self.moved_discs();
        for &(system, mm) in &moved {
            let (spot, change) = (Spot::of_disc(system, mm), Change::SystemMoved { system, mm });
            if self.is_loose(system) {
                findings.changes.push(change);
            } else if self.state.is_fixed(system) || !self.has_other_length(system) {
                findings.weigh(self.judge_move(system, mm, moved.len() == 1), vec![spot], vec![change]);
            }
        }
        for (id, seen) in self.pairing.pairs.iter().filter(|(_, it)| self.memory.is_news(it.spot)) {
            if let Some(own) = self.state.lane(*id).filter(|own| !agree(own, &seen.lane)) {
                self.find_lane_change(*id, own, seen, findings);
            }
        }
    }

    /// A first look records even the discs that lie as suggested, so that they can anchor the map from then on.
    pub(super) fn moved_discs(&self) -> Vec<(SystemId, PointMm)> {
        let on_map = self.seen.discs.iter().filter(|(system, _)| self.state.is_on_map(**system));
        let moved = on_map.filter(|&(&system, disc)| {
            let is_beside = self.is_loose(system)
                && !self.state.is_fixed(system)
                && !self.is_on_area(disc.mm)
                && self.seen.lanes_at(system).next().is_none();
            self.memory.is_news(Spot::of_disc(system, disc.mm)) && !is_beside
        });
        moved.map(|(&system, disc)| (system, disc.mm)).collect()
    }

    /// Whether the game's place for it was only a suggestion, or nothing holds it there yet.
    pub(super) fn is_loose(&self, system: SystemId) -> bool {
        let is_unseen = !self.sighted.contains(&system) && !self.memory.has_met(Piece::Disc(system));
        let is_alone = self.state.lanes_at(system).next().is_none();
        self.is_first_look
            || is_unseen
            || (is_alone && (self.state.round() <= 1 || !self.state.is_fixed(system)))
    }

    fn has_other_length(&self, system: SystemId) -> bool {
        let differs = |(id, own): (LaneId, &Lane)| {
            let seen = self.pairing.seen_as(id).map(|it| it.lane);
            seen.is_some_and(|it| own.to.is_some() && it.to == own.to && it.sectors != own.sectors)
        };
        self.state.lanes_at(system).any(differs)
    }

    pub(super) fn judge_move(
        &self,
        system: SystemId,
        mm: PointMm,
        is_only_move: bool,
    ) -> Option<LayingFault> {
        if self.state.is_fixed(system) {
            let by_mm = self.state.system_mm(system)?.distance_mm(mm);
            return Some(LayingFault::new(
                "8.6.3.1",
                format!("{system} is Fixed, but it has moved {by_mm:.0} mm."),
            ));
        }
        let (mut layout, uncertainty_mm) = (self.seen.layout(self.state), self.seen.uncertainty_mm());
        for (id, seen) in &self.pairing.pairs {
            layout.lanes.entry(*id).and_modify(|lane| lane.degrees = seen.lane.degrees);
        }
        let lanes = self.state.lanes_at(system).map(|(id, _)| Piece::Lane(id));
        let pieces: Vec<Piece> = lanes.chain([Piece::Disc(system)]).collect();
        let of_room = faults::of_room(&layout, &pieces, uncertainty_mm);
        let Some((pivot, id)) = self.state.pivot_of(system) else { return of_room };
        let (centre, sectors) = (*layout.discs.get(&pivot)?, self.state.lane(id)?.sectors);
        let stretch_mm = (centre.distance_mm(mm) - layout.sizes.span_mm(sectors)).abs();
        if stretch_mm > f64::from(layout.sizes.lane_slack_mm) + faults::tolerance_mm(uncertainty_mm) {
            return Some(LayingFault::new(
                "8.6.4",
                format!("{system} is no longer Attached to its lane from {pivot}."),
            ));
        }
        // With several swings, any of them may have cleared the way for the next.
        of_room.or_else(|| self.judge_sweep(system, centre.degrees_to(mm)).filter(|_| is_only_move))
    }

    /// Tries the swing with every piece smaller by what is in doubt, so that only a real obstacle stops it.
    fn judge_sweep(&self, system: SystemId, degrees: i16) -> Option<LayingFault> {
        let (mut layout, doubt_mm) =
            (self.state.layout(), faults::tolerance_mm(self.seen.uncertainty_mm()) as u16);
        layout.sizes.disc_diameter_mm = layout.sizes.disc_diameter_mm.saturating_sub(2 * doubt_mm);
        layout.sizes.lane_width_mm = layout.sizes.lane_width_mm.saturating_sub(2 * doubt_mm).max(1);
        let clash = layout.swing(self.state, Sector::System(system), degrees).err()?;
        let obstacle =
            clash.with.map_or("the edge of the Playing Area".to_owned(), |it| faults::name(&layout, it));
        Some(LayingFault::new("8.6.4", format!("{system} cannot be swung there: {obstacle} is in the way.")))
    }

    fn find_lane_change(&self, id: LaneId, own: &Lane, seen: &SeenLane, findings: &mut Findings) {
        // One that has gained an end is an addition, and one that has lost it is a disc's absence.
        if own.to != seen.lane.to {
            return;
        }
        // A Fixed System that was pushed onto its lane hides a Sector of it. The push is the fault.
        let was_pushed = |&(system, _): &(SystemId, PointMm)| {
            own.is_attached_to(system) && self.state.is_fixed(system) && !self.is_loose(system)
        };
        if own.sectors != seen.lane.sectors && self.moved_discs().iter().any(was_pushed) {
            return;
        }
        let mut layout = self.seen.layout(self.state);
        layout.lanes.insert(id, seen.lane);
        let mut changes = vec![Change::LaneSet { id, lane: seen.lane }];
        let fault = if own.sectors == seen.lane.sectors {
            faults::of_room(&layout, &[Piece::Lane(id)], self.seen.uncertainty_mm())
        } else {
            let ends = self.moved_discs().into_iter().filter(|(system, _)| own.is_attached_to(*system));
            changes.extend(ends.map(|(system, mm)| Change::SystemMoved { system, mm }));
            let (name, laid) = (faults::name(&layout, Piece::Lane(id)), seen.lane.sectors);
            let text = format!("{name} has {laid} Sectors on the table, and {} in the game.", own.sectors);
            Some(LayingFault::new("8.6.1.2", faults::sentence(text)))
        };
        findings.weigh(fault.filter(|_| !self.is_first_look), vec![seen.spot], changes);
    }
}
