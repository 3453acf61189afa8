//! A Project's life: started, advanced, and completed, captured or discarded.

use super::decks::{discard, is_foreign, lift_from_deck};
use crate::cards::{Moment, fire};
use crate::economy::lookup::{granted, nodes_controlled, tally};
use crate::economy::rules::EconomyRule;
use crate::procedure::{Cx, Flow, Prompt};
use crate::{
    Card, CardId, CardKind, Change, Choice, FactionId, Holding, Mark, Resource, Resources, Rule, RuleOption,
    Side, State, Until, words,
};

/// What the players have read off a card whose cost the catalogue lacks.
fn cost_mark(card: CardId) -> Mark {
    Mark::new(Side::Independent, "card-cost").on_card(card)
}

/// A Project that came with a Research Node.
pub(crate) fn captured_mark(by: FactionId, card: CardId) -> Mark {
    Mark::new(by, "captured-project").on_card(card)
}

/// The Resource that a Project is paid in.
pub(crate) fn project_token(state: &State, card: CardId) -> Resource {
    state.catalogue.card(card).and_then(|card| card.cost?.kinds().next()).unwrap_or(Resource::Research)
}

impl State {
    /// The tokens that complete a Project, or none while its cost has yet to be read off the card.
    pub fn project_cost(&self, card: CardId) -> Option<u16> {
        let printed = self.catalogue.card(card).and_then(|card| card.cost).map(Resources::total);
        printed.or_else(|| Some(self.marked(cost_mark(card))).filter(|&cost| cost > 0))
    }
}

fn learn_cost(cx: &mut Cx<'_>, by: FactionId, card: CardId) -> Flow<u16> {
    if let Some(cost) = cx.project_cost(card) {
        return Ok(cost);
    }
    let text = format!("What cost is printed on {}?", cx.card_name(card));
    let count = cx.number(Prompt::new(by, "card-cost", "7.4", text), 1..=12, 3)?;
    cx.record("7.4", Change::Marked { mark: cost_mark(card), count, until: Until::Removed })?;
    Ok(count)
}

/// Puts an Advancement or Borg Tech card in the Project Area, or completes it if it costs nothing.
pub(crate) fn start_project(cx: &mut Cx<'_>, rule: Rule, by: FactionId, card: CardId) -> Flow {
    take_card(cx, rule, by, card)?;
    match learn_cost(cx, by, card)? {
        // Free Borg Tech is never a Project, so nothing pays for its completion (14.4.1).
        0 if cx.catalogue.card(card).is_some_and(|it| it.kind == CardKind::BorgTech) => {
            cx.hold(rule, by, card, Some(Holding::Ready))
        }
        0 => complete_project(cx, rule, by, card),
        _ => cx.hold(rule, by, card, Some(Holding::Project(0))),
    }
}

/// A card is in one place only, even when the table draws one that the record has elsewhere.
fn take_card(cx: &mut Cx<'_>, rule: Rule, by: FactionId, card: CardId) -> Flow {
    if let Some(other) = cx.holder(card).filter(|&holder| holder != by) {
        cx.hold(rule, other, card, None)?;
    }
    lift_from_deck(cx, rule, card)
}

/// 14.2.
pub(crate) fn complete_project(cx: &mut Cx<'_>, rule: Rule, by: FactionId, card: CardId) -> Flow {
    take_card(cx, rule, by, card)?;
    cx.hold(rule, by, card, Some(Holding::Ready))?;
    cx.unmark(rule, captured_mark(by, card))?;
    if cx.catalogue.card(card).is_some_and(|card| card.command) {
        cx.instruct("14.3.2", format!("The {} take a Command token, Exhausted.", cx.side_name(by)))?;
    }
    fire(cx, &Moment::ProjectCompleted { by, card })
}

/// Puts tokens from the Supply on a Project, completing it if they are enough.
pub(crate) fn advance_project(cx: &mut Cx<'_>, rule: Rule, by: FactionId, card: CardId, tokens: u16) -> Flow {
    let Some(Holding::Project(committed)) = cx.holding(by, card) else { return Ok(()) };
    let committed = committed.saturating_add(tokens);
    if committed >= learn_cost(cx, by, card)? {
        complete_project(cx, "14.2".into(), by, card)
    } else {
        cx.hold(rule, by, card, Some(Holding::Project(committed)))
    }
}

