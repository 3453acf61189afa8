//! The Playing Area that the test sheet's markers stake out.

use viewscreen_engine::{Area, PointMm};
use viewscreen_markers::MarkerId;
use viewscreen_markers::print::TEST_MARKERS;

use super::{Sight, point_mm};

/// From a test marker's middle to the edge of its card.
const CARD_MARGIN_MM: f32 = 35.0;

impl Sight {
    /// The smallest rectangle round the five markers, and the anchors that turn the map square to it.
    pub fn area_of_test_sheet(&self) -> Option<(Area, Vec<(MarkerId, PointMm)>)> {
        let places: Vec<[f32; 2]> =
            TEST_MARKERS.iter().map(|&id| Some(self.table.disc(id)?.mm)).collect::<Option<_>>()?;
        let turned = |half_degrees: i16| {
            let (sin, cos) = (f32::from(half_degrees) / 2.0).to_radians().sin_cos();
            places.iter().map(|&[x, y]| [cos * x - sin * y, sin * x + cos * y]).collect::<Vec<_>>()
        };
        let extent = |places: &[[f32; 2]], axis: usize| {
            let (least, most) = places
                .iter()
                .fold((f32::MAX, f32::MIN), |(least, most), at| (least.min(at[axis]), most.max(at[axis])));
            (least.midpoint(most), most - least + 2.0 * CARD_MARGIN_MM)
        };
        let square =
            (-90..90).map(turned).min_by_key(|places| (extent(places, 0).1 * extent(places, 1).1) as u64)?;
        let [(x, width_mm), (y, height_mm)] = [0, 1].map(|axis| extent(&square, axis));
        let area = Area::Rectangle {
            centre: PointMm::default(),
            width_mm: width_mm as u16,
            height_mm: height_mm as u16,
        };
        Some((
            area,
            TEST_MARKERS.into_iter().zip(square.iter().map(|at| point_mm([at[0] - x, at[1] - y]))).collect(),
        ))
    }
}
