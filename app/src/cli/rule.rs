//! `viewscreen rule`: plays a case's steps and explains each ruling.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use viewscreen_engine::{Cause, Change, LineKind, Origin, Outcome, Step};

use crate::typed_file;

#[derive(Args)]
#[command(after_help = "Example:\n  viewscreen rule dispute.toml")]
pub(super) struct RuleArgs {
    /// A case file: a position, some steps and their dice
    case: PathBuf,
    /// Print the outcome and the final position as one line of JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &RuleArgs) -> anyhow::Result<()> {
    let outcome =
        typed_file::case(&args.case)?.run().map_err(|error| typed_file::mistake(&args.case, &error))?;
    let mut out = std::io::stdout().lock();
    if args.json {
        return Ok(writeln!(out, "{}", serde_json::to_string(&outcome)?)?);
    }
    Ok(explain(&outcome, &mut out)?)
}

fn explain(outcome: &Outcome, out: &mut impl Write) -> std::io::Result<()> {
    let (game, state) = (&outcome.game, outcome.game.state());
    let steps: Vec<(usize, &Step)> = game.steps_in_effect().filter(|&(index, _)| index > 0).collect();
    for (index, step) in steps.into_iter().rev() {
        match step.cause {
            Cause::Order(_) => writeln!(out, "Legal. {}", game.headline(index))?,
            Cause::Correction { ref note } if note.is_empty() => {
                writeln!(out, "Play jumps to where the next step belongs.")?
            }
            _ => writeln!(out, "{}", game.headline(index))?,
        }
        for line in game.lines(index) {
            let indent = if line.kind == LineKind::Trace { "    " } else { "  " };
            let default = match step.facts.get(line.fact).map(|fact| &fact.change) {
                Some(Change::Answered { topic, origin: Origin::App, .. })
                    if outcome.defaulted.contains(topic) =>
                {
                    format!("; the default for `{topic}`")
                }
                _ => String::new(),
            };
            writeln!(out, "{indent}{} ({}{default})", line.text, line.rule)?;
        }
    }
    if let Some((order, refusal)) = outcome.refused_order.as_ref().zip(outcome.refused.as_ref()) {
        writeln!(out, "Illegal. {}: {}\n  {refusal}", state.side_name(order.by), order.label(state))?;
    }
    if let Some(waiting) = &outcome.waiting {
        writeln!(out, "Waiting. {waiting}\n  Add it to the case's `dice`, `draws` or `answers`.")?;
    }
    for (roller, faces) in &outcome.unused_dice {
        writeln!(out, "Unused dice of {roller}: {faces:?}")?;
    }
    if !outcome.defaulted.is_empty() {
        let topics: Vec<&str> = outcome.defaulted.iter().map(|topic| topic.as_str()).collect();
        writeln!(out, "Defaults taken, which `answers` can change: {}", topics.join(", "))?;
    }
    for topic in &outcome.unused_answers {
        writeln!(out, "Unused answer to {topic}")?;
    }
    if game.entries().len() == 1 && outcome.refused.is_none() {
        writeln!(out, "The position is sound, and the case has no steps.")?;
    }
    Ok(())
}
