//! What Nodes, planets, Ships and cards are worth to it, in Culture.

use viewscreen_engine::card_rules::{Basis, EconomyRule, Event, Measure};
use viewscreen_engine::{
    Card, Colonise, Counter, FactionId, Hegemony, Resource, Resources, Side, Sites, System, SystemId,
};

use crate::force::{chance_of_at_least, holder};
use crate::outlook::Outlook;

/// For one more Command in every round.
pub(crate) const COMMAND_WORTH: f64 = 0.45;
/// A whole game's striving.
pub(crate) const VICTORY_WORTH: f64 = 40.0;

/// 7.3.
pub(crate) fn node_cost(kind: Resource) -> Resources {
    match kind {
        Resource::Production => Resources::new(2, 0, 0),
        Resource::Research => Resources::new(1, 2, 0),
        Resource::Culture => Resources::new(1, 0, 2),
    }
}

impl Outlook<'_> {
    /// One more of something, if its Agenda counts that.
    pub(crate) fn towards_aim(&self, measure: Measure) -> f64 {
        if self.own.aim.0 == measure { VICTORY_WORTH / f64::from(self.own.aim.1.max(1)) } else { 0.0 }
    }

    pub(crate) fn ship_worth(&self) -> f64 {
        1.2 * self.price(Resource::Production).max(0.4)
    }

    /// One token in each round, once `delay` rounds have passed. Only Culture is of use at the very end.
    pub(crate) fn yield_worth(&self, kind: Resource, delay: f64) -> f64 {
        let idle = if kind == Resource::Culture { 0.0 } else { 0.7 };
        self.price(kind) * (self.horizon - delay - idle).max(0.0)
    }

    pub(crate) fn node_worth(&self, kind: Resource, delay: f64) -> f64 {
        let (measure, upkeep) = match kind {
            Resource::Production if self.has_rule(&EconomyRule::YieldNeedsOrbit(kind)) => {
                (Measure::ProductionNodes, 0.75)
            }
            Resource::Production => (Measure::ProductionNodes, 1.0),
            Resource::Research => (Measure::ResearchNodes, 1.0),
            Resource::Culture => (Measure::CultureNodes, 1.0),
        };
        upkeep * self.yield_worth(kind, delay) + self.towards_aim(measure)
    }

    /// An empty Site, which waits its turn behind those that it has already.
    pub(crate) fn site_worth(&self, kind: Resource, delay: f64) -> f64 {
        let own = if self.has_rule(&EconomyRule::NeverBuilds(kind)) {
            0.0
        } else {
            let wait = 2.0 * f64::from(self.backlog[kind]) / f64::from(self.own.income[kind] + 1);
            self.node_worth(kind, delay + 0.7 * wait) - self.priced(node_cost(kind))
        };
        let fits = |other: &Resource| *other != kind && self.has_rule(&EconomyRule::FitsAnySite(*other));
        let others = Resource::ALL.into_iter().filter(fits);
        others
            .map(|it| self.node_worth(it, delay + 0.5) - self.priced(node_cost(it)))
            .fold(own.max(0.0), f64::max)
    }

    /// An empty Site of each kind.
    pub(crate) fn site_worths(&self, delay: f64) -> [f64; 3] {
        Resource::ALL.map(|kind| self.site_worth(kind, delay))
    }

    /// The Sites that some Nodes leave empty, and the planet under them.
    pub(crate) fn land_worth(&self, sites: Sites, nodes: Resources, each: [f64; 3]) -> f64 {
        let typed = sites.typed - nodes;
        let open = sites.open.saturating_sub((nodes - sites.typed).total());
        let on_typed: f64 = typed.each().map(|kind| each[kind as usize]).sum();
        on_typed + f64::from(open) * each.into_iter().fold(0.0, f64::max) + self.towards_aim(Measure::Systems)
    }

    /// Controlling a planet as it stands.
    pub(crate) fn planet_worth(&self, system: &System) -> f64 {
        let nodes: f64 = system.nodes.each().map(|kind| self.node_worth(kind, 0.0)).sum();
        let starbase = system.starbase.map_or(0.0, |_| COMMAND_WORTH * self.horizon);
        nodes + starbase + self.land_worth(system.disc.sites, system.nodes, self.site_worths(1.0))
    }

    /// Holding a Home System, beyond its Nodes.
    pub(crate) fn home_worth(&self, at: SystemId) -> f64 {
        match self.state.home_owner(at) {
            None => 0.0,
            Some(owner) if owner == self.me => VICTORY_WORTH,
            Some(owner) if self.state.are_allied(self.me, owner) => VICTORY_WORTH / 3.0,
            Some(_) if self.state.config().dominion_war => VICTORY_WORTH / 2.0,
            Some(_) if self.own.homes_short.is_some_and(|short| short <= 1) => VICTORY_WORTH,
            Some(_) => self.own.homes_short.map_or(0.0, |_| 3.0),
        }
    }

    /// What a Colony costs besides a card's extra.
    pub(crate) fn colony_cost(&self) -> f64 {
        if self.has_rule(&EconomyRule::ColonisesByAscendancy) {
            (5.0 * self.price(Resource::Culture)).max(self.towards_aim(Measure::Ascendancy))
        } else {
            self.price(Resource::Culture) + self.ship_worth()
        }
    }

    /// Colonising a planet in `delay` rounds, before the cost. Nothing if it may not.
    pub(crate) fn colony_worth(&self, system: &System, delay: f64) -> f64 {
        if !system.is_planet() || system.is_developed() {
            return 0.0;
        }
        let order = self.order(Colonise { at: system.id });
        if !system.unexplored && !self.everywhere().allows(&order) {
            return 0.0;
        }
        let extra = order.price(&self.state).resources - Resource::Culture.times(1);
        let land = self.land_worth(system.disc.sites, system.nodes, self.site_worths(delay));
        land + self.priced(system.tokens) - self.priced(extra) + self.home_worth(system.id)
    }

    /// What it gains by a side's losing a System, whoever then has it.
    pub(crate) fn denial_worth(&self, system: &System) -> f64 {
        let Some(runner) = system.control.and_then(|it| self.runner(it)) else {
            return if holder(system) == Side::Borg { 3.0 } else { 0.0 };
        };
        let is_leader = self.leader().is_some_and(|it| it.faction == runner.faction);
        let share = if is_leader || self.state.are_adversaries(self.me, runner.faction) { 0.6 } else { 0.15 };
        let yields =
            f64::from(system.nodes.culture) + 0.3 * f64::from(system.nodes.total() - system.nodes.culture);
        let is_decisive = match self.state.home_owner(system.id) {
            Some(owner) => is_leader && (owner == runner.faction || runner.homes_short == Some(0)),
            None => false,
        };
        let victory = if is_decisive { VICTORY_WORTH / runner.rounds.max(1.0) } else { 0.0 };
        share * yields * runner.rounds.clamp(1.0, 6.0) + victory
    }

    /// What it loses by attacking a player: their Trade Agreement, and their goodwill.
    pub(crate) fn cost_of_offending(&self, victim: FactionId) -> f64 {
        let (state, me) = (&self.state, self.me);
        let is_at_war = self.memory.has_attacked(victim, me) || self.memory.has_attacked(me, victim);
        let trade = state.agreement(me, victim).map_or(0.0, |&it| {
            1.5 + state.agreement_profit(it).each().map(|kind| self.yield_worth(kind, 0.0)).sum::<f64>()
        });
        trade + if is_at_war || state.are_adversaries(me, victim) { 0.0 } else { 1.0 }
    }

    /// The chance that Hegemony succeeds once a Ship Occupies the System, and the Culture that it takes to try.
    pub(crate) fn hegemony_at(&self, system: &System) -> Option<(f64, u16)> {
        if !system.is_developed() || system.control == Some(self.me) {
            return None;
        }
        let (order, state) = (self.order(Hegemony { at: system.id }), self.everywhere());
        let odds = state.allows(&order).then(|| state.odds(&order))??;
        Some((odds.attacker, order.price(state).resources.culture))
    }

    /// The chance that a Ship lives through a Hazard.
    pub(crate) fn survival(&self, hazard: Option<u8>) -> f64 {
        let shields = i32::from(self.state.counter(self.me, Counter::Shields));
        hazard.map_or(1.0, |level| 1.0 - chance_of_at_least(i32::from(level) + shields))
    }

    /// An Advancement that is completed in `delay` rounds. It is judged by its words, never by its name.
    pub(crate) fn card_worth(&self, card: &Card, delay: f64) -> f64 {
        let icons = COMMAND_WORTH * f64::from(u8::from(card.command)) + 0.2 * f64::from(card.warp);
        let combat = 0.12 * card.combat.len().min(2) as f64;
        let each_round = icons + combat + card.economy.iter().map(|it| self.rule_worth(it)).sum::<f64>();
        let rewards = self.rules.iter().chain(&card.economy).map(|rule| match *rule {
            EconomyRule::Reward(Event::CultureIconCompleted, gain) if card.culture => self.priced(gain),
            EconomyRule::Reward(Event::ThisCompleted, gain) if card.economy.contains(rule) => {
                self.priced(gain)
            }
            _ => 0.0,
        });
        let once = rewards.sum::<f64>() + f64::from(card.warp) * self.towards_aim(Measure::WarpIcons);
        each_round * (self.horizon + 1.5 - delay).max(0.0)
            + if delay <= self.horizon + 1.0 { once } else { 0.0 }
    }

    /// In each round.
    fn rule_worth(&self, rule: &EconomyRule) -> f64 {
        let culture = self.price(Resource::Culture);
        match rule {
            EconomyRule::Income(income) => {
                let times = match income.per {
                    Basis::Round | Basis::Starbase | Basis::AgreementHeld | Basis::AgreementGiven => 1.0,
                    Basis::CultureNode => f64::from(self.own.income.culture),
                    Basis::OrbitedCultureNode | Basis::QuietCultureSystem => {
                        f64::from(self.own.income.culture) / 2.0
                    }
                    Basis::OrbitedRivalSystem | Basis::IndependentWithAgent => 0.2,
                };
                times * self.priced(income.gain.times(income.count))
            }
            EconomyRule::Terms(terms) => {
                let commands = COMMAND_WORTH * f64::from(terms.commands) / 2.0;
                (self.priced(terms.gain) - self.priced(terms.cost) - commands).max(0.0)
            }
            EconomyRule::ColonyNode(_) => 0.4,
            EconomyRule::Substitute(it) => {
                (self.price(it.instead_of) - self.priced(it.pay.times(it.rate))).max(0.0)
            }
            EconomyRule::FreeControl => 0.25 * culture,
            EconomyRule::HegemonyBonus(more) | EconomyRule::Resistance(more) => 0.1 * f64::from(*more),
            EconomyRule::Reward(..) | EconomyRule::FreeShipAfter(_) => 0.12,
            _ => 0.02,
        }
    }
}
