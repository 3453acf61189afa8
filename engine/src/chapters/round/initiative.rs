//! The Initiative Stage: the bids, and dealing the Turn Order cards (6.1).

use serde::{Deserialize, Serialize};

use super::{sequence, turn_order};
use crate::chapters::cards::Moment;
use crate::chapters::{cards, economy};
use crate::procedure::{Choice, Cx, Flow, Judged, Procedure, Prompt, Timing, require};
use crate::state::{Stage, State, Status, TurnCard, Until, shared_turn};
use crate::vocabulary::{
    BorgLevel, Deck, FactionId, Mode, Resource, Resources, Rule, RuleOption, Side, Topic, Tracked, words,
};

/// Bids are listed up to this, to keep the list short.
const HIGHEST_BID: u16 = 40;
/// 3.5.1.
const HIGHEST_CARD: u8 = 17;
const SPARE_CARDS: usize = 2;

/// The bids, the deal of the Turn Order cards, and the start of the first turn.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Initiative {}

impl Procedure for Initiative {
    fn timing(&self, _: &State, _: FactionId) -> Timing {
        Timing::Table
    }

    fn judge(&self, state: &State, _: FactionId) -> Judged {
        let is_free = state.config.mode == Mode::Assist && state.stage != Stage::SetUp;
        require!(
            is_free || state.stage == Stage::Initiative,
            "6.1",
            "Turn Order is settled at the start of a Game Round."
        );
        Ok(())
    }

    fn perform(&self, cx: &mut Cx<'_>, _: FactionId) -> Flow {
        cards::fire(cx, &Moment::InitiativeBegins)?;
        let holders = cx.peek(holders);
        let first = cx.playing().next();
        if let Some(first) = first
            && is_simultaneous(cx, first)?
        {
            share_one_turn(cx, first, holders)?;
        } else {
            let bids = take_bids(cx)?;
            let cards = deal(cx, holders, &bids)?;
            turn_order::set(cx, "6.1.4".into(), cards)?;
            cards::fire(cx, &Moment::TurnOrderDealt { bids })?;
        }
        sequence::begin_next(cx)
    }

    fn label(&self, state: &State, _: FactionId) -> String {
        format!("Settle Turn Order for round {}", state.round)
    }

    fn candidates(state: &State, _: FactionId) -> Vec<Self> {
        Vec::from_iter(
            (state.stage == Stage::Initiative || state.config.mode == Mode::Assist).then_some(Self {}),
        )
    }
}

fn is_simultaneous(cx: &mut Cx<'_>, first: FactionId) -> Flow<bool> {
    match (cx.is_official(RuleOption::SimultaneousOpening), cx.round) {
        (true, 1) => Ok(true),
        (true, 2) => {
            let text = "Does everyone agree to play this round at the same time too?";
            cx.confirm(Prompt::new(first, Topic::Simultaneous, RuleOption::SimultaneousOpening, text), false)
        }
        _ => Ok(false),
    }
}

/// The players take one turn together, under the first player's name, and the Borg follow.
fn share_one_turn(cx: &mut Cx<'_>, first: FactionId, holders: Vec<Side>) -> Flow {
    let rule: Rule = RuleOption::SimultaneousOpening.into();
    cx.mark(rule, shared_turn(), Until::RoundEnds)?;
    let borg = holders.into_iter().filter(|holder| holder.player().is_none());
    let card = |holder: Side| TurnCard { holder, number: None, revealed: true, played: false };
    turn_order::set(cx, rule, std::iter::once(first.into()).chain(borg).map(card).collect())
}

pub(super) type Bid = (FactionId, Resources);

fn are_bids_taken(state: &State) -> bool {
    state.config.tracks(Tracked::Resources)
        && !state.is_official(RuleOption::RandomTurnOrder)
        && !state.config.dominion_war
}

/// In last round's Turn Order (6.1.1.2).
pub(super) fn take_bids(cx: &mut Cx<'_>) -> Flow<Vec<Bid>> {
    let mut bids: Vec<Bid> = Vec::new();
    if !are_bids_taken(cx) {
        return Ok(bids);
    }
    for player in cx.turn_order() {
        if !cx.is_playing(player) || !cx.has_first_contact(player) {
            continue;
        }
        let is_free = |total: &u16| *total == 0 || bids.iter().all(|(_, bid)| bid.total() != *total);
        let option = |total: u16| {
            (Choice::new(total, if total == 0 { "Nothing".to_owned() } else { total.to_string() }), total)
        };
        let options: Vec<(Choice, u16)> =
            (0..=economy::purse(cx, player).total().min(HIGHEST_BID)).filter(is_free).map(option).collect();
        let prompt =
            Prompt::new(player, Topic::Bid, "6.1.1.2", "How many Resources do you bid for Turn Order?");
        let total = cx.choose(prompt, options)?.unwrap_or(0);
        let bid = split_bid(cx, player, total)?;
        economy::spend(cx, "6.1.1".into(), player, bid)?;
        bids.push((player, bid));
    }
    Ok(bids)
}

fn split_bid(cx: &mut Cx<'_>, player: FactionId, total: u16) -> Flow<Resources> {
    let (mut left, mut bid) = (economy::purse(cx, player), Resources::NONE);
    for kind in Resource::ALL {
        let (owed, held) = (total.saturating_sub(bid.total()), std::mem::take(&mut left[kind]));
        let prompt = Prompt::new(
            player,
            Topic::BidShare,
            "6.1.1.1",
            format!("How much of your bid of {total} is {kind}?"),
        );
        bid[kind] = cx.number(prompt, owed.saturating_sub(left.total())..=owed.min(held), owed)?;
    }
    Ok(bid)
}

