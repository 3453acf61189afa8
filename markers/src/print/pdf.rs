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
    let pdf = document.finish().map_err(|error| failed(&format!("{error:?}")))?;
    at_actual_size(pdf).ok_or_else(|| failed("no catalog"))
}

/// Asks viewers not to scale the pages, which krilla has no way to say. The catalog is its last object, so only the
/// cross-reference table moves.
fn at_actual_size(mut pdf: Vec<u8>) -> Option<Vec<u8>> {
    const CATALOG: &str = "/Type/Catalog";
    const PREFERENCES: &str = "/ViewerPreferences<</PrintScaling/None>>";
    const POINTER: &str = "startxref\n";
    let after = |pdf: &[u8], text: &str| {
        Some(pdf.windows(text.len()).rposition(|it| it == text.as_bytes())? + text.len())
    };
    let (catalog, pointer) = (after(&pdf, CATALOG)?, after(&pdf, POINTER)?);
    let table: usize = str::from_utf8(&pdf[pointer..]).ok()?.lines().next()?.parse().ok()?;
    pdf.truncate(pointer);
    pdf.extend(format!("{}\n%%EOF", table + PREFERENCES.len()).bytes());
    pdf.splice(catalog..catalog, PREFERENCES.bytes());
    Some(pdf)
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn viewers_are_asked_not_to_scale_and_every_object_is_where_the_table_says() {
        let pdf = write(&[Art::default(), Art::default()], Paper::A4).unwrap();
        let text =
            String::from_iter(pdf.iter().map(|&byte| if byte.is_ascii() { char::from(byte) } else { '?' }));
        assert!(text.contains("/PrintScaling/None") && text.matches("/ViewerPreferences").count() == 1);
        let table: usize = text.lines().rev().nth(1).unwrap().parse().unwrap();
        assert!(text[table..].starts_with("xref"));
        let rows = text[table..].lines().skip(3).take_while(|it| *it != "trailer");
        for (number, row) in (1..).zip(rows) {
            assert!(text[row[..10].parse().unwrap()..].starts_with(&format!("{number} 0 obj")));
        }
    }
}
