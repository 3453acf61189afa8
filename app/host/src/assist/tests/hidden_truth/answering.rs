//! Players who answer from the table, and count the presses that each screen takes.

use std::collections::BTreeSet;

use viewscreen_engine::*;

use crate::assist::{Census, Check, Contents, Item, Keeper};
use crate::watch::Sight;

pub(super) struct Truth {
    /// The table, on which the players do at once whatever the app says.
    table: Game,
    /// The table and the record as the Borg turn began, for the consoles.
    consoles: State,
    record: State,
    entries_read: usize,
}

impl Truth {
    pub(super) fn new(table: &Game, assist: &Game) -> Self {
        let (consoles, record) = (table.state().clone(), assist.state().clone());
        Self { table: table.clone(), consoles, record, entries_read: assist.entries().len() }
    }

    fn follow(&mut self, assist: &Game) {
        use Change::*;
        let entries = &assist.entries()[std::mem::replace(&mut self.entries_read, assist.entries().len())..];
        let steps =
            entries.iter().filter_map(|it| if let Entry::Step(step) = it { Some(step) } else { None });
        for change in steps.flat_map(|step| &step.facts).filter(|it| !it.interjected).map(|it| &it.change) {
            let is_of_map = matches!(
                change,
                SystemPlaced { .. } | SystemSet { .. } | LaneSet { .. } | LaneRemoved { .. }
            );
            let is_of_ships = matches!(change, ShipsPlaced { .. } | ShipsMoved { .. } | ShipsRemoved { .. });
            if is_of_map
                || is_of_ships
                || matches!(change, CubePlaced { .. } | CubeMoved { .. } | CubeRemoved { .. })
            {
                // A change that fits only a wrong record is found out by the moves that follow.
                _ = self.table.correct(vec![change.clone()], "", &mut Silent);
            }
        }
    }

    fn contents(&self, now: &State, at: Sector) -> Contents {
        let mut real = Contents::of(self.table.state(), at);
        // The players have done as they were told with the pieces of anyone Assimilated (15.4.3.1).
        for lost in self.consoles.playing().filter(|&it| now.playing().all(|other| other != it)) {
            real.remove_ships(|group| group.owner == lost);
            let before = Contents::of(&self.consoles, at);
            real.system.iter_mut().for_each(|system| {
                system.agents.remove(&lost);
                if before.control() == Some(lost) && system.spire.is_none() {
                    (system.control, system.civilisation) = (None, system.nodes.total().min(4) as u8);
                }
            });
        }
        real
    }

    /// The card as it should be. What it leaves out stays as it was guessed.
    fn answer(&self, now: &State, guess: &Contents, left_out: &[Value]) -> Contents {
        let (at, mut real) = (guess.at, self.contents(now, guess.at));
        let fleets = |contents: &Contents, owner| {
            let is_fleet =
                move |group: &Group| group.owner == owner && group.fleet.is_some() && !group.is_at_warp();
            contents.groups().filter(|(group, _)| is_fleet(group)).collect::<Vec<_>>()
        };
        for owner in now.playing().filter(|_| left_out.contains(&Value::Ships(at))) {
            let (true_ones, guessed) = (fleets(&real, owner), fleets(guess, owner));
            if true_ones.len() <= guessed.len() {
                true_ones.iter().for_each(|&(group, _)| real.set_count(group, 0));
                guessed.iter().take(true_ones.len()).for_each(|&(group, size)| real.set_count(group, size));
            }
        }
        if left_out.contains(&Value::Tokens(at)) {
            real.remove_ships(Group::is_at_warp);
            guess
                .groups()
                .filter(|it| it.0.is_at_warp())
                .for_each(|(group, count)| real.set_count(group, count));
            if let Some((real, guessed)) = real.system.as_mut().zip(guess.system.clone()) {
                let mut system = guessed;
                (system.control, system.nodes, system.starbase) = (real.control, real.nodes, real.starbase);
                system.spire = real.spire.map(|spire| system.spire.unwrap_or(spire));
                *real = system;
            }
        }
        real
    }

