//! The Random Direction (15.3.5.2).

use crate::procedure::{Cx, Flow, Prompt};
use crate::{Choice, Player, PointMm, Side, State, SystemId, round, words};

/// A Home System that gives no direction when it lies in the middle of the table.
const CENTRAL_HOME: &str = "Bajor";
const MOST_ROLLS: usize = 10;

/// A System that gives a direction, and that direction.
pub(super) type Bearing = (SystemId, i16);

fn original_home(state: &State, player: &Player) -> SystemId {
    let printed = state.catalogue.faction(player.faction).map(|faction| faction.home);
    printed.filter(|&home| state.is_on_map(home)).unwrap_or(player.home)
}

/// The equally likely directions from a System, clockwise. Without positions, seating gives the order.
pub(super) fn bearings(state: &State, from: SystemId) -> Vec<Bearing> {
    let layout = state.layout();
    let placed = |system: SystemId| Some((system, *layout.discs.get(&system)?));
    let is_central = |&(home, at): &(SystemId, PointMm)| {
        let centre = layout.area.map(|area| area.centre()).unwrap_or_default();
        home == CENTRAL_HOME && at.distance_mm(centre) < layout.sizes.disc_diameter_mm.into()
    };
    let homes = state.players.iter().filter_map(|player| placed(original_home(state, player)));
    let mut marks: Vec<(SystemId, PointMm)> = homes.filter(|home| !is_central(home)).collect();
    let mean = |axis: fn(PointMm) -> i32| {
        marks.iter().map(|it| f64::from(axis(it.1))).sum::<f64>() / marks.len().max(1) as f64
    };
    let middle = PointMm::nearest(mean(|it| it.0), mean(|it| it.1));
    if marks.iter().all(|&(home, _)| state.system_mm(home).is_some()) {
        marks.sort_by_key(|&(_, at)| middle.degrees_to(at));
    }
    if is_in_gamma(state, from) {
        marks = gamma_landmarks(state).filter_map(placed).collect();
    }
    let origin = |mark: SystemId| placed(from).filter(|_| mark != from).map_or(middle, |it| it.1);
    marks.into_iter().map(|(mark, at)| (mark, origin(mark).degrees_to(at))).collect()
}

/// What an odd and an even roll point at in the Gamma Quadrant: the Dominion's Home System, and Idran.
fn gamma_landmarks(state: &State) -> impl Iterator<Item = SystemId> {
    let home = state.systems().find(|it| it.disc.home.is_some() && state.is_in_gamma(it.id)).map(|it| it.id);
    home.into_iter().chain(state.wormhole_end(true).filter(|&it| state.is_on_map(it)))
}

fn is_in_gamma(state: &State, from: SystemId) -> bool {
    state.is_in_gamma(from) && gamma_landmarks(state).next().is_some()
}

/// Rolls for a direction. A face that would make the chances uneven is rolled again.
pub(super) fn roll_direction(cx: &mut Cx<'_>, from: SystemId) -> Flow<Option<Bearing>> {
    let mut bearings = bearings(cx, from);
    if bearings.len() < 2 {
        return Ok(bearings.pop());
    }
    let even_faces = 6 - 6 % bearings.len();
    if even_faces > 0 && !is_in_gamma(cx, from) {
        round::disclose_turn_order(cx)?;
        let homes = cx.turn_order().into_iter().filter_map(|it| Some(original_home(cx, cx.player(it)?)));
        let first = homes.filter_map(|home| bearings.iter().position(|it| it.0 == home)).next();
        bearings.rotate_left(first.unwrap_or(0));
    }
    let names: Vec<SystemId> = bearings.iter().map(|it| it.0).collect();
    let prompt = |text: String| Prompt::new(Side::Borg, "borg-direction", "15.3.5.2", text).at(from);
    for _ in (0..MOST_ROLLS).filter(|_| even_faces > 0) {
        let text = format!("Roll for a direction, counting round {} from 1.", words::list(&names));
        let face: usize = cx.roll_one(prompt(text))?.into();
        if face <= even_faces {
            return Ok(bearings.get(face.saturating_sub(1) % bearings.len()).copied());
        }
        cx.trace("15.3.5.2", format!("A {face} would favour one direction, so the die is rolled again."))?;
    }
    let lots = bearings.iter().map(|&it| (Choice::new(it.0, it.0.as_str()), it)).collect();
    cx.draw_lots(prompt("A direction, drawn by lot:".to_owned()), lots)
}
