//! The plastic on the demo's table. Its unseen players do as the app says, and take turns of their own.

use std::collections::BTreeMap;

use viewscreen_engine::{
    CardKind, Cause, Change, Entry, FactionId, Game, Group, Resource, Sector, State, Step,
};

use crate::assist::{Census, Contents, SMALLEST_FLEET};

/// What the camera makes of these never comes back to them, so a misreading stays a misreading.
#[derive(Debug, Default)]
pub(super) struct Pieces {
    sectors: BTreeMap<Sector, Contents>,
    entries_read: usize,
    /// A Node that stands where it has no Site.
    stray: Option<(Sector, Resource)>,
    moves: usize,
}

impl Pieces {
    pub(super) fn contents(&self) -> impl Iterator<Item = Contents> {
        self.sectors.values().cloned().map(|mut contents| {
            if let Some((system, (_, kind))) =
                contents.system.as_mut().zip(self.stray.filter(|it| it.0 == contents.at))
            {
                system.nodes += kind.times(1);
            }
            contents
        })
    }

    /// Copies each Sector that an order, an undo or the free hand has changed.
    pub(super) fn follow(&mut self, game: &Game) {
        let known = std::mem::replace(&mut self.entries_read, game.entries().len());
        for (index, entry) in game.entries().iter().enumerate().skip(known) {
            if matches!(entry, Entry::Step(step) if is_only_seen(step)) {
                continue;
            }
            let (before, after) = (game.state_before(index), game.state_after(index));
            let changed = after
                .sectors()
                .map(|at| Contents::of(&after, at))
                .filter(|it| *it != Contents::of(&before, it.at));
            self.sectors.extend(changed.map(|contents| (contents.at, contents)));
        }
        let state = game.state();
        self.sectors.retain(|&at, _| state.is_on_map(at));
        state.sectors().for_each(|at| _ = self.sectors.entry(at).or_insert_with(|| Contents::of(state, at)));
    }

    pub(super) fn has_stray(&self) -> bool {
        self.stray.is_some()
    }

    /// Builds a Node on the wrong Site, where no Ship is in the way, or takes it off again.
    pub(super) fn misplace(&mut self) {
        let misfit = |contents: &Contents| {
            let system = contents.system.as_ref().filter(|it| it.control.is_some())?;
            let kind = Resource::ALL.into_iter().find(|&kind| {
                system.nodes[kind] == 0 && !system.disc.sites.hold(system.nodes + kind.times(1))
            })?;
            Some((contents.groups().count(), system.nodes.total(), (contents.at, kind)))
        };
        let plainest =
            self.sectors.values().filter_map(misfit).min_by_key(|&(groups, nodes, _)| (groups, nodes));
        self.stray = plainest.map(|(.., stray)| stray).filter(|_| self.stray.is_none());
    }

    /// The next player's first loose Ship with somewhere to go moves one Sector.
    pub(super) fn move_a_ship(&mut self, state: &State) {
        self.moves += 1;
        let players: Vec<_> = state.playing().collect();
        let mut in_turn = players.iter().cycle().skip(self.moves).take(players.len());
        let step = in_turn.find_map(|&owner| {
            self.loose(owner).find_map(|(from, _)| Some((from, self.free_beside(state, from.at)?)))
        });
        step.into_iter().for_each(|(from, to)| self.shift(from, Group { at: to, ..from }, 1));
    }

    /// Everyone builds a Node or founds a Colony, Ships move, and a Fleet is Commissioned and sent to meet a Rival.
    pub(super) fn play_turns(&mut self, state: &State) {
        self.stray = None;
        state.playing().for_each(|owner| self.develop(owner));
        state.playing().find(|&owner| self.muster(state, owner).is_some());
        self.move_a_ship(state);
    }

    fn develop(&mut self, owner: FactionId) {
        for contents in self.sectors.values_mut() {
            let (ships, occupants) =
                (Group::loose(owner, contents.at), Census::of(contents).outline().occupants);
            let count = contents.count(ships);
            let Some(system) = contents.system.as_mut().filter(|it| it.is_planet()) else { continue };
            let fitting =
                Resource::ALL.into_iter().find(|kind| system.disc.sites.hold(system.nodes + kind.times(1)));
            if let Some(kind) = fitting.filter(|_| system.control == Some(owner)) {
                return system.nodes += kind.times(1);
            } else if !system.is_developed() && count > 0 && occupants.len() == 1 {
                system.control = Some(owner);
                return contents.set_count(ships, count - 1);
            }
        }
    }

    fn muster(&mut self, state: &State, owner: FactionId) -> Option<()> {
        let groups = || self.sectors.values().flat_map(Contents::groups).map(|(group, _)| group);
        let side = state.catalogue().cards_of(owner, CardKind::Fleet).find_map(|card| card.side);
        let fleet = side.filter(|_| groups().all(|group| group.owner != owner || group.fleet.is_none()))?;
        let (from, count) = self.loose(owner).find(|&(_, count)| count >= SMALLEST_FLEET)?;
        let mut rivals = groups().filter(|group| group.owner != owner && !group.is_at_warp());
        let connected = state.connected_systems(from.at);
        let at = rivals.find_map(|rival| {
            self.free_beside(state, rival.at).filter(|_| state.connected_systems(rival.at) == connected)
        })?;
        drop(rivals);
        self.shift(from, Group { at, fleet: Some(fleet), ..from }, count);
        Some(())
    }

    fn loose(&self, owner: FactionId) -> impl Iterator<Item = (Group, u16)> {
        let groups = self.sectors.values().flat_map(Contents::groups);
        groups.filter(move |&(group, _)| group == Group::loose(owner, group.at))
    }

    fn free_beside(&self, state: &State, at: Sector) -> Option<Sector> {
        let is_free =
            |contents: &Contents| contents.system.is_none() && Census::of(contents) == Census::default();
        state.adjacent(at).into_iter().find(|next| self.sectors.get(next).is_some_and(is_free))
    }

    fn shift(&mut self, from: Group, to: Group, count: u16) {
        self.sectors.entry(from.at).and_modify(|it| it.set_count(from, it.count(from) - count));
        self.sectors.entry(to.at).and_modify(|it| it.set_count(to, it.count(to) + count));
    }
}

/// Whether it merely records what the camera or a check found on the table.
fn is_only_seen(step: &Step) -> bool {
    let is_check = step.facts.iter().any(|fact| matches!(fact.change, Change::Confirmed(_)));
    (step.cause == Cause::Camera || is_check) && step.facts.iter().all(|fact| fact.interjected)
}
