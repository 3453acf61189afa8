//! What goes into which bag when the table is cleared, and what goes back on it.

use std::collections::BTreeMap;

use viewscreen_engine::{
    BorgCounter, BorgLevel, Change, Counter, Deck, Drawn, FactionId, Holding, Mark, Resources, Side, State,
    Until, Value,
};

use super::contents::counted;
use super::{Contents, consoles, is_tracked};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PackingList {
    pub title: String,
    pub owner: Option<Side>,
    pub lines: Vec<String>,
}

fn mark() -> Mark {
    Mark::new(Side::Independent, "packed-away")
}

/// While it is, the camera judges nothing.
pub fn is_packed(state: &State) -> bool {
    state.marked(mark()) > 0
}

pub fn packed(is_packed: bool) -> Change {
    Change::Marked { mark: mark(), count: is_packed.into(), until: Until::Removed }
}

/// A bag for each player and the Borg, then the cards and discs. It tells no secret.
pub fn bags(state: &State) -> Vec<PackingList> {
    let list = |title: &str, owner, lines| PackingList { title: title.to_owned(), owner, lines };
    let bag = |side: Side, lines| list(&format!("Bag of the {}", state.side_name(side)), Some(side), lines);
    let cards = state.systems().filter_map(|it| match it.card {
        Some(card) => Some(format!("{}: {}", it.id, state.card_name(card))),
        None => it.unexplored.then(|| format!("{}: a face-down card", it.id)),
    });
    let mut lists: Vec<PackingList> =
        state.playing().map(|it| bag(it.into(), [on_map(state, it), console(state, it)].concat())).collect();
    lists.push(bag(Side::Borg, borg(state)));
    lists.push(list("Cards lying on discs", None, cards.collect()));
    lists.push(list("Discards", None, discards(state)));
    lists.push(list("Discs and decks", None, stacks(state)));
    lists.retain(|list| !list.lines.is_empty());
    lists
}

/// Each Sector that holds anything, the Systems first.
pub fn pieces_to_put_back(state: &State) -> Vec<PackingList> {
    let list = |at| PackingList {
        title: state.sector_name(at),
        owner: None,
        lines: Contents::of(state, at).phrases(state),
    };
    let consoles = state.playing().map(|it| PackingList {
        title: format!("Console of the {}", state.side_name(it)),
        owner: Some(it.into()),
        lines: console(state, it),
    });
    let tokens = PackingList {
        title: "The Borg's tokens".to_owned(),
        owner: Some(Side::Borg),
        lines: borg_tokens(state),
    };
    state.sectors().map(list).chain(consoles).chain([tokens]).filter(|list| !list.lines.is_empty()).collect()
}

