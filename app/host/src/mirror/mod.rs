//! Keeps a game in step with the table. The camera proposes; only entries change the game.

mod additions;
mod answers;
mod faults;
mod groundwork;
mod memory;
mod moves;
mod notice;
mod oracles;
mod pairing;
mod recognition;
mod record;
mod review;
mod seen;

use std::collections::BTreeSet;
use std::time::Duration;

use answers::{Reply, is_for_table};
use memory::SpotMemory;
pub use notice::{NoticeKind, TableNotice};
use oracles::{Answering, Deferring, Witness};
use pairing::Pairing;
use recognition::Likeness;
use review::{Findings, Review};
use seen::Seen;
use viewscreen_engine::{
    Action, Change, Explore, Game, Lane, Oracle, Order, Piece, PlayError, PointMm, Stage, State, SystemId,
};
use viewscreen_markers::MarkerId;

use crate::audit::OVERRULED;
use crate::watch::Sight;

/// Each entry can bring more to light, as when a swing makes room for a lane. The rest waits for the next sight.
const MOST_ENTRIES_AT_ONCE: usize = 6;
/// Markers may be read for this long without the game's Fixed Systems among them before the players are told.
const ADRIFT_AFTER: Duration = Duration::from_secs(5);

/// For one game and one camera.
#[derive(Debug)]
pub struct Mirror {
    memory: SpotMemory,
    seen: Seen,
    sighted: BTreeSet<SystemId>,
    /// Those that count as sighted whatever the record says.
    vouched_for: BTreeSet<SystemId>,
    /// How many entries the game had when `sighted` was worked out.
    entries_read: usize,
    notices: Vec<TableNotice>,
    cautions: Vec<TableNotice>,
    adrift_since: Option<Duration>,
    trust: Recognition,
    is_following: bool,
    new_anchors: Option<Vec<(MarkerId, PointMm)>>,
}

/// How far the table in view is taken for the game's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Recognition {
    /// The game has just begun, and takes its map from the table.
    Open,
    /// The table has to look like the game's map.
    Doubting,
    /// The same, and the players do not want to be asked.
    Declined,
    Recognised,
    /// The players have said that it is.
    Told,
}

impl Mirror {
    /// For a game that was begun at this sitting.
    pub fn new(game: &Game) -> Self {
        Self {
            memory: SpotMemory::of(game),
            seen: Seen::default(),
            sighted: BTreeSet::new(),
            vouched_for: BTreeSet::new(),
            entries_read: 0,
            notices: Vec::new(),
            cautions: Vec::new(),
            adrift_since: None,
            trust: if game.state().lanes().next().is_none() {
                Recognition::Open
            } else {
                Recognition::Doubting
            },
            is_following: false,
            new_anchors: Some(record::anchors(game.state(), record::sighted(game))),
        }
    }

    /// For a game that was opened from its file, which may be older than what lies on the table.
    pub fn of_resumed_game(game: &Game) -> Self {
        Self { trust: Recognition::Doubting, ..Self::new(game) }
    }

    /// For a game whose map is known to be the table's, though no camera put it there.
    pub fn of_known_table(game: &Game) -> Self {
        let vouched_for: BTreeSet<SystemId> = game.state().systems().map(|system| system.id).collect();
        Self {
            new_anchors: Some(record::anchors(game.state(), vouched_for.clone())),
            vouched_for,
            trust: Recognition::Told,
            ..Self::new(game)
        }
    }

    /// What the watcher must be anchored to before its next sight is passed in, if that has changed.
    pub fn take_anchors(&mut self) -> Option<Vec<(MarkerId, PointMm)>> {
        self.new_anchors.take()
    }

    /// Whether the camera is looking at this game's table, so that what it sees belongs in the game.
    pub fn is_at_own_table(&self) -> bool {
        matches!(self.trust, Recognition::Recognised | Recognition::Told)
    }

    /// What stands after the last [`Self::keep_up`].
    pub fn notices(&self) -> impl Iterator<Item = &TableNotice> {
        self.notices.iter().chain(&self.cautions)
    }

    /// Whether to call [`Self::keep_up`] again soon, even if neither table nor game changes.
    pub(crate) fn is_counting(&self) -> bool {
        match self.adrift_since {
            Some(_) => self.notices.is_empty() && self.trust != Recognition::Declined,
            None => self.is_at_own_table() && self.memory.is_counting(),
        }
    }

    /// Enters what the table shows and needs nobody's say, and works out the notices.
    /// `oracle` answers whatever follows, such as a Hazard roll.
    pub fn keep_up(
        &mut self,
        game: &mut Game,
        sight: &Sight,
        oracle: &mut dyn Oracle,
    ) -> Result<(), PlayError> {
        if game.state().stage() == Stage::Over {
            (self.notices, self.cautions) = (Vec::new(), Vec::new());
            return Ok(());
        } else if !sight.is_anchored {
            self.drift(sight);
            return Ok(());
        }
        self.adrift_since = None;
        self.read_record(game);
        if !self.recognise(game.state(), sight) {
            return Ok(());
        }
        let is_first_look = self.is_following || self.sighted.is_empty();
        for _ in 0..MOST_ENTRIES_AT_ONCE {
            let known = game.entries().len();
            self.step(game, sight, is_first_look, oracle)?;
            if game.entries().len() == known {
                break;
            }
        }
        Ok(())
    }

