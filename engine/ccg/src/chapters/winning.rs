//! Winning the Game (9), and Borg Points (6.4.0.2).

use serde::{Deserialize, Serialize};

use super::{ANY, MISSION};
use crate::judge::{Answer, Judge, Judged, Line, Mistake};
use crate::vocabulary::{Card, CardType, Format, Kind, Player, Quadrant, is_default};

const POINTS_TO_WIN: i64 = 100;
const PENALTY_POINTS: i64 = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Source {
    Mission,
    BorgObjective,
    Bonus,
    /// Bonus points from a card that is for the Borg, or says that it affects them.
    BorgBonus,
}

/// The mission that was solved, or that a Borg objective was placed on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Site {
    pub kind: Kind,
    pub quadrant: Quadrant,
}

impl Site {
    pub fn of(mission: &Card) -> Self {
        Self { kind: mission.mission_kind(), quadrant: mission.quadrant }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scored {
    /// The card's title, if it is known.
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: String,
    pub points: i16,
    pub source: Source,
    #[serde(default, skip_serializing_if = "is_default")]
    pub site: Option<Site>,
    /// The mission's place on the spaceline, by its `id`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub location: Option<usize>,
}

impl Scored {
    fn of(card: &Card) -> Self {
        let source = match card.card_type {
            CardType::Mission => Source::Mission,
            CardType::Objective if card.is_for_borg() => Source::BorgObjective,
            _ if card.is_for_borg() => Source::BorgBonus,
            _ => Source::Bonus,
        };
        let site = card.is(CardType::Mission).then(|| Site::of(card));
        Self { name: card.name.clone(), points: card.points, source, site, location: None }
    }
}

/// What one player has, and still needs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Standing {
    pub counted: i64,
    pub needed: i64,
    /// Why those differ from the points scored, and from 100.
    pub reasons: Vec<Line>,
}

impl Standing {
    pub(crate) fn of(format: Format, scores: &[Scored], is_borg: bool, has_alpha: bool) -> Self {
        let is_ignored = |it: &&Scored| is_borg && matches!(it.source, Source::Mission | Source::Bonus);
        let (ignored, scores): (Vec<&Scored>, Vec<&Scored>) = scores.iter().partition(is_ignored);
        let sum = |sources: [Source; 2]| -> i64 {
            scores.iter().filter(|it| sources.contains(&it.source)).map(|it| i64::from(it.points)).sum()
        };
        let (regular, bonus) =
            (sum([Source::Mission, Source::BorgObjective]), sum([Source::Bonus, Source::BorgBonus]));
        let mut standing = Self { counted: regular + bonus, needed: POINTS_TO_WIN, reasons: Vec::new() };
        if !ignored.is_empty() {
            standing
                .reasons
                .push(Line::new("6.4.0.2", "The Borg ignore points from cards that are not for them."));
        }
        if format == Format::Open {
            return standing;
        }
        let sites = Vec::from_iter(scores.iter().filter_map(|it| it.site));
        let has = |kind: Kind| sites.iter().any(|it| it.kind.overlaps(kind));
        let lack = match (has(Kind::Planet), has(Kind::Space)) {
            (false, false) => Some("a planet mission and a space mission"),
            (false, true) => Some("a planet mission"),
            (true, false) => Some("a space mission"),
            (true, true) => (sites.len() < 2).then_some("a second mission"),
        };
        let lacks_alpha = has_alpha && sites.iter().all(|it| it.quadrant != Quadrant::Alpha);
        for lack in lack.into_iter().chain(lacks_alpha.then_some("an Alpha Quadrant mission")) {
            let until = if is_borg { "an objective is placed on" } else { "you solve" };
            standing.needed += PENALTY_POINTS;
            standing
                .reasons
                .push(Line::new("9", format!("{PENALTY_POINTS} more are needed until {until} {lack}.")));
        }
        let excess = bonus - regular.max(0);
        if excess > 0 {
            standing.counted -= excess;
            let reason =
                format!("{excess} of {bonus} bonus points do not count: they exceed the {regular} others.");
            standing.reasons.push(Line::new("9", reason));
        }
        standing
    }

    pub fn has_enough(&self) -> bool {
        self.counted >= self.needed
    }
}

/// With `is_over`, play has stopped and the most points win.
pub(crate) fn winner(standings: &[Standing; 2], is_over: bool) -> Option<Player> {
    match standings.each_ref().map(Standing::has_enough) {
        [true, false] => Some(Player::One),
        [false, true] => Some(Player::Two),
        [false, false] if !is_over => None,
        _ => Player::with_more(standings.each_ref().map(|it| it.counted)),
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Score {
    pub players: [Scorer; 2],
    /// Whether neither player seeded an Alpha Quadrant mission.
    pub no_alpha: bool,
    pub decks_empty: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Scorer {
    pub scored: Vec<String>,
    pub borg: bool,
    /// The missions that Borg objectives were placed on.
    pub targeted: Vec<String>,
}

impl Score {
    pub(crate) fn judge(&self, judge: &mut Judge<'_>) -> Judged {
        let standing = |player: &Scorer| -> Result<Standing, Mistake> {
            let target = |it| Scored { points: 0, source: Source::BorgObjective, ..Scored::of(it) };
            let mut scores = Vec::from_iter(judge.cards(&player.scored, ANY)?.into_iter().map(Scored::of));
            scores.extend(judge.cards(&player.targeted, MISSION)?.into_iter().map(target));
            Ok(Standing::of(judge.format, &scores, player.borg, !self.no_alpha))
        };
        let standings = [standing(&self.players[0])?, standing(&self.players[1])?];
        for (number, standing) in (1..).zip(&standings) {
            standing
                .reasons
                .iter()
                .for_each(|it| judge.tell(&it.rule, format!("Player {number}: {}", it.text)));
        }
        Ok(Answer::of_standings(&standings, winner(&standings, self.decks_empty)))
    }
}

impl Answer {
    pub(crate) fn of_standings(standings: &[Standing; 2], winner: Option<Player>) -> Self {
        let (counted, needed) =
            (standings.each_ref().map(|it| it.counted), standings.each_ref().map(|it| it.needed));
        Self::Score { counted, needed, winner }
    }
}
