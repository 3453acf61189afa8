//! Fighting a Combat, round by round, until it is decided (9.1 to 9.4, 10.1 to 10.4).

use super::casualties::Hits;
use super::force::{Fall, Force};
use super::model::{Combat, Role};
use super::view::{Fight, RolledDie};
use super::volley::{FiringOrder, Wave};
use crate::chapters::borg;
use crate::procedure::{Cx, Flow, Pause, Prompt};
use crate::state::State;
use crate::vocabulary::{Does, Feat, Rule, RuleOption, Side, Topic, words};

/// Far beyond any run of luck. It stops dice that are entered as misses for ever.
const MOST_ROUNDS: u16 = 600;

/// A Combat being fought, and what has happened in it.
pub(super) struct Fighting {
    pub(super) combat: Combat,
    checkpoint: Combat,
    /// The forces that it began with.
    pub(super) began: [Force; 2],
    /// Each player's Ships destroyed, round by round.
    pub(super) destroyed: Vec<(u16, Side, u16)>,
    /// Who had pieces in the latest round.
    pub(super) last_in: Vec<Side>,
    pub(super) rolls: Vec<(Side, RolledDie)>,
    pub(super) is_cube_destroyed: bool,
    /// Whether a card made the last Hits destroy Nodes.
    pub(super) was_razed_by_card: bool,
    is_watched: bool,
    /// How it looked when it last changed.
    shown: Option<Fight>,
}

impl Fighting {
    pub(super) fn new(combat: Combat) -> Self {
        Self {
            checkpoint: combat.clone(),
            began: combat.forces.clone(),
            destroyed: Vec::new(),
            last_in: Vec::new(),
            rolls: Vec::new(),
            is_cube_destroyed: false,
            was_razed_by_card: false,
            is_watched: true,
            shown: None,
            combat,
        }
    }

    /// One that nobody looks at, for sampling.
    pub(super) fn unwatched(combat: Combat) -> Self {
        Self { is_watched: false, ..Self::new(combat) }
    }

    /// Fights every round. What follows from the result is the caller's.
    pub(super) fn fight(&mut self, cx: &mut Cx<'_>) -> Flow {
        self.showing(cx, Self::fight_rounds)
    }

