//! Entering Warp and gathering Warp tokens (8.2.1, 8.2.3).

use serde::{Deserialize, Serialize};

use super::mover::{judge_present, unit_name, unit_size};
use super::{MovementRule, Perks, phenomena};
use crate::procedure::{Cx, Flow, Judged, Procedure, Prompt, Timing, require};
use crate::{
    DiscRule, FactionId, FleetSide, Group, Mark, Price, Rule, RuleOption, Sector, State, Until, Value,
};

/// 8.2.1.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EnterWarp {
    pub at: Sector,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub fleet: Option<FleetSide>,
}

/// Gives another Warp token (8.2.3).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AddWarp {
    pub at: Sector,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub fleet: Option<FleetSide>,
    /// The Warp tokens that the Ship holds, if several are at Warp from one Sector. The most, unless given.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub warp: Option<u8>,
}

impl EnterWarp {
    fn group(&self, owner: FactionId) -> Group {
        Group { at: self.at, owner, fleet: self.fleet, warp: 0 }
    }
}

impl Procedure for EnterWarp {
    fn timing(&self, state: &State, by: FactionId) -> Timing {
        if is_free(state, self.group(by)) { Timing::OwnTurn } else { Timing::Command }
    }

    fn price(&self, state: &State, by: FactionId) -> Price {
        Price::commands("8.2.1", u16::from(!is_free(state, self.group(by))))
    }

    fn judge(&self, state: &State, by: FactionId) -> Judged {
        judge_present(state, self.group(by), "8.2.1")?;
        judge_warp_from(state, self.at)
    }

    fn perform(&self, cx: &mut Cx<'_>, by: FactionId) -> Flow {
        let group = self.group(by);
        let count = unit_size(cx, group);
        enter(cx, "8.2.1".into(), group, count).map(drop)
    }

    fn label(&self, state: &State, by: FactionId) -> String {
        format!("Send {} to Warp from {}", unit_name(state, by, self.fleet), state.sector_name(self.at))
    }

    fn place(&self) -> Option<Sector> {
        Some(self.at)
    }

    fn candidates(state: &State, by: FactionId) -> Vec<Self> {
        let on_the_map = state.groups_of(by).filter(|(group, _)| !group.is_at_warp());
        on_the_map.map(|(group, _)| Self { at: group.at, fleet: group.fleet }).collect()
    }
}

impl Procedure for AddWarp {
    fn timing(&self, _: &State, _: FactionId) -> Timing {
        Timing::Command
    }

    fn price(&self, _: &State, _: FactionId) -> Price {
        Price::commands("8.2.3", 1)
    }

    fn judge(&self, state: &State, by: FactionId) -> Judged {
        judge_present(state, at_warp(state, by, self.at, self.fleet, self.warp), "8.2.3")
    }

    fn perform(&self, cx: &mut Cx<'_>, by: FactionId) -> Flow {
        let group = at_warp(cx, by, self.at, self.fleet, self.warp);
        let count = unit_size(cx, group);
        add_tokens(cx, "8.2.3".into(), &[(group, count)], 1)
    }

    fn label(&self, state: &State, by: FactionId) -> String {
        let unit = unit_name(state, by, self.fleet);
        format!("Give a Warp token to {unit} at Warp from {}", state.sector_name(self.at))
    }

    fn place(&self) -> Option<Sector> {
        Some(self.at)
    }

    fn candidates(state: &State, by: FactionId) -> Vec<Self> {
        let order =
            |group: Group| Self { at: group.at, fleet: group.fleet, warp: tokens_to_name(state, group) };
        groups_at_warp(state, by).into_iter().map(|(group, _)| order(group)).collect()
    }
}

pub(super) fn groups_at_warp(state: &State, owner: FactionId) -> Vec<(Group, u16)> {
    state.groups_of(owner).filter(|(group, _)| group.is_at_warp()).collect()
}

