//! Space Battles and Invasions (9, 10, 15.4.1), and their odds.
#![allow(unused, clippy::all)]

use serde::{Deserialize, Serialize};

use crate::cards::Hooks;
use crate::pending::pending;
use crate::procedure::{Cx, Flow, Judged, require};
use crate::*;

/// Attacks the Rivals in a Sector (9).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Battle {
    pub at: Sector,
}

/// 10.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Invade {
    pub at: SystemId,
}

pending!(Battle, Invade);

pub(crate) const HOOKS: Hooks = Hooks { triggers: &[], abilities: &[] };

/// What a card changes about Combat.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum CombatRule {}

/// A Combat under way, as the players see it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fight {}

/// A Space Battle that costs no Command.
pub(crate) fn space_battle(cx: &mut Cx<'_>, by: FactionId, at: Sector) -> Flow {
    Ok(())
}

/// A Cube attacks the Ships in its Sector or, failing those, all Adjacent ones (15.2.3).
/// With `always_adjacent` it attacks both. `slow` gives the players First Strike (9.8.1).
pub(crate) fn cube_attacks(
    cx: &mut Cx<'_>,
    cube: Sector,
    activator: FactionId,
    always_adjacent: bool,
    slow: bool,
) -> Flow {
    Ok(())
}

/// A Cube Invades the System that it Occupies (15.4.1). If every Structure falls it calls `borg::assimilated`.
pub(crate) fn cube_invades(cx: &mut Cx<'_>, at: SystemId, activator: FactionId, slow: bool) -> Flow {
    Ok(())
}

/// Rolls to Hit with `dice` against no Shields, outside a Combat, and gives the Hits.
pub(crate) fn roll_to_hit(cx: &mut Cx<'_>, rule: Rule, by: FactionId, dice: u16) -> Flow<u16> {
    let hits_on: u8 = 5 - cx.counter(by, Counter::Weapons) as u8;
    cx.roll_hits(
        crate::procedure::Prompt::new(by, "hit-roll", rule, format!("Roll to Hit: {hits_on}+.")),
        dice,
        hits_on,
    )
}
