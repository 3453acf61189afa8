//! The timeline, and challenges to its entries.

use viewscreen_ccg::{Entry, Format, Game, Line, Refusal, Ruling};

#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub entry: usize,
    /// The turn in which it was made.
    pub heading: String,
    pub title: String,
    /// Crews are left out until the game has ended.
    pub lines: Vec<Line>,
    pub overruled: Option<Refusal>,
    pub is_undone: bool,
    /// The table's verdicts on it.
    pub remarks: Vec<String>,
}

impl Row {
    pub fn tags(&self) -> impl Iterator<Item = &'static str> + use<> {
        let tags = [
            (self.overruled.is_some(), "overruled"),
            (self.is_undone, "undone"),
            (!self.remarks.is_empty(), "disputed"),
        ];
        tags.into_iter().filter_map(|(holds, tag)| holds.then_some(tag))
    }
}

/// One for each entry.
pub fn rows(game: &Game) -> Vec<Row> {
    let (journal, state) = (game.journal(), game.state());
    let mut rows: Vec<Row> = Vec::new();
    for ((entry, stored), stands) in journal.entries().iter().enumerate().zip(journal.in_effect()) {
        let (turn, player) = state.turn_after(game.turns_ended_after(entry.saturating_sub(1)));
        let title_of =
            |entry: Option<usize>| entry.and_then(|it| journal.step(it)).map_or("", |step| &step.title);
        let title = match stored {
            Entry::Step(step) => step.title.clone(),
            Entry::Undo => format!("Undo: {}", title_of(journal.head_after(entry.saturating_sub(1)))),
            Entry::Redo => format!("Redo: {}", title_of(journal.head_after(entry))),
            Entry::Rewind(to) => format!("Back to just after entry {}", to + 1),
            Entry::Remark { about, text } => {
                about
                    .and_then(|it| rows.get_mut(it))
                    .into_iter()
                    .for_each(|row| row.remarks.push(text.clone()));
                about.map_or(text.clone(), |it| format!("On entry {}. {text}", it.saturating_add(1)))
            }
        };
        rows.push(Row {
            entry,
            heading: format!("Turn {turn}: {}", state.name(player)),
            title,
            lines: game.lines(entry),
            overruled: journal.step(entry).and_then(|step| step.overruled.clone()),
            is_undone: !stands,
            remarks: Vec::new(),
        });
    }
    rows
}

/// An entry's question asked again under this game's rules, and then under the others. None if it asked nothing.
pub fn opinions(game: &Game, entry: usize) -> Option<[(Format, Ruling); 2]> {
    let own = game.state().setup.format;
    let [own, other] = [own, own.other()].map(|format| Some((format, game.ask_again(entry, format)?)));
    Some([own?, other?])
}
