//! From pieces counted to contents that can be recorded, keeping whatever the plastic does not show.

use viewscreen_engine::{CardKind, FactionId, FleetSide, Group, Layout, Resources, Starbase, State, System};

use super::Contents;
use super::census::{Census, Item};

/// A Fleet has at least this many Ships (12.1.5).
pub const SMALLEST_FLEET: u16 = 3;

/// Fleet markers that have left their Sectors. The next one to appear is most likely the nearest of them.
#[derive(Clone, Debug, Default)]
pub(super) struct Lifted(Vec<(Group, u16)>);

impl Lifted {
    /// Makes each of the contents hold just these pieces. Every Fleet is lifted before any is put down.
    pub(super) fn fit(&mut self, state: &State, sectors: &mut [(Contents, Census)]) {
        sectors.iter_mut().for_each(|(contents, census)| self.lift(contents, census));
        let is_fitted = |group: &Group| sectors.iter().any(|(contents, _)| contents.at == group.at);
        let elsewhere = state.groups().map(|(group, _)| group).filter(|group| !is_fitted(group));
        let here = sectors.iter().flat_map(|(contents, _)| contents.groups()).map(|(group, _)| group);
        let mut standing: Vec<_> = elsewhere.chain(here).filter(|group| group.fleet.is_some()).collect();
        let layout = state.layout();
        for (contents, census) in sectors {
            let mut census = census.clone();
            self.put_down(state, &layout, contents, &mut census, &mut standing);
            fit_ships(contents, &census);
            contents.has_cube = census.has(Item::Cube);
            contents.system.iter_mut().filter(|it| it.is_planet()).for_each(|it| fit_structures(it, &census));
        }
    }

    fn lift(&mut self, contents: &mut Contents, census: &Census) {
        for (group, count) in contents.clone().groups().filter(|(group, _)| group.fleet.is_some()) {
            let item = Item::Fleet { owner: group.owner, is_at_warp: group.is_at_warp() };
            if Census::of(contents).count(item) > census.count(item) {
                contents.set_count(group, 0);
                self.0.retain(|&(old, _)| !is_same_card(old, group));
                self.0.push((group, count));
            }
        }
    }

    fn put_down(
        &mut self,
        state: &State,
        layout: &Layout,
        contents: &mut Contents,
        census: &mut Census,
        standing: &mut Vec<Group>,
    ) {
        let before = Census::of(contents);
        for (item, count) in census.clone().items() {
            let Item::Fleet { owner, is_at_warp } = item else { continue };
            let loose = Item::Ship { owner, is_at_warp };
            let place = Group { warp: is_at_warp.into(), ..Group::loose(owner, contents.at) };
            for _ in before.count(item)..count {
                // Ships that have vanished from beside a new marker have gone onto its card.
                let joined = before.count(loose).saturating_sub(census.count(loose)).max(SMALLEST_FLEET);
                let new = || Some((free_side(state, owner, standing)?, joined));
                match self.take_nearest(layout, place, standing).or_else(new) {
                    Some((side, size)) => {
                        let fleet = Group { fleet: Some(side), ..place };
                        contents.set_count(fleet, size);
                        standing.push(fleet);
                    }
                    // The record has every card elsewhere, and the Sector must not seem empty.
                    None => census.add(loose, SMALLEST_FLEET),
                }
            }
        }
    }

    fn take_nearest(
        &mut self,
        layout: &Layout,
        place: Group,
        standing: &[Group],
    ) -> Option<(FleetSide, u16)> {
        self.0.retain(|&(old, _)| !standing.iter().any(|&other| is_same_card(old, other)));
        let apart_mm = |old: Group| {
            let ends = layout.sector_mm(old.at).zip(layout.sector_mm(place.at));
            ends.map_or(u32::MAX, |(from, to)| from.distance_mm(to) as u32)
        };
        let own = self.0.iter().enumerate().filter(|(_, (old, _))| old.owner == place.owner);
        let (index, _) = own.min_by_key(|(_, (old, _))| apart_mm(*old))?;
        let (old, size) = self.0.remove(index);
        Some((old.fleet?, size))
    }
}

pub(super) fn is_same_card(one: Group, other: Group) -> bool {
    let sides = one.fleet.zip(other.fleet).filter(|_| one.owner == other.owner);
    sides.is_some_and(|(one, other)| one.card_number() == other.card_number())
}

fn free_side(state: &State, owner: FactionId, standing: &[Group]) -> Option<FleetSide> {
    let is_free = |side: &FleetSide| {
        let mut own = standing.iter().filter(|group| group.owner == owner).filter_map(|group| group.fleet);
        own.all(|other| other.card_number() != side.card_number())
    };
    state.catalogue().cards_of(owner, CardKind::Fleet).filter_map(|card| card.side).find(is_free)
}

/// Loose Ships. Those at Warp keep their tokens, and a new one has the single token of 8.2.1.
fn fit_ships(contents: &mut Contents, census: &Census) {
    let before = Census::of(contents);
    for item in before.differences(census) {
        let Item::Ship { owner, is_at_warp } = item else { continue };
        let mut wanted = census.count(item);
        let is_such = |it: Group| (it.owner, it.fleet, it.is_at_warp()) == (owner, None, is_at_warp);
        for (group, count) in contents.clone().groups().filter(|&(group, _)| is_such(group)) {
            contents.set_count(group, count.min(wanted));
            wanted = wanted.saturating_sub(count);
        }
        let new = Group { warp: is_at_warp.into(), ..Group::loose(owner, contents.at) };
        contents.set_count(new, contents.count(new) + wanted);
    }
}

fn fit_structures(system: &mut System, census: &Census) {
    let had_ruler = system.control.is_some() || system.spire.is_some();
    system.spire = census.has(Item::Spire).then(|| system.spire.unwrap_or_default());
    let control = system.control.filter(|&owner| census.has(Item::ControlNode(owner)));
    system.control = control.or(census.controllers().next()).filter(|_| system.spire.is_none());
    system.nodes = census.nodes();
    system.starbase =
        census.has(Item::Starbase).then(|| system.starbase.unwrap_or(Starbase { by: system.control }));
    // A Civilisation's tokens come off when its System is taken.
    if !had_ruler && (system.control.is_some() || system.spire.is_some()) {
        (system.civilisation, system.tokens) = (0, Resources::NONE);
    }
}
