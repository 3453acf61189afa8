//! Launching Projects.

use serde::{Deserialize, Serialize};

use super::decks::{advancement_deck, is_foreign, unheld_advancements};
use super::projects::{captured_mark, start_project};
use crate::cards::{Moment, fire};
use crate::economy::lookup::rules_of;
use crate::economy::payment::Price;
use crate::economy::rules::{Decks, EconomyRule};
use crate::procedure::{Cx, Flow, Judged, Procedure, Prompt, Timing, require};
use crate::{Card, CardId, Deck, FactionId, Rule, RuleOption, State, Status};

/// Launches a Project (14.1). With no card, the procedure asks or draws.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Launch {
    #[serde(default, skip_serializing_if = "crate::is_default")]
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
    let own = unheld_advancements(cx, by).next().map(|_| (Rule::new("14.1"), by));
    let option = |(rule, owner): (Rule, FactionId)| (cx.player_option(owner).0, (rule, owner));
    let options = own.into_iter().chain(foreign_decks(cx, by)).map(option).collect();
    let Some((rule, owner)) =
        cx.choose(Prompt::new(by, "project-deck", "14.1", "Launch from whose deck?"), options)?
    else {
        return Ok(());
    };
    if owner != by {
        draw_projects(cx, rule, by, owner, 1)
    } else if cx.is_official(RuleOption::ProjectDraw) {
        draw_projects(cx, RuleOption::ProjectDraw.into(), by, by, 2)
    } else {
        let options = unheld_advancements(cx, by).map(|card| cx.card_option(card.id)).collect();
        let card = cx.choose(Prompt::new(by, "project", rule, "Launch which Project?"), options)?;
        card.map_or(Ok(()), |card| launch(cx, rule, by, card))
    }
}

fn draw_projects(cx: &mut Cx<'_>, rule: Rule, by: FactionId, owner: FactionId, count: u8) -> Flow {
    for _ in 0..count {
        let text = format!("Draw an Advancement from the deck of the {}.", cx.side_name(owner));
        let deck = advancement_deck(cx, owner);
        if let Some(drawn) =
            cx.draw_among(Prompt::new(by, "advancement", rule, text), Deck::Advancements, deck)?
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
