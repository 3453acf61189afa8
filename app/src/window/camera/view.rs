//! The live picture, with a Playing Area that can be dragged.

use std::sync::Arc;

use egui::{Color32, CursorIcon, Rect, Role, Sense, TextureHandle, Ui, Vec2, WidgetInfo, pos2, vec2};
use viewscreen_engine::{Area, Catalogue, Config, Game, PointMm};
use viewscreen_host::watch::{Preview, area_corners, point_mm};

use super::outlines::Sketch;
use crate::window::look::{texture_of, theme};

const SIDE_MM: std::ops::RangeInclusive<i32> = 300..=4000;
const HANDLE_RADIUS: f32 = 9.0;

#[derive(Default)]
pub(super) struct LiveView {
    shown: Option<(Arc<Preview>, TextureHandle)>,
    /// The Playing Area as it is being dragged.
    dragged: Option<Area>,
}

impl LiveView {
    /// Changes the area of `config` when a drag ends.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        preview: &Arc<Preview>,
        (catalogue, game): (&Catalogue, Option<&Game>),
        config: &mut Config,
        room: Vec2,
    ) {
        self.shown.take_if(|(shown, _)| !Arc::ptr_eq(shown, preview));
        let load = || (Arc::clone(preview), texture_of(ui.ctx(), "camera view", &preview.small));
        let texture = &self.shown.get_or_insert_with(load).1;
        let (frame, response) = ui.allocate_exact_size(room, Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, "Camera view"));
        let rect = Rect::from_center_size(
            frame.center(),
            texture.resolution_vec2() * (room / texture.resolution_vec2()).min_elem(),
        );
        ui.painter().rect_filled(frame, theme::ROUND, theme::SPACE);
        ui.painter().image(
            texture.id(),
            rect,
            Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
            Color32::WHITE,
        );

        let mut sketch = Sketch::new(ui.painter_at(rect), rect, &preview.sight, config.sizes);
        sketch.readings(catalogue);
        game.filter(|_| preview.sight.is_anchored).into_iter().for_each(|game| sketch.ghosts(game));
        sketch.advice(&preview.advice);
        sketch.advice(&preview.sheet.advice);
        sketch.write_labels();
        if preview.sight.is_anchored {
            config.area = config.area.map(|area| self.drag(ui, &sketch, area));
        }
    }

    fn drag(&mut self, ui: &Ui, sketch: &Sketch<'_>, area: Area) -> Area {
        let (shown, mut settled) = (self.dragged.take().unwrap_or(area), area);
        sketch.area(shown);
        let corners = area_corners(area).map(point_mm);
        let grips = area_corners(shown).map(point_mm).into_iter().chain([shown.centre()]);
        for (index, at) in grips.enumerate().filter_map(|(index, mm)| Some((index, sketch.screen(mm)?))) {
            // A corner that is out of view can still be pulled in from the picture's edge.
            let at = sketch.rect.shrink(HANDLE_RADIUS.min(sketch.rect.size().min_elem() / 2.0)).clamp(at);
            let reach = Rect::from_center_size(at, vec2(theme::TOUCH, theme::TOUCH));
            let response = ui.interact(reach, ui.scope_id().with(("area", index)), Sense::drag());
            let name = if index < 4 {
                format!("Corner {} of the Playing Area", index + 1)
            } else {
                "Middle of the Playing Area".to_owned()
            };
            response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &name));
            let fill = if response.hovered() || response.dragged() { theme::TEXT } else { theme::SKY };
            sketch.painter.circle(at, HANDLE_RADIUS, fill, (2.0, theme::GROUND));
            let pulled =
                response.interact_pointer_pos().and_then(|at| sketch.table(at)).map(|mm| match index {
                    0..4 => stretched(area, corners[(index + 2) % 4], mm),
                    _ => centred(area, mm),
                });
            if response.drag_stopped() {
                settled = pulled.unwrap_or(shown);
            } else if response.dragged() {
                self.dragged = pulled;
            }
            response.on_hover_cursor(CursorIcon::Grab);
        }
        settled
    }
}

fn centred(area: Area, centre: PointMm) -> Area {
    match area {
        Area::Rectangle { width_mm, height_mm, .. } => Area::Rectangle { centre, width_mm, height_mm },
        Area::Circle { diameter_mm, .. } => Area::Circle { centre, diameter_mm },
    }
}

/// The same shape between two opposite corners.
fn stretched(area: Area, held: PointMm, pulled: PointMm) -> Area {
    let side_mm = |from: i32, to: i32| {
        to.saturating_sub(from).saturating_abs().clamp(*SIDE_MM.start(), *SIDE_MM.end()) as u16
    };
    let (width_mm, height_mm) = (side_mm(held.0, pulled.0), side_mm(held.1, pulled.1));
    let centre = PointMm(held.0.midpoint(pulled.0), held.1.midpoint(pulled.1));
    match area {
        Area::Rectangle { .. } => Area::Rectangle { centre, width_mm, height_mm },
        Area::Circle { .. } => Area::Circle { centre, diameter_mm: width_mm.midpoint(height_mm) },
    }
}
