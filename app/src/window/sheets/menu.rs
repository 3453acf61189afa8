//! The menu, the list of shortcuts, and the preferences.

use egui::Ui;

use crate::window::client::{Command, Intent, Outbox, Page, SheetContext};
use crate::window::look::{theme, widgets};

pub(super) struct MainMenu;

impl Page for MainMenu {
    fn title(&self, _: SheetContext<'_>) -> String {
        "Menu".to_owned()
    }

    fn show(&mut self, ui: &mut Ui, context: SheetContext<'_>, out: &mut Outbox) {
        use Command::*;
        let in_game: [(&str, &[Command]); 2] = [
            ("At the table", &[Phones, Dice, Battle, MayI, Threat, TableView]),
            ("This game", &[Audit, Dispute, GameRules, Map, Checklist, Join, PackAway, SaveAs, Home]),
        ];
        let anywhere: [(&str, &[Command]); 3] = [
            ("Components", &[Search, Print, Teach, Camera, AddComponent]),
            ("Viewscreen", &[NewGame, Solo, OpenFile, Preferences]),
            ("Help", &[Shortcuts, Doctor]),
        ];
        for (heading, commands) in in_game.into_iter().filter(|_| context.client.is_some()).chain(anywhere) {
            widgets::heading(ui, heading);
            widgets::row(ui, |ui| {
                for &command in
                    commands.iter().filter(|it| context.client.is_none_or(|client| it.suits(client.state())))
                {
                    if command.pill().height(42.0).pressed(ui) {
                        out.push(Intent::CloseSheet);
                        out.push(command);
                    }
                }
            });
        }
        if let Some(path) = context.client.and_then(|client| client.host.session().path()) {
            widgets::hint(ui, &format!("Every entry is saved as it is made, in {}", path.display()));
        }
    }
}

pub(super) struct Shortcuts;

const GESTURES: [(&str, &str); 6] = [
    ("Take the first option", "Enter"),
    ("Choose an option, or enter a die", "1 to 9"),
    ("Name a drawn card or disc", "Letters, Enter"),
    ("Move between buttons", "Tab"),
    ("Pan the map", "Drag"),
    ("Zoom the map", "Wheel or pinch"),
];

impl Page for Shortcuts {
    fn title(&self, _: SheetContext<'_>) -> String {
        "Shortcuts".to_owned()
    }

    fn width(&self) -> f32 {
        760.0
    }

    fn show(&mut self, ui: &mut Ui, _: SheetContext<'_>, out: &mut Outbox) {
        Command::Doctor.button(ui, Command::Doctor.pill(), out);
        let keys = Command::ALL.iter().filter_map(|it| Some((it.label(), key_name(ui, it.shortcut()?))));
        let rows: Vec<(&str, String)> =
            keys.chain(GESTURES.map(|(what, how)| (what, how.to_owned()))).collect();
        let columns = if ui.available_width() > 600.0 { 2 } else { 1 };
        ui.columns(columns, |columns| {
            let length = rows.len().div_ceil(columns.len());
            for (ui, rows) in columns.iter_mut().zip(rows.chunks(length)) {
                for (what, how) in rows {
                    ui.horizontal(|ui| {
                        let key = egui::RichText::new(how).font(theme::display(19.0)).color(theme::AMBER);
                        let width = ui.label(key).rect.width();
                        ui.add_space((120.0 - width).max(0.0));
                        widgets::text(ui, what);
                    });
                }
            }
        });
    }
}

fn key_name(ui: &Ui, shortcut: egui::KeyboardShortcut) -> String {
    let name = shortcut.format(&egui::ModifierNames::NAMES, ui.os().is_mac());
    name.replace("Equals", "Plus").replace("Page", "Page ")
}

pub(super) struct Preferences;

impl Page for Preferences {
    fn title(&self, _: SheetContext<'_>) -> String {
        "Preferences".to_owned()
    }

    fn show(&mut self, ui: &mut Ui, context: SheetContext<'_>, out: &mut Outbox) {
        let mut settings = context.settings.clone();
        widgets::heading(ui, "Text size");
        widgets::select(
            ui,
            &mut settings.text_percent,
            (75..=250).step_by(25).map(|it| (it, format!("{it}%"))),
        );
        widgets::heading(ui, "On screen");
        widgets::row(ui, |ui| {
            widgets::toggle(ui, &mut settings.animate, "Animate moves");
            widgets::toggle(ui, &mut settings.turn_clock, "Turn clock");
            widgets::toggle(ui, &mut settings.hints, "Hints from the computer");
        });
        widgets::heading(ui, "The Borg");
        widgets::row(ui, |ui| {
            widgets::toggle(ui, &mut settings.borg_ties_by_lot, "Settle their ties at random");
            widgets::toggle(ui, &mut settings.borg_turn_at_once, "Whole turn on one click");
        });
        widgets::hint(ui, &format!("Settings, games and packs are kept in {}", context.folder.display()));
        if settings != *context.settings {
            out.push(Intent::Prefer(Box::new(settings)));
        }
    }
}