    /// The Sectors whose captions on the Borg's picture are wrong: any Cube or Spire, and whatever has no **?**.
    pub(super) fn miscaptioned(&self, state: &State) -> Vec<Sector> {
        let is_wrong = |&at: &Sector| {
            let [real, shown] = [self.contents(state, at), Contents::of(state, at)].map(|it| Census::of(&it));
            let differs = |item| real.count(item) != shown.count(item);
            (differs(Item::Cube) || differs(Item::Spire))
                || (state.is_known(Value::Sector(at)) && real.outline() != shown.outline())
                || (state.is_sure_of(Value::Structures(at)) && differs(Item::Starbase))
        };
        state.sectors().filter(is_wrong).collect()
    }

    /// The corrections to those of these cards that the turn, or an earlier check, has left alone.
    fn cards(&self, now: &State, player: FactionId, cards: impl Iterator<Item = CardId>) -> Vec<Change> {
        let is_wrong = |&card: &CardId| {
            let [real, before, recorded] =
                [&self.consoles, &self.record, now].map(|it| it.holding(player, card));
            let is_settled = now.is_known(Value::BorgTech) && now.borg_turn_tech().any(|it| it.id == card);
            recorded == before && recorded != real && !is_settled
        };
        let correct = |card| Change::CardHeld { player, card, holding: self.consoles.holding(player, card) };
        cards.filter(is_wrong).map(correct).collect()
    }

    fn console(&self, now: &State, value: Value) -> Vec<Change> {
        match value {
            Value::Counter(player, counter) => {
                let [real, recorded] =
                    [&self.consoles, &self.record].map(|it| i32::from(it.counter(player, counter)));
                Vec::from_iter((real != recorded).then_some(Change::Counted {
                    player,
                    counter,
                    by: real - recorded,
                }))
            }
            Value::Cards(player) => {
                let held = [&self.consoles, &self.record].into_iter().flat_map(|it| it.holdings(player));
                self.cards(now, player, BTreeSet::from_iter(held.map(|(card, _)| card.id)).into_iter())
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
                old.chain(self.consoles.agreements().iter().copied().map(Change::AgreementHeld)).collect()
            }
        }
    }
}

/// What one screen takes, before the key that accepts it.
#[derive(Debug, Default)]
pub(super) struct Presses {
    pub(super) cards: usize,
    pub(super) on_sectors: usize,
    pub(super) on_borg_tech: usize,
    /// Weapons, Advancements and the like, which only a battle needs, and only if they are untracked.
    pub(super) on_consoles: usize,
}

/// Answers one screen. With `begins_open` a Sector that is alone has its editor open already.
pub(super) fn answer(
    game: &mut Game,
    keeper: &mut Keeper,
    mut check: Check,
    begins_open: bool,
    truth: &mut Truth,
    sight: &Sight,
) -> Presses {
    truth.follow(game);
    let (state, mut changes) = (game.state(), Vec::new());
    let mut presses = Presses { cards: check.sectors.len(), ..Presses::default() };
    let opening = usize::from(!begins_open || check.sectors.len() > 1);
    for guess in &mut check.sectors {
        let (real, recorded) = (truth.answer(state, guess, &check.left_out), Contents::of(state, guess.at));
        let edited = opening + in_editor(guess, &real).min(1 + in_editor(&recorded, &real));
        presses.on_sectors += on_card(guess, &real, &recorded).map_or(edited, |it| it.min(edited));
        *guess = real;
    }
    for &value in &check.consoles {
        let corrections = truth.console(state, value);
        for change in &corrections {
            // Outside a battle only Borg Tech bears on the Borg. Among a player's cards, each takes three presses.
            let is_new_tech = matches!(*change, Change::CardHeld { card, holding: Some(_), .. }
                if state.holder(card).is_none() && state.catalogue().card(card).unwrap().kind == CardKind::BorgTech);
            match *change {
                _ if value == Value::BorgTech => presses.on_borg_tech += 1,
                _ if is_new_tech => presses.on_borg_tech += 3,
                Change::Counted { by, .. } => presses.on_consoles += by.unsigned_abs() as usize,
                _ => presses.on_consoles += 3,
            }
        }
        changes.extend(corrections);
    }
    changes.extend(check.confirmation(state));
    keeper.offer(state, &check.sectors, Some(sight));
    if !changes.is_empty() {
        game.correct(changes, "", &mut Silent).unwrap();
    }
    presses
}

/// Ships at Warp are in no Sector, and no Cube heeds them.
fn groups(from: &Contents, to: &Contents) -> BTreeSet<Group> {
    from.groups().chain(to.groups()).map(|(group, _)| group).filter(|it| !it.is_at_warp()).collect()
}

