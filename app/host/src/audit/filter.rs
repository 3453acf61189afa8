//! Narrowing the timeline.

use viewscreen_engine::{Action, Side, SystemId, folded};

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
        use Action as A;
        match action {
            A::Build(_)
            | A::Buy(_)
            | A::Colonise(_)
            | A::Commit(_)
            | A::Upgrade(_)
            | A::Ascend(_)
            | A::Launch(_) => Self::Building,
            A::CommissionStarbase(_) | A::CommissionFleet(_) | A::Reinforce(_) => Self::Building,
            A::Disband(_) | A::Scrap(_) => Self::Building,
            A::Impulse(_) | A::EnterWarp(_) | A::AddWarp(_) | A::ExitWarp(_) | A::Brave(_) => Self::Movement,
            A::Swing(_) | A::Attach(_) | A::Mulligan(_) | A::CrossWormhole(_) => Self::Movement,
            A::Battle(_) | A::Invade(_) => Self::Combat,
            A::Hegemony(_) | A::Trade(_) | A::Revoke(_) | A::DeclareNeutrality(_) => Self::Diplomacy,
            A::PlaceAgent(_) | A::TransportAgent(_) | A::HuntAgent(_) | A::RecallAgent(_) => Self::Diplomacy,
            A::MoveInfiltrator(_) | A::ExpelInfiltrator(_) => Self::Diplomacy,
            A::Use(_) | A::PlayCard(_) | A::DiscardCard(_) => Self::Cards,
            A::RollDice(_) => Self::Roll,
            A::Activate(_) | A::BorgBuild(_) => Self::Borg,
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

/// As typed on any keyboard: lower case, with no apostrophes or accents.
pub(super) fn plain(text: &str) -> String {
    folded(text).replace(['\'', '’'], "")
}