/// The group at Warp that an order means, which may not exist.
pub(super) fn at_warp(
    state: &State,
    owner: FactionId,
    at: Sector,
    fleet: Option<FleetSide>,
    tokens: Option<u8>,
) -> Group {
    state.consult(Value::Tokens(at));
    let here = state.groups_of(owner).filter(|(group, _)| (group.at, group.fleet) == (at, fleet));
    let warp = tokens.or_else(|| here.map(|(group, _)| group.warp).max()).unwrap_or(1).max(1);
    Group { at, owner, fleet, warp }
}

/// The `warp` of an order for this group: none if it would be meant anyway.
pub(super) fn tokens_to_name(state: &State, group: Group) -> Option<u8> {
    let meant = state.peek(|state| at_warp(state, group.owner, group.at, group.fleet, None));
    (meant != group).then_some(group.warp)
}

pub(super) fn judge_warp_from(state: &State, at: Sector) -> Judged {
    let Some(system) = at.system() else { return Ok(()) };
    require!(!state.has_disc_rule(at, DiscRule::NoWarp), system, "Ships in {system} cannot enter Warp.");
    Ok(())
}

/// The mark of a group that enters Warp free, once it has exited this turn.
fn exit_mark(state: &State, group: Group) -> Option<Mark> {
    let source = state.peek(|state| Perks::of(state, group)).source(MovementRule::FreeWarp)?;
    Some(Mark::new(group.owner, "exited-warp").on_card(source.card))
}

fn is_free(state: &State, group: Group) -> bool {
    exit_mark(state, group).is_some_and(|mark| state.marked(mark) == 0)
}

pub(super) fn note_exit(cx: &mut Cx<'_>, group: Group) -> Flow {
    match exit_mark(cx, group).filter(|_| cx.is_official(RuleOption::FerengiRewarp)) {
        Some(mark) => cx.mark(RuleOption::FerengiRewarp, mark, Until::TurnEnds),
        None => Ok(()),
    }
}

/// Puts Ships at Warp with no Command. False if the System forbids it.
pub(crate) fn put_at_warp(cx: &mut Cx<'_>, rule: Rule, group: Group, count: u16) -> Flow<bool> {
    match judge_warp_from(cx, group.at) {
        Ok(()) => enter(cx, rule, group, count).map(|_| true),
        Err(refusal) => cx.note(refusal.rule, refusal.reason).map(|()| false),
    }
}

/// Gives the group that the Ships now belong to.
pub(super) fn enter(cx: &mut Cx<'_>, rule: Rule, group: Group, count: u16) -> Flow<Group> {
    let warp = match group.at.system().filter(|&it| cx.has_disc_rule(it, DiscRule::LaneDieWarp)) {
        Some(system) => {
            let text = "Roll the Space Lane die for Warp tokens.";
            cx.roll_lane_die(Prompt::new(group.owner, "warp-tokens", system, text).at(system))?
        }
        None => 1,
    };
    cx.move_ships(rule, group, Group { warp, ..group }, count)?;
    Ok(Group { warp, ..group })
}

pub(super) fn add_tokens(cx: &mut Cx<'_>, rule: Rule, groups: &[(Group, u16)], tokens: u8) -> Flow {
    // Those with the most go first, so that no Ship joins a group that has yet to gain its own.
    let mut groups = groups.to_vec();
    groups.sort_by_key(|(group, _)| std::cmp::Reverse(group.warp));
    groups.into_iter().try_for_each(|(group, count)| {
        cx.move_ships(rule, group, Group { warp: group.warp.saturating_add(tokens), ..group }, count)
    })
}

/// Adds Warp tokens and resupplies Phenomena (6.3.3.3, 6.3.3.4).
pub(crate) fn maintain(cx: &mut Cx<'_>) -> Flow {
    let (known, stale): (Vec<_>, Vec<_>) = (cx.groups().filter(|(group, _)| group.is_at_warp()))
        .partition(|(group, _)| cx.is_sure_of(Value::Tokens(group.at)));
    add_tokens(cx, "6.3.3.3".into(), &known, 1)?;
    if !stale.is_empty() {
        cx.instruct("6.3.3.3", "Add a Warp token to every Ship and Fleet at Warp.")?;
    }
    phenomena::resupply(cx)
}
