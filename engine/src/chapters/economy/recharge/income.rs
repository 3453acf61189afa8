//! What each player earns, item by item (6.3.2).

use serde::Serialize;

use super::tallies::tally_for;
use crate::chapters::dominion;
use crate::chapters::economy::lookup::{fleet_with, nodes_controlled, orbited, resource_option};
use crate::procedure::{Cx, Flow, Prompt};
use crate::state::{
    Agreement, Change, Mark, Source, State, System, Tally, Until, Value, granted, has_named_agent,
    independents_with_agent, rules_of, starbases_controlled,
};
use crate::vocabulary::{
    Basis, Card, CardKind, EconomyRule, FactionId, Income, Resource, Resources, Rule, RuleOption, Sector,
    Sharing, SystemId, Topic, tally,
};

/// One line of a player's income.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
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
    /// What a Trade Agreement would pay its holder now.
    pub fn agreement_profit(&self, agreement: Agreement) -> Resources {
        self.peek(|state| agreement_value(state, agreement))
    }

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
    let incomes = incomes(state, by);
    let mut payments: Vec<Payment> = if state.has_map() {
        yielding_systems(state, by)
            .into_iter()
            .flat_map(|it| system_payments(state, by, it, &incomes))
            .collect()
    } else {
        tallied_payments(state, by)
    };
    payments.extend(agreement_payments(state, by));
    for &(source, income) in &incomes {
        payments.extend(card_payments(state, source, income));
    }
    payments
}

pub(super) fn incomes(state: &State, by: FactionId) -> Vec<(Source, &Income)> {
    let mut incomes =
        rules_of(state, by, |rule| if let EconomyRule::Income(it) = rule { Some(it) } else { None });
    incomes.retain(|(source, it)| it.gain != Resource::Culture || !state.is_stolen_research(by, source.card));
    incomes
}

/// 6.3.2.1 with no map: all of a player's Nodes at once, and then what their cards make of them.
fn tallied_payments(state: &State, by: FactionId) -> Vec<Payment> {
    let (mut nodes, mut others) = (nodes_controlled(state, by), Vec::new());
    for (source, kind) in kinds_needing_orbit(state, by) {
        let withheld = kind.times(state.tally(by, Tally::UnorbitedNodes(kind)));
        if !withheld.is_empty() {
            nodes = nodes - withheld;
            others.push(Payment::new(
                by,
                source.rule,
                format!("{kind} Nodes with no Ship in Orbit"),
                Resources::NONE,
            ));
        }
    }
    if let Some((source, (from, to))) = conversion(state, by) {
        let systems = state.tally(by, Tally::RichSystems(from)).min(nodes[from] / 2);
        let one = Payment::new(by, "6.3.2.1", format!("a System with 2 or more {from} Nodes"), from.times(1));
        let one = Payment { choice: Some(Alternative::Resources(source, to.times(1))), ..one };
        others.extend(std::iter::repeat_n(one, systems.into()));
        nodes = nodes - from.times(systems);
    }
    let doubled = |(card, kind): (&Card, Resource)| {
        Payment::new(by, card.rule(), card.rule(), kind.times(state.tally(by, Tally::Doubled(kind))))
    };
    others.extend(doubling_fleets(state, by).map(doubled).filter(|it| !it.item.resources.is_empty()));
    std::iter::once(Payment::new(by, "6.3.2.1", "their Nodes", nodes)).chain(others).collect()
}

/// The Fleet cards that double a System's yield of one Resource.
pub(super) fn doubling_fleets(state: &State, by: FactionId) -> impl Iterator<Item = (&Card, Resource)> {
    let rules = state
        .catalogue
        .cards_of(by, CardKind::Fleet)
        .flat_map(|card| card.economy.iter().map(move |it| (card, it)));
    rules.filter_map(
        |(card, rule)| if let EconomyRule::DoublesYield(kind) = rule { Some((card, *kind)) } else { None },
    )
}

/// The Resources that a player's System yields only while they Orbit it.
pub(super) fn kinds_needing_orbit(state: &State, by: FactionId) -> Vec<(Source, Resource)> {
    let needs_orbit =
        |rule: &EconomyRule| if let EconomyRule::YieldNeedsOrbit(it) = rule { Some(*it) } else { None };
    let is_whole = state.is_official(RuleOption::CardassianOccupation);
    let kinds = |(source, kind)| {
        Resource::ALL.into_iter().filter(move |&it| is_whole || it == kind).map(move |it| (source, it))
    };
    rules_of(state, by, needs_orbit).into_iter().flat_map(kinds).collect()
}

