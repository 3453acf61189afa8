//! The real window's peak memory with 4K frames, eight phones and a computer rival, and its CPU time while it has nothing to do.
//!
//! `cargo bench -p viewscreen --bench memory`. It needs a display, and Linux's `/proc`.

#[expect(dead_code, clippy::unwrap_used, clippy::panic, reason = "it is the tests', which use the rest")]
#[path = "../../tests/phones/phone.rs"]
mod phone;
#[expect(dead_code, clippy::unwrap_used, reason = "it is the tests', which use the rest")]
#[path = "../../tests/phones/rig.rs"]
mod rig;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::thread::sleep;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde_json::json;
use viewscreen_engine::{Change, Game, Silent, Skill};
use viewscreen_host::demo;
use viewscreen_host::session::{Session, save_game};
use viewscreen_markers::render::{Camera, render};

/// A minute's worth.
const FRAMES: usize = 300;
/// How many of them differ, in their noise and in a disc that comes and goes.
const TAKES: usize = 4;
const PHONES: usize = 8;
const MOST_MEGABYTES: u64 = 400;
const LOOKS: usize = 6;
const BETWEEN_LOOKS: Duration = Duration::from_secs(10);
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
    let (mut game, path) = (demo::game()?, folder.path().join("demo.viewscreen"));
    let (calm, mut config) = (folder.path().join("calm.viewscreen"), game.state().config().clone());
    save_game(&calm, &game)?;
    config.computers.insert(game.state().acting_player(), Skill::Hard);
    game.correct(vec![Change::Configured(Box::new(config))], "", &mut Silent)?;
    let frames = film(&game, folder.path())?;
    // The window takes up an invitation that stands for its game.
    let table = rig::Table::of(Session::create(&path, game)?, Some(folder.path()));
    let phones = Vec::from_iter((0..PHONES).map(|_| table.guest()));
    phones.iter().for_each(|phone| _ = phone.post("/seat", &json!({ "seat": null })));
    drop(table);

    let mut watching = Running::start(folder.path(), &[&path, Path::new("--source"), &frames])?;
    let mut course = Vec::new();
    for _ in 0..LOOKS {
        watching.leave_for(BETWEEN_LOOKS)?;
        ensure!(phones.iter().all(|phone| phone.screen("map")["revision"].is_u64()), "a phone has no screen");
        course.push(watching.megabytes("VmRSS:")?);
    }
    let megabytes = watching.megabytes("VmHWM:")?;
    drop(watching);
    ensure!(!Session::read(&path)?.photos().is_empty(), "the window kept no photo, so it saw no table");
    println!(
        "peak resident memory: {megabytes} MB (target: under {MOST_MEGABYTES}); every {BETWEEN_LOOKS:?}: {course:?}"
    );

    let mut idle = Running::start(folder.path(), &[&calm])?;
    idle.leave_for(SETTLING)?;
    let before = idle.cpu_time()?;
    idle.leave_for(IDLING)?;
    println!("CPU time in {IDLING:?} with no camera and no input: {:?}", idle.cpu_time()? - before);

    ensure!(megabytes < MOST_MEGABYTES, "the window took too much memory");
    Ok(())
}

/// Writes frames of the game's table, which changes every five seconds, and gives their folder.
fn film(game: &Game, folder: &Path) -> Result<PathBuf> {
    let frames = folder.join("frames");
    fs::create_dir(&frames)?;
    let table = demo::scenery(game.state(), &game.state().layout());
    let take = |take: usize| {
        let camera =
            Camera { resolution: [3840, 2160], seed: take as u64, ..Camera::default() }.framing(&table);
        let mut table = table.clone();
        table.discs.truncate(table.discs.len() - take / 2);
        anyhow::Ok(render(&table, &camera)?.picture.to_jpeg(85)?)
    };
    let takes = (0..TAKES).map(take).collect::<Result<Vec<_>>>()?;
    for frame in 0..FRAMES {
        fs::write(frames.join(format!("{frame:03}.jpg")), &takes[frame / 25 % 2 * 2 + frame % 2])?;
    }
    Ok(frames)
}

struct Running(Child);

impl Running {
    fn start(data_folder: &Path, arguments: &[&Path]) -> Result<Self> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_viewscreen"));
        Ok(Self(command.args(arguments).env("VIEWSCREEN_DATA", data_folder).spawn()?))
    }

    fn leave_for(&mut self, time: Duration) -> Result<()> {
        sleep(time);
        ensure!(self.0.try_wait()?.is_none(), "the window closed by itself; is there a display?");
        Ok(())
    }

    fn read_proc(&self, file: &str) -> Result<String> {
        Ok(fs::read_to_string(format!("/proc/{}/{file}", self.0.id()))?)
    }

    fn megabytes(&self, field: &str) -> Result<u64> {
        let status = self.read_proc("status")?;
        let line = status.lines().find_map(|line| line.strip_prefix(field)).context("no such field")?;
        Ok(line.trim_end_matches("kB").trim().parse::<u64>()? * 1024 / 1_000_000)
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
