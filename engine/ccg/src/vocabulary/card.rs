//! What the rules need to know of a card.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::terms::is_spelt;
use super::{
    Affiliation, Attribute, CardType, Format, Kind, Quadrant, Requirement, Skill, SkillLevel, Then,
    is_default,
};

/// A printed number, or one such as `5+X` that only the card's text can settle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged, expecting = "a number from 0 to 65535, or what is printed, such as \"5+X\"")]
pub enum Figure {
    Known(u16),
    Variable(String),
}

impl Default for Figure {
    fn default() -> Self {
        Self::Known(0)
    }
}

impl Figure {
    pub fn known(&self) -> Option<u16> {
        if let Self::Known(number) = self { Some(*number) } else { None }
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Known(number) => write!(f, "{number}"),
            Self::Variable(printed) => f.write_str(printed),
        }
    }
}

/// A struct in which every field but those named first may be left out.
macro_rules! sparse {
    (pub struct $name:ident { $(#[$first:meta])* pub $needed:ident: $its:ty; $($(#[$about:meta])* pub $field:ident: $type:ty,)* }) => {
        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct $name {
            $(#[$first])* pub $needed: $its,
            $($(#[$about])* #[serde(default, skip_serializing_if = "is_default")] pub $field: $type,)*
        }
    };
}

sparse! {
    pub struct Card {
        #[serde(rename = "type")]
        pub card_type: CardType;
        /// Its title, without the marks of a printing.
        pub name: String,
        /// The one that it has now (6.3.3).
        pub affiliation: Option<Affiliation>,
        /// A mission's icons, with none for any crew. On another card, those that it may change between.
        pub affiliations: Vec<Affiliation>,
        /// A personnel's classification, or a ship's or facility's class.
        pub class: String,
        /// In printed order. A facility's are like a ship's.
        pub attributes: [Figure; 3],
        pub skills: Vec<SkillLevel>,
        /// By Lackey's names, such as `Cmd`.
        pub icons: Vec<String>,
        pub staffing: Vec<String>,
        /// If not its title.
        pub persona: String,
        pub quadrant: Quadrant,
        pub kind: Option<Kind>,
        /// If not its title.
        pub location: String,
        pub region: String,
        pub span: Figure,
        pub points: i16,
        /// Whether its text may change its points.
        pub points_vary: bool,
        /// A mission's requirements, a dilemma's condition, or a ship's staffing other than icons.
        pub requires: Option<Requirement>,
        pub cure: Option<Requirement>,
        pub then: Option<Then>,
        /// Who may attempt a mission, where a sentence says so.
        pub attempted_by: String,
        /// Whether a mission's opponent's side differs (2.1.0.3).
        pub asymmetric: bool,
        /// Whether a mission counts as half a card.
        pub half: bool,
        /// Whether a mission may go anywhere in its spaceline.
        pub inserted: bool,
        /// Of a mission's built-in outpost.
        pub outpost: Option<Affiliation>,
        /// The dilemmas that a combo dilemma is made of (7.2.2.0.7).
        pub combines: Vec<String>,
        pub seeds_like_dilemma: bool,
        pub universal: bool,
        pub homeworld: bool,
        pub counterpart: bool,
        /// Whether it shows two personnel (6.3.4).
        pub dual: bool,
        /// Under Modern rules.
        pub banned: bool,
        pub banned_in_open: bool,
        /// Its text beyond what the other fields hold. It is shown, and never run.
        pub unread: String,
    }
}

impl Card {
    pub fn is(&self, card_type: CardType) -> bool {
        self.card_type == card_type
    }

    pub fn has_icon(&self, icon: &str) -> bool {
        self.icons.iter().any(|it| is_spelt(it, icon))
    }

    /// Whether an icon is anywhere on it (8.2).
    pub(crate) fn shows(&self, icon: &str) -> bool {
        let mut affiliations = self.affiliation.iter().chain(&self.affiliations);
        self.has_icon(icon)
            || self.staffing.iter().any(|it| is_spelt(it, icon))
            || affiliations.any(|&it| Some(it) == Affiliation::named(icon))
            || Quadrant::named(icon).is_some_and(|it| it == self.quadrant && it != Quadrant::Alpha)
            || self.kind.zip(Kind::named(icon)).is_some_and(|(own, it)| own == it || own == Kind::Dual)
            || CardType::named(icon) == Some(self.card_type)
            || self.unread.to_lowercase().contains(&format!("[{}]", icon.to_lowercase()))
    }

    pub fn attribute(&self, attribute: Attribute) -> &Figure {
        &self.attributes[attribute.place()]
    }

    /// A classification counts as one level of the skill (10.1.0.3).
    pub(crate) fn level(&self, skill: Skill) -> u64 {
        let is_class =
            self.is(CardType::Personnel) && skill.spellings().iter().any(|it| is_spelt(it, &self.class));
        let levels = self.skills.iter().filter(|it| it.skill == skill).map(|it| u64::from(it.level));
        levels.sum::<u64>() + u64::from(is_class)
    }

    /// Whether its unread text could give someone the skill.
    pub(crate) fn may_give(&self, skill: Skill) -> bool {
        [skill.as_str(), "skill", "classification"].iter().any(|it| self.unread.contains(it))
    }

    pub(crate) fn may_change(&self, attribute: Attribute) -> bool {
        [attribute.as_str(), "ttribute"].iter().any(|it| self.unread.contains(it))
    }

    pub(crate) fn is_borg(&self) -> bool {
        self.affiliation == Some(Affiliation::Borg)
    }

    /// Of the Borg affiliation, or for Borg use only.
    pub(crate) fn is_for_borg(&self) -> bool {
        self.is_borg() || self.has_icon("BO")
    }

    pub(crate) fn is_q(&self) -> bool {
        self.is(CardType::Q) || self.has_icon("Q")
    }

    pub(crate) fn is_hologram(&self) -> bool {
        self.has_icon("Holo")
    }

    pub(crate) fn is_class(&self, class: &str) -> bool {
        is_spelt(&self.class, class)
    }

    pub fn is_banned(&self, format: Format) -> bool {
        self.banned_in_open || (self.banned && format == Format::Modern)
    }

    pub fn has_point_box(&self) -> bool {
        self.points != 0 || self.points_vary
    }

    pub fn mission_kind(&self) -> Kind {
        self.kind.unwrap_or(Kind::Planet)
    }

    pub(crate) fn is_dilemma(&self) -> bool {
        (self.is(CardType::Dilemma) && !self.is_q()) || self.seeds_like_dilemma
    }

    /// The titles that it is a copy of.
    pub(crate) fn titles(&self) -> &[String] {
        if self.combines.is_empty() { std::slice::from_ref(&self.name) } else { &self.combines }
    }

    /// Whether two missions can be only one location (3.1, 4.2).
    pub fn shares_location_with(&self, other: &Self) -> bool {
        let [own, others] =
            [self, other].map(|it| if it.location.is_empty() { &it.name } else { &it.location });
        own == others && self.quadrant == other.quadrant && !self.universal && !other.universal
    }

    /// Whether two cards are versions of one persona (6.3.1).
    pub(crate) fn shares_persona_with(&self, other: &Self) -> bool {
        let [own, others] =
            [self, other].map(|it| if it.persona.is_empty() { &it.name } else { &it.persona });
        let is_named = self.name == other.name || *own == other.name || *others == self.name;
        self.card_type == other.card_type && (own == others || is_named)
    }
}
