//! The command line. Exit 0: done; 1: bad input or a damaged game; 2: bad usage.

mod ask;
mod audit;
mod cameras;
mod ccg;
mod doctor;
mod odds;
mod print;
mod rule;
mod scan;
mod selfplay;
mod serve;
mod teach;
mod verify;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use clap::{Args, CommandFactory, Parser, Subcommand};
use viewscreen_engine::Catalogue;
use viewscreen_markers::vision::Album;
use viewscreen_phones::Listen;

use crate::packs::Packs;
use crate::{looks, settings, window};

const EXAMPLES: &str = "\
Examples:
  viewscreen --demo                        Try it with no camera and no discs
  viewscreen ask what does a colony cost   Look up a rule
  viewscreen print --test-sheet -o t.pdf   Find out whether your camera will do
  viewscreen scan table.jpg                Read the discs in a photo
  viewscreen rule dispute.toml             Ask what happens in a position
  viewscreen audit GAME -o record.html     Write a game's record as a page";

/// A table companion for Star Trek: Ascendancy. With no command, opens the window.
#[derive(Parser)]
#[command(name = "viewscreen", version, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
struct Cli {
    #[command(flatten)]
    window: WindowArgs,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Args)]
struct WindowArgs {
    /// A game to resume, or a case file to start from
    game: Option<PathBuf>,
    /// Show a game in progress on a rendered table
    #[arg(long, conflicts_with = "game")]
    demo: bool,
    /// A picture, or a folder of frames, in place of the camera
    #[arg(long, value_name = "PATH")]
    source: Option<PathBuf>,
    /// Where Invite phones listens, if not on the local network at port 8470
    #[arg(long, value_name = "ADDRESS:PORT")]
    listen: Option<Listen>,
}

#[derive(Subcommand)]
enum Command {
    /// Answer a question about the rules
    Ask(ask::AskArgs),
    /// Write disc faces, stickers, Space Lanes or the test sheet as a PDF
    Print(print::PrintArgs),
    /// Play a case file's steps and explain each ruling
    Rule(rule::RuleArgs),
    /// Give the odds of a case file's last step
    Odds(odds::OddsArgs),
    /// Play legal games, Borg included, checking invariants
    Selfplay(selfplay::SelfplayArgs),
    /// Check a game file without changing its entries
    Verify(verify::VerifyArgs),
    /// Write a game's record as one HTML page
    Audit(audit::AuditArgs),
    /// Read the discs and lanes in pictures, or from a camera
    Scan(scan::ScanArgs),
    /// Remember the looks of retail discs, so that they need no marker
    Teach(teach::TeachArgs),
    /// Host a game for phones, with no window
    Serve(serve::ServeArgs),
    /// Check decks and ask for rulings in the Star Trek Customizable Card Game
    #[command(subcommand)]
    Ccg(ccg::CcgCommand),
    /// List the cameras, and try each one
    Cameras,
    /// Try the cameras, graphics, data folder and network, and save a report for a bug
    Doctor(doctor::DoctorArgs),
    /// Print a shell's completion script
    Completions { shell: clap_complete::Shell },
    #[command(name = viewscreen_camera::CHILD_SUBCOMMAND, hide = true)]
    CaptureChild,
}

pub fn run() -> ExitCode {
    match dispatch(Cli::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        // Whoever reads our output, such as `head`, has had enough.
        Err(error)
            if error.downcast_ref::<io::Error>().is_some_and(|it| it.kind() == io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("viewscreen: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn dispatch(cli: Cli) -> anyhow::Result<()> {
    let Some(command) = cli.command else {
        let WindowArgs { game, demo, source, listen } = cli.window;
        #[cfg(windows)]
        crate::console::close_if_alone();
        return window::run(window::LaunchOptions { game, demo, source, listen, data_folder: None });
    };
    match command {
        Command::Ask(args) => ask::run(&args),
        Command::Print(args) => print::run(&args),
        Command::Rule(args) => rule::run(&args),
        Command::Odds(args) => odds::run(&args),
        Command::Selfplay(args) => selfplay::run(&args),
        Command::Verify(args) => verify::run(&args),
        Command::Audit(args) => audit::run(&args),
        Command::Scan(args) => scan::run(&args),
        Command::Teach(args) => teach::run(&args),
        Command::Serve(args) => serve::run(&args),
        Command::Ccg(command) => ccg::run(&command),
        Command::Cameras => cameras::run(),
        Command::Doctor(args) => doctor::run(&args),
        Command::Completions { shell } => print_completions(shell),
        Command::CaptureChild => viewscreen_camera::run_child(),
    }
}

/// The catalogue that a new game would have, with the packs that were `named` on top.
fn installed_packs(named: &[PathBuf]) -> anyhow::Result<Arc<Catalogue>> {
    let (packs, left_out) = Packs::installed_with(&settings::data_folder(), named);
    for (path, error) in left_out {
        if named.contains(&path) {
            return Err(error);
        }
        eprintln!("viewscreen: a pack was left out: {error:#}");
    }
    Ok(packs.catalogue)
}

/// Markers can still be read without them.
fn installed_looks() -> Album {
    looks::installed(&settings::data_folder())
        .inspect_err(|error| eprintln!("viewscreen: the taught looks were left out: {error:#}"))
        .unwrap_or_default()
}

fn print_completions(shell: clap_complete::Shell) -> anyhow::Result<()> {
    let mut script: Vec<u8> = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "viewscreen", &mut script);
    Ok(io::stdout().write_all(&script)?)
}
