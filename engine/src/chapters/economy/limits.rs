//! What is put right after every action.

use super::commands::drop_lost_commands;
use super::fleets::forget_lost_crews;
use super::research::discard_excess_projects;
use crate::chapters::economy::hooks::copies::update_copy;
use crate::procedure::{Cx, Flow};
use crate::state::{Stage, Value};
use crate::vocabulary::FactionId;

/// Discards Projects over the limit, and drops the Commands and copies that have lost their source.
pub(crate) fn enforce_limits(cx: &mut Cx<'_>) -> Flow {
    if matches!(cx.stage(), Stage::SetUp | Stage::Over) {
        return Ok(());
    }
    // The limit on Projects rests on Research Nodes, which any stale System may have gained.
    let are_nodes_known = cx.has_map()
        && cx.is_known(Value::Map)
        && cx.systems().all(|system| cx.is_sure_of(Value::Structures(system.id.into())));
    for faction in cx.playing().collect::<Vec<FactionId>>() {
        update_copy(cx, faction)?;
        forget_lost_crews(cx, faction)?;
        if are_nodes_known && cx.is_known(Value::Cards(faction)) {
            discard_excess_projects(cx, faction)?;
        }
    }
    drop_lost_commands(cx)
}
