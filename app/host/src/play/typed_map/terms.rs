//! What each word of a typed line could stand for.

use viewscreen_engine::{FactionId, Resource, Resources, State, SystemId};
use viewscreen_search::{complete, words};

use super::MapLineError;

pub(super) const MOST_WORDS: usize = 40;
const MOST_READINGS: usize = 32;
const MOST_COMPLETIONS: usize = 5;
/// In a disc's name.
const MOST_NAME_WORDS: usize = 4;
/// More letters than any planet has Sites.
const MOST_NODE_LETTERS: usize = 6;

const FILLERS: [&str; 10] = ["at", "in", "on", "to", "the", "and", "with", "node", "nodes", "level"];
const KEYWORDS: [(&[&str], Term); 7] = [
    (&["ships"], Term::Ships),
    (&["cubes"], Term::Cube),
    (&["starbase", "base"], Term::Starbase),
    (&["spire", "world"], Term::Spire),
    (&["civilisation", "civilization"], Term::Civilisation),
    (&["empty", "clear"], Term::Empty),
    (&["remove", "delete"], Term::Remove),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Term {
    Number(u16),
    System(SystemId),
    Player(FactionId),
    Nodes(Resources),
    Ships,
    Cube,
    Starbase,
    Spire,
    Civilisation,
    Empty,
    Remove,
}

/// The ways to read a line, likeliest first.
pub(super) fn readings(state: &State, typed: &str) -> Result<Vec<Vec<Term>>, MapLineError> {
    let words = split(typed);
    if words.len() > MOST_WORDS {
        return Err(MapLineError::TooLong);
    }
    let (mut readings, mut rest): (Vec<Vec<Term>>, &[String]) = (vec![Vec::new()], &words);
    while let [word, ..] = rest {
        let (meanings, length) = match long_name(state, rest) {
            Some((system, length)) => (vec![Term::System(system)], length),
            None if FILLERS.contains(&word.as_str()) => {
                rest = &rest[1..];
                continue;
            }
            None => (meanings(state, word), 1),
        };
        if meanings.is_empty() {
            return Err(MapLineError::UnknownWord(word.clone()));
        }
        let longer =
            readings.iter().flat_map(|terms| meanings.iter().map(|&it| [&terms[..], &[it]].concat()));
        readings = longer.take(MOST_READINGS).collect();
        rest = &rest[length..];
    }
    Ok(readings)
}

pub(super) fn completions(state: &State, typed: &str) -> Vec<(SystemId, String)> {
    let words = split(typed);
    let Some(last) = words.last().filter(|_| !typed.ends_with(' ')) else { return Vec::new() };
    let is_long =
        |start: &usize| long_name(state, &words[*start..]).is_some_and(|it| start + it.1 == words.len());
    let is_name = || meanings(state, last).iter().any(|it| matches!(it, Term::System(_)));
    let start = (words.len().saturating_sub(MOST_NAME_WORDS)..words.len()).find(is_long);
    let Some(start) = start.or_else(|| is_name().then_some(words.len() - 1)) else { return Vec::new() };
    let before: String = words[..start].iter().map(|word| format!("{word} ")).collect();
    let found = discs(state, &words[start..].join(" ")).into_iter().take(MOST_COMPLETIONS);
    found.map(|system| (system, format!("{before}{system} "))).collect()
}

/// Also between digits and letters, as in `2P`.
fn split(typed: &str) -> Vec<String> {
    let letters: Vec<char> = typed.chars().collect();
    let runs = letters.chunk_by(|one, next| one.is_ascii_digit() == next.is_ascii_digit());
    runs.flat_map(|run| words(&String::from_iter(run))).collect()
}

/// The discs that fit, with those on the map and then those of this group's boxes first among equals.
fn discs(state: &State, typed: &str) -> Vec<SystemId> {
    if let Some(disc) = state.catalogue().find_disc(typed) {
        return vec![disc.name];
    }
    let mut all = Vec::from_iter(state.catalogue().discs());
    all.sort_by_key(|disc| (!state.is_on_map(disc.name), state.config().sets_left_out.contains(&disc.set)));
    let mut found = complete(typed, all.into_iter().map(|disc| disc.name), ToString::to_string);
    // The matcher's own order holds only among names that begin alike.
    found.sort_by_key(|&it| !(state.is_on_map(it) && words(it.as_str()).join(" ").starts_with(typed)));
    found
}

/// The disc whose name the first two or more words spell, and how many they are. The last may be cut short,
/// unless it means something by itself: `murasaki 3` is a lane, and `cardassia pr` two Nodes.
fn long_name(state: &State, typed: &[String]) -> Option<(SystemId, usize)> {
    (2..=typed.len().min(MOST_NAME_WORDS)).rev().find_map(|length| {
        let (last, first) = typed[..length].split_last()?;
        let is_spelt = |name: &str| {
            let name = split(name);
            let begins = first.iter().zip(&name).all(|(typed, word)| word.starts_with(typed));
            let ends =
                |word: &String| word == last || (word.starts_with(last) && sure_meaning(last).is_none());
            begins && name.get(length - 1).is_some_and(ends)
        };
        let mut discs = state.catalogue().discs();
        let disc = discs.find(|it| is_spelt(it.name.as_str()) || it.aliases.iter().any(|it| is_spelt(it)))?;
        Some((disc.name, length))
    })
}

/// A number, Nodes by their letters, or a piece by its whole name.
fn sure_meaning(word: &str) -> Option<Term> {
    if word.bytes().all(|it| it.is_ascii_digit()) {
        return Some(Term::Number(word.parse().unwrap_or(u16::MAX)));
    }
    let named = Resource::ALL.into_iter().find(|kind| kind.to_string().eq_ignore_ascii_case(word));
    let of_letter =
        |letter: char| Resource::ALL.into_iter().find(|it| it.letter().eq_ignore_ascii_case(&letter));
    let lettered: Option<Vec<Resource>> = word.chars().map(of_letter).collect();
    let kinds = named.map(|it| vec![it]).or(lettered.filter(|it| it.len() <= MOST_NODE_LETTERS));
    let nodes = kinds.map(|kinds| kinds.into_iter().fold(Resources::NONE, |all, it| all + it.times(1)));
    let is_whole = |name: &&str| *name == word || name.strip_suffix('s') == Some(word);
    nodes.map(Term::Nodes).or(KEYWORDS.iter().find(|it| it.0.iter().any(is_whole)).map(|it| it.1))
}

fn meanings(state: &State, word: &str) -> Vec<Term> {
    let disc = || discs(state, word).first().map(|&it| Term::System(it));
    match sure_meaning(word) {
        // `earth 3 r` is on its way to Risa.
        Some(nodes @ Term::Nodes(_)) => return [nodes].into_iter().chain(disc()).collect(),
        Some(term) => return vec![term],
        None => {}
    }
    let begins = |name: &str| words(name).iter().any(|it| it.starts_with(word));
    let players = state.playing().filter_map(|it| state.catalogue().faction(it)).filter(|faction| {
        begins(&faction.name) || begins(faction.id.as_str()) || faction.aliases.iter().any(|it| begins(it))
    });
    let players: Vec<Term> = players.map(|faction| Term::Player(faction.id)).collect();
    let pieces =
        KEYWORDS.iter().filter(|it| word.len() > 2 && it.0.iter().any(|name| name.starts_with(word)));
    let others = players.into_iter().chain(pieces.map(|it| it.1));
    match state.catalogue().find_disc(word) {
        Some(whole) => [Term::System(whole.name)].into_iter().chain(others).collect(),
        None => others.chain(disc()).collect(),
    }
}
