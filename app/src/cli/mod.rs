//! The command line. Exit 0: done; 1: bad input or a damaged game; 2: bad usage.

mod audit;
mod cameras;
mod print;
mod rule;
mod selfplay;
mod verify;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, Parser, Subcommand};
use viewscreen_markers::capture;

/// A table companion for Star Trek: Ascendancy. With no command, opens the window.
#[derive(Parser)]
#[command(name = "viewscreen", version, args_conflicts_with_subcommands = true)]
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
}

#[derive(Subcommand)]
enum Command {
    /// Write disc faces, stickers, Space Lanes or the test sheet as a PDF
    Print(print::PrintArgs),
    /// Play a case file's steps and explain each ruling
    Rule(rule::RuleArgs),
    /// Play legal games, Borg included, checking invariants
    Selfplay(selfplay::SelfplayArgs),
    /// Check a game file without changing its entries
    Verify(verify::VerifyArgs),
    /// Write a game's record as one HTML page
    Audit(audit::AuditArgs),
    /// List the cameras, and try each one
    Cameras,
    #[command(name = capture::CHILD_SUBCOMMAND, hide = true)]
    CaptureChild,
}

pub fn run() -> ExitCode {
    match dispatch(Cli::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("viewscreen: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn dispatch(cli: Cli) -> anyhow::Result<()> {
    let Some(command) = cli.command else { anyhow::bail!("the window is not built yet") };
    match command {
        Command::Print(args) => print::run(&args),
        Command::Rule(args) => rule::run(&args),
        Command::Selfplay(args) => selfplay::run(&args),
        Command::Verify(args) => verify::run(&args),
        Command::Audit(args) => audit::run(&args),
        Command::Cameras => cameras::run(),
        Command::CaptureChild => capture::run_child(),
    }
}
