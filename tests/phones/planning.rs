//! What a waiting player can find out, and what a game with no map has on a phone.

use serde_json::{Value, json};
use viewscreen_engine::{Case, Counter, Resource, Tally};
use viewscreen_host::play::calculator::{Calculator, Setting};
use viewscreen_host::session::Session;
use viewscreen_host::{Deed, Viewer};

use crate::phone::Phone;
use crate::rig::Table;
use crate::skirmish;

fn screen(phone: &Phone, look: Value) -> Value {
    phone.post("/screen", &json!({ "look": look })).json()
}

fn text(screen: &Value, part: &str) -> String {
    screen[part].as_str().unwrap().to_owned()
}

fn without_a_map() -> Table {
    let case = r#"players = [{ faction = "klingon", production = 3 }, { faction = "federation" }]"#;
    let mut game = Case::parse(case).unwrap().into_game();
    let mut config = game.state().config().clone();
    (config.mode, config.mapless) = (viewscreen_engine::Mode::Assist, true);
    game.correct(game.state().reconfiguring(config), "", &mut viewscreen_engine::Silent).unwrap();
    Table::of(Session::in_memory(game), None)
}

#[test]
fn a_question_is_answered_on_the_phone_alone() {
    let table = Table::of(Session::in_memory(skirmish()), None);
    let (phone, before) = (table.seated("klingon"), table.with(|host, _| host.revision()));
    let ask = |typed: &str| text(&screen(&phone, json!({ "tab": "ask", "text": typed })), "body");
    assert!(ask("can I retreat into warp?").contains("Rule 9.3.1"));
    assert!(ask("attack risa").contains("Yes. "));
    assert!(!ask("<script>alert(1)</script>").contains("<script>"));
    assert_eq!(table.with(|host, _| host.revision()), before);
}

#[test]
fn the_calculator_gives_the_engines_odds_and_refuses_sides_that_cannot_be() {
    let (table, game) = (Table::of(Session::in_memory(skirmish()), None), skirmish());
    let (phone, state) = (table.seated("romulan"), game.state());
    let mut sides = Calculator::new(state, "romulan".into());
    let foot = |sides: &Calculator| text(&screen(&phone, json!({ "tab": "ask", "battle": sides })), "foot");
    sides.set(state, 0, Setting::Ships(6));
    let odds = state.odds(&sides.by_numbers(state, "romulan".into())).unwrap();
    assert!(foot(&sides).contains(&viewscreen_host::play::percent(odds.attacker)));
    (sides.engage.attacker.ships, sides.engage.attacker.ascendancy) = (u16::MAX, u16::MAX);
    assert!(foot(&sides).contains("alarm"));
}

#[test]
fn a_seat_fights_by_the_numbers_only_as_itself_and_restates_no_rivals_console() {
    let table = without_a_map();
    table.with(|host, _| {
        let (state, klingons) = (host.game().state(), "klingon".into());
        let may = |index: usize, setting: Setting| {
            let mut sides = Calculator::new(state, klingons);
            sides.set(state, index, setting);
            Viewer::Seat(klingons).may(&Deed::Play(sides.by_numbers(state, klingons)), host.game())
        };
        assert!(may(1, Setting::Ships(5)) && may(0, Setting::Weapons(2)));
        assert!(!may(1, Setting::Weapons(2)));
        assert!(!may(0, Setting::Side(viewscreen_engine::Side::Borg)));
    });
}

#[test]
fn with_no_map_a_phone_keeps_its_counts_buys_in_one_press_and_can_take_up_a_map() {
    let table = without_a_map();
    let (phone, klingons) = (table.seated("klingon"), "klingon".into());
    let mut taps = 0;
    let mut press = |tab: &str, deed: Value| {
        let shown = phone.screen(tab);
        let deed: Deed = serde_json::from_value(deed).unwrap();
        let carried = serde_json::to_string(&deed).unwrap().replace('"', "&quot;");
        assert!(text(&shown, "body").contains(&carried), "{carried} in {shown}");
        taps += 1;
        assert_eq!(phone.tap(taps, &shown["revision"], &json!(deed))["outcome"], "done");
    };
    let tally = Tally::Nodes(Resource::Culture);
    let (nodes, purchase) = table.with(|host, _| {
        let purchases = &host.view(Viewer::Screen).position.consoles[&klingons].purchases;
        let ship = purchases.iter().find(|it| it.is_allowed && it.cost.total() == 1).unwrap().order.clone();
        (host.game().state().tally(klingons, tally), ship)
    });
    press("console", json!({ "correct": [{ "tallied": { "player": klingons, "tally": tally, "by": 1 } }] }));
    press("console", json!(Deed::Play(purchase)));
    table.with(|host, _| {
        let state = host.game().state();
        assert_eq!(
            (state.tally(klingons, tally), state.counter(klingons, Counter::Production)),
            (nodes + 1, 2)
        );
    });
    press("photo", json!(Deed::KeepMap(true)));
    assert!(text(&phone.screen("photo"), "body").contains("Take a photo"));
}
