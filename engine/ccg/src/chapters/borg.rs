//! Probing (8.2) and Personnel Assimilation (7.7.0.2).

use serde::{Deserialize, Serialize};

use super::ANY;
use crate::judge::{Answer, Judge, Judged, refuse};
use crate::vocabulary::{Attribute, CardType};

/// Each raises the attribute in the same place: INTEGRITY, CUNNING, STRENGTH.
const SUBCOMMANDS: [&str; 3] = ["Com", "Nav", "Def"];
const RAISED_ATTRIBUTE: u16 = 7;
const PLAIN_ATTRIBUTE: u16 = 5;
const COUNTERPART_STRENGTH_BONUS: u16 = 3;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Probe {
    /// Icons, in printed order.
    pub list: Vec<String>,
    /// The top of the draw deck, unless that is empty.
    pub card: Option<String>,
    /// Whether the Borg have battled at the objective's target since their last turn.
    pub battled: bool,
    /// Whether they finished scouting for it this turn.
    pub just_scouted: bool,
}

impl Probe {
    pub(crate) fn judge(&self, judge: &mut Judge<'_>) -> Judged {
        let Some(card) = self.card.as_ref().map(|it| judge.card(it, ANY)).transpose()? else {
            return refuse("8.2", "A player whose draw deck is empty cannot probe.");
        };
        if self.battled {
            return refuse("7.3.1", "The Borg cannot probe where they have battled since their last turn.");
        }
        if self.just_scouted {
            return refuse("7.3.2", "The Borg cannot probe on the turn that they finish scouting.");
        }
        judge.tell("8.2", format!("The first icon on the list that is anywhere on {} decides.", card.name));
        Ok(Answer::Probe { outcome: self.list.iter().find(|it| card.shows(it)).cloned().unwrap_or_default() })
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Assimilate {
    pub card: String,
    pub counterpart: bool,
}

impl Assimilate {
    pub(crate) fn judge(&self, judge: &mut Judge<'_>) -> Judged {
        let card = judge.card(&self.card, &[CardType::Personnel])?;
        if card.is_hologram() {
            return refuse("7.7.0.2", format!("{} is a hologram, and cannot be assimilated.", card.name));
        }
        let (has, attributes) = if self.counterpart {
            let [integrity, cunning, strength] = Attribute::OF_PERSONNEL.map(|it| Judge::attribute(card, it));
            judge.tell("7.7.0.2", "A counterpart takes all three subcommands, and 3 more STRENGTH.");
            ([true; 3], [integrity?, cunning?, strength?.saturating_add(COUNTERPART_STRENGTH_BONUS)])
        } else {
            let (commands, staffs) = (card.has_icon("Cmd"), card.has_icon("Stf"));
            let kept = SUBCOMMANDS.map(|it| card.has_icon(it));
            let has = if kept.contains(&true) { kept } else { [commands, staffs, !commands && !staffs] };
            judge.tell(
                "7.7.0.2",
                "A drone keeps its subcommands, or else takes them from its staffing icons.",
            );
            (has, has.map(|it| if it { RAISED_ATTRIBUTE } else { PLAIN_ATTRIBUTE }))
        };
        let mut icons =
            Vec::from_iter(SUBCOMMANDS.into_iter().zip(has).filter_map(|(icon, has)| has.then_some(icon)));
        icons.sort_unstable();
        Ok(Answer::Assimilate { icons, attributes })
    }
}
