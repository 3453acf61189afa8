//! One side of the calculator. It shows only what can matter in this contest.

use std::ops::RangeInclusive;

use egui::{Ui, vec2};
use viewscreen_engine::{
    Card, Contest, Counter, Engage, MOST_ENGAGED_NODES, MOST_ENGAGED_SHIPS, Party, Resource, Side, State,
};
use viewscreen_host::play::calculator::{self, Calculator};

use crate::window::look::{Emblem, Icon, Pill, theme, widgets};

/// Counts up to this take one press.
const MOST_SHIP_BUTTONS: u16 = 12;
const SMALL: f32 = 32.0;

pub(super) fn show(ui: &mut Ui, state: &State, calculator: &mut Calculator, index: usize) {
    let role = match index {
        0 => "Attacker".to_owned(),
        1 => "Defender".to_owned(),
        _ => format!("Defender {index}"),
    };
    ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
    widgets::heading(ui, &role);
    who(ui, state, calculator, index, &role);
    if index == 0 && calculator.engage.attacker.side == Side::Borg {
        widgets::toggle(ui, &mut calculator.engage.aggressive, "Not Slow and Methodical");
    }
    let engage = calculator.engage.clone();
    let Some(party) = calculator.party_mut(index) else { return };
    let form = Form { state, engage: &engage, role: &role };
    match (party.side, engage.is_planet(party)) {
        (Side::Borg, false) => {}
        (Side::Borg, true) => {
            party.spire.nodes = form.count(ui, "Assimilation Nodes", party.spire.nodes.into(), 0..=3) as u8
        }
        (Side::Independent, _) => {
            party.level = form.count(ui, "Level", party.level.into(), 0..=4) as u8;
            form.nodes(ui, party);
        }
        (Side::Player(_), is_planet) => {
            if is_planet {
                form.nodes(ui, party)
            } else {
                form.ships(ui, party)
            }
            form.console(ui, party);
            form.switches(ui, party);
            if !is_planet {
                form.fleets(ui, party);
            }
            form.cards(ui, party);
        }
    }
    if index > 1 && Pill::new("Leave them out").icon(Icon::Close).height(SMALL).pressed(ui) {
        calculator.remove_defender(index);
    }
}

fn who(ui: &mut Ui, state: &State, calculator: &mut Calculator, index: usize, role: &str) {
    let current = calculator.party_mut(index).map(|party| party.side);
    widgets::row(ui, |ui| {
        for side in calculator.sides(state, index) {
            let label = match side {
                Side::Borg if index > 0 && calculator.engage.contest == Contest::Invasion => "Borg World",
                Side::Borg => "Cube",
                Side::Independent => "Civilisation",
                Side::Player(_) => state.side_name(side),
            };
            let name = format!("{role}: {label}");
            let pill = Pill::new(label).named(&name).emblem(Emblem::of(state.catalogue(), side));
            if pill.selected(current == Some(side)).height(SMALL).pressed(ui) {
                calculator.set_side(state, index, side);
            }
        }
    });
}

/// A small number, in one press.
pub(super) fn count(ui: &mut Ui, label: &str, name: &str, value: u16, range: RangeInclusive<u16>) -> u16 {
    let buttons =
        |ui: &mut Ui| range.rev().fold(value, |now, it| if button(ui, name, it, value) { it } else { now });
    widgets::split(ui, |ui| widgets::text(ui, label), buttons).1
}

fn button(ui: &mut Ui, name: &str, number: u16, value: u16) -> bool {
    let (label, name) = (number.to_string(), format!("{name}: {number}"));
    Pill::new(&label).named(&name).selected(number == value).height(SMALL).pressed(ui)
}

#[derive(Clone, Copy)]
struct Form<'a> {
    state: &'a State,
    engage: &'a Engage,
    role: &'a str,
}

