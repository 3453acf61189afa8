//! Each reader on one picture.

use std::collections::BTreeSet;
use std::ops::Add;
use std::process::Command;

use cpu_time::ProcessTime;
use serde::Deserialize;
use viewscreen_markers::vision::{Faces, Table, scan, scan_map};
use viewscreen_markers::{MarkerId, Picture, PieceSizes};

use crate::Result;
use crate::scenes::Scene;

pub(crate) type Reader = fn(&Scene) -> Result<Outcome>;

/// Ours, then zxing-cpp with its usual binariser and with its cheapest, which reads only an evenly lit table.
pub(crate) const ALL: [(&str, Reader); 5] = [
    ("Viewscreen, cold", ours),
    ("zxing-cpp, local threshold", |scene| zxing(scene, "LocalAverage")),
    ("zxing-cpp, one threshold", |scene| zxing(scene, "GlobalHistogram")),
    ("Viewscreen, cold, without pieces", |scene| ours_by(scene, scan_map)),
    ("rqrr", rqrr),
];

pub(crate) const RUNS: usize = 7;

#[derive(Clone, Copy, Default)]
pub(crate) struct Outcome {
    pub(crate) right: usize,
    pub(crate) wrong: usize,
    pub(crate) decode_ms: f64,
    pub(crate) read_ms: f64,
}

impl Outcome {
    fn new(scene: &Scene, read: BTreeSet<MarkerId>, decode_ms: f64, read_ms: f64) -> Self {
        let right = read.intersection(&scene.ids).count();
        Self { right, wrong: read.len() - right, decode_ms, read_ms }
    }

    pub(crate) fn total_ms(&self) -> f64 {
        self.decode_ms + self.read_ms
    }
}

impl Add for Outcome {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self {
            right: self.right + other.right,
            wrong: self.wrong + other.wrong,
            decode_ms: self.decode_ms + other.decode_ms,
            read_ms: self.read_ms + other.read_ms,
        }
    }
}

/// The CPU time of the quickest run, and what the work gives.
fn least_cpu_ms<T>(runs: usize, work: impl Fn() -> T) -> (f64, T) {
    let timed = || {
        let start = ProcessTime::now();
        let result = std::hint::black_box(work());
        (start.elapsed().as_secs_f64() * 1000.0, result)
    };
    (1..runs).fold(timed(), |(least, result), _| (least.min(timed().0), result))
}

pub(crate) fn ours(scene: &Scene) -> Result<Outcome> {
    ours_by(scene, scan)
}

fn ours_by(scene: &Scene, read: fn(&Picture, &PieceSizes, &Faces) -> Table) -> Result<Outcome> {
    let (decode_ms, picture) = least_cpu_ms(RUNS, || Picture::open_in_colour(&scene.path));
    let picture = picture?;
    let (read_ms, table) = least_cpu_ms(RUNS, || read(&picture, &PieceSizes::default(), &Faces::default()));
    Ok(Outcome::new(scene, table.discs.iter().map(|disc| disc.id).collect(), decode_ms, read_ms))
}

fn rqrr(scene: &Scene) -> Result<Outcome> {
    let (decode_ms, picture) = least_cpu_ms(RUNS, || Picture::open(&scene.path));
    let picture = picture?;
    if picture.height() > 1080 {
        return Err("it can take a minute over a large picture".into());
    }
    let (width, height, luma) = (picture.width(), picture.height(), picture.luma());
    let read = || {
        let mut image =
            rqrr::PreparedImage::prepare_from_greyscale(width, height, |x, y| luma[y * width + x]);
        image.detect_grids().iter().filter_map(|grid| MarkerId::from_text(&grid.decode().ok()?.1)).collect()
    };
    // It is slow enough for one run to do, and it panics on some perspectives.
    let (read_ms, ids) = least_cpu_ms(1, || std::panic::catch_unwind(read).unwrap_or_default());
    Ok(Outcome::new(scene, ids, decode_ms, read_ms))
}

fn zxing(scene: &Scene, binariser: &str) -> Result<Outcome> {
    #[derive(Deserialize)]
    struct Report {
        decode_ms: f64,
        read_ms: f64,
        texts: Vec<String>,
    }
    let python = std::env::var_os("PEER_PYTHON").unwrap_or_else(|| "python3".into());
    let output = Command::new(python)
        .args(["-c", include_str!("peer.py")])
        .arg(&scene.path)
        .arg(RUNS.to_string())
        .arg(binariser)
        .output()?;
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).lines().last().unwrap_or_default().into());
    }
    let report: Report = serde_json::from_slice(&output.stdout)?;
    let ids = report.texts.iter().filter_map(|text| MarkerId::from_text(text)).collect();
    Ok(Outcome::new(scene, ids, report.decode_ms, report.read_ms))
}
