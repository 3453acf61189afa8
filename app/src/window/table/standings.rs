//! What a player's card shows beyond their counters.

use viewscreen_engine::{FactionId, IncomeItem, Resources, State};

pub(crate) struct Standing {
    pub(crate) income_items: Vec<IncomeItem>,
    pub(crate) income: Resources,
    pub(crate) commands: u16,
    /// Each Project with its progress, in one line.
    pub(crate) projects: String,
    pub(crate) project_count: usize,
    /// How far they are from each way of winning, the nearest first.
    pub(crate) victory: Vec<String>,
    pub(crate) reminders: Vec<String>,
}

impl Standing {
    pub(super) fn of(state: &State, faction: FactionId) -> Self {
        let income_items = state.income(faction);
        let progress = |(card, committed): (&viewscreen_engine::Card, u16)| {
            let cost = card.cost.map_or("?".to_owned(), |cost| cost.total().to_string());
            format!("{committed}/{cost} {}", card.name)
        };
        let projects: Vec<String> = state.projects(faction).map(progress).collect();
        Self {
            income: income_items.iter().map(|item| item.resources).sum(),
            income_items,
            commands: state.command_total(faction),
            project_count: projects.len(),
            projects: projects.join(" · "),
            victory: Vec::new(),
            reminders: Vec::new(),
        }
    }
}
