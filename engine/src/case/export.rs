//! Writing a position, and an action taken in it, as a case file.

use toml::{Spanned, Table, Value};

use super::file::{
    BorgEntry, CaseFile, HoldsEntry, MarkEntry, Millimetres, Name, OpenLaneEntry, PlayerEntry, ProjectEntry,
    ShipsEntry, SystemEntry, TurnEntry, name, unplaced,
};
use super::names::{DECK_KEYS, Names};
use super::steps;
use crate::case::position::map::starts_fixed;
use crate::case::position::players::starbases_by;
use crate::case::position::turn::{STAGE_KEYS, cards_as_listed};
use crate::chapters::Order;
use crate::state::{
    BorgCounter, Counter, Group, Holding, Lane, Mark, Player, Stage, Standing, State, System, TurnCard, Until,
};
use crate::vocabulary::{Card, CardKind, Deck, Drawn, FactionId, Rulebook};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Secrets {
    Kept,
    Told,
}

impl Secrets {
    /// They are kept until the game has ended.
    pub(super) fn at(now: &State) -> Self {
        if now.onlooker(None).sees_all() { Self::Told } else { Self::Kept }
    }
}

pub(super) fn with_step(state: &State, order: Option<&Order>, secrets: Secrets) -> CaseFile {
    let names = Names::default();
    let steps = order.map(|order| unplaced(steps::write(&names, state, order))).into_iter().collect();
    CaseFile { steps, ..state.peek(|state| position(state, &names, secrets)) }
}

pub(super) fn position(state: &State, names: &Names, secrets: Secrets) -> CaseFile {
    let (config, sector) = (&state.config, |at| name(names.sector_key(state, at)));
    let turn = if let Stage::Turn(side, phase) = state.stage { Some((side, phase)) } else { None };
    let open_lane = |(id, lane): (_, &Lane)| OpenLaneEntry {
        id: Some(names.lane_key(id).into()),
        from: Some(name(lane.from)),
        sectors: lane.sectors,
        degrees: lane.degrees.into(),
    };
    let ships = |(group, count): (Group, u16)| ShipsEntry {
        owner: Some(name(group.owner)),
        at: Some(sector(group.at)),
        count: Some(count),
        fleet: group.fleet.map(name),
        warp: group.warp,
    };
    CaseFile {
        rules: Some(name(if config.rules.book == Rulebook::Ucr { "ucr" } else { "official" })),
        house_rules: config.rules.house_rules.iter().map(|option| name(option.name())).collect(),
        turn: turn.map(|(side, _)| name(side.as_str())),
        phase: turn.map(|(_, phase)| name(phase.to_string().to_lowercase())),
        stage: STAGE_KEYS.iter().find(|(_, stage)| *stage == state.stage).map(|(key, _)| name(key)),
        winners: state.winners.iter().map(|side| name(side.as_str())).collect(),
        round: Some(state.round).filter(|&round| round != 1),
        turn_order: turn_order(state, secrets),
        mode: config.mode,
        start: config.start,
        area: config.area,
        sizes: config.sizes,
        sets_left_out: config.sets_left_out.clone(),
        gamma_quadrant: config.gamma_quadrant,
        late_borg: config.late_borg,
        dominion_war: config.dominion_war,
        table_decks: config.table_decks.clone(),
        untracked: config.untracked.clone(),
        packs: state.catalogue.packs.iter().map(name).collect(),
        players: state.players.iter().map(|it| unplaced(player(state, it, secrets))).collect(),
        systems: state.systems().map(|it| unplaced(system(state, it))).collect(),
        lanes: state
            .lanes()
            .filter_map(|(_, it)| Some((name(it.from), name(it.to?), unplaced(it.sectors))))
            .collect(),
        open_lanes: state
            .lanes()
            .filter(|(_, lane)| lane.to.is_none())
            .map(open_lane)
            .map(unplaced)
            .collect(),
        ships: state.groups().map(ships).map(unplaced).collect(),
        borg: BorgEntry {
            cubes: state.cubes().map(sector).collect(),
            activated: state
                .cubes()
                .filter(|&at| state.waiting_cubes().all(|it| it != at))
                .map(sector)
                .collect(),
            reshuffles: state.borg_counter(BorgCounter::Reshuffles),
            generation: state.borg_counter(BorgCounter::Generation),
            delay: state.borg_counter(BorgCounter::Delay),
            level: config.borg,
        },
        marks: marks(state),
        drawn: piles(state, |deck| draws(state, deck, secrets)),
        underneath: piles(state, |deck| {
            state.piles.get(&deck).map(|pile| pile.underneath.clone()).unwrap_or_default()
        }),
        ..CaseFile::default()
    }
}

