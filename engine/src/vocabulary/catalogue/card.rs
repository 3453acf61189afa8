//! What is printed on a card or a Command Console, and how it is automated.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::vocabulary::{
    BorgRule, CardId, CombatRule, EconomyRule, Effect, FactionId, FleetSide, Hook, MovementRule, Resources,
    Rule, SetId, letters,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, strum::Display)]
#[strum(serialize_all = "title_case")]
#[non_exhaustive]
pub enum CardKind {
    /// A Special Rule on a Command Console.
    SpecialRule,
    #[default]
    Advancement,
    Fleet,
    Agenda,
    Exploration,
    BorgCommand,
    BorgTech,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Card {
    #[serde(skip)]
    pub id: CardId,
    #[serde(skip)]
    pub kind: CardKind,
    pub faction: Option<FactionId>,
    pub name: String,
    pub aliases: Vec<String>,
    /// Tells apart cards of one name.
    pub variant: Option<String>,
    /// An Advancement's Type (14.3), or an Exploration card's (8.8), in lower case.
    #[serde(rename = "type")]
    pub category: String,
    pub text: String,
    /// What the sources leave uncertain.
    pub doubt: Option<String>,
    pub(crate) copies: Copies,
    pub not_solo: bool,

    pub starting: bool,
    /// With none, the players are asked to read it off the card.
    pub cost: Option<Resources>,
    /// Warp icons, or a Borg Command card's range in Systems.
    pub warp: u8,
    pub command: bool,
    pub culture: bool,
    /// Romulan Cloaking Technology.
    pub cloaking: bool,

    pub side: Option<FleetSide>,
    pub size: u16,

    pub red: bool,
    pub hazard: Option<u8>,
    pub diplomacy: bool,
    /// The Diplomacy Number (8.8.3).
    pub difficulty: u8,
    pub remains: bool,
    /// A Civilisation's level; 0 is Pre-Warp.
    pub level: Option<u8>,
    #[serde(with = "letters")]
    pub tokens: Resources,

    pub combat: Vec<CombatRule>,
    pub(crate) movement: Vec<MovementRule>,
    pub economy: Vec<EconomyRule>,
    pub(crate) borg: Vec<BorgRule>,
    /// What happens when an Exploration card is drawn.
    pub(crate) effects: Vec<Effect>,
    /// Named triggers and abilities, for what the vocabularies above cannot say.
    pub(crate) hooks: Vec<Hook>,
    /// Set when the icons, size, Hazard or level above are all that the card does.
    pub plain: bool,
    /// Turns its automation off, for a group that reads it another way.
    pub(crate) by_hand: bool,
}

impl Card {
    /// How a ruling cites this card.
    pub fn rule(&self) -> Rule {
        Rule::named(&self.name)
    }

    /// The name, with the variant that tells it from its namesakes.
    pub fn title(&self) -> String {
        match (&self.variant, self.side) {
            (Some(variant), _) => format!("{} ({variant})", self.name),
            (None, Some(side)) => format!("{} ({side})", self.name),
            (None, None) => self.name.clone(),
        }
    }

    /// Whether the app resolves it. Other cards are resolved by hand.
    pub fn is_automated(&self) -> bool {
        let rules = self.combat.len() + self.movement.len() + self.economy.len() + self.borg.len();
        let plain_fleet = self.kind == CardKind::Fleet && self.text.is_empty();
        self.plain || plain_fleet || rules + self.effects.len() + self.hooks.len() > 0
    }

    /// How many copies come in the sets that `owned` accepts.
    pub(crate) fn copies(&self, owned: impl Fn(SetId) -> bool) -> usize {
        match &self.copies {
            Copies::Always(count) => usize::from(*count),
            Copies::BySet(sets) => {
                sets.iter().filter(|(set, _)| owned(**set)).map(|(_, n)| usize::from(*n)).sum()
            }
        }
    }

    /// The card that an entry of this kind describes.
    pub(super) fn finished(self, kind: CardKind) -> Self {
        let card = Self { id: self.identity(), kind, ..self };
        if !card.by_hand {
            return card;
        }
        let (combat, movement, economy, borg, effects, hooks) = Default::default();
        let (hazard, level, diplomacy, remains, tokens, plain) = Default::default();
        Self {
            combat,
            movement,
            economy,
            borg,
            effects,
            hooks,
            hazard,
            level,
            diplomacy,
            remains,
            tokens,
            plain,
            ..card
        }
    }

    fn identity(&self) -> CardId {
        match (self.faction, self.side) {
            (Some(faction), Some(side)) => CardId::new(&format!("{faction}/{side}")),
            (Some(faction), None) => CardId::new(&format!("{faction}/{}", self.title())),
            (None, _) => CardId::new(&self.title()),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(untagged, expecting = "a number of copies up to 255, or a table of copies by set")]
pub(crate) enum Copies {
    Always(u8),
    BySet(BTreeMap<SetId, u8>),
}

impl Default for Copies {
    fn default() -> Self {
        Self::Always(1)
    }
}
