//! Quiet notices about the pieces. Each waits to see whether its cause stays, and goes when that does.

use std::collections::BTreeMap;
use std::time::Duration;

use viewscreen_host::Deed;
use viewscreen_host::assist::Objections;

use crate::window::client::{Notice, Notices};

/// A piece is often put down somewhere on its way.
const MISPLACED_SECONDS: f64 = 3.0;
/// Long enough to enter a move and then make it, in either order.
const DIFFERENCE_SECONDS: f64 = 8.0;
/// A dismissal outlasts a hand over the piece, and not the piece being put right.
const FORGETTING_SECONDS: f64 = 60.0;
const MOST_DIFFERENCES_TOLD: usize = 3;
const KEYS: [&str; 2] = ["pieces: misplaced", "pieces: differences"];

#[derive(Default)]
pub(crate) struct PieceNotices {
    /// When each objection was first raised, by the window's clock.
    since: BTreeMap<String, f64>,
    /// When each that players have dismissed last stood.
    dismissed: BTreeMap<String, f64>,
    /// What the notice under each of [`KEYS`] tells of.
    posted: [Vec<String>; 2],
}

impl PieceNotices {
    /// Says how soon to call again, if an objection is waiting. With `is_quiet` none is shown.
    pub(crate) fn tell(
        &mut self,
        objections: &Objections,
        is_quiet: bool,
        now_seconds: f64,
        notices: &mut Notices,
    ) -> Option<Duration> {
        for (posted, key) in self.posted.iter_mut().zip(KEYS) {
            if !notices.has(key) {
                self.dismissed.extend(posted.drain(..).map(|text| (text, now_seconds)));
            }
        }
        let misplaced: Vec<_> = objections.misplaced.iter().map(ToString::to_string).collect();
        let differences: Vec<_> = objections.differences.iter().map(|it| it.text.clone()).collect();
        self.since.retain(|text, _| misplaced.contains(text) || differences.contains(text));
        self.dismissed.retain(|text, stood| {
            if misplaced.contains(text) || differences.contains(text) {
                *stood = now_seconds;
            }
            now_seconds < *stood + FORGETTING_SECONDS
        });
        let mut soonest: Option<f64> = None;
        let mut due = |mut texts: Vec<String>, patience: f64| {
            texts.retain(|text| {
                let left = *self.since.entry(text.clone()).or_insert(now_seconds) + patience - now_seconds;
                soonest = soonest.into_iter().chain((left > 0.0).then_some(left)).reduce(f64::min);
                left <= 0.0 && !is_quiet && !self.dismissed.contains_key(text)
            });
            texts
        };
        let mut standing = [due(misplaced, MISPLACED_SECONDS), due(differences, DIFFERENCE_SECONDS)];
        standing[0].truncate(1);
        for (index, texts) in standing.into_iter().enumerate() {
            if texts.is_empty() {
                notices.withdraw(KEYS[index]);
            } else if texts != self.posted[index] {
                let notice =
                    if index == 0 { Notice::quiet(texts.concat()) } else { differing(&texts, objections) };
                notices.post(notice.keyed(KEYS[index]));
            }
            self.posted[index] = texts;
        }
        soonest.map(Duration::from_secs_f64)
    }

    pub(crate) fn withdraw(&mut self, notices: &mut Notices) {
        KEYS.into_iter().for_each(|key| _ = notices.withdraw(key));
        *self = Self::default();
    }

    /// Brings back what was dismissed.
    pub(crate) fn look_again(&mut self) {
        self.dismissed.clear();
    }
}

fn differing(texts: &[String], objections: &Objections) -> Notice {
    let (told, rest) = texts.split_at(texts.len().min(MOST_DIFFERENCES_TOLD));
    let more = if rest.is_empty() { String::new() } else { format!(" And {} more.", rest.len()) };
    let meant = objections.differences.iter().filter(|it| texts.contains(&it.text));
    let changes = meant.flat_map(|it| it.changes.iter().cloned()).collect();
    Notice::quiet(format!("The table differs from the record. {}{more}", told.join(" ")))
        .button("Record what is on the table", Deed::Correct(changes))
}
