//! The Stage from start to end.

use serde::{Deserialize, Serialize};

use super::income::{Alternative, IncomeItem, Payment, agreement_value, learn_agreement_values, ledger};
use super::tallies;
use super::victory::check_victory;
use crate::chapters::cards::{Moment, fire};
use crate::chapters::economy::agents::{add_agents, agent_noun};
use crate::chapters::economy::hooks::copies::{agents_on_cards, update_copy, withdraw_from_card};
use crate::chapters::economy::hooks::surveillance::is_under_surveillance;
use crate::chapters::economy::trade::pass_allies;
use crate::chapters::{dominion, movement, round};
use crate::procedure::{Cx, Flow, Judged, Procedure, Prompt, Timing, require};
use crate::state::{Agreement, Change, Counter, Holding, Stage, State, Value, rules_of};
use crate::vocabulary::{Card, CardId, EconomyRule, FactionId, Mode, Resources, Topic, words};

/// The whole Recharge Stage (6.3). It ends with the next Game Round begun, unless the game is over.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recharge {}

impl Procedure for Recharge {
    fn timing(&self, _: &State, _: FactionId) -> Timing {
        Timing::Table
    }

    fn judge(&self, state: &State, _: FactionId) -> Judged {
        require!(state.stage() != Stage::SetUp, "5", "The game has not been set up yet.");
        require!(
            state.stage() == Stage::Recharge || state.config.mode == Mode::Assist,
            "6.3",
            "The Recharge Stage follows the last turn of the Game Round."
        );
        Ok(())
    }

    fn perform(&self, cx: &mut Cx<'_>, _: FactionId) -> Flow {
        if !cx.has_map() {
            tallies::confirm(cx)?;
        }
        cx.consult(Value::Map);
        // Any stale planet may have been Colonised, whoever the record gives it to.
        let planets = cx.systems().filter(|system| system.is_planet() && system.spire.is_none());
        planets.for_each(|system| cx.consult(Value::Structures(system.id.into())));
        if cx.stage() != Stage::Recharge {
            cx.record("6.3", Change::StageReached(Stage::Recharge))?;
        }
        check_victory(cx)?;
        if cx.stage() == Stage::Over {
            return Ok(());
        }
        generate_resources(cx)?;
        fire(cx, &Moment::ResourcesGenerated)?;
        maintain(cx)?;
        round::begin_round(cx)
    }

    fn label(&self, _: &State, _: FactionId) -> String {
        "Recharge".to_owned()
    }

    fn candidates(_: &State, _: FactionId) -> Vec<Self> {
        vec![Self {}]
    }
}

/// 6.3.2.
fn generate_resources(cx: &mut Cx<'_>) -> Flow {
    learn_agreement_values(cx)?;
    let earners: Vec<FactionId> = cx.playing().collect();
    let mut payments: Vec<Payment> = Vec::new();
    for &earner in &earners {
        for payment in ledger(cx, earner) {
            payments.push(settle_choice(cx, payment)?);
        }
    }
    for &faction in &earners {
        let items: Vec<&IncomeItem> =
            payments.iter().filter(|it| it.to == faction).map(|it| &it.item).collect();
        let name = cx.side_name(faction).to_owned();
        items
            .iter()
            .try_for_each(|it| cx.trace(it.rule, format!("{name}: {} from {}.", it.resources, it.source)))?;
        let generated: Resources = items.iter().map(|it| it.resources).sum();
        cx.gain("6.3.2", faction, generated)?;
        dominion::pay_tribute(cx, faction, generated)?;
        point_out_manual_cards(cx, faction)?;
        if !cx.has_map() {
            tallies::point_out_unseen_cards(cx, faction)?;
        }
    }
    for payment in payments.iter().filter(|it| it.item.resources.research > 0) {
        if let Some(at) = payment.system.filter(|&at| is_under_surveillance(cx, at)) {
            fire(cx, &Moment::ResearchTaken { by: payment.to, at, count: payment.item.resources.research })?;
        }
    }
    if !cx.has_map() {
        return Ok(());
    }
    earners.into_iter().try_for_each(|owner| place_agents_for_profits(cx, owner))
}

