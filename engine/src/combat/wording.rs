//! Pieces in a Combat, in words.

use super::force::{Piece, Unit};
use super::model::{Combat, Role};
use super::volley::Pool;
use crate::{Side, State, words};

/// `the Klingons and the Romulans`.
pub(super) fn sides(state: &State, sides: &[Side]) -> String {
    words::list(&sides.iter().map(|&it| format!("the {}", state.side_name(it))).collect::<Vec<String>>())
}

/// `3 Ships of Battle Group (1B)`, `1 Research Node`.
pub(super) fn pieces(state: &State, unit: Unit, count: u16) -> String {
    match (unit.group(), unit.piece) {
        (Some(group), _) => state.ships_name(group, count),
        (_, Piece::Node(kind)) => words::count(count, &format!("{kind} Node")),
        (_, Piece::ControlNode) => "the Control Node".to_owned(),
        (_, Piece::Starbase) => "the Starbase".to_owned(),
        (_, Piece::Cube) => "the Cube".to_owned(),
        _ => words::count(count, "Structure"),
    }
}

/// `3 Ships of the Klingons at Risa`.
pub(super) fn placed_pieces(state: &State, unit: Unit, count: u16) -> String {
    let owner = state.side_name(unit.owner);
    format!("{} ({owner}) at {}", pieces(state, unit, count), state.sector_name(unit.at))
}

impl Combat {
    /// What a pool needs and why, naming its targets if it could have had others.
    pub(super) fn explain(&self, state: &State, role: Role, pool: &Pool) -> String {
        if let Some(rule) = pool.shot.automatic {
            return format!("{} without a roll: {rule}", words::count(pool.dice, "Hit"));
        }
        let mut lines: Vec<(String, Vec<String>)> = Vec::new();
        let enemy = &self.forces[role.enemy()];
        for &(target, _) in &pool.shot.targets {
            let sum = self.explain_hit_roll(pool.shooter, target);
            let name = placed_pieces(state, target, enemy.size_of(target));
            match lines.iter_mut().find(|line| line.0 == sum) {
                Some(line) => line.1.push(name),
                None => lines.push((sum, vec![name])),
            }
        }
        let targets = enemy.units().filter(|unit| unit.piece != Piece::Starbase).count();
        let is_plain =
            lines.len() == 1 && (self.is_planet(role.enemy()) || pool.shot.targets.len() == targets);
        let line = |(sum, names): (String, Vec<String>)| {
            if is_plain { sum } else { format!("against {}, {sum}", words::list(&names)) }
        };
        lines.into_iter().map(line).collect::<Vec<String>>().join("; ")
    }
}
