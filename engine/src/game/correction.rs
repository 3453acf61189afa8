//! What a correction or a typed draw must satisfy: not the rules, only that it names real things.

use crate::state::{Change, Feature, Group, MOST_SHIPS, State};
use crate::vocabulary::{CardKind, Deck, Drawn, FactionId, Sector, need};

impl State {
    pub(crate) fn check_corrections(&self, changes: &[Change]) -> Result<(), String> {
        let mut state = self.clone();
        for change in changes {
            state.check_correction(change)?;
            state.apply(change);
        }
        Ok(())
    }

    pub(crate) fn check_correction(&self, change: &Change) -> Result<(), String> {
        match *change {
            Change::PackAdded { ref name, ref text } => {
                self.catalogue.with_pack(text).map(drop).map_err(|error| format!("{name}: {error}"))
            }
            Change::Gained { player, .. }
            | Change::Spent { player, .. }
            | Change::Counted { player, .. }
            | Change::Tallied { player, .. } => self.check_seated(player),
            Change::SystemSet {
                system,
                feature: Feature::Control(Some(player)) | Feature::Agents(player, _),
            } => self.check_seated(player).and(self.check_on_map(system.into())),
            Change::CardHeld { player, card, .. } => {
                self.check_seated(player)?;
                need(self.catalogue.card(card).is_some(), format!("there is no card called {card}"))
            }
            Change::AgreementHeld(it) => {
                self.check_seated(it.from).and(self.check_seated(it.holder))?;
                need(it.from != it.holder, "nobody holds their own Trade Agreement")?;
                need((1..=3).contains(&it.card), "a Faction's Trade Agreements are cards 1 to 3")
            }
            Change::SystemPlaced { system, .. } => self.check_draw(Deck::Discs, system.into()),
            Change::SystemMoved { system, .. }
            | Change::SystemSet { system, .. }
            | Change::SystemRemoved { system } => self.check_on_map(system.into()),
            Change::LaneSet { lane, .. } => {
                std::iter::once(lane.from)
                    .chain(lane.to)
                    .try_for_each(|end| self.check_on_map(end.into()))?;
                need(lane.to != Some(lane.from), "a lane joins two different Systems")?;
                need((2..=4).contains(&lane.sectors), "a lane has 2, 3 or 4 Sectors")
            }
            Change::ShipsPlaced { group, count } | Change::ShipsMoved { to: group, count, .. } => {
                self.check_ships(group, count)
            }
            Change::CubePlaced { at } | Change::CubeMoved { to: at, .. } => {
                self.check_on_map(at)?;
                need(!self.has_cube(at), format!("{} already holds a Cube", self.sector_name(at)))
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn check_draw(&self, deck: Deck, name: Drawn) -> Result<(), String> {
        let kind = match deck {
            Deck::Discs | Deck::GammaDiscs => {
                need(
                    self.catalogue.disc(name.system()).is_some(),
                    format!("there is no disc called {name}"),
                )?;
                return need(!self.is_on_map(name.system()), format!("{name} is already on the map"));
            }
            Deck::Exploration => CardKind::Exploration,
            Deck::Borg => CardKind::BorgCommand,
            Deck::Tech => CardKind::BorgTech,
            Deck::Advancements => CardKind::Advancement,
            Deck::Agendas => CardKind::Agenda,
            Deck::TurnOrder => return Ok(()),
        };
        let is_of_deck = self.catalogue.card(name.card()).is_some_and(|card| card.kind == kind);
        need(is_of_deck, format!("{name} is not among the {deck}"))
    }

    fn check_seated(&self, faction: FactionId) -> Result<(), String> {
        need(self.player(faction).is_some(), format!("the {} are not in this game", self.side_name(faction)))
    }

    fn check_on_map(&self, at: Sector) -> Result<(), String> {
        need(self.is_on_map(at), format!("{} is not on the map", self.sector_key(at)))
    }

    fn check_ships(&self, group: Group, count: u16) -> Result<(), String> {
        self.check_seated(group.owner).and(self.check_on_map(group.at))?;
        need(count <= MOST_SHIPS, format!("one place holds at most {MOST_SHIPS} of a player's Ships"))?;
        match group.fleet {
            Some(side) if self.fleet_card(group).is_none() => {
                Err(format!("the {} have no Fleet card {side}", self.side_name(group.owner)))
            }
            _ => Ok(()),
        }
    }
}
