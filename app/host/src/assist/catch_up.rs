//! Joining a game that is under way, and handing one over to the referee.

use std::collections::BTreeSet;

use viewscreen_engine::{
    BorgLevel, Change, Config, Counter, Mode, Phase, Side, Stage, State, TurnCard, Value,
};

use super::consoles;

/// Makes a game that has just been set up stand for one in this round, of which only the map is known.
pub(crate) fn join_in_progress(state: &State, round: u16) -> Vec<Change> {
    if !state.has_map() {
        return vec![Change::RoundBegan { round }];
    }
    let mut config = state.config().clone();
    config.mode = Mode::Assist;
    let unknown = state.sectors().map(Value::Sector).chain(consoles(state));
    let mulligans = state.playing().map(|it| Value::Counter(it, Counter::Mulligans));
    vec![
        Change::Configured(Box::new(config)),
        Change::RoundBegan { round },
        Change::Doubted(unknown.chain(mulligans).collect()),
    ]
}

/// Where in the round the referee takes over.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Resumption {
    pub stage: Stage,
    /// Whose turns are over.
    pub played: BTreeSet<Side>,
}

impl Resumption {
    pub fn of(state: &State) -> Self {
        let played = state.revealed_turn_cards().filter(|card| card.played).map(|card| card.holder);
        let is_mid_round = matches!(state.stage(), Stage::Turn(..));
        Self { stage: state.stage(), played: played.filter(|_| is_mid_round).collect() }
    }

    /// Everyone who holds a Turn Order card.
    pub fn sides(state: &State) -> Vec<Side> {
        let borg = (state.config().borg > BorgLevel::NoBorg).then_some(Side::Borg);
        state.playing().map(Side::Player).chain(borg).collect()
    }

    /// The cards still to come stay on the table, and are asked for as their turns arrive.
    fn turn_cards(&self, state: &State, current: Side) -> Vec<TurnCard> {
        let others = || Self::sides(state).into_iter().filter(|&side| side != current);
        let card = |played: bool| move |holder| TurnCard { holder, number: None, revealed: played, played };
        let over = others().filter(|side| self.played.contains(side)).chain([current]).map(card(true));
        over.chain(others().filter(|side| !self.played.contains(side)).map(card(false))).collect()
    }
}

/// The changes that follow a check of every stale value.
pub fn to_referee(state: &State, mut config: Config, resumption: &Resumption) -> Vec<Change> {
    (config.mode, config.untracked) = (Mode::Referee, BTreeSet::new());
    let mut changes = vec![Change::Configured(Box::new(config))];
    if *resumption != Resumption::of(state) {
        let is_same_turn =
            |side| [Phase::Building, Phase::Command].map(|it| Stage::Turn(side, it)).contains(&state.stage());
        if let Stage::Turn(current, _) = resumption.stage {
            changes.extend((!is_same_turn(current)).then_some(Change::TurnEnded));
            changes.push(Change::TurnCardsSet(resumption.turn_cards(state, current)));
        }
        changes.push(Change::StageReached(resumption.stage));
    }
    changes.push(Change::Confirmed(state.unknown().collect()));
    changes
}
