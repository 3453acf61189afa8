//! The Victory Check (2.3, 6.3.1).

use super::agendas::{agenda_progress, held_agendas, reveal_hidden_agenda};
use crate::economy::agents::placing::agent_posts;
use crate::economy::hooks::copies::agents_on_cards;
use crate::economy::lookup::{granted, tally};
use crate::economy::research::decks::discard;
use crate::economy::rules::EconomyRule;
use crate::procedure::{Cx, Flow};
use crate::{
    Agreement, CardId, CardKind, Change, FactionId, Feature, Holding, Mark, Rule, RuleOption, Side, State,
    Status, System, SystemId, Victory, dominion, words,
};

const WINNING_ASCENDANCY: u16 = 5;
const WINNING_HOMES: u16 = 3;

/// How near a player is to one victory.
#[derive(Clone, Debug, PartialEq, Eq)]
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
}

pub(crate) fn lacks_home(state: &State, faction: FactionId) -> bool {
    !state.home(faction).is_some_and(|home| state.controls(faction, home))
}

/// A Faction's disc counts though it is not seated, unless that Faction has moved its Home away.
fn is_home_system(state: &State, system: &System) -> bool {
    state.home_owner(system.id).is_some()
        || system.disc.home.is_some_and(|owner| state.player(owner).is_none())
}

fn open_progress(state: &State, faction: FactionId) -> Vec<Progress> {
    let lacks_home = lacks_home(state, faction);
    let towards = |victory: Victory, rule: &str, measure: &'static str, have: u16, need: u16| Progress {
        victory,
        rule: rule.into(),
        measure,
        have,
        need,
        lacks_home,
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
    if !(state.config.dominion_war || (by_agenda && state.is_official(RuleOption::VulcanVictory))) {
        let homes = tally(state.controlled_by(faction).filter(|system| is_home_system(state, system)));
        all.push(towards(Victory::Supremacy, "2.3.2", "Home Systems", homes, WINNING_HOMES));
    }
    all
}

/// Ends the game if anyone has won, or if nobody is left.
pub(crate) fn check_victory(cx: &mut Cx<'_>) -> Flow {
    let mut claims: Vec<(FactionId, Progress)> = Vec::new();
    for faction in cx.playing().filter(|&it| dominion::may_claim_victory(cx, it)).collect::<Vec<FactionId>>()
    {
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
        let systems = |faction: FactionId| tally(cx.controlled_by(faction));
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
    for player in cx.playing().filter(|&it| !survives(cx, it)).collect::<Vec<FactionId>>() {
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
