//! An answer to "was that legal?": legal, illegal, or legal if.

use viewscreen_engine::{Change, Counter, FactionId, Game, Order, Refusal, Silent, State, Value, Verdict};

/// More of any counter than an action can cost.
const PLENTY: u16 = 200;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ruling {
    Legal,
    Illegal(Refusal),
    /// It rests on what the app did not know. Each condition is a clause.
    LegalIf(Vec<String>),
    /// Illegal on the record, which was out of date on these points.
    IllegalUnless(Refusal, Vec<String>),
}

impl Ruling {
    /// Judges an order on a scratch game's position. Trials of it are made there and undone.
    pub fn on(scratch: &mut Game, order: &Order) -> Self {
        let (on, likely) = match scratch.state().judge(order) {
            Verdict::Legal => return Self::Legal,
            Verdict::Illegal(refusal) => return Self::Illegal(refusal),
            Verdict::Depends { on, likely } => (on, likely),
        };
        let doubts = |state: &State| on.iter().map(|&value| state.value_name(value)).collect();
        match (conditions(scratch, order), likely) {
            (Ok(conditions), _) if conditions.is_empty() => Self::Legal,
            (Ok(conditions), _) => Self::LegalIf(conditions),
            (Err(_), None) => {
                Self::LegalIf(on.iter().map(|&value| as_recorded(scratch.state(), value)).collect())
            }
            (Err(refusal), _) if on.iter().all(|&value| spendable(value).is_some()) => Self::Illegal(refusal),
            (Err(refusal), _) => Self::IllegalUnless(refusal, doubts(scratch.state())),
        }
    }

    pub fn headline(&self) -> &'static str {
        match self {
            Self::Legal => "Legal",
            Self::Illegal(_) => "Illegal",
            Self::LegalIf(_) => "Legal if…",
            Self::IllegalUnless(..) => "Illegal, unless…",
        }
    }

    /// The reason or the conditions, as sentences.
    pub fn reason(&self) -> String {
        let because = |refusal: &Refusal| format!("{} ({})", refusal.reason, refusal.rule);
        match self {
            Self::Legal => "Nothing in the rules forbids it.".to_owned(),
            Self::Illegal(refusal) => because(refusal),
            Self::LegalIf(conditions) => format!("It is legal if {}.", conditions.join(", and ")),
            Self::IllegalUnless(refusal, doubts) => {
                format!(
                    "{} That could change if the record is wrong about {}.",
                    because(refusal),
                    doubts.join(", or ")
                )
            }
        }
    }
}

/// A counter of which more can never make an action illegal.
fn spendable(value: Value) -> Option<(FactionId, Counter)> {
    use Counter::{Commands, Culture, Production, Research};
    match value {
        Value::Counter(player, counter @ (Production | Research | Culture | Commands)) => {
            Some((player, counter))
        }
        _ => None,
    }
}

fn as_recorded(state: &State, value: Value) -> String {
    match value {
        Value::Counter(player, counter) => {
            format!("{} stood at {}", state.value_name(value), state.counter(player, counter))
        }
        _ => format!("{} were as recorded", state.value_name(value)),
    }
}

type Holdings = Vec<(FactionId, Counter, u16)>;

/// The least that the unknown counters must have held, or why no amount would do.
fn conditions(scratch: &mut Game, order: &Order) -> Result<Vec<String>, Refusal> {
    let unknown = scratch.state().unknown().filter_map(spendable);
    let mut held: Holdings = unknown.map(|(player, counter)| (player, counter, PLENTY)).collect();
    let on = trial(scratch, order, &held)?;
    let mut clauses: Vec<String> = Vec::new();
    for value in on {
        let Some(index) =
            held.iter().position(|&(player, counter, _)| value == Value::Counter(player, counter))
        else {
            clauses.push(as_recorded(scratch.state(), value));
            continue;
        };
        let amounts: Vec<u16> = (0..PLENTY).collect();
        let least = amounts.partition_point(|&amount| {
            held[index].2 = amount;
            trial(scratch, order, &held).is_err()
        });
        held[index].2 = least as u16;
        let (player, counter, _) = held[index];
        match (least, counter) {
            (0, _) => {}
            (1, Counter::Commands) => {
                clauses.push(format!("the {} had a Command left", scratch.state().side_name(player)))
            }
            _ => clauses
                .push(format!("the {} had at least {least} {counter}", scratch.state().side_name(player))),
        }
    }
    Ok(clauses)
}

/// Judges with the counters set so, giving the unknown values that a legal verdict rests on.
fn trial(scratch: &mut Game, order: &Order, held: &Holdings) -> Result<Vec<Value>, Refusal> {
    let set = |&(player, counter, amount): &(FactionId, Counter, u16)| {
        let by = i32::from(amount) - i32::from(scratch.state().counter(player, counter));
        Change::Counted { player, counter, by }
    };
    let (changes, entries): (Vec<Change>, usize) = (held.iter().map(set).collect(), scratch.entries().len());
    _ = scratch.correct(changes, "", &mut Silent);
    let verdict = scratch.state().judge(order);
    if scratch.entries().len() > entries {
        _ = scratch.undo();
    }
    match verdict {
        Verdict::Legal => Ok(Vec::new()),
        Verdict::Depends { on, likely: None } => Ok(on),
        Verdict::Illegal(refusal) | Verdict::Depends { likely: Some(refusal), .. } => Err(refusal),
    }
}
