//! What is selected on the map, and the orders that go with it.

use egui::Ui;
use viewscreen_engine::{Action, Mode, Phase, Sector, Side, Stage, System};
use viewscreen_host::Deed;
use viewscreen_host::assist::system_in_words;
use viewscreen_host::assist::{is_borg_turn_under_way, is_free_play};
use viewscreen_host::play::{Offer, Target, Token};

use super::{Playing, orders, threat};
use crate::window::checks::tools;
use crate::window::client::{Command, Intent, Outbox, UiState};
use crate::window::look::{Icon, Pill, theme, widgets};
use crate::window::{edit, sheets};

/// What is selected, and what can be done.
pub(super) fn show(ui: &mut Ui, playing: Playing<'_>, ui_state: &UiState, out: &mut Outbox) {
    match ui_state.selected {
        Some(target) => header(ui, playing, target, out),
        None => overview(ui, playing, ui_state, out),
    }
    threat::show(ui, playing, ui_state);
    if is_between_turns(playing, ui_state) {
        return between_turns(ui, playing, ui_state, out);
    }
    orders::allowed(ui, playing.state, &offers(playing, ui_state), out);
    ui_state.selected.into_iter().for_each(|target| contents(ui, playing, ui_state, target, out));
}

/// What cannot be done, and why.
pub(super) fn refused(ui: &mut Ui, playing: Playing<'_>, ui_state: &UiState, out: &mut Outbox) {
    if is_between_turns(playing, ui_state) {
        return;
    }
    orders::refused(ui, &offers(playing, ui_state), out);
    if ui_state.selected.is_some() || playing.state.config().mode == Mode::Referee {
        widgets::heading(ui, "Acting for");
        actors(ui, playing, ui_state, out);
    }
}

/// With nothing selected, the big button's order and the table's refused ones are left out.
fn offers<'a>(playing: Playing<'a>, ui_state: &UiState) -> Vec<&'a Offer> {
    let is_big_button = |it: &Offer| {
        playing.position.steps.includes(&it.order) && !matches!(it.order.action, Action::Activate(_))
    };
    let is_noise = |it: &Offer| is_big_button(it) || (it.refusal().is_some() && it.is_for_table);
    playing.menu.offers.iter().filter(|it| ui_state.selected.is_some() || !is_noise(it)).collect()
}

fn is_between_turns(playing: Playing<'_>, ui_state: &UiState) -> bool {
    ui_state.selected.is_none()
        && (!matches!(playing.state.stage(), Stage::Turn(..)) || playing.state.is_borg_turn())
}

fn between_turns(ui: &mut Ui, playing: Playing<'_>, ui_state: &UiState, out: &mut Outbox) {
    let (own, table): (Vec<&Offer>, Vec<&Offer>) = offers(playing, ui_state)
        .iter()
        .partition(|it| !it.is_for_table && !matches!(it.order.action, Action::Activate(_)));
    if !is_free_play(playing.state) || playing.state.is_borg_turn() {
        orders::allowed(ui, playing.state, &table, out);
    }
    if playing.state.stage() != Stage::Over && !playing.position.latest.is_of_borg {
        widgets::fold(ui, "out of turn", "Orders out of turn", |ui| {
            actors(ui, playing, ui_state, out);
            orders::allowed(ui, playing.state, &own, out);
            orders::refused(ui, &own, out);
        });
    }
}

/// One button per player, to choose whose orders and stamps these are.
pub(super) fn actors(ui: &mut Ui, playing: Playing<'_>, ui_state: &UiState, out: &mut Outbox) {
    out.extend(edit::pick_player(ui, playing.state, Some(ui_state.actor), "Act for the").map(Intent::ActAs));
}

fn overview(ui: &mut Ui, playing: Playing<'_>, ui_state: &UiState, out: &mut Outbox) {
    let advice = match playing.state.stage() {
        _ if is_borg_turn_under_way(playing.game) && !playing.state.is_borg_turn() => {
            "Activate the next Cube."
        }
        _ if is_free_play(playing.state) && playing.position.latest.is_of_borg => {
            "The Borg have had their turn. Play on."
        }
        _ if is_free_play(playing.state) && !playing.state.is_borg_turn() => {
            "Just play. Call on the app when you want it."
        }
        Stage::SetUp => "Ready to lay out the Home Systems.",
        Stage::Initiative => "A new round. Settle the Turn Order.",
        Stage::Recharge => "Every turn has been taken. Recharge pays everyone's income.",
        Stage::Over => "The game is over. The log now shows every secret.",
        Stage::Turn(_, Phase::Building) if playing.state.is_borg_turn() => "The Borg build first.",
        _ if playing.state.is_borg_turn() && playing.state.waiting_cubes().nth(1).is_some() => {
            "Choose the next Cube to Activate."
        }
        _ if playing.state.is_borg_turn() => "The Borg turn goes on.",
        Stage::Turn(_, Phase::Building) => "Select a System on the map to build there.",
        Stage::Turn(_, Phase::Command) => "Select a Ship to move it, or a System to act there.",
    };
    widgets::title(ui, advice, 21.0, theme::TEXT);
    if playing.state.round() <= 1 && matches!(playing.state.stage(), Stage::SetUp | Stage::Initiative) {
        Command::Checklist.button(ui, Command::Checklist.pill(), out);
    }
    if playing.state.config().mode == Mode::Assist
        && matches!(playing.state.stage(), Stage::Turn(..))
        && !playing.state.is_borg_turn()
    {
        actors(ui, playing, ui_state, out);
    }
    tools::show(ui, playing.game, out);
}

