use std::fs;

use tempfile::TempDir;

use super::*;

/// Only ever reached by a failing test.
const PATIENCE: Duration = Duration::from_secs(40);

fn grey_picture(grey: u8) -> Picture {
    Picture::from_luma(16, 16, vec![grey; 256]).unwrap()
}

#[test]
fn only_the_newest_supplied_picture_is_kept_and_it_repeats() {
    let source = FrameSource::supplied();
    assert!(source.next_frame(Duration::ZERO).is_none());
    source.supply(grey_picture(1));
    source.supply(grey_picture(2));
    assert_eq!([(); 2].map(|()| source.next_frame(PATIENCE).unwrap().picture.luma()[0]), [2, 2]);
}

#[test]
fn a_folder_plays_in_order_and_names_what_it_leaves_out() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("c.JPG"), grey_picture(200).to_jpeg(100).unwrap()).unwrap();
    fs::write(folder.path().join("a.jpg"), grey_picture(40).to_jpeg(100).unwrap()).unwrap();
    fs::write(folder.path().join("b.jpg"), "damaged").unwrap();
    let source = FrameSource::path(folder.path());
    assert_eq!([(); 3].map(|()| source.next_frame(PATIENCE).unwrap().picture.luma()[0]), [40, 200, 200]);
    assert!(matches!(&source.left_out()[..], [CaptureError::File { path, .. }] if path.ends_with("b.jpg")));
}

#[test]
fn an_unusable_path_is_named() {
    let folder = TempDir::new().unwrap();
    for (path, words) in [
        (folder.path().to_owned(), "holds no pictures"),
        (folder.path().join("gone.png"), "gone.png cannot be used"),
    ] {
        let feed = Feed::default();
        files::play(&path, &feed);
        assert!(
            matches!(feed.status(), Status::Trouble(error) if error.to_string().contains(words)),
            "{words}"
        );
    }
}
