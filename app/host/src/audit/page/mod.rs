//! The record as one HTML page.

mod entries;
mod figures;
mod map;
mod photos;

use maud::{Markup, html};
use photos::Gallery;
use viewscreen_engine::{Game, Side, Stage, State};

use super::{Course, Ledger, Timeline, are_secrets_out, case_file, challenge, sheet};
use crate::session::Session;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Game,
    /// One entry: its rulings, maps and photos, and its round's ledgers.
    Dispute(usize),
}

/// The rest are still marked in the timeline.
const MOST_DISPUTES: usize = 50;

struct PageWriter<'a> {
    session: &'a Session,
    game: &'a Game,
    timeline: &'a Timeline,
    gallery: Gallery<'a>,
    scope: Scope,
}

pub fn page(session: &Session, scope: Scope, with_photos: bool) -> String {
    let (game, timeline, state) = (session.game(), &Timeline::of(session.game()), session.game().state());
    let mut writer =
        PageWriter { session, game, timeline, gallery: Gallery::new(session, with_photos), scope };
    let title =
        sheet::title(scope) + if game.is_what_if() { ": a What-if copy, not the real game" } else { "" };
    let body = html! {
        p { @for player in state.players() { (side(state, player.faction.into())) } }
        p { (standing(state)) }
        @match scope {
            Scope::Game => (writer.whole_game()),
            Scope::Dispute(entry) => (writer.one_dispute(entry)),
        }
    };
    let (shown, photos) = (writer.gallery.shown(), session.photos().len());
    let notes = html! {
        @if shown < photos { " Photos shown: " (shown) " of the game file's " (photos) "." }
        @if !are_secrets_out(game) { " Secrets are left out until the game has ended." }
    };
    let about = format!("Star Trek: Ascendancy · {}", challenge::name_of(&state.config().rules));
    sheet::page(session, &title, &about, &body, &notes)
}

impl PageWriter<'_> {
    fn whole_game(&mut self) -> Markup {
        let (game, timeline, course) = (self.game, self.timeline, Course::of(self.game));
        let disputed = Vec::from_iter(timeline.rows().iter().filter(|row| timeline.is_disputed(row)));
        html! {
            nav {
                @for name in ["Course", "Disputes", "Timeline", "Ledgers", "Dice"] {
                    a href={ "#" (name.to_lowercase()) } { (name) }
                }
            }
            h2 { "The galaxy" }
            (map::map(game.state(), &[].into(), map::KEY))
            (figures::course(game.state(), &course))
            h2 #disputes { "Disputes and overrulings" }
            @if disputed.is_empty() {
                p.dim { "There were none." }
            } @else if disputed.len() > MOST_DISPUTES {
                p { "The first " (MOST_DISPUTES) " of " (disputed.len()) ". The timeline has them all." }
            }
            @for row in disputed.iter().take(MOST_DISPUTES) {
                details { summary { "Entry " (row.entry + 1) ": " (row.title) } (self.dispute(row)) }
            }
            (self.rounds(&course))
            (self.ledgers(None))
            (figures::dice(game))
        }
    }

    fn one_dispute(&mut self, entry: usize) -> Markup {
        html! {
            @if let Some(row) = self.timeline.row(entry) {
                h2 { (row.heading) }
                (self.dispute(row))
                (self.ledgers(Some(row.round)))
                h2 { "Reproduce it" }
                details {
                    summary { "Save this as a .toml file and give it to " code { "viewscreen rule" } }
                    pre { (case_file(self.game, entry)) }
                }
            }
        }
    }

    fn ledgers(&self, round: Option<u16>) -> Markup {
        let state = self.game.state();
        html! {
            h2 #ledgers { "Ledgers" @if let Some(round) = round { " of round " (round) } }
            @for player in state.players() {
                (figures::ledger(state, &Ledger::of(player.faction, self.game, self.timeline), round))
            }
        }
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
fn side(state: &State, side: Side) -> Markup {
    let player = side.player().and_then(|id| state.player(id)).filter(|it| !it.name.is_empty());
    html! {
        span.side {
            span.swatch style={ "background:" (colour_of(state, side)) } {}
            (state.side_name(side))
            @if let Some(player) = player { " (" bdi { (player.name) } ")" }
        }
        " "
    }
}
