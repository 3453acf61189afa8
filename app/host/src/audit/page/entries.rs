//! The page's entries: the timeline round by round, and one dispute with what each rulebook says.

use std::collections::BTreeSet;

use maud::{Markup, html};
use viewscreen_engine::{Line, LineKind, SystemId};

use super::{PageWriter, Scope, map};
use crate::audit::challenge::steps_of_action;
use crate::audit::{Challenge, Course, Opinion, Row, Ruling, photos_round};
use crate::store::Photo;

impl PageWriter<'_> {
    pub(super) fn rounds(&mut self, course: &Course) -> Markup {
        let rounds: Vec<&[Row]> =
            self.timeline.rows().chunk_by(|one, next| one.round == next.round).collect();
        html! {
            h2 #timeline { "Timeline" }
            @for (done, rows) in rounds.iter().enumerate() {
                (self.round(rows, course, self.gallery.room_bytes() / (rounds.len() - done)))
            }
        }
    }

    /// Its photos take about `share_bytes`: evenly spaced, and ending with the last.
    fn round(&mut self, rows: &[Row], course: &Course, share_bytes: usize) -> Markup {
        let (Some(first), Some(last)) = (rows.first(), rows.last()) else { return html! {} };
        let entries = first.entry..=last.entry;
        let photos: Vec<&Photo> =
            self.session.photos().iter().filter(|it| entries.contains(&it.entry)).collect();
        let stride = photos.iter().map(|it| it.bytes).sum::<usize>().div_ceil(share_bytes.max(1)).max(1);
        html! {
            details {
                summary {
                    @if first.round == 0 { "Set-up " } @else { "Round " (first.round) " " }
                    span.dim { "entries " (first.entry + 1) " to " (last.entry + 1) }
                }
                @for turn in rows.chunk_by(|one, next| one.heading == next.heading) {
                    h3 { (turn.first().map_or("", |row| &row.heading)) }
                    @for row in turn { (self.entry(row, true)) }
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

    /// Only one copy of an entry on a page can be the target of links.
    fn entry(&self, row: &Row, is_target: bool) -> Markup {
        let (timeline, number) = (self.timeline, row.entry + 1);
        let id = (is_target || self.scope != Scope::Game).then(|| format!("entry-{number}"));
        let time = self.session.times().get(row.entry).map(|time| time.clock()).unwrap_or_default();
        html! {
            .entry.undone[timeline.is_undone(row.entry)] id=[id] {
                a href={ "#entry-" (number) } { (number) " · " (time) }
                div {
                    @if !row.is_answer { b { (row.title) } }
                    @for tag in timeline.tags(row) { " " span.tag { (tag) } }
                    @if let Some(refusal) = &row.refusal { p.illegal { (refusal) } }
                    (lines(&row.lines))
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
