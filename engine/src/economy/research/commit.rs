//! Committing Resources to Projects.

use serde::{Deserialize, Serialize};

use super::projects::{advance_project, project_token};
use crate::economy::payment::Price;
use crate::economy::rules::Purchase;
use crate::procedure::{Cx, Flow, Judged, Procedure, Timing, require};
use crate::{CardId, FactionId, Holding, Mark, State, Until};

/// Commits a token to a Project (7.4).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Commit {
    pub card: CardId,
}

impl Commit {
    fn mark(&self, by: FactionId) -> Mark {
        Mark::new(by, "research-committed").on_card(self.card)
    }
}

impl Procedure for Commit {
    fn timing(&self, _: &State, _: FactionId) -> Timing {
        Timing::Building
    }

    fn price(&self, state: &State, _: FactionId) -> Price {
        Price::resources("7.4", project_token(state, self.card).times(1)).buying(Purchase::Project)
    }

    fn judge(&self, state: &State, by: FactionId) -> Judged {
        require!(
            matches!(state.holding(by, self.card), Some(Holding::Project(_))),
            "7.4",
            "{} is not a Project of the {}.",
            state.card_name(self.card),
            state.side_name(by)
        );
        require!(
            state.marked(self.mark(by)) == 0,
            "7.4",
            "{} has already had its one token this Building Phase.",
            state.card_name(self.card)
        );
        Ok(())
    }

    fn perform(&self, cx: &mut Cx<'_>, by: FactionId) -> Flow {
        cx.mark("7.4", self.mark(by), Until::TurnEnds)?;
        advance_project(cx, "7.4".into(), by, self.card, 1)
    }

    fn label(&self, state: &State, _: FactionId) -> String {
        format!("Commit 1 {} to {}", project_token(state, self.card), state.card_name(self.card))
    }

    fn candidates(state: &State, by: FactionId) -> Vec<Self> {
        state.projects(by).map(|(card, _)| Self { card: card.id }).collect()
    }
}
