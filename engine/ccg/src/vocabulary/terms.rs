//! The game's closed sets of words.

use serde::{Deserialize, Serialize};

/// Whether two spellings differ only in case, spaces and punctuation.
pub(super) fn is_spelt(one: &str, other: &str) -> bool {
    fn letters(text: &str) -> impl Iterator<Item = char> {
        text.chars().filter(|it| it.is_alphanumeric()).map(|it| it.to_ascii_lowercase())
    }
    letters(one).eq(letters(other))
}

/// An enum whose values are written by name, and read by that or another spelling.
macro_rules! named {
    ($(#[$about:meta])* $name:ident $noun:literal {
        $($(#[$note:meta])* $value:ident = $label:literal $(| $other:literal)*,)*
    }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum $name {
            $($(#[$note])* $value,)*
        }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$value,)*];

            pub fn as_str(self) -> &'static str {
                self.spellings()[0]
            }

            pub(crate) fn spellings(self) -> &'static [&'static str] {
                match self { $(Self::$value => &[$label $(, $other)*],)* }
            }

            pub fn named(name: &str) -> Option<Self> {
                let fits = |spelling: &&str| $crate::vocabulary::terms::is_spelt(spelling, name);
                Self::ALL.iter().copied().find(|it| it.spellings().iter().any(fits))
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(self.as_str())
            }
        }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
                output.serialize_str(self.as_str())
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                let name = <String as serde::Deserialize>::deserialize(input)?;
                Self::named(&name).ok_or_else(|| {
                    let known = $crate::vocabulary::listed(Self::ALL, "or");
                    serde::de::Error::custom(format!("“{name}” is not {}: use {known}", $noun))
                })
            }
        }
    };
}
pub(super) use named;

named! {
    #[derive(Default)]
    Format "a set of rules" {
        #[default]
        Modern = "Modern" | "OTF",
        Open = "Open",
    }
}

impl Format {
    pub fn other(self) -> Self {
        if self == Self::Modern { Self::Open } else { Self::Modern }
    }
}

named! {
    #[derive(Default)]
    CardType "a card type" {
        Mission = "mission",
        Dilemma = "dilemma",
        Artifact = "artifact",
        Event = "event",
        Incident = "incident",
        Objective = "objective",
        Doorway = "doorway",
        Interrupt = "interrupt",
        Personnel = "personnel",
        Equipment = "equipment",
        Ship = "ship",
        Facility = "facility",
        Site = "site",
        TimeLocation = "time location",
        Tactic = "tactic",
        Tribble = "tribble",
        Trouble = "trouble",
        Q = "Q card" | "Q" | "Q icon" | "Q dilemma" | "Q event" | "Q interrupt" | "Q artifact" | "Q mission",
        #[default]
        Other = "other",
    }
}

named! {
    /// The second spelling is Lackey's for its icon.
    Affiliation "an affiliation" {
        Bajoran = "Bajoran" | "Baj",
        Borg = "Borg" | "Bor",
        Cardassian = "Cardassian" | "Car",
        Dominion = "Dominion" | "Dom",
        Federation = "Federation" | "Fed",
        Ferengi = "Ferengi" | "Fer",
        Hirogen = "Hirogen" | "Hir",
        Kazon = "Kazon" | "Kaz",
        Klingon = "Klingon" | "Kli",
        Neutral = "Neutral" | "Neu",
        NonAligned = "Non-Aligned" | "Non" | "NA",
        Romulan = "Romulan" | "Rom",
        Starfleet = "Starfleet" | "Sta",
        Vidiian = "Vidiian" | "Vid",
        Vulcan = "Vulcan" | "Vul",
    }
}

impl Affiliation {
    /// Whether it mixes with everyone but the Borg (6.3).
    pub(crate) fn mixes_freely(self) -> bool {
        matches!(self, Self::NonAligned | Self::Neutral)
    }
}

named! {
    #[derive(Default)]
    Quadrant "a quadrant" {
        #[default]
        Alpha = "Alpha",
        Gamma = "Gamma" | "GQ",
        Delta = "Delta" | "DQ",
        Mirror = "Mirror" | "MU" | "MQ",
    }
}

named! {
    /// Of a mission or a dilemma.
    Kind "a kind of mission or dilemma" {
        Planet = "planet" | "P",
        Space = "space" | "S",
        Dual = "dual" | "S/P" | "P/S",
    }
}

impl Kind {
    pub(crate) fn overlaps(self, other: Self) -> bool {
        self == other || self == Self::Dual || other == Self::Dual
    }
}

named! {
    /// What a dilemma says happens after it is failed (7.2.2.2).
    Then "what follows a dilemma" {
        Discard = "discard",
        Continue = "continue",
    }
}

named! {
    Attribute "an attribute" {
        Integrity = "INTEGRITY",
        Cunning = "CUNNING",
        Strength = "STRENGTH",
        Range = "RANGE",
        Weapons = "WEAPONS",
        Shields = "SHIELDS",
    }
}

impl Attribute {
    pub const OF_PERSONNEL: [Self; 3] = [Self::Integrity, Self::Cunning, Self::Strength];
    pub const OF_SHIPS: [Self; 3] = [Self::Range, Self::Weapons, Self::Shields];

    /// Which of a card's three numbers it is.
    pub(crate) fn place(self) -> usize {
        self as usize % 3
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Player {
    #[default]
    One,
    Two,
}

impl Player {
    pub const BOTH: [Self; 2] = [Self::One, Self::Two];

    pub fn index(self) -> usize {
        self as usize
    }

    pub fn opponent(self) -> Self {
        Self::BOTH[1 - self.index()]
    }

    /// Whoever has the greater of a pair.
    pub(crate) fn with_more<T: Ord>([one, two]: [T; 2]) -> Option<Self> {
        one.ne(&two).then(|| if one > two { Self::One } else { Self::Two })
    }
}
