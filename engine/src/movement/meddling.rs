//! Spending a Command to move a trading partner's Ships, with their permission.

use super::piloting::{execute, group_option, movement_options, within};
use crate::cards::{Ability, Source};
use crate::procedure::{Cx, Flow, Judged, Prompt, Timing, refuse, require};
use crate::{Counter, FactionId, Price, State, Use};

pub(super) struct MovePartner;

impl Ability for MovePartner {
    fn timing(&self, _: &State) -> Timing {
        Timing::Command
    }

    fn price(&self, _: &State, source: Source) -> Price {
        Price::commands(source.rule, 1).deferred()
    }

    fn aims(&self, state: &State, source: Source) -> Vec<Use> {
        let aim = |rival: FactionId| Use { rival: Some(rival), ..Use::of(source.card) };
        state.rivals(source.owner).into_iter().map(aim).collect()
    }

    fn judge(&self, state: &State, source: Source, aim: &Use) -> Judged {
        let Some(rival) = aim.rival.filter(|&it| state.rivals(source.owner).contains(&it)) else {
            return refuse(source.rule, "Name the player whose Ships are to move.");
        };
        let (name, is_partner) = (state.side_name(rival), state.trades_with(source.owner, rival));
        require!(is_partner, source.rule, "You hold no face-up Trade Agreement from the {name}.");
        require!(state.groups_of(rival).next().is_some(), source.rule, "The {name} have no Ships.");
        Ok(())
    }

    fn perform(&self, cx: &mut Cx<'_>, source: Source, aim: &Use) -> Flow {
        let (Some(rival), by, rule) = (aim.rival, source.owner, source.rule) else { return Ok(()) };
        let options = cx.groups_of(rival).map(|(group, _)| group_option(cx, group)).collect();
        let Some(group) = cx.choose(Prompt::new(by, "partner-ships", rule, "Move which?"), options)? else {
            return Ok(());
        };
        let options =
            within(cx, group, cx.counter(by, Counter::Commands).max(1), movement_options(cx, group));
        let options = options.into_iter().map(|it| (it.0.clone(), it)).collect();
        let prompt = Prompt::new(by, "partner-move", rule, "How?");
        let Some((choice, (manoeuvre, price))) = cx.choose(prompt, options)? else { return Ok(()) };
        let (name, unit) = (cx.side_name(by), group_option(cx, group).0.label);
        let text = format!("The {name} ask to give {unit} an order: {}. Allow it?", choice.label);
        if cx.confirm(Prompt::new(rival, "permission", rule, text).at(group.at), true)? {
            cx.exhaust_commands(rule, by, price)?;
            execute(cx, rule, by, group, manoeuvre)?;
        }
        Ok(())
    }
}
