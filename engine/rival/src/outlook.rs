//! One seat's reading of the position, from which every choice is made. Worth is counted in Culture.

use std::cell::OnceCell;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use viewscreen_engine::card_rules::{EconomyRule, Measure};
use viewscreen_engine::{
    Action, Change, Counter, FactionId, Group, Mode, Order, Resource, Resources, Skill, State, System,
    SystemId, Tracked,
};

use crate::chart::Distances;
use crate::danger::Danger;
use crate::habits::Habits;
use crate::memory::Memory;
use crate::race::{Runner, culture_rate};

pub(crate) struct Outlook<'a> {
    /// With no secret in it but the seat's own.
    pub(crate) state: State,
    pub(crate) me: FactionId,
    pub(crate) habits: Habits,
    /// From 1 down towards 0, as a Dominion War drags on.
    pub(crate) patience: f64,
    pub(crate) memory: &'a Memory,
    pub(crate) own: Runner,
    pub(crate) rivals: Vec<Runner>,
    /// How many more times it expects to be paid.
    pub(crate) horizon: f64,
    pub(crate) purse: Resources,
    pub(crate) commands: u16,
    /// The Sites that it Controls and has yet to build on. Open ones count as Culture.
    pub(crate) backlog: Resources,
    pub(crate) rules: Vec<EconomyRule>,
    prices: [f64; 3],
    dangers: OnceCell<Vec<Danger>>,
    from_own_systems: OnceCell<Distances>,
    unhurried: OnceCell<State>,
    everywhere: OnceCell<State>,
}

impl<'a> Outlook<'a> {
    pub(crate) fn new(real: &State, memory: &'a Memory, me: FactionId, skill: Skill) -> Self {
        let (state, mut habits) = (real.seen_from(me), Habits::of(skill));
        let patience = patience(&state);
        habits.caution *= patience;
        let own = Runner::of(&state, me);
        let rivals: Vec<Runner> = state.rivals(me).into_iter().map(|it| Runner::of(&state, it)).collect();
        // A leader can be held up, so there is some point in building for a little longer than they need.
        let soonest = rivals.iter().map(|it| it.rounds + 3.0).fold(own.rounds, f64::min);
        let left = state.counter(me, Counter::Commands);
        let free_sites = |system: &System| {
            let typed = system.disc.sites.typed - system.nodes;
            let free = system.disc.sites.total().saturating_sub(system.nodes.total());
            typed + Resource::Culture.times(free.saturating_sub(typed.total()))
        };
        Self {
            horizon: soonest.min(habits.foresight_rounds),
            purse: state.reserves(me),
            commands: left
                .min(habits.most_commands.saturating_sub(state.command_total(me).saturating_sub(left))),
            backlog: state.controlled_by(me).map(free_sites).sum(),
            rules: state.cards_in_force(me).flat_map(|card| card.economy.clone()).collect(),
            prices: prices(&state, &own),
            dangers: OnceCell::new(),
            from_own_systems: OnceCell::new(),
            unhurried: OnceCell::new(),
            everywhere: OnceCell::new(),
            state,
            me,
            habits,
            patience,
            memory,
            own,
            rivals,
        }
    }

    pub(crate) fn order(&self, action: impl Into<Action>) -> Order {
        Order::new(self.me, action)
    }

    pub(crate) fn has_rule(&self, rule: &EconomyRule) -> bool {
        self.rules.contains(rule)
    }

    pub(crate) fn price(&self, kind: Resource) -> f64 {
        self.prices[kind as usize]
    }

    pub(crate) fn priced(&self, resources: Resources) -> f64 {
        resources.kinds().map(|kind| self.price(kind) * f64::from(resources[kind])).sum()
    }

    pub(crate) fn runner(&self, faction: FactionId) -> Option<&Runner> {
        self.rivals.iter().find(|it| it.faction == faction)
    }

