//! The chance of each outcome of a battle, an Invasion, a Hegemony attempt or a Hazard.

mod answered;
mod dice;
mod grid;
mod rerolls;
mod sampler;
mod single_throw;
mod small_print;
mod solver;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};
use small_print::Part;

use super::battle::{allies_around, usual_battle, usual_battle_beside};
use super::engagement::Engage;
use super::force::{Fall, Force};
use super::model::{Combat, Role};
use super::view::Fight;
use crate::chapters::{Action, Order};
use crate::state::{Counter, State};
use crate::vocabulary::{Sector, Side, words};

const NO_ALLIES: &str = "No Allies are called in.";

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "title_case")]
#[non_exhaustive]
pub enum Contest {
    SpaceBattle,
    Invasion,
    Hegemony,
    Hazard,
}

/// `attacker`, `defender`, `both` and `neither` add up to 1.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Odds {
    pub contest: Contest,
    /// The attacker wins, takes or Reclaims the planet, or has a Ship left after the Hazard.
    pub attacker: f64,
    pub defender: f64,
    /// Both sides are destroyed.
    pub both: f64,
    /// Nobody wins: a stalemate, or Total Annihilation.
    pub neither: f64,
    /// The results in the words of this kind of contest. These add up to 1 too.
    pub endings: Vec<Ending>,
    /// Ships expected to be lost, with a Cube as one.
    pub attacker_losses: f64,
    /// The same, or for a planet the Structures expected to be destroyed.
    pub defender_losses: f64,
    /// For the attacker and the defender, the chance of losing each number of those pieces, from none.
    pub loss_chances: [Vec<f64>; 2],
    /// None if the odds are exact. If sampled, each chance is within this of the truth 19 times in 20.
    pub margin: Option<f64>,
    /// The choices assumed, and the cards and rules that are counted.
    pub assumptions: Vec<String>,
    /// The effects not counted.
    pub left_out: Vec<String>,
    /// In a Dominion War, the odds if another Command calls in the Allies who are in range.
    pub with_allies: Option<Box<Odds>>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Ending {
    /// Stable, for scripts.
    pub key: &'static str,
    pub label: String,
    pub chance: f64,
}

/// How a Combat ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum End {
    Attacker,
    Defender,
    Both,
    Stalemate,
    Annihilation,
}

/// Endings and losses, weighted by their chance.
#[derive(Clone, Debug, Default)]
struct Outcomes {
    ends: [f64; 5],
    /// For each side, the chance of each number of losses.
    losses: [Vec<f64>; 2],
}

impl Outcomes {
    fn add(&mut self, start: &Combat, end: &Combat, chance: f64) {
        let [attack, defence] = &end.forces;
        let is_conquest = end.is_reclaiming() || end.has_borg(Role::Attack);
        let how = match (attack.is_beaten(), defence.is_beaten(), defence.fall) {
            (true, _, Some(_)) if end.has_borg(Role::Attack) => End::Both,
            (_, _, Some(Fall::Razed)) if !is_conquest => End::Annihilation,
            (_, _, Some(_)) | (false, true, _) => End::Attacker,
            (true, true, _) => End::Both,
            (true, false, _) => End::Defender,
            (false, false, _) => End::Stalemate,
        };
        self.ends[how as usize] += chance;
        let kept = |force: &Force| force.pieces().saturating_add(force.withdrawn);
        for role in Role::BOTH {
            let brought = kept(&start.forces[role]);
            self.losses[role].resize(usize::from(brought) + 1, 0.0);
            self.losses[role][usize::from(brought.saturating_sub(kept(&end.forces[role])))] += chance;
        }
    }
}

/// The mean of a count, from the chance of each value.
fn expected(chances: &[f64]) -> f64 {
    chances.iter().zip(0..).map(|(chance, count)| chance * f64::from(count)).sum()
}

/// How long odds may take to work out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    /// Less than a frame or two. What would take longer has no odds.
    Quick,
    /// About a second.
    Full,
}

impl Effort {
    fn combat_odds(self, state: &State, combat: &Combat) -> Option<Odds> {
        match self {
            Self::Quick => Some(odds_of(state, combat, solve(state, combat, solver::QUICK_WORK)?, None)),
            Self::Full => Some(combat_odds(state, combat, solver::MOST_WORK)),
        }
    }
}

impl State {
    /// The odds of an order, legal or not, if it is a battle, an Invasion, Hegemony or a move into a Hazard.
    pub fn odds(&self, order: &Order) -> Option<Odds> {
        self.odds_within(order, Effort::Full)
    }

    pub fn odds_within(&self, order: &Order, effort: Effort) -> Option<Odds> {
        let (odds, unchecked) = self.resting_on(|state| order_odds(state, order, effort));
        let mut odds = odds?;
        if !unchecked.is_empty() {
            odds.assumptions.push("Values that are due to be checked are as recorded.".to_owned());
        }
        Some(odds)
    }
}

