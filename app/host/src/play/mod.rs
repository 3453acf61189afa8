//! What any screen needs in order to play: the orders on offer, the next step, and what has just happened.

pub mod calculator;
mod caution;
mod console;
mod cue;
mod dice;
mod first_roll;
mod lane_fit;
mod latest;
mod log;
mod may_i;
mod offers;
mod playback;
mod purchase;
mod script;
mod steps;
mod story;
mod target;

pub use caution::caution;
pub use console::Console;
pub use cue::{Cue, CueId};
pub(crate) use dice::{leave_to_chance, roll_tray};
pub(crate) use first_roll::{comes_before_odds, present_odds, unrolled_attack};
pub use lane_fit::{LaneFit, LanePlace, swings_in_words};
pub(crate) use latest::is_borg_order;
pub use latest::{Journey, Latest};
pub use log::{Log, LogEntry};
pub use may_i::MayI;
pub use offers::{Menu, Offer, movement_order, percent};
pub(crate) use playback::Playback;
pub use playback::Showing;
pub use purchase::Purchase;
pub(crate) use steps::next_borg_order;
pub use steps::{NextStep, Steps, table_steps};
pub use story::{Story, StoryPoint};
pub use target::{Target, Token};
