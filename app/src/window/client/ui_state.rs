//! What the players are looking at and have half typed. None of it is part of the game.

use viewscreen_engine::{
    Cause, Change, Drawn, FactionId, Game, PointMm, Question, Resource, State, SystemId,
};
use viewscreen_host::CueId;
use viewscreen_host::play::{Target, Token};

use super::LaneTrial;
use crate::window::map::{CloseUp, MapView};

const LOG_PAGE: usize = 40;

#[derive(Default)]
pub(crate) struct UiState {
    /// Whose orders the console lists.
    pub(crate) actor: FactionId,
    pub(crate) selected: Option<Target>,
    pub(crate) tab: Tab,
    pub(crate) map: MapView,
    pub(crate) pointer_mm: Option<PointMm>,
    pub(crate) stamp: Option<Stamp>,
    /// The line of the map that is being typed.
    pub(crate) map_line: String,
    pub(crate) draft: AnswerDraft,
    /// While there is one, it has the console and the map, even in mid-question.
    pub(crate) lane_trial: Option<LaneTrial>,
    /// The last roll of the dice tray.
    pub(crate) tray: Vec<u8>,
    /// The discs on the table that have no name yet.
    pub(crate) close_ups: Vec<CloseUp>,
    pub(crate) shows_picture: bool,
    pub(crate) shows_threat: bool,
    pub(crate) is_table_view: bool,
    /// What the console's two panes, and the band over the map, needed last frame.
    pub(crate) wanted_heights: [f32; 2],
    pub(crate) band_height: f32,
    pub(crate) earlier_log_pages: usize,
    /// By the window's clock: when this turn, and the latest entry, were first shown.
    pub(crate) turn_began: Option<f64>,
    pub(crate) entry_shown: Option<f64>,
    /// The cue that the last frame drew, which alone a key may finish.
    pub(crate) cue_drawn: Option<CueId>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Tab {
    #[default]
    Play,
    FreeHand,
    Log,
    /// Only when the window is too narrow to show them beside the map.
    Players,
}

/// What a click on the map puts there, with no questions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stamp {
    Ship,
    Control,
    Node(Resource),
    Starbase,
    Cube,
    /// With none, the disc has yet to be named.
    Disc(Option<SystemId>),
    /// Of this many Sectors.
    Lane(u8),
    Erase,
}

/// An answer in the making.
#[derive(Default)]
pub(crate) struct AnswerDraft {
    question: Option<Question>,
    pub(crate) typed: String,
    pub(crate) highlighted: usize,
    pub(crate) faces: Vec<u8>,
    /// The cards or discs that fit what is typed.
    pub(crate) matches: Option<Vec<Drawn>>,
    /// Whether a secret question's player has asked to see it.
    pub(crate) is_revealed: bool,
    /// Whether the players have asked to lay a Borg lane their own way.
    pub(crate) is_steering: bool,
    /// The placement under the pointer in the console.
    pub(crate) previewed: Option<usize>,
}

impl UiState {
    pub(super) fn log_length(&self) -> usize {
        LOG_PAGE * (1 + self.earlier_log_pages)
    }

    pub(super) fn begin_turn(&mut self, player: Option<FactionId>) {
        (self.actor, self.selected, self.turn_began) = (player.unwrap_or(self.actor), None, None);
    }

    /// Keeps the selection on something that is there, and brings a new question to the front.
    pub(super) fn follow_entry(&mut self, game: &Game) {
        let state = game.state();
        let step = game.steps_in_effect().next().map(|(_, step)| step);
        let is_by_hand = step.is_some_and(|it| matches!(it.cause, Cause::Correction { .. } | Cause::Camera));
        // A correction in mid-question must not wipe the dice or letters typed so far.
        let draft = std::mem::take(&mut self.draft);
        if is_by_hand && game.question().is_some() && game.question() == draft.question.as_ref() {
            self.draft = AnswerDraft { matches: None, ..draft };
        }
        (self.draft.question, self.entry_shown) = (game.question().cloned(), None);
        self.lane_trial = self.lane_trial.as_ref().filter(|_| is_by_hand).map(LaneTrial::again);
        if game.waiting().is_some() && !is_by_hand {
            self.tab = Tab::Play;
        }
        // Ships that have gone to Warp stay selected, ready to exit. Others are let go, so that the next click moves nothing.
        for fact in step.into_iter().flat_map(|step| &step.facts) {
            match fact.change {
                Change::ShipsMoved { from, to, .. }
                    if self.selected == Some(Target::Token(Token::Ships(from))) =>
                {
                    self.selected = to.is_at_warp().then_some(Target::Token(Token::Ships(to)));
                }
                _ => {}
            }
        }
        self.keep_selection(state);
    }

    /// Lets go of what is no longer there.
    pub(super) fn keep_selection(&mut self, state: &State) {
        self.selected = self.selected.filter(|target| match *target {
            Target::Sector(at) => state.is_on_map(at),
            Target::Token(Token::Cube(at)) => state.has_cube(at),
            Target::Token(Token::Ships(group)) => state.groups().any(|(it, _)| it == group),
        });
    }
}
