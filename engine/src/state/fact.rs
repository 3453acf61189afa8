//! Facts: what happened, and under which rule. A game file is a list of them.

use serde::{Deserialize, Serialize};

use super::{
    Agreement, BorgCounter, Counter, Feature, Group, Holding, Lane, Mark, Placement, Stage, Standing, Status,
    Tally, TurnCard, Until, Value,
};
use crate::vocabulary::{
    CardId, Config, Deck, Drawn, FactionId, LaneId, PointMm, Resources, Rule, Sector, Side, SystemId, Topic,
    is_default,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Fact {
    pub rule: Rule,
    #[serde(rename = "fact")]
    pub change: Change,
    /// Whether its [audience](Self::audience) is less than everyone.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) secret: bool,
    /// Put in by the players or the camera, not by the procedure under way.
    #[serde(default, skip_serializing_if = "is_default")]
    pub interjected: bool,
}

impl Fact {
    pub(crate) fn new(rule: impl Into<Rule>, change: Change) -> Self {
        let secret = matches!(change, Change::CardHeld { holding: Some(Holding::Secret), .. });
        Self { rule: rule.into(), change, secret, interjected: false }
    }
}

/// Who supplied an answer, a roll or a draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Origin {
    App,
    Table,
}

/// What a note is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum NoteKind {
    /// An outcome, or its arithmetic.
    #[default]
    Ruling,
    /// A step of the reasoning, shown behind "Why?".
    Trace,
    /// Something for the players to do with the pieces.
    Instruction,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Change {
    Configured(Box<Config>),
    /// A game keeps the text of its packs, so that it opens on any computer.
    PackAdded {
        name: String,
        text: String,
    },
    /// Seats a player, or renames one.
    Seated {
        player: FactionId,
        name: String,
        home: SystemId,
    },
    /// The players in their new seating order.
    Reseated(Vec<FactionId>),
    HomeMoved {
        player: FactionId,
        home: SystemId,
    },
    StatusSet {
        player: FactionId,
        status: Status,
    },
    Gained {
        player: FactionId,
        resources: Resources,
    },
    Spent {
        player: FactionId,
        resources: Resources,
    },
    Counted {
        player: FactionId,
        counter: Counter,
        by: i32,
    },
    Tallied {
        player: FactionId,
        tally: Tally,
        by: i32,
    },
    /// With no holding, the player gives the card up.
    CardHeld {
        player: FactionId,
        card: CardId,
        holding: Option<Holding>,
    },
    StandingSet {
        player: FactionId,
        card: CardId,
        standing: Standing,
    },
    /// Replaces any other use of that card, and any other Agreement between the two in that direction.
    AgreementHeld(Agreement),
    AgreementReturned {
        from: FactionId,
        holder: FactionId,
    },

    SystemPlaced {
        system: SystemId,
        mm: Option<PointMm>,
    },
    SystemMoved {
        system: SystemId,
        mm: PointMm,
    },
    SystemSet {
        system: SystemId,
        feature: Feature,
    },
    /// Takes its pieces with it. Lanes that led to it become open lanes, counted from their other end.
    SystemRemoved {
        system: SystemId,
    },
    /// Lays, Attaches or swings a lane.
    LaneSet {
        id: LaneId,
        lane: Lane,
    },
    /// Takes its pieces with it.
    LaneRemoved {
        id: LaneId,
    },

    ShipsPlaced {
        group: Group,
        count: u16,
    },
    /// Also entering or leaving Warp, and joining or leaving a Fleet.
    ShipsMoved {
        from: Group,
        to: Group,
        count: u16,
    },
    ShipsRemoved {
        group: Group,
        count: u16,
    },
    CubePlaced {
        at: Sector,
    },
    CubeMoved {
        from: Sector,
        to: Sector,
    },
    CubeRemoved {
        at: Sector,
    },
    CubeActivated {
        at: Sector,
    },
    BorgCounted {
        counter: BorgCounter,
        to: u16,
    },

    Drew {
        deck: Deck,
        name: Drawn,
    },
    PutUnderneath {
        deck: Deck,
        name: Drawn,
    },
    MixedIn {
        deck: Deck,
        name: Drawn,
    },
    /// Everything drawn goes back in.
    Reshuffled {
        deck: Deck,
    },

    /// Marks that last a turn or a round lapse.
    RoundBegan {
        round: u16,
    },
    StageReached(Stage),
    /// Marks that last a turn lapse, and Activation tokens come off.
    TurnEnded,
    TurnCardsSet(Vec<TurnCard>),
    Marked {
        mark: Mark,
        count: u16,
        until: Until,
    },
    GameEnded {
        winners: Vec<Side>,
        victory: Victory,
    },

    Doubted(Vec<Value>),
    Confirmed(Vec<Value>),

    /// `said` is the question and its answer in words.
    Answered {
        who: Side,
        topic: Topic,
        answer: Answer,
        origin: Origin,
        said: String,
    },
    /// `faces` is empty when the players entered only a count of `hits`.
    Rolled {
        roller: Side,
        topic: Topic,
        die: Die,
        count: u16,
        faces: Vec<u8>,
        hits: Option<u16>,
        /// For a roll to Hit in which every die needs the same face, that face. Older games lack it.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        to_hit: Option<u8>,
        origin: Origin,
        said: String,
    },
    Noted {
        kind: NoteKind,
        text: String,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Victory {
    Ascendancy,
    Supremacy,
    Agenda,
    Borg,
    Alliance,
    /// Every player has been Exterminated.
    Nobody,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Die {
    Six,
    /// The Space Lane die: 2, 2, 3, 3, 4, 4.
    Lane,
}

impl Die {
    pub fn faces(self) -> std::ops::RangeInclusive<u8> {
        match self {
            Self::Six => 1..=6,
            Self::Lane => 2..=4,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Answer {
    Choice(String),
    Dice(Vec<u8>),
    Hits(u16),
    Draw(Drawn),
    Number(u16),
    Place(Placement),
    Text(String),
    /// The values of a check are right as they now stand.
    Confirm,
}
