//! Attacks: clearing a Sector, taking a planet, or one after the other.

use viewscreen_engine::{
    Battle, Change, Effort, Group, Hegemony, Invade, Order, Resource, Sector, Side, System, SystemId,
};

use super::Plan;
use super::units::{Trip, Unit};
use crate::force::{CUBE_DICE, Guns, hit_chance, holder};
use crate::outlook::Outlook;
use crate::worth::VICTORY_WORTH;

/// It picks no fight at worse odds than this, unless the game hangs on it.
const FAIR_CHANCE: f64 = 0.6;
const FAIR_HEGEMONY_CHANCE: f64 = 0.3;
const DESPERATE_CHANCE: f64 = 0.15;
/// For the Borg Tech, besides the safety.
const CUBE_BOUNTY: f64 = 2.0;

#[derive(Clone, Copy, Debug)]
enum Landing {
    Invasion,
    /// With its chance, and the Culture that it takes.
    Hegemony(f64, u16),
}

#[derive(Clone, Debug)]
pub(super) struct Assault {
    at: Sector,
    /// Whose Ships have to be beaten first, and their dice.
    guard: Option<(Side, f64)>,
    landing: Option<Landing>,
    trip: Trip,
    /// The unit as it sets out, with its size.
    force: (Group, u16),
    source: (Group, u16),
    /// Its other Ships that will be in range.
    support: u16,
    absence: f64,
}

#[derive(Clone, Copy, Debug, Default)]
struct Prospects {
    clears: f64,
    /// Once the Sector is clear, the chances that the planet changes hands and that it is laid waste.
    takes: f64,
    razes: f64,
    /// The share of its Nodes that a planet keeps when it is taken.
    intact: f64,
    ships_lost: f64,
    /// What its cards pay for winning.
    spoils: f64,
}