    /// The Rival who is set to win first and soon, and so has to be stopped.
    pub(crate) fn leader(&self) -> Option<&Runner> {
        let others = self.rivals.iter().filter(|it| !self.state.are_allied(self.me, it.faction));
        let first = others.min_by(|a, b| a.rounds.total_cmp(&b.rounds))?;
        (self.habits.watches_leader && first.rounds <= self.own.rounds.min(3.0)).then_some(first)
    }

    /// A gain as this level judges it. The error holds for a round, so that a plan once begun is finished.
    pub(crate) fn judged(&self, gain: f64, subject: &str) -> f64 {
        let letters = subject.bytes().chain(self.me.as_str().bytes());
        let seed = letters
            .fold(u64::from(self.state.round()), |sum, it| sum.wrapping_mul(31).wrapping_add(it.into()));
        gain * (1.0
            + self.habits.misjudgement * Xoshiro256PlusPlus::seed_from_u64(seed).random_range(-1.0..1.0))
    }

    pub(crate) fn dangers(&self) -> &[Danger] {
        self.dangers.get_or_init(|| {
            let danger = |it| Danger::to(&self.state, self.memory, self.me, it, self.own.is_about_to_win());
            self.state.controlled_by(self.me).map(danger).collect()
        })
    }

    pub(crate) fn danger_to(&self, at: SystemId) -> Option<&Danger> {
        self.dangers().iter().find(|danger| danger.at == at)
    }

    /// How many lanes a System is from its nearest own System or Ship, if they are Connected.
    pub(crate) fn lanes_to(&self, system: SystemId) -> Option<u16> {
        let state = &self.state;
        let distances = self.from_own_systems.get_or_init(|| {
            let ships = state.groups_of(self.me).flat_map(|(group, _)| state.systems_touching(group.at));
            Distances::from(state, state.controlled_by(self.me).map(|it| it.id).chain(ships))
        });
        distances.of(state, system)
    }

    /// The position with no Phases or prices, for asking the rules what could be done some time.
    pub(crate) fn unhurried(&self) -> &State {
        self.unhurried.get_or_init(|| {
            let mut config = self.state.config().clone();
            (config.mode, config.untracked) = (Mode::Assist, [Tracked::Resources, Tracked::TurnOrder].into());
            self.state.after(&[Change::Configured(Box::new(config))])
        })
    }

    /// The same with one of its Ships alone in each System, for asking what a Ship could do there.
    pub(crate) fn everywhere(&self) -> &State {
        self.everywhere.get_or_init(|| {
            let state = self.unhurried();
            let ships = state.groups().map(|(group, count)| Change::ShipsRemoved { group, count });
            let cubes = state.cubes().map(|at| Change::CubeRemoved { at });
            let own = state
                .systems()
                .map(|it| Change::ShipsPlaced { group: Group::loose(self.me, it.id), count: 1 });
            state.after(&ships.chain(cubes).chain(own).collect::<Vec<Change>>())
        })
    }
}

/// Only Conquest ends a war, so Alliances that both guard their Home Systems would sit there all night.
fn patience(state: &State) -> f64 {
    const PATIENT_ROUNDS: u16 = 12;
    let rounds_over =
        if state.config().dominion_war { state.round().saturating_sub(PATIENT_ROUNDS) } else { 0 };
    0.85_f64.powi(rounds_over.into()).max(0.1)
}

/// Production and Research are worth less the more there is of them.
fn prices(state: &State, own: &Runner) -> [f64; 3] {
    let purse = state.reserves(own.faction);
    let plenty = |kind: Resource| f64::from(own.income[kind]) + f64::from(purse[kind]) / 4.0;
    let production = 1.3 / (1.0 + 0.35 * plenty(Resource::Production));
    let research = 0.7 / (1.0 + 0.4 * plenty(Resource::Research));
    match (own.aim.0, culture_rate(state, own.faction)) {
        (Measure::Ascendancy, Some(rate)) => [0.6, research, 0.62 * rate],
        (Measure::Ascendancy, None) => [production, research, 1.0],
        (Measure::WarpIcons | Measure::Upgrades | Measure::ResearchNodes, _) => [production, 0.8, 0.6],
        _ => [production, research, 0.7],
    }
}
