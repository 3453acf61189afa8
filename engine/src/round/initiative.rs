//! The Initiative Stage (6.1).

use serde::{Deserialize, Serialize};

use super::{turn_order, turns};
use crate::cards::{self, Moment};
use crate::procedure::{Cx, Flow, Judged, Procedure, Prompt, Timing, require};
use crate::{
    BorgLevel, Choice, Deck, FactionId, Mark, Mode, Resource, Resources, RuleOption, Side, Stage, State,
    Status, Tracked, TurnCard, Until, economy, words,
};

/// 3.5.1.
const HIGHEST_CARD: u8 = 17;
const SPARE_CARDS: usize = 2;
/// Bids are listed up to this, to keep the list short.
const HIGHEST_BID: u16 = 40;

/// The bids, the deal of the Turn Order cards, and the start of the first turn.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Initiative {}

impl Procedure for Initiative {
    fn timing(&self, _: &State, _: FactionId) -> Timing {
        Timing::Table
    }

    fn judge(&self, state: &State, _: FactionId) -> Judged {
        let is_free: bool = state.config.mode == Mode::Assist && state.stage != Stage::SetUp;
        require!(
            is_free || state.stage == Stage::Initiative,
            "6.1",
            "Turn Order is settled at the start of a Game Round."
        );
        Ok(())
    }

