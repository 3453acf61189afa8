//! Attempt a Mission (7.2).

use serde::{Deserialize, Serialize};

use super::seeding::with_faults;
use super::{ABOARD, ANY, MISSION, SHIP};
use crate::judge::{
    Answer, Check, Doubt, Halt, Judge, Judged, Team, has_matching, no_matching, personnel, refuse,
};
use crate::vocabulary::{Card, Format, Kind, Requirement, Then, listed};

const LEAST_POINTS_OF_OPPONENTS: i16 = 40;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Attempt {
    pub mission: String,
    pub team: Vec<String>,
    pub ship: Option<String>,
    pub docked: bool,
    /// Whether the opponent seeded the mission.
    pub theirs: bool,
    /// Whether both players did, or it is a universal with another copy in play.
    pub shared: bool,
    /// The opponent's, in the order met. Then come the player's own.
    pub seeds: Vec<String>,
    pub own_seeds: Vec<String>,
}

/// What a dilemma does to the attempt.
struct Encounter {
    stops: bool,
    stays: bool,
    scores: bool,
}

impl Attempt {
    pub(crate) fn judge(&self, judge: &mut Judge<'_>) -> Judged {
        let (mission, present) = (judge.card(&self.mission, MISSION)?, judge.cards(&self.team, ABOARD)?);
        let ship = self.ship.as_ref().map(|it| judge.card(it, SHIP)).transpose()?;
        let seeds = [judge.cards(&self.seeds, ANY)?, judge.cards(&self.own_seeds, ANY)?];
        if !present.is_empty()
            && personnel(&present).iter().all(|it| it.is_borg())
            && present.iter().any(|it| it.is_borg())
        {
            return refuse("7.3", "The Borg never attempt missions. They scout for objectives.");
        }
        self.check_mission(judge, mission)?;
        let present = judge.unstopped(&present);
        let (ship, teams) = match mission.mission_kind() {
            Kind::Planet => (None, judge.groups(&present)),
            Kind::Space => (ship, vec![self.crew(judge, ship, &present)?]),
            Kind::Dual => {
                let doubt = "A dual mission takes both a crew and an Away Team, and is left to the players.";
                return Err(Halt::Unsure(vec![Doubt::Other(doubt.to_owned())]));
            }
        };
        let members = self.team_among(judge, mission, teams)?;
        if ship.is_none() && members.len() < present.len() {
            let apart = present.len() - members.len();
            judge.tell_privately(
                "7.2.1",
                format!("{apart} are incompatible with the Away Team, and cannot assist."),
            );
        }
        self.carry_out(judge, mission, Team { members: &members, ship }, &seeds)
    }

    fn has_other_side(&self, mission: &Card) -> bool {
        self.theirs && mission.asymmetric
    }

    fn check_mission(&self, judge: &Judge<'_>, mission: &Card) -> Judged<()> {
        let (name, least) = (&mission.name, LEAST_POINTS_OF_OPPONENTS);
        if !mission.has_point_box() {
            return refuse("7.2.1", format!("{name} has no point box, and cannot be attempted."));
        }
        if !self.theirs || self.shared || judge.format == Format::Open {
            return Ok(());
        }
        let is_enough = match mission.points == 0 || self.has_other_side(mission) {
            true => judge.whether(format!("Does this side of {name} show {least} points or more?"))?,
            false => mission.points >= least,
        };
        if is_enough {
            Ok(())
        } else {
            refuse("7.2.1", format!("{name} is the opponent's, and shows under {least} points."))
        }
    }