/// Everyone who gets a card. Assimilated players take the Borg's (6.1.5).
pub(super) fn holders(state: &State) -> Vec<Side> {
    let cards = |faction: FactionId| {
        std::iter::repeat_n(faction.into(), 1 + usize::from(economy::extra_turn_cards(state, faction)))
    };
    let assimilated = state.players.iter().filter(|it| matches!(it.status, Status::Assimilated { .. }));
    let mut borg: Vec<Side> = assimilated.map(|player| player.faction.into()).collect();
    if borg.is_empty() && state.config.borg != BorgLevel::NoBorg {
        borg.push(Side::Borg);
    }
    state.playing().flat_map(cards).chain(borg).collect()
}

/// The cards in playing order. Left on the table, they have no numbers and no known order.
pub(super) fn deal(cx: &mut Cx<'_>, holders: Vec<Side>, bids: &[Bid]) -> Flow<Vec<TurnCard>> {
    let (choosers, count) = (choosers(bids), cards_in_use(cx, holders.len()));
    if cx.config.table_decks.contains(&Deck::TurnOrder) {
        return deal_at_table(cx, holders, &choosers, count);
    }
    let face_up = cx.is_official(RuleOption::TurnOrderCards);
    let mut pool: Vec<u8> = (1..=HIGHEST_CARD).take(if face_up { count } else { usize::MAX }).collect();
    // With no bidder to look at them, dealing from all the cards is the same as dealing from a few.
    while !choosers.is_empty() && pool.len() > count {
        let prompt = Prompt::new(Side::Independent, Topic::TurnCardAside, "6.1.2", "Set aside:");
        take_card(cx, prompt.secret(), &mut pool, Taken::ByLot)?;
    }
    let mut cards: Vec<TurnCard> = Vec::new();
    for (holder, taken) in taking_order(holders, &choosers) {
        let prompt = match taken {
            Taken::Chosen => {
                Prompt::new(holder, Topic::TurnCard, "6.1.3", "Which Turn Order card do you take?")
            }
            Taken::ByLot => Prompt::new(holder, Topic::TurnCardDealt, "6.1.4", "Turn Order card dealt:"),
        };
        let number = take_card(cx, if face_up { prompt } else { prompt.secret() }, &mut pool, taken)?;
        cards.push(TurnCard { holder, number, revealed: face_up, played: false });
    }
    cards.sort_by_key(|card| card.number.unwrap_or(u8::MAX));
    Ok(cards)
}

fn deal_at_table(
    cx: &mut Cx<'_>,
    holders: Vec<Side>,
    choosers: &[FactionId],
    count: usize,
) -> Flow<Vec<TurnCard>> {
    let names: Vec<&str> = choosers.iter().map(|&player| cx.side_name(player)).collect();
    let choosing =
        if names.is_empty() { String::new() } else { format!(" First to choose: {}.", words::list(&names)) };
    cx.instruct("6.1.3", format!("Deal from {count} shuffled Turn Order cards.{choosing}"))?;
    let unknown = |holder: Side| TurnCard { holder, number: None, revealed: false, played: false };
    Ok(holders.into_iter().map(unknown).collect())
}

/// Those who bid anything, the highest first (6.1.3).
fn choosers(bids: &[Bid]) -> Vec<FactionId> {
    let mut made: Vec<Bid> = bids.iter().copied().filter(|(_, bid)| !bid.is_empty()).collect();
    made.sort_by_key(|(_, bid)| std::cmp::Reverse(bid.total()));
    made.into_iter().map(|(player, _)| player).collect()
}

/// Two more than the players taking part, as the Assimilated still do (6.1.2).
fn cards_in_use(state: &State, holders: usize) -> usize {
    if state.is_official(RuleOption::TurnOrderCards) {
        return holders;
    }
    let taking_part = state.players.iter().filter(|it| it.status != Status::Exterminated).count();
    holders.max(taking_part + SPARE_CARDS)
}

#[derive(Clone, Copy)]
enum Taken {
    Chosen,
    ByLot,
}

/// Each bidder chooses one card, and then the rest are dealt.
fn taking_order(mut holders: Vec<Side>, choosers: &[FactionId]) -> Vec<(Side, Taken)> {
    let mut order: Vec<(Side, Taken)> = Vec::new();
    for &player in choosers {
        let index = holders.iter().position(|&holder| holder == player.into());
        order.extend(index.map(|index| (holders.remove(index), Taken::Chosen)));
    }
    order.extend(holders.into_iter().map(|holder| (holder, Taken::ByLot)));
    order
}

fn take_card(cx: &mut Cx<'_>, prompt: Prompt, pool: &mut Vec<u8>, taken: Taken) -> Flow<Option<u8>> {
    let options: Vec<(Choice, u8)> =
        pool.iter().map(|&number| (Choice::new(number, number.to_string()), number)).collect();
    let card = match taken {
        Taken::Chosen => cx.choose(prompt, options)?,
        Taken::ByLot => cx.draw_lots(prompt, options)?,
    };
    pool.retain(|&number| Some(number) != card);
    Ok(card)
}
