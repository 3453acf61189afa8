//! Icons, drawn with the painter so that none depends on a font.

use std::f32::consts::TAU;

use egui::{Color32, Painter, Pos2, Shape, Stroke, Vec2, vec2};
use viewscreen_engine::{Counter, Resource};

use super::theme;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Icon {
    Resource(Resource),
    Command,
    Ascendancy,
    Weapons,
    Shields,
    Ship,
    Cube,
    Spire,
    Starbase,
    Hazard,
    Card,
    Camera,
    Phone,
    Computer,
    Die,
    Plus,
    Minus,
    Close,
    Tick,
    Clock,
    Unticked,
    Folder,
    Disc,
    Undo,
    Redo,
    Menu,
    Search,
    Hand,
    Query,
    Fit,
    Turn,
    Next,
    Back,
    Down,
    Up,
}

/// The corners of a regular polygon in the unit circle, the first `turn` of a circle past the top.
pub(crate) fn regular(sides: u8, turn: f32) -> impl Iterator<Item = Vec2> {
    (0..sides).map(move |corner| Vec2::angled((f32::from(corner) / f32::from(sides) + turn - 0.25) * TAU))
}

/// Draws in a square from -1 to 1.
struct Pen<'a> {
    painter: &'a Painter,
    centre: Pos2,
    radius: f32,
    colour: Color32,
}

impl Pen<'_> {
    fn at(&self, (x, y): (f32, f32)) -> Pos2 {
        self.centre + vec2(x, y) * self.radius
    }

    fn stroke(&self) -> Stroke {
        Stroke::new((self.radius * 0.22).max(1.2), self.colour)
    }

    fn line(&self, points: &[(f32, f32)]) {
        match *points {
            [from, to] => self.painter.line_segment([self.at(from), self.at(to)], self.stroke()),
            _ => self.painter.line(points.iter().map(|&it| self.at(it)).collect(), self.stroke()),
        };
    }

    fn lines(&self, lines: &[&[(f32, f32)]]) {
        lines.iter().for_each(|points| self.line(points));
    }

    fn outline(&self, points: &[(f32, f32)]) {
        self.painter.add(Shape::closed_line(points.iter().map(|&it| self.at(it)).collect(), self.stroke()));
    }

    fn fill(&self, points: &[(f32, f32)]) {
        let points = points.iter().map(|&it| self.at(it)).collect();
        self.painter.add(Shape::convex_polygon(points, self.colour, Stroke::NONE));
    }

    fn ring(&self, at: (f32, f32), radius: f32) {
        let (centre, radius) = (self.at(at), radius * self.radius);
        if radius * self.painter.pixels_per_point() > 5.0 {
            self.painter.circle_stroke(centre, radius, self.stroke());
        } else {
            // Ten sides make a circle at this size, with half the vertices or fewer.
            let middle = radius + self.stroke().width / 2.0;
            self.painter.add(Shape::closed_line(
                regular(10, 0.0).map(|it| centre + it * middle).collect(),
                self.stroke(),
            ));
        }
    }

    fn dot(&self, at: (f32, f32), radius: f32) {
        self.painter.circle_filled(self.at(at), radius * self.radius, self.colour);
    }

    /// An arrow that curls back on itself, to the left for 1 and to the right for -1.
    fn curl(&self, side: f32) {
        let bend = (0..=8_u8).map(|step| Vec2::angled((f32::from(step) / 16.0 - 0.25) * TAU) * 0.55);
        let bend = bend.map(|it| ((0.25 + it.x) * side, 0.2 + it.y));
        let points: Vec<_> =
            [(-0.8 * side, -0.35)].into_iter().chain(bend).chain([(-0.3 * side, 0.75)]).collect();
        self.line(&points);
        self.line(&[(-0.35 * side, -0.8), (-0.8 * side, -0.35), (-0.35 * side, 0.1)]);
    }
}

const SQUARE: [(f32, f32); 4] = [(-0.78, -0.78), (0.78, -0.78), (0.78, 0.78), (-0.78, 0.78)];
const TRIANGLE: [(f32, f32); 3] = [(0.0, -0.95), (0.98, 0.78), (-0.98, 0.78)];

