//! `viewscreen ccg`: deck checks and rulings for the card game.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use clap::Subcommand;
use serde_json::json;
use viewscreen_ccg::{Case, DeckReport, Format};

use crate::{card_list, typed_file};

#[derive(Subcommand)]
pub(super) enum CcgCommand {
    /// Say what is wrong with a deck
    Deck {
        /// A deck file, as Lackey exports it as text
        deck: PathBuf,
        /// The `sets` folder of Lackey's plugin
        #[arg(long, value_name = "FOLDER")]
        cards: PathBuf,
        /// Use Open rules, not Modern
        #[arg(long)]
        open: bool,
        /// Write one JSON object
        #[arg(long)]
        json: bool,
    },
    /// Answer a case file's questions
    Rule {
        case: PathBuf,
        /// Write one JSON object
        #[arg(long)]
        json: bool,
    },
}

pub(super) fn run(command: &CcgCommand) -> Result<()> {
    let text = match command {
        CcgCommand::Deck { deck, cards, open, json } => {
            let format = if *open { Format::Open } else { Format::Modern };
            let report = card_list::deck(deck)?.check(&card_list::load(cards)?, format);
            if *json { serde_json::to_string(&report)? } else { in_words(&report, format) }
        }
        CcgCommand::Rule { case, json } => rule(case, *json)?,
    };
    Ok(writeln!(io::stdout(), "{text}")?)
}

fn in_words(report: &DeckReport, format: Format) -> String {
    let listed = [
        ("", report.problems.iter().map(ToString::to_string).collect()),
        ("Not in the list: ", report.unknown.clone()),
        ("Not checked: ", report.unchecked.clone()),
    ];
    let notes = listed
        .into_iter()
        .flat_map(|(lead, notes): (_, Vec<String>)| notes.into_iter().map(move |it| format!("  {lead}{it}")));
    Vec::from_iter([report.headline(format), report.counts.to_string()].into_iter().chain(notes)).join("\n")
}

fn rule(path: &Path, is_json: bool) -> Result<String> {
    let rulings = Case::parse(&typed_file::text(path)?).and_then(|case| case.rulings());
    let rulings = rulings.map_err(|mistake| anyhow!("{}: {mistake}", path.display()))?;
    if is_json {
        return Ok(json!({ "rulings": std::collections::BTreeMap::from_iter(rulings) }).to_string());
    }
    let told = rulings.iter().flat_map(|(name, ruling)| {
        let lines = ruling.lines.iter().map(|line| format!("  {} ({})", line.text, line.rule));
        [format!("{name}: {}", ruling.verdict)].into_iter().chain(lines)
    });
    Ok(Vec::from_iter(told).join("\n"))
}
