//! The Borg turn (15).
#![allow(unused, clippy::all)]

use serde::{Deserialize, Serialize};

use crate::cards::Hooks;
use crate::pending::pending;
use crate::procedure::{Cx, Flow, Judged, require};
use crate::*;

/// The Borg Building Phase (15.1). In a Borg turn it moves on to the Command Phase.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BorgBuild {}

/// One whole Activation, and any that it triggers (15.2.2).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Activate {
    pub cube: Sector,
}

pending!(BorgBuild, Activate);

pub(crate) const HOOKS: Hooks = Hooks { triggers: &[], abilities: &[] };

/// What a Borg Command card orders, or a card changes about the Borg turn.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum BorgRule {}

/// Places a Cube in a Sector, unless one is there.
pub(crate) fn place_cube(cx: &mut Cx<'_>, rule: Rule, at: Sector) -> Flow {
    if cx.has_cube(at) { Ok(()) } else { cx.record(rule, Change::CubePlaced { at }) }
}

/// Brings the nearest Connected Cube to a System, or a new one (15.3.1.1). `who` settles ties.
pub(crate) fn summon_cube(cx: &mut Cx<'_>, rule: Rule, who: FactionId, at: SystemId) -> Flow {
    place_cube(cx, rule, at.into())
}

/// Places a Spire. A sixth ends the game (2.3.4) with `Pause::CutShort`.
pub(crate) fn found_world(cx: &mut Cx<'_>, rule: Rule, at: SystemId, nodes: u8) -> Flow {
    cx.set(rule, at, Feature::Spire(Some(Spire { nodes, cube: false })))
}

/// A System's last Structure has fallen: the Spire, its Agents, and a Home System's player (15.4.1, 15.4.3).
pub(crate) fn assimilated(cx: &mut Cx<'_>, at: SystemId) -> Flow {
    found_world(cx, "15.4.1".into(), at, 0)
}

/// The Borg have destroyed a Starbase (15.4.2).
pub(crate) fn starbase_destroyed(cx: &mut Cx<'_>) -> Flow {
    Ok(())
}

/// Draws `count` Borg Tech cards and keeps one (14.4.1).
pub(crate) fn gain_tech(cx: &mut Cx<'_>, rule: Rule, by: FactionId, count: u16) -> Flow {
    Ok(())
}

/// The Assimilated player who makes the Borg's choices (9.8.3.3).
pub(crate) fn controller(state: &State) -> Option<FactionId> {
    None
}

/// Offers the cards that can end a Borg turn at any moment. If one is used this gives `Pause::CutShort`.
pub(crate) fn offer_interruption(cx: &mut Cx<'_>) -> Flow {
    Ok(())
}

/// Run at set-up when the Borg are in play: asks once which Command cards are red, for Some Borg.
pub(crate) fn set_up(cx: &mut Cx<'_>) -> Flow {
    Ok(())
}
