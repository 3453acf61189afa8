//! Playing on a copy of the game, with the real one set aside.

use anyhow::Result;
use egui::{Rect, Ui};

use super::{Request, cut_top};
use crate::session::Session;
use crate::window::intent::Outbox;
use crate::window::look::{Icon, Pill, theme, widgets};
use crate::window::table::Table;
use crate::window::{Screen, Window};

pub(crate) struct WhatIf {
    pub(super) real: Box<Table>,
    /// The copy began just after this entry.
    entry: usize,
}

impl WhatIf {
    /// Heads `rect` with the way back, while there is a copy. Gives what is left of it.
    pub(crate) fn banner(what_if: Option<&Self>, ui: &mut Ui, rect: Rect, out: &mut Outbox) -> Rect {
        let Some(Self { entry, .. }) = what_if else { return rect };
        let (banner, rest) = cut_top(rect, theme::TOUCH + 8.0);
        ui.painter().rect_filled(banner, banner.height() / 2.0, theme::SKY);
        let text = format!("What if… This is a copy from entry {}. The real game is untouched.", entry + 1);
        let label = |ui: &mut Ui| {
            ui.add_space(12.0);
            widgets::title(ui, &text, 20.0, theme::GROUND);
        };
        let back = |ui: &mut Ui| Pill::new("Back to the real game").icon(Icon::Back).pressed(ui);
        if widgets::region(ui, "what-if", banner.shrink(4.0), |ui| widgets::split(ui, label, back).1) {
            out.push(Request::EndWhatIf);
        }
        rest
    }
}

impl Window {
    pub(super) fn begin_what_if(&mut self, entry: usize) -> Result<()> {
        let Screen::Play(table) = &mut self.screen else { return Ok(()) };
        let copy = Box::new(Table::new(Session::in_memory(table.game().what_if(entry)?)));
        let entry = copy.game().entries().len() - 1;
        let shown = std::mem::replace(table, copy);
        let real = self.what_if.take().map_or(shown, |earlier| earlier.real);
        self.what_if = Some(WhatIf { real, entry });
        Ok(())
    }

    pub(super) fn end_what_if(&mut self) {
        if let Some(WhatIf { real, .. }) = self.what_if.take() {
            (self.screen, self.sheet) = (Screen::Play(real), None);
        }
    }
}
