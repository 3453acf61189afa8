//! What came of an action, in a few words.

use viewscreen_engine::{Change, Feature, Rule, State, Status};

use super::Row;

/// One result, told on the position that it left.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Effect {
    CubeAt(String),
    ShipsLost { owner: String, count: u32 },
    Other(String),
}

impl Effect {
    pub(super) fn of(state: &State, rule: Rule, change: &Change) -> Option<Self> {
        Some(Self::Other(match *change {
            Change::CubeMoved { to, .. } => return Some(Self::CubeAt(state.sector_name(to))),
            Change::ShipsRemoved { group, count } => {
                return Some(Self::ShipsLost {
                    owner: state.side_name(group.owner).to_owned(),
                    count: count.into(),
                });
            }
            Change::CubePlaced { at } => format!("a Cube at {}", state.sector_name(at)),
            Change::CubeRemoved { .. } => "the Cube is removed".to_owned(),
            Change::SystemPlaced { system, .. } => format!("{system} is found"),
            Change::SystemSet { system, feature: Feature::Control(Some(player)) } => {
                format!("{system} to the {}", state.side_name(player))
            }
            Change::SystemSet { system, feature: Feature::Spire(Some(_)) } => {
                format!("the Borg hold {system}")
            }
            Change::StatusSet { player, status } if status != Status::Playing => {
                format!("the {} are out", state.side_name(player))
            }
            Change::Gained { player, resources } if rule == Rule::INCOME => {
                format!("{} +{}", state.side_name(player), resources.total())
            }
            _ => return None,
        }))
    }
}

/// `Cube to Earth; Federation lose 3 Ships`.
pub(super) fn outcome<'a>(rows: impl Iterator<Item = &'a Row>) -> String {
    let mut net: Vec<Effect> = Vec::new();
    for effect in rows.flat_map(|row| &row.effects) {
        if !net.iter_mut().any(|earlier| absorbs(earlier, effect)) {
            net.push(effect.clone());
        }
    }
    let words = |effect: Effect| match effect {
        Effect::CubeAt(place) => format!("Cube to {place}"),
        Effect::ShipsLost { owner, count: 1 } => format!("{owner} lose a Ship"),
        Effect::ShipsLost { owner, count } => format!("{owner} lose {count} Ships"),
        Effect::Other(text) => text,
    };
    Vec::from_iter(net.into_iter().map(words)).join("; ")
}

fn absorbs(earlier: &mut Effect, later: &Effect) -> bool {
    match (earlier, later) {
        (Effect::CubeAt(place), Effect::CubeAt(further)) => place.clone_from(further),
        (Effect::ShipsLost { owner, count }, Effect::ShipsLost { owner: same, count: more })
            if owner == same =>
        {
            *count += more;
        }
        (earlier, _) => return earlier == later,
    }
    true
}
