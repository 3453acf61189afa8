//! Where Steps I to V send a Cube (15.3), as a pure function of the position.
//!
//! A plan lists the Sectors whose pieces it rests on. If those are as recorded it is right, whatever is
//! elsewhere, so Assist play asks about nothing else.

use serde::Deserialize;

use super::chart::{Chart, Distance};
use super::planner::Planner;
use crate::{DiscRule, Sector, State, Value};

/// What a Cube heads for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "title_case")]
pub(crate) enum Target {
    DevelopedSystem,
    Starbase,
    HomeSystem,
    BorgWorld,
    #[strum(to_string = "Ship or Fleet")]
    Ship,
    Cube,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Heading {
    pub(super) target: Target,
    pub(super) warp: u8,
}

/// The Step that settled a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Step {
    Reachable,
    FarAway,
    Exploring,
    /// The last resort of Step V: go to where it can explore.
    Relocating,
    Stuck,
    /// It cannot enter Warp.
    Trapped,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Stop {
    pub(super) to: Sector,
    pub(super) target: Option<(Sector, Distance)>,
    /// Whether the Cube lays a lane from there and goes on.
    pub(super) explores: bool,
}

impl Stop {
    /// A stop that is not on the way to any Target.
    pub(super) fn aimless(to: Sector, explores: bool) -> Self {
        Self { to, target: None, explores }
    }
}

/// Steps I to III for one kind of Target.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Attempt {
    pub(super) target: Target,
    /// The Connected Targets on the record, nearest first.
    pub(super) candidates: Vec<(Sector, Distance)>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Plan {
    /// The card's own Target, then each that Step V reassigned.
    pub(super) attempts: Vec<Attempt>,
    pub(super) step: Step,
    /// One, unless there is a real tie.
    pub(super) stops: Vec<Stop>,
    /// Nearest first.
    pub(super) rests_on: Vec<Sector>,
}

impl Plan {
    pub(super) fn new(state: &State, cube: Sector, heading: Heading) -> Self {
        let chart = Chart::of(state);
        let start = chart.spot(cube).filter(|_| !state.has_disc_rule(cube, DiscRule::NoWarp));
        match start {
            Some(start) => Planner::new(state, &chart, start, heading.warp).plan(heading.target),
            None => Self {
                attempts: Vec::new(),
                step: Step::Trapped,
                stops: vec![Stop::aimless(cube, false)],
                rests_on: Vec::new(),
            },
        }
    }

    /// Has the table check whatever this rests on that is stale.
    pub(super) fn consulted(self, state: &State) -> Self {
        let seeks_starbase = self.attempts.iter().any(|attempt| attempt.target == Target::Starbase);
        for &at in &self.rests_on {
            state.consult(Value::Sector(at));
            if seeks_starbase && at.system().is_some() {
                state.consult(Value::Structures(at));
            }
            // Only now does it matter whether Ships are in a Fleet (15.5.2).
            if state.takes_a_fleet() && !state.owners_in(at).is_empty() {
                state.consult(Value::Ships(at));
            }
        }
        self
    }

    /// The kind of Target that the Cube ended up with.
    pub(super) fn target(&self) -> Option<Target> {
        self.attempts.last().map(|attempt| attempt.target)
    }
}
