//! Recall and CPU time beside zxing-cpp and rqrr. See "Vision" in docs/benchmarks.md.
//!
//! Runs on rendered tables, or on the JPEGs in a folder given as an argument, each with a `.json` of its discs.

mod readers;
mod scenes;

use std::error::Error;
use std::time::{Duration, Instant};

use cpu_time::ProcessTime;
use readers::Outcome;
use scenes::Scene;
use viewscreen_markers::capture::Doze;
use viewscreen_markers::vision::{Faces, Tracker, scan};
use viewscreen_markers::{Picture, PieceSizes};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// As in the app.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const FRAME: Duration = Duration::from_millis(200);
const SETTLING_FRAMES: u32 = 30;
const STILL_FRAMES: u32 = 240;
const FRAMES_AN_HOUR: u32 = 18_000;

fn main() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let scenes = match std::env::args().skip(1).find(|argument| !argument.starts_with("--")) {
        Some(given) => scenes::in_folder(given.as_ref())?,
        None => scenes::rendered(folder.path())?,
    };
    let mut sizes: Vec<_> = scenes.iter().map(|scene| scene.height).collect();
    sizes.sort_unstable();
    sizes.dedup();
    for height in sizes {
        compare(&scenes.iter().filter(|scene| scene.height == height).collect::<Vec<_>>())?;
    }
    still_table(&scenes[0])?;
    phone_photo(folder.path())?;
    scaling(folder.path())?;
    long_evening()
}

fn compare(scenes: &[&Scene]) -> Result<()> {
    let mut totals = [Some(Outcome::default()); readers::ALL.len()];
    let mut tracked_ms = 0.0;
    // The readers take turns on each picture, so that a busy spell slows all of them.
    for scene in scenes {
        for (total, (name, read)) in totals.iter_mut().zip(readers::ALL) {
            let outcome = || read(scene).inspect_err(|why| eprintln!("{name} is left out: {why}")).ok();
            *total = total.and_then(|total| Some(total + outcome()?));
        }
        tracked_ms += unchanged_frame_ms(&Picture::open(&scene.path)?)?;
    }
    let (count, discs) = (scenes.len() as f64, scenes.iter().map(|scene| scene.ids.len()).sum::<usize>());
    println!("\n{count} pictures {} pixels high, {discs} discs; CPU ms for each picture\n", scenes[0].height);
    println!("| Reader | Read | Wrong | Decoding | Reading | Both |\n| --- | --- | --- | --- | --- | --- |");
    for ((name, _), total) in readers::ALL.into_iter().zip(totals) {
        if let Some(Outcome { right, wrong, decode_ms, read_ms }) = total {
            let [decode, read] = [decode_ms, read_ms].map(|ms| ms / count);
            println!("| {name} | {right} | {wrong} | {decode:.1} | {read:.1} | {:.1} |", decode + read);
        }
    }
    println!("| Viewscreen, unchanged frame | | | | {:.2} | |", tracked_ms / count);
    for ((name, _), zxing) in readers::ALL.into_iter().zip(totals).skip(1).take(2) {
        if let Some(((ours, map), zxing)) = totals[0].zip(totals[3]).zip(zxing) {
            let [cold, map] = [ours, map].map(|it| it.total_ms() / zxing.total_ms());
            println!("\nAs a share of {name}: cold {cold:.2}, without pieces {map:.2}");
        }
    }
    Ok(())
}

/// The mean over ten seconds of frames that differ only in noise, which takes in a whole sweep of the picture.
fn unchanged_frame_ms(picture: &Picture) -> Result<f64> {
    let (frames, mut tracker) = (
        [picture.clone(), scenes::with_noise(picture, 0)?],
        Tracker::new(PieceSizes::default(), Faces::default()),
    );
    let mut watch = |numbers: std::ops::Range<u32>| {
        numbers.for_each(|number| _ = tracker.update(&frames[number as usize % 2], FRAME * number));
    };
    watch(0..10);
    let start = ProcessTime::now();
    watch(10..60);
    Ok(start.elapsed().as_secs_f64() * 1000.0 / 50.0)
}

