//! The tables, the format's version, and how a connection is set up.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::time::Duration;

use rusqlite::{Connection, OpenFlags};

use super::error::At;
use super::{GameKind, StoreError, seal};

/// Raised whenever a file may hold something that an earlier release cannot read.
pub const FORMAT_VERSION: u32 = 2;

const SQLITE_MAGIC: &[u8] = b"SQLite format 3\0";
/// Long enough for another window to finish reading the longest game.
const PATIENCE: Duration = Duration::from_secs(2);

const TABLES: &str = "
    CREATE TABLE entries (seq INTEGER PRIMARY KEY, body TEXT NOT NULL, hash TEXT NOT NULL, time_ms INTEGER);
    CREATE TABLE head (count INTEGER NOT NULL, hash TEXT NOT NULL);
    CREATE TABLE photos (
        id INTEGER PRIMARY KEY, seq INTEGER NOT NULL, time_ms INTEGER NOT NULL,
        subject TEXT NOT NULL, hash TEXT NOT NULL, jpeg BLOB NOT NULL
    );
    INSERT INTO head VALUES (0, lower(hex(zeroblob(32))));";

pub(super) fn check_header(path: &Path, wanted: GameKind) -> Result<(), StoreError> {
    match kind_of(path)? {
        kind if kind == wanted => Ok(()),
        kind => Err(StoreError::OtherGame { path: path.to_owned(), kind }),
    }
}

/// Which game a file holds. It reads the header by hand, so that SQLite never touches a file that is not ours to change.
pub fn kind_of(path: &Path) -> Result<GameKind, StoreError> {
    let not_a_game = || StoreError::NotAGame(path.to_owned());
    if !path.metadata().at(path)?.is_file() {
        return Err(not_a_game());
    }
    let mut header: [u8; 72] = [0; 72];
    File::open(path).at(path)?.read_exact(&mut header).map_err(|_| not_a_game())?;
    let kind = GameKind::ALL.into_iter().find(|kind| header.ends_with(&kind.application_id()));
    let kind = kind.filter(|_| header.starts_with(SQLITE_MAGIC)).ok_or_else(not_a_game)?;
    match u32::from_be_bytes([header[60], header[61], header[62], header[63]]) {
        0 => Err(not_a_game()),
        1..=FORMAT_VERSION => Ok(kind),
        version => Err(StoreError::Newer { path: path.to_owned(), version }),
    }
}

/// Asks for write access even to read, since a commit cut short has to be rolled back first.
pub(super) fn connect(path: &Path) -> Result<Connection, StoreError> {
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    // An absolute path cannot be taken for a `file:` URI.
    let db = Connection::open_with_flags(std::path::absolute(path).at(path)?, flags).at(path)?;
    db.busy_timeout(PATIENCE).at(path)?;
    Ok(db)
}

/// The default rollback journal leaves every commit in the one file, which can be copied as it is.
pub(super) fn make_durable(db: &Connection) -> rusqlite::Result<()> {
    db.execute_batch("PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON;")
}

/// For a file that is renamed into place only once it is whole, and so needs no journal.
pub(super) fn create_tables(db: &Connection, kind: GameKind) -> rusqlite::Result<()> {
    db.execute_batch("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;")?;
    db.pragma_update(None, "application_id", i32::from_be_bytes(kind.application_id()))?;
    db.pragma_update(None, "user_version", FORMAT_VERSION)?;
    db.execute_batch(TABLES)?;
    seal::begin(db)
}

pub(super) fn version(db: &Connection) -> rusqlite::Result<u32> {
    db.pragma_query_value(None, "user_version", |row| row.get(0))
}

/// Brings an older file to the present format, within the transaction that first adds to it.
pub(super) fn upgrade(db: &Connection) -> rusqlite::Result<()> {
    if !seal::is_due(db)? {
        seal::begin(db)?;
    }
    if version(db)? < FORMAT_VERSION {
        db.pragma_update(None, "user_version", FORMAT_VERSION)
    } else {
        Ok(())
    }
}

/// A view or a trigger could make a query run for ever, or a commit do something else.
pub(super) fn has_only_tables(db: &Connection) -> rusqlite::Result<bool> {
    let odd = "SELECT 1 FROM sqlite_schema
        WHERE sql NOT LIKE 'CREATE TABLE%' AND sql NOT LIKE 'CREATE INDEX%'";
    Ok(!db.prepare(odd)?.exists([])?)
}
