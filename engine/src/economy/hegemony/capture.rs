//! Taking Control of a System.

use crate::economy::building::pieces::free_control_node;
use crate::economy::research::projects::capture_project;
use crate::procedure::{Cx, Flow};
use crate::{FactionId, Feature, Rule, SystemId, dominion};

/// Places a Control Node, which ends any Civilisation there and brings any Starbase (8.8.5.2, 12.2.2).
pub(crate) fn take_control(cx: &mut Cx<'_>, rule: Rule, by: FactionId, at: SystemId) -> Flow {
    if dominion::take_home(cx, by, at)? {
        return Ok(());
    }
    let Some(system) = cx.system(at).filter(|system| system.control != Some(by)) else { return Ok(()) };
    let has_starbase = system.starbase.is_some();
    free_control_node(cx, by)?;
    cx.set(rule, at, Feature::Civilisation(0))?;
    cx.set(rule, at, Feature::Ratings(None))?;
    cx.set(rule, at, Feature::Unexplored(false))?;
    cx.set(rule, at, Feature::Control(Some(by)))?;
    if has_starbase {
        cx.instruct(
            "12.2.2",
            format!("The {} take the Starbase's Command token, Exhausted.", cx.side_name(by)),
        )?;
    }
    Ok(())
}

/// Takes a System by Invasion or Hegemony, with its Starbase and a Project per Research Node (12.2.2, 14.1.2).
pub(crate) fn capture(cx: &mut Cx<'_>, rule: Rule, by: FactionId, at: SystemId) -> Flow {
    let Some((loser, nodes)) = cx.system(at).map(|system| (system.control, system.nodes)) else {
        return Ok(());
    };
    take_control(cx, rule, by, at)?;
    match loser.filter(|&loser| loser != by) {
        Some(loser) => (0..nodes.research).try_for_each(|_| capture_project(cx, by, loser)),
        None => Ok(()),
    }
}
