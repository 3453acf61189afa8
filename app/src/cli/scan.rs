//! `viewscreen scan`: reads the discs and lanes in pictures.

use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, ensure};
use clap::Args;
use serde_json::{Value, json};
use viewscreen_engine::Catalogue;
use viewscreen_markers::vision::{Disc, Table, Tracker, scan};
use viewscreen_markers::{MarkerId, Picture, PictureError, PieceSizes};

const FRAME_INTERVAL: Duration = Duration::from_millis(200);

#[derive(Args)]
pub(super) struct ScanArgs {
    /// JPEG or PNG pictures, or folders of them, which are read in name order
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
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

pub(super) fn run(args: &ScanArgs) -> anyhow::Result<()> {
    let files: Vec<PathBuf> =
        args.paths.iter().map(|path| pictures_at(path)).collect::<anyhow::Result<Vec<_>>>()?.concat();
    let (catalogue, mut sizes) = (Catalogue::built_in(), PieceSizes::default());
    sizes.module_mm *= args.printed_at / 100.0;
    let mut tracker: Option<Tracker> = args.track.then(|| Tracker::new(sizes));
    for (frame, file) in (0..).zip(&files) {
        let table: Table = match (Picture::open(file), &mut tracker) {
            (Ok(picture), None) => scan(&picture, &sizes),
            (Ok(picture), Some(tracker)) => tracker.update(&picture, FRAME_INTERVAL * frame).clone(),
            // Cameras send such frames now and then, and one of them changes nothing.
            (
                Err(error @ (PictureError::Truncated | PictureError::Damaged(_) | PictureError::Empty)),
                Some(tracker),
            ) if files.len() > 1 => {
                eprintln!("viewscreen: dropped {}: {error}", file.display());
                tracker.table().clone()
            }
            (Err(error), _) => anyhow::bail!("{}: {error}", file.display()),
        };
        let line: String = if args.json {
            as_json(&table, &catalogue).to_string()
        } else {
            format!("{}: {}", file.display(), in_words(&table, &catalogue))
        };
        match writeln!(io::stdout(), "{line}") {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => break,
            written => written.context("the output cannot be written")?,
        }
    }
    Ok(())
}

fn pictures_at(path: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let files: Vec<PathBuf> =
        Picture::files_at(path).with_context(|| format!("{}: the folder cannot be read", path.display()))?;
    ensure!(!files.is_empty(), "{}: the folder has no JPEG or PNG pictures", path.display());
    Ok(files)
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
