//! The camera's photos, each filed under the last entry made before it.

use rusqlite::{Connection, Row, params};

use super::{Time, seal};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PhotoId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    PlayingArea,
    Consoles,
}

impl Subject {
    fn key(self) -> &'static str {
        match self {
            Self::PlayingArea => "playing-area",
            Self::Consoles => "consoles",
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::PlayingArea => "Playing Area",
            Self::Consoles => "Consoles",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Photo {
    pub id: PhotoId,
    /// The last entry made before it, counted from 0.
    pub entry: usize,
    pub time: Time,
    pub subject: Subject,
    pub bytes: usize,
}

impl Photo {
    fn seq(&self) -> i64 {
        self.entry as i64 + 1
    }

    /// A photo that was stored in format 1 has no `subject` in its hash.
    fn hash(&self, subject: &str, jpeg: &[u8]) -> String {
        let mut hasher = blake3::Hasher::new();
        hasher.update(&self.seq().to_le_bytes()).update(&self.time.0.to_le_bytes());
        hasher.update(subject.as_bytes()).update(jpeg).finalize().to_string()
    }

    fn from_row(row: &Row<'_>) -> rusqlite::Result<Self> {
        let is_of_consoles = row.get::<_, String>(3)? == Subject::Consoles.key();
        Ok(Self {
            id: PhotoId(row.get(0)?),
            entry: row.get::<_, u32>(1)?.saturating_sub(1) as usize,
            time: Time(row.get(2)?),
            subject: if is_of_consoles { Subject::Consoles } else { Subject::PlayingArea },
            bytes: row.get::<_, u32>(4)? as usize,
        })
    }
}

/// Adds to `photos` in the order taken, as far as the table can be read.
pub(super) fn list(db: &Connection, photos: &mut Vec<Photo>) -> rusqlite::Result<()> {
    let mut query = db.prepare("SELECT id, seq, time_ms, subject, length(jpeg) FROM photos ORDER BY id")?;
    for photo in query.query_map([], Photo::from_row)? {
        let photo = photo?;
        // Damaged pages can lead round in a circle.
        if photos.last().is_some_and(|last| last.id >= photo.id) {
            return Err(rusqlite::Error::InvalidQuery);
        }
        photos.push(photo);
    }
    Ok(())
}

/// None if it is missing, or no longer what was stored.
pub(super) fn read(db: &Connection, photo: &Photo) -> Option<Vec<u8>> {
    let query = "SELECT hash, jpeg FROM photos WHERE id = ?";
    let (hash, jpeg): (String, Vec<u8>) =
        db.query_row(query, [photo.id.0], |row| Ok((row.get(0)?, row.get(1)?))).ok()?;
    [photo.subject.key(), ""].iter().any(|subject| hash == photo.hash(subject, &jpeg)).then_some(jpeg)
}

/// It may be there already: a commit that reported failure may have reached the disk after all.
pub(super) fn insert(db: &Connection, photo: &Photo, jpeg: &[u8]) -> rusqlite::Result<()> {
    let subject = photo.subject.key();
    let row = params![photo.id.0, photo.seq(), photo.time.0, subject, photo.hash(subject, jpeg), jpeg];
    match db.execute("INSERT OR IGNORE INTO photos VALUES (?, ?, ?, ?, ?, ?)", row)? {
        0 => Ok(()),
        _ => seal::extend(db, photo.id),
    }
}
