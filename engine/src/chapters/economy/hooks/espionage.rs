//! Abilities that Exhaust what a Rival has.

use super::aiming::{aimed_rival, terms_of};
use crate::chapters::cards::{Ability, Use};
use crate::chapters::economy::trade::counts_as_agreement;
use crate::procedure::{Choice, Cx, Flow, Judged, Price, Prompt, Timing, require};
use crate::state::{Agreement, Change, Counter, Holding, Source, State, Value};
use crate::vocabulary::{Card, CardId, CardKind, FactionId, Terms, Topic};

pub(crate) enum Sabotage {
    Advancement,
    TradeAgreement,
    Commands,
}

/// A Trade Agreement that can be Exhausted: a Rival's card, or an Ally.
#[derive(Clone, Copy)]
enum Partner {
    Rival(Agreement),
    Ally(CardId),
}

fn partners(state: &State, holder: FactionId) -> Vec<(Choice, Partner)> {
    state.consult(Value::Agreements);
    let rivals = state.agreements().iter().filter(|it| it.holder == holder && !it.exhausted);
    let rivals = rivals.map(|&it| (Choice::new(it.from, state.side_name(it.from)), Partner::Rival(it)));
    let allies = state.cards_in_force(holder).filter(|card| counts_as_agreement(card));
    rivals.chain(allies.map(|card| (Choice::new(card.id, card.title()), Partner::Ally(card.id)))).collect()
}

fn targets(state: &State, rival: FactionId, terms: &Terms) -> Vec<CardId> {
    let is_open = |card: &Card| card.kind == CardKind::Advancement && terms.types.contains(&card.category);
    state
        .holdings(rival)
        .filter(|(card, holding)| *holding == Holding::Ready && is_open(card))
        .map(|it| it.0.id)
        .collect()
}

fn exhaust_agreement(cx: &mut Cx<'_>, source: Source, rival: FactionId) -> Flow {
    let text = format!("Exhaust whose Trade Agreement, of those that the {} hold?", cx.side_name(rival));
    let options = partners(cx, rival);
    match cx.choose(Prompt::new(source.owner, Topic::ExhaustAgreement, source.rule, text), options)? {
        Some(Partner::Rival(it)) => {
            cx.record(source.rule, Change::AgreementHeld(Agreement { exhausted: true, ..it }))
        }
        Some(Partner::Ally(card)) => cx.hold(source.rule, rival, card, Some(Holding::Exhausted)),
        None => Ok(()),
    }
}

impl Ability for Sabotage {
    fn timing(&self, _: &State) -> Timing {
        Timing::OwnTurn
    }

    fn price(&self, state: &State, source: Source) -> Price {
        terms_of(state, source).price(source)
    }

    fn aims(&self, state: &State, source: Source) -> Vec<Use> {
        let terms = terms_of(state, source);
        let at_rival = |rival: FactionId| -> Vec<Use> {
            let aim = Use { rival: Some(rival), ..Use::of(source.card) };
            match self {
                Self::Advancement => targets(state, rival, &terms)
                    .into_iter()
                    .map(|card| Use { target: Some(card), ..aim.clone() })
                    .collect(),
                Self::TradeAgreement if partners(state, rival).is_empty() => Vec::new(),
                Self::TradeAgreement | Self::Commands => vec![aim],
            }
        };
        state.rivals(source.owner).into_iter().flat_map(at_rival).collect()
    }

    fn judge(&self, state: &State, source: Source, aim: &Use) -> Judged {
        let (terms, rival) = (terms_of(state, source), aimed_rival(state, source, aim)?);
        let other = state.side_name(rival);
        terms.judge_unused(state, source)?;
        match self {
            Self::Advancement => require!(
                aim.target.is_some_and(|card| targets(state, rival, &terms).contains(&card)),
                source.rule,
                "Name a face-up {} Advancement of the {other}.",
                terms.types.join(" or ")
            ),
            Self::TradeAgreement => {
                require!(
                    !partners(state, rival).is_empty(),
                    source.rule,
                    "The {other} hold no face-up Trade Agreement."
                )
            }
            Self::Commands => {
                require!(
                    state.counter(rival, Counter::Commands) > 0,
                    source.rule,
                    "The {other} have no Command left."
                )
            }
        }
        require!(
            !terms.needs_contact || state.have_contact(source.owner, rival),
            source.rule,
            "The {} have not made contact with the {other}.",
            state.side_name(source.owner)
        );
        Ok(())
    }

    fn perform(&self, cx: &mut Cx<'_>, source: Source, aim: &Use) -> Flow {
        let terms = terms_of(cx, source);
        terms.use_up(cx, source)?;
        let Ok(rival) = aimed_rival(cx, source, aim) else { return Ok(()) };
        if terms.pays_rival {
            cx.gain(source.rule, rival, terms.cost)?;
        }
        match (self, aim.target) {
            (Self::Advancement, Some(card)) if cx.holding(rival, card) == Some(Holding::Ready) => {
                cx.hold(source.rule, rival, card, Some(Holding::Exhausted))
            }
            (Self::Advancement, _) => Ok(()),
            (Self::TradeAgreement, _) => exhaust_agreement(cx, source, rival),
            (Self::Commands, _) => cx.exhaust_commands(source.rule, rival, terms.rival_commands),
        }
    }
}
