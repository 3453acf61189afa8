//! `viewscreen teach`: remembers the looks of discs that have no marker.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};
use clap::Args;
use serde_json::json;
use viewscreen_engine::Catalogue;
use viewscreen_markers::vision::{Faces, Subject, Table, Unnamed, scan_map};
use viewscreen_markers::{MarkerId, Picture, PieceSizes};

use crate::{looks, settings};

#[derive(Args)]
pub(super) struct TeachArgs {
    /// A picture of the discs, lying flat and apart
    #[arg(required_unless_present_any = ["forget", "import", "export"])]
    picture: Option<PathBuf>,
    /// A disc's name, and any pixel on it. `scan` lists the pixels of those that it cannot name
    #[arg(value_name = "NAME=X,Y", value_parser = lesson, required_unless_present_any = ["forget", "import", "export"])]
    lessons: Vec<(String, [f32; 2])>,
    /// Forget this disc's look
    #[arg(long, value_name = "NAME", conflicts_with = "picture")]
    forget: Vec<String>,
    /// Take the looks that you lack from a friend's file
    #[arg(long, value_name = "FILE", conflicts_with = "picture")]
    import: Option<PathBuf>,
    /// Write every look to a new file
    #[arg(long, value_name = "FILE", conflicts_with = "picture")]
    export: Option<PathBuf>,
    /// Write one JSON object
    #[arg(long)]
    json: bool,
}

fn lesson(text: &str) -> Result<(String, [f32; 2]), &'static str> {
    let parsed = || {
        let (name, pixel) = text.rsplit_once('=')?;
        let (x, y) = pixel.split_once(',')?;
        Some((name.trim().to_owned(), [x.trim().parse().ok()?, y.trim().parse().ok()?]))
    };
    parsed().ok_or("give a name and a pixel, such as Risa=812,233")
}

/// Nothing is changed unless every name and pixel is sound.
pub(super) fn run(args: &TeachArgs) -> Result<()> {
    let (catalogue, folder) = (super::installed_packs(&[])?, settings::data_folder());
    let forgotten: Vec<_> = args.forget.iter().map(|name| id_of(name, &catalogue)).collect::<Result<_>>()?;
    let friend = args.import.as_deref().map(looks::read).transpose()?;
    let mut taught = Vec::new();
    if let Some(path) = &args.picture {
        let picture =
            Picture::open_in_colour(path).map_err(|error| anyhow!("{}: {error}", path.display()))?;
        let table = scan_map(&picture, &PieceSizes::default(), &Faces::default());
        for (name, pixel @ [x, y]) in &args.lessons {
            let (id, disc) = (id_of(name, &catalogue)?, unnamed_at(&table, *pixel));
            let disc =
                disc.with_context(|| format!("no disc without a marker is seen at {x},{y}, for {name}"))?;
            let is_repeated =
                taught.iter().any(|(other, portrait)| *other == id || *portrait == disc.portrait);
            ensure!(!is_repeated, "{name}, or the disc at {x},{y}, is given twice");
            taught.push((id, disc.portrait.clone()));
        }
    }
    let count = taught.len();
    let album = match count + forgotten.len() > 0 || friend.is_some() {
        true => looks::change(&folder, |album| {
            forgotten.into_iter().for_each(|id| album.forget(Subject::Disc(id)));
            friend.into_iter().for_each(|friend| _ = album.borrow_from(friend));
            album.teach(taught.into_iter().map(|(id, portrait)| (Subject::Disc(id), portrait)));
        })?,
        false => looks::installed(&folder)?,
    };
    args.export.iter().try_for_each(|path| looks::export(&album, path))?;
    let known = catalogue.discs().filter(|disc| disc.marker.is_some_and(|id| album.knows(MarkerId(id))));
    let known = Vec::from_iter(known.map(|disc| disc.name.as_str()));
    let line = match args.json {
        true => json!({"taught": count, "known": known}).to_string(),
        false => format!("Looks taught now: {count}. Known in all: {}.", known.len()),
    };
    Ok(writeln!(io::stdout(), "{line}")?)
}

fn id_of(name: &str, catalogue: &Catalogue) -> Result<MarkerId> {
    let disc = catalogue.find_disc(name).with_context(|| {
        let nearest = viewscreen_search::complete(name, catalogue.discs(), |disc| disc.name.as_str());
        let hint = nearest.first().map(|disc| format!(". Did you mean {}?", disc.name));
        format!("no disc is called {name:?}{}", hint.unwrap_or_default())
    })?;
    disc.marker.map(MarkerId).with_context(|| format!("{} has no id. Give it one in a pack", disc.name))
}

fn unnamed_at(table: &Table, pixel: [f32; 2]) -> Option<&Unnamed> {
    let [x, y] = table.mapping?.to_mm(pixel)?;
    let radius_mm = PieceSizes::default().disc_diameter_mm / 2.0;
    table.unnamed.iter().find(|disc| (disc.mm[0] - x).hypot(disc.mm[1] - y) < radius_mm)
}
