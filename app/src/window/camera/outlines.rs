//! Drawing on the camera's picture: what is read, and ghosts of what should be laid.

use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};
use viewscreen_engine::{Area, Ask, Catalogue, Game, Layout, PointMm, Sizes};
use viewscreen_host::watch::{Sight, area_corners, point_mm};
use viewscreen_markers::print::TEST_MARKERS;
use viewscreen_markers::vision::Advice;

use crate::window::look::icon::regular;
use crate::window::look::theme;
use crate::window::map::Crowd;

/// One of the game's discs that is read further off than this gets a ghost.
const GHOST_BEYOND_MM: f64 = 20.0;
const TEST_MARKER_RADIUS_MM: f64 = 28.0;
/// The lens bends a straight edge, so it is drawn in pieces.
const PIECES_PER_EDGE: u8 = 8;

/// A sight's picture on the screen.
pub(super) struct Sketch<'a> {
    pub(super) painter: Painter,
    pub(super) rect: Rect,
    sight: &'a Sight,
    sizes: Sizes,
    labels: Vec<Label>,
}

/// Words about a circle on the screen.
struct Label {
    centre: Pos2,
    radius: f32,
    text: String,
    colour: Color32,
}

impl<'a> Sketch<'a> {
    pub(super) fn new(painter: Painter, rect: Rect, sight: &'a Sight, sizes: Sizes) -> Self {
        Self { painter, rect, sight, sizes, labels: Vec::new() }
    }

    fn points_per_pixel(&self) -> f32 {
        self.rect.width() / self.sight.picture.width() as f32
    }

    fn of_pixel(&self, [x, y]: [f32; 2]) -> Pos2 {
        self.rect.min + vec2(x + 0.5, y + 0.5) * self.points_per_pixel()
    }

    pub(super) fn screen(&self, mm: PointMm) -> Option<Pos2> {
        self.sight.pixel_of(mm).map(|pixel| self.of_pixel(pixel))
    }

    pub(super) fn table(&self, at: Pos2) -> Option<PointMm> {
        self.sight.mm_of(((at - self.rect.min) / self.points_per_pixel() - Vec2::splat(0.5)).into())
    }

    fn outline(&self, points: impl Iterator<Item = [f32; 2]>, colour: Color32, is_ghost: bool) {
        let place = |mm| Some(self.of_pixel(self.sight.table.mapping?.to_pixel(mm)?));
        let Some(points) = points.map(place).collect::<Option<Vec<Pos2>>>() else { return };
        let stroke = Stroke::new(2.0, colour);
        self.painter
            .add(Shape::closed_line(points.clone(), Stroke::new(4.0, Color32::from_black_alpha(140))));
        if is_ghost {
            self.painter.add(Shape::convex_polygon(points, colour.gamma_multiply(0.35), stroke));
        } else {
            self.painter.add(Shape::closed_line(points, stroke));
        }
    }

    fn ring(&self, centre: PointMm, radius_mm: f64, colour: Color32, is_ghost: bool) {
        let centre = vec2(centre.0 as f32, centre.1 as f32);
        self.outline(regular(48, 0.0).map(|it| (centre + it * radius_mm as f32).into()), colour, is_ghost);
    }

    /// A lane between two disc centres.
    fn tile(&self, (from, to): (PointMm, PointMm), colour: Color32, is_ghost: bool) {
        let [from, to] = [from, to].map(|it| vec2(it.0 as f32, it.1 as f32));
        let along = (to - from).normalized();
        let (rim, side) = (
            along * self.sizes.disc_radius_mm() as f32,
            along.rot90() * f32::from(self.sizes.lane_width_mm) / 2.0,
        );
        let corners = [from + rim + side, to - rim + side, to - rim - side, from + rim - side];
        self.outline(corners.into_iter().map(Into::into), colour, is_ghost);
    }

    fn name(&mut self, mm: PointMm, radius_mm: f64, text: String, colour: Color32) {
        if let Some((centre, rim)) = self.screen(mm).zip(self.screen(mm.towards(0, radius_mm))) {
            self.labels.push(Label { centre, radius: centre.distance(rim), text, colour });
        }
    }

    /// Writes the labels, the latest first. One with no room beside its disc goes on it, or else is left out.
    pub(super) fn write_labels(&self) {
        let disc = |label: &Label| Rect::from_center_size(label.centre, Vec2::splat(1.4 * label.radius));
        let mut crowd = Crowd(self.labels.iter().map(disc).collect());
        for &Label { centre, radius, ref text, colour } in self.labels.iter().rev() {
            let galley = self.painter.layout_no_wrap(text.clone(), theme::display(13.0), colour);
            let size = galley.size() + vec2(6.0, -2.0);
            let rect = crowd.place_beside(centre, 0.75 * radius, size, self.rect).or_else(|| {
                let over = Rect::from_center_size(centre, size);
                let is_free = crowd.0[self.labels.len()..].iter().all(|written| !written.intersects(over));
                crowd.0.extend(is_free.then_some(over));
                is_free.then_some(over)
            });
            let Some(rect) = rect else { continue };
            // A label off a corner may lie nearer another disc, so a line ties it to its own.
            let near = rect.shrink(2.0).clamp(centre);
            if near.distance(centre) > radius {
                self.painter
                    .line_segment([centre + (near - centre).normalized() * radius, near], (1.5, colour));
            }
            self.painter.rect_filled(rect, 4, Color32::from_black_alpha(200));
            self.painter.galley(rect.min + vec2(3.0, -1.5), galley, colour);
        }
    }

