//! Turn Order cards during the Execution Stage, as far as they are known (6.1.3.1).

use crate::procedure::{Choice, Cx, Flow, Prompt};
use crate::state::{Change, Mark, State, Status, TurnCard, Until};
use crate::vocabulary::{FactionId, Rule, Side, Topic};

/// Set when players have taken turns while the Borg, not yet in play, had no reason to show their card.
const BORG_CARD_UNSEEN: &str = "borg-card-unseen";

impl State {
    /// Whether the Borg have anything on the map to take a turn with.
    pub fn are_borg_in_play(&self) -> bool {
        self.hub().is_some() || self.cubes().next().is_some() || self.borg_worlds().next().is_some()
    }

    /// A player Assimilated this round takes no turn in it (15.4.3.1).
    fn takes_turn(&self, holder: Side) -> bool {
        match holder.player().map(|faction| self.player(faction).map(|player| player.status)) {
            None => self.are_borg_in_play(),
            Some(Some(Status::Playing)) => true,
            Some(Some(Status::Assimilated { round })) => round < self.round && self.are_borg_in_play(),
            Some(_) => false,
        }
    }
}

fn is_unknown(card: &TurnCard) -> bool {
    !card.revealed && card.number.is_none()
}

pub(super) fn set(cx: &mut Cx<'_>, rule: Rule, cards: Vec<TurnCard>) -> Flow {
    match cards.iter().any(|card| !card.revealed && card.number.is_some()) {
        _ if cards == cx.turn_cards => Ok(()),
        true => cx.record_secret(rule, Change::TurnCardsSet(cards)),
        false => cx.record(rule, Change::TurnCardsSet(cards)),
    }
}

/// Asks which of the cards still on the table comes first, and reveals it. False when none is left to ask for.
fn reveal_next_unknown(cx: &mut Cx<'_>, text: &str) -> Flow<bool> {
    let mut cards = cx.turn_cards.clone();
    let Some(first) = cards.iter().position(is_unknown) else { return Ok(false) };
    let mut holders: Vec<Side> =
        cards.iter().filter(|it| is_unknown(it) && cx.takes_turn(it.holder)).map(|it| it.holder).collect();
    holders.dedup();
    let unseen = Mark::new(Side::Borg, BORG_CARD_UNSEEN);
    let mut options: Vec<(Choice, Option<Side>)> = holders
        .iter()
        .map(|&holder| (Choice::new(holder.as_str(), cx.side_name(holder)), Some(holder)))
        .collect();
    if holders == [Side::Borg] && cx.marked(unseen) > 0 {
        options.push((Choice::new("no", "Nobody: the Borg's card has passed"), None));
    }
    let Some(next) =
        cx.choose(Prompt::new(Side::Independent, Topic::NextTurn, "6.1.3.1", text), options)?.flatten()
    else {
        cards.retain(|card| !is_unknown(card));
        return set(cx, "6.1.3.1".into(), cards).map(|()| false);
    };
    if !cx.are_borg_in_play() && cx.marked(unseen) == 0 && cards.iter().any(|card| card.holder == Side::Borg)
    {
        cx.mark("6.1.5", unseen, Until::RoundEnds)?;
    }
    if let Some(index) = cards.iter().position(|card| is_unknown(card) && card.holder == next) {
        cards[first..=index].rotate_right(1);
        cards[first].revealed = true;
    }
    set(cx, "6.1.3.1".into(), cards).map(|()| true)
}

/// Plays the next card whose holder takes a turn, and gives that holder.
pub(super) fn play_next(cx: &mut Cx<'_>) -> Flow<Option<Side>> {
    while let Some(index) = cx.turn_cards.iter().position(|card| !card.played) {
        if is_unknown(&cx.turn_cards[index]) {
            reveal_next_unknown(cx, "Whose turn is next?")?;
            continue;
        }
        let mut cards = cx.turn_cards.clone();
        let holder = cards[index].holder;
        cards[index] = TurnCard { revealed: true, played: true, ..cards[index] };
        set(cx, "6.2".into(), cards)?;
        if cx.takes_turn(holder) {
            return Ok(Some(holder));
        }
    }
    Ok(None)
}

/// A turn that a case file or a correction began uses up its side's card like any other, or it would come twice.
pub(super) fn use_card_of(cx: &mut Cx<'_>, side: Side) -> Flow {
    let mut cards = cx.turn_cards.clone();
    let is_extra_borg_turn = |card: &TurnCard| cx.is_borg_turn() && card.revealed && card.number.is_none();
    let next = cards.iter().position(|card| !card.played);
    let own = cards.iter().position(|card| card.holder == side && !is_extra_borg_turn(card));
    let has_played = cards.iter().any(|card| card.holder == side && card.played);
    let (Some(next), Some(own), false) = (next, own, has_played) else { return Ok(()) };
    cards[own] = TurnCard { revealed: true, played: true, ..cards[own] };
    cards[next..=own].rotate_right(1);
    set(cx, "6.2".into(), cards)
}

/// Gives a side one more turn, after all the others this round.
pub(crate) fn add_last_turn(cx: &mut Cx<'_>, rule: Rule, holder: Side) -> Flow {
    let last = TurnCard { holder, number: None, revealed: true, played: false };
    let cards: Vec<TurnCard> = cx.turn_cards.iter().copied().chain([last]).collect();
    set(cx, rule, cards)
}

/// The players still playing, in Turn Order, once every card has been shown.
pub(crate) fn disclose_turn_order(cx: &mut Cx<'_>) -> Flow<Vec<FactionId>> {
    let is_needed = |state: &State| {
        state.turn_cards.iter().filter(|it| is_unknown(it) && it.holder != Side::Borg).count() > 1
    };
    while is_needed(cx)
        && reveal_next_unknown(cx, "Show your Turn Order cards. Whose is the lowest still to play?")?
    {}
    Ok(cx.turn_order().into_iter().filter(|&faction| cx.is_playing(faction)).collect())
}