impl Icon {
    pub(crate) fn of_counter(counter: Counter) -> (Self, Color32) {
        let resource = |kind| (Self::Resource(kind), theme::resource_colour(kind));
        match counter {
            Counter::Production => resource(Resource::Production),
            Counter::Research => resource(Resource::Research),
            Counter::Culture => resource(Resource::Culture),
            Counter::Ascendancy => (Self::Ascendancy, theme::AMBER),
            Counter::Weapons => (Self::Weapons, theme::PEACH),
            Counter::Shields => (Self::Shields, theme::SKY),
            Counter::Commands => (Self::Command, theme::LILAC),
            Counter::StarbasesCommissioned => (Self::Starbase, theme::DIM),
            Counter::ClaimedShips => (Self::Ship, theme::DIM),
            _ => (Self::Card, theme::DIM),
        }
    }

    /// An empty Site: the outline of its Resource, or a diamond for an Open one.
    pub(crate) fn paint_site(painter: &Painter, centre: Pos2, radius: f32, site: Option<Resource>) {
        let colour = site.map_or(theme::DIM, theme::resource_colour).gamma_multiply(0.8);
        let pen = Pen { painter, centre, radius: radius * 0.85, colour };
        match site {
            Some(Resource::Production) => pen.outline(&SQUARE),
            Some(Resource::Research) => pen.outline(&TRIANGLE),
            Some(Resource::Culture) => pen.ring((0.0, 0.0), 0.8),
            None => pen.outline(&[(0.0, -1.0), (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0)]),
        }
    }

