//! Leaving a Combat, before its first round or between two, and where to (9.3, 9.5.1, 9.7.3, 9.8.5, 9.8.6, 10.3).

use super::casualties::Hits;
use super::engagement::{has_way_out, is_stage};
use super::force::{Stack, Unit};
use super::model::{Combat, Edge, Role};
use super::rounds::Fighting;
use super::volley::{FiringOrder, Wave};
use super::wording;
use crate::chapters::movement;
use crate::chapters::movement::Convoy;
use crate::procedure::{Choice, Cx, Flow, Prompt};
use crate::state::{Counter, Group, Source, State};
use crate::vocabulary::{DiscRule, Does, FactionId, Resource, Rule, RuleOption, Sector, Side, Topic, words};

/// What the Ships in one Sector do.
enum Decision {
    Leave(Exit),
    Blocked,
    FightOn,
}

fn exit_option(cx: &Cx<'_>, exit: Exit) -> (Choice, Exit) {
    let choice = match exit {
        Exit::To(to) => Choice::new(cx.sector_key(to), format!("Retreat to {}", cx.sector_name(to))).at(to),
        Exit::Away => Choice::new("away", "Retreat"),
        Exit::Blocked => Choice::new("blocked", "These cannot get clear"),
        Exit::Warp => Choice::new("warp", "Retreat into Warp"),
        Exit::Stay => Choice::new("stay", "End the Invasion and stay here"),
    };
    (choice, exit)
}

