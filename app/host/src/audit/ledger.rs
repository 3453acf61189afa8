//! Every Resource and Ascendancy token that a player has gained or spent, with its cause.

use viewscreen_engine::{Change, Counter, FactionId, Game, Resource, Resources, Rule};

use super::{Timeline, is_shown, without_name};

pub const LEDGER_COLUMNS: [Counter; 4] =
    [Counter::Production, Counter::Research, Counter::Culture, Counter::Ascendancy];

/// An amount for each of [`LEDGER_COLUMNS`].
pub type Amounts = [i64; 4];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Posting {
    pub entry: usize,
    pub round: u16,
    pub rule: Rule,
    pub cause: String,
    pub change: Amounts,
    pub balance: Amounts,
}

/// What stands: undone steps are left out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ledger {
    pub player: FactionId,
    pub postings: Vec<Posting>,
}

impl Ledger {
    pub fn of(player: FactionId, game: &Game, timeline: &Timeline) -> Self {
        let mut ledger = Self { player, postings: Vec::new() };
        let steps: Vec<_> = game.steps_in_effect().collect();
        for (entry, step) in steps.into_iter().rev() {
            let Some(row) = timeline.row(entry) else { break };
            for fact in step.facts.iter().filter(|fact| is_shown(game, fact)) {
                let Some(asked) = amounts(player, &fact.change) else { continue };
                let before = ledger.balance();
                // A counter stops at its ends, as on the console.
                let most = |column: usize| i64::from(LEDGER_COLUMNS[column].most());
                let balance: Amounts = std::array::from_fn(|it| (before[it] + asked[it]).clamp(0, most(it)));
                let change: Amounts = std::array::from_fn(|it| balance[it] - before[it]);
                if change != [0; 4] {
                    let cause = without_name(
                        timeline.cause_of(row, fact.interjected),
                        game.state().side_name(player),
                    )
                    .to_owned();
                    ledger.postings.push(Posting {
                        entry,
                        round: row.round,
                        rule: fact.rule,
                        cause,
                        change,
                        balance,
                    });
                }
            }
        }
        ledger
    }

    pub fn balance(&self) -> Amounts {
        self.postings.last().map_or([0; 4], |last| last.balance)
    }

    pub fn gained(&self) -> Amounts {
        std::array::from_fn(|column| self.postings.iter().map(|it| it.change[column].max(0)).sum())
    }

    pub fn spent(&self) -> Amounts {
        std::array::from_fn(|column| self.postings.iter().map(|it| it.change[column].min(0)).sum())
    }
}

/// `+3`, `−1`, or nothing for zero.
pub fn signed(amount: i64) -> String {
    match amount {
        0 => String::new(),
        1.. => format!("+{amount}"),
        _ => format!("−{}", -amount),
    }
}

fn amounts(of: FactionId, change: &Change) -> Option<Amounts> {
    let times = |resources: Resources, sign: i64| {
        let [production, research, culture] = Resource::ALL.map(|kind| sign * i64::from(resources[kind]));
        [production, research, culture, 0]
    };
    match *change {
        Change::Gained { player, resources } if player == of => Some(times(resources, 1)),
        Change::Spent { player, resources } if player == of => Some(times(resources, -1)),
        Change::Counted { player, counter, by } if player == of => {
            Some(LEDGER_COLUMNS.map(|column| if column == counter { by.into() } else { 0 }))
        }
        _ => None,
    }
}
