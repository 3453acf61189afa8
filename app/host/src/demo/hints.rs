//! What to try next in the demo, going by what its record shows has been tried.

use viewscreen_engine::{Action, Cause, Change, Game, Mode, Step};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hint {
    Mirror,
    Explore,
    Refusal,
    Battle,
    BorgTurn,
    Difference,
    Misplace,
    Join,
    Follow,
    Income,
    FleetSize,
}

impl Hint {
    pub const ALL: [Self; 11] = [
        Self::Mirror,
        Self::Explore,
        Self::Refusal,
        Self::Battle,
        Self::BorgTurn,
        Self::Difference,
        Self::Misplace,
        Self::Join,
        Self::Follow,
        Self::Income,
        Self::FleetSize,
    ];

    pub fn text(self) -> &'static str {
        match self {
            Self::Mirror => {
                "The table is rendered, and read by the real detector. Swing a System, and watch the map follow."
            }
            Self::Explore => {
                "Press the Ship at Warp by Risa, then the green plus. The camera reads the lane and the disc that are laid."
            }
            Self::Refusal => {
                "Press your Ships at Izar, then Earth. It is too far, and the refusal names the rule."
            }
            Self::Battle => "Press the Klingon Ships beside Izar, and start a Space Battle.",
            Self::BorgTurn => {
                "End your turn, and run the Borg. The camera checks the lane that their Cube lays."
            }
            Self::Difference => {
                "The camera reads the plastic too. Have a Ship moved with no entry, and in a few seconds it says so."
            }
            Self::Misplace => {
                "Have a Node built on the wrong Site. The notice names the rule. Then take it off."
            }
            Self::Join => {
                "In Assist play nobody enters moves. Let the players go ahead, and join their game from the picture."
            }
            Self::Follow => {
                "Have the players take their turns. The map follows the pieces, with nothing entered."
            }
            Self::Income => "Press Income. It comes from the Nodes in the picture, and Enter accepts it.",
            Self::FleetSize => {
                "Press Battle, and pick an attack with a Fleet in it. Only now is the Fleet's size asked for."
            }
        }
    }

    /// A refusal, a notice and a glimpse leave no entry, so the window has to notice those.
    pub fn is_done_in(self, game: &Game) -> bool {
        let by_camera = |step: &Step, is_it: fn(&Change) -> bool| {
            step.cause == Cause::Camera && step.facts.iter().any(|fact| is_it(&fact.change))
        };
        let is_assisted = game.state().config().mode == Mode::Assist;
        if self == Self::Join {
            return is_assisted;
        }
        // The later hints are done with what has happened since the game was joined.
        let is_join =
            |step: &Step| step.facts.iter().any(|fact| matches!(fact.change, Change::Configured(_)));
        let mut steps = game.steps_in_effect().take_while(|(_, step)| !(is_assisted && is_join(step)));
        steps.any(|(_, step)| match (self, step.cause.order().map(|order| &order.action)) {
            (Self::Mirror, _) => by_camera(step, |it| matches!(it, Change::SystemMoved { .. })),
            (Self::Explore, _) => by_camera(step, |it| matches!(it, Change::SystemPlaced { .. })),
            (Self::Battle, Some(Action::Battle(_))) | (Self::BorgTurn, Some(Action::Activate(_))) => true,
            (Self::Income, Some(Action::Recharge(_))) | (Self::FleetSize, Some(Action::Battle(_))) => {
                is_assisted
            }
            _ => false,
        })
    }
}