    /// Says whether the table is the game's, and asks the players if it does not seem to be.
    fn recognise(&mut self, state: &State, sight: &Sight) -> bool {
        let seen = Seen::of(&sight.table, state);
        let likeness = Likeness::of(state, &seen, &self.sighted);
        let has_discs = !seen.discs.is_empty();
        self.trust = match self.trust {
            Recognition::Open if has_discs && likeness.could_begin_game() => Recognition::Recognised,
            Recognition::Doubting | Recognition::Declined if has_discs && likeness.is_same_table() => {
                Recognition::Recognised
            }
            Recognition::Recognised if likeness.is_plainly_other_table() => Recognition::Doubting,
            trust => trust,
        };
        if self.is_at_own_table() {
            self.notices.retain(|notice| notice.kind != NoticeKind::OtherTable);
        } else if seen.discs.len() < 2 || self.trust == Recognition::Declined {
            self.notices.clear();
        } else if sight.is_settled {
            let text = "The table does not look like this game's. The game stays as it is, unless you have it follow.";
            (self.notices, self.cautions) =
                (vec![TableNotice::new(NoticeKind::OtherTable, text, Vec::new())], Vec::new());
        }
        self.is_at_own_table()
    }

    fn drift(&mut self, sight: &Sight) {
        if sight.table.discs.len() < 2 || self.trust == Recognition::Declined {
            (self.adrift_since, self.notices) = (None, Vec::new());
        } else if sight.time >= *self.adrift_since.get_or_insert(sight.time) + ADRIFT_AFTER {
            let text = "The Fixed Systems do not lie as they did. Bring them into view, or let the map follow the table.";
            self.notices = vec![TableNotice::new(NoticeKind::Adrift, text, Vec::new())];
        }
    }

    fn read_record(&mut self, game: &Game) {
        if self.entries_read != game.entries().len() {
            (self.sighted, self.entries_read) =
                (&record::sighted(game) | &self.vouched_for, game.entries().len());
        }
    }

    /// Makes at most one entry.
    fn step(
        &mut self,
        game: &mut Game,
        sight: &Sight,
        is_first_look: bool,
        oracle: &mut dyn Oracle,
    ) -> Result<(), PlayError> {
        self.read_record(game);
        self.seen = Seen::of(&sight.table, game.state());
        self.memory.update(&self.seen, sight.time, sight.is_settled);
        let pairing = Pairing::of(game.state(), &self.seen);
        if !(self.sighted.is_empty() || self.is_following) {
            self.memory.compare(game.state(), &self.seen, &pairing);
        }
        self.cautions.retain(|notice| notice.spots.iter().all(|&spot| self.memory.get(spot).is_some()));
        if game.waiting().is_some() && !game.question().is_some_and(is_for_table) {
            self.notices.clear();
            return Ok(());
        } else if !self.memory.is_calm() {
            return Ok(());
        } else if game.question().is_some() {
            self.notices = self.review(game.state(), &pairing, false).oddities();
            return self.answer(game, oracle);
        }
        let findings = game.state().resting_on(|state| self.findings(state, &pairing, is_first_look)).0;
        self.notices = findings.notices;
        if findings.changes.is_empty() {
            return Ok(());
        }
        self.cautions.extend(findings.cautions);
        game.observe(findings.changes, oracle)?;
        self.is_following = false;
        self.memory.compare(game.state(), &self.seen, &Pairing::of(game.state(), &self.seen));
        Ok(())
    }

