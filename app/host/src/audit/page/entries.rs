//! The page's entries: the timeline round by round, and one dispute with what each rulebook says.

use std::collections::BTreeSet;

use maud::{Markup, html};
use viewscreen_engine::{Line, LineKind, SystemId};

use super::{PageWriter, Scope, map};
use crate::audit::challenge::steps_of_action;
use crate::audit::{Challenge, Course, Episode, Opinion, Row, Ruling, photos_round};
use crate::store::Photo;

impl PageWriter<'_> {
    pub(super) fn rounds(&mut self, course: &Course) -> Markup {
        let lead = |episode: &Episode| &self.timeline.rows()[episode.lead];
        let episodes = Vec::from_iter(self.timeline.episodes().iter().map(|it| (it, lead(it))));
        let rounds = Vec::from_iter(episodes.chunk_by(|one, next| one.1.round == next.1.round));
        html! {
            h2 #timeline { "Timeline" }
            @for (done, round) in rounds.iter().enumerate() {
                (self.round(round, course, self.gallery.room_bytes() / (rounds.len() - done)))
            }
        }
    }

    /// Its photos take about `share_bytes`: evenly spaced, and ending with the last.
    fn round(&mut self, episodes: &[(&Episode, &Row)], course: &Course, share_bytes: usize) -> Markup {
        let (Some((first, lead)), Some((last, _))) = (episodes.first(), episodes.last()) else {
            return html! {};
        };
        let entries = *first.entries.start()..=*last.entries.end();
        let photos: Vec<&Photo> =
            self.session.photos().iter().filter(|it| entries.contains(&it.entry)).collect();
        let stride = photos.iter().map(|it| it.bytes).sum::<usize>().div_ceil(share_bytes.max(1)).max(1);
        html! {
            details {
                summary {
                    @if lead.round == 0 { "Set-up " } @else { "Round " (lead.round) " " }
                    span.dim { "entries " (entries.start() + 1) " to " (entries.end() + 1) }
                }
                @for turn in episodes.chunk_by(|one, next| one.1.heading == next.1.heading) {
                    h3 { (turn.first().map_or("", |it| &it.1.heading)) }
                    @for (episode, _) in turn { (self.episode(episode)) }
                }
                .pair {
                    @if let Some(&(_, end)) = course.rounds.iter().rfind(|(_, end)| entries.contains(end)) {
                        (map::map(&self.game.state_after(end), &[].into(), &format!("The galaxy after entry {}", end + 1)))
                    }
                    @for photo in photos.iter().rev().step_by(stride).rev() { (self.gallery.show(photo)) }
                }
            }
        }
    }

    pub(super) fn dispute(&mut self, row: &Row) -> Markup {
        let (game, steps) = (self.game, steps_of_action(self.game, row.entry));
        let (first, last) = (*steps.first().unwrap_or(&row.entry), *steps.last().unwrap_or(&row.entry));
        let rows = Vec::from_iter(steps.iter().filter_map(|&entry| self.timeline.row(entry)));
        let marked: BTreeSet<SystemId> = rows.iter().flat_map(|row| row.systems.iter().copied()).collect();
        html! {
            @for row in rows { (self.entry(row, false)) }
            @if let Some(Challenge { opinions: [own, other], .. }) = Challenge::of(game, row.entry) {
                .pair { (opinion(&own, "this game's rules")) (opinion(&other, "the other book")) }
            }
            .pair {
                (map::map(&game.state_before(first), &marked, &format!("Before entry {}", first + 1)))
                (map::map(&game.state_after(last), &marked, &format!("After entry {}", last + 1)))
            }
            p.dim { small { (map::KEY) } }
            .pair { @for photo in photos_round(self.session.photos(), row.entry) { (self.gallery.show(&photo)) } }
        }
    }

    fn episode(&self, episode: &Episode) -> Markup {
        let rows = self.timeline.rows_of(episode);
        html! {
            @if episode.has_parts() || !episode.outcome.is_empty() {
                details.episode.undone[self.timeline.is_undone(episode.lead)] {
                    summary.entry {
                        span.dim { (episode.entries.start() + 1) " · " (self.clock(episode.lead)) }
                        div {
                            b { (episode.title) }
                            @for tag in self.timeline.tags_of(episode) { " " span.tag { (tag) } }
                            @if !episode.outcome.is_empty() { br; (episode.outcome) }
                        }
                    }
                    @for row in rows { (self.entry(row, true)) }
                }
            } @else {
                @for row in rows { (self.entry(row, true)) }
            }
        }
    }

    fn clock(&self, entry: usize) -> String {
        self.session.times().get(entry).map(|time| time.clock()).unwrap_or_default()
    }

    /// Only one copy of an entry on a page can be the target of links.
    fn entry(&self, row: &Row, is_target: bool) -> Markup {
        let (timeline, number) = (self.timeline, row.entry + 1);
        let id = (is_target || self.scope != Scope::Game).then(|| format!("entry-{number}"));
        let (entered, played) = row.parts();
        html! {
            .entry.undone[timeline.is_undone(row.entry)] id=[id] {
                a href={ "#entry-" (number) } { (number) " · " (self.clock(row.entry)) }
                div {
                    @if !row.is_answer || !entered.is_empty() { b { (row.title) } }
                    @for tag in timeline.tags(row) { " " span.tag { (tag) } }
                    @if let Some(refusal) = &row.refusal { p.illegal { (refusal) } }
                    @if entered.len() > 1 { (lines(entered)) }
                    @if !entered.is_empty() && !played.is_empty() { p.dim { "The action goes on:" } }
                    (lines(played))
                    @for retake in timeline.retakes_at(row.entry) { p.aside { (retake.in_words()) } }
                    @for remark in timeline.remarks_on(row.entry) { p.aside { (remark.title) } }
                }
            }
            "\n"
        }
    }
}

fn lines(lines: &[Line]) -> Markup {
    let class = |line: &Line| matches!(line.kind, LineKind::Trace | LineKind::Instruction).then_some("dim");
    html! { ul { @for line in lines { li class=[class(line)] { (line.text) " " cite { (line.rule) } } } } }
}

fn opinion(opinion: &Opinion, role: &str) -> Markup {
    let class = match opinion.ruling {
        Ruling::Legal => "legal",
        Ruling::Illegal(_) => "illegal",
        Ruling::LegalIf(_) | Ruling::IllegalUnless(..) => "unsure",
    };
    html! {
        section {
            h3 { (opinion.book) " " span.dim { (role) } }
            p { b class=(class) { (opinion.ruling.headline()) } }
            p { (opinion.ruling.reason()) }
            @if let Some(replay) = &opinion.replay { p.dim { (replay.in_words()) } (lines(replay.lines())) }
        }
    }
}
