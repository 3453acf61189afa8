//! Using a card that lies in front of someone else.

use super::aiming::{aimed_at, aimed_system};
use super::contraband::judge_own_agents;
use super::rewards::is_own_completion;
use crate::chapters::cards::{Ability, Moment, Use};
use crate::chapters::economy::agents::{add_agents, agent_noun, agent_posts, judge_agent_at};
use crate::chapters::economy::lookup::card_rules;
use crate::chapters::economy::research::advancement_deck;
use crate::procedure::{Cx, Flow, Judged, Prompt, Timing, refuse, require};
use crate::state::{COPIED, Counter, Holding, Mark, Source, State, System, Until, borrowed, copy_of};
use crate::vocabulary::{CardId, CardKind, Deck, Drawn, EconomyRule, FactionId, Rule, Sector, Topic};

const AGENT_ON_CARD: &str = "agent-on-card";

pub(crate) fn agent_on_card(owner: FactionId, card: CardId) -> Mark {
    Mark::new(owner, AGENT_ON_CARD).on_card(card)
}

/// Whose Agents stand on which cards.
pub(crate) fn agents_on_cards(state: &State) -> Vec<(FactionId, CardId)> {
    let marks = state.marks().filter(|(mark, _)| mark.name == AGENT_ON_CARD);
    marks.filter_map(|(mark, _)| Some((mark.owner.player()?, mark.card?))).collect()
}

pub(crate) fn withdraw_from_card(cx: &mut Cx<'_>, rule: Rule, owner: FactionId, card: CardId) -> Flow {
    cx.unmark(rule, agent_on_card(owner, card))?;
    cx.unmark(rule, borrowed(owner, card))?;
    cx.instruct(rule, format!("Take the {} off {}.", agent_noun(cx, owner), cx.card_name(card)))
}

/// Keeps each borrowed card in force just while the card behind it is face up.
pub(crate) fn update_copy(cx: &mut Cx<'_>, by: FactionId) -> Flow {
    let face_up = |state: &State, holder: FactionId, card: CardId| {
        state.peek(|it| it.holding(holder, card)) == Some(Holding::Ready)
    };
    for (_, card) in agents_on_cards(cx).into_iter().filter(|it| it.0 == by) {
        match cx.holder(card) {
            None => withdraw_from_card(cx, "12.3".into(), by, card)?,
            Some(holder) if !face_up(cx, holder, card) => cx.unmark("14.5", borrowed(by, card))?,
            Some(_) => {}
        }
    }
    let Some((copy, original)) = copy_of(cx, by) else { return Ok(()) };
    match (face_up(cx, by, copy), cx.marked(borrowed(by, original))) {
        (true, 0) => cx.mark("14.5", borrowed(by, original), Until::Removed),
        (true, _) => Ok(()),
        (false, _) => cx.unmark("14.5", borrowed(by, original)),
    }
}

/// On completion, becomes a copy of one of another Faction's Advancements.
pub(crate) fn copy_advancement(cx: &mut Cx<'_>, source: Source, moment: &Moment) -> Flow {
    let copied =
        |rule: &EconomyRule| if let EconomyRule::Copies(faction) = rule { Some(*faction) } else { None };
    let Some(of) =
        card_rules(cx, source.card).iter().find_map(copied).filter(|_| is_own_completion(source, moment))
    else {
        return Ok(());
    };
    let (by, rule) = (source.owner, source.rule);
    let original = if of != by && cx.is_playing(of) {
        let options = face_up_advancements(cx, of).into_iter().map(|card| cx.card_option(card)).collect();
        cx.choose(Prompt::new(by, Topic::Copy, rule, "Copy which Advancement?"), options)?
    } else {
        let prompt = Prompt::new(
            by,
            Topic::Advancement,
            rule,
            format!("Draw from the deck of the {}.", cx.side_name(of)),
        );
        let deck = advancement_deck(cx, of);
        cx.draw_among(prompt, Deck::Advancements, deck)?.map(Drawn::card)
    };
    let Some(original) = original else { return Ok(()) };
    if let Some((_, earlier)) = copy_of(cx, by) {
        cx.unmark(rule, Mark::new(by, COPIED).on_card(earlier))?;
    }
    cx.note(rule, format!("It becomes a copy of {}.", cx.card_name(original)))?;
    cx.mark(rule, Mark::new(by, COPIED).on_card(original), Until::Removed)?;
    update_copy(cx, by)
}

fn face_up_advancements(state: &State, of: FactionId) -> Vec<CardId> {
    let ready = state
        .holdings(of)
        .filter(|(card, holding)| card.kind == CardKind::Advancement && *holding == Holding::Ready);
    ready.map(|(card, _)| card.id).collect()
}

/// Moves an Agent from a Rival's Research Node onto one of their Advancements, to use it until Maintenance.
pub(crate) struct BorrowAdvancement;

fn spied_on(system: &System, by: FactionId) -> Option<FactionId> {
    system.control.filter(|&host| host != by && system.nodes.research > 0)
}

impl Ability for BorrowAdvancement {
    fn timing(&self, _: &State) -> Timing {
        Timing::OwnTurn
    }

    fn aims(&self, state: &State, source: Source) -> Vec<Use> {
        let at_post = |system: &System| {
            let cards =
                spied_on(system, source.owner).into_iter().flat_map(|host| face_up_advancements(state, host));
            cards.map(|card| Use { target: Some(card), ..aimed_at(source, system.id) }).collect::<Vec<Use>>()
        };
        agent_posts(state, source.owner).flat_map(at_post).collect()
    }

    fn judge(&self, state: &State, source: Source, aim: &Use) -> Judged {
        judge_own_agents(state, source)?;
        let (system, by) = (aimed_system(state, source, aim)?, source.owner);
        judge_agent_at(state, by, system.id, source.rule)?;
        let Some(host) = spied_on(system, by) else {
            return refuse(
                source.rule,
                format!("{} is not a Rival's System with a Research Node.", system.id),
            );
        };
        let Some(card) = aim.target.filter(|card| face_up_advancements(state, host).contains(card)) else {
            return refuse(
                source.rule,
                format!("Name a face-up Advancement of the {}.", state.side_name(host)),
            );
        };
        require!(
            state.marked(agent_on_card(by, card)) == 0,
            source.rule,
            "That card already has an Agent on it."
        );
        Ok(())
    }

    fn perform(&self, cx: &mut Cx<'_>, source: Source, aim: &Use) -> Flow {
        let Some((at, card)) = aim.at.and_then(Sector::system).zip(aim.target) else { return Ok(()) };
        let (by, rule) = (source.owner, source.rule);
        add_agents(cx, rule, by, at, -1)?;
        cx.mark(rule, agent_on_card(by, card), Until::RoundEnds)?;
        cx.mark(rule, borrowed(by, card), Until::RoundEnds)?;
        cx.instruct(rule, format!("Put the {} on {}.", agent_noun(cx, by), cx.card_name(card)))?;
        let has_icon = cx.catalogue.card(card).is_some_and(|card| card.command);
        cx.count(rule, by, Counter::Commands, u16::from(has_icon))
    }
}
