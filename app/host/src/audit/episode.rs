//! Entries grouped as people remember them: an action with its checks and answers, or a run of one player's counters.

use std::ops::RangeInclusive;

use viewscreen_engine::{Action, Cause, Change, Counter, Entry, FactionId, Game, Step};

use super::outcome::outcome;
use super::{Kind, Row, signed, step_at};

#[derive(Clone, Debug, PartialEq)]
pub struct Episode {
    pub entries: RangeInclusive<usize>,
    /// The entry that stands for it: its order, or else its first.
    pub lead: usize,
    pub title: String,
    /// What came of an action, or nothing if its title says it all.
    pub outcome: String,
}

impl Episode {
    pub(super) fn of(row: &Row) -> Self {
        Self {
            entries: row.entry..=row.entry,
            lead: row.entry,
            title: row.title.clone(),
            outcome: String::new(),
        }
    }

    pub fn has_parts(&self) -> bool {
        self.entries.start() != self.entries.end()
    }
}

pub(super) fn episodes(game: &Game, rows: &[Row], in_effect: &[bool]) -> Vec<Episode> {
    let mut all: Vec<Episode> = Vec::new();
    for row in rows {
        let (entry, mut episode) = (row.entry, Episode::of(row));
        let is_alike = |it: &Episode| in_effect.get(it.lead) == in_effect.get(entry);
        let last_step = all.iter().rposition(|it| step_at(game, it.lead).is_some());
        if let Some(index) = last_step.filter(|&it| Some(all[it].lead) == row.part_of) {
            // Undos and remarks in the midst of an action are part of it too.
            all.truncate(index + 1);
            all[index].entries = *all[index].entries.start()..=entry;
            continue;
        }
        if let Some(last) = all.last_mut().filter(|it| is_alike(it))
            && counters_of(game, entry).is_some_and(|player| counters_of(game, last.lead) == Some(player))
        {
            last.entries = last.lead..=entry;
            continue;
        }
        while is_ruling(game, entry)
            && let Some(groundwork) = all.pop_if(|it| is_alike(it) && rows[it.lead].is_groundwork)
        {
            episode.entries = *groundwork.entries.start()..=entry;
        }
        all.push(episode);
    }
    for episode in &mut all {
        match counters_of(game, episode.lead) {
            Some(player) if episode.has_parts() => episode.title = net_counts(game, player, episode),
            _ => {
                let stands = |row: &&Row| in_effect.get(row.entry) == in_effect.get(episode.lead);
                episode.outcome = outcome(rows[episode.entries.clone()].iter().filter(stands));
            }
        }
    }
    all
}

/// Whether the entry begins an action that the table is checked for first.
fn is_ruling(game: &Game, entry: usize) -> bool {
    step_at(game, entry).and_then(|step| step.cause.order()).is_some_and(|order| {
        matches!(order.action, Action::Recharge(_) | Action::Hegemony(_))
            || matches!(Kind::of(&order.action), Kind::Borg | Kind::Combat)
    })
}

/// The player whose counter an entry moves by hand, if that is all that it does.
fn counters_of(game: &Game, entry: usize) -> Option<FactionId> {
    let Step { cause: Cause::Correction { note }, facts, paused: false, .. } = step_at(game, entry)? else {
        return None;
    };
    match facts.as_slice() {
        [fact] if note.is_empty() => count_in(&fact.change).map(|it| it.0),
        _ => None,
    }
}

fn count_in(change: &Change) -> Option<(FactionId, Counter, i32)> {
    if let Change::Counted { player, counter, by } = *change { Some((player, counter, by)) } else { None }
}

/// `Klingons: Culture −5, Ascendancy +1`.
fn net_counts(game: &Game, player: FactionId, episode: &Episode) -> String {
    let mut net: Vec<(Counter, i64)> = Vec::new();
    for entry in &game.entries()[episode.entries.clone()] {
        let Entry::Step(step) = entry else { continue };
        for (_, counter, by) in step.facts.iter().filter_map(|fact| count_in(&fact.change)) {
            match net.iter_mut().find(|it| it.0 == counter) {
                Some(sum) => sum.1 += i64::from(by),
                None => net.push((counter, by.into())),
            }
        }
    }
    let words = |(counter, by): (Counter, i64)| match by {
        0 => format!("{counter} as before"),
        _ => format!("{counter} {}", signed(by)),
    };
    format!("{}: {}", game.state().side_name(player), Vec::from_iter(net.into_iter().map(words)).join(", "))
}
