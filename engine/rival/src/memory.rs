//! What anyone at the table would remember of the last few rounds.

use viewscreen_engine::{Action, Change, FactionId, Game, Order, Side, SystemId, Topic};

/// How long a grudge lasts, and how long an offer is left to stand: this round and so many before it.
pub(crate) const ROUNDS_REMEMBERED: u16 = 3;

#[derive(Clone, Debug, Default)]
pub(crate) struct Memory {
    /// Who attacked whom.
    attacks: Vec<(FactionId, FactionId)>,
    /// Who offered or revoked a Trade Agreement, with whom, and how many rounds ago.
    dealings: Vec<(FactionId, FactionId, u16)>,
    this_turn: Vec<Order>,
    /// Who explored from which System, and found no room for another.
    dead_ends: Vec<(FactionId, SystemId)>,
}

impl Memory {
    pub(crate) fn of(game: &Game) -> Self {
        let (mut memory, mut rounds_ago, mut is_this_turn) = (Self::default(), 0, true);
        // Read from the latest step back, an action's facts come before its order.
        let mut fighters: Vec<FactionId> = Vec::new();
        let mut has_found = false;
        for (entry, step) in game.steps_in_effect() {
            for fact in &step.facts {
                match fact.change {
                    Change::RoundBegan { .. } => (rounds_ago, is_this_turn) = (rounds_ago + 1, false),
                    Change::TurnEnded => is_this_turn = false,
                    Change::Rolled { roller: Side::Player(it), topic: Topic::HitRoll, .. }
                    | Change::Answered { who: Side::Player(it), topic: Topic::Surrender, .. } => {
                        fighters.push(it)
                    }
                    Change::ShipsRemoved { group, .. } => fighters.push(group.owner),
                    Change::SystemPlaced { .. } => has_found = true,
                    Change::LaneSet { lane, .. } => has_found |= lane.to.is_some(),
                    _ => {}
                }
            }
            if rounds_ago > ROUNDS_REMEMBERED {
                break;
            }
            let Some(order) = step.cause.order() else { continue };
            if !std::mem::take(&mut has_found) {
                memory.dead_ends.extend(explored_from(&order.action).map(|it| (order.by, it)));
            }
            let mut victims = std::mem::take(&mut fighters);
            match &order.action {
                Action::Battle(_) | Action::Invade(_) => {}
                Action::Hegemony(it) => {
                    victims.extend(game.state_before(entry).system(it.at).and_then(|it| it.control))
                }
                other => {
                    victims.clear();
                    memory.dealings.extend(partner_in(other).map(|it| (order.by, it, rounds_ago)));
                }
            }
            memory.attacks.extend(victims.into_iter().filter(|&it| it != order.by).map(|it| (order.by, it)));
            memory.this_turn.extend(is_this_turn.then(|| order.clone()));
        }
        memory
    }

    pub(crate) fn has_attacked(&self, attacker: FactionId, victim: FactionId) -> bool {
        self.attacks.contains(&(attacker, victim))
    }

    /// The rounds since one player last offered another a Trade Agreement, or revoked it.
    pub(crate) fn rounds_since_dealing(&self, by: FactionId, with: FactionId) -> Option<u16> {
        self.dealings.iter().find(|it| (it.0, it.1) == (by, with)).map(|it| it.2)
    }

    pub(crate) fn dead_ends(&self, by: FactionId) -> impl Iterator<Item = SystemId> {
        self.dead_ends.iter().filter(move |it| it.0 == by).map(|it| it.1)
    }

    pub(crate) fn this_turn(&self, by: FactionId) -> impl Iterator<Item = &Action> {
        self.this_turn.iter().filter(move |order| order.by == by).map(|order| &order.action)
    }
}

fn explored_from(action: &Action) -> Option<SystemId> {
    match action {
        Action::ExitWarp(it) => it.explore.and(it.to.system()),
        Action::Impulse(it) => it.explore.and(it.to.system()),
        _ => None,
    }
}

fn partner_in(action: &Action) -> Option<FactionId> {
    match action {
        Action::Trade(it) => Some(it.rival),
        Action::Revoke(it) => Some(it.rival),
        _ => None,
    }
}
