//! How each side stood as each round ended.

use viewscreen_engine::{Change, Game, Side, State};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    Ascendancy,
    Systems,
    Nodes,
    Ships,
}

impl Measure {
    pub const ALL: [Self; 4] = [Self::Ascendancy, Self::Systems, Self::Nodes, Self::Ships];

    pub fn name(self) -> &'static str {
        match self {
            Self::Ascendancy => "Ascendancy",
            Self::Systems => "Systems Controlled",
            Self::Nodes => "Resource Nodes",
            Self::Ships => "Ships and Cubes",
        }
    }

    fn of(self, state: &State, side: Side) -> u32 {
        let own = || state.systems().filter(|it| it.control.is_some() && it.control == side.player());
        match (self, side.player()) {
            (Self::Ascendancy, Some(player)) => state.ascendancy(player).into(),
            (Self::Systems, Some(_)) => own().count() as u32,
            (Self::Nodes, Some(_)) => own().map(|system| u32::from(system.nodes.total())).sum(),
            (Self::Ships, Some(player)) => state.groups_of(player).map(|(_, count)| u32::from(count)).sum(),
            (Self::Systems, None) => state.borg_worlds().count() as u32,
            (Self::Ships, None) => state.cubes().count() as u32,
            (Self::Ascendancy | Self::Nodes, None) => 0,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chart {
    pub measure: Measure,
    /// A value for each of the course's rounds.
    pub series: Vec<(Side, Vec<u32>)>,
}

impl Chart {
    /// The top of the value axis, and the step between its marks.
    pub fn axis(&self) -> (u32, u32) {
        let most = self.series.iter().flat_map(|(_, values)| values).copied().max().unwrap_or(0).max(1);
        let mut steps = (0..9).flat_map(|power| [1, 2, 5].map(|it| it * 10_u32.pow(power)));
        let step = steps.find(|step| most.div_ceil(*step) <= 5).unwrap_or(most);
        (most.div_ceil(step).saturating_mul(step), step)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Course {
    /// Each round with its last entry. Round 0 is the set-up, and the last may be unfinished.
    pub rounds: Vec<(u16, usize)>,
    pub charts: Vec<Chart>,
}

impl Course {
    pub fn of(game: &Game) -> Self {
        let rounds = round_ends(game);
        let states: Vec<State> = rounds.iter().map(|&(_, entry)| game.state_after(entry)).collect();
        let players = || game.state().players().iter().map(|player| Side::from(player.faction));
        let chart = |measure: Measure| {
            let series = players()
                .chain([Side::Borg])
                .map(|side| (side, states.iter().map(|state| measure.of(state, side)).collect::<Vec<u32>>()));
            let series =
                series.filter(|(side, values)| *side != Side::Borg || values.iter().any(|&it| it > 0));
            Chart { measure, series: series.collect() }
        };
        Self { charts: Measure::ALL.map(chart).into(), rounds }
    }
}

/// The step that begins a round also ends the one before.
fn round_ends(game: &Game) -> Vec<(u16, usize)> {
    let mut ends: Vec<(u16, usize)> = Vec::new();
    for (entry, step) in game.steps_in_effect() {
        let began = step.facts.iter().rev().find_map(|fact| match fact.change {
            Change::RoundBegan { round } => Some(round),
            _ => None,
        });
        match began {
            Some(round) => ends.push((round.saturating_sub(1), entry)),
            None if ends.is_empty() => ends.push((game.state().round(), entry)),
            None => {}
        }
    }
    ends.reverse();
    ends
}
