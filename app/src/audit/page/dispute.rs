//! One dispute on the page: what was done, what each rulebook says, and the table before and after.

use std::collections::BTreeSet;

use viewscreen_engine::SystemId;

use super::html::html;
use super::{Page, entries, map};
use crate::audit::challenge::steps_of_action;
use crate::audit::{Challenge, Opinion, Row, Ruling, photos_round};

impl Page<'_> {
    pub(super) fn dispute(&mut self, row: &Row) {
        let (game, timeline) = (self.game, self.timeline);
        let steps = steps_of_action(game, row.entry);
        let (first, last) = (*steps.first().unwrap_or(&row.entry), *steps.last().unwrap_or(&row.entry));
        let rows = || steps.iter().filter_map(|&entry| timeline.row(entry));
        rows().for_each(|row| self.entry(row, false));
        if let Some(challenge) = Challenge::of(game, row.entry) {
            html!(self.out, "<div class=\"pair\">");
            for (it, role) in challenge.opinions.iter().zip(["this game's rules", "the other book"]) {
                opinion(&mut self.out, it, role);
            }
            html!(self.out, "</div>");
        }
        let marked: BTreeSet<SystemId> = rows().flat_map(|row| row.systems.iter().copied()).collect();
        html!(self.out, "<div class=\"pair\">");
        map::map(&mut self.out, &game.state_before(first), &marked, &format!("Before entry {}", first + 1));
        map::map(&mut self.out, &game.state_after(last), &marked, &format!("After entry {}", last + 1));
        html!(self.out, "</div><p class=\"dim\"><small>{}</small></p><div class=\"pair\">", map::KEY);
        for photo in photos_round(self.session.photos(), row.entry) {
            self.gallery.show(&mut self.out, &photo);
        }
        html!(self.out, "</div>");
    }
}

fn opinion(out: &mut String, opinion: &Opinion, role: &str) {
    let class = match opinion.ruling {
        Ruling::Legal => "legal",
        Ruling::Illegal(_) => "illegal",
        Ruling::LegalIf(_) | Ruling::IllegalUnless(..) => "unsure",
    };
    html!(out, "<section><h3>{} <span class=\"dim\">{}</span></h3>", opinion.book, role);
    html!(
        out,
        "<p><b class=\"{}\">{}</b></p><p>{}</p>",
        class,
        opinion.ruling.headline(),
        opinion.ruling.reason()
    );
    if let Some(replay) = &opinion.replay {
        html!(out, "<p class=\"dim\">{}</p>", replay.in_words());
        entries::lines(out, replay.lines());
    }
    html!(out, "</section>");
}
