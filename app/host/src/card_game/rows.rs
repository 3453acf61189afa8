//! The timeline, and challenges to its entries.

use viewscreen_ccg::{Entry, Format, Game, Ruling};

use crate::audit::{Row, Timeline};

pub fn timeline(game: &Game) -> Timeline {
    let (journal, state) = (game.journal(), game.state());
    let title_of =
        |entry: Option<usize>| entry.and_then(|it| journal.step(it)).map_or("", |step| &step.title);
    let row = |(entry, stored): (usize, &Entry)| {
        let (turn, player) = state.turn_after(game.turns_ended_after(entry.saturating_sub(1)));
        let title = match stored {
            Entry::Step(step) => step.title.clone(),
            Entry::Undo => format!("Undo: {}", title_of(journal.head_after(entry.saturating_sub(1)))),
            Entry::Redo => format!("Redo: {}", title_of(journal.head_after(entry))),
            Entry::Rewind(to) => format!("Back to just after entry {}", to + 1),
            Entry::Remark { about, text } => {
                about.map_or(text.clone(), |it| format!("On entry {}. {text}", it.saturating_add(1)))
            }
        };
        let refusal = journal.step(entry).and_then(|step| step.overruled.as_ref());
        let refusal = refusal.map(|it| format!("The judge said: {it}"));
        let words = Vec::from_iter(game.lines(entry).into_iter().map(|line| line.text)).join("\n");
        Row::plain(entry, format!("Turn {turn}: {}", state.name(player)), title, refusal, &words)
    };
    Timeline::plain(journal, journal.entries().iter().enumerate().map(row).collect())
}

/// An entry's question asked again under this game's rules, and then under the others. None if it asked nothing.
pub fn opinions(game: &Game, entry: usize) -> Option<[(Format, Ruling); 2]> {
    let own = game.state().setup.format;
    let [own, other] = [own, own.other()].map(|format| Some((format, game.ask_again(entry, format)?)));
    Some([own?, other?])
}
