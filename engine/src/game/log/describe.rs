//! A sentence for each kind of change.

use crate::state::{
    Change, Counter, Feature, Group, Holding, Lane, Mark, Origin, Stage, State, Status, Tally, Victory,
};
use crate::vocabulary::words::{count, list};
use crate::vocabulary::{CardId, Config, FactionId, LaneId, Rulebook, Sector, Side, SystemId};

/// The change in words, on the position before it. Mere bookkeeping has none.
pub(super) fn describe(state: &State, change: &Change) -> Option<String> {
    let the = |faction: &FactionId| state.side_name(*faction);
    Some(match change {
        Change::Configured(config) => configured(state, config)?,
        Change::PackAdded { name, .. } => format!("The pack {name} is added."),
        Change::Seated { player, name, .. } if name.is_empty() && state.player(*player).is_some() => {
            format!("The player of the {} goes unnamed.", the(player))
        }
        Change::Seated { player, name, .. } if name.is_empty() => format!("{} join the game.", the(player)),
        Change::Seated { player, name, .. } => format!("{name} plays the {}.", the(player)),
        Change::HomeMoved { player, home } => {
            format!("{home} becomes the Home System of the {}.", the(player))
        }
        Change::StatusSet { player, status: Status::Playing } => {
            format!("{}: back in the game.", the(player))
        }
        Change::StatusSet { player, status: Status::Exterminated } => {
            format!("{}: Exterminated.", the(player))
        }
        Change::StatusSet { player, status: Status::Assimilated { .. } } => {
            format!("{}: Assimilated.", the(player))
        }
        Change::Gained { player, resources } => format!("{}: gain {resources}.", the(player)),
        Change::Spent { player, resources } => format!("{}: spend {resources}.", the(player)),
        Change::Counted { player, counter, by } => {
            format!("{}: {}.", the(player), counted(state, *player, *counter, *by))
        }
        Change::Tallied { player, tally, by } => {
            let now =
                i32::from(state.tally(*player, *tally)).saturating_add(*by).clamp(0, Tally::MOST.into());
            format!("{}: {} {by:+}, now {now}.", the(player), state.tally_name(*tally))
        }
        Change::CardHeld { player, card, holding } => {
            format!("{}: {}.", the(player), held(state, *player, *card, *holding))
        }
        Change::StandingSet { player, card, standing } => {
            format!("{}: {} is set to {standing}.", the(player), state.card_name(*card))
        }
        Change::AgreementHeld(it) => {
            let face = if it.exhausted { ", Exhausted" } else { "" };
            format!("{}: hold Trade Agreement {} of the {}{face}.", the(&it.holder), it.card, the(&it.from))
        }
        Change::AgreementReturned { from, holder } => {
            format!("{}: return the Trade Agreement of the {}.", the(holder), the(from))
        }
        Change::SystemPlaced { system, .. } => format!("{system} is placed."),
        Change::SystemMoved { system, .. } => format!("{system} is moved."),
        Change::SystemSet { system, feature } => {
            format!("{system}: {}.", featured(state, *system, *feature)?)
        }
        Change::SystemRemoved { system } => format!("{system} is removed from the map."),
        Change::LaneSet { id, lane } => laid(state, *id, lane),
        Change::LaneRemoved { id } => format!("Remove {}.", state.lane_name(*id)),
        Change::ShipsPlaced { group, count } => {
            format!(
                "{}: place {} at {}.",
                the(&group.owner),
                state.ships_name(*group, *count),
                state.sector_name(group.at)
            )
        }
        Change::ShipsMoved { from, to, count } => {
            format!("{}: {}.", the(&from.owner), moved(state, *from, *to, *count))
        }
        Change::ShipsRemoved { group, count } => {
            format!(
                "{}: remove {} from {}.",
                the(&group.owner),
                state.ships_name(*group, *count),
                state.sector_name(group.at)
            )
        }
        Change::CubePlaced { at } if at.is_unmapped() => "A Cube appears.".to_owned(),
        Change::CubePlaced { at } => format!("A Cube appears at {}.", state.sector_name(*at)),
        Change::CubeMoved { from, to } => {
            format!("The Cube moves from {} to {}.", state.sector_name(*from), state.sector_name(*to))
        }
        Change::CubeRemoved { at } => format!("The {} is removed.", state.cube_name(*at)),
        Change::BorgCounted { counter, to } => format!("Borg {counter}: {to}."),
        Change::PutUnderneath { deck, name } => {
            format!("{} goes under the {deck}.", state.drawn_name(*deck, *name))
        }
        Change::MixedIn { deck, name } => {
            format!("{} is shuffled into the {deck}.", state.drawn_name(*deck, *name))
        }
        Change::Reshuffled { deck } => format!("The {deck} are reshuffled."),
        Change::Reseated(order) => format!(
            "The seats, clockwise: {}.",
            list(&order.iter().map(|it| state.side_name(*it)).collect::<Vec<_>>())
        ),
        Change::RoundBegan { round } => format!("Round {round} begins."),
        Change::StageReached(stage) => reached(state, *stage)?,
        Change::Marked { mark, count, .. } => marked(state, *mark, *count)?,
        Change::GameEnded { winners, victory } => ended(state, winners, *victory),
        Change::Confirmed(values) if values.len() > 4 => format!("Checked: {} values.", values.len()),
        Change::Confirmed(values) => {
            format!("Checked: {}.", list(&values.iter().map(|it| state.value_name(*it)).collect::<Vec<_>>()))
        }
        // A question to the whole table is put to no player.
        Change::Answered { who: Side::Independent, said, .. } => said.clone(),
        Change::Answered { who, said, .. } => format!("{}: {said}", state.side_name(*who)),
        Change::Rolled { roller, count: dice, faces, hits, origin, said, .. } => {
            let faces: Vec<String> = faces.iter().map(u8::to_string).collect();
            let noun = if *dice == 1 { "die" } else { "dice" };
            let result = hits
                .map_or_else(|| faces.join(" "), |hits| format!("{} on {dice} {noun}", count(hits, "Hit")));
            let by = if *origin == Origin::App { "app" } else { "table" };
            format!("{}: {said} Rolled {result} ({by}).", state.side_name(*roller))
        }
        Change::Noted { text, .. } => text.clone(),
        Change::CubeActivated { .. }
        | Change::Drew { .. }
        | Change::TurnEnded
        | Change::TurnCardsSet(_)
        | Change::Doubted(_) => {
            return None;
        }
    })
}

