//! Bids and drafts that are made in private and shown together.

use viewscreen_engine::{Answer, Ask, Bot, Counter, Game, Initiative, Order, SetUp, StartingLevel, Topic};
use viewscreen_host::{Deed, DeedError, Host, Viewer};

use crate::{game, host, seat, submit};

const PLAYERS: [&str; 3] = ["federation", "klingon", "romulan"];

fn bidding(on_phones: &[&str]) -> Host {
    let mut host = host(game(
        r#"
        stage = "initiative"
        round = 3
        players = [{ faction = "federation", production = 5 }, { faction = "klingon", production = 5 }, { faction = "romulan", production = 5 }]
        lanes = [["Earth", "Kronos", 3], ["Kronos", "Romulus", 3]]
        "#,
    ));
    host.seat_phones(on_phones.iter().map(|&it| it.into()).collect(), true);
    submit(&mut host, Viewer::Screen, Deed::Play(Order::new("federation".into(), Initiative {}))).unwrap();
    host
}

fn seal(host: &mut Host, player: &str, key: &str) {
    submit(host, seat(player), Deed::Seal(player.into(), Answer::Choice(key.to_owned()))).unwrap();
}

fn production(host: &Host) -> [u16; 3] {
    PLAYERS.map(|it| host.game().state().counter(it.into(), Counter::Production))
}

fn asked(host: &Host) -> (&str, Topic) {
    host.game().question().map(|it| (it.who.as_str(), it.topic)).unwrap()
}

#[test]
fn no_bid_is_seen_or_paid_until_all_are_in() {
    let [mut low, mut high] = ["1", "4"].map(|bid| {
        let mut host = bidding(&PLAYERS);
        seal(&mut host, "romulan", "2");
        seal(&mut host, "federation", bid);
        host
    });
    for viewer in [seat("klingon"), seat("romulan"), Viewer::Screen, Viewer::Spectator] {
        assert_eq!(low.view(viewer), high.view(viewer));
    }
    let in_the_open = Deed::Answer(Answer::Choice("3".to_owned()));
    assert_eq!(submit(&mut low, seat("federation"), in_the_open), Err(DeedError::Sealed));
    assert_eq!(production(&high), [5, 5, 5]);

    seal(&mut high, "klingon", "0");
    assert_eq!((production(&high), asked(&high)), ([1, 5, 3], ("federation", Topic::TurnCard)));
    let opened = high.view(Viewer::Screen).position.privacy.opened.clone();
    assert_eq!(opened.unwrap(), "Sealed bids. Federation: 4. Klingons: Nothing. Romulans: 2.");
}

#[test]
fn the_later_of_two_equal_bids_is_made_again() {
    let mut host = bidding(&PLAYERS);
    PLAYERS.into_iter().zip(["2", "2", "1"]).for_each(|(player, bid)| seal(&mut host, player, bid));
    assert_eq!((production(&host), asked(&host)), ([3, 5, 5], ("klingon", Topic::Bid)));
    submit(&mut host, seat("klingon"), Deed::Answer(Answer::Choice("3".to_owned()))).unwrap();
    assert_eq!(production(&host), [3, 2, 4]);
}

#[test]
fn the_table_can_open_the_bids_and_answer_for_a_phone_that_is_away() {
    let mut host = bidding(&PLAYERS);
    seal(&mut host, "federation", "1");
    seal(&mut host, "romulan", "3");
    assert_eq!(submit(&mut host, seat("romulan"), Deed::OpenSeals), Err(DeedError::NotYours));
    submit(&mut host, Viewer::Screen, Deed::OpenSeals).unwrap();
    submit(&mut host, Viewer::Screen, Deed::Answer(Answer::Choice("2".to_owned()))).unwrap();
    assert_eq!(production(&host), [4, 3, 2]);
}

#[test]
fn with_a_bidder_on_the_shared_screen_all_bid_in_the_open() {
    let mut host = bidding(&["klingon", "romulan"]);
    for bid in ["1", "2", "3"] {
        assert!(host.view(Viewer::Screen).position.privacy.awaited.is_empty());
        submit(&mut host, Viewer::Screen, Deed::Answer(Answer::Choice(bid.to_owned()))).unwrap();
    }
    assert_eq!(production(&host), [4, 3, 2]);
}

#[test]
fn each_pass_of_a_draft_is_picked_at_once() {
    let mut new = Bot::new(0).new_game_of(3);
    new.seats.iter_mut().zip(PLAYERS).for_each(|(seat, faction)| seat.faction = faction.into());
    new.config = Default::default();
    new.config.start = StartingLevel::MediumGame;
    let (mut host, mut kept) = (host(Game::new(new).unwrap()), Vec::new());
    host.seat_phones(PLAYERS.map(Into::into).into(), true);
    submit(&mut host, Viewer::Screen, Deed::Play(Order::new("federation".into(), SetUp {}))).unwrap();
    while let Some(question) = host.game().question().cloned() {
        if question.topic != Topic::Disc {
            submit(&mut host, Viewer::Screen, Deed::Answer(question.default_answer().unwrap())).unwrap();
            continue;
        }
        for player in PLAYERS.into_iter().rev() {
            let Ask::Choice(hand) = host.view(seat(player)).secrets.sealed.unwrap().question.ask else {
                panic!()
            };
            assert_eq!(hand.len(), 5 - kept.len() / 3);
            seal(&mut host, player, &hand[1].key);
            kept.push(hand[1].key.clone());
        }
    }
    assert_eq!(kept.len(), 9);
    assert!(
        kept.iter()
            .all(|name| host.game().state().is_on_map(viewscreen_engine::SystemId::from(name.as_str())))
    );
}
