//! Declaring Neutrality: submitting to a Conqueror without a fight.

use serde::{Deserialize, Serialize};

use super::conquest::take_home;
use crate::movement::RollCall;
use crate::procedure::{Cx, Flow, Judged, Procedure, Prompt, Timing, require};
use crate::{FactionId, State, SystemId, economy, movement};

const RULE: &str = "Declaring Neutrality";

/// The player is Conquered by an Adversary of the other Alliance's choice.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DeclareNeutrality {}

/// Those who are still free come first.
fn adversaries(state: &State, by: FactionId) -> Vec<FactionId> {
    let mut adversaries: Vec<FactionId> =
        state.playing().filter(|&it| state.are_adversaries(by, it)).collect();
    adversaries.sort_by_key(|&it| state.is_conquered(it));
    adversaries
}

impl Procedure for DeclareNeutrality {
    fn timing(&self, _: &State, _: FactionId) -> Timing {
        Timing::AnyTime
    }

    fn judge(&self, state: &State, by: FactionId) -> Judged {
        let name = state.side_name(by);
        require!(!adversaries(state, by).is_empty(), RULE, "The {name} have no Adversary to submit to.");
        require!(!state.is_conquered(by), RULE, "The {name} are Conquered already.");
        let has_home = state.home(by).is_some_and(|home| state.is_on_map(home));
        require!(has_home, RULE, "The {name} have no Home System on the map.");
        Ok(())
    }

    fn perform(&self, cx: &mut Cx<'_>, by: FactionId) -> Flow {
        let adversaries = adversaries(cx, by);
        let Some((&speaker, home)) = adversaries.first().zip(cx.home(by)) else { return Ok(()) };
        let text = format!("Which of your Alliance Conquers the {}?", cx.side_name(by));
        let options = adversaries.iter().map(|&it| cx.player_option(it)).collect();
        let conqueror = cx.choose(Prompt::new(speaker, "conqueror", RULE, text), options)?.unwrap_or(speaker);
        take_home(cx, conqueror, home)?;
        for _ in 0..cx.system(home).map_or(0, |system| system.nodes.research) {
            economy::capture_project(cx, conqueror, by)?;
        }
        send_garrison(cx, conqueror, home)
    }

    fn label(&self, _: &State, _: FactionId) -> String {
        "Declare Neutrality, and be Conquered".to_owned()
    }

    fn candidates(state: &State, by: FactionId) -> Vec<Self> {
        Vec::from_iter((state.config.dominion_war && !state.is_conquered(by)).then_some(Self {}))
    }
}

fn send_garrison(cx: &mut Cx<'_>, conqueror: FactionId, home: SystemId) -> Flow {
    let bases = cx.controlled_by(conqueror).filter(|system| cx.ships_in(conqueror, system.id) > 0);
    let options = bases.map(|system| cx.sector_option(system.id)).collect();
    let text = format!("Move Ships to {home} from which System?");
    let prompt = Prompt::new(conqueror, "garrison-from", RULE, text);
    let Some(base) = cx.choose_or_decline(prompt, "From none", options)? else { return Ok(()) };
    let there = cx.own_groups_in(conqueror, base);
    let moving = RollCall::new(conqueror, "garrison-ships", RULE)
        .with_fleet_topic("garrison-fleet")
        .units(cx, there)?;
    movement::relocate(cx, RULE.into(), &moving, home.into())
}
