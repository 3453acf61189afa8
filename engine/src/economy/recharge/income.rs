//! What each player earns, item by item (6.3.2).

use super::profits::{agreement_payments, shared_payments};
use crate::cards::Source;
use crate::economy::commands::independents_with_agent;
use crate::economy::lookup::{fleet_with, orbited, rules_of, starbases_controlled};
use crate::economy::rules::{Basis, EconomyRule, Income};
use crate::{FactionId, Resource, Resources, Rule, RuleOption, Sector, State, System, SystemId, dominion};

/// One line of a player's income.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct IncomeItem {
    pub rule: Rule,
    pub source: String,
    pub resources: Resources,
    /// Whether it is taken out of the income, as tribute is.
    pub is_deducted: bool,
}

impl IncomeItem {
    pub(crate) fn new(rule: impl Into<Rule>, source: impl ToString, resources: Resources) -> Self {
        Self { rule: rule.into(), source: source.to_string(), resources, is_deducted: false }
    }

    /// What the items come to, after deductions.
    pub fn net(items: &[Self]) -> Resources {
        let sum = |is_deducted: bool| -> Resources {
            items.iter().filter(|it| it.is_deducted == is_deducted).map(|it| it.resources).sum()
        };
        sum(false) - sum(true)
    }
}

/// An item, with who gets it and what is still to be decided about it.
#[derive(Clone, Debug)]
pub(crate) struct Payment {
    pub(crate) to: FactionId,
    pub(crate) item: IncomeItem,
    pub(crate) system: Option<SystemId>,
    pub(crate) choice: Option<Alternative>,
}

#[derive(Clone, Debug)]
pub(crate) enum Alternative {
    Resources(Source, Resources),
    Recipients(Source, Vec<FactionId>),
}

impl Payment {
    pub(crate) fn new(
        to: FactionId,
        rule: impl Into<Rule>,
        source: impl ToString,
        resources: Resources,
    ) -> Self {
        Self { to, item: IncomeItem::new(rule, source, resources), system: None, choice: None }
    }

    pub(crate) fn of_card(source: Source, resources: Resources) -> Self {
        Self::new(source.owner, source.rule, source.rule, resources)
    }
}

impl State {
    /// What the next Recharge would pay, item by item, with each choice at its default (6.3.2).
    ///
    /// An item of nothing names the rule that withholds it. Tribute, paid or received, comes last.
    pub fn income(&self, faction: FactionId) -> Vec<IncomeItem> {
        self.peek(|state| {
            let payments: Vec<Payment> = state.playing().flat_map(|earner| ledger(state, earner)).collect();
            let items_of = |to: FactionId| payments.iter().filter(move |it| it.to == to).map(|it| &it.item);
            let generated = |to: FactionId| items_of(to).map(|it| it.resources).sum();
            items_of(faction).cloned().chain(dominion::tribute_items(state, faction, generated)).collect()
        })
    }
}

/// Everything that a player's Nodes, Agreements and cards generate, their gifts to others included.
pub(crate) fn ledger(state: &State, by: FactionId) -> Vec<Payment> {
    let mut incomes =
        rules_of(state, by, |rule| if let EconomyRule::Income(it) = rule { Some(it) } else { None });
    incomes.retain(|(source, it)| it.gain != Resource::Culture || !state.is_stolen_research(by, source.card));
    let mut payments: Vec<Payment> = Vec::new();
    for system in yielding_systems(state, by) {
        payments.extend(system_payments(state, by, system, &incomes));
    }
    payments.extend(agreement_payments(state, by));
    for &(source, income) in &incomes {
        payments.extend(card_payments(state, source, income));
    }
    payments
}

fn plunderer(state: &State, system: &System) -> Option<FactionId> {
    let at: Sector = system.id.into();
    let &[by] = state.owners_in(at).as_slice() else { return None };
    let is_prey = system.control.is_some() || system.is_independent();
    fleet_with(state, by, at, &EconomyRule::Plunders)
        .filter(|_| is_prey && state.occupies(by, at))
        .map(|_| by)
}

fn yielding_systems(state: &State, by: FactionId) -> Vec<&System> {
    let own = state.controlled_by(by).filter(|system| plunderer(state, system).is_none_or(|it| it == by));
    let is_plundered = |system: &&System| system.control != Some(by) && plunderer(state, system) == Some(by);
    let abroad: Vec<&System> = state.peek(|_| orbited(state, by).into_iter().filter(is_plundered).collect());
    own.chain(abroad).collect()
}

