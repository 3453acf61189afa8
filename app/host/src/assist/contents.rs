//! What stands in one Sector, as a value that can be edited and compared.

use std::collections::{BTreeMap, BTreeSet};

use viewscreen_engine::{Change, FactionId, Feature, Group, Resource, Sector, State, System, Value};

use super::fitting::is_same_card;

#[derive(Clone, Debug, PartialEq)]
pub struct Contents {
    pub at: Sector,
    /// Those at Warp from here too. No count is 0.
    ships: BTreeMap<Group, u16>,
    pub has_cube: bool,
    /// Without its position, which is no part of what stands on it.
    pub system: Option<System>,
}

impl Contents {
    /// As recorded, stale or not.
    pub fn of(state: &State, at: Sector) -> Self {
        let mut system = state.systems().find(|system| at == system.id.into()).cloned();
        system.iter_mut().for_each(|system| system.mm = None);
        let ships = state.groups().filter(|(group, _)| group.at == at).collect();
        Self { at, ships, has_cube: state.has_cube(at), system }
    }

    pub fn groups(&self) -> impl Iterator<Item = (Group, u16)> {
        self.ships.iter().map(|(group, count)| (*group, *count))
    }

    /// Its groups, and those likeliest to be missing from it: the controller's Ships, and the loose ones of `other`.
    pub fn likely_groups(&self, other: &Self) -> BTreeSet<Group> {
        let loose = other.ships.keys().filter(|it| it.fleet.is_none() && !it.is_at_warp());
        let garrison = self.control().map(|owner| Group::loose(owner, self.at));
        self.ships.keys().chain(loose).copied().chain(garrison).collect()
    }

    pub fn count(&self, group: Group) -> u16 {
        self.ships.get(&group).copied().unwrap_or(0)
    }

    pub fn set_count(&mut self, group: Group, count: u16) {
        self.ships.insert(group, count);
        self.ships.retain(|_, count| *count > 0);
    }

    #[cfg(test)]
    pub(crate) fn remove_ships(&mut self, is_removed: impl Fn(Group) -> bool) {
        self.ships.retain(|group, _| !is_removed(*group));
    }

    pub fn control(&self) -> Option<FactionId> {
        self.system.as_ref()?.control
    }

    pub(crate) fn has_fleet(&self) -> bool {
        self.ships.keys().any(|group| group.fleet.is_some() && !group.is_at_warp())
    }

    /// A Fleet's Ships stand on its card, and Ships at Warp hold tokens. The camera counts neither.
    pub(crate) fn is_all_in_view(&self) -> bool {
        self.ships.keys().all(|group| group.fleet.is_none() && !group.is_at_warp())
    }

    /// The corrections that make the record say this.
    pub(crate) fn changes(&self, state: &State) -> Vec<Change> {
        let (at, recorded, mut changes) = (self.at, Self::of(state, self.at), Vec::new());
        for &group in recorded.ships.keys().chain(self.ships.keys()).collect::<BTreeSet<_>>() {
            match (recorded.count(group), self.count(group)) {
                (was, now) if now > was => changes.push(Change::ShipsPlaced { group, count: now - was }),
                (was, now) if now < was => changes.push(Change::ShipsRemoved { group, count: was - now }),
                _ => {}
            }
        }
        if self.has_cube != recorded.has_cube {
            changes.push(if self.has_cube { Change::CubePlaced { at } } else { Change::CubeRemoved { at } });
        }
        if let Some((was, now)) = recorded.system.as_ref().zip(self.system.as_ref()) {
            let features = was.differences(now).into_iter();
            changes.extend(features.map(|feature| Change::SystemSet { system: now.id, feature }));
        }
        changes
    }

    /// One phrase for each kind of piece.
    pub fn phrases(&self, state: &State) -> Vec<String> {
        let ships = self.groups().map(|(group, count)| {
            let warp = if group.is_at_warp() { format!(" at Warp {}", group.warp) } else { String::new() };
            format!("{}: {}{warp}", state.side_name(group.owner), state.ships_name(group, count))
        });
        let structures = self.system.iter().flat_map(System::features).filter_map(|it| phrase(state, it));
        structures.chain(ships).chain(self.has_cube.then(|| "A Cube".to_owned())).collect()
    }

