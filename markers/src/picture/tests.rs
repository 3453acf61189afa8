use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder};

use super::{Picture, PictureError};

/// 64 by 32, red on the left and white on the right.
fn flag() -> Picture {
    let rgb = (0..64 * 32).flat_map(|at| if at % 64 < 32 { [200, 0, 0] } else { [255; 3] }).collect();
    Picture::from_rgb(64, 32, rgb).unwrap()
}

fn png(pixels: &[u8], width: u32, colour: ExtendedColorType) -> Vec<u8> {
    let mut bytes = Vec::new();
    PngEncoder::new(&mut bytes).write_image(pixels, width, 1, colour).unwrap();
    bytes
}

#[test]
fn a_jpeg_keeps_its_greys_and_colours() {
    let read = Picture::decode(flag().to_jpeg(95).unwrap()).unwrap();
    assert_eq!((read.width(), read.height()), (64, 32));
    assert!(read.luma().iter().zip(flag().luma()).all(|(a, b)| a.abs_diff(*b) < 4));
    assert!(read.rgb().iter().zip(flag().rgb()).all(|(a, b)| a.abs_diff(*b) < 6));
}

#[test]
fn exif_orientation_turns_greys_and_colours_alike() {
    let quarter_turn =
        b"\xFF\xE1\0\x22Exif\0\0MM\0\x2A\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let mut jpeg = flag().to_jpeg(95).unwrap();
    jpeg.splice(2..2, *quarter_turn);
    let read = Picture::decode(jpeg).unwrap();
    assert_eq!((read.width(), read.height()), (32, 64));
    assert!(read.luma()[31] < 70 && read.luma()[63 * 32] > 250);
    assert!(read.rgb()[31 * 3] > 190 && read.rgb()[31 * 3 + 1] < 10);
}

#[test]
fn a_cut_jpeg_is_refused_with_or_without_padding() {
    let jpeg = flag().to_jpeg(95).unwrap();
    for length in 2..jpeg.len() {
        for padding in [0, 4096] {
            let cut = [&jpeg[..length], &vec![0; padding]].concat();
            assert!(matches!(Picture::decode(cut), Err(PictureError::Truncated)), "{length} + {padding}");
        }
    }
    assert!(Picture::decode([jpeg, vec![0; 4096]].concat()).is_ok());
}

#[test]
fn a_huge_picture_is_refused_from_its_header() {
    let mut jpeg = flag().to_jpeg(95).unwrap();
    let frame = jpeg.windows(2).position(|pair| pair == b"\xFF\xC0").unwrap();
    jpeg[frame + 5..frame + 9].fill(0x40);
    let mut png = png(&[0], 1, ExtendedColorType::L8);
    png[16..24].fill(0x40);
    for bytes in [jpeg, png] {
        assert!(matches!(Picture::decode(bytes), Err(PictureError::TooManyPixels { .. })));
    }
}

#[test]
fn transparency_reads_as_paper() {
    let read = Picture::decode(png(&[0, 0, 0, 0, 0, 0, 0, 255], 2, ExtendedColorType::Rgba8)).unwrap();
    assert_eq!(read.luma(), [255, 0]);
}

#[test]
fn other_input_is_refused_by_cause() {
    let png = png(&[9; 40], 40, ExtendedColorType::L8);
    assert!(matches!(Picture::decode(&png[..45]), Err(PictureError::Truncated)));
    assert!(matches!(Picture::decode(*b""), Err(PictureError::Empty)));
    assert!(matches!(Picture::decode(*b"GIF89a"), Err(PictureError::UnknownFormat)));
    assert!(matches!(Picture::open("no such file.jpg"), Err(PictureError::Unreadable(_))));
    assert!(matches!(Picture::from_luma(0, 5, vec![]), Err(PictureError::Empty)));
    assert!(matches!(Picture::from_rgb(2, 2, vec![0; 4]), Err(PictureError::WrongLength { .. })));
}
