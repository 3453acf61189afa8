//! How many lanes a System takes, room at an open end, and abandoned lanes (8.6.1, 8.6.2).

use super::perks::Perks;
use crate::chapters::dominion;
use crate::procedure::{Cx, Flow, Judged, refuse, require};
use crate::state::{
    Change, Clash, Ghost, Group, Lane, Layout, Piece, Placement, State, Value, end_sealed_by_lane,
};
use crate::vocabulary::{Deck, LaneId, Rule, Sector, SystemId, words};

impl State {
    /// How far past a System's limit any card in play lets its owner go.
    pub fn most_extra_lanes(&self) -> u8 {
        self.peek(|state| {
            let players = state.playing().map(|owner| Perks::of_player(state, owner));
            let fleets = state.groups().map(|(group, _)| Perks::of(state, group));
            players.chain(fleets).map(|perks| perks.extra_lanes()).max().unwrap_or(0)
        })
    }

    /// The System that is this Sector, or those at the ends of its lane.
    pub fn systems_touching(&self, at: Sector) -> Vec<SystemId> {
        let lane = at.lane().and_then(|id| self.lane(id));
        lane.map_or([at.system(), None], |it| [Some(it.from), it.to]).into_iter().flatten().collect()
    }

    /// The stack that new Systems beside this one come from (8.6.6).
    pub fn stack_for(&self, system: SystemId) -> Deck {
        if self.is_in_gamma(system) { Deck::GammaDiscs } else { Deck::Discs }
    }
}

/// Whether a group may Attach one more lane to a System. Cards are read only when it is full.
pub(super) fn judge_lane_slot(state: &State, group: Group, system: SystemId) -> Judged {
    let limit = state.disc_at(system).map_or(0, |disc| disc.lane_limit);
    let attached = state.lanes_at(system).count();
    let allowed = || usize::from(limit) + usize::from(Perks::of(state, group).extra_lanes());
    require!(
        attached < limit.into() || attached < allowed(),
        "8.6.1.1",
        "{system} takes {} and has {attached}.",
        words::count(limit, "Space Lane")
    );
    Ok(())
}

/// The open lane whose last Sector this is.
pub(super) fn open_end(state: &State, at: Sector) -> Option<LaneId> {
    let Sector::Lane(id, index) = at else { return None };
    state.lane(id).filter(|lane| lane.to.is_none() && lane.sectors == index).map(|_| id)
}

/// Whether a disc is left, and has room at the end of an open lane.
pub(super) fn judge_new_system(state: &State, id: LaneId) -> Judged {
    let Some(lane) = state.lane(id) else { return refuse("8.6.2", "That lane is not on the map.") };
    require!(state.has_disc_left(state.stack_for(lane.from)), "8.6.8", "No System disc is left to draw.");
    let clash = state.has_geometry().then(|| disc_clash(&state.layout(), id)).flatten();
    match clash {
        Some(clash) => refuse(clash.rule(), format!("A System there would {}.", clash_name(state, &clash))),
        None => {
            let as_it_lies = Placement { degrees: lane.degrees, ..Placement::default() };
            dominion::judge_access(end_sealed_by_lane(
                state,
                &Ghost::bare(id, lane.from, lane.sectors, true),
                &as_it_lies,
            ))
        }
    }
}

/// What a disc at the end of an open lane would hit, beyond the uncertainty of the pieces' sizes.
pub(super) fn disc_clash(layout: &Layout, id: LaneId) -> Option<Clash> {
    let lane = *layout.lanes.get(&id)?;
    let (mut trial, blank) = (layout.clone(), SystemId::default());
    trial.discs.insert(blank, layout.lane_ends(&lane)?.1);
    trial.lanes.insert(id, Lane { to: Some(blank), ..lane });
    real_clash(&trial, Piece::Disc(blank))
}

pub(super) fn real_clash(layout: &Layout, piece: Piece) -> Option<Clash> {
    layout.clashes(piece).find(|clash| clash.depth_mm > layout.sizes.tolerance_mm())
}

/// `leave the Playing Area`, `overlap Risa by 12 mm`.
pub(super) fn clash_name(state: &State, clash: &Clash) -> String {
    match (clash.piece, clash.with) {
        (_, None) => "leave the Playing Area".to_owned(),
        (Piece::Lane(_), Some(Piece::Lane(lane))) => format!("cross {}", state.lane_name(lane)),
        (_, Some(Piece::Lane(lane))) => format!("overlap {}", state.lane_name(lane)),
        (_, Some(Piece::Disc(disc))) => format!("overlap {disc}"),
    }
}

/// Run after every action (8.6.1.6). A lane whose pieces are stale is left until they are known.
pub(crate) fn remove_abandoned_lanes(cx: &mut Cx<'_>) -> Flow {
    let is_empty =
        |at: Sector| cx.is_known(Value::Sector(at)) && cx.owners_in(at).is_empty() && !cx.has_cube(at);
    let abandoned = cx.lanes().filter(|(id, lane)| lane.to.is_none() && cx.lane_sectors(*id).all(is_empty));
    let abandoned: Vec<(LaneId, SystemId)> = abandoned.map(|(id, lane)| (id, lane.from)).collect();
    for (id, from) in abandoned {
        cx.instruct("8.6.1.6", format!("Take {} off the table.", cx.lane_name(id)))?;
        remove_lane(cx, "8.6.1.6".into(), id, from.into())?;
    }
    Ok(())
}

/// Takes a lane off the map. Its Ships, and the Warp tokens that point at it, go to `refuge`.
pub(super) fn remove_lane(cx: &mut Cx<'_>, rule: Rule, id: LaneId, refuge: Sector) -> Flow {
    for at in cx.lane_sectors(id) {
        evacuate(cx, rule, at, refuge)?;
    }
    cx.record(rule, Change::LaneRemoved { id })
}

pub(super) fn evacuate(cx: &mut Cx<'_>, rule: Rule, from: Sector, to: Sector) -> Flow {
    let groups: Vec<(Group, u16)> = cx.groups().filter(|(group, _)| group.at == from).collect();
    for (group, count) in groups {
        cx.move_ships(rule, group, Group { at: to, ..group }, count)?;
    }
    if cx.has_cube(from) && !cx.has_cube(to) {
        cx.record(rule, Change::CubeMoved { from, to })
    } else {
        Ok(())
    }
}