/// Whether the app has dealt a card and not shown it.
pub(super) fn is_secret(card: &TurnCard) -> bool {
    !card.revealed && card.number.is_some()
}

/// Secret cards lose their numbers, and fill their places in the order of their holders' names.
fn turn_order(state: &State, secrets: Secrets) -> Option<Vec<TurnEntry>> {
    let is_kept = |card: &TurnCard| secrets == Secrets::Kept && is_secret(card);
    let mut kept: Vec<&str> =
        state.turn_cards.iter().filter(|it| is_kept(it)).map(|it| it.holder.as_str()).collect();
    kept.sort_by(|one, other| other.cmp(one));
    let entry = |card: &TurnCard| match is_kept(card) {
        true => TurnEntry { holder: kept.pop().map(name), ..TurnEntry::default() },
        false => TurnEntry {
            holder: Some(name(card.holder.as_str())),
            number: card.number,
            played: card.played,
            hidden: !card.revealed,
        },
    };
    (state.turn_cards != cards_as_listed(state, state.stage))
        .then(|| state.turn_cards.iter().map(entry).collect())
}

/// A card's title, or its full id where that could mean another.
fn card_key(card: &Card, holder: FactionId) -> Name {
    name(if card.faction.is_none_or(|faction| faction == holder) {
        card.title()
    } else {
        card.id.to_string()
    })
}

fn player(state: &State, player: &Player, secrets: Secrets) -> PlayerEntry {
    let faction = player.faction;
    let count = |counter: Counter| state.counter(faction, counter);
    let is_own_start = |card: &Card| card.starting && card.faction == Some(faction);
    let held =
        |wanted: fn(Holding) -> bool| state.holdings(faction).filter(move |it| wanted(it.1)).map(|it| it.0);
    let key = |card: &Card| card_key(card, faction);
    let holds = state.agreements.iter().filter(|it| it.holder == faction);
    let starting = state.catalogue.cards_of(faction, CardKind::Advancement).filter(|card| card.starting);
    let standing = state.catalogue.cards().iter().map(|card| (card, state.standing(faction, card.id)));
    PlayerEntry {
        faction: Some(name(faction)),
        name: player.name.clone(),
        home: Some(name(player.home))
            .filter(|_| state.catalogue.faction(faction).is_none_or(|it| it.home != player.home)),
        status: player.status,
        production: count(Counter::Production),
        research: count(Counter::Research),
        culture: count(Counter::Culture),
        ascendancy: Some(count(Counter::Ascendancy)),
        weapons: count(Counter::Weapons),
        shields: count(Counter::Shields),
        commands: Some(count(Counter::Commands)),
        mulligans: count(Counter::Mulligans),
        claimed_ships: count(Counter::ClaimedShips),
        starbases_commissioned: Some(count(Counter::StarbasesCommissioned))
            .filter(|&it| it != starbases_by(state, faction)),
        advancements: held(|it| matches!(it, Holding::Ready | Holding::Exhausted))
            .filter(|it| !is_own_start(it))
            .map(key)
            .collect(),
        exhausted: held(|it| it == Holding::Exhausted).map(key).collect(),
        secret: held(|it| it == Holding::Secret).filter(|_| secrets == Secrets::Told).map(key).collect(),
        lost: starting.filter(|card| state.holding(faction, card.id).is_none()).map(key).collect(),
        projects: state
            .projects(faction)
            .map(|(card, committed)| unplaced(ProjectEntry { card: Some(key(card)), committed }))
            .collect(),
        holds: holds
            .map(|it| {
                unplaced(HoldsEntry {
                    from: Some(name(it.from)),
                    card: Some(it.card),
                    exhausted: it.exhausted,
                })
            })
            .collect(),
        standing: standing
            .filter(|it| it.1 != Standing::Ask)
            .map(|(card, standing)| (key(card), standing))
            .collect(),
    }
}

