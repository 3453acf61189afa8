//! Reading a game file, trusting it only as far as its chain holds.

use std::path::Path;

use rusqlite::{Connection, ErrorCode, Row};
use serde::de::DeserializeOwned;
use viewscreen_journal::Entry;
use viewscreen_markers::threads::as_they_come;

use super::chain::Head;
use super::error::At;
use super::{Damage, GameFile, GameKind, Photo, Record, StoreError, Time, photos, schema, seal};

const CHANGED: &str = "that entry does not match its hash";
/// Entries are handed to another core so many at a time.
const BATCH: usize = 128;

/// What is sound in a file, and what is not.
pub(crate) struct FileContents<G> {
    /// None if not even the first entry is sound.
    pub(crate) game: Option<G>,
    pub(crate) times: Vec<Time>,
    pub(crate) photos: Vec<Photo>,
    pub(crate) damage: Option<Damage>,
}

/// The outcome of checking a whole file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    pub sound_entries: usize,
    pub photos: usize,
    /// The hash of the last sound entry, which vouches for all before it.
    pub head_hash: String,
    /// The same for the photos. None in a file of format 1.
    pub photo_hash: Option<String>,
    pub damage: Option<Damage>,
}

/// Checks every entry, photo and page of a file.
pub fn verify(path: &Path) -> Result<Report, StoreError> {
    match schema::kind_of(path)? {
        GameKind::Ascendancy => verify_as::<viewscreen_engine::Game>(path),
        GameKind::CardGame => verify_as::<viewscreen_ccg::Game>(path),
    }
}

fn verify_as<G: Record>(path: &Path) -> Result<Report, StoreError> {
    let (file, FileContents { times, photos, damage, .. }) = GameFile::open::<G>(path)?;
    let bad_photo = || {
        let photo = photos.iter().find(|photo| file.photo(photo).is_none())?;
        Some(format!("the photo taken after entry {} does not match its hash", photo.entry + 1))
    };
    let bad_page = || match file.db.query_row("PRAGMA quick_check(1)", [], |row| row.get::<_, String>(0)) {
        Ok(finding) if finding == "ok" => None,
        _ => Some("SQLite finds fault with its pages".to_owned()),
    };
    let damage = damage.or_else(|| {
        let reason = bad_photo().or_else(bad_page)?;
        Some(Damage { path: path.to_owned(), sound_entries: times.len(), first_bad_entry: None, reason })
    });
    Ok(Report {
        sound_entries: times.len(),
        photos: photos.len(),
        head_hash: file.head.hash.to_string(),
        photo_hash: seal::hash(&file.db),
        damage,
    })
}

/// Why reading stopped.
enum FileFault {
    Chain(String),
    Sql(rusqlite::Error),
}

impl From<rusqlite::Error> for FileFault {
    fn from(error: rusqlite::Error) -> Self {
        Self::Sql(error)
    }
}

impl From<&str> for FileFault {
    fn from(reason: &str) -> Self {
        Self::Chain(reason.to_owned())
    }
}

impl FileFault {
    /// A busy or unplugged file is an error, but is not damaged.
    fn reason(self, path: &Path) -> Result<String, StoreError> {
        use ErrorCode::{CannotOpen, DatabaseBusy, ReadOnly, SystemIoFailure};
        match self {
            Self::Chain(reason) => Ok(reason),
            Self::Sql(error) => match error.sqlite_error_code() {
                Some(CannotOpen | DatabaseBusy | ReadOnly | SystemIoFailure) => Err(error).at(path),
                _ => Ok(format!("it cannot be read ({error})")),
            },
        }
    }
}

struct Chain<G: Record> {
    head: Head,
    entries: Vec<Entry<G::Step>>,
    times: Vec<Time>,
}

impl<G: Record> Chain<G> {
    fn follow(&mut self, db: &Connection) -> Result<(), FileFault> {
        let check = |link: Link| (link.entry(), link.time, link.after);
        let (listed, checked) = as_they_come(BATCH, |hand_over| list_links(db, hand_over), check);
        for (entry, time, head) in checked {
            self.entries.push(entry?);
            self.times.push(time);
            self.head = head;
        }
        listed
    }
}

/// An entry as it is stored, with the hashes that the file gives for it. Each can be checked by itself.
struct Link {
    before: Head,
    after: Head,
    time: Time,
    body: String,
}

