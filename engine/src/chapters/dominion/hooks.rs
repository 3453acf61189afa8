//! The Dominion's cards that the vocabularies cannot say.

use crate::chapters::cards::{Ability, Hooks, Moment, Use};
use crate::chapters::{economy, movement};
use crate::procedure::{Choice, Cx, Flow, Judged, Price, Prompt, Timing, require};
use crate::state::{Counter, Group, Source, State};
use crate::vocabulary::{Hook, Sector, Topic};

pub(crate) const HOOKS: Hooks = Hooks {
    triggers: &[(Hook::GrowsInRecharge, grow_in_recharge)],
    abilities: &[(Hook::FalseOrders, &FalseOrders)],
};

/// A Command left over at the end of the round adds a Ship to the Fleet.
fn grow_in_recharge(cx: &mut Cx<'_>, source: Source, moment: &Moment) -> Flow {
    let (Moment::ResourcesGenerated, Some(fleet)) = (moment, source.fleet) else { return Ok(()) };
    let can_grow = economy::room_in(cx, fleet) > 0
        && economy::ships_in_supply(cx, source.owner) > 0
        && cx.counter(source.owner, Counter::Commands) > 0;
    let text = format!("Exhaust a Command to add a Ship to the {}?", source.rule);
    if can_grow && cx.confirm(source.prompt(Topic::GrowFleet, text).at(fleet.at), false)? {
        cx.exhaust_commands(source.rule, source.owner, 1)?;
        cx.place_ships(source.rule, fleet, 1)?;
    }
    Ok(())
}

/// Moves a Rival's Fleet that shares a System with one of the owner's Agents.
struct FalseOrders;

fn deceivable_fleets(state: &State, source: Source, at: Option<Sector>) -> Vec<Group> {
    let infiltrated = at.and_then(|at| state.system_at(at)).filter(|it| it.agents_of(source.owner) > 0);
    let groups = infiltrated.into_iter().flat_map(|system| state.groups_in(system.id.into()));
    groups.map(|(group, _)| group).filter(|it| it.owner != source.owner && it.fleet.is_some()).collect()
}

impl Ability for FalseOrders {
    fn timing(&self, _: &State) -> Timing {
        Timing::Command
    }

    fn price(&self, _: &State, source: Source) -> Price {
        Price::commands(source.rule, 2)
    }

    fn aims(&self, state: &State, source: Source) -> Vec<Use> {
        let posts = state.systems().filter(|system| system.agents_of(source.owner) > 0);
        posts.map(|system| Use { at: Some(system.id.into()), ..Use::of(source.card) }).collect()
    }

    fn judge(&self, state: &State, source: Source, aim: &Use) -> Judged {
        require!(
            !deceivable_fleets(state, source, aim.at).is_empty(),
            source.rule,
            "It needs a System that holds both your Infiltrator and a Rival's Fleet."
        );
        Ok(())
    }

    fn perform(&self, cx: &mut Cx<'_>, source: Source, aim: &Use) -> Flow {
        let option = |fleet: Group| {
            let card = cx.fleet_card(fleet)?;
            Some((
                Choice::new(card.id, format!("{} of the {}", card.title(), cx.side_name(fleet.owner))),
                fleet,
            ))
        };
        let options = deceivable_fleets(cx, source, aim.at).into_iter().filter_map(option).collect();
        let prompt = Prompt::new(source.owner, Topic::WhichFleet, source.rule, "Which Fleet do you move?");
        cx.choose(prompt, options)?
            .map_or(Ok(()), |fleet| movement::steer(cx, source.rule, source.owner, fleet))
    }
}
