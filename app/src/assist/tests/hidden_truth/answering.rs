//! Players who answer a check from the table, and count the presses that the check screen takes.

use std::collections::BTreeSet;

use viewscreen_engine::*;

use crate::assist::{Contents, Keeper, MOST_IN_QUEUE, confirmation, sectors_to_check};
use crate::table::Sight;

/// The table and the record as the Borg turn began. What the turn has done since, it has done to both.
pub(super) struct Truth {
    pub(super) table: State,
    pub(super) record: State,
}

impl Truth {
    fn contents(&self, now: &State, at: Sector) -> Contents {
        let (mut real, before, mut recorded) =
            (Contents::of(&self.table, at), Contents::of(&self.record, at), Contents::of(now, at));
        for (group, count) in recorded.groups().filter(|&(group, count)| count > before.count(group)) {
            real.set_count(group, real.count(group) + count - before.count(group));
        }
        real.has_cube = recorded.has_cube;
        if let Some((real, recorded)) = real.system.as_mut().zip(recorded.system.take()) {
            real.spire = recorded.spire;
        }
        real
    }

    fn console(&self, now: &State, value: Value) -> Vec<Change> {
        let held = |state: &State, player| {
            state.holdings(player).map(|(card, how)| (card.id, how)).collect::<Vec<_>>()
        };
        match value {
            Value::Counter(player, counter) => {
                let [real, recorded] =
                    [&self.table, &self.record].map(|it| i32::from(it.counter(player, counter)));
                vec![Change::Counted { player, counter, by: real - recorded }]
            }
            Value::Cards(player) => {
                let hold = |card, holding| Change::CardHeld { player, card, holding };
                let old = held(&self.record, player).into_iter().map(|(card, _)| hold(card, None));
                old.chain(held(&self.table, player).into_iter().map(|(card, how)| hold(card, Some(how))))
                    .collect()
            }
            _ => {
                let old = now
                    .agreements()
                    .iter()
                    .map(|it| Change::AgreementReturned { from: it.from, holder: it.holder });
                old.chain(self.table.agreements().iter().copied().map(Change::AgreementHeld)).collect()
            }
        }
    }
}

/// Answers one screen of a check, and gives its inputs.
pub(super) fn check(
    game: &mut Game,
    keeper: &mut Keeper,
    values: &[Value],
    truth: &Truth,
    sight: &Sight,
) -> usize {
    let state = game.state();
    let (changes, edits) = if let Value::Sector(_) = values[0] {
        let sectors = sectors_to_check(game, values).into_iter();
        let real: Vec<Contents> = sectors.take(MOST_IN_QUEUE).map(|at| truth.contents(state, at)).collect();
        let edits = |(index, real): (usize, &Contents)| {
            let guess = keeper.suggest(state, real.at, Some(sight)).contents;
            let edits = presses(&guess, real).min(1 + presses(&Contents::of(state, real.at), real));
            // Any but the first has to be opened before it is changed.
            edits + usize::from(edits > 0 && index > 0)
        };
        let edits = real.iter().enumerate().map(edits).sum();
        keeper.offer(state, &real, Some(sight));
        (confirmation(state, &real), edits)
    } else {
        let values: Vec<Value> =
            values.iter().copied().filter(|it| !matches!(it, Value::Sector(_))).collect();
        let changes: Vec<Change> = values.iter().flat_map(|&value| truth.console(state, value)).collect();
        // Outside a battle only Borg Tech bears on the Borg. Each takes a click, its letters and Enter.
        let is_new_tech = |change: &&Change| {
            matches!(**change, Change::CardHeld { card, holding: Some(_), .. }
                if state.holder(card).is_none() && state.catalogue().card(card).unwrap().kind == CardKind::BorgTech)
        };
        let edits = 3 * changes.iter().filter(is_new_tech).count();
        ([changes, vec![Change::Confirmed(values)]].concat(), edits)
    };
    game.correct(changes, "", &mut Silent).unwrap();
    1 + edits
}

fn presses(from: &Contents, to: &Contents) -> usize {
    let groups: BTreeSet<Group> = from.groups().chain(to.groups()).map(|(group, _)| group).collect();
    let ships = groups.into_iter().map(|group| match (from.count(group), to.count(group)) {
        (old, new) if old == new => 0,
        // Ships at Warp are in no Sector, and no Cube heeds them.
        _ if group.is_at_warp() => 0,
        (0, new) => 1 + usize::from(new > 1) + usize::from(group.fleet.is_some()),
        _ => 1,
    });
    let structures = from.system.as_ref().zip(to.system.as_ref()).map_or(0, |(from, to)| {
        let nodes = Resource::ALL.into_iter().filter(|&kind| from.nodes[kind] != to.nodes[kind]).count();
        let rare = [
            from.civilisation != to.civilisation,
            from.tokens != to.tokens,
            from.card != to.card,
            from.agents != to.agents,
            from.unexplored != to.unexplored,
        ];
        let rare = rare.into_iter().filter(|&differs| differs).count();
        let starbase = from.starbase.is_some() != to.starbase.is_some();
        nodes + usize::from(from.control != to.control) + usize::from(starbase) + rare + rare.min(1)
    });
    ships.sum::<usize>() + structures
}