    /// The phrases for all but Ships, a Cube, Control, Nodes and a Starbase.
    pub fn other_phrases(&self, state: &State) -> Vec<String> {
        let is_other =
            |it: &Feature| !matches!(it, Feature::Control(_) | Feature::Nodes(_) | Feature::Starbase(_));
        let features = self.system.iter().flat_map(System::features).filter(is_other);
        features.filter_map(|it| phrase(state, it)).collect()
    }

    pub fn summary(&self, state: &State) -> String {
        Some(self.phrases(state).join("; ")).filter(|it| !it.is_empty()).unwrap_or_else(|| "Empty".to_owned())
    }
}

/// The changes that record these Sectors as checked, but for some details. A Fleet is in one place, so it leaves any other.
pub(crate) fn confirmation(state: &State, checked: &[Contents], left_out: &[Value]) -> Vec<Change> {
    let checked: Vec<&Contents> = checked.iter().filter(|it| state.is_on_map(it.at)).collect();
    let is_asked = |value: &Value| !state.is_known(*value) && !left_out.contains(value);
    let values = checked.iter().flat_map(|it| Value::all_in(it.at));
    let mut changes =
        vec![Change::Confirmed(values.filter(|it| matches!(it, Value::Sector(_)) || is_asked(it)).collect())];
    for (old, count) in state.groups().filter(|(old, _)| checked.iter().all(|it| it.at != old.at)) {
        if checked.iter().flat_map(|it| it.ships.keys()).any(|&new| is_same_card(new, old)) {
            changes.push(Change::ShipsRemoved { group: old, count });
            changes.push(Change::Doubted(vec![Value::Sector(old.at)]));
        }
    }
    changes.extend(checked.iter().flat_map(|it| it.changes(state)));
    changes
}

pub(crate) fn counted(count: impl Into<usize>, noun: &str) -> String {
    match count.into() {
        1 => format!("1 {noun}"),
        count => format!("{count} {noun}s"),
    }
}

fn phrase(state: &State, feature: Feature) -> Option<String> {
    Some(match feature {
        Feature::Control(owner) => format!("Control: {}", state.side_name(owner?)),
        Feature::Nodes(nodes) => {
            let each = |kind: Resource| counted(nodes[kind], &format!("{kind} Node"));
            nodes.kinds().map(each).collect::<Vec<_>>().join(", ")
        }
        Feature::Starbase(_) => "A Starbase".to_owned(),
        Feature::Civilisation(level) => format!("A level {level} Civilisation"),
        Feature::Tokens(tokens) => format!("Tokens: {tokens}"),
        Feature::Spire(spire) => {
            let cube = if spire?.cube { " and a Cube on top" } else { "" };
            format!("A Spire with {}{cube}", counted(spire?.nodes, "Assimilation Node"))
        }
        Feature::Card(card) => format!("The card {}", state.card_name(card?)),
        Feature::Unexplored(_) => "A face-down Exploration card".to_owned(),
        Feature::Agents(owner, count) => format!("{}: {}", state.side_name(owner), counted(count, "Agent")),
        _ => return None,
    })
}

/// What stands and lies on a System, besides Ships and Cubes, as sentences.
pub fn system_in_words(state: &State, system: &System) -> Vec<String> {
    let facts = [
        system.control.map(|it| format!("Controlled by the {}.", state.side_name(it))),
        (!system.nodes.is_empty()).then(|| format!("Nodes: {}.", system.nodes)),
        system.starbase.map(|_| "A Starbase.".to_owned()),
        system.spire.map(|it| format!("A Borg World with {} of 3 Assimilation Nodes.", it.nodes)),
        (system.civilisation > 0).then(|| format!("A level {} Civilisation.", system.civilisation)),
        (!system.tokens.is_empty()).then(|| format!("Tokens: {}.", system.tokens)),
        system.unexplored.then(|| "Not yet Explored.".to_owned()),
    ];
    let agents =
        system.agents.iter().map(|(&of, count)| format!("Agents of the {}: {count}.", state.side_name(of)));
    facts.into_iter().flatten().chain(agents).collect()
}
