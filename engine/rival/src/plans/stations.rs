//! What it gains by having Ships in a System: a guard, a Colony to come, or an income.

use viewscreen_engine::card_rules::{Basis, EconomyRule, Measure};
use viewscreen_engine::{Resource, System, SystemId};

use super::Plan;
use super::units::Unit;
use crate::danger::Danger;
use crate::outlook::Outlook;

/// Why one Ship is worth having in a System.
#[derive(Clone, Copy, Debug)]
enum Duty {
    Settle,
    /// A face-down Exploration card.
    Survey,
    Earn,
    Agenda,
    AwaitHegemony,
}

impl Outlook<'_> {
    /// What it stands to lose at one of its Systems with this many Ships there.
    pub(crate) fn exposure(&self, danger: &Danger, garrison: u16) -> f64 {
        match danger.risk(garrison) {
            0.0 => 0.0,
            risk => risk * self.stake_in(danger.at),
        }
    }

    pub(super) fn stake_in(&self, at: SystemId) -> f64 {
        let planet = self.state.system(at).map_or(0.0, |system| self.planet_worth(system));
        self.habits.caution * (planet + self.home_worth(at))
    }

    fn duty_at(&self, system: &System) -> Option<(Duty, f64)> {
        let is_own = system.control == Some(self.me);
        let earning = |kind: Resource, tokens: u16| {
            f64::from(tokens) * self.yield_worth(kind, 0.0).min(3.0 * self.price(kind))
        };
        let earnings = self.rules.iter().map(|rule| match rule {
            EconomyRule::YieldNeedsOrbit(kind) if is_own => earning(*kind, system.nodes[*kind]),
            EconomyRule::Income(it) => match it.per {
                Basis::OrbitedRivalSystem if !is_own && system.control.is_some() => {
                    earning(it.gain, it.count)
                }
                Basis::OrbitedCultureNode if is_own => earning(it.gain, system.nodes.culture),
                _ => 0.0,
            },
            _ => 0.0,
        });
        let agenda = match system.is_phenomenon() {
            true => self.towards_aim(Measure::OccupiedPhenomena),
            false if system.is_developed() && !is_own => self.towards_aim(Measure::OrbitedForeignSystems),
            false => 0.0,
        };
        let colony = match self.has_rule(&EconomyRule::ColonisesByAscendancy) {
            true => 0.0,
            false => self.colony_worth(system, 1.0) - self.colony_cost(),
        };
        let is_awaited = |&(chance, _): &(f64, u16)| chance > 0.45 && system.control.is_none();
        let hegemony = system.is_independent().then(|| self.hegemony_at(system)).flatten().filter(is_awaited);
        let hegemony = hegemony.map_or(0.0, |(chance, culture)| {
            0.3 * (chance * self.planet_worth(system) - self.priced(Resource::Culture.times(culture)))
        });
        let duties = [
            if system.unexplored {
                (Duty::Survey, 0.7 * colony.max(0.0) + 0.5)
            } else {
                (Duty::Settle, colony)
            },
            (Duty::Earn, earnings.sum()),
            (Duty::Agenda, agenda),
            (Duty::AwaitHegemony, hegemony),
        ];
        duties.into_iter().filter(|it| it.1 > 0.0).max_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// The worth of having this many Ships in a System. Only differences in it mean anything.
    pub(super) fn presence(&self, at: SystemId, ships: u16) -> f64 {
        let duty = self.state.system(at).filter(|_| ships > 0).and_then(|system| self.duty_at(system));
        duty.map_or(0.0, |it| it.1) - self.danger_to(at).map_or(0.0, |danger| self.exposure(danger, ships))
    }

    pub(super) fn cost_of_leaving(&self, at: SystemId, ships: u16) -> f64 {
        let here = self.state.ships_in(self.me, at);
        self.presence(at, here) - self.presence(at, here.saturating_sub(ships))
    }

    /// The chance that a unit lives through a System's Hazard, and what its losses are worth.
    pub(super) fn hazard_to(&self, ships: u16, system: &System) -> (f64, f64) {
        let death = 1.0 - self.survival(system.disc.hazard);
        (1.0 - death.powi(ships.into()), death * f64::from(ships) * self.ship_worth())
    }

    /// The loose Ships that it can keep busy.
    pub(super) fn scouts_wanted(&self) -> u16 {
        if self.horizon > 2.5 { (self.state.command_total(self.me) / 2).min(3) } else { 0 }
    }

    pub(crate) fn scouts_lacking(&self) -> u16 {
        let (state, me) = (&self.state, self.me);
        let loose: u16 = state.groups_of(me).filter(|(group, _)| group.fleet.is_none()).map(|it| it.1).sum();
        let is_post = |system: &&System| match self.duty_at(system) {
            Some((Duty::Earn | Duty::Agenda, worth)) => worth > 1.5 * self.ship_worth(),
            Some((Duty::Settle, _)) => state.ships_in(me, system.id) > 0,
            _ => false,
        };
        let is_near = |system: &&System| self.lanes_to(system.id).is_some_and(|lanes| lanes <= 2);
        let posts = state.systems().filter(is_near).filter(is_post).count() as u16;
        (self.scouts_wanted() + posts).saturating_sub(loose)
    }

    pub(super) fn moves_to_stations(&self, units: &[Unit]) -> Vec<Plan> {
        let (state, me) = (&self.state, self.me);
        let mut plans = Vec::new();
        for system in state.systems().filter(|it| self.lanes_to(it.id).is_some()) {
            let (at, here) = (system.id, state.ships_in(me, system.id));
            let (duty, danger) = ((here == 0).then(|| self.duty_at(system)).flatten(), self.danger_to(at));
            let exposure = danger.map_or(0.0, |it| self.exposure(it, here));
            let research = self.priced(system.tokens) * f64::from(u8::from(system.is_phenomenon()));
            if duty.is_none() && exposure + research == 0.0 {
                continue;
            }
            for unit in
                units.iter().filter(|it| it.group.at != at.into() || !self.has_just_entered_warp(it.group))
            {
                let safety = danger.map_or(0.0, |it| exposure - self.exposure(it, here + unit.ships));
                let errand = if unit.is_fleet() { 0.0 } else { duty.map_or(0.0, |it| it.1) + research };
                let (survival, losses) = self.hazard_to(unit.ships, system);
                let why = || match (danger.and_then(Danger::worst).filter(|_| safety > errand), duty) {
                    (Some(side), _) => format!("Guards {at} against the {}.", state.side_name(side)),
                    (_, Some((Duty::Settle, _))) => {
                        format!("Heads for {at}, to Colonise it for its {}.", self.attraction_of(system))
                    }
                    (_, Some((Duty::Survey, _))) => format!("Heads for {at}, which is still Unexplored."),
                    (_, Some((Duty::Earn, _))) => {
                        format!("Heads for {at}, where a Ship in Orbit earns it more.")
                    }
                    (_, Some((Duty::AwaitHegemony, _))) => {
                        format!("Heads for {at}, to try Hegemony there later.")
                    }
                    // A hidden Agenda stays hidden.
                    (_, Some((Duty::Agenda, _))) => format!("Wants a Ship at {at}."),
                    (_, None) => format!("Heads for {at} for its Research."),
                };
                let gain = self.judged(survival * (safety + errand) - losses, at.as_str());
                plans.extend(unit.trip(at.into(), false).and_then(|trip| unit.plan(trip, gain, why)));
            }
        }
        plans.extend(units.iter().filter_map(|unit| self.return_for_ships(unit)));
        plans
    }

    /// A Fleet with room goes back to where loose Ships have gathered.
    fn return_for_ships(&self, unit: &Unit) -> Option<Plan> {
        let room =
            self.state.fleet_card(unit.group).filter(|_| unit.is_formed())?.size.saturating_sub(unit.ships);
        let loose = |at: &SystemId| self.state.group_size(viewscreen_engine::Group::loose(self.me, *at));
        let at = self.state.shipyards(self.me).into_iter().max_by_key(loose)?;
        let joining = room.min(loose(&at).saturating_sub(1));
        let trip = unit
            .trip(at.into(), false)
            .filter(|_| joining >= 3 && !self.has_just_entered_warp_at(unit, at))?;
        let (_, losses) = self.hazard_to(unit.ships, self.state.system(at)?);
        unit.plan(trip, 0.25 * f64::from(joining) - losses, || {
            format!("Brings its Fleet to {at} for more Ships.")
        })
    }

    fn has_just_entered_warp_at(&self, unit: &Unit, at: SystemId) -> bool {
        unit.group.at == at.into() && self.has_just_entered_warp(unit.group)
    }
}
