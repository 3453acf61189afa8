//! The ways of paying a price.

use super::claimed::{claimed_research, spend_as_research};
use super::lookup::resource_option;
use crate::procedure::{Choice, Cx, Flow, Judged, Price, Prompt, refuse, require};
use crate::state::{Counter, Source, State, rules_of};
use crate::vocabulary::{
    EconomyRule, FactionId, Resource, Resources, Rule, RuleOption, Topic, Tracked, words,
};

/// What a player can spend of one Resource, claimed Ships included.
pub(crate) fn spendable(state: &State, by: FactionId, kind: Resource) -> u16 {
    let claimed = if kind == Resource::Research { claimed_research(state, by) } else { 0 };
    state.counter(by, kind.into()).saturating_add(claimed)
}

/// All that a player can spend.
pub(crate) fn purse(state: &State, by: FactionId) -> Resources {
    Resource::ALL.into_iter().map(|kind| kind.times(spendable(state, by, kind))).sum()
}

/// The tokens that settle a cost while `kept` stays unspent. Wild Culture makes up only a shortfall.
fn settle(state: &State, by: FactionId, cost: Resources, kept: Resources) -> Option<Resources> {
    let free = |kind: Resource| spendable(state, by, kind).saturating_sub(kept[kind]);
    let short: Resources = cost.kinds().map(|kind| kind.times(cost[kind].saturating_sub(free(kind)))).sum();
    if short.is_empty() {
        return Some(cost);
    }
    if !state.is_official(RuleOption::WildCulture) || short.culture > 0 {
        return None;
    }
    let paid = cost - short + Resource::Culture.times(short.total());
    (paid.culture <= free(Resource::Culture)).then_some(paid)
}

/// The affordable ways that cards offer, those nearest to the printed cost first.
fn other_ways(state: &State, by: FactionId, price: &Price, kept: Resources) -> Vec<(Source, Resources)> {
    let Some(purchase) = price.purchase else { return Vec::new() };
    let substitutes = rules_of(state, by, |rule| match rule {
        EconomyRule::Substitute(it) if it.on.contains(&purchase) => Some(it),
        _ => None,
    });
    let mut ways: Vec<(Source, Resources)> = Vec::new();
    for (source, it) in substitutes {
        let most = price.resources[it.instead_of];
        for replaced in (1..=most).filter(|&count| count == most || !it.unmixed) {
            let cost = price.resources - it.instead_of.times(replaced) + it.pay.times(replaced) * it.rate;
            let paid = settle(state, by, cost, kept);
            ways.extend(paid.filter(|paid| ways.iter().all(|way| way.1 != *paid)).map(|paid| (source, paid)));
        }
    }
    ways
}

/// Whether the Resources can be paid in some way, with `kept` set aside.
pub(crate) fn can_pay(state: &State, by: FactionId, price: &Price, kept: Resources) -> bool {
    settle(state, by, price.resources, kept).is_some() || !other_ways(state, by, price, kept).is_empty()
}

/// What the app does not keep track of, the players see to themselves.
pub(crate) fn afford(state: &State, by: FactionId, price: &Price) -> Judged {
    if price.commands > 0 && state.config.tracks(Tracked::TurnOrder) {
        let ready = state.counter(by, Counter::Commands);
        require!(
            ready >= price.commands,
            "6.2.2",
            "That takes {}, and the {} have {ready} left.",
            words::count(price.commands, "Command"),
            state.side_name(by)
        );
    }
    if !state.config.tracks(Tracked::Resources) || can_pay(state, by, price, Resources::NONE) {
        return Ok(());
    }
    let held: Vec<String> =
        price.resources.kinds().map(|kind| format!("{} {kind}", spendable(state, by, kind))).collect();
    let (cost, name) = (price.resources, state.side_name(by));
    refuse(price.rule, format!("That costs {cost}, and the {name} have {}.", words::list(&held)))
}

pub(crate) fn pay(cx: &mut Cx<'_>, by: FactionId, price: &Price) -> Flow {
    if price.deferred { Ok(()) } else { pay_now(cx, by, price) }
}

pub(crate) fn pay_now(cx: &mut Cx<'_>, by: FactionId, price: &Price) -> Flow {
    cx.exhaust_commands(price.rule, by, price.commands)?;
    let (rule, tokens) = choose_way(cx, by, price)?;
    spend(cx, rule, by, tokens)
}

/// Spends from a player's [`purse`]: claimed Ships go before Research tokens.
pub(crate) fn spend(cx: &mut Cx<'_>, rule: Rule, by: FactionId, tokens: Resources) -> Flow {
    let claimed = cx.peek(|state| claimed_research(state, by)).min(tokens.research);
    cx.spend(rule, by, tokens - Resource::Research.times(claimed))?;
    spend_as_research(cx, by, claimed)
}

/// Up to `count` tokens of a player's choice among those `held`, one at a time.
pub(crate) fn pick_resources(
    cx: &mut Cx<'_>,
    prompt: &Prompt,
    held: Resources,
    count: u16,
) -> Flow<Resources> {
    if held.total() <= count {
        return Ok(held);
    }
    let mut picked = Resources::NONE;
    for _ in 0..count {
        let options = (held - picked).kinds().map(|kind| resource_option(kind, kind.to_string())).collect();
        picked += cx.choose(prompt.clone(), options)?.map_or(Resources::NONE, |kind| kind.times(1));
    }
    Ok(picked)
}

fn choose_way(cx: &mut Cx<'_>, by: FactionId, price: &Price) -> Flow<(Rule, Resources)> {
    let plain = cx.peek(|state| settle(state, by, price.resources, Resources::NONE));
    let others = cx.peek(|state| other_ways(state, by, price, Resources::NONE));
    let printed = (price.rule, plain.unwrap_or(price.resources));
    let Some(&(source, _)) = others.first() else { return Ok(printed) };
    let offer =
        source.prompt(Topic::Substitute, format!("Use {} to pay the {}?", source.rule, price.resources));
    if plain.is_some() && !cx.confirm(offer, false)? {
        return Ok(printed);
    }
    let option = |(source, paid): (Source, Resources)| {
        (Choice::new(paid.letters(), paid.to_string()), (source.rule, paid))
    };
    let prompt =
        Prompt::new(by, Topic::Payment, source.rule, format!("Pay what in place of {}?", price.resources));
    Ok(cx.choose(prompt, others.into_iter().map(option).collect())?.unwrap_or(printed))
}
