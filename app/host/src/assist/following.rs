//! Bringing the record's pieces, and its doubts, into line with what the camera sees.

use std::collections::BTreeMap;

use viewscreen_engine::{Change, Sector, State, Value};

use super::Contents;
use super::census::{Census, Item};
use super::fitting::Lifted;
use super::looks::{Look, Looks};
use super::memory::Memory;
use super::reading::{Readings, Trust};

#[derive(Debug, Default)]
pub(super) struct Following {
    /// A Sector with none has every recorded piece still to be put down.
    memories: BTreeMap<Sector, Memory>,
    lifted: Lifted,
    /// A Cube or Spire that is seen to have come or gone, but not surely: the record, and what it would become.
    disputes: BTreeMap<Sector, (Contents, Contents)>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Occasion {
    pub(super) has_camera: bool,
    pub(super) is_settled: bool,
    pub(super) have_turns_passed: bool,
    pub(super) is_ruling: bool,
}

#[derive(Default)]
struct Knowledge {
    confirmed: Vec<Value>,
    doubted: Vec<Value>,
}

impl Following {
    /// From here on the table is right, wherever it differs from this position.
    pub(super) fn start_from(&mut self, state: &State) {
        let memory = |at| (at, Memory::of(Census::of(&Contents::of(state, at))));
        self.memories = state.sectors().map(memory).collect();
    }

    pub(super) fn note_confirmed(&mut self, contents: &Contents) {
        self.memories.insert(contents.at, Memory::of(Census::of(contents)));
    }

    /// What a Sector would hold if the Cube or Spire that the camera is unsure of has come or gone.
    pub(super) fn disputed(&self, state: &State, at: Sector) -> Option<&Contents> {
        let (recorded, seen) = self.disputes.get(&at)?;
        (!state.is_known(Value::Sector(at)) && *recorded == Contents::of(state, at)).then_some(seen)
    }

    /// For [`viewscreen_engine::Game::glimpse`].
    pub(super) fn changes(
        &mut self,
        state: &State,
        readings: &Readings,
        looks: &Looks,
        now: Occasion,
    ) -> Vec<Change> {
        let (mut fitted, mut trusts, mut knowledge) = (Vec::new(), Vec::new(), Knowledge::default());
        self.memories.retain(|&at, _| state.is_on_map(at));
        for at in state.sectors() {
            let (contents, memory) = (Contents::of(state, at), self.memories.entry(at).or_default());
            let (recorded, look, reading) = (Census::of(&contents), looks.get(at), readings.get(&at));
            memory.catch_up(&recorded);
            let (mut census, trust) = match reading {
                _ if now.has_camera && look.is_some_and(|look| look.stands(&recorded, reading)) => {
                    (recorded.clone(), Trust::FULL)
                }
                Some(reading) => memory.weigh(state, at, reading, look, now.is_ruling),
                None => {
                    let looks_different = look.is_some_and(|it| it.has_changed() && it.confirmed == recorded);
                    let is_lost = memory.is_vouched && (now.is_ruling || now.is_settled);
                    knowledge
                        .doubt_if(now.have_turns_passed || looks_different || is_lost, Value::Sector(at));
                    continue;
                }
            };
            // The Borg turn begins from their pieces, so those never change on a guess.
            let seen = census.clone();
            if !trust.outline {
                [Item::Cube, Item::Spire].into_iter().for_each(|item| census.set(item, recorded.count(item)));
            }
            trusts.push((trust, (seen != census).then_some(seen)));
            fitted.push((contents, census));
        }
        self.lifted.fit(state, &mut fitted);
        self.disputes.clear();
        let mut changes = Vec::new();
        for ((contents, census), (mut trust, seen)) in fitted.into_iter().zip(trusts) {
            let (at, moves, recorded) = (contents.at, contents.changes(state), Census::of(&contents));
            trust.ships &= recorded == census;
            let is_disturbed =
                now.have_turns_passed || !moves.is_empty() || !state.is_known(Value::Sector(at));
            knowledge.weigh(state, &contents, trust, is_disturbed, looks.get(at));
            self.memories.entry(at).or_default().note_glimpse(recorded, trust);
            changes.extend(moves);
            if let Some(seen) = seen {
                let mut disputed = [(contents.clone(), seen)];
                Lifted::default().fit(state, &mut disputed);
                let [(seen, _)] = disputed;
                self.disputes.insert(at, (contents, seen));
            }
        }
        // Only a camera sees a disc laid without being told.
        if now.has_camera || now.have_turns_passed {
            knowledge.set(Value::Map, now.has_camera);
        }
        changes.extend(knowledge.changes(state));
        changes
    }
}

impl Knowledge {
    fn doubt_if(&mut self, is_doubted: bool, value: Value) {
        self.doubted.extend(is_doubted.then_some(value));
    }

    fn set(&mut self, value: Value, is_known: bool) {
        if is_known { &mut self.confirmed } else { &mut self.doubted }.push(value);
    }

    /// The camera never vouches for a Fleet's card or for cardboard. Those stay known until disturbed.
    fn weigh(
        &mut self,
        state: &State,
        contents: &Contents,
        trust: Trust,
        is_disturbed: bool,
        look: Option<&Look>,
    ) {
        let (at, is_occupied) = (contents.at, contents.groups().any(|(group, _)| !group.is_at_warp()));
        self.set(Value::Sector(at), trust.outline);
        let is_planet = contents.system.as_ref().is_some_and(|system| system.is_planet());
        self.set(Value::Structures(at), trust.structures || !is_planet);
        if contents.has_fleet() {
            self.doubt_if(is_disturbed || !trust.ships, Value::Ships(at));
        } else {
            self.set(Value::Ships(at), trust.ships || !is_occupied);
        }
        let has_warp_tokens = contents.groups().any(|(group, _)| group.is_at_warp());
        let is_touched = look.map_or(is_disturbed, Look::has_changed);
        let was_borg_world = state.borg_worlds().any(|world| at == world.id.into());
        match &contents.system {
            // Nothing but an Invasion changes what a Spire holds (10.6).
            Some(system) if system.spire.is_some() && was_borg_world && !is_occupied && !has_warp_tokens => {}
            Some(_) => self.doubt_if(is_touched || (has_warp_tokens && is_disturbed), Value::Tokens(at)),
            None if has_warp_tokens => self.doubt_if(is_disturbed, Value::Tokens(at)),
            None => self.set(Value::Tokens(at), true),
        }
    }

    fn changes(mut self, state: &State) -> impl Iterator<Item = Change> {
        self.confirmed.retain(|&value| !state.is_known(value));
        self.doubted.retain(|&value| state.is_known(value));
        let confirmed = (!self.confirmed.is_empty()).then_some(Change::Confirmed(self.confirmed));
        confirmed.into_iter().chain((!self.doubted.is_empty()).then_some(Change::Doubted(self.doubted)))
    }
}
