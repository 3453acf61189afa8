use std::time::{Duration, Instant};
use std::{fs, thread};

use tempfile::TempDir;
use viewscreen_markers::Picture;
use viewscreen_markers::capture::{CameraId, LockState, LockStates, Locks, Status};

use crate::fake::{FRACTIONAL_RATE, Fake, Fault, Script, launcher};
use crate::locks::video4linux::{EXPOSURE, FOCUS};
use crate::modes::{Mode, candidates};
use crate::pixels::Encoding::{self, Mjpeg, Yuyv};
use crate::*;

/// Only ever reached by a failing test.
const PATIENCE: Duration = Duration::from_secs(40);

fn mode(width: u32, height: u32, encoding: Encoding, rate: u32) -> Mode {
    Mode { size: [width, height], encoding, rate: Some(rate) }
}

fn camera(name: &str, index: u32) -> CameraId {
    CameraId { name: name.to_owned(), index }
}

fn webcam() -> Script {
    let modes = vec![mode(64, 48, Yuyv, 30), mode(160, 120, Mjpeg, 30)];
    Script { cameras: vec![camera("Webcam", 0)], modes, grey: 100, ..Script::default() }
}

fn with_fault(fault: Fault) -> Script {
    Script { fault: Some(fault), ..webcam() }
}

fn install(script: &Script) -> TempDir {
    let folder = TempDir::new().unwrap();
    script.install(folder.path());
    folder
}

fn start(script: &Script) -> (TempDir, FrameSource) {
    let folder = install(script);
    let source = open_through(launcher(folder.path()), CameraSettings::default());
    (folder, source)
}

#[track_caller]
fn eventually<T>(mut look: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(began.elapsed() < PATIENCE, "it never happened");
        thread::sleep(Duration::from_millis(5));
    }
}

#[track_caller]
fn notice(source: &FrameSource, words: &str) {
    eventually(|| {
        matches!(source.status(), Status::Trouble(error) if error.to_string().contains(words)).then_some(())
    });
}

#[track_caller]
fn picture_of(source: &FrameSource, grey: u8) -> Picture {
    let is_grey = |picture: &Picture| picture.luma().iter().all(|level| level.abs_diff(grey) < 3);
    eventually(|| source.next_frame(Duration::ZERO).map(|frame| frame.picture).filter(is_grey))
}

#[test]
fn a_dozing_camera_still_sends_frames_and_is_not_taken_for_stalled() {
    let (_folder, source) = start(&webcam());
    picture_of(&source, 100);
    source.set_idle(true);
    let next = |_| {
        eventually(|| {
            assert!(matches!(source.status(), Status::Live { .. }));
            Some(source.next_frame(Duration::ZERO)?.at)
        })
    };
    let times = Vec::from_iter((0..4).map(next));
    assert!(times[3] - times[1] > Duration::from_secs(1), "{times:?}");
}

#[test]
fn cameras_are_listed_in_order_whatever_the_driver_prints() {
    let folder = install(&Script { cameras: vec![camera("B", 2), camera("A", 0)], ..webcam() });
    let listed = supervisor::list(&launcher(folder.path())).unwrap();
    assert_eq!(Vec::from_iter(listed.into_iter().map(|listed| listed.id)), [camera("A", 0), camera("B", 2)]);
}

#[test]
fn the_best_mode_is_large_compressed_and_not_a_crawl() {
    let modes = vec![
        mode(2304, 1536, Yuyv, 2),
        mode(1280, 720, Mjpeg, 30),
        mode(1920, 1080, Yuyv, 5),
        mode(1920, 1080, Mjpeg, 60),
        mode(1920, 1080, Mjpeg, 30),
    ];
    let folder = install(&Script { modes: modes.clone(), ..webcam() });
    let ranked = |max_height_px| candidates(&Fake(folder.path().into()), 0, max_height_px).unwrap();
    assert_eq!(ranked(2160), [4, 2, 1, 0].map(|index| modes[index]));
    assert_eq!([ranked(720)[0], ranked(100)[0]], [modes[1]; 2]);
}

#[test]
fn a_camera_that_will_not_open_says_why_and_connects_once_it_can() {
    let refusal = |text: &str| with_fault(Fault::RefusesToOpen(text.to_owned()));
    for (script, words) in [
        (Script { cameras: Vec::new(), ..webcam() }, "No camera was found"),
        (refusal("Device or resource busy (os error 16)"), "Another program"),
        (refusal("Permission denied (os error 13)"), "Permission"),
        (refusal("Framerate not whole number: 15 / 2"), "15 / 2"),
        (Script { modes: Vec::new(), ..webcam() }, "no picture format"),
        (Script { platform: "macos".into(), refuses_permission: true, ..webcam() }, "Permission"),
    ] {
        let (folder, source) = start(&script);
        notice(&source, words);
        webcam().install(folder.path());
        picture_of(&source, 100);
    }
}

