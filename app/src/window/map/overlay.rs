//! What a caller adds to the map: a picture under it, marks, paths and ghosts.

use egui::{Color32, Mesh, Pos2, Shape, Stroke, TextureId, Vec2, pos2};
use viewscreen_engine::{Ghost, Piece, Placement, PointMm, Sector, State};
use viewscreen_host::play::Journey;

use super::dots::Dots;
use super::scene::Pivot;
use super::view::vector;
use super::{MapCanvas, MapScene, Target, Token};
use crate::window::look::{Emblem, theme};

#[derive(Default)]
pub(crate) struct Overlay<'a> {
    pub(crate) underlay: Option<Underlay>,
    pub(crate) close_ups: Vec<CloseUp>,
    pub(crate) selected: Option<Target>,
    pub(crate) marks: Vec<Ring>,
    /// Sectors to highlight as one way.
    pub(crate) route: Vec<Sector>,
    /// Whether what is stale is marked. Without a camera that is everything, and says nothing.
    pub(crate) shows_doubts: bool,
    pub(crate) trails: &'a [Trail],
    /// How far along their trails the moving pieces are, from 0 to 1. With none, they have arrived.
    pub(crate) progress: Option<f32>,
    pub(crate) ghost: Option<GhostLane>,
    /// Spots off the map's Sectors that can be pressed, with their accessible names.
    pub(crate) beacons: Vec<(PointMm, String)>,
    /// Points to keep in view besides the map.
    pub(crate) in_view: Vec<PointMm>,
    /// A point to close in on, in place of the whole map.
    pub(crate) focus: Option<PointMm>,
    /// Whether every disc can be dragged. Floating Systems always can.
    pub(crate) are_discs_loose: bool,
}

/// A lane that is not laid yet, in one place.
pub(crate) struct GhostLane {
    pub(crate) ghost: Ghost,
    pub(crate) placement: Placement,
    /// With no verdict, it is drawn as allowed if it has room.
    pub(crate) is_allowed: Option<bool>,
}

impl GhostLane {
    /// With no placement, where it is suggested.
    pub(crate) fn of(ghost: &Ghost, placement: Option<Placement>) -> Self {
        let placement = placement.unwrap_or_else(|| ghost.suggestion.clone());
        Self { ghost: ghost.clone(), placement, is_allowed: None }
    }
}

/// A picture of the table seen from above.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Underlay {
    pub(crate) texture: TextureId,
    /// Where its top left, top right, bottom right and bottom left corners lie.
    pub(crate) corners: [PointMm; 4],
}

/// A disc that the camera sees but cannot name.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CloseUp {
    pub(crate) mm: PointMm,
    pub(crate) texture: TextureId,
    pub(crate) is_asked: bool,
}

/// A ring round a Sector, with a few characters beside it.
pub(crate) struct Ring {
    pub(crate) at: Sector,
    pub(crate) colour: Color32,
    pub(crate) tag: String,
}

impl Ring {
    pub(crate) fn plain(at: Sector, colour: Color32) -> Self {
        Self { at, colour, tag: String::new() }
    }
}

/// The way that a piece has just gone.
pub(crate) struct Trail {
    pub(crate) token: Token,
    pub(crate) colour: Color32,
    pub(crate) path: Vec<PointMm>,
    /// Whether the latest entry made the move, so that it is animated.
    pub(crate) is_fresh: bool,
}

impl Trail {
    pub(crate) fn of(journey: &Journey, state: &State, scene: &MapScene) -> Self {
        let emblem = match journey.token {
            Token::Cube(_) => Emblem::BORG,
            Token::Ships(group) => Emblem::of(state.catalogue(), group.owner),
        };
        let path = journey.path.iter().filter_map(|&at| scene.sector_mm(at)).collect();
        Self { token: journey.token, colour: emblem.colour, path, is_fresh: journey.is_fresh }
    }

    pub(super) fn point_mm(&self, progress: f32) -> Option<Vec2> {
        let along = progress.clamp(0.0, 1.0) * self.path.len().checked_sub(1)? as f32;
        let (from, to) = (self.path.get(along.floor() as usize)?, self.path.get(along.ceil() as usize)?);
        Some(vector(*from) + (vector(*to) - vector(*from)) * along.fract())
    }
}

