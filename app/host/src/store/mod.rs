//! The game file: one SQLite database of hash-chained entries, with photos beside them.
//!
//! docs/game-file.md describes the format.

mod backups;
mod chain;
mod error;
mod file;
mod lock;
mod paths;
mod photos;
mod read;
mod record;
mod schema;
mod seal;

pub(crate) use backups::back_up;
pub use backups::{Backup, backups_of};
pub use chain::{Time, Timed};
pub use error::{Damage, StoreError};
pub(crate) use file::GameFile;
pub(crate) use lock::Lock;
pub use paths::{EXTENSION, fresh_path};
pub use photos::{Photo, PhotoId, Subject};
pub use read::{Report, verify};
pub use record::{GameKind, Record};
pub use schema::{FORMAT_VERSION, kind_of};
