//! "May I?": the orders that a few words describe, each judged without being carried out.

use std::collections::BTreeSet;

use viewscreen_engine::{Action, FactionId, Order, Sector, State, SystemId, Verdict};
use viewscreen_search::narrow;

use super::offers::{Offer, far_fetched};

const MOST_OFFERS: usize = 24;
/// With a System's name, any of these asks whether a lane fits there.
const LANE_WORDS: &str = "space lane length 2 3 4 sectors fit lay test try connect";

#[derive(Default)]
pub struct MayI {
    /// What the table seems to allow comes first.
    pub offers: Vec<Offer>,
    /// False if no order has all of the words, so that these are only the nearest.
    pub has_every_word: bool,
    /// The Systems at which the words ask whether a lane fits.
    pub lanes_from: Vec<SystemId>,
}

impl MayI {
    /// Any order of one player. With nothing typed, one of each kind shows what can be asked.
    ///
    /// `likeliest` is the position as [`Assist::likeliest`](crate::assist::Assist::likeliest) guesses it.
    pub fn anything(state: &State, likeliest: &State, by: FactionId, typed: &str) -> Self {
        let mut orders = orders(state, likeliest, by, typed);
        if typed.trim().is_empty() {
            let mut kinds = BTreeSet::new();
            orders.retain(|order| kinds.insert(order.action.name()));
        }
        let systems = state.systems().map(|it| it.id);
        let mut lanes_from = narrow(typed, systems, |it| format!("{LANE_WORDS} {it}")).exact();
        lanes_from.sort_by_key(|&it| state.ships_in(by, it) == 0);
        Self { lanes_from, ..Self::among(state, orders, typed) }
    }

    fn among(state: &State, orders: Vec<Order>, typed: &str) -> Self {
        let found = narrow(typed, orders, |order| words_for(state, order));
        let offers = found.items.into_iter().take(MOST_OFFERS).map(|order| Offer::of(state, order));
        Self { offers: offers.collect(), has_every_word: found.has_every_word, lanes_from: Vec::new() }
    }
}

/// What the player seems free to do, then the rest of what they could ask about.
fn orders(state: &State, likeliest: &State, by: FactionId, typed: &str) -> Vec<Order> {
    let mut orders = likeliest.legal_orders(by);
    let unlisted = far_fetched(state, by).filter(|_| !typed.trim().is_empty());
    for order in state.candidates(by).into_iter().chain(unlisted) {
        if !orders.contains(&order) {
            orders.push(order);
        }
    }
    orders.retain(|order| !order.is_for_table(state));
    // Of those refused, the one with the fewest other words is the likeliest to have been meant.
    let wordiness = |order: &Order| order.label(state).split(' ').count();
    orders.sort_by_cached_key(|it| matches!(state.judge(it), Verdict::Illegal(_)).then(|| wordiness(it)));
    orders
}

/// Its label, and what else players call it and those whom it is aimed at.
fn words_for(state: &State, order: &Order) -> String {
    let others = match order.action {
        Action::Battle(ref it) => ships_of_rivals(state, order.by, it.at),
        Action::Invade(ref it) => format!("attack capture take planet {}", holder(state, it.at)),
        Action::Hegemony(ref it) => format!("capture take flip planet {}", holder(state, it.at)),
        Action::Colonise(_) => "build claim take planet".to_owned(),
        Action::CommissionFleet(_) | Action::CommissionStarbase(_) => "build make place".to_owned(),
        Action::Launch(_) => "start research new project advancement".to_owned(),
        Action::Commit(_) => "put spend project advancement".to_owned(),
        Action::Upgrade(_) | Action::Ascend(_) => "buy raise".to_owned(),
        Action::Impulse(_) | Action::EnterWarp(_) | Action::ExitWarp(_) => "move go".to_owned(),
        Action::Trade(_) => "trade agreement".to_owned(),
        _ => String::new(),
    };
    format!("{} {} {others}", order.label(state), order.action.name())
}

fn ships_of_rivals(state: &State, by: FactionId, at: Sector) -> String {
    let owners = state.owners_in(at).into_iter().filter(|&it| it != by).map(|it| state.side_name(it));
    let has_fleet = state.groups().any(|(it, _)| it.at == at && it.owner != by && it.fleet.is_some());
    let pieces = [state.has_cube(at).then_some("Borg Cube"), has_fleet.then_some("Fleet")];
    Vec::from_iter(owners.chain(pieces.into_iter().flatten())).join(" ")
}

fn holder(state: &State, at: SystemId) -> &str {
    match state.system(at) {
        Some(system) if system.spire.is_some() => "Borg World Spire",
        Some(system) if system.is_independent() => "Independent Civilisation",
        system => system.and_then(|it| it.control).map_or("", |it| state.side_name(it)),
    }
}
