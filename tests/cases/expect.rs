//! Compares a case's outcome with its `[expect]` table.

use serde_json::{Value, json};
use viewscreen_engine::{Ask, Deck, Game, Odds, State, Waiting};

const POSITION_MM: f64 = 5.0;

pub(crate) fn odds(odds: Option<Odds>) -> Value {
    odds.map_or(Value::Null, |it| {
        serde_json::json!({
            "attacker": it.attacker, "defender": it.defender, "both": it.both, "neither": it.neither,
            "attacker_losses": it.attacker_losses, "defender_losses": it.defender_losses,
        })
    })
}

/// What the next draw from each deck in `wanted` could be, or the draw that the game is waiting for.
pub(crate) fn decks(game: &Game, wanted: &Value) -> Value {
    let left = |key: &str| {
        let deck: Deck = serde_json::from_value(json!(key.replace("gamma", "gamma-discs"))).unwrap();
        if let Some(Waiting::Question(question)) = game.waiting()
            && let Ask::Draw { deck: asked, from } = &question.ask
            && *asked == deck
        {
            return json!(from);
        }
        json!(game.state().drawable(deck))
    };
    Value::Object(entries(wanted).map(|(key, _)| (key.clone(), left(key))).collect())
}

/// Each lane in `wanted`, with the Systems that it could Connect to.
pub(crate) fn fits(state: &State, wanted: &Value) -> Value {
    let test = |lane: &Value| {
        let (from, sectors) = (lane[0].as_str().unwrap(), lane[1].as_u64().unwrap() as u8);
        let ghost = state.fit_lane(state.players()[0].faction, from.into(), sectors).unwrap();
        let ends = ghost.alternatives.iter().filter_map(|it| it.to);
        json!([from, sectors, sorted(ends.map(|to| to.to_string()))])
    };
    items(wanted).map(test).collect()
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn entries(table: &Value) -> impl Iterator<Item = (&String, &Value)> {
    table.as_object().into_iter().flatten()
}

fn sorted(list: impl Iterator<Item = String>) -> Value {
    let mut list: Vec<String> = list.collect();
    list.sort();
    json!(list)
}

/// One spelling of a Sector, whichever end its lane is counted from.
fn sector(position: &Value, name: &str) -> String {
    let Some((from, (to, index))) =
        name.split_once('>').and_then(|(from, rest)| Some((from, rest.rsplit_once(':')?)))
    else {
        return name.to_owned();
    };
    match items(&position["lanes"]).find(|lane| lane[0] == to && lane[1] == from) {
        Some(lane) => {
            format!("{to}>{from}:{}", lane[2].as_i64().unwrap() + 1 - index.parse::<i64>().unwrap())
        }
        None => name.to_owned(),
    }
}

fn groups<'a>(position: &'a Value, key: &'a str) -> impl Iterator<Item = &'a Value> {
    let (owner, at) = key.split_once('@').unwrap_or_else(|| panic!("`{key}` is not owner@Sector"));
    let is_there =
        move |group: &&Value| sector(position, group["at"].as_str().unwrap()) == sector(position, at);
    items(&position["ships"]).filter(move |group| group["owner"] == owner).filter(is_there)
}

/// A key that is not written has the value that means "none" for its type.
fn or_absent(got: &Value, want: &Value, key: &str) -> Value {
    match want {
        _ if !got.is_null() => got.clone(),
        _ if key == "spire" => json!(-1),
        _ if key == "status" => json!("playing"),
        Value::Bool(_) => json!(false),
        Value::Number(_) => json!(0),
        Value::String(_) => json!(""),
        Value::Array(_) => json!([]),
        _ => json!({}),
    }
}

/// A field in the form in which it is compared.
fn comparable(key: &str, value: &Value, want: &Value) -> Value {
    let title =
        |it: &Value| it.as_str().unwrap_or_default().rsplit('/').next().unwrap_or_default().to_owned();
    let is_names = items(want).all(Value::is_string);
    match key {
        "nodes" | "tokens" => sorted(value.as_str().unwrap_or_default().chars().map(String::from)),
        "holds" if is_names => sorted(items(value).map(|it| title(it.get("from").unwrap_or(it)))),
        "holds" => sorted(items(value).map(|it| {
            format!("{} {} {}", it["from"], it["card"].as_i64().unwrap_or(1), it["exhausted"] == true)
        })),
        "projects" if is_names => sorted(items(value).map(|it| title(it.get("card").unwrap_or(it)))),
        "projects" => sorted(
            items(value)
                .map(|it| format!("{} {}", title(&it["card"]), it["committed"].as_i64().unwrap_or(0))),
        ),
        "advancements" | "exhausted" | "secret" => sorted(items(value).map(title)),
        "status" if value.is_object() && want.is_string() => json!(entries(value).next().map(|it| it.0)),
        _ => value.clone(),
    }
}

struct Faults(Vec<String>);

impl Faults {
    fn same(&mut self, what: &str, got: &Value, want: &Value) {
        if got != want {
            self.0.push(format!("{what} is {got}, not {want}"));
        }
    }

    fn fields(&mut self, what: &str, got: Option<&Value>, want: &Value) {
        let Some(got) = got else { return self.0.push(format!("{what} is not in the position")) };
        for (key, want) in entries(want) {
            let got = or_absent(&got[key], want, key);
            let along =
                |axis: usize| got[axis].as_f64().unwrap_or(f64::MAX) - want[axis].as_f64().unwrap_or(0.0);
            if key != "mm" || along(0).hypot(along(1)) > POSITION_MM {
                self.same(
                    &format!("{what} {key}"),
                    &comparable(key, &got, want),
                    &comparable(key, want, want),
                );
            }
        }
    }

    fn deck(&mut self, deck: &str, left: &Value, want: &Value) {
        let holds =
            |name: &Value| items(left).any(|it| it.as_str().unwrap().rsplit('/').next() == name.as_str());
        for (key, want) in entries(want) {
            let got = match key.as_str() {
                "count" => json!(items(left).count()),
                "has" => json!(items(want).filter(|name| holds(name)).collect::<Vec<_>>()),
                "lacks" => json!(items(want).filter(|name| !holds(name)).collect::<Vec<_>>()),
                _ => Value::Null,
            };
            self.same(&format!("{deck} {key}"), &got, want);
        }
    }

    fn distance(&mut self, want: &Value, position: &Value) {
        let along = |end: usize, axis: usize| {
            let system = items(&position["systems"]).find(|it| it["name"] == want[end]);
            system.and_then(|it| it["mm"][axis].as_f64()).unwrap_or(f64::INFINITY)
        };
        let got_mm = (along(0, 0) - along(1, 0)).hypot(along(0, 1) - along(1, 1));
        let is_near = (got_mm - want[2].as_f64().unwrap()).abs() <= POSITION_MM;
        if !is_near {
            self.0.push(format!("{want}: they are {got_mm:.0} mm apart"));
        }
    }

    fn ruling(&mut self, expect: &Value, outcome: &Value) {
        let (refused, cited) =
            (&outcome["refused"], format!("{}.", outcome["refused"]["rule"].as_str().unwrap_or_default()));
        let is_right = match &expect["refused"] {
            Value::Array(rules) => {
                rules.iter().any(|rule| cited.starts_with(&format!("{}.", rule.as_str().unwrap())))
            }
            wanted => (*wanted == true) != refused.is_null(),
        };
        if !is_right {
            self.0.push(format!("refused is {refused}, not {}", expect["refused"]));
        }
        let is_waiting_right = match (&expect["waiting"], outcome["waiting"].as_str()) {
            (Value::String(part), Some(waiting)) => waiting.contains(part),
            (wanted, waiting) => (*wanted == true) == waiting.is_some() && !wanted.is_string(),
        };
        if !is_waiting_right {
            self.0.push(format!("waiting is {}, not {}", outcome["waiting"], expect["waiting"]));
        }
        for (key, none) in [("unused_dice", json!({})), ("unused_answers", json!([])), ("winners", json!([]))]
        {
            self.same(key, outcome.get(key).unwrap_or(&none), expect.get(key).unwrap_or(&none));
        }
    }

    fn position(&mut self, key: &str, want: &Value, position: &Value) {
        let named = |list: &str, by: &str, name: &str| items(&position[list]).find(|it| it[by] == name);
        let sectors = |list: &Value| sorted(items(list).map(|it| sector(position, it.as_str().unwrap())));
        let total = |groups: &mut dyn Iterator<Item = &Value>, of: &str| {
            json!(groups.filter_map(|it| it[of].as_i64()).sum::<i64>())
        };
        match key {
            "players" => entries(want)
                .for_each(|(name, want)| self.fields(name, named("players", "faction", name), want)),
            "systems" => {
                entries(want).for_each(|(name, want)| self.fields(name, named("systems", "name", name), want))
            }
            "absent" => items(want).for_each(|name| {
                self.same(
                    &name.to_string(),
                    &json!(named("systems", "name", name.as_str().unwrap())),
                    &Value::Null,
                )
            }),
            "ships" => entries(want).for_each(|(at, want)| {
                self.same(
                    at,
                    &total(&mut groups(position, at).filter(|it| it["warp"].is_null()), "count"),
                    want,
                )
            }),
            "at_warp" => entries(want).for_each(|(at, want)| {
                self.same(
                    at,
                    &total(&mut groups(position, at).filter(|it| !it["warp"].is_null()), "count"),
                    want,
                )
            }),
            "warp" => entries(want)
                .for_each(|(at, want)| self.same(at, &total(&mut groups(position, at), "warp"), want)),
            "fleets" => entries(want).for_each(|(at, want)| {
                let fleets = groups(position, at)
                    .filter_map(|it| Some((it["fleet"].as_str()?.to_owned(), it["count"].clone())));
                self.same(at, &Value::Object(fleets.collect()), want);
            }),
            "cubes" => self.same(key, &sectors(&position["borg"]["cubes"]), &sectors(want)),
            "borg" => self.fields(key, Some(&position["borg"]), want),
            "lanes" => items(want).for_each(|lane| {
                let joins = |it: &&Value| {
                    (it[0] == lane[0] && it[1] == lane[1]) || (it[0] == lane[1] && it[1] == lane[0])
                };
                self.same(
                    &lane.to_string(),
                    items(&position["lanes"]).find(joins).map_or(&json!(0), |it| &it[2]),
                    &lane[2],
                );
            }),
            "decks" => entries(want).for_each(|(deck, want)| self.deck(deck, &position[key][deck], want)),
            "fits" => self.same(key, &position[key], want),
            "apart_mm" => items(want).for_each(|want| self.distance(want, position)),
            "open_lanes" => self.same(key, &json!(items(&position[key]).count()), want),
            "marks" => self.same(
                key,
                &sorted(items(&position[key]).map(|it| it["name"].to_string())),
                &sorted(items(want).map(Value::to_string)),
            ),
            "turn_order" => self.same(
                key,
                &json!(items(&position[key]).map(|it| &it["holder"]).collect::<Vec<_>>()),
                want,
            ),
            "turn" | "phase" | "stage" | "drawn" | "underneath" => {
                self.same(key, &or_absent(&position[key], want, key), want)
            }
            "round" => self.same(key, position.get(key).unwrap_or(&json!(1)), want),
            "refused" | "waiting" | "unused_dice" | "unused_answers" | "winners" | "shows" | "says" => {}
            _ => self.0.push(format!("[expect] has no key `{key}`")),
        }
    }
}

pub(crate) fn faults(expect: &Value, outcome: &Value, log: &str) -> Vec<String> {
    let mut faults = Faults(Vec::new());
    if let Some(odds) = expect.get("odds") {
        for (key, want) in entries(odds) {
            if (outcome["odds"][key].as_f64().unwrap_or(-1.0) - want.as_f64().unwrap()).abs() > 2e-5 {
                faults.same(key, &outcome["odds"][key], want);
            }
        }
        return faults.0;
    }
    faults.ruling(expect, outcome);
    entries(expect).for_each(|(key, want)| faults.position(key, want, &outcome["position"]));
    let said = format!("{log}{}", outcome["refused"]);
    faults.0.extend(
        items(&expect["says"])
            .filter(|it| !said.contains(it.as_str().unwrap()))
            .map(|it| format!("nothing says {it}")),
    );
    faults.0
}
