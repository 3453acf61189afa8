//! `viewscreen scan`: reads the discs and lanes in pictures, or in a camera's frames.

mod camera;
mod pictures;

use std::io::{self, Write};
use std::num::NonZeroU32;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use camera::Camera;
use clap::Args;
use serde_json::{Value, json};
use viewscreen_engine::Catalogue;
use viewscreen_markers::vision::{Disc, Table, Tracker, scan};
use viewscreen_markers::{MarkerId, Picture, PictureError, PieceSizes};

const FRAME_INTERVAL: Duration = Duration::from_millis(200);

#[derive(Args)]
pub(super) struct ScanArgs {
    /// JPEG, PNG or WebP pictures, or folders of them, which are read in natural order
    #[arg(required_unless_present = "camera", value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Read a camera instead: its name, a part of that, or its number, as `viewscreen cameras` lists them
    #[arg(long, value_name = "NAME", conflicts_with = "paths")]
    camera: Option<String>,
    /// Stop after this many of the camera's frames
    #[arg(long, value_name = "N", requires = "camera", conflicts_with = "paths")]
    frames: Option<NonZeroU32>,
    /// Take them as one camera's frames at 5 a second, and give the table as believed after each
    #[arg(long)]
    track: bool,
    /// The size that the markers were printed at: what the pages' 100 mm ruler really measures
    #[arg(long, value_name = "PERCENT", default_value_t = 100.0, value_parser = percent)]
    printed_at: f32,
    /// Write one JSON object for each picture
    #[arg(long)]
    json: bool,
}

fn percent(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|percent| (50.0..=200.0).contains(percent)).ok_or("give a number from 50 to 200")
}

pub(super) fn run(args: &ScanArgs) -> Result<()> {
    let mut sizes = PieceSizes::default();
    sizes.module_mm *= args.printed_at / 100.0;
    let mut reader = Reader {
        catalogue: super::installed_packs(&[])?,
        sizes,
        tracker: args.track.then(|| Tracker::new(sizes)),
        is_json: args.json,
    };
    match &args.camera {
        Some(name) => reader.read_camera(&Camera::open(name)?, args.frames),
        None => reader.read_files(&pictures::at(&args.paths)?),
    }
}

struct Reader {
    catalogue: Arc<Catalogue>,
    sizes: PieceSizes,
    tracker: Option<Tracker>,
    is_json: bool,
}

impl Reader {
    fn read_camera(&mut self, camera: &Camera, frames: Option<NonZeroU32>) -> Result<()> {
        let began = Instant::now();
        for number in 1..=frames.map_or(u32::MAX, NonZeroU32::get) {
            let frame = camera.next_frame()?;
            let table = self.read(&frame.picture, frame.at.saturating_duration_since(began));
            self.write(&format!("frame {number}"), &table)?;
        }
        Ok(())
    }

    /// A picture that cannot be read is named, and does not keep the rest from being read.
    fn read_files(&mut self, files: &[PathBuf]) -> Result<()> {
        let mut unread = 0;
        for (frame, file) in (0..).zip(files) {
            let source = file.display().to_string();
            match (Picture::open(file), &self.tracker) {
                (Ok(picture), _) => {
                    let table = self.read(&picture, FRAME_INTERVAL * frame);
                    self.write(&source, &table)?;
                }
                (Err(error), _) if files.len() == 1 => bail!("{source}: {error}"),
                // Cameras send such frames now and then, and one of them changes nothing.
                (
                    Err(error @ (PictureError::Truncated | PictureError::Damaged(_) | PictureError::Empty)),
                    Some(tracker),
                ) => {
                    eprintln!("viewscreen: dropped {source}: {error}");
                    self.write(&source, tracker.table())?;
                }
                (Err(error), _) => {
                    eprintln!("viewscreen: {source}: {error}");
                    unread += 1;
                }
            }
        }
        ensure!(unread == 0, "{unread} of the {} pictures could not be read", files.len());
        Ok(())
    }

    fn read(&mut self, picture: &Picture, time: Duration) -> Table {
        match &mut self.tracker {
            Some(tracker) => tracker.update(picture, time).clone(),
            None => scan(picture, &self.sizes),
        }
    }

    fn write(&self, source: &str, table: &Table) -> Result<()> {
        let line = if self.is_json {
            let mut object = as_json(table, &self.catalogue);
            object["source"] = source.into();
            object.to_string()
        } else {
            format!("{source}: {}", in_words(table, &self.catalogue))
        };
        writeln!(io::stdout(), "{line}").context("the output cannot be written")
    }
}

fn name(id: MarkerId, catalogue: &Catalogue) -> Option<String> {
    catalogue.disc_with_marker(id.0).map(|disc| disc.name.to_string())
}

fn as_json(table: &Table, catalogue: &Catalogue) -> Value {
    let rounded = |value: f32, parts: f64| (f64::from(value) * parts).round() / parts + 0.0;
    let tenths = |pair: [f32; 2]| pair.map(|value| rounded(value, 10.0));
    let disc = |disc: &Disc| {
        json!({
            "id": disc.id,
            "name": name(disc.id, catalogue),
            "pixel": tenths(disc.pixel),
            "mm": tenths(disc.mm),
            "confidence": rounded(disc.confidence, 100.0),
            "hidden": disc.hidden,
        })
    };
    let lanes = table.laid_lanes().map(|lane| json!({"a": lane.a, "b": lane.b, "sectors": lane.sectors}));
    let open_lanes = (table.open_lanes.iter()).map(
        |lane| json!({"from": lane.from, "sectors": lane.sectors, "degrees": rounded(lane.degrees, 10.0)}),
    );
    json!({
        "discs": Value::from_iter(table.discs.iter().map(disc)),
        "lanes": Value::from_iter(lanes),
        "open_lanes": Value::from_iter(open_lanes),
        "duplicates": Value::from_iter(table.duplicates.iter().flat_map(|same| &same.copies).map(disc)),
    })
}

fn in_words(table: &Table, catalogue: &Catalogue) -> String {
    let name = |id: MarkerId| name(id, catalogue).unwrap_or_else(|| format!("marker {}", id.0));
    let discs = table.discs.iter().map(|disc| name(disc.id) + if disc.hidden { " (hidden)" } else { "" });
    let lanes =
        table.laid_lanes().map(|lane| format!("{} to {} ({})", name(lane.a), name(lane.b), lane.sectors));
    let open_lanes =
        table.open_lanes.iter().map(|lane| format!("from {} ({})", name(lane.from), lane.sectors));
    let duplicates =
        table.duplicates.iter().map(|same| format!("{} ({} times)", name(same.id), same.copies.len()));
    let lists: [Option<String>; 4] = [
        listed("disc", discs),
        listed("lane", lanes),
        listed("open lane", open_lanes),
        listed("repeated marker", duplicates),
    ];
    let lists: Vec<String> = lists.into_iter().flatten().collect();
    if lists.is_empty() { "no markers".to_owned() } else { lists.join("; ") }
}

fn listed(noun: &str, items: impl Iterator<Item = String>) -> Option<String> {
    let items: Vec<String> = items.collect();
    let plural = if items.len() == 1 { "" } else { "s" };
    (!items.is_empty()).then(|| format!("{} {noun}{plural}: {}", items.len(), items.join(", ")))
}
