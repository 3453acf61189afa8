//! Inviting phones: the code to scan, who has joined, and what to check when nobody can.

use std::time::Duration;

use egui::{Color32, Rect, Role, Sense, Ui, Vec2, WidgetInfo, vec2};
use qrcode::QrCode;
use viewscreen_engine::State;
use viewscreen_phones::{LocalAddress, NetworkKind, Phones, WHAT_TO_CHECK, local_addresses};

use crate::window::client::{Intent, Outbox, Page, PhonesIntent, SheetContext};
use crate::window::look::{Emblem, Icon, Pill, theme, widgets};

const REFRESH: Duration = Duration::from_secs(2);
const CODE_SIDE: f32 = 340.0;
/// What the QR standard asks for round a code.
const QUIET_MODULES: usize = 4;

pub(crate) struct PhonesPage {
    addresses: Vec<LocalAddress>,
    /// In seconds, by the window's clock.
    listed_at: f64,
    /// With the link that it holds.
    code: Option<(String, QrCode)>,
}

impl PhonesPage {
    pub(crate) fn new() -> Self {
        Self { addresses: local_addresses(), listed_at: 0.0, code: None }
    }

    fn code(&mut self, ui: &mut Ui, link: String) {
        if self.code.as_ref().is_none_or(|(shown, _)| *shown != link) {
            self.code = QrCode::new(&link).ok().map(|code| (link, code));
        }
        let Some((link, code)) = &self.code else { return };
        let modules = (code.width() + 2 * QUIET_MODULES) as f32;
        // Whole pixels, so that no seam shows between modules.
        let module = (CODE_SIDE.min(ui.available_width()) / modules * ui.pixels_per_point()).floor()
            / ui.pixels_per_point();
        let (rect, response) = ui.allocate_exact_size(Vec2::splat(module * modules), Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, format!("QR code of {link}")));
        ui.painter().rect_filled(rect, 8, Color32::WHITE);
        for (index, _) in code.to_colors().iter().enumerate().filter(|(_, it)| **it == qrcode::Color::Dark) {
            let [x, y] = [index % code.width(), index / code.width()].map(|it| (it + QUIET_MODULES) as f32);
            let square = Rect::from_min_size(rect.min + vec2(x, y) * module, Vec2::splat(module));
            ui.painter().rect_filled(square, 0, Color32::BLACK);
        }
        widgets::text(ui, "Point a phone's camera at it, and pick a seat.");
        if Pill::new("Copy the link").pressed(ui) {
            ui.copy_text(link.clone());
        }
    }

    fn network(&self, ui: &mut Ui, phones: &Phones, out: &mut Outbox) {
        let (own, checks) = (phones.address(), "No phone connects?");
        if self.addresses.iter().any(|it| it.ip == own.ip() && it.kind == NetworkKind::ThisComputer) {
            widgets::coloured(
                ui,
                "No phone can reach this address. Join the Wi-Fi, then pick its address below.",
                theme::BAD,
            );
        }
        widgets::fold(ui, "address", &format!("Address: {own}"), |ui| {
            for it in &self.addresses {
                let (label, detail) = (it.ip.to_string(), format!("{}: {}", it.adapter, it.kind.in_words()));
                if Pill::new(&label).detail(&detail).wide().selected(it.ip == own.ip()).pressed(ui)
                    && it.ip != own.ip()
                {
                    out.push(PhonesIntent::MoveTo(it.ip));
                }
            }
        });
        widgets::fold(ui, checks, checks, |ui| {
            WHAT_TO_CHECK.iter().for_each(|it| drop(widgets::hint(ui, it)))
        });
    }
}

impl Page for PhonesPage {
    fn title(&self, _: SheetContext<'_>) -> String {
        "Invite phones".to_owned()
    }

    fn width(&self) -> f32 {
        800.0
    }

    fn show(&mut self, ui: &mut Ui, context: SheetContext<'_>, out: &mut Outbox) {
        let Some((state, phones)) = context.client.and_then(|it| Some((it.state(), it.phones.as_ref()?)))
        else {
            return out.push(Intent::CloseSheet);
        };
        // A phone that falls asleep says nothing, and neither does a network that has just been joined.
        if ui.input(|input| input.time) >= self.listed_at + REFRESH.as_secs_f64() {
            (self.addresses, self.listed_at) = (local_addresses(), ui.input(|input| input.time));
        }
        ui.request_repaint_after(REFRESH);
        widgets::columns(ui, 2, |ui, column| match column {
            0 => self.code(ui, phones.link()),
            _ => {
                seats(ui, state, phones, out);
                widgets::heading(ui, "Network");
                self.network(ui, phones, out);
                if Pill::new("End all invitations").icon(Icon::Close).pressed(ui) {
                    out.push(PhonesIntent::End);
                }
            }
        });
    }
}

fn seats(ui: &mut Ui, state: &State, phones: &Phones, out: &mut Outbox) {
    let guests = phones.guests();
    widgets::heading(ui, "Seats");
    for faction in state.players().iter().map(|it| it.faction) {
        let (name, guest) =
            (state.side_name(faction), guests.iter().find(|it| it.role.seat() == Some(faction)));
        let (status, colour) = match guest.map(|it| it.connected_from()) {
            Some(Some(ip)) => (format!("Phone at {ip}"), theme::GOOD),
            Some(None) => ("Phone asleep or away".to_owned(), theme::AMBER),
            None => ("Shared screen".to_owned(), theme::DIM),
        };
        let who = |ui: &mut Ui| {
            Emblem::of(state.catalogue(), faction).show(ui, theme::TOUCH * 0.8);
            widgets::title(ui, name, 22.0, theme::TEXT);
            widgets::coloured(ui, &status, colour);
        };
        let free = |ui: &mut Ui| {
            guest.is_some() && Pill::new("Free").named(&format!("Free the seat of the {name}")).pressed(ui)
        };
        if widgets::split(ui, who, free).1 {
            out.push(PhonesIntent::Free(faction));
        }
    }
    let watching = guests.iter().filter(|it| it.role.seat().is_none()).filter_map(|it| it.connected_from());
    let watching: Vec<String> = watching.map(|ip| ip.to_string()).collect();
    if !watching.is_empty() {
        widgets::hint(ui, &format!("With no seat: {}", watching.join(", ")));
    }
    let mut is_sealed = phones.seals_choices();
    if widgets::toggle(ui, &mut is_sealed, "Seal bids, and show them together") {
        out.push(PhonesIntent::Seal(is_sealed));
    }
    widgets::hint(
        ui,
        "It needs every bidder on a phone. The rulebooks have bids made openly, in turn (6.1.1.2).",
    );
}
