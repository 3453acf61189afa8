//! Whole games between levels, and how they came out.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use viewscreen_engine::{
    Answer, BorgLevel, Bot, FactionId, Game, NewGameError, Oracle, Order, Origin, Played, Players, Question,
    Skill, StartingLevel, State,
};

use crate::rival::Rival;

/// Who takes a seat in self-play.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display, strum::EnumString,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Level {
    /// The engine's own bot, which is for finding faults in the rules.
    Random,
    Easy,
    Normal,
    Hard,
}

impl Level {
    fn skill(self) -> Option<Skill> {
        match self {
            Self::Random => None,
            Self::Easy => Some(Skill::Easy),
            Self::Normal => Some(Skill::Normal),
            Self::Hard => Some(Skill::Hard),
        }
    }

    fn of(state: &State, faction: FactionId) -> Self {
        let all = [Self::Easy, Self::Normal, Self::Hard];
        all.into_iter().find(|it| it.skill() == state.config().computer(faction)).unwrap_or(Self::Random)
    }
}

/// Every seat of one seeded game.
pub struct Match {
    bot: Bot,
    rival: Rival,
}

impl Match {
    pub fn new(seed: u64) -> Self {
        Self { bot: Bot::new(seed), rival: Rival::default() }
    }

    /// The seed picks the Factions and the rules as it does for the random bot, and turns the levels round the table.
    pub fn seated(
        seed: u64,
        levels: &[Level],
        is_war: bool,
        has_borg: bool,
    ) -> Result<(Self, Game), NewGameError> {
        let mut this = Self::new(seed);
        let mut new =
            if is_war { this.bot.new_war(Some(levels.len())) } else { this.bot.new_game_of(levels.len()) };
        if !has_borg {
            new.config.borg = BorgLevel::NoBorg;
        }
        // The quicker starts leave skill too few rounds to tell.
        if levels.iter().any(|level| level.skill().is_some()) {
            new.config.start = StartingLevel::default();
        }
        let turned = levels.iter().cycle().skip((seed % levels.len().max(1) as u64) as usize);
        let seats = new.seats.iter().zip(turned);
        new.config.computers =
            seats.filter_map(|(seat, level)| Some((seat.faction, level.skill()?))).collect();
        Ok((this, Game::new(new)?))
    }
}

impl Players for Match {
    fn next_order(&mut self, game: &Game) -> Option<(Order, Option<String>)> {
        let (state, config) = (game.state(), game.state().config());
        self.rival = Rival::of(game);
        let acting = state.acting_player();
        // In a shared turn the first seat ends the Phase for everyone.
        let decision =
            self.rival.next(state).or_else(|| self.rival.decide(state, acting, config.computer(acting)?));
        if let Some(decision) = decision {
            return Some((decision.order, Some(decision.why)));
        }
        // The bot now and then acts out of turn, which it may not do for the computer's seats.
        let is_own = |order: &Order| order.is_for_table(state) || config.computer(order.by).is_none();
        std::iter::from_fn(|| self.bot.order(state)).find(is_own).map(|order| (order, None))
    }
}

impl Oracle for Match {
    fn answer(&mut self, state: &State, question: &Question) -> Option<(Answer, Origin)> {
        let Some(skill) = question.who.player().and_then(|it| state.config().computer(it)) else {
            return self.bot.answer(state, question);
        };
        let answer = self.rival.answer(state, question, skill).or_else(|| question.default_answer());
        answer.map(|it| (it, Origin::App)).or_else(|| self.bot.answer(state, question))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Score {
    pub games: u64,
    pub wins: u64,
}

impl Score {
    /// The share of wins lies between these, 19 times in 20 (Wilson's interval).
    pub fn interval(self) -> (f64, f64) {
        const Z: f64 = 1.96;
        let (games, wins) = (self.games.max(1) as f64, self.wins as f64);
        let spread = Z * (wins * (games - wins) / games + Z * Z / 4.0).sqrt();
        let bound = |sign: f64| (wins + Z * Z / 2.0 + sign * spread) / (games + Z * Z);
        (bound(-1.0), bound(1.0))
    }
}

impl std::fmt::Display for Score {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let ((least, most), share) = (self.interval(), self.wins as f64 / self.games.max(1) as f64);
        let [share, least, most] = [share, least, most].map(|it| 100.0 * it);
        write!(f, "{} of {}, {share:.0}% ({least:.0} to {most:.0})", self.wins, self.games)
    }
}

/// The games in which a seat of each level, and each Faction, played and won.
#[derive(Clone, Debug, Default)]
pub struct Standings {
    pub levels: BTreeMap<Level, Score>,
    pub factions: BTreeMap<FactionId, Score>,
    rounds: Vec<u16>,
}

impl Standings {
    pub fn add(&mut self, played: &Played) {
        let state = played.game.state();
        let has_won = |faction: FactionId| state.winners().contains(&faction.into());
        let seats = || state.players().iter().map(|player| player.faction);
        let count = |score: &mut Score, is_win: bool| {
            *score = Score { games: score.games + 1, wins: score.wins + u64::from(is_win) }
        };
        for level in seats().map(|it| Level::of(state, it)).collect::<BTreeSet<Level>>() {
            count(
                self.levels.entry(level).or_default(),
                seats().any(|it| has_won(it) && Level::of(state, it) == level),
            );
        }
        seats().for_each(|faction| count(self.factions.entry(faction).or_default(), has_won(faction)));
        self.rounds.insert(self.rounds.partition_point(|&it| it < state.round()), state.round());
    }

    /// A game that never ended counts with the round at which it was stopped.
    pub fn median_rounds(&self) -> Option<u16> {
        self.rounds.get(self.rounds.len() / 2).copied()
    }
}
