//! What a group agrees on, as forms for a new game and for one in play.

use egui::Ui;
use viewscreen_engine::{Area, BorgLevel, Catalogue, Change, Config, Deck, Mode, Rulebook, StartingLevel};
use viewscreen_search::covering;

use super::house_rules;
use crate::printing;
use crate::window::checks::{CatchUp, tools};
use crate::window::client::{Command, Intent, Outbox, Page, Sheet, SheetContext};
use crate::window::dominion;
use crate::window::look::{Icon, Pill, theme, widgets};

pub(super) const LATE_BORG: &str = "Not until someone has six Resource Nodes";

pub(super) struct RulesPage {
    config: Config,
    shows_house_rules: bool,
    typed: String,
}

impl RulesPage {
    pub(super) fn of(config: &Config) -> Self {
        Self { config: config.clone(), shows_house_rules: false, typed: String::new() }
    }
}

impl Page for RulesPage {
    fn title(&self, _: SheetContext<'_>) -> String {
        "Rules of this game".to_owned()
    }

    fn width(&self) -> f32 {
        980.0
    }

    fn is_tall(&self) -> bool {
        true
    }

    fn has_foot(&self) -> bool {
        true
    }

    fn foot(&mut self, ui: &mut Ui, context: SheetContext<'_>, out: &mut Outbox) {
        let Some(state) = context.client.map(|it| it.state()) else { return };
        let apply = Pill::new("Apply").icon(Icon::Tick).primary().height(40.0);
        let lacks_map = self.config.has_map() && !state.has_map();
        let is_applied = apply.enabled(*state.config() != self.config && !lacks_map).pressed(ui);
        if lacks_map {
            Command::Map.button(ui, Pill::new("That needs a map: take one up").icon(Icon::Disc), out);
        }
        if !is_applied {
            return;
        }
        match (state.config().mode, self.config.mode) {
            (Mode::Assist, Mode::Referee) => out.push(Sheet::of(CatchUp::of(state, self.config.clone()))),
            _ => out.extend([Intent::CloseSheet, Change::Configured(Box::new(self.config.clone())).into()]),
        }
    }

    fn show(&mut self, ui: &mut Ui, context: SheetContext<'_>, _: &mut Outbox) {
        widgets::select(ui, &mut self.shows_house_rules, [(false, "Game and table"), (true, "House rules")]);
        if self.shows_house_rules {
            return house_rules::show(ui, &mut self.config.rules, &mut self.typed);
        }
        widgets::columns(ui, 2, |ui, column| match column {
            0 => game(ui, &mut self.config),
            _ => table(ui, &mut self.config, context.catalogue),
        });
    }
}

fn explain(ui: &mut Ui, rule: &str) {
    if let Some(summary) = covering(rule) {
        widgets::hint(ui, &summary.text);
    }
}

pub(crate) fn game(ui: &mut Ui, config: &mut Config) {
    widgets::heading(ui, "How the app helps");
    widgets::select(ui, &mut config.mode, [(Mode::Assist, "Assist"), (Mode::Referee, "Referee")]);
    widgets::hint(
        ui,
        match config.mode {
            Mode::Assist => {
                "Just play. Use the app for counters, battles, rulings and the Borg, in any order."
            }
            Mode::Referee => "Enter every action, in turn. The app checks and resolves each one.",
        },
    );
    if config.mode == Mode::Assist {
        tools::choose_tracking(ui, config);
    }
    widgets::heading(ui, "The Borg");
    widgets::select(ui, &mut config.borg, BorgLevel::ALL.map(|it| (it, it.to_string())));
    explain(
        ui,
        match config.borg {
            BorgLevel::NoBorg => "5.3.1",
            BorgLevel::SomeBorg => "5.3.2",
            BorgLevel::MinorProbe => "5.3.3.1",
            BorgLevel::MajorProbe => "5.3.3.2",
            BorgLevel::DeltaQuadrantConnection => "5.3.4",
        },
    );
    if config.borg != BorgLevel::NoBorg {
        widgets::toggle(ui, &mut config.late_borg, LATE_BORG);
    }
    widgets::heading(ui, "Starting Level");
    widgets::select(ui, &mut config.start, StartingLevel::ALL.map(|it| (it, it.to_string())));
    explain(
        ui,
        match config.start {
            StartingLevel::HumbleBeginnings if config.rules.book == Rulebook::Official => "5.7",
            StartingLevel::HumbleBeginnings => "5.8.1",
            StartingLevel::MediumGame => "5.8.2",
            StartingLevel::QuickGame => "5.8.3",
        },
    );
    widgets::heading(ui, "Rulebook");
    widgets::select(
        ui,
        &mut config.rules.book,
        [(Rulebook::Ucr, "Unofficial Complete"), (Rulebook::Official, "Official")],
    );
    widgets::heading(ui, "Dice");
    widgets::select(ui, &mut config.table_dice, [(false, "The app rolls"), (true, "We roll")]);
}

pub(crate) fn table(ui: &mut Ui, config: &mut Config, catalogue: &Catalogue) {
    widgets::heading(ui, "Boxes in play");
    widgets::row(ui, |ui| {
        for set in printing::sets(catalogue) {
            let mut is_in_play = !config.sets_left_out.contains(&set);
            if widgets::toggle(ui, &mut is_in_play, &widgets::capitalised(set.as_str()))
                && !config.sets_left_out.remove(&set)
            {
                config.sets_left_out.insert(set);
            }
        }
    });
    widgets::heading(ui, "We draw these ourselves");
    widgets::row(ui, |ui| {
        for deck in Deck::ALL.into_iter().filter(|&deck| deck != Deck::GammaDiscs || config.gamma_quadrant) {
            widgets::toggle_member(ui, &mut config.table_decks, deck, &deck.to_string());
        }
    });
    widgets::heading(ui, "Playing Area");
    let areas = [
        (Some(Area::MAT), "36-inch mat"),
        (Some(Area::TWO_MATS), "Two mats"),
        (Some(Area::ROUND), "Round table"),
        (None, "No edge"),
    ];
    widgets::select(ui, &mut config.area, areas);
    widgets::heading(ui, "Variants");
    dominion::switches(ui, config);
    widgets::fold(ui, "sizes", "Sizes of the pieces", |ui| sizes(ui, config));
}

pub(crate) fn sizes(ui: &mut Ui, config: &mut Config) {
    let sizes = &mut config.sizes;
    let [short, middle, long] = &mut sizes.lane_spans_mm;
    for (label, mm, range) in [
        ("Disc diameter, mm", &mut sizes.disc_diameter_mm, 60..=120),
        ("Lane width, mm", &mut sizes.lane_width_mm, 15..=50),
        ("Centre to centre, 2 Sectors", short, 125..=300),
        ("Centre to centre, 3 Sectors", middle, 125..=300),
        ("Centre to centre, 4 Sectors", long, 125..=300),
    ] {
        if let Some(by) = widgets::stepper(ui, label, label, (Icon::Fit, theme::SKY), *mm) {
            *mm = widgets::stepped(*mm, by, range);
        }
    }
}
