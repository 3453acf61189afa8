//! Cards that act in the Initiative Stage (6.1.6).

use super::aiming::offer_ability;
use crate::chapters::Order;
use crate::chapters::cards::{Ability, Moment, Use};
use crate::chapters::economy::lookup::resource_option;
use crate::chapters::economy::payment::{can_pay, pay_now};
use crate::procedure::{Choice, Cx, Flow, Judged, Pause, Price, Prompt, Timing, require};
use crate::state::{Change, Holding, Phase, Source, Stage, State, TurnCard, rules_of};
use crate::vocabulary::{EconomyRule, FactionId, Mode, Resources, Topic, words};

/// What a Rival is paid for their Turn Order card.
const TURN_CARD_PRICE: Resources = Resources::new(0, 2, 0);

/// The Turn Order cards that a player is dealt beyond the first.
pub(crate) fn extra_turn_cards(state: &State, faction: FactionId) -> u8 {
    let extra =
        |rule: &EconomyRule| if let EconomyRule::ExtraTurnCards(count) = rule { Some(*count) } else { None };
    rules_of(state, faction, extra).into_iter().fold(0, |sum, (_, count)| sum.saturating_add(count))
}

/// Exhausts one Command of every Rival in contact.
pub(crate) struct DampenCommands;

fn contacts(state: &State, by: FactionId) -> Vec<FactionId> {
    state.rivals(by).into_iter().filter(|&rival| state.have_contact(by, rival)).collect()
}

impl Ability for DampenCommands {
    fn timing(&self, _: &State) -> Timing {
        Timing::Initiative
    }

    fn price(&self, _: &State, source: Source) -> Price {
        Price::commands(source.rule, 1)
    }

    fn judge(&self, state: &State, source: Source, _: &Use) -> Judged {
        let name = state.side_name(source.owner);
        require!(
            !contacts(state, source.owner).is_empty(),
            source.rule,
            "The {name} have made no First Contact."
        );
        Ok(())
    }

    fn perform(&self, cx: &mut Cx<'_>, source: Source, _: &Use) -> Flow {
        cx.hold(source.rule, source.owner, source.card, Some(Holding::Exhausted))?;
        contacts(cx, source.owner)
            .into_iter()
            .try_for_each(|rival| cx.exhaust_commands(source.rule, rival, 1))
    }
}

pub(crate) fn offer_dampening(cx: &mut Cx<'_>, source: Source, moment: &Moment) -> Flow {
    if *moment != Moment::InitiativeBegins {
        return Ok(());
    }
    offer_ability(
        cx,
        source,
        &DampenCommands,
        Topic::Dampen,
        "Spend a Command to Exhaust one of each Rival in contact?",
    )
}

/// Takes one Command action before the turns begin. The action's own Command is the price.
pub(crate) struct EarlyCommand;

/// The orders that would take a Command, were it the player's Command Phase.
fn command_actions(state: &State, by: FactionId) -> Vec<(Choice, Order)> {
    let mut in_turn = state.clone();
    (in_turn.stage, in_turn.config.mode) = (Stage::Turn(by.into(), Phase::Command), Mode::Referee);
    let option = |order: Order| {
        let label = order.label(&in_turn);
        (Choice { at: order.place(), ..Choice::new(&label, &label) }, order)
    };
    in_turn
        .legal_orders(by)
        .into_iter()
        .filter(|order| order.price(&in_turn).commands > 0)
        .map(option)
        .collect()
}

impl Ability for EarlyCommand {
    fn timing(&self, _: &State) -> Timing {
        Timing::Initiative
    }

    fn price(&self, _: &State, source: Source) -> Price {
        Price::commands(source.rule, 1).deferred()
    }

    fn judge(&self, _: &State, _: Source, _: &Use) -> Judged {
        Ok(())
    }

    fn perform(&self, cx: &mut Cx<'_>, source: Source, _: &Use) -> Flow {
        let options = command_actions(cx, source.owner);
        let prompt =
            Prompt::new(source.owner, Topic::CommandAction, source.rule, "Take which Command action?");
        let Some(order) = cx.choose_or_decline(prompt, "None", options)? else { return Ok(()) };
        cx.hold(source.rule, source.owner, source.card, Some(Holding::Exhausted))?;
        match order.perform(cx) {
            Err(Pause::CutShort) if cx.stage() == Stage::Initiative => Ok(()),
            flow => flow,
        }
    }
}

