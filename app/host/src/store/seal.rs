//! The chain over a game's photos, which shows one that has been removed, added or relabelled.

use rusqlite::{Connection, OptionalExtension, Row, params};

use super::{PhotoId, schema};

const FIRST_SEALED_FORMAT: u32 = 2;
const LABELS: &str = "SELECT id, seq, time_ms, subject, hash FROM photos";

#[derive(Debug, PartialEq)]
struct Seal {
    count: i64,
    hash: String,
}

impl Seal {
    fn recorded(db: &Connection) -> rusqlite::Result<Self> {
        db.query_row("SELECT count, hash FROM photo_head", [], |row| {
            Ok(Self { count: row.get(0)?, hash: row.get(1)? })
        })
    }

    fn of_photos(db: &Connection) -> rusqlite::Result<Self> {
        let mut seal = Self { count: 0, hash: "0".repeat(64) };
        let mut query = db.prepare(&format!("{LABELS} ORDER BY id"))?;
        let mut rows = query.query([])?;
        while let Some(row) = rows.next()? {
            seal = seal.after(row)?;
        }
        Ok(seal)
    }

    fn after(&self, photo: &Row<'_>) -> rusqlite::Result<Self> {
        let mut hasher = blake3::Hasher::new();
        hasher.update(self.hash.as_bytes());
        for number in 0..3 {
            hasher.update(&photo.get::<_, i64>(number)?.to_le_bytes());
        }
        for text in 3..5 {
            hasher.update(photo.get::<_, String>(text)?.as_bytes());
        }
        Ok(Self { count: self.count.saturating_add(1), hash: hasher.finalize().to_string() })
    }
}

/// Whether the file ought to have a seal. Lowering its format does not get rid of one.
pub(super) fn is_due(db: &Connection) -> rusqlite::Result<bool> {
    Ok(schema::version(db)? >= FIRST_SEALED_FORMAT || db.table_exists(None, "photo_head")?)
}

/// Seals the photos that the file holds now.
pub(super) fn begin(db: &Connection) -> rusqlite::Result<()> {
    let Seal { count, hash } = Seal::of_photos(db)?;
    db.execute("CREATE TABLE photo_head (count INTEGER NOT NULL, hash TEXT NOT NULL)", [])?;
    db.execute("INSERT INTO photo_head VALUES (?, ?)", params![count, hash]).map(drop)
}

/// Goes on from the recorded seal, so that a new photo never covers up what was done to an older one.
pub(super) fn extend(db: &Connection, added: PhotoId) -> rusqlite::Result<()> {
    let recorded = Seal::recorded(db)?;
    let Seal { count, hash } =
        db.query_row(&format!("{LABELS} WHERE id = ?"), [added.0], |it| recorded.after(it))?;
    db.execute("UPDATE photo_head SET count = ?, hash = ?", params![count, hash]).map(drop)
}

/// The hash that vouches for every photo. None in a file of format 1.
pub(super) fn hash(db: &Connection) -> Option<String> {
    Seal::recorded(db).ok().map(|seal| seal.hash)
}

/// What is wrong with the photos, if anything.
pub(super) fn fault(db: &Connection) -> rusqlite::Result<Option<String>> {
    if !is_due(db)? {
        return Ok(None);
    }
    let recorded = if db.table_exists(None, "photo_head")? { Seal::recorded(db).optional()? } else { None };
    let Some(recorded) = recorded else { return Ok(Some("its count of photos is missing".to_owned())) };
    let found = Seal::of_photos(db)?;
    Ok(if recorded.count != found.count {
        Some(format!("its count of photos should be {}, and is {}", recorded.count, found.count))
    } else {
        (recorded != found).then(|| "a photo has been relabelled or replaced".to_owned())
    })
}