/// Whom and where a change is about, for filters.
pub(super) fn subject(change: &Change) -> (Option<Side>, Option<Sector>) {
    match *change {
        Change::Seated { player, .. }
        | Change::HomeMoved { player, .. }
        | Change::StatusSet { player, .. }
        | Change::Gained { player, .. }
        | Change::Spent { player, .. }
        | Change::Counted { player, .. }
        | Change::Tallied { player, .. }
        | Change::CardHeld { player, .. }
        | Change::StandingSet { player, .. }
        | Change::AgreementReturned { holder: player, .. } => (Some(player.into()), None),
        Change::AgreementHeld(agreement) => (Some(agreement.holder.into()), None),
        Change::SystemSet { system, feature: Feature::Control(player) } => {
            (player.map(Side::from), Some(system.into()))
        }
        Change::SystemPlaced { system, .. }
        | Change::SystemMoved { system, .. }
        | Change::SystemSet { system, .. }
        | Change::SystemRemoved { system } => (None, Some(system.into())),
        Change::LaneSet { lane, .. } => (None, Some(lane.from.into())),
        Change::ShipsPlaced { group, .. }
        | Change::ShipsMoved { to: group, .. }
        | Change::ShipsRemoved { group, .. } => (Some(group.owner.into()), Some(group.at)),
        Change::CubePlaced { at } | Change::CubeMoved { to: at, .. } | Change::CubeRemoved { at } => {
            (Some(Side::Borg), Some(at))
        }
        Change::Marked { mark, .. } => (Some(mark.owner), mark.system.map(Sector::from)),
        Change::Answered { who, .. }
        | Change::Rolled { roller: who, .. }
        | Change::StageReached(Stage::Turn(who, _)) => (Some(who), None),
        _ => (None, None),
    }
}

