//! Applying a change. No rule runs here, so a later rule fix never rewrites an old game.
//!
//! A change that names something absent does nothing: a file is never a reason to panic.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{
    Change, Counter, Group, Holding, Lane, Player, Stage, State, Status, System, Tally, Until, Value,
};
use crate::vocabulary::{CardId, FactionId, LaneId, Resource, Resources, Sector, SystemId};

/// No group grows past this, which keeps every roll of dice bounded.
pub(crate) const MOST_SHIPS: u16 = 999;

impl State {
    /// The position that these changes would lead to.
    pub fn after(&self, changes: &[Change]) -> Self {
        let mut after = self.clone();
        changes.iter().for_each(|change| after.apply(change));
        after
    }

    pub(crate) fn apply(&mut self, change: &Change) {
        match *change {
            Change::Configured(ref config) => self.config.clone_from(config),
            Change::PackAdded { ref text, .. } => self.add_pack(text),
            Change::Seated { player, ref name, home } => self.seat(player, name, home),
            Change::Reseated(ref order) => {
                self.players.sort_by_key(|it| order.iter().position(|&seat| seat == it.faction))
            }
            Change::HomeMoved { player, home } => self.with_player(player, |it| it.home = home),
            Change::StatusSet { player, status } => self.with_player(player, |it| it.status = status),
            Change::Gained { player, resources } => self.add_resources(player, resources, 1),
            Change::Spent { player, resources } => self.add_resources(player, resources, -1),
            Change::Counted { player, counter, by } => self.count(player, counter, by),
            Change::Tallied { player, tally, by } => self.with_player(player, |it| {
                let old: i32 = it.tallies.remove(&tally).unwrap_or(0).into();
                let new = old.saturating_add(by).clamp(0, Tally::MOST.into()) as u16;
                it.tallies.extend((new > 0).then_some((tally, new)));
            }),
            Change::CardHeld { player, card, holding } => self.hold(player, card, holding),
            Change::StandingSet { player, card, standing } => self.with_player(player, |it| {
                it.standing.insert(card, standing);
            }),
            Change::AgreementHeld(agreement) => {
                self.agreements.retain(|it| {
                    it.from != agreement.from || (it.card != agreement.card && it.holder != agreement.holder)
                });
                self.agreements.push(agreement);
            }
            Change::AgreementReturned { from, holder } => {
                self.agreements.retain(|it| (it.from, it.holder) != (from, holder))
            }

            Change::SystemPlaced { system, mm } => {
                self.systems
                    .get_or_insert_with(system, || System::bare(self.catalogue.shared_disc(system), mm));
            }
            Change::SystemMoved { system, mm } => self.with_system(system, |it| it.mm = Some(mm)),
            Change::SystemSet { system, feature } => self.with_system(system, |it| it.set(feature)),
            Change::SystemRemoved { system } => self.remove_system(system),
            Change::LaneSet { id, lane } => self.set_lane(id, lane),
            Change::LaneRemoved { id } => self.remove_lane(id),

            Change::ShipsPlaced { group, count } => self.add_ships(group, count),
            Change::ShipsMoved { from, to, count } => {
                let moved = self.take_ships(from, count);
                self.add_ships(to, moved);
            }
            Change::ShipsRemoved { group, count } => _ = self.take_ships(group, count),
            Change::CubePlaced { at } => self.add_cube(at, false),
            Change::CubeMoved { from, to } => {
                if let Some(activated) = self.cubes.remove(&from) {
                    self.add_cube(to, activated);
                }
            }
            Change::CubeRemoved { at } => drop(self.cubes.remove(&at)),
            Change::CubeActivated { at } => {
                _ = self.cubes.entry(at).and_modify(|activated| *activated = true)
            }
            Change::BorgCounted { counter, to } => drop(self.borg_counters.insert(counter, to)),

            Change::Drew { deck, name } => self.piles.entry(deck).or_default().draw(name),
            Change::PutUnderneath { deck, name } => {
                let pile = self.piles.entry(deck).or_default();
                pile.mix_in(name);
                pile.out.push(name);
                pile.underneath.push(name);
            }
            Change::MixedIn { deck, name } => self.piles.entry(deck).or_default().mix_in(name),
            Change::Reshuffled { deck } => drop(self.piles.remove(&deck)),

            Change::RoundBegan { round } => {
                self.round = round;
                self.marks.retain(|_, (_, until)| *until == Until::Removed);
            }
            Change::StageReached(stage) => self.stage = stage,
            Change::TurnEnded => {
                self.marks.retain(|_, (_, until)| *until != Until::TurnEnds);
                self.cubes.values_mut().for_each(|activated| *activated = false);
            }
            Change::TurnCardsSet(ref cards) => self.turn_cards.clone_from(cards),
            Change::Marked { mark, count: 0, .. } => drop(self.marks.remove(&mark)),
            Change::Marked { mark, count, until } => drop(self.marks.insert(mark, (count, until))),
            Change::GameEnded { ref winners, .. } => {
                self.winners.clone_from(winners);
                self.stage = Stage::Over;
            }

            Change::Doubted(ref values) => self.knowledge.unknown.extend(values),
            Change::Confirmed(ref values) => self.knowledge.unknown.retain(|value| !values.contains(value)),
            Change::Answered { .. } | Change::Rolled { .. } | Change::Noted { .. } => {}
        }
    }

