//! Writes rendered tables with their truth: `cargo run -p viewscreen-markers --example render FOLDER COUNT`.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

use viewscreen_markers::render::{Camera, Layout, render};

fn main() -> Result<(), Box<dyn Error>> {
    let [folder, count] = &Vec::from_iter(env::args().skip(1))[..] else {
        return Err("usage: render FOLDER COUNT".into());
    };
    fs::create_dir_all(folder)?;
    for seed in 0..count.parse()? {
        let layout = Layout::random(seed, 24);
        let mut camera = Camera::random(seed, &layout);
        let quality = camera.jpeg_quality.take().unwrap_or(85);
        let rendered = render(&layout, &camera)?;
        let path = Path::new(folder).join(format!("table-{seed:03}"));
        fs::write(path.with_extension("jpg"), rendered.picture.to_jpeg(quality)?)?;
        fs::write(path.with_extension("json"), serde_json::to_string(&rendered.truth)?)?;
    }
    Ok(())
}
