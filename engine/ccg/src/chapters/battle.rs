//! Ship Battle (7.4.3), and Damage and Repairs (7.5).

use serde::{Deserialize, Serialize};

use super::initiating::{Grounds, check_affiliations, has_leaders};
use super::{ABOARD, FACILITY, VESSEL};
use crate::judge::{
    Answer, Fire, Judge, Judged, Mistake, affiliations, has_matching, no_matching, personnel, refuse,
};
use crate::vocabulary::{Attribute, Card, CardType, Player, counted};

const WHOLE_HULL_PERCENT: u16 = 100;
const ROTATION_PERCENT: u16 = 50;
const TURNS_TO_MEND_ROTATION: u16 = 2;
const MOST_SHIPS: usize = 100;

/// In each pair the attacker comes first. The defender returns fire if it can.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Battle {
    /// Each is a ship and then its crew. The first on each side is the target.
    pub attackers: Vec<Vec<String>>,
    pub defenders: Vec<Vec<String>>,
    pub counter: bool,
    /// Whether a card lifts the affiliation restrictions.
    pub permitted: bool,
    /// Whether only the numbers are known, so that crews and the right to attack are not judged.
    pub bare: bool,
    /// The facility at which the defending target is docked.
    pub docked: Option<String>,
    /// The ATTACK and DEFENSE bonuses of each current tactic, or nothing.
    pub tactics: [Vec<i16>; 2],
    /// The HULL percentages of the markers that each side deals. With none, it deals rotation damage.
    pub markers: [Vec<u16>; 2],
    /// Of each target, in percent.
    pub hull: [u16; 2],
}

impl Default for Battle {
    fn default() -> Self {
        Self {
            attackers: Vec::new(),
            defenders: Vec::new(),
            counter: false,
            permitted: false,
            bare: false,
            docked: None,
            tactics: Default::default(),
            markers: Default::default(),
            hull: [WHOLE_HULL_PERCENT; 2],
        }
    }
}

struct Vessel<'a> {
    card: &'a Card,
    crew: Vec<&'a Card>,
}

impl<'a> Vessel<'a> {
    fn cards(&self) -> Vec<&'a Card> {
        [self.card].into_iter().chain(self.crew.iter().copied()).collect()
    }
}

impl Battle {
    pub(crate) fn judge(&self, judge: &mut Judge<'_>) -> Judged {
        self.check_numbers()?;
        let (mut attackers, defenders) = (force(judge, &self.attackers)?, force(judge, &self.defenders)?);
        let dock = self.docked.as_ref().map(|it| judge.card(it, FACILITY)).transpose()?;
        if attackers.is_empty() || defenders.is_empty() {
            return refuse("7.4.1", "A ship battle needs a ship or facility on each side.");
        }
        if !self.bare {
            self.check_initiation(judge, &mut attackers, &defenders[0])?;
        }
        let firing =
            [Vec::from_iter(attackers.iter().map(|it| it.card)), self.returning_fire(judge, &defenders)?];
        let targets = [(attackers[0].card, None), (defenders[0].card, dock)];
        let (mut fire, mut hull, mut dealt) = ([Fire::None; 2], self.hull, [0; 2]);
        for side in Player::BOTH.into_iter().filter(|it| !firing[it.index()].is_empty()) {
            let (own, other) = (side.index(), side.opponent().index());
            fire[own] = self.open_fire(judge, side, &firing[own], targets[other])?;
            dealt[own] = self.damage(judge, side, fire[own], targets[other].0);
            hull[other] -= dealt[own];
        }
        judge.tell("7.4.4", "The survivors on both sides are stopped.");
        Ok(Answer::Battle { fire, hull, winner: Player::with_more(dealt) })
    }

