//! Finding what the names in a case file mean.

use std::collections::BTreeMap;
use std::ops::Range;

use toml::Spanned;

use super::file::Name;
use crate::state::State;
use crate::vocabulary::{
    Card, CardId, CardKind, Deck, Drawn, FactionId, FleetSide, LaneId, Sector, Side, SystemId, TypedError,
    loose, unknown,
};

pub(super) type Found<T> = Result<T, TypedError>;

pub(super) const DECK_KEYS: [(&str, Deck); 7] = [
    ("discs", Deck::Discs),
    ("gamma", Deck::GammaDiscs),
    ("exploration", Deck::Exploration),
    ("borg", Deck::Borg),
    ("tech", Deck::Tech),
    ("advancements", Deck::Advancements),
    ("agendas", Deck::Agendas),
];

#[derive(Clone, Debug, Default)]
pub(super) struct Names {
    pub(super) text: String,
    /// The ids that the file gives its open lanes.
    pub(super) open_lanes: BTreeMap<LaneId, String>,
}

/// The Systems that a Sector's name mentions, and its index if it is in a lane.
pub(super) fn split_sector(name: &str) -> (&str, Option<(&str, &str)>) {
    match name.split_once('>') {
        Some((from, rest)) => (from, Some(rest.rsplit_once(':').unwrap_or((rest, "")))),
        None => (name, None),
    }
}

impl Names {
    pub(super) fn error(&self, span: Range<usize>, message: impl Into<String>) -> TypedError {
        TypedError::at(&self.text, Some(span), message)
    }

    pub(super) fn need(&self, holds: bool, span: Range<usize>, message: &str) -> Found<()> {
        if holds { Ok(()) } else { Err(self.error(span, message)) }
    }

