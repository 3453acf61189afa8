//! The page's charts, dice statistics and ledgers.

use maud::{Markup, html};
use viewscreen_engine::{Game, State};

use super::{colour_of, side};
use crate::audit::{Chart, Course, LEDGER_COLUMNS, Ledger, Tally, signed, tallies};

const PLOT_WIDTH: f64 = 320.0;
const PLOT_HEIGHT: f64 = 150.0;
const BAR_PITCH: usize = 40;
const BAR_HEIGHT: f64 = 80.0;

pub(super) fn course(state: &State, course: &Course) -> Markup {
    html! {
        h2 #course { "The course of the game" }
        p { @for (who, _) in course.charts.last().into_iter().flat_map(|it| &it.series) { (side(state, *who)) } }
        .cards { @for it in &course.charts { (chart(state, course, it)) } }
    }
}

fn chart(state: &State, course: &Course, chart: &Chart) -> Markup {
    let ((top, step), rounds) = (chart.axis(), course.rounds.len());
    let x = |index: usize| (PLOT_WIDTH * index as f64 / rounds.saturating_sub(1).max(1) as f64).round();
    let y = |value: u32| (PLOT_HEIGHT * (1.0 - f64::from(value) / f64::from(top))).round();
    let points = |order: usize, values: &[u32]| {
        // Level players are drawn a hair apart, so that neither hides the other.
        let shift = 2.0 * order as f64 - chart.series.len() as f64 + 1.0;
        let point = |(index, &value)| format!("{0},{1} {0},{1} ", x(index), y(value) + shift);
        String::from_iter(values.iter().enumerate().map(point))
    };
    html! {
        section {
            h3 { (chart.measure.name()) }
            svg.chart viewBox="-30 -10 365 200" role="img" aria-label=(chart.measure.name()) {
                @for value in (0..=top).step_by(step as usize) {
                    path.rule d={ "M0 " (y(value)) "h" (PLOT_WIDTH) } {}
                    text x="-16" y=(y(value) + 4.0) { (value) }
                }
                @for (index, (round, _)) in course.rounds.iter().enumerate().step_by(rounds.div_ceil(12).max(1)) {
                    text x=(x(index)) y="168" { (round) }
                }
                text x="160" y="185" { "Round" }
                @for (order, (who, values)) in chart.series.iter().enumerate() {
                    polyline stroke=(colour_of(state, *who)) points=(points(order, values)) {
                        title { (state.side_name(*who)) }
                    }
                }
            }
        }
    }
}

pub(super) fn dice(game: &Game) -> Markup {
    let (state, tallies) = (game.state(), tallies(game));
    html! {
        h2 #dice { "Dice" }
        p.dim {
            @if tallies.is_empty() { "No dice have been rolled." }
            @else { "The dashed line is what fair dice give on average. Undone rolls count." }
        }
        .cards {
            @for tally in &tallies {
                section {
                    h3 { (side(state, tally.roller)) span.dim { (tally.die_name()) } }
                    (bars(state, tally))
                    p { (tally.summary()) }
                    p.dim { (tally.finding()) }
                }
            }
        }
    }
}

fn bars(state: &State, tally: &Tally) -> Markup {
    let most = tally.counts.iter().copied().max().unwrap_or(0).max(1) as f64;
    let height = |count: f64| (BAR_HEIGHT * count / most).round();
    html! {
        svg.chart viewBox="0 -98 240 118" role="img" aria-label="Faces rolled" {
            @for (x, (face, count)) in (BAR_PITCH / 2..).step_by(BAR_PITCH).zip(tally.faces()) {
                path d={ "M" (x) " 0v-" (height(count as f64)) } stroke=(colour_of(state, tally.roller)) stroke-width="26" {}
                text x=(x) y="-86" { (count) "×" }
                text x=(x) y="15" { (face) }
            }
            path.fair d={ "M0 -" (height(tally.expected())) "h" (BAR_PITCH * tally.counts.len()) } {}
        }
    }
}

/// With `round`, only that round's postings, unfolded.
pub(super) fn ledger(state: &State, ledger: &Ledger, round: Option<u16>) -> Markup {
    let totals = [("Gained", ledger.gained()), ("Spent", ledger.spent()), ("Holds", ledger.balance())];
    html! {
        details open[round.is_some()] {
            summary { (side(state, ledger.player.into())) }
            .wide { table {
                tr { th { "Entry" } th { "Round" } th.words { "Cause" } @for it in LEDGER_COLUMNS { th { (it) } } }
                @for posting in ledger.postings.iter().filter(|it| round.is_none_or(|round| round == it.round)) {
                    @let number = posting.entry + 1;
                    tr {
                        td { @if round.is_none() { a href={ "#entry-" (number) } { (number) } } @else { (number) } }
                        td { (posting.round) }
                        td.words { (posting.cause) " " cite { (posting.rule) } }
                        @for (change, balance) in posting.change.into_iter().zip(posting.balance) {
                            td { @if change != 0 { (signed(change)) " " span.dim { "= " (balance) } } }
                        }
                    }
                }
                @for (name, amounts) in totals.into_iter().filter(|_| round.is_none()) {
                    tr { th {} th {} th.words { (name) } @for amount in amounts { th { (amount.abs()) } } }
                }
            } }
        }
    }
}
