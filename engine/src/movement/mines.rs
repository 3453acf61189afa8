//! Mines that are not a Hazard, and whose number the sources lack.

use super::mover::remnant;
use super::{MovementRule, Perks};
use crate::cards::Source;
use crate::procedure::{Cx, Flow, Prompt};
use crate::{Change, Choice, Group, Mark, Side, State, SystemId, Until};

/// Rolls for Hostile Ships that have stopped in a mined System, and gives those that are left.
pub(super) fn set_off(cx: &mut Cx<'_>, at: SystemId, arrived: &[(Group, u16)]) -> Flow<Vec<(Group, u16)>> {
    let mut left: Vec<(Group, u16)> = Vec::new();
    for &(group, count) in arrived {
        let lost = match mines_against(cx, at, group) {
            Some(source) => strike(cx, source, group, count)?,
            None => 0,
        };
        left.extend(remnant(cx, group).filter(|_| lost < count).map(|group| (group, count - lost)));
    }
    Ok(left)
}

pub(super) fn mines_against(state: &State, at: SystemId, group: Group) -> Option<Source> {
    let controller = state.system(at)?.control.filter(|&it| it != group.owner)?;
    let source = state.peek(|state| Perks::of_player(state, controller)).source(MovementRule::Mines)?;
    (!state.is_at_peace(controller, group.owner)).then_some(source)
}

fn strike(cx: &mut Cx<'_>, source: Source, group: Group, count: u16) -> Flow<u16> {
    let ships = cx.ships_name(group, count);
    let lost = match threshold(cx, source)? {
        Some(face) => {
            let text = format!("{ships} meet {}: each {face}+ destroys one.", source.rule);
            cx.roll_hits(Prompt::new(group.owner, "mines", source.rule, text).at(group.at), count, face)?
        }
        None => {
            let text = format!("Resolve {} against {ships}. How many are destroyed?", source.rule);
            cx.number(Prompt::new(source.owner, "mine-losses", source.rule, text).at(group.at), 0..=count, 0)?
        }
    };
    cx.remove_ships(source.rule, group, lost)?;
    Ok(lost)
}

/// The number on the card, asked for until it is given and then remembered.
fn threshold(cx: &mut Cx<'_>, source: Source) -> Flow<Option<u8>> {
    let mark = Mark::new(Side::Independent, "mine-roll").on_card(source.card);
    if let Ok(face @ 1..=6) = u8::try_from(cx.marked(mark)) {
        return Ok(Some(face));
    }
    let text = format!("Read {}: with a die for each Ship, what destroys one?", source.rule);
    let options = (1..=6_u8).map(|face| (Choice::new(face, format!("{face}+")), face)).collect();
    let prompt = Prompt::new(source.owner, "mine-roll", source.rule, text);
    let face = cx.choose_or_decline(prompt, "Resolve it by hand", options)?;
    if let Some(face) = face {
        cx.record(source.rule, Change::Marked { mark, count: face.into(), until: Until::Removed })?;
    }
    Ok(face)
}
