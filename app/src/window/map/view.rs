//! Which part of the table is on screen, and which way up.

use egui::emath::Rot2;
use egui::{Pos2, Rect, Response, Ui, Vec2, vec2};
use viewscreen_engine::PointMm;

use super::{MapScene, Overlay};

const POINTS_PER_MM: std::ops::RangeInclusive<f32> = 0.05..=4.0;
/// Fitting never enlarges past this, or three Home Systems would fill the screen.
const CLOSEST_FIT: f32 = 1.15;
/// A little more than the longest lane, so that each neighbour of a focus stays in view.
const FOCUS_REACH_MM: f64 = 230.0;
const GLIDE_SECONDS: f32 = 0.25;
/// Kept clear along the bottom for the map's buttons.
const FOOT: f32 = 36.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct MapView {
    /// Clockwise, so that the map matches where one sits.
    pub(crate) degrees: f32,
    /// The middle of the view and its points per millimetre. With none, the whole map is kept in view.
    held: Option<(Vec2, f32)>,
    is_held_for_now: bool,
    shown: (Vec2, f32),
}

/// Takes table millimetres to the screen and back.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Projection {
    screen_centre: Pos2,
    centre_mm: Vec2,
    rotation: Rot2,
    pub(crate) points_per_mm: f32,
}

pub(super) fn vector(at: PointMm) -> Vec2 {
    vec2(at.0 as f32, at.1 as f32)
}

fn middle(rect: Rect) -> Pos2 {
    rect.center() - vec2(0.0, FOOT / 2.0)
}

impl Projection {
    pub(crate) fn screen(&self, at: PointMm) -> Pos2 {
        self.screen_of(vector(at))
    }

    pub(crate) fn screen_of(&self, mm: Vec2) -> Pos2 {
        self.screen_centre + self.rotation * (mm - self.centre_mm) * self.points_per_mm
    }

    pub(crate) fn client(&self, at: Pos2) -> PointMm {
        let mm = self.centre_mm + self.table_offset(at - self.screen_centre);
        PointMm::nearest(mm.x.into(), mm.y.into())
    }

    /// A direction on the table, as it points on screen.
    pub(super) fn direction(&self, degrees: f32) -> Vec2 {
        self.rotation * Vec2::angled(degrees.to_radians())
    }

    fn table_offset(&self, offset: Vec2) -> Vec2 {
        self.rotation.inverse() * offset / self.points_per_mm
    }
}

impl MapView {
    pub(crate) fn fit(&mut self) {
        self.held = None;
    }

    /// Stops following the map until [`MapView::release`], so that it does not shift under the pointer.
    pub(crate) fn hold(&mut self) {
        if self.held.is_none() {
            (self.held, self.is_held_for_now) = (Some(self.shown), true);
        }
    }

    pub(crate) fn release(&mut self) {
        if std::mem::take(&mut self.is_held_for_now) {
            self.fit();
        }
    }

    pub(crate) fn turn(&mut self, degrees: f32) {
        self.degrees = (self.degrees + degrees).rem_euclid(360.0);
    }

    pub(crate) fn zoom(&mut self, factor: f32) {
        let (centre, scale) = self.held.unwrap_or(self.shown);
        self.is_held_for_now = false;
        self.held = Some((centre, (scale * factor).clamp(*POINTS_PER_MM.start(), *POINTS_PER_MM.end())));
    }

    /// Follows the wheel, pinches and drags on `ground`.
    pub(super) fn steer(
        &mut self,
        ui: &Ui,
        ground: &Response,
        scene: &MapScene,
        overlay: &Overlay<'_>,
    ) -> Projection {
        let rect = ground.rect;
        let (centre, scale) = self.held.unwrap_or_else(|| self.fitted(rect, scene, overlay));
        // A fitted view glides as the map grows, so that the eye keeps its place.
        let seconds = if self.held.is_some() { 0.0 } else { GLIDE_SECONDS };
        let [x, y, scale] = [("x", centre.x), ("y", centre.y), ("scale", scale)].map(|(name, to)| {
            let glided = ui.animate_value_with_time(ground.id.with(name), to, seconds);
            if self.held.is_some() { to } else { glided }
        });
        self.shown = (vec2(x, y), scale);
        if let Some(pointer) = ui.pointer_hover_pos().filter(|_| ui.rect_contains_pointer(rect)) {
            let (factor, twist) = ui.input(|input| {
                (input.zoom_delta() * (input.smooth_scroll_delta().y / 300.0).exp(), input.rotation_delta())
            });
            self.turn(twist.to_degrees());
            if factor != 1.0 {
                let before = self.projection(rect).table_offset(pointer - middle(rect));
                self.zoom(factor);
                self.shown = self.held.unwrap_or(self.shown);
                self.shift(before - self.projection(rect).table_offset(pointer - middle(rect)));
            }
        }
        if ground.dragged() && ground.drag_delta() != Vec2::ZERO {
            self.shift(-self.projection(rect).table_offset(ground.drag_delta()));
        }
        self.projection(rect)
    }

    fn shift(&mut self, by_mm: Vec2) {
        self.shown.0 += by_mm;
        self.held = Some(self.shown);
    }

    fn rotation(&self) -> Rot2 {
        Rot2::from_angle(self.degrees.to_radians())
    }

    fn projection(&self, rect: Rect) -> Projection {
        let (centre_mm, points_per_mm) = self.shown;
        Projection { screen_centre: middle(rect), centre_mm, rotation: self.rotation(), points_per_mm }
    }

    fn fitted(&self, rect: Rect, scene: &MapScene, overlay: &Overlay<'_>) -> (Vec2, f32) {
        let rotation = self.rotation();
        let mut bounds = Rect::NOTHING;
        let is_wanted =
            |at: &&PointMm| overlay.focus.is_none_or(|focus| focus.distance_mm(**at) < FOCUS_REACH_MM);
        scene
            .extent
            .iter()
            .filter(is_wanted)
            .chain(&overlay.in_view)
            .for_each(|&at| bounds.extend_with((rotation * vector(at)).to_pos2()));
        if !bounds.is_finite() {
            bounds = Rect::from_center_size(Pos2::ZERO, Vec2::splat(800.0));
        }
        let size_mm = bounds.size() + Vec2::splat(2.0 * scene.disc_radius_mm() + 60.0);
        let scale = ((rect.size() - vec2(36.0, 30.0 + FOOT)) / size_mm).min_elem();
        (rotation.inverse() * bounds.center().to_vec2(), scale.clamp(*POINTS_PER_MM.start(), CLOSEST_FIT))
    }
}
