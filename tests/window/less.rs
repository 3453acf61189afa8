//! The app asks and shows no more than it has to.

use egui::Key;
use viewscreen_engine::{
    Action, Answer, Ask, Change, Counter, Deck, Sector, SystemId, Tracked, Value, Verdict,
};
use viewscreen_host::Deed;
use viewscreen_host::play::Target;

use crate::budgets::POSITION;
use crate::player::Player;
use crate::screens::painted;

const LONG_WAY: &str = r#"
mode = "assist"
players = [{ faction = "federation" }, { faction = "klingon" }]
systems = [{ name = "Earth", control = "federation", nodes = "PRC" }]
lanes = [["Izar", "Argo", 4], ["Argo", "Dakala", 4], ["Dakala", "Earth", 4]]
borg = { cubes = ["Izar"] }
ships = [{ owner = "klingon", at = "Earth", count = 2 }, { owner = "federation", at = "Earth", count = 2 }]
"#;

/// With no camera, after turns that nobody has entered.
fn assisted(untracked: &[Tracked]) -> Player {
    let mut player = Player::in_case(LONG_WAY);
    player.configure(|config| {
        (config.untracked, config.table_decks) = (untracked.iter().copied().collect(), [Deck::Borg].into());
    });
    player.window().perform(Deed::Correct(vec![Change::TurnEnded]));
    player.harness.run();
    player
}

fn on_the_route() -> Player {
    let mut player = assisted(&[Tracked::TurnOrder]);
    player.click("Borg turn");
    player.presses(Key::Space);
    player.presses(Key::Enter);
    player.window().perform(Deed::Answer(Answer::Draw("Move: Target [Home System] (3)".into())));
    player.harness.run();
    player
}

#[test]
fn a_cubes_whole_route_is_one_question_and_one_key() {
    let mut player = on_the_route();
    assert!(player.sees("Is the highlighted route clear?") && !player.sees("Empty"));
    assert!(player.buttons().contains(&"Both are right".to_owned()), "the route, and Earth");
    player.presses(Key::Enter);
    assert!(player.sees("Move the Cube from Izar to Sector 4 from Dakala towards Earth."));
}

#[test]
fn a_sector_of_the_route_gets_its_card_when_it_is_pressed_on_the_map() {
    let mut player = on_the_route();
    assert!(!player.sees("Argo: Empty"));
    player.click("Argo");
    assert!(player.sees("Argo: Empty") && player.sees("Is the highlighted route clear?"));
}

#[test]
fn untracked_commands_and_resources_are_not_checked() {
    let mut player = assisted(&[Tracked::TurnOrder, Tracked::Resources]);
    let earth = Some(Target::Sector(Sector::System("Earth".into())));
    let orders = player.window().select("klingon".into(), earth);
    assert!(orders.iter().any(|it| matches!(it.action, Action::Hegemony(_))));
    for order in orders.iter().chain(&player.window().select("federation".into(), earth)) {
        if let Verdict::Depends { on, .. } = player.state().judge(order) {
            let is_price =
                |it: &Value| matches!(it, Value::Counter(_, counter) if *counter != Counter::Ascendancy);
            assert!(!on.iter().any(is_price), "{order:?}: {on:?}");
        }
    }
}

#[test]
fn untracked_borg_tech_gets_no_card_until_somebody_asks() {
    let mut player = assisted(&[Tracked::TurnOrder, Tracked::Advancements]);
    player.click("Borg turn");
    player.presses(Key::Space);
    assert!(matches!(player.game().question().unwrap().ask, Ask::Check(_)));
    assert!(!player.sees("Who holds this Borg Tech?"));
    player.click("Borg Tech");
    assert!(player.sees("Who holds this Borg Tech?"));
}

#[test]
fn without_a_camera_the_map_has_no_question_marks() {
    let player = assisted(&[Tracked::TurnOrder]);
    assert!(!player.state().is_known(Value::Sector(Sector::System("Argo".into()))));
    let painted = painted(&player);
    assert!(painted.iter().any(|it| it.0 == "Argo") && painted.iter().all(|it| it.0 != "?"));
}

#[test]
fn refused_orders_are_folded_away() {
    let mut player = Player::in_case(POSITION);
    player.click("Earth");
    let offers_building = |player: &Player| player.buttons().iter().any(|it| it.contains("Build"));
    assert!(!offers_building(&player));
    player.click("Refused orders");
    assert!(offers_building(&player));
}

#[test]
fn no_attack_is_offered_on_ones_own_system_but_rival_ships_there_can_be_fought() {
    let mut player = assisted(&[Tracked::TurnOrder]);
    let attacks = |player: &mut Player| {
        let earth = Some(Target::Sector(Sector::System("Earth".into())));
        let orders = player.window().select("federation".into(), earth).into_iter();
        let names = orders.map(|it| it.action.name());
        names.filter(|it| ["battle", "invade", "hegemony"].contains(it)).collect::<Vec<_>>()
    };
    assert_eq!(attacks(&mut player), ["battle"]);
    let (group, count) = player.state().groups_of("klingon".into()).next().unwrap();
    player.window().perform(Deed::Correct(vec![Change::ShipsRemoved { group, count }]));
    assert_eq!(attacks(&mut player), [""; 0]);
}

#[test]
fn a_system_beyond_impulse_offers_warp() {
    for is_dragged in [false, true] {
        let mut player = Player::in_case(POSITION);
        let ship = "Federation: 1 Ship at Earth";
        if is_dragged {
            player.drags(ship, "Risa");
        } else {
            [ship, "Risa"].into_iter().for_each(|name| player.click(name));
        }
        player.click("Send a Ship to Warp from Earth");
        player.click("Risa");
        assert_eq!(player.state().ships_in("federation".into(), SystemId::new("Risa")), 1);
    }
}

#[test]
fn a_lanes_sectors_are_counted_from_one_end_and_cases_may_count_from_either() {
    let player = Player::in_case(&LONG_WAY.replace(r#"cubes = ["Izar"]"#, r#"cubes = ["Argo>Izar:1"]"#));
    let buttons = player.buttons();
    assert!((1..=4).all(|index| buttons.contains(&format!("Sector {index} from Izar towards Argo"))));
    assert!(player.sees("Cube at Sector 4 from Izar towards Argo"));
}