impl Link {
    fn read(row: &Row<'_>, before: Head) -> Result<Self, FileFault> {
        let count = before.count + 1;
        if row.get::<_, i64>(0)? != count as i64 {
            return Err("that entry is missing".into());
        }
        let (body, time) = row.get(1).ok().zip(row.get(3).ok()).ok_or(CHANGED)?;
        let text = row.get_ref(2)?.as_str().map_err(|_| CHANGED)?;
        let after = blake3::Hash::from_hex(text).map(|hash| Head { count, hash });
        let after = after.ok().filter(|&it| is_hash(it, text)).ok_or(CHANGED)?;
        Ok(Self { before, after, time: Time(time), body })
    }

    fn entry<S: DeserializeOwned>(&self) -> Result<Entry<S>, FileFault> {
        if self.before.after(self.time, self.body.as_bytes()) != self.after {
            return Err(CHANGED.into());
        }
        serde_json::from_str(&self.body).map_err(|error| {
            FileFault::Chain(format!("that entry is not one that Viewscreen knows ({error})"))
        })
    }
}

/// Those before any fault are listed all the same.
fn list_links(db: &Connection, hand_over: &mut dyn FnMut(Link)) -> Result<(), FileFault> {
    let (recorded, mut head) = (recorded_head(db), Head::EMPTY);
    let mut query = db.prepare("SELECT seq, body, hash, time_ms FROM entries ORDER BY seq")?;
    let mut rows = query.query([])?;
    let end = recorded.as_ref().ok().and_then(|(_, hash)| blake3::Hash::from_hex(hash).ok());
    while let Some(row) = rows.next()? {
        if end == Some(head.hash) {
            return Err("that entry lies beyond the recorded end".into());
        }
        let link = Link::read(row, head)?;
        head = link.after;
        hand_over(link);
    }
    match recorded? {
        (count, _) if count > head.count as i64 => {
            Err(FileFault::Chain(format!("it should hold {count} entries, and the end is missing")))
        }
        (count, hash) if count == head.count as i64 && is_hash(head, &hash) => Ok(()),
        _ => Err("the recorded end does not match the last entry".into()),
    }
}

fn is_hash(head: Head, text: &str) -> bool {
    head.hash.to_hex().as_str() == text
}

pub(super) fn recorded_head(db: &Connection) -> rusqlite::Result<(i64, String)> {
    db.query_row("SELECT count, hash FROM head", [], |row| Ok((row.get(0)?, row.get(1)?)))
}

pub(super) fn read<G: Record>(db: &Connection, path: &Path) -> Result<(Head, FileContents<G>), StoreError> {
    let (mut chain, photos, mut fault, photo_fault) = read_tables::<G>(db);
    let game = match G::from_entries(std::mem::take(&mut chain.entries)) {
        Ok(game) => Some(game),
        Err(_) if chain.times.is_empty() => {
            fault.get_or_insert("it holds no entries".into());
            None
        }
        Err(sound) => {
            fault = Some("that entry does not follow from those before it".into());
            chain.times.truncate(sound);
            G::from_entries(read_tables::<G>(db).0.entries.into_iter().take(sound).collect()).ok()
        }
    };
    let sound_entries = chain.times.len();
    let first_bad_entry = fault.is_some().then_some(sound_entries + 1);
    let reason = fault.or(photo_fault).map(|fault| fault.reason(path)).transpose()?;
    let damage =
        reason.map(|reason| Damage { path: path.to_owned(), sound_entries, first_bad_entry, reason });
    Ok((chain.head, FileContents { game, times: chain.times, photos, damage }))
}

/// The entries and photos as of one moment, with what stopped the reading of each.
fn read_tables<G: Record>(db: &Connection) -> (Chain<G>, Vec<Photo>, Option<FileFault>, Option<FileFault>) {
    let mut chain = Chain { head: Head::EMPTY, entries: Vec::new(), times: Vec::new() };
    let mut photos: Vec<Photo> = Vec::new();
    let mut photo_fault: Option<FileFault> = None;
    let mut read = || -> Result<(), FileFault> {
        // Without `writable_schema`, SQLite refuses even the start of a file that was cut short.
        db.execute_batch("PRAGMA writable_schema = ON; PRAGMA cell_size_check = ON;")?;
        let _snapshot = db.unchecked_transaction()?;
        if !schema::has_only_tables(db)? {
            return Err("it holds a view or a trigger, which Viewscreen never makes".into());
        }
        let followed = chain.follow(db);
        photo_fault = match photos::list(db, &mut photos).and_then(|()| seal::fault(db)) {
            Ok(reason) => reason.map(FileFault::Chain),
            Err(error) => Some(FileFault::Sql(error)),
        };
        followed
    };
    let fault = read().err();
    (chain, photos, fault, photo_fault)
}
