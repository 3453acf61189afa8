//! One comparison of the table with the game, and what comes of it.

use std::collections::BTreeSet;

use viewscreen_engine::{Area, Change, Mode, Piece, PointMm, Sector, Stage, State, SystemId};

use super::faults::{self, LayingFault};
use super::memory::SpotMemory;
use super::notice::{NoticeKind, TableNotice};
use super::pairing::Pairing;
use super::seen::{Seen, Spot, SpotSubject};

#[derive(Clone, Copy)]
pub(super) struct Review<'a> {
    pub(super) state: &'a State,
    pub(super) seen: &'a Seen,
    pub(super) pairing: &'a Pairing,
    pub(super) memory: &'a SpotMemory,
    /// The Systems whose places in the game came from the camera.
    pub(super) sighted: &'a BTreeSet<SystemId>,
    /// The game has yet to meet this table, so the table is right about everything.
    pub(super) is_first_look: bool,
}

#[derive(Debug, Default)]
pub(super) struct Findings {
    /// To be entered without asking.
    pub(super) changes: Vec<Change>,
    /// About those changes.
    pub(super) cautions: Vec<TableNotice>,
    pub(super) notices: Vec<TableNotice>,
}

impl Findings {
    /// Accepts the changes unless the fault is certain.
    pub(super) fn weigh(&mut self, fault: Option<LayingFault>, spots: Vec<Spot>, changes: Vec<Change>) {
        match fault {
            Some(fault) if fault.is_certain => self.notices.push(fault.notice(spots).doing(changes)),
            _ => {
                self.cautions.extend(fault.map(|fault| fault.notice(spots)));
                self.changes.extend(changes);
            }
        }
    }
}

impl Review<'_> {
    pub(super) fn findings(&self) -> Findings {
        let mut findings = Findings::default();
        self.find_moves(&mut findings);
        self.find_additions(&mut findings);
        self.find_absences(&mut findings);
        findings.notices.extend(self.oddities());
        findings
    }

    /// Whether new pieces go onto the map by themselves. A referee's map grows only by the moves entered.
    pub(super) fn is_mirroring(&self) -> bool {
        let is_unplayed = self.is_first_look && self.state.lanes().next().is_none();
        self.state.config().mode == Mode::Assist || self.state.stage() == Stage::SetUp || is_unplayed
    }

    pub(super) fn is_on_area(&self, mm: PointMm) -> bool {
        self.state.config().area.is_some_and(|area| area.depth_mm(mm) >= 0.0)
    }

    /// The camera cannot see the Playing Area's edge, so until someone drags it, it goes where the map is.
    pub(super) fn recentred_area(&self, changes: &[Change]) -> Option<Change> {
        let mut config = self.state.config().clone();
        let (area, radius_mm) = (config.area?, config.sizes.disc_radius_mm());
        let place = |system| self.seen.discs.get(&system).map(|disc| disc.mm);
        let mut places: Vec<PointMm> = self.state.systems().map(|it| place(it.id)).collect::<Option<_>>()?;
        places.extend(
            changes.iter().filter_map(|it| if let Change::SystemPlaced { mm, .. } = it { *mm } else { None }),
        );
        let middle = |axis: fn(&PointMm) -> i32| {
            Some(places.iter().map(axis).min()?.midpoint(places.iter().map(axis).max()?))
        };
        let centre = PointMm(middle(|it| it.0)?, middle(|it| it.1)?);
        let moved = match area {
            Area::Rectangle { width_mm, height_mm, .. } => Area::Rectangle { centre, width_mm, height_mm },
            Area::Circle { diameter_mm, .. } => Area::Circle { centre, diameter_mm },
        };
        let holds_all = |area: Area| places.iter().all(|&mm| area.depth_mm(mm) >= radius_mm);
        config.area = Some(moved);
        (!holds_all(area) && holds_all(moved)).then(|| Change::Configured(Box::new(config)))
    }

    fn find_absences(&self, findings: &mut Findings) {
        let layout = self.state.layout();
        for piece in self.memory.missed() {
            let removal = match piece {
                Piece::Disc(system) => Change::SystemRemoved { system },
                Piece::Lane(id) => Change::LaneRemoved { id },
            };
            if self.is_mirroring() && self.is_bare(piece) {
                findings.changes.push(removal);
                // Removing a disc can take its lanes with it, so the rest wait for the next review.
                return;
            }
            let text = faults::sentence(format!("{} has left the table.", faults::name(&layout, piece)));
            let notice = TableNotice::new(NoticeKind::Missing, text, Vec::new()).doing(vec![removal]);
            findings.notices.push(TableNotice { gone: Some(piece), ..notice });
        }
    }

    /// Whether taking it off the map would lose nothing else.
    pub(super) fn is_bare(&self, piece: Piece) -> bool {
        let holds = |at: Sector| match (piece, at) {
            (Piece::Disc(system), Sector::System(other)) => system == other,
            (Piece::Lane(id), Sector::Lane(other, _)) => id == other,
            (Piece::Disc(system), Sector::Lane(id, _)) => {
                self.state.lane(id).is_some_and(|lane| lane.from == system && lane.to.is_none())
            }
            (Piece::Lane(_), Sector::System(_)) => false,
        };
        let mut occupied = self.state.groups().map(|(group, _)| group.at).chain(self.state.cubes());
        let mut systems = self.state.systems().filter(|system| holds(system.id.into()));
        !occupied.any(holds) && systems.all(|system| system.features().is_empty())
    }

    pub(super) fn oddities(&self) -> Vec<TableNotice> {
        let notice = |&spot: &Spot| match spot.subject {
            SpotSubject::Unknown(id) if self.state.config().area.is_none() || self.is_on_area(spot.mm) => {
                let text = format!("A disc with marker {} is new to Viewscreen.", id.0);
                Some(TableNotice::new(NoticeKind::Unknown(id), text, vec![spot]))
            }
            SpotSubject::Duplicate(id) => {
                let name = self.state.catalogue().disc_with_marker(id.0).map(|disc| disc.name.to_string());
                let name = name.unwrap_or_else(|| format!("Marker {}", id.0));
                let text = format!("{name} lies in two places. Take one of them away.");
                Some(TableNotice::new(NoticeKind::Caution, text, vec![spot]))
            }
            _ => None,
        };
        self.seen.oddities.iter().filter(|spot| self.memory.is_news(**spot)).filter_map(notice).collect()
    }
}
