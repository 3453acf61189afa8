//! The record as one HTML page, with no script and nothing fetched from elsewhere.

mod dispute;
mod entries;
mod figures;
mod html;
mod map;
mod photos;

use html::html;
use photos::Gallery;
use viewscreen_engine::{Game, Side, Stage, State};

use super::{Course, Ledger, Timeline, challenge, has_ended};
use crate::session::Session;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Game,
    /// One entry: its rulings, maps and photos, and its round's ledgers.
    Dispute(usize),
}

/// The rest are still marked in the timeline.
const MOST_DISPUTES: usize = 50;

struct Page<'a> {
    session: &'a Session,
    game: &'a Game,
    timeline: &'a Timeline,
    gallery: Gallery<'a>,
    scope: Scope,
    out: String,
}

pub fn page(session: &Session, scope: Scope, with_photos: bool) -> String {
    let (game, timeline) = (session.game(), &Timeline::of(session.game()));
    let gallery = Gallery::new(session, with_photos);
    let mut page = Page { session, game, timeline, gallery, scope, out: String::new() };
    page.head();
    match scope {
        Scope::Game => page.whole_game(),
        Scope::Dispute(entry) => page.one_dispute(entry),
    }
    page.foot();
    page.out
}

impl Page<'_> {
    fn head(&mut self) {
        let (out, state) = (&mut self.out, self.game.state());
        let mut title = match self.scope {
            Scope::Game => "The record of the game".to_owned(),
            Scope::Dispute(entry) => format!("The dispute over entry {}", entry.saturating_add(1)),
        };
        if self.game.is_what_if() {
            title += ": a What-if copy, not the real game";
        }
        html!(out, "<!doctype html>\n<html lang=\"en-GB\"><head><meta charset=\"utf-8\">");
        html!(out, "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; ");
        html!(out, "img-src data:; style-src 'unsafe-inline'\">");
        html!(out, "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">");
        html!(out, "<title>{} · Viewscreen</title><style>\n", title);
        out.push_str(include_str!("style.css"));
        let began = self.session.times().first().map(|time| time.in_full()).unwrap_or_default();
        html!(out, "</style></head><body><h1>{}</h1><p class=\"dim\">Star Trek: Ascendancy", title);
        html!(out, " · {} · {}</p><p>", began, challenge::name_of(&state.config().rules));
        state.players().iter().for_each(|player| side(out, state, player.faction.into()));
        html!(out, "</p><p>{}</p>\n", standing(state));
    }

    fn whole_game(&mut self) {
        let (game, timeline, course) = (self.game, self.timeline, Course::of(self.game));
        let disputed = timeline.rows().iter().filter(|row| timeline.is_disputed(row));
        let disputed: Vec<usize> = disputed.map(|row| row.entry).collect();
        html!(self.out, "<nav><a href=\"#course\">Course</a><a href=\"#disputes\">Disputes</a>");
        html!(self.out, "<a href=\"#timeline\">Timeline</a><a href=\"#ledgers\">Ledgers</a>");
        html!(self.out, "<a href=\"#dice\">Dice</a></nav><h2>The galaxy</h2>");
        map::map(&mut self.out, game.state(), &[].into(), map::KEY);
        figures::course(&mut self.out, game.state(), &course);
        html!(self.out, "<h2 id=\"disputes\">Disputes and overrulings</h2>");
        match disputed.len() {
            0 => html!(self.out, "<p class=\"dim\">There were none.</p>"),
            1..=MOST_DISPUTES => {}
            count => {
                html!(self.out, "<p>The first {} of {}. The timeline has them all.</p>", MOST_DISPUTES, count)
            }
        }
        for row in disputed.iter().take(MOST_DISPUTES).filter_map(|&entry| timeline.row(entry)) {
            html!(self.out, "<details><summary>Entry {}: {}</summary>", row.entry + 1, row.title);
            self.dispute(row);
            html!(self.out, "</details>\n");
        }
        self.rounds(&course);
        self.ledgers(None);
        figures::dice(&mut self.out, game);
    }

    fn one_dispute(&mut self, entry: usize) {
        let Some(row) = self.timeline.row(entry) else { return };
        html!(self.out, "<h2>{}</h2>", row.heading);
        self.dispute(row);
        self.ledgers(Some(row.round));
        let case = super::case_file(self.game, entry);
        html!(self.out, "<h2>Reproduce it</h2><details><summary>Save this as a .toml file and give it to ");
        html!(self.out, "<code>viewscreen rule</code></summary><pre>{}</pre></details>", case);
    }

    fn ledgers(&mut self, round: Option<u16>) {
        html!(
            self.out,
            "<h2 id=\"ledgers\">Ledgers{}</h2>",
            round.map(|it| format!(" of round {it}")).unwrap_or_default()
        );
        for player in self.game.state().players() {
            let ledger = Ledger::of(player.faction, self.game, self.timeline);
            figures::ledger(&mut self.out, self.game.state(), &ledger, round);
        }
    }

    fn foot(&mut self) {
        html!(self.out, "\n<footer><p>Entries: {}.", self.game.entries().len());
        if let Some(hash) = self.session.head_hash() {
            html!(self.out, " <code>viewscreen verify</code> gives the last one's hash as {}.", hash);
        }
        if self.gallery.shown() < self.session.photos().len() {
            html!(
                self.out,
                " Photos shown: {} of the game file's {}.",
                self.gallery.shown(),
                self.session.photos().len()
            );
        }
        if !has_ended(self.game) {
            html!(self.out, " Secrets are left out until the game has ended.");
        }
        html!(self.out, "</p><p>Written by Viewscreen, an unofficial fan tool.</p></footer></body></html>\n");
    }
}

fn standing(state: &State) -> String {
    let winners: Vec<&str> = state.winners().iter().map(|&side| state.side_name(side)).collect();
    match state.stage() {
        Stage::SetUp => "The game is being set up.".to_owned(),
        Stage::Over if winners.is_empty() => {
            format!("The game ended in round {} with no winner.", state.round())
        }
        Stage::Over => format!("The {} won in round {}.", winners.join(" and the "), state.round()),
        _ => format!("The game is in round {}.", state.round()),
    }
}

fn colour_of(state: &State, side: Side) -> String {
    let faction = side.player().and_then(|id| state.catalogue().faction(id));
    let otherwise: [u8; 3] = if side == Side::Borg { [57, 240, 200] } else { [170, 170, 170] };
    let [red, green, blue] = faction.map_or(otherwise, |faction| faction.colour);
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// A side's colour and name, and its player's.
fn side(out: &mut String, state: &State, side: Side) {
    html!(
        out,
        "<span class=\"side\"><span class=\"swatch\" style=\"background:{}\"></span>",
        colour_of(state, side)
    );
    html!(out, "{}", state.side_name(side));
    if let Some(player) = side.player().and_then(|id| state.player(id)).filter(|it| !it.name.is_empty()) {
        html!(out, " (<bdi>{}</bdi>)", player.name);
    }
    html!(out, "</span> ");
}
