//! What is printed on a disc, as a form. Nothing is filled in for the players, since the app cannot know it.

use egui::Ui;
use viewscreen_engine::Catalogue;
use viewscreen_markers::MarkerId;

use crate::printing::{FIRST_BLANK_MARKER, GAMMA_MARKERS};
use crate::window::look::widgets;

#[derive(Default)]
pub(super) struct DiscForm {
    pub(super) is_phenomenon: bool,
    pub(super) is_gamma: bool,
    /// Letters: P, R, C, and O for an Open Site.
    pub(super) sites: String,
    /// 0 until it is chosen.
    pub(super) lane_limit: u16,
    /// 0 for none.
    pub(super) hazard: u16,
    /// The number on the printed blank that stands for it.
    blank: Option<u8>,
    /// Its marker, if the camera has read that already.
    pub(super) seen: Option<MarkerId>,
}

impl DiscForm {
    pub(super) fn seen_as(marker: MarkerId) -> Self {
        Self { seen: Some(marker), is_gamma: GAMMA_MARKERS.contains(&marker.0), ..Self::default() }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, catalogue: &Catalogue) {
        widgets::row(ui, |ui| {
            widgets::toggle(ui, &mut self.is_phenomenon, "Phenomenon");
            widgets::toggle(ui, &mut self.is_gamma, "Of the Gamma Quadrant");
        });
        self.capacity(ui);
        widgets::heading(ui, "Hazard");
        widgets::select(
            ui,
            &mut self.hazard,
            (0..=6).map(|it| (it, if it == 0 { "None".to_owned() } else { format!("Level {it}") })),
        );
        if self.is_gamma && self.seen.is_none() {
            widgets::heading(ui, "Number on the printed blank, for the camera");
            let spare = GAMMA_MARKERS.filter(|&id| catalogue.disc_with_marker(id).is_none());
            let blanks = spare.map(|id| (Some(id), id.to_string()));
            widgets::select(
                ui,
                &mut self.blank,
                std::iter::once((None, "No blank".to_owned())).chain(blanks),
            );
        }
    }

    /// The Sites and the lane limit, which are all that a Home System has.
    pub(super) fn capacity(&mut self, ui: &mut Ui) {
        if !self.is_phenomenon {
            widgets::field(ui, &mut self.sites, "Sites as letters, such as PRO (O is Open)", f32::INFINITY);
        }
        widgets::heading(ui, "Lane limit");
        widgets::select(ui, &mut self.lane_limit, (1..=8).map(|it| (it, format!("Up to {it}"))));
    }

    /// What has yet to be filled in or put right.
    pub(super) fn lack(&self) -> Option<&'static str> {
        let is_site = |letter: char| "PRCO".contains(letter.to_ascii_uppercase());
        if !self.is_phenomenon && !self.sites.trim().chars().all(is_site) {
            return Some("Sites are the letters P, R, C and O.");
        }
        (self.lane_limit == 0).then_some("Choose the lane limit that is printed on the disc.")
    }

    /// Without a blank it takes a marker that no blank Gamma disc has, and can be printed later.
    pub(super) fn marker(&self, catalogue: &Catalogue) -> Option<u8> {
        let spare = || (FIRST_BLANK_MARKER..=u8::MAX).find(|&id| catalogue.disc_with_marker(id).is_none());
        self.seen.map(|it| it.0).or(self.blank.filter(|_| self.is_gamma)).or_else(spare)
    }
}