    fn check_numbers(&self) -> Result<(), Mistake> {
        if self.tactics.iter().any(|it| ![0, 2].contains(&it.len())) {
            Err(Mistake::new("a tactic is two numbers, its ATTACK and DEFENSE bonuses"))
        } else if self.hull.iter().any(|it| !(1..=WHOLE_HULL_PERCENT).contains(it)) {
            Err(Mistake::new("a target's HULL is from 1 to 100"))
        } else if self.attackers.len().max(self.defenders.len()) > MOST_SHIPS {
            Err(Mistake::new(format!("a force may hold {MOST_SHIPS} ships at most")))
        } else {
            Ok(())
        }
    }

    fn check_initiation<'a>(
        &self,
        judge: &mut Judge<'a>,
        attackers: &mut [Vessel<'a>],
        target: &Vessel<'_>,
    ) -> Judged<()> {
        let grounds = Grounds::of(self.counter, self.permitted);
        for Vessel { card, crew } in &mut *attackers {
            if judge.is_stopped(card) {
                return refuse("10.2.1", format!("{} is stopped, and cannot attack.", card.name));
            }
            if Judge::attribute(card, Attribute::Weapons)? == 0 {
                return refuse("7.4.1", format!("{} has no WEAPONS.", card.name));
            }
            let unstopped = judge.unstopped(crew);
            *crew = judge.at_liberty(card, &unstopped);
            if !has_matching(card, crew) {
                return refuse("7.4.1", no_matching(card));
            }
        }
        check_affiliations(
            judge,
            &Vec::from_iter(attackers.iter().flat_map(Vessel::cards)),
            &target.cards(),
            grounds,
        )?;
        for Vessel { card, crew } in attackers.iter().filter(|_| grounds != Grounds::CounterAttack) {
            if !has_leaders(judge, crew, 1, &card.name)? {
                return refuse(
                    "7.4.1",
                    format!("{} needs a leader aboard: someone with OFFICER or Leadership.", card.name),
                );
            }
        }
        Ok(())
    }

