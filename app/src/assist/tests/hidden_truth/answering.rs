//! Players who answer a check from the table, and count the presses that its screen takes.

use std::collections::BTreeSet;

use viewscreen_engine::*;

use crate::assist::{Check, Contents, Keeper};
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
        // The players have done as they were told with the pieces of anyone Assimilated (15.4.3.1).
        for lost in self.table.playing().filter(|&it| now.playing().all(|other| other != it)) {
            real.remove_ships(|group| group.owner == lost);
            real.system.iter_mut().for_each(|system| {
                system.agents.remove(&lost);
                if system.control.take_if(|it| *it == lost).is_some() {
                    system.civilisation = system.nodes.total().min(4) as u8;
                }
            });
        }
        real
    }

    /// The corrections to those of these cards that the turn, or an earlier check, has left alone.
    fn cards(&self, now: &State, player: FactionId, cards: impl Iterator<Item = CardId>) -> Vec<Change> {
        let is_wrong = |&card: &CardId| {
            let [real, before, recorded] =
                [&self.table, &self.record, now].map(|it| it.holding(player, card));
            let is_settled = now.is_known(Value::BorgTech) && now.borg_turn_tech().any(|it| it.id == card);
            recorded == before && recorded != real && !is_settled
        };
        let correct = |card| Change::CardHeld { player, card, holding: self.table.holding(player, card) };
        cards.filter(is_wrong).map(correct).collect()
    }

    fn console(&self, now: &State, value: Value) -> Vec<Change> {
        match value {
            Value::Counter(player, counter) => {
                let [real, recorded] =
                    [&self.table, &self.record].map(|it| i32::from(it.counter(player, counter)));
                vec![Change::Counted { player, counter, by: real - recorded }]
            }
            Value::Cards(player) => {
                let held = [&self.table, &self.record].into_iter().flat_map(|it| it.holdings(player));
                self.cards(now, player, held.map(|(card, _)| card.id))
            }
            Value::BorgTech => now
                .playing()
                .flat_map(|it| self.cards(now, it, now.borg_turn_tech().map(|card| card.id)))
                .collect(),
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

/// Answers one screen of a check. Gives the presses that put it right, before the one that accepts it.
pub(super) fn check(
    game: &mut Game,
    keeper: &mut Keeper,
    values: &[Value],
    truth: &Truth,
    sight: &Sight,
) -> usize {
    let state = game.state();
    let Check { sectors, consoles } =
        Check::of(game, values, None, |at| keeper.suggest(state, at, Some(sight)));
    let real: Vec<Contents> = sectors.iter().map(|guess| truth.contents(state, guess.at)).collect();
    let opening = usize::from(sectors.len() > 1);
    let mut presses = 0;
    for (guess, real) in sectors.iter().zip(&real) {
        let recorded = Contents::of(state, real.at);
        let reverted = 1 + in_editor(&recorded, real);
        let edited = opening + in_editor(guess, real).min(reverted);
        presses += on_card(guess, real, &recorded).map_or(edited, |it| it.min(edited));
    }
    let mut changes = Vec::new();
    for &value in &consoles {
        let corrections = truth.console(state, value);
        // Outside a battle only Borg Tech bears on the Borg. Among a player's cards, each takes three presses.
        let is_new_tech = |change: &&Change| {
            matches!(**change, Change::CardHeld { card, holding: Some(_), .. }
                if state.holder(card).is_none() && state.catalogue().card(card).unwrap().kind == CardKind::BorgTech)
        };
        presses += match value {
            Value::BorgTech => corrections.len(),
            _ => 3 * corrections.iter().filter(is_new_tech).count(),
        };
        changes.extend(corrections);
    }
    changes.extend(Check::confirmation(state, &real, &consoles));
    keeper.offer(state, &real, Some(sight));
    game.correct(changes, "", &mut Silent).unwrap();
    presses
}

/// Ships at Warp are in no Sector, and no Cube heeds them.
fn groups(from: &Contents, to: &Contents) -> BTreeSet<Group> {
    from.groups().chain(to.groups()).map(|(group, _)| group).filter(|it| !it.is_at_warp()).collect()
}

fn has_starbase(contents: &Contents) -> bool {
    contents.system.as_ref().is_some_and(|it| it.starbase.is_some())
}

/// The presses on the card's own counters and Starbase switch, if those are enough.
fn on_card(from: &Contents, to: &Contents, recorded: &Contents) -> Option<usize> {
    let has_new_group = !groups(from, to).is_subset(&from.likely_groups(recorded));
    let steps = groups(from, to).into_iter().map(|it| usize::from(from.count(it).abs_diff(to.count(it))));
    let starbase = usize::from(has_starbase(from) != has_starbase(to));
    (!has_new_group && structure_presses(from, to) == 0).then(|| steps.sum::<usize>() + starbase)
}

fn in_editor(from: &Contents, to: &Contents) -> usize {
    let ships = groups(from, to).into_iter().map(|group| match (from.count(group), to.count(group)) {
        (old, new) if old == new => 0,
        (0, new) => 1 + usize::from(new > 1) + usize::from(group.fleet.is_some()),
        _ => 1,
    });
    ships.sum::<usize>() + structure_presses(from, to) + usize::from(has_starbase(from) != has_starbase(to))
}

fn structure_presses(from: &Contents, to: &Contents) -> usize {
    from.system.as_ref().zip(to.system.as_ref()).map_or(0, |(from, to)| {
        let nodes = Resource::ALL.into_iter().filter(|&kind| from.nodes[kind] != to.nodes[kind]).count();
        let tokens = Resource::ALL.into_iter().filter(|&kind| from.tokens[kind] != to.tokens[kind]).count();
        let civilisation = to.control.is_none() && from.civilisation != to.civilisation;
        let rare = [from.card != to.card, from.agents != to.agents, from.unexplored != to.unexplored];
        // These are behind a fold, which takes a press of its own.
        let folded = tokens + rare.into_iter().filter(|&differs| differs).count();
        nodes + usize::from(from.control != to.control) + usize::from(civilisation) + folded + folded.min(1)
    })
}
