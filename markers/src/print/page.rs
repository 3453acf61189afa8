//! What every page has, and where things fit on it. The origin is the middle of the paper.

use super::Paper;
use super::art::{Art, BLACK, GREY, INK, Point, polyline};
use super::text::Pen;

/// Home printers reach to about 6 mm from the edge.
const SIDE_MARGIN_MM: f32 = 6.5;
/// The same at the head and the foot, so that backs line up with faces.
const END_MARGIN_MM: f32 = 15.0;
const RULER_MM: u8 = 100;

/// The width and height left for pieces.
pub(super) fn room_mm(paper: Paper) -> [f32; 2] {
    let [width, height] = paper.size_mm();
    [width - 2.0 * SIDE_MARGIN_MM, height - 2.0 * END_MARGIN_MM]
}

/// Adds the heading and the ruler.
pub(super) fn furnish(page: &mut Art, paper: Paper, heading: &str) {
    let [width, height] = room_mm(paper);
    let (left, top, foot) = (4.0 - width / 2.0, -height / 2.0, height / 2.0);
    page.text_from("VIEWSCREEN", Pen::heading(4.4, INK), [left, top - 3.5]);
    page.text_from(heading, Pen::body(3.0, GREY).fitting(heading, width - 34.0), [left + 26.0, top - 3.5]);

    let y = foot + 1.5;
    page.line(polyline([[left, y], [left + f32::from(RULER_MM), y]]), 0.2, BLACK);
    for mm in 0..=RULER_MM {
        let x = left + f32::from(mm);
        let length =
            [(10, 3.2), (5, 2.2)].iter().find(|(every, _)| mm % every == 0).map_or(1.3, |tick| tick.1);
        page.line(polyline([[x, y], [x, y + length]]), 0.15, BLACK);
        if mm % 10 == 0 {
            page.text_centred(&mm.to_string(), Pen::body(2.4, BLACK), [x, y + 6.0]);
        }
    }
    let x = left + f32::from(RULER_MM) + 6.0;
    page.text_from("This ruler must measure 100 mm.", Pen::body(2.9, INK), [x, y + 2.2]);
    page.text_from(
        "If not, print at actual size, with “fit to page” off.",
        Pen::body(2.9, GREY),
        [x, y + 5.9],
    );
}

/// The centres of as many cells as fit, in reading order.
pub(super) fn grid(paper: Paper, [cell_width, cell_height]: [f32; 2]) -> Vec<Point> {
    let [width, height] = room_mm(paper);
    let row = |y| spread(width, cell_width).map(move |x| [x, y]);
    spread(height, cell_height).flat_map(row).collect()
}

/// The centres of as many circles as fit, in reading order: five like a die's pips, or else a grid.
pub(super) fn circles(paper: Paper, diameter_mm: f32) -> Vec<Point> {
    let [x, y] = room_mm(paper).map(|room| (room - diameter_mm) / 2.0);
    if x.hypot(y) >= diameter_mm && 2.0 * x >= diameter_mm {
        vec![[-x, -y], [x, -y], [0.0, 0.0], [-x, y], [x, y]]
    } else {
        grid(paper, [diameter_mm; 2])
    }
}

/// The centres of as many cells as fit along `room`, and at least one.
pub(super) fn spread(room: f32, cell: f32) -> impl Iterator<Item = f32> {
    let count = ((room / cell) as u16).max(1);
    (0..count).map(move |index| room * ((f32::from(index) + 0.5) / f32::from(count) - 0.5))
}
