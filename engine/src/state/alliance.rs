//! Who is on which side, and who has Conquered whom.

use super::{Change, Holding, Mark, State, Until};
use crate::vocabulary::{Card, CardId, CardKind, FactionId, Sector, Side};

const CONQUERED: &str = "conquered";

/// One of the two sides. Its players sit together, the Red ones first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
pub enum Alliance {
    Red,
    Blue,
}

impl Alliance {
    pub(crate) const BOTH: [Self; 2] = [Self::Red, Self::Blue];

    pub(crate) fn other(self) -> Self {
        if self == Self::Red { Self::Blue } else { Self::Red }
    }
}

/// Counts the seats of the Red Alliance. Without it, Red has the first half, rounded down.
pub(crate) fn red_seats_mark() -> Mark {
    Mark::new(Side::Independent, "red-seats")
}

pub(crate) fn conquest_mark(victim: FactionId, conqueror: FactionId) -> Mark {
    Mark::new(victim, CONQUERED).on_rival(conqueror)
}

impl State {
    /// A player's side, in a Dominion War.
    pub fn alliance(&self, faction: FactionId) -> Option<Alliance> {
        if !self.config.dominion_war {
            return None;
        }
        let seat = self.players.iter().position(|player| player.faction == faction)?;
        let red_seats = match self.marked(red_seats_mark()) {
            0 => self.players.len() / 2,
            seats => seats.into(),
        };
        Some(if seat < red_seats { Alliance::Red } else { Alliance::Blue })
    }

    /// Whoever has Conquered this player.
    pub fn conqueror(&self, victim: FactionId) -> Option<FactionId> {
        self.conquests().find(|it| it.0 == victim).map(|it| it.1)
    }

    /// The changes that put the record right as to who has Conquered a player, with none of the consequences.
    pub fn correct_conqueror(&self, victim: FactionId, conqueror: Option<FactionId>) -> Vec<Change> {
        let change =
            |(by, count)| Change::Marked { mark: conquest_mark(victim, by), count, until: Until::Removed };
        self.conqueror(victim)
            .map(|old| (old, 0))
            .into_iter()
            .chain(conqueror.map(|new| (new, 1)))
            .map(change)
            .collect()
    }

    /// Each Conquered player, with their Conqueror.
    pub(crate) fn conquests(&self) -> impl Iterator<Item = (FactionId, FactionId)> {
        let marks = self.config.dominion_war.then(|| self.marks.keys()).into_iter().flatten();
        marks.filter(|mark| mark.name == CONQUERED).filter_map(|mark| mark.owner.player().zip(mark.rival))
    }

    pub fn is_conquered(&self, faction: FactionId) -> bool {
        self.conqueror(faction).is_some()
    }

    /// Everyone who sat down on one side.
    pub(crate) fn members(&self, alliance: Alliance) -> impl Iterator<Item = FactionId> {
        self.players.iter().map(|it| it.faction).filter(move |&it| self.alliance(it) == Some(alliance))
    }

    /// Whether two different players are in one Alliance.
    pub fn are_allied(&self, one: FactionId, other: FactionId) -> bool {
        one != other && self.alliance(one).is_some_and(|side| self.alliance(other) == Some(side))
    }

    pub fn are_adversaries(&self, one: FactionId, other: FactionId) -> bool {
        self.alliance(one).is_some_and(|side| self.alliance(other) == Some(side.other()))
    }

    /// Peace in a Dominion War: always between Allies, and between Adversaries only after a Conquest.
    pub fn is_truce_between(&self, one: FactionId, other: FactionId) -> bool {
        self.are_allied(one, other)
            || (self.are_adversaries(one, other) && (self.is_conquered(one) || self.is_conquered(other)))
    }

    pub(crate) fn is_in_smaller_alliance(&self, faction: FactionId) -> bool {
        self.alliance(faction).is_some_and(|it| self.members(it).count() < self.members(it.other()).count())
    }

    /// Whether an Ally of this player has Ships in a Sector, and nobody outside their Alliance does.
    pub(crate) fn is_held_by_allies(&self, faction: FactionId, at: Sector) -> bool {
        self.config.dominion_war && !self.has_cube(at) && {
            let mut others = self.owners_in(at);
            others.retain(|&owner| owner != faction);
            !others.is_empty() && others.iter().all(|&owner| self.are_allied(faction, owner))
        }
    }

    /// How many Fleets, and how many Starbases, a player's Ascendancy allows. A Dominion War sets no limit.
    pub(crate) fn commission_limit(&self, faction: FactionId) -> u16 {
        if self.config.dominion_war { u16::MAX } else { self.ascendancy(faction) }
    }

    /// Stolen Research: the face-up Advancements of the players whom this one has Conquered.
    pub(crate) fn stolen_research(&self, conqueror: FactionId) -> impl Iterator<Item = &Card> {
        let victims = self.conquests().filter(move |it| it.1 == conqueror);
        let held = victims.flat_map(|(victim, _)| self.holdings(victim));
        held.filter(|(card, holding)| card.kind == CardKind::Advancement && *holding == Holding::Ready)
            .map(|(card, _)| card)
    }

    /// Whether a player uses this card by Conquest, and so without its Warp Speed, Commands or Culture.
    pub(crate) fn is_stolen_research(&self, by: FactionId, card: CardId) -> bool {
        self.config.dominion_war && self.holder(card).is_some_and(|holder| self.conqueror(holder) == Some(by))
    }
}
