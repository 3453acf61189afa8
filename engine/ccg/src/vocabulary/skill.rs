//! The regular skills (10.1.0.6), and reading one from the start of a text.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::terms::named;

named! {
    Skill "a regular skill" {
        Animal = "ANIMAL",
        Civilian = "CIVILIAN",
        Engineer = "ENGINEER",
        Medical = "MEDICAL",
        Officer = "OFFICER",
        Science = "SCIENCE",
        Security = "SECURITY",
        Vip = "V.I.P." | "VIP",
        Acquisition = "Acquisition",
        Anthropology = "Anthropology",
        Archaeology = "Archaeology",
        Astrophysics = "Astrophysics",
        Barbering = "Barbering",
        Biology = "Biology",
        Cantankerousness = "Cantankerousness",
        Computer = "Computer Skill",
        Cybernetics = "Cybernetics",
        Diplomacy = "Diplomacy",
        Empathy = "Empathy",
        Exobiology = "Exobiology",
        Fca = "FCA",
        Geology = "Geology",
        Greed = "Greed",
        Guramba = "Guramba",
        Honor = "Honor",
        Intelligence = "Intelligence",
        KlingonIntelligence = "Klingon Intelligence",
        Law = "Law",
        Leadership = "Leadership",
        MemoryOmega = "Memory Omega",
        Mindmeld = "Mindmeld",
        MiracleWorker = "Miracle Worker",
        Music = "Music",
        Navigation = "Navigation",
        ObsidianOrder = "Obsidian Order",
        OrionSyndicate = "Orion Syndicate",
        Physics = "Physics",
        Resistance = "Resistance",
        Section31 = "Section 31",
        Smuggling = "Smuggling",
        StellarCartography = "Stellar Cartography",
        TalShiar = "Tal Shiar",
        Transporter = "Transporter Skill",
        Treachery = "Treachery",
        VShar = "V'Shar",
        Youth = "Youth",
    }
}

impl Skill {
    /// What "any Intelligence" stands for (10.1.1.2).
    pub(crate) const INTELLIGENCE: &[Self] = &[
        Self::Fca,
        Self::Intelligence,
        Self::KlingonIntelligence,
        Self::MemoryOmega,
        Self::ObsidianOrder,
        Self::Section31,
        Self::TalShiar,
        Self::VShar,
    ];

    /// The skill that a text begins with, and what follows it.
    pub(crate) fn read(text: &str) -> Option<(Self, &str)> {
        let after = |skill: Self| skill.spellings().iter().find_map(|name| after_word(text, name));
        Self::ALL.iter().find_map(|&skill| Some((skill, after(skill)?)))
    }
}

/// What follows `word`, in any case, if the text begins with it as a whole word.
pub(super) fn after_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(word.len())?;
    (start.eq_ignore_ascii_case(word) && !rest.starts_with(char::is_alphanumeric)).then_some(rest)
}

/// The number that a text begins with, and what follows it.
pub(super) fn read_number(text: &str) -> Option<(u16, &str)> {
    let rest = text.trim_start_matches(|it: char| it.is_ascii_digit());
    Some((text[..text.len() - rest.len()].parse().ok()?, rest))
}

/// The `x2` or `x 2` that a text begins with, or else 1.
pub(super) fn read_multiplier(text: &str) -> (u16, &str) {
    let digits = text.trim_start().strip_prefix(['x', '×']);
    digits.and_then(|it| read_number(it.trim_start())).unwrap_or((1, text))
}

/// `Diplomacy x2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct SkillLevel {
    pub skill: Skill,
    pub level: u16,
}

impl SkillLevel {
    pub(crate) fn read(text: &str) -> Option<(Self, &str)> {
        let (skill, rest) = Skill::read(text)?;
        let (level, rest) = read_multiplier(rest);
        Some((Self { skill, level }, rest))
    }
}

impl fmt::Display for SkillLevel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.level == 1 {
            write!(f, "{}", self.skill)
        } else {
            write!(f, "{} x{}", self.skill, self.level)
        }
    }
}

impl TryFrom<String> for SkillLevel {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let whole = Self::read(text.trim()).filter(|(_, rest)| rest.is_empty());
        whole
            .map(|(skill, _)| skill)
            .ok_or_else(|| format!("“{text}” is not a regular skill, such as Honor x2"))
    }
}

impl From<SkillLevel> for String {
    fn from(skill: SkillLevel) -> Self {
        skill.to_string()
    }
}