fn point_out_manual_cards(cx: &mut Cx<'_>, faction: FactionId) -> Flow {
    let manual: Vec<String> = cx.peek(|state| {
        state.cards_in_force(faction).filter(|card| !card.is_automated()).map(Card::title).collect()
    });
    if manual.is_empty() {
        return Ok(());
    }
    cx.instruct(
        "6.3.2.3",
        format!("{}: add by hand any income from {}.", cx.side_name(faction), words::list(&manual)),
    )
}

fn settle_choice(cx: &mut Cx<'_>, mut payment: Payment) -> Flow<Payment> {
    match payment.choice.take() {
        Some(Alternative::Resources(source, other)) => {
            let item = &payment.item;
            let text = format!("Take {other} from {} in place of {}?", item.source, item.resources);
            if cx.confirm(source.prompt(Topic::OtherYield, text), false)? {
                payment.item.resources = other;
            }
        }
        Some(Alternative::Recipients(source, rivals)) => {
            let prompt = Prompt::new(
                source.owner,
                Topic::Share,
                source.rule,
                format!("Who gets {}?", payment.item.resources),
            );
            let options = rivals.into_iter().map(|rival| cx.player_option(rival)).collect();
            payment.to = cx.choose(prompt, options)?.unwrap_or(payment.to);
        }
        None => {}
    }
    Ok(payment)
}

fn place_agents_for_profits(cx: &mut Cx<'_>, owner: FactionId) -> Flow {
    let paying = |rule: &EconomyRule| {
        if let EconomyRule::AgentWhenAgreementPays(it) = rule { Some(*it) } else { None }
    };
    for (source, kind) in rules_of(cx, owner, paying) {
        let pays = |it: &Agreement| it.from == owner && !it.exhausted && agreement_value(cx, *it)[kind] > 0;
        for agreement in cx.agreements().iter().copied().filter(pays).collect::<Vec<Agreement>>() {
            let options =
                cx.controlled_by(agreement.holder).map(|system| cx.sector_option(system.id)).collect();
            let text = format!(
                "Place 1 {} on a System of the {}?",
                agent_noun(cx, owner),
                cx.side_name(agreement.holder)
            );
            if let Some(at) =
                cx.choose_or_decline(Prompt::new(owner, Topic::PlaceAgent, source.rule, text), "No", options)?
            {
                add_agents(cx, source.rule, owner, at, 1)?;
            }
        }
    }
    Ok(())
}

/// 6.3.3.
fn maintain(cx: &mut Cx<'_>) -> Flow {
    for (owner, card) in agents_on_cards(cx) {
        withdraw_from_card(cx, "6.3.3.5".into(), owner, card)?;
    }
    for faction in cx.playing().collect::<Vec<FactionId>>() {
        refresh(cx, faction)?;
    }
    for agreement in cx.agreements().iter().copied().filter(|it| it.exhausted).collect::<Vec<Agreement>>() {
        cx.record("6.3.3.2", Change::AgreementHeld(Agreement { exhausted: false, ..agreement }))?;
    }
    movement::maintain(cx)?;
    pass_allies(cx)?;
    fire(cx, &Moment::Maintenance)
}

/// 6.3.3.1.
fn refresh(cx: &mut Cx<'_>, faction: FactionId) -> Flow {
    let face_down: Vec<CardId> = cx.peek(|state| {
        state
            .holdings(faction)
            .filter(|(_, holding)| *holding == Holding::Exhausted)
            .map(|(card, _)| card.id)
            .collect()
    });
    face_down.into_iter().try_for_each(|card| cx.hold("6.3.3.1", faction, card, Some(Holding::Ready)))?;
    update_copy(cx, faction)?;
    let (total, ready) = cx.peek(|it| (it.command_total(faction), it.counter(faction, Counter::Commands)));
    cx.count("6.3.3.1", faction, Counter::Commands, i32::from(total) - i32::from(ready))
}
