//! Leaving a Combat (9.3, 9.7.3, 9.8.5, 9.8.6, 10.3).

use super::casualties::Hits;
use super::force::Unit;
use super::model::{Combat, Edge, Role};
use super::rounds::Fighting;
use super::vocabulary::Does;
use super::volley::{FiringOrder, Wave};
use super::wording;
use crate::procedure::{Cx, Flow, Prompt};
use crate::{Choice, DiscRule, FactionId, Group, Rule, RuleOption, Sector, Side, State, movement};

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

    fn has(&self, group: Group, does: Does) -> bool {
        self.edges_on(Unit::of(group)).any(|edge| edge.rule.does == does)
    }

    /// Where a group can move at Impulse with no Command (9.3.1, 9.5.1).
    pub(super) fn reach(&self, state: &State, group: Group) -> Vec<Sector> {
        let mut reach: Vec<Sector> = movement::impulse_reach(state, group);
        if self.has(group, Does::Lumbers) {
            reach.retain(|to| state.adjacent(group.at).contains(to));
        }
        reach
    }

    /// Where groups from one Sector can Retreat to together, clear of Hazards first.
    pub(super) fn refuges(&self, state: &State, groups: &[(Group, u16)]) -> Vec<Sector> {
        let Some(&(first, _)) = groups.first() else { return Vec::new() };
        let mut refuges: Vec<Sector> = self.reach(state, first);
        for &(group, _) in groups.iter().skip(1) {
            let reach: Vec<Sector> = self.reach(state, group);
            refuges.retain(|to| reach.contains(to));
        }
        let enemy: Role = self.role_of(first.owner.into()).enemy();
        for unit in self.forces[enemy].units().filter(|_| !self.is_invasion) {
            let needs_gap: bool = unit.owner == Side::Borg || state.is_official(RuleOption::RetreatGap);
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
        let groups: Vec<(Group, u16)> = self.groups_at(owner, at);
        let can_warp: bool = !state.has_disc_rule(at, DiscRule::NoWarp)
            && groups.iter().any(|&(group, _)| self.has(group, Does::RetreatsToWarp));
        let moves = self.refuges(state, &groups).into_iter().map(Exit::To);
        let stay: Option<Exit> = self.is_invasion.then_some(Exit::Stay);
        stay.into_iter().chain(moves).chain(can_warp.then_some(Exit::Warp)).collect()
    }

    pub(super) fn must_break_deadlock(&self, state: &State) -> bool {
        !self.is_invasion && state.is_official(RuleOption::Stalemate)
    }
}

fn exit_option(cx: &Cx<'_>, exit: Exit) -> (Choice, Exit) {
    let choice: Choice = match exit {
        Exit::To(to) => Choice::new(cx.sector_key(to), format!("Retreat to {}", cx.sector_name(to))).at(to),
        Exit::Warp => Choice::new("warp", "Retreat into Warp"),
        Exit::Stay => Choice::new("stay", "End the Invasion and stay here"),
    };
    (choice, exit)
}

impl Fighting {
    /// After a round: those who must Retreat, then the attacker's choice, then each defender's in Turn Order.
    pub(super) fn retreats(&mut self, cx: &mut Cx<'_>) -> Flow {
        if self.combat.is_raid {
            return self
                .combat
                .players(Role::Attack)
                .into_iter()
                .try_for_each(|it| self.retreat(cx, it, Some("10.3")));
        }
        for player in self.combat.outmatched().into_iter().filter_map(Side::player) {
            cx.note(
                "9.8.5",
                format!("The {} can no longer Hit the Cube, and must Retreat.", cx.side_name(player)),
            )?;
            self.retreat(cx, player, Some("9.8.6"))?;
            for at in self.combat.sectors_of(player.into()) {
                cx.note(
                    "9.8.6",
                    format!("The Ships at {} cannot get clear of the Cube.", cx.sector_name(at)),
                )?;
                for (group, count) in self.combat.groups_at(player.into(), at) {
                    self.destroy_ships(cx, "9.8.6".into(), Unit::of(group), count)?;
                }
                self.combat.refresh(cx);
            }
        }
        self.offer_retreats(cx)
    }

    fn offer_retreats(&mut self, cx: &mut Cx<'_>) -> Flow {
        let players: Vec<FactionId> =
            Role::BOTH.into_iter().flat_map(|role| self.combat.players(role)).collect();
        players.into_iter().try_for_each(|player| self.retreat(cx, player, None))
    }

    /// If nobody volunteers it falls to the attacker, and to the defenders if the attacker cannot.
    pub(super) fn break_deadlock(&mut self, cx: &mut Cx<'_>) -> Flow {
        if self.combat.round == 1 {
            self.offer_retreats(cx)?;
        }
        let players: Vec<FactionId> =
            Role::BOTH.into_iter().flat_map(|role| self.combat.players(role)).collect();
        players
            .into_iter()
            .try_for_each(|player| self.retreat(cx, player, Some(RuleOption::Stalemate.name())))
    }

