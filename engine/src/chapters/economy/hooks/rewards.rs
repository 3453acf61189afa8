//! Cards that pay out by themselves when something happens.

use crate::chapters::cards::Moment;
use crate::chapters::economy::lookup::card_rules;
use crate::chapters::economy::research::{advance_project, discard, project_token, research_projects};
use crate::procedure::{Cx, Flow, Prompt};
use crate::state::{Counter, Source, State, has_named_agent, starbases_controlled};
use crate::vocabulary::{DiscKind, EconomyRule, Event, FactionId, Resource, Resources, Topic, tally};

pub(crate) fn is_own_completion(source: Source, moment: &Moment) -> bool {
    *moment == Moment::ProjectCompleted { by: source.owner, card: source.card }
}

/// How many times a moment is this event for the card's owner.
fn occurrences(state: &State, source: Source, event: Event, moment: &Moment) -> u16 {
    let owner = source.owner;
    match (event, moment) {
        (Event::ThisCompleted, _) => is_own_completion(source, moment).into(),
        (Event::ProjectCompleted, &Moment::ProjectCompleted { by, card }) => {
            (by == owner && card != source.card).into()
        }
        (Event::CultureIconCompleted, &Moment::ProjectCompleted { by, card }) => {
            (by == owner && state.catalogue.card(card).is_some_and(|card| card.culture)).into()
        }
        (Event::PhenomenonResearch, &Moment::ResearchTaken { by, at, count })
            if by == owner && state.disc_at(at).is_some_and(|disc| disc.kind == DiscKind::Phenomenon) =>
        {
            count
        }
        (Event::RivalReceivesAgreement, &Moment::AgreementReceived { holder, .. }) => {
            (holder != owner).into()
        }
        (Event::PartnerFights, Moment::SpaceBattleEnded { attacker, defenders, .. }) => {
            let players = defenders.iter().chain([attacker]).filter_map(|side| side.player());
            tally(players.filter(|&it| state.trades_with(it, owner)))
        }
        (Event::Betrayal, &Moment::Betrayed { by, .. }) => (by == owner).into(),
        (Event::LeadInTechnology, &Moment::TurnBegins(faction)) if faction == owner => {
            let leads = |track: &Counter| {
                let best_rival =
                    state.rivals(owner).iter().map(|&it| state.counter(it, *track)).max().unwrap_or(0);
                state.counter(owner, *track) > best_rival
            };
            tally([Counter::Weapons, Counter::Shields].into_iter().filter(leads))
        }
        _ => 0,
    }
}

pub(crate) fn reward(cx: &mut Cx<'_>, source: Source, moment: &Moment) -> Flow {
    let earned = card_rules(cx, source.card).iter().map(|rule| match *rule {
        EconomyRule::Reward(event, resources) => resources * occurrences(cx, source, event, moment),
        _ => Resources::NONE,
    });
    let earned: Resources = earned.sum();
    cx.gain(source.rule, source.owner, earned)
}

/// On completion, a Culture for every player who has an Agent on one of their Systems.
pub(crate) fn reward_agent_hosts(cx: &mut Cx<'_>, source: Source, moment: &Moment) -> Flow {
    if !is_own_completion(source, moment) {
        return Ok(());
    }
    let is_host =
        |faction: &FactionId| cx.controlled_by(*faction).any(|system| has_named_agent(cx, source, system));
    let hosts: Vec<FactionId> = cx.playing().filter(is_host).collect();
    hosts.into_iter().try_for_each(|host| cx.gain(source.rule, host, Resource::Culture.times(1)))
}

/// On completion, upgrades a track and is discarded.
pub(crate) fn free_upgrade(cx: &mut Cx<'_>, source: Source, moment: &Moment) -> Flow {
    let track =
        |rule: &EconomyRule| if let EconomyRule::Upgrades(track) = rule { Some(*track) } else { None };
    let Some(track) =
        card_rules(cx, source.card).iter().find_map(track).filter(|_| is_own_completion(source, moment))
    else {
        return Ok(());
    };
    cx.count(source.rule, source.owner, track.counter(), 1)?;
    discard(cx, source.rule, source.owner, source.card)
}

/// Each Project Launched starts with a Research.
pub(crate) fn seed_project(cx: &mut Cx<'_>, source: Source, moment: &Moment) -> Flow {
    match *moment {
        Moment::ProjectLaunched { by, card }
            if by == source.owner && project_token(cx, card) == Resource::Research =>
        {
            advance_project(cx, source.rule, by, card, 1)
        }
        _ => Ok(()),
    }
}

/// When a Rival completes a Project, a roll no higher than your Starbases advances one of yours.
pub(crate) fn monitor_projects(cx: &mut Cx<'_>, source: Source, moment: &Moment) -> Flow {
    let (owner, rule) = (source.owner, source.rule);
    if !matches!(*moment, Moment::ProjectCompleted { by, .. } if by != owner) {
        return Ok(());
    }
    let (starbases, options) = (starbases_controlled(cx, owner), research_projects(cx, owner));
    if starbases == 0 || options.is_empty() {
        return Ok(());
    }
    let face = cx.roll_one(Prompt::new(
        owner,
        Topic::Monitor,
        rule,
        format!("Roll {starbases} or less for a Research."),
    ))?;
    if u16::from(face) > starbases {
        return Ok(());
    }
    let card =
        cx.choose(Prompt::new(owner, Topic::PlaceResearch, rule, "Which Project gains it?"), options)?;
    card.map_or(Ok(()), |card| advance_project(cx, rule, owner, card, 1))
}
