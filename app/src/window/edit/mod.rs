//! Editors that set any value directly. Each change is a correction on the record.

mod cards;
mod progress;
mod sector;

pub(crate) use cards::{agreements, cards};
use egui::Ui;
pub(crate) use progress::{decks, turn};
pub(crate) use sector::{map_piece, sector};
use viewscreen_engine::{BorgCounter, Change, Counter, FactionId, Memo, Side, State, Value};

use crate::window::client::Outbox;
use crate::window::look::{Emblem, Icon, Pill, theme, widgets};

/// The editor for a value that a ruling depends on.
pub(crate) fn value(ui: &mut Ui, state: &State, value: Value, out: &mut Outbox) {
    ui.push_id(format!("{value:?}"), |ui| {
        if !matches!(value, Value::Counter(..)) {
            widgets::heading(ui, &state.value_name(value));
        }
        match value {
            Value::Counter(faction, which) => {
                counter(ui, state, faction, which, &state.value_name(value), out)
            }
            Value::Cards(faction) => cards(ui, state, faction, out),
            Value::Agreements => state.playing().for_each(|holder| agreements(ui, state, holder, out)),
            Value::Sector(at) => sector(ui, state, at, out),
            _ => {}
        }
    });
}

pub(crate) fn counter_name(state: &State, faction: FactionId, counter: Counter) -> String {
    format!("{} {counter}", state.side_name(faction))
}

/// None if the counter is already at that end of its range.
pub(crate) fn count(state: &State, player: FactionId, counter: Counter, by: i32) -> Option<Change> {
    let now = state.counter(player, counter);
    (widgets::stepped(now, by, 0..=counter.most()) != now).then_some(Change::Counted { player, counter, by })
}

pub(crate) fn counter(
    ui: &mut Ui,
    state: &State,
    faction: FactionId,
    counter: Counter,
    label: &str,
    out: &mut Outbox,
) {
    let name = format!("{counter} of the {}", state.side_name(faction));
    let by = widgets::stepper(ui, label, &name, Icon::of_counter(counter), state.counter(faction, counter));
    out.extend(by.and_then(|by| count(state, faction, counter, by)));
}

pub(crate) fn borg_counters(ui: &mut Ui, state: &State, out: &mut Outbox) {
    for (counter, label) in [
        (BorgCounter::Delay, "Delay tokens"),
        (BorgCounter::Generation, "Cube Generation tokens"),
        (BorgCounter::Reshuffles, "Reshuffles"),
    ] {
        let now = state.borg_counter(counter);
        let to = widgets::stepper(ui, label, label, (Icon::Cube, theme::BORG), now)
            .map(|by| widgets::stepped(now, by, 0..=99));
        out.extend(to.filter(|&to| to != now).map(|to| Change::BorgCounted { counter, to }));
    }
}

pub(crate) fn memo(ui: &mut Ui, state: &State, memo: &Memo, out: &mut Outbox) {
    let mark = (Icon::Command, Emblem::of(state.catalogue(), memo.owner).colour);
    let by = widgets::stepper(ui, &memo.label, &memo.label, mark, memo.count);
    let to = by.map(|by| widgets::stepped(memo.count, by, 0..=99));
    out.extend(to.filter(|&to| to != memo.count).map(|to| memo.correction(to)));
}

/// What the app remembers of these sides, such as an ability used or a cost read off a card.
pub(crate) fn memos(ui: &mut Ui, state: &State, sides: &[Side], out: &mut Outbox) {
    let memos: Vec<Memo> = sides.iter().flat_map(|&side| state.memos_of(side)).collect();
    if !memos.is_empty() {
        widgets::fold(ui, "memos", "What the app remembers", |ui| {
            memos.iter().for_each(|it| memo(ui, state, it, out));
        });
    }
}

/// A button per player; only the current one is spelt out. `verb` begins each one's accessible name.
pub(crate) fn pick_player(
    ui: &mut Ui,
    state: &State,
    current: Option<FactionId>,
    verb: &str,
) -> Option<FactionId> {
    widgets::row(ui, |ui| {
        let mut picked = None;
        for faction in state.players().iter().map(|player| player.faction) {
            let (name, is_current) = (state.side_name(faction), current == Some(faction));
            let spoken = format!("{verb} {name}");
            let pill = Pill::new(if is_current { name } else { "" }).named(&spoken).selected(is_current);
            if pill.emblem(Emblem::of(state.catalogue(), faction)).pressed(ui) {
                picked = Some(faction);
            }
        }
        picked
    })
}
