//! What a group agrees on, as forms for a new game and for one in play.

use std::collections::BTreeSet;

use egui::Ui;
use viewscreen_engine::{
    Area, BorgLevel, Catalogue, Change, Config, Deck, Mode, RuleOption, Rulebook, StartingLevel,
};

use super::{Around, Page, Sheet};
use crate::printing;
use crate::window::assist::{CatchUp, tools};
use crate::window::dominion;
use crate::window::intent::{Intent, Outbox};
use crate::window::look::{Icon, Pill, theme, widgets};
use crate::window::search;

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
    fn title(&self, _: Around<'_>) -> String {
        "Rules of this game".to_owned()
    }

    fn width(&self) -> f32 {
        980.0
    }

    fn is_tall(&self) -> bool {
        true
    }

    fn show(&mut self, ui: &mut Ui, around: Around<'_>, out: &mut Outbox) {
        let is_changed = around.table.is_some_and(|table| *table.state().config() != self.config);
        let pages = |ui: &mut Ui| {
            widgets::select(
                ui,
                &mut self.shows_house_rules,
                [(false, "Game and table"), (true, "House rules")],
            )
        };
        if widgets::split(ui, pages, |ui| {
            Pill::new("Apply").icon(Icon::Tick).primary().enabled(is_changed).pressed(ui)
        })
        .1
        {
            let assisted = around.table.map(|it| it.state()).filter(|it| it.config().mode == Mode::Assist);
            match assisted.filter(|_| self.config.mode == Mode::Referee) {
                Some(state) => out.push(Sheet::of(CatchUp::of(state, self.config.clone()))),
                None => {
                    out.extend([Intent::CloseSheet, Change::Configured(Box::new(self.config.clone())).into()])
                }
            }
        }
        if self.shows_house_rules {
            return house_rules(ui, &mut self.config, &mut self.typed);
        }
        widgets::columns(ui, 2, |ui, column| match column {
            0 => game(ui, &mut self.config),
            _ => table(ui, &mut self.config, around.catalogue),
        });
    }
}

/// A switch for whether `item` is in `set`, or with `is_inverted` for whether it is not.
fn member<T: Ord>(ui: &mut Ui, set: &mut BTreeSet<T>, item: T, is_inverted: bool, label: &str) {
    if widgets::toggle(ui, &mut (set.contains(&item) != is_inverted), label) && !set.remove(&item) {
        set.insert(item);
    }
}

pub(crate) fn capitalised(word: &str) -> String {
    let mut letters = word.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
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
    widgets::heading(ui, "Starting Level");
    widgets::select(ui, &mut config.start, StartingLevel::ALL.map(|it| (it, it.to_string())));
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
            member(ui, &mut config.sets_left_out, set, true, &capitalised(set.as_str()));
        }
    });
    widgets::heading(ui, "We draw these ourselves");
    widgets::row(ui, |ui| {
        for deck in Deck::ALL.into_iter().filter(|&deck| deck != Deck::GammaDiscs || config.gamma_quadrant) {
            member(ui, &mut config.table_decks, deck, false, &deck.to_string());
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

/// Each point on which the books differ, with both readings. The optional variants come first.
pub(crate) fn house_rules(ui: &mut Ui, config: &mut Config, typed: &mut String) {
    widgets::field(ui, typed, "Narrow the list", f32::INFINITY);
    let mut options: Vec<RuleOption> = RuleOption::all().collect();
    options.sort_by_key(|option| !option.is_variant());
    for option in options {
        let readings = [(false, option.reading(Rulebook::Ucr)), (true, option.reading(Rulebook::Official))];
        if !typed.is_empty()
            && !search::holds_words(typed, &format!("{} {} {}", option.name(), readings[0].1, readings[1].1))
        {
            continue;
        }
        let (is_official, is_flipped) =
            (config.rules.is_official(option), config.rules.house_rules.contains(&option));
        widgets::heading(
            ui,
            &(option.name().replace('-', " ") + if is_flipped { " · house rule" } else { "" }),
        );
        if widgets::choose(ui, &is_official, readings).is_some_and(|it| it != is_official)
            && !config.rules.house_rules.remove(&option)
        {
            config.rules.house_rules.insert(option);
        }
    }
}
