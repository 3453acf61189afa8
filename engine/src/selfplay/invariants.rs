//! What must hold between actions in a game played by the rules.

use std::collections::BTreeSet;

use crate::game::Game;
use crate::procedure::{SMALLEST_FLEET, extra_commands};
use crate::state::{Change, Counter, Holding, Stage, State, Status};
use crate::vocabulary::CardKind;

/// Positions are rounded to millimetres, which can add this much to a distance.
const ROUNDING_MM: f64 = 2.0;

macro_rules! hold {
    ($invariant:expr, $($fault:tt)+) => {
        let holds: bool = $invariant;
        if !holds {
            return Err(format!($($fault)+));
        }
    };
}

pub(super) fn check(game: &Game) -> Result<(), String> {
    let state = game.state();
    if state.stage == Stage::Over {
        return Ok(());
    }
    systems(state).and(ships(state)).and(players(state)).and(war(state))?;
    let reshapes = |change: &Change| matches!(change, Change::LaneSet { .. } | Change::SystemMoved { .. });
    let is_reshaped = game
        .steps_in_effect()
        .next()
        .is_some_and(|(_, step)| step.facts.iter().any(|it| reshapes(&it.change)));
    if is_reshaped { geometry(state) } else { Ok(()) }
}

fn systems(state: &State) -> Result<(), String> {
    for system in state.systems() {
        let (name, is_bare) = (system.id, system.node_count() == 0 && system.starbase.is_none());
        hold!(system.is_planet() || is_bare, "{name} is no planet, but has Structures");
        hold!(system.nodes.total() <= system.disc.sites.total(), "{name} has more Nodes than Sites");
        hold!(
            system.spire.is_none() || (system.control.is_none() && system.nodes.is_empty()),
            "{name} has a Spire and a player's Nodes"
        );
        hold!(
            system.control.is_none() || system.civilisation == 0,
            "{name} is both Controlled and Independent"
        );
        hold!(
            system.control.is_none_or(|it| state.is_playing(it)),
            "{name} is Controlled by a player who is out"
        );
    }
    for (id, lane) in state.lanes() {
        let is_in_one_quadrant = |to| state.is_in_gamma(to) == state.is_in_gamma(lane.from);
        hold!(lane.to.is_none_or(is_in_one_quadrant), "{} joins the quadrants", state.lane_name(id));
    }
    hold!(state.borg_worlds().count() <= 5, "there are six Spires");
    for (id, _) in state.lanes().filter(|(_, lane)| lane.to.is_none()) {
        let is_held = |at| state.has_cube(at) || state.groups_in(at).next().is_some();
        hold!(state.lane_sectors(id).any(is_held), "{} is abandoned", state.lane_name(id));
    }
    Ok(())
}

fn ships(state: &State) -> Result<(), String> {
    let mut fleets = BTreeSet::new();
    for (group, count) in state.groups() {
        hold!(state.is_playing(group.owner), "{} are out, but have Ships", group.owner);
        if let Some(side) = group.fleet {
            let size = state.fleet_card(group).map_or(0, |card| card.size);
            hold!(
                (SMALLEST_FLEET..=size).contains(&count),
                "Fleet {side} of {} has {count} Ships",
                group.owner
            );
            hold!(
                fleets.insert((group.owner, side.card_number())),
                "Fleet card {side} of {} is in play twice",
                group.owner
            );
        }
    }
    Ok(())
}

fn players(state: &State) -> Result<(), String> {
    let mut held = BTreeSet::new();
    for player in state.players().iter().filter(|player| player.status == Status::Playing) {
        let faction = player.faction;
        let research_nodes: usize =
            state.controlled_by(faction).map(|it| usize::from(it.nodes.research)).sum();
        hold!(
            state.projects(faction).count() <= research_nodes,
            "{faction} have more Projects than Research Nodes"
        );
        hold!(
            state.counter(faction, Counter::Commands)
                <= state.command_total(faction) + state.marked(extra_commands(faction)),
            "{faction} have too many Commands"
        );
        for (card, holding) in state.holdings(faction) {
            hold!(held.insert(card.id) || card.kind == CardKind::BorgCommand, "{} is held twice", card.id);
            let is_paid = |tokens: u16| card.cost.is_some_and(|cost| tokens >= cost.total());
            hold!(
                !matches!(holding, Holding::Project(tokens) if is_paid(tokens)),
                "{} is paid for but not complete",
                card.id
            );
        }
    }
    for agreement in state.agreements() {
        hold!(
            state.is_playing(agreement.from) && state.is_playing(agreement.holder),
            "{agreement:?} outlives a player"
        );
    }
    Ok(())
}

fn war(state: &State) -> Result<(), String> {
    for player in state.players().iter().filter(|_| state.config.dominion_war) {
        let (faction, holder) = (player.faction, state.system(player.home).and_then(|home| home.control));
        hold!(player.status != Status::Exterminated, "{faction} are Exterminated in a Dominion War");
        hold!(state.cards_over_limit(faction) == 0, "{faction} hold too many Alliance or Resistance cards");
        hold!(
            player.status != Status::Playing || holder.is_none_or(|it| it == faction),
            "{faction} have lost Control of their Home System to a player"
        );
    }
    for (victim, conqueror) in state.conquests() {
        hold!(state.conqueror(victim) == Some(conqueror), "{victim} have two Conquerors");
        hold!(
            state.are_adversaries(victim, conqueror) && state.is_playing(conqueror),
            "{conqueror} cannot hold {victim}"
        );
        hold!(
            state.ongoing_cards(victim).is_empty(),
            "{victim} are Conquered, with an Alliance card in play"
        );
        let is_relieved = state.home(victim).is_some_and(|home| state.is_held_by_allies(victim, home.into()));
        hold!(!is_relieved, "Allies Occupy the Home System of {victim}, who are still Conquered");
    }
    Ok(())
}

fn geometry(state: &State) -> Result<(), String> {
    hold!(state.has_geometry(), "a System has no position");
    let layout = state.layout();
    let clash = layout
        .pieces()
        .flat_map(|piece| layout.clashes(piece))
        .find(|clash| clash.depth_mm > layout.sizes.tolerance_mm() + ROUNDING_MM);
    hold!(clash.is_none(), "pieces clash: {clash:?}");
    for (id, lane) in state.lanes() {
        let span_mm = layout.lane_ends(lane).map_or(0.0, |(from, to)| from.distance_mm(to));
        let slack_mm = f64::from(layout.sizes.lane_slack_mm) + ROUNDING_MM;
        hold!(
            (span_mm - layout.sizes.span_mm(lane.sectors)).abs() <= slack_mm,
            "{} spans {span_mm:.0} mm",
            state.lane_name(id)
        );
    }
    Ok(())
}
