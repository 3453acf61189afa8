//! The plastic in one Sector, counted: all that a camera and the record can be compared on.

use std::collections::{BTreeMap, BTreeSet};

use viewscreen_engine::{FactionId, Resource, Resources, State, Stock};

use super::Contents;
use super::contents::counted;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Item {
    Ship { owner: FactionId, is_at_warp: bool },
    Fleet { owner: FactionId, is_at_warp: bool },
    Cube,
    Spire,
    ControlNode(FactionId),
    Node(Resource),
    Starbase,
}

impl Item {
    /// The player whose Ships it puts in the Sector.
    pub fn occupant(self) -> Option<FactionId> {
        match self {
            Self::Ship { owner, is_at_warp: false } | Self::Fleet { owner, is_at_warp: false } => Some(owner),
            _ => None,
        }
    }

    pub(super) fn is_at_warp(self) -> bool {
        matches!(self, Self::Ship { is_at_warp: true, .. } | Self::Fleet { is_at_warp: true, .. })
    }

    pub(super) fn is_structure(self) -> bool {
        matches!(self, Self::ControlNode(_) | Self::Node(_) | Self::Starbase)
    }

    /// `2 Ships of the Klingons`.
    pub(super) fn in_words(self, count: u16, state: &State) -> String {
        let (noun, owner, is_at_warp) = match self {
            Self::Ship { owner, is_at_warp } => ("Ship".to_owned(), Some(owner), is_at_warp),
            Self::Fleet { owner, is_at_warp } => ("Fleet".to_owned(), Some(owner), is_at_warp),
            Self::ControlNode(owner) => ("Control Node".to_owned(), Some(owner), false),
            Self::Node(kind) => (format!("{kind} Node"), None, false),
            Self::Cube => ("Cube".to_owned(), None, false),
            Self::Spire => ("Spire".to_owned(), None, false),
            Self::Starbase => ("Starbase".to_owned(), None, false),
        };
        let pieces = if count == 0 { format!("no {noun}") } else { counted(count, &noun) };
        let whose = owner.map(|owner| format!(" of the {}", state.side_name(owner))).unwrap_or_default();
        format!("{pieces}{whose}{}", if is_at_warp { " at Warp" } else { "" })
    }
}

/// No count is 0.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Census(BTreeMap<Item, u16>);

/// What the Borg go by, and all that [`viewscreen_engine::Value::Sector`] stands for.
#[derive(Debug, PartialEq, Eq)]
pub struct Outline {
    pub occupants: BTreeSet<FactionId>,
    pub has_cube: bool,
    pub(crate) has_spire: bool,
    pub is_developed: bool,
}

impl Census {
    pub fn of(contents: &Contents) -> Self {
        let mut census = Self::default();
        for (group, count) in contents.groups() {
            let (owner, is_at_warp) = (group.owner, group.is_at_warp());
            match group.fleet {
                Some(_) => census.add(Item::Fleet { owner, is_at_warp }, 1),
                None => census.add(Item::Ship { owner, is_at_warp }, count),
            }
        }
        census.set(Item::Cube, contents.has_cube.into());
        if let Some(system) = &contents.system {
            census.set(Item::Spire, system.spire.is_some().into());
            census.set(Item::Starbase, system.starbase.is_some().into());
            system.control.into_iter().for_each(|owner| census.set(Item::ControlNode(owner), 1));
            census.set_nodes(system.nodes);
        }
        census
    }

    pub fn count(&self, item: Item) -> u16 {
        self.0.get(&item).copied().unwrap_or(0)
    }

    pub(super) fn has(&self, item: Item) -> bool {
        self.0.contains_key(&item)
    }

    pub fn items(&self) -> impl Iterator<Item = (Item, u16)> {
        self.0.iter().map(|(&item, &count)| (item, count))
    }

    pub(super) fn set(&mut self, item: Item, count: u16) {
        if count == 0 {
            self.0.remove(&item);
        } else {
            self.0.insert(item, count);
        }
    }

    pub(super) fn add(&mut self, item: Item, count: u16) {
        self.set(item, self.count(item).saturating_add(count));
    }

    pub(super) fn retain(&mut self, keeps: impl Fn(Item) -> bool) {
        self.0.retain(|&item, _| keeps(item));
    }

    /// The items of which the two have different numbers.
    pub(super) fn differences(&self, other: &Self) -> BTreeSet<Item> {
        self.0.keys().chain(other.0.keys()).copied().filter(|&it| self.count(it) != other.count(it)).collect()
    }

    pub(super) fn nodes(&self) -> Resources {
        Resource::ALL.into_iter().map(|kind| kind.times(self.count(Item::Node(kind)))).sum()
    }

    pub(super) fn set_nodes(&mut self, nodes: Resources) {
        Resource::ALL.into_iter().for_each(|kind| self.set(Item::Node(kind), nodes[kind]));
    }

    /// More than one is a mistake on the table, or in reading it.
    pub(super) fn controllers(&self) -> impl Iterator<Item = FactionId> {
        self.0.keys().filter_map(|item| if let Item::ControlNode(owner) = *item { Some(owner) } else { None })
    }

    pub fn summary(&self, state: &State) -> String {
        let phrases: Vec<_> = self.items().map(|(item, count)| item.in_words(count, state)).collect();
        if phrases.is_empty() { "no pieces".to_owned() } else { phrases.join(", ") }
    }

    pub fn outline(&self) -> Outline {
        let has_nodes = self.controllers().next().is_some() || !self.nodes().is_empty();
        Outline {
            occupants: self.0.keys().filter_map(|item| item.occupant()).collect(),
            has_cube: self.has(Item::Cube),
            has_spire: self.has(Item::Spire),
            is_developed: has_nodes || self.has(Item::Spire),
        }
    }

    pub(super) fn stock(&self) -> Stock {
        Stock {
            control_nodes: self.controllers().map(|owner| self.count(Item::ControlNode(owner))).sum(),
            nodes: self.nodes(),
            starbases: self.count(Item::Starbase),
            spires: self.count(Item::Spire),
            cubes: self.count(Item::Cube),
        }
    }
}