fn order_odds(state: &State, order: &Order, effort: Effort) -> Option<Odds> {
    let beside = |allies: Vec<(Side, Sector)>| {
        let can_pay = || state.counter(order.by, Counter::Commands) > order.price(state).commands;
        (!allies.is_empty() && can_pay()).then_some(allies)
    };
    let (alone, joined) = match &order.action {
        Action::Battle(battle) => {
            let allies = beside(allies_around(state, order.by, battle.at));
            let joined = allies.map(|allies| usual_battle_beside(state, order.by, battle.at, allies));
            (usual_battle(state, order.by, battle.at), joined)
        }
        Action::Invade(invade) => {
            let alone = invade.combat(state, order.by);
            let allies = beside(invade.allies(state, order.by, &alone));
            (alone, allies.map(|allies| invade.combat_beside(state, order.by, allies)))
        }
        Action::Engage(engage) => return staged_odds(state, engage, effort),
        Action::Hegemony(it) => return single_throw::hegemony_odds(state, order.by, it.at, &[]),
        _ => return single_throw::hazard_odds(state, order),
    };
    let mut odds = (!alone.is_over()).then(|| effort.combat_odds(state, &alone))??;
    odds.assumptions.extend(small_print::bystanders(state, &alone));
    if let Some(joined) = joined {
        odds.assumptions.push(NO_ALLIES.to_owned());
        odds.with_allies = Some(Box::new(effort.combat_odds(state, &joined)?));
    }
    Some(odds)
}

fn staged_odds(game: &State, engage: &Engage, effort: Effort) -> Option<Odds> {
    engage.check_sides(game).ok()?;
    let stage = engage.stage(game);
    match engage.contest {
        Contest::SpaceBattle | Contest::Invasion => effort.combat_odds(&stage, &engage.combat(&stage)),
        Contest::Hegemony | Contest::Hazard => order_odds(&stage, &engage.order()?, effort),
    }
}

impl Fight {
    /// The odds from the start of [`Fight::round`]. `state` is the game's present position.
    pub fn odds(&self, state: &State, effort: Effort) -> Option<Odds> {
        let state = self.stage.as_deref().unwrap_or(state);
        let mut odds = state.peek(|state| effort.combat_odds(state, &self.checkpoint))?;
        odds.assumptions.insert(0, format!("Counted from the start of round {}.", self.round));
        Some(odds)
    }
}

/// Sampled if solving takes more than `most_work`, or if an optional card is played.
fn combat_odds(state: &State, combat: &Combat, most_work: usize) -> Odds {
    let exact = solve(state, combat, most_work);
    let (tally, margin) = exact.map_or_else(|| sampler::sample(state, combat), |tally| (tally, None));
    odds_of(state, combat, tally, margin)
}

fn solve(state: &State, combat: &Combat, most_work: usize) -> Option<Outcomes> {
    let mut solved = combat.clone();
    solved.terms.edges.retain(|edge| Part::of(state, combat, edge) != Part::Refused);
    let is_solvable = combat.terms.edges.iter().all(|it| Part::of(state, combat, it) != Part::Played);
    is_solvable.then(|| solver::solve(state, &solved, most_work)).flatten()
}

fn odds_of(state: &State, combat: &Combat, tally: Outcomes, margin: Option<f64>) -> Odds {
    let [attacker, defender, both, stalemate, annihilation] = tally.ends;
    Odds {
        contest: if combat.is_invasion { Contest::Invasion } else { Contest::SpaceBattle },
        attacker,
        defender,
        both,
        neither: stalemate + annihilation,
        endings: endings(state, combat, &tally),
        attacker_losses: expected(&tally.losses[Role::Attack]),
        defender_losses: expected(&tally.losses[Role::Defence]),
        loss_chances: tally.losses,
        margin,
        assumptions: small_print::assumptions(state, combat),
        left_out: small_print::left_out(state, combat),
        with_allies: None,
    }
}

fn endings(state: &State, combat: &Combat, tally: &Outcomes) -> Vec<Ending> {
    let wins = |role: Role| {
        let names: Vec<&str> = combat.members[role].iter().map(|&side| state.side_name(side)).collect();
        format!("{} win", words::list(&names))
    };
    let plain = |labels: [(&'static str, &str); 2]| labels.map(|(key, label)| (key, label.to_owned()));
    let repelled = ("repelled", "Invasion repelled");
    let [success, failure] = match combat.is_invasion {
        false => [("attacker", wins(Role::Attack)), ("defender", wins(Role::Defence))],
        true if combat.is_reclaiming() => plain([("reclaimed", "World Reclaimed"), repelled]),
        true if combat.has_borg(Role::Attack) => {
            plain([("assimilated", "Assimilated"), ("repelled", "Cube destroyed")])
        }
        true => plain([("captured", "Successful Invasion"), repelled]),
    };
    let [both, stalemate] = plain([("both", "Both destroyed"), ("stalemate", "No winner")]);
    let all = [success, failure, both, stalemate, ("annihilation", "Total Annihilation".to_owned())];
    let all = all.into_iter().zip(tally.ends).enumerate().filter(|(index, it)| *index < 2 || it.1 > 0.0);
    all.map(|(_, ((key, label), chance))| Ending { key, label, chance }).collect()
}
