//! Staff a Ship (7.1.3) and Fly a Starship (7.1.5).

use serde::{Deserialize, Serialize};

use super::{ABOARD, MISSION, SHIP};
use crate::judge::{Answer, Check, Judge, Judged, Team, has_matching, no_matching, personnel, refuse};
use crate::vocabulary::{Affiliation, Attribute, Card, listed};

const MOST_RANGE_ROTATED: u16 = 5;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Move {
    pub ship: String,
    pub crew: Vec<String>,
    /// Every location on the way, the start first.
    pub path: Vec<String>,
    /// RANGE used earlier in the turn.
    pub used: u16,
    /// Whether it has rotation damage.
    pub rotated: bool,
}

impl Move {
    pub(crate) fn judge(&self, judge: &mut Judge<'_>) -> Judged {
        let (ship, crew) = (judge.card(&self.ship, SHIP)?, judge.cards(&self.crew, ABOARD)?);
        let path = judge.cards(&self.path, MISSION)?;
        if judge.is_stopped(ship) {
            return refuse("10.2.1", format!("{} is stopped, and cannot move.", ship.name));
        }
        check_staffing(judge, ship, &crew)?;
        if let Some([from, to]) = path.array_windows().find(|[from, to]| from.quadrant != to.quadrant) {
            return refuse("7.1.7", format!("{} and {} are in different quadrants.", from.name, to.name));
        }
        let mut range = Judge::attribute(ship, Attribute::Range)?;
        if self.rotated && range > MOST_RANGE_ROTATED {
            judge
                .tell("7.5.1.2", format!("Rotation damage cuts RANGE from {range} to {MOST_RANGE_ROTATED}."));
            range = MOST_RANGE_ROTATED;
        }
        let spans = path
            .iter()
            .skip(1)
            .map(|it| Judge::number(it, "span", &it.span))
            .collect::<Judged<Vec<u16>>>()?;
        let (cost, left) =
            (spans.iter().map(|&it| u64::from(it)).sum::<u64>(), range.saturating_sub(self.used));
        if spans.len() > 1 {
            let sum = Vec::from_iter(spans.iter().map(u16::to_string)).join(" + ");
            judge.tell("7.1.5", format!("The spans entered are {sum} = {cost}."));
        }
        match u16::try_from(cost).ok().and_then(|cost| left.checked_sub(cost)) {
            Some(range_left) => Ok(Answer::Move { range_left }),
            None => refuse("7.1.5", format!("The trip takes {cost} RANGE, and {} has {left}.", ship.name)),
        }
    }
}

fn check_staffing<'a>(judge: &mut Judge<'a>, ship: &Card, aboard: &[&'a Card]) -> Judged<()> {
    let unstopped = judge.unstopped(aboard);
    let crew = personnel(&judge.at_liberty(ship, &unstopped));
    if !has_matching(ship, &crew) {
        return refuse("7.1.3", no_matching(ship));
    }
    let mut missing = Vec::from_iter(unfilled(&ship.staffing, &crew).into_iter().map(|it| format!("[{it}]")));
    if let Some(requirement) = ship.requires.as_ref().filter(|_| missing.is_empty())
        && let Check::Missing(what) = judge.check(requirement, Team { members: &crew, ship: None })?
    {
        missing.push(what);
    }
    let has_text = || crew.iter().chain([&ship]).any(|it| it.dual || it.unread.contains("staff"));
    if missing.is_empty()
        || (has_text() && judge.whether(format!("Does the cards' text staff {}?", ship.name))?)
    {
        judge.tell("7.1.3", format!("{} is staffed.", ship.name));
        return Ok(());
    }
    refuse(
        "7.1.3",
        format!(
            "{} lacks staffing for {}. Each icon takes its own personnel.",
            ship.name,
            listed(missing, "and")
        ),
    )
}

/// The icons left over when as many as possible have a person each.
fn unfilled<'a>(icons: &'a [String], crew: &[&Card]) -> Vec<&'a String> {
    let mut posts: Vec<Option<&str>> = vec![None; crew.len()];
    icons.iter().filter(|icon| !fill(icon, crew, &mut posts, &mut vec![false; crew.len()])).collect()
}

/// Finds someone for an icon, moving others to different posts if that frees one.
fn fill<'a>(icon: &'a str, crew: &[&Card], posts: &mut [Option<&'a str>], tried: &mut [bool]) -> bool {
    (0..crew.len()).any(|person| {
        let is_able = !tried[person] && can_staff(crew[person], icon);
        tried[person] |= is_able;
        let is_free = is_able && posts[person].is_none_or(|old| fill(old, crew, posts, tried));
        if is_free {
            posts[person] = Some(icon);
        }
        is_free
    })
}

fn can_staff(person: &Card, icon: &str) -> bool {
    person.has_icon(icon)
        || (icon.eq_ignore_ascii_case("Stf") && person.has_icon("Cmd"))
        || Affiliation::named(icon).is_some_and(|it| person.affiliation == Some(it))
}
