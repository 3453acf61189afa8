//! Each point on which the two rulebooks differ, with both readings side by side.

use egui::Ui;
use viewscreen_engine::{RuleOption, Rulebook, Rules};
use viewscreen_search::narrow;

use crate::window::look::{Icon, Pill, theme, widgets};

/// The optional variants come first. `typed` narrows the list.
pub(crate) fn show(ui: &mut Ui, rules: &mut Rules, typed: &mut String) {
    let count = rules.house_rules.len();
    let label = match count {
        0 => "No house rules".to_owned(),
        1 => "Clear 1 house rule".to_owned(),
        _ => format!("Clear {count} house rules"),
    };
    let clear = |ui: &mut Ui| Pill::new(&label).icon(Icon::Undo).enabled(count > 0).pressed(ui);
    if widgets::split(ui, |ui| widgets::field(ui, typed, "Narrow the list", f32::INFINITY), clear).1 {
        rules.house_rules.clear();
    }
    let words = |it: &RuleOption| {
        let readings = [Rulebook::Ucr, Rulebook::Official].map(|book| it.reading(book));
        format!("{} {}", it.name(), readings.join(" "))
    };
    let mut options = narrow(typed, RuleOption::all(), words).exact();
    options.sort_by_key(|option| !option.is_variant());
    if options.is_empty() {
        widgets::hint(ui, "No rule has all of those words.");
    }
    options.into_iter().for_each(|option| readings(ui, rules, option));
}

fn readings(ui: &mut Ui, rules: &mut Rules, option: RuleOption) {
    let (is_official, is_flipped) = (rules.is_official(option), rules.house_rules.contains(&option));
    widgets::heading(ui, &(option.name().replace('-', " ") + if is_flipped { " · house rule" } else { "" }));
    widgets::columns(ui, 2, |ui, column| {
        let (book, source) = match (column, option.is_variant()) {
            (0, true) => (Rulebook::Ucr, "Without the variant"),
            (0, false) => (Rulebook::Ucr, "Unofficial Complete Rulebook"),
            (_, true) => (Rulebook::Official, "Official variant"),
            (_, false) => (Rulebook::Official, "Official rulebook"),
        };
        let is_in_force = is_official == (book == Rulebook::Official);
        let pill = Pill::new(option.reading(book)).detail(source).wide().selected(is_in_force);
        let pill = if is_in_force && is_flipped { pill.fill(theme::AMBER) } else { pill };
        if pill.pressed(ui) && !is_in_force && !rules.house_rules.remove(&option) {
            rules.house_rules.insert(option);
        }
    });
}
