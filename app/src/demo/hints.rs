//! What to try next in the demo, going by what its record shows has been tried.

use viewscreen_engine::{Action, Cause, Change, Game, Step};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hint {
    Mirror,
    Explore,
    Refusal,
    Battle,
    BorgTurn,
}

impl Hint {
    pub const ALL: [Self; 5] = [Self::Mirror, Self::Explore, Self::Refusal, Self::Battle, Self::BorgTurn];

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
        }
    }

    /// A refusal leaves no entry, so the window has to notice that one.
    pub fn is_done_in(self, game: &Game) -> bool {
        let by_camera = |step: &Step, is_it: fn(&Change) -> bool| {
            step.cause == Cause::Camera && step.facts.iter().any(|fact| is_it(&fact.change))
        };
        game.steps_in_effect().any(|(_, step)| match (self, step.cause.order().map(|order| &order.action)) {
            (Self::Mirror, _) => by_camera(step, |it| matches!(it, Change::SystemMoved { .. })),
            (Self::Explore, _) => by_camera(step, |it| matches!(it, Change::SystemPlaced { .. })),
            (Self::Battle, Some(Action::Battle(_))) | (Self::BorgTurn, Some(Action::Activate(_))) => true,
            _ => false,
        })
    }
}
