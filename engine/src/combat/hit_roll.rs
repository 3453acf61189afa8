//! The number that a die needs, and why (9.1, 9.8.3, 10.1).

use super::force::Unit;
use super::model::{Combat, Edge};
use super::vocabulary::Does;
use crate::{DiscRule, Rule, Side};

pub(super) const HIGHEST_FACE: u8 = 6;

/// One step of the arithmetic.
#[derive(Clone, Copy)]
enum Term {
    Weapons(u8),
    Shields(i16),
    Change(Rule, i16),
    NoShields(Rule),
    BorgWeapons,
    Always(Rule, u8),
    OnlySixes(Rule),
}

impl Combat {
    /// The least face with which `shooter` Hits `target`. Above 6, none does.
    pub(super) fn hit_roll(&self, shooter: Unit, target: Unit) -> u8 {
        self.reckon(shooter, target, &mut |_| {})
    }

    /// "4+ to hit: Weapons 3+, their Shields +1".
    pub(super) fn explain_hit_roll(&self, shooter: Unit, target: Unit) -> String {
        let mut terms: Vec<String> = Vec::new();
        let needed = self.reckon(shooter, target, &mut |term| {
            terms.push(match term {
                Term::Weapons(roll) => format!("Weapons {roll}+"),
                Term::Shields(level) => format!("their Shields {level:+}"),
                Term::Change(rule, by) => format!("{rule} {by:+}"),
                Term::NoShields(rule) => format!("no Shields ({rule})"),
                Term::BorgWeapons => "Shields ignored".to_owned(),
                Term::Always(rule, face) => format!("{face}+ always Hits ({rule})"),
                Term::OnlySixes(rule) => format!("only a 6 Hits ({rule})"),
            });
        });
        format!("{needed}+ to hit: {}", terms.join(", "))
    }

    fn reckon(&self, shooter: Unit, target: Unit, say: &mut impl FnMut(Term)) -> u8 {
        let weapons = self.rating(shooter.owner).hit_roll;
        say(Term::Weapons(weapons));
        let edges = || self.edges_on(shooter).filter(|edge| edge.against.contains(&target.at));
        let mut needed: i16 = weapons.into();
        match edges().find(|edge| edge.rule.does == Does::IgnoresShields) {
            Some(edge) => say(Term::NoShields(edge.source.rule)),
            None => needed += self.shields(shooter.owner, target, say),
        }
        for edge in edges() {
            if let Does::ToHit(by) = edge.rule.does {
                say(Term::Change(edge.source.rule, -i16::from(by)));
                needed = needed.saturating_sub(by.into());
            }
        }
        for edge in edges() {
            if let Does::AlwaysHitsOn(face) = edge.rule.does
                && needed > face.into()
            {
                say(Term::Always(edge.source.rule, face));
                needed = face.into();
            }
        }
        if let Some(disc) =
            self.disc_rule_over(target.at, DiscRule::OnlySixesHit).filter(|_| !self.is_invasion)
        {
            say(Term::OnlySixes(disc));
            needed = needed.max(HIGHEST_FACE.into());
        }
        needed.clamp(1, u8::MAX.into()) as u8
    }

    fn shields(&self, shooter: Side, target: Unit, say: &mut impl FnMut(Term)) -> i16 {
        if let Some(disc) = self.disc_rule_over(target.at, DiscRule::NoShields) {
            say(Term::NoShields(disc));
            return 0;
        }
        let mut level: i16 = match (shooter, target.owner) {
            (Side::Borg, _) => 0,
            (_, Side::Borg) => self.borg_shields.into(),
            (_, owner) => self.rating(owner).shields.into(),
        };
        match shooter {
            Side::Borg => say(Term::BorgWeapons),
            _ if level > 0 => say(Term::Shields(level)),
            _ => {}
        }
        let change = |edge: &Edge| match edge.rule.does {
            Does::Shields(by) if shooter != Side::Borg => Some((edge.source.rule, i16::from(by))),
            Does::ShieldsAgainstBorg(by) if shooter == Side::Borg => Some((edge.source.rule, i16::from(by))),
            _ => None,
        };
        for (rule, by) in self.edges_on(target).filter_map(change) {
            say(Term::Change(rule, by));
            level = level.saturating_add(by);
        }
        level.clamp(0, u8::MAX.into())
    }
}
