//! Turns a driver's buffer into a picture, trusting nothing about its length.

use serde::{Deserialize, Serialize};
use viewscreen_markers::Picture;
use yuv::{YuvBiPlanarImage, YuvConversionMode, YuvError, YuvPackedImage, YuvRange, YuvStandardMatrix};

/// Webcams send BT.601 with video levels.
const MATRIX: YuvStandardMatrix = YuvStandardMatrix::Bt601;
const LEVELS: YuvRange = YuvRange::Limited;

/// In order of preference: uncompressed 1080p at 30 frames a second is more than USB 2 can carry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Encoding {
    Mjpeg,
    Nv12,
    Yuyv,
    Rgb,
    Bgr,
    Grey,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Packing {
    pub(crate) size: [u32; 2],
    pub(crate) encoding: Encoding,
    /// Spare bytes follow each row, as on macOS, rather than the whole picture, as on Linux.
    pub(crate) padded_rows: bool,
}

pub(crate) struct RawFrame {
    pub(crate) packing: Packing,
    pub(crate) bytes: Vec<u8>,
}

impl RawFrame {
    /// `None` if it is cut short or damaged.
    pub(crate) fn decode(self) -> Option<Picture> {
        let [across, down] = self.packing.size;
        let (width, height) = (across as usize, down as usize);
        match self.packing.encoding {
            Encoding::Mjpeg => Picture::decode(self.bytes).ok(),
            Encoding::Grey => Picture::from_luma(width, height, self.rows(1, height)?).ok(),
            Encoding::Rgb => Picture::from_rgb(width, height, self.rows(3, height)?).ok(),
            Encoding::Bgr => {
                let mut rgb = self.rows(3, height)?;
                rgb.as_chunks_mut::<3>().0.iter_mut().for_each(|pixel| pixel.reverse());
                Picture::from_rgb(width, height, rgb).ok()
            }
            Encoding::Yuyv => {
                let bytes = self.rows(2, height)?;
                let luma = bytes.iter().step_by(2).copied().collect();
                from_yuv([width, height], luma, move |rgb| {
                    let image =
                        YuvPackedImage { yuy: &bytes, yuy_stride: 2 * across, width: across, height: down };
                    yuv::yuyv422_to_rgb(&image, rgb, 3 * across, LEVELS, MATRIX)
                })
            }
            Encoding::Nv12 => {
                let bytes = self.rows(1, height.checked_add(height.div_ceil(2))?)?;
                from_yuv([width, height], bytes[..width * height].to_vec(), move |rgb| {
                    let (y_plane, uv_plane) = bytes.split_at(width * height);
                    let image = YuvBiPlanarImage {
                        y_plane,
                        y_stride: across,
                        uv_plane,
                        uv_stride: across,
                        width: across,
                        height: down,
                    };
                    yuv::yuv_nv12_to_rgb(&image, rgb, 3 * across, LEVELS, MATRIX, YuvConversionMode::Balanced)
                })
            }
        }
    }

    /// The rows without their padding.
    fn rows(mut self, bytes_per_pixel: usize, count: usize) -> Option<Vec<u8>> {
        let row = (self.packing.size[0] as usize).checked_mul(bytes_per_pixel)?;
        let needed = row.checked_mul(count).filter(|needed| (1..=self.bytes.len()).contains(needed))?;
        let stride = self.bytes.len() / count;
        if self.packing.padded_rows && stride > row {
            (1..count).for_each(|y| self.bytes.copy_within(y * stride..y * stride + row, y * row));
        }
        self.bytes.truncate(needed);
        Some(self.bytes)
    }
}

/// Colour is worked out only if asked for.
fn from_yuv(
    [width, height]: [usize; 2],
    luma: Vec<u8>,
    convert: impl Fn(&mut [u8]) -> Result<(), YuvError> + Send + Sync + 'static,
) -> Option<Picture> {
    let make_rgb = move || {
        let mut rgb = vec![0; 3 * width * height];
        convert(&mut rgb).ok().map(|()| rgb)
    };
    Some(Picture::from_luma(width, height, luma).ok()?.with_colour(make_rgb))
}

#[cfg(test)]
mod tests {
    use super::Encoding::*;
    use super::*;

    fn decode(encoding: Encoding, size: [u32; 2], padded_rows: bool, bytes: &[u8]) -> Option<Picture> {
        RawFrame { packing: Packing { size, encoding, padded_rows }, bytes: bytes.to_vec() }.decode()
    }

    #[test]
    fn red_is_red_in_every_packing() {
        let (y, u, v) = (81, 90, 240);
        for picture in [
            decode(Yuyv, [2, 2], false, &[y, u, y, v, y, u, y, v, 0, 0, 0, 0]),
            decode(Yuyv, [2, 2], true, &[y, u, y, v, 0, 0, y, u, y, v, 0, 0]),
            decode(Nv12, [2, 2], false, &[y, y, y, y, u, v, 0]),
            decode(Nv12, [2, 2], true, &[y, y, 0, y, y, 0, u, v, 0]),
            decode(Bgr, [2, 2], false, &[0, 0, 255].repeat(4)),
            decode(Rgb, [2, 2], false, &[255, 0, 0].repeat(4)),
        ] {
            let picture = picture.unwrap();
            assert!(picture.rgb().iter().zip([255, 0, 0].repeat(4)).all(|(got, red)| got.abs_diff(red) <= 1));
            assert!(picture.luma().iter().all(|level| level.abs_diff(y) < 6));
        }
    }

    #[test]
    fn levels_beyond_the_video_range_are_clipped() {
        for (level, pixel) in [(255, [255, 125, 255]), (0, [0, 136, 0])] {
            for encoding in [Yuyv, Nv12] {
                let picture = decode(encoding, [2, 2], false, &[level; 8]).unwrap();
                assert!(
                    picture.rgb().iter().zip(pixel).all(|(got, wanted)| got.abs_diff(wanted) <= 3),
                    "{encoding:?} {:?}",
                    picture.rgb()
                );
            }
        }
    }

    #[test]
    fn short_buffers_and_absurd_sizes_are_dropped() {
        for encoding in [Mjpeg, Nv12, Yuyv, Rgb, Bgr, Grey] {
            for size in [[4, 4], [0, 4], [4, 0], [u32::MAX; 2]] {
                assert!(decode(encoding, size, true, &[7; 15]).is_none(), "{encoding:?} {size:?}");
            }
        }
    }
}
