//! A lane and a disc laid during exploration, as answers to the game's questions (8.6.1, 8.6.2, 15.3.5).

use viewscreen_engine::{
    Answer, Ask, Die, Ghost, Lane, LaneId, Piece, Placement, PointMm, Question, Side, SystemId, Topic,
};

use super::faults::{self, LayingFault};
use super::notice::TableNotice;
use super::pairing::agree;
use super::review::Review;
use super::seen::{SeenLane, Spot, degrees_apart, leaving};

const DISCOVER_KEY: &str = "discover";
/// A Cube's lane is laid by eye from a ghost on the screen.
const ROUGHLY_DEGREES: i16 = 30;
/// Less than this is the camera's own wobble.
const WOBBLE_MM: f64 = 2.5;

/// What the table says to a question.
pub(super) enum Reply {
    Answer(Answer, Spot),
    /// A lane of the wrong length that the players have let stand, with the length that it has.
    Resized(Answer, Spot, LaneId, u8),
    Objection(TableNotice),
}

pub(super) struct Inquiry<'a> {
    pub(super) review: Review<'a>,
    pub(super) question: &'a Question,
    /// The entry that began the action under way.
    pub(super) action: usize,
}

/// Whether it is a question that pieces on the table can answer.
pub(super) fn is_for_table(question: &Question) -> bool {
    match question.ask {
        Ask::Dice { die: Die::Lane, count: 1, .. } => question.who != Side::Borg,
        Ask::Place(_) => true,
        Ask::Draw { deck, .. } => deck.holds_discs(),
        Ask::Choice(_) => question.topic == Topic::GoOn,
        _ => false,
    }
}

