//! A player's Invasion, and its results (10).

use serde::{Deserialize, Serialize};

use super::aftermath::defeat_borg;
use super::force::Fall;
use super::model;
use super::model::{Combat, Edge, Role};
use super::rounds::Fighting;
use crate::chapters::{dominion, economy, round};
use crate::procedure::{Choice, Cx, Flow, Judged, Price, Procedure, Prompt, Timing, refuse, require};
use crate::state::{Counter, Feature, Source, Standing, State};
use crate::vocabulary::{
    CombatRule, Does, FactionId, Feat, Mode, Resource, Rule, RuleOption, Sector, Side, SystemId, Topic, When,
    words,
};

/// Invades a Developed System, or Reclaims a Borg World (10, 10.6).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Invade {
    pub at: SystemId,
}

impl Procedure for Invade {
    fn timing(&self, _: &State, _: FactionId) -> Timing {
        Timing::Command
    }

    /// A player who may pay Culture instead settles up in [`Procedure::perform`].
    fn price(&self, state: &State, by: FactionId) -> Price {
        let may_be_waived =
            |rule: &CombatRule| matches!(rule.does, Does::NeedsNoCommand | Does::PaysCulture(_));
        if !state.sources(by).any(|(_, card)| card.combat.iter().any(may_be_waived)) {
            return Price::commands("10", 1);
        }
        let combat = state.peek(|state| self.combat(state, by));
        let is_waived = combat.edge_of(by.into(), Does::NeedsNoCommand).is_some()
            || culture_offer(state, &combat).is_some();
        Price::commands("10", u16::from(!is_waived))
    }

    fn judge(&self, state: &State, by: FactionId) -> Judged {
        let (at, name) = (self.at, state.side_name(by));
        let Some(system) = state.structures_at(at.into()) else {
            return refuse("10", format!("{at} is not on the map."));
        };
        require!(
            system.is_developed(),
            "10",
            "{at} has no Nodes, and only a Developed planet can be Invaded."
        );
        require!(system.control != Some(by), "10", "The {name} already Control {at}.");
        system.control.map_or(Ok(()), |defender| dominion::judge_hostility(state, by, defender))?;
        // Legality does not rest on Weapons or Shields, so stale ones are not asked for here.
        let combat = state.peek(|state| self.combat(state, by));
        if let Some((source, ban)) = ban_on(state, &combat, by) {
            return refuse(
                source.rule,
                match system.control {
                    Some(rival) if ban.when.contains(&When::AgainstLowerAscendancy) => format!(
                        "The {name}, at Ascendancy {}, may not Invade the {}, at Ascendancy {}.",
                        state.ascendancy(by),
                        state.side_name(rival),
                        state.ascendancy(rival)
                    ),
                    _ => format!("The {name} may not Invade {at}."),
                },
            );
        }
        if combat.is_raid {
            let gives_way = |rival| dominion::stands_aside(state, by, rival, economy::Errand::Takeover);
            let is_clear = state.owners_in(at).into_iter().all(gives_way) && !state.has_cube(at.into());
            require!(is_clear, "10", "The Rival Ships at {at} must be attacked first.");
            return Ok(());
        }
        economy::judge_occupation(state, by, at.into(), economy::Errand::Takeover, "10")
    }

    fn perform(&self, cx: &mut Cx<'_>, by: FactionId) -> Flow {
        let combat = self.combat(cx, by);
        if combat.is_over() || cx.controls(by, self.at) {
            return cx.note("10", format!("There is nobody to fight at {}.", self.at));
        }
        if !combat.is_raid && !economy::ask_cooperation(cx, by, self.at.into(), economy::Errand::Takeover)? {
            let paid = self.price(cx, by).commands;
            return cx.refresh_commands("13.2.2", by, paid);
        }
        pay_late(cx, &combat, by)?;
        if let Some(&victim) = combat.players(Role::Defence).first() {
            economy::betray(cx, by, victim, self.at.into())?;
        }
        let mut fighting = Fighting::new(self.with_allies(cx, by, combat)?);
        fighting.announce(cx)?;
        fighting.warn_if_too_few(cx)?;
        fighting.offer_lent_die(cx, self.at)?;
        fighting.fight(cx)?;
        fighting.conclude_invasion(cx, by, self.at)?;
        fighting.settle_accounts(cx)
    }

