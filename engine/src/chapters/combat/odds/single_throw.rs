//! The odds of what one throw decides: Hegemony and Hazards.

use super::small_print::by_hand;
use super::{Contest, Ending, Odds};
use crate::chapters::economy::{HegemonyContest, add_die};
use crate::chapters::{Action, Order, movement};
use crate::state::State;
use crate::vocabulary::{FactionId, Rule, SystemId};

fn odds(contest: Contest, success: f64, endings: &[(&'static str, &str, f64)]) -> Odds {
    let ending =
        |&(key, label, chance): &(&'static str, &str, f64)| Ending { key, label: label.to_owned(), chance };
    Odds {
        contest,
        attacker: success,
        defender: 1.0 - success,
        both: 0.0,
        neither: 0.0,
        endings: endings.iter().map(ending).collect(),
        attacker_losses: 0.0,
        defender_losses: 0.0,
        loss_chances: Default::default(),
        margin: None,
        assumptions: Vec::new(),
        left_out: Vec::new(),
        with_allies: None,
    }
}

/// `bought` is what each card has been paid to add to the roll.
pub(super) fn hegemony_odds(
    state: &State,
    by: FactionId,
    at: SystemId,
    bought: &[(Rule, u16)],
) -> Option<Odds> {
    let system = state.system(at)?;
    let mut contest = HegemonyContest::of(state, by, system);
    for &(rule, count) in bought {
        contest.bonus.add(rule, count);
        contest.bargains.retain(|it| it.source.rule != rule);
    }
    let chance = contest.chance();
    let endings = [("success", "Hegemony succeeds", chance), ("failure", "Hegemony fails", 1.0 - chance)];
    let mut odds = odds(Contest::Hegemony, chance, &endings);
    let (resistance, bonus) = (contest.resistance.working(), contest.bonus.working());
    odds.assumptions.push(format!("The roll adds {bonus}, and has to beat Resistance {resistance}."));
    odds.assumptions
        .extend(system.control.map(|it| format!("The {} do not Surrender.", state.side_name(it))));
    odds.assumptions.extend(contest.reroll.map(|source| format!("{} Re-Rolls a failure.", source.rule)));
    if let Some(volley) = contest.volley {
        odds.attacker_losses = volley.expected_losses();
        odds.assumptions
            .push(format!("{} fires first, and Hits on {}+.", volley.source.rule, volley.hits_on));
    }
    odds.left_out.extend(contest.bargains.iter().map(|it| format!("{}, which is optional.", it.source.rule)));
    odds.left_out.extend(by_hand(state, std::iter::once(by).chain(system.control)));
    Some(odds)
}

pub(super) fn hazard_odds(state: &State, order: &Order) -> Option<Odds> {
    let risk = movement::hazard_risk(state, order)?;
    let (mut none, mut all, mut losses): (f64, f64, f64) = (1.0, 1.0, 0.0);
    let mut by_losses: Vec<f64> = vec![1.0];
    for (ships, dice, each) in risk.groups {
        by_losses.resize(by_losses.len() + usize::from(ships), 0.0);
        (0..dice).for_each(|_| add_die(&mut by_losses, each));
        none *= (1.0 - each).powi(dice.into());
        all *= if dice < ships { 0.0 } else { each.powi(dice.into()) };
        losses += f64::from(dice) * each;
    }
    let endings = [
        ("unharmed", "No Ship is lost", none),
        ("some_lost", "Some Ships are lost", (1.0 - none - all).max(0.0)),
        ("all_lost", "Every Ship is lost", all),
    ];
    let mut odds = odds(Contest::Hazard, 1.0 - all, &endings);
    (odds.attacker_losses, odds.assumptions) = (losses, risk.working);
    odds.loss_chances[0] = by_losses;
    if !matches!(order.action, Action::Brave(_)) {
        odds.assumptions.push("The move ends there, and no Ships join or leave on the way.".to_owned());
    }
    odds.left_out.extend(risk.mines.map(|rule| format!("{rule}, which strikes first.")));
    if state.system(risk.at).is_some_and(|it| it.unexplored && it.is_planet()) {
        odds.left_out.push("The Exploration card that is still to be drawn.".to_owned());
    }
    odds.left_out.extend(by_hand(state, std::iter::once(order.by)));
    Some(odds)
}
