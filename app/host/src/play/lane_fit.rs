//! "Does a lane fit here?": where a lane of one length can go, with nothing laid (8.6.1.5).

use viewscreen_engine::{FactionId, Ghost, Placement, PointMm, Refusal, State, SystemId};

/// Where a lane of one length can go.
pub struct LaneFit {
    pub sectors: u8,
    pub places: Result<Vec<LanePlace>, Refusal>,
}

/// One way of laying a lane, judged and put in words.
#[derive(Clone)]
pub struct LanePlace {
    pub ghost: Ghost,
    pub placement: Placement,
    pub refusal: Option<Refusal>,
    /// What has to be swung first.
    pub swings: String,
}

impl LaneFit {
    /// The Connections come first, since they are what players test for.
    pub fn of(state: &State, by: FactionId, from: SystemId, sectors: u8) -> Self {
        let places = |ghost: Ghost| {
            let place = |placement: &Placement| LanePlace {
                ghost: ghost.clone(),
                placement: placement.clone(),
                refusal: None,
                swings: swings_in_words(state, placement),
            };
            let mut places: Vec<LanePlace> =
                [&ghost.suggestion].into_iter().chain(&ghost.alternatives).map(place).collect();
            places.sort_by_key(|it| it.placement.to.is_none());
            places
        };
        Self { sectors, places: state.fit_lane(by, from, sectors).map(places) }
    }

    /// `Fits. Connects to Risa or Argo. Room for a new System.`, or why not.
    pub fn summary(&self) -> String {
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
        let room = if places.iter().any(LanePlace::has_room_for_disc) { "Room" } else { "No room" };
        format!("Fits. {connections}. {room} for a new System.")
    }
}

impl LanePlace {
    fn has_room_for_disc(&self) -> bool {
        self.placement.to.is_none() && self.ghost.with_disc
    }

    pub fn label(&self) -> String {
        match self.placement.to {
            Some(to) => format!("Connected to {to}"),
            None if self.refusal.is_some() => "Pointing that way".to_owned(),
            None if self.ghost.with_disc => "Open, with room for a new System".to_owned(),
            None => "Open, with no room for a System".to_owned(),
        }
    }
}

/// `Swing Risa 20° clockwise round Earth.`, for each piece that has to make way.
pub fn swings_in_words(state: &State, placement: &Placement) -> String {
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
