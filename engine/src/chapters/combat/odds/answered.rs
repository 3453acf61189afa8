//! The odds of an order whose opening questions have been answered: who fights, and with which cards.

use super::{NO_ALLIES, Odds, combat_odds, single_throw, small_print, solver};
use crate::chapters::combat::model::Role;
use crate::chapters::combat::view::Fight;
use crate::chapters::{Action, Order};
use crate::procedure::{Ask, Cx, Oracle, Pause, Question};
use crate::state::{Answer, Change, Fact, Origin, State};
use crate::vocabulary::{Side, Topic, words};

/// The questions before the first dice whose answers the odds can count.
const OPENING_TOPICS: [Topic; 9] = [
    Topic::AttackWhom,
    Topic::AttackToo,
    Topic::JoinDefence,
    Topic::CallAllies,
    Topic::LendDie,
    Topic::CombatCard,
    Topic::CombatAmount,
    Topic::CombatSwap,
    Topic::HegemonyBonus,
];

/// Lets `answers` speak on the opening topics, takes other defaults, and stops at the first dice.
struct Opening<'a> {
    answers: &'a mut dyn Oracle,
    calls_allies: bool,
    /// Whether any answer differs from the default.
    has_departed: bool,
}

impl Oracle for Opening<'_> {
    fn answer(&mut self, state: &State, question: &Question) -> Option<(Answer, Origin)> {
        let yes = || Some((Answer::Choice("yes".to_owned()), Origin::App));
        match question.topic {
            Topic::CallAllies if self.calls_allies => yes(),
            // Odds are wanted even for an order that may be refused.
            Topic::Cooperate => yes(),
            topic if OPENING_TOPICS.contains(&topic) => {
                let answer = self.answers.answer(state, question)?;
                self.has_departed |= question.default_answer().as_ref() != Some(&answer.0);
                Some(answer)
            }
            _ => Some((question.default_answer()?, Origin::App)),
        }
    }
}

/// An order carried out up to its first dice.
struct Brink {
    state: State,
    fight: Option<Fight>,
    facts: Vec<Fact>,
    has_departed: bool,
}

impl Brink {
    fn of(state: &State, order: &Order, answers: &mut dyn Oracle, calls_allies: bool) -> Option<Self> {
        let mut opening = Opening { answers, calls_allies, has_departed: false };
        let mut cx =
            Cx::new(State { knowledge: Default::default(), ..state.clone() }, &[], None, &mut opening);
        let Err(Pause::Asking(question, scene)) = order.perform(&mut cx) else { return None };
        let (state, fight) = (State::clone(&cx), Fight::behind(scene).filter(|fight| fight.round == 1));
        let (facts, _) = cx.finish();
        let has_departed = opening.has_departed;
        matches!(question.ask, Ask::Dice { .. }).then_some(Self { state, fight, facts, has_departed })
    }

    fn combat_odds(&self) -> Option<Odds> {
        let combat = &self.fight.as_ref()?.checkpoint;
        let mut odds = combat_odds(&self.state, combat, solver::MOST_WORK);
        odds.assumptions.extend(small_print::bystanders(&self.state, combat));
        let allies: Vec<&str> = self.allies().iter().map(|&ally| self.state.side_name(ally)).collect();
        odds.assumptions
            .extend((!allies.is_empty()).then(|| format!("The {} are called in.", words::list(&allies))));
        Some(odds)
    }

    fn allies(&self) -> &[Side] {
        self.fight.as_ref().and_then(|it| it.checkpoint.members[Role::Attack].get(1..)).unwrap_or_default()
    }
}

impl State {
    /// The odds with the answers that `answers` gives before the first dice. It is left with those not counted.
    pub(crate) fn odds_as_answered<O: Oracle + Clone>(&self, order: &Order, answers: &mut O) -> Option<Odds> {
        let mut asked = answers.clone();
        let Some(brink) = Brink::of(self, order, &mut asked, false) else { return self.odds(order) };
        let odds = match &order.action {
            _ if !brink.has_departed => self.odds(order),
            Action::Hegemony(attempt) => {
                let bought = brink.facts.iter().filter_map(|fact| match fact.change {
                    Change::Answered { answer: Answer::Number(count @ 1..), .. } => Some((fact.rule, count)),
                    _ => None,
                });
                single_throw::hegemony_odds(self, order.by, attempt.at, &bought.collect::<Vec<_>>())
            }
            _ => {
                let Some(mut odds) = brink.combat_odds() else { return self.odds(order) };
                let joined = Brink::of(self, order, &mut answers.clone(), true);
                odds.with_allies =
                    joined.filter(|it| !it.allies().is_empty()).and_then(|it| it.combat_odds()).map(Box::new);
                let is_alone = odds.with_allies.is_some() && brink.allies().is_empty();
                odds.assumptions.extend(is_alone.then(|| NO_ALLIES.to_owned()));
                Some(odds)
            }
        };
        *answers = asked;
        odds
    }
}
