//! Turns a driver's buffer into a picture, trusting nothing about its length.

use serde::{Deserialize, Serialize};
use viewscreen_markers::{Picture, jpeg_length};
use yuv::{
    YuvBiPlanarImage, YuvConversionMode, YuvError, YuvPackedImage, YuvPlanarImage, YuvRange,
    YuvStandardMatrix,
};

/// In order of preference: uncompressed 1080p at 30 frames a second is more than USB 2 can carry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Encoding {
    Mjpeg,
    Nv12,
    Yu12,
    Yuyv,
    Uyvy,
    Rgb,
    Bgr,
    Grey,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Packing {
    pub(crate) size: [u32; 2],
    pub(crate) encoding: Encoding,
    /// Whether black is 16 and white 235.
    pub(crate) has_video_levels: bool,
    /// If not, the colours are BT.601's.
    pub(crate) is_bt709: bool,
}

/// Its rows and planes follow each other with nothing between.
pub(crate) struct RawFrame {
    pub(crate) packing: Packing,
    pub(crate) bytes: Vec<u8>,
}

impl Packing {
    /// What webcams send, where a driver does not say.
    pub(crate) fn usual(size: [u32; 2], encoding: Encoding) -> Self {
        use Encoding::*;
        Self {
            size,
            encoding,
            has_video_levels: matches!(encoding, Nv12 | Yu12 | Yuyv | Uyvy),
            is_bt709: false,
        }
    }

    /// The bytes in a row of each plane, and its number of rows. A JPEG has none.
    fn planes(self) -> Vec<[usize; 2]> {
        let [width, height] = self.size.map(|pixels| pixels as usize);
        let [half_width, half_height] = [width, height].map(|pixels| pixels.div_ceil(2));
        match self.encoding {
            Encoding::Mjpeg => Vec::new(),
            Encoding::Grey => vec![[width, height]],
            Encoding::Rgb | Encoding::Bgr => vec![[width.saturating_mul(3), height]],
            Encoding::Yuyv | Encoding::Uyvy => vec![[half_width.saturating_mul(4), height]],
            Encoding::Nv12 => vec![[width, height], [half_width.saturating_mul(2), half_height]],
            Encoding::Yu12 => vec![[width, height], [half_width, half_height], [half_width, half_height]],
        }
    }
}

impl RawFrame {
    /// From a driver's buffers, each with the bytes from one row's start to the next. One buffer may hold every plane.
    /// What is cut short gives a frame that does not decode.
    #[cfg(any(test, target_os = "linux", target_os = "macos"))]
    pub(crate) fn unpadded(packing: Packing, buffers: &[(&[u8], usize)]) -> Self {
        let Some(&(mut rest, first_stride)) = buffers.first() else {
            return Self { packing, bytes: Vec::new() };
        };
        let mut bytes = if packing.encoding == Encoding::Mjpeg { rest.to_vec() } else { Vec::new() };
        for (index, [row, rows]) in packing.planes().into_iter().enumerate() {
            let shared_stride =
                if packing.encoding == Encoding::Yu12 { first_stride / 2 } else { first_stride };
            let (plane, stride) = buffers.get(index).copied().unwrap_or((rest, shared_stride));
            let stride = stride.max(row).max(1);
            plane.chunks(stride).take(rows).for_each(|line| bytes.extend(&line[..row.min(line.len())]));
            rest = plane.get(stride.saturating_mul(rows)..).unwrap_or_default();
        }
        Self { packing, bytes }
    }

    /// `None` if it is cut short or damaged.
    pub(crate) fn decode(self) -> Option<Picture> {
        let Self { packing, mut bytes } = self;
        let [width, height] = packing.size.map(|pixels| pixels as usize);
        let length = match packing.encoding {
            Encoding::Mjpeg => jpeg_length(&bytes),
            _ => packing
                .planes()
                .iter()
                .try_fold(0_usize, |sum, &[row, rows]| sum.checked_add(row.checked_mul(rows)?)),
        };
        bytes.truncate(length.filter(|length| (1..=bytes.len()).contains(length))?);
        let row = packing.planes().first().map_or(0, |plane| plane[0]);
        let packed =
            |offset: usize| bytes.chunks(row).flat_map(move |it| it[offset..].iter().step_by(2).take(width));
        let mut luma: Vec<u8> = match packing.encoding {
            Encoding::Mjpeg => return Picture::decode(bytes).ok(),
            Encoding::Rgb | Encoding::Bgr => {
                if packing.encoding == Encoding::Bgr {
                    bytes.as_chunks_mut::<3>().0.iter_mut().for_each(|pixel| pixel.reverse());
                }
                stretch(packing, &mut bytes);
                return Picture::from_rgb(width, height, bytes).ok();
            }
            Encoding::Yuyv => packed(0).copied().collect(),
            Encoding::Uyvy => packed(1).copied().collect(),
            Encoding::Grey | Encoding::Nv12 | Encoding::Yu12 => bytes[..width * height].to_vec(),
        };
        stretch(packing, &mut luma);
        let picture = Picture::from_luma(width, height, luma).ok()?;
        if packing.encoding == Encoding::Grey {
            return Some(picture);
        }
        // Colour is worked out only if asked for.
        Some(picture.with_colour(move || {
            let mut rgb = vec![0; 3 * width * height];
            to_rgb(packing, &bytes, &mut rgb).ok().map(|()| rgb)
        }))
    }
}

