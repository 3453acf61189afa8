//! What a Combat's odds assume, and what they leave out.

use crate::chapters::combat::battle::rivals_in;
use crate::chapters::combat::model::{Combat, Edge, Role, lenders};
use crate::chapters::combat::offers::can_afford;
use crate::state::{Standing, State};
use crate::vocabulary::{BorgRule, DiscRule, Does, FactionId, Side, words};

/// The part that a card's rule has in the odds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Part {
    Counted,
    /// Optional, and its owner always uses it.
    Played,
    Optional,
    /// A free Re-Roll that its owner never uses.
    Refused,
    /// Takes Ships away before the first round.
    Escape,
    /// Rolls dice when Ships Retreat.
    PartingShot,
    /// It cannot change who wins or what is lost.
    Idle,
}

impl Part {
    pub(super) fn of(state: &State, combat: &Combat, edge: &Edge) -> Self {
        let standing = state.standing(edge.source.owner, edge.source.card);
        match Self::of_effect(edge.rule.does) {
            Self::Escape if combat.round > 1 || combat.role_of(edge.owner()) == Role::Attack => Self::Idle,
            Self::Counted if edge.rule.is_optional() => match standing {
                _ if combat.played.iter().any(|it| it.source == edge.source) => Self::Counted,
                _ if !can_afford(state, edge) => Self::Idle,
                Standing::Always => Self::Played,
                _ => Self::Optional,
            },
            Self::Counted if matches!(edge.rule.does, Does::Reroll(_)) && standing == Standing::Never => {
                Self::Refused
            }
            part => part,
        }
    }

    /// Every effect is listed, so that a new one cannot go unmentioned.
    fn of_effect(does: Does) -> Self {
        use Does::*;
        match does {
            FirstStrike | FirstStrikeEveryRound | Bombards => Self::Counted,
            AlwaysHitsOn(_) | ToHit(_) | Shields(_) | ShieldsAgainstBorg(_) => Self::Counted,
            IgnoresShields | HitsAutomatically | Razes | ExtraDice(_) | DiePerFaction => Self::Counted,
            Reroll(_) | EnemyRerolls(_) | DoublesHit | ExtraHits(_) | BuysHits | Sacrifices => Self::Counted,
            DestroysShips(_) | DiscardsHits | IgnoresHits(_) | IgnoresAllHits | Raids | Swaps => {
                Self::Counted
            }
            ResetsBorgShields | Rams(_) | StopsRegeneration => Self::Counted,
            NeverYields | RetreatsToWarp | Lumbers => Self::Counted,
            Vanishes | SlipsAway | Bribes => Self::Escape,
            HarriesRetreat(_) | FiresInRetreat => Self::PartingShot,
            // These three are named by their results: a lent die, or a cloak that fails.
            LendsDie | DetectsCloaksNearShips | DetectsCloaksInSystems => Self::Idle,
            MayNotInvade | NeedsNoCommand | PaysCulture(_) | AnnihilationSucceeds | AgentsSurvive => {
                Self::Idle
            }
            Gains(_) | RefreshesCommands(_) | ClaimsShip | Salvages(_) => Self::Idle,
        }
    }
}

/// "Cloaking Device (Romulans)", for each card that has this part.
fn cards(state: &State, combat: &Combat, part: Part) -> Vec<String> {
    let is_there = |edge: &&Edge| {
        let mut units = combat.forces[combat.role_of(edge.owner())].units();
        edge.source.fleet.is_none() || units.any(|unit| edge.covers(unit))
    };
    let edges = combat.terms.edges.iter().chain(&combat.played).filter(is_there);
    let mut names: Vec<String> = edges
        .filter(|edge| Part::of(state, combat, edge) == part)
        .map(|edge| format!("{} ({})", edge.source.rule, state.side_name(edge.owner())))
        .collect();
    names.sort();
    names.dedup();
    names
}

fn players(combat: &Combat) -> impl Iterator<Item = FactionId> {
    combat.members.iter().flatten().filter_map(|side| side.player())
}

pub(super) fn assumptions(state: &State, combat: &Combat) -> Vec<String> {
    let mut counted = cards(state, combat, Part::Counted);
    counted.extend(combat.lent_die.map(|(_, rule)| rule.to_string()));
    let discs = combat.terms.disc_rules.iter().filter(|(_, rule)| {
        *rule == DiscRule::NoShields || (*rule == DiscRule::OnlySixesHit && !combat.is_invasion)
    });
    counted.extend(discs.map(|it| state.sector_name(it.0)));
    counted.dedup();

    let mut all = choices(state, combat);
    all.extend(borg_terms(combat));
    all.extend((!counted.is_empty()).then(|| format!("Counted: {}.", words::list(&counted))));
    let played = cards(state, combat, Part::Played).into_iter();
    all.extend(played.map(|card| format!("{card} is used whenever it is offered.")));
    for player in players(combat).filter(|&it| state.cards_in_force(it).any(|card| card.cloaking)) {
        let name = state.side_name(player);
        let foiled = combat.detector(state, player).map(|source| source.rule);
        all.extend(foiled.map(|rule| format!("{rule} keeps the {name} from using Cloaking Technology.")));
    }
    all
}

