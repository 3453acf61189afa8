//! The ways in which a procedure asks.

use super::{Ask, Choice, Cx, Flow, Pause, Question};
use crate::state::{Answer, Change, Die, Ghost, Placement, Source, Standing};
use crate::vocabulary::{CardId, Deck, Drawn, FactionId, Rule, Sector, Side, Topic};

/// A question, before its kind is known.
#[derive(Clone, Debug)]
pub(crate) struct Prompt(Question);

impl Prompt {
    /// `text` is a whole sentence or question.
    pub(crate) fn new(
        who: impl Into<Side>,
        topic: Topic,
        rule: impl Into<Rule>,
        text: impl Into<String>,
    ) -> Self {
        let (who, rule, prompt) = (who.into(), rule.into(), text.into());
        Self(Question {
            who,
            topic,
            rule,
            prompt,
            at: None,
            card: None,
            with: None,
            secret: false,
            to_hit: None,
            ask: Ask::Text,
        })
    }

    pub(crate) fn at(self, at: impl Into<Sector>) -> Self {
        Self(Question { at: Some(at.into()), ..self.0 })
    }

    pub(crate) fn with(self, player: FactionId) -> Self {
        Self(Question { with: Some(player), ..self.0 })
    }

    pub(crate) fn secret(self) -> Self {
        Self(Question { secret: true, ..self.0 })
    }

    /// Lets the player answer a yes-or-no question about this card once and for all.
    pub(crate) fn about(self, card: CardId) -> Self {
        Self(Question { card: Some(card), ..self.0 })
    }

    /// Makes it a roll to Hit, with the face that every die needs if they all need the same.
    pub(crate) fn hitting_on(self, to_hit: impl Into<Option<u8>>) -> Self {
        Self(Question { to_hit: to_hit.into(), ..self.0 })
    }

    fn asking(self, ask: Ask) -> Question {
        let is_chance = matches!(ask, Ask::Dice { .. } | Ask::Draw { .. });
        debug_assert!(is_chance || Topic::ANSWERS.contains(&self.0.topic), "list `{}`", self.0.topic);
        Question { ask, ..self.0 }
    }
}