    fn crew<'a>(
        &self,
        judge: &mut Judge<'a>,
        ship: Option<&Card>,
        aboard: &[&'a Card],
    ) -> Judged<Vec<&'a Card>> {
        let Some(ship) = ship else { return refuse("7.2.1", "A space mission is attempted from a ship.") };
        if self.docked {
            return refuse("7.2.1", format!("{} is docked, and must undock first.", ship.name));
        }
        if judge.is_stopped(ship) {
            return refuse("10.2.1", format!("{} is stopped, and cannot attempt a mission.", ship.name));
        }
        let crew = judge.at_liberty(ship, aboard);
        if has_matching(ship, &crew) { Ok(crew) } else { refuse("7.2.1", no_matching(ship)) }
    }

    /// The team that may attempt it. Of several, one that has the requirements.
    fn team_among<'a>(
        &self,
        judge: &Judge<'_>,
        mission: &Card,
        mut teams: Vec<Vec<&'a Card>>,
    ) -> Judged<Vec<&'a Card>> {
        let (name, is_in_words) =
            (&mission.name, self.has_other_side(mission) || !mission.attempted_by.is_empty());
        let icons = if is_in_words { &[] } else { &mission.affiliations[..] };
        let matches = |it: &&Card| {
            !it.is_borg() && (icons.is_empty() || it.affiliation.is_some_and(|it| icons.contains(&it)))
        };
        teams.retain(|team| personnel(team).iter().any(matches));
        if teams.is_empty() {
            let who = if icons.is_empty() { String::new() } else { format!("{} ", listed(icons, "or")) };
            return refuse("7.2.1", format!("{name} needs an unstopped {who}personnel in the team."));
        }
        if is_in_words && !judge.whether(format!("Does the text of {name} let this team attempt it?"))? {
            return refuse("7.2.1", format!("The text of {name} does not let this team attempt it."));
        }
        let solves = |members: &Vec<&Card>| {
            let check = mission.requires.as_ref().map(|it| judge.check(it, Team { members, ship: None }));
            matches!(check, Some(Ok(Check::Met)))
        };
        Ok(teams.swap_remove(teams.iter().position(solves).unwrap_or(0)))
    }

    fn carry_out(
        &self,
        judge: &mut Judge<'_>,
        mission: &Card,
        team: Team<'_>,
        seeds: &[Vec<&Card>; 2],
    ) -> Judged {
        let of = |is_own: bool| {
            with_faults(mission, &seeds[usize::from(is_own)]).into_iter().map(move |it| (it, is_own))
        };
        let mut ahead = of(false).chain(of(true));
        let (mut left, mut bonus, mut is_barred) = (Vec::new(), 0, false);
        while let Some(((card, fault), is_own)) = ahead.next() {
            if let Some(fault) = fault {
                judge.tell("7.2.4", format!("{} is a mis-seed and leaves play: {fault}.", card.name));
                is_barred |= is_own;
            } else if card.is_dilemma() {
                let Encounter { stops, stays, scores } = encounter(judge, card, team)?;
                if scores && card.points != 0 {
                    judge.tell("7.2.2.5", format!("{} scores {} bonus points.", card.name, card.points));
                    bonus += i64::from(card.points);
                }
                left.extend(stays.then(|| card.name.clone()));
                if stops {
                    left.extend(ahead.map(|((card, _), _)| card.name.clone()));
                    return Ok(Answer::Attempt { solved: false, team_stopped: true, points: 0, bonus, left });
                }
            } else {
                judge.tell("7.2.3", format!("{} waits under the mission for whoever solves it.", card.name));
                left.push(card.name.clone());
            }
        }
        if is_barred {
            judge.tell("7.2.4", "A player who meets their own mis-seed can never solve that mission.");
        }
        let solved = !is_barred && self.solves(judge, mission, team)?;
        left.retain(|_| !solved);
        Ok(Answer::Attempt {
            solved,
            team_stopped: false,
            points: if solved { mission.points } else { 0 },
            bonus,
            left,
        })
    }

    fn solves(&self, judge: &mut Judge<'_>, mission: &Card, team: Team<'_>) -> Judged<bool> {
        let other_side =
            self.has_other_side(mission).then(|| Requirement::unread("the requirements on its side"));
        let Some(requirement) = other_side.as_ref().or(mission.requires.as_ref()) else { return Ok(true) };
        let check = judge.check(requirement, team)?;
        match &check {
            Check::Met => {
                judge.tell("7.2.5", format!("The team meets {}.", requirement.to_string().replace('`', "")))
            }
            Check::Missing(what) => judge.tell_privately("7.2.6", format!("The team lacks {what}.")),
        }
        Ok(matches!(check, Check::Met))
    }
}

/// Encountering Dilemmas (7.2.2). What its effects do to the team is left to the players.
fn encounter(judge: &mut Judge<'_>, dilemma: &Card, team: Team<'_>) -> Judged<Encounter> {
    let (name, mut stops) = (&dilemma.name, false);
    match (dilemma.requires.as_ref().map(|it| judge.check(it, team)).transpose()?, &dilemma.cure) {
        (Some(Check::Met), _) | (None, None) => {
            judge.tell("7.2.2", format!("{name} is overcome."));
            return Ok(Encounter { stops, stays: false, scores: true });
        }
        (Some(Check::Missing(what)), cure) => {
            stops = dilemma.then != Some(Then::Continue);
            judge.tell_privately("7.2.2.2", format!("The team lacks {what}."));
            let outcome = match (dilemma.then, cure) {
                (Some(Then::Continue), _) => "takes effect and is removed, and the mission continues",
                (None, None) => "takes effect, stops the team and stays under the mission",
                _ => "takes effect, stops the team and is removed",
            };
            judge.tell("7.2.2.2", format!("{name} {outcome}."));
        }
        (None, Some(_)) => {}
    }
    let cure = dilemma.cure.as_ref().map(|it| judge.check(it, team)).transpose()?;
    match &cure {
        Some(Check::Met) => judge.tell("7.2.2.3", format!("{name} has its effect, and is then cured.")),
        Some(Check::Missing(_)) => {
            judge.tell("7.2.2.3", format!("{name} stays in play uncured. That stops nobody."))
        }
        None => {}
    }
    Ok(Encounter {
        stops,
        stays: cure.is_none() && dilemma.then.is_none(),
        scores: matches!(cure, Some(Check::Met)),
    })
}
