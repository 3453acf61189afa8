//! Who may do what, and when it is too late.

use viewscreen_engine::{Answer, Battle, Change, Counter, Order, Sector};
use viewscreen_host::{Deed, DeedError, Host, Viewer};

use crate::{game, host, seat, submit};

fn attack() -> Deed {
    Deed::Play(Order::new("klingon".into(), Battle { at: Sector::System("Risa".into()) }))
}

fn skirmish() -> Host {
    let mut host = host(game(
        r#"
        turn = "klingon"
        phase = "command"
        players = [{ faction = "klingon" }, { faction = "federation" }]
        lanes = [["Risa", "Izar", 2]]
        ships = [{ owner = "klingon", at = "Risa", count = 3 }, { owner = "federation", at = "Risa", count = 3 }]
        "#,
    ));
    let mut config = host.game().state().config().clone();
    config.table_dice = true;
    submit(&mut host, Viewer::Screen, Deed::Correct(vec![Change::Configured(Box::new(config))])).unwrap();
    host
}

fn gain(player: &str) -> Deed {
    Deed::Correct(vec![Change::Counted { player: player.into(), counter: Counter::Culture, by: 1 }])
}

#[test]
fn a_deed_from_the_wrong_seat_changes_nothing() {
    let mut host = skirmish();
    let entries = host.game().entries().len();
    let cube = Deed::Correct(vec![Change::CubePlaced { at: Sector::System("Izar".into()) }]);
    for viewer in [seat("federation"), seat("romulan"), Viewer::Spectator] {
        for deed in [attack(), gain("klingon"), cube.clone(), Deed::Undo, Deed::RollTray("klingon".into(), 2)]
        {
            assert_eq!(submit(&mut host, viewer, deed), Err(DeedError::NotYours));
        }
    }
    assert_eq!(host.game().entries().len(), entries);

    submit(&mut host, seat("klingon"), attack()).unwrap();
    assert_eq!(host.game().question().unwrap().who.player(), Some("klingon".into()));
    for deed in [Deed::Answer(Answer::Hits(0)), Deed::LeaveToChance, Deed::FightToTheEnd] {
        assert_eq!(submit(&mut host, seat("federation"), deed), Err(DeedError::NotYours));
    }
    submit(&mut host, seat("klingon"), Deed::Answer(Answer::Hits(0))).unwrap();
}

#[test]
fn an_answer_outlasts_a_correction_but_not_its_question() {
    let mut host = skirmish();
    submit(&mut host, Viewer::Screen, attack()).unwrap();
    let (asked, miss) = (host.view(seat("klingon")).revision, Deed::Answer(Answer::Hits(0)));
    submit(&mut host, seat("federation"), gain("federation")).unwrap();
    host.submit(seat("klingon"), asked, miss.clone()).unwrap();

    // The Federation's roll would take the same answer.
    let entries = host.game().entries().len();
    assert_eq!(host.submit(Viewer::Screen, asked, miss.clone()), Err(DeedError::Passed));
    assert_eq!(host.game().entries().len(), entries);

    submit(&mut host, Viewer::Screen, Deed::Undo).unwrap();
    assert_eq!(host.submit(seat("klingon"), asked, miss), Err(DeedError::Passed));
}

#[test]
fn players_change_their_own_counters_whatever_has_happened_since() {
    let mut host = skirmish();
    let seen = host.revision();
    let culture = |host: &Host| {
        ["klingon", "federation"].map(|it| host.game().state().counter(it.into(), Counter::Culture))
    };
    let before = culture(&host);
    submit(&mut host, Viewer::Screen, attack()).unwrap();
    for player in ["klingon", "federation"] {
        host.submit(seat(player), seen, gain(player)).unwrap();
    }
    assert_eq!(culture(&host), before.map(|it| it + 1));
}

#[test]
fn views_and_deeds_travel_as_json() {
    let mut host = skirmish();
    let sent = serde_json::to_string(&(seat("klingon"), host.revision(), attack())).unwrap();
    let (viewer, revision, deed) = serde_json::from_str(&sent).unwrap();
    host.submit(viewer, revision, deed).unwrap();

    let view = serde_json::to_value(host.view(Viewer::Spectator)).unwrap();
    assert_eq!(view["question"]["shown"]["ask"]["dice"]["count"], 3);
    assert_eq!(view["position"]["fight"]["defenders"][0]["ships"], 3);
    assert_eq!(view["position"]["consoles"]["klingon"]["counters"]["weapons"], 0);
}