/// The card by which a System with two Nodes of the first kind may yield one of the second instead.
pub(super) fn conversion(state: &State, by: FactionId) -> Option<(Source, (Resource, Resource))> {
    rules_of(state, by, |rule| {
        if let EconomyRule::ConvertsYield(from, to) = *rule { Some((from, to)) } else { None }
    })
    .pop()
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

pub(super) fn node_payment(state: &State, by: FactionId, system: &System) -> Payment {
    let at = system.id;
    let mut payment = Payment { system: Some(at), ..Payment::new(by, "6.3.2.1", at, system.nodes) };
    for (source, kind) in kinds_needing_orbit(state, by) {
        let withheld = kind.times(system.nodes[kind]);
        if !withheld.is_empty() && !state.has_ships_in(by, at) {
            let name = format!("{at}, with no Ship in Orbit");
            payment.item = IncomeItem::new(source.rule, name, payment.item.resources - withheld);
        }
    }
    let yielded = payment.item.resources;
    let convertible =
        (yielded.kinds().any(|kind| yielded[kind] >= 2).then(|| conversion(state, by))).flatten();
    payment.choice = (convertible.filter(|&(_, (from, _))| yielded[from] >= 2))
        .map(|(source, (from, to))| Alternative::Resources(source, yielded - from.times(1) + to.times(1)));
    payment
}

/// Whether no Ship is in a System or in a Space Lane Attached to it.
pub(super) fn is_quiet(state: &State, at: SystemId) -> bool {
    let lanes = state.lanes_at(at).flat_map(|(lane, _)| state.lane_sectors(lane));
    lanes.chain([at.into()]).all(|sector| state.owners_in(sector).is_empty() && !state.has_cube(sector))
}

/// 6.3.2.3.
fn card_payments(state: &State, source: Source, income: &Income) -> Vec<Payment> {
    let (by, share) = (source.owner, income.gain.times(income.count));
    let counted = tally_for(income.per).filter(|_| !state.has_map()).map(|it| state.tally(by, it));
    let times = match income.per {
        _ if counted.is_some() => counted.unwrap_or(0),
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
pub(super) fn trading_posts(state: &State, by: FactionId) -> u16 {
    let is_rival = |system: &&System| system.spire.is_some() || system.control.is_some_and(|it| it != by);
    let per_ship = state.is_official(RuleOption::FerengiIncome);
    let posts = orbited(state, by).into_iter().filter(is_rival);
    posts.map(|system| if per_ship { state.ships_in(by, system.id) } else { 1 }).fold(0, u16::saturating_add)
}

/// What an Agreement pays its holder while face up.
pub(crate) fn agreement_value(state: &State, agreement: Agreement) -> Resources {
    if let Some(kind) = pay_per_orbit(state, agreement.from) {
        return kind.times(systems_orbited_by(state, agreement.holder, agreement.from));
    }
    let read = |kind: Resource| kind.times(state.marked(read_off(agreement, kind)));
    printed_value(state, agreement.from, agreement.card)
        .unwrap_or_else(|| Resource::ALL.into_iter().map(read).sum())
}

/// What a player's Agreements pay for each of the holder's Systems that they Orbit, if that is how they pay.
pub(super) fn pay_per_orbit(state: &State, from: FactionId) -> Option<Resource> {
    let per_orbit =
        |rule: &EconomyRule| if let EconomyRule::AgreementsPayPerOrbit(it) = rule { Some(*it) } else { None };
    rules_of(state, from, per_orbit).pop().map(|it| it.1)
}

pub(super) fn systems_orbited_by(state: &State, host: FactionId, visitor: FactionId) -> u16 {
    if !state.has_map() {
        return state.tally(host, Tally::OrbitedBy(visitor));
    }
    tally(state.controlled_by(host).filter(|it| state.has_ships_in(visitor, it.id)))
}

/// A Rival's Systems that hold an Agent of the kind that a card speaks of.
pub(super) fn systems_with_agent(state: &State, source: Source, rival: FactionId) -> u16 {
    if !state.has_map() {
        return state.tally(source.owner, Tally::AgentsWith(rival));
    }
    tally(state.controlled_by(rival).filter(|system| has_named_agent(state, source, system)))
}

pub(crate) fn printed_value(state: &State, from: FactionId, card: u8) -> Option<Resources> {
    state.catalogue.faction(from)?.agreements.get(usize::from(card).checked_sub(1)?).copied()
}

/// What the players have read off a card whose value the catalogue lacks.
fn read_off(agreement: Agreement, kind: Resource) -> Mark {
    Mark::new(agreement.from, &format!("agreement-{}-{}", agreement.card, kind.letter()))
}

/// Asks, once for each card, what the Agreements of unknown value pay.
pub(crate) fn learn_agreement_values(cx: &mut Cx<'_>) -> Flow {
    let is_unknown =
        |it: &Agreement| printed_value(cx, it.from, it.card).is_none() && agreement_value(cx, *it).is_empty();
    for agreement in face_up(cx).filter(is_unknown).collect::<Vec<Agreement>>() {
        let card = format!("Trade Agreement {} of the {}", agreement.card, cx.side_name(agreement.from));
        let ask = |topic: Topic, text: String| Prompt::new(agreement.holder, topic, "6.3.2.2", text);
        let kinds = Resource::ALL.into_iter().map(|kind| resource_option(kind, kind.to_string())).collect();
        let Some(kind) =
            cx.choose(ask(Topic::AgreementResource, format!("Which Resource does {card} show?")), kinds)?
        else {
            continue;
        };
        let count = cx.number(ask(Topic::AgreementValue, format!("How much {kind}?")), 1..=9, 1)?;
        cx.record(
            "6.3.2.2",
            Change::Marked { mark: read_off(agreement, kind), count, until: Until::Removed },
        )?;
    }
    Ok(())
}

fn face_up(state: &State) -> impl Iterator<Item = Agreement> {
    state.consult(Value::Agreements);
    state.agreements().iter().copied().filter(|it| !it.exhausted)
}

/// The Agreements that a player holds, and the Allies that count as Agreements.
fn profits(state: &State, holder: FactionId) -> Vec<Payment> {
    let from_rivals = face_up(state).filter(|it| it.holder == holder).map(|it| {
        let source = format!("the Trade Agreement of the {}", state.side_name(it.from));
        Payment::new(holder, "6.3.2.2", source, agreement_value(state, it))
    });
    let worth = |rule: &EconomyRule| match rule {
        EconomyRule::TradeAgreement(kinds) => Some((*kinds.first()?, kinds.get(1).copied())),
        _ => None,
    };
    let from_allies = rules_of(state, holder, worth).into_iter().map(|(source, (first, other))| Payment {
        choice: other.map(|other| Alternative::Resources(source, other.times(1))),
        ..Payment::of_card(source, first.times(1))
    });
    from_rivals.chain(from_allies).collect()
}

/// What the Trade Agreements that a player holds would pay now.
pub(crate) fn trade_profits(state: &State, holder: FactionId) -> Resources {
    profits(state, holder).iter().map(|it| it.item.resources).sum()
}

pub(crate) fn agreement_payments(state: &State, holder: FactionId) -> Vec<Payment> {
    let mut payments = profits(state, holder);
    let Some(source) = granted(state, holder, &EconomyRule::EnrichesAgreements) else { return payments };
    let is_host = |rival: FactionId| systems_with_agent(state, source, rival) > 0;
    for agreement in face_up(state).filter(|it| it.holder == holder && is_host(it.from)) {
        let kind = agreement_value(state, agreement).kinds().next().unwrap_or(Resource::Production);
        let payment = Payment::of_card(source, kind.times(1));
        payments.extend([Payment { to: agreement.from, ..payment.clone() }, payment]);
    }
    payments
}

/// A card's income for each Agreement held or given, and the partners' shares of it.
pub(crate) fn shared_payments(state: &State, source: Source, income: &Income) -> Vec<Payment> {
    let partner = |it: Agreement| match income.per {
        Basis::AgreementGiven => (it.from == source.owner).then_some(it.holder),
        _ => (it.holder == source.owner).then_some(it.from),
    };
    let partners: Vec<FactionId> = face_up(state).filter_map(partner).collect();
    let share = income.gain.times(income.count);
    let gift = |to: FactionId| Payment { to, ..Payment::of_card(source, share) };
    let mut kept = share * tally(&partners);
    let mut payments = match (income.shared, partners.first()) {
        (Sharing::WithEach, _) => partners.iter().copied().map(gift).collect(),
        (Sharing::WithOne, Some(&first)) => {
            kept = kept - share;
            vec![Payment { choice: Some(Alternative::Recipients(source, partners.clone())), ..gift(first) }]
        }
        _ => Vec::new(),
    };
    payments.extend((!kept.is_empty()).then(|| Payment::of_card(source, kept)));
    payments
}
