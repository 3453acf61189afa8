//! Turns a driver's buffer into a picture, trusting nothing about its length.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::Picture;

/// In order of preference: uncompressed 1080p at 30 frames a second is more than USB 2 can carry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) enum Encoding {
    Mjpeg,
    Nv12,
    Yuyv,
    Rgb,
    Bgr,
    Grey,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Packing {
    pub(super) size: [u32; 2],
    pub(super) encoding: Encoding,
    /// Spare bytes follow each row, as on macOS, rather than the whole picture, as on Linux.
    pub(super) padded_rows: bool,
}

pub(super) struct RawFrame {
    pub(super) packing: Packing,
    pub(super) bytes: Vec<u8>,
}

impl RawFrame {
    /// `None` if it is cut short or damaged.
    pub(super) fn decode(self) -> Option<Picture> {
        let [width, height] = self.packing.size.map(|pixels| pixels as usize);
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
                from_yuv([width, height], luma, move |x, y| {
                    let pair = 2 * (y * width + (x & !1));
                    Some([*bytes.get(pair + 1)?, *bytes.get(pair + 3)?])
                })
            }
            Encoding::Nv12 => {
                let mut luma = self.rows(1, height.checked_add(height.div_ceil(2))?)?;
                let chroma = luma.split_off(width * height);
                from_yuv([width, height], luma, move |x, y| {
                    let pair = y / 2 * width + (x & !1);
                    Some([*chroma.get(pair)?, *chroma.get(pair + 1)?])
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

/// Colour is worked out only if asked for, as BT.601 with video levels, which is what webcams send.
fn from_yuv(
    [width, height]: [usize; 2],
    luma: Vec<u8>,
    chroma_at: impl Fn(usize, usize) -> Option<[u8; 2]> + Send + Sync + 'static,
) -> Option<Picture> {
    let levels: Arc<[u8]> = luma.as_slice().into();
    let make_rgb = move || {
        let pixels = levels.iter().enumerate().flat_map(|(index, &level)| {
            let [u, v] =
                chroma_at(index % width, index / width).unwrap_or([128; 2]).map(|c| i32::from(c) - 128);
            let y = 298 * (i32::from(level) - 16) + 128;
            [y + 409 * v, y - 100 * u - 208 * v, y + 516 * u].map(|value| (value >> 8).clamp(0, 255) as u8)
        });
        Some(pixels.collect())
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
            assert_eq!(picture.rgb(), [255, 0, 0].repeat(4));
            assert!(picture.luma().iter().all(|level| level.abs_diff(y) < 6));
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