fn enter_warp(cx: &mut Cx<'_>, rule: Rule, group: Group, count: u16) -> Flow {
    if is_stage(cx) {
        cx.instruct(
            rule,
            format!("{}: put {} at Warp.", cx.side_name(group.owner), cx.ships_name(group, count)),
        )?;
    }
    movement::put_at_warp(cx, rule, group, count).map(drop)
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
                    format!("The Ships{} cannot get clear of the Cube.", wording::place(cx, "at", at)),
                )?;
                for (group, count) in self.combat.groups_at(player.into(), at) {
                    self.destroy_ships(cx, "9.8.6".into(), Side::Borg, Unit::of(group), count)?;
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
    fn retreat(&mut self, cx: &mut Cx<'_>, player: FactionId, forced_by: Option<&'static str>) -> Flow {
        if self.combat.is_over() {
            return Ok(());
        }
        let rule: Rule = forced_by.unwrap_or(if self.combat.is_invasion { "10.3" } else { "9.3" }).into();
        let mut plan: Vec<(Sector, Exit)> = Vec::new();
        for at in self.combat.sectors_of(player.into()) {
            let may_decline = forced_by.is_none() && plan.is_empty();
            match self.choose_exit(cx, rule, player, at, may_decline)? {
                Decision::Leave(exit) => plan.push((at, exit)),
                Decision::Blocked => {}
                Decision::FightOn => return Ok(()),
            }
        }
        if !plan.is_empty() {
            self.parting_shots(cx, player, &plan.iter().map(|it| it.0).collect::<Vec<Sector>>())?;
            plan.into_iter().try_for_each(|(at, exit)| self.leave(cx, rule, player, at, exit))?;
            self.show(cx);
        }
        Ok(())
    }

    /// Asks again whenever passage is refused. Each refusal closes a way out, so this ends.
    fn choose_exit(
        &mut self,
        cx: &mut Cx<'_>,
        rule: Rule,
        player: FactionId,
        at: Sector,
        may_decline: bool,
    ) -> Flow<Decision> {
        let commander = self.combat.commander(player);
        let [from, there] = ["from", "at"].map(|word| wording::place(cx, word, at));
        let ask = |topic: Topic, text: String| Prompt::new(commander, topic, rule, text).at(at);
        loop {
            // Stale Sectors nearby are not worth a check each round, only once the Retreat is certain.
            let read = |state: &State| self.combat.exits(state, player.into(), at);
            let mut exits = if may_decline { cx.peek(read) } else { read(cx) };
            if self.combat.is_raid && exits.len() > 1 {
                exits.retain(|&exit| exit != Exit::Stay);
            }
            // With no map, only the players can see whether a way is open.
            let may_be_blocked = !may_decline || self.combat.sectors_of(player.into()).len() > 1;
            exits.extend(
                (may_be_blocked && exits.contains(&Exit::Away) && !cx.has_map()).then_some(Exit::Blocked),
            );
            let options: Vec<(Choice, Exit)> = exits.into_iter().map(|it| exit_option(cx, it)).collect();
            let exit = if options.is_empty() {
                return Ok(Decision::Blocked);
            } else if may_decline {
                let text = format!("Do the {} fight on, or Retreat{from}?", cx.side_name(player));
                cx.choose_or_decline(ask(Topic::Retreat, text), "Fight on", options)?
            } else {
                cx.choose(ask(Topic::RetreatTo, format!("Where do the Ships{there} Retreat to?")), options)?
            };
            if exit == Some(Exit::Blocked) {
                return Ok(Decision::Blocked);
            }
            let Some(Exit::To(to)) = exit else { return Ok(exit.map_or(Decision::FightOn, Decision::Leave)) };
            if let Some(end) = self.clear_way(cx, &self.combat.groups_at(player.into(), at), to)? {
                return Ok(Decision::Leave(Exit::To(end)));
            }
        }
    }

    /// Where groups from one Sector Retreat to, or none if every way is blocked.
    pub(super) fn choose_refuge(
        &mut self,
        cx: &mut Cx<'_>,
        prompt: &Prompt,
        groups: &[(Group, u16)],
    ) -> Flow<Option<Sector>> {
        loop {
            let refuges = self.combat.refuges(cx, groups);
            let options = refuges.into_iter().map(|to| cx.sector_option(to)).collect();
            let Some(to) = cx.choose(prompt.clone(), options)? else { return Ok(None) };
            if let Some(end) = self.clear_way(cx, groups, to)? {
                return Ok(Some(end));
            }
        }
    }

    /// Asks for passage and pays tolls. A Retreat that is turned away ends short, if one may end there.
    fn clear_way(&mut self, cx: &mut Cx<'_>, groups: &[(Group, u16)], to: Sector) -> Flow<Option<Sector>> {
        let Some(player) = groups.first().map(|it| it.0.owner) else { return Ok(None) };
        let refuges = cx.peek(|state| self.combat.refuges(state, groups));
        let mut convoy = Convoy::plan(cx, groups, to, &self.combat.barred_to(player));
        let end = convoy.clear_way(cx)?.filter(|end| refuges.contains(end));
        if end.is_none() {
            self.combat.barred.push((player, convoy.refused.first().copied().unwrap_or(to)));
            cx.note("9.3.2", format!("That way is blocked, so the {} have not left.", cx.side_name(player)))?;
        }
        Ok(end)
    }

    fn parting_shots(&mut self, cx: &mut Cx<'_>, player: FactionId, sectors: &[Sector]) -> Flow {
        let role = self.combat.role_of(player.into());
        let is_leaving =
            |unit: Unit| unit.owner == player.into() && unit.piece.is_ship() && sectors.contains(&unit.at);
        let can_hit = self.combat.pools(role, is_leaving).iter().any(|pool| pool.shot.can_hit());
        if let Some(edge) = self.combat.edge_of(player.into(), Does::FiresInRetreat).filter(|_| can_hit) {
            cx.note(edge.source.rule, "The Retreating Ships attack once more.")?;
            let mut hits: [Vec<Hits>; 2] = Default::default();
            hits[role] = self.fire(cx, role, &is_leaving)?.0;
            self.take_casualties(cx, &hits, &FiringOrder::default(), Wave::Main)?;
        }
        let leaving = self.combat.forces[role].stacks.iter().filter(|stack| is_leaving(stack.unit));
        for stack in leaving.copied().collect::<Vec<Stack>>() {
            self.harry(cx, stack.unit, stack.count)?;
        }
        Ok(())
    }

    /// Rolls for the enemy's cards against Ships that Retreat, and gives the survivors.
    pub(super) fn harry(&mut self, cx: &mut Cx<'_>, unit: Unit, mut ships: u16) -> Flow<u16> {
        let enemy = &self.combat.forces[self.combat.role_of(unit.owner).enemy()];
        let harrier = |edge: &Edge| match edge.rule.does {
            Does::HarriesRetreat(face) if enemy.units().any(|it| edge.covers(it)) => {
                Some((edge.source, face))
            }
            _ => None,
        };
        for (source, face) in self.combat.edges().filter_map(harrier).collect::<Vec<(Source, u8)>>() {
            let (dice, name) = (words::dice(ships), wording::placed_pieces(cx, unit, ships));
            let text = format!("{}: roll {dice} for {name}; each {face}+ destroys one.", source.rule);
            let lost =
                cx.roll_hits(Prompt::new(source.owner, Topic::HitRoll, source.rule, text), ships, face)?;
            self.destroy_ships(cx, source.rule, source.owner.into(), unit, lost)?;
            self.combat.refresh(cx);
            ships -= lost;
        }
        Ok(ships)
    }

    fn leave(&mut self, cx: &mut Cx<'_>, rule: Rule, player: FactionId, at: Sector, mut exit: Exit) -> Flow {
        let mut groups = self.combat.groups_at(player.into(), at);
        if exit == Exit::Warp {
            let warping: Vec<(Group, u16)>;
            (warping, groups) =
                groups.into_iter().partition(|it| self.combat.has(it.0, Does::RetreatsToWarp));
            for (group, count) in warping {
                enter_warp(cx, rule, group, count)?;
                self.count_withdrawn(player, count);
            }
            let text = "Where do the other Ships Retreat to?";
            let prompt = Prompt::new(self.combat.commander(player), Topic::RetreatTo, rule, text).at(at);
            match self.choose_refuge(cx, &prompt, &groups)? {
                Some(to) => exit = Exit::To(to),
                None if !groups.is_empty() && has_way_out(cx, player.into()) => exit = Exit::Away,
                None => {
                    self.combat.refresh(cx);
                    return Ok(());
                }
            }
        }
        let role = self.combat.role_of(player.into());
        self.combat.vacate(player.into(), at);
        self.combat.posts[role].retain(|post| *post != (player.into(), at));
        self.count_withdrawn(player, groups.iter().fold(0, |sum, it| it.1.saturating_add(sum)));
        match exit {
            Exit::To(to) if !groups.is_empty() => {
                // Ships that Retreat to join others of the Combat would otherwise be counted back in.
                self.combat.posts[role].retain(|post| *post != (player.into(), to));
                movement::relocate(cx, rule, &groups, to)
            }
            Exit::Away if !groups.is_empty() => {
                let faces_cube = !self.combat.is_invasion && self.combat.has_borg(role.enemy());
                let needs_gap =
                    faces_cube || (!self.combat.is_invasion && cx.is_official(RuleOption::RetreatGap));
                let gap = if needs_gap { ", to a Sector that is not Adjacent to the enemy" } else { "" };
                cx.instruct(
                    rule,
                    format!(
                        "{}: Retreat{} at Impulse{gap}.",
                        cx.side_name(player),
                        wording::place(cx, "from", at)
                    ),
                )
            }
            _ => Ok(()),
        }
    }

    pub(super) fn count_withdrawn(&mut self, player: FactionId, ships: u16) {
        let role = self.combat.role_of(player.into());
        let force = &mut self.combat.forces[role];
        force.withdrawn = force.withdrawn.saturating_add(ships);
    }

    /// Offers each escape. Gives the players for whom the attack is cancelled, as if it had never been.
    pub(super) fn offer_escapes(&mut self, cx: &mut Cx<'_>) -> Flow<Vec<FactionId>> {
        let is_escape = |does: Does| matches!(does, Does::Vanishes | Does::SlipsAway | Does::Bribes);
        let mut vanished: Vec<FactionId> = Vec::new();
        for edge in self.combat.offers(Role::Defence, |rule| is_escape(rule.does)) {
            self.show(cx);
            let sectors =
                self.combat.sectors_of(edge.owner()).into_iter().filter(|at| edge.from.contains(at));
            let sectors: Vec<Sector> = sectors.collect();
            if edge.rule.does == Does::Bribes {
                sectors.into_iter().try_for_each(|at| self.bribe(cx, &edge, at))?;
            } else if self.slip_into_warp(cx, &edge, &sectors)? {
                vanished.extend((edge.rule.does == Does::Vanishes).then_some(edge.source.owner));
            }
            self.combat.refresh(cx);
        }
        Ok(vanished)
    }

    fn slip_into_warp(&mut self, cx: &mut Cx<'_>, edge: &Edge, sectors: &[Sector]) -> Flow<bool> {
        let open = sectors.iter().filter(|&&at| !cx.has_disc_rule(at, DiscRule::NoWarp));
        let groups: Vec<(Group, u16)> =
            open.flat_map(|&at| self.combat.groups_at(edge.owner(), at)).collect();
        if groups.is_empty() || !self.offer(cx, edge, "to enter Warp before the battle begins")? {
            return Ok(false);
        }
        for (group, count) in groups {
            enter_warp(cx, edge.source.rule, group, count)?;
        }
        // These Ships were never in the battle, so they have not been defeated.
        self.combat.refresh(cx);
        self.began.clone_from(&self.combat.forces);
        if self.combat.forces[Role::Defence].ships_of(edge.owner()) == 0 {
            self.combat.members[Role::Defence].retain(|&side| side != edge.owner());
            self.combat.posts[Role::Defence].retain(|post| post.0 != edge.owner());
        }
        Ok(true)
    }

    fn bribe(&mut self, cx: &mut Cx<'_>, edge: &Edge, at: Sector) -> Flow {
        let (owner, rule) = (edge.source.owner, edge.source.rule);
        let groups = self.combat.groups_at(owner.into(), at);
        let refuges = cx.peek(|state| self.combat.refuges(state, &groups));
        let Some(attacker) = self.combat.initiator().player().filter(|_| !refuges.is_empty()) else {
            return Ok(());
        };
        let most = cx.ships_in(owner, at).min(cx.counter(owner, Counter::Production));
        let purpose = "to pay the attacker 1 Production for each Ship that Retreats at once";
        let paid = self.offer_some(cx, edge, purpose, most)?;
        if paid == 0 {
            return Ok(());
        }
        let text = format!("Where do {} Retreat to?", words::count(paid, "Ship"));
        let Some(to) = self.choose_refuge(cx, &Prompt::new(owner, Topic::RetreatTo, rule, text), &groups)?
        else {
            return Ok(());
        };
        cx.spend(rule, owner, Resource::Production.times(paid))?;
        cx.gain(rule, attacker, Resource::Production.times(paid))?;
        self.send_away(cx, rule, &groups, paid, to)
    }

    /// Retreats some of a player's Ships, Fleets first. Part of a Fleet leaves as loose Ships.
    fn send_away(
        &mut self,
        cx: &mut Cx<'_>,
        rule: Rule,
        groups: &[(Group, u16)],
        ships: u16,
        to: Sector,
    ) -> Flow {
        let (mut left, mut leaving): (u16, Vec<(Group, u16)>) = (ships, Vec::new());
        for &(group, size) in groups {
            let (count, loose) = (size.min(left), Group { fleet: None, ..group });
            left -= count;
            let party = if count < size { loose } else { group };
            let count = cx.move_ships_counting(rule, group, party, count)?;
            let survivors = self.harry(cx, Unit::of(party), count)?;
            self.count_withdrawn(group.owner, survivors);
            leaving.push((if cx.group_size(party) > 0 { party } else { loose }, survivors));
        }
        movement::relocate(cx, rule, &leaving, to)
    }
}

/// A way out of a Combat for the Ships in one Sector.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Exit {
    To(Sector),
    /// Off a stage, to wherever the players choose.
    Away,
    /// What the players say of Ships that turn out to have none.
    Blocked,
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
        let away = has_way_out(state, owner).then_some(Exit::Away);
        stay.into_iter().chain(moves).chain(away).chain(can_warp.then_some(Exit::Warp)).collect()
    }

    pub(super) fn must_break_deadlock(&self, state: &State) -> bool {
        !self.is_invasion && state.is_official(RuleOption::Stalemate)
    }
}
