//! Posing an action on a past position, with Ships set out as the photo shows them.

use std::collections::BTreeSet;

use egui::{Rect, Ui};
use viewscreen_engine::{
    Action, Battle, Change, FactionId, Game, Group, Hegemony, Invade, Order, Sector, Silent, State, Value,
};
use viewscreen_host::Deed;
use viewscreen_host::audit::{Challenge, Remedy, scratch_after};
use viewscreen_host::play::movement_order;
use viewscreen_search::narrow;

use super::board::Board;
use super::rulings;
use crate::window::client::{HistoryIntent, Outbox};
use crate::window::look::{Emblem, Icon, Pill, theme, widgets};
use crate::window::map::MapView;
use crate::window::timeline::VerdictForm;

const MOST_LISTED: usize = 12;

pub(super) struct QuestionForm {
    entry: usize,
    /// The game as it stood, with the players' own changes. Nothing done to it is saved.
    scratch: Game,
    board: Board,
    map: MapView,
    actor: FactionId,
    at: Option<Sector>,
    /// Where a move from `at` ends.
    to: Option<Sector>,
    /// Where the players have changed the Ships.
    set_out: BTreeSet<Sector>,
    typed: String,
    /// With their labels. None when they are to be listed afresh.
    orders: Option<Vec<(Order, String)>>,
    posed: Option<Challenge>,
    verdict: VerdictForm,
}

impl QuestionForm {
    pub(super) fn after(game: &Game, entry: usize) -> Option<Self> {
        let scratch = scratch_after(game, entry).ok()?;
        Some(Self {
            entry,
            board: Board::of(scratch.state().clone()),
            actor: scratch.state().acting_player(),
            scratch,
            map: MapView::default(),
            at: None,
            to: None,
            set_out: BTreeSet::new(),
            typed: String::new(),
            orders: None,
            posed: None,
            verdict: VerdictForm::default(),
        })
    }

    /// The first press picks the place, the second where a move ends, the third starts again.
    pub(super) fn show_map(&mut self, ui: &mut Ui, rect: Rect) {
        let Some(pressed) = self.board.show(ui, rect, &mut self.map, self.at.into_iter().chain(self.to))
        else {
            return;
        };
        (self.at, self.to) = match (self.at, self.to) {
            (Some(at), _) if at == pressed => (None, None),
            (Some(at), None) => (Some(at), Some(pressed)),
            _ => (Some(pressed), None),
        };
        (self.orders, self.posed) = (None, None);
        ui.request_repaint();
    }

    pub(super) fn show(&mut self, ui: &mut Ui, game: &Game, out: &mut Outbox) {
        let Some(posed) = &self.posed else { return self.compose(ui, out) };
        let is_done = Pill::new("Ask something else").icon(Icon::Back).pressed(ui);
        rulings::opinions(ui, posed);
        if let Some((remedy, note)) =
            rulings::verdict(ui, &mut self.verdict, game, self.entry, Remedy::ReturnTo)
        {
            let (who, [own, _]) = (self.board.state.side_name(self.actor), &posed.opinions);
            let note = format!(
                "Asked of the {who}: {}. {}{}: {} {note}",
                posed.label,
                String::from_iter(self.set_out.iter().map(|&at| ships_in_words(&self.board.state, at))),
                own.ruling.headline(),
                own.ruling.reason()
            );
            out.push(Deed::Settle { about: self.entry, remedy, note });
        }
        if is_done {
            self.posed = None;
        }
    }

    fn compose(&mut self, ui: &mut Ui, out: &mut Outbox) {
        let state = &self.board.state;
        widgets::title(ui, "Was that legal?", 24.0, theme::TEXT);
        let players = state.players().iter().map(|it| (it.faction, state.side_name(it.faction)));
        if let Some(actor) = widgets::choose(ui, &self.actor, players) {
            (self.actor, self.orders) = (actor, None);
        }
        match (self.at, self.to) {
            (None, _) => {
                _ = widgets::hint(ui, "Press the place on the map. For a move, then press where it ended.")
            }
            (Some(at), to) => {
                let end = to.map(|to| format!(" to {}", state.sector_name(to))).unwrap_or_default();
                widgets::heading(ui, &format!("{}{end}", state.sector_name(at)));
                self.set_out_ships(ui, at);
            }
        }
        widgets::heading(ui, "The action");
        widgets::field(ui, &mut self.typed, "Find an action", f32::INFINITY);
        let orders =
            self.orders.get_or_insert_with(|| orders(&self.board.state, self.actor, self.at, self.to));
        let matching = narrow(&self.typed, orders.iter(), |(_, label)| label.clone()).exact();
        for (order, label) in matching.iter().take(MOST_LISTED) {
            if Pill::new(label).wide().pressed(ui) {
                self.posed = Some(Challenge::pose(&mut self.scratch, self.entry, order));
            }
        }
        match matching.len() {
            0 => {
                _ = widgets::hint(ui, "Nothing fits. If the record lacks a Ship, press its place and add it.")
            }
            1..=MOST_LISTED => {}
            count => {
                _ = widgets::hint(ui, &format!("And {} more: type, or press a place.", count - MOST_LISTED))
            }
        }
        if Pill::new("Set up more with What if").icon(Icon::Hand).pressed(ui) {
            out.push(HistoryIntent::WhatIf(self.entry));
        }
    }

