//! What things in a position are called.

use super::{Group, State, Value};
use crate::vocabulary::{Card, CardId, Deck, Drawn, LaneId, Sector, Side, words};

impl State {
    /// `Federation`, `Klingons`, `Borg`.
    pub fn side_name(&self, side: impl Into<Side>) -> &str {
        match side.into() {
            Side::Player(id) => self.catalogue.faction(id).map_or(id.as_str(), |faction| &faction.name),
            Side::Borg => "Borg",
            Side::Independent => "Independents",
        }
    }

    /// A Sector as case files write it: `Earth`, `Earth>Risa:2` or `Earth>#4:2`.
    pub fn sector_key(&self, at: Sector) -> String {
        let Sector::Lane(id, index) = at else { return at.into() };
        match self.lane(id) {
            Some(lane) => match lane.to {
                Some(to) => format!("{}>{to}:{index}", lane.from),
                None => format!("{}>#{}:{index}", lane.from, id.0),
            },
            None => at.into(),
        }
    }

    /// A Sector in words: `Earth`, or `Sector 2 from Earth towards Risa`. A lane is counted from where it was laid.
    pub fn sector_name(&self, at: impl Into<Sector>) -> String {
        let (id, index) = match at.into() {
            Sector::System(system) => return system.to_string(),
            Sector::Lane(id, index) => (id, index),
        };
        let Some(lane) = self.lane(id) else {
            let is_unmapped = Sector::Lane(id, index).is_unmapped();
            return if is_unmapped { "its Sector" } else { "a lane no longer on the map" }.to_owned();
        };
        match lane.to {
            Some(to) => format!("Sector {index} from {} towards {to}", lane.from),
            None => format!("Sector {index} of the open lane from {}", lane.from),
        }
    }

    pub fn lane_name(&self, id: LaneId) -> String {
        match self.lane(id) {
            Some(lane) => match lane.to {
                Some(to) => format!("the lane from {} to {to}", lane.from),
                None => format!("the open lane from {}", lane.from),
            },
            None => "a lane".to_owned(),
        }
    }

    pub fn card_name(&self, card: CardId) -> String {
        self.catalogue.card(card).map_or_else(|| card.to_string(), Card::title)
    }

    pub fn drawn_name(&self, deck: Deck, name: Drawn) -> String {
        if deck.holds_discs() { name.to_string() } else { self.card_name(name.card()) }
    }

    /// `3 Ships`, or `4 Ships of Battle Group (1B)`.
    pub fn ships_name(&self, group: Group, count: u16) -> String {
        let ships = words::count(count, "Ship");
        match self.fleet_card(group) {
            Some(fleet) => format!("{ships} of {}", fleet.title()),
            None => ships,
        }
    }

    pub fn value_name(&self, value: Value) -> String {
        match value {
            Value::Counter(faction, counter) => format!("{counter} of the {}", self.side_name(faction)),
            Value::Cards(faction) => format!("the cards of the {}", self.side_name(faction)),
            Value::BorgTech => "the Borg Tech that acts in the Borg's turn".to_owned(),
            Value::Map => "for new Systems and lanes".to_owned(),
            Value::Agreements => "the Trade Agreements".to_owned(),
            Value::Sector(at) => format!("the pieces in {}", self.sector_name(at)),
            Value::Ships(at) => format!("the number of Ships in {}", self.sector_name(at)),
            Value::Structures(at) => format!("the Structures in {}", self.sector_name(at)),
            Value::Tokens(at) => format!("the tokens and cards in {}", self.sector_name(at)),
        }
    }
}
