//! Trade Agreements in a Dominion War.

use crate::chapters::dominion::territory::judge_border;
use crate::chapters::economy;
use crate::procedure::{Choice, Cx, Flow, Judged, Prompt, require};
use crate::state::{Change, State};
use crate::vocabulary::{FactionId, Topic};

/// Refuses an Agreement with an Adversary, or with a Conquered player.
pub(crate) fn judge_partners(state: &State, from: FactionId, holder: FactionId) -> Judged {
    let (giver, taker) = (state.side_name(from), state.side_name(holder));
    require!(
        !state.are_adversaries(from, holder),
        "Adversaries",
        "The {giver} and the {taker} are Adversaries."
    );
    for (player, name) in [(from, giver), (holder, taker)] {
        require!(!state.is_conquered(player), "Peace at a Price", "The {name} cannot trade while Conquered.");
    }
    Ok(())
}

/// An Adversary's Agreement, which only a card can have given, goes back when they are attacked.
pub(crate) fn forfeit_agreement(cx: &mut Cx<'_>, by: FactionId, victim: FactionId) -> Flow {
    if cx.are_adversaries(by, victim) && cx.agreement(by, victim).is_some() {
        cx.record("Rules Conflicts", Change::AgreementReturned { from: victim, holder: by })?;
    }
    Ok(())
}

/// Before the game, each player may give each Ally an Agreement, however far apart they are.
pub(super) fn exchange_agreements(cx: &mut Cx<'_>, players: &[FactionId]) -> Flow {
    for (&from, &holder) in players.iter().flat_map(|from| players.iter().map(move |to| (from, to))) {
        if !cx.are_allied(from, holder) || judge_border(cx, from, holder).is_err() {
            continue;
        }
        let cards = economy::agreements_in_hand(cx, from).into_iter().map(|(choice, it)| (choice, Some(it)));
        let options = cards.chain([(Choice::new("no", "None"), None)]).collect();
        let text = format!("Give which Trade Agreement to the {}?", cx.side_name(holder));
        if let Some(card) =
            cx.choose(Prompt::new(from, Topic::GiveAgreement, "Trade Agreements", text), options)?.flatten()
        {
            economy::give_agreement(cx, "Trade Agreements".into(), from, card, holder)?;
        }
    }
    Ok(())
}
