//! What every screen of the window works with: the game on show, the camera, intents, sheets and notices.

mod background;
mod camera;
mod command;
mod intent;
mod lane_trial;
mod notices;
mod sheet;
mod ui_state;

use std::sync::Arc;

pub(crate) use background::Background;
pub use camera::Cameras;
pub(crate) use camera::{CameraChoice, CameraLink};
pub(crate) use command::{Command, read_keys};
use egui::{Context, TextureHandle};
pub(crate) use intent::{
    CameraIntent, CardIntent, HistoryIntent, HistoryTab, Intent, LooksIntent, Outbox, PhonesIntent,
};
pub(crate) use lane_trial::LaneTrial;
pub(crate) use notices::{Notice, Notices};
pub(crate) use sheet::{Page, Sheet, SheetContext};
pub(crate) use ui_state::{AnswerDraft, Stamp, Tab, UiState};
use viewscreen_engine::{FactionId, Game, Mode, Order, Side, Stage, State, SystemId, Threat};
use viewscreen_host::play::{Cue, Journey, Log, Menu, Target, Token};
use viewscreen_host::watch::Overhead;
use viewscreen_host::{Deed, DeedError, Host, Outcome, Position, Revision, Viewer};
use viewscreen_phones::Phones;
use viewscreen_rival::Decision;

use crate::window::look::texture_of;
use crate::window::map::{MapScene, Trail, Underlay};

/// A game on the shared screen: its host, the host's latest view, and what the players are looking at.
pub(crate) struct Client {
    pub(crate) host: Host,
    /// Once they have been invited.
    pub(crate) phones: Option<Phones>,
    pub(crate) now: Snapshot,
    pub(crate) ui_state: UiState,
    pub(crate) menu: Menu,
    pub(crate) log: Log,
    /// The camera's picture, shown under the map on request.
    picture: Option<(Arc<Overhead>, TextureHandle)>,
}

/// One revision, ready to draw, so that no frame runs any rules.
pub(crate) struct Snapshot {
    pub(crate) revision: Revision,
    pub(crate) position: Arc<Position>,
    pub(crate) scene: MapScene,
    pub(crate) trails: Vec<Trail>,
    pub(crate) cue: Option<CueScene>,
    /// Worked out only once the threat view is on.
    pub(crate) threats: Background<Vec<Threat>>,
    pub(crate) hint: Background<Option<Decision>>,
}

/// The cue on show, and the map as it leaves it.
pub(crate) struct CueScene {
    pub(crate) cue: Arc<Cue>,
    pub(crate) scene: MapScene,
    pub(crate) trails: Vec<Trail>,
}

fn drawn(state: &State, journeys: &[Journey]) -> (MapScene, Vec<Trail>) {
    let scene = MapScene::of(state);
    let trails = journeys.iter().map(|it| Trail::of(it, state, &scene)).collect();
    (scene, trails)
}

impl Snapshot {
    fn of(host: &Host) -> Self {
        let (view, state) = (host.view(Viewer::Screen), host.game().state());
        let (scene, trails) = drawn(state, &view.position.latest.journeys);
        let cue = view.position.playback.cue.clone().map(|cue| {
            let (scene, trails) = drawn(&cue.position, &cue.journeys);
            CueScene { cue, scene: scene.with_cubes_lit(), trails }
        });
        Self {
            revision: view.revision,
            position: view.position,
            scene,
            trails,
            cue,
            threats: Background::default(),
            hint: Background::default(),
        }
    }
}

impl Client {
    pub(crate) fn new(host: Host) -> Self {
        let state = host.game().state();
        let actor =
            turn_of(state.stage()).and_then(Side::player).or(state.playing().next()).unwrap_or_default();
        let mut client = Self {
            now: Snapshot::of(&host),
            host,
            phones: None,
            ui_state: UiState { actor, ..UiState::default() },
            menu: Menu::default(),
            log: Log::default(),
            picture: None,
        };
        client.refresh();
        client
    }

    pub(crate) fn game(&self) -> &Game {
        self.host.game()
    }

    pub(crate) fn state(&self) -> &State {
        self.game().state()
    }

    pub(crate) fn submit(&mut self, deed: Deed) -> Result<Outcome, DeedError> {
        let outcome = self.host.submit(Viewer::Screen, self.now.revision, deed);
        self.refresh();
        outcome
    }

    /// In Assist play, selecting Ships is also acting for their owner.
    pub(crate) fn select(&mut self, target: Option<Target>) {
        let (state, ui_state) = (self.host.game().state(), &mut self.ui_state);
        if let (Some(Target::Token(Token::Ships(group))), Mode::Assist) = (target, state.config().mode) {
            ui_state.actor = group.owner;
        }
        let attempted = match (ui_state.selected, target) {
            (Some(Target::Token(Token::Ships(group))), Some(Target::Sector(to))) => Some((group, to)),
            _ => None,
        };
        self.menu
            .attempt(state, attempted.filter(|(group, to)| group.owner == ui_state.actor && *to != group.at));
        (ui_state.selected, ui_state.lane_trial) = (target, None);
        if target.is_some() && ui_state.tab != Tab::FreeHand {
            ui_state.tab = Tab::Play;
        }
    }

    pub(crate) fn try_lanes(&mut self, by: FactionId, from: SystemId) {
        (self.ui_state.lane_trial, self.ui_state.tab) = (Some(LaneTrial::new(by, from)), Tab::Play);
    }

    /// Catches up with the host, and with what the players have selected.
    pub(crate) fn refresh(&mut self) {
        let (game, ui_state) = (self.host.game(), &mut self.ui_state);
        if self.now.revision != self.host.revision() {
            let before = std::mem::replace(&mut self.now, Snapshot::of(&self.host)).position;
            let turn = turn_of(self.now.position.stage);
            if before.entries == self.now.position.entries {
                ui_state.keep_selection(game.state());
            } else {
                if turn_of(before.stage) != turn {
                    ui_state.begin_turn(turn.and_then(Side::player));
                }
                ui_state.follow_entry(game);
            }
            if before.playback.cue.is_none() && self.now.cue.is_some() {
                (ui_state.tab, ui_state.selected) = (Tab::Play, None);
            }
            self.menu = Menu::default();
        }
        if ui_state.tab != Tab::FreeHand {
            ui_state.map.release();
        }
        if ui_state.tab == Tab::Log {
            self.log.tell(game, (0..game.entries().len()).rev().take(ui_state.log_length()));
        }
        self.menu.refresh(game, ui_state.actor, ui_state.selected);
    }

    /// The camera's picture of the Playing Area, if it has one of this game's.
    pub(crate) fn underlay(&mut self, ctx: &Context) -> Option<Underlay> {
        let newest = self.host.overhead();
        self.picture.take_if(|(old, _)| newest.is_none_or(|new| !Arc::ptr_eq(old, new)));
        let newest = newest?;
        let load = || (Arc::clone(newest), texture_of(ctx, "table from above", &newest.picture));
        Some(Underlay { texture: self.picture.get_or_insert_with(load).1.id(), corners: newest.corners })
    }

    pub(crate) fn orders_on_screen(&self) -> Vec<Order> {
        let offered = self.menu.offers.iter().map(|offer| offer.order.clone());
        offered.chain(self.now.position.steps.orders()).collect()
    }
}

fn turn_of(stage: Stage) -> Option<Side> {
    if let Stage::Turn(side, _) = stage { Some(side) } else { None }
}
