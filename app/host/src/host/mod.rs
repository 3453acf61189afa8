//! The one thing that changes a game in play.

mod computer;
mod deeds;
mod seats;
mod table;

use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use rand::SeedableRng;
use rand::rngs::StdRng;
use viewscreen_engine::{Cause, Entry, FactionId, Game, Order, Question};
use viewscreen_rival::{Attitude, Rival};

use crate::assist::{Assist, Palette};
use crate::deed::{Deed, DeedError, Outcome, Revision, Viewer};
use crate::play::{Deputy, Latest, Log, Playback, Sealing, unrolled_attack};
use crate::session::{Saving, Session};
use crate::store::StoreError;
use crate::view::{Position, View};
use crate::watch::Watcher;

/// How often a failed save is tried again, and a game that another window has open is read.
const POLLING_STEP: Duration = Duration::from_secs(1);

pub struct Host {
    session: Session,
    deputy: Deputy,
    computer: computer::Computer,
    preferences: Preferences,
    assist: Assist,
    watched: table::Watched,
    sealing: Sealing,
    is_running_borg: bool,
    playback: Playback,
    polled_at: Duration,
    revision: Revision,
    /// The last revision at which play went on. Corrections that leave the open question as it was do not count.
    moved_on_at: Revision,
    /// The number of entries, and the open question, at this revision.
    published: (usize, Option<Question>),
    /// Whether pieces have been glimpsed or doubted, or another cue shown, since this revision.
    is_position_new: bool,
    log: Log,
    latest: Arc<Latest>,
    position: OnceLock<Arc<Position>>,
}

/// How the group likes to play, whatever the game.
#[derive(Clone, Copy, Debug, Default)]
pub struct Preferences {
    pub borg_ties_by_lot: bool,
    pub keeps_photos: bool,
}

/// What came of a tick.
#[derive(Debug)]
pub struct Tick {
    /// How soon to tick again, even if the camera has no news.
    pub again_after: Option<Duration>,
    /// Why something that the camera saw, or the computer chose, could not be entered.
    pub trouble: Option<DeedError>,
}

impl Host {
    pub fn new(session: Session) -> Self {
        let (game, mut log) = (session.game(), Log::default());
        let revision = Revision::on_opening(game);
        let mut host = Self {
            deputy: Deputy::new(),
            computer: computer::Computer::default(),
            preferences: Preferences::default(),
            assist: Assist::new(game),
            watched: table::Watched::default(),
            sealing: Sealing::default(),
            is_running_borg: false,
            playback: Playback::of(game),
            polled_at: Duration::ZERO,
            revision,
            moved_on_at: revision,
            published: (game.entries().len(), game.question().cloned()),
            is_position_new: false,
            latest: Arc::new(Latest::of(game, &mut log, None)),
            log,
            position: OnceLock::new(),
            session,
        };
        host.deputy.rival = Rival::of(host.game());
        host.catch_up();
        host
    }

    /// Does a deed that a viewer asked for on seeing `revision`. Its entries are on disk when this returns.
    pub fn submit(&mut self, viewer: Viewer, revision: Revision, deed: Deed) -> Result<Outcome, DeedError> {
        if !(deed.is_timeless() || (self.moved_on_at..=self.revision).contains(&revision)) {
            return Err(DeedError::Passed);
        } else if !self.allows(viewer, &deed) {
            return Err(DeedError::NotYours);
        }
        let outcome = self.carry_out_for(viewer.seat(), deed);
        self.catch_up();
        outcome
    }

    /// Takes in the time and what the camera has seen. `now` is by any clock that never goes back.
    pub fn tick(&mut self, now: Duration, watcher: Option<&Watcher>) -> Tick {
        let (polling, watcher) = (self.poll_file(now), watcher.filter(|_| self.game().state().has_map()));
        let mirroring = watcher.map_or(Ok(None), |watcher| self.mirror_table(watcher));
        let following = self.follow_pieces(now, watcher);
        self.catch_up();
        let watching = self.watch_cue(now);
        let waits = [Ok(polling), mirroring, Ok(following), watching, self.play_computer()];
        Tick {
            again_after: waits.iter().flatten().flatten().min().copied(),
            trouble: waits.into_iter().find_map(Result::err),
        }
    }

