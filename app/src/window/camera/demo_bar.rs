//! The strip under the demo: what to try, and the hands of its unseen players.

use egui::{Rect, Ui, vec2};
use viewscreen_engine::{Ask, Deck};

use super::CameraIntent;
use crate::demo::Hint;
use crate::window::command::Command;
use crate::window::intent::Outbox;
use crate::window::look::{Icon, Pill, theme, widgets};
use crate::window::{Screen, Window};

const HEIGHT: f32 = 56.0;

#[derive(Default)]
pub(super) struct DemoBar {
    /// Those that have been tried or skipped.
    passed: Vec<Hint>,
    entries_read: usize,
    /// Whether the hint on show has raised the notice that it is about.
    has_objected: bool,
}

impl Window {
    /// Gives what is left of `whole`.
    pub(in crate::window) fn show_demo_bar(&mut self, ui: &mut Ui, whole: Rect, out: &mut Outbox) -> Rect {
        let demo =
            self.camera.open.as_ref().and_then(|open| open.demo.as_ref()).filter(|_| self.what_if.is_none());
        let (Screen::Play(table), Some(demo)) = (&self.screen, demo) else { return whole };
        let (bar, game) = (&mut self.camera.demo_bar, table.game());
        if std::mem::replace(&mut bar.entries_read, game.entries().len()) != game.entries().len() {
            let untried: Vec<Hint> =
                Hint::ALL.into_iter().filter(|hint| !bar.passed.contains(hint)).collect();
            bar.passed.extend(untried.into_iter().filter(|hint| hint.is_done_in(game)));
        }
        let next = Hint::ALL.into_iter().zip(1..).find(|(hint, _)| !bar.passed.contains(hint));
        if table.menu.attempt.is_some() && !bar.passed.contains(&Hint::Refusal) {
            bar.passed.push(Hint::Refusal);
        }
        let objections = table.assist.objections();
        let is_objecting = match next {
            Some((Hint::Difference, _)) => !objections.differences.is_empty(),
            Some((Hint::Misplace, _)) => !objections.misplaced.is_empty(),
            _ => false,
        };
        let has_objected = std::mem::replace(&mut bar.has_objected, is_objecting);
        // A hand over the table hides what the notice is about, but does not settle it.
        if let Some((hint, _)) = next.filter(|_| has_objected && !is_objecting) {
            let is_settled =
                self.camera.open.iter().any(|it| it.watcher.latest().is_some_and(|it| it.is_settled));
            bar.passed.extend(is_settled.then_some(hint));
            bar.has_objected = !is_settled;
        }
        let is_laying = game
            .question()
            .is_some_and(|it| matches!(it.ask, Ask::Place(_) | Ask::Draw { deck: Deck::Discs, .. }));
        let text = match next {
            _ if is_laying => {
                "Press nothing: the pieces are being laid on the table, and the camera will answer."
                    .to_owned()
            }
            Some((hint, number)) => format!("{number} of {}. {}", Hint::ALL.len(), hint.text()),
            None => {
                "That is the tour. Play on, or start a game of your own from the menu. The demo is not saved."
                    .to_owned()
            }
        };
        let rect = whole.with_min_y(whole.bottom() - HEIGHT);
        ui.painter().rect_filled(rect, theme::ROUND, theme::tint(theme::PANEL, theme::SKY, 0.16));
        let mut buttons = |ui: &mut Ui| {
            if let Some((hint, _)) = next.filter(|_| Pill::round(Icon::Next, "Next hint").pressed(ui)) {
                bar.passed.push(hint);
                bar.has_objected = false;
            }
            let is_idle = game.waiting().is_none();
            let hint = next.map(|(hint, _)| hint);
            let mut is_pressed = |label: &str, is_main: bool| {
                let pill = Pill::new(label).enabled(is_idle);
                if is_main { pill.primary() } else { pill }.pressed(ui)
            };
            if demo.has_misplaced() {
                out.extend(is_pressed("Take the Node off", false).then_some(CameraIntent::DemoMisplace));
            } else if matches!(hint, Some(Hint::Misplace) | None) {
                out.extend(
                    is_pressed("Misplace a Node", hint.is_some()).then_some(CameraIntent::DemoMisplace),
                );
            }
            match hint {
                Some(Hint::Difference) => {
                    out.extend(is_pressed("Move a Ship", true).then_some(CameraIntent::DemoMove));
                }
                Some(Hint::Misplace) => {}
                Some(Hint::Join) if is_pressed("Join their game", true) => {
                    out.push(CameraIntent::DemoMove);
                    out.push(Command::Join);
                }
                Some(Hint::Join) => {}
                Some(Hint::Follow | Hint::Income | Hint::FleetSize) | None => {
                    if is_pressed("Take turns", hint == Some(Hint::Follow)) {
                        out.push(CameraIntent::DemoTurn);
                        bar.passed.extend(hint.filter(|&hint| hint == Hint::Follow));
                    }
                }
                _ => {
                    let knock = if demo.has_knocked(game.state()) { "Put it back" } else { "Knock a disc" };
                    out.extend(is_pressed(knock, false).then_some(CameraIntent::DemoKnock));
                    out.extend(
                        is_pressed("Swing a System", hint == Some(Hint::Mirror))
                            .then_some(CameraIntent::DemoSwing),
                    );
                }
            }
        };
        widgets::region(ui, "demo", rect.shrink2(vec2(14.0, 0.0)), |ui| {
            ui.allocate_ui_with_layout(
                ui.available_size(),
                egui::Layout::right_to_left(egui::Align::Center),
                |ui| {
                    buttons(ui);
                    ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                        widgets::title(ui, "DEMO", 26.0, theme::SKY);
                        widgets::text(ui, &text);
                    });
                },
            );
        });
        whole.with_max_y(rect.top() - 8.0)
    }
}
