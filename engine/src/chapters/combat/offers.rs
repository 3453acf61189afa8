//! Offering optional cards during a Combat, each at its moment and only when it could help.

use super::casualties::{Aim, Hits};
use super::force::{CUBE_DICE, Force, Unit, UnitKind};
use super::model::{Edge, Role};
use super::rolling::Rolled;
use super::rounds::Fighting;
use crate::chapters::economy;
use crate::procedure::{Choice, Cx, Flow, Price, Prompt};
use crate::state::{Counter, Group, Holding, Standing, State};
use crate::vocabulary::{CombatRule, Cost, Does, Mode, Resource, RuleOption, Side, Topic, words};

pub(super) fn can_afford(state: &State, edge: &Edge) -> bool {
    let owner = edge.source.owner;
    edge.rule.cost.iter().all(|cost| match cost {
        Cost::Exhaust | Cost::Discard => state.holder(edge.source.card).is_some_and(|holder| {
            state.holding(holder, edge.source.card) == Some(Holding::Ready)
                && (holder == owner || *cost == Cost::Exhaust)
        }),
        Cost::Command => state.counter(owner, Counter::Commands) > 0,
        Cost::Research => economy::afford(state, owner, &one_research(edge)).is_ok(),
    })
}

fn one_research(edge: &Edge) -> Price {
    Price::resources(edge.source.rule, Resource::Research.times(1))
}

fn pay(cx: &mut Cx<'_>, edge: &Edge) -> Flow {
    let (owner, card, rule) = (edge.source.owner, edge.source.card, edge.source.rule);
    edge.rule.cost.iter().try_for_each(|cost| match cost {
        Cost::Exhaust => cx.hold(rule, cx.holder(card).unwrap_or(owner), card, Some(Holding::Exhausted)),
        Cost::Discard => economy::discard(cx, rule, owner, card),
        Cost::Command => cx.exhaust_commands(rule, owner, 1),
        Cost::Research => economy::pay(cx, owner, &one_research(edge)),
    })
}

/// What a rule that is taken up before the dice would do, or none if it is not of that kind.
fn purpose_before_dice(does: Does) -> Option<String> {
    Some(match does {
        Does::FirstStrike | Does::FirstStrikeEveryRound => "to take First Strike".to_owned(),
        Does::Bombards => "to strike first, with every Hit destroying a Node".to_owned(),
        Does::Razes => "to make every die Hit and destroy a Node".to_owned(),
        Does::HitsAutomatically => "to make the dice Hit without a roll".to_owned(),
        Does::ToHit(by) => format!("for {by:+} to Hit"),
        Does::Shields(by) => format!("for {by:+} Shields"),
        Does::ShieldsAgainstBorg(by) => format!("for +{by} Shields against the Borg"),
        Does::AlwaysHitsOn(face) => format!("to Hit on {face}+ whatever the Shields"),
        Does::IgnoresShields => "to ignore Shields".to_owned(),
        Does::IgnoresHits(hits) => format!("to ignore {}", words::count(hits, "Hit")),
        Does::ExtraDice(_) | Does::DiePerFaction => "to roll more dice".to_owned(),
        Does::DoublesHit => "to Hit with pairs of misses".to_owned(),
        Does::StopsRegeneration => "to stop Regeneration".to_owned(),
        _ => return None,
    })
}

fn total(hits: &[Hits]) -> u16 {
    hits.iter().fold(0, |sum, it| sum.saturating_add(it.count))
}

