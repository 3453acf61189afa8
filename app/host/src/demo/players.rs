//! What the demo's unseen players do with the pieces: copy the game, and lay what it asks for.

use std::collections::BTreeMap;

use viewscreen_engine::{Ask, Deck, Game, LaneId, Layout, Piece, PointMm, Sector, State, SystemId};

const SWINGS_DEGREES: [i16; 6] = [40, -40, 25, -25, 60, -60];
const KNOCK_MM: f64 = 38.0;

/// The truth that the camera is pointed at. The game learns of it only through rendered frames.
#[derive(Debug, Default)]
pub(super) struct Players {
    /// Discs that they have moved without telling the game.
    moved: BTreeMap<SystemId, PointMm>,
    swings: usize,
}

impl Players {
    pub(super) fn table(&mut self, game: &Game) -> Layout {
        let state = game.state();
        let is_untold =
            |system, mm: PointMm| state.system_mm(system).is_some_and(|own| own.distance_mm(mm) > 10.0);
        self.moved.retain(|&system, mm| is_untold(system, *mm));
        let mut layout = state.layout();
        layout.discs.extend(&self.moved);
        match game.question().map(|question| (&question.ask, question.at)) {
            Some((Ask::Place(ghost), _)) => {
                layout = layout.with(ghost, &ghost.suggestion);
                if ghost.with_disc {
                    draw_disc(state, &mut layout, ghost.id);
                }
            }
            Some((Ask::Draw { deck: Deck::Discs, .. }, at)) => {
                let open =
                    state.lanes().filter(|(_, lane)| lane.to.is_none() && at == Some(lane.from.into()));
                open.last().into_iter().for_each(|(id, _)| draw_disc(state, &mut layout, id));
            }
            _ => {}
        }
        layout
    }

    /// Swings the next Floating System that has room to.
    pub(super) fn swing(&mut self, state: &State) {
        let layout = state.layout();
        let floating: Vec<SystemId> =
            state.systems().map(|it| it.id).filter(|&it| state.is_floating(it)).collect();
        self.swings += 1;
        let in_turn = floating.iter().cycle().skip(self.swings).take(floating.len());
        let swung = in_turn.flat_map(|&it| SWINGS_DEGREES.map(|by| (it, by))).find_map(|(system, by)| {
            let (centre, old) = (state.system_mm(state.pivot_of(system)?.0)?, state.system_mm(system)?);
            let degrees = centre.degrees_to(old) + by;
            let is_clear = |degrees| layout.swing(state, Sector::System(system), degrees).is_ok();
            let has_room = is_clear(degrees) && is_clear(degrees + 5 * by.signum());
            has_room.then(|| (system, centre.towards(degrees, centre.distance_mm(old))))
        });
        self.moved.extend(swung);
    }

    /// Knocks a Fixed System out of place, or puts back what has been moved.
    pub(super) fn knock(&mut self, state: &State) {
        if self.has_knocked(state) {
            return self.moved.clear();
        }
        let mut fixed = state.systems().filter(|it| state.is_fixed(it.id) && !it.anchored);
        self.moved.extend(fixed.find_map(|it| Some((it.id, it.mm?.towards(60, KNOCK_MM)))));
    }

    pub(super) fn has_knocked(&self, state: &State) -> bool {
        self.moved.keys().any(|&system| state.is_fixed(system))
    }
}

/// The stack's order is fixed, so that the disc stays the same for as long as the question is open.
fn draw_disc(state: &State, layout: &mut Layout, id: LaneId) {
    let shuffled =
        |system: &SystemId| state.catalogue().disc(*system)?.marker.map(|marker| marker.wrapping_mul(93));
    let stack = state.drawable(Deck::Discs).into_iter().map(|name| name.system());
    let top = stack.filter(|system| shuffled(system).is_some()).min_by_key(shuffled);
    let end = layout.lanes.get(&id).filter(|lane| lane.to.is_none()).and_then(|lane| layout.lane_ends(lane));
    if let Some((system, (_, mm))) = top.zip(end) {
        layout.discs.insert(system, mm);
        layout.lanes.entry(id).and_modify(|lane| lane.to = Some(system));
    }
}

/// Where a hand has to reach to turn one table into the other.
pub(super) fn reach(before: &Layout, after: &Layout) -> Option<PointMm> {
    let place = |layout: &Layout, piece| match piece {
        Piece::Disc(system) => layout.sector_mm(Sector::System(system)),
        Piece::Lane(id) => layout.sector_mm(Sector::Lane(id, 1)),
    };
    after.pieces().find_map(|piece| {
        let mm = place(after, piece)?;
        place(before, piece).is_none_or(|old| old.distance_mm(mm) > 10.0).then_some(mm)
    })
}
