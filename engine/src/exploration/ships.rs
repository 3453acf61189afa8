//! What Exploration cards do to Ships.

use super::scene::Scene;
use crate::procedure::{Cx, Flow};
use crate::{Change, Choice, FactionId, Group, Sector, State, SystemId, economy, movement};

/// Gives the losses.
pub(super) fn brave(cx: &mut Cx<'_>, scene: &Scene, owner: FactionId, at: SystemId) -> Flow<u16> {
    scene.hazard.map_or(Ok(0), |level| movement::brave_card_hazard(cx, scene.rule, level, owner, at))
}

pub(super) fn brave_around(cx: &mut Cx<'_>, scene: &Scene) -> Flow {
    for at in std::iter::once(scene.at).chain(cx.neighbouring_systems(scene.at)) {
        for owner in cx.owners_in(at) {
            brave(cx, scene, owner, at)?;
        }
    }
    Ok(())
}

/// Gives the survivors.
pub(super) fn roll_per_ship(cx: &mut Cx<'_>, scene: &Scene) -> Flow<u16> {
    let destroys_on = cx.ascendancy(scene.by).min(6) as u8 + 1;
    for (group, count) in cx.own_groups_in(scene.by, scene.at) {
        let text = format!("Roll for {}: each {destroys_on}+ destroys one.", cx.ships_name(group, count));
        let lost = cx.roll_hits(scene.prompt("card-roll", text), count, destroys_on)?;
        cx.remove_ships(scene.rule, group, lost)?;
    }
    Ok(cx.ships_in(scene.by, scene.at))
}

fn ship_option(state: &State, group: Group) -> (Choice, Group) {
    let key = group.fleet.map_or_else(|| state.sector_key(group.at), |side| side.to_string());
    let label = format!("{} in {}", state.ships_name(group, 1), state.sector_name(group.at));
    (Choice::new(key, label).at(group.at), group)
}

pub(super) fn destroy_one(cx: &mut Cx<'_>, scene: &Scene) -> Flow {
    let options = cx.own_groups_in(scene.by, scene.at).iter().map(|it| ship_option(cx, it.0)).collect();
    let group = cx.choose(scene.prompt("lose-ship", "Which Ship is destroyed?"), options)?;
    group.map_or(Ok(()), |group| cx.remove_ships(scene.rule, group, 1))
}

pub(super) fn destroy_all(cx: &mut Cx<'_>, scene: &Scene) -> Flow {
    let groups: Vec<(Group, u16)> = cx.groups_in(scene.at.into()).collect();
    groups.into_iter().try_for_each(|(group, count)| cx.remove_ships(scene.rule, group, count))
}

pub(super) fn place(cx: &mut Cx<'_>, scene: &Scene, owner: FactionId) -> Flow {
    let count = economy::ships_in_supply(cx, owner).min(1);
    cx.place_ships(scene.rule, Group::loose(owner, scene.at), count)
}

pub(super) fn enter_warp(cx: &mut Cx<'_>, scene: &Scene) -> Flow {
    let mut groups = cx.own_groups_in(scene.by, scene.at).into_iter();
    groups.try_for_each(|(group, count)| movement::put_at_warp(cx, scene.rule, group, count).map(drop))
}

pub(super) fn gather(cx: &mut Cx<'_>, scene: &Scene, most: u8) -> Flow {
    for left in (1..=most).rev() {
        let elsewhere = cx.groups_of(scene.by).filter(|(it, _)| it.at != scene.at.into() && !it.is_at_warp());
        let options = elsewhere.map(|(group, _)| ship_option(cx, group)).collect();
        let text = format!("Bring a Ship to {}? Up to {left} may come.", scene.at);
        let Some(group) = cx.choose_or_decline(scene.prompt("gather-ship", text), "No more", options)? else {
            break;
        };
        cx.move_ships(scene.rule, group, Group::loose(scene.by, scene.at), 1)?;
    }
    Ok(())
}

pub(super) fn swap(cx: &mut Cx<'_>, scene: &Scene) -> Flow {
    let here: Sector = scene.at.into();
    let held = cx.groups().filter(|(group, _)| !group.is_at_warp()).map(|(group, _)| group.at);
    let mut sectors: Vec<Sector> = held.chain(cx.cubes()).filter(|&at| at != here).collect();
    sectors.sort();
    sectors.dedup();
    let options = sectors.into_iter().map(|at| cx.sector_option(at)).collect();
    let Some(there) =
        cx.choose(scene.prompt("swap-with", "Swap places with the Ships in which Sector?"), options)?
    else {
        return Ok(());
    };
    let leaving = cx.own_groups_in(scene.by, here).into_iter().map(|it| (it, there));
    let moves: Vec<((Group, u16), Sector)> =
        leaving.chain(cx.groups_in(there).map(|it| (it, here))).collect();
    for ((from, count), at) in moves {
        cx.move_ships(scene.rule, from, Group { at, ..from }, count)?;
    }
    if cx.has_cube(there) && !cx.has_cube(here) {
        cx.record(scene.rule, Change::CubeMoved { from: there, to: here })?;
    }
    cx.instruct(
        scene.rule,
        format!("Swap the Ships in {} with those in {}.", scene.at, cx.sector_name(there)),
    )
}

pub(super) fn travel(cx: &mut Cx<'_>, scene: &Scene) -> Flow {
    let groups = cx.own_groups_in(scene.by, scene.at);
    let going = movement::RollCall::new(scene.by, "travellers", scene.rule).ships(
        cx,
        &groups,
        "travel to a new System",
    )?;
    movement::fling(cx, scene.rule, scene.by, &going)
}
