//! Case files: a position, some steps and their dice, in TOML.

mod export;
mod file;
mod names;
mod position;
mod script;
mod steps;

use std::collections::BTreeMap;

use file::CaseFile;
use names::Names;
use script::Script;
use serde::Serialize;
use toml::{Spanned, Table};

use crate::procedure::Timing;
use crate::typed::{parse_toml, tidy};
use crate::{
    Action, Change, FactionId, Game, Order, Phase, PlayError, Refusal, Side, Silent, Stage, State, Step,
    TypedError, Waiting,
};

const MOST_STEPS: usize = 10_000;

#[derive(Clone, Debug)]
pub struct Case {
    names: Names,
    steps: Vec<Spanned<Table>>,
    script: Script,
    game: Game,
}

/// How a case came out. It serialises as `viewscreen rule --json` prints it.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Outcome {
    pub refused: Option<Refusal>,
    /// The die, draw or answer that the case lacks.
    pub waiting: Option<String>,
    pub unused_dice: BTreeMap<&'static str, Vec<u8>>,
    /// The topics of scripted answers that nothing asked for.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unused_answers: Vec<String>,
    pub winners: Vec<Side>,
    position: CaseFile,
    #[serde(skip)]
    pub game: Game,
    /// The step that was refused.
    #[serde(skip)]
    pub refused_order: Option<Order>,
}

impl Case {
    pub fn parse(text: &str) -> Result<Self, TypedError> {
        let text: &str = &tidy(text)?;
        let file: CaseFile = parse_toml(text)?;
        if file.steps.len() > MOST_STEPS {
            return Err(TypedError::new(format!("a case holds at most {MOST_STEPS} steps")));
        }
        let mut names: Names = Names { text: text.to_owned(), ..Names::default() };
        let game: Game = Game::begin(position::lay_out(&file, &mut names)?);
        let script: Script = Script::read(&file, &names, game.state())?;
        Ok(Self { names, steps: file.steps, script, game })
    }

    /// A game at the case's position, before any step.
    pub fn into_game(self) -> Game {
        self.game
    }

    /// Plays the steps, up to the first refusal or the first missing die or draw.
    pub fn run(mut self) -> Result<Outcome, TypedError> {
        let refused: Option<(Order, Refusal)> = self.play(self.steps.len())?;
        Ok(self.outcome(refused))
    }

    /// Plays all the steps but the last, and gives that one. If they stop early it gives no order.
    pub fn run_up_to_last(mut self) -> Result<(Outcome, Option<Order>), TypedError> {
        let last: Spanned<Table> =
            self.steps.pop().ok_or_else(|| TypedError::new("the case has no `steps`"))?;
        let refused: Option<(Order, Refusal)> = self.play(self.steps.len())?;
        let state: &State = self.game.state();
        let is_reached: bool = refused.is_none() && self.game.waiting().is_none();
        let order: Option<Order> =
            is_reached.then(|| steps::read(&self.names, state, &last, state.acting_player())).transpose()?;
        Ok((self.outcome(refused), order))
    }

    fn play(&mut self, count: usize) -> Result<Option<(Order, Refusal)>, TypedError> {
        // The player whose turn was set aside for a step of the table's.
        let mut interrupted: Option<FactionId> = None;
        for step in self.steps.iter().take(count) {
            let (before, state): (usize, &State) = (self.game.entries().len() - 1, self.game.state());
            let player: FactionId = interrupted.unwrap_or_else(|| state.acting_player());
            let order: Order = steps::read(&self.names, state, step, player)?;
            let stage: Option<Stage> = match table_stage(&order.action, state) {
                Some(stage) => {
                    let is_in_turn: bool = state.is_turn_of(player) && !state.is_borg_turn();
                    interrupted = interrupted.or(is_in_turn.then_some(player));
                    Some(stage)
                }
                None => interrupted.take().and_then(|player| resumed_stage(&order, state, player)),
            };
            if let Some(stage) = stage.filter(|&it| it != state.stage && state.stage != Stage::Over) {
                let jump = self.game.correct(vec![Change::StageReached(stage)], "", &mut Silent);
                jump.map_err(|error| self.names.error(step.span(), error.to_string()))?;
            }
            let refusal: Option<Refusal> = match self.game.play(order.clone(), &mut self.script) {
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

    fn outcome(self, refused: Option<(Order, Refusal)>) -> Outcome {
        let state: &State = self.game.state();
        let (refused_order, refused) = refused.unzip();
        Outcome {
            refused,
            refused_order,
            waiting: self.game.waiting().map(|waiting| match waiting {
                Waiting::Question(it) => format!("{} ({}): {}", state.side_name(it.who), it.topic, it.prompt),
                Waiting::Diverged => "the step could not be finished".to_owned(),
            }),
            unused_dice: self
                .script
                .dice
                .into_iter()
                .filter(|it| !it.1.is_empty())
                .map(|(who, faces)| (who, faces.into()))
                .collect(),
            unused_answers: self
                .script
                .answers
                .into_iter()
                .filter(|it| !it.1.is_empty())
                .map(|it| it.0)
                .collect(),
            winners: state.winners.clone(),
            position: export::position(state, &self.names),
            game: self.game,
        }
    }
}

/// A case may take the table's own steps at any time, so the game is moved to their Stage first.
fn table_stage(action: &Action, state: &State) -> Option<Stage> {
    let borg: Side = match state.stage {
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
        export::to_text(&self.case_file(order))
    }

    fn case_file(&self, order: Option<&Order>) -> CaseFile {
        let names: Names = Names::default();
        let steps =
            order.map(|order| Spanned::new(0..0, steps::write(&names, self, order))).into_iter().collect();
        CaseFile { steps, ..self.peek(|state| export::position(state, &names)) }
    }
}

impl Game {
    /// A case that replays the action that an entry belongs to, up to that entry; failing one, its position.
    pub fn case_at(&self, entry: usize) -> String {
        let mut steps: Vec<(usize, &Step)> = Vec::new();
        for (index, step) in self.steps_up_to(entry) {
            if !steps.is_empty() && !step.paused {
                break;
            }
            steps.insert(0, (index, step));
        }
        let Some((first, order)) =
            steps.first().and_then(|(index, step)| Some((*index, step.cause.order()?)))
        else {
            return self.state_after(entry).to_case(None);
        };
        let before: State = self.state_before(first);
        let mut file: CaseFile = before.case_file(Some(order));
        export::add_script(&mut file, &before, steps.iter().flat_map(|(_, step)| &step.facts));
        export::to_text(&file)
    }
}
