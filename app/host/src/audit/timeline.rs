//! Every entry in order, with what has become of it since.

use viewscreen_engine::Game;
use viewscreen_journal::{Entry, Journal};

use super::chance::retakes;
use super::episode::episodes;
use super::{Episode, Filter, Retake, Row, are_secrets_out};
use crate::store::{Photo, Subject};

/// With more new entries than this, going through the whole game is the quicker way.
const MOST_TOLD_SINGLY: usize = 200;

/// Kept from frame to frame, and brought up to date with [`Timeline::catch_up`].
#[derive(Clone, Debug, Default)]
pub struct Timeline {
    rows: Vec<Row>,
    episodes: Vec<Episode>,
    in_effect: Vec<bool>,
    retakes: Vec<Retake>,
    /// Each remark's subject, then its own entry.
    remarks: Vec<(usize, usize)>,
    with_secrets: bool,
}

impl Timeline {
    pub fn of(game: &Game) -> Self {
        let mut rows: Vec<Row> = Vec::new();
        game.narrate(|_, title, lines, state| rows.push(Row::next(game, &rows, title, lines, state)));
        Self::with_rows(game, rows)
    }

    /// Reads the entries added to the same game since, and says whether there were any.
    pub fn catch_up(&mut self, game: &Game) -> bool {
        match game.entries().len().checked_sub(self.rows.len()) {
            Some(0) => return false,
            Some(..=MOST_TOLD_SINGLY) if self.with_secrets == are_secrets_out(game) => {
                let mut rows = std::mem::take(&mut self.rows);
                for entry in rows.len()..game.entries().len() {
                    let (title, lines) = (game.headline(entry), game.lines(entry));
                    rows.push(Row::next(game, &rows, title, lines, &game.state_after(entry)));
                }
                *self = Self::with_rows(game, rows);
            }
            _ => *self = Self::of(game),
        }
        true
    }

    fn with_rows(game: &Game, rows: Vec<Row>) -> Self {
        let bare = Self::bare(game.journal(), rows);
        Self {
            episodes: episodes(game, &bare.rows, &bare.in_effect),
            retakes: retakes(game, &bare.in_effect),
            with_secrets: are_secrets_out(game),
            ..bare
        }
    }

    /// For a game in which each entry is an episode by itself.
    pub(crate) fn plain<S>(journal: &Journal<S>, rows: Vec<Row>) -> Self {
        Self { episodes: rows.iter().map(Episode::of).collect(), ..Self::bare(journal, rows) }
    }

    fn bare<S>(journal: &Journal<S>, rows: Vec<Row>) -> Self {
        let remark = |(entry, stored): (usize, &Entry<S>)| match *stored {
            Entry::Remark { about: Some(about), .. } => Some((about, entry)),
            _ => None,
        };
        let remarks = journal.entries().iter().enumerate().filter_map(remark).collect();
        Self { rows, in_effect: journal.in_effect(), remarks, ..Self::default() }
    }

    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    pub fn row(&self, entry: usize) -> Option<&Row> {
        self.rows.get(entry)
    }

    pub fn episodes(&self) -> &[Episode] {
        &self.episodes
    }

    pub fn episode_of(&self, entry: usize) -> Option<&Episode> {
        self.episodes.get(self.episodes.partition_point(|it| *it.entries.end() < entry))
    }

    pub fn rows_of(&self, episode: &Episode) -> &[Row] {
        self.rows.get(episode.entries.clone()).unwrap_or_default()
    }

    pub fn matching(&self, filter: &Filter) -> Vec<usize> {
        let passes = filter.test();
        self.rows.iter().filter(|row| passes(row)).map(|row| row.entry).collect()
    }

    pub fn is_undone(&self, entry: usize) -> bool {
        self.in_effect.get(entry) == Some(&false)
    }

    /// The rolls and draws of this entry that were undone, or that replaced undone ones.
    pub fn retakes_at(&self, entry: usize) -> impl Iterator<Item = &Retake> {
        let stands_here = move |retake: &Retake| retake.standing.as_ref().is_some_and(|it| it.0 == entry);
        self.retakes.iter().filter(move |retake| retake.undone_entry == entry || stands_here(retake))
    }

    pub fn remarks_on(&self, entry: usize) -> impl Iterator<Item = &Row> {
        self.remarks.iter().filter(move |it| it.0 == entry).filter_map(|it| self.row(it.1))
    }

    pub(crate) fn is_disputed(&self, row: &Row) -> bool {
        row.refusal.is_some() || self.remarks_on(row.entry).next().is_some()
    }

    /// What marks a row out, in a word each.
    pub fn tags(&self, row: &Row) -> impl Iterator<Item = &'static str> + use<> {
        let tags = [
            (row.refusal.is_some(), "overruled"),
            (self.is_undone(row.entry), "undone"),
            (!self.is_undone(row.entry) && self.retakes_at(row.entry).next().is_some(), "second try"),
            (self.remarks_on(row.entry).next().is_some(), "disputed"),
        ];
        tags.into_iter().filter_map(|(holds, tag)| holds.then_some(tag))
    }

    /// Those of any of its entries. It is undone only if its lead is.
    pub fn tags_of(&self, episode: &Episode) -> Vec<&'static str> {
        let mut tags = Vec::new();
        for row in
            self.rows_of(episode).iter().filter(|it| it.entry == episode.lead || !self.is_undone(it.entry))
        {
            let new = Vec::from_iter(self.tags(row).filter(|tag| !tags.contains(tag)));
            tags.extend(new);
        }
        tags
    }

    /// The title of the action or correction behind one of a row's facts.
    pub(super) fn cause_of<'a>(&'a self, row: &'a Row, is_interjected: bool) -> &'a str {
        &row.part_of.filter(|_| !is_interjected).and_then(|start| self.row(start)).unwrap_or(row).title
    }
}

/// Of each subject, the last photo before an entry was made and the first after it.
pub fn photos_round(photos: &[Photo], entry: usize) -> Vec<Photo> {
    let pair = |subject: Subject| {
        let mut series = photos.iter().filter(|photo| photo.subject == subject).copied();
        [series.clone().rfind(|photo| photo.entry < entry), series.find(|photo| photo.entry >= entry)]
    };
    [Subject::PlayingArea, Subject::Consoles].into_iter().flat_map(pair).flatten().collect()
}
