//! What a player's card shows beyond their counters.

use viewscreen_engine::{Card, FactionId, IncomeItem, Progress, Reminder, Resources, State, Victory};

pub(crate) struct Standing {
    pub(crate) income_items: Vec<IncomeItem>,
    pub(crate) income: Resources,
    pub(crate) commands: u16,
    pub(crate) weapon_level: u8,
    /// Each Project's progress, as `1/3`, and its name.
    pub(crate) projects: Vec<(String, String)>,
    /// Each way of winning, the nearest first.
    pub(crate) victories: Vec<Progress>,
    pub(crate) reminders: Vec<Reminder>,
}

impl Standing {
    pub(super) fn of(state: &State, faction: FactionId) -> Self {
        let income_items = state.income(faction);
        let progress = |(card, committed): (&Card, u16)| {
            let cost = state.project_cost(card.id).map_or("?".to_owned(), |cost| cost.to_string());
            (format!("{committed}/{cost}"), card.name.clone())
        };
        let mut victories = state.victory_progress(faction);
        // Everyone begins with one Home System, which is no progress at all.
        let share = |it: &Progress| {
            u32::from(it.have.saturating_sub(1)) * 100 / u32::from(it.need.saturating_sub(1).max(1))
        };
        victories.sort_by_key(|it| (it.victory != Victory::Alliance, std::cmp::Reverse(share(it))));
        Self {
            income: IncomeItem::net(&income_items),
            income_items,
            commands: state.command_total(faction),
            weapon_level: state.weapon_level(faction),
            projects: state.projects(faction).map(progress).collect(),
            victories,
            reminders: state
                .phase_of(faction)
                .map(|phase| state.reminders(faction, phase))
                .unwrap_or_default(),
        }
    }
}
