//! Entering Warp, gathering Warp tokens and Exiting (8.2).

use serde::{Deserialize, Serialize};

use super::arrival;
use super::mover::{Mover, judge_present, move_price, unit_name, unit_size};
use super::perks::Perks;
use super::route::{Explore, Goal, candidate_goals, goal_name, goals_open_now, judge_move};
use super::travel::travel;
use crate::procedure::{Cx, Flow, Judged, Price, Procedure, Prompt, Timing, require};
use crate::state::{Group, Mark, State, Until, Value};
use crate::vocabulary::{
    DiscRule, FactionId, FleetSide, MovementRule, Rule, RuleOption, Sector, Topic, is_default,
};

/// 8.2.1.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EnterWarp {
    pub at: Sector,
    #[serde(default, skip_serializing_if = "is_default")]
    pub fleet: Option<FleetSide>,
}

/// Gives another Warp token (8.2.3).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AddWarp {
    pub at: Sector,
    #[serde(default, skip_serializing_if = "is_default")]
    pub fleet: Option<FleetSide>,
    /// The Warp tokens that the Ship holds, if several are at Warp from one Sector. The most, unless given.
    #[serde(default, skip_serializing_if = "is_default")]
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
            cx.roll_lane_die(Prompt::new(group.owner, Topic::WarpTokens, system, text).at(system))?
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
    if !stale.is_empty() || !cx.has_map() {
        cx.instruct("6.3.3.3", "Add a Warp token to every Ship and Fleet at Warp.")?;
    }
    arrival::resupply(cx)
}

/// 8.2.2.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ExitWarp {
    pub from: Sector,
    pub to: Sector,
    #[serde(default, skip_serializing_if = "is_default")]
    pub fleet: Option<FleetSide>,
    /// The Warp tokens that the Ship holds, if several are at Warp from one Sector. The most, unless given.
    #[serde(default, skip_serializing_if = "is_default")]
    pub warp: Option<u8>,
    /// How the move goes on from `to` into the unknown.
    #[serde(default, skip_serializing_if = "is_default")]
    pub explore: Option<Explore>,
}

impl ExitWarp {
    pub(super) fn group(&self, state: &State, owner: FactionId) -> Group {
        at_warp(state, owner, self.from, self.fleet, self.warp)
    }

    fn list(state: &State, by: FactionId, goals: impl Fn(&Mover) -> Vec<Goal>) -> Vec<Self> {
        let moves = |group: Group| {
            let (from, fleet, warp) = (group.at, group.fleet, tokens_to_name(state, group));
            let goals = goals(&Mover::new(state, group)).into_iter();
            goals.map(move |(to, explore)| Self { from, to, fleet, warp, explore })
        };
        groups_at_warp(state, by).into_iter().flat_map(|(group, _)| moves(group)).collect()
    }
}

impl Procedure for ExitWarp {
    fn timing(&self, _: &State, _: FactionId) -> Timing {
        Timing::Command
    }

    fn price(&self, state: &State, by: FactionId) -> Price {
        move_price(state, self.group(state, by), "8.2.2")
    }

    fn judge(&self, state: &State, by: FactionId) -> Judged {
        let group = self.group(state, by);
        judge_present(state, group, "8.2.2")?;
        judge_move(state, &Mover::new(state, group), (self.to, self.explore))
    }

    fn perform(&self, cx: &mut Cx<'_>, by: FactionId) -> Flow {
        let group = self.group(cx, by);
        // Overruled, a Ship that the record does not have at Warp makes the move all the same.
        let moving = if cx.group_size(group) > 0 { group } else { Group { warp: 0, ..group } };
        let mover = Mover { group: moving, count: Mover::new(cx, moving).count, ..Mover::new(cx, group) };
        travel(cx, mover, (self.to, self.explore)).map(drop)
    }

    fn label(&self, state: &State, by: FactionId) -> String {
        let (unit, from) = (unit_name(state, by, self.fleet), state.sector_name(self.from));
        match (self.to, self.explore) {
            (to, None) if to == self.from => format!("Bring {unit} out of Warp at {from}"),
            goal => format!("Bring {unit} out of Warp from {from} {}", goal_name(state, goal)),
        }
    }

    fn place(&self) -> Option<Sector> {
        Some(self.to)
    }

    fn candidates(state: &State, by: FactionId) -> Vec<Self> {
        Self::list(state, by, |mover| candidate_goals(state, mover))
    }

    fn legal(state: &State, by: FactionId) -> Option<Vec<Self>> {
        Some(Self::list(state, by, |mover| goals_open_now(state, mover)))
    }
}