fn tally(counts: impl IntoIterator<Item = (usize, &'static str)>) -> Vec<String> {
    counts.into_iter().filter(|(count, _)| *count > 0).map(|(count, noun)| counted(count, noun)).collect()
}

fn on_map(state: &State, owner: FactionId) -> Vec<String> {
    let held = || state.systems().filter(|it| it.control == Some(owner));
    let nodes: Resources = held().map(|it| it.nodes).sum();
    let groups = || state.groups_of(owner);
    let mut lines = tally([
        (
            groups().filter(|(it, _)| it.fleet.is_none()).map(|(_, count)| usize::from(count)).sum(),
            "loose Ship",
        ),
        (groups().map(|(it, _)| usize::from(it.warp)).sum(), "Warp token"),
        (held().count(), "Control Node"),
        (nodes.production.into(), "Production Node"),
        (nodes.research.into(), "Research Node"),
        (nodes.culture.into(), "Culture Node"),
        (held().filter(|it| it.starbase.is_some()).count(), "Starbase"),
        (state.systems().map(|it| usize::from(it.agents_of(owner))).sum(), "Agent"),
    ]);
    lines
        .extend(groups().filter(|(it, _)| it.fleet.is_some()).map(|(it, count)| state.ships_name(it, count)));
    lines
}

fn console(state: &State, owner: FactionId) -> Vec<String> {
    let is_sure = |value| is_tracked(state.config(), value) && state.is_known(value);
    let (mut lines, mut unsure) = (Vec::new(), Vec::new());
    for value in consoles(state) {
        match value {
            Value::Counter(it, counter) if it == owner && !is_sure(value) => unsure.push(counter.to_string()),
            Value::Counter(it, counter) if it == owner => {
                let what = match counter {
                    Counter::Weapons | Counter::Shields => " upgrades",
                    Counter::Commands => " ready",
                    _ => "",
                };
                lines.push(format!("{counter}{what} {}", state.counter(owner, counter)));
            }
            Value::Cards(it) if it == owner && is_sure(value) => {}
            Value::Cards(it) if it == owner => unsure.push("cards".to_owned()),
            _ => {}
        }
    }
    lines = Vec::from_iter((!lines.is_empty()).then(|| lines.join(", ")));
    if is_sure(Value::Cards(owner)) {
        lines.extend(cards(state, owner));
    }
    let agreements = state.agreements().iter().filter(|it| it.holder == owner && is_sure(Value::Agreements));
    lines.extend(
        agreements.map(|it| format!("Trade Agreement {} of the {}", it.card, state.side_name(it.from))),
    );
    if !unsure.is_empty() {
        lines.push(format!("Not on record, so keep or note your own: {}", unsure.join(", ")));
    }
    lines
}

fn cards(state: &State, owner: FactionId) -> Vec<String> {
    let open = state.face_up_cards(owner).filter_map(|(card, holding)| match holding {
        Holding::Project(tokens) => {
            Some(format!("{}, a Project with {}", card.title(), counted(tokens, "token")))
        }
        Holding::Exhausted => Some(format!("{}, Exhausted", card.title())),
        Holding::Ready => Some(card.title()),
        _ => None,
    });
    let secret = state.secret_cards(owner).len();
    open.chain(tally([(secret, "face-down card")])).collect()
}

fn borg_tokens(state: &State) -> Vec<String> {
    tally([
        (state.borg_counter(BorgCounter::Delay).into(), "Delay token"),
        (state.borg_counter(BorgCounter::Generation).into(), "Cube Generation token"),
    ])
}

fn borg(state: &State) -> Vec<String> {
    let spires = || state.systems().filter_map(|it| it.spire);
    let pieces = tally([
        (state.cubes().count() + spires().filter(|it| it.cube).count(), "Cube"),
        (spires().count(), "Spire"),
        (spires().map(|it| usize::from(it.nodes)).sum(), "Assimilation Node"),
    ]);
    [pieces, borg_tokens(state)].concat()
}

fn card_decks(state: &State) -> impl Iterator<Item = Deck> {
    let has_borg = state.config().borg > BorgLevel::NoBorg;
    [Deck::Exploration, Deck::Borg, Deck::Tech]
        .into_iter()
        .filter(move |&it| it == Deck::Exploration || has_borg)
}

fn discards(state: &State) -> Vec<String> {
    let line = |deck: Deck| {
        let mut counts: BTreeMap<Drawn, usize> = BTreeMap::new();
        for name in state.drawn_from(deck).into_iter().filter(|name| state.holder(name.card()).is_none()) {
            *counts.entry(name).or_default() += 1;
        }
        for card in state.systems().filter_map(|it| it.card) {
            counts.entry(card.into()).and_modify(|count| *count = count.saturating_sub(1));
        }
        let named = counts.into_iter().filter(|(_, count)| *count > 0).map(|(name, count)| match count {
            1 => state.drawn_name(deck, name),
            _ => format!("{} × {count}", state.drawn_name(deck, name)),
        });
        Some(named.collect::<Vec<_>>())
            .filter(|it| !it.is_empty())
            .map(|it| format!("{deck}: {}", it.join(", ")))
    };
    let mut lines: Vec<String> = card_decks(state).filter_map(line).collect();
    lines.push(
        "Band each discard pile apart from its deck, with any cards that the app was not told of".to_owned(),
    );
    lines
}

fn stacks(state: &State) -> Vec<String> {
    let gamma = state.config().gamma_quadrant.then_some(Deck::GammaDiscs);
    let stacks = [Deck::Discs].into_iter().chain(gamma).map(|deck| {
        let mut left: Vec<&str> = state
            .whole_deck(deck)
            .into_iter()
            .filter(|it| !state.is_on_map(it.system()))
            .map(Drawn::as_str)
            .collect();
        left.sort_unstable();
        format!("{deck} not on the map, {}: {}", left.len(), left.join(", "))
    });
    let map = format!(
        "The map, in a bag of its own: {} and {}",
        counted(state.systems().count(), "disc"),
        counted(state.lanes().count(), "Space Lane")
    );
    let decks =
        card_decks(state).map(|deck| format!("{deck} not drawn in the app: {}", state.drawable(deck).len()));
    [map].into_iter().chain(stacks).chain(decks).collect()
}
