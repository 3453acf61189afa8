//! How an Alliance wins.

use crate::chapters::economy::Progress;
use crate::procedure::{Cx, Flow};
use crate::state::{Alliance, Change, State, Victory};
use crate::vocabulary::{FactionId, Side, tally};

const RULE: &str = "Winning the Game";

/// The Adversaries that an Alliance has Conquered, and the number that gives it Supremacy.
fn score(state: &State, alliance: Alliance) -> (u16, u16) {
    let adversaries = || state.members(alliance.other()).filter(|&it| state.is_playing(it));
    let need = tally(adversaries()).min(tally(state.members(alliance)));
    (tally(adversaries().filter(|&it| state.is_conquered(it))), need)
}

/// How near a player's Alliance is to Supremacy.
pub(crate) fn alliance_progress(state: &State, faction: FactionId) -> Option<Progress> {
    let (have, need) = score(state, state.alliance(faction)?);
    Some(Progress {
        victory: Victory::Alliance,
        rule: RULE.into(),
        measure: "Conquests",
        have,
        need,
        lacks_home: false,
    })
}

/// Whether a player's own victory would count. In a Dominion War it takes half the Conquests of Supremacy.
pub(crate) fn may_claim_victory(state: &State, faction: FactionId) -> bool {
    alliance_progress(state, faction).is_none_or(|it| it.have >= it.need.div_ceil(2))
}

/// Ends the game if an Alliance has Supremacy, or a member among the `claimants`. False if it goes on.
pub(crate) fn crown_alliance(cx: &mut Cx<'_>, claimants: &[FactionId]) -> Flow<bool> {
    let mut winners: Vec<Alliance> = Vec::new();
    for alliance in Alliance::BOTH {
        let (have, need) = score(cx, alliance);
        let has_won =
            |member: FactionId| cx.is_playing(member) && (have >= need || claimants.contains(&member));
        if cx.members(alliance).any(has_won) {
            cx.note(RULE, format!("The {alliance} Alliance wins, with {have} of {need} Conquests."))?;
            winners.push(alliance);
        }
    }
    if winners.len() > 1 {
        let systems = |side: Alliance| cx.members(side).flat_map(|it| cx.controlled_by(it)).count();
        let (red, blue) = (systems(Alliance::Red), systems(Alliance::Blue));
        winners.retain(|&side| systems(side) == red.max(blue));
        cx.note("2.3.5", format!("The most Systems break the tie: Red {red}, Blue {blue}."))?;
    }
    let members = winners.into_iter().flat_map(|side| cx.members(side));
    let winners: Vec<Side> = members.filter(|&it| cx.is_playing(it)).map(Side::Player).collect();
    if winners.is_empty() {
        return Ok(false);
    }
    cx.record(RULE, Change::GameEnded { winners, victory: Victory::Alliance }).map(|()| true)
}
