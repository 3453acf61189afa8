//! Writing a position, and an action taken in it, as a case file. Secrets are left out.

use toml::{Spanned, Table, Value};

use super::file::{
    BorgEntry, CaseFile, HoldsEntry, MarkEntry, Millimetres, Name, OpenLaneEntry, PlayerEntry, ProjectEntry,
    ShipsEntry, SystemEntry, TurnEntry, name,
};
use super::names::{DECK_KEYS, Names};
use super::position::{STAGE_KEYS, cards_as_listed, starbases_by, starts_fixed};
use super::script::LANE_DIE;
use crate::{
    Answer, BorgCounter, Card, CardKind, Change, Counter, Deck, Die, Drawn, Fact, FactionId, Holding, Phase,
    Player, Rulebook, Side, Stage, Standing, Starbase, State, System,
};

fn unplaced<T>(entry: T) -> Spanned<T> {
    Spanned::new(0..0, entry)
}

pub(super) fn position(state: &State, names: &Names) -> CaseFile {
    let (config, sector) = (&state.config, |at| name(names.sector_key(state, at)));
    let turn: Option<(Side, Phase)> =
        if let Stage::Turn(side, phase) = state.stage { Some((side, phase)) } else { None };
    let open_lane = |(id, lane): (_, &crate::Lane)| OpenLaneEntry {
        id: Some(names.lane_key(id).into()),
        from: Some(name(lane.from)),
        sectors: lane.sectors,
        degrees: lane.degrees.into(),
    };
    let ships = |(group, count): (crate::Group, u16)| ShipsEntry {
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
        turn_order: turn_order(state),
        mode: config.mode,
        start: config.start,
        area: config.area,
        sizes: config.sizes,
        sets_left_out: config.sets_left_out.clone(),
        gamma_quadrant: config.gamma_quadrant,
        dominion_war: config.dominion_war,
        packs: state.catalogue.packs.iter().map(name).collect(),
        players: state.players.iter().map(|it| unplaced(player(state, it))).collect(),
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
        drawn: piles(state, |deck| public_draws(state, deck)),
        underneath: piles(state, |deck| {
            state.piles.get(&deck).map(|pile| pile.underneath.clone()).unwrap_or_default()
        }),
        ..CaseFile::default()
    }
}

fn turn_order(state: &State) -> Vec<TurnEntry> {
    if state.turn_cards == cards_as_listed(state, state.stage) {
        return Vec::new();
    }
    let (seen, unseen): (Vec<&crate::TurnCard>, Vec<&crate::TurnCard>) =
        state.turn_cards.iter().partition(|it| it.revealed);
    let mut unseen: Vec<TurnEntry> = unseen
        .iter()
        .map(|card| TurnEntry { holder: Some(name(card.holder.as_str())), number: None, played: card.played })
        .collect();
    unseen.sort_by(|one, other| one.holder.cmp(&other.holder));
    let entry = |card: &crate::TurnCard| TurnEntry {
        holder: Some(name(card.holder.as_str())),
        number: card.number,
        played: card.played,
    };
    seen.into_iter().map(entry).chain(unseen).collect()
}

/// A card's title, or its full id where that could mean another.
fn card_key(card: &Card, holder: FactionId) -> Name {
    name(if card.faction.is_none_or(|faction| faction == holder) {
        card.title()
    } else {
        card.id.to_string()
    })
}

fn player(state: &State, player: &Player) -> PlayerEntry {
    let faction: FactionId = player.faction;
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
        secret: held(|it| it == Holding::Secret).filter(|_| state.stage == Stage::Over).map(key).collect(),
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
    let builder: Option<Starbase> = system.starbase.filter(|starbase| starbase.by != system.control);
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
    let entry = |(mark, &(count, until)): (&crate::Mark, &(u16, crate::Until))| MarkEntry {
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

/// What has left a deck, apart from discs on the map and cards in a secret hand.
fn public_draws(state: &State, deck: Deck) -> Vec<Drawn> {
    let mut drawn: Vec<Drawn> = state.drawn_from(deck);
    let hands =
        state.players.iter().flat_map(|it| state.holdings(it.faction)).filter(|it| it.1 == Holding::Secret);
    for (card, _) in hands {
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

/// Adds the dice, draws and answers among `facts`.
pub(super) fn add_script<'a>(file: &mut CaseFile, state: &State, facts: impl Iterator<Item = &'a Fact>) {
    for fact in facts.filter(|fact| !fact.secret) {
        match &fact.change {
            Change::Rolled { roller, die, count, faces, hits, .. } => {
                let counted =
                    hits.iter().flat_map(|&hits| (0..*count).map(move |die| if die < hits { 6 } else { 1 }));
                let roller: &str = if *die == Die::Lane { LANE_DIE } else { roller.as_str() };
                file.dice
                    .entry(name(roller))
                    .or_default()
                    .extend(faces.iter().copied().chain(counted).map(unplaced));
            }
            Change::Answered { answer: Answer::Draw(drawn), .. } => {
                let is_gamma: bool = state.catalogue.disc(drawn.system()).is_some_and(|disc| disc.gamma);
                let holds = |deck: Deck| {
                    state.check_draw(deck, *drawn).is_ok() && (deck == Deck::GammaDiscs) == is_gamma
                };
                let key: &str =
                    DECK_KEYS.iter().find(|(_, deck)| holds(*deck)).map_or("discs", |(key, _)| key);
                file.draws.entry(name(key)).or_default().push(name(drawn));
            }
            Change::Answered { topic, answer, .. } => {
                file.answers.entry(topic.to_string()).or_default().extend(answer_value(answer).map(unplaced));
            }
            _ => {}
        }
    }
}

fn answer_value(answer: &Answer) -> Option<Value> {
    match answer {
        Answer::Choice(text) | Answer::Text(text) => Some(text.as_str().into()),
        Answer::Number(number) => Some(i64::from(*number).into()),
        Answer::Place(placement) => Value::try_from(placement).ok(),
        _ => None,
    }
}

/// TOML with a line for each player, System, lane, group and step.
pub(super) fn to_text(file: &CaseFile) -> String {
    let mut keys: Vec<(String, Value)> = Table::try_from(file).unwrap_or_default().into_iter().collect();
    let leading: [&str; 8] = ["rules", "turn", "phase", "players", "systems", "lanes", "ships", "borg"];
    keys.sort_by_key(|(key, _)| {
        (key == "steps", leading.iter().position(|it| it == key).unwrap_or(usize::MAX))
    });
    let line = |(key, value): (String, Value)| match value.as_array().filter(|items| items.len() > 1) {
        Some(items) => {
            format!("{key} = [\n{}]\n", items.iter().map(|item| format!("  {item},\n")).collect::<String>())
        }
        None => format!("{key} = {value}\n"),
    };
    keys.into_iter().map(line).collect()
}
