//! Where each Cube's next Activation may take it, from the cards that nobody has seen.

use std::collections::BTreeMap;

use super::activation::engaged;
use super::plan::{Heading, Lookout, Plan};
use super::survey::{Prospects, Survey};
use super::{commands, deck, exploring};
use crate::state::{Change, Die, Group, State, Value};
use crate::vocabulary::{Sector, SystemId};

/// One Cube's prospects, if it survives its opening battle. Ties count as equal chances.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Threat {
    pub cube: Sector,
    /// The chance that it ends its move in each Sector, its own included; the likeliest first.
    pub sectors: Vec<(Sector, f64)>,
    /// The chance that it starts or ends in or next to the Sector of each Fleet or group of Ships.
    pub groups: Vec<(Group, f64)>,
    /// The chance that it ends somewhere not yet on the map. With `sectors`, this adds up to 1.
    pub elsewhere: f64,
    /// The stale Sectors that could change these figures.
    pub unchecked: Vec<Sector>,
}

impl State {
    /// The threat from each Cube, on the record as it stands. It tries every lane that a Cube could lay,
    /// so keep the result until the position changes.
    pub fn threats(&self) -> Vec<Threat> {
        let (cards, next) = deck::unseen_cards(self);
        let mut chances: BTreeMap<Option<Heading>, f64> = BTreeMap::new();
        for &card in &cards {
            let heading = self.catalogue.card(card).and_then(commands::heading_of);
            *chances.entry(heading).or_default() += 1.0 / cards.len() as f64;
        }
        if cards.is_empty() {
            chances.insert(None, 1.0);
        }
        self.cubes().map(|cube| threat(next.clone(), cube, &chances)).collect()
    }
}

fn threat(mut state: State, cube: Sector, chances: &BTreeMap<Option<Heading>, f64>) -> Threat {
    let mut groups: BTreeMap<Group, f64> = BTreeMap::new();
    for (group, count) in engaged(&state, cube) {
        groups.insert(group, 1.0);
        state.apply(&Change::ShipsRemoved { group, count });
    }
    let (lookout, prospects) = (Lookout::new(&state, cube), Prospects::new(cube));
    let mut tally = Tally { state: &state, prospects, ends: BTreeMap::new(), surveys: BTreeMap::new() };
    for (&heading, &chance) in chances {
        match heading {
            Some(heading) => {
                tally.follow(&Plan::seen_from(&lookout, &state, heading).consulted(&state), heading, chance)
            }
            None => tally.end(Some((cube, None)), chance),
        }
    }
    let (mut sectors, mut elsewhere): (BTreeMap<Sector, f64>, f64) = (BTreeMap::new(), 0.0);
    for (end, chance) in tally.ends {
        let Some((at, beyond)) = end else {
            elsewhere += chance;
            continue;
        };
        let met = if state.is_on_map(at) {
            *sectors.entry(at).or_default() += chance;
            engaged(&state, at)
        } else {
            elsewhere += chance;
            beyond.into_iter().flat_map(|system| state.groups_in(system.into())).collect()
        };
        met.into_iter().for_each(|(group, _)| *groups.entry(group).or_default() += chance);
    }
    let mut stale = state.take_consulted();
    stale.retain(|value| matches!(value, Value::Sector(_)));
    let unchecked = stale.into_iter().filter_map(Value::sector).collect();
    Threat { cube, sectors: likeliest_first(sectors), groups: likeliest_first(groups), elsewhere, unchecked }
}

fn likeliest_first<T>(chances: BTreeMap<T, f64>) -> Vec<(T, f64)> {
    let mut all: Vec<(T, f64)> = chances.into_iter().collect();
    all.sort_by(|a, b| b.1.total_cmp(&a.1));
    all
}

/// A Sector, with the System that it lies before if it is in a new lane; none for the unknown.
type End = Option<(Sector, Option<SystemId>)>;

struct Tally<'a> {
    state: &'a State,
    prospects: Prospects,
    ends: BTreeMap<End, f64>,
    /// Every equally likely lane from a System.
    surveys: BTreeMap<SystemId, Vec<Option<Survey>>>,
}

impl Tally<'_> {
    fn end(&mut self, end: End, chance: f64) {
        *self.ends.entry(end).or_default() += chance;
    }

    fn follow(&mut self, plan: &Plan, heading: Heading, chance: f64) {
        for stop in &plan.stops {
            let share = chance / plan.stops.len() as f64;
            match stop.to.system().filter(|_| stop.explores) {
                Some(from) => self.explore(from, heading, share),
                None => self.end(Some((stop.to, None)), share),
            }
        }
    }

    fn explore(&mut self, from: SystemId, heading: Heading, chance: f64) {
        let state = self.state;
        let surveys = self.surveys.remove(&from).unwrap_or_else(|| {
            let mut degrees: Vec<i16> = exploring::bearings(state, from).into_iter().map(|it| it.1).collect();
            degrees.resize(degrees.len().max(1), 0);
            let lanes = Die::Lane.faces().flat_map(|sectors| degrees.iter().map(move |&it| (sectors, it)));
            lanes.map(|(sectors, degrees)| Survey::new(state, from, sectors, degrees)).collect()
        });
        let share = chance / surveys.len() as f64;
        for survey in &surveys {
            let Some(survey) = survey else {
                self.end(Some((from.into(), None)), share);
                continue;
            };
            let connections = survey.best_connections(state, &mut self.prospects, heading);
            if connections.is_empty() {
                self.end(None, share);
            }
            for to in connections.iter().map(|placement| placement.to) {
                let stops = self.prospects.through(survey, to, heading).stops;
                let part = share / (connections.len() * stops.len()) as f64;
                stops.iter().for_each(|stop| self.end((!stop.explores).then_some((stop.to, to)), part));
            }
        }
        self.surveys.insert(from, surveys);
    }
}
