//! Packs: TOML files that add entries to the catalogue, or correct some keys of an entry.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::Deserialize;
use toml::{Spanned, Table, Value};

use super::card::{Card, CardKind};
use super::disc::Disc;
use super::faction::Faction;
use super::{Catalogue, spelling};
use crate::vocabulary::{TypedError, loose, need, tidy, unknown};

const MOST_ENTRIES: usize = 2_000;
const MOST_SITES: u16 = 12;
const CARD_SECTIONS: [(&str, CardKind); 7] = [
    ("special", CardKind::SpecialRule),
    ("advancement", CardKind::Advancement),
    ("fleet", CardKind::Fleet),
    ("agenda", CardKind::Agenda),
    ("exploration", CardKind::Exploration),
    ("borg", CardKind::BorgCommand),
    ("tech", CardKind::BorgTech),
];

/// A pack read with its types, so that a mistake gets its line.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Pack {
    faction: Vec<Spanned<Faction>>,
    disc: Vec<Spanned<Disc>>,
    special: Vec<Spanned<Card>>,
    advancement: Vec<Spanned<Card>>,
    fleet: Vec<Spanned<Card>>,
    agenda: Vec<Spanned<Card>>,
    exploration: Vec<Spanned<Card>>,
    borg: Vec<Spanned<Card>>,
    tech: Vec<Spanned<Card>>,
}

/// Every entry as written, for later packs to correct, and as read.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Entries(Vec<Arc<Written>>);

#[derive(Debug, PartialEq)]
struct Written {
    identity: String,
    keys: Table,
    component: Component,
}

#[derive(Debug, PartialEq)]
pub(super) enum Component {
    Faction(Faction),
    Disc(Arc<Disc>),
    Card(Box<Card>),
}

/// The keys that say which entry is meant.
fn identifying_keys(section: &str) -> &'static [&'static str] {
    match section {
        "faction" => &["id"],
        "fleet" => &["faction", "side"],
        _ => &["faction", "name", "variant"],
    }
}

fn identity(section: &str, keys: &Table) -> String {
    let part = |key: &&str| loose(keys.get(*key).and_then(Value::as_str).unwrap_or_default());
    format!("{section}/{}", Vec::from_iter(identifying_keys(section).iter().map(part)).join("/"))
}

/// What a pack's entries name. Nothing, if it cannot be read.
pub(super) fn identities(text: &str) -> BTreeSet<String> {
    let sections = tidy(text).and_then(|text| spelling::parse::<Table>(&text)).unwrap_or_default();
    let named = sections.iter().flat_map(|(section, tables)| {
        let entries = tables.as_array().into_iter().flatten().filter_map(Value::as_table);
        entries.map(|keys| identity(section, keys))
    });
    named.collect()
}

impl Entries {
    pub(super) fn merge(&mut self, text: &str) -> Result<(), TypedError> {
        spelling::parse::<Pack>(text)?;
        self.merge_sections(spelling::parse(text)?)
    }

    /// For text that is known to be spelt as usual, and to have no mistake whose line would be wanted.
    pub(super) fn merge_sections(&mut self, sections: Table) -> Result<(), TypedError> {
        for (section, tables) in sections {
            let Value::Array(tables) = tables else { continue };
            if self.0.len() + tables.len() > MOST_ENTRIES {
                return Err(TypedError::new(format!("a game can know at most {MOST_ENTRIES} components")));
            }
            for table in tables {
                let Value::Table(keys) = table else { continue };
                self.merge_entry(&section, keys).map_err(|error| TypedError::new(error.message()))?;
            }
        }
        Ok(())
    }

    fn merge_entry(&mut self, section: &str, mut keys: Table) -> Result<(), toml::de::Error> {
        let named_by = identifying_keys(section);
        let identity = identity(section, &keys);
        let old = self.0.iter_mut().find(|entry| entry.identity == identity);
        if let Some(old) = &old {
            keys.retain(|key, _| !named_by.contains(&key));
            keys = old.keys.clone().into_iter().chain(keys).collect();
        }
        let component = match CARD_SECTIONS.iter().find(|(name, _)| *name == section) {
            Some(&(_, kind)) => Component::Card(Box::new(keys.clone().try_into::<Card>()?.finished(kind))),
            None if section == "disc" => Component::Disc(keys.clone().try_into()?),
            None => Component::Faction(keys.clone().try_into()?),
        };
        let entry = Arc::new(Written { identity, keys, component });
        match old {
            Some(old) => *old = entry,
            None => self.0.push(entry),
        }
        Ok(())
    }

