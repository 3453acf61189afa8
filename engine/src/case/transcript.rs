//! Writing an action's facts as a case's dice, draws, answers and corrections.
//!
//! A secret that is kept is written as if it had lain on the table's own cards: the case names that deck in
//! `table_decks`, and gives each card only when everyone gets to see it.

use toml::Value;

use super::export::{Secrets, is_secret};
use super::file::{CaseFile, CorrectionEntry, name, unplaced};
use super::names::DECK_KEYS;
use super::script::LANE_DIE;
use crate::game::Step;
use crate::state::{Answer, Change, Die, Fact, Holding, Origin, Stage, Standing, State};
use crate::vocabulary::{CardKind, Deck, Topic};

struct Transcript<'a> {
    file: &'a mut CaseFile,
    /// The position that the next fact finds.
    state: State,
    secrets: Secrets,
    /// Rolls, draws and answers written so far.
    given: usize,
    /// Whether Turn Order has been dealt in secret, and nobody has begun a turn yet.
    awaits_first_turn: bool,
}

/// `before` has had the corrections that lead the first step.
pub(super) fn write(file: &mut CaseFile, before: &State, steps: &[&Step], secrets: Secrets) {
    let mut transcript =
        Transcript { file, state: before.clone(), secrets, given: 0, awaits_first_turn: false };
    for (index, step) in steps.iter().enumerate() {
        let (corrections, facts) = split_corrections(step);
        if index > 0 {
            transcript.correct(corrections);
        }
        for (index, fact) in facts.iter().enumerate() {
            match secrets {
                Secrets::Kept if transcript.tell_without_secret(fact) => {}
                _ => transcript.tell(fact, facts.get(index + 1)),
            }
            transcript.state.apply(&fact.change);
        }
    }
}

/// What the players or the camera put in, and then what the rules made of it.
pub(super) fn split_corrections(step: &Step) -> (&[Fact], &[Fact]) {
    step.facts.split_at(step.facts.iter().take_while(|fact| fact.interjected).count())
}

impl Transcript<'_> {
    fn correct(&mut self, facts: &[Fact]) {
        let mut changes = Vec::new();
        for Fact { change, secret, .. } in facts {
            match change {
                // The draws may name what it adds, and they are read before any step.
                Change::PackAdded { text, .. } => self.file.packs.push(name(text)),
                _ if *secret && self.secrets == Secrets::Kept => {}
                Change::TurnCardsSet(cards)
                    if self.secrets == Secrets::Kept && cards.iter().any(is_secret) => {}
                _ => changes.extend(serde_json::to_string(change).map(unplaced)),
            }
            self.state.apply(change);
        }
        if !changes.is_empty() {
            self.file.corrections.push(CorrectionEntry { answered: self.given, changes });
        }
    }

    fn tell(&mut self, fact: &Fact, next: Option<&Fact>) {
        match &fact.change {
            Change::Rolled { roller, die, count, faces, hits, .. } => {
                let counted =
                    hits.iter().flat_map(|&hits| (0..*count).map(move |die| if die < hits { 6 } else { 1 }));
                let roller = if *die == Die::Lane { LANE_DIE } else { roller.as_str() };
                self.file
                    .dice
                    .entry(name(roller))
                    .or_default()
                    .extend(faces.iter().copied().chain(counted).map(unplaced));
                self.given += 1;
            }
            Change::Answered { answer: Answer::Draw(drawn), .. } => {
                let deck = match next.map(|fact| &fact.change) {
                    Some(&Change::Drew { deck, .. }) => deck,
                    _ if self.state.check_draw(Deck::Agendas, *drawn).is_ok() => Deck::Agendas,
                    _ => Deck::Advancements,
                };
                self.draw(deck, drawn.as_str());
            }
            Change::Answered { .. } if self.is_standing_answer(fact) => {}
            Change::Answered { topic, answer, .. } => {
                answer_value(answer).into_iter().for_each(|value| self.answer(*topic, value))
            }
            _ => {}
        }
    }

    /// Whether a card's owner had answered once and for all, so that the script is never asked.
    fn is_standing_answer(&self, fact: &Fact) -> bool {
        let Change::Answered { who, origin: Origin::App, answer: Answer::Choice(key), .. } = &fact.change
        else {
            return false;
        };
        let standing = match key.as_str() {
            "yes" => Standing::Always,
            "no" => Standing::Never,
            _ => return false,
        };
        let mut cards = self.state.catalogue.cards().iter().filter(|card| card.rule() == fact.rule);
        who.player().is_some_and(|owner| cards.any(|card| self.state.standing(owner, card.id) == standing))
    }

    /// False if the fact has nothing to do with a secret.
    fn tell_without_secret(&mut self, fact: &Fact) -> bool {
        match &fact.change {
            Change::Answered { topic, answer, .. } if fact.secret => match (*topic, answer) {
                (Topic::DraftDeal, _) => self.leave_on_table(Deck::Discs),
                (Topic::Disc, Answer::Choice(kept)) => self.draw(Deck::Discs, kept),
                (Topic::Agenda, _) => self.leave_on_table(Deck::Agendas),
                (Topic::ShowAgenda, Answer::Choice(shown)) => self.draw(Deck::Agendas, shown),
                (Topic::BorgCommand, _) => self.leave_on_table(Deck::Borg),
                (Topic::TurnCard | Topic::TurnCardAside | Topic::TurnCardDealt, _) => {
                    self.leave_on_table(Deck::TurnOrder);
                    self.awaits_first_turn = true;
                }
                // Everyone sees who is paid for the swap.
                (Topic::SwapTurnCard, Answer::Choice(key)) => self.answer(*topic, key.as_str().into()),
                _ => {}
            },
            // The card that the lot falls on is drawn from the table instead.
            Change::Answered { topic: Topic::BorgDiscard, .. } => {}
            Change::StageReached(Stage::Turn(first, _)) if std::mem::take(&mut self.awaits_first_turn) => {
                if self.state.playing().count() > 1 || self.state.are_borg_in_play() {
                    self.answer(Topic::NextTurn, first.as_str().into());
                }
            }
            &Change::CardHeld { player, card, holding }
                if !fact.secret
                    && self.state.peek(|it| it.holding(player, card)) == Some(Holding::Secret) =>
            {
                match self.state.catalogue.card(card).map(|card| card.kind) {
                    Some(CardKind::BorgCommand) => self.draw(Deck::Borg, card.as_str()),
                    Some(CardKind::Agenda) if holding == Some(Holding::Ready) => {
                        self.leave_on_table(Deck::Agendas);
                        self.answer(Topic::RevealAgenda, card.as_str().into());
                    }
                    _ => {}
                }
            }
            _ => return fact.secret,
        }
        true
    }

    fn leave_on_table(&mut self, deck: Deck) {
        self.file.table_decks.insert(deck);
    }

    fn draw(&mut self, deck: Deck, drawn: &str) {
        for (key, _) in DECK_KEYS.iter().filter(|it| it.1 == deck) {
            self.file.draws.entry(name(key)).or_default().push(name(drawn));
            self.given += 1;
        }
    }

    fn answer(&mut self, topic: Topic, value: Value) {
        self.file.answers.entry(name(topic.as_str())).or_default().push(unplaced(value));
        self.given += 1;
    }
}

fn answer_value(answer: &Answer) -> Option<Value> {
    match answer {
        Answer::Choice(text) | Answer::Text(text) => Some(text.as_str().into()),
        Answer::Number(number) => Some(i64::from(*number).into()),
        Answer::Place(placement) => Value::try_from(placement).ok(),
        _ => None,
    }
}
