//! Who may join one game, and who sits where. It is kept apart from the game, which players may pass round.

use std::io::{self, Write};
use std::net::{IpAddr, SocketAddr};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use viewscreen_engine::FactionId;
use viewscreen_host::Viewer;
use viewscreen_host::session::Session;

/// Eight players, a camera on a stand, and a roomful of spectators.
const MOST_GUESTS: usize = 32;
/// A phone that is awake asks again well within this.
const AWAY_AFTER: Duration = Duration::from_secs(14);

#[derive(Serialize, Deserialize)]
pub struct Invitation {
    address: Option<SocketAddr>,
    pub(crate) token: String,
    pub(crate) seals_choices: bool,
    guests: Vec<Guest>,
    /// Where invitations and certificates are kept.
    #[serde(skip)]
    pub(crate) folder: Option<PathBuf>,
    /// None for a game that has no file.
    #[serde(skip)]
    path: Option<PathBuf>,
    /// Goes up whenever a guest comes, goes or changes seats.
    #[serde(skip)]
    pub(crate) changes: u64,
    /// Why it could not be saved, until the host has been told.
    #[serde(skip)]
    pub(crate) failure: Option<io::Error>,
}

/// One browser that has shown the token.
#[derive(Clone, Serialize, Deserialize)]
pub struct Guest {
    id: GuestId,
    pub role: Role,
    #[serde(skip)]
    last_heard: Option<(Instant, IpAddr)>,
}

/// The hash of the key in a guest's cookie. The key itself is not kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct GuestId([u8; 32]);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    Choosing,
    Spectator,
    Seat(FactionId),
}

impl Role {
    pub fn seat(self) -> Option<FactionId> {
        if let Self::Seat(faction) = self { Some(faction) } else { None }
    }

    pub(crate) fn viewer(self) -> Viewer {
        self.seat().map_or(Viewer::Spectator, Viewer::Seat)
    }
}

impl GuestId {
    pub(crate) fn of(key: &str) -> Self {
        Self(blake3::hash(key.as_bytes()).into())
    }
}

impl Guest {
    /// Its address, unless it is asleep or out of reach.
    pub fn connected_from(&self) -> Option<IpAddr> {
        self.last_heard.filter(|(at, _)| at.elapsed() < AWAY_AFTER).map(|(_, ip)| ip)
    }
}

/// 128 bits from a cryptographic generator that the system seeds.
fn unguessable() -> String {
    format!("{:032x}", rand::random::<u128>())
}

/// Writes a file whole, for its owner alone to read.
pub(crate) fn keep_private(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = path.parent().ok_or(io::ErrorKind::IsADirectory)?;
    std::fs::create_dir_all(folder)?;
    let mut draft = tempfile::NamedTempFile::new_in(folder)?;
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(path).map(drop).map_err(|failure| failure.error)
}

impl Invitation {
    /// The one that stands for this game in the data folder, or else a new one.
    pub fn to(session: &Session, data_folder: Option<&Path>) -> Self {
        let folder = data_folder.map(|it| it.join("phones"));
        let path = folder.as_ref().filter(|_| session.path().is_some()).map(|it| it.join(file_name(session)));
        let kept = path.as_ref().and_then(|it| serde_json::from_slice(&std::fs::read(it).ok()?).ok());
        match kept {
            Some(kept) => Self { folder, path, ..kept },
            None => Self {
                address: None,
                token: unguessable(),
                seals_choices: true,
                guests: Vec::new(),
                folder,
                path,
                changes: 0,
                failure: None,
            },
        }
    }

    /// Where the phones last found the game. None until they have been invited.
    pub fn address(&self) -> Option<SocketAddr> {
        self.address
    }

    /// A browser shows its cookie only at the address that gave it, so a move frees every seat.
    pub(crate) fn move_to(&mut self, address: SocketAddr) {
        if self.address.replace(address) != Some(address) {
            self.guests.clear();
        }
        self.note_change();
    }

    pub(crate) fn guests(&self) -> &[Guest] {
        &self.guests
    }

    /// Takes as long whatever is wrong with it.
    pub(crate) fn has_token(&self, token: &str) -> bool {
        blake3::hash(token.as_bytes()) == blake3::hash(self.token.as_bytes())
    }

    /// Gives the new guest's key. With no room, the longest silent of those without a seat makes way.
    pub(crate) fn admit(&mut self) -> String {
        if self.guests.len() >= MOST_GUESTS {
            let unseated = self.guests.iter().filter(|it| it.role.seat().is_none());
            let leaving = unseated.min_by_key(|it| it.last_heard).map(|it| it.id);
            self.guests.retain(|it| Some(it.id) != leaving);
        }
        let key = unguessable();
        self.guests.push(Guest { id: GuestId::of(&key), role: Role::Choosing, last_heard: None });
        self.note_change();
        key
    }

    /// None for a stranger.
    pub(crate) fn role_of(&self, id: GuestId) -> Option<Role> {
        self.guests.iter().find(|it| it.id == id).map(|it| it.role)
    }

    /// Says whether it is a guest.
    pub(crate) fn hear_from(&mut self, id: GuestId, ip: IpAddr) -> bool {
        let guest = self.guests.iter_mut().find(|it| it.id == id);
        guest.map(|guest| guest.last_heard = Some((Instant::now(), ip))).is_some()
    }

    /// False if another guest has that seat.
    pub(crate) fn give_role(&mut self, id: GuestId, role: Role) -> bool {
        if role.seat().is_some() && self.guests.iter().any(|it| it.role == role && it.id != id) {
            return false;
        }
        self.guests.iter_mut().filter(|it| it.id == id).for_each(|it| it.role = role);
        self.note_change();
        true
    }

    pub(crate) fn free(&mut self, seat: FactionId) {
        self.guests
            .iter_mut()
            .filter(|it| it.role == Role::Seat(seat))
            .for_each(|it| it.role = Role::Choosing);
        self.note_change();
    }

    pub(crate) fn note_change(&mut self) {
        self.changes += 1;
        if let Some(path) = &self.path {
            let text = serde_json::to_vec(self).map_err(io::Error::from);
            self.failure = text.and_then(|text| keep_private(path, &text)).err();
        }
    }

    /// Neither the token nor any cookie is good after this.
    pub(crate) fn end(&mut self) -> io::Result<()> {
        (self.token, self.guests) = (unguessable(), Vec::new());
        self.path.take().filter(|it| it.exists()).map_or(Ok(()), std::fs::remove_file)
    }
}

/// From how and when the game began, so that it follows the game to another file.
fn file_name(session: &Session) -> String {
    let beginning = (session.times().first().map(|it| it.0), session.game().entries().first());
    let hash = blake3::hash(&serde_json::to_vec(&beginning).unwrap_or_default());
    format!("invitation-{:.16}.json", hash.to_hex().as_str())
}
