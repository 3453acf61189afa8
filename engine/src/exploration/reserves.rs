//! The Exploration cards that take or exchange Resources of a player's choice.

use super::scene::Scene;
use crate::procedure::{Cx, Flow};
use crate::{Choice, Resource, Resources, economy};

/// Keeps the list of exchanges short enough to choose from.
const MOST_EXCHANGED: u16 = 4;

pub(super) fn lose(cx: &mut Cx<'_>, scene: &Scene, count: u16) -> Flow {
    if count == 0 {
        return Ok(());
    }
    let held = cx.reserves(scene.by);
    let prompt = scene.prompt("lose-resource", "Lose which Resource?");
    let lost = economy::pick_resources(cx, &prompt, held, count)?;
    cx.spend(scene.rule, scene.by, lost)
}

pub(super) fn exchange(cx: &mut Cx<'_>, scene: &Scene, most: u16) -> Flow {
    let held = economy::purse(cx, scene.by);
    let option = |(given, taken): (Resources, Resources)| {
        let key = format!("{} for {}", given.letters(), taken.letters());
        (Choice::new(key, format!("{given} for {taken}")), (given, taken))
    };
    let options = Resource::ALL
        .into_iter()
        .flat_map(|kind| offers_for(kind, most.min(MOST_EXCHANGED)))
        .filter(|&(given, _)| held.covers(given))
        .map(option)
        .collect();
    let prompt = scene.prompt("exchange-resources", "Exchange Resources?");
    let Some((given, taken)) = cx.choose_or_decline(prompt, "Keep them", options)? else { return Ok(()) };
    economy::spend(cx, scene.rule, scene.by, given)?;
    cx.gain(scene.rule, scene.by, taken)
}

/// Each mix of up to `most` tokens of the other two kinds, with as many of `kind`.
fn offers_for(kind: Resource, most: u16) -> impl Iterator<Item = (Resources, Resources)> {
    let (one, other) = match kind {
        Resource::Production => (Resource::Research, Resource::Culture),
        Resource::Research => (Resource::Production, Resource::Culture),
        Resource::Culture => (Resource::Production, Resource::Research),
    };
    let mixes = (0..=most)
        .flat_map(move |first| (0..=most - first).map(move |it| one.times(first) + other.times(it)));
    mixes.filter(|given| !given.is_empty()).map(move |given| (given, kind.times(given.total())))
}