    fn add_pack(&mut self, text: &str) {
        if let Ok(catalogue) = self.catalogue.with_pack(text) {
            self.systems.values_mut().for_each(|system| system.disc = catalogue.shared_disc(system.id));
            self.catalogue = Arc::new(catalogue);
        }
    }

    fn seat(&mut self, faction: FactionId, name: &str, home: SystemId) {
        if self.player(faction).is_none() {
            let (counters, cards, standing) = (BTreeMap::new(), Vec::new(), BTreeMap::new());
            let status = Status::Playing;
            self.players.push(Player {
                faction,
                name: String::new(),
                home,
                status,
                counters,
                cards,
                standing,
                tallies: BTreeMap::new(),
            });
        }
        self.with_player(faction, |player| name.clone_into(&mut player.name));
    }

    fn with_player(&mut self, faction: FactionId, edit: impl FnOnce(&mut Player)) {
        if let Some(player) = self.players.iter_mut().find(|player| player.faction == faction) {
            edit(player);
        }
    }

    fn with_system(&mut self, system: SystemId, edit: impl FnOnce(&mut System)) {
        if let Some(system) = self.systems.get_mut(&system) {
            edit(system);
        }
    }

    fn add_resources(&mut self, faction: FactionId, resources: Resources, sign: i32) {
        for kind in Resource::ALL {
            self.count(faction, kind.into(), sign * i32::from(resources[kind]));
        }
    }

    fn count(&mut self, faction: FactionId, counter: Counter, by: i32) {
        self.with_player(faction, |player| {
            let old: i32 = player.counters.remove(&counter).unwrap_or(0).into();
            let new = old.saturating_add(by).clamp(0, counter.most().into()) as u16;
            if new > 0 {
                player.counters.insert(counter, new);
            }
        });
    }

    fn hold(&mut self, faction: FactionId, card: CardId, holding: Option<Holding>) {
        self.with_player(faction, |player| {
            match (player.cards.iter().position(|held| held.0 == card), holding) {
                // A hand can hold several copies of a card.
                (None, Some(holding)) | (Some(_), Some(holding @ Holding::Secret)) => {
                    player.cards.push((card, holding))
                }
                (Some(index), Some(holding)) => player.cards[index].1 = holding,
                (Some(index), None) => drop(player.cards.remove(index)),
                (None, None) => {}
            }
        });
    }

    fn add_ships(&mut self, group: Group, count: u16) {
        if count > 0 && self.is_on_map(group.at) {
            let held = self.ships.get_or_insert_with(group, || 0);
            *held = held.saturating_add(count).min(MOST_SHIPS);
        }
    }

    fn take_ships(&mut self, group: Group, count: u16) -> u16 {
        let held = self.ships.remove(&group).unwrap_or(0);
        self.add_ships(group, held.saturating_sub(count));
        held.min(count)
    }

    fn add_cube(&mut self, at: Sector, activated: bool) {
        if self.is_on_map(at) {
            self.cubes.insert(at, activated);
        }
    }

    fn set_lane(&mut self, id: LaneId, lane: Lane) {
        if self.is_on_map(lane.from) && lane.to.is_none_or(|to| to != lane.from && self.is_on_map(to)) {
            self.lanes_laid = self.lanes_laid.max(id.0);
            let sectors = lane.sectors.clamp(2, 4);
            self.lanes.insert(id, Lane { sectors, ..lane });
            self.relocate(|at| match at {
                Sector::Lane(lane, index) if lane == id => Some(Sector::Lane(id, index.min(sectors))),
                other => Some(other),
            });
        }
    }

    fn remove_lane(&mut self, id: LaneId) {
        self.lanes.remove(&id);
        self.relocate(|at| (at.lane() != Some(id)).then_some(at));
    }

    /// Lanes that led to it become open lanes of the System at their other end.
    fn remove_system(&mut self, system: SystemId) {
        let attached: Vec<(LaneId, Lane)> = self.lanes_at(system).map(|(id, lane)| (id, *lane)).collect();
        for (id, lane) in attached {
            let Some(from) = lane.other_end(system) else {
                self.remove_lane(id);
                continue;
            };
            let degrees =
                self.system_mm(from).zip(self.system_mm(system)).map_or(0, |(a, b)| a.degrees_to(b));
            self.lanes.insert(id, Lane { from, to: None, degrees, ..lane });
            self.relocate(|at| match at {
                Sector::Lane(other, index) if other == id => {
                    Some(Sector::Lane(id, lane.index_from(from, index)))
                }
                other => Some(other),
            });
        }
        self.systems.remove(&system);
        self.marks.retain(|mark, _| mark.system != Some(system));
        self.relocate(|at| (at != system.into()).then_some(at));
    }

    /// Moves or drops whatever is kept by Sector, after the map has changed under it.
    fn relocate(&mut self, to: impl Fn(Sector) -> Option<Sector>) {
        for (&group, &count) in std::mem::take(&mut self.ships).iter() {
            if let Some(at) = to(group.at) {
                self.add_ships(Group { at, ..group }, count);
            }
        }
        self.cubes = self.cubes.iter().filter_map(|(at, activated)| Some((to(*at)?, *activated))).collect();
        let moved = |value: Value| value.sector().map_or(Some(value), |at| Some(value.moved_to(to(at)?)));
        self.knowledge.unknown = self.unknown().filter_map(moved).collect();
    }
}
