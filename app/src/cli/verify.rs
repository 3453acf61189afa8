//! `viewscreen verify`: checks a game file without changing its entries.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use serde_json::json;
use viewscreen_host::card_game::CardSession;
use viewscreen_host::session::Session;
use viewscreen_host::store::{self, GameKind, Report};

#[derive(Args)]
pub(super) struct VerifyArgs {
    /// A .viewscreen file
    game: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Copy what is sound to a new game file
    #[arg(long, value_name = "FILE")]
    salvage: Option<PathBuf>,
}

pub(super) fn run(args: &VerifyArgs) -> anyhow::Result<()> {
    let Report { sound_entries, photos, head_hash, photo_hash, damage } = store::verify(&args.game)?;
    let mut out = std::io::stdout();
    match (&damage, args.json) {
        (None, true) => {
            let line = json!({ "entries": sound_entries, "intact": true, "photos": photos, "head": head_hash, "photo_head": photo_hash });
            writeln!(out, "{line}")?
        }
        (Some(damage), true) => {
            let (first, reason) = (damage.first_bad_entry, &damage.reason);
            let line = json!({ "entries": sound_entries, "intact": false, "first_bad_entry": first, "reason": reason });
            writeln!(out, "{line}")?
        }
        (None, false) => {
            writeln!(out, "Intact. Entries: {sound_entries}. Photos: {photos}. Last hash: {head_hash}")?
        }
        (Some(_), false) => {}
    }
    if let Some(copy) = &args.salvage {
        match store::kind_of(&args.game)? {
            GameKind::Ascendancy => drop(Session::salvage(&args.game, copy)?),
            GameKind::CardGame => drop(CardSession::salvage(&args.game, copy)?),
        }
        eprintln!("Copied what is sound to {}.", copy.display());
    }
    match damage {
        None => Ok(()),
        Some(damage) if sound_entries == 0 || args.salvage.is_some() => Err(damage.into()),
        Some(damage) => anyhow::bail!("{damage} Add --salvage FILE to copy what is sound to a new game."),
    }
}
