//! What the camera has to say of the pieces: those that cannot legally be there, and those that differ from the record.

use viewscreen_engine::{Change, FactionId, Mode, Refusal, State, System, Value};

use super::Contents;
use super::census::{Census, Item};
use super::fitting::Lifted;
use super::reading::{Reading, Readings, Trust};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Objections {
    pub misplaced: Vec<Refusal>,
    /// In Referee play, a sentence for each Sector.
    pub differences: Vec<Difference>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Difference {
    pub text: String,
    /// What makes the record follow the table. A Fleet that has moved takes the changes of both its Sectors.
    pub changes: Vec<Change>,
}

impl Objections {
    /// Only what the camera is sure of raises any.
    pub(super) fn of(state: &State, readings: &Readings) -> Self {
        let (mut objections, mut differing) = (Self::default(), Vec::new());
        for (&at, reading) in readings {
            let contents = Contents::of(state, at);
            let recorded = Census::of(&contents);
            // What players have put on the record is theirs to judge.
            let is_overruled = state.misplaced(at, recorded.stock()).is_some();
            match state.misplaced(at, reading.certain().stock()).filter(|_| !is_overruled) {
                Some(refusal) => objections.misplaced.push(refusal),
                None if state.config().mode == Mode::Referee => {
                    differing.extend(differing_census(reading, &recorded).map(|seen| (contents, seen)));
                }
                None => {}
            }
        }
        objections.misplaced.extend(state.playing().filter_map(|by| too_many_starbases(state, readings, by)));
        Lifted::default().fit(state, &mut differing);
        objections.differences =
            differing.iter().map(|(contents, seen)| difference(state, contents, seen)).collect();
        objections
    }
}

/// The record, with what is surely different on the table. A Ship at Warp may stand nearer to the next Sector, so
/// those alone make no difference.
fn differing_census(reading: &Reading, recorded: &Census) -> Option<Census> {
    let mut seen = reading.census.clone();
    if reading.trust != Trust::FULL {
        let are_others_there = reading.census.outline().occupants != recorded.outline().occupants;
        (reading.trust.outline && are_others_there).then_some(())?;
        seen.retain(|item| item.occupant().is_some());
        recorded
            .items()
            .filter(|it| it.0.occupant().is_none())
            .for_each(|(item, count)| seen.set(item, count));
    }
    seen.differences(recorded).into_iter().any(|item| !item.is_at_warp()).then_some(seen)
}

fn difference(state: &State, contents: &Contents, seen: &Census) -> Difference {
    let recorded = Census::of(&Contents::of(state, contents.at));
    let phrase = |item: Item| {
        format!("{} (recorded: {})", item.in_words(seen.count(item), state), recorded.count(item))
    };
    let phrases: Vec<_> = recorded.differences(seen).into_iter().map(phrase).collect();
    let text = format!("{} has {}.", state.sector_name(contents.at), phrases.join(", "));
    Difference { text, changes: contents.changes(state) }
}

/// One that the record does not have is taken to be its controller's. Captured ones do not count (12.2.1.1).
fn too_many_starbases(state: &State, readings: &Readings, by: FactionId) -> Option<Refusal> {
    let is_seen = |system: &System| {
        readings.get(&system.id.into()).is_some_and(|it| it.trust.structures && it.census.has(Item::Starbase))
    };
    let is_recorded =
        |system: &System| system.starbase.is_some() && state.is_sure_of(Value::Structures(system.id.into()));
    let controller = |system: &System| readings.get(&system.id.into())?.census.controllers().next();
    let is_own = |system: &System| system.starbase.map_or_else(|| controller(system), |it| it.by) == Some(by);
    let own: Vec<_> = state.systems().filter(|it| is_own(it) && (is_seen(it) || is_recorded(it))).collect();
    let is_refereed = state.config().mode == Mode::Referee && own.iter().all(|system| is_recorded(system));
    let is_news = !is_refereed && own.iter().any(|system| is_seen(system));
    state.too_many_starbases(by, own.len().try_into().ok()?).filter(|_| is_news)
}
