//! Setting up a solo game, with its briefing and the results so far.

use egui::Ui;
use viewscreen_engine::{BorgLevel, Catalogue, FactionId, MOST_PLAYERS, Skill};

use crate::solo::{Solo, SoloResult};
use crate::window::client::{Command, Intent, Outbox, Page, SheetContext};
use crate::window::look::{Emblem, Icon, Pill, theme, widgets};

const MOST_RESULTS_SHOWN: usize = 12;

#[derive(Default)]
pub(super) struct SoloPage(Option<Solo>);

impl SoloPage {
    fn solo(&mut self, context: SheetContext<'_>) -> &mut Solo {
        self.0.get_or_insert_with(|| {
            let mut solo = context.settings.solo.clone();
            solo.rivals.retain(|&it| context.catalogue.faction(it).is_some());
            if context.catalogue.faction(solo.faction).is_some() { solo } else { Solo::default() }
        })
    }
}

impl Page for SoloPage {
    fn title(&self, _: SheetContext<'_>) -> String {
        Command::Solo.label().to_owned()
    }

    fn width(&self) -> f32 {
        1080.0
    }

    fn is_tall(&self) -> bool {
        true
    }

    fn show(&mut self, ui: &mut Ui, context: SheetContext<'_>, _: &mut Outbox) {
        let solo = self.solo(context);
        widgets::columns(ui, 2, |ui, column| match column {
            0 => choices(ui, solo, context.catalogue),
            _ => {
                briefing(ui, solo, context.camera.is_chosen(context.settings));
                results(ui, &context.settings.solo_results);
            }
        });
    }

    fn has_foot(&self) -> bool {
        true
    }

    fn foot(&mut self, ui: &mut Ui, context: SheetContext<'_>, out: &mut Outbox) {
        let solo = self.solo(context);
        if Pill::new("Start the game")
            .icon(Icon::Next)
            .primary()
            .height(44.0)
            .enabled(solo.has_opponent())
            .pressed(ui)
        {
            out.push(Intent::StartSolo(solo.clone()));
        }
        if !solo.has_opponent() {
            widgets::hint(ui, "Choose a rival, the Borg, or both.");
        }
    }
}

fn choices(ui: &mut Ui, solo: &mut Solo, catalogue: &Catalogue) {
    let pressed = |ui: &mut Ui, role: &str, is_chosen: &dyn Fn(FactionId) -> bool| {
        widgets::row(ui, |ui| {
            let pressed = catalogue.factions().iter().filter(|it| {
                let pill = Pill::new(&it.name).emblem(Emblem::of(catalogue, it.id)).height(32.0);
                pill.named(&format!("{role} the {}", it.name)).selected(is_chosen(it.id)).pressed(ui)
            });
            Vec::from_iter(pressed).first().map(|it| it.id)
        })
    };
    widgets::heading(ui, "You play");
    if let Some(faction) = pressed(ui, "Play", &|it| it == solo.faction) {
        let former = std::mem::replace(&mut solo.faction, faction);
        solo.rivals.iter_mut().filter(|it| **it == faction).for_each(|it| *it = former);
    }
    widgets::heading(ui, "The computer plays");
    match pressed(ui, "Face", &|it| solo.rivals.contains(&it)) {
        Some(rival) if solo.rivals.contains(&rival) => solo.rivals.retain(|&it| it != rival),
        Some(rival) if rival != solo.faction && solo.rivals.len() + 1 < MOST_PLAYERS => {
            solo.rivals.push(rival)
        }
        _ => {}
    }
    widgets::heading(ui, "Its level");
    widgets::select(ui, &mut solo.skill, Skill::ALL.map(|it| (it, it.to_string())));
    widgets::heading(ui, "The Borg");
    widgets::select(ui, &mut solo.borg, BorgLevel::ALL.map(|it| (it, it.to_string())));
    if solo.borg != BorgLevel::NoBorg {
        widgets::toggle(ui, &mut solo.late_borg, super::rules::LATE_BORG);
    }
}

fn briefing(ui: &mut Ui, solo: &Solo, has_camera: bool) {
    widgets::heading(ui, "Briefing");
    let goal = match solo.rivals.len() {
        0 => "Reach 5 Ascendancy, or your Faction's own goal, before the Borg Assimilate your Home System.",
        1 => "Reach 5 Ascendancy, or your Faction's own goal, before your rival does.",
        _ => {
            "Reach 5 Ascendancy or your Faction's own goal first, or Control your Home System and two others."
        }
    };
    widgets::title(ui, goal, 22.0, theme::TEXT);
    if !solo.rivals.is_empty() {
        widgets::text(
            ui,
            "The computer keeps its own Resources and cards, and sees no secret. You move its pieces, one step at a time.",
        );
    }
    widgets::text(
        ui,
        if has_camera {
            "The camera follows your own moves."
        } else {
            "Enter your own moves as you make them."
        },
    );
    widgets::hint(
        ui,
        "These are Viewscreen's own solo rules: the usual game, with the computer in the other seats.",
    );
}

fn results(ui: &mut Ui, results: &[SoloResult]) {
    if results.is_empty() {
        return;
    }
    widgets::heading(
        ui,
        &format!("Won {} of {}", results.iter().filter(|it| it.is_won).count(), results.len()),
    );
    let list = |ui: &mut Ui, results: &[SoloResult]| {
        for it in results.iter().rev() {
            let (word, colour) = if it.is_won { ("Won", theme::GOOD) } else { ("Lost", theme::DIM) };
            widgets::coloured(
                ui,
                &format!("{} · {word} in round {} · {}", it.date, it.rounds, it.match_up),
                colour,
            );
        }
    };
    let (earlier, latest) = results.split_at(results.len().saturating_sub(MOST_RESULTS_SHOWN));
    list(ui, latest);
    if !earlier.is_empty() {
        widgets::fold(ui, "results", "Earlier results", |ui| list(ui, earlier));
    }
}