    pub(crate) fn paint(self, painter: &Painter, centre: Pos2, radius: f32, colour: Color32) {
        let pen = Pen { painter, centre, radius, colour };
        match self {
            Self::Resource(Resource::Production) => pen.fill(&SQUARE),
            Self::Resource(Resource::Research) => pen.fill(&TRIANGLE),
            Self::Resource(Resource::Culture) => pen.dot((0.0, 0.0), 0.88),
            Self::Command => pen
                .lines(&[&[(-0.8, 0.0), (0.0, -0.7), (0.8, 0.0)], &[(-0.8, 0.75), (0.0, 0.05), (0.8, 0.75)]]),
            Self::Ascendancy => {
                pen.fill(&[(0.0, -1.15), (0.36, 0.0), (0.0, 1.15), (-0.36, 0.0)]);
                pen.fill(&[(-1.15, 0.0), (0.0, -0.36), (1.15, 0.0), (0.0, 0.36)]);
            }
            Self::Weapons => {
                pen.ring((0.0, 0.0), 0.55);
                pen.lines(&[&[(-1.0, 0.0), (1.0, 0.0)], &[(0.0, -1.0), (0.0, 1.0)]]);
            }
            Self::Shields => {
                pen.fill(&[(0.0, -0.95), (0.8, -0.65), (0.7, 0.3), (0.0, 1.0), (-0.7, 0.3), (-0.8, -0.65)]);
            }
            Self::Ship => {
                pen.fill(&[(0.0, -1.0), (0.8, 0.9), (0.0, 0.4)]);
                pen.fill(&[(0.0, -1.0), (0.0, 0.4), (-0.8, 0.9)]);
            }
            Self::Cube => {
                pen.outline(&regular(6, 0.0).map(|it| (it.x, it.y)).collect::<Vec<_>>());
                pen.lines(&[&[(-0.87, -0.5), (0.0, 0.0), (0.87, -0.5)], &[(0.0, 0.0), (0.0, 1.0)]]);
            }
            Self::Spire => pen.fill(&[(0.0, -1.1), (0.55, 0.9), (-0.55, 0.9)]),
            Self::Starbase => {
                pen.ring((0.0, 0.0), 0.5);
                regular(3, 0.0).for_each(|it| pen.dot((it.x * 0.75, it.y * 0.75), 0.3));
            }
            Self::Hazard => {
                pen.outline(&TRIANGLE);
                pen.line(&[(0.0, -0.3), (0.0, 0.4)]);
            }
            Self::Card => {
                pen.fill(&[(-0.25, -0.95), (0.85, -0.7), (0.5, 0.9), (-0.6, 0.65)]);
                pen.line(&[(-0.6, -0.8), (-0.95, -0.7), (-0.85, 0.1)]);
            }
            Self::Clock => {
                pen.ring((0.0, 0.0), 0.9);
                pen.line(&[(0.0, -0.55), (0.0, 0.05), (0.45, 0.3)]);
            }
            Self::Unticked => pen.ring((0.0, 0.0), 0.6),
            Self::Folder => pen.outline(&[
                (-0.9, -0.7),
                (-0.25, -0.7),
                (0.0, -0.35),
                (0.9, -0.35),
                (0.9, 0.7),
                (-0.9, 0.7),
            ]),
            Self::Disc => {
                pen.ring((0.0, 0.0), 0.9);
                pen.fill(&SQUARE.map(|(x, y)| (x * 0.45, y * 0.45)));
            }
            Self::Die => {
                pen.outline(&SQUARE);
                [-0.36, 0.0, 0.36].into_iter().for_each(|along| pen.dot((along, along), 0.16));
            }
            Self::Plus => pen.lines(&[&[(-0.8, 0.0), (0.8, 0.0)], &[(0.0, -0.8), (0.0, 0.8)]]),
            Self::Minus => pen.line(&[(-0.8, 0.0), (0.8, 0.0)]),
            Self::Close => pen.lines(&[&[(-0.7, -0.7), (0.7, 0.7)], &[(0.7, -0.7), (-0.7, 0.7)]]),
            Self::Tick => pen.line(&[(-0.8, 0.05), (-0.25, 0.6), (0.85, -0.6)]),
            Self::Undo => pen.curl(1.0),
            Self::Redo => pen.curl(-1.0),
            Self::Menu => [-0.6, 0.0, 0.6].into_iter().for_each(|y| pen.line(&[(-0.85, y), (0.85, y)])),
            Self::Camera => {
                pen.outline(&[
                    (-0.95, -0.5),
                    (-0.45, -0.5),
                    (-0.3, -0.8),
                    (0.3, -0.8),
                    (0.45, -0.5),
                    (0.95, -0.5),
                    (0.95, 0.75),
                    (-0.95, 0.75),
                ]);
                pen.ring((0.0, 0.1), 0.3);
            }
            Self::Phone => {
                pen.outline(&[(-0.55, -0.95), (0.55, -0.95), (0.55, 0.95), (-0.55, 0.95)]);
                pen.dot((0.0, 0.6), 0.14);
            }
            Self::Computer => {
                pen.outline(&[(-0.9, -0.75), (0.9, -0.75), (0.9, 0.45), (-0.9, 0.45)]);
                pen.line(&[(-0.5, 0.9), (0.5, 0.9)]);
            }
            Self::Search => {
                pen.ring((-0.2, -0.2), 0.55);
                pen.line(&[(0.25, 0.25), (0.9, 0.9)]);
            }
            Self::Hand => {
                pen.outline(&[(-0.85, 0.85), (-0.7, 0.25), (0.45, -0.9), (0.9, -0.45), (-0.25, 0.7)])
            }
            Self::Query => {
                pen.line(&[(-0.5, -0.4), (-0.3, -0.8), (0.3, -0.8), (0.5, -0.35), (0.0, 0.05), (0.0, 0.4)]);
                pen.dot((0.0, 0.82), 0.16);
            }
            Self::Fit => {
                for (x, y) in SQUARE {
                    pen.line(&[(x * 0.35, y), (x, y), (x, y * 0.35)]);
                }
            }
            Self::Turn => {
                pen.line(
                    &regular(12, 0.25).take(11).map(|it| (it.x * 0.75, it.y * 0.75)).collect::<Vec<_>>(),
                );
                pen.fill(&[(0.85, -0.95), (0.85, -0.2), (0.1, -0.25)]);
            }
            Self::Next => pen.line(&[(-0.3, -0.7), (0.4, 0.0), (-0.3, 0.7)]),
            Self::Back => pen.line(&[(0.3, -0.7), (-0.4, 0.0), (0.3, 0.7)]),
            Self::Down => pen.line(&[(-0.7, -0.3), (0.0, 0.4), (0.7, -0.3)]),
            Self::Up => pen.line(&[(-0.7, 0.3), (0.0, -0.4), (0.7, 0.3)]),
        }
    }
}
