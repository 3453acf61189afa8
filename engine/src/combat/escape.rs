//! Cards that take a defender's Ships away before a Space Battle's first round.

use super::force::Unit;
use super::model::{Edge, Role};
use super::rounds::Fighting;
use super::vocabulary::Does;
use crate::procedure::{Cx, Flow, Prompt};
use crate::{Counter, DiscRule, FactionId, Group, Resource, Rule, Sector, movement, words};

impl Fighting {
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
        cx.fight = None;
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
            movement::put_at_warp(cx, edge.source.rule, group, count)?;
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
        let Some(to) = self.choose_refuge(cx, &Prompt::new(owner, "retreat-to", rule, text), &groups)? else {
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