    fn perform(&self, cx: &mut Cx<'_>, _: FactionId) -> Flow {
        cards::fire(cx, &Moment::InitiativeBegins)?;
        let mut holders: Vec<Side> = cx.peek(holders);
        let first: Option<FactionId> = cx.playing().next();
        if is_simultaneous(cx, first)?
            && let Some(first) = first
        {
            cx.mark(
                RuleOption::SimultaneousOpening,
                Mark::new(Side::Independent, turns::SIMULTANEOUS),
                Until::RoundEnds,
            )?;
            holders.retain(|holder| holder.player().is_none());
            holders.insert(0, first.into());
            let card = |holder: Side| TurnCard { holder, number: None, revealed: true, played: false };
            turn_order::set(
                cx,
                RuleOption::SimultaneousOpening.into(),
                holders.into_iter().map(card).collect(),
            )?;
            return turns::begin_next(cx);
        }
        let bids: Vec<(FactionId, Resources)> = take_bids(cx)?;
        let cards: Vec<TurnCard> = deal(cx, holders, &bids)?;
        turn_order::set(cx, "6.1.4".into(), cards)?;
        cards::fire(cx, &Moment::TurnOrderDealt { bids })?;
        turns::begin_next(cx)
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

fn is_simultaneous(cx: &mut Cx<'_>, first: Option<FactionId>) -> Flow<bool> {
    match (cx.is_official(RuleOption::SimultaneousOpening), cx.round, first) {
        (true, 1, _) => Ok(true),
        (true, 2, Some(first)) => {
            let text: &str = "Does everyone agree to play this round at the same time too?";
            cx.confirm(Prompt::new(first, "simultaneous", RuleOption::SimultaneousOpening, text), false)
        }
        _ => Ok(false),
    }
}

/// Everyone who gets a card. Assimilated players take the Borg's (6.1.5).
fn holders(state: &State) -> Vec<Side> {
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

/// In last round's Turn Order (6.1.1.2).
fn take_bids(cx: &mut Cx<'_>) -> Flow<Vec<(FactionId, Resources)>> {
    let mut bids: Vec<(FactionId, Resources)> = Vec::new();
    if cx.is_official(RuleOption::RandomTurnOrder)
        || cx.config.dominion_war
        || (cx.config.mode == Mode::Assist && cx.config.untracked.contains(&Tracked::Resources))
    {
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
        let options =
            (0..=cx.reserves(player).total().min(HIGHEST_BID)).filter(is_free).map(option).collect();
        let prompt: Prompt =
            Prompt::new(player, "bid", "6.1.1.2", "How many Resources do you bid for Turn Order?");
        let total: u16 = cx.choose(prompt, options)?.unwrap_or(0);
        let bid: Resources = split_bid(cx, player, total)?;
        cx.spend("6.1.1", player, bid)?;
        bids.push((player, bid));
    }
    Ok(bids)
}

fn split_bid(cx: &mut Cx<'_>, player: FactionId, total: u16) -> Flow<Resources> {
    let (mut left, mut bid): (Resources, Resources) = (cx.reserves(player), Resources::NONE);
    for kind in Resource::ALL {
        let (owed, held): (u16, u16) = (total.saturating_sub(bid.total()), std::mem::take(&mut left[kind]));
        let prompt: Prompt = Prompt::new(
            player,
            "bid-share",
            "6.1.1.1",
            format!("How much of your bid of {total} is {kind}?"),
        );
        bid[kind] = cx.number(prompt, owed.saturating_sub(left.total())..=owed.min(held), owed)?;
    }
    Ok(bid)
}

/// The cards in playing order. Left on the table, they have no numbers and no known order.
fn deal(cx: &mut Cx<'_>, mut holders: Vec<Side>, bids: &[(FactionId, Resources)]) -> Flow<Vec<TurnCard>> {
    let mut bidders: Vec<(FactionId, Resources)> =
        bids.iter().copied().filter(|(_, bid)| !bid.is_empty()).collect();
    bidders.sort_by_key(|(_, bid)| std::cmp::Reverse(bid.total()));
    let face_up: bool = cx.is_official(RuleOption::TurnOrderCards);
    let card_count: usize =
        if face_up { holders.len() } else { holders.len().max(cx.playing().count() + SPARE_CARDS) };
    if cx.config.table_decks.contains(&Deck::TurnOrder) {
        let names: Vec<&str> = bidders.iter().map(|(player, _)| cx.side_name(*player)).collect();
        let choosing: String = if names.is_empty() {
            String::new()
        } else {
            format!(" First to choose: {}.", words::list(&names))
        };
        cx.instruct("6.1.3", format!("Deal from {card_count} shuffled Turn Order cards.{choosing}"))?;
        return Ok(holders
            .into_iter()
            .map(|holder| TurnCard { holder, number: None, revealed: false, played: false })
            .collect());
    }
    let mut pool: Vec<u8> = (1..=HIGHEST_CARD).take(if face_up { card_count } else { usize::MAX }).collect();
    // With no bidder to look at them, dealing from all the cards is the same as dealing from a few.
    while !bidders.is_empty() && pool.len() > card_count {
        take_card(
            cx,
            Prompt::new(Side::Independent, "turn-card-aside", "6.1.2", "Set aside:").secret(),
            &mut pool,
            true,
        )?;
    }
    let mut cards: Vec<TurnCard> = Vec::new();
    for (player, _) in bidders.iter().rev() {
        if let Some(index) = holders.iter().position(|holder| *holder == (*player).into()) {
            holders[..=index].rotate_right(1);
        }
    }
    for (index, holder) in holders.into_iter().enumerate() {
        let by_lot: bool = index >= bidders.len();
        let (topic, rule, text) = if by_lot {
            ("turn-card-dealt", "6.1.4", "Turn Order card dealt:")
        } else {
            ("turn-card", "6.1.3", "Which Turn Order card do you take?")
        };
        let prompt: Prompt = Prompt::new(holder, topic, rule, text);
        let number: Option<u8> =
            take_card(cx, if face_up { prompt } else { prompt.secret() }, &mut pool, by_lot)?;
        cards.push(TurnCard { holder, number, revealed: face_up, played: false });
    }
    cards.sort_by_key(|card| card.number.unwrap_or(u8::MAX));
    Ok(cards)
}

fn take_card(cx: &mut Cx<'_>, prompt: Prompt, pool: &mut Vec<u8>, by_lot: bool) -> Flow<Option<u8>> {
    let options: Vec<(Choice, u8)> =
        pool.iter().map(|&number| (Choice::new(number, number.to_string()), number)).collect();
    let taken: Option<u8> = if by_lot { cx.draw_lots(prompt, options)? } else { cx.choose(prompt, options)? };
    pool.retain(|&number| Some(number) != taken);
    Ok(taken)
}
