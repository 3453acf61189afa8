//! Paying for things in one deed, and being told when a round goes out of order.

use viewscreen_engine::{Answer, BorgBuild, Change, Counter, Order, Recharge, Tracked};
use viewscreen_host::play::caution;
use viewscreen_host::{Deed, DeedError, Host, Outcome, Viewer};

use crate::{game, host, seat, submit};

fn assisted(players: &str, more: &str) -> Host {
    let mut host = host(game(&format!("mode = \"assist\"\nplayers = [{players}]\n{more}")));
    let mut config = host.game().state().config().clone();
    config.untracked = [Tracked::TurnOrder].into();
    submit(&mut host, Viewer::Screen, Deed::Correct(vec![Change::Configured(Box::new(config))])).unwrap();
    host
}

fn labels(host: &Host, faction: &str) -> Vec<String> {
    host.view(seat(faction)).position.consoles[&faction.into()]
        .purchases
        .iter()
        .map(|it| it.label.clone())
        .collect()
}

fn buy(host: &mut Host, faction: &str, label: &str) -> Result<Outcome, DeedError> {
    let position = host.view(seat(faction)).position;
    let purchase = position.consoles[&faction.into()].purchases.iter().find(|it| it.label == label).unwrap();
    let done = submit(host, seat(faction), Deed::Play(purchase.order.clone()));
    assert_eq!(done.is_ok(), purchase.is_allowed, "{label}");
    done
}

fn counters(host: &Host, faction: &str) -> [u16; 4] {
    [Counter::Production, Counter::Research, Counter::Culture, Counter::Ascendancy]
        .map(|it| host.game().state().counter(faction.into(), it))
}

#[test]
fn each_purchase_charges_the_rulebooks_price() {
    for (label, left) in [
        ("Build a Ship", [8, 9, 9, 1]),
        ("Colonise", [9, 9, 8, 1]),
        ("Build a Production Node", [7, 9, 9, 1]),
        ("Build a Research Node", [8, 7, 9, 1]),
        ("Build a Culture Node", [8, 9, 7, 1]),
        ("Upgrade Weapons", [9, 5, 9, 1]),
        ("Upgrade Shields", [9, 3, 9, 1]),
        ("Ascend", [9, 9, 4, 2]),
    ] {
        let mut host = assisted(r#"{ faction = "klingon", production = 9, research = 9, culture = 9 }"#, "");
        buy(&mut host, "klingon", label).unwrap();
        assert_eq!(counters(&host, "klingon"), left, "{label}");
    }
}

#[test]
fn what_cannot_be_afforded_is_refused_and_costs_nothing() {
    let mut host = assisted(r#"{ faction = "klingon", production = 1, culture = 4 }"#, "");
    assert!(buy(&mut host, "klingon", "Ascend").unwrap_err().is_verdict());
    assert!(buy(&mut host, "klingon", "Build a Research Node").unwrap_err().is_verdict());
    assert_eq!(counters(&host, "klingon"), [1, 0, 4, 1]);
}

#[test]
fn a_faction_pays_by_its_own_rules() {
    let players = r#"{ faction = "vulcan", ascendancy = 3, culture = 2 },
        { faction = "ferengi", production = 2, advancements = ["Never Spend More for an Acquisition Than You Have To"] }"#;
    let mut host = assisted(players, "");
    buy(&mut host, "vulcan", "Colonise for 1 Ascendancy").unwrap();
    assert_eq!(counters(&host, "vulcan"), [0, 0, 2, 2]);

    assert!(!labels(&host, "ferengi").contains(&"Build a Culture Node".to_owned()));
    (0..3).for_each(|_| _ = buy(&mut host, "ferengi", "Build a Ship").unwrap());
    submit(&mut host, seat("ferengi"), Deed::Answer(Answer::Choice("yes".into()))).unwrap();
    assert!(buy(&mut host, "ferengi", "Build a Ship").is_err(), "the fourth is not free");
}

#[test]
fn a_referee_offers_no_purchase_without_a_place() {
    let host = host(game(r#"players = [{ faction = "klingon", production = 9 }]"#));
    assert_eq!(labels(&host, "klingon"), [""; 0]);
}

#[test]
fn a_skipped_or_repeated_step_of_the_round_is_pointed_out() {
    let mut host = assisted(
        r#"{ faction = "klingon" }"#,
        "lanes = [[\"Kronos\", \"Risa\", 4]]\nborg = { cubes = [\"Risa\"] }",
    );
    let (borg, income) =
        (Order::new("klingon".into(), BorgBuild {}), Order::new("klingon".into(), Recharge {}));
    let said = |game: &_| [&borg, &income].map(|it| caution(game, it).unwrap_or_default());
    assert_eq!(said(host.game()), ["", "This ends round 1 without a Borg turn."]);

    let mut game = host.game().clone();
    game.play(borg.clone(), &mut viewscreen_engine::Silent).unwrap();
    assert_eq!(said(&game), ["The Borg have had their turn in round 1, and income is still due.", ""]);

    submit(&mut host, Viewer::Screen, Deed::Overrule(income.clone(), String::new())).unwrap();
    while let Some(question) = host.game().question() {
        let answer = question.default_answer().unwrap_or(Answer::Confirm);
        submit(&mut host, Viewer::Screen, Deed::Answer(answer)).unwrap();
    }
    assert_eq!(said(host.game()), ["", "Income was the last thing entered. This pays it again."]);
}