/// Makes white 255, as it is in a JPEG and as the test for glare expects.
fn stretch(packing: Packing, levels: &mut [u8]) {
    if packing.has_video_levels {
        let full = |level: u8| ((u16::from(level.clamp(16, 235) - 16) * 255 + 109) / 219) as u8;
        levels.iter_mut().for_each(|level| *level = full(*level));
    }
}

fn to_rgb(packing: Packing, bytes: &[u8], rgb: &mut [u8]) -> Result<(), YuvError> {
    let [width, height] = packing.size;
    let (half, rgb_stride) = (width.div_ceil(2), 3 * width);
    let range = if packing.has_video_levels { YuvRange::Limited } else { YuvRange::Full };
    let matrix = if packing.is_bt709 { YuvStandardMatrix::Bt709 } else { YuvStandardMatrix::Bt601 };
    let packed = YuvPackedImage { yuy: bytes, yuy_stride: 4 * half, width, height };
    let (y_plane, chroma) = bytes.split_at(width as usize * height as usize);
    match packing.encoding {
        Encoding::Yuyv => yuv::yuyv422_to_rgb(&packed, rgb, rgb_stride, range, matrix),
        Encoding::Uyvy => yuv::uyvy422_to_rgb(&packed, rgb, rgb_stride, range, matrix),
        Encoding::Yu12 => {
            let (u_plane, v_plane) = chroma.split_at(chroma.len() / 2);
            let (y_stride, u_stride, v_stride) = (width, half, half);
            let image =
                YuvPlanarImage { y_plane, y_stride, u_plane, u_stride, v_plane, v_stride, width, height };
            yuv::yuv420_to_rgb(&image, rgb, rgb_stride, range, matrix)
        }
        _ => {
            let image = YuvBiPlanarImage {
                y_plane,
                y_stride: width,
                uv_plane: chroma,
                uv_stride: 2 * half,
                width,
                height,
            };
            yuv::yuv_nv12_to_rgb(&image, rgb, rgb_stride, range, matrix, YuvConversionMode::Balanced)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Encoding::*;
    use super::*;

    fn decode(encoding: Encoding, size: [u32; 2], buffers: &[(&[u8], usize)]) -> Option<Picture> {
        RawFrame::unpadded(Packing::usual(size, encoding), buffers).decode()
    }

    #[test]
    fn red_is_red_in_every_packing() {
        let (y, u, v) = (81, 90, 240);
        for picture in [
            decode(Yuyv, [2, 2], &[(&[y, u, y, v, y, u, y, v, 0, 0, 0, 0], 0)]),
            decode(Yuyv, [2, 2], &[(&[y, u, y, v, 0, 0, y, u, y, v], 6)]),
            decode(Uyvy, [2, 2], &[(&[u, y, v, y, u, y, v, y], 4)]),
            decode(Nv12, [2, 2], &[(&[y, y, y, y, u, v, 0], 2)]),
            decode(Nv12, [2, 2], &[(&[y, y, 0, y, y, 0, u, v, 0], 3)]),
            decode(Nv12, [2, 2], &[(&[y, y, y, y, 0], 2), (&[u, v, 0, 0], 4)]),
            decode(Yu12, [2, 2], &[(&[y, y, 0, 0, y, y, 0, 0, u, 0, v, 0], 4)]),
            decode(Yu12, [2, 2], &[(&[y; 4], 2), (&[u], 1), (&[v], 1)]),
            decode(Bgr, [2, 2], &[(&[0, 0, 255].repeat(4), 6)]),
            decode(Rgb, [2, 2], &[(&[255, 0, 0, 255, 0, 0, 9, 9].repeat(2), 8)]),
        ] {
            let picture = picture.unwrap();
            assert!(picture.rgb().iter().zip([255, 0, 0].repeat(4)).all(|(got, red)| got.abs_diff(red) <= 1));
            assert!(picture.luma().iter().all(|level| level.abs_diff(76) <= 1), "{:?}", picture.luma());
        }
    }

    #[test]
    fn white_is_255_at_either_kind_of_level() {
        for encoding in [Nv12, Yu12, Yuyv, Uyvy, Grey] {
            for (has_video_levels, sent, seen) in
                [(true, 235, 255), (true, 16, 0), (true, 250, 255), (false, 235, 235)]
            {
                let packing = Packing { has_video_levels, ..Packing::usual([2, 2], encoding) };
                assert_eq!(RawFrame { packing, bytes: vec![sent; 8] }.decode().unwrap().luma(), [seen; 4]);
            }
        }
    }

    #[test]
    fn levels_beyond_the_video_range_are_clipped() {
        for (level, pixel) in [(255, [255, 125, 255]), (0, [0, 136, 0])] {
            for encoding in [Yuyv, Uyvy, Nv12, Yu12] {
                let picture = decode(encoding, [2, 2], &[(&[level; 8], 0)]).unwrap();
                let is_near = picture.rgb().iter().zip(pixel).all(|(got, wanted)| got.abs_diff(wanted) <= 3);
                assert!(is_near, "{encoding:?} {:?}", picture.rgb());
            }
        }
    }

    #[test]
    fn short_buffers_and_absurd_sizes_are_dropped() {
        for encoding in [Mjpeg, Nv12, Yu12, Yuyv, Uyvy, Rgb, Bgr, Grey] {
            for size in [[4, 4], [0, 4], [4, 0], [u32::MAX; 2]] {
                for stride in [0, 5, usize::MAX] {
                    assert!(decode(encoding, size, &[(&[7; 15], stride)]).is_none(), "{encoding:?} {size:?}");
                }
            }
        }
    }
}