impl Form<'_> {
    fn count(self, ui: &mut Ui, label: &str, value: u16, range: RangeInclusive<u16>) -> u16 {
        count(ui, label, &format!("{} {label}", self.role), value, range)
    }

    fn ships(self, ui: &mut Ui, party: &mut Party) {
        let (name, colour) =
            (format!("{} Ships", self.role), Emblem::of(self.state.catalogue(), party.side).colour);
        let fewest = u16::from(self.engage.contest != Contest::Hegemony);
        let by = widgets::stepper(ui, "Ships", &name, (Icon::Ship, colour), party.ships);
        let stepped = by.map(|by| widgets::stepped(party.ships, by, fewest..=MOST_ENGAGED_SHIPS));
        let pressed = widgets::row(ui, |ui| {
            Vec::from_iter((1..=MOST_SHIP_BUTTONS).filter(|&it| button(ui, &name, it, party.ships))).pop()
        });
        stepped.or(pressed).into_iter().for_each(|ships| calculator::set_ships(party, ships));
    }

    fn nodes(self, ui: &mut Ui, party: &mut Party) {
        for kind in Resource::ALL {
            let most = (MOST_ENGAGED_NODES / 3).max(party.nodes[kind]);
            party.nodes[kind] = self.count(ui, &format!("{kind} Nodes"), party.nodes[kind], 0..=most);
        }
    }

    fn console(self, ui: &mut Ui, party: &mut Party) {
        let (catalogue, contest) = (self.state.catalogue(), self.engage.contest);
        let is_under_fire = contest != Contest::Hegemony || self.engage.does_planet_fire(catalogue);
        if is_under_fire && contest != Contest::Hazard {
            party.weapons = self.count(ui, "Weapons upgrades", party.weapons, 0..=Counter::Weapons.most());
        }
        if is_under_fire {
            party.shields = self.count(ui, "Shield upgrades", party.shields, 0..=Counter::Shields.most());
        }
        if self.engage.does_ascendancy_count(catalogue) {
            party.ascendancy = self.count(ui, "Ascendancy", party.ascendancy, 0..=party.ascendancy.max(5));
        }
    }

    fn switch(self, ui: &mut Ui, label: &str, is_on: bool) -> bool {
        let (name, icon) =
            (format!("{}: {label}", self.role), if is_on { Icon::Tick } else { Icon::Unticked });
        is_on ^ Pill::new(label).named(&name).icon(icon).selected(is_on).height(SMALL).pressed(ui)
    }

    fn switches(self, ui: &mut Ui, party: &mut Party) {
        let catalogue = self.state.catalogue();
        widgets::row(ui, |ui| {
            if self.engage.contest == Contest::SpaceBattle || self.engage.is_planet(party) {
                party.starbase = self.switch(ui, "Starbase", party.starbase);
            }
            for circumstance in self.engage.open_circumstances(catalogue, party) {
                match self.switch(ui, &circumstance.to_string(), party.circumstances.contains(&circumstance))
                {
                    true => party.circumstances.insert(circumstance),
                    false => party.circumstances.remove(&circumstance),
                };
            }
            for card in self.engage.optional_cards(catalogue, party) {
                match self.switch(ui, &format!("Always use {}", card.name), party.always.contains(&card.id)) {
                    true => party.always.insert(card.id),
                    false => party.always.remove(&card.id),
                };
            }
        });
    }

    fn fleets(self, ui: &mut Ui, party: &mut Party) {
        let colour = Emblem::of(self.state.catalogue(), party.side).colour;
        let (label, name) = (format!("Fleets: {}", party.fleets.len()), format!("{} Fleets", self.role));
        widgets::fold_with(ui, "fleets", Pill::new(&label).named(&name).height(SMALL), |ui| {
            for (side, card) in calculator::fleet_choices(self.state, party) {
                let (now, name) =
                    (party.fleets.get(&side).copied(), format!("{} {}", self.role, card.title()));
                let by = widgets::stepper(ui, &card.title(), &name, (Icon::Ship, colour), now.unwrap_or(0));
                by.into_iter().for_each(|by| calculator::step_fleet(party, side, card, by > 0));
            }
        });
    }

    /// Its own deck's first. Another Faction's can be captured (14.1.2).
    fn cards(self, ui: &mut Ui, party: &mut Party) {
        let (catalogue, owner) = (self.state.catalogue(), party.side.player());
        let useful = self.engage.useful_cards(catalogue, party);
        let held = useful.iter().filter(|card| party.cards.contains(&card.id)).map(|card| card.name.as_str());
        let label = Some(Vec::from_iter(held).join(", ")).filter(|it| !it.is_empty());
        let (label, name) =
            (format!("Cards: {}", label.as_deref().unwrap_or("none")), format!("{} cards", self.role));
        let (own, others): (Vec<&Card>, Vec<&Card>) = useful.into_iter().partition(|it| it.faction == owner);
        let list = |ui: &mut Ui, party: &mut Party, cards: &[&Card]| {
            widgets::row(ui, |ui| {
                for card in cards {
                    match self.switch(ui, &card.title(), party.cards.contains(&card.id)) {
                        true => party.cards.insert(card.id),
                        false => party.cards.remove(&card.id),
                    };
                }
            })
        };
        widgets::fold_with(ui, "cards", Pill::new(&label).named(&name).height(SMALL), |ui| {
            list(ui, party, &own);
            widgets::fold(ui, "others", "Borg Tech and other decks", |ui| list(ui, party, &others));
        });
        let discs = self.engage.telling_discs(catalogue);
        if !discs.is_empty() && !self.engage.is_planet(party) {
            let label = format!("In: {}", party.disc.as_ref().map_or("open space", |it| it.as_str()));
            widgets::fold(ui, "disc", &label, |ui| {
                let discs = discs.iter().map(|disc| (Some(disc.name), disc.name.as_str()));
                widgets::select(ui, &mut party.disc, [(None, "Open space")].into_iter().chain(discs));
            });
        }
    }
}