    fn label(&self, state: &State, _: FactionId) -> String {
        let is_borg = state.borg_worlds().any(|world| world.id == self.at);
        format!("{} {}", if is_borg { "Reclaim" } else { "Invade" }, self.at)
    }

    fn place(&self) -> Option<Sector> {
        Some(self.at.into())
    }

    fn candidates(state: &State, by: FactionId) -> Vec<Self> {
        let mut near: Vec<Sector> = Vec::new();
        for (group, _) in state.groups_of(by).filter(|(group, _)| !group.is_at_warp()) {
            near.push(group.at);
            if model::can_raid(state, group) {
                near.extend(state.adjacent(group.at));
            }
        }
        let is_assist = state.config.mode == Mode::Assist;
        let targets = state.systems().filter(|it| it.is_developed() && it.control != Some(by));
        targets.filter(|it| is_assist || near.contains(&it.id.into())).map(|it| Self { at: it.id }).collect()
    }
}

impl Invade {
    fn with_allies(&self, cx: &mut Cx<'_>, by: FactionId, alone: Combat) -> Flow<Combat> {
        let allies = self.allies(cx, by, &alone);
        let allies = dominion::call_allies(cx, "Allies in Planetary Invasions", by, allies)?;
        Ok(if allies.is_empty() { alone } else { self.combat_beside(cx, by, allies) })
    }

    /// In a Dominion War, Allied Ships in Orbit may join in.
    pub(super) fn allies(&self, state: &State, by: FactionId, alone: &Combat) -> Vec<(Side, Sector)> {
        let may_invade = |state: &State, ally: FactionId| {
            !alone.is_raid && ban_on(state, &self.combat(state, ally), ally).is_none()
        };
        dominion::allies_in(state, by, &[self.at.into()], may_invade)
    }

    pub(super) fn combat_beside(&self, state: &State, by: FactionId, allies: Vec<(Side, Sector)>) -> Combat {
        Combat::on_planet(state, self.at, [vec![(by.into(), self.at.into())], allies].concat())
    }

    pub(super) fn combat(&self, state: &State, by: FactionId) -> Combat {
        let raiders =
            state.groups_of(by).map(|it| it.0).filter(|&it| !it.is_at_warp() && model::can_raid(state, it));
        let raid = raiders.map(|it| it.at).find(|at| state.adjacent(self.at.into()).contains(at));
        let from = raid.filter(|_| state.ships_in(by, self.at) == 0).unwrap_or(self.at.into());
        Combat::on_planet(state, self.at, vec![(by.into(), from)])
    }
}

/// The rule that forbids a player this Invasion.
fn ban_on<'a>(state: &'a State, combat: &Combat, by: FactionId) -> Option<(Source, &'a CombatRule)> {
    let mut rules =
        state.sources(by).flat_map(|(source, card)| card.combat.iter().map(move |rule| (source, rule)));
    rules.find(|(_, rule)| {
        rule.does == Does::MayNotInvade && rule.when.iter().all(|&when| combat.holds(state, by, when))
    })
}

/// A card by which the attacker could pay Culture, and how much.
fn culture_offer<'a>(state: &State, combat: &'a Combat) -> Option<(&'a Edge, u16)> {
    combat.edges().filter(|edge| edge.owner() == combat.initiator()).find_map(|edge| match edge.rule.does {
        Does::PaysCulture(cost) if state.counter(edge.source.owner, Counter::Culture) >= cost.into() => {
            Some((edge, cost.into()))
        }
        _ => None,
    })
}

fn pay_late(cx: &mut Cx<'_>, combat: &Combat, by: FactionId) -> Flow {
    let is_free = combat.edge_of(by.into(), Does::NeedsNoCommand).is_some();
    let Some((edge, cost)) = culture_offer(cx, combat).filter(|_| !is_free) else { return Ok(()) };
    let prompt =
        edge.source.prompt(Topic::CombatCard, format!("Pay {cost} Culture in place of the Command?"));
    if cx.counter(by, Counter::Commands) == 0 || cx.confirm(prompt, false)? {
        cx.spend(edge.source.rule, by, Resource::Culture.times(cost))
    } else {
        cx.exhaust_commands("10", by, 1)
    }
}

