//! Writes pages of artwork as a vector PDF.

use krilla::Document;
use krilla::color::{luma, rgb};
use krilla::geom::{Path, PathBuilder, Point, Transform};
use krilla::metadata::Metadata;
use krilla::page::PageSettings;
use krilla::paint::{Fill, LineJoin, Paint, Stroke, StrokeDash};
use krilla::surface::Surface;
use krilla::text::{Font, GlyphId, KrillaGlyph};
use tiny_skia::PathSegment;

use super::art::{Art, Mark, Rgb, Shape};
use super::text::{Run, Typeface};
use super::{Paper, PrintError};

const POINTS_PER_MM: f32 = 72.0 / 25.4;

/// Each page's artwork has its origin at the middle of the paper.
pub(super) fn write(pages: &[Art], paper: Paper) -> Result<Vec<u8>, PrintError> {
    let failed = |what: &str| PrintError::Pdf(what.to_owned());
    let font = |typeface: Typeface| Font::new(typeface.data().into(), 0).ok_or_else(|| failed("bad font"));
    let fonts = [font(Typeface::Heading)?, font(Typeface::Body)?];
    let [width, height] = paper.size_mm().map(|mm| mm * POINTS_PER_MM);
    let settings = PageSettings::from_wh(width, height).ok_or_else(|| failed("bad paper size"))?;
    let points_from_mm =
        Transform::from_row(POINTS_PER_MM, 0.0, 0.0, POINTS_PER_MM, width / 2.0, height / 2.0);

    let mut document = Document::new();
    document.set_metadata(Metadata::new().title("Viewscreen pieces".into()).language("en-GB".into()));
    for art in pages {
        let mut page = document.start_page_with(settings.clone());
        let mut surface = page.surface();
        surface.push_transform(&points_from_mm);
        for mark in &art.marks {
            draw(&mut surface, mark, &fonts);
        }
        surface.pop();
    }
    document.finish().map_err(|error| failed(&format!("{error:?}")))
}

fn draw(surface: &mut Surface, Mark { shape, colour, place }: &Mark, fonts: &[Font; 2]) {
    let stroke = match shape {
        Shape::Line { width_mm, dash_mm, .. } => Some(Stroke {
            paint: paint(*colour),
            width: *width_mm,
            line_join: LineJoin::Round,
            dash: dash_mm.map(|dash| StrokeDash { array: dash.to_vec(), offset: 0.0 }),
            ..Stroke::default()
        }),
        Shape::Fill(_) | Shape::Text(_) => None,
    };
    surface.set_fill(stroke.is_none().then(|| Fill { paint: paint(*colour), ..Fill::default() }));
    surface.set_stroke(stroke);
    let [a, b, c, d, e, f] = place.as_coeffs().map(|it| it as f32);
    surface.push_transform(&Transform::from_row(a, b, c, d, e, f));
    match shape {
        Shape::Fill(path) | Shape::Line { path, .. } => {
            if let Some(path) = convert(path) {
                surface.draw_path(&path);
            }
        }
        Shape::Text(run) => draw_run(surface, run, &fonts[run.pen.typeface as usize]),
    }
    surface.pop();
}

/// Greys go as greys, so that a colour printer makes the markers with black ink alone.
fn paint([red, green, blue]: Rgb) -> Paint {
    if red == green && green == blue {
        luma::Color::new(red).into()
    } else {
        rgb::Color::new(red, green, blue).into()
    }
}

fn draw_run(surface: &mut Surface, run: &Run, font: &Font) {
    let glyphs: Vec<_> = (run.glyphs.iter())
        .map(|glyph| {
            let id = GlyphId::new(glyph.id.into());
            KrillaGlyph::new(id, glyph.advance_em, 0.0, 0.0, 0.0, glyph.source.clone(), None)
        })
        .collect();
    surface.draw_glyphs(Point::from_xy(0.0, 0.0), &glyphs, font.clone(), &run.text, run.pen.size_mm, false);
}

fn convert(path: &tiny_skia::Path) -> Option<Path> {
    let mut builder = PathBuilder::new();
    for segment in path.segments() {
        match segment {
            PathSegment::MoveTo(to) => builder.move_to(to.x, to.y),
            PathSegment::LineTo(to) => builder.line_to(to.x, to.y),
            PathSegment::QuadTo(a, to) => builder.quad_to(a.x, a.y, to.x, to.y),
            PathSegment::CubicTo(a, b, to) => builder.cubic_to(a.x, a.y, b.x, b.y, to.x, to.y),
            PathSegment::Close => builder.close(),
        }
    }
    builder.finish()
}
