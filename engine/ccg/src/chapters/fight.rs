//! Personnel Battle (7.4.2).

use serde::{Deserialize, Serialize};

use super::initiating::{Grounds, check_affiliations, has_leaders};
use super::{ABOARD, ANY};
use crate::judge::{Answer, Judge, Judged, personnel, refuse};
use crate::vocabulary::{Attribute, Card, Player, Skill};

/// Each side does the worst that it can.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Fight {
    /// In the order revealed.
    pub attackers: Vec<String>,
    pub defenders: Vec<String>,
    pub counter: bool,
    /// Whether a card lifts the affiliation restrictions.
    pub permitted: bool,
    /// Whether only the numbers are known, so that the right to attack is not judged.
    pub bare: bool,
    /// Who the random selection from the losing force fell on, if not the first eligible.
    pub victim: Option<String>,
    /// A random number that makes that selection instead.
    pub lot: Option<u32>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Health {
    Standing,
    Stunned,
    MortallyWounded,
}

struct Combatant<'a> {
    card: &'a Card,
    strength: u64,
    health: Health,
}

impl Fight {
    pub(crate) fn judge(&self, judge: &mut Judge<'_>) -> Judged {
        let (attackers, defenders) =
            (judge.cards(&self.attackers, ABOARD)?, judge.cards(&self.defenders, ABOARD)?);
        let victim = self.victim.as_ref().map(|it| judge.card(it, ANY)).transpose()?;
        let (present, defenders) = (personnel(&attackers), personnel(&defenders));
        if present.is_empty() || defenders.is_empty() {
            return refuse("7.4.1", "A personnel battle needs personnel on both sides.");
        }
        // Stopped personnel still defend themselves.
        let attackers = judge.unstopped(&present);
        if attackers.is_empty() {
            return refuse("10.2.1", "Stopped personnel cannot attack.");
        }
        if !self.bare {
            self.check_initiation(judge, &attackers, &defenders)?;
        }
        let mut forces = [form_up(&attackers)?, form_up(&defenders)?];
        let [first, second] = &mut forces;
        first.iter_mut().zip(second).for_each(|(one, other)| engage(judge, one, other));

        let totals = forces.each_ref().map(|force| standing(force).map(|it| it.strength).sum::<u64>());
        judge.tell(
            "7.4.2",
            format!("Those still standing have STRENGTH {} against {}.", totals[0], totals[1]),
        );
        let winner = Player::with_more(totals);
        if let Some(winner) = winner {
            if standing(&forces[winner.index()]).all(|it| it.card.is_hologram() || it.strength == 0) {
                judge.tell("6.3.2.3", "Only holograms are left to win, so the loser gives up nobody more.");
            } else {
                self.take_casualty(judge, &mut forces[winner.opponent().index()], victim);
            }
        }
        let mut killed = Vec::new();
        for Combatant { card, .. } in
            forces.iter().flatten().filter(|it| it.health == Health::MortallyWounded)
        {
            match card.is_hologram() {
                true => {
                    judge.tell("6.3.2.2", format!("{} is a hologram, and is deactivated instead.", card.name))
                }
                false => killed.push(card.name.clone()),
            }
        }
        killed.sort();
        judge.tell("7.4.4", "The survivors on both sides are stopped.");
        Ok(Answer::Fight { totals, killed, winner })
    }

    fn check_initiation(&self, judge: &Judge<'_>, attackers: &[&Card], defenders: &[&Card]) -> Judged<()> {
        let grounds = Grounds::of(self.counter, self.permitted);
        check_affiliations(judge, attackers, defenders, grounds)?;
        let has = |leaders: usize| has_leaders(judge, attackers, leaders, "the attacking team");
        if grounds == Grounds::CounterAttack {
            Ok(())
        } else if !has(1)? {
            refuse("7.4.1", "The attacking team needs a leader: someone with OFFICER or Leadership.")
        } else if defenders.iter().any(|it| it.level(Skill::Guramba) > 0) && !has(2)? {
            refuse("10.1.1.3", "It takes two leaders to attack a team with Guramba.")
        } else {
            Ok(())
        }
    }

    fn take_casualty(&self, judge: &mut Judge<'_>, losers: &mut [Combatant<'_>], victim: Option<&Card>) {
        let mut eligible =
            Vec::from_iter(losers.iter_mut().filter(|it| it.health != Health::MortallyWounded));
        let named = eligible.iter().position(|it| Some(it.card) == victim);
        let drawn = self.lot.and_then(|lot| (lot as usize).checked_rem(eligible.len()));
        if let Some(casualty) = eligible.get_mut(named.or(drawn).unwrap_or(0)) {
            casualty.health = Health::MortallyWounded;
            judge.tell(
                "7.4.2",
                format!("The loser gives up one more, by random selection: {}.", casualty.card.name),
            );
        }
    }
}

fn form_up<'a>(cards: &[&'a Card]) -> Judged<Vec<Combatant<'a>>> {
    let combatant = |&card: &&'a Card| {
        Ok(Combatant {
            card,
            strength: Judge::attribute(card, Attribute::Strength)?.into(),
            health: Health::Standing,
        })
    };
    cards.iter().map(combatant).collect()
}

fn standing<'a>(force: &'a [Combatant<'a>]) -> impl Iterator<Item = &'a Combatant<'a>> {
    force.iter().filter(|it| it.health == Health::Standing)
}

fn engage<'a>(judge: &mut Judge<'_>, one: &mut Combatant<'a>, other: &mut Combatant<'a>) {
    let (stronger, weaker) = if one.strength >= other.strength { (one, other) } else { (other, one) };
    let is_safe = stronger.card.is_hologram() && !weaker.card.is_hologram();
    let (rule, verb, health) = match stronger.strength {
        strength if strength == weaker.strength => ("7.4.2", "is level with", Health::Standing),
        strength if strength <= 2 * weaker.strength => ("7.4.2", "stuns", Health::Stunned),
        _ if is_safe => ("6.3.2.3", "is a hologram, and only stuns", Health::Stunned),
        _ => ("7.4.2", "mortally wounds", Health::MortallyWounded),
    };
    weaker.health = health;
    let [first, second] = [stronger, weaker].map(|it| format!("{} ({})", it.card.name, it.strength));
    judge.tell(rule, format!("{first} {verb} {second}."));
}