    /// Stopped cards may still defend (10.2.1).
    fn returning_fire<'a>(&self, judge: &mut Judge<'a>, defenders: &[Vessel<'a>]) -> Judged<Vec<&'a Card>> {
        let (mut firing, mut force) = (Vec::new(), defenders[0].cards());
        for (place, vessel) in defenders.iter().enumerate() {
            let (card, cards) = (vessel.card, vessel.cards());
            let is_compatible = || {
                let own = affiliations(&force);
                affiliations(&cards).iter().all(|&one| own.iter().all(|&other| judge.mix(one, other)))
            };
            let (rule, why_not) = if place == 0 && self.docked.is_some() {
                ("7.1.4", "is docked")
            } else if Judge::attribute(card, Attribute::Weapons)? == 0 {
                ("7.4.3", "has no WEAPONS")
            } else if !self.bare && !has_matching(card, &vessel.crew) {
                ("7.4.3", "has nobody of its affiliation aboard")
            } else if place > 0 && !is_compatible() {
                ("7.4.3", "is not compatible with the defending force")
            } else {
                firing.push(card);
                force.extend(cards);
                continue;
            };
            judge.tell(rule, format!("{} {why_not}, and cannot return fire.", card.name));
        }
        Ok(firing)
    }

    fn open_fire(
        &self,
        judge: &mut Judge<'_>,
        side: Player,
        firing: &[&Card],
        (target, dock): (&Card, Option<&Card>),
    ) -> Judged<Fire> {
        let bonus =
            |side: Player, which: usize| self.tactics[side.index()].get(which).copied().filter(|&it| it != 0);
        let printed = |card: &Card, attribute: Attribute| Judge::attribute(card, attribute).map(f64::from);
        // Half of an odd number of SHIELDS is not rounded. Such sums are exact.
        let mut attack =
            firing.iter().map(|it| printed(it, Attribute::Weapons)).collect::<Judged<Vec<f64>>>()?;
        let mut defence = vec![printed(target, Attribute::Shields)?];
        if let Some(dock) = dock {
            defence.push(printed(dock, Attribute::Shields)? / 2.0);
            judge.tell("7.1.4", format!("{} adds half of the SHIELDS of {}.", target.name, dock.name));
        }
        attack.extend(bonus(side, 0).map(f64::from));
        defence.extend(bonus(side.opponent(), 1).map(f64::from));
        let [(attack, attack_sum), (defence, defence_sum)] = [attack, defence].map(|parts| {
            let total = parts.iter().sum::<f64>().max(0.0);
            let sum = Vec::from_iter(parts.iter().map(f64::to_string)).join(" + ");
            (total, if parts.len() > 1 { format!("{sum} = {total}") } else { sum })
        });
        let (fire, words) = match attack {
            _ if attack > 2.0 * defence => (Fire::Direct, "more than double, a direct hit on"),
            _ if attack > defence => (Fire::Hit, "a hit on"),
            _ => (Fire::Miss, "it misses"),
        };
        let stage = if side == Player::One { "Open fire" } else { "Return fire" };
        judge.tell(
            "7.4.3",
            format!("{stage}, ATTACK {attack_sum} against DEFENSE {defence_sum}: {words} {}.", target.name),
        );
        Ok(fire)
    }

    /// The percentage of HULL that the target loses.
    fn damage(&self, judge: &mut Judge<'_>, side: Player, fire: Fire, target: &Card) -> u16 {
        let hits: u16 = match fire {
            Fire::None | Fire::Miss => return 0,
            Fire::Hit => 1,
            Fire::Direct => 2,
        };
        let (markers, hull) = (&self.markers[side.index()], self.hull[side.opponent().index()]);
        // With no current tactic to say how many, a hit draws two markers and a direct hit four.
        let most = if self.tactics[side.index()].is_empty() { 2 * usize::from(hits) } else { markers.len() };
        let (rule, percent) = match markers.is_empty() {
            true => ("7.5.1.2", hits * ROTATION_PERCENT),
            false => ("7.5.1.1", markers.iter().take(most).fold(0, |sum: u16, &it| sum.saturating_add(it))),
        };
        let outcome = match percent >= hull {
            true => " and is destroyed",
            false if markers.is_empty() => ": its RANGE is at most 5, and any cloak is off-line",
            false => "",
        };
        judge.tell(rule, format!("{} loses {}% HULL{outcome}.", target.name, percent.min(hull)));
        percent.min(hull)
    }
}

fn force<'a>(judge: &Judge<'a>, lists: &[Vec<String>]) -> Result<Vec<Vessel<'a>>, Mistake> {
    let vessel = |list: &Vec<String>| {
        let (ship, crew) =
            list.split_first().ok_or_else(|| Mistake::new("each list in a force begins with its ship"))?;
        Ok(Vessel { card: judge.card(ship, VESSEL)?, crew: personnel(&judge.cards(crew, ABOARD)?) })
    };
    lists.iter().map(vessel).collect()
}

/// Repair (7.5.2).
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Repair {
    pub card: String,
    /// How many markers it has.
    pub damage: u16,
    pub rotated: bool,
    /// Full turns spent docked.
    pub turns: u16,
}

impl Repair {
    pub(crate) fn judge(&self, judge: &mut Judge<'_>) -> Judged {
        let card = judge.card(&self.card, VESSEL)?;
        if card.is(CardType::Facility) {
            return refuse("7.5.2", format!("{} is a facility, which only a card can repair.", card.name));
        }
        let each = turns_to_repair(1, self.rotated);
        judge.tell("7.5.2", format!("Each marker takes {} docked.", counted(each, "full turn")));
        Ok(Answer::Repair { damage: self.damage.saturating_sub(self.turns / each) })
    }
}

/// The full turns that a ship must spend docked.
pub(crate) fn turns_to_repair(markers: u16, is_rotated: bool) -> u16 {
    markers.saturating_mul(if is_rotated { TURNS_TO_MEND_ROTATION } else { 1 })
}
