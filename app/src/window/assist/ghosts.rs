//! The camera's picture, with ghosts of the discs and lanes still to be laid.

use std::sync::Arc;

use egui::{Align2, Color32, Pos2, Rect, Shape, Stroke, TextureHandle, Ui, pos2, vec2};
use viewscreen_engine::{PointMm, State};

use crate::assist::{Guide, Laying, Survey};
use crate::table::{Preview, Watcher};
use crate::window::camera::texture_of;
use crate::window::look::theme;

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
        let (rect, layout) = (Rect::from_center_size(frame.center(), size), &survey.layout);
        let painter = ui.painter_at(rect);
        painter.image(texture.id(), rect, Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)), Color32::WHITE);
        let screen = |mm: PointMm| {
            let [x, y] = preview.sight.pixel_of(mm)?;
            Some(rect.min + vec2(x, y) * rect.width() / preview.sight.picture.width() as f32)
        };
        let outline = |corners: Vec<PointMm>, colour: Color32, fill: f32| {
            if let Some(points) = corners.into_iter().map(screen).collect::<Option<Vec<Pos2>>>() {
                painter.add(Shape::convex_polygon(
                    points,
                    colour.gamma_multiply(fill),
                    Stroke::new(2.0, colour),
                ));
            }
        };
        let radius_mm = layout.sizes.disc_radius_mm();
        for (&system, &mm) in &layout.discs {
            let (colour, fill) = match survey.unread.contains(&system) {
                _ if next.is_some_and(|it| it.system == system) => (theme::AMBER, 0.45),
                true => (theme::LILAC.gamma_multiply(0.5), 0.15),
                false => (theme::GOOD, 0.0),
            };
            outline((0..18).map(|it| mm.towards(20 * it, radius_mm)).collect(), colour, fill);
            if let Some(at) = screen(mm).filter(|_| fill > 0.0) {
                painter.text(at, Align2::CENTER_CENTER, system, theme::display(16.0), theme::TEXT);
            }
        }
        let is_next = |lane: &&viewscreen_engine::Lane| {
            next.is_some_and(|it| it.lanes.iter().any(|own| (own.from, own.to) == (lane.from, lane.to)))
        };
        let due = layout.lanes.iter().filter(|(id, lane)| is_next(lane) || survey.unseen_lanes.contains(id));
        for (from, to) in due.filter_map(|(_, lane)| layout.lane_ends(lane)) {
            let (along, half_mm) = (from.degrees_to(to), f64::from(layout.sizes.lane_width_mm) / 2.0);
            let (near, far) = (from.towards(along, radius_mm), to.towards(along, -radius_mm));
            let corners = [(near, 90), (far, 90), (far, -90), (near, -90)];
            outline(
                corners.map(|(end, turn)| end.towards(along + turn, half_mm)).to_vec(),
                theme::AMBER,
                0.45,
            );
        }
        true
    }
}
