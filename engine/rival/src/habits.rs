//! What sets the three levels apart. All play by the same rules and see the same things.

use viewscreen_engine::Skill;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Habits {
    /// The most rounds of income that it counts.
    pub(crate) foresight_rounds: f64,
    /// How many Commands it spends in a turn. Fewer also leave people less to move.
    pub(crate) most_commands: u16,
    /// How far off its idea of a plan's worth can be, as a share of the truth.
    pub(crate) misjudgement: f64,
    /// The share of a danger that it takes seriously.
    pub(crate) caution: f64,
    /// The least that a Command has to gain, in Culture. Somebody has to move the pieces.
    pub(crate) least_gain: f64,
    /// How many sets of plans it compares.
    pub(crate) search_nodes: u32,
    /// Whether it saves for what it cannot yet afford, and readies Ships for the next turn.
    pub(crate) thinks_ahead: bool,
    /// Whether it takes Mulligans, bids, and replaces Nodes.
    pub(crate) knows_tricks: bool,
    pub(crate) watches_leader: bool,
}

impl Habits {
    pub(crate) fn of(skill: Skill) -> Self {
        match skill {
            Skill::Easy => Self {
                foresight_rounds: 2.5,
                most_commands: 3,
                misjudgement: 1.0,
                caution: 0.2,
                least_gain: 0.35,
                search_nodes: 1,
                thinks_ahead: false,
                knows_tricks: false,
                watches_leader: false,
            },
            Skill::Normal => Self {
                foresight_rounds: 3.9,
                most_commands: 3,
                misjudgement: 0.7,
                caution: 0.6,
                least_gain: 0.25,
                search_nodes: 1,
                thinks_ahead: false,
                knows_tricks: false,
                watches_leader: true,
            },
            Skill::Hard => Self {
                foresight_rounds: 7.0,
                most_commands: u16::MAX,
                misjudgement: 0.0,
                caution: 1.0,
                least_gain: 0.12,
                search_nodes: 2_000,
                thinks_ahead: true,
                knows_tricks: true,
                watches_leader: true,
            },
        }
    }
}
