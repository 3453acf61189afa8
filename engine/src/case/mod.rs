//! Case files: a position, some steps and their dice, in TOML.

mod export;
mod file;
mod names;
mod position;
mod reenactment;
mod script;
mod spelling;
mod steps;
mod transcript;

use std::collections::BTreeMap;

use export::Secrets;
use file::CaseFile;
use names::Names;
use script::Script;
use serde::Serialize;
use toml::{Spanned, Table};

use crate::chapters::combat::Odds;
use crate::chapters::{Action, Order};
use crate::game::{Cause, Game, PlayError, Waiting};
use crate::procedure::{Ask, Refusal, Silent, Timing, Verdict};
use crate::state::{Answer, Change, Phase, Stage, State};
use crate::vocabulary::{FactionId, Side, Topic, TypedError, tidy, top_keys, words};

const MOST_STEPS: usize = 10_000;
/// Keys that only a case has at its top. Any one tells it from a pack, even if the others are misspelt.
const TELLTALE_KEYS: [&str; 6] = ["players", "steps", "ships", "systems", "turn", "dice"];

#[derive(Clone, Debug)]
pub struct Case {
    names: Names,
    steps: Vec<Spanned<Table>>,
    script: Script,
    game: Game,
    /// The first step that was carried out against the rules.
    overruled: Option<(Order, Refusal)>,
}

/// How a case came out. It serialises as `viewscreen rule --json` prints it.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Outcome {
    /// What stopped the case or, failing that, the first refusal that a step overruled.
    pub refused: Option<Refusal>,
    /// The die, draw or answer that the case lacks.
    pub waiting: Option<String>,
    pub unused_dice: BTreeMap<&'static str, Vec<u8>>,
    /// The topics of scripted answers that nothing asked for.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unused_answers: Vec<String>,
    /// The topics of the questions that took their default.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub defaulted: Vec<Topic>,
    pub winners: Vec<Side>,
    position: CaseFile,
    #[serde(skip)]
    pub game: Game,
    /// The step that was refused.
    #[serde(skip)]
    pub refused_order: Option<Order>,
    #[serde(skip)]
    script: Script,
}

impl Outcome {
    /// The odds of the order that comes next, with the case's answers on who fights and with which cards.
    pub fn odds(&self, order: &Order) -> Result<Option<Odds>, TypedError> {
        let mut script = self.script.clone();
        let mut odds = self.game.state().odds_as_answered(order, &mut script);
        if let Some(mistake) = script.mistake {
            return Err(mistake);
        }
        let unused = script.unused_topics().filter(|&it| it != Topic::Cooperate);
        let unused: Vec<String> = unused.map(|topic| format!("`{topic}`")).collect();
        if let Some(odds) = odds.as_mut().filter(|_| !unused.is_empty()) {
            odds.left_out.push(format!("The case's further answers to {}.", words::list(&unused)));
        }
        Ok(odds)
    }
}

impl Case {
    /// Whether a text is meant as a case and not as a pack, mistakes and all.
    pub fn is_meant_by(text: &str) -> bool {
        tidy(text).is_ok_and(|text| top_keys(&text).iter().any(|key| TELLTALE_KEYS.contains(&key.as_str())))
    }

    pub fn parse(text: &str) -> Result<Self, TypedError> {
        let text = &tidy(text)?;
        let file: CaseFile = spelling::parse(text)?;
        if file.steps.len() > MOST_STEPS {
            return Err(TypedError::new(format!("a case holds at most {MOST_STEPS} steps")));
        }
        let mut names = Names { text: text.to_owned(), ..Names::default() };
        let game = Game::begin(position::lay_out(&file, &mut names)?);
        let script = Script::read(&file, &names, game.state())?;
        Ok(Self { names, steps: file.steps, script, game, overruled: None })
    }

    /// A game at the case's position, before any step.
    pub fn into_game(self) -> Game {
        self.game
    }

    /// Plays the steps, up to the first refusal or the first missing die or draw.
    pub fn run(mut self) -> Result<Outcome, TypedError> {
        let refused = self.play(self.steps.len())?;
        Ok(self.outcome(refused))
    }

    /// Plays all the steps but the last, and gives that one. If they stop early it gives no order.
    pub fn run_up_to_last(mut self) -> Result<(Outcome, Option<Order>), TypedError> {
        let last = self.steps.pop().ok_or_else(|| TypedError::new("the case has no `steps`"))?;
        let refused = self.play(self.steps.len())?;
        let state = self.game.state();
        let is_reached = refused.is_none() && self.game.waiting().is_none();
        let order =
            is_reached.then(|| steps::read(&self.names, state, &last, state.acting_player())).transpose()?;
        Ok((self.outcome(refused), order))
    }

