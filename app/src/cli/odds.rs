//! `viewscreen odds`: the odds of a case's last step.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, bail};
use clap::Args;
use serde_json::{Map, Value, json};
use viewscreen_engine::{Contest, Odds, Refusal, Verdict};

use crate::typed_file;

#[derive(Args)]
#[command(after_help = "Example:\n  viewscreen odds battle.toml")]
pub(super) struct OddsArgs {
    /// A case file whose last step is a battle, an Invasion, Hegemony or a move into a Hazard
    case: PathBuf,
    /// Print the odds as one line of JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &OddsArgs) -> anyhow::Result<()> {
    let file = args.case.display();
    let (outcome, order) = typed_file::case(&args.case)?
        .run_up_to_last()
        .map_err(|error| typed_file::mistake(&args.case, &error))?;
    let Some(order) = order else {
        match (outcome.refused, outcome.waiting) {
            (Some(refusal), _) => bail!("{file}: a step before the last is refused: {refusal}"),
            (_, Some(question)) => bail!("{file}: a step before the last is waiting: {question}"),
            _ => bail!("{file}: the case has no steps"),
        }
    };
    let state = outcome.game.state();
    let refusal = match state.judge(&order) {
        Verdict::Illegal(refusal) => Some(refusal),
        _ => None,
    };
    let odds = outcome.odds(&order).map_err(|error| typed_file::mistake(&args.case, &error))?;
    let odds = odds.with_context(|| match &refusal {
        Some(refusal) => format!("{file}: the last step has no odds: {refusal}"),
        None => {
            format!("{file}: the last step is not a battle, an Invasion, Hegemony or a move into a Hazard")
        }
    })?;
    let mut out = std::io::stdout().lock();
    if args.json {
        return Ok(writeln!(out, "{}", to_json(&odds, refusal.as_ref()))?);
    }
    writeln!(out, "{}", order.label(state))?;
    if let Some(refusal) = refusal {
        writeln!(out, "The rules refuse this step: {refusal}")?;
    }
    write_report(&mut out, &odds)?;
    if let Some(allied) = odds.with_allies.as_ref().filter(|it| it.assumptions != odds.assumptions) {
        writeln!(out, "\nWith Allies, for another Command")?;
        write_report(&mut out, allied)?;
    }
    Ok(())
}

fn to_json(odds: &Odds, refusal: Option<&Refusal>) -> Value {
    let endings: Map<String, Value> =
        odds.endings.iter().map(|it| (it.key.to_owned(), it.chance.into())).collect();
    json!({
        "attacker": odds.attacker,
        "defender": odds.defender,
        "both": odds.both,
        "neither": odds.neither,
        "endings": endings,
        "attacker_losses": odds.attacker_losses,
        "defender_losses": odds.defender_losses,
        "margin": odds.margin,
        "assumptions": odds.assumptions,
        "left_out": odds.left_out,
        "with_allies": odds.with_allies.as_deref().map(|it| to_json(it, None)),
        "refused": refusal,
    })
}

fn write_report(out: &mut impl Write, odds: &Odds) -> std::io::Result<()> {
    for ending in &odds.endings {
        writeln!(out, "  {:7.3}%  {}", 100.0 * ending.chance, ending.label)?;
    }
    let (own, theirs) = (odds.attacker_losses, odds.defender_losses);
    match odds.contest {
        Contest::SpaceBattle => {
            writeln!(out, "Expected losses: {own:.2} attacking Ships, {theirs:.2} defending.")?
        }
        Contest::Invasion => writeln!(out, "Expected losses: {own:.2} Ships, {theirs:.2} Structures.")?,
        _ if own > 0.0 => writeln!(out, "Expected losses: {own:.2} Ships.")?,
        _ => {}
    }
    match odds.margin {
        Some(margin) => writeln!(out, "Sampled: within {:.1} points, 19 times in 20.", 100.0 * margin)?,
        None => writeln!(out, "Exact.")?,
    }
    odds.assumptions.iter().try_for_each(|assumption| writeln!(out, "Assumed: {assumption}"))?;
    odds.left_out.iter().try_for_each(|effect| writeln!(out, "Left out: {effect}"))
}
