//! The form for a disc whose marker is new.

use egui::Ui;
use viewscreen_markers::MarkerId;

use crate::table::NewDisc;
use crate::window::intent::{Intent, Outbox};
use crate::window::look::{Icon, Pill, theme, widgets};
use crate::window::sheets::{Around, Page};

pub(super) struct NamingPage {
    disc: NewDisc,
    problem: Option<String>,
}

impl NamingPage {
    pub(super) fn of(marker: MarkerId) -> Self {
        Self { disc: NewDisc::blank(marker), problem: None }
    }
}

impl Page for NamingPage {
    fn title(&self, _: Around<'_>) -> String {
        format!("The disc with marker {}", self.disc.id)
    }

    fn show(&mut self, ui: &mut Ui, around: Around<'_>, out: &mut Outbox) {
        let disc = &mut self.disc;
        widgets::keep_focus(&widgets::field(ui, &mut disc.name, "Name", f32::INFINITY));
        widgets::select(ui, &mut disc.is_phenomenon, [(false, "Planet"), (true, "Phenomenon")]);
        if !disc.is_phenomenon {
            widgets::field(ui, &mut disc.sites, "Sites as letters, such as PRO (O is Open)", f32::INFINITY);
        }
        widgets::heading(ui, "Hazard");
        let levels = (1..=6).map(|level| (Some(level), level.to_string()));
        widgets::select(ui, &mut disc.hazard, [(None, "None".to_owned())].into_iter().chain(levels));
        widgets::heading(ui, "Lane limit");
        widgets::select(ui, &mut disc.lanes, (1..=8).map(|limit| (limit, format!("Up to {limit}"))));
        widgets::toggle(ui, &mut disc.gamma, "Gamma Quadrant");
        if let Some(problem) = &self.problem {
            widgets::coloured(ui, problem, theme::BAD);
        }
        if Pill::new("Remember it").icon(Icon::Tick).primary().pressed(ui) {
            match disc.to_pack(around.catalogue) {
                Ok(pack) => out.push(Intent::AddPack { name: pack.name, text: pack.text }),
                Err(error) => self.problem = Some(error.to_string()),
            }
        }
        widgets::hint(ui, "Copy these from the disc. They are kept for later games.");
    }
}
