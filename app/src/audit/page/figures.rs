//! The page's charts, dice statistics and ledgers.

use viewscreen_engine::{Game, State};

use super::html::html;
use super::{colour_of, side};
use crate::audit::{Chart, Course, LEDGER_COLUMNS, Ledger, Tally, signed, tallies};

const PLOT_WIDTH: f64 = 320.0;
const PLOT_HEIGHT: f64 = 150.0;
const BAR_PITCH: usize = 40;
const BAR_HEIGHT: f64 = 80.0;

pub(super) fn course(out: &mut String, state: &State, course: &Course) {
    html!(out, "<h2 id=\"course\">The course of the game</h2><p>");
    for &(who, _) in course.charts.last().into_iter().flat_map(|chart| &chart.series) {
        side(out, state, who);
        html!(out, " ");
    }
    html!(out, "</p><div class=\"cards\">");
    course.charts.iter().for_each(|it| chart(out, state, course, it));
    html!(out, "</div>");
}

fn chart(out: &mut String, state: &State, course: &Course, chart: &Chart) {
    let (top, step) = chart.axis();
    let x = |index: usize| {
        (PLOT_WIDTH * index as f64 / course.rounds.len().saturating_sub(1).max(1) as f64).round()
    };
    let y = |value: u32| (PLOT_HEIGHT * (1.0 - f64::from(value) / f64::from(top))).round();
    html!(out, "<section><h3>{}</h3>", chart.measure.name());
    html!(
        out,
        "<svg class=\"chart\" viewBox=\"-30 -10 365 200\" role=\"img\" aria-label=\"{}\">",
        chart.measure.name()
    );
    for value in (0..=top).step_by(step as usize) {
        html!(out, "<path class=\"rule\" d=\"M0 {}h{}\"/>", y(value), PLOT_WIDTH);
        html!(out, "<text x=\"-16\" y=\"{}\">{}</text>", y(value) + 4.0, value);
    }
    for (index, (round, _)) in
        course.rounds.iter().enumerate().step_by(course.rounds.len().div_ceil(12).max(1))
    {
        html!(out, "<text x=\"{}\" y=\"168\">{}</text>", x(index), round);
    }
    html!(out, "<text x=\"160\" y=\"185\">Round</text>");
    for (order, (who, values)) in chart.series.iter().enumerate() {
        // Level players are drawn a hair apart, so that neither hides the other.
        let shift = 2.0 * order as f64 - chart.series.len() as f64 + 1.0;
        html!(out, "<polyline stroke=\"{}\" points=\"", colour_of(state, *who));
        for (index, &value) in values.iter().enumerate() {
            html!(out, "{0},{1} {0},{1} ", x(index), y(value) + shift);
        }
        html!(out, "\"><title>{}</title></polyline>", state.side_name(*who));
    }
    html!(out, "</svg></section>");
}

pub(super) fn dice(out: &mut String, game: &Game) {
    let tallies = tallies(game);
    html!(out, "<h2 id=\"dice\">Dice</h2><p class=\"dim\">");
    match tallies.len() {
        0 => html!(out, "No dice have been rolled."),
        _ => html!(out, "The dashed line is what fair dice give on average. Undone rolls count."),
    }
    html!(out, "</p><div class=\"cards\">");
    for tally in &tallies {
        html!(out, "<section><h3>");
        side(out, game.state(), tally.roller);
        html!(out, " <span class=\"dim\">{}</span></h3>", tally.die_name());
        bars(out, game.state(), tally);
        html!(out, "<p>{}</p><p class=\"dim\">{}</p></section>", tally.summary(), tally.finding());
    }
    html!(out, "</div>");
}

fn bars(out: &mut String, state: &State, tally: &Tally) {
    let most = tally.counts.iter().copied().max().unwrap_or(0).max(1) as f64;
    let height = |count: f64| (BAR_HEIGHT * count / most).round();
    html!(out, "<svg class=\"chart\" viewBox=\"0 -98 240 118\" role=\"img\" aria-label=\"Faces rolled\">");
    for (x, (face, count)) in (BAR_PITCH / 2..).step_by(BAR_PITCH).zip(tally.faces()) {
        let (height, colour) = (height(count as f64), colour_of(state, tally.roller));
        html!(out, "<path d=\"M{} 0v-{}\" stroke=\"{}\" stroke-width=\"26\"/>", x, height, colour);
        html!(
            out,
            "<text x=\"{0}\" y=\"-86\">{1}×</text><text x=\"{0}\" y=\"15\">{2}</text>",
            x,
            count,
            face
        );
    }
    let width = BAR_PITCH * tally.counts.len();
    html!(out, "<path class=\"fair\" d=\"M0 -{}h{}\"/></svg>", height(tally.expected()), width);
}

/// With `round`, only that round's postings, unfolded.
pub(super) fn ledger(out: &mut String, state: &State, ledger: &Ledger, round: Option<u16>) {
    html!(out, "<details {}><summary>", if round.is_some() { "open" } else { "" });
    side(out, state, ledger.player.into());
    html!(out, "</summary><div class=\"wide\"><table><tr><th>Entry<th>Round<th class=\"words\">Cause");
    LEDGER_COLUMNS.iter().for_each(|column| html!(out, "<th>{}", column));
    for posting in ledger.postings.iter().filter(|it| round.is_none_or(|round| round == it.round)) {
        match round {
            None => html!(out, "<tr><td><a href=\"#entry-{0}\">{0}</a>", posting.entry + 1),
            Some(_) => html!(out, "<tr><td>{}", posting.entry + 1),
        }
        html!(
            out,
            "<td>{}<td class=\"words\">{} <cite>{}</cite>",
            posting.round,
            posting.cause,
            posting.rule
        );
        for (change, balance) in posting.change.into_iter().zip(posting.balance) {
            match change {
                0 => html!(out, "<td>"),
                _ => html!(out, "<td>{} <span class=\"dim\">= {}</span>", signed(change), balance),
            }
        }
    }
    if round.is_none() {
        for (name, amounts) in
            [("Gained", ledger.gained()), ("Spent", ledger.spent()), ("Holds", ledger.balance())]
        {
            html!(out, "<tr><th><th><th class=\"words\">{}", name);
            amounts.iter().for_each(|amount| html!(out, "<th>{}", amount.abs()));
        }
    }
    html!(out, "</table></div></details>");
}
