//! Pieces laid during exploration answer the game's questions.

use viewscreen_engine::*;

use crate::rig::{OPENING, Rig, id};

fn with_table_dice() -> Rig {
    Rig::of(OPENING, |config| config.table_dice = true)
}

fn ghost(rig: &Rig) -> Ghost {
    let Ask::Place(ghost) = &rig.game.question().unwrap().ask else { unreachable!("{}", rig.topic()) };
    (**ghost).clone()
}

#[track_caller]
fn assert_discovered(rig: &Rig, sectors: u8) {
    rig.assert_mirrored();
    assert_eq!(rig.sectors_between("Earth", "Ardana"), Some(sectors));
    assert_eq!(rig.state().ships_in("federation".into(), id("Ardana")), 1);
    let asked = rig.game.question().map(|question| &question.ask);
    assert!(matches!(asked, Some(Ask::Draw { deck: Deck::Exploration, .. })), "{asked:?}");
    assert_eq!(rig.notices(), []);
}

#[test]
fn a_lane_and_a_disc_complete_the_move_in_one_entry() {
    let mut rig = with_table_dice();
    rig.explore_from_earth();
    assert_eq!(rig.topic(), "lane-die");
    let before = rig.entries();
    rig.discover("Earth", "Ardana", 4, -35);
    rig.wait(1.25);
    assert_discovered(&rig, 4);
    assert_eq!(rig.entries(), before + 1);

    rig.game.undo().unwrap();
    rig.wait(8.0);
    assert_eq!(rig.topic(), "lane-die");
}

#[test]
fn the_lane_can_be_laid_first_and_swung_before_its_disc() {
    let mut rig = with_table_dice();
    rig.explore_from_earth();
    let lane = rig.lay_lane("Earth", None, 3, -80);
    rig.wait(4.0);
    assert_eq!(rig.topic(), "lane-die", "it may be only a test");
    rig.wait(4.0);
    assert_eq!(rig.topic(), "go-on");
    rig.truth.lanes.remove(&lane);
    rig.discover("Earth", "Ardana", 3, -20);
    rig.wait(1.5);
    assert_discovered(&rig, 3);
}

#[test]
fn pieces_can_be_laid_first_and_the_app_told_afterwards() {
    for mut rig in [Rig::referee(), Rig::assist()] {
        let is_mirrored = rig.state().config().mode == Mode::Assist;
        rig.discover("Earth", "Ardana", 2, -10);
        rig.wait(2.0);
        assert_eq!(rig.state().is_on_map(id("Ardana")), is_mirrored);
        assert_eq!(rig.rules(), Vec::from_iter((!is_mirrored).then_some("Unexplained")));
        rig.explore_from_earth();
        rig.wait(0.25);
        assert_discovered(&rig, 2);
    }
}

#[test]
fn a_lane_of_the_wrong_length_is_flagged_and_can_be_overruled() {
    let mut rig = with_table_dice();
    rig.explore_from_earth();
    rig.answer(Answer::Dice(vec![2]));
    rig.discover("Earth", "Ardana", 4, -35);
    rig.wait(2.0);
    assert_eq!((rig.topic(), rig.rules()), ("lane", vec!["8.6.1.2".to_owned()]));
    rig.accept();
    assert_discovered(&rig, 4);
}

#[test]
fn a_connection_is_made_by_swinging_a_floating_system() {
    let case = OPENING.replace("[-200, 0]", "[-60, 0]").replace("[-200, 183]", "[-60, 183]");
    let mut rig = Rig::of(&case, |config| config.table_dice = true);
    rig.explore_from_earth();
    rig.answer(Answer::Dice(vec![4]));
    rig.swing("Risa", "Exo III", 2, 202);
    rig.lay_lane("Earth", Some("Exo III"), 4, 0);
    rig.wait(4.0);
    assert_eq!(rig.topic(), "lane");
    rig.wait(4.0);
    assert_eq!((rig.topic(), rig.sectors_between("Earth", "Exo III")), ("go-on", Some(4)));
    rig.assert_mirrored();
}

#[test]
fn proposals_wait_while_another_question_is_open() {
    let mut rig = with_table_dice();
    rig.explore_from_earth();
    rig.discover("Earth", "Ardana", 4, -35);
    rig.wait(1.5);
    let before = rig.entries();
    rig.swing("Earth", "Izar", 3, 40);
    rig.shift("Risa", 180, 40.0);
    rig.wait(3.0);
    assert_eq!((rig.entries(), rig.notices()), (before, vec![]));
    rig.game.abandon().unwrap();
    rig.wait(0.5);
    assert_eq!((rig.entries(), rig.rules()), (before + 2, vec!["8.6.3.1".to_owned()]));
}

const BORG: &str = r#"
turn = "borg"
area = { rectangle = { centre = [0, 0], width_mm = 900, height_mm = 600 } }
players = [{ faction = "federation" }, { faction = "klingon" }]
systems = [
  { name = "Transwarp Hub", mm = [0, 0] },
  { name = "Earth", mm = [-380, 100], control = "federation", nodes = "PRC" },
  { name = "Kronos", mm = [380, 100], control = "klingon", nodes = "PRC" },
]
borg = { cubes = ["Transwarp Hub"] }
"#;

#[test]
fn the_borgs_lane_is_accepted_roughly_where_its_ghost_is() {
    let mut rig = Rig::of(BORG, |config| _ = config.table_decks.insert(Deck::Borg));
    rig.play("federation", Activate { cube: id("Transwarp Hub").into() });
    rig.answer(Answer::Draw("Move: Target [Developed System] (2)".into()));
    let Ghost { sectors, suggestion, .. } = ghost(&rig);
    rig.discover("Transwarp Hub", "Ardana", sectors, suggestion.degrees + 90);
    rig.wait(2.0);
    assert_eq!((rig.topic(), rig.rules()), ("borg-lane", vec!["15.3.5.1".to_owned()]));
    rig.swing("Transwarp Hub", "Ardana", sectors, suggestion.degrees + 15);
    rig.wait(1.5);
    rig.assert_mirrored();
    assert!(rig.state().has_cube(id("Ardana").into()));
}

#[test]
fn a_whole_table_printed_small_is_explored_without_a_warning() {
    let shrunk = |table: &mut viewscreen_markers::render::Layout| {
        table.print_scale = 0.97;
        let discs = table.discs.iter_mut().map(|disc| &mut disc.centre_mm);
        let lanes = table.lanes.iter_mut().map(|lane| &mut lane.centre_mm);
        let pieces = table.pieces.iter_mut().map(|piece| &mut piece.at_mm);
        discs.chain(lanes).chain(pieces).flatten().for_each(|mm| *mm *= 0.97);
    };
    let mut rig = Rig::unseen(crate::rig::game_of(OPENING, |config| config.table_dice = true));
    rig.wait_with(1.0, shrunk);
    rig.explore_from_earth();
    rig.discover("Earth", "Ardana", 4, -35);
    rig.wait_with(1.5, shrunk);
    assert_discovered(&rig, 4);
}
