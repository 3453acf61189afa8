//! "Does a lane fit here?": each length tried from one System, with nothing laid (8.6.1.5).

use egui::Context;
use viewscreen_engine::{FactionId, Ghost, Placement, PointMm, Refusal, State, SystemId};

use super::Background;

const LENGTHS: [u8; 3] = [2, 3, 4];

pub(crate) struct LaneTrial {
    by: FactionId,
    pub(crate) from: SystemId,
    /// The length that the players have picked. With none, the shortest that fits.
    sectors: Option<u8>,
    /// The place that they have picked. With none, the first that fits.
    picked: Option<Place>,
    fits: Background<[Fit; 3]>,
}

/// Where a lane of one length can go.
pub(crate) struct Fit {
    pub(crate) sectors: u8,
    pub(crate) places: Result<Vec<Place>, Refusal>,
}

/// One way of laying a lane, judged and put in words.
#[derive(Clone)]
pub(crate) struct Place {
    pub(crate) ghost: Ghost,
    pub(crate) placement: Placement,
    pub(crate) refusal: Option<Refusal>,
    /// What has to be swung first.
    pub(crate) swings: String,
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
    pub(crate) fn fits(&self, ctx: &Context, state: &State) -> Option<&[Fit; 3]> {
        let (by, from) = (self.by, self.from);
        self.fits.start(ctx, state, move |state| LENGTHS.map(|sectors| Fit::of(state, by, from, sectors)));
        self.fits.get()
    }

    /// The length on show.
    pub(crate) fn fit(&self) -> Option<&Fit> {
        let is_wanted = |fit: &&Fit| self.sectors.map_or(fit.places.is_ok(), |it| it == fit.sectors);
        self.fits.get()?.iter().find(is_wanted)
    }

    /// The place on show.
    pub(crate) fn place(&self) -> Option<&Place> {
        self.picked.as_ref().or_else(|| self.fit()?.places.as_ref().ok()?.first())
    }

    pub(crate) fn pick_length(&mut self, sectors: u8) {
        (self.sectors, self.picked) = (Some(sectors), None);
    }

    pub(crate) fn pick(&mut self, place: Place) {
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
            Some(Place { ghost, placement, refusal, swings: String::new() })
        });
    }
}

impl Fit {
    /// The Connections come first, since they are what players test for.
    fn of(state: &State, by: FactionId, from: SystemId, sectors: u8) -> Self {
        let places = |ghost: Ghost| {
            let place = |placement: &Placement| Place {
                ghost: ghost.clone(),
                placement: placement.clone(),
                refusal: None,
                swings: swings_in_words(state, placement),
            };
            let mut places: Vec<Place> =
                [&ghost.suggestion].into_iter().chain(&ghost.alternatives).map(place).collect();
            places.sort_by_key(|it| it.placement.to.is_none());
            places
        };
        Self { sectors, places: state.fit_lane(by, from, sectors).map(places) }
    }

    /// `Fits. Connects to Risa or Argo. Room for a new System.`, or why not.
    pub(crate) fn summary(&self) -> String {
        let places = match &self.places {
            Ok(places) => places,
            Err(refusal) => return format!("No. {refusal}"),
        };
        let ends: Vec<&str> = places.iter().filter_map(|it| Some(it.placement.to?.as_str())).collect();
        let connections = match ends.len() {
            0 => "Makes no Connection".to_owned(),
            1..=3 => format!("Connects to {}", ends.join(" or ")),
            count => format!("Connects to any of {count} Systems"),
        };
        let room = if places.iter().any(Place::has_room_for_disc) { "Room" } else { "No room" };
        format!("Fits. {connections}. {room} for a new System.")
    }
}

impl Place {
    fn has_room_for_disc(&self) -> bool {
        self.placement.to.is_none() && self.ghost.with_disc
    }

    pub(crate) fn label(&self) -> String {
        match self.placement.to {
            Some(to) => format!("Connected to {to}"),
            None if self.refusal.is_some() => "Pointing that way".to_owned(),
            None if self.ghost.with_disc => "Open, with room for a new System".to_owned(),
            None => "Open, with no room for a System".to_owned(),
        }
    }
}

/// `Swing Risa 20° clockwise round Earth.`, for each piece that has to make way.
pub(crate) fn swings_in_words(state: &State, placement: &Placement) -> String {
    let system = |&(system, mm): &(SystemId, PointMm)| {
        let (pivot, _) = state.pivot_of(system)?;
        let centre = state.system_mm(pivot)?;
        let turn = turn_in_words(centre.degrees_to(state.system_mm(system)?), centre.degrees_to(mm));
        Some(format!("Swing {system} {turn} round {pivot}."))
    };
    let lanes = placement.swung_lanes.iter().filter_map(|&(id, degrees)| {
        Some(format!("Swing {} {}.", state.lane_name(id), turn_in_words(state.lane(id)?.degrees, degrees)))
    });
    placement.swung_systems.iter().filter_map(system).chain(lanes).collect::<Vec<String>>().join(" ")
}

fn turn_in_words(from_degrees: i16, to_degrees: i16) -> String {
    match (i32::from(to_degrees) - i32::from(from_degrees)).rem_euclid(360) {
        turn @ 0..=180 => format!("{turn}° clockwise"),
        turn => format!("{}° anticlockwise", 360 - turn),
    }
}
