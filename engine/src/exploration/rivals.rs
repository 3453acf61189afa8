//! The Exploration cards that bring in another player.

use super::scene::Scene;
use super::ships;
use crate::cards::RULES_IGNORED;
use crate::procedure::{Cx, Flow, Pause};
use crate::{FactionId, Feature, Mark, Stage, State, SystemId, Until, economy, movement, round};

/// That Faction if it is a Rival, or else the player to the right.
fn named_or_right(state: &State, by: FactionId, faction: FactionId) -> Option<FactionId> {
    if state.rivals(by).contains(&faction) { Some(faction) } else { state.player_to_right(by) }
}

pub(super) fn confront(cx: &mut Cx<'_>, scene: &Scene, faction: FactionId) -> Flow {
    named_or_right(cx, scene.by, faction).map_or(Ok(()), |rival| ships::place(cx, scene, rival))
}

pub(super) fn colonise(cx: &mut Cx<'_>, scene: &Scene) -> Flow {
    let Some(rival) = cx.player_to_right(scene.by) else { return Ok(()) };
    economy::free_control_node(cx, rival)?;
    cx.set(scene.rule, scene.at, Feature::Control(Some(rival)))
}

pub(super) fn fling(cx: &mut Cx<'_>, scene: &Scene) -> Flow {
    let groups = cx.own_groups_in(scene.by, scene.at);
    cx.player_to_right(scene.by).map_or(Ok(()), |pilot| movement::fling(cx, scene.rule, pilot, &groups))
}

pub(super) fn pilot(cx: &mut Cx<'_>, scene: &Scene) -> Flow {
    let groups = cx.own_groups_in(scene.by, scene.at);
    cx.player_to_right(scene.by)
        .map_or(Ok(()), |pilot| movement::pilot_from_warp(cx, scene.rule, pilot, &groups))
}

pub(super) fn command(cx: &mut Cx<'_>, scene: &Scene, most: u8) -> Flow {
    let rivals = cx.rivals(scene.by);
    let opposite = rivals.get(rivals.len().saturating_sub(1) / 2..=rivals.len() / 2).unwrap_or_default();
    let options = opposite.iter().map(|&rival| cx.player_option(rival)).collect();
    let Some(pilot) = cx.draw_lots(scene.prompt("opposite", "Who counts as sitting opposite?"), options)?
    else {
        return Ok(());
    };
    let ignored = Mark::new(scene.by, RULES_IGNORED);
    cx.mark(scene.rule, ignored, Until::TurnEnds)?;
    movement::lend_commands(cx, scene.rule, pilot, scene.group, most)?;
    cx.unmark(scene.rule, ignored)
}

pub(super) fn swap_systems(cx: &mut Cx<'_>, scene: &Scene, faction: FactionId) -> Flow {
    let Some(rival) = named_or_right(cx, scene.by, faction) else { return Ok(()) };
    let colonies = |owner: FactionId| -> Vec<SystemId> {
        cx.controlled_by(owner).map(|system| system.id).filter(|&it| cx.home_owner(it).is_none()).collect()
    };
    let sides = [(scene.by, rival, colonies(scene.by)), (rival, scene.by, colonies(rival))];
    if sides.iter().any(|(_, _, systems)| systems.is_empty()) {
        return cx.note(scene.rule, "Both players need a System besides a Home System, so nothing happens.");
    }
    for (giver, taker, systems) in sides {
        let options = systems.into_iter().map(|system| cx.sector_option(system)).collect();
        let text = format!("Which System goes to the {}?", cx.side_name(taker));
        if let Some(system) = cx.choose(scene.ask(giver, "cede", text), options)? {
            cx.set(scene.rule, system, Feature::Control(Some(taker)))?;
        }
    }
    Ok(())
}

/// Ends the drawer's turn, or hands it to a player who has yet to take theirs.
pub(super) fn end_turn(cx: &mut Cx<'_>, scene: &Scene) -> Flow {
    if !matches!(cx.stage, Stage::Turn(side, _) if side == scene.by.into()) {
        return Ok(());
    }
    let is_waiting =
        |&rival: &FactionId| cx.turn_cards.iter().any(|it| it.holder == rival.into() && !it.played);
    let options = cx.rivals(scene.by).into_iter().filter(is_waiting).map(|it| cx.player_option(it)).collect();
    match cx.choose(scene.prompt("swap-turn-with", "Exchange Turn Order cards with whom?"), options)? {
        Some(rival) => round::swap_turn_cards(cx, scene.rule, scene.by, rival)?,
        None => round::end_turn(cx)?,
    }
    Err(Pause::CutShort)
}
