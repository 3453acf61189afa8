//! `viewscreen ask`: the rules, terms and cards that answer a question.

use std::io::Write;

use clap::Args;
use serde_json::json;
use viewscreen_search::Reference;

/// More than this would push the best answer off a terminal.
const MOST_PRINTED: usize = 3;

#[derive(Args)]
#[command(after_help = "Example:\n  viewscreen ask \"can I retreat into warp?\"")]
pub(super) struct AskArgs {
    /// A question in your own words, a rule's number, or a card's or disc's name
    #[arg(required = true)]
    question: Vec<String>,
    /// Print every answer, as one line of JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &AskArgs) -> anyhow::Result<()> {
    let reference = Reference::new(&*super::installed_packs(&[])?);
    let answers = reference.ask(&args.question.join(" "), &[]);
    let mut out = std::io::stdout().lock();
    if args.json {
        return Ok(writeln!(out, "{}", json!({ "answers": answers }))?);
    }
    if answers.is_empty() {
        writeln!(out, "Nothing in the rules, cards or discs fits that. Try other words.")?;
    }
    for (place, answer) in answers.iter().take(MOST_PRINTED).enumerate() {
        writeln!(out, "{}{} ({})", if place > 0 { "\n" } else { "" }, answer.title, answer.about)?;
        for line in [&answer.text, &answer.doubt].into_iter().filter(|it| !it.is_empty()) {
            writeln!(out, "  {line}")?;
        }
        for reading in answer.official_readings(None) {
            writeln!(out, "  In the official rulebook: {reading}.")?;
        }
    }
    Ok(())
}
