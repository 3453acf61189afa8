//! The pictures that are timed.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde::Deserialize;
use viewscreen_markers::render::{Camera, Layout, render};
use viewscreen_markers::{MarkerId, Picture};

use crate::Result;

const DISCS: usize = 26;

pub(crate) struct Scene {
    pub(crate) path: PathBuf,
    pub(crate) height: usize,
    pub(crate) ids: BTreeSet<MarkerId>,
}

pub(crate) fn in_folder(folder: &Path) -> Result<Vec<Scene>> {
    #[derive(Deserialize)]
    struct Truth {
        discs: Vec<Disc>,
    }
    #[derive(Deserialize)]
    struct Disc {
        id: MarkerId,
    }
    let mut scenes = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.extension().is_some_and(|ending| ending == "jpg") {
            let truth: Truth = serde_json::from_slice(&fs::read(path.with_extension("json"))?)?;
            let ids = truth.discs.iter().map(|disc| disc.id).collect();
            scenes.push(Scene { height: Picture::open(&path)?.height(), ids, path });
        }
    }
    Ok(scenes)
}

pub(crate) fn rendered(folder: &Path) -> Result<Vec<Scene>> {
    let scene = |seed| {
        let layout = Layout::random(seed, DISCS);
        save(&layout, Camera::random(seed, &layout), folder.join(format!("{seed}.jpg")))
    };
    (500..512).map(scene).collect()
}

pub(crate) fn one_table_at(folder: &Path, resolutions: &[[u32; 2]]) -> Result<Vec<Scene>> {
    let layout = Layout::random(500, DISCS);
    let scene = |&resolution @ [_, height]: &[u32; 2]| {
        let camera = Camera { resolution, ..Camera::default() };
        save(&layout, camera.framing(&layout), folder.join(format!("{height}p.jpg")))
    };
    resolutions.iter().map(scene).collect()
}

fn save(layout: &Layout, mut camera: Camera, path: PathBuf) -> Result<Scene> {
    let quality = camera.jpeg_quality.take().unwrap_or(85);
    let rendered = render(layout, &camera)?;
    fs::write(&path, rendered.picture.to_jpeg(quality)?)?;
    let ids = rendered.truth.discs.iter().map(|disc| disc.id).collect();
    Ok(Scene { path, height: rendered.picture.height(), ids })
}

/// From each of two camera positions, a table with and without its last disc.
pub(crate) fn evening() -> Result<Vec<[Picture; 2]>> {
    let whole = Layout::random(500, DISCS);
    let mut less = whole.clone();
    less.discs.pop();
    let views = |roll_deg| {
        let camera = Camera { roll_deg, ..Camera::default() }.framing(&whole);
        Ok([render(&whole, &camera)?.picture, render(&less, &camera)?.picture])
    };
    [0.0, 3.0].into_iter().map(views).collect()
}

pub(crate) fn with_noise(picture: &Picture, seed: u64) -> Result<Picture> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let rgb =
        picture.rgb().iter().map(|level| level.saturating_add_signed(rng.random_range(-4..=4))).collect();
    Ok(Picture::from_rgb(picture.width(), picture.height(), rgb)?)
}
