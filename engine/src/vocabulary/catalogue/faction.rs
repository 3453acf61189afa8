//! What a Faction brings to the table, apart from its cards.

use serde::Deserialize;

use crate::vocabulary::{FactionId, Resources, SetId, SystemId, letters};

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Faction {
    pub id: FactionId,
    pub name: String,
    pub aliases: Vec<String>,
    pub set: SetId,
    pub home: SystemId,
    pub colour: [u8; 3],
    pub letter: char,
    /// What each of its Trade Agreements pays. Empty when the sources do not say.
    #[serde(deserialize_with = "letters::deserialize_list")]
    pub agreements: Vec<Resources>,
    /// Its Ascendancy at every Starting Level, if it has its own.
    pub ascendancy: Option<u16>,
    /// What the sources leave uncertain.
    pub doubt: Option<String>,
}
