//! Activating a Cube (15.2.2), and the Cubes that it sets off (15.3.7).

use std::collections::VecDeque;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::moving::Moved;
use super::{commands, deck, tech, turn, unmapped};
use crate::chapters::combat;
use crate::procedure::{Cx, Flow, Judged, Procedure, Timing, require};
use crate::state::{Change, Group, Phase, State, System, Value};
use crate::vocabulary::{DiscRule, FactionId, Mode, Sector};

/// One whole Activation, and any that it triggers (15.2.2).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Activate {
    pub cube: Sector,
}

impl Procedure for Activate {
    fn timing(&self, _: &State, _: FactionId) -> Timing {
        Timing::Table
    }

    fn judge(&self, state: &State, _: FactionId) -> Judged {
        turn::judge_phase(state, Phase::Command)?;
        require!(
            state.has_cube(self.cube),
            "15.2.2",
            "There is no Cube at {}.",
            state.sector_name(self.cube)
        );
        let is_waiting = state.waiting_cubes().any(|cube| cube == self.cube);
        require!(is_waiting, "15.2.2", "The {} has been Activated this turn.", state.cube_name(self.cube));
        Ok(())
    }

    fn perform(&self, cx: &mut Cx<'_>, by: FactionId) -> Flow {
        let activator = cx.activating_player().unwrap_or(by);
        cx.consult(Value::Map);
        turn::count_choice(cx)?;
        let is_chosen = cx.cubes().count() > 1;
        let mut activation = Activation {
            activator,
            cube: Some(self.cube),
            is_slow: true,
            is_over_planet: None,
            lead: if is_chosen { "Choose a Cube with no Activation token, and put one on it. " } else { "" },
            due: VecDeque::new(),
            triggered: Vec::new(),
        };
        let step = activation.run_chain(cx);
        turn::conclude(cx, step)
    }

    fn label(&self, state: &State, _: FactionId) -> String {
        match self.cube.is_unmapped() {
            true => "Activate a Cube".to_owned(),
            false => format!("Activate the {}", state.cube_name(self.cube)),
        }
    }

    fn place(&self) -> Option<Sector> {
        Some(self.cube)
    }

    fn candidates(state: &State, _: FactionId) -> Vec<Self> {
        let is_offered = state.is_borg_turn() || state.config.mode == Mode::Assist;
        state.cubes().filter(|_| is_offered).map(|cube| Self { cube }).collect()
    }
}

/// A Cube is known by its Sector, so everything here follows it as it moves.
pub(super) struct Activation {
    pub(super) activator: FactionId,
    /// The Activated Cube, until it is destroyed.
    pub(super) cube: Option<Sector>,
    /// Whether the players have First Strike (9.8.1).
    pub(super) is_slow: bool,
    /// With no map: whether it is at a planet that it can Assimilate, once the players have said.
    pub(super) is_over_planet: Option<bool>,
    /// With no map: how the players know which Cube the next question is about.
    pub(super) lead: &'static str,
    /// The Cubes that Collective Efficiency has yet to Activate.
    due: VecDeque<Sector>,
    /// Those that it has called on. It calls on each only once, so the chain ends.
    pub(super) triggered: Vec<Sector>,
}

impl Activation {
    fn run_chain(&mut self, cx: &mut Cx<'_>) -> Flow {
        self.run(cx)?;
        while let Some(cube) = self.due.pop_front() {
            (self.cube, self.is_slow, self.is_over_planet) = (Some(cube), true, None);
            self.lead =
                "Collective Efficiency Activates the Cube that was reached, so give it an Activation token. ";
            cx.note("15.3.7", format!("Collective Efficiency Activates the {}.", cx.cube_name(cube)))?;
            self.run(cx)?;
        }
        Ok(())
    }

    fn run(&mut self, cx: &mut Cx<'_>) -> Flow {
        let Some(start) = self.survivor(cx) else { return Ok(()) };
        let again = !cx.waiting_cubes().any(|cube| cube == start);
        if let Some(driver) = turn::driver(cx) {
            deck::deal(cx, driver)?;
            deck::offer_discard(cx, driver)?;
        }
        cx.record("15.2.2", Change::CubeActivated { at: start })?;
        self.attack(cx, false)?;
        if self.survivor(cx).is_some() {
            self.command(cx, start, again)?;
        }
        if cx.borg_attack_twice() {
            self.attack(cx, false)?;
        }
        self.assimilate(cx)?;
        // Recording something also has the table check any stale Sector that seemed to hold nothing to fight.
        match self.cube {
            Some(cube) if cx.has_map() => {
                cx.trace("15.2.2", format!("The Activation ends with the {}.", cx.cube_name(cube)))
            }
            _ => Ok(()),
        }
    }

