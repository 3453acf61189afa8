//! What an action costs. The economy says how it is paid.

use crate::vocabulary::{Purchase, Resources, Rule};

/// What an action costs.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Price {
    pub rule: Rule,
    pub resources: Resources,
    pub commands: u16,
    /// What is bought, for the cards that change how it is paid.
    pub(crate) purchase: Option<Purchase>,
    /// Whether the procedure pays for itself, because it may yet be called off.
    pub(crate) deferred: bool,
}

impl Price {
    pub(crate) fn resources(rule: impl Into<Rule>, resources: Resources) -> Self {
        Self { rule: rule.into(), resources, ..Self::default() }
    }

    pub(crate) fn commands(rule: impl Into<Rule>, commands: u16) -> Self {
        Self { rule: rule.into(), commands, ..Self::default() }
    }

    pub(crate) fn buying(self, purchase: Purchase) -> Self {
        Self { purchase: Some(purchase), ..self }
    }

    pub(crate) fn deferred(self) -> Self {
        Self { deferred: true, ..self }
    }
}
