//! Lettering: shaped once, so that the PDF and the rasteriser place every glyph alike.

use std::ops::Range;
use std::sync::LazyLock;

use kurbo::Affine;
use rustybuzz::{Direction, Face, ShapePlan, UnicodeBuffer, script};

use super::art::{Art, Mark, Point, Rgb, Shape, shift};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Typeface {
    Heading,
    Body,
}

impl Typeface {
    pub(super) fn data(self) -> &'static [u8] {
        match self {
            Self::Heading => include_bytes!("../../../assets/fonts/BarlowCondensed-SemiBold.ttf"),
            Self::Body => include_bytes!("../../../assets/fonts/Barlow-Medium.ttf"),
        }
    }

    #[expect(clippy::expect_used, reason = "the fonts are built in, and every printing test uses both")]
    pub(super) fn face(self) -> &'static Face<'static> {
        static FACES: LazyLock<[Face<'static>; 2]> = LazyLock::new(|| {
            [Typeface::Heading, Typeface::Body].map(|t| Face::from_slice(t.data(), 0).expect("a valid font"))
        });
        &FACES[self as usize]
    }

    /// Planning costs far more than shaping a few words.
    fn plan(self) -> &'static ShapePlan {
        static PLANS: LazyLock<[ShapePlan; 2]> = LazyLock::new(|| {
            [Typeface::Heading, Typeface::Body]
                .map(|t| ShapePlan::new(t.face(), Direction::LeftToRight, Some(script::LATIN), None, &[]))
        });
        &PLANS[self as usize]
    }
}

#[derive(Clone)]
pub(crate) struct Glyph {
    pub(super) id: u16,
    pub(super) advance_em: f32,
    /// The bytes of the run's text that it stands for.
    pub(super) source: Range<usize>,
}

/// Glyphs along a baseline that starts at the origin.
#[derive(Clone)]
pub(crate) struct Run {
    pub(super) pen: Pen,
    pub(super) text: String,
    pub(super) glyphs: Vec<Glyph>,
    /// On the last line of a paragraph that had to be cut short, all of its text.
    cut_from: Option<String>,
}

