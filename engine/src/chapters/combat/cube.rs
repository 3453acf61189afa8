//! The Combats that a Cube starts (15.2.3, 15.4.1).

use super::model::{Combat, Role};
use super::rounds::Fighting;
use super::wording;
use crate::chapters::{borg, round};
use crate::procedure::{Cx, Flow};
use crate::state::State;
use crate::vocabulary::{DiscRule, FactionId, Sector, Side, SystemId};

/// A Cube attacks the Ships in its Sector or, failing those, all Adjacent ones (15.2.3).
/// With `always_adjacent` it attacks both. `slow` gives the players First Strike (9.8.1).
pub(crate) fn cube_attacks(
    cx: &mut Cx<'_>,
    cube: Sector,
    activator: FactionId,
    always_adjacent: bool,
    slow: bool,
) -> Flow {
    let mut defence: Vec<(Side, Sector)> = exposed_ships(cx, cube).collect();
    if always_adjacent || defence.is_empty() {
        defence.extend(cx.adjacent(cube).into_iter().flat_map(|at| exposed_ships(cx, at)));
    }
    if defence.is_empty() || !cx.has_cube(cube) {
        return Ok(());
    }
    if defence.iter().any(|post| Some(post.0) != defence.first().map(|first| first.0)) {
        let order = round::disclose_turn_order(cx)?;
        defence.sort_by_key(|post| (order.iter().position(|&it| post.0 == it.into()), post.0));
    }
    let combat = Combat::in_space(cx, cube, vec![(Side::Borg, cube)], defence);
    cube_fights(cx, Combat { is_slow: slow, activator: Some(activator), ..combat })
}

/// A Cube's Space Battle, once its sides are known.
pub(super) fn cube_fights(cx: &mut Cx<'_>, combat: Combat) -> Flow {
    let defenders = wording::sides(cx, &combat.members[Role::Defence]);
    cx.note("15.2.3", format!("The Cube{} attacks {defenders}.", wording::place(cx, "at", combat.at)))?;
    let mut fighting = Fighting::new(combat);
    fighting.showing(cx, Fighting::offer_escapes)?;
    if fighting.combat.members[Role::Defence].is_empty() {
        return cx.note("9", "No Ships are left to fight.");
    }
    fighting.announce(cx)?;
    fighting.fight(cx)?;
    fighting.conclude_space_battle(cx)
}

fn exposed_ships(state: &State, at: Sector) -> impl Iterator<Item = (Side, Sector)> + use<> {
    let owners = if state.has_disc_rule(at, DiscRule::HidesShips) { Vec::new() } else { state.owners_in(at) };
    owners.into_iter().map(move |owner| (owner.into(), at))
}

/// A Cube Invades the System that it Occupies (15.4.1). If every Structure falls it calls `borg::assimilated`.
pub(crate) fn cube_invades(
    cx: &mut Cx<'_>,
    at: SystemId,
    activator: impl Into<Option<FactionId>>,
    slow: bool,
) -> Flow {
    let combat = Combat::on_planet(cx, at, vec![(Side::Borg, at.into())]);
    if combat.is_over() || combat.is_reclaiming() {
        return Ok(());
    }
    let mut fighting = Fighting::new(Combat { is_slow: slow, activator: activator.into(), ..combat });
    cx.note("15.4.1", format!("The Cube Invades {at}."))?;
    fighting.announce(cx)?;
    fighting.offer_lent_die(cx, at)?;
    fighting.fight(cx)?;
    if fighting.combat.forces[Role::Defence].fall.is_some() {
        borg::assimilated(cx, at)?;
    }
    fighting.settle_accounts(cx)
}