    pub fn view(&self, viewer: Viewer) -> View {
        let position = self.position.get_or_init(|| {
            let playback = self.playback.showing(&self.assist.keeper);
            Arc::new(Position::of(self.game(), Arc::clone(&self.latest), playback, self.sealing.privacy()))
        });
        View::of(self.game(), viewer, self.revision, Arc::clone(position), &self.sealing)
    }

    pub fn revision(&self) -> Revision {
        self.revision
    }

    /// The whole game, secrets and all. What leaves this computer comes from [`Self::view`].
    pub fn game(&self) -> &Game {
        self.session.game()
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    /// How the computer in one seat feels about another player.
    pub fn attitude(&self, seat: FactionId, towards: FactionId) -> Attitude {
        self.deputy.rival.attitude(self.game().state(), seat, towards)
    }

    pub fn assist(&self) -> &Assist {
        &self.assist
    }

    /// Writes everything to a new file and goes on there.
    pub fn save_as(&mut self, path: &Path) -> Result<(), StoreError> {
        self.session.save_as(path)
    }

    pub fn prefer(&mut self, preferences: Preferences) {
        self.preferences = preferences;
    }

    /// Starts from what earlier games taught about whose pieces are which colour.
    pub fn use_palette(&mut self, palette: Palette) {
        self.assist.keeper.use_palette(palette);
    }

    /// Makes the app's dice and draws repeatable.
    pub fn seed_dice(&mut self, seed: u64) {
        self.deputy.chance.rng = StdRng::seed_from_u64(seed);
    }

    fn poll_file(&mut self, now: Duration) -> Option<Duration> {
        if !matches!(self.session.saving(), Saving::ReadOnly | Saving::Failed(_)) {
            return None;
        }
        // A tick that was asked for can come a little early.
        if now.saturating_sub(self.polled_at) >= POLLING_STEP.mul_f32(0.9) {
            self.polled_at = now;
            self.session.refresh();
        }
        Some(POLLING_STEP)
    }

    /// Follows the pieces, doubts what is due, and publishes the result.
    fn catch_up(&mut self) {
        self.follow_seals();
        self.playback.catch_up(self.session.game());
        if *self.session.saving() == Saving::ReadOnly {
            self.playback.finish_all();
        }
        self.assist.keeper.note_table_behind(self.playback.due().is_some());
        self.is_position_new |= self.session.edit(|game| Ok(self.assist.keep_up(game))) == Ok(true);
        let is_persons = |order: &Order| self.game().state().config().computer(order.by).is_none();
        self.deputy.chance.holds_dice = unrolled_attack(self.game()).is_some_and(is_persons);
        self.publish();
    }

    /// Begins a new revision, if anything has changed.
    fn publish(&mut self) {
        let (game, (known, asked)) = (self.session.game(), &self.published);
        if !std::mem::take(&mut self.is_position_new) && *known == game.entries().len() {
            return;
        }
        self.revision.0 += 1;
        if !game.state().config().computers.is_empty() {
            self.deputy.rival = Rival::of(game);
        }
        if asked.as_ref() != game.question() || game.entries().iter().skip(*known).any(moves_play_on) {
            self.moved_on_at = self.revision;
        }
        self.latest = Arc::new(Latest::of(game, &mut self.log, Some(*known)));
        (self.published, self.position) = ((game.entries().len(), game.question().cloned()), OnceLock::new());
    }
}

fn moves_play_on(entry: &Entry) -> bool {
    match entry {
        Entry::Step(step) => match step.cause {
            Cause::Correction { .. } | Cause::Camera => step.facts.iter().any(|fact| !fact.interjected),
            _ => true,
        },
        Entry::Remark { .. } => false,
        _ => true,
    }
}
