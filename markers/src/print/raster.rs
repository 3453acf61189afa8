//! Draws artwork into pixels.

use rustybuzz::ttf_parser::{GlyphId, OutlineBuilder};
use tiny_skia::{FillRule, LineJoin, Paint, PathBuilder, Pixmap, Stroke, StrokeDash, Transform};

use super::art::{Art, Shape};
use super::text::Run;

impl Art {
    /// The part within `half_mm` of the origin, which lands on the middle of a transparent pixmap.
    pub(crate) fn rasterise(&self, half_mm: [f32; 2], pixels_per_mm: f32) -> Option<Pixmap> {
        let [width, height] = half_mm.map(|half| (2.0 * half * pixels_per_mm).ceil());
        let mut pixmap = Pixmap::new(width as u32, height as u32)?;
        let pixel_from_mm =
            Transform::from_row(pixels_per_mm, 0.0, 0.0, pixels_per_mm, width / 2.0, height / 2.0);
        for mark in &self.marks {
            let mut paint = Paint::default();
            paint.set_color_rgba8(mark.colour[0], mark.colour[1], mark.colour[2], 255);
            let [a, b, c, d, e, f] = mark.place.as_coeffs().map(|it| it as f32);
            let place = pixel_from_mm.pre_concat(Transform::from_row(a, b, c, d, e, f));
            match &mark.shape {
                Shape::Fill(path) => pixmap.fill_path(path, &paint, FillRule::Winding, place, None),
                Shape::Line { path, width_mm, dash_mm } => {
                    let dash = dash_mm.and_then(|dash| StrokeDash::new(dash.to_vec(), 0.0));
                    let stroke =
                        Stroke { width: *width_mm, line_join: LineJoin::Round, dash, ..Stroke::default() };
                    pixmap.stroke_path(path, &paint, &stroke, place, None);
                }
                Shape::Text(run) => draw_run(&mut pixmap, run, &paint, place),
            }
        }
        Some(pixmap)
    }
}

fn draw_run(pixmap: &mut Pixmap, run: &Run, paint: &Paint, mut place: Transform) {
    let face = run.pen.typeface.face();
    let mm_per_unit = run.pen.size_mm / face.units_per_em() as f32;
    for glyph in &run.glyphs {
        let mut outline = Outline(PathBuilder::new());
        face.outline_glyph(GlyphId(glyph.id), &mut outline);
        if let Some(path) = outline.0.finish() {
            pixmap.fill_path(
                &path,
                paint,
                FillRule::Winding,
                place.pre_scale(mm_per_unit, -mm_per_unit),
                None,
            );
        }
        place = place.pre_translate(glyph.advance_em * run.pen.size_mm, 0.0);
    }
}

struct Outline(PathBuilder);

impl OutlineBuilder for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
