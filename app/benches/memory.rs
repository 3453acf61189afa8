//! The real window's peak memory while it follows 1080p frames, and its CPU time while it has nothing to do.
//!
//! `cargo bench -p viewscreen --bench memory`. It needs a display, and Linux's `/proc`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::thread::sleep;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use viewscreen_engine::Game;
use viewscreen_host::demo;
use viewscreen_host::session::{Session, save_game};
use viewscreen_markers::render::{Camera, render};

/// Twenty seconds' worth, and then the last one stays.
const FRAMES: u64 = 100;
const WATCHING: Duration = Duration::from_secs(30);
const SETTLING: Duration = Duration::from_secs(5);
const IDLING: Duration = Duration::from_secs(10);
/// `/proc` counts CPU time in these.
const TICK: Duration = Duration::from_millis(10);

fn main() -> Result<()> {
    if !cfg!(target_os = "linux") {
        println!("the window's memory is measured on Linux only");
        return Ok(());
    }
    let folder = tempfile::tempdir()?;
    let (game, path) = (demo::game()?, folder.path().join("demo.viewscreen"));
    save_game(&path, &game)?;
    let frames = film(&game, folder.path())?;

    let mut watching = Running::start(folder.path(), &[&path, Path::new("--source"), &frames])?;
    watching.leave_for(WATCHING)?;
    let megabytes = watching.peak_bytes()? / 1_000_000;
    drop(watching);
    ensure!(!Session::read(&path)?.photos().is_empty(), "the window kept no photo, so it saw no table");
    println!("peak resident memory with 1080p frames: {megabytes} MB (target: under 300)");

    let mut idle = Running::start(folder.path(), &[&path])?;
    idle.leave_for(SETTLING)?;
    let before = idle.cpu_time()?;
    idle.leave_for(IDLING)?;
    println!("CPU time in {IDLING:?} with no camera and no input: {:?}", idle.cpu_time()? - before);

    ensure!(megabytes < 300, "the window took 300 MB or more");
    Ok(())
}

/// Writes frames of the game's table that differ in their noise, and gives their folder.
fn film(game: &Game, folder: &Path) -> Result<PathBuf> {
    let frames = folder.join("frames");
    fs::create_dir(&frames)?;
    let table = demo::scenery(game.state(), &game.state().layout());
    for seed in 0..FRAMES {
        let camera = Camera { resolution: [1920, 1080], seed, ..Camera::default() }.framing(&table);
        fs::write(frames.join(format!("{seed:03}.jpg")), render(&table, &camera)?.picture.to_jpeg(85)?)?;
    }
    Ok(frames)
}

struct Running(Child);

impl Running {
    fn start(data_folder: &Path, arguments: &[&Path]) -> Result<Self> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_viewscreen"));
        Ok(Self(command.args(arguments).env("XDG_DATA_HOME", data_folder).spawn()?))
    }

    fn leave_for(&mut self, time: Duration) -> Result<()> {
        sleep(time);
        ensure!(self.0.try_wait()?.is_none(), "the window closed by itself; is there a display?");
        Ok(())
    }

    fn read_proc(&self, file: &str) -> Result<String> {
        Ok(fs::read_to_string(format!("/proc/{}/{file}", self.0.id()))?)
    }

    fn peak_bytes(&self) -> Result<u64> {
        let status = self.read_proc("status")?;
        let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).context("no VmHWM")?;
        Ok(line.trim_end_matches("kB").trim().parse::<u64>()? * 1024)
    }

    /// User and system time are the 14th and 15th fields.
    fn cpu_time(&self) -> Result<Duration> {
        let stat = self.read_proc("stat")?;
        Ok(TICK * stat.split(' ').skip(13).take(2).map(str::parse::<u32>).sum::<Result<u32, _>>()?)
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}
