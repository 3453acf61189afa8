//! Renders a table as a camera would see it, with the truth about what is on it.
//!
//! The same layout and camera always give the same picture. Table positions are in millimetres seen
//! from above, x right and y down; angles are in degrees, clockwise from the x axis.

mod camera;
mod cloth;
mod flat;
mod harsh;
mod layout;
mod optics;
mod props;
mod random;
mod raster;
mod sculpt;
mod solid;
#[cfg(test)]
mod tests;
mod truth;

use camera::Projection;
pub use camera::{Bar, Camera, Glare, Lamp};
pub use layout::{Cloth, Clutter, DiscLook, Hull, LaidDisc, LaidLane, LaneLook, Layout, Piece, PieceShape};
use tiny_skia::Pixmap;
pub use truth::{TrueDisc, TrueLane, TrueOpenLane, Truth};

use crate::{Picture, PictureError};

/// Rendering takes about 30 bytes a pixel.
const MAX_PIXELS: u64 = 50_000_000;

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RenderError {
    #[error("a rendered picture must have between 1 and {MAX_PIXELS} pixels, not {0} by {1}")]
    Size(u32, u32),
    #[error(transparent)]
    Picture(#[from] PictureError),
}

#[derive(Clone, Debug)]
pub struct Rendered {
    pub picture: Picture,
    pub truth: Truth,
}

pub fn render(layout: &Layout, camera: &Camera) -> Result<Rendered, RenderError> {
    let [width, height] = camera.resolution;
    let allowed = u64::from(width) * u64::from(height) <= MAX_PIXELS;
    let pixmap =
        || allowed.then(|| Pixmap::new(width, height)).flatten().ok_or(RenderError::Size(width, height));
    let (mut table, mut pieces) = (pixmap()?, pixmap()?);

    let projection = Projection::new(camera);
    cloth::draw(&mut table, layout, &projection);
    for flat in props::flats(layout) {
        flat.draw(&mut table, &projection);
    }
    solid::draw(&mut table, &mut pieces, &layout.pieces, &projection, &camera.lamp);
    let truth = Truth::of(layout, &projection, &pieces);

    let rgb = optics::expose(&table, &pieces, camera);
    let mut picture = Picture::from_rgb(width as usize, height as usize, rgb)?;
    if let Some(quality) = camera.jpeg_quality {
        picture = Picture::decode(picture.to_jpeg(quality)?)?;
    }
    Ok(Rendered { picture, truth })
}