impl Fighting {
    fn warn_if_too_few(&self, cx: &mut Cx<'_>) -> Flow {
        let dice: u32 =
            self.combat.pools(Role::Attack, |_| true).iter().map(|pool| u32::from(pool.dice)).sum();
        let structures = self.combat.forces[Role::Defence].pieces();
        if self.combat.is_reclaiming() && dice < structures.into() {
            cx.note(
                "10.6.3",
                format!("Reclaiming takes {structures} Hits in one round, which these Ships cannot score."),
            )?;
        }
        Ok(())
    }

    pub(super) fn offer_lent_die(&mut self, cx: &mut Cx<'_>, at: SystemId) -> Flow {
        let Some(&source) = model::lenders(cx, at).first().filter(|_| self.combat.lent_die.is_none()) else {
            return Ok(());
        };
        let options = vec![
            (Choice::new("attacker", "The attacker"), Role::Attack),
            (Choice::new("defender", "The defender"), Role::Defence),
        ];
        let text = format!("Who rolls an extra die each round of the Invasion of {at}?");
        let prompt = Prompt::new(source.owner, Topic::LendDie, source.rule, text).at(at);
        if cx.standing(source.owner, source.card) != Standing::Never {
            self.combat.lent_die =
                cx.choose_or_decline(prompt, "Nobody", options)?.map(|role| (role, source.rule));
        }
        Ok(())
    }

    fn conclude_invasion(&self, cx: &mut Cx<'_>, by: FactionId, at: SystemId) -> Flow {
        let defence = &self.combat.forces[Role::Defence];
        match defence.fall {
            None if self.combat.forces[Role::Attack].is_beaten() => {
                cx.note("10.2.4", format!("The Invasion of {at} has failed."))
            }
            None => Ok(()),
            Some(fall) if self.combat.is_reclaiming() => {
                cx.note("10.6.6", format!("{at} is Reclaimed from the Borg, and can be Colonised anew."))?;
                round::keeping_contact(cx, |cx| cx.set("10.6.6", at, Feature::Spire(None)))?;
                if fall == Fall::Captured || self.annexes().is_some() {
                    self.reward_success(cx, by, 0)?;
                }
                defeat_borg(cx, "10.6.6", by)
            }
            Some(Fall::Captured) => {
                let intact = defence.count(|unit| unit.piece.is_node());
                cx.note(
                    "10.2.1",
                    format!(
                        "The {} take {at}, with {} intact.",
                        cx.side_name(by),
                        words::count(intact, "Node")
                    ),
                )?;
                economy::capture(cx, "10.2.1".into(), by, at)?;
                self.reward_success(cx, by, intact)
            }
            Some(Fall::Razed) => self.annihilate(cx, by, at),
        }
    }

    /// The card by which Total Annihilation counts as a success.
    fn annexes(&self) -> Option<Rule> {
        Some(self.combat.edge_of(self.combat.initiator(), Does::AnnihilationSucceeds)?.source.rule)
    }

    fn annihilate(&self, cx: &mut Cx<'_>, by: FactionId, at: SystemId) -> Flow {
        cx.note("10.2.3", format!("Total Annihilation: every Node at {at} is destroyed."))?;
        let annexation = self.annexes().filter(|_| self.was_razed_by_card && !self.combat.is_raid);
        if annexation.is_some() && cx.is_official(RuleOption::MetagenicAnnexation) {
            economy::capture(cx, RuleOption::MetagenicAnnexation.into(), by, at)?;
        } else {
            cx.set("10.2.3", at, Feature::Control(None))?;
            remove_agents(cx, at)?;
        }
        if annexation.is_some() { self.reward_success(cx, by, 0) } else { Ok(()) }
    }

    fn reward_success(&self, cx: &mut Cx<'_>, by: FactionId, intact_nodes: u16) -> Flow {
        self.reward(cx, Side::Player(by), &|_, feat| match feat {
            Feat::SuccessfulInvasion => 1,
            Feat::EachIntactNode => intact_nodes,
            _ => 0,
        })
    }
}

/// 10.2.3.2.
fn remove_agents(cx: &mut Cx<'_>, at: SystemId) -> Flow {
    let owners: Vec<FactionId> = cx.system(at).into_iter().flat_map(|it| it.agents.keys().copied()).collect();
    for owner in owners {
        let survives = cx.is_official(RuleOption::AmbassadorSurvival)
            && model::source_of(cx, owner, Does::AgentsSurvive).is_some();
        if !survives {
            cx.set("10.2.3.2", at, Feature::Agents(owner, 0))?;
        }
    }
    Ok(())
}
