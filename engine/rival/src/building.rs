//! The Building Phase: a list of wishes, granted in the order of what each returns on its cost.

use viewscreen_engine::card_rules::{EconomyRule, Measure};
use viewscreen_engine::{
    Action, Ascend, Build, Buildable, Colonise, Commit, Counter, Order, Resource, Resources, System,
    SystemId, Track, Upgrade,
};

use crate::outlook::Outlook;
use crate::race::culture_rate;
use crate::rival::Decision;
use crate::worth::{COMMAND_WORTH, node_cost};

/// More Ships are more than anyone wants to move.
const MOST_SHIPS: u16 = 26;
const MOST_SHIPS_AT_ONCE: u16 = 12;

struct Wish {
    /// None to keep the cost for the Command Phase.
    order: Option<Order>,
    cost: Resources,
    /// What it gains for each Culture's worth that it costs.
    rate: f64,
    why: String,
}

impl Wish {
    fn yard(&self) -> Option<SystemId> {
        match &self.order.as_ref()?.action {
            Action::Build(build) if build.what == Buildable::Ship => Some(build.at),
            _ => None,
        }
    }
}

fn ships(at: SystemId, count: u16) -> Build {
    Build { what: Buildable::Ship, at, count, fleet: None, replacing: None }
}

impl Outlook<'_> {
    /// The next thing to buy. Ships come last, and all at once.
    pub(crate) fn purchase(&self) -> Option<Decision> {
        let granted = self.granted(self.wishes());
        let single = granted.iter().filter(|it| it.yard().is_none()).find_map(|wish| {
            let order = wish.order.clone().filter(|it| self.state.allows(it))?;
            Some(Decision { order, why: wish.why.clone() })
        });
        single.or_else(|| {
            let at = granted.iter().find_map(Wish::yard)?;
            let wishes = Vec::from_iter(granted.iter().filter(|it| it.yard() == Some(at)));
            let mut orders = (1..=wishes.len() as u16).rev().map(|it| self.order(ships(at, it)));
            let usual = wishes
                .iter()
                .rev()
                .max_by_key(|it| wishes.iter().filter(|other| other.why == it.why).count())?;
            Some(Decision { order: orders.find(|it| self.state.allows(it))?, why: usual.why.clone() })
        })
    }

    /// Goes down the list. What has to wait for the next income keeps its share of the purse from lesser wishes.
    fn granted(&self, mut wishes: Vec<Wish>) -> Vec<Wish> {
        wishes.retain(|wish| wish.rate > 1.0);
        wishes.sort_by(|a, b| b.rate.total_cmp(&a.rate));
        let (mut left, mut income) = (self.purse, self.own.income);
        wishes.retain(|wish| {
            // A card may offer another way to pay.
            let is_payable =
                || left == self.purse && wish.order.as_ref().is_some_and(|it| self.state.allows(it));
            if left.covers(wish.cost) || is_payable() {
                left = left - wish.cost;
                return true;
            }
            if self.habits.thinks_ahead && wish.yard().is_none() && (left + income).covers(wish.cost) {
                (left, income) = (left - (wish.cost - income), income - wish.cost);
            }
            false
        });
        wishes
    }

    fn wishes(&self) -> Vec<Wish> {
        let mut wishes = self.colonies();
        wishes.extend(self.state.controlled_by(self.me).flat_map(|system| self.nodes_at(system)));
        wishes.extend(self.research().into_iter().chain(self.ascension()).chain(self.culture_for_hegemony()));
        wishes.extend(self.new_ships());
        for ability in self.abilities().into_iter().filter(|it| it.commands == 0) {
            // Culture that is bought is as good as the best thing that waits for it.
            let is_waiting =
                |it: &&Wish| ability.earned.culture > 0 && it.cost.culture == self.purse.culture + 1;
            let own_rate = ability.gain / self.priced(ability.spent).max(0.01);
            let rate = wishes.iter().filter(is_waiting).map(|it| it.rate).fold(own_rate, f64::max);
            wishes.push(Wish { why: ability.why(), order: Some(ability.order), cost: ability.spent, rate });
        }
        wishes
    }

    /// None if the rules would refuse it at any price.
    fn wish(
        &self,
        action: impl Into<Action>,
        gain: f64,
        subject: &str,
        why: impl FnOnce() -> String,
    ) -> Option<Wish> {
        let order = self.order(action);
        let cost = order.price(&self.state).resources;
        let rate = self.judged(gain, subject) / self.priced(cost).max(0.01);
        (rate > 1.0 && self.unhurried().allows(&order)).then(|| Wish {
            order: Some(order),
            cost,
            rate,
            why: why(),
        })
    }

    fn colonies(&self) -> Vec<Wish> {
        let needs_no_ship = self.has_rule(&EconomyRule::ColonisesByAscendancy);
        let is_in_reach = |it: &&System| match needs_no_ship {
            true => self.lanes_to(it.id).is_some_and(|lanes| lanes <= 2),
            false => self.state.ships_in(self.me, it.id) > 0,
        };
        let colony = |system: &System| {
            let (at, net) = (system.id, self.colony_worth(system, 0.0) - self.colony_cost());
            // Even a level that looks only a little way ahead takes a good planet early in a game.
            let is_good =
                system.disc.sites.total() >= 2 && self.own.rounds > 6.0 && net + self.colony_cost() > 0.0;
            let net = if is_good { net.max(0.2) } else { net };
            let paid = self.priced(self.order(Colonise { at }).price(&self.state).resources);
            let why = || format!("Colonises {at} for its {}.", self.attraction_of(system));
            (net > 0.0).then(|| self.wish(Colonise { at }, net + paid, at.as_str(), why))?
        };
        self.state.systems().filter(is_in_reach).filter_map(colony).collect()
    }

    /// The Resource for which a planet is worth most.
    pub(crate) fn attraction_of(&self, system: &System) -> Resource {
        let sites = system.disc.sites;
        let worth = |kind: &Resource| {
            let is_built = !self.has_rule(&EconomyRule::NeverBuilds(*kind));
            let room = if is_built { sites.typed[*kind] + sites.open } else { 0 };
            f64::from(room.max(system.nodes[*kind])) * self.node_worth(*kind, 0.0)
        };
        Resource::ALL
            .into_iter()
            .rev()
            .max_by(|a, b| worth(a).total_cmp(&worth(b)))
            .unwrap_or(Resource::Production)
    }

    fn nodes_at(&self, system: &System) -> Vec<Wish> {
        let (at, sites, nodes) = (system.id, system.disc.sites, system.nodes);
        let net = |kind: Resource| match self.has_rule(&EconomyRule::NeverBuilds(kind)) {
            true => 0.0,
            false => self.node_worth(kind, 0.0) - self.priced(node_cost(kind)),
        };
        let wish = |(kind, what): (Resource, Buildable)| {
            let is_best = Resource::ALL.into_iter().all(|other| net(other) <= net(kind));
            let build = |replacing| Build { what, at, count: 1, fleet: None, replacing };
            if nodes.total() < sites.total() {
                let why = || format!("Raises its {kind} income to {}.", self.own.income[kind] + 1);
                let suits = nodes[kind] < sites.typed[kind] || is_best;
                return suits
                    .then(|| self.wish(build(None), self.node_worth(kind, 0.0), at.as_str(), why))?;
            }
            // Only towards Culture, so that no Site goes back and forth.
            let may_replace = self.habits.knows_tricks && kind == Resource::Culture;
            let old = (nodes - sites.typed).kinds().find(|&old| old != kind && may_replace)?;
            let gain = self.node_worth(kind, 0.0) - self.node_worth(old, 0.0);
            self.wish(build(Some(old)), gain, at.as_str(), || format!("Needs {kind} more than {old}."))
        };
        let kinds = [Buildable::Production, Buildable::Research, Buildable::Culture];
        Resource::ALL.into_iter().zip(kinds).filter_map(wish).collect()
    }

    fn research(&self) -> Vec<Wish> {
        let (state, me) = (&self.state, self.me);
        let commits = state.projects(me).filter_map(|(card, committed)| {
            let left = state.project_cost(card.id)?.saturating_sub(committed).max(1);
            let why = || match left {
                1 => format!("Completes {}.", card.name),
                _ => format!("Works on {}, which needs {} more.", card.name, left - 1),
            };
            let gain = self.card_worth(card, f64::from(left - 1)) / f64::from(left);
            self.wish(Commit { card: card.id }, gain, &card.name, why)
        });
        let ships: u16 = state.groups_of(me).map(|(_, count)| count).sum();
        let at_stake: f64 =
            self.dangers().iter().map(|it| self.exposure(it, state.ships_in(me, it.at))).sum();
        let upgrades = [(Track::Weapons, Counter::Weapons), (Track::Shields, Counter::Shields)];
        let upgrades = upgrades.into_iter().filter_map(|(what, counter)| {
            // The Borg ignore Shields (9.8.3.2).
            let use_now = if what == Track::Shields && state.cubes().next().is_some() { 0.6 } else { 1.0 };
            let gain = use_now * (1.0 + 0.15 * f64::from(ships) + 0.3 * at_stake);
            let why = || format!("Improves its {counter} for the fights to come.");
            self.wish(Upgrade { what }, gain + self.towards_aim(Measure::Upgrades), "upgrade", why)
        });
        commits.chain(upgrades).collect()
    }

    /// Ascendancy is Culture in the bank, and the first three each allow a Starbase and a Fleet.
    fn ascension(&self) -> Option<Wish> {
        let (order, level) = (self.order(Ascend {}), self.state.ascendancy(self.me));
        let cost = order.price(&self.state).resources;
        let perks = if level < 3 { COMMAND_WORTH * self.horizon } else { 0.0 };
        let rate = 1.01 + perks / self.priced(cost);
        Some(Wish {
            order: Some(order),
            cost,
            rate,
            why: format!("Turns its Culture into Ascendancy {}.", level + 1),
        })
    }

    fn culture_for_hegemony(&self) -> Option<Wish> {
        let is_near = |it: &&System| self.lanes_to(it.id).is_some_and(|lanes| lanes <= 2);
        let is_open = |it: &&System| self.state.owners_in(it.id).iter().all(|&owner| owner == self.me);
        let wish = |system: &System| {
            let (chance, culture) = self.hegemony_at(system).filter(|it| it.0 > 0.3)?;
            let offence = system.control.map_or(0.0, |it| self.cost_of_offending(it));
            let prize = self.planet_worth(system) + self.home_worth(system.id) + self.denial_worth(system);
            let cost = Resource::Culture.times(culture);
            let rate = 0.9 * (chance * prize - offence) / self.priced(cost).max(0.01);
            Some(Wish { order: None, cost, rate, why: String::new() })
        };
        let wishes = self.state.systems().filter(is_near).filter(is_open).filter_map(wish);
        wishes.max_by(|a, b| a.rate.total_cmp(&b.rate))
    }

    /// One wish for each Ship, at the shipyard that has most use for them.
    fn new_ships(&self) -> Vec<Wish> {
        let (state, me) = (&self.state, self.me);
        let owned: u16 = state.groups_of(me).map(|(_, count)| count).sum();
        let most = self.purse.production.min(MOST_SHIPS.saturating_sub(owned)).min(MOST_SHIPS_AT_ONCE);
        if most == 0 {
            return Vec::new();
        }
        let (scouts, soldiers) = (self.scouts_lacking(), self.army_wanted().saturating_sub(owned));
        let is_miser = culture_rate(state, me).is_some();
        let duty = |index: u16| match index {
            _ if index < scouts => (2.2, "Needs Ships to explore and settle."),
            _ if index < soldiers => (if is_miser { 0.5 } else { 0.55 }, "Builds up its navy."),
            _ => (0.0, ""),
        };
        let at_yard = |at: SystemId| {
            let (here, danger) = (state.ships_in(me, at), self.danger_to(at));
            let exposure = |more: u16| danger.map_or(0.0, |it| self.exposure(it, here + more));
            let exposures: Vec<f64> = (0..=most).map(exposure).collect();
            let wish = |index: u16| {
                // A few Ships may be no use against a force that several more would stop.
                let saved = |more: u16| {
                    (exposures[usize::from(index)] - exposures[usize::from(more)]) / f64::from(more - index)
                };
                let (safety, (use_abroad, purpose)) =
                    ((index + 1..=most).map(saved).fold(0.0, f64::max), duty(index));
                let why = match danger.and_then(|it| it.worst()).filter(|_| safety > use_abroad) {
                    Some(side) => format!("Guards {at} against the {}.", state.side_name(side)),
                    None => purpose.to_owned(),
                };
                let (order, cost) = (Some(self.order(ships(at, 1))), Resource::Production.times(1));
                Wish { order, cost, rate: (safety + use_abroad) / self.priced(cost), why }
            };
            (0..most).map(wish).collect::<Vec<Wish>>()
        };
        let merit = |wishes: &Vec<Wish>| wishes.iter().map(|it| (it.rate - 1.0).max(0.0)).sum::<f64>();
        // The last of equals is taken, so that Ships gather where most are already.
        let mut yards = state.shipyards(me);
        yards.sort_by_key(|&at| state.ships_in(me, at));
        yards.into_iter().map(at_yard).max_by(|a, b| merit(a).total_cmp(&merit(b))).unwrap_or_default()
    }
}
