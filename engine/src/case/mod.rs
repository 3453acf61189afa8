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

use crate::typed::parse_toml;
use crate::{
    Action, Change, Game, Order, Phase, PlayError, Refusal, Side, Silent, Stage, State, Step, TypedError,
    Waiting,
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
        let is_reached: bool = refused.is_none() && self.game.waiting().is_none();
        let order: Option<Order> =
            is_reached.then(|| steps::read(&self.names, self.game.state(), &last)).transpose()?;
        Ok((self.outcome(refused), order))
    }

    fn play(&mut self, count: usize) -> Result<Option<(Order, Refusal)>, TypedError> {
        for step in self.steps.iter().take(count) {
            let order: Order = steps::read(&self.names, self.game.state(), step)?;
            let jump: Option<Change> = stage_for(&order.action, self.game.state()).map(Change::StageReached);
            let has_jumped: bool =
                jump.is_some_and(|jump| self.game.correct(vec![jump], "", &mut Silent).is_ok());
            match self.game.play(order.clone(), &mut self.script) {
                Ok(()) => self.script.mistake.take().map_or(Ok(()), Err)?,
                Err(PlayError::Refused(refusal)) => {
                    has_jumped.then(|| self.game.undo());
                    return Ok(Some((order, refusal)));
                }
                Err(other) => return Err(self.names.error(step.span(), other.to_string())),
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
fn stage_for(action: &Action, state: &State) -> Option<Stage> {
    let borg: Side = match state.stage {
        Stage::Turn(side, _) if state.is_borg_turn() => side,
        _ => Side::Borg,
    };
    let stage: Stage = match action {
        Action::Recharge(_) => Stage::Recharge,
        Action::BorgBuild(_) => Stage::Turn(borg, Phase::Building),
        Action::Activate(_) => Stage::Turn(borg, Phase::Command),
        _ => return None,
    };
    (state.stage != stage && state.stage != Stage::Over).then_some(stage)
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
