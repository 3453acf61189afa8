//! The players' card list: choosing it, looking a card up, and checking a deck.

use anyhow::Result;
use egui::Ui;
use viewscreen_ccg::{CardList, DeckReport, Format, Listed};

use super::CardTable;
use super::picker::{CardPicker, figures};
use crate::card_list;
use crate::window::client::{CardIntent, Outbox};
use crate::window::look::{theme, widgets};
use crate::window::sheets::PathField;

pub(super) struct CardsForm {
    folder: PathField,
    picker: CardPicker,
    shown: Option<Listed>,
    deck: PathField,
    report: Option<Result<DeckReport>>,
}

impl Default for CardsForm {
    fn default() -> Self {
        let (folder, deck) = (PathField::for_opening(), PathField::for_opening());
        Self { folder, picker: CardPicker::default(), shown: None, deck, report: None }
    }
}

impl CardsForm {
    pub(super) fn show(&mut self, ui: &mut Ui, table: CardTable<'_>, out: &mut Outbox) {
        let Some(list) = table.list else { return self.choose_list(ui, out) };
        widgets::columns(ui, 2, |ui, column| match column {
            0 => {
                self.look_up(ui, list);
                widgets::fold(ui, "list", &format!("Your list has {} cards", list.cards().len()), |ui| {
                    self.choose_list(ui, out)
                });
            }
            _ => self.check_deck(ui, list, table.state.setup.format),
        });
    }

    fn choose_list(&mut self, ui: &mut Ui, out: &mut Outbox) {
        widgets::text(
            ui,
            "Viewscreen comes with no cards. Choose Physical.txt in the sets folder of Lackey's First Edition plugin, or type that folder.",
        );
        out.extend(self.folder.show(ui, "Use this list").map(CardIntent::UseList));
    }

    fn look_up(&mut self, ui: &mut Ui, list: &CardList) {
        widgets::heading(ui, "Look up a card");
        self.shown =
            self.picker.show(ui, list, &[], "A few letters of its name").cloned().or(self.shown.take());
        let Some(Listed { name, text, card }) = &self.shown else { return };
        widgets::card(ui, theme::LILAC, |ui| {
            widgets::title(ui, name, 26.0, theme::LILAC);
            widgets::hint(ui, &figures(card));
            widgets::text(ui, text);
            let icons = [("Icons", &card.icons), ("Staffing", &card.staffing)];
            icons
                .iter()
                .filter(|it| !it.1.is_empty())
                .for_each(|(what, icons)| _ = widgets::hint(ui, &format!("{what}: {}", icons.join(", "))));
            if !card.unread.is_empty() {
                let unread = if card.unread == *text { "all of its text" } else { &card.unread };
                widgets::coloured(ui, &format!("Left to you: {unread}"), theme::AMBER);
            }
            for format in Format::ALL.iter().filter(|&&it| card.is_banned(it)) {
                widgets::coloured(ui, &format!("Not allowed under {format} rules."), theme::BAD);
            }
        });
    }

    fn check_deck(&mut self, ui: &mut Ui, list: &CardList, format: Format) {
        widgets::heading(ui, "Check a deck");
        if let Some(path) = self.deck.show(ui, "Check it") {
            self.report = Some(card_list::deck(&path).map(|deck| deck.check(list, format)));
        }
        match &self.report {
            None => _ = widgets::hint(ui, "A deck that Lackey has exported as text."),
            Some(Err(error)) => _ = widgets::coloured(ui, &format!("{error:#}"), theme::BAD),
            Some(Ok(report)) => {
                let colour = report
                    .legal
                    .map_or(theme::AMBER, |is_legal| if is_legal { theme::GOOD } else { theme::BAD });
                widgets::title(ui, &report.headline(format), 24.0, colour);
                widgets::text(ui, &report.counts.to_string());
                report.problems.iter().for_each(|it| _ = widgets::coloured(ui, &it.to_string(), theme::BAD));
                report.unknown.iter().for_each(|it| {
                    _ = widgets::coloured(ui, &format!("Not in the list: {it}"), theme::AMBER)
                });
                report.unchecked.iter().for_each(|it| _ = widgets::hint(ui, &format!("Not checked: {it}")));
            }
        }
    }
}
