//! What a card can change about moving, Hazards and exploring.

use serde::Deserialize;

use crate::vocabulary::FactionId;

/// On a Fleet card a rule covers that Fleet; on any other card, all of its holder's Ships.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum MovementRule {
    /// More Sectors at Impulse.
    ImpulseSpeed(u8),
    /// More Systems at Warp.
    WarpSpeed(u8),
    /// More Commands for each move.
    ExtraCommands(u8),
    /// Lanes that may be Attached beyond a System's limit.
    ExtraLanes(u8),
    /// Rival Ships do not block.
    Cloaked,
    /// Rival Ships do not block a Warp move.
    CloakedAtWarp,
    /// Rival Ships do not block a single Ship at Impulse.
    CloakedAloneAtImpulse,
    /// May end a move in a System that holds Rival Ships.
    StopsAmongRivals,
    /// Enters Warp with no Command.
    FreeWarp,
    /// May leave Ships in the Systems that it passes.
    DropsShips,
    /// Hostile players may pass these Ships for a Resource each.
    Toll,
    /// These Ships do not block that Faction.
    LetsPass(FactionId),
    /// Romulan Cloaking Technology does not get Ships into the holder's Systems.
    DetectsCloaksInSystems,
    /// Romulan Cloaking Technology does not get Ships into a Sector with the holder's Ships.
    DetectsCloaksNearShips,
    /// More Shields against Hazards.
    HazardShields(u8),
    /// More Shields against the Hazard of a System that the holder Controls and that has a Culture Node.
    HazardShieldsOverCulture(u8),
    /// The holder's Systems are a Hazard of this level to Hostile Ships.
    Minefield(u8),
    /// Hostile Ships that stop in the holder's Systems roll against a number that is read off the card.
    Mines,
    /// Only one Ship rolls against a Hazard.
    OneHazardDie,
    /// Failed rolls against a System's Hazard are Re-Rolled, unless it is being studied for no Command.
    RerollsHazards,
    /// Braves a Phenomenon that it Occupies for no Command.
    FreeStudy,
    /// Draws this many discs on discovering a System, and keeps one.
    DrawsDiscs(u8),
    /// May redraw the Exploration card of a System entered at Impulse.
    RedrawsAtImpulse,
}
