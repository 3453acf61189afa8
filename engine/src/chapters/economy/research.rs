//! A Project's life: Launched, advanced, and completed, captured or discarded (7.4, 14).

use serde::{Deserialize, Serialize};

use super::lookup::nodes_controlled;
use crate::chapters::cards::{Moment, fire};
use crate::procedure::{Choice, Cx, Flow, Judged, Price, Procedure, Prompt, Timing, require};
use crate::state::{Change, Holding, Mark, State, Status, Until, granted, rules_of};
use crate::vocabulary::{
    Card, CardId, CardKind, Deck, Decks, Drawn, EconomyRule, FactionId, Purchase, Resource, Resources, Rule,
    RuleOption, Side, Topic, is_default, tally, words,
};

/// Launches a Project (14.1). With no card, the procedure asks or draws.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Launch {
    #[serde(default, skip_serializing_if = "is_default")]
    pub card: Option<CardId>,
}

/// The other decks that a player's cards open to them, each with the card that does.
fn foreign_decks(state: &State, by: FactionId) -> Vec<(Rule, FactionId)> {
    let is_drawn = |card: &Card| is_foreign(card, by) && state.marked(captured_mark(by, card.id)) == 0;
    let is_at_limit = || {
        !state.is_official(RuleOption::FerengiRivalDraw) && state.projects(by).any(|(card, _)| is_drawn(card))
    };
    let is_absent = |faction: &FactionId| {
        state.player(*faction).is_none_or(|player| matches!(player.status, Status::Assimilated { .. }))
    };
    let mut open: Vec<(Rule, FactionId)> = Vec::new();
    for (source, decks) in
        rules_of(state, by, |rule| if let EconomyRule::DrawsFrom(it) = rule { Some(*it) } else { None })
    {
        let owners = match decks {
            Decks::RivalsOneAtATime if is_at_limit() => Vec::new(),
            Decks::Rivals | Decks::RivalsOneAtATime => state.rivals(by),
            Decks::Absent => state.catalogue.factions().iter().map(|it| it.id).filter(is_absent).collect(),
        };
        for owner in owners {
            if open.iter().all(|it| it.1 != owner) && unheld_advancements(state, owner).next().is_some() {
                open.push((source.rule, owner));
            }
        }
    }
    open
}

fn launch(cx: &mut Cx<'_>, rule: Rule, by: FactionId, card: CardId) -> Flow {
    start_project(cx, rule, by, card)?;
    fire(cx, &Moment::ProjectLaunched { by, card })
}

fn launch_from_any_deck(cx: &mut Cx<'_>, by: FactionId) -> Flow {
    let own = unheld_advancements(cx, by).next().map(|_| (Rule::from("14.1"), by));
    let option = |(rule, owner): (Rule, FactionId)| (cx.player_option(owner).0, (rule, owner));
    let options = own.into_iter().chain(foreign_decks(cx, by)).map(option).collect();
    let Some((rule, owner)) =
        cx.choose(Prompt::new(by, Topic::ProjectDeck, "14.1", "Launch from whose deck?"), options)?
    else {
        return Ok(());
    };
    if owner != by {
        draw_projects(cx, rule, by, owner, 1)
    } else if cx.is_official(RuleOption::ProjectDraw) {
        draw_projects(cx, RuleOption::ProjectDraw.into(), by, by, 2)
    } else {
        let options = unheld_advancements(cx, by).map(|card| cx.card_option(card.id)).collect();
        let card = cx.choose(Prompt::new(by, Topic::Project, rule, "Launch which Project?"), options)?;
        card.map_or(Ok(()), |card| launch(cx, rule, by, card))
    }
}

fn draw_projects(cx: &mut Cx<'_>, rule: Rule, by: FactionId, owner: FactionId, count: u8) -> Flow {
    for _ in 0..count {
        let text = format!("Draw an Advancement from the deck of the {}.", cx.side_name(owner));
        let deck = advancement_deck(cx, owner);
        if let Some(drawn) =
            cx.draw_among(Prompt::new(by, Topic::Advancement, rule, text), Deck::Advancements, deck)?
        {
            launch(cx, rule, by, drawn.card())?;
        }
    }
    Ok(())
}

impl Procedure for Launch {
    fn timing(&self, _: &State, _: FactionId) -> Timing {
        Timing::Command
    }

    fn price(&self, _: &State, _: FactionId) -> Price {
        Price::commands("14.1", 1)
    }

    fn judge(&self, state: &State, by: FactionId) -> Judged {
        let name = state.side_name(by);
        let Some(card) = self.card else {
            let has_cards =
                unheld_advancements(state, by).next().is_some() || !foreign_decks(state, by).is_empty();
            require!(has_cards, "14.1", "The Advancement deck of the {name} is empty.");
            return Ok(());
        };
        require!(
            !state.is_official(RuleOption::ProjectDraw),
            RuleOption::ProjectDraw,
            "Projects are drawn two at a time, not chosen."
        );
        require!(
            unheld_advancements(state, by).any(|it| it.id == card),
            "14.1",
            "{} is not in the Advancement deck of the {name}.",
            state.card_name(card)
        );
        Ok(())
    }

