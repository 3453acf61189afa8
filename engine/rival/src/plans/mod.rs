//! The Command Phase: named plans, each a few orders long, and a search for the best set of them.

mod assault;
mod errands;
mod expansion;
mod search;
mod stations;
mod units;

use assault::Assault;
use units::Unit;
use viewscreen_engine::{Action, Group, Order, Sector};

use crate::outlook::Outlook;
use crate::rival::Decision;

/// How many attacks get the engine's exact odds before one order is chosen.
const MOST_EXACT_ODDS: usize = 6;
/// The share of a plan's gain that is credited to beginning it a turn early.
const HEAD_START_SHARE: f64 = 0.3;
/// What the Commands that a head start saves are likely to be worth in the next turn.
const HEAD_START_GAIN: f64 = 0.7;
const LEAST_POST_WORTH: f64 = 0.25;

#[derive(Clone, Debug)]
struct Plan {
    /// Its first order. The rest are found again from the position that this leads to.
    order: Order,
    why: String,
    commands: u16,
    culture: u16,
    gain: f64,
    /// The Ships that it takes up.
    ships: Option<(Group, u16)>,
    /// No two plans in a set have the same one.
    target: Option<Sector>,
    /// Whether it is finished only in a later turn.
    is_head_start: bool,
    explores: bool,
    /// The attack, while its gain rests on rough odds.
    assault: Option<Box<Assault>>,
}

impl Plan {
    fn new(order: Order, commands: u16, gain: f64, why: String) -> Self {
        let (ships, target, is_head_start, explores) = (None, None, false, false);
        Self { order, why, commands, culture: 0, gain, ships, target, is_head_start, explores, assault: None }
    }

    fn rate(&self) -> f64 {
        self.gain / f64::from(self.commands).max(0.1)
    }

    /// Whether its Ships already wait, at Warp or on the spot, to do as much as another's would.
    fn forestalls(&self, other: &Self) -> bool {
        let waits =
            |plan: &Self| plan.is_on_the_spot() || plan.ships.is_some_and(|(group, _)| group.is_at_warp());
        let is_as_good = self.commands <= other.commands && self.gain >= 0.9 * other.gain;
        waits(self) && !waits(other) && self.target == other.target && !other.explores && is_as_good
    }

    /// Whether its Ships are already at the planet to be taken, and so are free to go on afterwards.
    fn is_on_the_spot(&self) -> bool {
        matches!(self.order.action, Action::Invade(_) | Action::Hegemony(_))
    }

    /// Its first step alone. A Ship left at Warp gains a token in the Recharge Stage (6.3.3.3).
    fn head_start(&self, command_total: u16) -> Option<Self> {
        let is_too_long = self.commands > command_total;
        let commands = match self.order.action {
            Action::EnterWarp(_) => 1,
            Action::AddWarp(_) | Action::ExitWarp(_) | Action::Impulse(_) if is_too_long => 1,
            Action::Reinforce(_) | Action::CommissionFleet(_) if is_too_long => 2,
            _ => return None,
        };
        let share = self.gain
            * HEAD_START_SHARE
            * 0.8_f64.powi(self.commands.saturating_sub(command_total + 2).into());
        let gain = if is_too_long { share } else { share.min(HEAD_START_GAIN) };
        let why = format!("Gets a head start. {}", self.why);
        Some(Self { why, commands, culture: 0, gain, is_head_start: true, ..self.clone() })
    }
}

impl Outlook<'_> {
    /// The first order of the best plan, if any is worth the moving of a piece.
    pub(crate) fn command(&self) -> Option<Decision> {
        let mut plans = self.errands();
        if self.commands > 0 {
            let units: Vec<Unit> = self.units();
            plans.extend(self.moves_to_stations(&units));
            plans.extend(self.explorations(&units));
            plans.extend(self.assaults(&units));
        }
        let mut exact_odds_left = MOST_EXACT_ODDS;
        loop {
            let (index, first) = self.first_of_best_set(&plans)?;
            let plan = plans.swap_remove(index);
            match plan.assault.as_deref() {
                _ if !self.state.allows(&plan.order) => {}
                None => return Some(Decision { order: first.order, why: first.why }),
                Some(assault) if exact_odds_left > 0 => {
                    exact_odds_left -= 1;
                    plans.extend(self.with_exact_odds(assault));
                }
                Some(_) => {}
            }
        }
    }

    /// Which plan to begin, and in what form.
    fn first_of_best_set(&self, plans: &[Plan]) -> Option<(usize, Plan)> {
        let command_total = self.state.command_total(self.me).min(self.habits.most_commands);
        let mut options: Vec<(usize, Plan)> = Vec::new();
        for (index, plan) in plans.iter().enumerate().filter(|(_, plan)| plan.gain > 0.0) {
            let may_prepare = (self.habits.thinks_ahead || plan.commands > command_total)
                && !self.leaves_post(plan)
                && !plans.iter().any(|other| other.forestalls(plan));
            let early = plan.head_start(command_total).filter(|_| may_prepare && self.horizon > 0.0);
            let whole =
                (plan.commands <= self.commands && plan.culture <= self.purse.culture).then(|| plan.clone());
            for mut option in whole.into_iter().chain(early) {
                option.gain -= self.habits.least_gain * f64::from(option.commands);
                options.extend(
                    (option.gain > 0.0 && option.commands <= self.commands).then_some((index, option)),
                );
            }
        }
        options.sort_by(|a, b| b.1.rate().total_cmp(&a.1.rate()));
        let ranked: Vec<&Plan> = options.iter().map(|it| &it.1).collect();
        let best = search::best_set(self, &ranked);
        // What is under way is finished first, so that players move one piece at a time.
        let is_under_way =
            |plan: &Plan| plan.ships.is_some_and(|(group, _)| self.has_just_entered_warp(group));
        let precedence = |plan: &Plan| (plan.is_head_start, !plan.is_on_the_spot(), !is_under_way(plan));
        let first = best.into_iter().min_by_key(|&it| (precedence(ranked[it]), it))?;
        Some(options.swap_remove(first))
    }

    /// A head start would bear the whole cost of that for a part of the gain, and the Ships would only be called back.
    fn leaves_post(&self, plan: &Plan) -> bool {
        plan.ships.is_some_and(|(group, count)| match group.at {
            Sector::System(at) if !group.is_at_warp() => self.cost_of_leaving(at, count) > LEAST_POST_WORTH,
            _ => false,
        })
    }

    fn has_just_entered_warp(&self, group: Group) -> bool {
        let is_entry =
            |it: &Action| matches!(it, Action::EnterWarp(it) if (it.at, it.fleet) == (group.at, group.fleet));
        group.is_at_warp() && self.memory.this_turn(self.me).any(is_entry)
    }
}
