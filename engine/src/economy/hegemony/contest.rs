//! The one description of a Hegemony attempt, from which it is both rolled and priced in odds.

use crate::cards::Source;
use crate::economy::lookup::{fleet_with, granted, has_named_agent, rules_of};
use crate::economy::rules::EconomyRule;
use crate::economy::trade::peace::{Errand, judge_occupation};
use crate::{Counter, FactionId, Resource, Sector, Standing, State, System};

/// A number, and the named parts that make it up.
#[derive(Clone, Debug, Default)]
pub(crate) struct Total(Vec<(String, i32)>);

impl Total {
    pub(crate) fn add(&mut self, name: impl ToString, value: impl Into<i32>) {
        let value: i32 = value.into();
        if value != 0 {
            self.0.push((name.to_string(), value));
        }
    }

    pub(crate) fn value(&self) -> i32 {
        self.0.iter().map(|part| part.1).sum()
    }

    /// `4 (Structures +3, Ascendancy +1)`.
    pub(crate) fn working(&self) -> String {
        let parts: Vec<String> = self.0.iter().map(|(name, value)| format!("{name} {value:+}")).collect();
        if parts.is_empty() { "0".to_owned() } else { format!("{} ({})", self.value(), parts.join(", ")) }
    }
}

/// Shots that the defender takes before the roll.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Volley {
    pub(crate) source: Source,
    pub(crate) dice: u16,
    pub(crate) hits_on: u8,
    pub(crate) ships: u16,
}

/// A card that adds 1 to the roll for each Resource paid.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bargain {
    pub(crate) source: Source,
    pub(crate) kind: Resource,
    pub(crate) payee: Option<FactionId>,
}

#[derive(Clone, Debug)]
pub(crate) struct Contest {
    pub(crate) resistance: Total,
    pub(crate) bonus: Total,
    pub(crate) reroll: Option<Source>,
    pub(crate) volley: Option<Volley>,
    pub(crate) bargains: Vec<Bargain>,
}

impl Contest {
    pub(crate) fn of(state: &State, by: FactionId, system: &System) -> Self {
        let at: Sector = system.id.into();
        let reroll = fleet_with(state, by, at, &EconomyRule::RerollsHegemony)
            .filter(|_| occupies_for_card(state, by, at))
            .filter(|source| state.standing(by, source.card) != Standing::Never);
        Self {
            resistance: resistance(state, system),
            bonus: bonus(state, by, system),
            reroll,
            volley: volley(state, by, system),
            bargains: bargains(state, by, system),
        }
    }

    /// The lowest face that succeeds. It may lie beyond the die.
    pub(crate) fn needs(&self) -> i32 {
        self.resistance.value() - self.bonus.value() + 1
    }

    /// With free Re-Rolls taken, and no Surrender.
    pub(crate) fn chance(&self) -> f64 {
        let miss = 1.0 - chance_of_at_least(self.needs());
        let rolls = 1 + i32::from(self.reroll.is_some());
        (1.0 - miss.powi(rolls)) * self.volley.map_or(1.0, |volley| volley.by_losses().iter().sum())
    }
}

/// Whether a card that needs Occupation works in the attempt. Peaceful Rivals who permit it permit that too
/// (13.2.2), but the Conquered are not asked, and give way only to the attempt itself.
fn occupies_for_card(state: &State, by: FactionId, at: Sector) -> bool {
    match state.config.dominion_war {
        true => state.occupies(by, at),
        false => judge_occupation(state, by, at, Errand::Takeover, "11").is_ok(),
    }
}

/// 11.2.
fn resistance(state: &State, system: &System) -> Total {
    let mut total = Total::default();
    match (system.control, system.ratings) {
        (Some(defender), _) => {
            total.add("Structures", system.structure_count());
            total.add("Ascendancy", state.ascendancy(defender));
            let change =
                |rule: &EconomyRule| if let EconomyRule::Resistance(it) = rule { Some(*it) } else { None };
            rules_of(state, defender, change).into_iter().for_each(|(source, it)| total.add(source.rule, it));
        }
        (None, Some(ratings)) => {
            total.add("Structures", system.structure_count());
            total.add("its own rating", ratings.resistance);
        }
        (None, None) => {
            total.add("Structures", system.structure_count());
            total.add("Warp tokens", system.civilisation);
        }
    }
    total
}

fn bonus(state: &State, by: FactionId, system: &System) -> Total {
    let mut total = Total::default();
    if granted(state, by, &EconomyRule::HegemonyWithoutAscendancy).is_none() {
        total.add("Ascendancy", state.ascendancy(by));
    }
    let bonuses = rules_of(state, by, |rule| match *rule {
        EconomyRule::HegemonyBonus(bonus) => Some((bonus, false)),
        EconomyRule::HegemonyBonusWithAgent(bonus) => Some((bonus, true)),
        _ => None,
    });
    for (source, (bonus, needs_agent)) in bonuses {
        if !needs_agent || has_named_agent(state, source, system) {
            total.add(source.rule, bonus);
        }
    }
    total
}

fn bargains(state: &State, by: FactionId, system: &System) -> Vec<Bargain> {
    let is_rival_home =
        state.home_owner(system.id).is_some_and(|owner| owner != by && state.is_playing(owner));
    let offers = rules_of(state, by, |rule| match *rule {
        EconomyRule::BuysHegemony(kind) if !is_rival_home => Some((kind, None)),
        EconomyRule::BribesHegemony(kind) if system.control.is_some() => Some((kind, system.control)),
        _ => None,
    });
    offers.into_iter().map(|(source, (kind, payee))| Bargain { source, kind, payee }).collect()
}

fn volley(state: &State, by: FactionId, system: &System) -> Option<Volley> {
    let source = granted(state, system.control?, &EconomyRule::FiresOnHegemony)?;
    let hits_on = 5 + state.counter(by, Counter::Shields) - state.counter(source.owner, Counter::Weapons);
    let ships = state.ships_in(by, system.id);
    (ships > 0).then_some(Volley {
        source,
        dice: system.structure_count(),
        hits_on: hits_on.try_into().ok()?,
        ships,
    })
}

fn chance_of_at_least(face: i32) -> f64 {
    f64::from((7 - face).clamp(0, 6)) / 6.0
}

impl Volley {
    pub(crate) fn expected_losses(self) -> f64 {
        let spared = (1..=self.ships).rev().zip(self.by_losses());
        f64::from(self.ships) - spared.map(|(left, chance)| f64::from(left) * chance).sum::<f64>()
    }

    /// The chance of each number of Hits that leaves a Ship, from none.
    fn by_losses(self) -> Vec<f64> {
        let hit = chance_of_at_least(self.hits_on.into());
        let mut by_hits: Vec<f64> = vec![0.0; self.ships.into()];
        by_hits[0] = 1.0;
        for _ in 0..self.dice {
            let mut one_fewer: f64 = 0.0;
            for chance in &mut by_hits {
                (*chance, one_fewer) = (*chance * (1.0 - hit) + one_fewer * hit, *chance);
            }
        }
        by_hits
    }
}
