//! The dice against fair ones, and the course of the game.

use egui::{Align2, Rect, Role, Sense, Shape, Stroke, Ui, WidgetInfo, pos2, vec2};
use viewscreen_engine::{Side, State};
use viewscreen_host::audit::{Chart, Course, Tally};

use crate::window::look::{Emblem, theme, widgets};

const TALLY_WIDTH: f32 = 290.0;

fn emblem(state: &State, side: Side) -> Emblem {
    Emblem::of(state.catalogue(), side)
}

pub(super) fn dice(ui: &mut Ui, state: &State, tallies: &[Tally]) {
    let key = "The dashed line is what fair dice give on average. Undone rolls count.";
    widgets::hint(ui, if tallies.is_empty() { "No dice have been rolled." } else { key });
    let columns = ((ui.available_width() / TALLY_WIDTH) as usize).max(1);
    widgets::scroll(ui, "tallies", |ui| {
        for row in tallies.chunks(columns) {
            ui.columns(columns, |uis| uis.iter_mut().zip(row).for_each(|(ui, it)| tally(ui, state, it)));
        }
    });
}

fn tally(ui: &mut Ui, state: &State, tally: &Tally) {
    let emblem = emblem(state, tally.roller);
    widgets::card(ui, theme::LINE, |ui| {
        widgets::title(
            ui,
            &format!("{}: {}", state.side_name(tally.roller), tally.die_name()),
            20.0,
            emblem.text_colour(),
        );
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 130.0), Sense::hover());
        let counts =
            || tally.faces().map(|(face, count)| format!("{count} of face {face}")).collect::<Vec<_>>();
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, counts().join(", ")));
        let (painter, plot, pitch) = (ui.painter(), rect.shrink2(vec2(0.0, 20.0)), rect.width() / 6.0);
        let most = tally.counts.iter().copied().max().unwrap_or(0).max(1) as f32;
        let y = |count: f32| plot.bottom() - plot.height() * count / most;
        for (index, (face, count)) in tally.faces().enumerate() {
            let x = plot.left() + pitch * (index as f32 + 0.5);
            let bar =
                Rect::from_x_y_ranges(x - pitch * 0.3..=x + pitch * 0.3, y(count as f32)..=plot.bottom());
            painter.rect_filled(bar, 3, emblem.colour);
            painter.text(
                pos2(x, rect.top()),
                Align2::CENTER_TOP,
                format!("{count}×"),
                theme::body(14.0),
                theme::DIM,
            );
            painter.text(bar.center_bottom(), Align2::CENTER_TOP, face, theme::display(18.0), theme::TEXT);
        }
        let (fair, right) = (y(tally.expected() as f32), plot.left() + pitch * tally.counts.len() as f32);
        painter.extend(Shape::dashed_line(
            &[pos2(plot.left(), fair), pos2(right, fair)],
            (2.0, theme::AMBER),
            6.0,
            5.0,
        ));
        widgets::text(ui, &tally.summary());
        widgets::hint(ui, &tally.finding());
    });
}

pub(super) fn course(ui: &mut Ui, state: &State, course: &Course) {
    widgets::row(ui, |ui| {
        for &(side, _) in course.charts.last().into_iter().flat_map(|chart| &chart.series) {
            emblem(state, side).show(ui, 22.0);
            ui.label(state.side_name(side));
            ui.add_space(10.0);
        }
        widgets::hint(ui, "As each round ended.");
    });
    let rect = ui.available_rect_before_wrap();
    for (index, it) in course.charts.iter().enumerate() {
        let corner = rect.min + rect.size() / 2.0 * vec2((index % 2) as f32, (index / 2) as f32);
        chart(ui, Rect::from_min_size(corner, rect.size() / 2.0), state, course, it);
    }
}

fn chart(ui: &Ui, rect: Rect, state: &State, course: &Course, chart: &Chart) {
    let latest = |(side, values): &(Side, Vec<u32>)| {
        format!("{} {}", state.side_name(*side), values.last().unwrap_or(&0))
    };
    let name = || {
        format!(
            "{}: {}",
            chart.measure.name(),
            chart.series.iter().map(latest).collect::<Vec<_>>().join(", ")
        )
    };
    ui.interact(rect, ui.scope_id().with(chart.measure.name()), Sense::hover())
        .widget_info(|| WidgetInfo::labeled(Role::Image, true, name()));

    let (painter, (top, step)) = (ui.painter(), chart.axis());
    let plot = Rect::from_min_max(rect.min + vec2(36.0, 40.0), rect.max - vec2(28.0, 30.0));
    let x = |index: usize| {
        plot.left() + plot.width() * index as f32 / course.rounds.len().saturating_sub(1).max(1) as f32
    };
    let y = |value: u32| plot.bottom() - plot.height() * value as f32 / top as f32;
    painter.text(rect.min, Align2::LEFT_TOP, chart.measure.name(), theme::display(21.0), theme::LILAC);
    for value in (0..=top).step_by(step as usize) {
        painter.hline(plot.x_range(), y(value), (1.0, theme::RAISED));
        painter.text(
            pos2(plot.left() - 12.0, y(value)),
            Align2::RIGHT_CENTER,
            value,
            theme::body(14.0),
            theme::DIM,
        );
    }
    for (index, (round, _)) in
        course.rounds.iter().enumerate().step_by(course.rounds.len().div_ceil(12).max(1))
    {
        painter.text(
            pos2(x(index), plot.bottom() + 8.0),
            Align2::CENTER_TOP,
            round,
            theme::body(14.0),
            theme::DIM,
        );
    }
    for (order, (side, values)) in chart.series.iter().enumerate() {
        // Level players are drawn a hair apart, so that neither hides the other.
        let shift = 3.0 * (order as f32 - (chart.series.len() as f32 - 1.0) / 2.0);
        let points: Vec<_> =
            values.iter().enumerate().map(|(index, &value)| pos2(x(index), y(value) + shift)).collect();
        let (emblem, end) = (emblem(state, *side), points.last().copied());
        painter.line(points, Stroke::new(2.5, emblem.colour));
        end.into_iter().for_each(|end| emblem.paint(painter, end + vec2(3.0 * shift, 0.0), 8.0));
    }
}
