//! Abilities that gain or spend claimed Ships.

use super::aiming::{aimed_at, aimed_rival, aimed_system, stationed};
use crate::chapters::cards::{Ability, Use};
use crate::chapters::economy::agents::{add_agents, agent_posts, judge_agent_at};
use crate::chapters::economy::claimed::{claim_ship, give_up_claimed};
use crate::chapters::economy::fleets::{enlist_claimed_ships, has_fleet_facilities, room_in};
use crate::chapters::economy::hegemony::destroy_rival_ship;
use crate::chapters::economy::lookup::resource_option;
use crate::procedure::{Cx, Flow, Judged, Prompt, Timing, require};
use crate::state::{Counter, Source, State, System, named_faction};
use crate::vocabulary::{Resource, Sector, Topic, words};

/// The Ships that buy one token of each Resource.
const RATES: [(Resource, u16); 3] =
    [(Resource::Production, 1), (Resource::Research, 2), (Resource::Culture, 3)];

fn judge_claimed(state: &State, source: Source) -> Judged {
    require!(
        state.counter(source.owner, Counter::ClaimedShips) > 0,
        source.rule,
        "The {} hold no Rival Ships.",
        state.side_name(source.owner)
    );
    Ok(())
}

pub(crate) struct SellClaimedShips;

impl Ability for SellClaimedShips {
    fn timing(&self, _: &State) -> Timing {
        Timing::Building
    }

    fn judge(&self, state: &State, source: Source, _: &Use) -> Judged {
        judge_claimed(state, source)
    }

    fn perform(&self, cx: &mut Cx<'_>, source: Source, _: &Use) -> Flow {
        let held = cx.counter(source.owner, Counter::ClaimedShips);
        let option = |(kind, ships): (Resource, u16)| {
            (resource_option(kind, format!("1 {kind} for {}", words::count(ships, "Ship"))).0, (kind, ships))
        };
        let options = RATES.into_iter().filter(|rate| rate.1 <= held).map(option).collect();
        let prompt = Prompt::new(source.owner, Topic::SellShips, source.rule, "Exchange them for what?");
        let Some((kind, ships)) = cx.choose(prompt, options)? else { return Ok(()) };
        give_up_claimed(cx, source.rule, source.owner, ships)?;
        cx.gain(source.rule, source.owner, kind.times(1))
    }
}

/// Adds a claimed Ship to the Fleet.
pub(crate) struct EnlistClaimedShips;

impl Ability for EnlistClaimedShips {
    fn timing(&self, _: &State) -> Timing {
        Timing::OwnTurn
    }

    fn judge(&self, state: &State, source: Source, _: &Use) -> Judged {
        let fleet = stationed(source)?;
        require!(
            has_fleet_facilities(state, source.owner, fleet.at),
            source.rule,
            "Fleets cannot be Commissioned in {}.",
            state.sector_name(fleet.at)
        );
        require!(room_in(state, fleet) > 0, "12.1.4", "The Fleet is full.");
        judge_claimed(state, source)
    }

    fn perform(&self, cx: &mut Cx<'_>, source: Source, _: &Use) -> Flow {
        source.fleet.map_or(Ok(()), |fleet| enlist_claimed_ships(cx, fleet, 1))
    }
}

/// Takes back an Agent to claim a Rival's Ship in Orbit there.
pub(crate) struct SeizeShip;

impl Ability for SeizeShip {
    fn timing(&self, _: &State) -> Timing {
        Timing::Building
    }

    fn aims(&self, state: &State, source: Source) -> Vec<Use> {
        let at_post = |system: &System| {
            let (at, rivals) =
                (system.id, state.owners_in(system.id).into_iter().filter(|&it| it != source.owner));
            rivals.map(|rival| Use { rival: Some(rival), ..aimed_at(source, at) }).collect::<Vec<Use>>()
        };
        agent_posts(state, source.owner).flat_map(at_post).collect()
    }

    fn judge(&self, state: &State, source: Source, aim: &Use) -> Judged {
        judge_own_agents(state, source)?;
        let (at, rival) = (aimed_system(state, source, aim)?.id, aimed_rival(state, source, aim)?);
        judge_agent_at(state, source.owner, at, source.rule)?;
        require!(
            state.ships_in(rival, at) > 0,
            source.rule,
            "The {} have no Ship at {at}.",
            state.side_name(rival)
        );
        Ok(())
    }

    fn perform(&self, cx: &mut Cx<'_>, source: Source, aim: &Use) -> Flow {
        let Some((at, rival)) = aim.at.and_then(Sector::system).zip(aim.rival) else { return Ok(()) };
        add_agents(cx, source.rule, source.owner, at, -1)?;
        destroy_rival_ship(cx, source, rival, at)?;
        claim_ship(cx, source.rule, source.owner, &[rival])
    }
}

/// A card that spends its own Faction's Agents does nothing for anyone else.
pub(crate) fn judge_own_agents(state: &State, source: Source) -> Judged {
    require!(named_faction(state, source) == source.owner, source.rule, "It works only for its own Faction.");
    Ok(())
}
