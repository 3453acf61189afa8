//! What Exploration cards do to Trade Agreements. Exhausted ones are out of their reach (4, Exhausted).

use super::allies::trading_allies;
use super::scene::Scene;
use crate::procedure::{Cx, Flow};
use crate::{Agreement, Change, FactionId, Holding, State, Value, economy};

fn face_up(state: &State, wanted: impl Fn(&Agreement) -> bool) -> Vec<Agreement> {
    state.consult(Value::Agreements);
    state.agreements().iter().copied().filter(|it| !it.exhausted && wanted(it)).collect()
}

/// The Rivals' Trade Agreements that a player holds.
pub(super) fn held(state: &State, holder: FactionId) -> Vec<Agreement> {
    face_up(state, |it| it.holder == holder)
}

fn give_back(cx: &mut Cx<'_>, scene: &Scene, agreements: Vec<Agreement>) -> Flow {
    agreements.into_iter().try_for_each(|it| {
        cx.record(scene.rule, Change::AgreementReturned { from: it.from, holder: it.holder })
    })
}

pub(super) fn lose_all(cx: &mut Cx<'_>, scene: &Scene) -> Flow {
    let agreements = held(cx, scene.by);
    give_back(cx, scene, agreements)?;
    trading_allies(cx, scene.by)
        .into_iter()
        .try_for_each(|ally| economy::discard(cx, scene.rule, scene.by, ally))
}

pub(super) fn revoke_all(cx: &mut Cx<'_>, scene: &Scene) -> Flow {
    let agreements = face_up(cx, |it| it.from == scene.by);
    give_back(cx, scene, agreements)
}

pub(super) fn exhaust_all(cx: &mut Cx<'_>, scene: &Scene) -> Flow {
    for agreement in held(cx, scene.by) {
        cx.record(scene.rule, Change::AgreementHeld(Agreement { exhausted: true, ..agreement }))?;
    }
    let mut allies = trading_allies(cx, scene.by).into_iter();
    allies.try_for_each(|ally| cx.hold(scene.rule, scene.by, ally, Some(Holding::Exhausted)))
}

pub(super) fn summit(cx: &mut Cx<'_>, scene: &Scene) -> Flow {
    let mut unmet = cx.rivals(scene.by);
    while !unmet.is_empty() {
        let options = unmet.iter().map(|&rival| cx.player_option(rival)).collect();
        let prompt = scene.prompt("trade-with", "Exchange Trade Agreements with whom?");
        let Some(rival) = cx.choose_or_decline(prompt, "Nobody else", options)? else { break };
        unmet.retain(|&it| it != rival);
        offer(cx, scene, scene.by, rival)?;
        offer(cx, scene, rival, scene.by)?;
    }
    Ok(())
}

fn offer(cx: &mut Cx<'_>, scene: &Scene, from: FactionId, holder: FactionId) -> Flow {
    if cx.agreement(holder, from).is_some_and(|it| it.exhausted) {
        return Ok(());
    }
    let options = economy::agreements_in_hand(cx, from);
    let text = format!("Give which Trade Agreement to the {}?", cx.side_name(holder));
    let Some(card) = cx.choose_or_decline(scene.ask(from, "give-agreement", text), "None", options)? else {
        return Ok(());
    };
    let text = format!("Accept Trade Agreement {card} from the {}?", cx.side_name(from));
    if cx.agreement(holder, from).is_some()
        || cx.confirm(scene.ask(holder, "accept-agreement", text), true)?
    {
        economy::give_agreement(cx, scene.rule, from, card, holder)?;
    }
    Ok(())
}
