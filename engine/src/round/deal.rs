//! Dealing the Turn Order cards (6.1.2 to 6.1.5).

use super::bids::Bid;
use crate::procedure::{Cx, Flow, Prompt};
use crate::{BorgLevel, Choice, Deck, FactionId, RuleOption, Side, State, Status, TurnCard, economy, words};

/// 3.5.1.
const HIGHEST_CARD: u8 = 17;
const SPARE_CARDS: usize = 2;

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
        let prompt = Prompt::new(Side::Independent, "turn-card-aside", "6.1.2", "Set aside:");
        take_card(cx, prompt.secret(), &mut pool, Taken::ByLot)?;
    }
    let mut cards: Vec<TurnCard> = Vec::new();
    for (holder, taken) in taking_order(holders, &choosers) {
        let prompt = match taken {
            Taken::Chosen => Prompt::new(holder, "turn-card", "6.1.3", "Which Turn Order card do you take?"),
            Taken::ByLot => Prompt::new(holder, "turn-card-dealt", "6.1.4", "Turn Order card dealt:"),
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
