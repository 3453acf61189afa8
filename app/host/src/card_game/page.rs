//! The card game's record as one HTML page.

use maud::{Markup, html};
use viewscreen_ccg::{Line, Player, Verdict};

use super::{CardSession, opinions, timeline};
use crate::audit::{Row, Scope, Timeline, sheet};

pub fn page(session: &CardSession, scope: Scope) -> String {
    let (game, state, timeline) = (session.game(), session.game().state(), &timeline(session.game()));
    let (standings, rows) = (state.standings(), timeline.rows());
    let is_disputed = |row: &&Row| timeline.is_disputed(row);
    let body = html! {
        p { (state.outcome().unwrap_or_else(|| format!("The game is in turn {}.", state.turn_after(state.turns_ended).0))) }
        .pair {
            @for (player, standing) in Player::BOTH.into_iter().zip(&standings) {
                section {
                    h3 { bdi { (state.name(player)) } ": " (standing.counted) " of " (standing.needed) }
                    ul { @for scored in &state.scores[player.index()] { li { (scored.points) " " (scored.label()) } } }
                    (lines(&standing.reasons))
                }
            }
        }
        @match scope {
            Scope::Dispute(entry) => @if let Some(row) = rows.get(entry) {
                h2 { (row.heading) }
                (dispute(session, timeline, row))
                @if let Some(case) = game.case_file(entry) {
                    details { summary { "Save this as a .toml file and give it to " code { "viewscreen ccg rule" } } pre { (case) } }
                }
            },
            Scope::Game => {
                h2 { "Disputes and overrulings" }
                @if !rows.iter().any(|row| is_disputed(&row)) { p.dim { "There were none." } }
                @for row in rows.iter().filter(is_disputed) { (dispute(session, timeline, row)) }
                h2 { "Timeline" }
                @for turn in rows.chunk_by(|one, next| one.heading == next.heading) {
                    h3 { (turn[0].heading) }
                    @for row in turn { (entry(session, timeline, row)) }
                }
            }
        }
    };
    let notes = html! { @if !game.are_secrets_out() { " Crews are left out until the game has ended." } };
    let about = format!("Star Trek CCG, First Edition · {} rules", state.setup.format);
    sheet::page(session, &sheet::title(scope), &about, &body, &notes)
}

fn dispute(session: &CardSession, timeline: &Timeline, row: &Row) -> Markup {
    html! {
        (entry(session, timeline, row))
        .pair {
            @for (format, ruling) in opinions(session.game(), row.entry).into_iter().flatten() {
                section {
                    h3 { (format) " rules" }
                    @let class = match ruling.verdict { Verdict::Legal(_) => "legal", Verdict::Refused(_) => "illegal", Verdict::Unsure(_) => "unsure" };
                    p { b class=(class) { (ruling.verdict) } }
                    (lines(&ruling.lines))
                }
            }
        }
    }
}

fn entry(session: &CardSession, timeline: &Timeline, row: &Row) -> Markup {
    html! {
        .entry.undone[timeline.is_undone(row.entry)] {
            span.dim { (row.entry + 1) " · " (session.times().get(row.entry).map(|time| time.clock()).unwrap_or_default()) }
            div {
                b { (row.title) }
                @for tag in timeline.tags(row) { " " span.tag { (tag) } }
                @if let Some(refusal) = &row.refusal { p.illegal { (refusal) } }
                (lines(&session.game().lines(row.entry)))
                @for remark in timeline.remarks_on(row.entry) { p.aside { (remark.title) } }
            }
        }
        "\n"
    }
}

fn lines(lines: &[Line]) -> Markup {
    html! { ul { @for line in lines { li { (line.text) " " cite { (line.rule) } } } } }
}