    /// A key that an entry cannot do without.
    pub(super) fn required<'a, E, T>(
        &self,
        entry: &Spanned<E>,
        key: &str,
        value: &'a Option<T>,
    ) -> Found<&'a T> {
        value.as_ref().ok_or_else(|| self.error(entry.span(), format!("missing key `{key}`")))
    }

    pub(super) fn one_of<T: Copy>(&self, what: &str, name: &Name, options: &[(&str, T)]) -> Found<T> {
        let key = loose(name.get_ref());
        let found = options.iter().find(|option| loose(option.0) == key).map(|option| option.1);
        found.ok_or_else(|| {
            self.error(name.span(), unknown(what, name.get_ref(), options.iter().map(|it| it.0)))
        })
    }

    pub(super) fn faction(&self, state: &State, name: &Name) -> Found<FactionId> {
        let ids = state.catalogue.factions().iter().map(|faction| faction.id.as_str());
        let found = state.catalogue.find_faction(name.get_ref()).map(|faction| faction.id);
        found.ok_or_else(|| self.error(name.span(), unknown("Faction", name.get_ref(), ids)))
    }

    pub(super) fn player(&self, state: &State, name: &Name) -> Found<FactionId> {
        let faction = self.faction(state, name)?;
        self.need(
            state.player(faction).is_some(),
            name.span(),
            &format!("`{faction}` is not among the `players`"),
        )?;
        Ok(faction)
    }

    pub(super) fn side(&self, state: &State, name: &Name) -> Found<Side> {
        match loose(name.get_ref()).as_str() {
            "borg" => Ok(Side::Borg),
            "independent" | "independents" => Ok(Side::Independent),
            _ => self.player(state, name).map(Side::Player),
        }
    }

    pub(super) fn system(&self, state: &State, name: &Name) -> Found<SystemId> {
        let names = state.catalogue.discs().map(|disc| disc.name.as_str());
        let found = state.catalogue.find_disc(name.get_ref()).map(|disc| disc.name);
        found.ok_or_else(|| self.error(name.span(), unknown("System", name.get_ref(), names)))
    }

    pub(super) fn sector(&self, state: &State, name: &Name) -> Found<Sector> {
        let part = |text: &str| Spanned::new(name.span(), text.to_owned());
        let (from, rest) = split_sector(name.get_ref());
        let from = self.system(state, &part(from))?;
        let Some((end, index)) = rest else { return Ok(from.into()) };
        let found = match end.trim().strip_prefix('#') {
            Some(id) => state.lanes_at(from).find(|(lane, _)| loose(&self.lane_key(*lane)) == loose(id)),
            None => {
                let to = self.system(state, &part(end))?;
                state.lanes_at(from).find(|(_, lane)| lane.other_end(from) == Some(to))
            }
        };
        let (id, lane) =
            found.ok_or_else(|| self.error(name.span(), format!("there is no lane from {from} to {end}")))?;
        match index.trim().parse::<u8>() {
            Ok(steps) if (1..=lane.sectors).contains(&steps) => {
                Ok(Sector::Lane(id, lane.index_from(from, steps)))
            }
            _ => Err(self.error(
                name.span(),
                format!("`{}` must end in a Sector from :1 to :{}", name.get_ref(), lane.sectors),
            )),
        }
    }

    /// The file's id for a lane or else its number, which gives way to an id that the file uses.
    pub(super) fn lane_key(&self, lane: LaneId) -> String {
        self.open_lanes.get(&lane).cloned().unwrap_or_else(|| {
            let mut key = lane.0.to_string();
            while self.open_lanes.values().any(|id| loose(id) == key) {
                key.push('b');
            }
            key
        })
    }

    pub(super) fn sector_key(&self, state: &State, at: Sector) -> String {
        match (at, at.lane().and_then(|id| state.lane(id))) {
            (Sector::Lane(id, index), Some(lane)) if lane.to.is_none() => {
                format!("{}>#{}:{index}", lane.from, self.lane_key(id))
            }
            _ => state.sector_key(at),
        }
    }

    /// Every card that the name could mean and `fits` accepts.
    fn cards<'a>(&self, state: &'a State, name: &Name, fits: impl Fn(&Card) -> bool) -> Found<Vec<&'a Card>> {
        let found: Vec<&Card> =
            state.catalogue.find_cards(name.get_ref()).into_iter().filter(|it| fits(it)).collect();
        if found.is_empty() {
            let titles: Vec<String> =
                state.catalogue.cards().iter().filter(|it| fits(it)).map(Card::title).collect();
            return Err(
                self.error(name.span(), unknown("card", name.get_ref(), titles.iter().map(String::as_str)))
            );
        }
        Ok(found)
    }

    /// Among namesakes, the one that `owner` holds, then their Faction's, then that of a Faction in play.
    pub(super) fn card(&self, state: &State, name: &Name, owner: Option<FactionId>) -> Found<CardId> {
        let rank = |card: &&Card| {
            let is_held = owner.is_some_and(|it| state.sources(it).any(|(source, _)| source.card == card.id));
            (!is_held, card.faction != owner, card.faction.is_none_or(|it| state.player(it).is_none()))
        };
        Ok(self
            .cards(state, name, |_| true)?
            .into_iter()
            .min_by_key(rank)
            .map(|card| card.id)
            .unwrap_or_default())
    }

    /// Whatever of a deck the name could mean.
    pub(super) fn drawn(&self, state: &State, deck: Deck, name: &Name) -> Found<Vec<Drawn>> {
        if deck.holds_discs() {
            return Ok(vec![self.system(state, name)?.into()]);
        }
        let cards = self.cards(state, name, |card| state.check_draw(deck, card.id.into()).is_ok())?;
        Ok(cards.into_iter().map(|card| card.id.into()).collect())
    }

    /// A Fleet card by its side, such as `2A`, or by its name.
    pub(super) fn fleet(&self, state: &State, owner: FactionId, name: &Name) -> Found<FleetSide> {
        let fleets =
            || state.catalogue.cards_of(owner, CardKind::Fleet).filter_map(|card| Some((card, card.side?)));
        let sides = fleets().map(|(_, side)| (side.as_str(), side));
        let options: Vec<(&str, FleetSide)> =
            sides.chain(fleets().map(|(card, side)| (card.name.as_str(), side))).collect();
        self.one_of("Fleet card", name, &options)
    }
}
