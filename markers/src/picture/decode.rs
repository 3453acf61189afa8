//! A file's bytes to a picture, whatever its format.

use std::io::{Cursor, ErrorKind};

use image::codecs::png::PngDecoder;
use image::codecs::webp::WebPDecoder;
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError};

use super::{Colours, Picture, PictureError, checked_pixels, jpeg};

const PNG_START: &[u8] = b"\x89PNG\r\n\x1A\n";

pub(super) enum Format {
    Jpeg,
    Png,
    WebP,
}

impl Format {
    pub(super) const SIGNATURE_BYTES: u64 = 12;

    pub(super) fn of(bytes: &[u8]) -> Result<Self, PictureError> {
        if bytes.is_empty() {
            Err(PictureError::Empty)
        } else if bytes.starts_with(jpeg::START) {
            Ok(Self::Jpeg)
        } else if bytes.starts_with(PNG_START) {
            Ok(Self::Png)
        } else if bytes.starts_with(b"RIFF") && bytes.get(8..12) == Some(b"WEBP") {
            Ok(Self::WebP)
        } else {
            Err(PictureError::UnknownFormat)
        }
    }
}

pub(super) fn from_bytes(bytes: Vec<u8>, colours: Colours) -> Result<Picture, PictureError> {
    match Format::of(&bytes)? {
        Format::Jpeg => jpeg::decode(bytes, colours),
        Format::Png => from_png(&bytes),
        Format::WebP => from_webp(&bytes),
    }
}

fn word_at(bytes: &[u8], at: usize) -> Result<[u8; 4], PictureError> {
    bytes.get(at..).and_then(<[u8]>::first_chunk).copied().ok_or(PictureError::Truncated)
}

fn from_png(bytes: &[u8]) -> Result<Picture, PictureError> {
    let side = |at| word_at(bytes, at).map(|word| u32::from_be_bytes(word) as usize);
    checked_pixels(side(16)?, side(20)?)?;
    upright(PngDecoder::new(Cursor::new(bytes)).map_err(cause)?)
}

fn from_webp(bytes: &[u8]) -> Result<Picture, PictureError> {
    // The decoder fills in what a lossy picture lacks, so the length that the header gives is checked here.
    if bytes.len() - 8 < u32::from_le_bytes(word_at(bytes, 4)?) as usize {
        return Err(PictureError::Truncated);
    }
    let decoder = WebPDecoder::new(Cursor::new(bytes)).map_err(cause)?;
    let (width, height) = decoder.dimensions();
    checked_pixels(width as usize, height as usize)?;
    upright(decoder)
}

fn upright(mut decoder: impl ImageDecoder) -> Result<Picture, PictureError> {
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let mut image = DynamicImage::from_decoder(decoder).map_err(cause)?;
    image.apply_orientation(orientation);
    from_image(image)
}

fn cause(error: ImageError) -> PictureError {
    match error {
        ImageError::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => PictureError::Truncated,
        error => PictureError::Damaged(error.to_string()),
    }
}

pub(super) fn from_image(image: DynamicImage) -> Result<Picture, PictureError> {
    let (width, height) = (image.width() as usize, image.height() as usize);
    if image.color().has_alpha() {
        let rgb = image.into_rgba8().as_chunks().0.iter().flat_map(|&pixel| on_white(pixel)).collect();
        Picture::from_rgb(width, height, rgb)
    } else if image.color().has_color() {
        Picture::from_rgb(width, height, image.into_rgb8().into_raw())
    } else {
        Picture::from_luma(width, height, image.into_luma8().into_raw())
    }
}

/// A rasterised page is often transparent where the paper would be.
fn on_white([red, green, blue, alpha]: [u8; 4]) -> [u8; 3] {
    [red, green, blue].map(|level| 255 - (u16::from(255 - level) * u16::from(alpha) / 255) as u8)
}