/// 6.3.2.1, and the cards that count by what stands in a System.
fn system_payments(
    state: &State,
    by: FactionId,
    system: &System,
    incomes: &[(Source, &Income)],
) -> Vec<Payment> {
    let (at, nodes) = (system.id, node_payment(state, by, system));
    let yielded = nodes.item.resources;
    let mut payments = Vec::from_iter((!system.nodes.is_empty()).then_some(nodes));
    let add = |payments: &mut Vec<Payment>, source: Source, resources: Resources| {
        if !resources.is_empty() {
            payments.push(Payment::new(by, source.rule, format!("{} at {at}", source.rule), resources));
        }
    };
    for &(source, income) in incomes {
        let times = match income.per {
            Basis::CultureNode => system.nodes.culture,
            Basis::OrbitedCultureNode if state.has_ships_in(by, at) => system.nodes.culture,
            Basis::QuietCultureSystem if yielded.culture > 0 => is_quiet(state, at).into(),
            _ => 0,
        };
        add(&mut payments, source, income.gain.times(income.count) * times);
    }
    if system.disc.home != Some(by) && state.occupies(by, at) {
        for kind in Resource::ALL {
            if let Some(source) = fleet_with(state, by, at.into(), &EconomyRule::DoublesYield(kind)) {
                let generated: Resources = payments.iter().map(|it| it.item.resources).sum();
                add(&mut payments, source, kind.times(generated[kind]));
            }
        }
    }
    payments
}

fn node_payment(state: &State, by: FactionId, system: &System) -> Payment {
    let at = system.id;
    let mut payment = Payment { system: Some(at), ..Payment::new(by, "6.3.2.1", at, system.nodes) };
    let needs_orbit =
        |rule: &EconomyRule| if let EconomyRule::YieldNeedsOrbit(it) = rule { Some(*it) } else { None };
    for (source, kind) in rules_of(state, by, needs_orbit) {
        let whole = state.is_official(RuleOption::CardassianOccupation);
        let withheld = if whole { system.nodes } else { kind.times(system.nodes[kind]) };
        if !withheld.is_empty() && !state.has_ships_in(by, at) {
            let name = format!("{at}, with no Ship in Orbit");
            payment.item = IncomeItem::new(source.rule, name, payment.item.resources - withheld);
        }
    }
    let yielded = payment.item.resources;
    let converts = |rule: &EconomyRule| match *rule {
        EconomyRule::ConvertsYield(from, to) if yielded[from] >= 2 => {
            Some(yielded - from.times(1) + to.times(1))
        }
        _ => None,
    };
    payment.choice =
        rules_of(state, by, converts).pop().map(|(source, other)| Alternative::Resources(source, other));
    payment
}

/// Whether no Ship is in a System or in a Space Lane Attached to it.
fn is_quiet(state: &State, at: SystemId) -> bool {
    let lanes = state.lanes_at(at).flat_map(|(lane, _)| state.lane_sectors(lane));
    lanes.chain([at.into()]).all(|sector| state.owners_in(sector).is_empty() && !state.has_cube(sector))
}

/// 6.3.2.3.
fn card_payments(state: &State, source: Source, income: &Income) -> Vec<Payment> {
    let (by, share) = (source.owner, income.gain.times(income.count));
    let times = match income.per {
        Basis::Round => 1,
        Basis::Starbase => starbases_controlled(state, by),
        Basis::IndependentWithAgent => independents_with_agent(state, source),
        Basis::OrbitedRivalSystem => trading_posts(state, by),
        Basis::AgreementHeld | Basis::AgreementGiven => return shared_payments(state, source, income),
        Basis::CultureNode | Basis::OrbitedCultureNode | Basis::QuietCultureSystem => 0,
    };
    Vec::from_iter((times > 0).then(|| Payment::of_card(source, share * times)))
}

/// Rival Systems that a player Orbits, Borg Worlds among them; officially, the Ships that do.
fn trading_posts(state: &State, by: FactionId) -> u16 {
    let is_rival = |system: &&System| system.spire.is_some() || system.control.is_some_and(|it| it != by);
    let per_ship = state.is_official(RuleOption::FerengiIncome);
    let posts = orbited(state, by).into_iter().filter(is_rival);
    posts.map(|system| if per_ship { state.ships_in(by, system.id) } else { 1 }).fold(0, u16::saturating_add)
}
