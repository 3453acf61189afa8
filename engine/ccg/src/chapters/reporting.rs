//! Reporting for Duty (6.3).

use serde::{Deserialize, Serialize};

use super::{ANY, FACILITY};
use crate::judge::{Answer, Judge, Judged, refuse};
use crate::vocabulary::{Card, CardType, Quadrant};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Report {
    pub card: String,
    pub facility: String,
    /// Where the facility is.
    pub quadrant: Quadrant,
    /// The same player's cards.
    pub in_play: Vec<String>,
}

impl Report {
    pub(crate) fn judge(&self, judge: &mut Judge<'_>) -> Judged {
        let (card, facility) = (judge.card(&self.card, ANY)?, judge.card(&self.facility, FACILITY)?);
        let in_play = judge.cards(&self.in_play, ANY)?;
        let (name, is_equipment) = (&card.name, card.is(CardType::Equipment));
        if !is_equipment && !matches!(card.card_type, CardType::Personnel | CardType::Ship) {
            return refuse("6.3", "Only personnel, ships and equipment report for duty.");
        }
        if facility.is_class("Station") {
            return refuse(
                "6.3",
                format!("{} is a station: only a card's text lets anything report there.", facility.name),
            );
        }
        if !judge.are_compatible(card, facility) {
            return refuse("6.3", format!("{name} is not compatible with {}.", facility.name));
        }
        let mut natives = [(!is_equipment).then_some(card), Some(facility)].into_iter().flatten();
        if let Some(Card { name, quadrant, .. }) = natives.find(|it| it.quadrant != self.quadrant) {
            return refuse(
                "6.3",
                format!("{name} is native to the {quadrant} Quadrant, not the {}.", self.quadrant),
            );
        }
        let is_unique = !is_equipment && !card.universal;
        if let Some(other) =
            in_play.iter().find(|it| is_unique && !it.universal && it.shares_persona_with(card))
        {
            return refuse("6.3.1", format!("{name} is unique, and {} is already in play.", other.name));
        }
        if card.counterpart && in_play.iter().any(|it| it.counterpart) {
            return refuse("6.3.0.1", "A player may have only one counterpart in play.");
        }
        Ok(Answer::Allowed {})
    }
}