/// A player's Projects that take Research, as options.
pub(crate) fn research_projects(state: &State, by: FactionId) -> Vec<(Choice, CardId)> {
    let in_research =
        state.projects(by).filter(|(card, _)| project_token(state, card.id) == Resource::Research);
    in_research.map(|(card, committed)| project_option(state, card, committed)).collect()
}

fn project_option(state: &State, card: &Card, committed: u16) -> (Choice, CardId) {
    let cost = state.project_cost(card.id).map_or("?".to_owned(), |cost| cost.to_string());
    (Choice::new(card.id, format!("{} ({committed} of {cost})", card.name)), card.id)
}

/// Research that may go on Projects or, by default, into Reserves (8.9.1).
pub(crate) fn claim_research(cx: &mut Cx<'_>, rule: Rule, by: FactionId, count: u16) -> Flow {
    let mut served: Vec<CardId> = Vec::new();
    for left in (1..=count).rev() {
        let mut options = cx.peek(|state| research_projects(state, by));
        options.retain(|(_, card)| !served.contains(card) || !cx.is_official(RuleOption::PhenomenonResearch));
        let prompt = Prompt::new(
            by,
            "place-research",
            rule,
            format!("{left} Research to place. Put one on a Project?"),
        );
        let Some(card) = cx.choose_or_decline(prompt, "Into Reserves", options)? else {
            return cx.gain(rule, by, Resource::Research.times(left));
        };
        served.push(card);
        advance_project(cx, rule, by, card, 1)?;
    }
    Ok(())
}

/// A player's Projects as options to part with: the least advanced first, and of those the newest.
fn projects_to_lose(state: &State, by: FactionId) -> Vec<(Choice, CardId)> {
    let mut projects: Vec<(&Card, u16)> = state.projects(by).collect();
    projects.reverse();
    projects.sort_by_key(|(_, committed)| *committed);
    projects.into_iter().map(|(card, committed)| project_option(state, card, committed)).collect()
}

/// Hands over a Project for a captured Research Node (14.1.2.1).
pub(crate) fn capture_project(cx: &mut Cx<'_>, by: FactionId, loser: FactionId) -> Flow {
    let options = projects_to_lose(cx, loser);
    if options.is_empty() {
        return Ok(());
    }
    let prompt = match granted(cx, by, &EconomyRule::ChoosesCapturedProjects) {
        Some(source) => Prompt::new(by, "seize-project", source.rule, "Seize which Project?"),
        None => Prompt::new(
            loser,
            "yield-project",
            "14.1.2.1",
            format!("Give the {} which Project?", cx.side_name(by)),
        ),
    };
    let Some(card) = cx.choose(prompt, options)? else { return Ok(()) };
    let (rule, holding) = match granted(cx, by, &EconomyRule::CapturedProjectsKeepTokens) {
        Some(source) => (source.rule, cx.holding(loser, card)),
        None => (Rule::new("14.1.2.1"), Some(Holding::Project(0))),
    };
    cx.hold(rule, loser, card, None)?;
    cx.unmark(rule, captured_mark(loser, card))?;
    cx.hold(rule, by, card, holding)?;
    cx.mark(rule, captured_mark(by, card), Until::Removed)
}

/// 14.1.1.
pub(crate) fn discard_excess_projects(cx: &mut Cx<'_>, by: FactionId) -> Flow {
    let held = tally(cx.projects(by));
    if held <= cx.peek(|state| nodes_controlled(state, by)).research {
        return Ok(());
    }
    let limit = nodes_controlled(cx, by).research;
    for _ in limit..held {
        let text = format!("You Control {}. Discard which Project?", words::count(limit, "Research Node"));
        let options = projects_to_lose(cx, by);
        if let Some(card) = cx.choose(Prompt::new(by, "discard-project", "14.1.1", text), options)? {
            discard_project(cx, "14.1.1".into(), by, card)?;
        }
    }
    Ok(())
}

pub(crate) fn discard_project(cx: &mut Cx<'_>, rule: Rule, by: FactionId, card: CardId) -> Flow {
    discard(cx, rule, by, card)?;
    let is_salvage = cx.catalogue.card(card).is_some_and(|card| is_foreign(card, by));
    match granted(cx, by, &EconomyRule::SalvagesRivalProjects) {
        Some(source) if is_salvage && project_token(cx, card) == Resource::Research => {
            let research = learn_cost(cx, by, card)?.div_ceil(2);
            cx.gain(source.rule, by, Resource::Research.times(research))
        }
        _ => Ok(()),
    }
}
