//! What any screen asks about one side: only what can matter in this contest.

use std::collections::BTreeSet;

use viewscreen_engine::{
    Card, CardId, Circumstance, Contest, Counter, FleetSide, MOST_BORG_WORLDS, MOST_ENGAGED_SHIPS, Party,
    Resource, Side, State, SystemId,
};

use super::{Calculator, fleet_choices, set_fleet, set_ships};
use crate::assist::SMALLEST_FLEET;

/// Counts up to this take one press.
const MOST_SHIP_BUTTONS: u16 = 12;
/// Of one kind, on one planet.
const MOST_NODES: u16 = 4;

/// One thing about a side, and its new value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Setting {
    Side(Side),
    Ships(u16),
    Fleet(FleetSide, u16),
    Weapons(u16),
    Shields(u16),
    Ascendancy(u16),
    Nodes(Resource, u16),
    Level(u16),
    AssimilationNodes(u16),
    Starbase(bool),
    Circumstance(Circumstance, bool),
    Card(CardId, bool),
    Always(CardId, bool),
    Disc(Option<SystemId>),
    Aggressive(bool),
    BorgWorlds(u16),
    Hazard(u16),
}

pub struct Section {
    /// What it is folded away under, if it is seldom needed.
    pub fold: Option<Fold>,
    pub rows: Vec<Row>,
}

pub struct Fold {
    pub name: &'static str,
    /// What is set inside it.
    pub summary: String,
}

pub struct Row {
    /// Empty where the buttons speak for themselves.
    pub label: String,
    /// Whether each button is on or off by itself.
    pub are_switches: bool,
    pub buttons: Vec<FormButton>,
}

pub struct FormButton {
    pub label: String,
    pub is_on: bool,
    pub setting: Setting,
}

fn button(label: impl ToString, is_on: bool, setting: Setting) -> FormButton {
    FormButton { label: label.to_string(), is_on, setting }
}

fn numbers(label: &str, now: u16, range: impl Iterator<Item = u16>, setting: impl Fn(u16) -> Setting) -> Row {
    let buttons = range.map(|it| button(it, it == now, setting(it))).collect();
    Row { label: label.to_owned(), are_switches: false, buttons }
}

fn switches(label: &str, buttons: impl IntoIterator<Item = FormButton>) -> Row {
    Row { label: label.to_owned(), are_switches: true, buttons: Vec::from_iter(buttons) }
}

fn folded<'a>(name: &'static str, set: impl IntoIterator<Item = &'a str>, rows: Vec<Row>) -> Section {
    let summary = Some(Vec::from_iter(set).join(", ")).filter(|it| !it.is_empty());
    Section { fold: Some(Fold { name, summary: summary.unwrap_or_else(|| "none".to_owned()) }), rows }
}

impl Calculator {
    /// `Attacker`, `Defender`, `Defender 2`: one for each form.
    pub fn roles(&self) -> Vec<String> {
        let first = if self.engage.contest == Contest::Hazard {
            ["Ships", "Hazard"]
        } else {
            ["Attacker", "Defender"]
        };
        let others = (2..=self.engage.defence().len()).map(|index| format!("Defender {index}"));
        first.map(str::to_owned).into_iter().chain(others).collect()
    }

    pub fn form(&self, state: &State, index: usize) -> Vec<Section> {
        let Some(party) = self.engage.parties().nth(index) else {
            let level = numbers("Level", self.engage.hazard.into(), 1..=6, Setting::Hazard);
            return vec![Section { fold: None, rows: vec![level] }];
        };
        let mut sections = vec![Section { fold: None, rows: self.main_rows(state, index, party) }];
        if party.side.player().is_some() {
            sections.push(self.cards(state, party));
            if !self.engage.is_planet(party) {
                sections.extend([fleets(state, party), self.discs(state, party)]);
            }
        }
        sections.iter_mut().for_each(|section| section.rows.retain(|row| !row.buttons.is_empty()));
        sections.retain(|section| !section.rows.is_empty());
        sections
    }