    fn perform(&self, cx: &mut Cx<'_>, by: FactionId) -> Flow {
        match self.card {
            Some(card) => launch(cx, "14.1".into(), by, card),
            None => launch_from_any_deck(cx, by),
        }
    }

    fn label(&self, state: &State, _: FactionId) -> String {
        match self.card {
            Some(card) => format!("Launch {}", state.card_name(card)),
            None if state.is_official(RuleOption::ProjectDraw) => "Launch Projects".to_owned(),
            None => "Launch a Project".to_owned(),
        }
    }

    fn candidates(state: &State, by: FactionId) -> Vec<Self> {
        let chosen = unheld_advancements(state, by).filter(|_| !state.is_official(RuleOption::ProjectDraw));
        std::iter::once(None).chain(chosen.map(|card| Some(card.id))).map(|card| Self { card }).collect()
    }
}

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
    let count = cx.number(Prompt::new(by, Topic::CardCost, "7.4", text), 1..=12, 3)?;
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
            Topic::PlaceResearch,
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
        Some(source) => Prompt::new(by, Topic::SeizeProject, source.rule, "Seize which Project?"),
        None => Prompt::new(
            loser,
            Topic::YieldProject,
            "14.1.2.1",
            format!("Give the {} which Project?", cx.side_name(by)),
        ),
    };
    let Some(card) = cx.choose(prompt, options)? else { return Ok(()) };
    let (rule, holding) = match granted(cx, by, &EconomyRule::CapturedProjectsKeepTokens) {
        Some(source) => (source.rule, cx.holding(loser, card)),
        None => (Rule::from("14.1.2.1"), Some(Holding::Project(0))),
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
        if let Some(card) = cx.choose(Prompt::new(by, Topic::DiscardProject, "14.1.1", text), options)? {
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

fn underneath(state: &State) -> &[Drawn] {
    state.piles.get(&Deck::Advancements).map_or(&[], |pile| &pile.underneath)
}

/// The cards of a Faction's deck that nobody holds, wherever in it they lie.
pub(crate) fn unheld_advancements(state: &State, of: FactionId) -> impl Iterator<Item = &Card> {
    let is_cut = move |card: &Card| {
        let is_kept = state.player(of).is_some() && card.economy.contains(&EconomyRule::KeptInOwnSoloGame);
        card.not_solo && state.players().len() == 1 && !is_kept
    };
    let deck = state.catalogue.cards_of(of, CardKind::Advancement);
    deck.filter(move |card| !card.starting && !is_cut(card) && state.holder(card.id).is_none())
}

/// What the next draw from a Faction's Advancement deck can be. Cards put underneath come up last.
pub(crate) fn advancement_deck(state: &State, of: FactionId) -> Vec<Drawn> {
    let (under, top): (Vec<Drawn>, Vec<Drawn>) = unheld_advancements(state, of)
        .map(|card| Drawn::from(card.id))
        .partition(|it| underneath(state).contains(it));
    if top.is_empty() {
        underneath(state).iter().copied().filter(|it| under.contains(it)).take(1).collect()
    } else {
        top
    }
}

/// Forgets that a card lay underneath its deck, now that someone has it.
pub(crate) fn lift_from_deck(cx: &mut Cx<'_>, rule: Rule, card: CardId) -> Flow {
    if underneath(cx).contains(&card.into()) {
        cx.record(rule, Change::MixedIn { deck: Deck::Advancements, name: card.into() })?;
    }
    Ok(())
}

/// Sends a held card back to its deck: Borg Tech and Allies go underneath (14.1.3).
pub(crate) fn discard(cx: &mut Cx<'_>, rule: Rule, by: FactionId, card: CardId) -> Flow {
    let is_held = cx.holder(card) == Some(by);
    cx.hold(rule, by, card, None)?;
    cx.unmark(rule, captured_mark(by, card))?;
    let deck = match cx.catalogue.card(card).filter(|_| is_held).map(|card| card.kind) {
        Some(CardKind::BorgTech) => Deck::Tech,
        Some(CardKind::Exploration) => Deck::Exploration,
        Some(CardKind::Advancement) if cx.is_official(RuleOption::ProjectDraw) => Deck::Advancements,
        _ => return Ok(()),
    };
    cx.record(rule, Change::PutUnderneath { deck, name: card.into() })
}

/// Whether a card comes from another Faction's Advancement deck.
pub(crate) fn is_foreign(card: &Card, holder: FactionId) -> bool {
    card.kind == CardKind::Advancement && card.faction != Some(holder)
}
