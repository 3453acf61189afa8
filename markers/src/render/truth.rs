//! What a perfect reader would report.

use serde::Serialize;
use tiny_skia::Pixmap;

use super::camera::Projection;
use super::layout::{bearing_deg, distance, offset};
use super::{DiscLook, LaidDisc, LaidLane, Layout};
use crate::print::lane::Tile;
use crate::{MarkerGrid, MarkerId};

/// Serialises with the field names of `viewscreen scan --json`. Discs that show no marker are left out.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Truth {
    /// Those whose marker is wholly inside the picture, hidden or not.
    pub discs: Vec<TrueDisc>,
    /// Those with one of `discs` at each end.
    pub lanes: Vec<TrueLane>,
    /// Those with one of `discs` at one end only.
    pub open_lanes: Vec<TrueOpenLane>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct TrueDisc {
    pub id: MarkerId,
    pub pixel: [f32; 2],
    pub mm: [f32; 2],
    /// In the direction that is most foreshortened.
    pub pixels_per_module: f32,
    /// The share of the marker that pieces and arms hide from the camera.
    pub hidden: f32,
}

/// `a` is the lower id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct TrueLane {
    pub a: MarkerId,
    pub b: MarkerId,
    pub sectors: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct TrueOpenLane {
    pub from: MarkerId,
    pub sectors: u8,
    pub degrees: f32,
}

impl Truth {
    pub(super) fn of(layout: &Layout, projection: &Projection, pieces: &Pixmap) -> Self {
        let module_mm = layout.sizes.module_mm * layout.print_scale;
        let discs = layout.discs.iter().filter_map(|disc| true_disc(disc, module_mm, projection, pieces));
        let mut truth = Self { discs: discs.collect(), ..Self::default() };
        for lane in &layout.lanes {
            let sectors = lane.sectors;
            match [-1.0, 1.0].map(|end| disc_at(&truth.discs, lane, end, layout)) {
                [Some(a), Some(b)] => {
                    truth.lanes.push(TrueLane { a: a.id.min(b.id), b: a.id.max(b.id), sectors })
                }
                [Some(disc), None] | [None, Some(disc)] => {
                    let degrees = bearing_deg(disc.mm, lane.centre_mm);
                    truth.open_lanes.push(TrueOpenLane { from: disc.id, sectors, degrees });
                }
                [None, None] => {}
            }
        }
        truth
    }
}

fn true_disc(disc: &LaidDisc, module_mm: f32, projection: &Projection, pieces: &Pixmap) -> Option<TrueDisc> {
    if !matches!(disc.look, DiscLook::Printed | DiscLook::Sticker) {
        return None;
    }
    let count = MarkerGrid::MODULES;
    let mut hidden = 0.0;
    for module in 0..count * count {
        let local = [module % count, module / count].map(|n| (n as f32 - (count / 2) as f32) * module_mm);
        let at = Some(offset(disc.centre_mm, disc.turn_deg, local)).filter(|&at| projection.sees(at))?;
        let [x, y] = projection.pixel(at, 0.0)?.map(|px| px.round() as u32);
        hidden += f32::from(pieces.pixel(x, y)?.alpha()) / 255.0;
    }
    Some(TrueDisc {
        id: disc.face.marker,
        pixel: projection.pixel(disc.centre_mm, 0.0)?,
        mm: disc.centre_mm,
        pixels_per_module: projection.pixels_per_mm(disc.centre_mm)[0] * module_mm,
        hidden: hidden / (count * count) as f32,
    })
}

fn disc_at<'a>(discs: &'a [TrueDisc], lane: &LaidLane, end: f32, layout: &Layout) -> Option<&'a TrueDisc> {
    let sizes = &layout.sizes;
    let reach_mm = (Tile::new(lane.sectors, sizes).length_mm + sizes.disc_diameter_mm) / 2.0;
    let socket = offset(lane.centre_mm, lane.turn_deg, [end * reach_mm, 0.0]);
    discs.iter().find(|disc| distance(disc.mm, socket) <= sizes.lane_slack_mm)
}
