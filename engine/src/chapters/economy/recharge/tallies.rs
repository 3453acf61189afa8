//! The Recharge Stage of a game with no map, which rests on what the players have counted.

use super::income::{self, incomes};
use super::victory;
use crate::chapters::economy::lookup::nodes_controlled;
use crate::procedure::{Choice, Cx, Flow, Prompt};
use crate::state::{Change, State, Tally, granted, independents_with_agent, starbases_controlled};
use crate::vocabulary::{
    Basis, Card, CardKind, EconomyRule, FactionId, Hook, Measure, Resource, Side, Topic, tally, words,
};

impl State {
    /// What a player has to count for their income and victory: what everyone does, then what their cards ask for.
    pub fn tallies_needed(&self, by: FactionId) -> Vec<Tally> {
        let mut needed = Resource::ALL.map(Tally::Nodes).to_vec();
        needed.extend([Tally::Starbases, Tally::Homes]);
        for tally in self.peek(|state| of_cards(state, by)) {
            needed.extend((!needed.contains(&tally)).then_some(tally));
        }
        needed
    }

    /// What sets every player's tallies to what the map shows.
    pub(crate) fn tallies_from_map(&self) -> Vec<Change> {
        let of_player =
            |player: FactionId| self.tallies_needed(player).into_iter().map(move |tally| (player, tally));
        let recount = |(player, tally)| {
            recounted(self, player, tally, self.peek(|state| read_off_map(state, player, tally)))
        };
        self.playing().flat_map(of_player).filter_map(recount).collect()
    }
}

fn of_cards(state: &State, by: FactionId) -> Vec<Tally> {
    let mut needed: Vec<Tally> = Vec::new();
    needed.extend(income::kinds_needing_orbit(state, by).into_iter().map(|it| Tally::UnorbitedNodes(it.1)));
    needed.extend(incomes(state, by).into_iter().filter_map(|(_, income)| tally_for(income.per)));
    needed.extend(income::conversion(state, by).map(|(_, (from, _))| Tally::RichSystems(from)));
    needed.extend(income::doubling_fleets(state, by).map(|(_, kind)| Tally::Doubled(kind)));
    for from in state.agreements().iter().filter(|it| it.holder == by).map(|it| it.from) {
        needed.extend(income::pay_per_orbit(state, from).map(|_| Tally::OrbitedBy(from)));
        needed.extend(granted(state, by, &EconomyRule::EnrichesAgreements).map(|_| Tally::AgentsWith(from)));
    }
    let goals = state.catalogue.cards_of(by, CardKind::Agenda).flat_map(|card| &card.economy);
    needed.extend(goals.filter_map(|rule| match *rule {
        EconomyRule::Goal(measure, _) => measure.tally(),
        _ => None,
    }));
    needed
}

/// The tally that stands in for the map under an income's basis.
pub(super) fn tally_for(basis: Basis) -> Option<Tally> {
    match basis {
        Basis::Starbase => Some(Tally::Starbases),
        Basis::CultureNode => Some(Tally::Nodes(Resource::Culture)),
        Basis::OrbitedCultureNode => Some(Tally::OrbitedCultureNodes),
        Basis::QuietCultureSystem => Some(Tally::QuietCultureSystems),
        Basis::OrbitedRivalSystem => Some(Tally::TradingPosts),
        Basis::IndependentWithAgent => Some(Tally::IndependentsWithAgent),
        Basis::Round | Basis::AgreementHeld | Basis::AgreementGiven => None,
    }
}

impl Measure {
    pub(super) fn tally(self) -> Option<Tally> {
        match self {
            Self::Systems => Some(Tally::Systems),
            Self::OccupiedPhenomena => Some(Tally::OccupiedPhenomena),
            Self::OrbitedForeignSystems => Some(Tally::OrbitedForeignSystems),
            _ => None,
        }
    }
}

