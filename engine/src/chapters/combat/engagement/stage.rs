//! The position that an [`Engage`] is fought on: the game's players and rules, and only its own pieces.
//!
//! It has no lanes. Marks stand for what lanes would tell.

use std::sync::Arc;

use super::{Circumstance, Engage, Party};
use crate::chapters::combat::odds::Contest;
use crate::chapters::dominion;
use crate::state::{
    Change, Counter, Group, Holding, Mark, Stage, Standing, Starbase, State, System, Until, Value,
};
use crate::vocabulary::{Disc, FactionId, Mode, Resource, Sector, Side, SystemId, Tracked, When};

/// Of each Resource, and of Commands, where the app does not know. The players see whether they can pay.
const ENOUGH: u16 = 9;

const NUMBERED: &str = ", Sector ";

/// Which of a side's several Sectors on a stage this is.
pub(in crate::chapters::combat) fn sector_number(at: Sector) -> Option<&'static str> {
    Some(at.system()?.as_str().split_once(NUMBERED)?.1)
}

fn stage_mark() -> Mark {
    Mark::new(Side::Independent, "stage")
}

fn way_out_mark(side: Side) -> Mark {
    Mark::new(side, "way-out")
}

pub(crate) fn is_stage(state: &State) -> bool {
    state.marked(stage_mark()) > 0
}

/// Whether a side on a stage has somewhere to Retreat to.
pub(in crate::chapters::combat) fn has_way_out(state: &State, side: Side) -> bool {
    state.marked(way_out_mark(side)) > 0
}

fn mark(stage: &mut State, mark: Mark) {
    stage.apply(&Change::Marked { mark, count: 1, until: Until::Removed });
}

fn set_counter(stage: &mut State, player: FactionId, counter: Counter, to: u16) {
    let by = i32::from(to) - i32::from(stage.counter(player, counter));
    stage.apply(&Change::Counted { player, counter, by });
}

impl Engage {
    /// Where a side's pieces stand. In space each has its own System, so that each can have a Starbase.
    pub(super) fn system_of(&self, party: &Party) -> SystemId {
        match self.contest {
            Contest::SpaceBattle => party.disc.unwrap_or_else(|| self.sector_of(party)),
            Contest::Hazard => party.disc.unwrap_or("the System".into()),
            Contest::Invasion | Contest::Hegemony => "the planet".into(),
        }
    }

    /// A side that has a party in each of several Sectors counts them from 1.
    fn sector_of(&self, party: &Party) -> SystemId {
        let own: Vec<&Party> = self.parties().filter(|it| it.side == party.side).collect();
        match own.iter().position(|&it| std::ptr::eq(it, party)).filter(|_| own.len() > 1) {
            Some(index) => SystemId::new(&format!("{}{NUMBERED}{}", party.side.as_str(), index + 1)),
            None => party.side.as_str().into(),
        }
    }

    /// The System that is attacked, or that of an attacking Cube.
    pub(super) fn focus(&self) -> SystemId {
        let defender = self.defence().first().filter(|_| self.attacker.side != Side::Borg);
        self.system_of(defender.unwrap_or(&self.attacker))
    }

    /// [`Engage::check_sides`] must have passed.
    pub(in crate::chapters::combat) fn stage(&self, game: &State) -> State {
        let mut stage = State {
            systems: Default::default(),
            lanes: Default::default(),
            ships: Default::default(),
            cubes: Default::default(),
            knowledge: Default::default(),
            stage: if game.stage == Stage::SetUp { Stage::Initiative } else { game.stage },
            ..game.clone()
        };
        stage.marks.retain(|mark, _| mark.system.is_none());
        mark(&mut stage, stage_mark());
        if stage.config.mode == Mode::Referee {
            stage.config.untracked.clear();
        }
        // Whoever attacks is taken to be in their own turn.
        (stage.config.mode, stage.config.table_dice) = (Mode::Assist, self.table_dice);
        for party in self.parties() {
            party.side.player().into_iter().for_each(|player| seat(&mut stage, game, party, player));
            self.set_out(&mut stage, party);
        }
        let others = usize::from(self.borg_worlds).saturating_sub(stage.borg_worlds().count());
        for number in 1..=others {
            let name = SystemId::new(&format!("Borg World {number}"));
            let world = System::bare(stage.catalogue.shared_disc(name), None);
            stage.systems.insert(name, System { spire: Some(Default::default()), ..world });
        }
        stage
    }

