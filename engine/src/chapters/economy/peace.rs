//! Peace, Ally Cooperation and Betrayal.

use crate::chapters::cards::{Moment, fire};
use crate::chapters::dominion;
use crate::procedure::{Cx, Flow, Judged, Prompt, refuse, require};
use crate::state::{Change, Mark, State, Until, granted};
use crate::vocabulary::{EconomyRule, FactionId, Mode, Rule, RuleOption, Sector, Topic};

const DENIED: &str = "cooperation-denied";

/// What a player needs to Occupy a Sector for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Errand {
    /// An Invasion or Hegemony.
    Takeover,
    /// A Colony, or a card's ability.
    Other,
}

impl State {
    /// Whether `faction` is at Peace with `rival` (13.2). It need not be mutual.
    pub fn is_at_peace(&self, faction: FactionId, rival: FactionId) -> bool {
        if self.config.dominion_war {
            return self.is_truce_between(faction, rival);
        }
        self.agreement(faction, rival)
            .is_some_and(|it| !it.exhausted || self.is_official(RuleOption::ExhaustedPeace))
    }

    /// Whether `holder` has a face-up Trade Agreement from `rival`, which Peace does not always need.
    pub(crate) fn trades_with(&self, holder: FactionId, rival: FactionId) -> bool {
        self.agreement(holder, rival).is_some_and(|it| !it.exhausted)
    }
}

fn denial(by: FactionId, at: Sector, rival: FactionId) -> Mark {
    Mark { system: at.system(), ..Mark::new(by, DENIED).on_rival(rival) }
}

fn others_in(state: &State, by: FactionId, at: Sector, errand: Errand) -> Vec<FactionId> {
    state
        .owners_in(at)
        .into_iter()
        .filter(|&owner| owner != by && !dominion::stands_aside(state, by, owner, errand))
        .collect()
}

/// Occupation, or Orbit beside Peaceful Rivals who may waive it (13.2.2). Refuses under `rule`.
pub(crate) fn judge_occupation(
    state: &State,
    by: FactionId,
    at: Sector,
    errand: Errand,
    rule: impl Into<Rule>,
) -> Judged {
    let (name, place) = (state.side_name(by), || state.sector_name(at));
    require!(state.ships_in(by, at) > 0, rule, "The {name} have no Ship in {}.", place());
    require!(!state.has_cube(at), rule, "The {name} do not Occupy {}: a Borg Cube is there.", place());
    let others = others_in(state, by, at, errand);
    if let Some(&hostile) = others.iter().find(|&&rival| !state.is_at_peace(by, rival)) {
        let other = state.side_name(hostile);
        return refuse(rule, format!("The {name} do not Occupy {}: the {other} have Ships there.", place()));
    }
    for rival in others {
        let other = state.side_name(rival);
        require!(
            !state.is_official(RuleOption::AllyCooperation),
            RuleOption::AllyCooperation,
            "The {name} do not Occupy {}: the {other} have Ships there.",
            place()
        );
        require!(
            state.marked(denial(by, at, rival)) == 0,
            "13.2.2",
            "The {other} have denied permission at {}.",
            place()
        );
    }
    Ok(())
}

/// Asks each Peaceful Rival there for permission (13.2.2).
pub(crate) fn ask_cooperation(cx: &mut Cx<'_>, by: FactionId, at: Sector, errand: Errand) -> Flow<bool> {
    for rival in others_in(cx, by, at, errand) {
        // Anything else has been overruled.
        if !cx.is_at_peace(by, rival) || cx.is_official(RuleOption::AllyCooperation) {
            continue;
        }
        let text =
            format!("Let the {} act in {} as if they Occupied it?", cx.side_name(by), cx.sector_name(at));
        if !cx.confirm(Prompt::new(rival, Topic::Cooperate, "13.2.2", text).at(at), false)? {
            // Assist play would not see the Occupation that lifts it, and only Systems can be marked.
            let lasts = cx.config.mode == Mode::Referee && at.system().is_some();
            cx.mark("13.2.2", denial(by, at, rival), if lasts { Until::Removed } else { Until::TurnEnds })?;
            return Ok(false);
        }
    }
    Ok(true)
}

/// A denial stands until the player Occupies the System (13.2.2).
pub(crate) fn lift_denials(cx: &mut Cx<'_>) -> Flow {
    let is_lifted = |state: &State, mark: &Mark| {
        mark.name == DENIED
            && mark.owner.player().zip(mark.system).is_some_and(|(by, at)| state.occupies(by, at))
    };
    let lifted: Vec<Mark> =
        cx.peek(|state| state.marks.keys().filter(|it| is_lifted(state, it)).copied().collect());
    lifted.into_iter().try_for_each(|mark| cx.unmark("13.2.2", mark))
}

/// Returns the victim's Trade Agreement, if attacking them is Betrayal (13.4).
pub(crate) fn betray(cx: &mut Cx<'_>, by: FactionId, victim: FactionId, at: Sector) -> Flow {
    if cx.config.dominion_war {
        return dominion::forfeit_agreement(cx, by, victim);
    }
    if !cx.is_at_peace(by, victim) {
        return Ok(());
    }
    let licence = [by, victim].into_iter().find_map(|it| granted(cx, it, &EconomyRule::LoneShipsAreFairGame));
    match licence.filter(|_| cx.ships_in(victim, at) == 1) {
        Some(source) => cx.note(source.rule, "Attacking a lone Ship is not Betrayal."),
        None => break_peace(cx, "13.4".into(), by, victim),
    }
}

pub(crate) fn break_peace(cx: &mut Cx<'_>, rule: Rule, by: FactionId, victim: FactionId) -> Flow {
    cx.note(rule, format!("The {} Betray the {}.", cx.side_name(by), cx.side_name(victim)))?;
    cx.record(rule, Change::AgreementReturned { from: victim, holder: by })?;
    fire(cx, &Moment::Betrayed { by, victim })
}
