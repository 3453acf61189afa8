//! A case's values as people type them: `"4"` is a number, and `"Major Probe"` is `major-probe`.
//!
//! Names are matched loosely when they are looked up. They are left alone here, since one may be all digits.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::file::CaseFile;
use crate::vocabulary::{TypedError, parse_respelt, unquoted};

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Name,
    /// A number, `true` or `false`.
    Bare,
    /// One of a fixed set of words.
    Word,
}

/// Keys that hold numbers or switches, themselves or anywhere inside.
#[rustfmt::skip]
const BARE_KEYS: [&str; 43] = [
    "round", "gamma_quadrant", "dominion_war", "dice", "area", "sizes", "lane_numbers", "lanes_laid", "answered",
    "production", "research", "culture", "ascendancy", "weapons", "shields", "commands", "mulligans",
    "claimed_ships", "starbases_commissioned", "committed", "holds", "number", "played", "hidden",
    "starbase", "civilisation", "civilization", "spire", "spire_cube", "mm", "unexplored", "fixed", "agents",
    "ratings", "sectors", "degrees", "count", "warp", "reshuffles", "generation", "delay", "agreement",
    "late_borg",
];
/// The same, in a step.
const BARE_STEP_KEYS: [&str; 3] = ["ships", "timed", "overrule"];
const WORD_KEYS: [&str; 9] =
    ["mode", "start", "level", "status", "until", "standing", "sets_left_out", "table_decks", "untracked"];

pub(super) fn parse(text: &str) -> Result<CaseFile, TypedError> {
    parse_respelt(text, |text, case| respell_table(text, "", Kind::Name, case))
}

/// `section` is the key that holds this table.
fn respell_table<'a>(text: &'a str, section: &str, outer: Kind, table: &mut DeTable<'a>) {
    for (key, value) in table.iter_mut() {
        let key: &str = key.get_ref();
        let kind = match key {
            "answers" | "expect" if section.is_empty() => continue,
            _ if BARE_KEYS.contains(&key) || (section == "steps" && BARE_STEP_KEYS.contains(&key)) => {
                Kind::Bare
            }
            _ if WORD_KEYS.contains(&key) => Kind::Word,
            _ => outer,
        };
        respell(text, key, kind, value);
    }
}

fn respell<'a>(text: &'a str, key: &str, kind: Kind, value: &mut Spanned<DeValue<'a>>) {
    if let Some(bare) = (kind == Kind::Bare).then(|| unquoted(text, value)).flatten() {
        *value.get_mut() = bare;
    }
    match value.get_mut() {
        DeValue::Table(table) => respell_table(text, key, kind, table),
        DeValue::Array(items) => {
            for (index, item) in items.iter_mut().enumerate() {
                let is_length = key == "lanes" && index == 2 && item.get_ref().is_str();
                respell(text, key, if is_length { Kind::Bare } else { kind }, item);
            }
        }
        DeValue::String(word) if kind == Kind::Word => {
            *word = word.trim().to_lowercase().replace([' ', '_'], "-").into();
        }
        _ => {}
    }
}
