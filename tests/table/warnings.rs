//! Pieces that break a rule are flagged with it.

use viewscreen_engine::*;
use viewscreen_host::mirror::NoticeKind;
use viewscreen_markers::render::{Piece, PieceShape};

use crate::rig::{OPENING, Rig, id};

#[test]
fn a_moved_fixed_system_is_flagged_until_it_is_put_back_or_overruled() {
    let mut rig = Rig::referee();
    let before = rig.entries();
    rig.shift("Risa", 180, 35.0);
    rig.wait(1.5);
    assert_eq!(rig.rules(), ["8.6.3.1"]);
    rig.shift("Risa", 0, 35.0);
    rig.wait(1.5);
    assert_eq!((rig.entries(), rig.notices()), (before, vec![]));

    rig.shift("Risa", 180, 35.0);
    rig.wait(1.5);
    rig.accept();
    rig.assert_mirrored();
    let cause = &rig.game.steps_in_effect().next().unwrap().1.cause;
    assert!(
        matches!(cause, Cause::Correction { note } if note.starts_with("Overruled (8.6.3.1)")),
        "{cause:?}"
    );
}

#[test]
fn a_fixed_system_knocked_off_its_lanes_gets_one_warning_and_keeps_them() {
    let mut rig = Rig::assist();
    let before = rig.entries();
    rig.wait_with(14.0, |table| {
        table.discs.iter_mut().find(|disc| disc.face.name == "Risa").unwrap().centre_mm[0] -= 40.0;
    });
    assert_eq!((rig.entries(), rig.rules()), (before, vec!["8.6.3.1".to_owned()]), "{:?}", rig.notices());
}

#[test]
fn a_dismissed_warning_stays_away_until_the_piece_moves() {
    let mut rig = Rig::referee();
    rig.shift("Risa", 180, 35.0);
    rig.wait(1.5);
    rig.mirror.dismiss(&rig.notices()[0]);
    rig.wait(3.0);
    assert_eq!(rig.notices(), []);
    rig.mirror.look_again();
    rig.wait(0.25);
    rig.mirror.dismiss(&rig.notices()[0]);
    rig.shift("Risa", 180, 25.0);
    rig.wait(1.5);
    assert_eq!(rig.rules(), ["8.6.3.1"]);
}

#[test]
fn each_misplaced_discovery_is_held_back_with_its_rule() {
    let mut rig = Rig::assist();
    for (from, sectors, degrees, rule) in [("Earth", 4, 180, "5.2.3"), ("Earth", 3, 67, "8.6.2.1")] {
        let lane = rig.discover(from, "Ardana", sectors, degrees);
        rig.wait(2.0);
        assert_eq!((rig.rules(), rig.state().is_on_map(id("Ardana"))), (vec![rule.to_owned()], false));
        rig.truth.lanes.remove(&lane);
    }
}

#[test]
fn a_lane_over_the_limit_is_flagged() {
    let mut rig = Rig::assist();
    rig.discover("Exo III", "Ardana", 3, 195);
    rig.wait(1.5);
    rig.discover("Exo III", "Argo", 3, 145);
    rig.wait(1.5);
    assert_eq!(rig.rules(), ["8.6.1.1"]);
    rig.accept();
    rig.assert_mirrored();
}

#[test]
fn a_lane_over_the_limit_goes_onto_the_map_where_a_card_allows_it() {
    let holder = r#"{ faction = "federation", advancements = ["Adv. Stellar Cartography"] }"#;
    let case = OPENING.replace(r#"{ faction = "federation" }"#, holder);
    let mut rig = Rig::of(&case, |config| config.mode = Mode::Assist);
    rig.discover("Exo III", "Ardana", 3, 195);
    rig.wait(1.5);
    rig.discover("Exo III", "Argo", 3, 145);
    rig.wait(1.5);
    rig.assert_mirrored();
    assert_eq!(Vec::from_iter(rig.notices().iter().map(|it| it.kind)), [NoticeKind::Caution]);
}

#[test]
fn crossing_lanes_are_flagged() {
    let mut rig = Rig::assist();
    rig.lay_lane("Earth", None, 4, 40);
    rig.wait(8.0);
    rig.lay_lane("Izar", None, 4, -35);
    rig.wait(8.0);
    assert!(rig.rules().contains(&"8.6.1.4".to_owned()), "{:?}", rig.notices());
}

#[test]
fn an_overlap_within_the_uncertainty_is_accepted_with_a_caution() {
    let mut rig = Rig::assist();
    rig.discover("Earth", "Ardana", 3, 221);
    rig.wait(1.5);
    assert!(rig.state().is_on_map(id("Ardana")));
    assert_eq!(Vec::from_iter(rig.notices().iter().map(|it| it.kind)), [NoticeKind::Caution]);
}

#[test]
fn a_floating_system_must_stay_attached() {
    let mut rig = Rig::referee();
    rig.shift("Izar", 0, 150.0);
    rig.wait(1.5);
    assert_eq!(rig.rules(), ["8.6.4"]);
}

#[test]
fn a_floating_system_cannot_be_swung_through_another_piece() {
    let case = OPENING.replace("systems = [", r#"systems = [{ name = "Argo", mm = [-17, 0] },"#);
    let case =
        case.replace("lanes = [", r#"lanes = [["Earth", "Argo", 3], "#).replace("[-200, 183]", "[-70, 129]");
    let mut rig = Rig::of(&case, |_| ());
    rig.swing("Earth", "Izar", 3, -50);
    rig.wait(1.5);
    assert_eq!(rig.rules(), ["8.6.4"]);
    assert!(rig.notices()[0].text.contains("cannot be swung there"), "{:?}", rig.notices());
    rig.accept();
    rig.assert_mirrored();
}

#[test]
fn a_lane_between_the_quadrants_is_flagged() {
    let mut rig = Rig::assist();
    rig.discover("Earth", "Idran", 3, -30);
    rig.wait(2.0);
    assert_eq!((rig.rules(), rig.state().is_on_map(id("Idran"))), (vec!["8.6.6".to_owned()], false));
}

#[test]
fn a_hidden_disc_stays_and_one_that_has_gone_is_asked_about() {
    let mut rig = Rig::assist();
    let before = rig.entries();
    let arm =
        Piece { shape: PieceShape::Arm, at_mm: [280.0, 183.0], turn_deg: 200.0, colour: [190, 140, 110] };
    rig.wait_with(8.0, |table| table.pieces.push(arm));
    rig.camera.exposure = 0.5;
    rig.wait(6.0);
    assert_eq!((rig.entries(), rig.notices()), (before, vec![]));
    rig.truth.discs.remove(&id("Kronos"));
    rig.truth.lanes.retain(|_, lane| !lane.is_attached_to(id("Kronos")));
    rig.wait(6.0);
    assert_eq!((rig.entries(), rig.rules()), (before, vec!["Missing".to_owned()]));
}

#[test]
fn the_wormhole_is_not_taken_for_a_lane() {
    let ends = r#"{ name = "Idran", mm = [0, -150] }, { name = "Deep Space Nine", mm = [0, 33] },"#;
    let case = OPENING.replace("systems = [", &format!("systems = [{ends}"));
    let mut rig = Rig::of(&case, |config| config.mode = Mode::Assist);
    let before = rig.entries();
    rig.lay_lane("Idran", Some("Bajor (Deep Space Nine)"), 3, 90);
    rig.wait(8.0);
    assert_eq!(rig.sight.as_ref().unwrap().table.laid_lanes().count(), 4);
    assert_eq!((rig.entries(), rig.notices()), (before, vec![]));
}
