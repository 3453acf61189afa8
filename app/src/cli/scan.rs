//! `viewscreen scan`: reads the discs, lanes and pieces in pictures, or in a camera's frames.

mod camera;
mod pictures;
mod report;

use std::io::{self, Write};
use std::num::NonZeroU32;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use camera::Camera;
use clap::Args;
use report::{as_json, in_words};
use viewscreen_engine::Catalogue;
use viewscreen_markers::vision::{Faces, Table, Tracker, advise, scan, scan_map};
use viewscreen_markers::{Picture, PictureError, PieceSizes};

use crate::packs::PackFolder;
use crate::settings;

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
    /// Read only the discs and lanes, which is quicker
    #[arg(long)]
    no_pieces: bool,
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
    let has_packs = !PackFolder::within(&settings::data_folder()).files().is_empty();
    let catalogue = if has_packs { super::installed_packs(&[])? } else { Catalogue::built_in_discs() };
    let faces = viewscreen_host::faces::known_faces(&catalogue).with_album(super::installed_looks());
    let tracker = args.track.then(|| Tracker::new(sizes, faces.clone()));
    let tracker = if args.no_pieces { tracker.map(Tracker::without_pieces) } else { tracker };
    let mut reader =
        Reader { catalogue, sizes, faces, tracker, with_pieces: !args.no_pieces, is_json: args.json };
    match &args.camera {
        Some(name) => reader.read_camera(&Camera::open(name)?, args.frames),
        None => reader.read_files(&pictures::at(&args.paths)?),
    }
}

struct Reader {
    catalogue: Arc<Catalogue>,
    sizes: PieceSizes,
    faces: Faces,
    tracker: Option<Tracker>,
    with_pieces: bool,
    is_json: bool,
}

impl Reader {
    fn read_camera(&mut self, camera: &Camera, frames: Option<NonZeroU32>) -> Result<()> {
        let began = Instant::now();
        for number in 1..=frames.map_or(u32::MAX, NonZeroU32::get) {
            let frame = camera.next_frame()?;
            let table = self.read(&frame.picture, frame.at.saturating_duration_since(began));
            self.write(&format!("frame {number}"), Some(&frame.picture), &table)?;
        }
        Ok(())
    }

    /// A picture that cannot be read is named, and does not keep the rest from being read.
    fn read_files(&mut self, files: &[PathBuf]) -> Result<()> {
        let mut unread = 0;
        for (frame, file) in (0..).zip(files) {
            let source = file.display().to_string();
            // A tracker needs no colours from a frame in which nothing changed.
            let picture =
                if self.tracker.is_some() { Picture::open(file) } else { Picture::open_in_colour(file) };
            match (picture, &self.tracker) {
                (Ok(picture), _) => {
                    let table = self.read(&picture, FRAME_INTERVAL * frame);
                    self.write(&source, Some(&picture), &table)?;
                }
                (Err(error), _) if files.len() == 1 => bail!("{source}: {error}"),
                // Cameras send such frames now and then, and one of them changes nothing.
                (
                    Err(error @ (PictureError::Truncated | PictureError::Damaged(_) | PictureError::Empty)),
                    Some(tracker),
                ) => {
                    eprintln!("viewscreen: dropped {source}: {error}");
                    self.write(&source, None, tracker.table())?;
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
            None if self.with_pieces => scan(picture, &self.sizes, &self.faces),
            None => scan_map(picture, &self.sizes, &self.faces),
        }
    }

    fn write(&self, source: &str, picture: Option<&Picture>, table: &Table) -> Result<()> {
        let mut advice =
            Vec::from_iter(picture.iter().flat_map(|it| advise(it, table, None)).map(|it| it.to_string()));
        advice.dedup();
        let line = if self.is_json {
            let mut object = as_json(table, &self.catalogue);
            object["source"] = source.into();
            object["advice"] = advice.into();
            object.to_string()
        } else {
            advice.iter().for_each(|advice| eprintln!("viewscreen: {source}: {advice}"));
            format!("{source}: {}", in_words(table, &self.catalogue))
        };
        writeln!(io::stdout(), "{line}").context("the output cannot be written")
    }
}
