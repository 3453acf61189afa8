//! Questions with the cards that they name: case files, and what a game's record keeps.

use std::collections::BTreeMap;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use toml::Spanned;

use crate::chapters::{
    Assimilate, Attempt, Battle, DeckCheck, Fight, Move, Outpost, Place, Probe, Repair, Report, Score, Seed,
};
use crate::judge::{Halt, Judge, Mistake, Ruling, Verdict, titles};
use crate::vocabulary::{Affiliation, Card, Format, is_default};

const MOST_STAFFING_ICONS: usize = 30;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "do", rename_all = "kebab-case")]
pub enum Question {
    Deck(DeckCheck),
    Place(Place),
    Seed(Seed),
    Outpost(Outpost),
    Report(Report),
    Move(Move),
    Attempt(Attempt),
    Fight(Fight),
    Battle(Battle),
    Repair(Repair),
    Probe(Probe),
    Assimilate(Assimilate),
    Score(Score),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ask {
    #[serde(flatten)]
    pub question: Question,
    /// The affiliations that a treaty lets mix.
    #[serde(default, skip_serializing_if = "is_default")]
    pub treaty: Vec<Affiliation>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub stopped: Vec<String>,
    /// The players' answers, by the words of each doubt.
    #[serde(default, skip_serializing_if = "is_default")]
    pub told: BTreeMap<String, bool>,
}

impl From<Question> for Ask {
    fn from(question: Question) -> Self {
        Self { question, treaty: Vec::new(), stopped: Vec::new(), told: BTreeMap::new() }
    }
}

impl Ask {
    fn rule(&self, cards: &BTreeMap<String, Card>, format: Format) -> Result<Ruling, Mistake> {
        let mut judge =
            Judge { format, cards, treaty: &self.treaty, stopped: &[], told: &self.told, lines: Vec::new() };
        let stopped = titles(&judge.cards(&self.stopped, &[])?);
        judge.stopped = &stopped;
        let judged = match &self.question {
            Question::Deck(it) => it.judge(&mut judge),
            Question::Place(it) => it.judge(&mut judge),
            Question::Seed(it) => it.judge(&mut judge),
            Question::Outpost(it) => it.judge(&mut judge),
            Question::Report(it) => it.judge(&mut judge),
            Question::Move(it) => it.judge(&mut judge),
            Question::Attempt(it) => it.judge(&mut judge),
            Question::Fight(it) => it.judge(&mut judge),
            Question::Battle(it) => it.judge(&mut judge),
            Question::Repair(it) => it.judge(&mut judge),
            Question::Probe(it) => it.judge(&mut judge),
            Question::Assimilate(it) => it.judge(&mut judge),
            Question::Score(it) => it.judge(&mut judge),
        };
        let verdict = match judged {
            Ok(answer) => Verdict::Legal(answer),
            Err(Halt::Refused(refusal)) => Verdict::Refused(refusal),
            Err(Halt::Unsure(doubts)) => Verdict::Unsure(doubts),
            Err(Halt::Mistake(mistake)) => return Err(mistake),
        };
        Ok(Ruling { verdict, lines: judge.lines })
    }
}

/// One question that can be asked again with no card list.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Inquiry {
    pub cards: BTreeMap<String, Card>,
    pub ask: Ask,
}

impl Inquiry {
    /// `pose` is given a way to enter a card, which gives the name that the question knows it by.
    pub fn new(pose: impl FnOnce(&mut dyn FnMut(&Card) -> String) -> Question) -> Self {
        let mut cards: BTreeMap<String, Card> = BTreeMap::new();
        let question = pose(&mut |card| {
            let (mut key, mut copy) = (card.name.clone(), 1);
            while cards.entry(key.clone()).or_insert_with(|| card.clone()) != card {
                copy += 1;
                key = format!("{} ({copy})", card.name);
            }
            key
        });
        Self { cards, ask: question.into() }
    }

    pub fn rule(&self, format: Format) -> Result<Ruling, Mistake> {
        self.ask.rule(&self.cards, format)
    }

    /// As a case file.
    pub fn to_case(&self, rules: Format) -> String {
        #[derive(Serialize)]
        struct Written<'a> {
            rules: Format,
            cards: &'a BTreeMap<String, Card>,
            asks: BTreeMap<&'a str, &'a Ask>,
        }
        toml::to_string(&Written { rules, cards: &self.cards, asks: [("ruling", &self.ask)].into() })
            .unwrap_or_default()
    }
}

/// A case file: some cards, and questions about them that do not depend on one another.
#[derive(Clone, Debug)]
pub struct Case {
    format: Format,
    cards: BTreeMap<String, Card>,
    /// Each with its line and name, in the file's order.
    asks: Vec<(usize, String, Ask)>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Typed {
    #[serde(default)]
    rules: Format,
    #[serde(default)]
    cards: BTreeMap<String, Card>,
    asks: BTreeMap<Spanned<String>, Ask>,
    #[serde(default, rename = "expect")]
    _expect: IgnoredAny,
}

impl Case {
    pub fn parse(text: &str) -> Result<Self, Mistake> {
        let breaks = Vec::from_iter(text.match_indices('\n').map(|it| it.0));
        let line_at = |byte: usize| 1 + breaks.partition_point(|&it| it < byte);
        let Typed { rules, mut cards, asks, .. } =
            toml::from_str(text).map_err(|error: toml::de::Error| Mistake {
                line: error.span().map(|it| line_at(it.start)),
                message: error.message().to_owned(),
            })?;
        for (key, card) in &mut cards {
            if card.staffing.len() > MOST_STAFFING_ICONS {
                return Err(Mistake::new(format!("“{key}” has over {MOST_STAFFING_ICONS} staffing icons")));
            }
            if card.name.is_empty() {
                card.name = key.clone();
            }
        }
        let mut asks = Vec::from_iter(
            asks.into_iter().map(|(name, ask)| (line_at(name.span().start), name.into_inner(), ask)),
        );
        asks.sort_by_key(|it| it.0);
        Ok(Self { format: rules, cards, asks })
    }

    /// Each ask's name and ruling, in the file's order.
    pub fn rulings(&self) -> Result<Vec<(String, Ruling)>, Mistake> {
        let ruling = |(line, name, ask): &(usize, String, Ask)| match ask.rule(&self.cards, self.format) {
            Ok(ruling) => Ok((name.clone(), ruling)),
            Err(mistake) => Err(Mistake::at(*line, format!("in “{name}”, {}", mistake.message))),
        };
        self.asks.iter().map(ruling).collect()
    }
}
