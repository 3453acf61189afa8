//! Agendas: a Faction's own ways to win (2.3.3).

use std::collections::BTreeSet;

use super::victory::{Progress, lacks_home};
use crate::cards::Source;
use crate::economy::lookup::{granted, nodes_controlled, orbited, tally};
use crate::economy::research::decks::is_foreign;
use crate::economy::rules::{EconomyRule, Measure};
use crate::procedure::{Cx, Flow, Prompt};
use crate::{
    Card, CardId, CardKind, Change, Choice, Counter, Deck, Drawn, FactionId, Holding, RuleOption, State,
    System, Victory,
};

pub(crate) fn held_agendas(state: &State, faction: FactionId, how: Holding) -> impl Iterator<Item = &Card> {
    state
        .holdings(faction)
        .filter(move |(card, holding)| card.kind == CardKind::Agenda && *holding == how)
        .map(|it| it.0)
}

/// The Agendas that are not face up.
fn unseen_agendas(state: &State, faction: FactionId) -> Vec<&Card> {
    let is_cut = |card: &Card| card.not_solo && state.players().len() == 1;
    let deck = state.catalogue.cards_of(faction, CardKind::Agenda);
    deck.filter(|card| !is_cut(card) && state.holding(faction, card.id) != Some(Holding::Ready)).collect()
}

/// Deals what a Faction starts with beyond the standard assets, such as Agendas.
pub(crate) fn set_up_faction(cx: &mut Cx<'_>, faction: FactionId) -> Flow {
    let Some(Source { rule, .. }) = granted(cx, faction, &EconomyRule::WinsByAgenda) else { return Ok(()) };
    let mut deck =
        cx.peek(|state| unseen_agendas(state, faction).iter().map(|card| card.id.into()).collect());
    if cx.config.table_decks.contains(&Deck::Agendas) {
        let prompt = Prompt::new(faction, "agenda", rule, "Draw two Agendas. Which do you place face up?");
        let shown = cx.draw_among(prompt, Deck::Agendas, deck)?;
        return shown.map_or(Ok(()), |shown| cx.hold(rule, faction, shown.card(), Some(Holding::Ready)));
    }
    let mut hand: Vec<CardId> = Vec::new();
    for _ in 0..2 {
        let prompt = Prompt::new(faction, "agenda", rule, "Draw an Agenda.").secret();
        hand.extend(cx.draw_among(prompt, Deck::Agendas, deck.clone())?.map(Drawn::card));
        deck.retain(|name| !hand.contains(&name.card()));
    }
    let options = hand.iter().map(|&card| agenda_option(cx, card)).collect();
    let prompt = Prompt::new(faction, "show-agenda", rule, "Which Agenda goes face up?").secret();
    let Some(shown) = cx.choose(prompt, options)? else { return Ok(()) };
    cx.hold(rule, faction, shown, Some(Holding::Ready))?;
    hand.into_iter().filter(|&card| card != shown).try_for_each(|card| {
        cx.record_secret(rule, Change::CardHeld { player: faction, card, holding: Some(Holding::Secret) })
    })
}

fn agenda_option(state: &State, card: CardId) -> (Choice, CardId) {
    let text = state.catalogue.card(card).map_or("", |card| &card.text);
    (Choice::new(card, format!("{}: {text}", state.card_name(card))), card)
}

/// Turns up the hidden Agenda if it is met. On a physical card, it is asked for only when some Agenda is.
pub(crate) fn reveal_hidden_agenda(cx: &mut Cx<'_>, faction: FactionId) -> Flow<Option<Progress>> {
    let Some(Source { rule, .. }) = granted(cx, faction, &EconomyRule::WinsByAgenda) else { return Ok(None) };
    // Every Agenda is measured, so that what the table is asked to check gives nothing away.
    let is_met = |card: &&Card| agenda_progress(cx, faction, card).is_some_and(|it| it.is_won());
    let met: Vec<CardId> =
        unseen_agendas(cx, faction).into_iter().filter(is_met).map(|card| card.id).collect();
    let hidden = held_agendas(cx, faction, Holding::Secret).next().map(|card| card.id);
    let revealed = if hidden.is_none() && cx.config.table_decks.contains(&Deck::Agendas) {
        let options = met.iter().map(|&card| agenda_option(cx, card)).collect();
        let prompt = Prompt::new(faction, "reveal-agenda", rule, "Is your hidden Agenda one of these?");
        cx.choose_or_decline(prompt, "No", options)?
    } else {
        hidden.filter(|card| met.contains(card))
    };
    let Some(card) = revealed else { return Ok(None) };
    cx.hold(rule, faction, card, Some(Holding::Ready))?;
    Ok(cx.catalogue.card(card).and_then(|card| agenda_progress(cx, faction, card)))
}

pub(crate) fn agenda_progress(state: &State, faction: FactionId, agenda: &Card) -> Option<Progress> {
    let goal =
        |rule: &EconomyRule| if let EconomyRule::Goal(of, need) = *rule { Some((of, need)) } else { None };
    let (of, need) = agenda.economy.iter().find_map(goal)?;
    let (measure, have) = measured(state, faction, of, need);
    let lacks_home = !state.is_official(RuleOption::VulcanVictory) && lacks_home(state, faction);
    Some(Progress { victory: Victory::Agenda, rule: "2.3.3".into(), measure, have, need, lacks_home })
}

fn measured(state: &State, by: FactionId, measure: Measure, need: u16) -> (&'static str, u16) {
    let among_orbited =
        |counts: &dyn Fn(&System) -> bool| tally(orbited(state, by).into_iter().filter(|it| counts(it)));
    match measure {
        Measure::Ascendancy => ("Ascendancy", state.ascendancy(by)),
        Measure::ProductionNodes => ("Production Nodes", nodes_controlled(state, by).production),
        Measure::ResearchNodes => ("Research Nodes", nodes_controlled(state, by).research),
        Measure::CultureNodes => ("Culture Nodes", nodes_controlled(state, by).culture),
        Measure::Systems => ("Systems", tally(state.controlled_by(by))),
        Measure::OccupiedPhenomena => {
            ("Phenomena Occupied", among_orbited(&|it| it.is_phenomenon() && state.occupies(by, it.id)))
        }
        Measure::OrbitedForeignSystems => {
            ("Developed Systems Orbited", among_orbited(&|it| it.is_developed() && it.control != Some(by)))
        }
        Measure::WarpIcons => ("Warp icons", state.warp_icons(by).into()),
        Measure::Upgrades => {
            ("Upgrades", state.counter(by, Counter::Weapons) + state.counter(by, Counter::Shields))
        }
        Measure::RivalAdvancements => ("Rival Advancements", rival_advancements(state, by, need)),
    }
}

/// A second card from one Rival counts only where there are too few Rivals to give one each.
fn rival_advancements(state: &State, by: FactionId, need: u16) -> u16 {
    let completed = state
        .holdings(by)
        .filter(|(card, holding)| is_foreign(card, by) && !matches!(holding, Holding::Project(_)));
    let owners: Vec<FactionId> =
        completed.filter_map(|(card, _)| card.faction).filter(|&it| state.player(it).is_some()).collect();
    let different = tally(owners.iter().collect::<BTreeSet<&FactionId>>());
    let repeats_allowed = need.saturating_sub(tally(state.players()).saturating_sub(1));
    different + (tally(&owners) - different).min(repeats_allowed)
}
