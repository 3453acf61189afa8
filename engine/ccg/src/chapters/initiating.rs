//! Initiating a Battle (7.4.1): leaders, and who may attack whom.

use crate::judge::{Judge, Judged, affiliations, refuse};
use crate::vocabulary::{Affiliation, Card, Skill};

/// Why a force may attack.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Grounds {
    None,
    /// A card lifts the affiliation restrictions.
    Permitted,
    /// It needs no leader either (7.4.4).
    CounterAttack,
}

impl Grounds {
    pub(super) fn of(is_counter: bool, is_permitted: bool) -> Self {
        match (is_counter, is_permitted) {
            (true, _) => Self::CounterAttack,
            (_, true) => Self::Permitted,
            _ => Self::None,
        }
    }
}

/// A mixed force must be compatible, and bears the restrictions of all its members.
pub(super) fn check_affiliations(
    judge: &Judge<'_>,
    force: &[&Card],
    target: &[&Card],
    grounds: Grounds,
) -> Judged<()> {
    use Affiliation::{Borg, Federation, Kazon, Klingon, Neutral, NonAligned};
    let (own, others) = (affiliations(force), affiliations(target));
    for &one in &own {
        if let Some(other) = own.iter().find(|&&other| !judge.mix(one, other)) {
            return refuse(
                "7.4.1.0.6",
                format!("{one} and {other} cards cannot form one force without a treaty."),
            );
        }
    }
    for affiliation in own.into_iter().filter(|_| grounds == Grounds::None) {
        match affiliation {
            Klingon | Kazon | NonAligned | Neutral => {}
            Borg => {
                return refuse(
                    "7.4.1.0.4",
                    "The Borg attack only when a card lets them, or to counter-attack.",
                );
            }
            Federation if !others.contains(&Borg) => {
                return refuse("7.4.1", "A force with Federation cards may attack only the Borg.");
            }
            Federation => {}
            _ if others.contains(&affiliation) => {
                return refuse(
                    "7.4.1",
                    format!("A force with {affiliation} cards may not attack another that has any."),
                );
            }
            _ => {}
        }
    }
    Ok(())
}

/// Whether a team has enough leaders (10.1.1.1). The Borg need a Defense drone in their place (7.4.1.0.5).
pub(super) fn has_leaders(judge: &Judge<'_>, team: &[&Card], wanted: usize, whose: &str) -> Judged<bool> {
    const LEADING: [Skill; 2] = [Skill::Officer, Skill::Leadership];
    let leads = |it: &Card| {
        if it.is_borg() { it.has_icon("Def") } else { LEADING.iter().any(|&skill| it.level(skill) > 0) }
    };
    let may_lead = |it: &&Card| LEADING.iter().any(|&skill| it.may_give(skill));
    let leaders = if wanted == 1 { "a leader" } else { "two leaders" };
    Ok(team.iter().filter(|it| leads(it)).count() >= wanted
        || (team.iter().any(may_lead) && judge.whether(format!("Does {whose} have {leaders}?"))?))
}
