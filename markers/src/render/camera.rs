//! The camera: where it is, its lens, and its faults.

use glam::{Mat3, Vec2, Vec3, vec3};

use super::layout::{Layout, distance, offset};
use crate::bounds::bounds;
use crate::print::art::corners;

/// The default is a sound 1080p webcam looking straight down on a 36-inch mat centred on the origin.
#[derive(Clone, Debug, PartialEq)]
pub struct Camera {
    pub resolution: [u32; 2],
    /// The point on the table at the middle of the picture.
    pub aim_mm: [f32; 2],
    pub height_mm: f32,
    /// From straight down.
    pub tilt_deg: f32,
    /// Which side of the table it is on. At 0, a tilted camera stands on the side of greatest y.
    pub bearing_deg: f32,
    pub roll_deg: f32,
    /// From left to right.
    pub field_of_view_deg: f32,
    /// How much more the corners take in than a perfect lens's would: 0.1 is a wide webcam, below 0 is pincushion.
    pub barrel: f32,
    pub mirrored: bool,
    /// The standard deviation of the lens's blur.
    pub defocus_px: f32,
    /// How far the picture slides during the exposure.
    pub motion_px: [f32; 2],
    /// The edge enhancement that webcams apply, from 0 to about 1.
    pub sharpening: f32,
    /// The standard deviation of the sensor's noise, in grey levels.
    pub noise: f32,
    /// How many a pixel gathers from white. Fewer give coloured noise, as in a dim room; `None` gives none.
    pub electrons: Option<f32>,
    /// The standard deviation of the blur that a webcam gives to colour alone, to hide that noise.
    pub chroma_blur_px: f32,
    /// The light that the lens scatters over the whole picture, where 1 is white. It greys the blacks.
    pub flare: f32,
    /// The brightness of white paper under the lamp; above 1 it burns out.
    pub exposure: f32,
    /// The light's colour, as gains on red, green and blue.
    pub tint: [f32; 3],
    /// The brightest point, as shares of the picture's width and height.
    pub lamp_at: [f32; 2],
    /// The share of the brightness lost half a diagonal from the lamp.
    pub falloff: f32,
    pub lamp: Lamp,
    pub bars: Vec<Bar>,
    pub glare: Vec<Glare>,
    pub jpeg_quality: Option<u8>,
    /// Varies the noise: change it for each frame.
    pub seed: u64,
}

/// What shades the pieces and casts their shadows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lamp {
    /// On the table, and then above it.
    pub at_mm: [f32; 3],
    /// A larger one gives softer shadows.
    pub radius_mm: f32,
    /// The light from the walls and ceiling, where the lamp's is 1.
    pub ambient: f32,
}

/// A hard shadow right across the table, as of a window's frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bar {
    pub centre_mm: [f32; 2],
    pub turn_deg: f32,
    pub width_mm: f32,
}

/// A lamp's reflection, which washes out what is under it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Glare {
    pub centre_mm: [f32; 2],
    pub radius_mm: f32,
    /// The light added at its centre, where 1 turns black to white.
    pub strength: f32,
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            resolution: [1920, 1080],
            aim_mm: [0.0, 0.0],
            height_mm: 1200.0,
            tilt_deg: 0.0,
            bearing_deg: 0.0,
            roll_deg: 0.0,
            field_of_view_deg: 70.0,
            barrel: 0.0,
            mirrored: false,
            defocus_px: 0.5,
            motion_px: [0.0, 0.0],
            sharpening: 0.3,
            noise: 2.0,
            electrons: None,
            chroma_blur_px: 0.0,
            flare: 0.0,
            exposure: 0.92,
            tint: [1.0; 3],
            lamp_at: [0.5, 0.5],
            falloff: 0.15,
            lamp: Lamp { at_mm: [-330.0, -450.0, 1500.0], radius_mm: 140.0, ambient: 1.2 },
            bars: Vec::new(),
            glare: Vec::new(),
            jpeg_quality: None,
            seed: 0,
        }
    }
}

impl Camera {
    /// Where a point on the table appears, with (0, 0) the centre of the top left pixel.
    pub fn pixel_of(&self, table_mm: [f32; 2]) -> Option<[f32; 2]> {
        Projection::new(self).pixel(table_mm, 0.0)
    }

    /// Aimed at the middle of the layout, and as low as it can be with every disc and lane in view.
    pub fn framing(mut self, layout: &Layout) -> Self {
        let reach_mm = 0.65 * layout.sizes.disc_diameter_mm;
        let ends =
            layout.lanes.iter().flat_map(|lane| [1, lane.sectors].map(|n| lane.sector_mm(n, &layout.sizes)));
        let centres = layout.discs.iter().map(|disc| disc.centre_mm).chain(ends);
        let points: Vec<_> = centres.flat_map(|centre| corners(centre, reach_mm, 8, 0.0)).collect();
        let Some([least, most]) = bounds(points.iter().copied()) else { return self };
        self.aim_mm = [0, 1].map(|axis| least[axis].midpoint(most[axis]));
        let (mut low, mut high) = (50.0, 20_000.0);
        for _ in 0..20 {
            self.height_mm = f32::midpoint(low, high);
            let projection = Projection::new(&self);
            let fits = points.iter().all(|&point| projection.sees(point));
            (low, high) = if fits { (low, self.height_mm) } else { (self.height_mm, high) };
        }
        Self { height_mm: high, ..self }
    }