impl Cx<'_> {
    /// One of `options`, the first being the default. Asks only if there are two or more.
    pub(crate) fn choose<T>(&mut self, prompt: Prompt, options: Vec<(Choice, T)>) -> Flow<Option<T>> {
        self.pick(prompt, options, Ask::Choice)
    }

    /// One of `options` with equal chance.
    pub(crate) fn draw_lots<T>(&mut self, prompt: Prompt, options: Vec<(Choice, T)>) -> Flow<Option<T>> {
        self.pick(prompt, options, Ask::Lot)
    }

    fn pick<T>(
        &mut self,
        prompt: Prompt,
        options: Vec<(Choice, T)>,
        ask: fn(Vec<Choice>) -> Ask,
    ) -> Flow<Option<T>> {
        if options.len() < 2 {
            return Ok(options.into_iter().next().map(|(_, value)| value));
        }
        let choices: Vec<Choice> = options.iter().map(|(choice, _)| choice.clone()).collect();
        let Answer::Choice(key) = self.ask(prompt.asking(ask(choices)), None)? else {
            return Err(Pause::Diverged);
        };
        Ok(options.into_iter().find(|(choice, _)| choice.key == key).map(|(_, value)| value))
    }

    /// One of `options`, or by default none of them, which is offered as `decline` with the key `no`.
    pub(crate) fn choose_or_decline<T>(
        &mut self,
        prompt: Prompt,
        decline: &str,
        options: Vec<(Choice, T)>,
    ) -> Flow<Option<T>> {
        let options = options.into_iter().map(|(choice, value)| (choice, Some(value)));
        let all: Vec<(Choice, Option<T>)> =
            std::iter::once((Choice::new("no", decline), None)).chain(options).collect();
        Ok(self.choose(prompt, all)?.flatten())
    }

    /// A Sector as an option.
    pub(crate) fn sector_option<T: Into<Sector> + Copy>(&self, at: T) -> (Choice, T) {
        (Choice::new(self.sector_key(at.into()), self.sector_name(at)).at(at), at)
    }

    pub(crate) fn player_option(&self, faction: FactionId) -> (Choice, FactionId) {
        (Choice::new(faction, self.side_name(faction)), faction)
    }

    pub(crate) fn card_option(&self, card: CardId) -> (Choice, CardId) {
        (Choice::new(card, self.card_name(card)), card)
    }

    /// Yes or no, with those keys. If the prompt is `about` a card, its owner's standing answer is used.
    pub(crate) fn confirm(&mut self, prompt: Prompt, default: bool) -> Flow<bool> {
        let key = |yes: bool| if yes { "yes" } else { "no" };
        let choice = |yes: bool| Choice::new(key(yes), if yes { "Yes" } else { "No" });
        let standing =
            match prompt.0.who.player().zip(prompt.0.card).map(|(who, card)| self.standing(who, card)) {
                Some(Standing::Always) => Some(true),
                Some(Standing::Never) => Some(false),
                Some(Standing::Ask) | None => None,
            };
        let question = prompt.asking(Ask::Choice(vec![choice(default), choice(!default)]));
        let answer = self.ask(question, standing.map(|yes| Answer::Choice(key(yes).to_owned())))?;
        Ok(answer == Answer::Choice(key(true).to_owned()))
    }

    /// Asks only if the range holds two or more numbers.
    pub(crate) fn number(
        &mut self,
        prompt: Prompt,
        range: std::ops::RangeInclusive<u16>,
        default: u16,
    ) -> Flow<u16> {
        let (least, most) = range.into_inner();
        if least >= most {
            return Ok(least.min(most));
        }
        match self
            .ask(prompt.asking(Ask::Number { least, most, default: default.clamp(least, most) }), None)?
        {
            Answer::Number(number) => Ok(number),
            _ => Err(Pause::Diverged),
        }
    }

    pub(crate) fn text(&mut self, prompt: Prompt) -> Flow<String> {
        match self.ask(prompt.asking(Ask::Text), None)? {
            Answer::Text(text) => Ok(text.trim().to_owned()),
            _ => Err(Pause::Diverged),
        }
    }

    pub(crate) fn place(&mut self, prompt: Prompt, ghost: Ghost) -> Flow<Placement> {
        match self.ask(prompt.asking(Ask::Place(Box::new(ghost))), None)? {
            Answer::Place(placement) => Ok(placement),
            _ => Err(Pause::Diverged),
        }
    }

    /// The faces of `count` six-sided dice.
    pub(crate) fn roll(&mut self, prompt: Prompt, count: u16) -> Flow<Vec<u8>> {
        self.roll_faces(prompt, Die::Six, count)
    }

    pub(crate) fn roll_one(&mut self, prompt: Prompt) -> Flow<u8> {
        self.roll(prompt, 1)?.pop().ok_or(Pause::Diverged)
    }

    pub(crate) fn roll_lane_die(&mut self, prompt: Prompt) -> Flow<u8> {
        self.roll_faces(prompt, Die::Lane, 1)?.pop().ok_or(Pause::Diverged)
    }

    fn roll_faces(&mut self, prompt: Prompt, die: Die, count: u16) -> Flow<Vec<u8>> {
        if count == 0 {
            return Ok(Vec::new());
        }
        match self.ask(prompt.asking(Ask::Dice { die, count, hits_on: None }), None)? {
            Answer::Dice(faces) => Ok(faces),
            _ => Err(Pause::Diverged),
        }
    }

    /// How many of `count` dice show `hits_on` or more, for a roll in which nothing else matters.
    pub(crate) fn roll_hits(&mut self, prompt: Prompt, count: u16, hits_on: u8) -> Flow<u16> {
        if count == 0 {
            return Ok(0);
        }
        match self.ask(prompt.asking(Ask::Dice { die: Die::Six, count, hits_on: Some(hits_on) }), None)? {
            Answer::Dice(faces) => Ok(faces.iter().map(|&face| u16::from(face >= hits_on)).sum()),
            Answer::Hits(hits) => Ok(hits),
            _ => Err(Pause::Diverged),
        }
    }

    /// Like [`Cx::roll_hits`], die by die: whether each Hits, and its face unless only a count was entered.
    pub(crate) fn roll_each(
        &mut self,
        prompt: Prompt,
        count: u16,
        hits_on: u8,
    ) -> Flow<Vec<(bool, Option<u8>)>> {
        if count == 0 {
            return Ok(Vec::new());
        }
        match self.ask(prompt.asking(Ask::Dice { die: Die::Six, count, hits_on: Some(hits_on) }), None)? {
            Answer::Dice(faces) => Ok(faces.iter().map(|&face| (face >= hits_on, Some(face))).collect()),
            Answer::Hits(hits) => Ok((0..count).map(|die| (die < hits, None)).collect()),
            _ => Err(Pause::Diverged),
        }
    }

    /// The top of a deck, or none if it is empty.
    pub(crate) fn draw(&mut self, prompt: Prompt, deck: Deck) -> Flow<Option<Drawn>> {
        let from = self.drawable(deck);
        self.draw_among(prompt, deck, from)
    }

    /// Draws from part of a deck. Advancements and Agendas leave theirs only by being held.
    pub(crate) fn draw_among(&mut self, prompt: Prompt, deck: Deck, from: Vec<Drawn>) -> Flow<Option<Drawn>> {
        if from.is_empty() { Ok(None) } else { self.draw_expecting(prompt, deck, from).map(Some) }
    }

    /// A draw that is asked for even if `from` is empty, since the table can hold what the app does not know.
    pub(crate) fn draw_expecting(&mut self, prompt: Prompt, deck: Deck, from: Vec<Drawn>) -> Flow<Drawn> {
        let (rule, secret) = (prompt.0.rule, prompt.0.secret);
        let Answer::Draw(name) = self.ask(prompt.asking(Ask::Draw { deck, from }), None)? else {
            return Err(Pause::Diverged);
        };
        match deck {
            Deck::Advancements | Deck::Agendas => {}
            _ if secret => self.record_secret(rule, Change::Drew { deck, name })?,
            _ => self.record(rule, Change::Drew { deck, name })?,
        }
        Ok(name)
    }
}

impl Source {
    /// A question to the card's owner, under the card's name.
    pub(crate) fn prompt(&self, topic: Topic, text: impl Into<String>) -> Prompt {
        Prompt::new(self.owner, topic, self.rule, text).about(self.card)
    }
}
