//! A ruling, and its reasons.

use std::fmt;

use serde::{Deserialize, Serialize, Serializer};

use super::Answer;
use crate::vocabulary::is_default;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ruling {
    pub verdict: Verdict,
    /// The reasoning, in order.
    pub lines: Vec<Line>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    Legal(Answer),
    Refused(Refusal),
    /// It rests on text that only the players can read.
    Unsure(Vec<Doubt>),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("{reason} ({rule})")]
pub struct Refusal {
    pub rule: String,
    /// One plain sentence. It names no hidden personnel.
    pub reason: String,
}

impl Refusal {
    pub(crate) fn new(rule: &str, reason: impl Into<String>) -> Self {
        Self { rule: rule.to_owned(), reason: reason.into() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum Doubt {
    /// A question that the players answer with yes or no, under the ask's `told`.
    Whether(String),
    Other(String),
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::Whether(text) | Self::Other(text)) = self;
        f.write_str(text)
    }
}

/// One sentence, with the rule behind it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Line {
    pub rule: String,
    pub text: String,
    /// Whether the record keeps it back until the game has ended.
    #[serde(default, skip_serializing_if = "is_default")]
    pub secret: bool,
}

impl Line {
    pub(crate) fn new(rule: &str, text: impl Into<String>) -> Self {
        Self { rule: rule.to_owned(), text: text.into(), secret: false }
    }

    pub(crate) fn secret(self) -> Self {
        Self { secret: true, ..self }
    }
}

/// Something wrong with a file or a question itself.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{message}", .line.map(|line| format!("line {line}: ")).unwrap_or_default())]
pub struct Mistake {
    pub line: Option<usize>,
    pub message: String,
}

impl Mistake {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self { line: None, message: message.into() }
    }

    pub(crate) fn at(line: usize, message: impl Into<String>) -> Self {
        Self { line: Some(line), message: message.into() }
    }
}

/// Why a chapter gave no answer.
pub(crate) enum Halt {
    Refused(Refusal),
    Unsure(Vec<Doubt>),
    Mistake(Mistake),
}

impl From<Mistake> for Halt {
    fn from(mistake: Mistake) -> Self {
        Self::Mistake(mistake)
    }
}

pub(crate) type Judged<T = Answer> = Result<T, Halt>;

pub(crate) fn refuse<T>(rule: &str, reason: impl Into<String>) -> Judged<T> {
    Err(Halt::Refused(Refusal::new(rule, reason)))
}

/// As `viewscreen ccg rule --json` prints it.
impl Serialize for Ruling {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Printed<'a> {
            refused: Option<&'a Refusal>,
            #[serde(flatten)]
            answer: Option<&'a Answer>,
            #[serde(skip_serializing_if = "Option::is_none")]
            unsure: Option<&'a [Doubt]>,
        }
        let mut printed = Printed { refused: None, answer: None, unsure: None };
        match &self.verdict {
            Verdict::Legal(answer) => printed.answer = Some(answer),
            Verdict::Refused(refusal) => printed.refused = Some(refusal),
            Verdict::Unsure(doubts) => printed.unsure = Some(doubts),
        }
        printed.serialize(output)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Legal(answer) => write!(f, "{answer}"),
            Self::Refused(refusal) => write!(f, "{refusal}"),
            Self::Unsure(doubts) => {
                f.write_str(&Vec::from_iter(doubts.iter().map(Doubt::to_string)).join(" "))
            }
        }
    }
}
