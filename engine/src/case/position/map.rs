//! A case's Systems, lanes, Ships and Cubes.

use std::collections::BTreeSet;

use toml::{Spanned, Value};

use super::Builder;
use crate::case::file::{Name, ShipsEntry, SystemEntry};
use crate::case::names::{Found, split_sector};
use crate::case::steps::places_named;
use crate::chapters::dominion;
use crate::state::{BorgCounter, Change, Feature, Group, Lane, Spire, Starbase, State};
use crate::vocabulary::{DiscKind, LaneId, Resources, SystemId, TypedError, loose};

const MOST_LANES: usize = 500;
const HIGHEST_LANE_NUMBER: u16 = 30_000;

impl Builder<'_> {
    /// Those listed, then the Home Systems, then any other that is named.
    pub(super) fn place_systems(&mut self) -> Found<()> {
        self.file.systems.iter().try_for_each(|system| self.place_listed(system))?;
        for (faction, home) in self.state.players.iter().map(|it| (it.faction, it.home)).collect::<Vec<_>>() {
            if self.is_set_up() && self.place_bare(home) && self.state.is_playing(faction) {
                self.add(Change::SystemSet { system: home, feature: Feature::Control(Some(faction)) });
                self.add(Change::SystemSet {
                    system: home,
                    feature: Feature::Nodes(Resources::new(1, 1, 1)),
                });
            }
        }
        let file = self.file;
        let lane_ends = file.lanes.iter().flat_map(|lane| [&lane.0, &lane.1]);
        let open_ends = file.open_lanes.iter().filter_map(|lane| lane.get_ref().from.as_ref());
        let ships = file.ships.iter().filter_map(|ships| ships.get_ref().at.as_ref());
        for name in lane_ends.chain(open_ends).chain(ships).chain(&file.borg.cubes) {
            self.systems_in(name)?.into_iter().for_each(|system| _ = self.place_bare(system));
        }
        let to_draw =
            file.draws.values().flatten().filter_map(|name| self.names.system(&self.state, name).ok());
        let to_come: BTreeSet<SystemId> =
            to_draw.chain(self.state.players.iter().map(|it| it.home)).collect();
        for name in file.steps.iter().flat_map(places_named) {
            self.systems_in(&name)?
                .into_iter()
                .filter(|it| !to_come.contains(it))
                .for_each(|it| _ = self.place_bare(it));
        }
        Ok(())
    }

    fn systems_in(&self, sector: &Name) -> Found<Vec<SystemId>> {
        let (from, rest) = split_sector(sector.get_ref());
        let to = rest.map(|(end, _)| end.trim()).filter(|end| !end.starts_with('#'));
        let find = |name: &str| self.names.system(&self.state, &Spanned::new(sector.span(), name.to_owned()));
        std::iter::once(from).chain(to).map(find).collect()
    }

    /// False if it is on the map already.
    fn place_bare(&mut self, system: SystemId) -> bool {
        let is_new = !self.state.is_on_map(system);
        if is_new {
            self.add(Change::SystemPlaced { system, mm: None });
            if starts_fixed(&self.state, system) {
                self.add(Change::SystemSet { system, feature: Feature::Anchored(true) });
            }
        }
        is_new
    }

    fn place_listed(&mut self, spanned: &Spanned<SystemEntry>) -> Found<()> {
        let entry = spanned.get_ref();
        let system = self.names.system(&self.state, self.names.required(spanned, "name", &entry.name)?)?;
        self.add_checked(spanned, Change::SystemPlaced { system, mm: entry.mm.map(|mm| mm.0) })?;
        self.names.need(
            entry.spire.is_none_or(|nodes| nodes <= 3),
            spanned.span(),
            "`spire` is from 0 to 3",
        )?;
        self.names.need(entry.civilisation <= 4, spanned.span(), "`civilisation` is from 1 to 4")?;
        self.names.need(entry.nodes.total() <= 99, spanned.span(), "`nodes` holds at most 99 letters")?;
        let player = |name: &Option<Name>| {
            let named = name.as_ref().filter(|name| !["", "none"].contains(&loose(name.get_ref()).as_str()));
            named.map(|name| self.names.player(&self.state, name)).transpose()
        };
        let control = player(&entry.control)?;
        let by = if entry.starbase_by.is_some() { player(&entry.starbase_by)? } else { control };
        let nodes = entry.spire.or(entry.spire_cube.then_some(3));
        let printed = self.state.disc_at(system).and_then(dominion::printed_ratings);
        let mut features = vec![
            Feature::Control(control),
            Feature::Nodes(entry.nodes),
            Feature::Starbase((entry.starbase || entry.starbase_by.is_some()).then_some(Starbase { by })),
            Feature::Civilisation(entry.civilisation),
            Feature::Tokens(entry.tokens),
            Feature::Spire(nodes.map(|nodes| Spire { nodes, cube: entry.spire_cube })),
            Feature::Card(
                entry.card.as_ref().map(|card| self.names.card(&self.state, card, None)).transpose()?,
            ),
            Feature::Unexplored(entry.unexplored),
            Feature::Anchored(entry.fixed.unwrap_or_else(|| starts_fixed(&self.state, system))),
            Feature::Ratings(entry.ratings.or(printed.filter(|_| entry.civilisation > 0))),
        ];
        for (owner, &count) in &entry.agents {
            features.push(Feature::Agents(self.names.player(&self.state, owner)?, count));
        }
        features.retain(|&feature| self.state.system(system).is_some_and(|it| !it.has(feature)));
        features.into_iter().for_each(|feature| self.add(Change::SystemSet { system, feature }));
        Ok(())
    }

    pub(super) fn lay_lanes(&mut self) -> Found<()> {
        if self.file.lanes.len() + self.file.open_lanes.len() > MOST_LANES {
            return Err(TypedError::new(format!("a map holds at most {MOST_LANES} lanes")));
        }
        let mut ids = self.lane_ids()?.into_iter();
        for ((from, to, sectors), id) in self.file.lanes.iter().zip(&mut ids) {
            let (from, to) = (self.names.system(&self.state, from)?, self.names.system(&self.state, to)?);
            let lane = Lane { from, to: Some(to), sectors: *sectors.get_ref(), degrees: 0 };
            self.add_checked(sectors, Change::LaneSet { id, lane })?;
        }
        for (spanned, id) in self.file.open_lanes.iter().zip(ids) {
            let entry = spanned.get_ref();
            let from = self.names.system(&self.state, self.names.required(spanned, "from", &entry.from)?)?;
            let degrees = entry.degrees.round().rem_euclid(360.0) as i16;
            self.add_checked(
                spanned,
                Change::LaneSet { id, lane: Lane { from, to: None, sectors: entry.sectors, degrees } },
            )?;
            let key =
                entry.id.as_ref().map(|id: &Value| id.as_str().map_or_else(|| id.to_string(), str::to_owned));
            self.names.open_lanes.extend(key.map(|key| (id, key.trim_start_matches('#').to_owned())));
        }
        self.skip_removed_lanes();
        Ok(())
    }

    /// For `lanes`, then `open_lanes`.
    fn lane_ids(&self) -> Found<Vec<LaneId>> {
        let (numbers, count) = (&self.file.lane_numbers, self.file.lanes.len() + self.file.open_lanes.len());
        let distinct: BTreeSet<u16> =
            numbers.iter().copied().filter(|it| (1..=HIGHEST_LANE_NUMBER).contains(it)).collect();
        if self.file.lanes_laid > HIGHEST_LANE_NUMBER || distinct.len() != numbers.len() {
            let message = format!(
                "`lane_numbers` differ from one another, and go from 1 to {HIGHEST_LANE_NUMBER}, as `lanes_laid` does"
            );
            return Err(TypedError::new(message));
        }
        if !numbers.is_empty() && numbers.len() != count {
            return Err(TypedError::new(
                "`lane_numbers` must have a number for each lane and open lane, or be left out",
            ));
        }
        Ok(if numbers.is_empty() {
            (1..).map(LaneId).take(count).collect()
        } else {
            numbers.iter().copied().map(LaneId).collect()
        })
    }

    /// A lane's number is never used again, so the last one laid is laid and taken away once more.
    fn skip_removed_lanes(&mut self) {
        let (id, from) = (LaneId(self.file.lanes_laid), self.state.systems.keys().next().copied());
        if let Some(from) = from.filter(|_| id.0 > self.state.lanes_laid) {
            self.add(Change::LaneSet { id, lane: Lane { from, to: None, sectors: 2, degrees: 0 } });
            self.add(Change::LaneRemoved { id });
        }
    }

    pub(super) fn place_ships(&mut self, spanned: &Spanned<ShipsEntry>) -> Found<()> {
        let entry = spanned.get_ref();
        let owner = self.names.player(&self.state, self.names.required(spanned, "owner", &entry.owner)?)?;
        let at = self.names.sector(&self.state, self.names.required(spanned, "at", &entry.at)?)?;
        let fleet =
            entry.fleet.as_ref().map(|side| self.names.fleet(&self.state, owner, side)).transpose()?;
        let group = Group { at, owner, fleet, warp: entry.warp };
        self.add_checked(spanned, Change::ShipsPlaced { group, count: entry.count.unwrap_or(1) })
    }

    pub(super) fn place_borg(&mut self) -> Found<()> {
        let borg = &self.file.borg;
        for cube in &borg.cubes {
            self.add_checked(cube, Change::CubePlaced { at: self.names.sector(&self.state, cube)? })?;
        }
        for cube in &borg.activated {
            self.add(Change::CubeActivated { at: self.names.sector(&self.state, cube)? });
        }
        let counters = [
            (BorgCounter::Reshuffles, borg.reshuffles),
            (BorgCounter::Generation, borg.generation),
            (BorgCounter::Delay, borg.delay),
        ];
        counters
            .into_iter()
            .filter(|it| it.1 > 0)
            .for_each(|(counter, to)| self.add(Change::BorgCounted { counter, to }));
        Ok(())
    }
}

/// What a case takes for granted: Home Systems and the Hub began the game on the map.
pub(in crate::case) fn starts_fixed(state: &State, system: SystemId) -> bool {
    state.home_owner(system).is_some() || state.disc_at(system).is_some_and(|disc| disc.kind == DiscKind::Hub)
}
