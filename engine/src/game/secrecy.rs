//! Who may see what. Every screen, view and export asks here.

use crate::procedure::Question;
use crate::state::{Change, Fact, Holding, Stage, State};
use crate::vocabulary::{Card, CardId, FactionId, Side};

/// Who may see a fact until the game has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    Everyone,
    Player(FactionId),
    /// A deal, which holds several players' secrets or a card that nobody keeps.
    Nobody,
}

/// Someone looking at a game, from a seat or from none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Onlooker {
    seat: Option<FactionId>,
    has_game_ended: bool,
}

impl Fact {
    pub fn audience(&self) -> Audience {
        match self.change {
            _ if !self.secret => Audience::Everyone,
            Change::CardHeld { player, .. } | Change::Answered { who: Side::Player(player), .. } => {
                Audience::Player(player)
            }
            _ => Audience::Nobody,
        }
    }
}

impl Onlooker {
    pub fn sees_all(self) -> bool {
        self.has_game_ended
    }

    pub fn sees(self, fact: &Fact) -> bool {
        match fact.audience() {
            Audience::Everyone => true,
            Audience::Player(player) => self.sees_all() || self.seat == Some(player),
            Audience::Nobody => self.sees_all(),
        }
    }

    pub fn sees_question(self, question: &Question) -> bool {
        !question.secret || self.seat.is_some_and(|seat| question.who == seat.into())
    }
}

impl State {
    /// With no seat, anyone at the table.
    pub fn onlooker(&self, seat: Option<FactionId>) -> Onlooker {
        Onlooker { seat, has_game_ended: self.stage == Stage::Over }
    }

    /// A player's cards that everyone may see.
    pub fn face_up_cards(&self, faction: FactionId) -> impl Iterator<Item = (&Card, Holding)> {
        self.holdings(faction).filter(|(_, holding)| *holding != Holding::Secret)
    }

    /// The cards in a player's hand or face down, for their eyes only.
    pub fn secret_cards(&self, faction: FactionId) -> Vec<CardId> {
        self.holdings(faction).filter(|(_, holding)| *holding == Holding::Secret).map(|it| it.0.id).collect()
    }

    /// A player's Turn Order cards that have yet to be shown, for their eyes only.
    pub fn secret_turn_cards(&self, faction: FactionId) -> Vec<u8> {
        let own = self.turn_cards.iter().filter(|card| card.holder == faction.into() && !card.revealed);
        own.filter_map(|card| card.number).collect()
    }
}
