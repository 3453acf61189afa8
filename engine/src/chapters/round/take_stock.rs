//! A check of the table, before the computer makes a choice that would rest on stale values.

use serde::{Deserialize, Serialize};

use crate::procedure::{Cx, Flow, Judged, Procedure, Timing};
use crate::state::{State, Value};
use crate::vocabulary::FactionId;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TakeStock {
    #[serde(default)]
    pub of: Vec<Value>,
}

impl Procedure for TakeStock {
    fn timing(&self, _: &State, _: FactionId) -> Timing {
        Timing::Table
    }

    fn judge(&self, _: &State, _: FactionId) -> Judged {
        Ok(())
    }

    fn perform(&self, cx: &mut Cx<'_>, _: FactionId) -> Flow {
        self.of.iter().for_each(|&value| cx.consult(value));
        cx.note("6.2", "The record agrees with the table.")
    }

    fn label(&self, _: &State, _: FactionId) -> String {
        "Look over the table".to_owned()
    }

    fn candidates(_: &State, _: FactionId) -> Vec<Self> {
        Vec::new()
    }
}
