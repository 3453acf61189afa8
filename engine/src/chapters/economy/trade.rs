//! Trade Agreements, and the Allies that count as one (13, 8.8.3).

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::lookup::card_rules;
use crate::chapters::cards::{Moment, fire};
use crate::chapters::economy::recharge::income::{agreement_value, printed_value};
use crate::chapters::{dominion, exploration};
use crate::procedure::{Choice, Cx, Flow, Judged, Price, Procedure, Prompt, Timing, refuse, require};
use crate::state::{Agreement, Change, Holding, Mark, Source, State, Until, Value, granted, rules_of};
use crate::vocabulary::{
    Card, CardId, EconomyRule, FactionId, Resources, Rule, RuleOption, Sector, Topic, is_default,
};

const AGREEMENTS_EACH: u8 = 3;

/// Gives a Trade Agreement, or exchanges the one that the Rival holds (13.1).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Trade {
    pub rival: FactionId,
    /// From 1 to 3.
    pub agreement: u8,
    /// Whose card it is, when a Special Rule lets its holder pass it on.
    #[serde(default, skip_serializing_if = "is_default")]
    pub owner: Option<FactionId>,
}

/// 13.3.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Revoke {
    pub rival: FactionId,
}

/// Gives a Trade Agreement with no test of contact, with all that follows from receiving one.
pub(crate) fn give_agreement(
    cx: &mut Cx<'_>,
    rule: Rule,
    from: FactionId,
    card: u8,
    holder: FactionId,
) -> Flow {
    let suspicion = granted(cx, holder, &EconomyRule::AgreementsArriveExhausted);
    cx.record(rule, Change::AgreementHeld(Agreement { from, card, holder, exhausted: suspicion.is_some() }))?;
    if let Some(source) = suspicion {
        cx.note(source.rule, "The Trade Agreement arrives Exhausted.")?;
    }
    fire(cx, &Moment::AgreementReceived { holder, from })
}

/// A player's Trade Agreements that have not been given out, as options.
pub(crate) fn agreements_in_hand(state: &State, from: FactionId) -> Vec<(Choice, u8)> {
    let option = |card: u8| {
        let printed = printed_value(state, from, card).filter(|it| !it.is_empty());
        let worth = printed.map(|it| format!(" ({it})")).unwrap_or_default();
        (Choice::new(card, format!("Agreement {card}{worth}")), card)
    };
    (1..=AGREEMENTS_EACH).filter(|&card| given_out(state, from, card).is_none()).map(option).collect()
}

fn given_out(state: &State, from: FactionId, card: u8) -> Option<Agreement> {
    state.consult(Value::Agreements);
    state.agreements().iter().copied().find(|it| it.from == from && it.card == card)
}

fn presence(state: &State, faction: FactionId) -> BTreeSet<Sector> {
    posts(state, faction).collect()
}

/// The Sectors that hold a player's Ships, Control Nodes or Agents.
fn posts(state: &State, faction: FactionId) -> impl Iterator<Item = Sector> {
    let ships = state.groups_of(faction).filter(|(group, _)| !group.is_at_warp()).map(|(group, _)| group.at);
    let do_agents_trade = !dominion::has_infiltrators(state, faction);
    let held = state.systems().filter(move |system| {
        system.control == Some(faction) || (do_agents_trade && system.agents_of(faction) > 0)
    });
    ships.chain(held.map(|system| system.id.into()))
}

/// 13.1.1.
fn judge_contact(state: &State, by: FactionId, rival: FactionId) -> Judged {
    dominion::judge_border(state, by, rival)?;
    let (own, theirs) = (presence(state, by), presence(state, rival));
    let meeting = own.iter().find_map(|&at| {
        std::iter::once(at)
            .chain(state.adjacent(at))
            .find(|near| theirs.contains(near))
            .map(|near| [at, near])
    });
    let decisive = meeting.map_or_else(|| own.union(&theirs).copied().collect(), Vec::from);
    decisive.into_iter().for_each(|at| state.consult(Value::Sector(at)));
    let (name, other) = (state.side_name(by), state.side_name(rival));
    require!(
        meeting.is_some(),
        "13.1.1",
        "No Ship, Control Node or Agent of the {name} is with or Adjacent to one of the {other}."
    );
    require!(
        !state.is_official(RuleOption::TradeContact) || state.have_contact(by, rival),
        RuleOption::TradeContact,
        "The {name} and the {other} have not made First Contact."
    );
    Ok(())
}

