//! Cards that start a Space Battle.

use super::battle::{Battle, has_prey, space_battle};
use crate::chapters::cards::{Hooks, Moment};
use crate::chapters::movement::Convoy;
use crate::procedure::{Choice, Cx, Flow, Procedure, Prompt};
use crate::state::{Group, Source, State};
use crate::vocabulary::{FactionId, Hook, Sector, Topic};

pub(crate) const HOOKS: Hooks = Hooks {
    triggers: &[
        (Hook::AttacksOutOfWarp, attack_out_of_warp),
        (Hook::InterceptsOutOfWarp, intercept_out_of_warp),
    ],
    abilities: &[],
};

/// The Sectors that a player could attack with the Ships in `from`.
fn targets(state: &State, by: FactionId, from: Sector) -> Vec<Sector> {
    let sectors = std::iter::once(from).chain(state.adjacent(from));
    sectors.filter(|&at| Battle { at }.judge(state, by).is_ok()).collect()
}

/// On leaving Warp, the owner may start a Space Battle with no Command.
fn attack_out_of_warp(cx: &mut Cx<'_>, source: Source, moment: &Moment) -> Flow {
    let Moment::Arrived { group, from_warp: true } = *moment else { return Ok(()) };
    if group.owner != source.owner || cx.ships_in(group.owner, group.at) == 0 {
        return Ok(());
    }
    let options: Vec<(Choice, Sector)> =
        targets(cx, source.owner, group.at).into_iter().map(|at| cx.sector_option(at)).collect();
    let text = format!("Use {} to start a Space Battle with no Command?", source.rule);
    if options.is_empty() || !cx.confirm(source.prompt(Topic::FreeBattle, text).at(group.at), false)? {
        return Ok(());
    }
    match cx.choose(
        Prompt::new(source.owner, Topic::AttackWhere, source.rule, "Which Sector is attacked?"),
        options,
    )? {
        Some(at) => space_battle(cx, source.owner, at),
        None => Ok(()),
    }
}

/// A Fleet at Warp may follow any Ship out of Warp, if it can reach it, and attack there.
fn intercept_out_of_warp(cx: &mut Cx<'_>, source: Source, moment: &Moment) -> Flow {
    let (&Moment::Arrived { group, from_warp: true }, Some(fleet)) = (moment, source.fleet) else {
        return Ok(());
    };
    let at = group.at;
    if !fleet.is_at_warp() || !has_prey(cx, source.owner, at) {
        return Ok(());
    }
    let pursuit = pursuit(cx, fleet, at);
    let text = format!("Exit Warp at {} with {}, and attack?", cx.sector_name(at), source.rule);
    if pursuit.is_empty() || !cx.confirm(source.prompt(Topic::FreeBattle, text).at(at), false)? {
        return Ok(());
    }
    if pursuit.travel(cx, source.rule)? { space_battle(cx, source.owner, at) } else { Ok(()) }
}

fn pursuit(state: &State, fleet: Group, at: Sector) -> Convoy {
    // The Ships that have just arrived do not block the Fleet from their own Sector.
    let mut cleared = state.clone();
    cleared.ships.retain(|group, _| group.at != at || group.is_at_warp());
    Convoy::plan(&cleared, &[(fleet, state.group_size(fleet))], at, &[]).forcing_entry()
}