impl Fighting {
    /// Asks, and if the answer is yes takes the cost.
    pub(super) fn offer(&self, cx: &mut Cx<'_>, edge: &Edge, purpose: &str) -> Flow<bool> {
        if cx.standing(edge.source.owner, edge.source.card) == Standing::Never || !can_afford(cx, edge) {
            return Ok(false);
        }
        let cost = |cost: &Cost| match cost {
            Cost::Exhaust => "Exhaust it",
            Cost::Discard => "discard it",
            Cost::Command => "Exhaust a Command",
            Cost::Research => "pay 1 Research",
        };
        let costs = words::list(&edge.rule.cost.iter().map(cost).collect::<Vec<&str>>());
        let costs = if costs.is_empty() { costs } else { format!(" ({costs})") };
        let text = format!("Use {}{costs} {purpose}?", edge.source.rule);
        let is_taken = cx.confirm(edge.source.prompt(Topic::CombatCard, text).at(self.combat.at), false)?;
        if is_taken {
            pay(cx, edge)?;
        }
        Ok(is_taken)
    }

    /// Offers a card whose owner then says how much, from 1 to `most`. Gives 0 if it is declined.
    pub(super) fn offer_some(&self, cx: &mut Cx<'_>, edge: &Edge, purpose: &str, most: u16) -> Flow<u16> {
        if most == 0 || !self.offer(cx, edge, purpose)? {
            return Ok(0);
        }
        let (owner, rule) = (edge.source.owner, edge.source.rule);
        cx.number(Prompt::new(owner, Topic::CombatAmount, rule, format!("{rule}: how many?")), 1..=most, 1)
    }

    fn all_offers(&self, wanted: impl Fn(&CombatRule) -> bool) -> Vec<Edge> {
        Role::BOTH.into_iter().flat_map(|role| self.combat.offers(role, &wanted)).collect()
    }

    fn offer_before_dice(&mut self, cx: &mut Cx<'_>, wanted: impl Fn(&CombatRule) -> bool) -> Flow {
        for edge in self.all_offers(wanted) {
            if let Some(purpose) = purpose_before_dice(edge.rule.does)
                && self.offer(cx, &edge, &purpose)?
            {
                self.combat.played.push(edge);
                self.show(cx);
            }
        }
        Ok(())
    }

    /// The cards that could spare a player a forced Retreat, and so come before it.
    pub(super) fn offer_lasting_cards(&mut self, cx: &mut Cx<'_>) -> Flow {
        for edge in self.all_offers(|rule| rule.does == Does::ResetsBorgShields) {
            let purpose = format!("to drop the Cube's Shields from {} to 0", self.combat.borg_shields);
            if self.combat.borg_shields > 0
                && !self.combat.is_reclaiming()
                && self.offer(cx, &edge, &purpose)?
            {
                self.combat.borg_shields = 0;
                self.show(cx);
            }
        }
        self.offer_before_dice(cx, |rule| rule.lasting)
    }

    pub(super) fn offer_round_cards(&mut self, cx: &mut Cx<'_>) -> Flow {
        self.offer_swaps(cx)?;
        self.check_crews(cx)?;
        self.offer_before_dice(cx, |rule| !rule.lasting)
    }

    /// In Assist play Ships join and leave Fleets unseen, so whose they are is checked where it gives dice.
    fn check_crews(&mut self, cx: &mut Cx<'_>) -> Flow {
        if self.combat.round > 1 || cx.config.mode != Mode::Assist {
            return Ok(());
        }
        let edges = self.combat.edges().filter(|edge| edge.rule.does == Does::DiePerFaction);
        let fighting =
            edges.filter(|edge| self.combat.forces.iter().flat_map(Force::units).any(|it| edge.covers(it)));
        for fleet in fighting.filter_map(|edge| edge.source.fleet).collect::<Vec<Group>>() {
            economy::check_crew(cx, fleet)?;
            self.combat.refresh(cx);
        }
        Ok(())
    }

    /// Whether anyone holds a card that could give a pointless battle a point.
    pub(super) fn could_break_deadlock(&self, state: &State) -> bool {
        let cards =
            self.all_offers(|rule| rule.does == Does::Swaps || purpose_before_dice(rule.does).is_some());
        self.has_trump(state) || cards.iter().any(|edge| can_afford(state, edge))
    }

