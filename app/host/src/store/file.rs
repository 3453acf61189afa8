//! An open game file, and writing to it.

use std::fs::File;
use std::path::{Path, PathBuf};

use rusqlite::{Connection, TransactionBehavior, params};

use super::chain::Head;
use super::error::{At, GONE};
use super::paths::beside;
use super::read::{self, FileContents};
use super::{Photo, Record, StoreError, Timed, photos, schema};

#[derive(Debug)]
pub(crate) struct GameFile {
    path: PathBuf,
    pub(super) db: Connection,
    pub(super) head: Head,
}

impl GameFile {
    pub(crate) fn open<G: Record>(path: &Path) -> Result<(Self, FileContents<G>), StoreError> {
        schema::check_header(path, G::KIND)?;
        let db = schema::connect(path)?;
        let (head, contents) = read::read(&db, path)?;
        Ok((Self { path: path.to_owned(), db, head }, contents))
    }

    /// Writes a new file, which appears whole or not at all.
    pub(crate) fn create<G: Record>(
        path: &Path,
        record: &Timed<'_, G>,
        photos: impl Iterator<Item = (Photo, Vec<u8>)>,
    ) -> Result<Self, StoreError> {
        if path.symlink_metadata().is_ok() {
            return Err(StoreError::Exists(path.to_owned()));
        }
        let draft = beside(path, ".draft");
        let head =
            write_draft(&draft, path, record, photos).inspect_err(|_| _ = std::fs::remove_file(&draft))?;
        // A journal left by an earlier file of this name would be rolled back into this one.
        _ = std::fs::remove_file(beside(path, "-journal"));
        std::fs::rename(&draft, path).at(path)?;
        // Not every system can open a folder to flush it.
        _ = std::path::absolute(path).map(|it| it.parent().map(|folder| File::open(folder)?.sync_all()));
        Ok(Self { path: path.to_owned(), db: schema::connect(path)?, head })
    }

    pub(crate) fn make_folder_for(path: &Path) -> Result<(), StoreError> {
        path.parent().map_or(Ok(()), std::fs::create_dir_all).at(path)
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn hash_of_first(&self, entries: usize) -> Option<String> {
        (self.head.count == entries).then(|| self.head.hash.to_string())
    }

    pub(crate) fn photo(&self, photo: &Photo) -> Option<Vec<u8>> {
        photos::read(&self.db, photo)
    }

    pub(crate) fn photos(&self) -> Option<Vec<Photo>> {
        let mut found: Vec<Photo> = Vec::new();
        photos::list(&self.db, &mut found).ok().map(|()| found)
    }

    /// Whether another window has added entries since this one read them.
    pub(crate) fn has_moved_on(&self) -> bool {
        read::recorded_head(&self.db).is_ok_and(|(count, _)| count != self.head.count as i64)
    }

    /// Durably adds the entries that the file lacks, and photos, all or nothing.
    pub(crate) fn commit<G: Record>(
        &mut self,
        record: &Timed<'_, G>,
        added: &[(Photo, Vec<u8>)],
    ) -> Result<(), StoreError> {
        // A new connection writes to what is at the path now, not to a file since deleted or replaced.
        if !self.path.is_file() {
            return Err(StoreError::disk(&self.path, GONE));
        }
        schema::check_header(&self.path, G::KIND)?;
        let (path, mut db) = (&self.path, schema::connect(&self.path)?);
        schema::make_durable(&db).at(path)?;
        let change = db.transaction_with_behavior(TransactionBehavior::Immediate).at(path)?;
        let found = self.find_head(&change, record)?;
        schema::upgrade(&change).at(path)?;
        let head = append(&change, found, record).at(path)?;
        added.iter().try_for_each(|(photo, jpeg)| photos::insert(&change, photo, jpeg)).at(path)?;
        change.commit().at(path)?;
        (self.db, self.head) = (db, head);
        Ok(())
    }

    /// Where the file's chain ends. A commit that reported failure may have reached the disk after all.
    fn find_head<G: Record>(&self, db: &Connection, record: &Timed<'_, G>) -> Result<Head, StoreError> {
        let (count, hash) = read::recorded_head(db).at(&self.path)?;
        let mut head = self.head;
        for (entry, &time) in record.entries.iter().zip(record.times).take(count as usize).skip(head.count) {
            head = head.after(time, &serde_json::to_vec(entry).unwrap_or_default());
        }
        if head.count as i64 == count && head.hash.to_hex().as_str() == hash {
            Ok(head)
        } else {
            Err(StoreError::disk(&self.path, "something else has changed it since it was opened"))
        }
    }
}

fn write_draft<G: Record>(
    draft: &Path,
    path: &Path,
    record: &Timed<'_, G>,
    mut photos: impl Iterator<Item = (Photo, Vec<u8>)>,
) -> Result<Head, StoreError> {
    // One left by a crash is removed, not written over, in case it is a link to something else.
    _ = std::fs::remove_file(draft);
    let file = File::create_new(draft).at(path)?;
    let mut db = schema::connect(draft)?;
    schema::create_tables(&db, G::KIND).at(path)?;
    let change = db.transaction().at(path)?;
    let head = append(&change, Head::EMPTY, record).at(path)?;
    photos.try_for_each(|(photo, jpeg)| photos::insert(&change, &photo, &jpeg)).at(path)?;
    change.commit().at(path)?;
    file.sync_all().at(path)?;
    Ok(head)
}

fn append<G: Record>(db: &Connection, mut head: Head, record: &Timed<'_, G>) -> rusqlite::Result<Head> {
    let mut insert = db.prepare("INSERT INTO entries (seq, body, hash, time_ms) VALUES (?, ?, ?, ?)")?;
    for (entry, &time) in record.entries.iter().zip(record.times).skip(head.count) {
        let body = serde_json::to_string(entry)
            .map_err(|error| rusqlite::Error::ToSqlConversionFailure(error.into()))?;
        head = head.after(time, body.as_bytes());
        insert.execute(params![head.count as i64, body, head.hash.to_hex().as_str(), time.0])?;
    }
    db.execute(
        "UPDATE head SET count = ?, hash = ?",
        params![head.count as i64, head.hash.to_hex().as_str()],
    )?;
    Ok(head)
}
