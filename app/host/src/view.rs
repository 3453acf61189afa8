//! What one viewer is shown. A view holds no secret but the viewer's own.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;
use viewscreen_engine::{
    CardId, FactionId, Fight, Game, Group, Layout, Line, Odds, Progress, Question, Sector, Side, Stage,
    System, Value,
};

use crate::deed::{Revision, Viewer};
use crate::play::{Console, Latest, Privacy, SealedChoice, Sealing, Showing, Steps, present_odds};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct View {
    /// What a deed that answers this view is submitted against.
    pub revision: Revision,
    pub position: Arc<Position>,
    pub question: Option<OpenQuestion>,
    pub secrets: Secrets,
}

/// What everyone may see, worked out once for each revision.
#[derive(Debug, PartialEq, Serialize)]
pub struct Position {
    pub entries: usize,
    pub round: u16,
    pub stage: Stage,
    pub winners: Vec<Side>,
    pub consoles: BTreeMap<FactionId, Console>,
    pub layout: Layout,
    pub systems: Vec<System>,
    pub ships: Vec<(Group, u16)>,
    pub cubes: Vec<Sector>,
    /// What may have changed without the app being told.
    pub unknown: Vec<Value>,
    pub fight: Option<Fight>,
    /// Of the Combat under way or the attack about to be rolled, unless they would take long to work out.
    pub fight_odds: Option<Odds>,
    pub playback: Showing,
    /// None while a cue is on show.
    pub steps: Steps,
    pub latest: Arc<Latest>,
    pub privacy: Privacy,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum OpenQuestion {
    Shown(Question),
    /// Only this side may see it.
    SecretOf(Side),
}

/// What a seat alone may see.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Secrets {
    pub cards: Vec<CardId>,
    pub turn_cards: Vec<u8>,
    pub victories: Vec<Progress>,
    /// What the latest stories leave out.
    pub lines: Vec<Line>,
    pub sealed: Option<SealedChoice>,
}

impl Position {
    pub(crate) fn of(game: &Game, latest: Arc<Latest>, playback: Showing, privacy: Privacy) -> Self {
        let state = game.state();
        Self {
            entries: game.entries().len(),
            round: state.round(),
            stage: state.stage(),
            winners: state.winners().to_vec(),
            consoles: state.players().iter().map(|it| (it.faction, Console::of(state, it))).collect(),
            layout: state.layout(),
            systems: state.systems().cloned().collect(),
            ships: state.groups().collect(),
            cubes: state.cubes().collect(),
            unknown: state.unknown().collect(),
            fight: game.fight().cloned(),
            fight_odds: present_odds(game),
            steps: if playback.cue.is_some() { Steps::default() } else { Steps::of(game) },
            playback,
            latest,
            privacy,
        }
    }
}

impl View {
    pub(crate) fn of(
        game: &Game,
        viewer: Viewer,
        revision: Revision,
        position: Arc<Position>,
        sealing: &Sealing,
    ) -> Self {
        let (state, onlooker) = (game.state(), game.state().onlooker(viewer.seat()));
        let question = game.question().map(|question| match onlooker.sees_question(question) {
            true => OpenQuestion::Shown(question.clone()),
            false => OpenQuestion::SecretOf(question.who),
        });
        let secrets = viewer.seat().map(|seat| Secrets {
            cards: state.secret_cards(seat),
            turn_cards: state.secret_turn_cards(seat),
            victories: state.secret_victory_progress(seat),
            lines: position.latest.entries.iter().flat_map(|&entry| game.secret_lines(entry, seat)).collect(),
            sealed: sealing.choice_of(seat).cloned(),
        });
        Self { revision, position, question, secrets: secrets.unwrap_or_default() }
    }
}
