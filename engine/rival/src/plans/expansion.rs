//! Exploring, for new planets and for a way to the other players.

use viewscreen_engine::{Deck, Disc, DiscKind, Resource, Resources, System, SystemId};

use super::Plan;
use super::units::Unit;
use crate::chart::Clutter;
use crate::outlook::Outlook;

/// What is left of a planet's promise after the Exploration cards that spoil it.
const UNSPOILT: f64 = 0.7;
/// Discoveries and Allies, less Crises.
const CARD_GAIN: f64 = 0.3;
/// While a win is far off, even a level that sees little in a planet does not leave its Ships idle.
const LEAST_DISCOVERY: f64 = 1.0;
const MOST_WAITING_PLANETS: f64 = 4.0;
/// After so many lately, it takes the table to be full.
const MOST_DEAD_ENDS: usize = 3;

impl Outlook<'_> {
    /// Finding this disc, with a Ship in it. `sites` is what an empty Site of each kind is worth.
    pub(crate) fn disc_worth(&self, disc: &Disc, sites: [f64; 3]) -> f64 {
        let survival = self.survival(disc.hazard);
        let found = match disc.kind {
            DiscKind::Planet => {
                let land = self.land_worth(disc.sites, Resources::NONE, sites);
                // A Civilisation can be won over for less than a dear Colony.
                UNSPOILT * (land - self.colony_cost()).max(land / 5.0) + CARD_GAIN
            }
            DiscKind::Phenomenon => self.price(Resource::Research),
            DiscKind::Hub => -5.0,
        };
        survival * found - (1.0 - survival) * self.ship_worth()
    }

    /// The mean over the discs that nobody has seen.
    pub(crate) fn discovery_worth(&self, deck: Deck) -> f64 {
        let (unseen, sites) = (self.state.drawable(deck), self.site_worths(1.0));
        let discs = self.state.catalogue().discs().filter(|disc| unseen.contains(&disc.name.into()));
        match unseen.len() {
            // The table may hold discs that the app has no names for.
            0 => f64::from(u8::from(self.state.has_disc_left(deck))),
            count => {
                let mean = discs.map(|disc| self.disc_worth(disc, sites)).sum::<f64>() / count as f64;
                if self.own.rounds > 3.0 { mean.max(LEAST_DISCOVERY) } else { mean }
            }
        }
    }

    /// The Systems that it would like a Connection to, and what one is worth.
    pub(crate) fn contact_wanted(&self) -> Option<(Vec<SystemId>, f64)> {
        let state = &self.state;
        let is_apart = |faction| state.home(faction).filter(|&home| self.lanes_to(home).is_none());
        let (home, worth) = match self.leader().and_then(|it| is_apart(it.faction)) {
            Some(home) => (home, 5.0),
            None => {
                let home = self.rivals.iter().find_map(|it| is_apart(it.faction))?;
                let has_other_way = self.own.rounds < 20.0 && !state.config().dominion_war;
                (home, if has_other_way { 0.0 } else { 3.0 })
            }
        };
        (worth > 0.0).then(|| (state.connected_systems(home.into()).into_iter().collect(), worth))
    }

    /// From 1 down to 0, as planets that it has yet to settle pile up.
    fn appetite_for_planets(&self) -> f64 {
        let is_near = |it: &&System| self.lanes_to(it.id).is_some_and(|lanes| lanes <= 2);
        let is_waiting = |it: &&System| self.colony_worth(it, 1.0) > self.colony_cost();
        let waiting = self.state.systems().filter(is_near).filter(is_waiting).count();
        (1.0 - waiting.saturating_sub(1) as f64 / MOST_WAITING_PLANETS).max(0.0)
    }

    pub(super) fn explorations(&self, units: &[Unit]) -> Vec<Plan> {
        let (state, clutter, contact) = (&self.state, Clutter::of(&self.state), self.contact_wanted());
        let (mut plans, mut stacks) = (Vec::new(), Vec::<(Deck, f64)>::new());
        let dead_ends = Vec::from_iter(self.memory.dead_ends(self.me));
        let is_frontier = |at: &SystemId| {
            let has_hope = dead_ends.len() < MOST_DEAD_ENDS && !dead_ends.contains(at);
            has_hope && state.free_lane_slots(*at) > 0 && self.lanes_to(*at).is_some()
        };
        let appetite = self.appetite_for_planets();
        for from in state.systems().map(|system| system.id).filter(is_frontier) {
            let deck = state.stack_for(from);
            if stacks.iter().all(|it| it.0 != deck) {
                stacks.push((deck, self.discovery_worth(deck)));
            }
            let each = stacks.iter().find(|it| it.0 == deck).map_or(0.0, |it| it.1);
            // A Colony near home is easier to keep.
            let nearness = if state.controls(self.me, from) { 1.0 } else { 0.9 };
            let discovery = appetite * nearness * each * clutter.room_beside(from).powi(2);
            let approach = contact
                .as_ref()
                .and_then(|(to, worth)| Some(worth / clutter.gap(from, to)?.max(1.0).powi(2)));
            let approach = approach.unwrap_or(0.0) / 2.0;
            let why = || match approach > discovery {
                true => format!("Looks for a way to its Rivals from {from}."),
                false => format!("Explores beyond {from} for a planet to settle."),
            };
            let gain = self.judged(discovery + approach, "explore");
            let scouts = units.iter().filter(|unit| !unit.is_fleet());
            let trips = scouts.filter_map(|unit| unit.plan(unit.trip(from.into(), true)?, gain, why));
            plans.extend(trips.map(|plan| Plan { explores: true, ..plan }));
        }
        plans
    }
}
