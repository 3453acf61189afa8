//! The map of the game in play, and its buttons.

mod gestures;
mod marks;

use egui::{Align, Layout, Rect, Ui, vec2};
use viewscreen_engine::{Ask, BorgCounter, Explore, Ghost, Placement, PointMm, Question, Sector, Topic};

use super::{Seen, free_hand, lane_trial};
use crate::window::command::Command;
use crate::window::intent::{Deed, Outbox};
use crate::window::look::{Icon, Pill, theme, widgets};
use crate::window::map::{self, Gesture, Mark, Overlay};
use crate::window::table::{Desk, Offer, Tab};

const MOVE_SECONDS: f64 = 0.6;

pub(super) fn show(ui: &mut Ui, seen: Seen<'_>, desk: &mut Desk, out: &mut Outbox) {
    let rect = ui.max_rect();
    let is_free_hand = desk.tab == Tab::FreeHand;
    let mut overlay = Overlay {
        underlay: seen.underlay.filter(|_| desk.shows_picture),
        selected: desk.selected,
        trails: &seen.now.feed.trails,
        progress: progress(ui, seen, desk),
        are_discs_loose: is_free_hand,
        focus: seen.game.fight().filter(|_| !is_free_hand).and_then(|it| seen.now.scene.sector_mm(it.at)),
        ..Overlay::default()
    };
    let question = seen.game.question().filter(|it| !it.secret || desk.draft.is_revealed);
    let mut beacons: Vec<(PointMm, &Offer)> = Vec::new();
    match (&desk.lane_trial, question) {
        _ if is_free_hand => {}
        (Some(trial), _) => lane_trial::mark(seen, trial, &mut overlay),
        (None, Some(Question { ask: Ask::Check(_), .. })) => {
            let checked = crate::window::assist::check::sectors_shown(ui.ctx());
            overlay.marks.extend(checked.into_iter().map(|at| Mark::ring(at, theme::AMBER)));
        }
        (None, Some(question)) => marks::question(seen, desk, question, &mut overlay),
        (None, None) => {
            beacons = self::beacons(seen);
            marks::orders(seen, desk, &mut overlay);
        }
    }
    overlay.beacons =
        beacons.iter().map(|(mm, offer)| (*mm, format!("{} on the map", offer.label))).collect();
    let shown = map::show(ui, seen.state, &seen.now.scene, &mut desk.map, &overlay);
    if std::mem::replace(&mut desk.pointer_mm, shown.pointer_mm) != shown.pointer_mm
        && overlay.ghost.is_some()
    {
        ui.request_repaint();
    }
    match (shown.gesture, question) {
        (Some(gesture), _) if is_free_hand => free_hand::handle(gesture, seen, desk, out),
        (Some(gesture), _) if let Some(trial) = &mut desk.lane_trial => {
            lane_trial::handle(gesture, seen, trial)
        }
        (Some(_), Some(question)) if is_fixed(question, desk) => {}
        (Some(gesture), Some(question)) => out.extend(gestures::answer(seen, question, gesture)),
        (Some(Gesture::PressedBeacon(index)), None) => {
            out.extend(beacons.get(index).map(|(_, offer)| Deed::Play(offer.order.clone())));
        }
        (Some(gesture), None) => gestures::act(seen, desk, gesture, out),
        (None, _) => {}
    }
    controls(ui, rect.shrink(8.0), seen, desk, out);
}

/// The rules say where a Borg lane goes, so a stray click must not move it.
fn is_fixed(question: &Question, desk: &Desk) -> bool {
    question.topic == Topic::BorgLane && !desk.draft.is_steering
}

fn progress(ui: &Ui, seen: Seen<'_>, desk: &mut Desk) -> Option<f32> {
    let now = ui.input(|input| input.time);
    let share = ((now - *desk.entry_shown.get_or_insert(now)) / MOVE_SECONDS) as f32;
    let is_moving =
        seen.settings.animate && share < 1.0 && seen.now.feed.trails.iter().any(|trail| trail.is_fresh);
    is_moving.then(|| {
        ui.request_repaint();
        egui::emath::easing::cubic_in_out(share)
    })
}

fn allowed<'a>(seen: Seen<'a>) -> impl Iterator<Item = &'a Offer> {
    seen.menu.offers.iter().filter(|offer| offer.refusal().is_none())
}

/// Where the selected Ships could find a new System or lay a new lane.
fn beacons(seen: Seen<'_>) -> Vec<(PointMm, &Offer)> {
    let scene = &seen.now.scene;
    let place = |offer: &Offer| match offer.destination()? {
        (Sector::Lane(id, _), Some(Explore::NewSystem)) => {
            Some(scene.layout.lane_ends(seen.state.lane(id)?)?.1)
        }
        (Sector::System(system), Some(Explore::NewLane)) => scene.free_slot_mm(system),
        _ => None,
    };
    allowed(seen).filter_map(|offer| Some((place(offer)?, offer))).collect()
}

/// The Connection to the System under the pointer, or else a lane pointing that way if it is near enough.
fn placement_at(seen: Seen<'_>, ghost: &Ghost, mm: PointMm) -> Option<Placement> {
    let under = seen.now.scene.sector_near(mm).and_then(Sector::system);
    let offered = std::iter::once(&ghost.suggestion).chain(&ghost.alternatives);
    let connection = offered.into_iter().find(|it| it.to.is_some() && it.to == under).cloned();
    let from = seen.now.scene.sector_mm(ghost.from.into())?;
    let is_near =
        (30.0..1.4 * seen.state.config().sizes.span_mm(ghost.sectors)).contains(&from.distance_mm(mm));
    connection.or_else(|| is_near.then(|| Placement { degrees: from.degrees_to(mm), ..Placement::default() }))
}

fn controls(ui: &mut Ui, rect: Rect, seen: Seen<'_>, desk: &Desk, out: &mut Outbox) {
    widgets::region(ui, "controls", rect.with_min_y(rect.bottom() - theme::TOUCH), |ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            for command in [Command::Fit, Command::TurnMap, Command::ZoomIn, Command::ZoomOut] {
                command.button(ui, command.round(), out);
            }
            if seen.underlay.is_some() {
                Command::Picture.button(ui, Command::Picture.round().selected(desk.shows_picture), out);
            }
            if desk.is_table_view {
                Command::TableView.button(ui, Pill::new("Leave table view"), out);
            }
        });
    });
    if seen.state.are_borg_in_play() && rect.width() > if desk.is_table_view { 560.0 } else { 400.0 } {
        let corner = Rect::from_min_size(
            rect.left_bottom() - vec2(0.0, theme::TOUCH),
            vec2(rect.width() - 180.0, theme::TOUCH),
        );
        let delay = seen.state.borg_counter(BorgCounter::Delay);
        let delay = if delay > 0 { format!(" · Delay {delay}") } else { String::new() };
        let label = format!(
            "Cubes {} · Worlds {}{delay}",
            seen.state.cubes().count(),
            seen.state.borg_worlds().count()
        );
        let pill =
            Pill::new(&label).named(Command::Threat.label()).icon(Icon::Cube).selected(desk.shows_threat);
        widgets::region(ui, "borg", corner, |ui| Command::Threat.button(ui, pill, out));
    }
}
