//! Who may see what. Every screen, view and export asks here.

use crate::procedure::Question;
use crate::state::{Change, Fact, Holding, Stage, State};
use crate::vocabulary::{Card, CardId, Deck, FactionId, Side};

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

    /// The position with nothing in it that a seat may not see, and with stale values taken as recorded.
    pub fn seen_from(&self, seat: FactionId) -> Self {
        let others = self.players.iter().map(|it| it.faction).filter(|&it| it != seat);
        let hands = others.flat_map(|player| {
            let cards = self.peek(|state| state.secret_cards(player));
            cards.into_iter().map(move |card| Change::CardHeld { player, card, holding: None })
        });
        // Which cards have left these decks would tell what is in a hand, or in a draft.
        let is_drafting = self.stage == Stage::SetUp;
        let decks = [Deck::Borg]
            .into_iter()
            .chain([Deck::Discs, Deck::GammaDiscs].into_iter().filter(|_| is_drafting));
        let changes: Vec<Change> = hands
            .chain(decks.map(|deck| Change::Reshuffled { deck }))
            .chain(self.forgetting_turn_order())
            .chain([Change::Confirmed(self.unknown().collect())])
            .collect();
        self.after(&changes)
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
