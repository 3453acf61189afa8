//! The map of the game in play, and its buttons.

mod gestures;
mod marks;

use egui::{Align, Layout, Rect, Ui, vec2};
use viewscreen_engine::{Ask, BorgCounter, Explore, Ghost, Placement, PointMm, Question, Sector, Topic};
use viewscreen_host::Deed;
use viewscreen_host::play::Offer;

use super::{Playing, free_hand, lane_trial};
use crate::window::checks::check;
use crate::window::client::{Command, Outbox, Tab, UiState};
use crate::window::look::{Icon, Pill, theme, widgets};
use crate::window::map::{self, Gesture, Overlay, Ring, Trail};

const MOVE_SECONDS: f64 = 0.6;

pub(super) fn show(ui: &mut Ui, playing: Playing<'_>, ui_state: &mut UiState, out: &mut Outbox) {
    let rect = ui.max_rect();
    let is_free_hand = ui_state.tab == Tab::FreeHand;
    let mut overlay = Overlay {
        underlay: playing.underlay.filter(|_| ui_state.shows_picture),
        close_ups: ui_state.close_ups.clone(),
        in_view: ui_state.close_ups.iter().map(|it| it.mm).collect(),
        selected: ui_state.selected,
        trails: &playing.now.trails,
        progress: progress(ui, playing, &playing.now.trails, ui_state)
            .filter(|_| !playing.position.latest.is_of_borg),
        are_discs_loose: is_free_hand,
        shows_doubts: playing.assist.keeper().is_reading(),
        focus: playing
            .game
            .fight()
            .filter(|_| !is_free_hand)
            .and_then(|it| playing.now.scene.sector_mm(it.at)),
        ..Overlay::default()
    };
    let question = playing.game.question().filter(|it| playing.shows(it, &ui_state.draft));
    let mut beacons: Vec<(PointMm, &Offer)> = Vec::new();
    match (&ui_state.lane_trial, question) {
        _ if is_free_hand => {}
        (Some(trial), _) => lane_trial::mark(playing, trial, &mut overlay),
        (None, Some(Question { ask: Ask::Check(_), .. })) => {
            let (carded, route) = check::sectors_shown(ui.ctx());
            overlay.marks.extend(carded.into_iter().map(|at| Ring::plain(at, theme::SKY)));
            overlay.route = route;
        }
        (None, Some(question)) => marks::question(playing, ui_state, question, &mut overlay),
        (None, None) => {
            beacons = self::beacons(playing);
            marks::orders(playing, ui_state, &mut overlay);
        }
    }
    overlay.beacons =
        beacons.iter().map(|(mm, offer)| (*mm, format!("{} on the map", offer.label))).collect();
    let shown = map::show(ui, playing.state, &playing.now.scene, &mut ui_state.map, &overlay);
    if std::mem::replace(&mut ui_state.pointer_mm, shown.pointer_mm) != shown.pointer_mm
        && overlay.ghost.is_some()
    {
        ui.request_repaint();
    }
    match (shown.gesture, question) {
        (Some(gesture), _) if is_free_hand => free_hand::handle(gesture, playing, ui_state, out),
        (Some(gesture), _) if let Some(trial) = &mut ui_state.lane_trial => {
            lane_trial::handle(gesture, playing, trial)
        }
        (Some(Gesture::Pressed(target)), Some(Question { ask: Ask::Check(_), .. })) => {
            check::open(ui.ctx(), target.at())
        }
        (Some(_), Some(question)) if is_fixed(question, ui_state) => {}
        (Some(gesture), Some(question)) => out.extend(gestures::answer(playing, question, gesture)),
        (Some(Gesture::PressedBeacon(index)), None) => {
            out.extend(beacons.get(index).map(|(_, offer)| Deed::Play(offer.order.clone())));
        }
        (Some(gesture), None) => gestures::act(playing, ui_state, gesture, out),
        (None, _) => {}
    }
    controls(ui, rect.shrink(8.0), playing, ui_state, out);
}