fn configured(state: &State, new: &Config) -> Option<String> {
    let (old, is_first) = (&state.config, state.players.is_empty());
    let mut parts: Vec<String> = Vec::new();
    if is_first || old.rules != new.rules {
        parts.push(format!("Rules: the {}.", new.rules.book));
        for &option in &new.rules.house_rules {
            let book = if new.rules.is_official(option) { Rulebook::Official } else { Rulebook::Ucr };
            parts.push(format!("House rule {}: {}.", option.name(), option.reading(book)));
        }
    }
    if is_first || old.mode != new.mode {
        parts.push(format!("{} play.", new.mode));
    }
    if old.has_map() != new.has_map() {
        parts.push(if new.has_map() { "The app keeps a map." } else { "The app keeps no map." }.to_owned());
    }
    if is_first || old.table_dice != new.table_dice {
        parts
            .push(format!("Dice are rolled {}.", if new.table_dice { "at the table" } else { "by the app" }));
    }
    Some(if parts.is_empty() {
        (old != new).then_some("The settings are changed.")?.to_owned()
    } else {
        parts.join(" ")
    })
}

fn counted(state: &State, player: FactionId, counter: Counter, by: i32) -> String {
    let now = i32::from(state.peek(|it| it.counter(player, counter)))
        .saturating_add(by)
        .clamp(0, counter.most().into());
    match counter {
        Counter::Commands if by < 0 => {
            format!("Exhaust {}, leaving {now}", count(by.unsigned_abs(), "Command"))
        }
        Counter::Commands => format!("{} ready", count(now, "Command")),
        _ => format!("{counter} {by:+}, now {now}"),
    }
}

fn held(state: &State, player: FactionId, card: CardId, holding: Option<Holding>) -> String {
    let name = state.card_name(card);
    match (state.peek(|it| it.holding(player, card)), holding) {
        (_, None) => format!("give up {name}"),
        (Some(Holding::Project(_)), Some(Holding::Project(tokens))) => {
            format!("{name} holds {}", count(tokens, "token"))
        }
        (_, Some(Holding::Project(_))) => format!("{name} becomes a Project"),
        (Some(Holding::Project(_)), Some(Holding::Ready)) => format!("complete {name}"),
        (Some(Holding::Exhausted), Some(Holding::Ready)) => format!("Refresh {name}"),
        (Some(Holding::Secret), Some(Holding::Ready)) => format!("reveal {name}"),
        (_, Some(Holding::Ready)) => format!("take {name}"),
        (_, Some(Holding::Exhausted)) => format!("Exhaust {name}"),
        (_, Some(Holding::Secret)) => format!("keep {name} secret"),
    }
}

