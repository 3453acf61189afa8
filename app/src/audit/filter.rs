//! Narrowing the timeline.

use viewscreen_engine::{Action, Side, SystemId};

use super::Row;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Building,
    Movement,
    Combat,
    Diplomacy,
    Cards,
    Income,
    Borg,
    Turns,
    Roll,
    Draw,
    Correction,
    Camera,
    Undo,
    Remark,
}

impl Kind {
    pub const NAMED: [(Self, &'static str); 14] = [
        (Self::Building, "Building and research"),
        (Self::Movement, "Movement"),
        (Self::Combat, "Combat"),
        (Self::Diplomacy, "Hegemony, trade and Agents"),
        (Self::Cards, "Cards used"),
        (Self::Income, "Resources gained"),
        (Self::Borg, "Borg"),
        (Self::Turns, "Set-up and turns"),
        (Self::Roll, "Dice"),
        (Self::Draw, "Draws"),
        (Self::Correction, "Corrections"),
        (Self::Camera, "Camera"),
        (Self::Undo, "Undos"),
        (Self::Remark, "Verdicts and remarks"),
    ];

    pub(super) fn of(action: &Action) -> Self {
        match action.name() {
            "build" | "colonise" | "commit" | "upgrade" | "ascend" | "launch" | "starbase" => Self::Building,
            "commission-fleet" | "reinforce" | "disband" | "scrap" => Self::Building,
            "impulse" | "enter-warp" | "add-warp" | "exit-warp" | "brave" | "swing" => Self::Movement,
            "attach" | "mulligan" => Self::Movement,
            "battle" | "invade" => Self::Combat,
            "hegemony" | "trade" | "revoke" => Self::Diplomacy,
            "place-agent" | "transport-agent" | "hunt-agent" | "recall-agent" => Self::Diplomacy,
            "use" => Self::Cards,
            "roll-dice" => Self::Roll,
            name if name == "activate" || name.starts_with("borg") => Self::Borg,
            _ => Self::Turns,
        }
    }
}

/// An entry must pass every part that is set.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Filter {
    /// Words that must all appear, in any order and letter case.
    pub words: String,
    pub side: Option<Side>,
    pub system: Option<SystemId>,
    pub kind: Option<Kind>,
    pub only_overruled: bool,
}

impl Filter {
    pub(super) fn test(&self) -> impl Fn(&Row) -> bool {
        let words: Vec<String> = plain(&self.words).split_whitespace().map(str::to_owned).collect();
        move |row| {
            (row.is_overruled || !self.only_overruled)
                && self.side.is_none_or(|side| row.sides.contains(&side))
                && self.system.is_none_or(|system| row.systems.contains(&system))
                && self.kind.is_none_or(|kind| row.kinds.contains(&kind))
                && words.iter().all(|word| row.searchable.contains(word))
        }
    }
}

/// As typed on any keyboard: lower case, with no apostrophes and no accents on vowels.
pub(super) fn plain(text: &str) -> String {
    let plain = |letter: char| match letter {
        '\'' | '’' => None,
        'à'..='å' => Some('a'),
        'è'..='ë' => Some('e'),
        'ì'..='ï' => Some('i'),
        'ò'..='ö' => Some('o'),
        'ù'..='ü' => Some('u'),
        other => Some(other),
    };
    text.to_lowercase().chars().filter_map(plain).collect()
}
