//! A side's mark: its own shape and letter as well as its colour.

use egui::{Align2, Color32, Painter, Pos2, Response, Sense, Shape, Stroke, Ui, Vec2, vec2};
use viewscreen_engine::{Catalogue, Side};

use super::icon::regular;
use super::{Icon, theme};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Emblem {
    pub(crate) colour: Color32,
    letter: char,
    /// None for the Borg, whose mark is a Cube.
    shape: Option<usize>,
}

impl Emblem {
    pub(crate) const BORG: Self = Self { colour: theme::BORG, letter: 'B', shape: None };

    pub(crate) fn of(catalogue: &Catalogue, side: impl Into<Side>) -> Self {
        let side: Side = side.into();
        let found = catalogue.factions().iter().enumerate().find(|(_, it)| Some(it.id) == side.player());
        match found {
            Some((index, faction)) => {
                let [red, green, blue] = faction.colour;
                let is_unset = faction.colour == [0; 3];
                let colour = if is_unset { theme::LILAC } else { Color32::from_rgb(red, green, blue) };
                let letters = std::iter::once(faction.letter).chain(faction.name.chars());
                let letter = letters.into_iter().find(|it| it.is_alphanumeric()).unwrap_or('?');
                Self { colour, letter, shape: Some(index) }
            }
            None if side == Side::Borg => Self::BORG,
            None => Self { colour: theme::DIM, letter: 'I', shape: Some(0) },
        }
    }

    /// Its colour, lightened enough to be read as text on a dark panel.
    pub(crate) fn text_colour(self) -> Color32 {
        theme::tint(self.colour, Color32::WHITE, 0.25)
    }

    pub(crate) fn faded(self) -> Self {
        Self { colour: theme::tint(theme::PANEL, self.colour, 0.55), ..self }
    }

    pub(crate) fn paint(self, painter: &Painter, centre: Pos2, radius: f32) {
        let at = |corner: Vec2| centre + corner * radius;
        let Some(shape) = self.shape else {
            let body = regular(6, 0.0).map(|it| at(it * 1.1)).collect();
            painter.add(Shape::convex_polygon(
                body,
                theme::tint(theme::GROUND, self.colour, 0.2),
                Stroke::NONE,
            ));
            return Icon::Cube.paint(painter, centre, radius, self.colour);
        };
        let radius_pixels = radius * painter.pixels_per_point();
        // The smallest marks stand on a plain ground, and need no edge.
        let edge = if radius >= 8.0 { Stroke::new(1.0, theme::GROUND) } else { Stroke::NONE };
        let corners = corners(shape, radius_pixels).into_iter().map(at).collect();
        painter.add(Shape::convex_polygon(corners, self.colour, edge));
        if radius_pixels >= 6.0 {
            let (font, ink) = (theme::display(radius * 1.4), theme::ink_on(self.colour));
            painter.text(at(vec2(0.0, -0.06)), Align2::CENTER_CENTER, self.letter, font, ink);
        }
    }

    pub(crate) fn show(self, ui: &mut Ui, size: f32) -> Response {
        let (rect, response) = ui.allocate_exact_size(Vec2::splat(size), Sense::hover());
        self.paint(ui.painter(), rect.center(), size * 0.42);
        response
    }
}

fn corners(shape: usize, radius_pixels: f32) -> Vec<Vec2> {
    let polygon = |sides, turn, size: f32| regular(sides, turn).map(|it| it * size).collect();
    let drawn = |points: &[(f32, f32)]| points.iter().map(|&(x, y)| vec2(x, y)).collect();
    match shape % 12 {
        0 => polygon((radius_pixels * 1.5).clamp(12.0, 48.0) as u8, 0.0, 1.0),
        1 => drawn(&[(0.0, -1.4), (1.25, 0.85), (-1.25, 0.85)]),
        2 => polygon(4, 0.0, 1.25),
        3 => polygon(4, 0.125, 1.25),
        4 => polygon(6, 0.25, 1.12),
        5 => drawn(&[(-1.25, -0.85), (1.25, -0.85), (0.0, 1.4)]),
        6 => polygon(5, 0.0, 1.15),
        7 => drawn(&[(-0.9, -0.95), (0.9, -0.95), (0.9, 0.4), (0.0, 1.2), (-0.9, 0.4)]),
        8 => drawn(&[(-0.55, -0.9), (0.55, -0.9), (1.15, 0.9), (-1.15, 0.9)]),
        9 => drawn(&[(-0.6, -0.9), (1.2, -0.9), (0.6, 0.9), (-1.2, 0.9)]),
        10 => drawn(&[(-0.9, -0.9), (0.4, -0.9), (1.2, 0.0), (0.4, 0.9), (-0.9, 0.9)]),
        _ => drawn(&[(-1.15, -0.9), (1.15, -0.9), (0.55, 0.9), (-0.55, 0.9)]),
    }
}
