//! What Trade Agreements pay (6.3.2.2).

use super::income::{Alternative, Payment};
use crate::cards::Source;
use crate::economy::lookup::{granted, has_named_agent, resource_option, rules_of, tally};
use crate::economy::rules::{Basis, EconomyRule, Income, Sharing};
use crate::procedure::{Cx, Flow, Prompt};
use crate::{Agreement, Change, FactionId, Mark, Resource, Resources, State, Until, Value};

/// What an Agreement pays its holder while face up.
pub(crate) fn agreement_value(state: &State, agreement: Agreement) -> Resources {
    let per_orbit =
        |rule: &EconomyRule| if let EconomyRule::AgreementsPayPerOrbit(it) = rule { Some(*it) } else { None };
    if let Some((_, kind)) = rules_of(state, agreement.from, per_orbit).pop() {
        let visited =
            state.controlled_by(agreement.holder).filter(|it| state.has_ships_in(agreement.from, it.id));
        return kind.times(tally(visited));
    }
    let read = |kind: Resource| kind.times(state.marked(read_off(agreement, kind)));
    printed_value(state, agreement.from, agreement.card)
        .unwrap_or_else(|| Resource::ALL.into_iter().map(read).sum())
}

pub(crate) fn printed_value(state: &State, from: FactionId, card: u8) -> Option<Resources> {
    state.catalogue.faction(from)?.agreements.get(usize::from(card).checked_sub(1)?).copied()
}

/// What the players have read off a card whose value the catalogue lacks.
fn read_off(agreement: Agreement, kind: Resource) -> Mark {
    Mark::new(agreement.from, &format!("agreement-{}-{}", agreement.card, kind.letter()))
}

/// Asks, once for each card, what the Agreements of unknown value pay.
pub(crate) fn learn_agreement_values(cx: &mut Cx<'_>) -> Flow {
    let is_unknown =
        |it: &Agreement| printed_value(cx, it.from, it.card).is_none() && agreement_value(cx, *it).is_empty();
    for agreement in face_up(cx).filter(is_unknown).collect::<Vec<Agreement>>() {
        let card = format!("Trade Agreement {} of the {}", agreement.card, cx.side_name(agreement.from));
        let ask = |topic: &str, text: String| Prompt::new(agreement.holder, topic, "6.3.2.2", text);
        let kinds = Resource::ALL.into_iter().map(|kind| resource_option(kind, kind.to_string())).collect();
        let Some(kind) =
            cx.choose(ask("agreement-resource", format!("Which Resource does {card} show?")), kinds)?
        else {
            continue;
        };
        let count = cx.number(ask("agreement-value", format!("How much {kind}?")), 1..=9, 1)?;
        cx.record(
            "6.3.2.2",
            Change::Marked { mark: read_off(agreement, kind), count, until: Until::Removed },
        )?;
    }
    Ok(())
}

fn face_up(state: &State) -> impl Iterator<Item = Agreement> {
    state.consult(Value::Agreements);
    state.agreements().iter().copied().filter(|it| !it.exhausted)
}

/// The Agreements that a player holds, and the Allies that count as Agreements.
fn profits(state: &State, holder: FactionId) -> Vec<Payment> {
    let from_rivals = face_up(state).filter(|it| it.holder == holder).map(|it| {
        let source = format!("the Trade Agreement of the {}", state.side_name(it.from));
        Payment::new(holder, "6.3.2.2", source, agreement_value(state, it))
    });
    let worth = |rule: &EconomyRule| match rule {
        EconomyRule::TradeAgreement(kinds) => Some((*kinds.first()?, kinds.get(1).copied())),
        _ => None,
    };
    let from_allies = rules_of(state, holder, worth).into_iter().map(|(source, (first, other))| Payment {
        choice: other.map(|other| Alternative::Resources(source, other.times(1))),
        ..Payment::of_card(source, first.times(1))
    });
    from_rivals.chain(from_allies).collect()
}

/// What the Trade Agreements that a player holds would pay now.
pub(crate) fn trade_profits(state: &State, holder: FactionId) -> Resources {
    profits(state, holder).iter().map(|it| it.item.resources).sum()
}

pub(crate) fn agreement_payments(state: &State, holder: FactionId) -> Vec<Payment> {
    let mut payments = profits(state, holder);
    let Some(source) = granted(state, holder, &EconomyRule::EnrichesAgreements) else { return payments };
    let is_host =
        |rival: FactionId| state.controlled_by(rival).any(|system| has_named_agent(state, source, system));
    for agreement in face_up(state).filter(|it| it.holder == holder && is_host(it.from)) {
        let kind = agreement_value(state, agreement).kinds().next().unwrap_or(Resource::Production);
        let payment = Payment::of_card(source, kind.times(1));
        payments.extend([Payment { to: agreement.from, ..payment.clone() }, payment]);
    }
    payments
}

/// A card's income for each Agreement held or given, and the partners' shares of it.
pub(crate) fn shared_payments(state: &State, source: Source, income: &Income) -> Vec<Payment> {
    let partner = |it: Agreement| match income.per {
        Basis::AgreementGiven => (it.from == source.owner).then_some(it.holder),
        _ => (it.holder == source.owner).then_some(it.from),
    };
    let partners: Vec<FactionId> = face_up(state).filter_map(partner).collect();
    let share = income.gain.times(income.count);
    let gift = |to: FactionId| Payment { to, ..Payment::of_card(source, share) };
    let mut kept = share * tally(&partners);
    let mut payments = match (income.shared, partners.first()) {
        (Sharing::WithEach, _) => partners.iter().copied().map(gift).collect(),
        (Sharing::WithOne, Some(&first)) => {
            kept = kept - share;
            vec![Payment { choice: Some(Alternative::Recipients(source, partners.clone())), ..gift(first) }]
        }
        _ => Vec::new(),
    };
    payments.extend((!kept.is_empty()).then(|| Payment::of_card(source, kept)));
    payments
}
