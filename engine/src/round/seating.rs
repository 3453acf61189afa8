//! The suggested places of the Home Systems (5.6.1).

use std::f64::consts::PI;

use crate::{Area, BorgLevel, Config, PointMm, RuleOption};

/// 18 inches: between neighbours, or from the Transwarp Hub.
const SPACING_MM: f64 = 457.0;
const OFFICIAL_MARGIN_MM: f64 = 150.0;
/// Leaves a little table behind a Home System.
const MARGIN_MM: f64 = 20.0;

impl Config {
    /// Where to put that many Home Systems, clockwise.
    pub(crate) fn suggested_homes(&self, players: usize) -> Vec<PointMm> {
        if self.dominion_war {
            return crate::dominion::war_homes(self, players);
        }
        let area = self.area.unwrap_or(Area::MAT);
        let is_official = self.rules.is_official(RuleOption::HomeSpacing);
        let depth_mm = if is_official { OFFICIAL_MARGIN_MM } else { self.sizes.disc_radius_mm() + MARGIN_MM };
        let between_neighbours_mm = SPACING_MM / (2.0 * (PI / players.max(2) as f64).sin());
        let radius_mm = match self.borg {
            BorgLevel::DeltaQuadrantConnection => between_neighbours_mm.max(SPACING_MM),
            _ if is_official => (area.depth_mm(area.centre()) - depth_mm).max(between_neighbours_mm),
            _ => between_neighbours_mm,
        };
        let ring = |first_degrees: f64| -> Vec<PointMm> {
            let degrees = |seat: usize| first_degrees + 360.0 * seat as f64 / players as f64;
            (0..players).map(|seat| pulled_inside(area, degrees(seat), radius_mm, depth_mm)).collect()
        };
        let reach_mm = |ring: &Vec<PointMm>| ring.iter().map(|at| at.distance_mm(area.centre()) as i64).min();
        // The first seat is at the near edge unless a turn of the ring fits the corners better.
        (0..6).rev().map(|step| ring(90.0 + 15.0 * f64::from(step))).max_by_key(reach_mm).unwrap_or_default()
    }
}

fn pulled_inside(area: Area, degrees: f64, radius_mm: f64, depth_mm: f64) -> PointMm {
    let trials = (0..=radius_mm as u16).rev().map(|distance_mm| area.centre().towards(degrees, distance_mm));
    trials.into_iter().find(|&at| area.depth_mm(at) >= depth_mm).unwrap_or(area.centre())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn homes_are_inside_and_at_least_twelve_inches_apart() {
        for (area, borg) in [Area::MAT, Area::ROUND, Area::TWO_MATS]
            .into_iter()
            .flat_map(|it| BorgLevel::ALL.map(|borg| (it, borg)))
        {
            for players in 1..=8 {
                let homes = Config { area: Some(area), borg, ..Config::default() }.suggested_homes(players);
                assert_eq!(homes.len(), players);
                assert!(homes.iter().all(|&at| area.depth_mm(at) >= 45.0));
                assert!(
                    homes.windows(2).all(|it| it[0].distance_mm(it[1]) >= 295.0),
                    "{players} {area:?}: {homes:?}"
                );
            }
        }
    }

    #[test]
    fn without_the_borg_three_players_are_eighteen_inches_apart() {
        let homes = Config { borg: BorgLevel::NoBorg, ..Config::default() }.suggested_homes(3);
        assert!((homes[0].distance_mm(homes[1]) - 457.0).abs() < 3.0);
    }
}
