//! Drawing Ships, Fleets and Cubes.

use egui::emath::Rot2;
use egui::{Align2, Color32, Pos2, Stroke, vec2};
use viewscreen_engine::Value;

use super::dots::Dots;
use super::scene::MapPiece;
use super::{MapCanvas, Overlay, Token};
use crate::window::look::theme;

impl MapCanvas<'_> {
    pub(super) fn piece_radius(&self) -> f32 {
        let legible = (self.disc_radius * 0.42).clamp(6.5, 11.5).max(self.disc_radius * 0.3);
        // On a map that is very far away, it must not hide its neighbours.
        legible.min(20.0).min(self.disc_radius * 0.7)
    }

    /// Where a piece stands, or has got to if it is on its way.
    pub(super) fn piece_centre(&self, piece: &MapPiece, overlay: &Overlay<'_>) -> Pos2 {
        let radius = self.piece_radius();
        let rim = if piece.token.at().system().is_some() { self.disc_radius + radius * 0.8 } else { 0.0 };
        let offset = self.projection.direction(piece.degrees) * (rim + piece.rank * radius * 2.3);
        let trail = overlay.trails.iter().find(|trail| trail.is_fresh && trail.token == piece.token);
        match overlay.progress.and_then(|progress| Some((trail?.point_mm(progress)?, progress))) {
            Some((mm, progress)) => self.projection.screen_of(mm) + offset * progress.powi(3),
            None => self.projection.screen(piece.mm) + offset,
        }
    }

    pub(super) fn piece(&self, piece: &MapPiece, centre: Pos2, is_lit: bool) {
        let radius = self.piece_radius();
        if is_lit {
            self.painter.circle(
                centre,
                radius * 1.6,
                theme::AMBER.gamma_multiply(0.25),
                Stroke::new(2.5, theme::AMBER),
            );
        }
        let Token::Ships(group) = piece.token else {
            return piece.emblem.paint(&self.painter, centre, radius * 1.2);
        };
        let emblem = if self.is_stale(group.at) { piece.emblem.faded() } else { piece.emblem };
        if group.fleet.is_some() {
            self.painter.circle(centre, radius * 1.25, theme::GROUND, Stroke::new(2.0, emblem.colour));
        }
        if group.is_at_warp() {
            for (y, length) in [(-0.5, 1.9), (0.0, 2.3), (0.5, 1.9)] {
                let streak = [vec2(-length, y), vec2(0.0, y)].map(|it| centre + it * radius);
                self.painter.line_segment(streak, Stroke::new(1.5, theme::SKY));
            }
        }
        emblem.paint(&self.painter, centre, radius);
    }

    /// The numbers of Ships and of Warp tokens, over all the pieces.
    pub(super) fn counts(&self, pieces: &[(&MapPiece, Pos2)]) {
        let mut counts: Vec<(Pos2, u16, Color32)> = Vec::new();
        for &(piece, centre) in pieces {
            let Token::Ships(group) = piece.token else { continue };
            let outwards = self.projection.direction(piece.degrees) * self.piece_radius() * 1.4;
            let at = |radians: f32| centre + Rot2::from_angle(radians) * outwards;
            let (ships, tokens) = (Value::Ships(group.at), Value::Tokens(group.at));
            let ink = if !self.shows_doubts || self.state.is_sure_of(ships) {
                theme::TEXT
            } else {
                theme::AMBER.gamma_multiply(0.8)
            };
            // Nobody has given a Fleet's size, or the Warp tokens of a Ship, that the camera has only seen.
            let is_told = |value| self.state.is_known(value);
            let has_size = group.fleet.is_none() || is_told(if group.is_at_warp() { tokens } else { ships });
            counts.extend(
                (group.is_at_warp() && is_told(tokens)).then(|| (at(-1.1), group.warp.into(), theme::SKY)),
            );
            counts.extend((piece.count > 1 && has_size).then(|| (at(0.8), piece.count, ink)));
        }
        let (radius, mut tabs) = (
            (self.piece_radius() * 0.85).min(5.5).max(self.piece_radius() * 0.7),
            Dots::new(self.painter.ctx()),
        );
        for &(centre, _, colour) in &counts {
            tabs.add(centre, radius + 1.0, colour);
            tabs.add(centre, radius, theme::GROUND);
        }
        tabs.paint(&self.painter);
        for (centre, count, colour) in counts {
            let font = theme::display(radius * if count > 9 { 1.6 } else { 1.9 });
            self.painter.text(centre - vec2(0.0, radius * 0.1), Align2::CENTER_CENTER, count, font, colour);
        }
    }
}
