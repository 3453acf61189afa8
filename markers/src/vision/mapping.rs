//! Between the picture and the table.

use glam::{Mat2, Vec2, mat2, vec2};

use super::geometry::{Homography, Stretch, rotation};
use crate::PieceSizes;

/// A webcam's or a phone's focal length, in half diagonals of its picture.
pub(super) const USUAL_FOCAL: f32 = 1.25;

/// Where each point of the table appears in one camera's picture: a plane in perspective, through a radial lens.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mapping {
    pub(super) lens: Lens,
    /// From straightened lens coordinates to millimetres.
    to_table: Homography,
    to_lens: Homography,
    /// The middle of the markers that were measured, in pixels.
    pub(super) hub: Vec2,
    /// Twice the standard error of a distance, as a share of it.
    pub(super) relative_error: f32,
    /// The size of a marker's module, from which the millimetres come.
    pub(super) module_mm: f32,
}

/// The division model of distortion about the picture's centre, in units of half its diagonal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Lens {
    pub size: Vec2,
    pub unit_px: f32,
    pub bend: f32,
}

impl Lens {
    pub(super) fn straight(width: usize, height: usize) -> Self {
        let size = vec2(width as f32, height as f32);
        Self { size, unit_px: size.length() / 2.0, bend: 0.0 }
    }

    pub(super) fn centre(&self) -> Vec2 {
        (self.size - vec2(1.0, 1.0)) * 0.5
    }

    pub(super) fn centred(&self, pixel: Vec2) -> Vec2 {
        (pixel - self.centre()) * (1.0 / self.unit_px)
    }

    fn straighten(&self, pixel: Vec2) -> Vec2 {
        let p = self.centred(pixel);
        p * (1.0 / (1.0 + self.bend * p.dot(p)))
    }

    fn axes_from(&self, pixel: Vec2) -> Mat2 {
        let p = self.centred(pixel);
        let shrink = 1.0 / (1.0 + self.bend * p.dot(p));
        let slope = |step: Vec2| step - p * (2.0 * self.bend * shrink * p.dot(step));
        mat2(slope(Vec2::X), slope(Vec2::Y)) * (shrink / self.unit_px)
    }

    fn project(&self, p: Vec2) -> Vec2 {
        let root = (1.0 - 4.0 * self.bend * p.dot(p)).max(0.0).sqrt();
        self.centre() + p * (2.0 * self.unit_px / (1.0 + root))
    }
}

impl Mapping {
    /// A perfect camera looking straight down, with the table's origin in the middle of the picture.
    pub fn overhead(width: usize, height: usize, pixels_per_mm: f32) -> Self {
        let lens = Lens::straight(width, height);
        let axes = rotation(vec2(lens.unit_px / pixels_per_mm, 0.0));
        Self::new(lens, Homography::affine(axes, Vec2::ZERO), PieceSizes::default().module_mm)
    }

    /// The point of the table seen at a pixel, or `None` above the horizon.
    pub fn to_mm(&self, pixel: [f32; 2]) -> Option<[f32; 2]> {
        let straight = self.lens.straighten(pixel.into());
        (self.to_table.depth(straight) > 0.0).then(|| self.to_table.apply(straight).into())
    }

    /// Where a point of the table appears, which may be outside the picture. `None` behind the camera.
    pub fn to_pixel(&self, mm: [f32; 2]) -> Option<[f32; 2]> {
        (self.to_lens.depth(mm.into()) > 0.0).then(|| self.pixel(mm.into()).into())
    }

    /// Whether a point of the table is inside the picture.
    pub fn sees(&self, mm: [f32; 2]) -> bool {
        let inside = |at: f32, side: f32| (-0.5..side - 0.5).contains(&at);
        self.to_pixel(mm).is_some_and(|[x, y]| inside(x, self.lens.size.x) && inside(y, self.lens.size.y))
    }

    pub fn pixels_per_mm(&self, mm: [f32; 2]) -> f32 {
        self.axes_at(mm.into()).scale()
    }

    /// How far a position may be out, relative to the middle of the map: about two standard errors.
    pub fn uncertainty_mm(&self, mm: [f32; 2]) -> f32 {
        0.5 / self.pixels_per_mm(mm) + self.relative_error * self.mm(self.hub).distance(mm.into())
    }

    /// The camera's angle from straight down, at the middle of the picture.
    pub fn tilt_degrees(&self) -> f32 {
        let (least, greatest) = self.to_table.axes_at(Vec2::ZERO).stretches();
        (least / greatest).min(1.0).acos().to_degrees()
    }

