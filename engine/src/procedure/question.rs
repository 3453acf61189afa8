//! What a procedure asks when it needs a choice, a roll or a draw.

use serde::Serialize;

use crate::state::{Answer, Die, Ghost, Value};
use crate::vocabulary::{CardId, Deck, Drawn, FactionId, Rule, Sector, Side, Topic, need, words};

const MOST_TEXT_CHARS: usize = 200;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Question {
    /// Who answers. For dice, the roller.
    pub who: Side,
    pub topic: Topic,
    pub rule: Rule,
    pub prompt: String,
    /// Where on the map it is about.
    pub at: Option<Sector>,
    /// The optional card on offer, which a player can set to always or never.
    pub card: Option<CardId>,
    /// The player who makes the offer that it is about.
    #[serde(skip)]
    pub with: Option<FactionId>,
    /// Whether the options and the answer are for `who` alone.
    pub(crate) secret: bool,
    /// For a roll to Hit, the face that every die needs.
    pub(super) to_hit: Option<u8>,
    pub ask: Ask,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Ask {
    /// The first is the default.
    Choice(Vec<Choice>),
    /// With `hits_on`, only the number of dice that reach it matters, and that count is an answer too.
    Dice {
        die: Die,
        count: u16,
        hits_on: Option<u8>,
    },
    /// `from` has an item per copy left. At the table anything of the deck's kind can turn up.
    Draw {
        deck: Deck,
        from: Vec<Drawn>,
    },
    /// One of these with equal chance, picked by the app.
    Lot(Vec<Choice>),
    Number {
        least: u16,
        most: u16,
        default: u16,
    },
    /// Where a new lane goes.
    Place(Box<Ghost>),
    Text,
    /// Values to correct and confirm before the procedure can go on.
    Check(Vec<Value>),
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Choice {
    /// Stable between releases, and what a case file writes.
    pub key: String,
    pub label: String,
    pub at: Option<Sector>,
}

impl Choice {
    pub(crate) fn new(key: impl ToString, label: impl Into<String>) -> Self {
        Self { key: key.to_string(), label: label.into(), at: None }
    }

    pub(crate) fn at(self, at: impl Into<Sector>) -> Self {
        Self { at: Some(at.into()), ..self }
    }
}

impl Question {
    /// The answer of a player who declines what is optional. Chance and typed text have none.
    pub fn default_answer(&self) -> Option<Answer> {
        match &self.ask {
            Ask::Choice(choices) => choices.first().map(|choice| Answer::Choice(choice.key.clone())),
            Ask::Number { default, .. } => Some(Answer::Number(*default)),
            Ask::Place(ghost) => Some(Answer::Place(ghost.suggestion.clone())),
            Ask::Check(_) => Some(Answer::Confirm),
            Ask::Dice { .. } | Ask::Draw { .. } | Ask::Lot(_) | Ask::Text => None,
        }
    }

    /// Says what is wrong with an answer that does not fit.
    pub fn check(&self, answer: &Answer) -> Result<(), String> {
        match (&self.ask, answer) {
            (Ask::Choice(choices) | Ask::Lot(choices), Answer::Choice(key)) => need(
                choices.iter().any(|choice| choice.key == *key),
                format!("`{key}` is not one of the options"),
            ),
            (Ask::Dice { die, count, .. }, Answer::Dice(faces)) => {
                need(faces.len() == usize::from(*count), format!("enter {}", words::count(*count, "face")))?;
                let (least, most) = die.faces().into_inner();
                need(
                    faces.iter().all(|face| die.faces().contains(face)),
                    format!("this die shows {least} to {most}"),
                )
            }
            (Ask::Dice { count, hits_on: Some(_), .. }, Answer::Hits(hits)) => {
                need(hits <= count, format!("there can be at most {}", words::count(*count, "Hit")))
            }
            (Ask::Number { least, most, .. }, Answer::Number(number)) => {
                need((least..=most).contains(&number), format!("enter a number from {least} to {most}"))
            }
            (Ask::Text, Answer::Text(text)) => {
                let fits = (1..=MOST_TEXT_CHARS).contains(&text.trim().chars().count());
                need(fits, format!("enter 1 to {MOST_TEXT_CHARS} characters"))
            }
            (Ask::Draw { .. }, Answer::Draw(_))
            | (Ask::Place(_), Answer::Place(_))
            | (Ask::Check(_), Answer::Confirm) => Ok(()),
            _ => Err("that does not answer the open question".to_owned()),
        }
    }
}