    /// Whether a card could still do harm in a first round in which the dice cannot.
    pub(super) fn has_trump(&self, state: &State) -> bool {
        let trumps = self.all_offers(|rule| {
            matches!(
                rule.does,
                Does::ExtraHits(_) | Does::DestroysShips(_) | Does::BuysHits | Does::Sacrifices
            )
        });
        let is_kept = |edge: &Edge| state.standing(edge.source.owner, edge.source.card) != Standing::Never;
        let is_new = self.combat.round == 1 || self.destroyed.iter().any(|it| it.0 + 1 == self.combat.round);
        is_new && trumps.iter().any(|edge| is_kept(edge) && can_afford(state, edge))
    }

    pub(super) fn offer_sacrifices(
        &mut self,
        cx: &mut Cx<'_>,
        role: Role,
        fires: &dyn Fn(Unit) -> bool,
    ) -> Flow {
        for edge in self.combat.offers(role, |rule| rule.does == Does::Sacrifices) {
            let own = self.combat.forces[role].count(|it| it.piece.is_ship() && edge.covers(it) && fires(it));
            let purpose = "to destroy your own Ships, for a Hit each, in place of rolling";
            let amount = self.offer_some(cx, &edge, purpose, own)?;
            if amount > 0 {
                self.combat.played.push(Edge { amount, ..edge });
            }
        }
        Ok(())
    }

    /// The cards that change how many Hits a roll has scored.
    pub(super) fn offer_more_hits(
        &self,
        cx: &mut Cx<'_>,
        role: Role,
        rolled: &[Rolled],
        hits: &mut Vec<Hits>,
    ) -> Flow {
        let enemy = &self.combat.forces[role.enemy()];
        let room = enemy.count(|unit| unit.piece != UnitKind::Starbase);
        let is_wanted = |rule: &CombatRule| {
            matches!(
                rule.does,
                Does::ExtraHits(_) | Does::DestroysShips(_) | Does::BuysHits | Does::DiscardsHits
            )
        };
        for edge in self.combat.offers(role, is_wanted) {
            if rolled.iter().all(|it| it.pool.shot.owner != edge.owner()) {
                continue;
            }
            let is_of_use = total(hits) < room || enemy.units().any(|it| self.combat.allowance(it) > 0);
            let count = match edge.rule.does {
                Does::ExtraHits(more) if is_of_use => {
                    let purpose = format!("to score {}", words::count(more, "more Hit"));
                    u16::from(more) * u16::from(self.offer(cx, &edge, &purpose)?)
                }
                Does::DestroysShips(ships) if is_of_use => {
                    let purpose = format!("to destroy {}", words::count(ships, "Ship"));
                    u16::from(ships) * u16::from(self.offer(cx, &edge, &purpose)?)
                }
                Does::BuysHits if is_of_use => self.buy_hits(cx, role, &edge)?,
                Does::DiscardsHits if total(hits) <= room => {
                    let mut left =
                        self.offer_some(cx, &edge, "to leave out some of your Hits", total(hits))?;
                    for it in hits.iter_mut() {
                        (it.count, left) = (it.count.saturating_sub(left), left.saturating_sub(it.count));
                    }
                    0
                }
                _ => 0,
            };
            if count > 0 {
                let is_lethal = matches!(edge.rule.does, Does::DestroysShips(_));
                let aim =
                    Aim { is_lethal, ..self.combat.sure_shot(role, edge.owner(), edge.source.rule).aim(1) };
                hits.push(Hits { by: edge.owner(), aim, count, credited: None });
            }
        }
        Ok(())
    }

