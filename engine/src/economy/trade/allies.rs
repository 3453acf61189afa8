//! Allies, while they are held (8.8.3).

use crate::cards::{Moment, Source, fire};
use crate::economy::lookup::{card_rules, granted, rules_of};
use crate::economy::rules::EconomyRule;
use crate::procedure::{Cx, Flow};
use crate::{Card, CardId, FactionId, Holding, Mark, Rule, Until, exploration};

/// An Ally that has yet to see its holder's Building Phase.
fn newcomer(holder: FactionId, card: CardId) -> Mark {
    Mark::new(holder, "new-ally").on_card(card)
}

pub(crate) fn counts_as_agreement(card: &Card) -> bool {
    card.economy.iter().any(|rule| matches!(rule, EconomyRule::TradeAgreement(_)))
}

/// Sets an Ally in front of the player who has passed its Diplomacy Test.
pub(crate) fn receive_ally(cx: &mut Cx<'_>, rule: Rule, holder: FactionId, card: CardId) -> Flow {
    cx.hold(rule, holder, card, Some(Holding::Ready))?;
    if card_rules(cx, card).contains(&EconomyRule::PassesLeftAfterBuilding) {
        cx.mark(rule, newcomer(holder, card), Until::RoundEnds)?;
    }
    if !cx.catalogue.card(card).is_some_and(counts_as_agreement) {
        return Ok(());
    }
    if let Some(source) = granted(cx, holder, &EconomyRule::AgreementsArriveExhausted) {
        cx.hold(source.rule, holder, card, Some(Holding::Exhausted))?;
    }
    fire(cx, &Moment::AgreementReceived { holder, from: holder })
}

/// Passes on the Allies that travel round the table, all at once.
pub(crate) fn pass_allies(cx: &mut Cx<'_>) -> Flow {
    let mut leaving: Vec<Source> = Vec::new();
    for holder in cx.playing() {
        let travels = |rule: &EconomyRule| match rule {
            EconomyRule::PassesLeft => Some(true),
            EconomyRule::PassesLeftAfterBuilding => Some(false),
            _ => None,
        };
        let is_due =
            |(source, always): &(Source, bool)| *always || cx.marked(newcomer(holder, source.card)) == 0;
        leaving.extend(rules_of(cx, holder, travels).into_iter().filter(is_due).map(|(source, _)| source));
    }
    leaving.into_iter().try_for_each(|source| pass_left(cx, source))
}

fn pass_left(cx: &mut Cx<'_>, source: Source) -> Flow {
    let Some(next) = cx.player_to_left(source.owner) else { return Ok(()) };
    cx.hold(source.rule, source.owner, source.card, None)?;
    exploration::court(cx, next, source.card)
}
