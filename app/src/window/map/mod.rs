//! The map: draws any position, and reports what was pressed or dragged. It knows no rules.
//!
//! Build a [`Scene`] once per position, keep a [`MapView`], and call [`show`] each frame.

mod discs;
mod dots;
mod ground;
mod labels;
mod overlay;
mod pieces;
mod scene;
mod stale;
mod view;

use egui::{Painter, Pos2, Rect, Response, Role, Sense, Stroke, Ui, Vec2, WidgetInfo};
pub(crate) use ground::paint_stars;
pub(crate) use labels::Crowd;
pub(crate) use overlay::{CloseUp, GhostLane, Overlay, Ring, Trail, Underlay};
use scene::MapPiece;
pub(crate) use scene::MapScene;
pub(crate) use view::{MapView, Projection};
use viewscreen_engine::{PointMm, Sector, State};
use viewscreen_host::play::{Target, Token};

use crate::window::look::{Icon, theme};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Gesture {
    Pressed(Target),
    PressedBeacon(usize),
    PressedSpace(PointMm),
    PickedUp(Target),
    Dropped(Target, PointMm),
}

pub(crate) struct Shown {
    pub(crate) gesture: Option<Gesture>,
    pub(crate) pointer_mm: Option<PointMm>,
}

struct MapCanvas<'a> {
    painter: Painter,
    projection: Projection,
    scene: &'a MapScene,
    state: &'a State,
    disc_radius: f32,
    /// Below 1, the picture under the map shows through.
    opacity: f32,
    shows_doubts: bool,
}

/// Fills the space left in `ui`.
pub(crate) fn show(
    ui: &mut Ui,
    state: &State,
    scene: &MapScene,
    view: &mut MapView,
    overlay: &Overlay<'_>,
) -> Shown {
    let (rect, ground) =
        ui.allocate_exact_size(ui.available_size().max(Vec2::splat(40.0)), Sense::CLICK | Sense::DRAG);
    ground.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Map"));
    let projection = view.steer(ui, &ground, scene, overlay);
    paint_stars(ui.painter(), rect);
    let canvas = MapCanvas {
        painter: ui.painter_at(rect.shrink(2.0)),
        projection,
        scene,
        state,
        disc_radius: scene.disc_radius_mm() * projection.points_per_mm,
        opacity: if overlay.underlay.is_some() { 0.45 } else { 1.0 },
        shows_doubts: overlay.shows_doubts,
    };
    overlay.underlay.into_iter().for_each(|underlay| canvas.underlay(underlay));
    canvas.area();
    canvas.lanes();
    let pressed = ground.interact_pointer_pos().filter(|_| ground.clicked());
    let mut gesture = pressed.map(|at| Gesture::PressedSpace(projection.client(at)));
    canvas.route(&overlay.route);
    overlay.trails.iter().for_each(|trail| canvas.trail(trail));
    canvas.discs();
    overlay.close_ups.iter().for_each(|close_up| canvas.close_up(close_up));
    canvas.doubts();
    canvas.sectors(ui, overlay, &mut gesture);
    overlay.marks.iter().for_each(|mark| canvas.mark(mark));
    overlay.ghost.iter().for_each(|ghost| canvas.ghost(ghost));
    canvas.beacons(ui, overlay, &mut gesture);
    let crowd = canvas.pieces(ui, overlay, &mut gesture);
    canvas.labels(&overlay.marks, crowd);
    let pointer = ui.pointer_hover_pos().filter(|_| ui.rect_contains_pointer(rect));
    Shown { gesture, pointer_mm: pointer.map(|at| projection.client(at)) }
}