fn featured(state: &State, system: SystemId, feature: Feature) -> Option<String> {
    Some(match feature {
        Feature::Control(Some(player)) => format!("Controlled by the {}", state.side_name(player)),
        Feature::Control(None) => "the Control Node is removed".to_owned(),
        Feature::Nodes(nodes) => {
            let old = state.systems.get(&system).map(|it| it.nodes).unwrap_or_default();
            let parts =
                [("adds", nodes - old), ("loses", old - nodes)].into_iter().filter(|(_, it)| !it.is_empty());
            let parts: Vec<String> = parts
                .map(|(verb, it)| format!("{verb} {it} Node{}", if it.total() > 1 { "s" } else { "" }))
                .collect();
            (!parts.is_empty()).then(|| list(&parts))?
        }
        Feature::Starbase(Some(_)) => "a Starbase is placed".to_owned(),
        Feature::Starbase(None) => "the Starbase is removed".to_owned(),
        Feature::Civilisation(0) => "its Warp tokens are removed".to_owned(),
        Feature::Civilisation(level) => format!("a level {level} Warp-Capable Civilisation"),
        Feature::Tokens(tokens) => format!("holds {tokens}"),
        Feature::Spire(Some(spire)) => {
            format!(
                "a Spire with {}{}",
                count(spire.nodes, "Assimilation Node"),
                if spire.cube { " and a Cube on top" } else { "" }
            )
        }
        Feature::Spire(None) => "the Borg Structures are removed".to_owned(),
        Feature::Card(Some(card)) => format!("{} Remains in Play", state.card_name(card)),
        Feature::Card(None) => "its Exploration card is discarded".to_owned(),
        Feature::Unexplored(true) => "an Exploration card lies face down".to_owned(),
        Feature::Agents(owner, agents) => {
            format!("{} of the {}", count(agents, "Agent"), state.side_name(owner))
        }
        Feature::Ratings(Some(it)) => {
            format!("Hit Roll {}+, Shields {}, Resistance {}", it.hit_roll, it.shields, it.resistance)
        }
        Feature::Unexplored(false) | Feature::Anchored(_) | Feature::Ratings(None) => return None,
    })
}

fn laid(state: &State, id: LaneId, lane: &Lane) -> String {
    match (state.lane(id), lane.to) {
        (None, Some(to)) => format!("A lane of {} Sectors joins {} and {to}.", lane.sectors, lane.from),
        (None, None) => format!("A lane of {} Sectors is laid from {}.", lane.sectors, lane.from),
        (Some(old), Some(to)) if old.to.is_none() => {
            format!("The lane from {} is Attached to {to}.", lane.from)
        }
        (Some(_), _) => format!("Move {}.", state.lane_name(id)),
    }
}

fn moved(state: &State, from: Group, to: Group, ships: u16) -> String {
    let (what, here, there) =
        (state.ships_name(from, ships), state.sector_name(from.at), state.sector_name(to.at));
    match (from.is_at_warp(), to.is_at_warp()) {
        (false, true) => format!("put {what} at Warp from {here}"),
        (true, false) => format!("bring {what} out of Warp at {there}"),
        (true, true) if from.warp != to.warp => {
            format!("{} on {what} from {here}", count(to.warp, "Warp token"))
        }
        _ if from.at != to.at => format!("move {what} from {here} to {there}"),
        _ => match state.fleet_card(to) {
            Some(fleet) => format!("put {what} in {} at {here}", fleet.title()),
            None => format!("take {what} off the Fleet card at {here}"),
        },
    }
}

fn reached(state: &State, stage: Stage) -> Option<String> {
    match stage {
        Stage::Turn(side, phase) => Some(format!("{}: {phase} Phase.", state.side_name(side))),
        Stage::Recharge => Some("Recharge Stage.".to_owned()),
        Stage::SetUp | Stage::Initiative | Stage::Over => None,
    }
}

/// Only a mark on a System that stays until removed stands for a piece on the table.
fn marked(state: &State, mark: Mark, marks: u16) -> Option<String> {
    let system = mark.system.filter(|_| mark.is_token())?;
    let verb = if marks > state.marked(mark) { "place a token on" } else { "remove a token from" };
    Some(format!("{}: {verb} {system}.", state.side_name(mark.owner)))
}

fn ended(state: &State, winners: &[Side], victory: Victory) -> String {
    let names: Vec<&str> = winners.iter().map(|side| state.side_name(*side)).collect();
    match victory {
        Victory::Borg => "The Borg have won.".to_owned(),
        Victory::Nobody => "Nobody is left to win.".to_owned(),
        _ => format!("{victory} Victory for the {}.", list(&names)),
    }
}
