//! The hash chain, and the times that it covers.

use std::time::{SystemTime, UNIX_EPOCH};

use chrono::{DateTime, Local};
use viewscreen_journal::Entry;

use super::Record;

/// Milliseconds since 1970 began in UTC.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Time(pub i64);

impl From<SystemTime> for Time {
    fn from(time: SystemTime) -> Self {
        Self(time.duration_since(UNIX_EPOCH).map_or(0, |since| since.as_millis() as i64))
    }
}

impl Time {
    pub fn now() -> Self {
        SystemTime::now().into()
    }

    /// `21:14:05`, by this computer's time zone.
    pub fn clock(self) -> String {
        self.format("%H:%M:%S")
    }

    /// `2026-03-14`.
    pub fn date(self) -> String {
        self.format("%Y-%m-%d")
    }

    /// `14 March 2026, 21:14`.
    pub fn in_full(self) -> String {
        self.format("%-d %B %Y, %H:%M")
    }

    fn format(self, pattern: &str) -> String {
        let time = DateTime::from_timestamp_millis(self.0).map(|utc| utc.with_timezone(&Local));
        time.map_or_else(|| "an unknown time".to_owned(), |it| it.format(pattern).to_string())
    }
}

/// Entries, and when each was made.
pub struct Timed<'a, G: Record> {
    pub entries: &'a [Entry<G::Step>],
    pub times: &'a [Time],
}

/// The end of a chain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Head {
    pub(super) count: usize,
    pub(super) hash: blake3::Hash,
}

impl Head {
    pub(super) const EMPTY: Self = Self { count: 0, hash: blake3::Hash::from_bytes([0; 32]) };

    pub(super) fn after(self, time: Time, body: &[u8]) -> Self {
        let count = self.count + 1;
        let mut hasher = blake3::Hasher::new();
        hasher.update(self.hash.as_bytes());
        hasher.update(&(count as u64).to_le_bytes());
        hasher.update(&time.0.to_le_bytes());
        hasher.update(body);
        Self { count, hash: hasher.finalize() }
    }
}