    /// The size that the markers' modules are taken to be: as set, or as the retail pieces show.
    pub fn module_mm(&self) -> f32 {
        self.module_mm
    }

    /// Whether the camera flips its picture. Millimetres are as seen from above either way.
    pub fn is_mirrored(&self) -> bool {
        self.axes_from(self.hub).determinant() < 0.0
    }

    pub(super) fn new(lens: Lens, to_table: Homography, module_mm: f32) -> Self {
        Self {
            lens,
            to_table,
            to_lens: to_table.inverse(),
            hub: lens.centre(),
            relative_error: 0.0,
            module_mm,
        }
    }

    pub(super) fn mm(&self, pixel: Vec2) -> Vec2 {
        self.to_table.apply(self.lens.straighten(pixel))
    }

    pub(super) fn pixel(&self, mm: Vec2) -> Vec2 {
        self.lens.project(self.to_lens.apply(mm))
    }

    /// What a millimetre along each of the table's axes looks like in pixels.
    pub(super) fn axes_at(&self, mm: Vec2) -> Mat2 {
        self.axes_from(self.pixel(mm)).inverse()
    }

    /// What a pixel along each of the picture's axes covers in millimetres.
    pub(super) fn axes_from(&self, pixel: Vec2) -> Mat2 {
        self.to_table.axes_at(self.lens.straighten(pixel)) * self.lens.axes_from(pixel)
    }

    /// How far the top of a thing appears from its foot, for each millimetre of its height.
    pub(super) fn lean_at(&self, mm: Vec2) -> Vec2 {
        /// A camera that looks nearly straight down does not show its focal length.
        const DOUBT: f32 = 0.03;
        let unit = self.to_lens.axes_at(self.mm(self.lens.centre())).scale()
            * self.to_lens.depth(self.mm(self.lens.centre()));
        let [x, y, origin] = [0, 1, 2].map(|column| self.to_lens.0.col(column) / unit);
        // The table's axes are square to each other and equally long, as seen from the camera.
        let square = (x.truncate().dot(y.truncate()), x.z * y.z);
        let equal = (
            (x.truncate().length_squared() - y.truncate().length_squared()) / 2.0,
            (x.z * x.z - y.z * y.z) / 2.0,
        );
        let (shown, weight) = (-square.0 * square.1 - equal.0 * equal.1, square.1.powi(2) + equal.1.powi(2));
        let focal =
            ((shown + (DOUBT * USUAL_FOCAL).powi(2)) / (weight + DOUBT * DOUBT)).clamp(0.5, 9.0).sqrt();
        let [x, y, origin] = [x, y, origin].map(|column| column.with_z(column.z * focal));
        let length = x.length() * y.length();
        let below = -vec2(x.dot(origin), y.dot(origin)) / length;
        (mm - below) / (origin.length_squared() / length - below.length_squared()).max(1.0).sqrt()
    }

    pub(super) fn is_for(&self, width: usize, height: usize) -> bool {
        self.lens.size == vec2(width as f32, height as f32)
    }

    /// At the corner of the picture where the table looks smallest; 0 if the horizon is in view.
    pub(super) fn least_pixels_per_mm(&self) -> f32 {
        let Vec2 { x, y } = self.lens.size;
        let scale = |corner| self.to_mm(corner).map_or(0.0, |_| 1.0 / self.axes_from(corner.into()).scale());
        [[0.0, 0.0], [x, 0.0], [0.0, y], [x, y]].map(scale).into_iter().fold(f32::MAX, f32::min)
    }

    /// From millimetres to pixels round a point, where the lens is as good as straight.
    pub(super) fn near(&self, mm: Vec2) -> Homography {
        let pixel = self.pixel(mm);
        let axes = self.lens.axes_from(pixel).inverse();
        Homography::affine(axes, pixel - axes * self.to_lens.apply(mm)).after(&self.to_lens)
    }

    /// The same camera, if the markers are really this share of the size that they were taken for.
    pub(super) fn rescaled(&self, scale: f32) -> Self {
        let enlarged = self.then(&Homography::affine(rotation(vec2(scale, 0.0)), Vec2::ZERO));
        Self { module_mm: self.module_mm * scale, ..enlarged }
    }

    /// The same camera, with the table's coordinates changed.
    pub(super) fn then(&self, change: &Homography) -> Self {
        let to_table = change.after(&self.to_table);
        Self { to_table, to_lens: to_table.inverse(), ..*self }
    }
}
