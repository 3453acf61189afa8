//! `viewscreen audit`: a game's record as one HTML page.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::ensure;
use clap::Args;
use viewscreen_host::audit::{self, Scope};
use viewscreen_host::card_game::{self, CardSession};
use viewscreen_host::session::Session;
use viewscreen_host::store::{self, GameKind};

use crate::export::Export;

#[derive(Args)]
pub(super) struct AuditArgs {
    /// A .viewscreen file
    game: PathBuf,
    /// The page to write
    #[arg(short, long, value_name = "FILE.html")]
    output: PathBuf,
    /// Only the dispute over this entry, counted from 1
    #[arg(long, value_name = "N")]
    entry: Option<NonZeroUsize>,
    /// Leave the photos out
    #[arg(long)]
    no_photos: bool,
}

pub(super) fn run(args: &AuditArgs) -> anyhow::Result<()> {
    let scope = args.entry.map_or(Scope::Game, |entry| Scope::Dispute(entry.get() - 1));
    let (entries, page) = match store::kind_of(&args.game)? {
        GameKind::Ascendancy => {
            let session = Session::read(&args.game)?;
            (session.times().len(), audit::page(&session, scope, !args.no_photos))
        }
        GameKind::CardGame => {
            let session = CardSession::read(&args.game)?;
            (session.times().len(), card_game::page(&session, scope))
        }
    };
    if let Some(entry) = args.entry {
        ensure!(entry.get() <= entries, "There is no entry {entry}: the game's last is {entries}.");
    }
    Ok(Export::Page.write(&args.output, page.as_bytes())?)
}