impl Outlook<'_> {
    /// The Ships that it would like to have in all, going by who is within reach.
    pub(crate) fn army_wanted(&self) -> u16 {
        let state = &self.state;
        let is_in_reach =
            |at: Sector| state.systems_touching(at).into_iter().any(|it| self.lanes_to(it).is_some());
        let foreign = state.systems().filter(|it| it.is_developed() && it.control != Some(self.me));
        let holders: Vec<Side> = foreign.filter(|it| self.lanes_to(it.id).is_some()).map(holder).collect();
        match () {
            () if state.cubes().any(is_in_reach)
                || self.leader().is_some()
                || state.config().dominion_war =>
            {
                24
            }
            () if holders.iter().any(|side| *side != Side::Independent) => 16,
            () if !holders.is_empty() && state.ascendancy(self.me) > 0 => 9,
            () => 0,
        }
    }

    pub(super) fn assaults(&self, units: &[Unit]) -> Vec<Plan> {
        let (state, me) = (&self.state, self.me);
        let planets =
            state.systems().filter(|it| it.is_developed() && it.control != Some(me)).map(|it| it.id.into());
        let ships = state.groups().filter(|(it, _)| it.owner != me && !it.is_at_warp()).map(|(it, _)| it.at);
        let mut targets: Vec<Sector> = planets.chain(ships).chain(state.cubes()).collect();
        targets.sort();
        targets.dedup();
        targets.retain(|&at| state.systems_touching(at).into_iter().any(|it| self.lanes_to(it).is_some()));
        let mut plans = Vec::new();
        for at in targets {
            let (guard, landings) = (self.guard_of(at), self.landings_at(at));
            let around: Vec<Sector> =
                [at].into_iter().chain(state.adjacent(at).into_iter().filter(|_| guard.is_some())).collect();
            let in_range: u16 = around.iter().map(|&it| state.ships_in(me, it)).sum();
            for unit in units {
                let trips = around.iter().filter_map(|&to| unit.trip(to, false));
                let Some(trip) = trips.min_by_key(|trip| trip.commands) else { continue };
                let is_in_range = !unit.group.is_at_warp() && around.contains(&unit.group.at);
                let (force, support) =
                    ((unit.group, unit.ships), in_range.saturating_sub(u16::from(is_in_range) * unit.ships));
                let ways = landings.iter().copied().map(Some).chain(guard.map(|_| None));
                let weighed =
                    ways.filter(|_| unit.is_formed() || trip.first.is_some()).filter_map(|landing| {
                        let absence = if trip.first.is_some() { unit.absence } else { 0.0 };
                        let assault = Assault {
                            at,
                            guard,
                            landing,
                            trip: trip.clone(),
                            force,
                            source: unit.source,
                            support,
                            absence,
                        };
                        let plan = self.plan_of(&assault, self.rough_prospects(&assault))?;
                        Some(Plan { assault: Some(Box::new(assault)), ..plan })
                    });
                plans.extend(weighed);
            }
        }
        plans
    }

    fn guard_of(&self, at: Sector) -> Option<(Side, f64)> {
        let state = &self.state;
        let mut owners = state.owners_in(at);
        owners.retain(|&it| it != self.me && !state.is_truce_between(self.me, it));
        let ships: u16 = owners.iter().map(|&it| state.ships_in(it, at)).sum();
        let starbase =
            state.system_at(at).is_some_and(|it| it.starbase.is_some() && it.control != Some(self.me));
        match owners.iter().max_by_key(|&&it| state.ships_in(it, at)) {
            _ if state.has_cube(at) => Some((Side::Borg, CUBE_DICE + f64::from(ships))),
            Some(&owner) => Some((owner.into(), f64::from(ships + u16::from(starbase)))),
            None => None,
        }
    }

    fn landings_at(&self, at: Sector) -> Vec<Landing> {
        let Some(system) =
            self.state.system_at(at).filter(|it| it.is_developed() && it.control != Some(self.me))
        else {
            return Vec::new();
        };
        let invasion =
            self.everywhere().allows(&self.order(Invade { at: system.id })).then_some(Landing::Invasion);
        let hegemony = self.hegemony_at(system).map(|(chance, culture)| Landing::Hegemony(chance, culture));
        invasion.into_iter().chain(hegemony).collect()
    }

    fn rough_prospects(&self, assault: &Assault) -> Prospects {
        let (state, me) = (&self.state, Side::Player(self.me));
        let duel = |dice: f64, side: Side, theirs: f64, level: u8| {
            let own = Guns { dice, hit: hit_chance(state, me, side, level) };
            (own, Guns { dice: theirs, hit: hit_chance(state, side, me, level) })
        };
        let brought = f64::from(assault.force.1 + assault.support);
        let (clears, mut left) = assault.guard.map_or((1.0, brought), |(side, dice)| {
            let (own, theirs) = duel(brought, side, dice, 0);
            (own.beats(theirs), own.after_beating(theirs).dice)
        });
        let (mut takes, mut razes, mut intact) = (0.0, 0.0, 1.0);
        match assault.landing.zip(state.system_at(assault.at)) {
            Some((Landing::Hegemony(chance, _), _)) => takes = chance,
            Some((Landing::Invasion, system)) => {
                let structures = f64::from(system.structure_count());
                let (own, theirs) = duel(left, holder(system), structures, system.civilisation);
                let (wins, at_once) = (own.beats(theirs), own.overwhelms(structures));
                takes = at_once + 0.55 * (wins - at_once).max(0.0);
                (razes, intact) = ((wins - takes).max(0.0), 0.35 + 0.65 * at_once / takes.max(0.01));
                left = own.after_beating(theirs).dice - theirs.dice * theirs.hit / 2.0;
            }
            None => {}
        }
        Prospects { clears, takes, razes, intact, ships_lost: brought - clears * left.max(0.0), spoils: 0.0 }
    }

    /// The same plan by the engine's odds, which count every card, on the position that the trip leads to.
    pub(super) fn with_exact_odds(&self, assault: &Assault) -> Option<Plan> {
        let (state, rough) = (self.unhurried(), self.rough_prospects(assault));
        let ((group, ships), (source, _)) = (assault.force, assault.source);
        let arrived = Group { at: assault.trip.to, warp: 0, ..group };
        let mut state = match assault.trip.first {
            None => state.clone(),
            Some(_) => state.after(&[
                Change::ShipsRemoved { group: source, count: ships },
                Change::ShipsPlaced { group: arrived, count: ships },
            ]),
        };
        let mut exact = Prospects { clears: 1.0, ships_lost: 0.0, ..rough };
        if assault.guard.is_some() {
            let battle = Some(self.order(Battle { at: assault.at })).filter(|it| state.allows(it))?;
            let odds = state.odds_within(&battle, Effort::Quick);
            (exact.clears, exact.ships_lost) =
                odds.map_or((rough.clears, rough.ships_lost), |it| (it.attacker, it.attacker_losses));
            exact.spoils = self.spoils(&state, &battle);
            let beaten = state.groups().filter(|(it, _)| it.at == assault.at && it.owner != self.me);
            let mut changes: Vec<Change> =
                beaten.map(|(group, count)| Change::ShipsRemoved { group, count }).collect();
            changes.extend([
                Change::CubeRemoved { at: assault.at },
                Change::ShipsMoved {
                    from: arrived,
                    to: Group { at: assault.at, ..arrived },
                    count: u16::MAX,
                },
                Change::ShipsRemoved {
                    group: Group { at: assault.at, ..arrived },
                    count: (exact.ships_lost.round() as u16).min(ships - 1),
                },
            ]);
            state = state.after(&changes);
        }
        if let Some((Landing::Invasion, system)) = assault.landing.zip(self.state.system_at(assault.at)) {
            let invasion = Some(self.order(Invade { at: system.id })).filter(|it| state.allows(it))?;
            if let Some(odds) = state.odds_within(&invasion, Effort::Quick) {
                let razed =
                    odds.endings.iter().find(|it| it.key == "annihilation").map_or(0.0, |it| it.chance);
                let ruin = (odds.defender_losses - razed * f64::from(system.structure_count())).max(0.0);
                (exact.takes, exact.razes) = (odds.attacker, razed);
                exact.intact = (1.0 - ruin / f64::from(system.nodes.total().max(1))).max(0.0);
                exact.ships_lost += exact.clears * odds.attacker_losses;
            }
            exact.spoils += exact.takes * self.spoils(&state, &invasion);
        }
        self.plan_of(assault, exact)
    }

    /// What it gains by the end of a side's Ships in a Sector.
    fn worth_of_clearing(&self, at: Sector, side: Side, dice: f64) -> f64 {
        let state = &self.state;
        let total = side.player().map_or(CUBE_DICE * state.cubes().count() as f64, |it| {
            state.groups_of(it).map(|(_, count)| f64::from(count)).sum()
        });
        let at_stake = self
            .dangers()
            .iter()
            .map(|it| it.risk_from(side, state.ships_in(self.me, it.at)) * self.stake_in(it.at));
        let is_abroad = side.player().is_none_or(|it| !state.controls(it, at));
        let relief = at_stake.sum::<f64>() * (dice / total.max(dice)) * if is_abroad { 1.0 } else { 0.4 };
        relief + if side == Side::Borg { CUBE_BOUNTY } else { 0.15 * dice }
    }

    /// What taking a planet gains, and what laying it waste does.
    fn prizes_at(&self, system: &System, intact: f64) -> (f64, f64) {
        let land =
            self.land_worth(system.disc.sites, viewscreen_engine::Resources::NONE, self.site_worths(1.0));
        let (denial, home) = (self.denial_worth(system), self.home_worth(system.id));
        let planet = if system.spire.is_some() {
            land / 2.0
        } else {
            intact * self.planet_worth(system) + (1.0 - intact) * land
        };
        (planet + home + denial, 0.5 * (land + home - self.colony_cost()).max(0.0) + denial)
    }

    fn plan_of(&self, assault: &Assault, prospects: Prospects) -> Option<Plan> {
        let Prospects { clears, takes, razes, intact, ships_lost, spoils } = prospects;
        let system = self.state.system_at(assault.at).filter(|_| assault.landing.is_some());
        let (taken, razed) = system.map_or((0.0, 0.0), |it| self.prizes_at(it, intact));
        let (success, fair, culture) = match assault.landing {
            Some(Landing::Invasion) => (clears * (takes + razes), FAIR_CHANCE, 0),
            Some(Landing::Hegemony(_, culture)) => (clears * takes, FAIR_HEGEMONY_CHANCE, culture),
            None => (clears, FAIR_CHANCE, 0),
        };
        let is_desperate = taken >= VICTORY_WORTH && self.leader().is_some_and(|it| it.is_about_to_win());
        let is_unfair = success < fair * self.patience || clears < FAIR_CHANCE * self.patience;
        if if is_desperate { success < DESPERATE_CHANCE } else { is_unfair } {
            return None;
        }
        let cleared =
            assault.guard.map_or(0.0, |(side, dice)| self.worth_of_clearing(assault.at, side, dice));
        let mut victims = Vec::from_iter(assault.guard.and_then(|it| it.0.player()));
        victims.extend(system.and_then(|it| it.control));
        victims.dedup();
        let offence: f64 = victims.into_iter().map(|it| self.cost_of_offending(it)).sum();
        // The first Culture is paid for the attempt, and the rest only on success (11.1).
        let paid = self.price(Resource::Culture)
            * (f64::from(culture.min(1)) + takes * f64::from(culture.saturating_sub(1)));
        let moves_in = system.filter(|_| assault.trip.first.is_some() || assault.guard.is_some());
        let (survival, hazard) = moves_in.map_or((1.0, 0.0), |it| self.hazard_to(assault.force.1, it));
        let won = clears * (cleared + spoils + survival * (takes * taken + razes * razed - paid));
        let gain = won - self.patience * ships_lost * self.ship_worth() - hazard - offence - assault.absence;
        if gain <= 0.0 {
            return None;
        }
        let order = assault.trip.first.clone().or_else(|| self.opening_of(assault))?;
        let commands =
            assault.trip.commands + u16::from(assault.guard.is_some()) + u16::from(system.is_some());
        let gain = self.judged(gain, assault.at.system().map_or("battle", SystemId::as_str));
        let plan = Plan::new(order, commands, gain, self.reason_for(assault, success));
        Some(Plan { culture, ships: Some(assault.source), target: Some(assault.at), ..plan })
    }

    fn opening_of(&self, assault: &Assault) -> Option<Order> {
        Some(match (assault.guard, assault.landing) {
            (None, Some(Landing::Invasion)) => self.order(Invade { at: assault.at.system()? }),
            (None, Some(Landing::Hegemony(..))) => self.order(Hegemony { at: assault.at.system()? }),
            _ => self.order(Battle { at: assault.at }),
        })
    }

    fn reason_for(&self, assault: &Assault, success: f64) -> String {
        let state = &self.state;
        let odds = format!("It puts its chance at {:.0}%.", (100.0 * success).min(99.0));
        let Some((landing, system)) = assault.landing.zip(state.system_at(assault.at)) else {
            let side = assault.guard.map_or(Side::Independent, |it| it.0);
            return format!(
                "Means to drive the {} from {}. {odds}",
                state.side_name(side),
                state.sector_name(assault.at)
            );
        };
        let leader = self.leader().filter(|it| Some(it.faction) == system.control);
        let motive = match (state.home_owner(system.id), leader) {
            (Some(owner), _) if owner == self.me => "to have its Home System back".to_owned(),
            (_, Some(leader)) => format!("to stop the {} winning", state.side_name(leader.faction)),
            (Some(_), _) => "because it is a Home System".to_owned(),
            _ if system.spire.is_some() => "to weaken the Borg".to_owned(),
            _ => format!("for its {}", self.attraction_of(system)),
        };
        let means = if matches!(landing, Landing::Invasion) { "Invasion" } else { "Hegemony" };
        format!("Means to take {} by {means}, {motive}. {odds}", system.id)
    }
}