    pub(super) fn components(&self) -> impl Iterator<Item = &Component> {
        self.0.iter().map(|entry| &entry.component)
    }
}

/// Checks that a pack's entries make sense in the catalogue that now holds them.
pub(super) fn check(catalogue: &Catalogue, text: &str) -> Result<(), TypedError> {
    let pack: Pack = spelling::parse(text)?;
    let factions = pack.faction.iter().map(|it| (it.span(), check_faction(catalogue, it.get_ref())));
    let discs = pack.disc.iter().map(|it| (it.span(), check_disc(catalogue, it.get_ref())));
    let sections = [
        &pack.special,
        &pack.advancement,
        &pack.fleet,
        &pack.agenda,
        &pack.exploration,
        &pack.borg,
        &pack.tech,
    ];
    let cards = sections.into_iter().zip(CARD_SECTIONS).flat_map(|(cards, (_, kind))| {
        cards.iter().map(move |it| (it.span(), check_card(catalogue, it.get_ref(), kind)))
    });
    for (span, checked) in factions.chain(discs).chain(cards) {
        checked.map_err(|message| TypedError::at(text, Some(span), message))?;
    }
    Ok(())
}

fn check_faction(catalogue: &Catalogue, written: &Faction) -> Result<(), String> {
    let id = written.id.as_str();
    let well_formed = !id.is_empty() && id.chars().all(|it| it.is_ascii_lowercase() || it == '-');
    need(well_formed, "key `id` is needed, in the letters A to Z, such as \"gorn\"")?;
    need(!["borg", "independent", "lane"].contains(&id), "key `id` cannot be borg, independent or lane")?;
    let faction = catalogue.find_faction(id).unwrap_or(written);
    need(!faction.name.is_empty(), "a new Faction needs the key `name`")?;
    need(faction.agreements.len() <= 3, "key `agreements` lists at most three Trade Agreements")?;
    let names = catalogue.discs().map(|disc| disc.name.as_str());
    let home = catalogue.disc(faction.home);
    need(home.is_some(), format!("key `home`: {}", unknown("disc", faction.home.as_str(), names)))
}

fn check_disc(catalogue: &Catalogue, written: &Disc) -> Result<(), String> {
    let name = written.name.as_str();
    need(!loose(name).is_empty(), "a disc needs the key `name`")?;
    need(!name.contains(['>', '#']), "key `name` cannot hold > or #")?;
    let disc = catalogue.discs().find(|disc| loose(disc.name.as_str()) == loose(name)).unwrap_or(written);
    need(disc.lane_limit > 0, format!("`{name}` is a new disc, so it needs the key `lanes`, 1 or more"))?;
    need(disc.sites.total() <= MOST_SITES, format!("key `sites` holds at most {MOST_SITES} Sites"))?;
    need(disc.hazard.is_none_or(|level| (1..=6).contains(&level)), "key `hazard` is from 1 to 6")?;
    match catalogue.discs().find(|it| it.marker.is_some() && it.marker == disc.marker && it.name != disc.name)
    {
        Some(other) => Err(format!("key `id`: {} already has that marker; 128 to 255 are free", other.name)),
        None => Ok(()),
    }
}

fn check_card(catalogue: &Catalogue, card: &Card, kind: CardKind) -> Result<(), String> {
    let shared = matches!(kind, CardKind::Exploration | CardKind::BorgCommand | CardKind::BorgTech);
    need(shared || card.faction.is_some(), "this card needs the key `faction`")?;
    if let Some(id) = card.faction.filter(|&id| catalogue.faction(id).is_none()) {
        let ids = catalogue.factions().iter().map(|faction| faction.id.as_str());
        return Err(format!("key `faction`: {}", unknown("Faction", id.as_str(), ids)));
    }
    if kind == CardKind::Fleet {
        let merged = card.faction.zip(card.side).and_then(|(of, side)| catalogue.fleet(of, side));
        need(merged.is_some(), "a Fleet needs the key `side`, such as \"1A\"")?;
        need(merged.is_some_and(|fleet| fleet.size >= 3), "a Fleet needs the key `size`, 3 or more")?;
    } else {
        need(!loose(&card.name).is_empty(), "a card needs the key `name`")?;
    }
    Ok(())
}