    fn buy_hits(&self, cx: &mut Cx<'_>, role: Role, edge: &Edge) -> Flow<u16> {
        let (owner, rule) = (edge.source.owner, edge.source.rule);
        let research = economy::spendable(cx, owner, Resource::Research);
        let count = self.offer_some(cx, edge, "to pay the enemy Research, for a Hit each", research)?;
        let payees = self.combat.players(role.enemy()).into_iter().filter(|_| count > 0);
        let payees = payees.map(|player| cx.player_option(player)).collect();
        economy::spend(cx, rule, owner, Resource::Research.times(count))?;
        if let Some(payee) =
            cx.choose(Prompt::new(owner, Topic::CombatPayee, rule, "Who is paid?"), payees)?
        {
            cx.gain(rule, payee, Resource::Research.times(count))?;
        }
        Ok(count)
    }

    /// A player who ignores every Hit is taken out of what the Hits can fall on.
    pub(super) fn offer_to_ignore_hits(&self, cx: &mut Cx<'_>, victim: Role, hits: &mut [Hits]) -> Flow {
        for edge in self.combat.offers(victim, |rule| rule.does == Does::IgnoresAllHits) {
            let left =
                |hits: &[Hits]| self.combat.struck_by_default(victim, hits, false).ships_of(edge.owner());
            let lethal: Vec<Hits> = hits.iter().filter(|it| it.aim.is_lethal).cloned().collect();
            let lost = left(&lethal).saturating_sub(left(hits));
            let purpose = format!("to ignore the Hits that would destroy {}", words::count(lost, "Ship"));
            if lost > 0 && self.offer(cx, &edge, &purpose)? {
                let is_at_owner = |aim: &Aim| aim.units.iter().any(|unit| unit.owner == edge.owner());
                for it in hits.iter_mut().filter(|it| !it.aim.is_lethal && is_at_owner(&it.aim)) {
                    it.aim.units.retain(|unit| unit.owner != edge.owner());
                    it.count = it.count.saturating_sub(lost);
                }
            }
        }
        Ok(())
    }

    pub(super) fn offer_ramming(&mut self, cx: &mut Cx<'_>) -> Flow {
        for edge in self.all_offers(|rule| matches!(rule.does, Does::Rams(_))) {
            let (Some((role, cube)), Does::Rams(least)) = (self.combat.cube(), edge.rule.does) else {
                continue;
            };
            let damage = CUBE_DICE.saturating_sub(self.combat.forces[role].cube_dice());
            if damage >= least.into() && self.offer(cx, &edge, "to give up a Ship and destroy the Cube")? {
                self.give_up_ships(cx, &edge, 1)?;
                self.destroy_cube(cx, edge.source.rule, cube.at)?;
                self.combat.refresh(cx);
            }
        }
        Ok(())
    }

    /// A Fleet that can change places with another may do so between rounds.
    fn offer_swaps(&mut self, cx: &mut Cx<'_>) -> Flow {
        let edges = self.combat.terms.edges.iter().filter(|edge| edge.rule.does == Does::Swaps);
        let edges: Vec<Edge> = edges.filter(|_| !cx.is_official(RuleOption::AndorianSwap)).cloned().collect();
        for edge in edges {
            let Some(fleet) = edge.source.fleet else { continue };
            let force = &self.combat.forces[self.combat.role_of(edge.owner())];
            let is_fighting = |group: Group| !group.is_at_warp() && force.stack(Unit::of(group)).is_some();
            let others = cx.groups_of(fleet.owner).filter(|(it, _)| is_fighting(*it) != is_fighting(fleet));
            let option = |(group, count): (Group, u16)| {
                Some((Choice::new(group.fleet?, cx.ships_name(group, count)).at(group.at), group))
            };
            let options: Vec<(Choice, Group)> = others.filter_map(option).collect();
            if options.is_empty() || !self.offer(cx, &edge, "to change places with another Fleet")? {
                continue;
            }
            let prompt = Prompt::new(
                Side::from(fleet.owner),
                Topic::CombatSwap,
                edge.source.rule,
                "With which Fleet?",
            );
            let Some(other) = cx.choose(prompt, options)? else { continue };
            economy::swap_fleets(cx, edge.source.rule, fleet, other)?;
            self.combat.refresh(cx);
            self.show(cx);
        }
        Ok(())
    }
}