fn has_starbase(contents: &Contents) -> bool {
    contents.system.as_ref().is_some_and(|it| it.starbase.is_some())
}

/// Each of a player's Fleets on the card takes a press for its card and one for its size, or one to take it off.
fn on_fleets(from: &Contents, to: &Contents) -> Option<usize> {
    let only_in = |one: &Contents, other: &Contents| {
        let fleets = one.groups().filter(|(group, _)| group.fleet.is_some() && !group.is_at_warp());
        fleets.filter(|&(group, _)| other.count(group) == 0).collect::<Vec<_>>()
    };
    let (mut wrong, mut presses) = (only_in(from, to), 0);
    for (group, size) in only_in(to, from) {
        let (_, old_size) = wrong.remove(wrong.iter().position(|(old, _)| old.owner == group.owner)?);
        presses += 1 + usize::from(old_size != size);
    }
    let is_resized = |&it: &Group| {
        it.fleet.is_some() && from.count(it) * to.count(it) > 0 && from.count(it) != to.count(it)
    };
    Some(presses + wrong.len() + groups(from, to).into_iter().filter(is_resized).count())
}

/// The presses on the card's own counters and switches, if those are enough.
fn on_card(from: &Contents, to: &Contents, recorded: &Contents) -> Option<usize> {
    let loose: BTreeSet<_> = groups(from, to).into_iter().filter(|group| group.fleet.is_none()).collect();
    let steps: usize = loose.iter().map(|&it| usize::from(from.count(it).abs_diff(to.count(it)))).sum();
    let (mut trimmed, mut nodes_off) = (from.clone(), 0);
    if let Some((system, real)) = trimmed.system.as_mut().zip(to.system.as_ref()) {
        let extra = system.nodes - real.nodes;
        (system.nodes, nodes_off) = (system.nodes - extra, usize::from(extra.total()));
    }
    let switches =
        usize::from(has_starbase(from) != has_starbase(to)) + usize::from(from.has_cube != to.has_cube);
    let has_cube_switch = from.has_cube || recorded.has_cube || !to.has_cube;
    trimmed.has_cube = to.has_cube;
    let is_enough =
        loose.is_subset(&from.likely_groups(recorded)) && has_cube_switch && in_structures(&trimmed, to) == 0;
    Some(steps + nodes_off + switches + on_fleets(from, to)?).filter(|_| is_enough)
}

fn in_editor(from: &Contents, to: &Contents) -> usize {
    let ships = |is_fleet: bool| -> usize {
        let presses = |group: Group| match (from.count(group), to.count(group)) {
            (old, new) if old == new => 0,
            (0, new) => 1 + usize::from(new > 1) + usize::from(is_fleet),
            _ => 1,
        };
        groups(from, to).into_iter().filter(|group| group.fleet.is_some() == is_fleet).map(presses).sum()
    };
    let fleets = on_fleets(from, to).unwrap_or_else(|| ships(true));
    ships(false) + fleets + in_structures(from, to) + usize::from(has_starbase(from) != has_starbase(to))
}

/// The editor's presses for all but Ships and a Starbase.
fn in_structures(from: &Contents, to: &Contents) -> usize {
    let (mut open, mut folded) = (0, usize::from(from.has_cube != to.has_cube));
    if let Some((from, to)) = from.system.as_ref().zip(to.system.as_ref()) {
        let nodes = Resource::ALL.into_iter().filter(|&kind| from.nodes[kind] != to.nodes[kind]).count();
        let tokens = Resource::ALL.into_iter().filter(|&kind| from.tokens[kind] != to.tokens[kind]).count();
        let civilisation = to.control.is_none() && from.civilisation != to.civilisation;
        let [old, new] = [from, to].map(|it| it.spire.unwrap_or_default());
        let spire =
            [from.spire.is_some() != to.spire.is_some(), old.nodes != new.nodes, old.cube != new.cube];
        let rare = [from.card != to.card, from.agents != to.agents, from.unexplored != to.unexplored];
        folded += tokens + rare.into_iter().chain(spire).filter(|&differs| differs).count();
        open = nodes + usize::from(from.control != to.control) + usize::from(civilisation);
    }
    // The fold takes a press of its own.
    open + folded + folded.min(1)
}
