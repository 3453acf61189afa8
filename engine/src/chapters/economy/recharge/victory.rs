//! The Victory Check, and the Agendas that are a Faction's own way to win (2.3, 6.3.1).

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use crate::chapters::dominion;
use crate::chapters::economy::agents::agent_posts;
use crate::chapters::economy::hooks::copies::agents_on_cards;
use crate::chapters::economy::lookup::{nodes_controlled, orbited};
use crate::chapters::economy::research::{discard, is_foreign};
use crate::procedure::{Choice, Cx, Flow, Prompt};
use crate::state::{
    Agreement, Change, Counter, Feature, Holding, Mark, Source, State, Status, System, Tally, Victory,
    granted,
};
use crate::vocabulary::{
    Card, CardId, CardKind, Deck, Drawn, EconomyRule, FactionId, Measure, Rule, RuleOption, Side, SystemId,
    Topic, tally, words,
};

const WINNING_ASCENDANCY: u16 = 5;
const WINNING_HOMES: u16 = 3;

/// How near a player is to one victory.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Progress {
    pub victory: Victory,
    pub rule: Rule,
    /// What is counted: `Ascendancy`, `Home Systems`.
    pub measure: &'static str,
    pub have: u16,
    pub need: u16,
    /// Whether they would first have to win back their Home System.
    pub lacks_home: bool,
}

impl Progress {
    pub(crate) fn is_won(&self) -> bool {
        self.have >= self.need && !self.lacks_home
    }
}

impl State {
    /// Each victory open to a player, as far as everyone can see: a hidden Agenda is left out.
    pub fn victory_progress(&self, faction: FactionId) -> Vec<Progress> {
        let own = self.peek(|state| open_progress(state, faction));
        dominion::alliance_progress(self, faction).into_iter().chain(own).collect()
    }

    /// What each of a player's Agendas counts, how much they have and how much they need. A hidden one is among them.
    pub fn agenda_goals(&self, faction: FactionId) -> Vec<(Measure, u16, u16)> {
        self.peek(|state| {
            let agendas = state.holdings(faction).filter(|(card, _)| card.kind == CardKind::Agenda);
            let goals = agendas.filter_map(|(card, _)| goal_of(card));
            goals.map(|(of, need)| (of, measured(state, faction, of, need).1, need)).collect()
        })
    }

    /// Towards a player's hidden Agenda, for their eyes only.
    pub fn secret_victory_progress(&self, faction: FactionId) -> Vec<Progress> {
        self.peek(|state| {
            let hidden = held_agendas(state, faction, Holding::Secret);
            hidden.filter_map(|card| agenda_progress(state, faction, card)).collect()
        })
    }
}

pub(crate) fn lacks_home(state: &State, faction: FactionId) -> bool {
    !state.home(faction).is_some_and(|home| state.controls(faction, home))
}

/// A Faction's disc counts though it is not seated, unless that Faction has moved its Home away.
fn is_home_system(state: &State, system: &System) -> bool {
    state.home_owner(system.id).is_some()
        || system.disc.home.is_some_and(|owner| state.player(owner).is_none())
}

/// With fewer than Supremacy takes, it is no way to win.
fn homes_in_game(state: &State) -> u16 {
    tally(state.systems().filter(|system| is_home_system(state, system))).max(tally(state.players()))
}

pub(super) fn homes_controlled(state: &State, faction: FactionId) -> u16 {
    if !state.has_map() {
        return state.tally(faction, Tally::Homes) + u16::from(!lacks_home(state, faction));
    }
    tally(state.controlled_by(faction).filter(|system| is_home_system(state, system)))
}

/// With no map, asks a player who may have won whether they Control their Home System.
fn ask_after_home(cx: &mut Cx<'_>, faction: FactionId) -> Flow {
    let hidden =
        unseen_agendas(cx, faction).into_iter().filter_map(|card| agenda_progress(cx, faction, card));
    let is_near = |it: Progress| it.have + u16::from(it.lacks_home) >= it.need;
    let is_near = open_progress(cx, faction).into_iter().chain(hidden).any(is_near);
    let Some(home) = cx.home(faction).filter(|_| is_near) else { return Ok(()) };
    let text = format!("Do the {} Control {home}?", cx.side_name(faction));
    let holds = cx.confirm(Prompt::new(Side::Independent, Topic::HoldsHome, "6.3.1", text), true)?;
    cx.set("6.3.1", home, Feature::Control(holds.then_some(faction)))
}