/// The rules say where a Borg lane goes, so a stray click must not move it.
fn is_fixed(question: &Question, ui_state: &UiState) -> bool {
    question.topic == Topic::BorgLane && !ui_state.draft.is_steering
}

pub(super) fn progress(
    ui: &Ui,
    playing: Playing<'_>,
    trails: &[Trail],
    ui_state: &mut UiState,
) -> Option<f32> {
    let now = ui.input(|input| input.time);
    let share = ((now - *ui_state.entry_shown.get_or_insert(now)) / MOVE_SECONDS) as f32;
    let is_moving = playing.settings.animate && share < 1.0 && trails.iter().any(|trail| trail.is_fresh);
    is_moving.then(|| {
        ui.request_repaint();
        egui::emath::easing::cubic_in_out(share)
    })
}

fn allowed<'a>(playing: Playing<'a>) -> impl Iterator<Item = &'a Offer> {
    playing.menu.offers.iter().filter(|offer| offer.refusal().is_none())
}

/// Where the selected Ships could find a new System or lay a new lane.
fn beacons(playing: Playing<'_>) -> Vec<(PointMm, &Offer)> {
    let scene = &playing.now.scene;
    let place = |offer: &Offer| match offer.destination()? {
        (Sector::Lane(id, _), Some(Explore::NewSystem)) => {
            Some(scene.layout.lane_ends(playing.state.lane(id)?)?.1)
        }
        (Sector::System(system), Some(Explore::NewLane)) => scene.free_slot_mm(system),
        _ => None,
    };
    allowed(playing).filter_map(|offer| Some((place(offer)?, offer))).collect()
}

/// The Connection to the System under the pointer, or else a lane pointing that way if it is near enough.
fn placement_at(playing: Playing<'_>, ghost: &Ghost, mm: PointMm) -> Option<Placement> {
    let under = playing.now.scene.sector_near(mm).and_then(Sector::system);
    let offered = std::iter::once(&ghost.suggestion).chain(&ghost.alternatives);
    let connection = offered.into_iter().find(|it| it.to.is_some() && it.to == under).cloned();
    let from = playing.now.scene.sector_mm(ghost.from.into())?;
    let is_near =
        (30.0..1.4 * playing.state.config().sizes.span_mm(ghost.sectors)).contains(&from.distance_mm(mm));
    connection.or_else(|| is_near.then(|| Placement { degrees: from.degrees_to(mm), ..Placement::default() }))
}

fn controls(ui: &mut Ui, rect: Rect, playing: Playing<'_>, ui_state: &UiState, out: &mut Outbox) {
    widgets::region(ui, "controls", rect.with_min_y(rect.bottom() - theme::TOUCH), |ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            for command in [Command::Fit, Command::TurnMap, Command::ZoomIn, Command::ZoomOut] {
                command.button(ui, command.round(), out);
            }
            if playing.underlay.is_some() {
                Command::Picture.button(ui, Command::Picture.round().selected(ui_state.shows_picture), out);
            }
            if ui_state.is_table_view {
                Command::TableView.button(ui, Pill::new("Leave table view"), out);
            }
        });
    });
    if playing.state.are_borg_in_play() && rect.width() > if ui_state.is_table_view { 560.0 } else { 400.0 } {
        let corner = Rect::from_min_size(
            rect.left_bottom() - vec2(0.0, theme::TOUCH),
            vec2(rect.width() - 180.0, theme::TOUCH),
        );
        let delay = playing.state.borg_counter(BorgCounter::Delay);
        let delay = if delay > 0 { format!(" · Delay {delay}") } else { String::new() };
        let label = format!(
            "Cubes {} · Worlds {}{delay}",
            playing.state.cubes().count(),
            playing.state.borg_worlds().count()
        );
        let pill =
            Pill::new(&label).named(Command::Threat.label()).icon(Icon::Cube).selected(ui_state.shows_threat);
        widgets::region(ui, "borg", corner, |ui| Command::Threat.button(ui, pill, out));
    }
}