impl Inquiry<'_> {
    pub(super) fn reply(&self) -> Option<Reply> {
        match &self.question.ask {
            _ if !is_for_table(self.question) => None,
            Ask::Dice { .. } => self.read_die(self.question.at?.system()?),
            Ask::Place(ghost) => self.read_place(ghost),
            Ask::Choice(choices) if choices.iter().any(|choice| choice.key == DISCOVER_KEY) => {
                let (_, spot, _) = self.discovery(self.question.at?.lane()?)?;
                Some(Reply::Answer(Answer::Choice(DISCOVER_KEY.to_owned()), spot))
            }
            Ask::Draw { .. } => self.read_disc(),
            _ => None,
        }
    }

    /// Each piece answers a question once, so an answer that is undone or turned down stays away.
    fn may_answer(&self, spot: Spot) -> bool {
        let asked = (self.action, self.question.topic);
        self.review.memory.get(spot).is_some_and(|it| !it.is_rejected && !it.answered.contains(&asked))
    }

    /// Not left over from an earlier action, as an abandoned lane may be (8.6.1.6).
    fn is_fresh(&self, spot: Spot) -> bool {
        let has_answered =
            |answered: &[(usize, Topic)]| answered.iter().any(|(action, _)| *action == self.action);
        self.review.memory.get(spot).is_some_and(|it| !it.is_dealt_with || has_answered(&it.answered))
    }

    fn is_waived(&self, spot: Spot) -> bool {
        self.review.memory.get(spot).is_some_and(|it| it.is_waived)
    }

    fn new_disc(&self, lane: &Lane) -> Option<SystemId> {
        lane.to.filter(|&to| !self.review.state.is_on_map(to))
    }

    /// The lanes at a System that the game lacks, those with a new disc first.
    pub(super) fn laid_at(&self, from: SystemId) -> Vec<SeenLane> {
        let touching = self.review.pairing.new.iter().filter(|it| it.lane.is_attached_to(from));
        let mut lanes: Vec<SeenLane> =
            touching.map(|it| SeenLane { lane: leaving(it.lane, from), ..*it }).collect();
        lanes.retain(|it| {
            self.may_answer(it.spot) && (self.new_disc(&it.lane).is_some() || self.is_fresh(it.spot))
        });
        lanes.sort_by_key(|it| self.new_disc(&it.lane).is_none());
        lanes
    }

    /// Nobody draws a disc to test a fit (8.6.1.5).
    fn is_meant(&self, seen: &SeenLane) -> bool {
        self.new_disc(&seen.lane).is_some() || self.review.memory.has_rested(seen.spot)
    }

    fn read_die(&self, from: SystemId) -> Option<Reply> {
        let is_rolled_by_hand = self.review.state.config().table_dice;
        let tells =
            |it: &SeenLane| self.new_disc(&it.lane).is_some() || (is_rolled_by_hand && self.is_meant(it));
        let seen = self.laid_at(from).into_iter().find(tells)?;
        Some(Reply::Answer(Answer::Dice(vec![seen.lane.sectors]), seen.spot))
    }

    fn read_place(&self, ghost: &Ghost) -> Option<Reply> {
        let is_borg = self.question.topic == Topic::BorgLane;
        let is_as_shown = |it: &SeenLane| is_borg && self.judge_place(ghost, &it.lane).is_none();
        let laid = self.laid_at(ghost.from).into_iter().filter(|it| self.is_meant(it) || is_as_shown(it));
        let seen = laid.min_by_key(|it| self.judge_place(ghost, &it.lane).is_some())?;
        if let Some(fault) = self.judge_place(ghost, &seen.lane).filter(|_| !self.is_waived(seen.spot)) {
            return Some(Reply::Objection(fault.notice(vec![seen.spot])));
        }
        let answer = Answer::Place(self.placement(ghost, &seen.lane));
        Some(match seen.lane.sectors {
            sectors if sectors == ghost.sectors => Reply::Answer(answer, seen.spot),
            sectors => Reply::Resized(answer, seen.spot, ghost.id, sectors),
        })
    }

    /// The game judges a player's lane by itself, but not the disc at its end, nor a Cube's lane.
    fn judge_place(&self, ghost: &Ghost, lane: &Lane) -> Option<LayingFault> {
        if lane.sectors != ghost.sectors {
            return Some(wrong_length(lane, ghost.sectors));
        }
        let (shown, to) = (&ghost.suggestion, lane.to.filter(|&to| self.review.state.is_on_map(to)));
        let is_as_shown =
            to == shown.to && (to.is_some() || degrees_apart(lane.degrees, shown.degrees) <= ROUGHLY_DEGREES);
        if self.question.topic == Topic::BorgLane && !is_as_shown {
            let text = format!("The Cube's lane at {} is not where the map shows it.", ghost.from);
            return Some(LayingFault::new(self.question.rule, text));
        }
        self.judge_disc(ghost.id, lane)
    }

    fn judge_disc(&self, id: LaneId, lane: &Lane) -> Option<LayingFault> {
        let (Review { state, seen, .. }, system) = (self.review, self.new_disc(lane)?);
        let mut layout = seen.layout(state);
        layout.discs.insert(system, seen.discs.get(&system)?.mm);
        layout.lanes.insert(id, *lane);
        let of_room = || faults::of_room(&layout, &[Piece::Disc(system)], seen.uncertainty_mm());
        faults::of_quadrants(state, lane.from, system).or_else(of_room).filter(|fault| fault.is_certain)
    }

    fn placement(&self, ghost: &Ghost, lane: &Lane) -> Placement {
        let Review { state, seen, pairing, .. } = self.review;
        let matters = |system| {
            lane.is_attached_to(system) || ghost.suggestion.swung_systems.iter().any(|it| it.0 == system)
        };
        let is_swung =
            |system: SystemId| state.is_floating(system) && self.has_strayed(system, matters(system));
        let swung_systems =
            seen.discs.iter().filter(|(it, _)| is_swung(**it)).map(|(it, disc)| (*it, disc.mm));
        let turned = pairing.pairs.iter().filter(|(id, it)| {
            state
                .lane(*id)
                .is_some_and(|own| own.to.is_none() && it.lane.to.is_none() && !agree(own, &it.lane))
        });
        Placement {
            degrees: lane.degrees,
            to: lane.to.filter(|&to| state.is_on_map(to)),
            swung_systems: swung_systems.collect(),
            swung_lanes: turned.map(|(id, it)| (*id, it.lane.degrees)).collect(),
        }
    }

    /// A nudge matters only where the new lane has to fit.
    pub(super) fn has_strayed(&self, system: SystemId, does_nudge_matter: bool) -> bool {
        let (Some(disc), mm) = (self.review.seen.discs.get(&system), self.review.state.system_mm(system))
        else {
            return false;
        };
        let is_off = mm.is_none_or(|mm: PointMm| mm.distance_mm(disc.mm) > WOBBLE_MM);
        if does_nudge_matter { is_off } else { !disc.lies_at(mm) }
    }

    /// The new disc at the end of one of the game's open lanes, and that lane as it lies.
    pub(super) fn discovery(&self, id: LaneId) -> Option<(SystemId, Spot, Lane)> {
        let Review { state, seen, pairing, .. } = self.review;
        let own = *state.lane(id).filter(|own| own.to.is_none())?;
        // Ships can hide a short lane altogether.
        let by_distance = || {
            let start = seen.discs.get(&own.from)?.mm;
            let mut new = seen.discs.iter().filter(|(system, _)| !state.is_on_map(**system));
            new.find_map(|(&to, disc)| {
                let degrees = start.degrees_to(disc.mm);
                let fits = state.config().sizes.spans(own.sectors, start.distance_mm(disc.mm));
                let is_ahead = degrees_apart(degrees, own.degrees) <= ROUGHLY_DEGREES;
                (fits && is_ahead).then_some(Lane { to: Some(to), degrees, ..own })
            })
        };
        let lane = pairing.seen_as(id).map(|it| it.lane).filter(|it| it.to.is_some()).or_else(by_distance)?;
        let system = self.new_disc(&lane)?;
        seen.disc_spot(system).filter(|&spot| self.may_answer(spot)).map(|spot| (system, spot, lane))
    }

    pub(super) fn open_lanes_asked_about(&self) -> impl Iterator<Item = (LaneId, &Lane)> {
        let is_asked = |id, lane: &Lane| {
            self.question.at.is_none_or(|at| at.system() == Some(lane.from) || at.lane() == Some(id))
        };
        self.review.state.lanes().filter(move |(id, lane)| lane.to.is_none() && is_asked(*id, lane))
    }

    fn read_disc(&self) -> Option<Reply> {
        let mut found =
            self.open_lanes_asked_about().filter_map(|(id, own)| Some((id, own, self.discovery(id)?)));
        let (id, own, (system, spot, lane)) = found.next()?;
        let is_waived = self.is_waived(spot)
            || self.review.seen.lane_between(own.from, system).is_some_and(|it| self.is_waived(it.spot));
        let of_length = (lane.sectors != own.sectors).then(|| wrong_length(&lane, own.sectors));
        Some(match of_length.or_else(|| self.judge_disc(id, &lane)).filter(|_| !is_waived) {
            Some(fault) => Reply::Objection(fault.notice(vec![spot])),
            None => Reply::Answer(Answer::Draw(system.into()), spot),
        })
    }
}

fn wrong_length(lane: &Lane, rolled: u8) -> LayingFault {
    let text =
        format!("The lane laid at {} has {} Sectors, but {rolled} was rolled.", lane.from, lane.sectors);
    LayingFault::new("8.6.1.2", text)
}
