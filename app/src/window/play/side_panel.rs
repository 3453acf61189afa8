//! The right-hand panel: what the app is waiting for, what can be done, and what has just happened.

use egui::{Rect, Ui, vec2};
use viewscreen_engine::{Reminder, Waiting};
use viewscreen_host::Deed;
use viewscreen_host::play::NextStep;

use super::{Playing, free_hand, lane_trial, players, question, record, selection};
use crate::window::client::{Intent, Outbox, Tab, UiState};
use crate::window::look::{Icon, Pill, theme, widgets};

const PANE_PADDING: f32 = 18.0;
const MOST_REMINDERS: usize = 2;
const REMINDER_HEIGHT: f32 = 46.0;

pub(super) fn show(
    ui: &mut Ui,
    playing: Playing<'_>,
    ui_state: &mut UiState,
    steps: &[Option<NextStep>; 2],
    out: &mut Outbox,
) {
    let mut rect = ui.max_rect();
    let is_short = rect.height() < 420.0;
    rect.max.y = next_steps(ui, rect, steps, is_short, out);
    if !is_short && ui_state.lane_trial.is_none() {
        rect.max.y = reminders(ui, rect, playing, out);
    }
    widgets::region(ui, "tabs", rect.with_max_y(rect.top() + theme::TOUCH), |ui| {
        tabs(ui, playing, ui_state, out)
    });
    rect.min.y += theme::TOUCH + theme::GAP;

    let before = ui_state.wanted_heights;
    if ui_state.tab == Tab::Play && !is_short && ui_state.lane_trial.is_none() {
        let latest = rect.with_min_y(rect.bottom() - feed_height(rect.height(), playing, ui_state));
        rect.max.y = latest.top() - theme::GAP;
        pane(ui, "latest", latest, |ui| {
            ui_state.wanted_heights[1] = record::latest(ui, playing, out) + PANE_PADDING
        });
    }
    match ui_state.tab {
        Tab::Players if playing.is_narrow => {
            widgets::region(ui, "players", rect, |ui| players::show(ui, playing, ui_state, out))
        }
        Tab::Play | Tab::Players => pane(ui, "play", rect, |ui| {
            // Each of these starts at the top, with its folds shut.
            let topic = playing.game.question().map(|it| it.topic);
            let salt = format!(
                "{:?}",
                (ui_state.selected, topic, ui_state.lane_trial.is_some(), playing.state.stage())
            );
            ui.push_id(salt, |ui| {
                widgets::scroll(ui, "play", |ui| {
                    due(playing)
                        .filter(|_| is_short && ui_state.selected.is_none())
                        .for_each(|it| reminder(ui, it, out));
                    ui_state.wanted_heights[0] = play(ui, playing, ui_state, out) + PANE_PADDING + theme::GAP;
                    if is_short {
                        record::stories(ui, playing, out);
                    }
                })
            });
        }),
        Tab::FreeHand => pane(ui, "hand", rect, |ui| {
            widgets::scroll(ui, "hand", |ui| free_hand::show(ui, playing, ui_state, out))
        }),
        Tab::Log => pane(ui, "log", rect, |ui| {
            widgets::scroll(ui, "log", |ui| record::log(ui, playing, ui_state, out))
        }),
    }
    if ui_state.wanted_heights != before {
        ui.request_repaint();
    }
}

/// The big button and the lesser one above it, at the foot of `rect`. Gives the bottom of the space left.
pub(super) fn next_steps(
    ui: &mut Ui,
    mut rect: Rect,
    steps: &[Option<NextStep>; 2],
    is_short: bool,
    out: &mut Outbox,
) -> f32 {
    let mut shown = Vec::from_iter(
        steps.iter().zip([true, false]).filter_map(|(it, is_main)| Some((it.as_ref()?, is_main))),
    );
    let is_round = shown.iter().all(|it| it.0.place_in_round().is_some());
    if is_round {
        shown.sort_by_key(|it| std::cmp::Reverse(it.0.place_in_round()));
    }
    for (step, is_main) in shown.into_iter().filter(|it| it.1 || is_round || !is_short) {
        let height = if (is_main || is_round) && !is_short { 52.0 } else { theme::TOUCH };
        let place = rect.with_min_y(rect.bottom() - height);
        rect.max.y = place.top() - theme::GAP;
        let pill = Pill::new(&step.label).icon(Icon::Next).wide().height(height).keeping_height();
        let pill = pill.detail(step.caution.as_deref().filter(|_| !is_short).unwrap_or_default());
        let pill = if is_main { pill.primary() } else { pill };
        if widgets::region(ui, if is_main { "main" } else { "other" }, place, |ui| pill.pressed(ui)) {
            out.push(step.deed.clone());
        }
    }
    rect.bottom()
}

