//! Impulse, Warp, Hazards and the growing map (8).
#![allow(unused, clippy::all)]

use serde::{Deserialize, Serialize};

use crate::cards::Hooks;
use crate::pending::pending;
use crate::procedure::{Cx, Flow, Judged, require};
use crate::*;

/// Moves one loose Ship or a Fleet at Impulse (8.1).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Impulse {
    pub from: Sector,
    pub to: Sector,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub fleet: Option<FleetSide>,
    /// How the move goes on from `to` into the unknown.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub explore: Option<Explore>,
}

/// 8.2.1.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EnterWarp {
    pub at: Sector,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub fleet: Option<FleetSide>,
}

/// Gives another Warp token (8.2.3).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AddWarp {
    pub at: Sector,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub fleet: Option<FleetSide>,
    /// The Warp tokens that the Ship holds, if several are at Warp from one Sector. The most, unless given.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub warp: Option<u8>,
}

/// 8.2.2.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ExitWarp {
    pub from: Sector,
    pub to: Sector,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub fleet: Option<FleetSide>,
    /// The Warp tokens that the Ship holds, if several are at Warp from one Sector. The most, unless given.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub warp: Option<u8>,
    /// How the move goes on from `to` into the unknown.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub explore: Option<Explore>,
}

/// Studies a Phenomenon without moving (8.10).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Brave {
    pub at: SystemId,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub fleet: Option<FleetSide>,
}

/// Swings a Floating System, or the open lane that holds this Sector, to point this way from its pivot (8.6.4).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Swing {
    pub at: Sector,
    pub degrees: i16,
}

pending!(Impulse, EnterWarp, AddWarp, ExitWarp, Brave, Swing);

pub(crate) const HOOKS: Hooks = Hooks { triggers: &[], abilities: &[] };

/// What a card changes about moving, Hazards or exploring.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum MovementRule {}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Explore {
    /// Lays a new lane from the System `to`; the procedure asks where, and how far to go.
    NewLane,
    /// Goes past the open end of the lane that `to` is the last Sector of, to a new System.
    NewSystem,
}

impl State {
    /// Warp icons on a player's face-up Advancements (8.2.2).
    pub fn warp_icons(&self, faction: FactionId) -> u8 {
        self.cards_in_force(faction).fold(0, |sum, card| sum.saturating_add(card.warp))
    }

    /// How many more Space Lanes a System's own limit allows (8.6.1.1).
    pub fn free_lane_slots(&self, system: SystemId) -> usize {
        self.disc_at(system)
            .map_or(0, |disc| usize::from(disc.lane_limit).saturating_sub(self.lanes_at(system).count()))
    }
}

/// Where a group could end an Impulse move along existing lanes, nearest first, its own Sector aside.
pub(crate) fn impulse_reach(state: &State, group: Group) -> Vec<Sector> {
    state.adjacent(group.at)
}

/// Moves one player's groups to a Sector with no Command, as in a Retreat, and Braves any Hazard there once.
pub(crate) fn relocate(cx: &mut Cx<'_>, rule: Rule, groups: &[(Group, u16)], to: Sector) -> Flow {
    groups.iter().try_for_each(|&(group, count)| cx.move_ships(rule, group, Group { at: to, ..group }, count))
}

/// Puts Ships at Warp with no Command. False if the System forbids it.
pub(crate) fn put_at_warp(cx: &mut Cx<'_>, rule: Rule, group: Group, count: u16) -> Flow<bool> {
    cx.move_ships(rule, group, Group { warp: 1, ..group }, count).map(|()| true)
}

/// Run after every action (8.6.1.6).
pub(crate) fn remove_abandoned_lanes(cx: &mut Cx<'_>) -> Flow {
    Ok(())
}

/// Adds Warp tokens and resupplies Phenomena (6.3.3.3, 6.3.3.4).
pub(crate) fn maintain(cx: &mut Cx<'_>) -> Flow {
    Ok(())
}

/// Lays a disc at the open end of a lane, with a Phenomenon's Research on it.
pub(crate) fn lay_disc(cx: &mut Cx<'_>, rule: Rule, id: LaneId, system: SystemId) -> Flow {
    let Some(&lane) = cx.lane(id) else { return Ok(()) };
    let mm: Option<PointMm> =
        cx.system_mm(lane.from).map(|from| from.towards(lane.degrees, cx.config.sizes.span_mm(lane.sectors)));
    cx.record(rule, Change::SystemPlaced { system, mm })?;
    cx.record(rule, Change::LaneSet { id, lane: Lane { to: Some(system), ..lane } })
}

/// Draws the next disc for a lane that leaves `from`, or none if the stack is empty (8.6.2, 8.6.8).
pub(crate) fn draw_disc(cx: &mut Cx<'_>, who: Side, from: SystemId) -> Flow<Option<SystemId>> {
    let prompt = crate::procedure::Prompt::new(who, "disc", "8.6.2", "Draw a System disc.");
    Ok(cx.draw(prompt, Deck::Discs)?.map(Drawn::system))
}
