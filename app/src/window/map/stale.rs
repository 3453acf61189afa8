//! Marking the Sectors whose pieces may not be as drawn.

use egui::{Align2, Pos2, Vec2};
use viewscreen_engine::{Sector, Value};

use super::MapCanvas;
use super::dots::Dots;
use crate::window::look::theme;

impl MapCanvas<'_> {
    pub(super) fn is_stale(&self, at: Sector) -> bool {
        self.shows_doubts && !self.state.is_known(Value::Sector(at))
    }

    /// A Fleet's size and a System's cardboard are no cause for a mark, since no camera could vouch for them.
    fn is_doubtful(&self, at: Sector) -> bool {
        self.shows_doubts && !self.state.is_sure_of(Value::Structures(at))
    }

    /// A question mark inside the rim of each stale disc, and in the middle of each stale Sector of a lane.
    pub(super) fn doubts(&self) {
        let (radius, colour) = ((self.disc_radius * 0.2).clamp(4.0, 10.0), theme::AMBER);
        let stale = self.scene.sectors.iter().filter(|(at, _)| self.is_doubtful(**at));
        let placed = stale.map(|(at, spot)| {
            let rim = Vec2::angled(-0.75) * self.disc_radius * 0.9;
            (at.system().is_some(), self.projection.screen(spot.mm) + at.system().map_or(Vec2::ZERO, |_| rim))
        });
        let marks: Vec<(bool, Pos2)> = placed.filter(|&(_, centre)| self.is_visible(centre)).collect();
        let mut dots = Dots::new(self.painter.ctx());
        for &(is_disc, centre) in &marks {
            dots.add(centre, radius, if is_disc { colour } else { super::ground::LANE });
        }
        dots.paint(&self.painter);
        for (is_disc, centre) in marks {
            let ink = if is_disc { theme::GROUND } else { colour.gamma_multiply(0.8) };
            self.painter.text(centre, Align2::CENTER_CENTER, '?', theme::display(radius * 2.1), ink);
        }
    }
}