    fn play(&mut self, count: usize) -> Result<Option<(Order, Refusal)>, TypedError> {
        // The player whose turn was set aside for a step of the table's.
        let mut interrupted: Option<FactionId> = None;
        for step in std::mem::take(&mut self.steps).iter().take(count) {
            let (before, state) = (self.game.entries().len() - 1, self.game.state());
            let player = interrupted.unwrap_or_else(|| state.acting_player());
            let order = steps::read(&self.names, state, step, player)?;
            let is_overruled = steps::is_overruled(&self.names, step)?;
            let stage = match table_stage(&order.action, state) {
                _ if is_overruled => None,
                Some(stage) => {
                    let is_in_turn = state.is_turn_of(player) && !state.is_borg_turn();
                    interrupted = interrupted.or(is_in_turn.then_some(player));
                    Some(stage)
                }
                None => interrupted.take().and_then(|player| resumed_stage(&order, state, player)),
            };
            if let Some(stage) = stage.filter(|&it| it != state.stage && state.stage != Stage::Over) {
                let jump = self.game.correct(vec![Change::StageReached(stage)], "", &mut Silent);
                jump.map_err(|error| self.names.error(step.span(), error.to_string()))?;
            }
            let refusal = match self.carry_out(&order, is_overruled) {
                Ok(()) => self.script.mistake.take().map_or(Ok(self.script.denial.take()), Err)?,
                Err(PlayError::Refused(refusal)) => Some(refusal),
                Err(other) => return Err(self.names.error(step.span(), other.to_string())),
            };
            if let Some(refusal) = refusal {
                (self.game.entries().len() > before + 1).then(|| self.game.rewind(before));
                return Ok(Some((order, refusal)));
            }
            if self.game.waiting().is_some() {
                break;
            }
        }
        Ok(None)
    }

    /// Plays an order through the corrections that fall within it. Unknown values are taken as recorded.
    fn carry_out(&mut self, order: &Order, is_overruled: bool) -> Result<(), PlayError> {
        let (game, script) = (&mut self.game, &mut self.script);
        match game.play(order.clone(), script) {
            Err(PlayError::Refused(_) | PlayError::Depends(_)) if is_overruled => {
                game.overrule(order.clone(), "", script)?
            }
            Err(PlayError::Depends(_)) => match game.state().judge(order) {
                Verdict::Depends { likely: Some(refusal), .. } => return Err(refusal.into()),
                _ => game.overrule(order.clone(), "", script)?,
            },
            played => played?,
        }
        if let Some(Cause::Overruled { refusal, .. }) = game.next_undo().map(|(_, step)| &step.cause) {
            self.overruled.get_or_insert_with(|| (order.clone(), refusal.clone()));
        }
        while let Some(question) =
            game.question().filter(|_| script.mistake.is_none() && script.denial.is_none())
        {
            match script.take_correction() {
                Some(changes) => game.correct(changes, "in mid-action", script)?,
                None if matches!(question.ask, Ask::Check(_)) => game.answer(Answer::Confirm, script)?,
                None => break,
            }
        }
        Ok(())
    }

    fn outcome(self, refused: Option<(Order, Refusal)>) -> Outcome {
        let state = self.game.state();
        let (refused_order, refused) = refused.or(self.overruled).unzip();
        Outcome {
            refused,
            refused_order,
            waiting: self.game.waiting().map(|waiting| match waiting {
                Waiting::Question(it) => format!("{} ({}): {}", state.side_name(it.who), it.topic, it.prompt),
                Waiting::Diverged => "the step could not be finished".to_owned(),
            }),
            unused_dice: (self.script.dice.iter())
                .filter(|(_, faces)| !faces.is_empty())
                .map(|(&who, faces)| (who, faces.clone().into()))
                .collect(),
            unused_answers: self.script.unused_topics().map(|topic| topic.to_string()).collect(),
            defaulted: self.script.defaulted.clone(),
            winners: state.winners.clone(),
            position: export::position(state, &self.names, Secrets::at(state)),
            script: self.script,
            game: self.game,
        }
    }
}

/// A case may take the table's own steps at any time, so the game is moved to their Stage first.
fn table_stage(action: &Action, state: &State) -> Option<Stage> {
    let borg = match state.stage {
        Stage::Turn(side, _) if state.is_borg_turn() => side,
        _ => Side::Borg,
    };
    match action {
        Action::Recharge(_) => Some(Stage::Recharge),
        Action::BorgBuild(_) => Some(Stage::Turn(borg, Phase::Building)),
        Action::Activate(_) => Some(Stage::Turn(borg, Phase::Command)),
        _ => None,
    }
}

/// After such steps the interrupted player goes on, in whichever Phase their next step needs.
fn resumed_stage(order: &Order, state: &State, player: FactionId) -> Option<Stage> {
    match order.timing(state) {
        Timing::Building => Some(Stage::Turn(player.into(), Phase::Building)),
        Timing::Command | Timing::OwnTurn => Some(Stage::Turn(player.into(), Phase::Command)),
        _ => None,
    }
}

impl State {
    /// This position as a case file, with `order` as its step.
    pub fn to_case(&self, order: Option<&Order>) -> String {
        export::to_text(&export::with_step(self, order, Secrets::at(self)))
    }
}