fn open_progress(state: &State, faction: FactionId) -> Vec<Progress> {
    let lacks_home = lacks_home(state, faction);
    let towards = |victory: Victory, rule: &'static str, measure: &'static str, have: u16, need: u16| {
        Progress { victory, rule: rule.into(), measure, have, need, lacks_home }
    };
    let by_agenda = granted(state, faction, &EconomyRule::WinsByAgenda).is_some();
    let mut all: Vec<Progress> = Vec::new();
    if by_agenda {
        all.extend(
            held_agendas(state, faction, Holding::Ready)
                .filter_map(|card| agenda_progress(state, faction, card)),
        );
    } else {
        all.push(towards(
            Victory::Ascendancy,
            "2.3.1",
            "Ascendancy",
            state.ascendancy(faction),
            WINNING_ASCENDANCY,
        ));
    }
    let is_barred = state.config.dominion_war || (by_agenda && state.is_official(RuleOption::VulcanVictory));
    let homes = (!is_barred).then(|| homes_controlled(state, faction));
    if let Some(homes) = homes.filter(|&homes| homes.max(homes_in_game(state)) >= WINNING_HOMES) {
        all.push(towards(Victory::Supremacy, "2.3.2", "Home Systems", homes, WINNING_HOMES));
    }
    all
}

/// Ends the game if anyone has won, or if nobody is left.
pub(crate) fn check_victory(cx: &mut Cx<'_>) -> Flow {
    let mut claims: Vec<(FactionId, Progress)> = Vec::new();
    for faction in cx.playing().filter(|&it| dominion::may_claim_victory(cx, it)).collect::<Vec<FactionId>>()
    {
        if !cx.has_map() {
            ask_after_home(cx, faction)?;
        }
        let won = match open_progress(cx, faction).into_iter().find(Progress::is_won) {
            None => reveal_hidden_agenda(cx, faction)?,
            open => open,
        };
        if let Some(won) = won {
            let (name, Progress { victory, measure, have, need, .. }) = (cx.side_name(faction), &won);
            cx.note(won.rule, format!("The {name} achieve {victory} Victory: {measure} {have} of {need}."))?;
            claims.push((faction, won));
        }
    }
    if dominion::crown_alliance(cx, &claims.iter().map(|it| it.0).collect::<Vec<FactionId>>())? {
        return Ok(());
    }
    if claims.is_empty() { exterminate(cx) } else { crown(cx, claims) }
}

/// 2.3.5.
fn crown(cx: &mut Cx<'_>, mut claims: Vec<(FactionId, Progress)>) -> Flow {
    if claims.len() > 1 {
        let mut held: BTreeMap<FactionId, u16> = BTreeMap::new();
        for &(faction, _) in &claims {
            held.insert(faction, systems_controlled(cx, faction)?);
        }
        let systems = |faction: FactionId| held.get(&faction).copied().unwrap_or(0);
        let counts: Vec<String> =
            claims.iter().map(|(it, _)| format!("{} {}", cx.side_name(*it), systems(*it))).collect();
        let most = claims.iter().map(|(it, _)| systems(*it)).max();
        claims.retain(|(it, _)| Some(systems(*it)) == most);
        cx.note("2.3.5", format!("The most Systems break the tie: {}.", words::list(&counts)))?;
    }
    let Some((_, won)) = claims.first() else { return Ok(()) };
    let winners: Vec<Side> = claims.iter().map(|(faction, _)| Side::from(*faction)).collect();
    cx.record(won.rule, Change::GameEnded { winners, victory: won.victory })
}

fn systems_controlled(cx: &mut Cx<'_>, faction: FactionId) -> Flow<u16> {
    if cx.has_map() {
        return Ok(tally(cx.controlled_by(faction)));
    }
    let text = format!("How many Systems do the {} Control?", cx.side_name(faction));
    let prompt = Prompt::new(Side::Independent, Topic::SystemCount, "2.3.5", text);
    cx.number(prompt, 1..=Tally::MOST, cx.tally(faction, Tally::Systems))
}

/// With no map, only a player who has no Nodes is asked about.
fn is_said_to_survive(cx: &mut Cx<'_>, faction: FactionId) -> Flow<bool> {
    let pieces = if cx.is_official(RuleOption::Extermination) { "Ship" } else { "Ship, an Agent" };
    let text = format!("Do the {} still have a {pieces} or a System?", cx.side_name(faction));
    Ok(!nodes_controlled(cx, faction).is_empty()
        || cx.confirm(Prompt::new(Side::Independent, Topic::Survives, "6.3.1.1", text), true)?)
}

fn survives(state: &State, faction: FactionId) -> bool {
    let has_agents = || {
        agent_posts(state, faction).next().is_some()
            || agents_on_cards(state).iter().any(|it| it.0 == faction)
    };
    state.config.dominion_war
        || state.controlled_by(faction).next().is_some()
        || state.groups_of(faction).any(|(group, _)| state.group_size(group) > 0)
        || (!state.is_official(RuleOption::Extermination) && has_agents())
}

