//! The Exploration cards that give upgrades, Projects and Advancements.

use super::scene::Scene;
use crate::procedure::{Cx, Flow};
use crate::{CardId, Choice, Deck, Drawn, FactionId, Price, Resource, State, Track, economy};

pub(super) fn half_price(state: &State, by: FactionId, track: Track) -> Option<u16> {
    economy::upgrade_cost(state, by, track).map(|research| research / 2)
}

pub(super) fn upgrade(cx: &mut Cx<'_>, scene: &Scene, track: Track, research: u16) -> Flow {
    economy::pay(cx, scene.by, &Price::resources(scene.rule, Resource::Research.times(research)))?;
    cx.count(scene.rule, scene.by, track.counter(), 1)
}

pub(super) fn advance_projects(cx: &mut Cx<'_>, scene: &Scene, most: u8) -> Flow {
    let takes_research = |cost: Option<crate::Resources>| cost.is_none_or(|cost| cost.research > 0);
    let mut open: Vec<CardId> = cx
        .projects(scene.by)
        .filter(|(card, _)| takes_research(card.cost))
        .map(|(card, _)| card.id)
        .collect();
    for _ in 0..most {
        let mut options: Vec<(Choice, Option<CardId>)> =
            open.iter().map(|&card| (cx.card_option(card).0, Some(card))).collect();
        options.push((Choice::new("no", "No more"), None));
        let prompt = scene.prompt("advance-project", "Put a Research on which Project?");
        let Some(card) = cx.choose(prompt, options)?.flatten() else { break };
        open.retain(|&it| it != card);
        economy::advance_project(cx, scene.rule, scene.by, card, 1)?;
    }
    Ok(())
}

fn draw_from(cx: &mut Cx<'_>, scene: &Scene, drawer: FactionId, of: FactionId) -> Flow<Option<CardId>> {
    let text = format!("Draw a card from the Advancement deck of the {}.", cx.side_name(of));
    let deck = economy::advancement_deck(cx, of);
    Ok(cx.draw_among(scene.ask(drawer, "advancement", text), Deck::Advancements, deck)?.map(Drawn::card))
}

pub(super) fn complete_from(cx: &mut Cx<'_>, scene: &Scene, of: FactionId) -> Flow {
    let card = draw_from(cx, scene, scene.by, of)?;
    card.map_or(Ok(()), |card| economy::complete_project(cx, scene.rule, scene.by, card))
}

fn deck_options(cx: &Cx<'_>, factions: Vec<FactionId>) -> Vec<(Choice, FactionId)> {
    let stocked = factions.into_iter().filter(|&it| !economy::advancement_deck(cx, it).is_empty());
    stocked.map(|faction| cx.player_option(faction)).collect()
}

pub(super) fn steal(cx: &mut Cx<'_>, scene: &Scene) -> Flow {
    let options = deck_options(cx, cx.rivals(scene.by));
    let prompt = scene.prompt("whose-deck", "Take an Advancement from whose deck?");
    cx.choose_or_decline(prompt, "Nobody's", options)?.map_or(Ok(()), |rival| complete_from(cx, scene, rival))
}

/// With no Rival left, the card comes from a Faction that is not in the game.
pub(super) fn swap(cx: &mut Cx<'_>, scene: &Scene) -> Flow {
    let mut factions = cx.rivals(scene.by);
    if factions.is_empty() {
        factions.extend(cx.catalogue.factions().iter().map(|it| it.id).filter(|&it| cx.player(it).is_none()));
    }
    let options = deck_options(cx, factions);
    let Some(other) = cx.choose(scene.prompt("whose-deck", "Draw from whose Advancement deck?"), options)?
    else {
        return Ok(());
    };
    for (drawer, of) in [(scene.by, other), (other, scene.by)] {
        if cx.is_playing(drawer)
            && let Some(card) = draw_from(cx, scene, drawer, of)?
            && cx.confirm(scene.ask(drawer, "develop", format!("Develop {}?", cx.card_name(card))), false)?
        {
            economy::start_project(cx, scene.rule, drawer, card)?;
        }
    }
    Ok(())
}
