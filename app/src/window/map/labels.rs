//! Names and tags. One that would cover another, or a piece, moves aside or is left out.

use egui::text::LayoutJob;
use egui::{Align, Align2, Color32, Pos2, Rect, Vec2, vec2};
use viewscreen_engine::System;

use super::{MapCanvas, Ring};
use crate::window::look::theme;

/// The parts of the screen that are spoken for.
pub(crate) struct Crowd(pub(crate) Vec<Rect>);

impl Crowd {
    /// Claims the first free place for `size` beside a circle.
    pub(crate) fn place_beside(
        &mut self,
        centre: Pos2,
        radius: f32,
        size: Vec2,
        within: Rect,
    ) -> Option<Rect> {
        let reach = Vec2::splat(radius + 1.0) + size / 2.0;
        let sides = [(0.0, 1.0), (0.0, -1.0), (1.0, 0.0), (-1.0, 0.0)];
        let corners = [(1.0, 1.0), (-1.0, 1.0), (1.0, -1.0), (-1.0, -1.0)];
        let mut places = sides
            .into_iter()
            .chain(corners)
            .map(|it| Rect::from_center_size(centre + Vec2::from(it) * reach, size));
        let free = places
            .find(|&it| within.contains_rect(it) && !self.0.iter().any(|taken| taken.intersects(it)))?;
        self.0.push(free);
        Some(free)
    }
}

impl MapCanvas<'_> {
    pub(super) fn labels(&self, marks: &[Ring], mut crowd: Crowd) {
        let on_screen = |system: &System| {
            let centre = self.projection.screen(self.scene.sector_mm(system.id.into())?);
            self.is_visible(centre).then_some(centre)
        };
        let mut systems: Vec<(&System, Pos2)> =
            self.state.systems().filter_map(|it| Some((it, on_screen(it)?))).collect();
        crowd.0.extend(
            systems.iter().map(|it| Rect::from_center_size(it.1, Vec2::splat(self.disc_radius * 1.6))),
        );
        marks.iter().filter(|mark| !mark.tag.is_empty()).for_each(|mark| self.tag(mark, &mut crowd));
        systems.sort_by_key(|(system, _)| (system.disc.home.is_none(), !system.is_developed()));
        for (system, centre) in systems {
            if !(self.has_names_inside() && self.name_inside(system.id.as_str(), centre)) {
                let colour = if system.is_developed() { theme::TEXT } else { theme::DIM };
                self.name_beside(system.id.as_str(), centre, colour, &mut crowd);
            }
        }
    }

    fn name_inside(&self, name: &str, centre: Pos2) -> bool {
        let room = vec2(1.8, 0.78) * self.disc_radius;
        let largest = (self.disc_radius * 0.44).min(26.0);
        for size in [largest, largest * 0.82, largest * 0.68].map(|it| it.max(11.0)) {
            let mut job = LayoutJob::simple(name.to_owned(), theme::display(size), theme::TEXT, room.x);
            job.halign = Align::Center;
            job.sections.iter_mut().for_each(|it| it.format.line_height = Some((size * 0.95).round()));
            let galley = self.painter.layout_job(job);
            let mut line_ends = galley.rows.iter().rev().skip(1).filter_map(|row| row.glyphs.last());
            let breaks_a_word = line_ends.any(|glyph| !matches!(glyph.chr, ' ' | '-'));
            if galley.size().y <= room.y.max(22.0) && !breaks_a_word {
                self.painter.galley(
                    centre - vec2(0.0, galley.size().y / 2.0 + size * 0.06),
                    galley,
                    theme::TEXT,
                );
                return true;
            }
        }
        false
    }

    fn name_beside(&self, name: &str, centre: Pos2, colour: Color32, crowd: &mut Crowd) {
        let galley = self.painter.layout_no_wrap(name.to_owned(), theme::display(13.0), colour);
        let size = galley.size() + vec2(4.0, -2.0);
        if let Some(rect) = crowd.place_beside(centre, self.disc_radius, size, self.painter.clip_rect()) {
            // A name set off a corner may lie nearer another disc, so a line ties it to its own.
            if !rect.x_range().contains(centre.x) && !rect.y_range().contains(centre.y) {
                let near = rect.shrink(2.0).clamp(centre);
                let rim = centre + (near - centre).normalized() * self.disc_radius * 0.8;
                self.painter.line_segment([rim, near], egui::Stroke::new(1.5, colour));
            }
            self.painter.rect_filled(rect, 0, theme::SPACE.gamma_multiply(0.7));
            self.painter.galley(rect.min + vec2(2.0, -1.5), galley, colour);
        }
    }

    fn tag(&self, mark: &Ring, crowd: &mut Crowd) {
        let Some(centre) = self.scene.sector_mm(mark.at).map(|mm| self.projection.screen(mm)) else { return };
        let size = vec2(10.0 + 7.5 * mark.tag.chars().count() as f32, 19.0);
        // A tag matters more than a name, so it tries further out, past any piece that stands there.
        let mut radii =
            [0.0, 1.6].into_iter().map(|step: f32| self.sector_radius(mark.at) + step * self.piece_radius());
        if let Some(rect) =
            radii.find_map(|radius| crowd.place_beside(centre, radius, size, self.painter.clip_rect()))
        {
            self.painter.rect_filled(rect, 9, mark.colour);
            self.painter.text(
                rect.center(),
                Align2::CENTER_CENTER,
                &mark.tag,
                theme::display(16.0),
                theme::GROUND,
            );
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_that_want_one_place_never_share_it() {
        let mut crowd = Crowd(Vec::new());
        let placed: Vec<Rect> = (0..40_u8)
            .map(|index| Pos2::new(f32::from(index) * 9.0, 0.0))
            .filter_map(|centre| crowd.place_beside(centre, 12.0, vec2(60.0, 14.0), Rect::EVERYTHING))
            .collect();
        assert!(placed.len() > 8);
        for (index, one) in placed.iter().enumerate() {
            assert!(placed[..index].iter().all(|other| !other.intersects(*one)));
        }
    }
}
