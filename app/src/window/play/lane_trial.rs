//! "Does a lane fit here?" in the console and on the map.

use egui::Ui;
use viewscreen_engine::Sector;
use viewscreen_host::play::{LaneFit, LanePlace};

use super::Playing;
use crate::window::client::{Command, LaneTrial, Outbox};
use crate::window::look::{Icon, Pill, theme, widgets};
use crate::window::map::{Gesture, GhostLane, Overlay, Ring};

/// On a map without positions every System is within reach; the rest are tried by a click.
const MOST_PLACES: usize = 6;

pub(super) fn show(ui: &mut Ui, playing: Playing<'_>, trial: &mut LaneTrial, out: &mut Outbox) {
    let title =
        |ui: &mut Ui| widgets::title(ui, &format!("Does a lane fit at {}?", trial.from), 24.0, theme::TEXT);
    widgets::split(ui, title, |ui| {
        Command::Back.button(ui, Pill::round(Icon::Close, "Stop testing lanes"), out)
    });
    let Some(fits) = trial.fits(ui.ctx(), playing.state) else {
        widgets::hint(ui, "Trying each length…");
        return;
    };
    let shown = trial.fit().map(|fit| fit.sectors);
    let pressed: Vec<u8> = fits
        .iter()
        .filter(|fit| length(ui, fit, shown == Some(fit.sectors)))
        .map(|fit| fit.sectors)
        .collect();
    let picked = places(ui, trial);
    pressed.into_iter().for_each(|sectors| trial.pick_length(sectors));
    picked.into_iter().for_each(|place| trial.pick(place));
    if !playing.state.has_geometry() {
        widgets::coloured(
            ui,
            "This map has no measured positions, so distance and room are not judged.",
            theme::AMBER,
        );
    }
}

/// Says whether it was pressed.
fn length(ui: &mut Ui, fit: &LaneFit, is_shown: bool) -> bool {
    let (icon, colour) =
        if fit.places.is_ok() { (Icon::Tick, theme::GOOD) } else { (Icon::Close, theme::BAD) };
    let (label, summary) = (format!("{} Sectors", fit.sectors), fit.summary());
    let name = format!("{label}: {summary}");
    Pill::new(&label)
        .named(&name)
        .detail(&summary)
        .icon(icon)
        .tinted(colour)
        .selected(is_shown)
        .wide()
        .pressed(ui)
}

/// The verdict on the place on show, and the other places. Gives the one that was pressed.
fn places(ui: &mut Ui, trial: &LaneTrial) -> Option<LanePlace> {
    let (shown, places) = (trial.place()?, trial.fit()?.places.as_deref().ok()?);
    widgets::heading(ui, "On the map");
    widgets::card(ui, if shown.refusal.is_some() { theme::BAD } else { theme::AMBER }, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        widgets::title(ui, &shown.label(), 20.0, theme::TEXT);
        match &shown.refusal {
            Some(refusal) => widgets::text(ui, &format!("No. {refusal}")),
            None if shown.swings.is_empty() => widgets::text(ui, "It fits with nothing swung."),
            None => widgets::text(ui, &shown.swings),
        }
    });
    let mut picked: Option<&LanePlace> = None;
    for place in places.iter().filter(|it| it.placement != shown.placement).take(MOST_PLACES) {
        picked =
            Pill::new(&place.label()).detail(&place.swings).wide().pressed(ui).then_some(place).or(picked);
    }
    widgets::hint(ui, "Click the map to try any other place. Nothing is laid (8.6.1.5).");
    picked.cloned()
}

pub(super) fn mark(playing: Playing<'_>, trial: &LaneTrial, overlay: &mut Overlay<'_>) {
    overlay.marks.push(Ring::plain(trial.from.into(), theme::AMBER));
    let Some(LanePlace { ghost, placement, refusal, .. }) = trial.place().cloned() else { return };
    let places = trial.fit().and_then(|fit| fit.places.as_ref().ok()).into_iter().flatten();
    overlay.marks.extend(places.filter_map(|it| Some(Ring::plain(it.placement.to?.into(), theme::GOOD))));
    let span_mm = playing.state.config().sizes.span_mm(ghost.sectors);
    let start = playing.now.scene.sector_mm(trial.from.into());
    overlay
        .in_view
        .extend(start.filter(|_| placement.to.is_none()).map(|it| it.towards(placement.degrees, span_mm)));
    overlay.in_view.extend(placement.swung_systems.iter().map(|&(_, mm)| mm));
    overlay.ghost = Some(GhostLane { ghost, placement, is_allowed: Some(refusal.is_none()) });
}

/// A press anywhere on the map tries the lane there.
pub(super) fn handle(gesture: Gesture, playing: Playing<'_>, trial: &mut LaneTrial) {
    let (mm, to) = match gesture {
        Gesture::PressedSpace(mm) => (Some(mm), None),
        Gesture::Pressed(target) if target.at() != Sector::from(trial.from) => {
            (playing.now.scene.sector_mm(target.at()), target.at().system())
        }
        _ => return,
    };
    if let Some((start, mm)) = playing.now.scene.sector_mm(trial.from.into()).zip(mm) {
        trial.aim(playing.state, start.degrees_to(mm), to);
    }
}
