//! Lays each kind of piece out on pages.

use std::f64::consts::FRAC_PI_2;

use super::art::{Art, GREY, INK, WHITE, circle, rectangle, shift};
use super::lane::Tile;
use super::text::Pen;
use super::{DiscFace, Ground, Paper, TEST_MARKERS, code, disc, page};
use crate::PieceSizes;

const BLEED_MM: f32 = 1.5;
const LANE_GAP_MM: f32 = 1.5;

pub(super) struct Sheet {
    pub(super) heading: &'static str,
    pub(super) art: Art,
}

impl Sheet {
    fn new(heading: &'static str) -> Self {
        Self { heading, art: Art::default() }
    }
}

pub(super) fn empty() -> Sheet {
    Sheet::new("Left empty for two-sided printing.")
}

/// With `backs`, each page of faces is followed by its mirror image in backs, for two-sided printing.
pub(super) fn discs(
    faces: &[&DiscFace],
    ground: Ground,
    backs: bool,
    paper: Paper,
    sizes: &PieceSizes,
) -> Vec<Sheet> {
    let radius = sizes.disc_diameter_mm / 2.0;
    let places = page::circles(paper, 2.0 * (radius + BLEED_MM));
    let mut sheets = Vec::new();
    for faces in faces.chunks(places.len()) {
        let mut front = Sheet::new("System discs. Cut along the fine circles.");
        let mut back = Sheet::new("Backs. Print two-sided, turning on the long edge, or glue them on.");
        for (face, &[x, y]) in faces.iter().zip(&places) {
            front.art.add_at(disc::front(face, ground, sizes, BLEED_MM), [x, y]);
            front.art.cut_guide(circle([x, y], radius));
            // Towards the middle of the page, where there is always room.
            let caption_y = if y > 0.0 { y - radius - BLEED_MM - 1.5 } else { y + radius + BLEED_MM + 3.0 };
            caption(&mut front.art, face, [x, caption_y], 30.0);
            if backs {
                back.art.add_at(disc::back(face, sizes, BLEED_MM), [-x, y]);
                back.art.line(circle([-x, y], radius), 0.15, WHITE);
            }
        }
        sheets.push(front);
        sheets.extend(backs.then_some(back));
    }
    sheets
}

pub(super) fn stickers(faces: &[&DiscFace], paper: Paper, sizes: &PieceSizes) -> Vec<Sheet> {
    // The guide stands off the white border, so that none of it is left on the marker.
    let side = code::side_mm(sizes.module_mm) + 2.0;
    let places = page::grid(paper, [side + 5.0, side + 8.0]);
    let sheet = |faces: &[&DiscFace]| {
        let mut sheet =
            Sheet::new("Stickers. Cut just inside the lines, and stick each on the middle of its disc.");
        for (face, &[x, y]) in faces.iter().zip(&places) {
            sheet.art.add_at(code::marker(face.marker, sizes.module_mm), [x, y - 2.0]);
            sheet.art.dashes(rectangle([x, y - 2.0], side, side), 0.15, [1.0, 1.0], GREY);
            caption(&mut sheet.art, face, [x, y + side / 2.0 + 1.6], side);
        }
        sheet
    };
    faces.chunks(places.len()).map(sheet).collect()
}

fn caption(art: &mut Art, face: &DiscFace, at: [f32; 2], width_mm: f32) {
    let text = format!("{} · {}", if face.name.is_empty() { "Blank" } else { &face.name }, face.marker.0);
    art.text_centred(&text, Pen::body(2.8, GREY).fitting(&text, width_mm), at);
}

/// Rows of upright tiles, longest first, each on the first page with room for it.
pub(super) fn lanes(of_each_length: u8, paper: Paper, sizes: &PieceSizes) -> Vec<Sheet> {
    let [width, height] = page::room_mm(paper);
    let columns: Vec<f32> = page::spread(width, sizes.lane_width_mm + LANE_GAP_MM).collect();
    let mut sheets: Vec<(Sheet, f32)> = Vec::new();
    for tile in [4, 3, 2].map(|sectors| Tile::new(sectors, sizes)) {
        let (art, row_mm) = (tile.art(), tile.edge_mm() + 2.0 * LANE_GAP_MM);
        for done in (0..usize::from(of_each_length)).step_by(columns.len()) {
            let index = sheets.iter().position(|(_, used)| used + row_mm <= height).unwrap_or_else(|| {
                sheets
                    .push((Sheet::new("Space Lanes. Cut outside the edge lines and along the curves."), 0.0));
                sheets.len() - 1
            });
            let (sheet, used) = &mut sheets[index];
            for &x in columns.iter().take(usize::from(of_each_length) - done) {
                let mut art = art.clone();
                art.cut_guide(tile.outline());
                sheet.art.add(art, shift([x, *used + (row_mm - height) / 2.0]).pre_rotate(FRAC_PI_2));
            }
            *used += row_mm;
        }
    }
    sheets.into_iter().map(|(sheet, _)| sheet).collect()
}

pub(super) fn test_sheet(sizes: &PieceSizes) -> Sheet {
    const STEPS: [&str; 4] = [
        "1.  Check the ruler at the foot of this page, then cut out the five cards.",
        "2.  Lay one in each corner of your playing area, and one in the centre.",
        "3.  Mount the camera, light the table as you will for the game, and open Viewscreen’s camera view.",
        "4.  If all five are read, the discs will be too. If not, follow the advice on the screen.",
    ];
    let mut sheet = Sheet::new("Test sheet.");
    sheet.art.text_from("WILL YOUR CAMERA DO?", Pen::heading(10.0, INK), [-88.0, -108.0]);
    for (step, y) in STEPS.iter().zip([-99.0, -93.0, -87.0, -81.0]) {
        sheet.art.text_from(step, Pen::body(3.8, INK), [-88.0, y]);
    }
    let places = [[-62.0, -40.0], [62.0, -40.0], [-62.0, 86.0], [62.0, 86.0], [0.0, 23.0]];
    for (id, [x, y]) in TEST_MARKERS.into_iter().zip(places) {
        let label = if x == 0.0 { "CENTRE" } else { "CORNER" };
        sheet.art.add_at(code::marker(id, sizes.module_mm), [x, y]);
        sheet.art.text_centred(label, Pen::heading(4.0, GREY), [x, y + 27.5]);
        sheet.art.dashes(rectangle([x, y], 60.0, 60.0), 0.15, [1.0, 1.0], GREY);
    }
    sheet
}
