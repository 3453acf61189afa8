//! Quiet notices about the pieces. Each waits to see whether its cause stays, and goes when that does.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::assist::Objections;
use crate::window::Deed;
use crate::window::notices::{Notice, Notices};

/// A piece is often put down somewhere on its way.
const MISPLACED_SECONDS: f64 = 3.0;
/// Long enough to enter a move and then make it, in either order.
const DIFFERENCE_SECONDS: f64 = 8.0;
/// A dismissal outlasts a hand over the piece, and not the piece being put right.
const FORGETTING_SECONDS: f64 = 60.0;
const MOST_DIFFERENCES_TOLD: usize = 3;
const KEYS: [&str; 2] = ["pieces: misplaced", "pieces: differences"];

#[derive(Default)]
pub(super) struct Telling {
    /// When each objection was first raised, by the window's clock.
    since: BTreeMap<String, f64>,
    /// When each that players have dismissed last stood.
    dismissed: BTreeMap<String, f64>,
    /// What the notice under each of [`KEYS`] tells of.
    posted: [Vec<String>; 2],
}

impl Telling {
    /// Says how soon to call again, if an objection is waiting. With `is_quiet` none is shown.
    pub(super) fn tell(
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

    /// Brings back what was dismissed.
    pub(super) fn look_again(&mut self) {
        self.dismissed.clear();
    }
}

pub(super) fn withdraw(notices: &mut Notices) {
    KEYS.into_iter().for_each(|key| _ = notices.withdraw(key));
}

fn differing(texts: &[String], objections: &Objections) -> Notice {
    let (told, rest) = texts.split_at(texts.len().min(MOST_DIFFERENCES_TOLD));
    let more = if rest.is_empty() { String::new() } else { format!(" And {} more.", rest.len()) };
    let meant = objections.differences.iter().filter(|it| texts.contains(&it.text));
    let changes = meant.flat_map(|it| it.changes.iter().cloned()).collect();
    Notice::quiet(format!("The table differs from the record. {}{more}", told.join(" ")))
        .button("Record what is on the table", Deed::Correct(changes))
}