impl MapCanvas<'_> {
    fn is_visible(&self, centre: Pos2) -> bool {
        self.painter.clip_rect().expand(self.disc_radius).contains(centre)
    }

    fn sector_radius(&self, at: Sector) -> f32 {
        if at.system().is_some() { self.disc_radius } else { (self.disc_radius * 0.3).max(5.0) }
    }

    fn hotspot(
        &self,
        ui: &Ui,
        salt: egui::Id,
        centre: Pos2,
        radius: f32,
        sense: Sense,
        name: &str,
    ) -> Response {
        let rect =
            Rect::from_center_size(centre, Vec2::splat(radius * 2.0)).intersect(self.painter.clip_rect());
        let response = ui.interact(rect, salt, sense);
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, name));
        if response.hovered() && !response.is_pointer_button_down_on() {
            response.on_hover_text(name)
        } else {
            response
        }
    }

    fn gesture(&self, response: &Response, target: Target) -> Option<Gesture> {
        match response.interact_pointer_pos() {
            _ if response.clicked() => Some(Gesture::Pressed(target)),
            _ if response.drag_started() => Some(Gesture::PickedUp(target)),
            Some(at) if response.drag_stopped() => Some(Gesture::Dropped(target, self.projection.client(at))),
            _ => None,
        }
    }

    fn sectors(&self, ui: &Ui, overlay: &Overlay<'_>, gesture: &mut Option<Gesture>) {
        for (&at, spot) in &self.scene.sectors {
            let (centre, radius) = (self.projection.screen(spot.mm), self.sector_radius(at));
            if !self.is_visible(centre) {
                continue;
            }
            let is_loose = spot.pivot.is_some() || (overlay.are_discs_loose && at.system().is_some());
            // Tab stops at Systems alone. The console lists the moves to Sectors of lanes.
            let mut sense = Sense::CLICK;
            sense.set(Sense::DRAG, is_loose);
            sense.set(Sense::FOCUSABLE, at.system().is_some());
            let reach = radius * if at.system().is_some() { 0.92 } else { 1.15 };
            let response = self.hotspot(ui, ui.scope_id().with(at), centre, reach, sense, &spot.name);
            if overlay.selected == Some(Target::Sector(at)) {
                self.painter.circle_stroke(centre, radius + 3.0, Stroke::new(3.0, theme::AMBER));
            } else if response.hovered() || response.has_focus() {
                self.painter.circle_stroke(centre, radius + 2.0, Stroke::new(1.5, theme::TEXT));
            }
            match (response.interact_pointer_pos().filter(|_| response.dragged()), spot.pivot) {
                (Some(pointer), Some(pivot)) if !overlay.are_discs_loose || at.system().is_none() => {
                    self.swing(pivot, pointer, at.system().is_some());
                }
                (Some(pointer), _) => self.dashed_ring(pointer, radius, Stroke::new(2.0, theme::AMBER)),
                (None, _) => {}
            }
            *gesture = self.gesture(&response, Target::Sector(at)).or(*gesture);
        }
    }

    fn beacons(&self, ui: &Ui, overlay: &Overlay<'_>, gesture: &mut Option<Gesture>) {
        for (index, (mm, name)) in overlay.beacons.iter().enumerate() {
            let (centre, radius) = (self.projection.screen(*mm), (self.disc_radius * 0.55).max(12.0));
            self.painter.circle_filled(centre, radius, theme::GOOD.gamma_multiply(0.2));
            self.dashed_ring(centre, radius, Stroke::new(2.0, theme::GOOD));
            Icon::Plus.paint(&self.painter, centre, radius * 0.45, theme::GOOD);
            if self
                .hotspot(ui, ui.scope_id().with(("beacon", index)), centre, radius, Sense::click(), name)
                .clicked()
            {
                *gesture = Some(Gesture::PressedBeacon(index));
            }
        }
    }

    fn pieces(&self, ui: &Ui, overlay: &Overlay<'_>, gesture: &mut Option<Gesture>) -> Crowd {
        let (mut crowd, radius) = (Crowd(Vec::new()), self.piece_radius());
        let mut placed: Vec<(&MapPiece, Pos2)> = Vec::new();
        for piece in &self.scene.pieces {
            let (centre, target) = (self.piece_centre(piece, overlay), Target::Token(piece.token));
            if !self.is_visible(centre) {
                continue;
            }
            let salt = ui.scope_id().with(piece.token);
            let response =
                self.hotspot(ui, salt, centre, radius * 1.25, Sense::click_and_drag(), &piece.name);
            let held = response.interact_pointer_pos().filter(|_| response.dragged());
            self.piece(
                piece,
                held.unwrap_or(centre),
                overlay.selected == Some(target) || response.has_focus(),
            );
            placed.push((piece, held.unwrap_or(centre)));
            crowd.0.push(response.rect.expand(radius * 0.3));
            *gesture = self.gesture(&response, target).or(*gesture);
        }
        self.counts(&placed);
        crowd
    }
}