pub(crate) fn offer_early_command(cx: &mut Cx<'_>, source: Source, moment: &Moment) -> Flow {
    if *moment != Moment::InitiativeBegins {
        return Ok(());
    }
    offer_ability(cx, source, &EarlyCommand, Topic::EarlyCommand, "Take one Command action now?")
}

/// Takes a token from each higher bid.
pub(crate) fn skim_bids(cx: &mut Cx<'_>, source: Source, moment: &Moment) -> Flow {
    let Moment::TurnOrderDealt { bids } = moment else { return Ok(()) };
    let own = bids.iter().find(|bid| bid.0 == source.owner).map_or(0, |bid| bid.1.total());
    for &(rival, bid) in bids.iter().filter(|bid| bid.1.total() > own) {
        let options = bid.kinds().map(|kind| resource_option(kind, format!("1 {kind}"))).collect();
        let text = format!("Take what from the bid of the {}?", cx.side_name(rival));
        if let Some(kind) = cx.choose(Prompt::new(source.owner, Topic::Skim, source.rule, text), options)? {
            cx.gain(source.rule, source.owner, kind.times(1))?;
        }
    }
    Ok(())
}

fn turn_card_name(state: &State, card: &TurnCard) -> String {
    let holder = state.side_name(card.holder);
    card.number.map_or_else(|| holder.to_owned(), |number| format!("{holder} {number}"))
}

/// Each swap open to a player: the places of the two cards, and the Rival.
fn turn_card_swaps(state: &State, by: FactionId) -> Vec<(Choice, (usize, usize, FactionId))> {
    let cards = || state.turn_cards.iter().enumerate();
    let mut swaps: Vec<(Choice, (usize, usize, FactionId))> = Vec::new();
    for (nth, (own, mine)) in cards().filter(|(_, card)| card.holder == by.into()).enumerate() {
        for (other, theirs) in cards() {
            if let Some(rival) = theirs.holder.player().filter(|&it| it != by && state.is_playing(it)) {
                let label =
                    format!("Swap {} for {}", turn_card_name(state, mine), turn_card_name(state, theirs));
                swaps.push((Choice::new(format!("{rival}:{}", nth + 1), label), (own, other, rival)));
            }
        }
    }
    swaps
}

/// Shows the player every Turn Order card in secret, and lets them pay a Rival to swap one.
pub(crate) fn buy_turn_card(cx: &mut Cx<'_>, source: Source, moment: &Moment) -> Flow {
    let look = || source.prompt(Topic::LookAtTurnCards, "Look at every Turn Order card?");
    if !matches!(moment, Moment::TurnOrderDealt { .. }) || !cx.confirm(look(), false)? {
        return Ok(());
    }
    let (by, rule, mut cards) = (source.owner, source.rule, cx.turn_cards.clone());
    let names: Vec<String> = cards.iter().map(|card| turn_card_name(cx, card)).collect();
    let seen = format!("The Turn Order cards: {}.", words::list(&names));
    let (price, options) = (Price::resources(rule, TURN_CARD_PRICE), turn_card_swaps(cx, by));
    if options.is_empty() || !can_pay(cx, by, &price, Resources::NONE) {
        return cx
            .confirm(Prompt::new(by, Topic::TurnCardsSeen, rule, format!("{seen} Done?")).secret(), true)
            .map(drop);
    }
    let prompt =
        Prompt::new(by, Topic::SwapTurnCard, rule, format!("{seen} Pay {TURN_CARD_PRICE} to swap one?"))
            .secret();
    let Some((own, other, rival)) = cx.choose_or_decline(prompt, "No", options)? else { return Ok(()) };
    pay_now(cx, by, &price)?;
    cx.gain(rule, rival, TURN_CARD_PRICE)?;
    (cards[own].holder, cards[other].holder) = (rival.into(), by.into());
    let is_secret = cards.iter().any(|card| !card.revealed && card.number.is_some());
    let swapped = Change::TurnCardsSet(cards);
    if is_secret { cx.record_secret(rule, swapped) } else { cx.record(rule, swapped) }
}
