//! JPEG files and MJPEG frames to pictures.

use std::sync::{Arc, Mutex};
use std::thread;

use image::metadata::Orientation;
use image::{DynamicImage, GrayImage, RgbImage};
use zune_jpeg::errors::DecodeErrors;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;
use zune_jpeg::{JpegDecoder, SampleRatios};

use super::decode::from_image;
use super::{Colours, Picture, PictureError, checked_pixels};

pub(super) const START: &[u8] = b"\xFF\xD8";
const END: &[u8] = b"\xFF\xD9";
/// Above this, the colours are better decoded on another core while the greys are read.
const LARGE_PIXELS: usize = 4_000_000;

pub(super) fn decode(bytes: Vec<u8>, colours: Colours) -> Result<Picture, PictureError> {
    let header = after_headers(&bytes, ColorSpace::RGB)?;
    let (width, height) = header.dimensions().ok_or(PictureError::Empty)?;
    checked_pixels(width, height)?;
    if !has_end_marker(&bytes) {
        return Err(PictureError::Truncated);
    }
    let orientation = header.exif().and_then(|exif| Orientation::from_exif_chunk(exif));
    let space = header.input_colorspace();
    // Asked for greys alone, the decoder miscounts the rows of other samplings, such as a turned photo's 4:4:0.
    let has_usual_sampling = header.info().is_some_and(|info| {
        matches!(info.sample_ratio, SampleRatios::None | SampleRatios::H | SampleRatios::HV)
    });
    let upright = move |bytes: &[u8], space| {
        let pixels = after_headers(bytes, space)?.decode().map_err(|error| cause(bytes, &error))?;
        let (width, height) = (width as u32, height as u32);
        let image = match space {
            ColorSpace::Luma => GrayImage::from_raw(width, height, pixels).map(DynamicImage::from),
            _ => RgbImage::from_raw(width, height, pixels).map(DynamicImage::from),
        };
        let mut image = image.ok_or(PictureError::Truncated)?;
        image.apply_orientation(orientation.unwrap_or(Orientation::NoTransforms));
        Ok::<_, PictureError>(image)
    };
    let bytes = Arc::new(bytes);
    if space == Some(ColorSpace::Luma) {
        return from_image(upright(&bytes, ColorSpace::Luma)?);
    }
    if space == Some(ColorSpace::YCbCr)
        && (colours == Colours::Later || width * height > LARGE_PIXELS)
        && has_usual_sampling
    {
        let kept = Arc::clone(&bytes);
        let rgb = move || upright(&kept, ColorSpace::RGB).ok().map(DynamicImage::into_bytes);
        // With no thread to be had, they are decoded when they are wanted.
        let begun = Mutex::new(
            (colours == Colours::Now).then(|| thread::Builder::new().spawn(rgb.clone()).ok()).flatten(),
        );
        if let Ok(greys) = upright(&bytes, ColorSpace::Luma) {
            let rgb = move || begun.lock().ok()?.take().map_or_else(&rgb, |thread| thread.join().ok()?);
            return Ok(from_image(greys)?.with_colour(rgb));
        }
    }
    from_image(upright(&bytes, ColorSpace::RGB)?)
}

/// Only strict mode notices that a frame's data ran out, but it also refuses harmless padding between headers.
fn after_headers(bytes: &[u8], space: ColorSpace) -> Result<JpegDecoder<ZCursor<&[u8]>>, PictureError> {
    let options = DecoderOptions::new_fast()
        .set_max_width(usize::MAX)
        .set_max_height(usize::MAX)
        .jpeg_set_out_colorspace(space);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options.set_strict_mode(false));
    decoder.decode_headers().map_err(|error| cause(bytes, &error))?;
    decoder.set_options(options.set_strict_mode(true));
    Ok(decoder)
}

fn cause(bytes: &[u8], error: &DecodeErrors) -> PictureError {
    let reason = error.to_string().trim().trim_matches('"').to_owned();
    if !has_end_marker(bytes) {
        PictureError::Truncated
    } else if matches!(error, DecodeErrors::Unsupported(_)) || reason.contains("not a power of two") {
        PictureError::RareJpeg
    } else {
        PictureError::Damaged(reason)
    }
}

/// Whether an end marker follows the first scan. The decoder alone would take a driver's zero padding for data.
fn has_end_marker(bytes: &[u8]) -> bool {
    from_first_scan(bytes).windows(2).rev().any(|pair| pair == END)
}

/// How many of these bytes belong to the baseline JPEG that they start with. `None` if it has no end.
pub fn jpeg_length(bytes: &[u8]) -> Option<usize> {
    let scan = from_first_scan(bytes);
    Some(bytes.len() - scan.len() + scan.windows(2).position(|pair| pair == END)? + END.len())
}

fn from_first_scan(bytes: &[u8]) -> &[u8] {
    const START_OF_SCAN: u8 = 0xDA;
    // The header's segments are stepped over, because a thumbnail in one has an end marker of its own.
    let mut rest = bytes.get(START.len()..).unwrap_or_default();
    while let &[first, kind, high, low, ..] = rest {
        let length = match [first, kind] {
            [0xFF, START_OF_SCAN] => break,
            [0xFF, 0x01..=0xFE] => 2 + usize::from(u16::from_be_bytes([high, low])),
            _ => 1,
        };
        rest = rest.get(length..).unwrap_or_default();
    }
    rest
}
