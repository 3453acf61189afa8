//! A case's dice, draws and answers, given out in order.

use std::collections::{BTreeMap, VecDeque};

use toml::{Spanned, Value};

use super::file::CaseFile;
use super::names::{DECK_KEYS, Found, Names};
use crate::procedure::{Ask, Choice, Oracle, Question, Refusal};
use crate::state::{Answer, Change, Die, Origin, Placement, State};
use crate::vocabulary::{Deck, Drawn, Topic, TypedError, loose, unknown};

pub(super) const LANE_DIE: &str = "lane";

#[derive(Clone, Debug, Default)]
pub(super) struct Script {
    names: Names,
    pub(super) dice: BTreeMap<&'static str, VecDeque<u8>>,
    /// Each draw is one of several namesakes.
    draws: BTreeMap<Deck, VecDeque<Vec<Drawn>>>,
    answers: BTreeMap<Topic, VecDeque<Spanned<Value>>>,
    /// Each comes once so many rolls, draws and answers have been given.
    corrections: VecDeque<(usize, Vec<Change>)>,
    given: usize,
    /// The topics that had no answer left, in the order first asked.
    pub(super) defaulted: Vec<Topic>,
    pub(super) mistake: Option<TypedError>,
    /// Set when a step needs a permission that the case does not give.
    pub(super) denial: Option<Refusal>,
}

impl Script {
    pub(super) fn read(file: &CaseFile, names: &Names, state: &State) -> Found<Self> {
        let mut script = Self { names: names.clone(), ..Self::default() };
        let topics: Vec<(&str, Topic)> = Topic::ANSWERS.iter().map(|&it| (it.as_str(), it)).collect();
        for (topic, list) in &file.answers {
            script
                .answers
                .entry(names.one_of("topic", topic, &topics)?)
                .or_default()
                .extend(list.iter().cloned());
        }
        for correction in &file.corrections {
            let read = |json: &Spanned<String>| {
                serde_json::from_str(json.get_ref())
                    .map_err(|error| names.error(json.span(), format!("`corrections`: {error}")))
            };
            script
                .corrections
                .push_back((correction.answered, correction.changes.iter().map(read).collect::<Found<_>>()?));
        }
        for (roller, faces) in &file.dice {
            let (roller, die) = match loose(roller.get_ref()).as_str() {
                LANE_DIE => (LANE_DIE, Die::Lane),
                _ => (names.side(state, roller)?.as_str(), Die::Six),
            };
            let (least, most) = die.faces().into_inner();
            for face in faces {
                names.need(
                    die.faces().contains(face.get_ref()),
                    face.span(),
                    &format!("this die shows {least} to {most}"),
                )?;
                script.dice.entry(roller).or_default().push_back(*face.get_ref());
            }
        }
        for (deck, drawn) in &file.draws {
            let deck = names.one_of("deck", deck, &DECK_KEYS)?;
            script
                .draws
                .insert(deck, drawn.iter().map(|name| names.drawn(state, deck, name)).collect::<Found<_>>()?);
        }
        Ok(script)
    }

    pub(super) fn unused_topics(&self) -> impl Iterator<Item = Topic> {
        self.answers.iter().filter(|(_, left)| !left.is_empty()).map(|(&topic, _)| topic)
    }

    fn is_correction_due(&self) -> bool {
        self.corrections.front().is_some_and(|&(answered, _)| answered <= self.given)
    }

    pub(super) fn take_correction(&mut self) -> Option<Vec<Change>> {
        self.is_correction_due().then(|| self.corrections.pop_front()).flatten().map(|(_, changes)| changes)
    }

    fn default_for(&mut self, state: &State, question: &Question) -> Option<Answer> {
        let answer = match &question.ask {
            Ask::Lot(choices) => Answer::Choice(choices.first()?.key.clone()),
            _ if question.topic == Topic::Cooperate => {
                let reason = format!(
                    "The {} have Ships there and have not given permission; `answers.{}` can give it.",
                    state.side_name(question.who),
                    question.topic
                );
                self.denial = Some(Refusal::new(question.rule, reason));
                return None;
            }
            _ => question.default_answer()?,
        };
        if !self.defaulted.contains(&question.topic) {
            self.defaulted.push(question.topic);
        }
        Some(answer)
    }

    fn roll(&mut self, roller: &str, count: usize) -> Option<Answer> {
        let faces = self.dice.get_mut(roller)?;
        (faces.len() >= count).then(|| Answer::Dice(faces.drain(..count).collect()))
    }

