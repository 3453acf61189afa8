//! The form of a case file, read and written. docs/formats.md describes each key.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use toml::{Spanned, Table, Value};

use crate::state::{self, Standing, Status, Until};
use crate::vocabulary::{
    Area, BorgLevel, Deck, Mode, PointMm, Ratings, Resources, SetId, Sizes, StartingLevel, Tracked,
    is_default, letters,
};

/// A name as someone typed it, and where.
pub(super) type Name = Spanned<String>;

pub(super) fn name(text: impl ToString) -> Name {
    unplaced(text.to_string())
}

/// An entry that is being written, and so has no line yet.
pub(super) fn unplaced<T>(entry: T) -> Spanned<T> {
    Spanned::new(0..0, entry)
}

/// Declares a table whose keys are all optional and are written only when set, unless marked `always`.
macro_rules! table {
    ($table:ident { $($(#[$attribute:meta])* $key:ident: $type:ty,)* } always { $($always:ident: $always_type:ty,)* }) => {
        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub(super) struct $table {
            $(pub(super) $always: $always_type,)*
            $($(#[$attribute])* #[serde(skip_serializing_if = "is_default")] pub(super) $key: $type,)*
        }
    };
}

table!(CaseFile {
    house_rules: Vec<Name>,
    turn: Option<Name>,
    phase: Option<Name>,
    stage: Option<Name>,
    winners: Vec<Name>,
    round: Option<u16>,
    turn_order: Option<Vec<TurnEntry>>,
    mode: Mode,
    start: StartingLevel,
    area: Option<Area>,
    sizes: Sizes,
    sets_left_out: BTreeSet<SetId>,
    gamma_quadrant: bool,
    late_borg: bool,
    dominion_war: bool,
    table_decks: BTreeSet<Deck>,
    untracked: BTreeSet<Tracked>,
    unknown: Vec<state::Value>,
    packs: Vec<Spanned<String>>,
    lane_numbers: Vec<u16>,
    lanes_laid: u16,
    open_lanes: Vec<Spanned<OpenLaneEntry>>,
    marks: Vec<Spanned<MarkEntry>>,
    drawn: BTreeMap<Name, Vec<Name>>,
    underneath: BTreeMap<Name, Vec<Name>>,
    draws: BTreeMap<Name, Vec<Name>>,
    dice: BTreeMap<Name, Vec<Spanned<u8>>>,
    answers: BTreeMap<Name, Vec<Spanned<Value>>>,
    corrections: Vec<CorrectionEntry>,
    steps: Vec<Spanned<Table>>,
    expect: Option<Table>,
} always {
    rules: Option<Name>,
    players: Vec<Spanned<PlayerEntry>>,
    systems: Vec<Spanned<SystemEntry>>,
    lanes: Vec<(Name, Name, Spanned<u8>)>,
    ships: Vec<Spanned<ShipsEntry>>,
    borg: BorgEntry,
});

table!(PlayerEntry {
    name: String,
    home: Option<Name>,
    status: Status,
    mulligans: u16,
    claimed_ships: u16,
    starbases_commissioned: Option<u16>,
    projects: Vec<Spanned<ProjectEntry>>,
    exhausted: Vec<Name>,
    secret: Vec<Name>,
    lost: Vec<Name>,
    standing: BTreeMap<Name, Standing>,
} always {
    faction: Option<Name>,
    production: u16,
    research: u16,
    culture: u16,
    ascendancy: Option<u16>,
    weapons: u16,
    shields: u16,
    commands: Option<u16>,
    advancements: Vec<Name>,
    holds: Vec<Spanned<HoldsEntry>>,
});

table!(ProjectEntry {} always {
    card: Option<Name>,
    committed: u16,
});

table!(HoldsEntry {
    exhausted: bool,
} always {
    from: Option<Name>,
    card: Option<u8>,
});

table!(SystemEntry {
    control: Option<Name>,
    #[serde(with = "letters")]
    nodes: Resources,
    starbase: bool,
    starbase_by: Option<Name>,
    #[serde(alias = "civilization")]
    civilisation: u8,
    #[serde(with = "letters")]
    tokens: Resources,
    spire: Option<u8>,
    spire_cube: bool,
    mm: Option<Millimetres>,
    card: Option<Name>,
    unexplored: bool,
    fixed: Option<bool>,
    agents: BTreeMap<Name, u16>,
    ratings: Option<Ratings>,
} always {
    name: Option<Name>,
});

table!(OpenLaneEntry {} always {
    id: Option<Value>,
    from: Option<Name>,
    sectors: u8,
    degrees: f64,
});

table!(ShipsEntry {
    fleet: Option<Name>,
    warp: u8,
} always {
    owner: Option<Name>,
    at: Option<Name>,
    count: Option<u16>,
});

table!(BorgEntry {
    activated: Vec<Name>,
    level: BorgLevel,
} always {
    cubes: Vec<Name>,
    reshuffles: u16,
    generation: u16,
    delay: u16,
});

table!(TurnEntry {
    number: Option<u8>,
    played: bool,
    hidden: bool,
} always {
    holder: Option<Name>,
});

table!(CorrectionEntry {} always {
    answered: usize,
    changes: Vec<Spanned<String>>,
});

table!(MarkEntry {
    system: Option<Name>,
    card: Option<Name>,
    rival: Option<Name>,
    count: Option<u16>,
    until: Option<Until>,
} always {
    owner: Option<Name>,
    name: String,
});

/// A position that may be typed with fractions, and is kept in whole millimetres.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "(f64, f64)")]
pub(super) struct Millimetres(pub(super) PointMm);

impl TryFrom<(f64, f64)> for Millimetres {
    type Error = &'static str;

    fn try_from((x_mm, y_mm): (f64, f64)) -> Result<Self, Self::Error> {
        let is_on_a_table = x_mm.abs() <= 100_000.0 && y_mm.abs() <= 100_000.0;
        is_on_a_table
            .then(|| Self(PointMm::nearest(x_mm, y_mm)))
            .ok_or("a position lies within 100,000 mm of 0")
    }
}
