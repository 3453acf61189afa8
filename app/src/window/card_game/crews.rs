//! The crews and Away Teams that players have the app remember. Their members are shown only on request (12.12).

use egui::Ui;
use viewscreen_ccg::{CardList, CardType, Crew, Deed, Player, State};

use super::picker::CardPicker;
use super::play;
use crate::window::client::Outbox;
use crate::window::look::{Icon, Pill, widgets};

#[derive(Default)]
pub(super) struct CrewForm {
    /// The name of the one that questions are asked about.
    chosen: Option<String>,
    /// A copy that is being changed, and goes on the record as one entry.
    draft: Option<Crew>,
    picker: CardPicker,
}

impl CrewForm {
    /// Gives the chosen crew, as far as it has been entered.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        state: &State,
        list: &CardList,
        owner: Player,
        out: &mut Outbox,
    ) -> Option<Crew> {
        let own = Vec::from_iter(state.crews.iter().filter(|it| it.owner == owner));
        if let Some(mut draft) = self.draft.take().filter(|it| it.owner == owner) {
            self.chosen = Some(draft.name.clone());
            if !self.edit(ui, list, &mut draft, &own, out) {
                self.draft = Some(draft.clone());
            }
            return Some(draft);
        }
        let chosen =
            own.iter().copied().find(|it| Some(&it.name) == self.chosen.as_ref()).or(own.first().copied());
        widgets::row(ui, |ui| {
            for crew in &own {
                if Pill::new(&crew.name).selected(Some(*crew) == chosen).pressed(ui) {
                    self.chosen = Some(crew.name.clone());
                }
            }
            if chosen.is_some() && Pill::new("Show and change").pressed(ui) {
                self.draft = chosen.cloned();
            }
            if Pill::new("New crew").icon(Icon::Plus).pressed(ui) {
                let names = (1..).map(|number| format!("Crew {number}"));
                let name = names.take(own.len() + 1).find(|name| own.iter().all(|it| it.name != *name));
                self.draft = name.map(|name| Crew { owner, name, ..Crew::default() });
            }
        });
        chosen.cloned()
    }

    /// Says whether the players are done with it.
    fn edit(
        &mut self,
        ui: &mut Ui,
        list: &CardList,
        draft: &mut Crew,
        kept: &[&Crew],
        out: &mut Outbox,
    ) -> bool {
        widgets::row(ui, |ui| {
            let is_removed = |card: &viewscreen_ccg::Card, ui: &mut Ui| {
                Pill::new(&card.name).icon(Icon::Close).height(30.0).pressed(ui)
            };
            draft.ship.take_if(|ship| is_removed(ship, ui));
            draft.members.retain(|member| !is_removed(member, ui));
        });
        let types = [CardType::Ship, CardType::Personnel, CardType::Equipment, CardType::Artifact];
        match self
            .picker
            .show(ui, list, &types, "Add a ship, personnel or equipment")
            .map(|it| it.card.clone())
        {
            Some(ship) if ship.is(CardType::Ship) => draft.ship = Some(ship),
            member => draft.members.extend(member),
        }
        let earlier = kept.iter().find(|it| it.name == draft.name);
        widgets::row(ui, |ui| {
            let is_kept = Pill::new("Keep and hide").icon(Icon::Tick).primary().pressed(ui);
            if is_kept && earlier.is_none_or(|it| *it != draft) {
                play(out, Deed::KeepCrew(Box::new(draft.clone())));
            }
            let is_dropped = Pill::new("Forget it").pressed(ui);
            if is_dropped && earlier.is_some() {
                play(out, Deed::DropCrew { owner: draft.owner, name: draft.name.clone() });
            }
            is_kept || is_dropped
        })
    }
}
