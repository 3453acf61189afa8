//! How soon each player is likely to win.

use viewscreen_engine::card_rules::{EconomyRule, Measure};
use viewscreen_engine::{Ascend, FactionId, IncomeItem, Order, Resources, State, Victory};

/// Stands for a victory that is not in sight.
const FAR_ROUNDS: f64 = 30.0;
/// What a growing Faction adds to its Culture income in a round.
const CULTURE_GROWTH: f64 = 0.4;
/// An investment no longer pays within this many rounds.
const HOME_STRETCH_ROUNDS: f64 = 3.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Runner {
    pub(crate) faction: FactionId,
    pub(crate) income: Resources,
    /// The Recharge Stages that they still need. With none, they win in this round.
    pub(crate) rounds: f64,
    /// What their nearest victory counts, and how much of it they need in all.
    pub(crate) aim: (Measure, u16),
    pub(crate) homes_short: Option<u16>,
}

impl Runner {
    pub(crate) fn of(state: &State, faction: FactionId) -> Self {
        let (income, progress) = (IncomeItem::net(&state.income(faction)), state.victory_progress(faction));
        let towards = |victory: Victory| progress.iter().find(|it| it.victory == victory);
        let mut goals = state.agenda_goals(faction);
        goals.extend(towards(Victory::Ascendancy).map(|it| (Measure::Ascendancy, it.have, it.need)));
        let timed = goals.into_iter().map(|(measure, have, need)| {
            (rounds_for(state, faction, income, measure, need.saturating_sub(have)), (measure, need))
        });
        let (mut rounds, aim) =
            timed.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((FAR_ROUNDS, (Measure::Ascendancy, 5)));
        let homes_short = towards(Victory::Supremacy).map(|it| it.need.saturating_sub(it.have));
        if homes_short == Some(0) {
            rounds = 0.0;
        }
        // Neither counts until the Home System is won back, or until the Alliance has made its Conquests.
        let is_unearned = towards(Victory::Alliance).is_some_and(|it| it.have < it.need.div_ceil(2));
        if is_unearned || progress.iter().any(|it| it.lacks_home) {
            rounds = rounds.max(2.0 * HOME_STRETCH_ROUNDS);
        }
        Self { faction, income, rounds, aim, homes_short }
    }

    pub(crate) fn is_about_to_win(&self) -> bool {
        self.rounds <= 1.0
    }
}

fn rounds_for(state: &State, faction: FactionId, income: Resources, measure: Measure, short: u16) -> f64 {
    let rounds_each = match measure {
        Measure::Ascendancy => return rounds_to_ascend(state, faction, income, short),
        Measure::ProductionNodes => 1.0,
        Measure::ResearchNodes => 1.5,
        Measure::CultureNodes | Measure::Systems => 1.8,
        Measure::WarpIcons => 1.7,
        Measure::Upgrades => 2.5,
        Measure::OccupiedPhenomena | Measure::OrbitedForeignSystems => 3.5,
        Measure::RivalAdvancements => FAR_ROUNDS,
    };
    (f64::from(short) * rounds_each).min(FAR_ROUNDS)
}

fn rounds_to_ascend(state: &State, faction: FactionId, income: Resources, short: u16) -> f64 {
    let bought = |production: u16| culture_rate(state, faction).map_or(0.0, |it| f64::from(production) / it);
    let (purse, price) = (state.reserves(faction), Order::new(faction, Ascend {}).price(state).resources);
    let lacking = f64::from(short * price.culture) - f64::from(purse.culture) - bought(purse.production);
    let each_round = f64::from(income.culture) + bought(income.production);
    let at_this_pace = (lacking.max(0.0) / each_round.max(0.1)).ceil();
    if at_this_pace <= HOME_STRETCH_ROUNDS {
        return at_this_pace;
    }
    let growing =
        ((each_round.powi(2) + 2.0 * CULTURE_GROWTH * lacking).sqrt() - each_round) / CULTURE_GROWTH;
    growing.max(HOME_STRETCH_ROUNDS)
}

/// The Production for which a player can buy one Culture, as often as they like.
pub(crate) fn culture_rate(state: &State, faction: FactionId) -> Option<f64> {
    state.cards_in_force(faction).flat_map(|card| &card.economy).find_map(|rule| match rule {
        EconomyRule::Terms(it) if it.gain.culture > 0 && it.cost.production > 0 && !it.exhausts => {
            Some(f64::from(it.cost.production) / f64::from(it.gain.culture))
        }
        _ => None,
    })
}
