//! Drawing the stars, the Playing Area and the Space Lanes.

use egui::{Color32, Mesh, Pos2, Rect, Shape, Stroke, Vec2, vec2};
use viewscreen_engine::{Area, PointMm};

use super::MapCanvas;
use super::dots::Dots;
use super::view::vector;
use crate::window::look::icon::regular;
use crate::window::look::theme;

pub(super) const LANE: Color32 = Color32::from_rgb(30, 40, 72);
const LANE_GLOW: Color32 = Color32::from_rgb(98, 128, 196);

impl MapCanvas<'_> {
    pub(super) fn area(&self) {
        let Some(area) = self.scene.layout.area else { return };
        let edge = match area {
            Area::Rectangle { width_mm, height_mm, .. } => {
                let half = vec2(width_mm.into(), height_mm.into()) / 2.0;
                vec![-half, vec2(half.x, -half.y), half, vec2(-half.x, half.y)]
            }
            Area::Circle { diameter_mm, .. } => {
                regular(72, 0.0).map(|it| it * f32::from(diameter_mm) / 2.0).collect()
            }
        };
        let points =
            edge.into_iter().map(|it| self.projection.screen_of(vector(area.centre()) + it)).collect();
        let line = Stroke::new(1.5, theme::LINE.gamma_multiply(0.7));
        self.painter.add(Shape::convex_polygon(points, theme::SKY.gamma_multiply(0.025), line));
    }

    pub(super) fn lanes(&self) {
        let layout = &self.scene.layout;
        let mut tiles = Dots::new(self.painter.ctx());
        for lane in layout.lanes.values() {
            if let Some(ends) = layout.lane_ends(lane) {
                self.lane_tile(&mut tiles, ends, lane.sectors, LANE.gamma_multiply(self.opacity), LANE_GLOW);
            }
        }
        tiles.paint(&self.painter);
        self.wormhole();
        let Some(hub) = self.state.hub() else { return };
        for conduit in self.state.virtually_adjacent(hub) {
            let ends = [hub, conduit].map(|it| layout.discs.get(&it).map(|&mm| self.projection.screen(mm)));
            if let [Some(from), Some(to)] = ends {
                let stroke = Stroke::new(1.5, theme::BORG.gamma_multiply(0.35));
                let dash = (from.distance(to) / 200.0).max(7.0);
                self.painter.extend(Shape::dashed_line(&[from, to], stroke, dash, dash));
            }
        }
    }

    fn wormhole(&self) {
        let discs = &self.scene.layout.discs;
        let ends =
            discs.iter().find_map(|(&near, &at)| Some([at, *discs.get(&self.state.across_wormhole(near)?)?]));
        if let Some(ends) = ends {
            let stroke = Stroke::new(self.disc_radius * 0.5, theme::LILAC.gamma_multiply(0.5));
            self.painter.line_segment(ends.map(|mm| self.projection.screen(mm)), stroke);
        }
    }

    /// A lane between two disc centres, as a block for each Sector.
    pub(super) fn lane_tile(
        &self,
        tiles: &mut Dots,
        ends: (PointMm, PointMm),
        sectors: u8,
        fill: Color32,
        glow: Color32,
    ) {
        let (from, to) = (self.projection.screen(ends.0), self.projection.screen(ends.1));
        let along = (to - from).normalized();
        let (start, end) = (from + along * self.disc_radius, to - along * self.disc_radius);
        let width = f32::from(self.scene.layout.sizes.lane_width_mm) * self.projection.points_per_mm * 0.72;
        for index in 0..sectors {
            let at = |index: u8| start.lerp(end, f32::from(index) / f32::from(sectors));
            let (near, far) = (at(index) + along, at(index + 1) - along);
            tiles.bar([near, far], width, fill);
            tiles.add(near.lerp(far, 0.5), (width * 0.13).max(1.3), glow);
        }
    }

    pub(super) fn dashed_ring(&self, centre: Pos2, radius: f32, stroke: Stroke) {
        let points: Vec<Pos2> = regular(32, 0.0).map(|it| centre + it * radius).collect();
        for &dash in points.as_chunks::<2>().0 {
            self.painter.line_segment(dash, stroke);
        }
    }
}

/// A still field of stars. The steps are irrational, so the points never fall into rows.
pub(crate) fn paint_stars(painter: &egui::Painter, rect: Rect) {
    painter.rect_filled(rect, theme::ROUND, theme::SPACE);
    let (mut mesh, inner) = (Mesh::default(), rect.shrink(8.0));
    for star in (1..170_u16).map(f64::from) {
        let spread = |step: f64| (star * star * step).fract() as f32;
        let at = inner.lerp_inside(vec2(spread(0.754_877_666), spread(0.569_840_291)));
        let light = spread(0.414_213_562).powi(3);
        let colour = theme::TEXT.gamma_multiply(0.1 + 0.4 * light);
        mesh.add_colored_rect(Rect::from_center_size(at, Vec2::splat(1.0 + light)), colour);
    }
    painter.add(mesh);
}