fn judge_face_up(state: &State, agreement: Agreement) -> Judged {
    require!(
        !agreement.exhausted,
        "13.5",
        "The Trade Agreement that the {} hold is Exhausted until Maintenance.",
        state.side_name(agreement.holder)
    );
    Ok(())
}

/// What its holder charges for giving an Agreement back.
fn fee(state: &State, agreement: Agreement) -> Option<(Source, Resources)> {
    let times =
        |rule: &EconomyRule| if let EconomyRule::RevokingFee(times) = rule { Some(*times) } else { None };
    let (source, times) = rules_of(state, agreement.holder, times).pop()?;
    Some((source, agreement_value(state, agreement) * times))
}

fn fee_price(state: &State, taken_back: impl IntoIterator<Item = Agreement>) -> Price {
    let fees: Vec<(Source, Resources)> = taken_back.into_iter().filter_map(|it| fee(state, it)).collect();
    let rule = fees.first().map(|(source, _)| source.rule).unwrap_or_default();
    Price::resources(rule, fees.iter().map(|(_, fee)| *fee).sum())
}

fn hand_over_fee(cx: &mut Cx<'_>, agreement: Agreement) -> Flow {
    fee(cx, agreement).map_or(Ok(()), |(source, fee)| cx.gain(source.rule, source.owner, fee))
}

impl Trade {
    fn owner(&self, by: FactionId) -> FactionId {
        self.owner.unwrap_or(by)
    }

    /// The card that the Rival holds now, and the offered card if it is already out.
    fn displaced(&self, state: &State, by: FactionId) -> (Option<Agreement>, Option<Agreement>) {
        let owner = self.owner(by);
        (state.agreement(self.rival, owner).copied(), given_out(state, owner, self.agreement))
    }

    fn judge_passing_on(&self, state: &State, by: FactionId, owner: FactionId) -> Judged {
        let allowed = granted(state, owner, &EconomyRule::AgreementsPassOn).is_some() && self.rival != owner;
        require!(
            allowed,
            "13.1",
            "That Trade Agreement of the {} cannot be passed on.",
            state.side_name(owner)
        );
        let (theirs, offered) = self.displaced(state, by);
        let Some(offered) = offered.filter(|it| it.holder == by) else {
            return refuse("13.1", format!("The {} do not hold that Trade Agreement.", state.side_name(by)));
        };
        judge_face_up(state, offered)?;
        theirs.map_or_else(|| judge_contact(state, by, self.rival), |theirs| judge_face_up(state, theirs))
    }

    fn is_accepted(&self, cx: &mut Cx<'_>, by: FactionId) -> Flow<bool> {
        let text = format!("Accept {} from the {}?", self.offer_name(cx, by), cx.side_name(by));
        cx.confirm(Prompt::new(self.rival, Topic::AcceptAgreement, "13.1.1", text).with(by), true)
    }

    fn offer_name(&self, state: &State, by: FactionId) -> String {
        let offered =
            Agreement { from: self.owner(by), card: self.agreement, holder: self.rival, exhausted: false };
        let worth = state.peek(|state| agreement_value(state, offered));
        let whose = self.owner.map(|it| format!(" of the {}", state.side_name(it))).unwrap_or_default();
        format!("Trade Agreement {}{whose} (worth {worth})", self.agreement)
    }
}

impl Procedure for Trade {
    fn timing(&self, _: &State, _: FactionId) -> Timing {
        Timing::AnyTime
    }

