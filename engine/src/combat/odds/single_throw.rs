//! The odds of what one throw decides: Hegemony and Hazards.

use super::{Contest, Ending, Odds};
use crate::{FactionId, Order, State, SystemId, economy, movement};

fn odds(contest: Contest, success: f64, endings: &[(&'static str, &str, f64)], assumption: &str) -> Odds {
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
        margin: None,
        assumptions: vec![assumption.to_owned()],
        left_out: Vec::new(),
    }
}

pub(super) fn hegemony_odds(state: &State, by: FactionId, at: SystemId) -> Odds {
    let chance: f64 = economy::hegemony_chance(state, by, at);
    let endings = [("success", "Hegemony succeeds", chance), ("failure", "Hegemony fails", 1.0 - chance)];
    odds(
        Contest::Hegemony,
        chance,
        &endings,
        "Nobody Surrenders or pays for a bonus, and free Re-Rolls are used.",
    )
}

pub(super) fn hazard_odds(state: &State, order: &Order) -> Option<Odds> {
    let (mut none, mut all, mut losses): (f64, f64, f64) = (1.0, 1.0, 0.0);
    for (ships, dice, each) in movement::hazard_dice(state, order)? {
        none *= (1.0 - each).powi(dice.into());
        all *= if dice < ships { 0.0 } else { each.powi(dice.into()) };
        losses += f64::from(dice) * each;
    }
    let endings = [
        ("unharmed", "No Ship is lost", none),
        ("some_lost", "Some Ships are lost", (1.0 - none - all).max(0.0)),
        ("all_lost", "Every Ship is lost", all),
    ];
    let odds: Odds = odds(Contest::Hazard, 1.0 - all, &endings, "Free Re-Rolls are used.");
    let left_out: Vec<String> = vec!["Mines, and any Exploration card still to be drawn.".to_owned()];
    Some(Odds { attacker_losses: losses, left_out, ..odds })
}
