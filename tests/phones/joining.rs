//! Taking a seat, keeping it, and losing it.

use std::net::TcpStream;

use serde_json::json;
use viewscreen_host::Host;
use viewscreen_host::session::Session;
use viewscreen_phones::{Invitation, InviteError, Phones, Role};

use crate::rig::Table;
use crate::{culture, gain, skirmish};

#[test]
fn a_seat_belongs_to_the_phone_that_took_it_until_the_host_frees_it() {
    let table = Table::of(Session::in_memory(skirmish()), None);
    let (first, second, wanted) = (table.seated("klingon"), table.guest(), json!({ "seat": "klingon" }));
    assert_eq!(second.post("/seat", &wanted).status, 409);
    assert_eq!(second.post("/seat", &json!({ "seat": "vulcan" })).status, 404);
    assert_eq!(first.post("/join", &json!({ "token": table.token })).header("set-cookie"), "");
    let guests = table.with(|_, phones| phones.guests());
    assert_eq!(
        Vec::from_iter(guests.iter().map(|it| it.role)),
        [Role::Seat("klingon".into()), Role::Choosing]
    );
    assert_eq!(guests[0].connected_from(), Some(table.address.ip()));

    let revision = first.screen("now")["revision"].clone();
    table.with(|_, phones| phones.free("klingon".into()));
    assert_eq!(first.screen("now")["has_tabs"], false);
    assert_eq!(first.tap(1, &revision, &gain("klingon"))["outcome"], "refused");
    assert_eq!(second.post("/seat", &wanted).status, 204);
}

#[test]
fn a_crowd_of_guests_unseats_nobody() {
    let table = Table::of(Session::in_memory(skirmish()), None);
    let player = table.seated("klingon");
    (0..50).for_each(|_| drop(table.guest()));
    assert_eq!(table.with(|_, phones| phones.guests().len()), 32);
    assert_eq!(player.screen("now")["is_wanted"], true);
}

#[test]
fn a_restart_keeps_the_port_and_the_seats_and_does_no_tap_twice() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.viewscreen");
    let table = Table::of(Session::create(&path, skirmish()).unwrap(), Some(folder.path()));
    let phone = table.seated("klingon");
    let before = phone.screen("now")["revision"].clone();
    assert_eq!(phone.tap(1, &before, &gain("klingon"))["outcome"], "done");
    let (address, token) = (table.address, table.token.clone());
    drop(table);

    let table = Table::of(Session::open(&path).unwrap(), Some(folder.path()));
    assert_eq!((table.address, &table.token), (address, &token));
    assert_eq!(phone.tap(1, &before, &gain("klingon"))["outcome"], "refused");
    assert_eq!(phone.tap(2, &phone.screen("now")["revision"], &gain("klingon"))["outcome"], "done");
    assert_eq!(culture(&table, "klingon"), 2);

    let (key, game) = (phone.cookie.split_once('=').unwrap().1, std::fs::read(&path).unwrap());
    assert!([key, &token].iter().all(|secret| !String::from_utf8_lossy(&game).contains(secret)));
}

#[test]
fn ending_the_invitations_closes_the_port_and_voids_the_code_and_the_cookies() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.viewscreen");
    let table = Table::of(Session::create(&path, skirmish()).unwrap(), Some(folder.path()));
    let mut phone = table.seated("klingon");
    let (mut host, phones) = table.close().unwrap();
    phones.end(&mut host).unwrap();
    assert!(TcpStream::connect(table.address).is_err());
    assert_eq!(Invitation::to(host.session(), Some(folder.path())).address(), None);
    drop(host);

    let again = Table::of(Session::open(&path).unwrap(), Some(folder.path()));
    phone.cookie =
        phone.cookie.replacen(&table.address.port().to_string(), &again.address.port().to_string(), 1);
    phone.address = again.address;
    assert_eq!(phone.post("/screen", &json!({ "look": { "tab": "now" } })).status, 401);
    assert_eq!(phone.post("/join", &json!({ "token": table.token })).status, 401);
}

#[test]
fn it_listens_on_one_address_or_says_why_not() {
    let table = Table::of(Session::in_memory(skirmish()), None);
    let mut host = Host::new(Session::in_memory(skirmish()));
    let mut invite = |address: &str| {
        let invitation = Invitation::to(host.session(), None);
        Phones::invite(&mut host, invitation, address.parse()?, || {}).map(|phones| phones.address())
    };
    assert!(matches!(invite("0.0.0.0:0"), Err(InviteError::EveryNetwork(_))));
    assert!(matches!(invite("my laptop"), Err(InviteError::NotAnAddress)));
    assert!(matches!(invite(&table.address.to_string()), Err(InviteError::InUse(_))));
    assert!(invite(" LocalHost:0 ").unwrap().ip().is_loopback());
}
