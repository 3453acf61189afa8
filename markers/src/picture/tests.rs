use std::fs;
use std::path::{Path, PathBuf};

use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder};

use super::{Picture, PictureError, jpeg_length};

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

/// One picture, saved in many ways by libjpeg-turbo and libwebp.
fn samples() -> Vec<PathBuf> {
    Picture::files_at(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/fixtures/pictures")).unwrap()
}

fn mean_difference(a: &[u8], b: &[u8]) -> usize {
    assert_eq!(a.len(), b.len());
    a.iter().zip(b).map(|(a, b)| usize::from(a.abs_diff(*b))).sum::<usize>() / a.len()
}

#[test]
fn every_sampling_and_format_gives_the_same_picture() {
    let samples = samples();
    let original = Picture::open(samples.iter().find(|it| it.ends_with("lossless.webp")).unwrap()).unwrap();
    assert_eq!(samples.len(), 13);
    for file in &samples {
        let read = Picture::open(file).unwrap_or_else(|error| panic!("{file:?}: {error}"));
        assert!(mean_difference(read.luma(), original.luma()) < 3, "{file:?}");
        assert!(mean_difference(read.rgb(), original.rgb()) < 6, "{file:?}");
    }
}

#[test]
fn every_sampling_and_format_is_refused_when_cut() {
    for file in samples() {
        let bytes = fs::read(&file).unwrap();
        for length in 12..bytes.len() {
            let read = Picture::decode(&bytes[..length]);
            assert!(matches!(read, Err(PictureError::Truncated)), "{file:?} at {length}: {read:?}");
        }
    }
}

#[test]
fn a_frame_that_lacks_its_second_half_is_refused_though_it_has_an_end() {
    let jpeg = flag().to_jpeg(95).unwrap();
    let scan = jpeg.windows(2).position(|pair| pair == b"\xFF\xDA").unwrap();
    assert!(Picture::decode([&jpeg[..scan.midpoint(jpeg.len())], b"\xFF\xD9"].concat()).is_err());
}

#[test]
fn padding_before_any_marker_makes_no_difference() {
    for file in samples() {
        let jpeg = fs::read(&file).unwrap();
        let whole = Picture::decode(jpeg.clone()).unwrap();
        let is_marker = |&at: &usize| matches!(jpeg[at..], [0xFF, 0xC0..=0xC4 | 0xD9..=0xE0, ..]);
        for at in (2..jpeg.len()).filter(is_marker).filter(|_| jpeg.starts_with(b"\xFF\xD8")) {
            for padding in [&[0; 5][..], &[0; 300], &[0xFF; 9], b"stray bytes"] {
                let read = Picture::decode([&jpeg[..at], padding, &jpeg[at..]].concat());
                let read = read.unwrap_or_else(|error| panic!("{file:?}, {padding:?} at {at}: {error}"));
                assert!(read.luma() == whole.luma(), "{file:?}, {padding:?} at {at}");
            }
        }
    }
}

#[test]
fn a_thumbnail_after_padding_does_not_pass_for_the_end() {
    let jpeg = flag().to_jpeg(95).unwrap();
    let padded = [&jpeg[..2], &[0; 8], b"\xFF\xE1\0\x06\xFF\xD8\xFF\xD9", &jpeg[2..]].concat();
    assert_eq!(jpeg_length(&padded), Some(padded.len()));
    assert!(matches!(Picture::decode(&padded[..padded.len() - 9]), Err(PictureError::Truncated)));
}

#[test]
fn a_folder_gives_every_picture_in_natural_order() {
    let folder = tempfile::tempdir().unwrap();
    let pictures = ["IMG_1.jpg", "img_2.JFIF", "IMG_003.webp", "IMG_9.HEIC", "IMG_10.png", "no ending"];
    for name in pictures.into_iter().chain(["._IMG_1.jpg"]) {
        fs::write(folder.path().join(name), b"\xFF\xD8").unwrap();
    }
    fs::write(folder.path().join("notes.txt"), "round 3").unwrap();
    assert_eq!(Picture::files_at(folder.path()).unwrap(), pictures.map(|name| folder.path().join(name)));
}