    pub fn set(&mut self, state: &State, index: usize, setting: Setting) {
        let small = |count: u16| u8::try_from(count).unwrap_or(u8::MAX);
        match (setting, self.party_mut(index)) {
            (Setting::Side(side), _) => self.set_side(state, index, side),
            (Setting::Aggressive(is_on), _) => self.engage.aggressive = is_on,
            (Setting::BorgWorlds(count), _) => self.engage.borg_worlds = small(count),
            (Setting::Hazard(level), _) => self.engage.hazard = small(level),
            (_, None) => {}
            (Setting::Ships(ships), Some(party)) => set_ships(party, ships),
            (Setting::Fleet(side, ships), Some(party)) => set_fleet(party, side, ships),
            (Setting::Weapons(count), Some(party)) => party.weapons = count,
            (Setting::Shields(count), Some(party)) => party.shields = count,
            (Setting::Ascendancy(count), Some(party)) => party.ascendancy = count,
            (Setting::Nodes(kind, count), Some(party)) => party.nodes[kind] = count,
            (Setting::Level(level), Some(party)) => party.level = small(level),
            (Setting::AssimilationNodes(count), Some(party)) => party.spire.nodes = small(count),
            (Setting::Starbase(is_on), Some(party)) => party.starbase = is_on,
            (Setting::Circumstance(it, is_on), Some(party)) => include(&mut party.circumstances, it, is_on),
            (Setting::Card(card, is_on), Some(party)) => include(&mut party.cards, card, is_on),
            (Setting::Always(card, is_on), Some(party)) => include(&mut party.always, card, is_on),
            (Setting::Disc(disc), Some(party)) => party.disc = disc,
        }
    }

    fn main_rows(&self, state: &State, index: usize, party: &Party) -> Vec<Row> {
        let (engage, is_planet) = (&self.engage, self.engage.is_planet(party));
        let name = |side: Side| match side {
            Side::Borg if index > 0 && engage.contest == Contest::Invasion => "Borg World",
            Side::Borg => "Cube",
            Side::Independent => "Civilisation",
            Side::Player(_) => state.side_name(side),
        };
        let sides = self
            .sides(state, index)
            .into_iter()
            .map(|it| button(name(it), it == party.side, Setting::Side(it)));
        let mut rows = vec![Row { label: String::new(), are_switches: false, buttons: sides.collect() }];
        let nodes = Resource::ALL.map(|kind| {
            numbers(&format!("{kind} Nodes"), party.nodes[kind], 0..=MOST_NODES, |it| {
                Setting::Nodes(kind, it)
            })
        });
        match party.side {
            Side::Borg => {
                let worlds = 0..=MOST_BORG_WORLDS.into();
                rows.push(numbers("Borg Worlds", engage.borg_worlds.into(), worlds, Setting::BorgWorlds));
                let grown = || {
                    numbers("Assimilation Nodes", party.spire.nodes.into(), 0..=3, Setting::AssimilationNodes)
                };
                let is_swift = engage.aggressive;
                let swift = button("Not Slow and Methodical", is_swift, Setting::Aggressive(!is_swift));
                rows.extend(is_planet.then(grown));
                rows.push(switches("", (index == 0).then_some(swift)));
            }
            Side::Independent => {
                rows.push(numbers("Level", party.level.into(), 0..=4, Setting::Level));
                rows.extend(nodes);
            }
            Side::Player(_) => {
                if is_planet {
                    rows.extend(nodes)
                } else {
                    rows.push(self.ships(party))
                }
                rows.extend(self.console(state, party));
            }
        }
        rows
    }

    fn ships(&self, party: &Party) -> Row {
        // An Agent can attempt Hegemony alone (12.3.5).
        let (now, fewest) = (party.ships, u16::from(self.engage.contest != Contest::Hegemony));
        let beyond = (now > MOST_SHIP_BUTTONS).then_some(now - 1..=now).into_iter().flatten();
        let counts = (fewest..=MOST_SHIP_BUTTONS).chain(beyond.filter(|&it| it > MOST_SHIP_BUTTONS));
        let mut row = numbers("Ships", now, counts, Setting::Ships);
        let more = now.max(MOST_SHIP_BUTTONS).saturating_add(1).min(MOST_ENGAGED_SHIPS);
        row.buttons.push(button("+", false, Setting::Ships(more)));
        row
    }

