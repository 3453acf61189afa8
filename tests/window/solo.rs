//! The solo game.

use viewscreen_engine::Skill;

use crate::player::Player;

#[test]
fn a_solo_game_is_ready_in_two_presses() {
    let mut player = Player::at_home();
    player.taps("Solo game");
    player.taps("Start the game");
    let computers = &player.state().config().computers;
    assert_eq!(Vec::from_iter(computers.values().copied()), [Skill::Normal; 2]);
    assert!(player.state().has_map() && player.state().players().len() == 3);
}
