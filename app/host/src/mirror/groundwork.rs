//! What the game must know of the table, for an answer to land where the pieces are.

use viewscreen_engine::{Ask, Change, Lane, LaneId, SystemId, Topic};

use super::answers::Inquiry;

impl Inquiry<'_> {
    /// Entered just ahead of the answer. A lane's placement carries its own swings, for the game to judge.
    pub(super) fn groundwork(&self) -> Vec<Change> {
        let (review, is_placing) =
            (self.review, matches!(self.question.ask, Ask::Place(_) | Ask::Dice { .. }));
        let is_sound =
            |system, mm| review.judge_move(system, mm, false).is_none_or(|fault| !fault.is_certain);
        let moved = review.moved_discs().into_iter();
        let moved =
            moved.filter(|&(system, mm)| review.is_loose(system) || (!is_placing && is_sound(system, mm)));
        let mut changes: Vec<Change> = moved.map(|(system, mm)| Change::SystemMoved { system, mm }).collect();
        if !is_placing {
            changes.extend(self.open_lanes_asked_about().filter_map(|(id, own)| self.aimed_at_disc(id, own)));
        } else if let Some(from) = self.question.at.and_then(|at| at.system()) {
            changes.extend(self.nudged_ends(from));
        }
        changes
    }

    /// The game measures a player's Connection, so it needs the Fixed Systems at its ends as they lie.
    fn nudged_ends(&self, from: SystemId) -> Vec<Change> {
        let (state, seen) = (self.review.state, self.review.seen);
        let lanes = self.laid_at(from).into_iter().filter(|_| self.question.topic != Topic::BorgLane);
        let ends = lanes.flat_map(|it| std::iter::once(from).chain(it.lane.to));
        let nudged =
            ends.filter(|&end| state.is_fixed(end) && self.has_strayed(end, true)).filter_map(|system| {
                let disc = seen.discs.get(&system).filter(|disc| disc.lies_at(state.system_mm(system)))?;
                Some(Change::SystemMoved { system, mm: disc.mm })
            });
        nudged.collect()
    }

    /// A lane takes another length only at the draw, which waits for the players to overrule that.
    fn aimed_at_disc(&self, id: LaneId, own: &Lane) -> Option<Change> {
        let lane = Lane { to: None, ..self.discovery(id)?.2 };
        let is_allowed = own.sectors == lane.sectors || matches!(self.question.ask, Ask::Draw { .. });
        (lane != *own && is_allowed).then_some(Change::LaneSet { id, lane })
    }
}
