//! Set-up, Initiative and the order of turns (5, 6).

mod contact;
mod dice_tray;
mod draft;
mod initiative;
mod late_borg;
mod latecomer;
mod sequence;
mod set_up;
mod take_stock;
mod turn_order;
mod turns;

pub(crate) use contact::keeping_contact;
pub use dice_tray::RollDice;
pub use initiative::Initiative;
pub(crate) use sequence::{begin_round, end_turn, swap_turn_cards, tidy_up};
pub use set_up::{STARTING_SHIPS, SetUp};
pub use take_stock::TakeStock;
pub(crate) use turn_order::{add_last_turn, disclose_turn_order};
pub use turns::{EndPhase, EndTurn};
