//! "Does a lane fit here?": each length tried from one System, with nothing laid (8.6.1.5).

use egui::Context;
use viewscreen_engine::{FactionId, Placement, State, SystemId};
use viewscreen_host::play::{LaneFit, LanePlace};

use super::Background;

const LENGTHS: [u8; 3] = [2, 3, 4];

pub(crate) struct LaneTrial {
    by: FactionId,
    pub(crate) from: SystemId,
    /// The length that the players have picked. With none, the shortest that fits.
    sectors: Option<u8>,
    /// The place that they have picked. With none, the first that fits.
    picked: Option<LanePlace>,
    fits: Background<[LaneFit; 3]>,
}

impl LaneTrial {
    pub(crate) fn new(by: FactionId, from: SystemId) -> Self {
        Self { by, from, sectors: None, picked: None, fits: Background::default() }
    }

    /// The same question, of a position that has changed.
    pub(super) fn again(&self) -> Self {
        Self { sectors: self.sectors, ..Self::new(self.by, self.from) }
    }

    /// None while they are being worked out.
    pub(crate) fn fits(&self, ctx: &Context, state: &State) -> Option<&[LaneFit; 3]> {
        let (by, from) = (self.by, self.from);
        self.fits
            .start(ctx, state, move |state| LENGTHS.map(|sectors| LaneFit::of(state, by, from, sectors)));
        self.fits.get()
    }

    /// The length on show.
    pub(crate) fn fit(&self) -> Option<&LaneFit> {
        let is_wanted = |fit: &&LaneFit| self.sectors.map_or(fit.places.is_ok(), |it| it == fit.sectors);
        self.fits.get()?.iter().find(is_wanted)
    }

    /// The place on show.
    pub(crate) fn place(&self) -> Option<&LanePlace> {
        self.picked.as_ref().or_else(|| self.fit()?.places.as_ref().ok()?.first())
    }

    pub(crate) fn pick_length(&mut self, sectors: u8) {
        (self.sectors, self.picked) = (Some(sectors), None);
    }

    pub(crate) fn pick(&mut self, place: LanePlace) {
        self.picked = Some(place);
    }

    /// Tries the length on show pointing this way, or joined to a System.
    pub(crate) fn aim(&mut self, state: &State, degrees: i16, to: Option<SystemId>) {
        let Some(Ok(places)) = self.fit().map(|fit| &fit.places) else { return };
        let connection = places.iter().find(|it| to.is_some() && it.placement.to == to);
        self.picked = connection.cloned().or_else(|| {
            let placement = Placement { degrees, to, ..Placement::default() };
            let mut ghost = places.first()?.ghost.clone();
            let refusal = state.judge_lane(self.by, self.from, ghost.sectors, &placement).err();
            ghost.with_disc = true;
            let roomy = state.point_lane(&ghost, degrees, false);
            ghost.with_disc = roomy.is_some_and(|it| it.degrees == degrees.rem_euclid(360));
            Some(LanePlace { ghost, placement, refusal, swings: String::new() })
        });
    }
}