fn system(state: &State, system: &System) -> SystemEntry {
    let builder = system.starbase.filter(|starbase| starbase.by != system.control);
    SystemEntry {
        name: Some(name(system.id)),
        control: system.control.map(name),
        nodes: system.nodes,
        starbase: system.starbase.is_some(),
        starbase_by: builder.map(|starbase| name(starbase.by.map_or("none", FactionId::as_str))),
        civilisation: system.civilisation,
        tokens: system.tokens,
        spire: system.spire.map(|spire| spire.nodes),
        spire_cube: system.spire.is_some_and(|spire| spire.cube),
        mm: system.mm.map(Millimetres),
        card: system.card.map(name),
        unexplored: system.unexplored,
        fixed: Some(system.anchored).filter(|&fixed| fixed != starts_fixed(state, system.id)),
        agents: system.agents.iter().map(|(owner, count)| (name(owner), *count)).collect(),
        ratings: system.ratings,
    }
}

fn marks(state: &State) -> Vec<Spanned<MarkEntry>> {
    let entry = |(mark, &(count, until)): (&Mark, &(u16, Until))| MarkEntry {
        owner: Some(name(mark.owner.as_str())),
        name: mark.name.to_string(),
        system: mark.system.map(name),
        card: mark.card.map(name),
        rival: mark.rival.map(name),
        count: Some(count),
        until: Some(until),
    };
    state.marks.iter().map(entry).map(unplaced).collect()
}

/// What has left a deck, apart from discs on the map and cards whose holder keeps them secret.
fn draws(state: &State, deck: Deck, secrets: Secrets) -> Vec<Drawn> {
    let mut drawn = state.drawn_from(deck);
    let hands =
        state.players.iter().flat_map(|it| state.holdings(it.faction)).filter(|it| it.1 == Holding::Secret);
    for (card, _) in hands.filter(|_| secrets == Secrets::Kept) {
        drawn.iter().rposition(|it| it.card() == card.id).map(|index| drawn.remove(index));
    }
    drawn.retain(|name| !(deck.holds_discs() && state.is_on_map(name.system())));
    drawn
}

fn piles(state: &State, of: impl Fn(Deck) -> Vec<Drawn>) -> std::collections::BTreeMap<Name, Vec<Name>> {
    let used = DECK_KEYS.iter().filter(|(_, deck)| state.piles.contains_key(deck));
    let lists = used.map(|&(key, deck)| (name(key), of(deck).into_iter().map(name).collect::<Vec<Name>>()));
    lists.filter(|(_, names)| !names.is_empty()).collect()
}

/// TOML with a line for each player, System, lane, group and step.
pub(super) fn to_text(file: &CaseFile) -> String {
    let mut keys: Vec<(String, Value)> = Table::try_from(file).unwrap_or_default().into_iter().collect();
    let leading = ["rules", "turn", "phase", "players", "systems", "lanes", "ships", "borg"];
    keys.sort_by_key(|(key, _)| {
        (key == "steps", leading.iter().position(|it| it == key).unwrap_or(usize::MAX))
    });
    let is_long = |items: &&Vec<Value>| items.len() > 1 && !items.iter().all(Value::is_integer);
    let line = |(key, value): (String, Value)| match value.as_array().filter(is_long) {
        Some(items) => {
            format!("{key} = [\n{}]\n", items.iter().map(|item| format!("  {item},\n")).collect::<String>())
        }
        None => format!("{key} = {value}\n"),
    };
    keys.into_iter().map(line).collect()
}
