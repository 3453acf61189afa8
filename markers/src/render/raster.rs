//! Filling triangles into a small, finely sampled part of the picture.

use tiny_skia::Pixmap;

use crate::bounds::bounds;

/// Anything larger, such as an arm, gets one sample a pixel.
const MOST_FINE_PIXELS: usize = 40_000;

pub(super) struct Raster<T> {
    /// The picture's pixel at its top left.
    origin: [usize; 2],
    size: [usize; 2],
    /// Samples across one pixel.
    fineness: usize,
    samples: Vec<T>,
}

impl<T: Copy + Default> Raster<T> {
    /// `None` if nothing within `margin_px` of the points is in the picture.
    pub(super) fn round(
        points: impl Iterator<Item = [f32; 2]>,
        margin_px: f32,
        picture: &Pixmap,
    ) -> Option<Self> {
        let ([least, most], whole) = (bounds(points)?, [picture.width(), picture.height()]);
        let origin = [0, 1].map(|axis| (least[axis] - margin_px) as usize);
        let end = [0, 1].map(|axis| ((most[axis] + margin_px + 2.0) as usize).min(whole[axis] as usize));
        let size = [0, 1].map(|axis| end[axis].saturating_sub(origin[axis]));
        let fineness = if size[0] * size[1] > MOST_FINE_PIXELS { 1 } else { 3 };
        let samples = vec![T::default(); size[0] * size[1] * fineness * fineness];
        (!samples.is_empty()).then_some(Self { origin, size, fineness, samples })
    }

    /// Visits each sample inside a triangle of pixels, with the share that each corner has in it.
    pub(super) fn fill(&mut self, corners: [[f32; 2]; 3], mut visit: impl FnMut(&mut T, [f32; 3])) {
        let fineness = self.fineness as f32;
        let [a, b, c] =
            corners.map(|at| [0, 1].map(|axis| (at[axis] - self.origin[axis] as f32 + 0.5) * fineness - 0.5));
        let cross = |p: [f32; 2], q: [f32; 2], r: [f32; 2]| {
            (q[0] - p[0]) * (r[1] - p[1]) - (q[1] - p[1]) * (r[0] - p[0])
        };
        let span = |axis: usize| {
            let (least, most) = (a[axis].min(b[axis]).min(c[axis]), a[axis].max(b[axis]).max(c[axis]));
            least.ceil() as usize..((most + 1.0) as usize).min(self.size[axis] * self.fineness)
        };
        let (per_area, columns, rows) = (cross(a, b, c).recip(), span(0), span(1));
        for row in rows {
            for column in columns.clone() {
                let at = [column as f32, row as f32];
                let shares = [cross(b, c, at), cross(c, a, at), cross(a, b, at)].map(|it| it * per_area);
                if shares.iter().all(|share| (-1e-4..=1.0001).contains(share)) {
                    visit(&mut self.samples[row * self.size[0] * self.fineness + column], shares);
                }
            }
        }
    }

    /// Each pixel's mean of what `read` gives for its samples, row by row.
    pub(super) fn means<const N: usize>(&self, read: impl Fn(T) -> [f32; N]) -> Vec<[f32; N]> {
        let (mut means, weight) =
            (vec![[0.0; N]; self.size[0] * self.size[1]], (self.fineness as f32).powi(-2));
        for (row, samples) in self.samples.chunks(self.size[0] * self.fineness).enumerate() {
            let pixels = means[row / self.fineness * self.size[0]..].iter_mut();
            for (mean, samples) in pixels.zip(samples.chunks(self.fineness)) {
                for &sample in samples {
                    mean.iter_mut().zip(read(sample)).for_each(|(sum, value)| *sum += weight * value);
                }
            }
        }
        means
    }

    pub(super) fn width(&self) -> usize {
        self.size[0]
    }

    /// The pixels of the picture that it lies over, row by row.
    pub(super) fn under<'a>(&self, picture: &'a mut Pixmap) -> impl Iterator<Item = &'a mut [u8; 4]> {
        let (stride, [left, top], [width, height]) = (picture.width() as usize, self.origin, self.size);
        let rows = picture.data_mut().as_chunks_mut::<4>().0.chunks_mut(stride).skip(top).take(height);
        rows.flat_map(move |row| &mut row[left..left + width])
    }
}
