//! A roll that only goes on the record.

use serde::{Deserialize, Serialize};

use crate::procedure::{Cx, Flow, Judged, Procedure, Prompt, Timing, require};
use crate::state::State;
use crate::vocabulary::{FactionId, Topic, one, words};

const MOST_DICE: u16 = 99;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RollDice {
    #[serde(default = "one")]
    pub count: u16,
}

impl Procedure for RollDice {
    fn timing(&self, _: &State, _: FactionId) -> Timing {
        Timing::Table
    }

    fn judge(&self, _: &State, _: FactionId) -> Judged {
        require!((1..=MOST_DICE).contains(&self.count), "3.8", "The tray rolls 1 to {MOST_DICE} dice.");
        Ok(())
    }

    fn perform(&self, cx: &mut Cx<'_>, by: FactionId) -> Flow {
        cx.roll(Prompt::new(by, Topic::DiceTray, "3.8", "Dice tray."), self.count.min(MOST_DICE)).map(drop)
    }

    fn label(&self, _: &State, _: FactionId) -> String {
        format!("Roll {}", words::dice(self.count))
    }

    fn candidates(_: &State, _: FactionId) -> Vec<Self> {
        vec![Self { count: 1 }]
    }
}
