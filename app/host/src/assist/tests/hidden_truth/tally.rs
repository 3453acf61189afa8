//! What the games have measured.

use std::collections::BTreeMap;

use viewscreen_engine::*;

use crate::assist::{Census, Contents, Keeper};

/// One Borg turn's, dice and draws aside.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Inputs {
    /// Everything up to a battle's first roll and after its end, but for the consoles.
    pub(super) of_the_turn: usize,
    /// Its consoles, which these games leave untracked, and the players' choices in it.
    pub(super) in_battles: usize,
    /// The Cubes' lanes. Without a camera each takes a key.
    pub(super) lanes: usize,
    /// Those of the turn that the rules leave to a player, in Referee play too: ties, Borg Tech and `hand_cards`.
    pub(super) choices: usize,
    /// An Assimilated player's picks from a hand that the app has dealt. With real cards these are draws.
    pub(super) hand_cards: usize,
}

type Count = fn(&Inputs) -> usize;

#[derive(Debug, Default)]
pub(super) struct Tally {
    pub(super) borg_turns: usize,
    pub(super) cube_moves: usize,
    pub(super) mismatches: Vec<String>,
    pub(super) inputs_by_round: BTreeMap<u16, Vec<Inputs>>,
    pub(super) inputs_by_cause: BTreeMap<String, usize>,
    pub(super) cards: usize,
    /// Sectors with no **?** that players had to put right on the picture.
    pub(super) miscaptioned: Vec<String>,
    /// The reader's own work, on the Sectors that hold any plastic.
    occupied: Share,
    read_whose: Share,
    read_exactly: Share,
    /// The map as a Borg turn begins.
    unmarked: Share,
    unmarked_right: Share,
}

#[derive(Debug, Default)]
struct Share(usize, usize);

impl Share {
    fn add(&mut self, holds: bool) {
        *self = Self(self.0 + usize::from(holds), self.1 + 1);
    }
}

impl std::fmt::Display for Share {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "{} of {} ({:.1}%)", self.0, self.1, 100.0 * self.0 as f64 / self.1.max(1) as f64)
    }
}

impl Tally {
    /// Gives the count back.
    pub(super) fn count(&mut self, cause: &str, inputs: usize) -> usize {
        *self.inputs_by_cause.entry(cause.to_owned()).or_default() += inputs;
        inputs
    }

    /// Gives the Sectors that are misread, in words.
    pub(super) fn score(&mut self, table: &State, state: &State, keeper: &Keeper) -> Vec<String> {
        let mut misread = Vec::new();
        for at in state.sectors() {
            let [truth, recorded] = [table, state].map(|it| Census::of(&Contents::of(it, at)));
            let reading = keeper.reading(at);
            self.occupied.add(truth != Census::default());
            if truth != Census::default() {
                let whose = |census: &Census| (census.outline().occupants, census.outline().has_cube);
                self.read_whose.add(reading.is_some_and(|it| whose(&it.census) == whose(&truth)));
                self.read_exactly.add(reading.is_some_and(|it| it.census == truth));
            }
            if reading.is_none_or(|it| it.census != truth) {
                let read = reading.map(|it| format!("{} {:?}", it.census.summary(state), it.trust));
                misread.push(format!(
                    "{}: {} is read as {read:?}",
                    state.sector_name(at),
                    truth.summary(state)
                ));
            }
            self.unmarked.add(state.is_sure_of(Value::Structures(at)));
            if state.is_sure_of(Value::Structures(at)) {
                self.unmarked_right.add(recorded == truth);
            }
        }
        misread
    }

    /// The median and the worst.
    pub(super) fn inputs(&self, round: u16, count: Count) -> Option<(usize, usize)> {
        let mut inputs: Vec<_> = self.inputs_by_round.get(&round)?.iter().map(count).collect();
        inputs.sort_unstable();
        Some((*inputs.get(inputs.len() / 2)?, *inputs.last()?))
    }

    pub(super) fn print(&self, games: u64) {
        let Self {
            borg_turns, cube_moves, occupied, read_whose, read_exactly, unmarked, unmarked_right, ..
        } = self;
        let differing = self.mismatches.len();
        println!("{games} games, {borg_turns} Borg turns, {cube_moves} Cube moves, {differing} differ");
        println!(
            "Sectors with plastic: {occupied}. Read right: whose Ships {read_whose}, every piece {read_exactly}"
        );
        println!("Sectors with no ? on the map: {unmarked}. Every piece right in {unmarked_right}");
        println!("Cards for Sectors: {}. Put right on the picture: {:#?}", self.cards, self.miscaptioned);
        let counts: [(&str, Count); 5] = [
            ("in all", |it| it.of_the_turn),
            ("with real Command cards", |it| it.of_the_turn - it.hand_cards),
            ("less the players' choices", |it| it.of_the_turn - it.choices),
            ("with a key for each lane", |it| it.of_the_turn + it.lanes),
            ("with battles", |it| it.of_the_turn + it.in_battles),
        ];
        for (&round, turns) in &self.inputs_by_round {
            let figures =
                counts.map(|(name, count)| format!("{name} {:?}", self.inputs(round, count).unwrap()));
            let all: Vec<_> = turns.iter().map(|it| it.of_the_turn).collect();
            println!("Inputs in round {round}, median and worst: {}. Each: {all:?}", figures.join(", "));
        }
        println!("By cause, in all rounds: {:?}", self.inputs_by_cause);
    }
}
