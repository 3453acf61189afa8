//! The camera's picture, with ghosts of the discs and lanes still to be laid.

use std::sync::Arc;

use egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, TextureHandle, Ui, pos2, vec2};
use viewscreen_engine::{Lane, PointMm, State};
use viewscreen_host::assist::{Guide, Laying, Survey};
use viewscreen_host::watch::{Preview, Sight, Watcher};

use crate::window::look::{texture_of, theme};

const GHOST_FILL: f32 = 0.45;

#[derive(Default)]
pub(super) struct Live(Option<(Arc<Preview>, TextureHandle, Arc<Survey>)>);

impl Live {
    /// What the camera makes of its newest frame. None until it has read a marker.
    pub(super) fn follow(
        &mut self,
        ui: &Ui,
        state: &State,
        guide: &Guide,
        watcher: Option<&Watcher>,
    ) -> Option<Arc<Survey>> {
        let preview = watcher.and_then(Watcher::preview).filter(|it| !it.sight.table.discs.is_empty());
        self.0.take_if(|(old, ..)| preview.as_ref().is_none_or(|new| !Arc::ptr_eq(old, new)));
        let preview = preview?;
        let (_, _, survey) = self.0.get_or_insert_with(|| {
            let survey = Arc::new(guide.survey(state, &preview.sight.table));
            (Arc::clone(&preview), texture_of(ui.ctx(), "laying out", &preview.small), survey)
        });
        Some(Arc::clone(survey))
    }

    /// Says whether there was a picture.
    pub(super) fn paint(&self, ui: &Ui, frame: Rect, next: Option<&Laying>) -> bool {
        let Some((preview, texture, survey)) = &self.0 else { return false };
        let size = texture.resolution_vec2() * (frame.size() / texture.resolution_vec2()).min_elem();
        let rect = Rect::from_center_size(frame.center(), size);
        let canvas = GhostCanvas { painter: ui.painter_at(rect), rect, sight: &preview.sight, survey };
        canvas.painter.image(
            texture.id(),
            rect,
            Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)),
            Color32::WHITE,
        );
        canvas.discs(next);
        canvas.lanes(next);
        true
    }
}

/// Draws in the camera's millimetres, over its picture.
struct GhostCanvas<'a> {
    painter: Painter,
    rect: Rect,
    sight: &'a Sight,
    survey: &'a Survey,
}

impl GhostCanvas<'_> {
    fn screen(&self, mm: PointMm) -> Option<Pos2> {
        let [x, y] = self.sight.pixel_of(mm)?;
        Some(self.rect.min + vec2(x, y) * self.rect.width() / self.sight.picture.width() as f32)
    }

    fn outline(&self, corners: impl Iterator<Item = PointMm>, colour: Color32, fill: f32) {
        if let Some(points) = corners.map(|mm| self.screen(mm)).collect::<Option<Vec<Pos2>>>() {
            self.painter.add(Shape::convex_polygon(
                points,
                colour.gamma_multiply(fill),
                Stroke::new(2.0, colour),
            ));
        }
    }

    fn discs(&self, next: Option<&Laying>) {
        let radius_mm = self.survey.layout.sizes.disc_radius_mm();
        for (&system, &mm) in &self.survey.layout.discs {
            let (colour, fill) = match self.survey.unread.contains(&system) {
                _ if next.is_some_and(|it| it.system == system) => (theme::AMBER, GHOST_FILL),
                true => (theme::LILAC.gamma_multiply(0.5), 0.15),
                false => (theme::GOOD, 0.0),
            };
            self.outline((0..18).map(|it| mm.towards(20 * it, radius_mm)), colour, fill);
            if let Some(at) = self.screen(mm).filter(|_| fill > 0.0) {
                self.painter.text(at, Align2::CENTER_CENTER, system, theme::display(16.0), theme::TEXT);
            }
        }
    }

    /// Those to lay now in amber, and those at fault in red.
    fn lanes(&self, next: Option<&Laying>) {
        let Survey { layout, unseen_lanes, faults, .. } = self.survey;
        let is_next = |lane: &Lane| {
            next.is_some_and(|it| it.lanes.iter().any(|own| (own.from, own.to) == (lane.from, lane.to)))
        };
        let due = layout.lanes.iter().filter(|(id, lane)| is_next(lane) || unseen_lanes.contains(id));
        due.filter_map(|(_, lane)| layout.lane_ends(lane)).for_each(|ends| self.lane(ends, theme::AMBER));
        for fault in faults {
            if let [Some(&from), Some(&to)] = fault.ends.map(|end| layout.discs.get(&end)) {
                self.lane((from, to), theme::BAD);
            }
        }
    }

    fn lane(&self, (from, to): (PointMm, PointMm), colour: Color32) {
        let sizes = self.survey.layout.sizes;
        let (along, radius_mm) = (from.degrees_to(to), sizes.disc_radius_mm());
        let (near, far) = (from.towards(along, radius_mm), to.towards(along, -radius_mm));
        let corner =
            |(end, turn): (PointMm, i16)| end.towards(along + turn, f64::from(sizes.lane_width_mm) / 2.0);
        self.outline(
            [(near, 90), (far, 90), (far, -90), (near, -90)].into_iter().map(corner),
            colour,
            GHOST_FILL,
        );
    }
}