    fn price(&self, state: &State, by: FactionId) -> Price {
        match self.displaced(state, by) {
            (Some(theirs), offered) if self.owner(by) == by => {
                fee_price(state, offered.into_iter().chain([theirs]))
            }
            _ => Price::default(),
        }
    }

    fn judge(&self, state: &State, by: FactionId) -> Judged {
        let other = state.side_name(self.rival);
        require!(
            self.rival != by && state.is_playing(self.rival),
            "13.1",
            "The {other} are not a Rival in this game."
        );
        require!(
            (1..=AGREEMENTS_EACH).contains(&self.agreement),
            "13",
            "Trade Agreements are numbered 1 to 3."
        );
        dominion::judge_partners(state, self.owner(by), self.rival)?;
        if self.owner(by) != by {
            return self.judge_passing_on(state, by, self.owner(by));
        }
        match self.displaced(state, by) {
            (None, None) => judge_contact(state, by, self.rival),
            (_, Some(out)) if out.holder == self.rival => {
                refuse("13.1.3", format!("The {other} already hold it."))
            }
            (None, Some(out)) => {
                refuse("13.1", format!("The {} hold that Trade Agreement.", state.side_name(out.holder)))
            }
            (Some(theirs), None) => judge_face_up(state, theirs),
            (Some(theirs), Some(out)) => {
                require!(
                    !state.is_official(RuleOption::TradeSwap),
                    RuleOption::TradeSwap,
                    "An exchange needs a card in hand, and the {} hold that one.",
                    state.side_name(out.holder)
                );
                judge_face_up(state, theirs).and(judge_face_up(state, out))
            }
        }
    }

    fn perform(&self, cx: &mut Cx<'_>, by: FactionId) -> Flow {
        let (owner, (theirs, offered)) = (self.owner(by), self.displaced(cx, by));
        if owner == self.rival || cx.player(self.rival).is_none() {
            return Ok(());
        }
        let is_exchange = theirs.is_some() && owner == by;
        if is_exchange {
            offered.into_iter().chain(theirs).try_for_each(|it| hand_over_fee(cx, it))?;
        } else if !self.is_accepted(cx, by)? {
            return Ok(());
        }
        let rule: Rule = if theirs.is_some() { "13.1.2" } else { "13.1.1" }.into();
        give_agreement(cx, rule, owner, self.agreement.clamp(1, AGREEMENTS_EACH), self.rival)?;
        match (theirs, offered) {
            (Some(theirs), Some(out)) if out.holder != self.rival => {
                give_agreement(cx, rule, owner, theirs.card, out.holder)
            }
            _ => Ok(()),
        }
    }

    fn label(&self, state: &State, by: FactionId) -> String {
        let (offer, other) = (self.offer_name(state, by), state.side_name(self.rival));
        match state.peek(|state| self.displaced(state, by)).0 {
            Some(_) => format!("Exchange what the {other} hold for {offer}"),
            None => format!("Give the {other} {offer}"),
        }
    }

    fn candidates(state: &State, by: FactionId) -> Vec<Self> {
        let passable = |it: &&Agreement| {
            it.holder == by && granted(state, it.from, &EconomyRule::AgreementsPassOn).is_some()
        };
        let held = state.agreements().iter().filter(passable).map(|it| (Some(it.from), it.card));
        let cards: Vec<(Option<FactionId>, u8)> =
            (1..=AGREEMENTS_EACH).map(|card| (None, card)).chain(held).collect();
        let offers =
            |rival: FactionId| cards.iter().map(move |&(owner, agreement)| Self { rival, agreement, owner });
        state.rivals(by).into_iter().flat_map(offers).filter(|it| it.owner != Some(it.rival)).collect()
    }

    fn shortlist(state: &State, by: FactionId) -> Vec<Self> {
        let near = state.with_adjacent(posts(state, by));
        let mut partners = state.rivals(by);
        partners.retain(|&rival| {
            state.agreements().iter().any(|it| it.holder == rival)
                || posts(state, rival).any(|at| near.contains(&at))
        });
        Self::candidates(state, by).into_iter().filter(|it| partners.contains(&it.rival)).collect()
    }
}

