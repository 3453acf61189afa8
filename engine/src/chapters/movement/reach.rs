//! How far away each Sector is for a Ship or Fleet.

use super::mover::{Drive, Mover};
use super::route::{Heed, RouteSearch};
use crate::state::{Group, State};
use crate::vocabulary::Sector;

/// A Sector in which a move can end, with no toll.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Way {
    pub to: Sector,
    /// The Warp tokens that the group still lacks to end its move there.
    pub tokens_short: u8,
    /// The same to go on from there into the unknown. None if it cannot.
    pub tokens_short_beyond: Option<u8>,
}

impl State {
    /// Where one Impulse move can take a group or, if it holds Warp tokens, where enough of them could.
    /// The group need not be on the map.
    pub fn ways(&self, group: Group) -> Vec<Way> {
        let mover = Mover::new(self, group);
        let (range, is_at_warp) = (mover.range, mover.drive == Drive::Warp);
        let far = Mover { range: if is_at_warp { u8::MAX } else { range }, ..mover };
        let search = RouteSearch::heeding(self, &far, Heed::Everything(0));
        let way = |to: Sector| {
            let short = |onward: bool| {
                // At Warp, entering a lane needs range for the System at its end.
                let extra = u8::from(onward || (is_at_warp && to.lane().is_some() && to != group.at));
                Some(search.spent_to(to, onward)?.saturating_add(extra).saturating_sub(range))
            };
            Some(Way { to, tokens_short: short(false)?, tokens_short_beyond: short(true) })
        };
        search.stops().filter_map(way).collect()
    }
}
