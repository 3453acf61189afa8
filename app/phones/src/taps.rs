//! Carrying out what a phone asks for exactly once, however often the request is sent.

use std::collections::{BTreeMap, VecDeque};

use serde::{Deserialize, Serialize};
use viewscreen_host::{Deed, DeedError, Host, Outcome, Revision, Viewer};

use crate::invitation::GuestId;
use crate::screens;

/// A phone sends one tap at a time, so a repeat is of one of its last few.
const MOST_REMEMBERED: usize = 256;
const TOO_OLD: &str = "That was sent too long ago to be sure of. See whether it was done.";

#[derive(Deserialize)]
pub(crate) struct Tap {
    /// The phone's own, and the same each time that it sends this tap.
    id: u64,
    /// Of what the phone was showing.
    revision: Revision,
    deed: Deed,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "outcome", rename_all = "kebab-case")]
pub(crate) enum Reply {
    Done,
    Refused {
        reason: String,
    },
    /// Something for this phone alone to look at: its dice, or what to check before its order.
    Sheet {
        html: String,
    },
}

pub(crate) struct Ledger {
    /// When this server began. A tap from before then may have been done by the last one.
    began_at: Revision,
    guests: BTreeMap<GuestId, Answered>,
}

struct Answered {
    taps: VecDeque<(u64, Revision, Reply)>,
    /// The latest revision of a tap that has been forgotten.
    forgotten: Option<Revision>,
}

impl Ledger {
    pub(crate) fn new(host: &Host) -> Self {
        Self { began_at: host.revision(), guests: BTreeMap::new() }
    }

    pub(crate) fn answer(&mut self, host: &mut Host, guest: GuestId, viewer: Viewer, tap: Tap) -> Reply {
        if viewer.seat().is_none() {
            return Reply::Refused { reason: DeedError::NotYours.to_string() };
        }
        let answered =
            self.guests.entry(guest).or_insert(Answered { taps: VecDeque::new(), forgotten: None });
        if let Some((.., reply)) = answered.taps.iter().find(|it| it.0 == tap.id) {
            return reply.clone();
        } else if tap.revision < self.began_at || Some(tap.revision) <= answered.forgotten {
            return Reply::Refused { reason: TOO_OLD.to_owned() };
        }
        let (id, revision) = (tap.id, tap.revision.min(host.revision()));
        let reply = carry_out(host, viewer, tap);
        answered.taps.push_back((id, revision, reply.clone()));
        if answered.taps.len() > MOST_REMEMBERED {
            let oldest = answered.taps.pop_front().filter(|it| !matches!(it.2, Reply::Refused { .. }));
            answered.forgotten = answered.forgotten.max(oldest.map(|it| it.1));
        }
        reply
    }
}

fn carry_out(host: &mut Host, viewer: Viewer, tap: Tap) -> Reply {
    let order = match &tap.deed {
        Deed::Play(order) | Deed::AcceptGrounds(_, order) => Some(order.clone()),
        _ => None,
    };
    let (order, refusal) = match host.submit(viewer, tap.revision, tap.deed) {
        Ok(Outcome::Done) => return Reply::Done,
        Ok(Outcome::Rolled(faces)) => return Reply::Sheet { html: screens::tray(&faces) },
        Ok(Outcome::NeedsGrounds(order, _)) => (Some(order), DeedError::Passed),
        Err(error) => (order.filter(|_| error.is_verdict()), error),
    };
    match order.and_then(|order| Some((host.check(Some(&order))?, order))) {
        Some((check, order)) => Reply::Sheet { html: screens::grounds(host.game().state(), &check, order) },
        None => Reply::Refused { reason: refusal.to_string() },
    }
}
