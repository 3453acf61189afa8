//! A player's cards and Trade Agreements.

use egui::Ui;
use viewscreen_engine::{Agreement, Card, CardKind, Change, FactionId, Holding, Resource, Standing, State};
use viewscreen_search::complete;

use crate::window::client::Outbox;
use crate::window::look::{Icon, Pill, theme, widgets};

/// The face-up cards, and a way to add any other. Secret ones are not shown.
pub(crate) fn cards(ui: &mut Ui, state: &State, player: FactionId, out: &mut Outbox) {
    for (card, holding) in state.face_up_cards(player) {
        ui.push_id(card.id, |ui| held(ui, state, player, card, holding, out));
    }
    let id = ui.scope_id().with((player, "card to add"));
    let mut typed = ui.data(|data| data.get_temp(id).unwrap_or_default());
    let field = widgets::field(ui, &mut typed, "Add a card by name", f32::INFINITY);
    let can_be_held = |card: &&Card| {
        let is_held_kind = matches!(card.kind, CardKind::Advancement | CardKind::BorgTech | CardKind::Agenda);
        (is_held_kind || card.category == "ally")
            && state.face_up_cards(player).all(|(held, _)| held.id != card.id)
    };
    if !typed.trim().is_empty() {
        let mut cards: Vec<&Card> = state.catalogue().cards().iter().filter(can_be_held).collect();
        cards.sort_by_key(|card| card.faction != Some(player));
        for (index, card) in complete(&typed, cards, |card| card.title()).into_iter().take(5).enumerate() {
            let owner = card.faction.map_or(String::new(), |it| state.side_name(it).to_owned());
            if Pill::new(&card.title()).detail(&owner).wide().pressed(ui)
                || (index == 0 && widgets::entered(&field))
            {
                out.push(Change::CardHeld { player, card: card.id, holding: Some(Holding::Ready) });
                typed.clear();
            }
        }
    }
    ui.data_mut(|data| data.insert_temp(id, typed));
}

fn held(ui: &mut Ui, state: &State, player: FactionId, card: &Card, holding: Holding, out: &mut Outbox) {
    let hold = |holding| Change::CardHeld { player, card: card.id, holding };
    let colour = if matches!(holding, Holding::Project(_)) { theme::SKY } else { theme::LILAC };
    widgets::card(ui, colour, |ui| {
        let remove = |ui: &mut Ui| {
            Pill::round(Icon::Close, &format!("Give up {}", card.title())).height(32.0).pressed(ui)
        };
        if widgets::split(ui, |ui| widgets::title(ui, &card.title(), 20.0, theme::TEXT), remove).1 {
            out.push(hold(None));
        }
        crate::window::describe::card_text(ui, card);
        if let Holding::Project(committed) = holding {
            let label = card.cost.map_or("Committed".to_owned(), |cost| format!("Committed, of {cost}"));
            let mark = Icon::of_counter(Resource::Research.into());
            let by = widgets::stepper(ui, &label, &format!("Tokens on {}", card.title()), mark, committed);
            out.extend(by.map(|by| hold(Some(Holding::Project(widgets::stepped(committed, by, 0..=99))))));
        }
        let project = if let Holding::Project(_) = holding { holding } else { Holding::Project(0) };
        let options = [(project, "Project"), (Holding::Ready, "Ready"), (Holding::Exhausted, "Exhausted")];
        let (standing, now) = (state.standing(player, card.id), options.iter().find(|it| it.0 == holding));
        let settled = if standing == Standing::Ask { String::new() } else { format!(" · {standing} used") };
        widgets::fold(
            ui,
            "state",
            &format!("{}{}", now.map_or("", |it| it.1), settled.to_lowercase()),
            |ui| {
                out.extend(
                    widgets::choose(ui, &holding, options)
                        .filter(|&it| it != holding)
                        .map(|it| hold(Some(it))),
                );
                widgets::hint(ui, "When using it is optional:");
                let options =
                    [(Standing::Always, "Always use"), (Standing::Ask, "Ask"), (Standing::Never, "Never")];
                let chosen = widgets::choose(ui, &standing, options);
                out.extend(chosen.map(|standing| Change::StandingSet { player, card: card.id, standing }));
            },
        );
    });
}

/// What `holder` holds from each Rival.
pub(crate) fn agreements(ui: &mut Ui, state: &State, holder: FactionId, out: &mut Outbox) {
    for from in state.rivals(holder) {
        let held = state.agreement(holder, from).copied();
        let pays = state.catalogue().faction(from).map(|it| it.agreements.as_slice()).unwrap_or_default();
        let label = |card: u8| {
            pays.get(usize::from(card) - 1)
                .filter(|it| !it.is_empty())
                .map_or(format!("Card {card}"), |it| it.letters())
        };
        widgets::hint(ui, &format!("From the {} to the {}", state.side_name(from), state.side_name(holder)));
        let options =
            std::iter::once((None, "None".to_owned())).chain((1..=3).map(|card| (Some(card), label(card))));
        out.extend(widgets::choose(ui, &held.map(|it| it.card), options).map(|card| match card {
            Some(card) => Change::AgreementHeld(Agreement { from, card, holder, exhausted: false }),
            None => Change::AgreementReturned { from, holder },
        }));
        if let Some(mut held) = held
            && widgets::toggle(ui, &mut held.exhausted, "Exhausted")
        {
            out.push(Change::AgreementHeld(held));
        }
    }
}