impl Procedure for Revoke {
    fn timing(&self, _: &State, _: FactionId) -> Timing {
        Timing::AnyTime
    }

    fn price(&self, state: &State, by: FactionId) -> Price {
        fee_price(state, state.agreement(self.rival, by).copied())
    }

    fn judge(&self, state: &State, by: FactionId) -> Judged {
        let (name, other) = (state.side_name(by), state.side_name(self.rival));
        require!(
            state.is_official(RuleOption::RevokeTiming) || Timing::OwnTurn.judge(state, by).is_ok(),
            "13.3",
            "The {name} can revoke Trade Agreements only on their own turn."
        );
        match state.agreement(self.rival, by) {
            Some(&agreement) => judge_face_up(state, agreement),
            None => refuse("13.3", format!("The {other} hold no Trade Agreement of the {name}.")),
        }
    }

    fn perform(&self, cx: &mut Cx<'_>, by: FactionId) -> Flow {
        let Some(&agreement) = cx.agreement(self.rival, by) else { return Ok(()) };
        hand_over_fee(cx, agreement)?;
        cx.record("13.3", Change::AgreementReturned { from: by, holder: self.rival })
    }

    fn label(&self, state: &State, _: FactionId) -> String {
        format!("Revoke the Trade Agreement that the {} hold", state.side_name(self.rival))
    }

    fn candidates(state: &State, by: FactionId) -> Vec<Self> {
        state.agreements().iter().filter(|it| it.from == by).map(|it| Self { rival: it.holder }).collect()
    }
}

/// An Ally that has yet to see its holder's Building Phase.
fn newcomer(holder: FactionId, card: CardId) -> Mark {
    Mark::new(holder, "new-ally").on_card(card)
}

pub(crate) fn counts_as_agreement(card: &Card) -> bool {
    card.economy.iter().any(|rule| matches!(rule, EconomyRule::TradeAgreement(_)))
}

/// Sets an Ally in front of the player who has passed its Diplomacy Test.
pub(crate) fn receive_ally(cx: &mut Cx<'_>, rule: Rule, holder: FactionId, card: CardId) -> Flow {
    cx.hold(rule, holder, card, Some(Holding::Ready))?;
    if card_rules(cx, card).contains(&EconomyRule::PassesLeftAfterBuilding) {
        cx.mark(rule, newcomer(holder, card), Until::RoundEnds)?;
    }
    if !cx.catalogue.card(card).is_some_and(counts_as_agreement) {
        return Ok(());
    }
    if let Some(source) = granted(cx, holder, &EconomyRule::AgreementsArriveExhausted) {
        cx.hold(source.rule, holder, card, Some(Holding::Exhausted))?;
    }
    fire(cx, &Moment::AgreementReceived { holder, from: holder })
}

/// Passes on the Allies that travel round the table, all at once.
pub(crate) fn pass_allies(cx: &mut Cx<'_>) -> Flow {
    let mut leaving: Vec<Source> = Vec::new();
    for holder in cx.playing() {
        let travels = |rule: &EconomyRule| match rule {
            EconomyRule::PassesLeft => Some(true),
            EconomyRule::PassesLeftAfterBuilding => Some(false),
            _ => None,
        };
        let is_due =
            |(source, always): &(Source, bool)| *always || cx.marked(newcomer(holder, source.card)) == 0;
        leaving.extend(rules_of(cx, holder, travels).into_iter().filter(is_due).map(|(source, _)| source));
    }
    leaving.into_iter().try_for_each(|source| pass_left(cx, source))
}

fn pass_left(cx: &mut Cx<'_>, source: Source) -> Flow {
    let Some(next) = cx.player_to_left(source.owner) else { return Ok(()) };
    cx.hold(source.rule, source.owner, source.card, None)?;
    exploration::court(cx, next, source.card)
}
