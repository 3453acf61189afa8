//! Using skills (10.1): whether a team meets a requirement.

use super::{Doubt, Halt, Judge, Judged};
use crate::vocabulary::{Attribute, Card, CardType, Requirement, Skill, SkillLevel};

/// Personnel and their equipment and, in space, their ship, whose skills count too (10.1.0.5).
#[derive(Clone, Copy)]
pub(crate) struct Team<'a> {
    pub(crate) members: &'a [&'a Card],
    pub(crate) ship: Option<&'a Card>,
}

pub(crate) enum Check {
    Met,
    /// What the team lacks.
    Missing(String),
}

impl Team<'_> {
    fn cards(&self) -> impl Iterator<Item = &Card> {
        self.members.iter().copied().chain(self.ship)
    }

    fn level(&self, skills: &[Skill]) -> u64 {
        self.cards().flat_map(|card| skills.iter().map(|&it| card.level(it))).sum()
    }

    fn may_have(&self, skills: &[Skill]) -> bool {
        self.cards().any(|card| skills.iter().any(|&it| card.may_give(it)))
    }

    /// None if an X is part of it, or if it is a ship's and there is no ship.
    fn total(&self, attribute: Attribute) -> Option<u64> {
        let value = |card: &Card| card.attribute(attribute).known().map(u64::from);
        match Attribute::OF_SHIPS.contains(&attribute) {
            true => value(self.ship?),
            false => self.members.iter().filter(|it| it.is(CardType::Personnel)).map(|it| value(it)).sum(),
        }
    }
}

impl Judge<'_> {
    /// Asks the players only about terms that could change the answer.
    pub(crate) fn check(&self, requirement: &Requirement, team: Team<'_>) -> Judged<Check> {
        let asked = || {
            let words = requirement.to_string().replace(['`', '{', '}'], "");
            let is_met = self.whether(format!("Does the team meet “{words}”?"))?;
            Ok(if is_met { Check::Met } else { Check::Missing(words) })
        };
        let skills = |skills: &[Skill], wanted: u16| match team.level(skills) {
            level if level >= wanted.into() => Ok(Check::Met),
            _ if team.may_have(skills) => asked(),
            0 => Ok(Check::Missing(requirement.to_string())),
            level => Ok(Check::Missing(format!("{requirement} (has {level})"))),
        };
        match *requirement {
            Requirement::All(ref parts) => {
                let (_, missing, doubts) = self.check_each(parts, team)?;
                match (missing.is_empty(), doubts.is_empty()) {
                    (false, _) => Ok(Check::Missing(missing.join(" + "))),
                    (true, false) => Err(Halt::Unsure(doubts)),
                    (true, true) => Ok(Check::Met),
                }
            }
            Requirement::Any(ref parts) => match self.check_each(parts, team)? {
                (true, ..) => Ok(Check::Met),
                (_, missing, doubts) if doubts.is_empty() => {
                    Ok(Check::Missing(format!("({})", missing.join(" OR "))))
                }
                (.., doubts) => Err(Halt::Unsure(doubts)),
            },
            Requirement::Skill(SkillLevel { skill, level }) => skills(&[skill], level),
            Requirement::Intelligence(level) => skills(Skill::INTELLIGENCE, level),
            Requirement::Without(skill) => match team.level(&[skill]) {
                0 if team.may_have(&[skill]) => asked(),
                0 => Ok(Check::Met),
                level => Ok(Check::Missing(format!("{requirement} (has {level})"))),
            },
            Requirement::Over(attribute, least) => match team.total(attribute) {
                Some(total) if total > least.into() => Ok(Check::Met),
                Some(total) if !team.cards().any(|it| it.may_change(attribute)) => {
                    Ok(Check::Missing(format!("{requirement} (has {total})")))
                }
                _ => asked(),
            },
            Requirement::Named(ref name) if team.cards().any(|it| it.name.eq_ignore_ascii_case(name)) => {
                Ok(Check::Met)
            }
            Requirement::Named(ref name) if !team.cards().any(|it| it.dual) => {
                Ok(Check::Missing(name.clone()))
            }
            Requirement::Named(_) | Requirement::Unread(_) => asked(),
        }
    }

    /// Whether any part is met, what the others lack, and what is in doubt.
    fn check_each(&self, parts: &[Requirement], team: Team<'_>) -> Judged<(bool, Vec<String>, Vec<Doubt>)> {
        let (mut is_any_met, mut missing, mut doubts) = (false, Vec::new(), Vec::new());
        for part in parts {
            match self.check(part, team) {
                Ok(Check::Met) => is_any_met = true,
                Ok(Check::Missing(what)) => missing.push(what),
                Err(Halt::Unsure(more)) => {
                    let new = Vec::from_iter(more.into_iter().filter(|it| !doubts.contains(it)));
                    doubts.extend(new);
                }
                Err(halt) => return Err(halt),
            }
        }
        Ok((is_any_met, missing, doubts))
    }
}
