//! Destroyed Systems (8.8.1.1).

use super::lanes::{evacuate, remove_lane};
use crate::chapters::round;
use crate::procedure::{Cx, Flow, Prompt};
use crate::state::Change;
use crate::vocabulary::{FactionId, LaneId, Rule, RuleOption, Sector, SystemId, Topic};

/// Takes a System out of the game. `by` says down which lane its Ships escape.
pub(crate) fn destroy_system(cx: &mut Cx<'_>, rule: Rule, by: FactionId, system: SystemId) -> Flow {
    round::keeping_contact(cx, |cx| clear_away(cx, rule, by, system))
}

fn clear_away(cx: &mut Cx<'_>, rule: Rule, by: FactionId, system: SystemId) -> Flow {
    let lanes: Vec<(LaneId, Option<SystemId>)> =
        cx.lanes_at(system).map(|(id, lane)| (id, lane.other_end(system))).collect();
    let lanes_go = cx.is_official(RuleOption::DestroyedSystem);
    let refuge = choose_refuge(cx, by, system, lanes_go)?;
    cx.instruct(rule, format!("{system} is destroyed. Take it out of the game."))?;
    if let Some(refuge) = refuge {
        if !cx.owners_in(system).is_empty() {
            cx.instruct("8.8.1.1", format!("Move its Ships to {}.", cx.sector_name(refuge)))?;
        }
        evacuate(cx, "8.8.1.1".into(), system.into(), refuge)?;
    }
    for (id, other_end) in lanes {
        match (other_end, refuge) {
            (Some(end), _) if lanes_go => {
                remove_lane(cx, RuleOption::DestroyedSystem.into(), id, end.into())?
            }
            (None, Some(refuge)) => remove_lane(cx, "8.8.1.1".into(), id, refuge)?,
            _ => {}
        }
    }
    let deck = cx.stack_for(system);
    if !cx.drawn_from(deck).contains(&system.into()) {
        cx.record("8.8.1.1", Change::Drew { deck, name: system.into() })?;
    }
    cx.record("8.8.1.1", Change::SystemRemoved { system })
}

/// The Adjacent lane Sector or, when the lanes go too, the System at the end of one.
fn choose_refuge(cx: &mut Cx<'_>, by: FactionId, system: SystemId, lanes_go: bool) -> Flow<Option<Sector>> {
    let exits = cx.lanes_at(system).filter_map(|(id, lane)| {
        let end = lane.other_end(system)?;
        Some(if lanes_go { end.into() } else { Sector::Lane(id, lane.index_from(system, 1)) })
    });
    let exits: Vec<Sector> = exits.collect();
    if cx.owners_in(system).is_empty() {
        return Ok(exits.first().copied());
    }
    let options = exits.into_iter().map(|at| cx.sector_option(at)).collect();
    cx.choose(
        Prompt::new(by, Topic::EscapeTo, "8.8.1.1", format!("Where do the Ships in {system} escape to?")),
        options,
    )
}