    /// Runs a part of the Combat, whose questions go out with the [`Fight`] as it was last shown.
    pub(super) fn showing<T>(
        &mut self,
        cx: &mut Cx<'_>,
        part: fn(&mut Self, &mut Cx<'_>) -> Flow<T>,
    ) -> Flow<T> {
        match (part(self, cx), self.shown.take()) {
            (Err(Pause::Asking(question, None)), Some(fight)) => {
                Err(Pause::Asking(question, Some(Box::new(fight))))
            }
            (flow, _) => flow,
        }
    }

    fn fight_rounds(&mut self, cx: &mut Cx<'_>) -> Flow {
        while self.combat.round <= MOST_ROUNDS {
            self.combat.refresh(cx);
            self.checkpoint = self.combat.clone();
            if !self.combat.is_over() {
                self.open_round(cx)?;
            }
            if self.combat.is_over() {
                return Ok(());
            }
            if self.combat.is_deadlocked() && !self.has_trump(cx) {
                return self.end_deadlock(cx);
            }
            self.checkpoint = self.combat.clone();
            self.fight_round(cx)?;
            self.close_round(cx)?;
        }
        cx.note("9.4", format!("After {MOST_ROUNDS} Combat Rounds the Combat ends with no winner."))
    }

    pub(super) fn show(&mut self, state: &State) {
        self.shown = self.is_watched.then(|| Fight::of(state, &self.combat, &self.checkpoint, &self.rolls));
    }

    /// Everything between one round's Casualties and the next round's dice.
    fn open_round(&mut self, cx: &mut Cx<'_>) -> Flow {
        self.show(cx);
        if self.combat.round > 1 && self.combat.initiator() == Side::Borg {
            borg::offer_interruption(cx)?;
        }
        self.offer_lasting_cards(cx)?;
        self.checkpoint = self.combat.clone();
        self.show(cx);
        if self.combat.round > 1 {
            self.retreats(cx)?;
        }
        if !self.combat.is_over() {
            self.offer_surrender(cx, "before the dice are rolled")?;
        }
        if !self.combat.is_over() {
            self.offer_round_cards(cx)?;
        }
        Ok(())
    }

    fn fight_round(&mut self, cx: &mut Cx<'_>) -> Flow {
        self.last_in = self.combat.forces.iter().flat_map(Force::owners).collect();
        let order = self.combat.firing_order();
        self.was_razed_by_card = order.razes.is_some();
        if let Some(&(unit, rule)) = order.first.first() {
            cx.note(rule, format!("The {} have First Strike.", cx.side_name(unit.owner)))?;
        } else if order.is_cube_slow {
            cx.note("9.8.1", "The Cube takes its damage before it fires in the first round.")?;
        }
        for &wave in &order.waves {
            if !self.combat.is_over() {
                self.fight_wave(cx, &order, wave)?;
            }
        }
        Ok(())
    }

    fn fight_wave(&mut self, cx: &mut Cx<'_>, order: &FiringOrder, wave: Wave) -> Flow {
        let mut hits: [Vec<Hits>; 2] = Default::default();
        let mut sixes: [u16; 2] = [0; 2];
        for role in Role::BOTH {
            (hits[role], sixes[role]) = self.fire(cx, role, &|unit| order.wave_of(unit) == wave)?;
        }
        for role in Role::BOTH {
            self.offer_to_ignore_hits(cx, role.enemy(), &mut hits[role])?;
        }
        if self.would_lose_nodes(&hits[Role::Attack], order) && !cx.is_official(RuleOption::InvasionSurrender)
        {
            self.offer_surrender(cx, "before these Hits destroy Nodes")?;
        }
        if !self.combat.is_over() {
            self.take_casualties(cx, &hits, order, wave)?;
            self.offer_ramming(cx)?;
            Role::BOTH.into_iter().try_for_each(|role| self.regenerate(cx, role, sixes[role]))?;
        }
        Ok(())
    }

    fn regenerate(&mut self, cx: &mut Cx<'_>, role: Role, sixes: u16) -> Flow {
        let force = &mut self.combat.forces[role];
        let before = force.cube_dice();
        force.regenerate(sixes);
        match force.cube_dice() {
            now if now > before => cx.note(
                "9.8.3.5",
                format!("The Cube Regenerates {}, and has {now}.", words::dice(now - before)),
            ),
            _ => Ok(()),
        }
    }

    fn close_round(&mut self, cx: &mut Cx<'_>) -> Flow {
        for role in Role::BOTH {
            let round = self.combat.round;
            let is_kill = |it: &(u16, Side, u16)| it.0 == round && self.combat.role_of(it.1) != role;
            if self.destroyed.iter().any(is_kill) {
                for &owner in self.combat.members[role].iter().filter(|it| self.last_in.contains(it)) {
                    self.reward(cx, owner, &|_, feat| u16::from(feat == Feat::RoundWithKill))?;
                }
            }
        }
        let shields = self.combat.borg_shields;
        self.combat.advance();
        if self.combat.borg_shields > shields { self.record_adaptation(cx) } else { Ok(()) }
    }

    fn would_lose_nodes(&self, hits: &[Hits], order: &FiringOrder) -> bool {
        self.combat.is_invasion && {
            let after = self.combat.struck_by_default(Role::Defence, hits, order.razes.is_some());
            after.pieces() < self.combat.forces[Role::Defence].pieces()
        }
    }

    /// 10.3.1. Nobody Surrenders to the Borg, or to a raid that cannot take the planet.
    fn offer_surrender(&mut self, cx: &mut Cx<'_>, when: &str) -> Flow {
        let combat = &self.combat;
        let is_open = combat.is_invasion && !combat.is_raid && combat.initiator() != Side::Borg;
        let Some(&defender) = combat.players(Role::Defence).first().filter(|_| is_open) else {
            return Ok(());
        };
        if combat.edge_of(defender.into(), Does::NeverYields).is_some() {
            return Ok(());
        }
        let planet = cx.sector_name(combat.at);
        let prompt = Prompt::new(defender, Topic::Surrender, "10.3.1", format!("Surrender {planet} {when}?"));
        if cx.confirm(prompt.at(combat.at), false)? {
            self.combat.forces[Role::Defence].fall = Some(Fall::Captured);
            self.was_razed_by_card = false;
        }
        Ok(())
    }

    fn end_deadlock(&mut self, cx: &mut Cx<'_>) -> Flow {
        if self.combat.must_break_deadlock(cx) {
            cx.note(
                Rule::from(RuleOption::Stalemate),
                "Neither side can damage the other: one must Retreat.",
            )?;
            self.break_deadlock(cx)?;
        }
        if self.combat.is_over() {
            return Ok(());
        }
        let rule = if self.combat.is_invasion { "10.4" } else { "9.4" };
        cx.note(rule, "Neither side can damage the other, so the Combat ends with no winner.")
    }

    pub(super) fn ships_lost(&self, owner: Side) -> u16 {
        self.destroyed.iter().filter(|it| it.1 == owner).fold(0, |sum, it| sum.saturating_add(it.2))
    }
}