impl MapCanvas<'_> {
    pub(super) fn underlay(&self, underlay: Underlay) {
        let mut mesh = Mesh::with_texture(underlay.texture);
        let uvs = [pos2(0.0, 0.0), pos2(1.0, 0.0), pos2(1.0, 1.0), pos2(0.0, 1.0)];
        mesh.vertices.extend(underlay.corners.into_iter().zip(uvs).map(|(corner, uv)| {
            egui::epaint::Vertex { pos: self.projection.screen(corner), uv, color: Color32::from_gray(135) }
        }));
        mesh.add_triangle(0, 1, 2);
        mesh.add_triangle(0, 2, 3);
        self.painter.add(mesh);
    }

    pub(super) fn close_up(&self, close_up: &CloseUp) {
        /// A portrait has a narrow margin round its disc.
        const RIM_UV: f32 = 0.47;
        const SLICES: u16 = 48;
        let (centre, mut mesh) = (self.projection.screen(close_up.mm), Mesh::with_texture(close_up.texture));
        mesh.vertices.extend((0..SLICES).map(|slice| {
            let degrees = 360.0 * f32::from(slice) / f32::from(SLICES);
            egui::epaint::Vertex {
                pos: centre + self.projection.direction(degrees) * self.disc_radius,
                uv: pos2(0.5, 0.5) + Vec2::angled(degrees.to_radians()) * RIM_UV,
                color: Color32::WHITE,
            }
        }));
        (2..SLICES.into()).for_each(|corner| mesh.add_triangle(0, corner - 1, corner));
        self.painter.add(mesh);
        let stroke =
            if close_up.is_asked { Stroke::new(3.5, theme::AMBER) } else { Stroke::new(1.5, theme::DIM) };
        self.dashed_ring(centre, self.disc_radius + 3.0, stroke);
    }

    pub(super) fn mark(&self, mark: &Ring) {
        let Some(mm) = self.scene.sector_mm(mark.at) else { return };
        let radius = self.sector_radius(mark.at) + if mark.at.system().is_some() { 4.0 } else { 0.0 };
        let fill = mark.colour.gamma_multiply(if mark.at.system().is_some() { 0.1 } else { 0.3 });
        self.painter.circle(self.projection.screen(mm), radius, fill, Stroke::new(2.5, mark.colour));
    }

    pub(super) fn route(&self, route: &[Sector]) {
        let point = |at: Sector| self.scene.sector_mm(at).map(|mm| self.projection.screen(mm));
        let stroke = Stroke::new((self.disc_radius * 0.3).max(5.0), theme::AMBER);
        for (&at, centre) in route.iter().filter_map(|at| Some((at, point(*at)?))) {
            self.painter.circle_filled(
                centre,
                self.sector_radius(at) + 3.0 * f32::from(at.system().is_some()),
                theme::AMBER,
            );
            let onward =
                self.state.adjacent(at).into_iter().filter(|next| at < *next && route.contains(next));
            onward.filter_map(point).for_each(|next| _ = self.painter.line_segment([centre, next], stroke));
        }
    }

    pub(super) fn trail(&self, trail: &Trail) {
        let points: Vec<_> = trail.path.iter().map(|&at| self.projection.screen(at)).collect();
        let Some((&[before, end], rest)) =
            points.last_chunk().zip(points.get(..points.len().saturating_sub(1)))
        else {
            return;
        };
        let along = (end - before).normalized();
        let tip = end - along * (self.sector_radius(trail.token.at()) * 0.9).min(before.distance(end) * 0.8);
        let shaft = rest.iter().copied().chain([tip - along * 6.0]).collect();
        self.painter.line(shaft, Stroke::new(4.0, trail.colour.gamma_multiply(0.75)));
        let (back, side) = (tip - along * 13.0, along.rot90() * 8.0);
        self.painter.add(Shape::convex_polygon(
            vec![tip, back + side, back - side],
            trail.colour,
            Stroke::NONE,
        ));
    }

    pub(super) fn ghost(&self, GhostLane { ghost, placement, is_allowed }: &GhostLane) {
        let after = self.scene.layout.with(ghost, placement);
        let swung = placement.swung_systems.iter().map(|&(system, mm)| (after.lanes.values(), system, mm));
        for (mut lanes, system, mm) in swung {
            self.dashed_ring(self.projection.screen(mm), self.disc_radius, Stroke::new(2.0, theme::LILAC));
            let arm = lanes.find(|it| it.to.is_some() && it.is_attached_to(system));
            if let Some((ends, arm)) = arm.and_then(|it| after.lane_ends(it)).zip(arm) {
                self.ghost_lane(ends, arm.sectors, theme::LILAC);
            }
        }
        for lane in placement.swung_lanes.iter().filter_map(|(id, _)| after.lanes.get(id)) {
            after
                .lane_ends(lane)
                .into_iter()
                .for_each(|ends| self.ghost_lane(ends, lane.sectors, theme::LILAC));
        }
        let Some(ends) = after.lanes.get(&ghost.id).and_then(|lane| after.lane_ends(lane)) else { return };
        let has_room =
            !self.state.has_geometry() || after.clashes(Piece::Lane(ghost.id)).all(|it| it.depth_mm < 3.0);
        let colour = if is_allowed.unwrap_or(has_room) { theme::AMBER } else { theme::BAD };
        self.ghost_lane(ends, ghost.sectors, colour);
        if ghost.with_disc && placement.to.is_none() {
            let centre = self.projection.screen(ends.1);
            self.painter.circle_filled(centre, self.disc_radius, colour.gamma_multiply(0.15));
            self.dashed_ring(centre, self.disc_radius, Stroke::new(2.0, colour));
        }
    }

    /// Where a disc or an open lane would lie if it were let go at `pointer`, swung round `pivot`.
    pub(super) fn swing(&self, pivot: Pivot, pointer: Pos2, has_disc: bool) {
        let end = pivot.mm.towards(pivot.mm.degrees_to(self.projection.client(pointer)), pivot.span_mm);
        self.ghost_lane((pivot.mm, end), pivot.sectors, theme::AMBER);
        if has_disc {
            self.dashed_ring(self.projection.screen(end), self.disc_radius, Stroke::new(2.0, theme::AMBER));
        }
    }

    fn ghost_lane(&self, ends: (PointMm, PointMm), sectors: u8, colour: Color32) {
        let mut tile = Dots::new(self.painter.ctx());
        self.lane_tile(&mut tile, ends, sectors, colour.gamma_multiply(0.45), colour);
        tile.paint(&self.painter);
    }
}
