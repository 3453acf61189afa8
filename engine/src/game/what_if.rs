//! A copy of a game to try things on, which knows only what the whole table knows.

use super::{Entry, Game, PlayError, Step, Waiting};
use crate::chapters::borg;
use crate::state::{Change, Fact, Holding, NoteKind, State};
use crate::vocabulary::{CardId, CardKind, Deck, Drawn};

/// The rule of the note, in its first entry, that marks a copy.
const COPY_RULE: &str = "what-if";

impl Game {
    /// A copy as this game stood just after an entry. Until this game has ended, no entry of the copy holds a
    /// secret: the copy treats each as a card left on the table, which it asks for or draws afresh.
    /// An action that was under way and rested on a secret is left out.
    pub fn what_if(&self, entry: usize) -> Result<Self, PlayError> {
        let real = self.branch(entry)?;
        let mut entries = if self.state.onlooker(None).sees_all() {
            real.entries().to_vec()
        } else {
            real.public_entries()
        };
        if let Some(Entry::Step(start)) = entries.first_mut().filter(|_| !self.is_what_if()) {
            let text = "This is a What-if copy, not the real game.".to_owned();
            start.facts.push(Fact::new(COPY_RULE, Change::Noted { kind: NoteKind::Ruling, text }));
        }
        let copy = Self::from_entries(entries)?;
        let action = real.steps_in_effect().take_while(|(_, step)| step.paused).last();
        match action.filter(|_| copy.waiting == Some(Waiting::Diverged) && real.question().is_some()) {
            Some((start, _)) => copy.branch(start.saturating_sub(1)),
            None => Ok(copy),
        }
    }

    /// Whether this game began as a copy from [`Self::what_if`].
    pub fn is_what_if(&self) -> bool {
        self.history.step(0).is_some_and(|start| start.facts.iter().any(|fact| fact.rule == COPY_RULE.into()))
    }

    fn public_entries(&self) -> Vec<Entry> {
        let facts =
            || (0..self.entries().len()).filter_map(|it| self.history.step(it)).flat_map(|it| &it.facts);
        let passed_over = facts().filter(|fact| fact.secret).filter_map(|fact| match fact.change {
            Change::MixedIn { name, .. } => Some(name),
            _ => None,
        });
        let is_agenda = |card| is_of_kind(&self.state, card, CardKind::Agenda);
        let censor = Censor {
            latest: &self.state,
            passed_over: passed_over.collect(),
            hides_agenda: facts().any(|fact| {
                fact.secret && matches!(fact.change, Change::CardHeld { card, .. } if is_agenda(card))
            }),
        };
        let public = |(index, entry): (usize, &Entry)| match entry {
            Entry::Step(step) if step.facts.iter().any(may_tell) => {
                Entry::Step(censor.step(step, self.state_before(index)))
            }
            _ => entry.clone(),
        };
        self.entries().iter().enumerate().map(public).collect()
    }
}

/// A correction's facts can hold a secret without being marked as one.
fn may_tell(fact: &Fact) -> bool {
    fact.secret
        || matches!(fact.change, Change::TurnCardsSet(_) | Change::CardHeld { .. } | Change::Configured(_))
}

fn is_of_kind(state: &State, card: CardId, kind: CardKind) -> bool {
    state.catalogue.card(card).is_some_and(|card| card.kind == kind)
}

struct Censor<'a> {
    latest: &'a State,
    /// The discs that were dealt in a draft and that nobody kept.
    passed_over: Vec<Drawn>,
    hides_agenda: bool,
}

impl Censor<'_> {
    /// `state` is the real position that the step found.
    fn step(&self, step: &Step, mut state: State) -> Step {
        let mut facts = Vec::new();
        for fact in &step.facts {
            state.apply(&fact.change);
            let public = self.changes(fact, &state).into_iter();
            facts.extend(public.map(|change| Fact { change, secret: false, ..*fact }));
        }
        Step { cause: step.cause.clone(), facts, paused: step.paused, seat: step.seat, why: step.why.clone() }
    }

    /// What the table saw of a fact that led to `after`.
    fn changes(&self, fact: &Fact, after: &State) -> Vec<Change> {
        match fact.change {
            Change::TurnCardsSet(_) => {
                vec![after.forgetting_turn_order().unwrap_or_else(|| fact.change.clone())]
            }
            Change::Configured(ref config) if self.hides_agenda => {
                let mut config = config.clone();
                config.table_decks.insert(Deck::Agendas);
                vec![Change::Configured(config)]
            }
            Change::CardHeld { player, card, holding: holding @ (None | Some(Holding::Secret)) }
                if is_of_kind(after, card, CardKind::BorgCommand) =>
            {
                let in_hand = after
                    .peek(|it| it.holdings(player).filter(|it| it.0.kind == CardKind::BorgCommand).count());
                let shown = holding.is_none().then_some(Change::Drew { deck: Deck::Borg, name: card.into() });
                shown.into_iter().chain([borg::unseen_hand(player, in_hand as u16)]).collect()
            }
            Change::Drew { deck: Deck::Discs, name }
                if self.latest.is_on_map(name.system()) && !self.passed_over.contains(&name) =>
            {
                vec![fact.change.clone()]
            }
            _ if fact.secret => Vec::new(),
            _ => vec![fact.change.clone()],
        }
    }
}