fn header(ui: &mut Ui, playing: Playing<'_>, target: Target, out: &mut Outbox) {
    let (state, place) = (playing.state, playing.state.sector_name(target.at()));
    let (emblem, title) = match target {
        Target::Sector(at) => {
            (state.system_at(at).and_then(|it| it.control).map(|it| playing.emblem(it)), place)
        }
        Target::Token(Token::Cube(_)) => (Some(playing.emblem(Side::Borg)), format!("Cube at {place}")),
        Target::Token(Token::Ships(group)) => {
            let at =
                if group.is_at_warp() { format!("at Warp {} from", group.warp) } else { "at".to_owned() };
            (
                Some(playing.emblem(group.owner)),
                format!("{} {at} {place}", state.ships_name(group, state.group_size(group))),
            )
        }
    };
    let name = |ui: &mut Ui| {
        emblem.map(|emblem| emblem.show(ui, 28.0));
        widgets::title(ui, &title, 24.0, theme::TEXT);
    };
    if widgets::split(ui, name, |ui| Pill::round(Icon::Close, "Deselect").pressed(ui)).1 {
        out.push(Intent::Select(None));
    }
    if playing
        .menu
        .offers
        .iter()
        .any(|offer| matches!(offer.destination(), Some((_, None))) && offer.refusal().is_none())
    {
        widgets::hint(ui, "Click a green ring, or drag the piece there.");
    }
    pieces(ui, playing, target, out);
    playing.menu.by_warp.iter().for_each(|warp| sheets::by_warp(ui, warp, out));
    if let Some(offer) = &playing.menu.attempt {
        widgets::card(ui, theme::BAD, |ui| {
            if Pill::new(&offer.label).greyed().wide().pressed(ui) {
                out.push(Deed::Play(offer.order.clone()));
            }
            offer.refusal().into_iter().for_each(|refusal| orders::reason(ui, refusal));
        });
    }
}

/// The other Ships in the Sector, which are small targets on the map.
fn pieces(ui: &mut Ui, playing: Playing<'_>, target: Target, out: &mut Outbox) {
    let groups = playing.state.groups().filter(|(group, _)| group.at == target.at());
    let mut others = groups.filter(|(group, _)| Target::Token(Token::Ships(*group)) != target).peekable();
    if others.peek().is_none() {
        return;
    }
    widgets::row(ui, |ui| {
        for (group, count) in others {
            let label =
                playing.state.ships_name(group, count) + if group.is_at_warp() { " at Warp" } else { "" };
            if Pill::new(&label).emblem(playing.emblem(group.owner)).height(32.0).pressed(ui) {
                out.push(Intent::Select(Some(Target::Token(Token::Ships(group)))));
            }
        }
    });
}

/// What is printed on the Fleet's card and the disc, and what is built there.
fn contents(ui: &mut Ui, playing: Playing<'_>, ui_state: &UiState, target: Target, out: &mut Outbox) {
    let (state, at) = (playing.state, target.at());
    widgets::heading(ui, "Here");
    widgets::row(ui, |ui| {
        let fit = Pill::new("Does a lane fit?").icon(Icon::Query);
        out.extend(
            at.system().filter(|_| fit.pressed(ui)).map(|from| Intent::TryLanes(ui_state.actor, from)),
        );
        Command::FreeHand.button(ui, Pill::new("Correct this").icon(Icon::Hand), out);
    });
    if let Target::Token(Token::Ships(group)) = target
        && let Some(card) = state.fleet_card(group).filter(|card| !card.text.is_empty())
    {
        widgets::coloured(ui, &format!("{}: {}", card.title(), card.text), theme::LILAC);
    }
    state.system_at(at).into_iter().for_each(|system| system_facts(ui, playing, system, at));
}

fn system_facts(ui: &mut Ui, playing: Playing<'_>, system: &System, at: Sector) {
    let state = playing.state;
    widgets::hint(ui, &viewscreen_search::disc_summary(&system.disc));
    let facts = [
        state.is_floating(system.id).then(|| "Floating: drag it to swing it.".to_owned()),
        Some(format!("Free lane slots: {}.", state.free_lane_slots(system.id))),
        state.has_cube(at).then(|| "A Cube is here.".to_owned()),
    ];
    let tokens = state.tokens_on(system.id).map(|token| format!("{}.", token.kind));
    let sentences =
        system_in_words(state, system).into_iter().chain(tokens).chain(facts.into_iter().flatten());
    widgets::text(ui, &Vec::from_iter(sentences).join(" "));
    if !system.disc.text.is_empty() {
        widgets::coloured(ui, &system.disc.text, theme::LILAC);
    }
    if let Some(card) = system.card.and_then(|card| state.catalogue().card(card)) {
        widgets::coloured(ui, &format!("{}: {}", card.title(), card.text), theme::AMBER);
    }
}