    fn console(&self, state: &State, party: &Party) -> Vec<Row> {
        let (engage, catalogue, mut rows) = (&self.engage, state.catalogue(), Vec::new());
        let is_under_fire = engage.contest != Contest::Hegemony || engage.does_planet_fire(catalogue);
        if is_under_fire && engage.contest != Contest::Hazard {
            rows.push(numbers(
                "Weapons upgrades",
                party.weapons,
                0..=Counter::Weapons.most(),
                Setting::Weapons,
            ));
        }
        if is_under_fire {
            rows.push(numbers(
                "Shield upgrades",
                party.shields,
                0..=Counter::Shields.most(),
                Setting::Shields,
            ));
        }
        if engage.does_ascendancy_count(catalogue) {
            let most = party.ascendancy.saturating_add(1).clamp(5, Counter::Ascendancy.most());
            rows.push(numbers(
                "Ascendancy",
                party.ascendancy,
                most.saturating_sub(5)..=most,
                Setting::Ascendancy,
            ));
        }
        let has_base = engage.contest == Contest::SpaceBattle || engage.is_planet(party);
        let base = has_base.then(|| button("Starbase", party.starbase, Setting::Starbase(!party.starbase)));
        let circumstances = engage.open_circumstances(catalogue, party).into_iter().map(|it| {
            let is_on = party.circumstances.contains(&it);
            button(it, is_on, Setting::Circumstance(it, !is_on))
        });
        let optional = engage.optional_cards(catalogue, party).into_iter().map(|card| {
            let is_on = party.always.contains(&card.id);
            button(format!("Always use {}", card.name), is_on, Setting::Always(card.id, !is_on))
        });
        rows.push(switches("", base.into_iter().chain(circumstances).chain(optional)));
        rows
    }

    /// Another Faction's can have been captured (14.1.2).
    fn cards(&self, state: &State, party: &Party) -> Section {
        let useful = self.engage.useful_cards(state.catalogue(), party);
        let is_held = |card: &Card| party.cards.contains(&card.id);
        let row = |label: &str, is_listed: &dyn Fn(&Card) -> bool| {
            let cards = useful.iter().filter(|card| is_listed(card));
            switches(
                label,
                cards.map(|it| button(it.title(), is_held(it), Setting::Card(it.id, !is_held(it)))),
            )
        };
        let rows = vec![
            row("", &|card| card.faction == party.side.player()),
            row("Borg Tech", &|card| card.faction.is_none()),
            row("Captured", &|card| card.faction.is_some() && card.faction != party.side.player()),
        ];
        folded("Cards", useful.iter().filter(|card| is_held(card)).map(|card| card.name.as_str()), rows)
    }

    fn discs(&self, state: &State, party: &Party) -> Section {
        let discs = self.engage.telling_discs(state.catalogue()).into_iter().map(|disc| {
            let is_on = party.disc == Some(disc.name);
            button(disc.name, is_on, Setting::Disc((!is_on).then_some(disc.name)))
        });
        folded("Phenomenon", party.disc.as_ref().map(|it| it.as_str()), vec![switches("", discs)])
    }
}

fn fleets(state: &State, party: &Party) -> Section {
    let choices = fleet_choices(state, party);
    let row = |&(side, card): &(FleetSide, &Card)| {
        let (now, sizes) =
            (party.fleets.get(&side).copied(), [0].into_iter().chain(SMALLEST_FLEET..=card.size));
        numbers(&card.title(), now.unwrap_or(0), sizes, |ships| Setting::Fleet(side, ships))
    };
    let formed = choices.iter().filter(|it| party.fleets.contains_key(&it.0)).map(|it| it.1.name.as_str());
    folded("Fleets", formed, choices.iter().map(row).collect())
}

fn include<T: Ord>(set: &mut BTreeSet<T>, item: T, is_in: bool) {
    if is_in { _ = set.insert(item) } else { _ = set.remove(&item) }
}
