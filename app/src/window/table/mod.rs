//! A game at the table: its session, what is worked out from it, and what the players are looking at.

mod background;
mod deeds;
mod desk;
mod feed;
mod lane_trial;
mod offers;
mod standings;
mod steps;
mod story;

use std::collections::BTreeMap;

use background::Background;
pub(crate) use desk::{Desk, Draft, Stamp, Tab};
use feed::{Beat, Feed};
pub(crate) use lane_trial::{Fit, LaneTrial, Place, swings_in_words};
pub(crate) use offers::{Menu, Offer, far_fetched, movement_order};
use rand::SeedableRng;
use rand::rngs::StdRng;
pub(crate) use standings::Standing;
pub(crate) use steps::NextStep;
pub(crate) use story::Point;
use viewscreen_engine::{Chance, FactionId, Game, Mode, Odds, Order, Stage, State, SystemId, Threat};

use super::assist::Assist;
use super::audit::Audit;
use super::map::{Scene, Target, Token, Underlay};
use crate::session::Session;

pub(crate) struct Table {
    pub(crate) session: Session,
    pub(crate) chance: Chance<StdRng>,
    pub(crate) desk: Desk,
    pub(crate) now: Now,
    pub(crate) menu: Menu,
    pub(crate) audit: Audit,
    pub(crate) assist: Assist,
    /// The camera's picture, shown under the map on request.
    pub(crate) underlay: Option<Underlay>,
    /// None without a camera.
    pub(crate) mirror: Option<crate::table::Mirror>,
    /// The table as the camera last saw it at rest.
    pub(crate) settled: Option<std::sync::Arc<crate::table::Sight>>,
    pub(crate) is_demo: bool,
    /// What the players were last told about the file.
    pub(crate) file_notice: Option<String>,
    /// Whether pieces have been glimpsed or doubted since [`Self::now`] was worked out.
    pub(crate) is_position_new: bool,
    is_running_borg: bool,
    polled_at: f64,
}

/// What is worked out once per entry, so that no frame runs any rules.
pub(crate) struct Now {
    pub(crate) entries: usize,
    /// Goes up with each entry, and with what the camera sees between entries.
    pub(crate) revision: usize,
    pub(crate) stage: Stage,
    pub(crate) scene: Scene,
    pub(crate) feed: Feed,
    pub(crate) standings: BTreeMap<FactionId, Standing>,
    pub(crate) fight_odds: Option<Odds>,
    /// Worked out only once the threat view is on.
    pub(crate) threats: Background<Vec<Threat>>,
    steps: steps::Steps,
}

impl Now {
    /// Whether the big button, or the one beside it, gives this order.
    pub(crate) fn is_next_step(&self, order: &Order) -> bool {
        self.steps.orders().any(|it| it.action == order.action)
    }

    fn of(game: &Game, feed: Feed, revision: usize) -> Self {
        let state = game.state();
        let scene = Scene::of(state);
        Self {
            entries: game.entries().len(),
            revision,
            stage: state.stage(),
            feed: feed.caught_up(game, &scene),
            scene,
            standings: state
                .players()
                .iter()
                .map(|it| (it.faction, Standing::of(state, it.faction)))
                .collect(),
            fight_odds: game.fight().map(|fight| fight.odds(state)),
            threats: Background::default(),
            steps: steps::Steps::of(game),
        }
    }
}

impl Table {
    pub(crate) fn new(session: Session) -> Self {
        let game = session.game();
        let actor = whose_turn(game.state()).or(game.state().playing().next()).unwrap_or_default();
        let mut table = Self {
            now: Now::of(game, Feed::default(), 0),
            assist: Assist::new(game),
            session,
            chance: Chance::new(StdRng::from_rng(&mut rand::rng())),
            desk: Desk { actor, ..Desk::default() },
            menu: Menu::default(),
            audit: Audit::default(),
            underlay: None,
            mirror: None,
            settled: None,
            is_demo: false,
            file_notice: None,
            is_position_new: false,
            is_running_borg: false,
            polled_at: 0.0,
        };
        table.refresh();
        table
    }

    pub(crate) fn game(&self) -> &Game {
        self.session.game()
    }

    pub(crate) fn state(&self) -> &State {
        self.game().state()
    }

    /// Whether what the camera sees belongs in this game. A finished game takes nothing more.
    pub(crate) fn is_in_view(&self) -> bool {
        self.state().stage() != Stage::Over && self.mirror.as_ref().is_some_and(|it| it.is_at_own_table())
    }

    pub(crate) fn seed_dice(&mut self, seed: u64) {
        self.chance.rng = StdRng::seed_from_u64(seed);
    }

    /// In Assist play, selecting Ships is also acting for their owner.
    pub(crate) fn select(&mut self, target: Option<Target>) {
        if let (Some(Target::Token(Token::Ships(group))), Mode::Assist) = (target, self.state().config().mode)
        {
            self.desk.actor = group.owner;
        }
        self.menu.attempt = match (self.desk.selected, target) {
            (Some(Target::Token(Token::Ships(group))), Some(Target::Sector(to))) if to != group.at => {
                let attempt = Offer::of(self.state(), movement_order(group, to));
                Some(attempt).filter(|it| it.refusal().is_some() && group.owner == self.desk.actor)
            }
            _ => None,
        };
        (self.desk.selected, self.desk.lane_trial) = (target, None);
        if target.is_some() && self.desk.tab != Tab::FreeHand {
            self.desk.tab = Tab::Play;
        }
    }

    pub(crate) fn try_lanes(&mut self, by: FactionId, from: SystemId) {
        (self.desk.lane_trial, self.desk.tab) = (Some(LaneTrial::new(by, from)), Tab::Play);
    }

    /// Brings everything derived up to date. Call it after any edit of the session or the desk.
    pub(crate) fn refresh(&mut self) {
        self.is_position_new |= self.keep_up_with_table();
        self.refresh_position();
    }

    pub(crate) fn refresh_position(&mut self) {
        let (game, is_position_new) = (self.session.game(), std::mem::take(&mut self.is_position_new));
        let has_new_entry = self.now.entries != game.entries().len();
        if has_new_entry {
            let state = game.state();
            if turn_of(self.now.stage) != turn_of(state.stage()) {
                self.desk.begin_turn(whose_turn(state));
            }
            self.desk.follow_entry(game);
            self.menu.attempt = None;
        } else if is_position_new {
            self.desk.keep_selection(game.state());
            self.menu = Menu::default();
        }
        if has_new_entry || is_position_new {
            self.now = Now::of(game, std::mem::take(&mut self.now.feed), self.now.revision + 1);
        }
        if self.desk.tab != Tab::FreeHand {
            self.desk.map.release();
        }
        if self.desk.tab == Tab::Log {
            self.now.feed.reach_back(game, self.desk.log_length());
        }
        self.menu.refresh(game, self.desk.actor, self.desk.selected);
    }

    pub(crate) fn poll_file(&mut self, now_seconds: f64) {
        if now_seconds - self.polled_at >= 0.9 {
            self.polled_at = now_seconds;
            self.session.refresh();
            self.refresh();
        }
    }

    pub(crate) fn orders_on_screen(&self) -> Vec<Order> {
        let offered = self.menu.offers.iter().map(|offer| offer.order.clone());
        offered.chain(self.now.steps.orders()).collect()
    }
}

fn turn_of(stage: Stage) -> Option<viewscreen_engine::Side> {
    if let Stage::Turn(side, _) = stage { Some(side) } else { None }
}

fn whose_turn(state: &State) -> Option<FactionId> {
    turn_of(state.stage())?.player()
}
