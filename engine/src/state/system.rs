//! A System on the map, and what stands on it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::vocabulary::{CardId, Disc, DiscKind, FactionId, PointMm, Ratings, Resources, SystemId};

#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct System {
    pub id: SystemId,
    #[serde(skip)]
    pub disc: Arc<Disc>,
    /// None on a map entered without positions, whose geometry is not judged.
    pub mm: Option<PointMm>,
    pub control: Option<FactionId>,
    /// Resource Nodes.
    pub nodes: Resources,
    pub starbase: Option<Starbase>,
    /// A Warp-Capable Civilisation's level, or 0.
    pub civilisation: u8,
    /// A Pre-Warp Civilisation's Resources, or a Phenomenon's Research.
    pub tokens: Resources,
    pub spire: Option<Spire>,
    /// An Exploration card that Remains in Play here.
    pub card: Option<CardId>,
    /// Whether a face-down Exploration card lies here (8.7.1).
    pub unexplored: bool,
    /// Fixed whatever is Attached, because it began the game on the map (8.6.3.1).
    pub anchored: bool,
    pub agents: BTreeMap<FactionId, u16>,
    pub ratings: Option<Ratings>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Starbase {
    /// Who Commissioned it.
    pub by: Option<FactionId>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Spire {
    /// Assimilation Nodes, 0 to 3.
    pub nodes: u8,
    /// Whether a Cube stands on top.
    pub cube: bool,
}

/// One thing about a System, and its new value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Feature {
    Control(Option<FactionId>),
    Nodes(Resources),
    Starbase(Option<Starbase>),
    Civilisation(u8),
    Tokens(Resources),
    Spire(Option<Spire>),
    Card(Option<CardId>),
    Unexplored(bool),
    Anchored(bool),
    Agents(FactionId, u16),
    Ratings(Option<Ratings>),
}

impl System {
    pub(crate) fn bare(disc: Arc<Disc>, mm: Option<PointMm>) -> Self {
        Self {
            id: disc.name,
            disc,
            mm,
            control: None,
            nodes: Resources::NONE,
            starbase: None,
            civilisation: 0,
            tokens: Resources::NONE,
            spire: None,
            card: None,
            unexplored: false,
            anchored: false,
            agents: BTreeMap::new(),
            ratings: None,
        }
    }

    pub(super) fn set(&mut self, feature: Feature) {
        match feature {
            Feature::Control(control) => self.control = control,
            Feature::Nodes(nodes) => self.nodes = nodes,
            Feature::Starbase(starbase) => self.starbase = starbase,
            Feature::Civilisation(level) => self.civilisation = level.min(4),
            Feature::Tokens(tokens) => self.tokens = tokens,
            Feature::Spire(spire) => self.spire = spire.map(|it| Spire { nodes: it.nodes.min(3), ..it }),
            Feature::Card(card) => self.card = card,
            Feature::Unexplored(unexplored) => self.unexplored = unexplored,
            Feature::Anchored(anchored) => self.anchored = anchored,
            Feature::Agents(faction, 0) => drop(self.agents.remove(&faction)),
            Feature::Agents(faction, count) => drop(self.agents.insert(faction, count)),
            Feature::Ratings(ratings) => self.ratings = ratings,
        }
    }

    /// The features in which this differs from a disc just laid.
    pub fn features(&self) -> Vec<Feature> {
        Self::bare(Arc::clone(&self.disc), self.mm).differences(self)
    }

    /// What has to be set to make this System like `other`.
    pub fn differences(&self, other: &Self) -> Vec<Feature> {
        let all = [
            Feature::Control(other.control),
            Feature::Nodes(other.nodes),
            Feature::Starbase(other.starbase),
            Feature::Civilisation(other.civilisation),
            Feature::Tokens(other.tokens),
            Feature::Spire(other.spire),
            Feature::Card(other.card),
            Feature::Unexplored(other.unexplored),
            Feature::Anchored(other.anchored),
            Feature::Ratings(other.ratings),
        ];
        let owners: BTreeSet<_> = self.agents.keys().chain(other.agents.keys()).collect();
        let agents = owners.into_iter().map(|&owner| Feature::Agents(owner, other.agents_of(owner)));
        all.into_iter().chain(agents).filter(|&feature| !self.has(feature)).collect()
    }

    /// Whether setting `feature` would change nothing.
    pub fn has(&self, feature: Feature) -> bool {
        let mut changed = self.clone();
        changed.set(feature);
        changed == *self
    }

    pub fn is_planet(&self) -> bool {
        self.disc.kind == DiscKind::Planet
    }

    pub fn is_phenomenon(&self) -> bool {
        self.disc.kind == DiscKind::Phenomenon
    }

    /// Resource, Control and Assimilation Nodes. A Spire is a Control Node (3.6.3.1).
    pub(crate) fn node_count(&self) -> u16 {
        let borg = self.spire.map_or(0, |spire| 1 + u16::from(spire.nodes));
        self.nodes.total().saturating_add(u16::from(self.control.is_some()) + borg)
    }

    pub fn structure_count(&self) -> u16 {
        let spire_cube = self.spire.is_some_and(|spire| spire.cube);
        self.node_count().saturating_add(u16::from(self.starbase.is_some()) + u16::from(spire_cube))
    }

    pub fn is_developed(&self) -> bool {
        self.is_planet() && self.node_count() > 0
    }

    pub(crate) fn is_pre_warp(&self) -> bool {
        self.is_planet() && self.node_count() == 0 && !self.tokens.is_empty()
    }

    pub fn is_independent(&self) -> bool {
        self.is_pre_warp() || (self.control.is_none() && self.spire.is_none() && self.civilisation > 0)
    }

    pub fn agents_of(&self, faction: FactionId) -> u16 {
        self.agents.get(&faction).copied().unwrap_or(0)
    }
}
