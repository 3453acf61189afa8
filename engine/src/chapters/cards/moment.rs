//! The moments at which cards can react. Those inside a Combat belong to `combat`.

use crate::state::Group;
use crate::vocabulary::{CardId, FactionId, Resources, Sector, Side, SystemId};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Moment {
    /// Before the bids (6.1.6).
    InitiativeBegins,
    /// With what each player bid.
    TurnOrderDealt {
        bids: Vec<(FactionId, Resources)>,
    },
    /// At the start of the Building Phase.
    TurnBegins(FactionId),
    BuildingPhaseEnds(FactionId),
    TurnEnds(FactionId),
    /// Income has been paid (6.3.2).
    ResourcesGenerated,
    Maintenance,
    ProjectLaunched {
        by: FactionId,
        card: CardId,
    },
    ProjectCompleted {
        by: FactionId,
        card: CardId,
    },
    Colonised {
        by: FactionId,
        at: SystemId,
    },
    AgreementReceived {
        holder: FactionId,
        from: FactionId,
    },
    Betrayed {
        by: FactionId,
        victim: FactionId,
    },
    /// A move has ended and its Hazards have been Braved.
    Arrived {
        group: Group,
        from_warp: bool,
    },
    PhenomenonDiscovered {
        by: FactionId,
        at: SystemId,
    },
    CivilisationDrawn {
        by: FactionId,
        at: SystemId,
    },
    /// A new System's Exploration card has been resolved.
    Explored {
        by: FactionId,
        at: SystemId,
    },
    ResearchTaken {
        by: FactionId,
        at: SystemId,
        count: u16,
    },
    SpaceBattleEnded {
        attacker: Side,
        defenders: Vec<Side>,
        at: Sector,
    },
    /// A player has helped to destroy a Cube, or has Reclaimed a Borg World.
    BorgDefeated {
        by: FactionId,
    },
    /// The Borg are about to Assimilate a System.
    AssimilationImminent {
        at: SystemId,
    },
}