impl Run {
    fn width_mm(&self) -> f32 {
        self.glyphs.iter().map(|glyph| glyph.advance_em).sum::<f32>() * self.pen.size_mm
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Pen {
    pub(super) typeface: Typeface,
    pub(super) size_mm: f32,
    spacing_em: f32,
    colour: Rgb,
}

impl Pen {
    pub(crate) fn heading(size_mm: f32, colour: Rgb) -> Self {
        Self { typeface: Typeface::Heading, size_mm, spacing_em: 0.05, colour }
    }

    pub(crate) fn body(size_mm: f32, colour: Rgb) -> Self {
        Self { typeface: Typeface::Body, size_mm, spacing_em: 0.0, colour }
    }

    /// The same pen, made smaller if `text` would be wider than `width_mm`.
    pub(crate) fn fitting(self, text: &str, width_mm: f32) -> Self {
        Self { size_mm: self.size_mm * (width_mm / self.shape(text).width_mm()).min(1.0), ..self }
    }

    fn shape(self, text: &str) -> Run {
        let face = self.typeface.face();
        let mut buffer = UnicodeBuffer::new();
        buffer.push_str(text);
        buffer.set_direction(Direction::LeftToRight);
        buffer.set_script(script::LATIN);
        let shaped = rustybuzz::shape_with_plan(face, self.typeface.plan(), buffer);
        let infos = shaped.glyph_infos();
        let glyphs =
            infos.iter().zip(shaped.glyph_positions()).enumerate().map(|(index, (info, position))| {
                let next = infos[index..].iter().find(|later| later.cluster > info.cluster);
                Glyph {
                    id: info.glyph_id as u16,
                    advance_em: position.x_advance as f32 / face.units_per_em() as f32 + self.spacing_em,
                    source: info.cluster as usize..next.map_or(text.len(), |next| next.cluster as usize),
                }
            });
        Run { pen: self, text: text.to_owned(), glyphs: glyphs.collect(), cut_from: None }
    }
}

/// A run of letters that is longer than any word is broken, so that it is not squeezed onto one line.
fn parts_of(mut word: &str) -> impl Iterator<Item = &str> {
    const MOST_LETTERS: usize = 30;
    std::iter::from_fn(move || {
        let end = word.char_indices().nth(MOST_LETTERS).map_or(word.len(), |(at, _)| at);
        let (part, rest) = word.split_at(end);
        word = rest;
        (!part.is_empty()).then_some(part)
    })
}

/// Breaks words, each with the width of itself and a space, into lines.
fn wrap(words: &[(&str, f32)], width: f32) -> Vec<String> {
    let (mut lines, mut used) = (Vec::<String>::new(), 0.0);
    for &(word, word_width) in words {
        used += word_width;
        match lines.last_mut() {
            Some(line) if used <= width => line.extend([" ", word]),
            _ => {
                lines.push(word.to_owned());
                used = word_width;
            }
        }
    }
    lines
}

const LEADING: f32 = 1.15;
/// About 3.5 points. Smaller type is lost in a home printer's dots.
const SMALLEST_TYPE_MM: f32 = 1.2;

impl Art {
    pub(crate) fn text_from(&mut self, text: &str, pen: Pen, at: Point) {
        self.run(pen.shape(text), shift(at));
    }

    pub(crate) fn text_centred(&mut self, text: &str, pen: Pen, [x, y]: Point) {
        let run = pen.shape(text);
        let left = x - (run.width_mm() - pen.spacing_em * pen.size_mm) / 2.0;
        self.run(run, shift([left, y]));
    }

    /// Centred on the top of a circle about the origin.
    pub(crate) fn text_arched(&mut self, text: &str, pen: Pen, radius_mm: f32) {
        let run = pen.shape(text);
        let mut along_mm = -run.width_mm() / 2.0;
        for glyph in run.glyphs {
            let width_mm = glyph.advance_em * pen.size_mm;
            let turn = Affine::rotate(((along_mm + width_mm / 2.0) / radius_mm).into());
            let text = text.get(glyph.source.clone()).unwrap_or_default().to_owned();
            let glyphs = vec![Glyph { source: 0..text.len(), ..glyph }];
            self.run(Run { pen, text, glyphs, cut_from: None }, turn * shift([-width_mm / 2.0, -radius_mm]));
            along_mm += width_mm;
        }
    }

    /// Centred lines hanging from `top`, in smaller type if they would overflow the box. What does not fit
    /// even in the smallest gives way to an ellipsis, and is listed by [`Self::texts_cut_short`].
    pub(crate) fn paragraph(
        &mut self,
        text: &str,
        mut pen: Pen,
        top: Point,
        [width_mm, height_mm]: [f32; 2],
    ) {
        let width_em = |word| pen.shape(&format!("{word} ")).width_mm() / pen.size_mm;
        let parts = text.split_whitespace().flat_map(parts_of);
        let words: Vec<_> = parts.map(|word| (word, width_em(word))).collect();
        let mut lines = wrap(&words, width_mm / pen.size_mm);
        while lines.len() as f32 * pen.size_mm * LEADING > height_mm && pen.size_mm > SMALLEST_TYPE_MM {
            pen.size_mm = (pen.size_mm * 0.95).max(SMALLEST_TYPE_MM);
            lines = wrap(&words, width_mm / pen.size_mm);
        }
        let room = (height_mm / (pen.size_mm * LEADING)) as usize;
        let is_cut = lines.len() > room;
        lines.truncate(room);
        lines.last_mut().filter(|_| is_cut).into_iter().for_each(|last| last.push('…'));
        for (row, line) in lines.iter().enumerate() {
            let baseline = top[1] + pen.size_mm * (0.85 + LEADING * row as f32);
            self.text_centred(line, pen.fitting(line, width_mm), [top[0], baseline]);
        }
        if let Some(Mark { shape: Shape::Text(last), .. }) = self.marks.last_mut().filter(|_| is_cut) {
            last.cut_from = Some(text.to_owned());
        }
    }

    /// The whole text of each paragraph that did not fit.
    pub(super) fn texts_cut_short(&self) -> impl Iterator<Item = String> {
        self.marks.iter().filter_map(|mark| match &mark.shape {
            Shape::Text(run) => run.cut_from.clone(),
            Shape::Fill(_) | Shape::Line { .. } => None,
        })
    }

    fn run(&mut self, run: Run, place: Affine) {
        let colour = run.pen.colour;
        self.push((!run.glyphs.is_empty()).then_some(Shape::Text(run)), colour, place);
    }
}
