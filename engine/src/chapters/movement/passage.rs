//! Who blocks a Sector, and on what terms it can be entered (8.3, 13.2.1).

use super::mover::{Drive, Mover};
use super::perks::{Perk, Perks};
use crate::chapters::economy;
use crate::procedure::{Cx, Flow, Prompt};
use crate::state::State;
use crate::vocabulary::{DiscRule, FactionId, MovementRule, Rule, RuleOption, Sector, Side, Topic, words};

/// The terms on which a mover can enter a Sector.
#[derive(Clone, Debug, Default)]
pub(super) struct Gate {
    pub(super) blocker: Option<Side>,
    /// Whether the blocker only ends the move there.
    pub(super) may_stop: bool,
    /// Who is to be paid, under which card, and for how many Ships.
    pub(super) tolls: Vec<(FactionId, Rule, u16)>,
    /// The Peaceful Rivals whose permission is needed.
    pub(super) to_ask: Vec<FactionId>,
}

impl Gate {
    pub(super) fn of(state: &State, mover: &Mover, at: Sector) -> Self {
        let owner = mover.owner();
        let mut rivals = state.owners_in(at);
        rivals.retain(|&it| it != owner);
        let is_clear = rivals.is_empty() && !state.has_cube(at);
        if is_clear
            || state.controls(owner, at)
            || state.has_disc_rule(at, DiscRule::HidesShips)
            || slips_past(state, mover, at, &rivals)
        {
            return Self::default();
        }
        let may_stop = at.system().is_some() && mover.perks.has(MovementRule::StopsAmongRivals);
        let mut gate =
            Self { blocker: state.has_cube(at).then_some(Side::Borg), may_stop, ..Self::default() };
        for rival in rivals {
            gate.meet(state, owner, rival, at);
        }
        gate
    }

    fn meet(&mut self, state: &State, owner: FactionId, rival: FactionId, at: Sector) {
        // In a System, the Conquered must let their Conqueror in, and need not let other Adversaries.
        let conqueror = state.conqueror(rival).filter(|_| at.system().is_some());
        if state.are_allied(owner, rival) || conqueror == Some(owner) {
            return;
        }
        let is_peaceful = state.is_at_peace(owner, rival);
        if is_peaceful && !state.is_official(RuleOption::Passage) && conqueror.is_none() {
            return;
        }
        let theirs = state.peek(|state| Perks::of_player(state, rival));
        if theirs.has(MovementRule::LetsPass(owner)) {
            return;
        }
        match theirs.source(MovementRule::Toll) {
            _ if is_peaceful => self.to_ask.push(rival),
            Some(source) => self.tolls.push((rival, source.rule, state.ships_in(rival, at))),
            None => self.blocker = self.blocker.or(Some(rival.into())),
        }
    }

    /// Whether nobody has to be asked or paid.
    pub(super) fn is_free(&self) -> bool {
        self.tolls.is_empty() && self.to_ask.is_empty()
    }

    pub(super) fn toll(&self) -> u16 {
        self.tolls.iter().fold(0, |sum, toll| sum.saturating_add(toll.2))
    }
}

fn slips_past(state: &State, mover: &Mover, at: Sector, rivals: &[FactionId]) -> bool {
    let applies = |perk: &Perk| match perk.rule {
        MovementRule::Cloaked => true,
        MovementRule::CloakedAtWarp => mover.drive == Drive::Warp,
        MovementRule::CloakedAloneAtImpulse => mover.drive == Drive::Impulse && mover.count == 1,
        _ => false,
    };
    mover.perks.iter().filter(applies).any(|perk| !perk.is_cloaking || !is_detected(state, at, rivals))
}

fn is_detected(state: &State, at: Sector, rivals: &[FactionId]) -> bool {
    let has = |faction: FactionId, rule: MovementRule| Perks::of_player(state, faction).has(rule);
    let controller = state.structures_at(at).and_then(|system| system.control);
    controller.is_some_and(|it| has(it, MovementRule::DetectsCloaksInSystems))
        || rivals.iter().any(|&it| has(it, MovementRule::DetectsCloaksNearShips))
}

pub(super) fn can_pay_toll(state: &State, mover: &Mover, at: Sector) -> bool {
    let toll = state.peek(|state| Gate::of(state, mover, at)).toll();
    toll == 0 || toll <= economy::purse(state, mover.owner()).total()
}

/// Asks for permission and pays tolls. False if the mover is turned away.
pub(super) fn pass(cx: &mut Cx<'_>, mover: &Mover, at: Sector, is_last: bool) -> Flow<bool> {
    let gate = cx.peek(|state| Gate::of(state, mover, at));
    if gate.may_stop && is_last {
        return Ok(true);
    }
    let (owner, place) = (cx.side_name(mover.owner()).to_owned(), cx.sector_name(at));
    for rival in gate.to_ask {
        let rule: Rule =
            if cx.is_conquered(rival) { "Free Passage".into() } else { RuleOption::Passage.into() };
        let prompt = Prompt::new(rival, Topic::Passage, rule, format!("Let the {owner} into {place}?"));
        if !cx.confirm(prompt.at(at), true)? {
            cx.note(rule, format!("The {} refuse passage, so the move ends.", cx.side_name(rival)))?;
            return Ok(false);
        }
    }
    for (rival, rule, ships) in gate.tolls {
        let text = format!("How many Resources do the {owner} pay to enter {place}?");
        let asked = cx.number(Prompt::new(rival, Topic::Toll, rule, text).at(at), 0..=ships, ships)?;
        pay_toll(cx, rule, mover.owner(), rival, asked)?;
    }
    Ok(true)
}

fn pay_toll(cx: &mut Cx<'_>, rule: Rule, payer: FactionId, payee: FactionId, asked: u16) -> Flow {
    let text = format!("The toll is {}. Pay with which?", words::count(asked, "Resource"));
    let held = economy::purse(cx, payer);
    let paid =
        economy::pick_resources(cx, &Prompt::new(payer, Topic::TollResource, rule, text), held, asked)?;
    economy::spend(cx, rule, payer, paid)?;
    cx.gain(rule, payee, paid)
}
