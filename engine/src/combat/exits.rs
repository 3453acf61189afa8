//! Where the Ships in a Combat can Retreat or manoeuvre to (9.3.1, 9.3.2, 9.5.1, 9.8.6).

use super::force::Unit;
use super::model::Combat;
use super::vocabulary::Does;
use crate::{DiscRule, FactionId, Group, RuleOption, Sector, Side, State, movement};

/// A way out of a Combat for the Ships in one Sector.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Exit {
    To(Sector),
    Warp,
    /// An Invasion ends with the Ships still in Orbit.
    Stay,
}

impl Combat {
    pub(super) fn groups_at(&self, owner: Side, at: Sector) -> Vec<(Group, u16)> {
        let stacks = self.forces[self.role_of(owner)].stacks.iter();
        let here = stacks.filter(|it| (it.unit.owner, it.unit.at) == (owner, at));
        here.filter_map(|stack| Some((stack.unit.group()?, stack.count))).collect()
    }

    /// The Sectors in which a player still has Ships in the Combat.
    pub(super) fn sectors_of(&self, owner: Side) -> Vec<Sector> {
        let posts = self.posts[self.role_of(owner)].iter().filter(|post| post.0 == owner);
        posts.map(|post| post.1).filter(|&at| !self.groups_at(owner, at).is_empty()).collect()
    }

    /// The Sectors from which a player has been turned away since the last round.
    pub(super) fn barred_to(&self, player: FactionId) -> Vec<Sector> {
        self.barred.iter().filter(|it| it.0 == player).map(|it| it.1).collect()
    }

    pub(super) fn has(&self, group: Group, does: Does) -> bool {
        self.edges_on(Unit::of(group)).any(|edge| edge.rule.does == does)
    }

    /// Where a group can move at Impulse with no Command (9.3.1, 9.5.1).
    pub(super) fn reach(&self, state: &State, group: Group) -> Vec<Sector> {
        let mut reach = movement::free_reach(state, group, &self.barred_to(group.owner));
        if self.has(group, Does::Lumbers) {
            reach.retain(|to| state.adjacent(group.at).contains(to));
        }
        reach
    }

    /// Where groups from one Sector can Retreat to together, clear of Hazards first.
    pub(super) fn refuges(&self, state: &State, groups: &[(Group, u16)]) -> Vec<Sector> {
        let Some(&(first, _)) = groups.first() else { return Vec::new() };
        let mut refuges = self.reach(state, first);
        for &(group, _) in groups.iter().skip(1) {
            let reach = self.reach(state, group);
            refuges.retain(|to| reach.contains(to));
        }
        let enemy = self.role_of(first.owner.into()).enemy();
        for unit in self.forces[enemy].units().filter(|_| !self.is_invasion) {
            let needs_gap = unit.owner == Side::Borg || state.is_official(RuleOption::RetreatGap);
            refuges.retain(|to| *to != unit.at && !(needs_gap && state.adjacent(unit.at).contains(to)));
        }
        refuges.sort_by_key(|&to| state.disc_at(to).is_some_and(|disc| disc.hazard.is_some()));
        refuges
    }

    /// How a player's Ships in one Sector can Retreat. With none they are blocked, or may not (9.3.2).
    pub(super) fn exits(&self, state: &State, owner: Side, at: Sector) -> Vec<Exit> {
        if self.edge_of(owner, Does::NeverYields).is_some() {
            return Vec::new();
        }
        let groups = self.groups_at(owner, at);
        let can_warp = !state.has_disc_rule(at, DiscRule::NoWarp)
            && groups.iter().any(|&(group, _)| self.has(group, Does::RetreatsToWarp));
        let moves = self.refuges(state, &groups).into_iter().map(Exit::To);
        let stay = self.is_invasion.then_some(Exit::Stay);
        stay.into_iter().chain(moves).chain(can_warp.then_some(Exit::Warp)).collect()
    }

    pub(super) fn must_break_deadlock(&self, state: &State) -> bool {
        !self.is_invasion && state.is_official(RuleOption::Stalemate)
    }
}