    fn review<'a>(&'a self, state: &'a State, pairing: &'a Pairing, is_first_look: bool) -> Review<'a> {
        Review {
            state,
            seen: &self.seen,
            pairing,
            memory: &self.memory,
            sighted: &self.sighted,
            is_first_look,
        }
    }

    fn findings(&self, state: &State, pairing: &Pairing, is_first_look: bool) -> Findings {
        let review = self.review(state, pairing, is_first_look);
        let mut findings = review.findings();
        let is_laying_out =
            |change: &Change| matches!(change, Change::SystemMoved { system, .. } if state.is_fixed(*system));
        if findings.changes.iter().any(is_laying_out) {
            let recentred = review.recentred_area(&findings.changes);
            findings.changes.extend(recentred);
        }
        findings
    }

    fn witness(&self, game: &Game) -> Witness<'_> {
        Witness {
            seen: &self.seen,
            memory: &self.memory,
            sighted: &self.sighted,
            action: record::action(game),
        }
    }

    fn answer(&mut self, game: &mut Game, oracle: &mut dyn Oracle) -> Result<(), PlayError> {
        let (Some(question), witness) = (game.question(), self.witness(game)) else { return Ok(()) };
        match witness.reply(game.state(), question) {
            Some(Reply::Answer(..) | Reply::Resized(..)) => {}
            Some(Reply::Objection(notice)) => {
                self.notices.push(notice);
                return Ok(());
            }
            None => return Ok(()),
        }
        let groundwork = witness.inquire(game.state(), question, |inquiry| inquiry.groundwork());
        let mut answering = Answering { witness, others: oracle, answered: Vec::new(), resized: None };
        game.observe(groundwork, &mut answering)?;
        let (action, Answering { answered, resized, .. }) = (witness.action, answering);
        for (spot, topic) in answered {
            self.memory.edit(spot, |it| {
                it.answered.push((action, topic));
                it.is_dealt_with = true;
            });
        }
        match resized.and_then(|(id, sectors)| Some((id, Lane { sectors, ..*game.state().lane(id)? }))) {
            Some((id, lane)) => {
                game.observe(vec![Change::LaneSet { id, lane }], &mut Self::oracle(Some(self), game, oracle))
            }
            None => Ok(()),
        }
    }

    /// The oracle for the players' own entries: it leaves to the camera what they have laid already.
    pub fn oracle<'a>(
        mirror: Option<&'a Self>,
        game: &Game,
        others: &'a mut dyn Oracle,
    ) -> impl Oracle + use<'a> {
        Deferring { witness: mirror.map(|mirror| mirror.witness(game)), others }
    }

    /// To be called before an order is played. If it explores from a System where the camera has just
    /// mirrored a discovery, that comes off the map again, so that the order discovers it by the rules.
    pub fn make_way(
        &mut self,
        game: &mut Game,
        order: &Order,
        oracle: &mut dyn Oracle,
    ) -> Result<(), PlayError> {
        let from = match &order.action {
            Action::Impulse(it) if it.explore == Some(Explore::NewLane) => it.to.system(),
            Action::ExitWarp(it) if it.explore == Some(Explore::NewLane) => it.to.system(),
            _ => None,
        };
        let (Some(from), None, state) = (from, game.waiting(), game.state()) else { return Ok(()) };
        let pairing = Pairing::default();
        let review = self.review(state, &pairing, false);
        let found = record::lately_mirrored(game).find_map(|id| {
            let system = state.lane(id).filter(|lane| lane.is_attached_to(from))?.other_end(from)?;
            let is_bare = review.is_bare(Piece::Disc(system)) && review.is_bare(Piece::Lane(id));
            (is_bare && state.lanes_at(system).count() == 1).then_some((id, system))
        });
        let Some((id, system)) = found else { return Ok(()) };
        let lane = self.seen.lane_between(from, system).map(|it| it.spot);
        for spot in lane.into_iter().chain(self.seen.disc_spot(system)) {
            self.memory.edit(spot, |it| it.is_dealt_with = false);
        }
        game.observe(vec![Change::LaneRemoved { id }, Change::SystemRemoved { system }], oracle)
    }

    /// Does what [`Notice::remedy`] says. An overruling goes on the record with its rule.
    pub fn accept(
        &mut self,
        notice: &TableNotice,
        game: &mut Game,
        oracle: &mut dyn Oracle,
    ) -> Result<(), PlayError> {
        if !self.notices.contains(notice) {
            return Ok(());
        }
        self.notices.clear();
        let overruled = notice.rule.map(|rule| format!("{OVERRULED} ({rule}): {}", notice.text));
        match (notice.kind, overruled) {
            (NoticeKind::Adrift | NoticeKind::OtherTable, _) => {
                self.look_again();
                self.trust = Recognition::Told;
                (self.is_following, self.adrift_since, self.new_anchors) = (true, None, Some(Vec::new()));
            }
            (_, Some(note)) if notice.changes.is_empty() => {
                notice.spots.iter().for_each(|&spot| self.memory.edit(spot, |it| it.is_waived = true));
                game.remark(game.entries().len().checked_sub(1), &note);
            }
            (_, Some(note)) => game.correct(notice.changes.clone(), &note, oracle)?,
            (_, None) => game.observe(notice.changes.clone(), oracle)?,
        }
        Ok(())
    }

    /// Keeps a notice away until its piece moves.
    pub fn dismiss(&mut self, notice: &TableNotice) {
        if matches!(notice.kind, NoticeKind::Adrift | NoticeKind::OtherTable) {
            self.trust = Recognition::Declined;
        }
        let is_rejected = notice.kind != NoticeKind::Caution;
        for &spot in &notice.spots {
            self.memory.edit(spot, |it| (it.is_dealt_with, it.is_rejected) = (true, is_rejected));
        }
        notice.gone.into_iter().for_each(|piece| self.memory.forget(piece));
        self.notices.retain(|it| it != notice);
        self.cautions.retain(|it| it != notice);
    }

    /// Brings back whatever was dismissed, undone or corrected and still differs from the game.
    pub fn look_again(&mut self) {
        self.memory.reopen();
        if self.trust == Recognition::Declined {
            self.trust = Recognition::Doubting;
        }
    }
}