    fn draw(&mut self, state: &State, deck: Deck, from: &[Drawn]) -> Option<Answer> {
        let namesakes = self.draws.get_mut(&deck)?.pop_front()?;
        let name = *namesakes.iter().find(|name| from.contains(name)).or(namesakes.first())?;
        self.mistake =
            state.check_draw(deck, name).err().map(|message| TypedError::new(format!("`draws`: {message}")));
        self.mistake.is_none().then_some(Answer::Draw(name))
    }

    fn scripted(&self, state: &State, question: &Question, value: &Spanned<Value>) -> Found<Answer> {
        let text = match value.get_ref() {
            Value::String(text) => text.clone(),
            Value::Boolean(yes) => if *yes { "yes" } else { "no" }.to_owned(),
            other => other.to_string(),
        };
        let degrees = text.trim().parse::<i64>().ok().filter(|_| state.catalogue.find_disc(&text).is_none());
        let answer = match (&question.ask, value.get_ref()) {
            (Ask::Choice(choices) | Ask::Lot(choices), _) => {
                self.choice(state, choices, &Spanned::new(value.span(), text))
            }
            (Ask::Number { .. }, _) => {
                text.parse().map(Answer::Number).map_err(|_| format!("`{text}` is not a number"))
            }
            (Ask::Place(_), Value::String(_)) if let Some(degrees) = degrees => Ok(pointing(degrees)),
            (Ask::Place(ghost), Value::String(_)) => {
                let to = self.names.system(state, &Spanned::new(value.span(), text))?;
                let found = std::iter::once(&ghost.suggestion)
                    .chain(&ghost.alternatives)
                    .find(|it| it.to == Some(to));
                Ok(Answer::Place(
                    found.cloned().unwrap_or(Placement { to: Some(to), ..Placement::default() }),
                ))
            }
            (Ask::Place(_), &Value::Integer(degrees)) => Ok(pointing(degrees)),
            (Ask::Place(_), table) => {
                let placement = table.clone().try_into().map_err(|it| it.message().to_owned());
                placement.map(|it| Answer::Place(self.with_own_lanes(it)))
            }
            _ => Ok(Answer::Text(text)),
        };
        let checked = answer.and_then(|answer| question.check(&answer).map(|()| answer));
        checked.map_err(|message| {
            self.names.error(value.span(), format!("answer to `{}`: {message}", question.topic))
        })
    }

    /// A placement names the lanes that it swings by the ids that the file gives them.
    fn with_own_lanes(&self, mut placement: Placement) -> Placement {
        for (lane, _) in &mut placement.swung_lanes {
            let named = self.names.open_lanes.iter().find(|(_, key)| **key == lane.0.to_string());
            *lane = named.map_or(*lane, |(id, _)| *id);
        }
        placement
    }

    /// By key, by label, or by the Sector, card or Faction that the text names.
    fn choice(&self, state: &State, choices: &[Choice], typed: &Spanned<String>) -> Result<Answer, String> {
        let (text, key): (&str, String) = (typed.get_ref(), loose(typed.get_ref()));
        let by = |matches: &dyn Fn(&Choice) -> bool| choices.iter().find(|choice| matches(choice));
        let found = by(&|it| it.key == text)
            .or_else(|| by(&|it| loose(&it.key) == key || loose(&it.label) == key))
            .or_else(|| {
                self.names.sector(state, typed).ok().and_then(|at| by(&|it| it.key == state.sector_key(at)))
            })
            .or_else(|| {
                state.catalogue.find_cards(text).into_iter().find_map(|card| by(&|it| card.id == &*it.key))
            })
            .or_else(|| {
                state.catalogue.find_faction(text).and_then(|faction| by(&|it| faction.id == &*it.key))
            });
        let keys = choices.iter().map(|choice| choice.key.as_str());
        found.map(|choice| Answer::Choice(choice.key.clone())).ok_or_else(|| unknown("option", text, keys))
    }
}

fn pointing(degrees: i64) -> Answer {
    Answer::Place(Placement { degrees: degrees.rem_euclid(360) as i16, ..Placement::default() })
}

impl Oracle for Script {
    fn answer(&mut self, state: &State, question: &Question) -> Option<(Answer, Origin)> {
        if self.is_correction_due() {
            return None;
        }
        let answer = match &question.ask {
            Ask::Dice { die: Die::Lane, count, .. } => self.roll(LANE_DIE, usize::from(*count)),
            Ask::Dice { count, .. } => self.roll(question.who.as_str(), usize::from(*count)),
            Ask::Draw { deck, from } => self.draw(state, *deck, from),
            _ => match self.answers.get_mut(&question.topic).and_then(VecDeque::pop_front) {
                Some(value) => {
                    self.scripted(state, question, &value).map_err(|error| self.mistake = Some(error)).ok()
                }
                None => return Some((self.default_for(state, question)?, Origin::App)),
            },
        }?;
        self.given += 1;
        Some((answer, Origin::Table))
    }
}