/// What would lapse, just above the button that would let it. Gives the bottom of the space left.
fn reminders(ui: &mut Ui, rect: Rect, playing: Playing<'_>, out: &mut Outbox) -> f32 {
    let mut bottom = rect.bottom();
    for due in due(playing) {
        let place = Rect::from_x_y_ranges(rect.x_range(), bottom - REMINDER_HEIGHT..=bottom);
        bottom = place.top() - theme::GAP;
        widgets::region(ui, &due.text, place, |ui| reminder(ui, due, out));
    }
    bottom
}

fn due<'a>(playing: Playing<'a>) -> impl Iterator<Item = &'a Reminder> {
    let most = if playing.game.waiting().is_some() { 0 } else { MOST_REMINDERS };
    playing.position.consoles.values().flat_map(|it| &it.reminders).take(most)
}

fn reminder(ui: &mut Ui, reminder: &Reminder, out: &mut Outbox) {
    let pill = Pill::new(&reminder.text).icon(Icon::Hazard).tinted(theme::AMBER).ink(theme::AMBER);
    if pill.wide().height(REMINDER_HEIGHT).keeping_height().pressed(ui) {
        out.push(Deed::Play(reminder.order.clone()));
    }
}

/// The feed takes what the orders or the question leave, and at least a share.
fn feed_height(total: f32, playing: Playing<'_>, ui_state: &UiState) -> f32 {
    let share = match playing.game.waiting() {
        None => 0.36,
        Some(_) if crate::window::checks::check::needs_room(playing.game) => 0.0,
        Some(_) => 0.26,
    };
    let [above, wanted] = ui_state.wanted_heights;
    wanted.min((total - above).max(total * share)).max(56.0).round()
}

pub(super) fn pane(ui: &mut Ui, salt: &str, rect: Rect, add: impl FnOnce(&mut Ui)) {
    ui.painter().rect_filled(rect, theme::ROUND, theme::PANEL);
    widgets::region(ui, salt, rect.shrink2(vec2(10.0, 8.0)), add);
}

pub(super) fn tabs(ui: &mut Ui, playing: Playing<'_>, ui_state: &UiState, out: &mut Outbox) {
    let tabs =
        [(Tab::Play, "Play"), (Tab::FreeHand, "Free hand"), (Tab::Log, "Log"), (Tab::Players, "Players")];
    let shown = tabs.into_iter().filter(|(tab, _)| match tab {
        Tab::Players => playing.is_narrow,
        Tab::FreeHand => playing.state.has_map(),
        _ => true,
    });
    ui.spacing_mut().item_spacing.x = if playing.is_narrow { 2.0 } else { theme::GAP };
    out.extend(widgets::choose(ui, &ui_state.tab, shown).map(Intent::Tab));
}

/// Gives the height that it needs.
fn play(ui: &mut Ui, playing: Playing<'_>, ui_state: &mut UiState, out: &mut Outbox) -> f32 {
    match (&mut ui_state.lane_trial, playing.game.waiting()) {
        (Some(trial), _) => lane_trial::show(ui, playing, trial, out),
        (None, Some(Waiting::Question(asked))) => {
            question::show(ui, playing, asked, &mut ui_state.draft, out)
        }
        (None, Some(Waiting::Diverged)) => diverged(ui),
        (None, None) => {
            super::hint::show(ui, playing, out);
            selection::show(ui, playing, ui_state, out);
            selection::refused(ui, playing, ui_state, out);
        }
    }
    ui.min_rect().height()
}

pub(super) fn diverged(ui: &mut Ui) {
    widgets::title(ui, "This action cannot go on as it began", 24.0, theme::AMBER);
    widgets::text(
        ui,
        "The rules or the position have changed since. What has happened stands: finish the rest by hand, or undo.",
    );
}
