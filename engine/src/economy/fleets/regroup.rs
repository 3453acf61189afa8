//! Adding Ships to a Fleet, taking them out, and Disbanding it.

use serde::{Deserialize, Serialize};

use super::commission::fleet_name;
use crate::procedure::{Cx, Flow, Judged, Procedure, Timing, refuse, require};
use crate::{FactionId, FleetSide, Group, Rule, State, words};

/// Adds Ships to a Fleet, or with a negative number takes them out (12.1.4).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Reinforce {
    pub fleet: FleetSide,
    pub ships: i16,
}

/// 12.1.5.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Disband {
    pub fleet: FleetSide,
}

fn fleet_on_map(state: &State, by: FactionId, side: FleetSide, rule: &str) -> Judged<Group> {
    let Some(group) = state.fleet(by, side) else {
        return refuse(rule, format!("{} is not in play.", fleet_name(state, by, side)));
    };
    require!(!group.is_at_warp(), rule, "{} is at Warp.", fleet_name(state, by, side));
    Ok(group)
}

fn beside(fleet: Group) -> Group {
    Group { fleet: None, ..fleet }
}

/// How many more Ships a Fleet's card holds.
pub(crate) fn room_in(state: &State, fleet: Group) -> u16 {
    state.fleet_card(fleet).map_or(0, |card| card.size).saturating_sub(state.group_size(fleet))
}

pub(crate) fn disband(cx: &mut Cx<'_>, rule: Rule, fleet: Group) -> Flow {
    cx.move_ships(rule, fleet, beside(fleet), u16::MAX)
}

impl Procedure for Reinforce {
    fn timing(&self, _: &State, _: FactionId) -> Timing {
        Timing::OwnTurn
    }

    fn judge(&self, state: &State, by: FactionId) -> Judged {
        let fleet = fleet_on_map(state, by, self.fleet, "12.1.4")?;
        let ships = self.ships.unsigned_abs();
        require!(ships > 0, "12.1.4", "Add or remove at least one Ship.");
        if self.ships < 0 {
            let size = state.group_size(fleet);
            require!(ships <= size, "12.1.4", "The Fleet has only {}.", words::count(size, "Ship"));
        } else {
            let (loose, room) = (state.group_size(beside(fleet)), room_in(state, fleet));
            require!(ships <= loose, "12.1.4", "Its Sector holds {}.", words::count(loose, "loose Ship"));
            require!(ships <= room, "12.1.4", "The Fleet has room for {}.", words::count(room, "more Ship"));
        }
        Ok(())
    }

    fn perform(&self, cx: &mut Cx<'_>, by: FactionId) -> Flow {
        let Some(fleet) = cx.fleet(by, self.fleet) else { return Ok(()) };
        let (rule, ships): (Rule, u16) = ("12.1.4".into(), self.ships.unsigned_abs());
        if self.ships < 0 {
            cx.move_ships(rule, fleet, beside(fleet), ships)
        } else {
            cx.move_ships(rule, beside(fleet), fleet, ships)
        }
    }

    fn label(&self, state: &State, by: FactionId) -> String {
        let (ships, fleet) =
            (words::count(self.ships.unsigned_abs(), "Ship"), fleet_name(state, by, self.fleet));
        if self.ships < 0 {
            format!("Take {ships} out of {fleet}")
        } else {
            format!("Add {ships} to {fleet}")
        }
    }

    fn candidates(state: &State, by: FactionId) -> Vec<Self> {
        let mut orders: Vec<Self> = Vec::new();
        for (group, size) in state.groups_of(by).filter(|(group, _)| !group.is_at_warp()) {
            let Some(fleet) = group.fleet else { continue };
            let most: i32 = state.group_size(beside(group)).min(room_in(state, group)).into();
            let changes = (1..=most).chain((1..=i32::from(size)).map(|ships| -ships));
            orders.extend(changes.filter_map(|ships| Some(Self { fleet, ships: ships.try_into().ok()? })));
        }
        orders
    }
}

impl Procedure for Disband {
    fn timing(&self, _: &State, _: FactionId) -> Timing {
        Timing::OwnTurn
    }

    fn judge(&self, state: &State, by: FactionId) -> Judged {
        fleet_on_map(state, by, self.fleet, "12.1.5").map(drop)
    }

    fn perform(&self, cx: &mut Cx<'_>, by: FactionId) -> Flow {
        cx.fleet(by, self.fleet).map_or(Ok(()), |fleet| disband(cx, "12.1.5".into(), fleet))
    }

    fn label(&self, state: &State, by: FactionId) -> String {
        format!("Disband {}", fleet_name(state, by, self.fleet))
    }

    fn candidates(state: &State, by: FactionId) -> Vec<Self> {
        state.groups_of(by).filter_map(|(group, _)| Some(Self { fleet: group.fleet? })).collect()
    }
}