fn choices(state: &State, combat: &Combat) -> Vec<String> {
    let has_choice = |role: Role| {
        !combat.is_planet(role) && combat.forces[role].units().filter(|it| it.piece.is_ship()).count() > 1
    };
    let has_rerolls = combat.edges().any(|edge| {
        matches!(edge.rule.does, Does::Reroll(_)) && Part::of(state, combat, edge) != Part::Refused
    });
    let is_divided = |role: Role| {
        let pools = combat.pools(role, |_| true);
        pools.len() < combat.divide_evenly(role, pools).len()
    };
    let all = [
        (!combat.is_invasion, "Nobody Retreats unless they must."),
        (combat.is_invasion && !combat.is_raid, "Nobody Retreats or Surrenders."),
        (combat.is_raid, "The raid lasts one round."),
        (has_rerolls, "Every free Re-Roll is used on each miss that it can take."),
        (
            Role::BOTH.into_iter().any(is_divided),
            "Dice are divided between targets in proportion to their Ships.",
        ),
        (
            Role::BOTH.into_iter().any(has_choice),
            "Hits fall on Fleets first, but on loose Ships first where their owner places them.",
        ),
        (
            !combat.terms.mixed_fleets.is_empty(),
            "A Fleet of several Factions loses Ships from the most numerous, and an extra die with each Faction's last Ship.",
        ),
        (
            combat.is_invasion && !combat.is_reclaiming(),
            "Production Nodes are destroyed first, then Research, then Culture.",
        ),
    ];
    all.into_iter().filter(|it| it.0).map(|it| it.1.to_owned()).collect()
}

fn borg_terms(combat: &Combat) -> Vec<String> {
    if !Role::BOTH.into_iter().any(|role| combat.has_borg(role)) {
        return Vec::new();
    }
    let hit_roll = combat.rating(Side::Borg).hit_roll;
    let adapting = match combat.is_reclaiming() {
        true => "The World gains a Node and a Shield Level each round, up to three (10.6.2).",
        false if combat.is_invasion => "The Cube adapts and Regenerates (9.8.3.5, 9.8.5).",
        false => {
            "The Cube adapts and Regenerates, and Ships that can no longer Hit it Retreat or are lost (9.8.5)."
        }
    };
    vec![format!("The Borg Hit on {hit_roll}+, by the Worlds that they hold now."), adapting.to_owned()]
}

/// The Peaceful Rivals who are there, and are taken to stay out of a battle (9.7.2).
pub(super) fn bystanders(state: &State, combat: &Combat) -> Option<String> {
    let attacker = combat.initiator().player().filter(|_| !combat.is_invasion)?;
    let rivals = rivals_in(state, attacker, combat.at).into_iter();
    let spared = rivals.filter(|&it| !combat.members[Role::Defence].contains(&it.into()));
    let names: Vec<&str> = spared.map(|it| state.side_name(it)).collect();
    (!names.is_empty()).then(|| format!("The {} are not attacked, and stay out of it.", words::list(&names)))
}

pub(super) fn left_out(state: &State, combat: &Combat) -> Vec<String> {
    let reasons = [
        (Part::Optional, "is optional"),
        (Part::Refused, "its owner never uses"),
        (Part::Escape, "takes Ships away before the battle"),
        (Part::PartingShot, "acts only in a Retreat"),
    ];
    let mut all: Vec<String> = Vec::new();
    for (part, reason) in reasons {
        all.extend(cards(state, combat, part).into_iter().map(|card| format!("{card}, which {reason}.")));
    }
    if let Some(at) = combat.at.system().filter(|_| combat.is_invasion && combat.lent_die.is_none()) {
        all.extend(lenders(state, at).iter().map(|it| format!("{}, which is optional.", it.rule)));
    }
    if combat.initiator() == Side::Borg {
        let held = state.playing().flat_map(|owner| state.sources(owner));
        let stoppers = held.filter(|(_, card)| card.borg.contains(&BorgRule::Interrupt));
        all.extend(stoppers.map(|(source, _)| format!("{}, which can end the Borg turn.", source.rule)));
    }
    if (combat.cube().is_some() && !combat.is_invasion) || combat.is_raid {
        all.push("Hazards, tolls and refusals of passage in a forced Retreat.".to_owned());
    }
    all.extend(by_hand(state, players(combat)));
    all
}

/// These players' cards whose effects the app does not know.
pub(super) fn by_hand(state: &State, players: impl Iterator<Item = FactionId>) -> Vec<String> {
    let unread = players.flat_map(|it| state.sources(it)).filter(|(_, card)| !card.is_automated());
    let ongoing = state.playing().flat_map(|it| state.ongoing_cards(it)).map(str::to_owned);
    let titles = unread.map(|(_, card)| card.title()).chain(ongoing);
    let mut all: Vec<String> = titles.map(|title| format!("{title}, which is resolved by hand.")).collect();
    if state.playing().any(|it| state.cards_in_hand(it) > 0) {
        all.push("Alliance and Resistance cards in the players' hands.".to_owned());
    }
    all
}
