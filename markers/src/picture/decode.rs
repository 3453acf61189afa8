//! JPEG and PNG files to pictures.

use std::fs::File;
use std::io::{Cursor, ErrorKind, Read};
use std::path::Path;

use image::codecs::png::PngDecoder;
use image::metadata::Orientation;
use image::{DynamicImage, GrayImage, ImageDecoder, ImageError, RgbImage};
use zune_jpeg::JpegDecoder;
use zune_jpeg::errors::DecodeErrors;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::{Picture, PictureError, checked_pixels};

const JPEG_START: &[u8] = b"\xFF\xD8";
const JPEG_END: &[u8] = b"\xFF\xD9";
const PNG_START: &[u8] = b"\x89PNG\r\n\x1A\n";

/// Looks at the first bytes before the rest, so that a video or an endless device is refused at once.
pub(super) fn read_limited(path: &Path) -> Result<Vec<u8>, PictureError> {
    let mut file: File = File::open(path)?;
    let mut bytes = Vec::new();
    file.by_ref().take(PNG_START.len() as u64).read_to_end(&mut bytes)?;
    if !bytes.starts_with(JPEG_START) && !bytes.starts_with(PNG_START) {
        return Ok(bytes);
    }
    let length: u64 = file.metadata()?.len();
    if length > Picture::MAX_FILE_BYTES {
        return Err(PictureError::FileTooLarge);
    }
    bytes.reserve(length as usize);
    file.take(Picture::MAX_FILE_BYTES).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub(super) fn from_bytes(bytes: Vec<u8>) -> Result<Picture, PictureError> {
    if bytes.is_empty() {
        Err(PictureError::Empty)
    } else if bytes.starts_with(JPEG_START) {
        from_jpeg(bytes)
    } else if bytes.starts_with(PNG_START) {
        from_png(&bytes)
    } else {
        Err(PictureError::UnknownFormat)
    }
}

fn from_jpeg(bytes: Vec<u8>) -> Result<Picture, PictureError> {
    let mut header: JpegDecoder<ZCursor<&[u8]>> = jpeg_decoder(&bytes, ColorSpace::RGB);
    header.decode_headers().map_err(|error| jpeg_error(&bytes, &error))?;
    let (width, height) = header.dimensions().ok_or(PictureError::Empty)?;
    checked_pixels(width, height)?;
    if !has_end_marker(&bytes) {
        return Err(PictureError::Truncated);
    }
    let orientation: Option<Orientation> = header.exif().and_then(|exif| Orientation::from_exif_chunk(exif));
    let space: Option<ColorSpace> = header.input_colorspace();
    let decode = move |bytes: &[u8], space| {
        let pixels: Vec<u8> =
            jpeg_decoder(bytes, space).decode().map_err(|error| jpeg_error(bytes, &error))?;
        let (width, height) = (width as u32, height as u32);
        let image: Option<DynamicImage> = match space {
            ColorSpace::Luma => GrayImage::from_raw(width, height, pixels).map(DynamicImage::from),
            _ => RgbImage::from_raw(width, height, pixels).map(DynamicImage::from),
        };
        let mut image: DynamicImage = image.ok_or(PictureError::Truncated)?;
        image.apply_orientation(orientation.unwrap_or(Orientation::NoTransforms));
        Ok::<_, PictureError>(image)
    };
    match space {
        Some(ColorSpace::Luma) => from_image(decode(&bytes, ColorSpace::Luma)?),
        Some(ColorSpace::YCbCr) => Ok(from_image(decode(&bytes, ColorSpace::Luma)?)?
            .with_colour(move || decode(&bytes, ColorSpace::RGB).ok().map(DynamicImage::into_bytes))),
        _ => from_image(decode(&bytes, ColorSpace::RGB)?),
    }
}

/// Only strict mode notices that a frame's data ran out.
fn jpeg_decoder(bytes: &[u8], space: ColorSpace) -> JpegDecoder<ZCursor<&[u8]>> {
    let options: DecoderOptions = DecoderOptions::new_fast()
        .set_strict_mode(true)
        .set_max_width(usize::MAX)
        .set_max_height(usize::MAX)
        .jpeg_set_out_colorspace(space);
    JpegDecoder::new_with_options(ZCursor::new(bytes), options)
}

fn jpeg_error(bytes: &[u8], error: &DecodeErrors) -> PictureError {
    if has_end_marker(bytes) {
        PictureError::Damaged(error.to_string().trim().trim_matches('"').to_owned())
    } else {
        PictureError::Truncated
    }
}

/// Whether an end marker follows the first scan. The decoder alone would take a driver's zero padding for data.
fn has_end_marker(bytes: &[u8]) -> bool {
    from_first_scan(bytes).windows(2).rev().any(|pair| pair == JPEG_END)
}

/// How many of these bytes belong to the baseline JPEG that they start with. `None` if it has no end.
pub(crate) fn jpeg_length(bytes: &[u8]) -> Option<usize> {
    let scan: &[u8] = from_first_scan(bytes);
    Some(bytes.len() - scan.len() + scan.windows(2).position(|pair| pair == JPEG_END)? + JPEG_END.len())
}

fn from_first_scan(bytes: &[u8]) -> &[u8] {
    const START_OF_SCAN: u8 = 0xDA;
    // The header's segments are stepped over, because a thumbnail in one has an end marker of its own.
    let mut rest = bytes.get(JPEG_START.len()..).unwrap_or_default();
    while let &[0xFF, kind, high, low, ..] = rest {
        let length = match kind {
            START_OF_SCAN => break,
            0xFF => 1,
            _ => 2 + usize::from(u16::from_be_bytes([high, low])),
        };
        rest = rest.get(length..).unwrap_or_default();
    }
    rest
}

fn from_png(bytes: &[u8]) -> Result<Picture, PictureError> {
    let side = |at: usize| bytes.get(at..)?.first_chunk().map(|&word| u32::from_be_bytes(word) as usize);
    let (width, height) = side(16).zip(side(20)).ok_or(PictureError::Truncated)?;
    checked_pixels(width, height)?;
    let mut decoder: PngDecoder<Cursor<&[u8]>> = PngDecoder::new(Cursor::new(bytes)).map_err(png_error)?;
    let orientation: Orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let mut image: DynamicImage = DynamicImage::from_decoder(decoder).map_err(png_error)?;
    image.apply_orientation(orientation);
    from_image(image)
}

fn png_error(error: ImageError) -> PictureError {
    match error {
        ImageError::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => PictureError::Truncated,
        error => PictureError::Damaged(error.to_string()),
    }
}

fn from_image(image: DynamicImage) -> Result<Picture, PictureError> {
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
