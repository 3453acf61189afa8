//! A frame or photo: brightness at once, colour on request.

mod decode;
mod files;
mod jpeg;
#[cfg(test)]
mod tests;

use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::{fmt, io, thread};

use image::ExtendedColorType;
use image::codecs::jpeg::JpegEncoder;
pub use jpeg::jpeg_length;

/// Why a picture could not be read or written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PictureError {
    #[error("the file cannot be read: {0}")]
    Unreadable(#[from] io::Error),
    #[error("the picture is empty")]
    Empty,
    #[error("this is not a JPEG, PNG or WebP picture; convert it to one of those")]
    UnknownFormat,
    #[error("this is a rare kind of JPEG that cannot be read; save it again as an ordinary JPEG or a PNG")]
    RareJpeg,
    #[error(
        "the picture is {width} by {height} pixels, over the limit of {} megapixels; use a smaller one",
        Picture::MAX_PIXELS / 1_000_000
    )]
    TooManyPixels { width: usize, height: usize },
    #[error("the file is over the limit of {} MB; use a smaller one", Picture::MAX_FILE_BYTES / 1_000_000)]
    FileTooLarge,
    #[error("the picture is cut short; copy or take it again")]
    Truncated,
    #[error("the picture is damaged ({0}); copy or take it again")]
    Damaged(String),
    #[error("the pixels take {got} bytes, but a picture of that size needs {expected}")]
    WrongLength { expected: usize, got: usize },
    #[error("the picture cannot be saved as a JPEG: {0}")]
    Unencodable(String),
}

/// An upright 8-bit picture, at least one pixel each way. Clones share their pixels.
///
/// Rows run from the top and have no padding. Pixel coordinates put (0, 0) at the centre of the top left pixel.
#[derive(Clone)]
pub struct Picture {
    width: usize,
    height: usize,
    luma: Arc<Vec<u8>>,
    colour: Arc<LazyRgb>,
}

/// When a JPEG's colours are decoded.
#[derive(Clone, Copy, PartialEq)]
enum Colours {
    Now,
    Later,
}

type MakeRgb = Box<dyn Fn() -> Option<Vec<u8>> + Send + Sync>;

/// Reading markers needs no colour, so most frames never pay for it.
#[derive(Default)]
struct LazyRgb {
    make: Option<MakeRgb>,
    rgb: OnceLock<Vec<u8>>,
}

impl Picture {
    /// Larger pictures are refused from their header, before any decoding.
    const MAX_PIXELS: usize = 120_000_000;
    const MAX_FILE_BYTES: u64 = 500_000_000;

    /// Reads a JPEG, PNG or WebP file, whatever its name, and turns it upright by its EXIF orientation.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, PictureError> {
        Self::decode(files::read_limited(path.as_ref())?)
    }

    /// The same, but quicker if the colours are sure to be wanted.
    pub fn open_in_colour(path: impl AsRef<Path>) -> Result<Self, PictureError> {
        Self::decode_in_colour(files::read_limited(path.as_ref())?)
    }

    /// Decodes a JPEG, PNG or WebP. MJPEG frames may lack Huffman tables and may have padding after their end.
    pub fn decode(bytes: impl Into<Vec<u8>>) -> Result<Self, PictureError> {
        decode::from_bytes(bytes.into(), Colours::Later)
    }

    /// The same, but quicker if the colours are sure to be wanted.
    pub fn decode_in_colour(bytes: impl Into<Vec<u8>>) -> Result<Self, PictureError> {
        decode::from_bytes(bytes.into(), Colours::Now)
    }

    /// A grey picture from one byte a pixel.
    pub fn from_luma(width: usize, height: usize, luma: Vec<u8>) -> Result<Self, PictureError> {
        check_length(checked_pixels(width, height)?, luma.len())?;
        Ok(Self { width, height, luma: Arc::new(luma), colour: Arc::default() })
    }

    /// A colour picture from three bytes a pixel.
    pub fn from_rgb(width: usize, height: usize, rgb: Vec<u8>) -> Result<Self, PictureError> {
        check_length(3 * checked_pixels(width, height)?, rgb.len())?;
        let mut luma = vec![0; width * height];
        fearless_simd::dispatch!(fearless_simd::Level::new(), _simd => for (luma, &pixel) in luma.iter_mut().zip(rgb.as_chunks().0) {
            *luma = luma_of(pixel);
        });
        let colour = LazyRgb { make: None, rgb: OnceLock::from(rgb) };
        Ok(Self { width, height, luma: Arc::new(luma), colour: Arc::new(colour) })
    }

    /// Attaches a way to get the colours, run on the first call to [`Self::rgb`]. If it fails, the picture is grey.
    pub fn with_colour(self, make_rgb: impl Fn() -> Option<Vec<u8>> + Send + Sync + 'static) -> Self {
        Self { colour: Arc::new(LazyRgb { make: Some(Box::new(make_rgb)), rgb: OnceLock::new() }), ..self }
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.height
    }

    /// One byte a pixel.
    pub fn luma(&self) -> &[u8] {
        &self.luma
    }

    /// Three bytes a pixel. The first call may decode the whole picture again, so keep it off the window's thread.
    pub fn rgb(&self) -> &[u8] {
        self.colour.rgb.get_or_init(|| {
            let made = self.colour.make.as_ref().and_then(|make| make());
            made.filter(|rgb| rgb.len() == 3 * self.luma.len())
                .unwrap_or_else(|| self.luma.iter().flat_map(|&grey| [grey; 3]).collect())
        })
    }

    /// Does some work on the greys, while another thread gets the colours ready.
    pub(crate) fn before_colours<T>(&self, work: impl FnOnce() -> T) -> T {
        thread::scope(|scope| {
            if self.colour.rgb.get().is_none() {
                // With no thread to be had, they are decoded when they are wanted.
                _ = thread::Builder::new().spawn_scoped(scope, || self.rgb());
            }
            work()
        })
    }

    /// Encodes in colour, at a quality from 1 to 100.
    pub fn to_jpeg(&self, quality: u8) -> Result<Vec<u8>, PictureError> {
        let mut jpeg = Vec::new();
        // Both sides fit, being under `MAX_PIXELS`.
        JpegEncoder::new_with_quality(&mut jpeg, quality.clamp(1, 100))
            .encode(self.rgb(), self.width as u32, self.height as u32, ExtendedColorType::Rgb8)
            .map_err(|error| PictureError::Unencodable(error.to_string()))?;
        Ok(jpeg)
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Picture({}x{})", self.width, self.height)
    }
}

/// The weights are JPEG's own (BT.601), so every route to a picture gives the same greys.
#[inline(always)]
fn luma_of([red, green, blue]: [u8; 3]) -> u8 {
    ((77 * u16::from(red) + 150 * u16::from(green) + 29 * u16::from(blue) + 128) >> 8) as u8
}

fn checked_pixels(width: usize, height: usize) -> Result<usize, PictureError> {
    match width.checked_mul(height) {
        Some(0) => Err(PictureError::Empty),
        Some(pixels) if pixels <= Picture::MAX_PIXELS => Ok(pixels),
        _ => Err(PictureError::TooManyPixels { width, height }),
    }
}

fn check_length(expected: usize, got: usize) -> Result<(), PictureError> {
    if expected == got { Ok(()) } else { Err(PictureError::WrongLength { expected, got }) }
}
