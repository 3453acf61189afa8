//! Further study of a Phenomenon (8.10).

use serde::{Deserialize, Serialize};

use super::arrival;
use super::arrival::is_newcomer;
use super::hazard::brave_system;
use super::mover::{judge_present, unit_name};
use super::perks::Perks;
use super::roll_call::RollCall;
use crate::chapters::economy;
use crate::procedure::{Cx, Flow, Judged, Price, Procedure, Timing, refuse, require};
use crate::state::{Group, Mark, Source, State, Until};
use crate::vocabulary::{
    DiscKind, FactionId, FleetSide, Mode, MovementRule, RuleOption, Sector, SystemId, Topic, is_default,
};

/// Studies a Phenomenon without moving (8.10).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Brave {
    pub at: SystemId,
    /// The Fleet whose card lets it study for no Command.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fleet: Option<FleetSide>,
}

impl Brave {
    fn group(&self, owner: FactionId) -> Group {
        Group { fleet: self.fleet, ..Group::loose(owner, self.at) }
    }

    fn free_study(&self, state: &State, by: FactionId) -> Option<Source> {
        Perks::of_fleet(state, self.group(by)).source(MovementRule::FreeStudy)
    }

    /// The Ships that Brave the Hazard, before any choice of fewer.
    pub(super) fn students(&self, state: &State, by: FactionId) -> Vec<(Group, u16)> {
        let mut groups = state.own_groups_in(by, self.at);
        if self.fleet.is_some() && state.is_official(RuleOption::StudyShips) {
            groups.retain(|(group, _)| group.fleet == self.fleet);
        }
        groups
    }

    fn judge_free_study(&self, state: &State, by: FactionId) -> Judged {
        judge_present(state, self.group(by), "8.10")?;
        let Some(source) = self.free_study(state, by) else {
            return refuse(
                "8.10",
                format!("{} cannot study without a Command.", unit_name(state, by, self.fleet)),
            );
        };
        economy::judge_occupation(state, by, self.at.into(), economy::Errand::Other, source.rule)?;
        require!(
            state.marked(study_mark(source)) == 0,
            source.rule,
            "{} has had its free study this turn.",
            source.rule
        );
        Ok(())
    }

    fn may_retry(&self, state: &State, by: FactionId) -> bool {
        arrival::studies_ship_by_ship(state, self.group(by))
    }

    fn choose_students(&self, cx: &mut Cx<'_>, by: FactionId) -> Flow<Vec<(Group, u16)>> {
        let groups = self.students(cx, by);
        if self.fleet.is_some() || !cx.is_official(RuleOption::StudyShips) {
            return Ok(groups);
        }
        RollCall::new(cx.commander(by), Topic::StudyShips, RuleOption::StudyShips).ships(
            cx,
            &groups,
            "Brave the Hazard",
        )
    }
}

fn study_mark(source: Source) -> Mark {
    Mark::new(source.owner, "studied-free").on_card(source.card)
}

impl Procedure for Brave {
    fn timing(&self, _: &State, _: FactionId) -> Timing {
        Timing::Command
    }

    fn price(&self, state: &State, by: FactionId) -> Price {
        Price::commands("8.10", u16::from(self.free_study(state, by).is_none()))
    }

    fn judge(&self, state: &State, by: FactionId) -> Judged {
        let (at, name) = (self.at, state.side_name(by));
        let is_phenomenon = state.disc_at(at).is_some_and(|disc| disc.kind == DiscKind::Phenomenon);
        require!(is_phenomenon, "8.10", "{at} is not a Phenomenon on the map.");
        require!(state.ships_in(by, at) > 0, "8.10", "The {name} have no Ship in {at}.");
        if self.fleet.is_some() {
            self.judge_free_study(state, by)?;
        }
        let may_retry = self.may_retry(state, by);
        let is_too_soon = state.config.mode == Mode::Referee && is_newcomer(state, by, at) && !may_retry;
        require!(!is_too_soon, "8.10", "No Ship of the {name} started this turn in {at}.");
        if may_retry || state.is_official(RuleOption::StudyShips) {
            let has_research = state.system(at).is_some_and(|system| system.tokens.research > 0);
            require!(has_research, RuleOption::StudyShips, "{at} has no Research to study.");
        }
        Ok(())
    }

    fn perform(&self, cx: &mut Cx<'_>, by: FactionId) -> Flow {
        let free = self.free_study(cx, by);
        if let Some(source) = free {
            if !economy::ask_cooperation(cx, by, self.at.into(), economy::Errand::Other)? {
                return Ok(());
            }
            if !self.may_retry(cx, by) {
                cx.mark(source.rule, study_mark(source), Until::TurnEnds)?;
            }
        }
        let students = self.choose_students(cx, by)?;
        let survivors = brave_system(cx, self.at, &students, free.is_none())?;
        arrival::after_braving(cx, self.at, &students, survivors)
    }

    fn label(&self, state: &State, by: FactionId) -> String {
        match self.fleet {
            Some(_) => format!("Study {} with {}", self.at, unit_name(state, by, self.fleet)),
            None => format!("Brave the Hazard of {}", self.at),
        }
    }

    fn place(&self) -> Option<Sector> {
        Some(self.at.into())
    }

    fn candidates(state: &State, by: FactionId) -> Vec<Self> {
        let mut orders: Vec<Self> = Vec::new();
        for (group, _) in state.groups_of(by).filter(|(group, _)| !group.is_at_warp()) {
            let Some(disc) = state.disc_at(group.at).filter(|it| it.kind == DiscKind::Phenomenon) else {
                continue;
            };
            let (paid, free) =
                (Self { at: disc.name, fleet: None }, Self { at: disc.name, fleet: group.fleet });
            if !orders.contains(&paid) {
                orders.push(paid);
            }
            orders.extend(free.free_study(state, by).map(|_| free));
        }
        orders
    }
}