/// 6.3.1.1.
fn exterminate(cx: &mut Cx<'_>) -> Flow {
    let mut fallen: Vec<FactionId> = Vec::new();
    for player in cx.playing().collect::<Vec<FactionId>>() {
        let is_left = if cx.has_map() { survives(cx, player) } else { is_said_to_survive(cx, player)? };
        fallen.extend((!is_left).then_some(player));
    }
    for player in fallen {
        cx.record("6.3.1.1", Change::StatusSet { player, status: Status::Exterminated })?;
        retire(cx, "6.3.1.1".into(), player)?;
    }
    if cx.playing().next().is_some() {
        Ok(())
    } else if cx.players().iter().any(|player| matches!(player.status, Status::Assimilated { .. })) {
        cx.record("2.3.4", Change::GameEnded { winners: vec![Side::Borg], victory: Victory::Borg })
    } else {
        cx.record("6.3.1.1", Change::GameEnded { winners: Vec::new(), victory: Victory::Nobody })
    }
}

/// Takes a player's cards, Agents and Trade Agreements out of the game (6.3.1.1, 15.4.3.1).
pub(crate) fn retire(cx: &mut Cx<'_>, rule: Rule, faction: FactionId) -> Flow {
    for Agreement { from, holder, .. } in cx.agreements().to_vec() {
        if from == faction || holder == faction {
            cx.record(rule, Change::AgreementReturned { from, holder })?;
        }
    }
    let cards: Vec<CardId> = cx.peek(|state| {
        state
            .holdings(faction)
            .filter(|(card, _)| card.kind != CardKind::Agenda)
            .map(|(card, _)| card.id)
            .collect()
    });
    cards.into_iter().try_for_each(|card| discard(cx, rule, faction, card))?;
    for at in agent_posts(cx, faction).map(|system| system.id).collect::<Vec<SystemId>>() {
        cx.set(rule, at, Feature::Agents(faction, 0))?;
    }
    let marks: Vec<Mark> =
        cx.marks().map(|(mark, _)| mark).filter(|mark| mark.owner == faction.into()).collect();
    marks.into_iter().try_for_each(|mark| cx.unmark(rule, mark))
}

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
    if cx.config.table_decks.contains(&Deck::Agendas) && cx.config.computer(faction).is_none() {
        let prompt =
            Prompt::new(faction, Topic::Agenda, rule, "Draw two Agendas. Which do you place face up?");
        let shown = cx.draw_among(prompt, Deck::Agendas, deck)?;
        return shown.map_or(Ok(()), |shown| cx.hold(rule, faction, shown.card(), Some(Holding::Ready)));
    }
    let mut hand: Vec<CardId> = Vec::new();
    for _ in 0..2 {
        let prompt = Prompt::new(faction, Topic::Agenda, rule, "Draw an Agenda.").secret();
        hand.extend(cx.draw_among(prompt, Deck::Agendas, deck.clone())?.map(Drawn::card));
        deck.retain(|name| !hand.contains(&name.card()));
    }
    let options = hand.iter().map(|&card| agenda_option(cx, card)).collect();
    let prompt = Prompt::new(faction, Topic::ShowAgenda, rule, "Which Agenda goes face up?").secret();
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
        let prompt = Prompt::new(faction, Topic::RevealAgenda, rule, "Is your hidden Agenda one of these?");
        cx.choose_or_decline(prompt, "No", options)?
    } else {
        hidden.filter(|card| met.contains(card))
    };
    let Some(card) = revealed else { return Ok(None) };
    cx.hold(rule, faction, card, Some(Holding::Ready))?;
    Ok(cx.catalogue.card(card).and_then(|card| agenda_progress(cx, faction, card)))
}

fn goal_of(agenda: &Card) -> Option<(Measure, u16)> {
    let goal =
        |rule: &EconomyRule| if let EconomyRule::Goal(of, need) = *rule { Some((of, need)) } else { None };
    agenda.economy.iter().find_map(goal)
}

pub(crate) fn agenda_progress(state: &State, faction: FactionId, agenda: &Card) -> Option<Progress> {
    let (of, need) = goal_of(agenda)?;
    let (measure, have) = measured(state, faction, of, need);
    let lacks_home = !state.is_official(RuleOption::VulcanVictory) && lacks_home(state, faction);
    Some(Progress { victory: Victory::Agenda, rule: "2.3.3".into(), measure, have, need, lacks_home })
}

pub(super) fn measured(state: &State, by: FactionId, measure: Measure, need: u16) -> (&'static str, u16) {
    let counted = measure.tally().filter(|_| !state.has_map()).map(|it| state.tally(by, it));
    let among_orbited = |counts: &dyn Fn(&System) -> bool| {
        counted.unwrap_or_else(|| tally(orbited(state, by).into_iter().filter(|it| counts(it))))
    };
    match measure {
        Measure::Ascendancy => ("Ascendancy", state.ascendancy(by)),
        Measure::ProductionNodes => ("Production Nodes", nodes_controlled(state, by).production),
        Measure::ResearchNodes => ("Research Nodes", nodes_controlled(state, by).research),
        Measure::CultureNodes => ("Culture Nodes", nodes_controlled(state, by).culture),
        Measure::Systems => ("Systems", counted.unwrap_or_else(|| tally(state.controlled_by(by)))),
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