    fn set_out(&self, stage: &mut State, party: &Party) {
        let (at, is_planet) = (self.system_of(party), self.is_planet(party));
        let hazard = (self.contest == Contest::Hazard).then_some(self.hazard);
        let disc = Arc::new(Disc { hazard, ..Disc::clone(&stage.catalogue.shared_disc(at)) });
        let system = stage.systems.get_or_insert_with(at, || System::bare(disc, None));
        let is_in_space = matches!(self.contest, Contest::SpaceBattle | Contest::Hazard);
        let has_starbase = party.starbase && (is_planet || is_in_space) && party.side != Side::Borg;
        let is_at_own = [Circumstance::OwnSystem, Circumstance::OwnCultureNode, Circumstance::Territory]
            .iter()
            .any(|&it| party.is(it));
        if has_starbase {
            system.starbase = Some(Starbase { by: party.side.player() });
        }
        match party.side {
            Side::Borg if is_planet => system.spire = Some(party.spire),
            Side::Borg => _ = stage.cubes.insert(at.into(), false),
            Side::Independent => (system.nodes, system.civilisation) = (party.nodes, party.level),
            Side::Player(player) => {
                if is_planet {
                    (system.control, system.nodes) = (Some(player), party.nodes);
                } else if is_in_space && (has_starbase || is_at_own) {
                    system.control = Some(player);
                    system.nodes.culture = party.is(Circumstance::OwnCultureNode).into();
                }
                system.agents.extend(party.is(Circumstance::Agent).then_some((player, 1)));
                self.set_out_player(stage, party, player, at);
            }
        }
    }

    fn set_out_player(&self, stage: &mut State, party: &Party, player: FactionId, at: SystemId) {
        if !self.is_planet(party) {
            let loose = Group::loose(player, at);
            let fleets =
                party.fleets.iter().map(|(&side, &ships)| (Group { fleet: Some(side), ..loose }, ships));
            for (group, count) in fleets.chain([(loose, party.loose_ships())]) {
                stage.apply(&Change::ShipsPlaced { group, count });
            }
        } else if self.contest == Contest::Hegemony && party.is(Circumstance::Home) {
            stage.apply(&Change::HomeMoved { player, home: at });
        }
        if !party.is(Circumstance::Cornered) {
            mark(stage, way_out_mark(party.side));
        }
        if party.is(Circumstance::Territory) {
            mark(stage, dominion::territory_mark(player, at));
        }
        if party.is(Circumstance::Token) {
            let conditions = stage.sources(player).flat_map(|(_, card)| &card.combat).flat_map(|it| &it.when);
            let tokens = conditions.filter_map(|when| match when {
                When::TargetMarked(name) => Some(Mark::new(player, name.as_str())),
                _ => None,
            });
            for token in tokens.collect::<Vec<Mark>>() {
                self.enemies_of(party).for_each(|enemy| mark(stage, token.on_system(self.system_of(enemy))));
            }
        }
    }

    pub(super) fn enemies_of(&self, party: &Party) -> impl Iterator<Item = &Party> {
        let is_attacker = party.side == self.attacker.side;
        self.parties().filter(move |it| (it.side == self.attacker.side) != is_attacker)
    }
}

/// Gives a player the console that has been stated, whether or not they are in the game.
fn seat(stage: &mut State, game: &State, party: &Party, player: FactionId) {
    stage.apply(&Change::Seated { player, name: String::new(), home: SystemId::default() });
    party.counters().into_iter().for_each(|(counter, count)| set_counter(stage, player, counter, count));
    let means = Resource::ALL.map(|kind| (Counter::from(kind), Tracked::Resources));
    for (counter, tracked) in means.into_iter().chain([(Counter::Commands, Tracked::TurnOrder)]) {
        let is_kept = game.player(player).is_some() && game.config.tracks(tracked);
        if !(is_kept && game.is_known(Value::Counter(player, counter))) {
            set_counter(stage, player, counter, ENOUGH);
        }
    }
    let ready = stage.holdings(player).filter(|it| it.1 == Holding::Ready).map(|(card, _)| card.id);
    for card in ready.collect::<Vec<_>>() {
        stage.apply(&Change::CardHeld { player, card, holding: None });
    }
    for &card in &party.cards {
        if let Some(holder) = stage.holder(card) {
            stage.apply(&Change::CardHeld { player: holder, card, holding: None });
        }
        stage.apply(&Change::CardHeld { player, card, holding: Some(Holding::Ready) });
    }
    let all = game.catalogue.cards().iter().map(|card| card.id);
    for card in
        all.filter(|&it| party.always.contains(&it) != (game.standing(player, it) == Standing::Always))
    {
        let standing = if party.always.contains(&card) { Standing::Always } else { Standing::Ask };
        stage.apply(&Change::StandingSet { player, card, standing });
    }
}
