//! Which lane on the table is which lane in the game.

use viewscreen_engine::{Lane, LaneId, Piece, State};

use super::seen::{Seen, SeenLane, Spot, degrees_apart, leaving};

/// An open lane that has turned less than this has only been nudged.
const NUDGE_DEGREES: i16 = 6;

#[derive(Debug, Default)]
pub(super) struct Pairing {
    /// Each is counted from the same end as the game's.
    pub(super) pairs: Vec<(LaneId, SeenLane)>,
    /// On the table only.
    pub(super) new: Vec<SeenLane>,
}

impl Pairing {
    pub(super) fn of(state: &State, seen: &Seen) -> Self {
        let mut pairing = Self { pairs: Vec::new(), new: seen.lanes.clone() };
        let has_same_ends = |own: &Lane, it: &Lane| own.to.is_some() && own.to == it.to;
        pairing.pair_off(state, has_same_ends);
        // The disc at its end has been taken away, or has lost its marker.
        pairing.pair_off(state, |own, it| {
            own.to.is_some_and(|to| !seen.discs.contains_key(&to))
                && it.to.is_none()
                && own.sectors == it.sectors
        });
        // An open lane may have been swung, Attached, or given a disc. A wrong length must be much in its place.
        pairing.pair_off(state, |own, it| own.to.is_none() && own.sectors == it.sectors);
        pairing.pair_off(state, |own, it| own.to.is_none() && degrees_apart(own.degrees, it.degrees) < 30);
        pairing
    }

    /// Pairs the game's lanes with those that fit, the least turned first.
    fn pair_off(&mut self, state: &State, fits: impl Fn(&Lane, &Lane) -> bool) {
        loop {
            let unpaired = state.lanes().filter(|(id, _)| self.seen_as(*id).is_none());
            let candidates = unpaired.flat_map(|(id, own)| {
                let touching = self.new.iter().enumerate().filter(|(_, it)| it.lane.is_attached_to(own.from));
                let turned = touching.map(|(index, it)| (index, leaving(it.lane, own.from)));
                turned.filter(|(_, lane)| fits(own, lane)).map(move |(index, lane)| (id, own, index, lane))
            });
            let best = candidates.min_by_key(|(_, own, _, lane)| degrees_apart(own.degrees, lane.degrees));
            let Some((id, _, index, lane)) = best else { return };
            let found = self.new.remove(index);
            self.pairs.push((id, SeenLane { lane, ..found }));
        }
    }

    pub(super) fn seen_as(&self, id: LaneId) -> Option<&SeenLane> {
        self.pairs.iter().find(|(own, _)| *own == id).map(|(_, lane)| lane)
    }

    /// The pieces that lie as the game has them.
    pub(super) fn agreed(&self, state: &State, seen: &Seen) -> Vec<(Piece, Spot)> {
        let discs = seen.discs.iter().filter(|(system, disc)| disc.lies_at(state.system_mm(**system)));
        let discs = discs.map(|(&system, disc)| (Piece::Disc(system), Spot::of_disc(system, disc.mm)));
        let lanes =
            self.pairs.iter().filter(|(id, it)| state.lane(*id).is_some_and(|own| agree(own, &it.lane)));
        discs.chain(lanes.map(|(id, it)| (Piece::Lane(*id), it.spot))).collect()
    }

    /// Hidden is not gone: the tracker keeps a piece until it sees bare table in its place.
    pub(super) fn is_gone(&self, state: &State, seen: &Seen, piece: Piece) -> bool {
        match piece {
            Piece::Disc(system) => !seen.discs.contains_key(&system),
            Piece::Lane(id) => {
                state.lane(id).filter(|_| self.seen_as(id).is_none()).is_some_and(|lane| match lane.to {
                    Some(to) => {
                        // A disc that was knocked aside leaves a bare gap beside its lane.
                        [lane.from, to].into_iter().all(|end| !seen.is_astray(state, end))
                            && seen
                                .bare_gaps
                                .iter()
                                .any(|ends| ends.contains(&lane.from) && ends.contains(&to))
                    }
                    None => seen.discs.contains_key(&lane.from),
                })
            }
        }
    }
}

pub(super) fn agree(own: &Lane, seen: &Lane) -> bool {
    let points_alike = own.to.is_some() || degrees_apart(own.degrees, seen.degrees) <= NUDGE_DEGREES;
    (own.to, own.sectors) == (seen.to, seen.sectors) && points_alike
}
