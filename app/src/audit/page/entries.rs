//! The page's timeline: each round, its entries, and the table as it ended.

use viewscreen_engine::{Line, LineKind};

use super::html::html;
use super::{Page, Scope, map};
use crate::audit::{Course, Row};
use crate::store::Photo;

impl Page<'_> {
    pub(super) fn rounds(&mut self, course: &Course) {
        let (timeline, photos) = (self.timeline, self.session.photos());
        html!(self.out, "<h2 id=\"timeline\">Timeline</h2>");
        let rounds: Vec<&[Row]> = timeline.rows().chunk_by(|one, next| one.round == next.round).collect();
        for (done, rows) in rounds.iter().enumerate() {
            let (Some(first), Some(last)) = (rows.first(), rows.last()) else { continue };
            let entries = first.entry..=last.entry;
            let name = if first.round == 0 { "Set-up".to_owned() } else { format!("Round {}", first.round) };
            html!(self.out, "<details><summary>{} <span class=\"dim\">", name);
            html!(self.out, "entries {} to {}</span></summary>", first.entry + 1, last.entry + 1);
            for turn in rows.chunk_by(|one, next| one.heading == next.heading) {
                html!(self.out, "<h3>{}</h3>\n", turn.first().map_or("", |row| &row.heading));
                turn.iter().for_each(|row| self.entry(row, true));
            }
            html!(self.out, "<div class=\"pair\">");
            if let Some(&(_, end)) = course.rounds.iter().rfind(|(_, end)| entries.contains(end)) {
                let state = self.game.state_after(end);
                map::map(&mut self.out, &state, &[].into(), &format!("The galaxy after entry {}", end + 1));
            }
            let taken: Vec<&Photo> = photos.iter().filter(|photo| entries.contains(&photo.entry)).collect();
            self.some_of(&taken, self.gallery.room_bytes() / (rounds.len() - done));
            html!(self.out, "</div></details>\n");
        }
    }

    /// As many as fit `share_bytes`, evenly spaced and ending with the last.
    fn some_of(&mut self, photos: &[&Photo], share_bytes: usize) {
        let bytes: usize = photos.iter().map(|photo| photo.bytes).sum();
        let stride = bytes.div_ceil(share_bytes.max(1)).max(1);
        for photo in photos.iter().rev().step_by(stride).rev() {
            self.gallery.show(&mut self.out, photo);
        }
    }

    /// Only one copy of an entry on a page can be the target of links.
    pub(super) fn entry(&mut self, row: &Row, is_target: bool) {
        let (out, number, is_undone) = (&mut self.out, row.entry + 1, self.timeline.is_undone(row.entry));
        html!(out, "<div class=\"entry{}\"", if is_undone { " undone" } else { "" });
        if is_target || self.scope != Scope::Game {
            html!(out, " id=\"entry-{}\"", number);
        }
        let time = self.session.times().get(row.entry).map(|time| time.clock()).unwrap_or_default();
        html!(out, "><a href=\"#entry-{0}\">{0} · {1}</a><div>", number, time);
        if !row.is_answer {
            html!(out, "<b>{}</b>", row.title);
        }
        for tag in self.timeline.tags(row) {
            html!(out, " <span class=\"tag\">{}</span>", tag);
        }
        row.refusal.iter().for_each(|refusal| html!(out, "<p class=\"illegal\">{}</p>", refusal));
        lines(out, &row.lines);
        for retake in self.timeline.retakes_at(row.entry) {
            html!(out, "<p class=\"aside\">{}</p>", retake.in_words());
        }
        for remark in self.timeline.remarks_on(row.entry) {
            html!(out, "<p class=\"aside\">{}</p>", remark.title);
        }
        html!(out, "</div></div>\n");
    }
}

pub(super) fn lines(out: &mut String, lines: &[Line]) {
    html!(out, "<ul>");
    for line in lines {
        match line.kind {
            LineKind::Trace | LineKind::Instruction => html!(out, "<li class=\"dim\">"),
            _ => html!(out, "<li>"),
        }
        html!(out, "{} <cite>{}</cite>", line.text, line.rule);
    }
    html!(out, "</ul>");
}
