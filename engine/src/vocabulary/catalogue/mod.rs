//! Every Faction, card and disc that a game knows.

pub(super) mod card;
pub(super) mod disc;
pub(super) mod faction;
mod pack;
mod spelling;
#[cfg(test)]
mod tests;

use std::sync::{Arc, LazyLock};

use pack::{Component, Entries};
use rustc_hash::FxHashMap;

use super::{
    Card, CardId, CardKind, Disc, Faction, FactionId, FleetSide, SystemId, TypedError, loose, typed,
};

macro_rules! assets {
    ($($path:literal),* $(,)?) => { [$(($path, include_str!(concat!("../../../../assets/", $path)))),*] };
}

const BUILT_IN: &[(&str, &str)] = &assets![
    "discs.toml",
    "exploration.toml",
    "borg.toml",
    "factions/federation.toml",
    "factions/klingon.toml",
    "factions/romulan.toml",
    "factions/cardassian.toml",
    "factions/ferengi.toml",
    "factions/andorian.toml",
    "factions/vulcan.toml",
    "factions/orion.toml",
    "factions/terran.toml",
    "factions/dominion.toml",
    "factions/breen.toml",
    "dominion.toml",
];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Catalogue {
    factions: Vec<Faction>,
    discs: Vec<Arc<Disc>>,
    cards: Vec<Card>,
    card_index: FxHashMap<CardId, usize>,
    fleet_index: FxHashMap<(FactionId, FleetSide), usize>,
    by_faction: FxHashMap<(FactionId, CardKind), Vec<usize>>,
    entries: Entries,
    /// The text of each pack that it holds.
    pub(crate) packs: Vec<String>,
}

impl Catalogue {
    /// The components that ship with the app.
    pub fn built_in() -> Arc<Self> {
        static CATALOGUE: LazyLock<Arc<Catalogue>> = LazyLock::new(|| Catalogue::of_assets(BUILT_IN));
        Arc::clone(&CATALOGUE)
    }

    /// Their discs alone, which are a tenth as much to read.
    pub fn built_in_discs() -> Arc<Self> {
        Self::of_assets(&assets!["discs.toml", "dominion.toml"])
    }

    #[expect(clippy::panic, reason = "the assets are fixed at build time, and every test loads them")]
    fn of_assets(assets: &[(&str, &str)]) -> Arc<Self> {
        let mut entries = Entries::default();
        for (path, text) in assets {
            let sections = text.parse().map_err(|error: toml::de::Error| TypedError::new(error.message()));
            sections
                .and_then(|it| entries.merge_sections(it))
                .unwrap_or_else(|error| panic!("assets/{path}: {error}"));
        }
        Arc::new(Self::from_entries(entries))
    }

    /// This catalogue with a pack's additions and corrections: all of them, or none.
    pub fn with_pack(&self, text: &str) -> Result<Self, TypedError> {
        let (tidied, mut entries) = (typed::tidy(text)?, self.entries.clone());
        entries.merge(&tidied)?;
        let packs: Vec<String> = self.packs.iter().cloned().chain([text.to_owned()]).collect();
        let catalogue = Self { packs, ..Self::from_entries(entries) };
        pack::check(&catalogue, &tidied)?;
        Ok(catalogue)
    }

    /// Whether two packs both have an entry for some component.
    pub fn do_packs_overlap(one: &str, other: &str) -> bool {
        !pack::identities(one).is_disjoint(&pack::identities(other))
    }

    fn from_entries(entries: Entries) -> Self {
        let mut catalogue = Self::default();
        for component in entries.components() {
            match component {
                Component::Faction(faction) => catalogue.factions.push(faction.clone()),
                Component::Disc(disc) => catalogue.discs.push(Arc::clone(disc)),
                Component::Card(card) => catalogue.add_card(Card::clone(card)),
            }
        }
        let at_home = |faction: &Faction| {
            let home = catalogue.find_disc(faction.home.as_str()).map_or(faction.home, |disc| disc.name);
            Faction { home, ..faction.clone() }
        };
        Self { entries, factions: catalogue.factions.iter().map(at_home).collect(), ..catalogue }
    }

    fn add_card(&mut self, card: Card) {
        let index = self.cards.len();
        self.card_index.insert(card.id, index);
        if let Some(faction) = card.faction {
            self.by_faction.entry((faction, card.kind)).or_default().push(index);
            let side = card.side.filter(|_| card.kind == CardKind::Fleet);
            self.fleet_index.extend(side.map(|side| ((faction, side), index)));
        }
        self.cards.push(card);
    }

    pub fn factions(&self) -> &[Faction] {
        &self.factions
    }

    pub fn faction(&self, id: FactionId) -> Option<&Faction> {
        self.factions.iter().find(|faction| faction.id == id)
    }

    pub fn discs(&self) -> impl Iterator<Item = &Disc> {
        self.discs.iter().map(Arc::as_ref)
    }

    pub fn disc(&self, name: SystemId) -> Option<&Disc> {
        self.discs().find(|disc| disc.name == name)
    }

    pub fn disc_with_marker(&self, marker: u8) -> Option<&Disc> {
        self.discs().find(|disc| disc.marker == Some(marker))
    }

    /// The disc of that name, or a blank one, so that a game always opens.
    pub(crate) fn shared_disc(&self, name: SystemId) -> Arc<Disc> {
        let known = self.discs.iter().find(|disc| disc.name == name).cloned();
        known.unwrap_or_else(|| Arc::new(Disc { name, ..Disc::default() }))
    }

    pub fn cards(&self) -> &[Card] {
        &self.cards
    }

    pub fn card(&self, id: CardId) -> Option<&Card> {
        self.cards.get(*self.card_index.get(&id)?)
    }

    pub fn cards_of(&self, faction: FactionId, kind: CardKind) -> impl Iterator<Item = &Card> {
        self.by_faction.get(&(faction, kind)).into_iter().flatten().filter_map(|&index| self.cards.get(index))
    }

    pub fn special_rules(&self, faction: FactionId) -> impl Iterator<Item = &Card> {
        self.cards_of(faction, CardKind::SpecialRule)
    }

    pub fn fleet(&self, faction: FactionId, side: FleetSide) -> Option<&Card> {
        self.cards.get(*self.fleet_index.get(&(faction, side))?)
    }

    /// The Faction that someone means by `typed`.
    pub fn find_faction(&self, typed: &str) -> Option<&Faction> {
        let key = loose(typed);
        self.factions.iter().find(|it| answers_to(&key, &[it.id.as_str(), &it.name], &it.aliases))
    }

    /// The disc that someone means by `typed`.
    pub fn find_disc(&self, typed: &str) -> Option<&Disc> {
        let key = loose(typed);
        self.discs().find(|disc| answers_to(&key, &[disc.name.as_str()], &disc.aliases))
    }

    /// Every card that someone could mean by `typed`, exact titles first.
    pub fn find_cards(&self, typed: &str) -> Vec<&Card> {
        let key = loose(typed);
        let (mut exact, namesakes): (Vec<&Card>, Vec<&Card>) = self
            .cards
            .iter()
            .filter(|card| answers_to(&key, &[card.id.as_str(), &card.name, &card.title()], &card.aliases))
            .partition(|card| loose(&card.title()) == key);
        exact.extend(namesakes);
        exact
    }
}

fn answers_to(key: &str, names: &[&str], aliases: &[String]) -> bool {
    names.iter().copied().chain(aliases.iter().map(String::as_str)).any(|name| loose(name) == key)
}