    /// A player's Ships Retreat Sector by Sector, by choice unless a rule forces them. Blocked ones fight on.
    fn retreat(&mut self, cx: &mut Cx<'_>, player: FactionId, forced_by: Option<&str>) -> Flow {
        if self.combat.is_over() {
            return Ok(());
        }
        let rule: Rule = forced_by.unwrap_or(if self.combat.is_invasion { "10.3" } else { "9.3" }).into();
        let mut plan: Vec<(Sector, Exit)> = Vec::new();
        for at in self.combat.sectors_of(player.into()) {
            // Stale Sectors nearby are not worth a check each round, only once the Retreat is certain.
            let read = |state: &State| self.combat.exits(state, player.into(), at);
            let exits: Vec<Exit> = if forced_by.is_some() { read(cx) } else { cx.peek(read) };
            let is_kept = |exit: &Exit| !(self.combat.is_raid && *exit == Exit::Stay && exits.len() > 1);
            let options: Vec<(Choice, Exit)> =
                exits.iter().copied().filter(is_kept).map(|it| exit_option(cx, it)).collect();
            let exit: Option<Exit> = if options.is_empty() {
                continue;
            } else if forced_by.is_none() && plan.is_empty() {
                let text: String = format!(
                    "Do the {} fight on, or Retreat from {}?",
                    cx.side_name(player),
                    cx.sector_name(at)
                );
                cx.choose_or_decline(Prompt::new(player, "retreat", rule, text).at(at), "Fight on", options)?
            } else {
                let text: String = format!("Where do the Ships at {} Retreat to?", cx.sector_name(at));
                cx.choose(Prompt::new(player, "retreat-to", rule, text).at(at), options)?
            };
            let Some(exit) = exit else { return Ok(()) };
            plan.push((at, exit));
        }
        if !plan.is_empty() {
            self.parting_shots(cx, player, &plan.iter().map(|it| it.0).collect::<Vec<Sector>>())?;
            plan.into_iter().try_for_each(|(at, exit)| self.leave(cx, rule, player, at, exit))?;
            self.show(cx);
        }
        Ok(())
    }

    fn parting_shots(&mut self, cx: &mut Cx<'_>, player: FactionId, sectors: &[Sector]) -> Flow {
        let role: Role = self.combat.role_of(player.into());
        let is_leaving =
            |unit: Unit| unit.owner == player.into() && unit.piece.is_ship() && sectors.contains(&unit.at);
        let can_hit: bool = self.combat.pools(role, is_leaving).iter().any(|pool| pool.shot.can_hit());
        if let Some(edge) = self.combat.edge_of(player.into(), Does::FiresInRetreat).filter(|_| can_hit) {
            cx.note(edge.source.rule, "The Retreating Ships attack once more.")?;
            let mut hits: [Vec<Hits>; 2] = Default::default();
            hits[role] = self.fire(cx, role, &is_leaving)?.0;
            self.take_casualties(cx, &hits, &FiringOrder::default(), Wave::Main)?;
        }
        let harrier = |edge: &Edge| match edge.rule.does {
            Does::HarriesRetreat(face)
                if self.combat.forces[role.enemy()].units().any(|it| edge.covers(it)) =>
            {
                Some((edge.source, face))
            }
            _ => None,
        };
        for (source, face) in self.combat.edges().filter_map(harrier).collect::<Vec<_>>() {
            let leaving = self.combat.forces[role].stacks.iter().filter(|stack| is_leaving(stack.unit));
            for stack in leaving.copied().collect::<Vec<_>>() {
                let (dice, ships) =
                    (wording::dice(stack.count), wording::placed_pieces(cx, stack.unit, stack.count));
                let text: String =
                    format!("{}: roll {dice} for {ships}; each {face}+ destroys one.", source.rule);
                let lost: u16 = cx.roll_hits(
                    Prompt::new(source.owner, "hit-roll", source.rule, text),
                    stack.count,
                    face,
                )?;
                self.destroy_ships(cx, source.rule, stack.unit, lost)?;
            }
            self.combat.refresh(cx);
        }
        Ok(())
    }

    fn leave(&mut self, cx: &mut Cx<'_>, rule: Rule, player: FactionId, at: Sector, mut exit: Exit) -> Flow {
        let mut groups: Vec<(Group, u16)> = self.combat.groups_at(player.into(), at);
        if exit == Exit::Warp {
            let warping: Vec<(Group, u16)>;
            (warping, groups) =
                groups.into_iter().partition(|it| self.combat.has(it.0, Does::RetreatsToWarp));
            for (group, count) in warping {
                movement::put_at_warp(cx, rule, group, count)?;
                self.count_withdrawn(player, count);
            }
            let options = self
                .combat
                .refuges(cx, &groups)
                .into_iter()
                .map(|to| exit_option(cx, Exit::To(to)))
                .collect();
            let prompt = Prompt::new(player, "retreat-to", rule, "Where do the other Ships Retreat to?");
            match cx.choose(prompt.at(at), options)? {
                Some(other) => exit = other,
                None => {
                    self.combat.refresh(cx);
                    return Ok(());
                }
            }
        }
        let role: Role = self.combat.role_of(player.into());
        self.combat.vacate(player.into(), at);
        self.combat.posts[role].retain(|post| *post != (player.into(), at));
        self.count_withdrawn(player, groups.iter().fold(0, |sum, it| it.1.saturating_add(sum)));
        match exit {
            Exit::To(to) if !groups.is_empty() => {
                // Ships that Retreat to join others of the Combat would otherwise be counted back in.
                self.combat.posts[role].retain(|post| *post != (player.into(), to));
                movement::relocate(cx, rule, &groups, to)
            }
            _ => Ok(()),
        }
    }

    pub(super) fn count_withdrawn(&mut self, player: FactionId, ships: u16) {
        let role: Role = self.combat.role_of(player.into());
        let force = &mut self.combat.forces[role];
        force.withdrawn = force.withdrawn.saturating_add(ships);
    }
}