/// A webcam's frames of a table at rest, from their JPEGs: with each one decoded, and with the camera dozing.
fn still_table(scene: &Scene) -> Result<()> {
    let picture = Picture::open(&scene.path)?;
    let jpegs =
        [scenes::with_noise(&picture, 1)?.to_jpeg(85)?, scenes::with_noise(&picture, 2)?.to_jpeg(85)?];
    let frame_ms = |may_doze: bool| -> Result<f64> {
        let (mut tracker, mut doze) =
            (Tracker::new(PieceSizes::default(), Faces::default()), Doze::default());
        let (began, mut start) = (Instant::now(), ProcessTime::now());
        for (number, jpeg) in (0..SETTLING_FRAMES + STILL_FRAMES).zip(jpegs.iter().cycle()) {
            start = if number == SETTLING_FRAMES { ProcessTime::now() } else { start };
            if doze.wants(began + FRAME * number, jpeg.len()) {
                tracker.update(&Picture::decode(jpeg.clone())?, FRAME * number);
                doze.is_idle = may_doze && tracker.is_idle();
            }
        }
        Ok(start.elapsed().as_secs_f64() * 1000.0 / f64::from(STILL_FRAMES))
    };
    let (awake_ms, dozing_ms) = (frame_ms(false)?, frame_ms(true)?);
    println!(
        "\nA still frame, decoding included: {dozing_ms:.1} ms, {:.2} of decoding every one",
        dozing_ms / awake_ms
    );
    Ok(())
}

fn phone_photo(folder: &std::path::Path) -> Result<()> {
    let mut times = Vec::new();
    for scene in scenes::one_table_at(folder, &[[1920, 1080], [4032, 3024]])? {
        let (mut least, mut discs) = (Duration::MAX, 0);
        for _ in 0..readers::RUNS {
            let start = Instant::now();
            discs = scan(&Picture::open_in_colour(&scene.path)?, &PieceSizes::default(), &Faces::default())
                .discs
                .len();
            least = least.min(start.elapsed());
        }
        times.push((least, discs));
    }
    println!(
        "A 12-megapixel photo against a 1080p frame, in wall time: {:.1} times {times:.0?}",
        times[1].0.div_duration_f64(times[0].0)
    );
    Ok(())
}

fn scaling(folder: &std::path::Path) -> Result<()> {
    let mut costs = Vec::new();
    for scene in scenes::one_table_at(folder, &[[1920, 1080], [3840, 2160]])? {
        costs.push([readers::ours(&scene)?.total_ms(), unchanged_frame_ms(&Picture::open(&scene.path)?)?]);
    }
    let [cold, tracked] = [0, 1].map(|kind| costs[1][kind] / costs[0][kind]);
    println!("\nOne table at 4K against 1080p: cold {cold:.1} times, unchanged frame {tracked:.1} times");
    Ok(())
}

/// Six hours of frames, with a disc laid or taken away every half minute and the camera knocked every ten.
fn long_evening() -> Result<()> {
    let (views, mut tracker) = (scenes::evening()?, Tracker::new(PieceSizes::default(), Faces::default()));
    let (start, mut memory) = (ProcessTime::now(), Vec::new());
    for number in 1..=6 * FRAMES_AN_HOUR {
        let view = &views[(number / 3000 % 2) as usize][(number / 150 % 2) as usize];
        tracker.update(view, FRAME * number);
        if number % FRAMES_AN_HOUR == 0 {
            memory.push(resident_memory().unwrap_or_else(|| "unknown".to_owned()));
        }
    }
    let frame_ms = start.elapsed().as_secs_f64() * 1000.0 / f64::from(6 * FRAMES_AN_HOUR);
    println!("Six hours at 1080p: {frame_ms:.2} ms a frame, {} knocks followed", tracker.camera_moves());
    println!("Resident memory after each hour: {}", memory.join(", "));
    Ok(())
}

fn resident_memory() -> Option<String> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    status.lines().find_map(|line| Some(line.strip_prefix("VmRSS:")?.trim().to_owned()))
}
