//! What Assist play offers at any moment, and the choice of what the app keeps track of.

use egui::Ui;
use viewscreen_engine::{
    Activate, BorgLevel, Change, Config, Game, Mode, Order, Stage, State, Tracked, Value,
};
use viewscreen_host::Deed;
use viewscreen_host::assist::{is_borg_turn_under_way, is_free_play};
use viewscreen_host::play::table_steps;

use super::stocktake::Stocktake;
use crate::window::client::{Command, Intent, Outbox, Sheet, Tab};
use crate::window::look::{Icon, Pill, theme, widgets};

const TRACKED: [Tracked; 3] = [Tracked::Resources, Tracked::Advancements, Tracked::TurnOrder];

/// Whether the players' consoles have nothing to show.
pub(crate) fn is_borg_alone(config: &Config) -> bool {
    !TRACKED.into_iter().any(|it| config.tracks(it))
}

pub(crate) fn show(ui: &mut Ui, game: &Game, out: &mut Outbox) {
    let state = game.state();
    if state.config().mode != Mode::Assist
        || matches!(state.stage(), Stage::SetUp | Stage::Over)
        || state.is_borg_turn()
    {
        return;
    }
    if is_borg_turn_under_way(game) {
        for cube in state.waiting_cubes().skip(1) {
            let order = Order::new(state.acting_player(), Activate { cube });
            out.extend(
                Pill::new(&order.label(state))
                    .icon(Icon::Cube)
                    .wide()
                    .pressed(ui)
                    .then_some(Deed::Play(order)),
            );
        }
        return;
    }
    widgets::row(ui, |ui| {
        for (label, order) in table_steps(state).filter(|_| !is_free_play(state)) {
            out.extend(Pill::new(label).icon(Icon::Next).pressed(ui).then_some(Deed::Play(order)));
        }
        Command::PackAway.button(ui, Command::PackAway.pill(), out);
        if state.sectors().any(|at| !state.is_sure_of(Value::Structures(at))) {
            let check = Pill::new("Check the table").icon(Icon::Query).show(ui);
            if check.on_hover_text("Whatever is faded or marked ? may have changed.").clicked() {
                out.push(Sheet::of(Stocktake::of_plastic()));
            }
        }
    });
    if state.config().borg > BorgLevel::NoBorg {
        roll_call(ui, state, out);
    }
}

/// Players can destroy or summon a Cube in their own turns, and the Borg turn begins from this list.
fn roll_call(ui: &mut Ui, state: &State, out: &mut Outbox) {
    widgets::heading(ui, "The Borg's pieces");
    for at in state.cubes() {
        let name = format!("Cube at {}", state.sector_name(at));
        let remove =
            |ui: &mut Ui| Pill::round(Icon::Close, &format!("Take off the {name}")).height(30.0).pressed(ui);
        let is_gone = widgets::split(ui, |ui| widgets::coloured(ui, &name, theme::BORG), remove).1;
        out.extend(is_gone.then_some(Change::CubeRemoved { at }));
    }
    for world in state.borg_worlds() {
        widgets::coloured(ui, &format!("Spire at {}", world.id), theme::BORG);
    }
    if Pill::new("Add or move one").icon(Icon::Hand).height(32.0).pressed(ui) {
        out.push(Intent::Tab(Tab::FreeHand));
    }
}

/// For a game in play.
pub(super) fn tracking(ui: &mut Ui, state: &State, out: &mut Outbox) {
    let mut config = state.config().clone();
    choose_tracking(ui, &mut config);
    out.extend((config != *state.config()).then(|| Change::Configured(Box::new(config))));
}

pub(crate) fn choose_tracking(ui: &mut Ui, config: &mut Config) {
    widgets::heading(ui, "The app keeps track of");
    widgets::row(ui, |ui| {
        if Pill::new("The Borg alone").selected(is_borg_alone(config)).pressed(ui) {
            config.untracked = TRACKED.into();
        }
        for it in
            TRACKED.into_iter().filter(|&it| config.has_map() || it != Tracked::TurnOrder).collect::<Vec<_>>()
        {
            if widgets::toggle(ui, &mut !config.untracked.contains(&it), &it.to_string())
                && !config.untracked.remove(&it)
            {
                config.untracked.insert(it);
            }
        }
    });
}
