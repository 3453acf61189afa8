//! A case's steps: actions with their names as people type them.

use serde::Deserialize;
use strum::VariantNames;
use toml::{Spanned, Table, Value};

use super::file::Name;
use super::names::{Found, Names};
use crate::chapters::{Action, Order};
use crate::state::State;
use crate::vocabulary::{FactionId, Sector, with_hint};

const PLACE_KEYS: [&str; 4] = ["at", "from", "to", "cube"];

pub(super) const OVERRULE_KEY: &str = "overrule";

/// Whether a step is to be carried out even if the rules refuse it.
pub(super) fn is_overruled(names: &Names, step: &Spanned<Table>) -> Found<bool> {
    let given = step.get_ref().get(OVERRULE_KEY).map_or(Some(false), Value::as_bool);
    given.ok_or_else(|| names.error(step.span(), "key `overrule` is true or false"))
}

pub(super) fn places_named(step: &Spanned<Table>) -> impl Iterator<Item = Name> {
    PLACE_KEYS
        .iter()
        .filter_map(|&key| Some(Spanned::new(step.span(), step.get_ref().get(key)?.as_str()?.to_owned())))
}

/// Reads a step on the position that it is played in, since earlier steps may have grown the map.
/// It is taken by `player` unless it has `by`.
pub(super) fn read(names: &Names, state: &State, step: &Spanned<Table>, player: FactionId) -> Found<Order> {
    let name = |value: &Value| {
        Spanned::new(step.span(), value.as_str().map_or_else(|| value.to_string(), str::to_owned))
    };
    let mut keys = step.get_ref().clone();
    keys.remove(OVERRULE_KEY);
    let by = keys.remove("by").map_or(Ok(player), |by| names.player(state, &name(&by)))?;
    let rival = keys.get("rival").map(|it| names.player(state, &name(it))).transpose()?;
    for (key, value) in keys.iter_mut().filter(|(_, value)| value.is_str()) {
        let typed = name(value);
        *value = Value::String(match key.as_str() {
            "do" => names
                .one_of("step", &typed, &Action::VARIANTS.iter().map(|&it| (it, it)).collect::<Vec<_>>())?
                .to_owned(),
            key if PLACE_KEYS.contains(&key) => names.sector(state, &typed)?.into(),
            "rival" | "owner" => names.player(state, &typed)?.to_string(),
            "card" => names.card(state, &typed, Some(by))?.to_string(),
            "target" => names.card(state, &typed, rival)?.to_string(),
            "fleet" => names.fleet(state, by, &typed)?.to_string(),
            "what" => typed.get_ref().trim().to_lowercase().replace("ships", "ship").replace(" node", ""),
            "title" => typed.into_inner(),
            _ => typed.get_ref().trim().to_lowercase().replace([' ', '_'], "-"),
        });
    }
    let action: Action = Action::deserialize(Value::Table(keys))
        .map_err(|it| names.error(step.span(), with_hint(it.message())))?;
    Ok(Order { by, action })
}

pub(super) fn write(names: &Names, state: &State, order: &Order) -> Table {
    let mut keys = Table::try_from(&order.action).unwrap_or_default();
    for (_, value) in keys.iter_mut().filter(|(key, _)| PLACE_KEYS.contains(&key.as_str())) {
        if let Ok(at) = value.clone().try_into::<Sector>() {
            *value = names.sector_key(state, at).into();
        }
    }
    if order.by != state.acting_player() {
        keys.insert("by".to_owned(), order.by.as_str().into());
    }
    keys
}
