//! What a card can order the Borg to do, or change about their turn.

use serde::Deserialize;

/// What a Borg Command card orders, or a card changes about the Borg turn.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum BorgRule {
    /// The Activated Cube moves the card's `warp` towards the nearest of these.
    Move(Target),
    /// Every Cube does, the Activated one first (15.2.4.1).
    MoveAll(Target),
    /// Every Borg World gains up to so many Assimilation Nodes.
    BuildEverywhere(u8),
    /// Every Borg World with a Cube in Orbit does.
    BuildWhereReached(u8),
    /// The Cube attacks all Adjacent Ships. After the first reshuffle it is no longer slow (15.5.1).
    Attack,
    /// The Borg take another turn at the end of the Game Round.
    ExtraTurn,
    /// The Borg turn ends.
    EndTurn,
    /// Its holder may Exhaust it to have a revealed Command card replaced.
    Redraw,
    /// Its holder may discard it to end the Borg turn.
    Interrupt,
    /// How many Systems the `steer-cube` hook moves a Cube.
    Steer(u8),
}

/// What a Cube heads for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "title_case")]
pub(crate) enum Target {
    DevelopedSystem,
    Starbase,
    HomeSystem,
    BorgWorld,
    #[strum(to_string = "Ship or Fleet")]
    Ship,
    Cube,
}
