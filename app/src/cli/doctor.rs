//! `viewscreen doctor`: tries the cameras, graphics, data folder and network.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use serde_json::json;

use crate::doctor::{self, Finding};
use crate::export::Export;
use crate::{bug_log, settings, window};

#[derive(Args)]
pub(super) struct DoctorArgs {
    /// Save a report to send with a bug, as an HTML page
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Put a picture from each camera in the report
    #[arg(long, requires = "output")]
    frame: bool,
    /// Write one JSON object
    #[arg(long)]
    json: bool,
}

/// Trouble is what it is for, so finding some is no failure.
pub(super) fn run(args: &DoctorArgs) -> Result<()> {
    let folder = settings::data_folder();
    let mut findings = doctor::cameras(viewscreen_camera::list(), viewscreen_camera::open);
    findings.extend([
        Finding::new("Graphics", window::try_graphics()),
        doctor::data_folder(&folder),
        doctor::network(&viewscreen_phones::local_addresses()),
    ]);
    if args.json {
        writeln!(io::stdout(), "{}", json!({"version": bug_log::version(), "findings": findings}))?;
    } else {
        writeln!(io::stdout(), "{}", bug_log::version())?;
        for Finding { topic, ok, text, .. } in &findings {
            writeln!(io::stdout(), "{:8}{topic}: {text}", if *ok { "fine" } else { "TROUBLE" })?;
        }
    }
    if let Some(path) = &args.output {
        Export::Page.write(path, doctor::report(&findings, args.frame, &folder).as_bytes())?;
    }
    Ok(())
}