    fn command(&mut self, cx: &mut Cx<'_>, at: Sector, again: bool) -> Flow {
        let (catalogue, name) = (Arc::clone(&cx.catalogue), cx.cube_name(at));
        let Some(card) = deck::next_command(cx, &name, again)?.and_then(|card| catalogue.card(card)) else {
            return cx.instruct("15.2.4", format!("Leave the {name}: there is no Command card for it."));
        };
        cx.trace("15.2.4", format!("The {name} executes {}. {}", card.title(), card.text))?;
        tech::offer_interruption(cx)?;
        commands::execute(cx, self, card)
    }

    /// 15.2.3.
    pub(super) fn attack(&mut self, cx: &mut Cx<'_>, always_adjacent: bool) -> Flow {
        let Some(cube) = self.survivor(cx) else { return Ok(()) };
        if !cx.has_map() {
            return unmapped::attack(cx, self, cube, always_adjacent);
        }
        let is_engaged = !engaged(cx, cube).is_empty();
        if is_engaged {
            tech::offer_interruption(cx)?;
        }
        combat::cube_attacks(cx, cube, self.activator, always_adjacent, self.is_slow)?;
        let field: Vec<Sector> =
            std::iter::once(cube).chain(cx.adjacent(cube)).filter(|_| is_engaged).collect();
        field.into_iter().try_for_each(|at| check_vacated(cx, at))
    }

    /// 15.2.5.
    fn assimilate(&mut self, cx: &mut Cx<'_>) -> Flow {
        if let Some(cube) = self.survivor(cx).filter(|_| !cx.has_map()) {
            unmapped::assimilate(cx, self, cube)?;
            self.survivor(cx);
            return Ok(());
        }
        let Some(at) = self.survivor(cx).and_then(Sector::system) else { return Ok(()) };
        let is_open = cx.systems.get(&at).is_some_and(|it| it.is_planet() && it.spire.is_none());
        if !is_open {
            return Ok(());
        }
        let is_defended = !cx.owners_in(at).is_empty();
        if !cx.systems.get(&at).is_some_and(System::is_developed) {
            return Ok(());
        }
        if is_defended {
            return cx.trace("15.4", format!("Ships remain at {at}, so the Cube does not Occupy it."));
        }
        tech::offer_interruption(cx)?;
        combat::cube_invades(cx, at, self.activator, self.is_slow)?;
        self.survivor(cx);
        Ok(())
    }

    /// Forgets the Cubes that have been destroyed, and gives the Activated one.
    fn survivor(&mut self, state: &State) -> Option<Sector> {
        self.due.retain(|&cube| state.has_cube(cube));
        self.triggered.retain(|&cube| state.has_cube(cube));
        self.cube = self.cube.filter(|&cube| state.has_cube(cube));
        self.cube
    }

    /// Takes note of a move from `from`.
    pub(super) fn follow(&mut self, cx: &mut Cx<'_>, from: Sector, moved: &Moved) -> Flow {
        if self.cube == Some(from) {
            self.is_over_planet = moved.is_over_planet.or(self.is_over_planet);
        }
        let known = self.cube.iter_mut().chain(&mut self.due).chain(&mut self.triggered);
        known.filter(|cube| **cube == from).for_each(|cube| *cube = moved.at.unwrap_or(from));
        self.survivor(cx);
        check_vacated(cx, from)?;
        match moved.beside {
            Some(other) if self.triggered.contains(&other) => {
                let name = cx.cube_name(other);
                cx.trace("15.3.7", format!("Collective Efficiency has already called on the {name}, and does so only once in a chain."))
            }
            Some(other) => {
                self.due.push_back(other);
                self.triggered.push(other);
                Ok(())
            }
            None => Ok(()),
        }
    }
}

/// Has the table check an open lane that may have lost its last piece here. It would come off the map (8.6.1.6),
/// which can let a later Cube explore.
fn check_vacated(cx: &mut Cx<'_>, at: Sector) -> Flow {
    let Sector::Lane(id, _) = at else { return Ok(()) };
    let (known, stale): (Vec<Sector>, Vec<Sector>) =
        cx.lane_sectors(id).partition(|&at| cx.has_cube(at) || cx.is_known(Value::Sector(at)));
    let is_held = known.into_iter().any(|at| cx.has_cube(at) || !cx.owners_in(at).is_empty());
    if is_held || stale.is_empty() || cx.lane(id).is_none_or(|lane| lane.to.is_some()) {
        return Ok(());
    }
    stale.into_iter().for_each(|at| cx.consult(Value::Sector(at)));
    cx.trace("8.6.1.6", "An open lane stays only while a piece is on it.")
}

/// The Ships that a Cube in this Sector would engage (15.2.3).
pub(super) fn engaged(state: &State, at: Sector) -> Vec<(Group, u16)> {
    let exposed =
        |at: Sector| state.groups_in(at).filter(move |_| !state.has_disc_rule(at, DiscRule::HidesShips));
    let here: Vec<(Group, u16)> = exposed(at).collect();
    if here.is_empty() { state.adjacent(at).into_iter().flat_map(exposed).collect() } else { here }
}
