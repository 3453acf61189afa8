//! A game follows its own table, and asks before it follows any other.

use viewscreen_engine::*;

use crate::mirroring::new_game;
use crate::rig::{OPENING, Rig, game_of, id};

/// The same Home Systems in the same places, as on any night with these players, and another map between them.
fn lay_another_game(rig: &mut Rig) {
    rig.truth.discs.retain(|system, _| *system == "Earth" || *system == "Kronos");
    rig.truth.lanes.clear();
    rig.discover("Earth", "Ardana", 2, -90);
    rig.discover("Earth", "Argo", 3, 0);
    rig.discover("Kronos", "Capella", 3, -90);
    rig.discover("Kronos", "Dakala", 3, 180);
}

#[track_caller]
fn assert_asks(rig: &mut Rig) {
    let before = rig.entries();
    rig.wait(8.0);
    assert_eq!((rig.entries(), rig.rules()), (before, vec!["OtherTable".to_owned()]));
    assert!(!rig.mirror.is_at_own_table());
}

#[test]
fn another_games_table_is_followed_only_when_the_players_say_so() {
    let never_seen = |mode| Rig::unseen(game_of(OPENING, |config| config.mode = mode));
    let only_set_up = Rig::unseen(new_game(Mode::Assist));
    for mut rig in
        [Rig::assist(), Rig::referee(), never_seen(Mode::Assist), never_seen(Mode::Referee), only_set_up]
    {
        rig.restart();
        rig.truth = game_of(OPENING, |_| ()).state().layout();
        lay_another_game(&mut rig);
        assert_asks(&mut rig);
        rig.accept();
        rig.wait(1.0);
        let is_assist = rig.state().config().mode == Mode::Assist;
        assert!(rig.mirror.is_at_own_table() && rig.state().is_on_map(id("Capella")) == is_assist);
    }
}

#[test]
fn the_same_discs_joined_in_another_way_are_another_table() {
    let mut rig = Rig::unseen(game_of(OPENING, |_| ()));
    rig.truth.lanes.clear();
    rig.discover("Earth", "Risa", 2, -90);
    rig.discover("Earth", "Exo III", 3, 0);
    rig.discover("Kronos", "Izar", 3, 180);
    assert_asks(&mut rig);
}

#[test]
fn the_next_games_bare_home_systems_are_another_table() {
    let mut rig = Rig::assist();
    rig.restart();
    rig.truth.discs.retain(|system, _| *system == "Earth" || *system == "Kronos");
    rig.truth.lanes.clear();
    assert_asks(&mut rig);
}

#[test]
fn a_new_game_does_not_take_the_map_of_other_factions() {
    let mut rig = Rig::unseen(new_game(Mode::Assist));
    rig.truth.discs = [(id("Earth"), PointMm(-200, 0)), (id("Romulus"), PointMm(200, 0))].into();
    rig.discover("Romulus", "Argo", 2, 90);
    assert_asks(&mut rig);
}

#[test]
fn a_table_that_is_changed_for_another_is_no_longer_followed() {
    let mut rig = Rig::referee();
    lay_another_game(&mut rig);
    assert_asks(&mut rig);
}

#[test]
fn a_declined_table_stays_quiet_and_the_games_own_is_followed_again() {
    let mut rig = Rig::assist();
    let own = rig.truth.clone();
    rig.restart();
    lay_another_game(&mut rig);
    assert_asks(&mut rig);
    rig.mirror.dismiss(&rig.notices()[0]);
    rig.wait(6.0);
    assert_eq!((rig.notices(), rig.mirror.is_at_own_table()), (vec![], false));
    rig.truth = own;
    rig.wait(3.0);
    assert_eq!((rig.notices(), rig.mirror.is_at_own_table()), (vec![], true));
}

#[test]
fn its_own_table_is_followed_though_a_disc_is_gone_from_view_and_one_has_been_laid() {
    let mut rig = Rig::assist();
    rig.restart();
    rig.truth.discs.remove(&id("Exo III"));
    rig.truth.lanes.retain(|_, lane| !lane.is_attached_to(id("Exo III")));
    rig.discover("Earth", "Ardana", 3, -30);
    rig.wait(2.0);
    assert_eq!((rig.sectors_between("Earth", "Ardana"), rig.notices()), (Some(3), vec![]));
}

#[test]
fn a_finished_game_takes_nothing_even_from_its_own_table() {
    let mut rig = Rig::assist();
    let end = Change::GameEnded { winners: Vec::new(), victory: Victory::Nobody };
    rig.game.correct(vec![end], "", &mut Silent).unwrap();
    let before = rig.entries();
    rig.discover("Earth", "Ardana", 3, -30);
    rig.swing("Earth", "Izar", 3, 30);
    rig.wait(8.0);
    assert_eq!((rig.entries(), rig.notices()), (before, vec![]));
}
