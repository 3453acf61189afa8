//! A pack's values as people type them: `"GORN"`, `"Gorn."` and `"gorn"` are one id, and `"4"` is a number.

use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::vocabulary::{TypedError, parse_respelt, unquoted};

/// The keys whose values are shown to the players as they were typed.
const FREE_TEXT: [&str; 8] = ["name", "aliases", "text", "doubt", "variant", "label", "agents", "key"];

pub(super) fn parse<T: DeserializeOwned>(text: &str) -> Result<T, TypedError> {
    parse_respelt(text, |text, pack| respell_table(text, "", pack))
}

/// `section` is the key that holds this table.
fn respell_table<'a>(text: &'a str, section: &str, table: &mut DeTable<'a>) {
    for (key, value) in table.iter_mut() {
        let key: &str = key.get_ref();
        let is_disc_name: bool = (section, key) == ("faction", "home");
        if !FREE_TEXT.contains(&key) && !is_disc_name {
            respell(text, key, value);
        }
    }
}

fn respell<'a>(text: &'a str, key: &str, value: &mut Spanned<DeValue<'a>>) {
    let bare = unquoted(text, value).filter(|it| !it.is_float() && !["letter", "set"].contains(&key));
    match value.get_mut() {
        DeValue::Table(table) => respell_table(text, key, table),
        DeValue::Array(items) => items.iter_mut().for_each(|item| respell(text, key, item)),
        DeValue::String(word) => {
            *value.get_mut() = bare.unwrap_or_else(|| DeValue::String(usual_form(key, word).into()));
        }
        _ => {}
    }
}

fn usual_form(key: &str, word: &str) -> String {
    let word = word.trim().trim_end_matches('.');
    match key {
        "side" | "letter" => word.to_uppercase(),
        "id" | "faction" | "home" => word.to_lowercase().replace([' ', '_'], "-"),
        _ => word.to_lowercase(),
    }
}
