//! The Seed Phases (4): missions, the cards under them, and outposts.

use serde::{Deserialize, Serialize};

use super::{ANY, FACILITY, MISSION};
use crate::judge::{Answer, Doubt, Halt, Judge, Judged, refuse, titles};
use crate::vocabulary::{Card, CardType, Kind};

/// Mission Phase (4.2).
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Place {
    pub mission: String,
    pub line: Vec<String>,
    /// How many locations are to its left. None lays it on the same location.
    pub at: Option<usize>,
}

impl Place {
    pub(crate) fn judge(&self, judge: &mut Judge<'_>) -> Judged {
        let (mission, mut line) = (judge.card(&self.mission, MISSION)?, judge.cards(&self.line, MISSION)?);
        let name = &mission.name;
        if line.iter().any(|it| it.quadrant != mission.quadrant) {
            return refuse(
                "4.2",
                format!("{name} belongs on the {} Quadrant's spaceline.", mission.quadrant),
            );
        }
        match (line.iter().find(|it| it.shares_location_with(mission)), self.at) {
            (Some(same), None) => {
                judge.tell("4.2", format!("{name} goes on top of {}: it is shared.", same.name))
            }
            (Some(same), Some(_)) => {
                return refuse(
                    "4.2",
                    format!("{name} has the location of {}, so it goes on top of that.", same.name),
                );
            }
            (None, None) if !line.is_empty() => {
                return refuse(
                    "4.2",
                    format!("{name} shares no location here, so it takes a place of its own."),
                );
            }
            (None, at) => {
                let at = at.unwrap_or(0);
                check_place(mission, &line, at)?;
                line.insert(at, mission);
            }
        }
        Ok(Answer::Place { line: titles(&line) })
    }
}

fn check_place(mission: &Card, line: &[&Card], at: usize) -> Judged<()> {
    let in_region =
        |it: &&Card| !mission.region.is_empty() && it.region.eq_ignore_ascii_case(&mission.region);
    match line.iter().position(in_region).zip(line.iter().rposition(in_region)) {
        _ if mission.inserted && at <= line.len() => Ok(()),
        Some((first, last)) if at == first || at == last + 1 => Ok(()),
        Some(_) => refuse(
            "4.2",
            format!("{} must go at either end of its region, {}.", mission.name, mission.region),
        ),
        None if at == 0 || at == line.len() => Ok(()),
        None => refuse("4.2", format!("{} must go at either end of the spaceline.", mission.name)),
    }
}

/// Dilemma Phase (4.3): one player's cards under one mission.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Seed {
    pub mission: String,
    pub cards: Vec<String>,
}

impl Seed {
    pub(crate) fn judge(&self, judge: &mut Judge<'_>) -> Judged {
        let (mission, cards) = (judge.card(&self.mission, MISSION)?, judge.cards(&self.cards, ANY)?);
        let mut misseeds = Vec::new();
        for (card, fault) in with_faults(mission, &cards) {
            if let Some(fault) = fault {
                judge.tell("7.2.4", format!("{} is a mis-seed: {fault}.", card.name));
                misseeds.push(card.name.clone());
            }
        }
        Ok(Answer::Seed { misseeds })
    }
}

/// One player's seeds, each with what makes it a mis-seed (7.2.4).
pub(super) fn with_faults<'a>(mission: &Card, seeds: &[&'a Card]) -> Vec<(&'a Card, Option<&'static str>)> {
    let is_artifact = |card: &Card| card.is(CardType::Artifact) && !card.is_q();
    let artifacts = seeds.iter().filter(|it| is_artifact(it)).count();
    let here = mission.mission_kind();
    let fault = |card: &Card, earlier: &[&Card]| {
        let is_copy = || earlier.iter().flat_map(|it| it.titles()).any(|it| card.titles().contains(it));
        let faults = match (is_artifact(card), card.is_dilemma()) {
            (true, _) => [
                (!here.overlaps(Kind::Planet), "artifacts are found on planets"),
                (artifacts > 1, "a player may seed only one artifact at a mission"),
            ],
            (_, true) => [
                (!here.overlaps(card.kind.unwrap_or(Kind::Dual)), "it is for the other kind of mission"),
                (is_copy(), "it is the same player's second copy here"),
            ],
            _ => return Some("it is neither a dilemma nor an artifact that can be seeded"),
        };
        faults.into_iter().find_map(|(holds, fault)| holds.then_some(fault))
    };
    seeds.iter().enumerate().map(|(at, &card)| (card, fault(card, &seeds[..at]))).collect()
}

/// Facility Phase (4.4).
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Outpost {
    pub facility: String,
    pub mission: String,
    /// Whether its owner has a facility there already.
    pub occupied: bool,
}

impl Outpost {
    pub(crate) fn judge(&self, judge: &mut Judge<'_>) -> Judged {
        let (facility, mission) =
            (judge.card(&self.facility, FACILITY)?, judge.card(&self.mission, MISSION)?);
        let (name, there) = (&facility.name, &mission.name);
        if facility.quadrant != mission.quadrant {
            return refuse("4.4", format!("{name} must be seeded in the {} Quadrant.", facility.quadrant));
        }
        if self.occupied {
            return refuse("4.4", format!("Its owner already has a facility at {there}."));
        }
        if !facility.class.is_empty() && !facility.is_class("Outpost") {
            let doubt = format!("{name} is not an outpost, so its own text says where it goes.");
            return Err(Halt::Unsure(vec![Doubt::Other(doubt)]));
        }
        if mission.homeworld {
            return refuse("4.4", format!("{there} is a homeworld, where no outpost may be seeded."));
        }
        let has_icon = facility.affiliation.is_some_and(|it| mission.affiliations.contains(&it));
        let has_text = !facility.unread.is_empty() || !mission.attempted_by.is_empty();
        if has_icon || (has_text && judge.whether(format!("Does their text let {name} seed at {there}?"))?) {
            Ok(Answer::Allowed {})
        } else {
            refuse("4.4", format!("{there} does not show the affiliation icon of {name}."))
        }
    }
}
