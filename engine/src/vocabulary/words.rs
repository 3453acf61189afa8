//! Small pieces of English.

use std::fmt::Display;

/// `a`, `a and b`, `a, b and c`.
pub(crate) fn list(items: &[impl Display]) -> String {
    let items: Vec<String> = items.iter().map(ToString::to_string).collect();
    match items.split_last() {
        Some((last, [])) => last.clone(),
        Some((last, rest)) => format!("{} and {last}", rest.join(", ")),
        None => String::new(),
    }
}

/// `1 Ship`, `3 Ships`.
pub(crate) fn count(number: impl Into<i64>, noun: &str) -> String {
    let number: i64 = number.into();
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// With a capital first letter.
pub(crate) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// `1 die`, `3 dice`.
pub(crate) fn dice(number: u16) -> String {
    format!("{number} {}", if number == 1 { "die" } else { "dice" })
}
