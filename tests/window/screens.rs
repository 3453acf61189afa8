//! What holds on every screen: it fits, it comes to rest, and it keeps secrets.

use egui::{Key, Rect, Role, vec2};
use egui_kittest::kittest::Queryable;
use viewscreen_engine::{Bot, CardKind, Change, Game, Holding};
use viewscreen_host::Deed;

use crate::budgets::POSITION;
use crate::player::Player;

fn eight_players() -> Game {
    let mut bot = Bot::new(8);
    let mut game = Game::new(bot.new_game_of(8)).unwrap();
    (0..40).for_each(|_| bot.step(&mut game).unwrap());
    game
}

#[test]
fn eight_players_counters_are_all_on_screen_from_720p_to_4k() {
    let mut player = Player::in_game(eight_players());
    for size in [vec2(1280.0, 720.0), vec2(1920.0, 1080.0), vec2(3840.0, 2160.0)] {
        player.harness.set_size(size).run();
        let screen = Rect::from_min_size(egui::Pos2::ZERO, size);
        let cards: Vec<Rect> =
            player.harness.get_all_by_label_contains("Console of the").map(|it| it.rect()).collect();
        assert!(
            cards.len() == 8 && cards.iter().all(|&card| screen.contains_rect(card)),
            "{size}: {cards:?}"
        );
    }
}

/// The harness itself fails on a missing glyph, an unnamed control, or a window that keeps repainting.
#[test]
fn every_sheet_opens_fits_and_closes_even_at_the_largest_text() {
    let sheets = [
        "Dice",
        "Battle",
        "May I?",
        "Rules of this game",
        "Set-up checklist",
        "Save elsewhere",
        "Reference",
        "Print discs",
        "Add a Faction, disc or card",
        "Open a file",
        "Preferences",
        "Shortcuts",
    ];
    let mut player = Player::in_case(POSITION);
    // 250% of 1280 by 720 leaves 512 by 288 points.
    for size in [vec2(1280.0, 720.0), vec2(512.0, 288.0)] {
        player.harness.set_size(size).run();
        for sheet in sheets {
            player.presses(Key::F10);
            player.harness.get_all_by_role_and_label(Role::Button, sheet).last().unwrap().click_accesskit();
            player.harness.run();
            let close = player.harness.get_by_role_and_label(Role::Button, "Close").rect();
            assert!(Rect::from_min_size(egui::Pos2::ZERO, size).contains_rect(close), "{sheet} at {size}");
            player.click("Close");
            assert!(player.harness.query_by_role_and_label(Role::Button, "Close").is_none(), "{sheet}");
        }
    }
}

#[test]
fn an_idle_window_asks_for_no_repaint() {
    let mut player = Player::in_case(POSITION);
    player.click("Earth");
    player.harness.remove_cursor();
    player.harness.run_steps(12);
    assert!(player.harness.output().viewport_output.values().all(|it| it.repaint_delay.as_secs() > 3600));
}

#[test]
fn may_i_judges_without_doing() {
    let mut player = Player::in_case(POSITION);
    player.click("May I?");
    player.types("colonise kronos");
    player.click("Colonise Kronos");
    assert!(player.sees("Not allowed") && player.game().entries().len() == 1);
}

#[test]
fn a_secret_card_shows_only_when_its_player_asks() {
    let mut player = Player::in_case(POSITION);
    let agenda =
        player.state().catalogue().cards().iter().find(|card| card.kind == CardKind::Agenda).unwrap().clone();
    let held = Change::CardHeld { player: "klingon".into(), card: agenda.id, holding: Some(Holding::Secret) };
    player.window().perform(Deed::Correct(vec![held]));
    player.window().perform(Deed::RollTray("federation".into(), 1));
    player.harness.run();
    player.harness.get_by_label("Console of the Klingons").click_accesskit();
    player.harness.run();
    assert!(!player.sees(&agenda.text));
    player.click("Show them");
    assert!(player.sees(&agenda.text));
}

/// Each piece of text that is painted, with whether it is cut short or runs out of its clip.
pub(crate) fn painted(player: &Player) -> Vec<(String, bool)> {
    let text = |clipped: &egui::epaint::ClippedShape| {
        let egui::Shape::Text(shape) = &clipped.shape else { return None };
        let is_cut =
            shape.galley.elided || !clipped.clip_rect.expand(1.0).contains_rect(shape.visual_bounding_rect());
        Some((shape.galley.text().to_owned(), is_cut))
    };
    player.harness.output().shapes.iter().filter_map(text).collect()
}

#[test]
fn the_phase_and_the_big_button_are_never_cut_short() {
    let named = POSITION.replace("production = 9", "name = \"Maximiliana Featherstonehaugh\"");
    let borg = "turn = \"borg\"\nphase = \"command\"\nplayers = [{ faction = \"klingon\" }]\n\
        lanes = [[\"McAllister Nebula\", \"Sherman's Planet\", 3]]\nborg = { cubes = [\"McAllister Nebula>Sherman's Planet:1\"] }";
    for (case, button) in [(named.as_str(), "End the turn"), (borg, "Activate the Cube at Sector 1")] {
        let mut player = Player::in_case(case);
        for size in [vec2(1280.0, 720.0), vec2(1024.0, 576.0), vec2(731.0, 411.0), vec2(512.0, 288.0)] {
            player.harness.set_size(size).run();
            let painted = painted(&player);
            let is_whole =
                |start: &str| painted.iter().find(|it| it.0.starts_with(start)).is_some_and(|it| !it.1);
            assert!(is_whole("Command") && is_whole(button), "{size}: {painted:?}");
        }
    }
}

#[test]
fn may_i_begins_with_one_order_of_each_kind_the_allowed_ones_first() {
    let mut player = Player::in_case(POSITION);
    player.click("May I?");
    let buttons = player.buttons();
    let listed = &buttons[buttons.iter().position(|it| it == "Does a lane fit?").unwrap()..];
    let place = |start: &str| listed.iter().position(|it| it.starts_with(start)).unwrap();
    assert!(place("Attack") < place("Build"));
    assert_eq!(listed.iter().filter(|it| it.starts_with("Build")).count(), 1);
}
