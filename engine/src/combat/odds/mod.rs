//! The chance of each outcome of a battle, an Invasion, a Hegemony attempt or a Hazard.

mod dice;
mod sampler;
mod single_throw;
mod solver;

use super::battle::usual_battle;
use super::force::{Fall, Force};
use super::model::{Combat, Edge, Role};
use super::offers::can_afford;
use super::view::Fight;
use super::vocabulary::Does;
use crate::{Action, Order, Standing, State, words};

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "title_case")]
#[non_exhaustive]
pub enum Contest {
    SpaceBattle,
    Invasion,
    Hegemony,
    Hazard,
}

/// `attacker`, `defender`, `both` and `neither` add up to 1.
#[derive(Clone, Debug, PartialEq)]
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
    /// None if the odds are exact. If sampled, each chance is within this of the truth 19 times in 20.
    pub margin: Option<f64>,
    /// The choices assumed.
    pub assumptions: Vec<String>,
    /// The effects not counted.
    pub left_out: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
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
struct Tally {
    ends: [f64; 5],
    losses: [f64; 2],
}

impl Tally {
    fn add(&mut self, start: &Combat, end: &Combat, chance: f64) {
        let [attack, defence] = &end.forces;
        let is_conquest: bool = end.is_reclaiming() || end.has_borg(Role::Attack);
        let how: End = match (attack.is_beaten(), defence.is_beaten(), defence.fall) {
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
            self.losses[role] +=
                chance * f64::from(kept(&start.forces[role]).saturating_sub(kept(&end.forces[role])));
        }
    }
}

impl State {
    /// The odds of an order, legal or not, if it is a battle, an Invasion, Hegemony or a move into a Hazard.
    pub fn odds(&self, order: &Order) -> Option<Odds> {
        self.peek(|state| {
            let combat: Combat = match &order.action {
                Action::Battle(battle) => usual_battle(state, order.by, battle.at),
                Action::Invade(invade) => invade.combat(state, order.by),
                Action::Hegemony(it) => return Some(single_throw::hegemony_odds(state, order.by, it.at)),
                _ => return single_throw::hazard_odds(state, order),
            };
            (!combat.is_over()).then(|| combat_odds(state, &combat))
        })
    }
}

impl Fight {
    /// The odds from the start of [`Fight::round`]. `state` is the game's present position.
    pub fn odds(&self, state: &State) -> Odds {
        let mut odds: Odds = state.peek(|state| combat_odds(state, &self.checkpoint));
        odds.assumptions.insert(0, format!("Counted from the start of round {}.", self.round));
        odds
    }
}

fn combat_odds(state: &State, combat: &Combat) -> Odds {
    let offers = combat.terms.edges.iter().filter(|edge| edge.rule.is_optional() && can_afford(state, edge));
    let standing = |edge: &Edge| state.standing(edge.source.owner, edge.source.card);
    let (used, declined): (Vec<&Edge>, Vec<&Edge>) =
        offers.partition(|edge| standing(edge) == Standing::Always);
    let is_refused =
        |edge: &Edge| matches!(edge.rule.does, Does::Reroll(_)) && standing(edge) == Standing::Never;
    let mut solved: Combat = combat.clone();
    solved.terms.edges.retain(|edge| !is_refused(edge));
    let exact: Option<Tally> = used.is_empty().then(|| solver::solve(state, &solved)).flatten();
    let (tally, margin) = exact.map_or_else(|| sampler::sample(state, combat), |tally| (tally, None));

    let name = |edge: &&Edge| format!("{} ({})", edge.source.rule, state.side_name(edge.owner()));
    let mut assumptions: Vec<String> = assumptions(combat);
    assumptions.extend(used.iter().map(|edge| format!("{} is used whenever it is offered.", name(edge))));
    let mut left_out: Vec<String> =
        declined.iter().map(|edge| format!("{}, which is optional.", name(edge))).collect();
    left_out.extend(omissions(state, combat));
    let [attacker, defender, both, stalemate, annihilation] = tally.ends;
    Odds {
        contest: if combat.is_invasion { Contest::Invasion } else { Contest::SpaceBattle },
        attacker,
        defender,
        both,
        neither: stalemate + annihilation,
        endings: endings(state, combat, &tally),
        attacker_losses: tally.losses[Role::Attack],
        defender_losses: tally.losses[Role::Defence],
        margin,
        assumptions,
        left_out,
    }
}

fn endings(state: &State, combat: &Combat, tally: &Tally) -> Vec<Ending> {
    let wins = |role: Role| {
        let names: Vec<&str> = combat.members[role].iter().map(|&side| state.side_name(side)).collect();
        format!("{} win", words::list(&names))
    };
    let plain = |labels: [(&'static str, &str); 2]| labels.map(|(key, label)| (key, label.to_owned()));
    let repelled: (&str, &str) = ("repelled", "Invasion repelled");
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

fn assumptions(combat: &Combat) -> Vec<String> {
    let has_choice = |role: Role| {
        !combat.is_planet(role) && combat.forces[role].units().filter(|it| it.piece.is_ship()).count() > 1
    };
    let has_rerolls: bool = combat.edges().any(|edge| matches!(edge.rule.does, Does::Reroll(_)));
    let is_divided = |role: Role| {
        let pools = combat.pools(role, |_| true);
        pools.len() < combat.divide_evenly(role, pools).len()
    };
    let all = [
        (!combat.is_invasion, "Nobody Retreats unless they must."),
        (combat.is_invasion, "Nobody Retreats or Surrenders."),
        (has_rerolls, "Every free Re-Roll is used on misses."),
        (
            Role::BOTH.into_iter().any(is_divided),
            "Dice are divided between targets in proportion to their Ships.",
        ),
        (
            Role::BOTH.into_iter().any(has_choice),
            "Hits fall on Fleets first, but on loose Ships first where their owner places them.",
        ),
        (
            combat.is_invasion && !combat.is_reclaiming(),
            "Production Nodes are destroyed first, then Research, then Culture.",
        ),
    ];
    all.into_iter().filter(|it| it.0).map(|it| it.1.to_owned()).collect()
}

fn omissions(state: &State, combat: &Combat) -> Vec<String> {
    let players = combat.members.iter().flatten().filter_map(|side| side.player());
    let unread = players.flat_map(|it| state.sources(it)).filter(|(_, card)| !card.is_automated());
    let mut omissions: Vec<String> =
        unread.map(|(_, card)| format!("{}, which is resolved by hand.", card.title())).collect();
    if let Some(at) = combat.at.system().filter(|_| combat.is_invasion && combat.lent_die.is_none()) {
        omissions.extend(
            super::muster::lenders(state, at).iter().map(|it| format!("{}, which is optional.", it.rule)),
        );
    }
    if combat.cube().is_some() && !combat.is_invasion {
        omissions.push("Hazards met in a forced Retreat.".to_owned());
    }
    omissions
}

#[cfg(test)]
mod tests;
