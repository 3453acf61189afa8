//! The strip under the demo: what to try, and the hands of its unseen players.

use egui::{Rect, Ui, vec2};
use viewscreen_engine::{Ask, Deck};
use viewscreen_host::demo::Hint;
use viewscreen_host::watch::Watcher;

use crate::window::client::{CameraIntent, CameraLink, Client, Command, Outbox};
use crate::window::look::{Icon, Pill, theme, widgets};

const HEIGHT: f32 = 56.0;

#[derive(Default)]
pub(crate) struct DemoBar {
    /// Those that have been tried or skipped.
    passed: Vec<Hint>,
    entries_read: usize,
    /// Whether the hint on show has raised the notice that it is about.
    has_objected: bool,
}

impl DemoBar {
    /// Gives what is left of `whole`.
    pub(crate) fn show(
        &mut self,
        ui: &mut Ui,
        whole: Rect,
        client: &Client,
        camera: &CameraLink,
        out: &mut Outbox,
    ) -> Rect {
        let (Some(demo), game) = (camera.demo(), client.game()) else { return whole };
        if std::mem::replace(&mut self.entries_read, game.entries().len()) != game.entries().len() {
            let untried: Vec<Hint> =
                Hint::ALL.into_iter().filter(|hint| !self.passed.contains(hint)).collect();
            self.passed.extend(untried.into_iter().filter(|hint| hint.is_done_in(game)));
        }
        let next = Hint::ALL.into_iter().zip(1..).find(|(hint, _)| !self.passed.contains(hint));
        if client.menu.attempt.is_some() && !self.passed.contains(&Hint::Refusal) {
            self.passed.push(Hint::Refusal);
        }
        let objections = client.host.assist().keeper().objections();
        let is_objecting = match next {
            Some((Hint::Difference, _)) => !objections.differences.is_empty(),
            Some((Hint::Misplace, _)) => !objections.misplaced.is_empty(),
            _ => false,
        };
        let has_objected = std::mem::replace(&mut self.has_objected, is_objecting);
        // A hand over the table hides what the notice is about, but does not settle it.
        if let Some((hint, _)) = next.filter(|_| has_objected && !is_objecting) {
            let is_settled = camera.watcher().and_then(Watcher::latest).is_some_and(|it| it.is_settled);
            self.passed.extend(is_settled.then_some(hint));
            self.has_objected = !is_settled;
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
                self.passed.push(hint);
                self.has_objected = false;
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
                        self.passed.extend(hint.filter(|&hint| hint == Hint::Follow));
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
