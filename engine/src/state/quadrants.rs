//! The two quadrants, their stacks and the Wormhole between them (3.2.1, 3.2.3, 8.6.6).

use super::State;
use crate::vocabulary::{Deck, Disc, DiscRule, RuleOption, SystemId};

/// The box has 16 Gamma Quadrant discs, and one of them is The Great Link.
pub(crate) const GAMMA_STACK: usize = 15;
/// The disc that the Wormhole's own Bajor replaces.
const PLAIN_BAJOR: &str = "Bajor";

impl State {
    /// Whether a disc lies in the Gamma Quadrant. In a game without one, a Home System's symbol is ignored.
    pub fn is_in_gamma(&self, system: SystemId) -> bool {
        let disc = self.disc_at(system).or_else(|| self.catalogue.disc(system));
        disc.is_some_and(|disc| disc.gamma && (self.config.gamma_quadrant || disc.home.is_none()))
    }

    /// Whether the Wormhole keeps a disc out of the stacks.
    pub(crate) fn is_set_aside_for_wormhole(&self, disc: &Disc) -> bool {
        disc.has(DiscRule::Wormhole) || (self.config.gamma_quadrant && disc.name == PLAIN_BAJOR)
    }

    /// Whether a stack still holds a disc, be it one that nobody has named yet.
    pub fn has_disc_left(&self, deck: Deck) -> bool {
        self.has_unnamed_discs(deck) || !self.drawable(deck).is_empty()
    }

    pub(crate) fn has_unnamed_discs(&self, deck: Deck) -> bool {
        deck == Deck::GammaDiscs && self.whole_deck(deck).len() < GAMMA_STACK
    }

    /// The System at the other end of the Wormhole, if this is one end and both are on the map.
    pub fn across_wormhole(&self, system: SystemId) -> Option<SystemId> {
        let near = self.disc_at(system).filter(|disc| disc.has(DiscRule::Wormhole))?;
        self.systems()
            .find(|it| it.disc.has(DiscRule::Wormhole) && it.disc.gamma != near.gamma)
            .map(|it| it.id)
    }

    /// The System that is printed on the same piece as this one. The UCR has separate discs (3.2.3).
    pub(crate) fn on_same_piece(&self, system: SystemId) -> Option<SystemId> {
        self.across_wormhole(system).filter(|_| self.is_official(RuleOption::Wormhole))
    }

    /// The disc at the Wormhole's Gamma Quadrant end, or at its other.
    pub(crate) fn wormhole_end(&self, gamma: bool) -> Option<SystemId> {
        self.catalogue.discs().find(|it| it.has(DiscRule::Wormhole) && it.gamma == gamma).map(|it| it.name)
    }

    /// The Home System that lies in the Gamma Quadrant, if a player has one.
    pub(crate) fn gamma_home(&self) -> Option<SystemId> {
        self.players.iter().map(|player| player.home).find(|&home| self.is_in_gamma(home))
    }
}