    fn set_out_ships(&mut self, ui: &mut Ui, at: Sector) {
        let (state, mut changes) = (&self.board.state, Vec::new());
        for owner in state.players().iter().map(|player| player.faction) {
            let (group, label) =
                (Group::loose(owner, at), format!("Ships of the {}", state.side_name(owner)));
            let mark = (Icon::Ship, Emblem::of(state.catalogue(), owner).colour);
            changes.extend(widgets::stepper(ui, &label, &label, mark, state.group_size(group)).map(|by| {
                match by {
                    1.. => Change::ShipsPlaced { group, count: 1 },
                    _ => Change::ShipsRemoved { group, count: 1 },
                }
            }));
        }
        let own = state.groups_of(self.actor).filter(|(group, _)| group.at == at);
        if let Some((from, count)) = own.max_by_key(|(group, _)| group.warp) {
            let by = widgets::stepper(
                ui,
                "Warp tokens",
                "Warp tokens",
                (Icon::Next, theme::SKY),
                from.warp.into(),
            );
            let to = by.map(|by| Group { warp: from.warp.saturating_add_signed(by as i8), ..from });
            changes.extend(to.map(|to| Change::ShipsMoved {
                from,
                to,
                count: if from.fleet.is_some() { count } else { 1 },
            }));
        }
        if changes.is_empty() {
            return;
        }
        changes.push(Change::Confirmed(vec![Value::Sector(at)]));
        if self.scratch.correct(changes, "", &mut Silent).is_ok() {
            self.set_out.insert(at);
            (self.board, self.orders) = (Board::of(self.scratch.state().clone()), None);
        }
    }
}

/// The answer rests on the Ships that were set out, so they go on record with it.
fn ships_in_words(state: &State, at: Sector) -> String {
    let groups = state.groups().filter(|(group, _)| group.at == at).map(|(group, count)| {
        let warp = if group.warp > 0 { format!(" at Warp {}", group.warp) } else { String::new() };
        format!("{} {count}{warp}", state.side_name(group.owner))
    });
    let ships = Vec::from_iter(groups).join(", ");
    format!(
        "Ships set out at {}: {}. ",
        state.sector_name(at),
        if ships.is_empty() { "none" } else { &ships }
    )
}

fn orders(state: &State, by: FactionId, at: Option<Sector>, to: Option<Sector>) -> Vec<(Order, String)> {
    let orders = match (at, to) {
        (None, _) => {
            let mut orders = state.candidates(by);
            orders.retain(|it| {
                !matches!(it.action, Action::EndPhase(_) | Action::EndTurn(_) | Action::RollDice(_))
            });
            orders.sort_by_key(|it| it.place().is_some());
            orders
        }
        (Some(at), Some(to)) => state
            .groups_of(by)
            .filter(|(group, _)| group.at == at)
            .map(|(group, _)| movement_order(group, to))
            .collect(),
        (Some(at), None) => {
            // The record may not know of the Ships that make an attack possible.
            let mut orders = vec![Order::new(by, Battle { at })];
            orders.extend(
                at.system()
                    .into_iter()
                    .flat_map(|at| [Order::new(by, Invade { at }), Order::new(by, Hegemony { at })]),
            );
            let here: Vec<Order> =
                state.candidates(by).into_iter().filter(|it| it.place() == Some(at)).collect();
            orders.retain(|attack| !here.contains(attack));
            [here, orders].concat()
        }
    };
    orders.iter().map(|order| (order.clone(), order.label(state))).collect()
}
