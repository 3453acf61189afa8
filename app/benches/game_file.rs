//! Opening a long game, jumping about in it, committing to it, and its size after six hours.
//!
//! `cargo bench -p viewscreen --bench game_file`. It fails if a target is missed.

use std::hint::black_box;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
// For its allocator.
use viewscreen as _;
use viewscreen_engine::{Bot, Entry, Game, PlayError, Stage};
use viewscreen_host::audit::Timeline;
use viewscreen_host::session::{Saving, Session, save_game};
use viewscreen_host::store::{Subject, Time, backups_of};

const ENTRIES: usize = 10_000;
const OPENINGS: usize = 7;
const SECONDS_PER_ENTRY: i64 = 5;
const ENTRIES_PER_PHOTO: i64 = 2;
/// The most that the tests allow a photo of a 36-inch mat.
const PHOTO_BYTES: usize = 150_000;

fn main() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let (mut bot, mut game) = new_game()?;
    while game.entries().len() < ENTRIES {
        play_on(&mut bot, &mut game)?;
    }
    let short = time_opening(folder.path(), &game)?;
    let long = time_opening(folder.path(), &ten_times(&game)?)?;
    let ratio = long.as_secs_f64() / short.as_secs_f64();
    println!("ten times the entries take {ratio:.1} times as long (target: at most 12)");
    let jump = time_jumps(&game);
    println!("the audit's timeline of {ENTRIES} entries: {:.1?}", timed(|| Timeline::of(&game)).0);
    let megabytes = six_hours(&folder.path().join("night.viewscreen"))?;

    ensure!(short < Duration::from_millis(200), "opening took 200 ms or more");
    ensure!(ratio <= 12.0, "opening does not scale");
    ensure!(jump < Duration::from_millis(16), "a jump took 16 ms or more");
    ensure!(megabytes < 40.0, "six hours took 40 MB or more besides their photos");
    Ok(())
}

/// The result is dropped outside the timing.
fn timed<T>(act: impl FnOnce() -> T) -> (Duration, T) {
    let start = Instant::now();
    let result = black_box(act());
    (start.elapsed(), result)
}

fn median_and_worst(mut times: Vec<Duration>) -> (Duration, Duration) {
    times.sort();
    (times[times.len() / 2], times[times.len() - 1])
}

fn new_game() -> Result<(Bot, Game)> {
    let mut bot = Bot::new(1);
    let game = Game::new(bot.new_game_of(4))?;
    Ok((bot, game))
}

/// Adds one whole action. A game that has ended is rewound and played afresh.
fn play_on(bot: &mut Bot, game: &mut Game) -> Result<(), PlayError> {
    if game.state().stage() == Stage::Over || bot.step(game).is_err() { game.rewind(0) } else { Ok(()) }
}

fn ten_times(game: &Game) -> Result<Game> {
    let again = || std::iter::once(Entry::Rewind(0)).chain(game.entries().iter().skip(1).cloned());
    Ok(Game::from_entries(game.entries().iter().cloned().chain((1..10).flat_map(|_| again())))?)
}

fn time_opening(folder: &Path, game: &Game) -> Result<Duration> {
    let path = folder.join(format!("{}.viewscreen", game.entries().len()));
    save_game(&path, game)?;
    let mut times: Vec<Duration> = Vec::new();
    for _ in 0..OPENINGS {
        let (time, session) = timed(|| Session::open(&path));
        ensure!(session?.game().entries().len() == game.entries().len());
        times.push(time);
    }
    let ((median, worst), size) = (median_and_worst(times), megabytes(&path)?);
    println!("open {} entries ({size:.1} MB): median {median:.1?}, worst {worst:.1?}", game.entries().len());
    Ok(median)
}

/// Everything that the audit needs to show an entry. Each is timed twice, in case the first was interrupted.
fn time_jumps(game: &Game) -> Duration {
    let jump = |entry: usize| timed(|| (game.state_after(entry), game.headline(entry), game.lines(entry))).0;
    let (median, worst) =
        median_and_worst((0..game.entries().len()).map(|it| jump(it).min(jump(it))).collect());
    println!("jump to each entry: median {median:.2?}, worst {worst:.2?} (target: under 16 ms)");
    worst
}

/// Gives the megabytes besides the photos themselves.
fn six_hours(path: &Path) -> Result<f64> {
    let (mut bot, game) = new_game()?;
    let (mut session, mut commits) = (Session::create(path, game)?, Vec::new());
    let jpeg: Vec<u8> = [0xff, 0xd8].into_iter().chain(std::iter::repeat_n(0x55, PHOTO_BYTES)).collect();
    for entry in 0..6 * 3600 / SECONDS_PER_ENTRY {
        let (whole, rules) = timed(|| session.edit(|game| Ok(timed(|| play_on(&mut bot, game)).0)));
        commits.push(whole.saturating_sub(rules?));
        if entry % ENTRIES_PER_PHOTO == 0 {
            session.add_photo_of(
                Subject::PlayingArea,
                Time(entry * SECONDS_PER_ENTRY * 1000),
                jpeg.clone(),
            )?;
        }
        ensure!(session.saving() == &Saving::Saved, "{:?}", session.notice());
    }
    let (median, worst) = median_and_worst(commits);
    println!("commit an entry: median {median:.1?}, worst {worst:.1?} with a backup");
    let backups = backups_of(path).iter().map(|backup| megabytes(&backup.path)).sum::<Result<f64>>()?;
    let (file, entries, photos) = (megabytes(path)?, session.times().len(), session.photos().len());
    println!(
        "six hours, {entries} entries, {photos} photos kept: {file:.1} MB and {backups:.1} MB of backups"
    );
    ensure!(photos as i64 == 6 * 3600 / SECONDS_PER_ENTRY / ENTRIES_PER_PHOTO, "a photo was dropped");
    Ok(file + backups - (photos * PHOTO_BYTES) as f64 / 1e6)
}

fn megabytes(path: &Path) -> Result<f64> {
    Ok(path.metadata()?.len() as f64 / 1e6)
}
