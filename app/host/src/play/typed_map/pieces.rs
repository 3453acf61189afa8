//! Lines that say what stands in one Sector.

use std::ops::RangeInclusive;

use viewscreen_engine::{FactionId, Group, MOST_ENGAGED_NODES, MOST_ENGAGED_SHIPS, Resources, Sector, Spire};
use viewscreen_engine::{Starbase, State, System};

use super::lanes::lane_between;
use super::terms::Term;
use super::{MapLine, MapLineError};
use crate::assist::Contents;

impl MapLine {
    /// What the line does not mention stays as it is.
    pub(super) fn fill(&mut self, state: &State, terms: &[Term]) -> Result<(), MapLineError> {
        let (at, pieces) = place(state, terms)?;
        at.system().into_iter().for_each(|system| self.lay_disc(state, system));
        let state = state.after(&self.changes);
        let mut filling = Filling { contents: Contents::of(&state, at), nodes: Resources::NONE, owner: None };
        let mut rest = &pieces[..];
        while !rest.is_empty() {
            rest = filling.take(rest)?;
        }
        self.changes.extend(filling.contents.changes(&state));
        self.reading.push(format!("{}: {}", state.sector_name(at), filling.contents.summary(&state)));
        Ok(())
    }
}

/// The Sector that a line names, and its other terms. `earth risa 1` is the lane's Sector next to Earth.
fn place(state: &State, terms: &[Term]) -> Result<(Sector, Vec<Term>), MapLineError> {
    let is_system = |term: &Term| matches!(term, Term::System(_));
    let (before, from_place) = terms.split_at(terms.iter().position(is_system).ok_or(MapLineError::NoPlace)?);
    let (at, after) = match *from_place {
        [Term::System(from), Term::System(to), Term::Number(steps), ref after @ ..] => {
            let (id, lane) = lane_between(state, from, to).ok_or(MapLineError::NoLane(from, to))?;
            let steps = u8::try_from(steps).ok().filter(|it| (1..=lane.sectors).contains(it));
            (
                Sector::Lane(id, lane.index_from(from, steps.ok_or(MapLineError::NoSector(lane.sectors))?)),
                after,
            )
        }
        [Term::System(system), ref after @ ..] => (system.into(), after),
        _ => return Err(MapLineError::NoPlace),
    };
    if after.iter().any(is_system) { Err(MapLineError::NoPlace) } else { Ok((at, [before, after].concat())) }
}

struct Filling {
    contents: Contents,
    /// Those that the line has named so far.
    nodes: Resources,
    /// The player last named.
    owner: Option<FactionId>,
}

impl Filling {
    /// Takes in one phrase, and gives the terms after it.
    fn take<'a>(&mut self, terms: &'a [Term]) -> Result<&'a [Term], MapLineError> {
        use Term::*;
        let used = match *terms {
            [Number(count), Player(owner), Ships, ..] | [Player(owner), Number(count), Ships, ..] => {
                self.ships(Some(owner), count).map(|()| 3)?
            }
            [Number(count), Player(owner), ..] => self.ships(Some(owner), count).map(|()| 2)?,
            [Player(owner), Ships, ..] => self.ships(Some(owner), 1).map(|()| 2)?,
            [Number(count), Ships, ..] => self.ships(None, count).map(|()| 2)?,
            [Ships, ..] => self.ships(None, 1).map(|()| 1)?,
            [Number(count), Nodes(nodes), ..] => self.nodes(nodes, count).map(|()| 2)?,
            [Nodes(nodes), ..] => self.nodes(nodes, 1).map(|()| 1)?,
            [Player(owner), ..] => {
                (self.planet()?.control, self.owner) = (Some(owner), Some(owner));
                1
            }
            [Number(count), Cube, ..] => {
                self.contents.has_cube = within(count, "Cubes in a Sector", 0..=1)? > 0;
                2
            }
            [Cube, ..] => {
                self.contents.has_cube = true;
                1
            }
            [Number(count), Starbase, ..] => self.starbase(count).map(|()| 2)?,
            [Starbase, ..] => self.starbase(1).map(|()| 1)?,
            [Spire, Number(nodes), ..] => self.spire(nodes).map(|()| 2)?,
            [Spire, ..] => self.spire(0).map(|()| 1)?,
            [Civilisation, Number(level), ..] | [Number(level), Civilisation, ..] => {
                self.planet()?.civilisation = within(level, "A Civilisation's level", 0..=4)? as u8;
                2
            }
            [Civilisation, ..] => {
                return Err(MapLineError::OutOfRange { what: "A Civilisation's level", least: 0, most: 4 });
            }
            [Empty, ..] => {
                self.empty();
                1
            }
            [Number(count), ..] => return Err(MapLineError::StrayNumber(count)),
            [System(_) | Remove, ..] | [] => return Err(MapLineError::NoPlace),
        };
        Ok(&terms[used..])
    }

    fn planet(&mut self) -> Result<&mut System, MapLineError> {
        self.contents.system.as_mut().filter(|it| it.is_planet()).ok_or(MapLineError::NoPlanet)
    }

    fn ships(&mut self, named: Option<FactionId>, count: u16) -> Result<(), MapLineError> {
        let owner = named.or(self.owner).or(self.contents.control()).ok_or(MapLineError::NoOwner)?;
        let count = within(count, "Ships", 0..=MOST_ENGAGED_SHIPS)?;
        self.contents.set_count(Group::loose(owner, self.contents.at), count);
        self.owner = Some(owner);
        Ok(())
    }

    fn nodes(&mut self, nodes: Resources, times: u16) -> Result<(), MapLineError> {
        let total = nodes.total().saturating_mul(times).saturating_add(self.nodes.total());
        within(total, "Nodes on a planet", 0..=MOST_ENGAGED_NODES)?;
        self.nodes = (0..times).fold(self.nodes, |all, _| all + nodes);
        self.planet()?.nodes = self.nodes;
        Ok(())
    }

    fn starbase(&mut self, count: u16) -> Result<(), MapLineError> {
        let (is_there, planet) = (within(count, "Starbases in a System", 0..=1)? > 0, self.planet()?);
        planet.starbase = is_there.then(|| planet.starbase.unwrap_or(Starbase { by: planet.control }));
        Ok(())
    }

    fn spire(&mut self, nodes: u16) -> Result<(), MapLineError> {
        let (nodes, planet) = (within(nodes, "Assimilation Nodes", 0..=3)? as u8, self.planet()?);
        planet.spire = Some(Spire { nodes, ..planet.spire.unwrap_or_default() });
        Ok(())
    }

    fn empty(&mut self) {
        let groups: Vec<Group> = self.contents.groups().map(|it| it.0).collect();
        groups.into_iter().for_each(|group| self.contents.set_count(group, 0));
        self.contents.has_cube = false;
        if let Some(it) = &mut self.contents.system {
            (it.control, it.nodes, it.starbase) = (None, Resources::NONE, None);
            (it.civilisation, it.spire) = (0, None);
        }
    }
}

fn within(count: u16, what: &'static str, range: RangeInclusive<u16>) -> Result<u16, MapLineError> {
    let error = MapLineError::OutOfRange { what, least: *range.start(), most: *range.end() };
    if range.contains(&count) { Ok(count) } else { Err(error) }
}
