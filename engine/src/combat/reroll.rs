//! Which dice a Re-Roll takes. Each rule may take a die once, whenever the die qualifies (4, Re-Roll).

use std::collections::BTreeSet;

use super::model::Edge;
use super::vocabulary::{Dice, Does};
use super::volley::Shot;
use crate::{CardId, FactionId, Rule};

/// Sorts in the order of use: narrow Re-Rolls before wide ones, which keeps the most in hand, and the enemy's last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Reroll {
    dice: Dice,
    pub(super) card: CardId,
    pub(super) by: FactionId,
    pub(super) rule: Rule,
    ascendancy: u16,
}

/// The Re-Rolls that one die, or one round, has had.
pub(super) type Spent = BTreeSet<Reroll>;

impl Reroll {
    pub(super) fn of(edge: &Edge) -> Option<Self> {
        let (Does::Reroll(dice) | Does::EnemyRerolls(dice)) = edge.rule.does else { return None };
        let source = edge.source;
        Some(Self { by: source.owner, card: source.card, rule: source.rule, dice, ascendancy: edge.amount })
    }

    /// Whether it would take a die that lies so. The face is missing only where it does not matter.
    pub(super) fn takes(self, face: Option<u8>, is_hit: bool) -> bool {
        match self.dice {
            Dice::Ones => !is_hit && face == Some(1),
            Dice::AscendancyOrHigher => {
                !is_hit && face.is_some_and(|face| u16::from(face) >= self.ascendancy)
            }
            Dice::Misses | Dice::OneMiss => !is_hit,
            Dice::Hits | Dice::OneHit => is_hit,
        }
    }

    pub(super) fn takes_hits(self) -> bool {
        matches!(self.dice, Dice::Hits | Dice::OneHit)
    }

    /// Whether a die's earlier Re-Rolls leave it open to this one.
    pub(super) fn may_follow(self, spent: &Spent, is_one_reroll_a_die: bool) -> bool {
        if is_one_reroll_a_die { spent.is_empty() } else { !spent.contains(&self) }
    }

    pub(super) fn is_for_one_die(self) -> bool {
        matches!(self.dice, Dice::OneMiss | Dice::OneHit)
    }

    pub(super) fn needs_faces(self) -> bool {
        matches!(self.dice, Dice::Ones | Dice::AscendancyOrHigher)
    }

    /// How good a pick a die is, given how many Re-Rolls its owner has left for it. The enemy wants fewest.
    pub(super) fn merit(self, rerolls_left: usize) -> isize {
        if self.takes_hits() { -rerolls_left.cast_signed() } else { rerolls_left.cast_signed() }
    }
}

impl Shot {
    /// The owner's Re-Rolls of any number of dice that a die has not had yet.
    pub(super) fn rerolls_left(&self, spent: &Spent) -> usize {
        self.rerolls
            .iter()
            .filter(|it| !it.takes_hits() && !it.is_for_one_die() && !spent.contains(it))
            .count()
    }
}