    /// Raised or lowered until a marker module at the middle of the picture spans this many pixels.
    pub fn with_pixels_per_module(self, pixels: f32, module_mm: f32) -> Self {
        let now = Projection::new(&self).pixels_per_mm(self.aim_mm)[0] * module_mm;
        Self { height_mm: self.height_mm * now / pixels, ..self }
    }
}

/// A pinhole with one radial term. The third coordinate is height above the table.
pub(super) struct Projection {
    pub(super) eye: Vec3,
    /// To the right, down and forward.
    axes: Mat3,
    centre_px: [f32; 2],
    focal_px: f32,
    barrel_per_px2: f32,
}

impl Projection {
    pub(super) fn new(camera: &Camera) -> Self {
        let [width, height] = camera.resolution.map(|pixels| pixels as f32);
        let (sin, cos) = camera.tilt_deg.to_radians().sin_cos();
        let turn = Mat3::from_rotation_z(camera.bearing_deg.to_radians());
        let tilted = Mat3::from_cols(Vec3::X, vec3(0.0, cos, -sin), vec3(0.0, -sin, -cos));
        let roll = Mat3::from_rotation_z(camera.roll_deg.to_radians());
        let flip = if camera.mirrored { -1.0 } else { 1.0 };
        let [x, y] = offset(camera.aim_mm, camera.bearing_deg, [0.0, camera.height_mm * sin / cos]);
        Self {
            eye: vec3(x, y, camera.height_mm),
            axes: turn * tilted * roll * Mat3::from_diagonal(vec3(flip, 1.0, 1.0)),
            centre_px: [(width - 1.0) / 2.0, (height - 1.0) / 2.0],
            focal_px: width / 2.0 / (camera.field_of_view_deg.to_radians() / 2.0).tan(),
            barrel_per_px2: camera.barrel * 4.0 / (width * width + height * height),
        }
    }

    /// `None` for a point behind the camera.
    pub(super) fn pixel(&self, [x, y]: [f32; 2], height_mm: f32) -> Option<[f32; 2]> {
        let seen = self.axes.transpose() * (vec3(x, y, height_mm) - self.eye);
        let ideal = self.focal_px * seen.truncate() / seen.z;
        // Newton's method on s + k s³ = 1. Pincushion has no root far outside the picture, hence the floor.
        let k = (self.barrel_per_px2 * ideal.length_squared()).max(-0.14);
        let shrink = (0..8).fold(1.0, |s: f32, _| s - (s + k * s * s * s - 1.0) / (1.0 + 3.0 * k * s * s));
        (seen.z > 1.0).then(|| (Vec2::from(self.centre_px) + ideal * shrink).into())
    }

    /// How far a pixel's line of sight moves over the table for each millimetre that it falls.
    pub(super) fn slope(&self, pixel: [f32; 2]) -> Option<Vec2> {
        let off_centre = Vec2::from(pixel) - Vec2::from(self.centre_px);
        let stretch = 1.0 + self.barrel_per_px2 * off_centre.length_squared();
        let ray = self.axes * (stretch * off_centre).extend(self.focal_px);
        (-ray.z > 1.0).then(|| ray.truncate() / -ray.z)
    }

    /// Where a line of sight passes a height.
    pub(super) fn reach(&self, slope: Vec2, height_mm: f32) -> [f32; 2] {
        (self.eye.truncate() + slope * (self.eye.z - height_mm)).into()
    }

    pub(super) fn sees(&self, table_mm: [f32; 2]) -> bool {
        let inside =
            |pixel: [f32; 2]| (0..2).all(|i| (pixel[i] - self.centre_px[i]).abs() <= self.centre_px[i]);
        self.pixel(table_mm, 0.0).is_some_and(inside)
    }

    /// The least and greatest magnification at a point, over all directions.
    pub(super) fn pixels_per_mm(&self, table_mm: [f32; 2]) -> [f32; 2] {
        let Some(centre) = self.pixel(table_mm, 0.0) else { return [0.0; 2] };
        let around = corners(table_mm, 1.0, 24, 0.0).filter_map(|point| self.pixel(point, 0.0));
        let scales = bounds(around.map(|pixel| [distance(pixel, centre); 2]));
        scales.map_or([0.0; 2], |[least, most]| [least[0], most[0]])
    }
}
