//! How it feels about each Rival. It rests only on what everyone can see, so players can read it and change it.

use serde::Serialize;
use viewscreen_engine::{FactionId, State};

use crate::memory::Memory;
use crate::race::Runner;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
pub enum Stance {
    /// It revokes its Trade Agreement, and accepts none.
    Hostile,
    /// It accepts a Trade Agreement, and offers none.
    Wary,
    /// It offers its least Trade Agreement, and waits for one in return.
    Open,
    /// It matches the Trade Agreement that it holds.
    Friendly,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Attitude {
    pub stance: Stance,
    /// To follow "because".
    pub reason: &'static str,
}

impl Attitude {
    pub(crate) fn towards(state: &State, memory: &Memory, me: FactionId, rival: &Runner) -> Self {
        let them = rival.faction;
        let holds_home = state.home(me).is_some_and(|home| state.controls(them, home));
        let (stance, reason) = match () {
            () if state.are_allied(me, them) => (Stance::Friendly, "they are its Allies"),
            () if state.are_adversaries(me, them) => (Stance::Hostile, "they are its Adversaries"),
            () if holds_home => (Stance::Hostile, "they hold its Home System"),
            () if memory.has_attacked(them, me) => (Stance::Hostile, "they have lately attacked it"),
            () if rival.is_about_to_win() => (Stance::Hostile, "they are about to win"),
            () if memory.has_attacked(me, them) => (Stance::Wary, "it has lately attacked them"),
            () if has_fleet_at_door(state, me, them) => {
                (Stance::Wary, "their Fleet is at one of its Systems")
            }
            () if state.agreement(me, them).is_some() => (Stance::Friendly, "it holds their Trade Agreement"),
            () => (Stance::Open, "they have done it no harm"),
        };
        Self { stance, reason }
    }
}

fn has_fleet_at_door(state: &State, me: FactionId, them: FactionId) -> bool {
    let mut fleets = state.groups_of(them).filter(|(group, _)| group.fleet.is_some() && !group.is_at_warp());
    fleets.any(|(fleet, _)| {
        state.adjacent(fleet.at).into_iter().chain([fleet.at]).any(|at| state.controls(me, at))
    })
}
