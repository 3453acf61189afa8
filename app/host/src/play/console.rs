//! A player's Command Console as everyone sees it, with what follows from it.

use std::collections::BTreeMap;

use serde::Serialize;
use viewscreen_engine::{
    Card, CardId, Counter, Holding, IncomeItem, Player, Progress, Reminder, Resources, State, Status, Tally,
    Victory,
};

use super::Purchase;
use crate::assist::COUNTERS;

#[derive(Debug, PartialEq, Serialize)]
pub struct Console {
    pub name: String,
    pub status: Status,
    pub counters: BTreeMap<Counter, u16>,
    pub face_up_cards: Vec<(CardId, Holding)>,
    /// What they count for the app, in a game with no map.
    pub tallies: Vec<(Tally, u16)>,
    pub income_items: Vec<IncomeItem>,
    pub income: Resources,
    pub commands: u16,
    pub weapon_level: u8,
    /// Each Project's progress, as `1/3`, and its name.
    pub projects: Vec<(String, String)>,
    /// Each way of winning, the nearest first.
    pub victories: Vec<Progress>,
    pub reminders: Vec<Reminder>,
    /// None unless the app keeps the Resources of an Assist game.
    pub purchases: Vec<Purchase>,
}

impl Console {
    pub fn of(state: &State, player: &Player) -> Self {
        let faction = player.faction;
        let income_items = state.income(faction);
        let progress = |(card, committed): (&Card, u16)| {
            let cost = state.project_cost(card.id).map_or("?".to_owned(), |cost| cost.to_string());
            (format!("{committed}/{cost}"), card.name.clone())
        };
        let needed = if state.has_map() { Vec::new() } else { state.tallies_needed(faction) };
        let mut victories = state.victory_progress(faction);
        // Everyone begins with one Home System, which is no progress at all.
        let share = |it: &Progress| {
            u32::from(it.have.saturating_sub(1)) * 100 / u32::from(it.need.saturating_sub(1).max(1))
        };
        victories.sort_by_key(|it| (it.victory != Victory::Alliance, std::cmp::Reverse(share(it))));
        Self {
            name: player.name.clone(),
            status: player.status,
            counters: COUNTERS.map(|counter| (counter, state.counter(faction, counter))).into(),
            face_up_cards: state.face_up_cards(faction).map(|(card, holding)| (card.id, holding)).collect(),
            income: IncomeItem::net(&income_items),
            income_items,
            tallies: needed.into_iter().map(|tally| (tally, state.tally(faction, tally))).collect(),
            commands: state.command_total(faction),
            weapon_level: state.weapon_level(faction),
            projects: state.projects(faction).map(progress).collect(),
            victories,
            purchases: Purchase::all(state, faction),
            reminders: state
                .phase_of(faction)
                .map(|phase| state.reminders(faction, phase))
                .unwrap_or_default(),
        }
    }
}
