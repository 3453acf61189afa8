//! Commands that are lost, or that lapse.

use crate::chapters::cards::Moment;
use crate::procedure::{Cx, Flow, extra_commands};
use crate::state::{Counter, Source};

/// Takes away the Commands lost in this action, Exhausted ones first (12.2.2, 14.5).
pub(crate) fn drop_lost_commands(cx: &mut Cx<'_>) -> Flow {
    for (faction, before) in cx.commands_at_start.clone() {
        let (total, ready) =
            cx.peek(|it| (it.command_total(faction), it.counter(faction, Counter::Commands)));
        cx.exhaust_commands(
            "6.3.3.1",
            faction,
            before.saturating_sub(total).min(ready.saturating_sub(total)),
        )?;
    }
    Ok(())
}

/// Takes back the extra Commands that a card's owner has not used by the end of their turn.
pub(crate) fn lapse_extra_commands(cx: &mut Cx<'_>, source: Source, moment: &Moment) -> Flow {
    if *moment != Moment::TurnEnds(source.owner) {
        return Ok(());
    }
    let unused = cx.marked(extra_commands(source.owner));
    cx.exhaust_commands(source.rule, source.owner, unused)?;
    cx.unmark(source.rule, extra_commands(source.owner))
}