fn read_off_map(state: &State, by: FactionId, what: Tally) -> u16 {
    let (own, is_orbited) = (|| state.controlled_by(by), |at| state.has_ships_in(by, at));
    let counting = |basis| incomes(state, by).into_iter().find(|it| it.1.per == basis).map(|it| it.0);
    match what {
        Tally::Nodes(kind) => nodes_controlled(state, by)[kind],
        Tally::Starbases => starbases_controlled(state, by),
        Tally::Homes => victory::homes_controlled(state, by) - u16::from(!victory::lacks_home(state, by)),
        Tally::Systems => tally(own()),
        Tally::UnorbitedNodes(kind) => own().filter(|it| !is_orbited(it.id)).map(|it| it.nodes[kind]).sum(),
        Tally::OrbitedCultureNodes => own().filter(|it| is_orbited(it.id)).map(|it| it.nodes.culture).sum(),
        Tally::RichSystems(_) => tally(own().filter_map(|it| income::node_payment(state, by, it).choice)),
        Tally::Doubled(kind) => {
            let ledger = income::ledger(state, by);
            let is_doubling = |rule| income::doubling_fleets(state, by).any(|it| it.0.rule() == rule);
            ledger.iter().filter(|it| is_doubling(it.item.rule)).map(|it| it.item.resources[kind]).sum()
        }
        Tally::QuietCultureSystems => tally(own().filter(|it| {
            income::node_payment(state, by, it).item.resources.culture > 0 && income::is_quiet(state, it.id)
        })),
        Tally::TradingPosts => income::trading_posts(state, by),
        Tally::OrbitedBy(rival) => income::systems_orbited_by(state, by, rival),
        Tally::IndependentsWithAgent => {
            counting(Basis::IndependentWithAgent).map_or(0, |source| independents_with_agent(state, source))
        }
        Tally::AgentsWith(rival) => granted(state, by, &EconomyRule::EnrichesAgreements)
            .map_or(0, |source| income::systems_with_agent(state, source, rival)),
        Tally::OccupiedPhenomena => victory::measured(state, by, Measure::OccupiedPhenomena, 0).1,
        Tally::OrbitedForeignSystems => victory::measured(state, by, Measure::OrbitedForeignSystems, 0).1,
    }
}

fn recounted(state: &State, player: FactionId, tally: Tally, count: u16) -> Option<Change> {
    let by = i32::from(count) - i32::from(state.tally(player, tally));
    (by != 0).then_some(Change::Tallied { player, tally, by })
}

/// Has the table vouch for everyone's tallies, or change them, before anything is paid.
pub(super) fn confirm(cx: &mut Cx<'_>) -> Flow {
    loop {
        let counts: Vec<String> = cx.playing().map(|player| in_words(cx, player)).collect();
        let text = format!("{} Are these counts right?", counts.join(" "));
        let recount = |it| (Choice::new(it, format!("Change those of the {}", cx.side_name(it))), Some(it));
        let pay = (Choice::new("yes", "Yes: pay the income"), None);
        let options = std::iter::once(pay).chain(cx.playing().map(recount)).collect();
        let prompt = Prompt::new(Side::Independent, Topic::Tallies, "6.3.2", text);
        let Some(player) = cx.choose(prompt, options)?.flatten() else { return Ok(()) };
        for tally in cx.tallies_needed(player) {
            let prompt = Prompt::new(player, Topic::Tally, "6.3.2", format!("{}?", cx.tally_name(tally)));
            let count = cx.number(prompt, 0..=Tally::MOST, cx.tally(player, tally))?;
            recounted(cx, player, tally, count).map_or(Ok(()), |change| cx.record("6.3.2", change))?;
        }
    }
}

fn in_words(state: &State, player: FactionId) -> String {
    let count = |tally| format!("{} {}", state.tally_name(tally), state.tally(player, tally));
    let counts: Vec<String> = state.tallies_needed(player).into_iter().map(count).collect();
    format!("{}: {}.", state.side_name(player), counts.join(", "))
}

/// Names the cards that act in this Stage on where the pieces stand, and that no tally covers.
pub(super) fn point_out_unseen_cards(cx: &mut Cx<'_>, by: FactionId) -> Flow {
    let is_unseen = |card: &&Card| {
        card.hooks.iter().any(|it| matches!(it, Hook::GrowsInRecharge | Hook::InterceptResearch))
            || card
                .economy
                .iter()
                .any(|it| matches!(it, EconomyRule::Plunders | EconomyRule::AgentWhenAgreementPays(_)))
    };
    let cards: Vec<String> = cx.peek(|state| {
        let all = state.cards_in_force(by).chain(state.catalogue.cards_of(by, CardKind::Fleet));
        all.filter(is_unseen).map(Card::title).collect()
    });
    if cards.is_empty() {
        return Ok(());
    }
    cx.note("6.3.2.3", format!("{}: any effect of {} is by hand.", cx.side_name(by), words::list(&cards)))
}