#[test]
fn a_failure_in_mid_game_shows_a_notice_and_reconnects_at_the_same_resolution() {
    for (fault, words) in [
        (Fault::FailsToRead("No such device (os error 19)".into()), "unplugged"),
        (Fault::Hangs, "stopped sending"),
        (Fault::Panics, "crashed (index out of bounds)"),
        (Fault::Aborts, "crashed"),
        (Fault::TruncatesEveryFrame, "damaged"),
    ] {
        let (folder, source) = start(&webcam());
        picture_of(&source, 100);
        with_fault(fault).install(folder.path());
        notice(&source, words);
        Script { grey: 200, ..webcam() }.install(folder.path());
        assert_eq!(picture_of(&source, 200).width(), 160, "{words}");
    }
}

#[test]
fn a_mode_that_fails_gives_way_to_the_next() {
    let no_bandwidth = Fault::FailsToRead("No space left on device (os error 28)".into());
    for fault in [Fault::AbortsOnOpening, Fault::RefusesToOpen("Not same/Rejected".into()), no_bandwidth] {
        let (_folder, source) = start(&Script { faulty_width: Some(160), ..with_fault(fault) });
        assert_eq!(picture_of(&source, 100).width(), 64);
    }
}

#[test]
fn a_passing_error_at_start_up_does_not_cost_the_best_mode() {
    for text in ["Input/output error (os error 5)", "Protocol error (os error 71)"] {
        let fault = Fault::RefusesAtFirst(text.to_owned(), 2);
        let (_folder, source) = start(&Script { faulty_width: Some(160), ..with_fault(fault) });
        assert_eq!(picture_of(&source, 100).width(), 160);
    }
}

#[test]
fn modes_are_tried_afresh_once_all_have_failed() {
    let (folder, source) =
        start(&Script { modes: vec![mode(64, 48, Yuyv, 30)], ..with_fault(Fault::Aborts) });
    notice(&source, "crashed");
    Script { modes: vec![mode(64, 48, Yuyv, 30)], ..webcam() }.install(folder.path());
    picture_of(&source, 100);
}

#[test]
fn a_replugged_camera_is_found_by_name_and_no_other_stands_in() {
    let (folder, source) = start(&webcam());
    picture_of(&source, 100);
    let unplugged = with_fault(Fault::Aborts);
    Script { cameras: vec![camera("Laptop", 0)], ..unplugged }.install(folder.path());
    notice(&source, "unplugged");
    Script { cameras: vec![camera("Laptop", 0), camera("Webcam", 4)], grey: 200, ..webcam() }
        .install(folder.path());
    picture_of(&source, 200);
    assert!(matches!(source.status(), Status::Live { camera, .. } if camera.index == 4));
}

#[test]
fn truncated_frames_are_dropped() {
    let (_folder, source) = start(&with_fault(Fault::TruncatesSomeFrames));
    for _ in 0..12 {
        let picture = source.next_frame(PATIENCE).unwrap().picture;
        assert!(picture.luma().iter().all(|level| level.abs_diff(100) < 3));
    }
}

#[test]
fn a_fractional_rate_is_found_on_macos_and_windows_and_the_camera_can_be_locked() {
    for platform in ["macos", "windows"] {
        let modes = vec![mode(640, 480, Yuyv, FRACTIONAL_RATE), mode(320, 240, Yuyv, 30)];
        let (_folder, source) = start(&Script { platform: platform.into(), modes, ..webcam() });
        source.set_locks(Locks { focus: true, exposure: true });
        assert_eq!(picture_of(&source, 100).width(), 640);
        assert!(matches!(source.status(), Status::Live { frames_per_second, .. } if frames_per_second > 0.0));
        let locked = LockStates { focus: LockState::Locked, exposure: LockState::Locked };
        eventually(|| (source.lock_states() == locked).then_some(()));
    }
}

#[test]
fn a_driver_that_crashes_on_its_controls_goes_on_without_locks() {
    let (folder, source) = start(&with_fault(Fault::AbortsOnLocking));
    notice(&source, "crashed");
    Script { grey: 200, ..with_fault(Fault::AbortsOnLocking) }.install(folder.path());
    for _ in 0..20 {
        assert_eq!(picture_of(&source, 200).width(), 160);
        assert!(matches!(source.status(), Status::Live { .. }));
    }
    assert_eq!(source.lock_states(), LockStates::default());
}

#[test]
fn a_lock_holds_the_value_survives_replugging_and_is_undone_on_leaving() {
    let (folder, source) = start(&webcam());
    let fake = Fake(folder.path().into());
    let controls = || [FOCUS.mode_id, FOCUS.value_id, EXPOSURE.mode_id].map(|id| fake.controls()[&id]);
    source.set_locks(Locks { focus: true, exposure: false });
    let locked = LockStates { focus: LockState::Locked, exposure: LockState::Automatic };
    eventually(|| (source.lock_states() == locked).then_some(()));
    assert_eq!(controls(), [0, 35, 3]);

    with_fault(Fault::Aborts).install(folder.path());
    notice(&source, "crashed");
    fs::remove_file(folder.path().join("controls")).unwrap();
    webcam().install(folder.path());
    eventually(|| (controls() == [0, 35, 3]).then_some(()));

    drop(source);
    eventually(|| (controls() == [1, 35, 3]).then_some(()));
}