    pub(super) fn area(&self, area: Area) {
        if let Area::Circle { centre, diameter_mm } = area {
            return self.ring(centre, f64::from(diameter_mm) / 2.0, theme::SKY, false);
        }
        let [a, b, c, d] = area_corners(area).map(Pos2::from);
        let edge = |(from, to): (Pos2, Pos2)| {
            (0..PIECES_PER_EDGE)
                .map(move |piece| from.lerp(to, f32::from(piece) / f32::from(PIECES_PER_EDGE)).into())
        };
        self.outline([(a, b), (b, c), (c, d), (d, a)].into_iter().flat_map(edge), theme::SKY, false);
    }

    /// Green for what is read now, amber for what is remembered under a hand or a Ship.
    pub(super) fn readings(&mut self, catalogue: &Catalogue) {
        let table = &self.sight.table;
        let place = |id| table.disc(id).map(|disc| point_mm(disc.mm));
        let closed = table.laid_lanes().filter_map(|lane| place(lane.a).zip(place(lane.b)));
        let open = table.open_lanes.iter().filter_map(|lane| {
            place(lane.from).map(|from| (from, from.towards(lane.degrees, self.sizes.span_mm(lane.sectors))))
        });
        closed.chain(open).for_each(|ends| self.tile(ends, theme::GOOD, false));
        for disc in &table.discs {
            let colour = if disc.hidden { theme::AMBER } else { theme::GOOD };
            let (name, radius_mm) = match catalogue.disc_with_marker(disc.id.0) {
                _ if TEST_MARKERS.contains(&disc.id) => ("Test".to_owned(), TEST_MARKER_RADIUS_MM),
                Some(known) => (known.name.to_string(), self.sizes.disc_radius_mm()),
                None => (format!("Marker {}", disc.id.0), self.sizes.disc_radius_mm()),
            };
            self.ring(point_mm(disc.mm), radius_mm, colour, false);
            self.name(point_mm(disc.mm), radius_mm, name, colour);
        }
    }

    /// Lilac for the game's pieces that are not where it has them, amber for the lane that it is waiting for.
    pub(super) fn ghosts(&mut self, game: &Game) {
        let (state, mut layout) = (game.state(), game.state().layout());
        let asked =
            game.question().and_then(|it| if let Ask::Place(ghost) = &it.ask { Some(ghost) } else { None });
        if let Some(ghost) = asked {
            layout = layout.with(ghost, &ghost.suggestion);
            if let Some(ends) = layout.lanes.get(&ghost.id).and_then(|lane| layout.lane_ends(lane)) {
                self.tile(ends, theme::AMBER, true);
                if ghost.with_disc && ghost.suggestion.to.is_none() {
                    self.ring(ends.1, self.sizes.disc_radius_mm(), theme::AMBER, true);
                }
            }
        }
        self.astray(&layout, state.catalogue());
    }

    fn astray(&mut self, layout: &Layout, catalogue: &Catalogue) {
        for (&system, &mm) in &layout.discs {
            let marker = catalogue.disc(system).and_then(|disc| disc.marker);
            let read = self.sight.table.discs.iter().find(|disc| Some(disc.id.0) == marker);
            if read.is_none_or(|disc| point_mm(disc.mm).distance_mm(mm) > GHOST_BEYOND_MM) {
                self.ring(mm, self.sizes.disc_radius_mm(), theme::LILAC, true);
                self.name(mm, self.sizes.disc_radius_mm(), system.to_string(), theme::LILAC);
            }
        }
    }

    pub(super) fn advice(&mut self, advice: &[Advice]) {
        for it in advice {
            let (pixel, word) = match *it {
                Advice::Glare { pixel } => (pixel, "Glare"),
                Advice::CornerOutOfView { pixel } => (pixel, "Out of view"),
                _ => continue,
            };
            let (centre, radius): (Pos2, f32) = (self.of_pixel(pixel), 24.0);
            if self.labels.iter().all(|label| (label.centre, label.colour) != (centre, theme::BAD)) {
                self.painter.circle_stroke(centre, radius, Stroke::new(3.0, theme::BAD));
                self.labels.push(Label { centre, radius, text: word.to_owned(), colour: theme::BAD });
            }
        }
    }
}
