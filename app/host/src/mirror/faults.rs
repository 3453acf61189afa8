//! The rules that pieces can break by where they lie (5.2.3, 8.6).

use viewscreen_engine::{Clash, Layout, Piece, Rule, State, SystemId};

use super::notice::{NoticeKind, TableNotice};
use super::seen::Spot;

/// The pieces' sizes are estimates, so this much overlap may be none, on top of the camera's own error.
const SIZE_DOUBT_MM: f64 = 4.0;
/// Positions are whole millimetres, so less than this is not even worth a caution.
const ROUNDING_MM: f64 = 1.5;

#[derive(Clone, Debug)]
pub(super) struct LayingFault {
    rule: Rule,
    text: String,
    /// Otherwise it is within the uncertainty, and the piece is accepted with a caution.
    pub(super) is_certain: bool,
}

impl LayingFault {
    pub(super) fn new(rule: impl Into<Rule>, text: String) -> Self {
        Self { rule: rule.into(), text, is_certain: true }
    }

    pub(super) fn notice(self, spots: Vec<Spot>) -> TableNotice {
        let kind = if self.is_certain { NoticeKind::Warning } else { NoticeKind::Caution };
        TableNotice { rule: Some(self.rule), ..TableNotice::new(kind, self.text, spots) }
    }
}

pub(super) fn tolerance_mm(uncertainty_mm: f64) -> f64 {
    SIZE_DOUBT_MM + uncertainty_mm
}

/// The worst thing about where these pieces lie.
pub(super) fn of_room(layout: &Layout, pieces: &[Piece], uncertainty_mm: f64) -> Option<LayingFault> {
    let clashes = pieces.iter().flat_map(|&piece| layout.clashes(piece));
    let worst =
        clashes.filter(|it| it.depth_mm > ROUNDING_MM).max_by(|a, b| a.depth_mm.total_cmp(&b.depth_mm))?;
    let is_certain = worst.depth_mm > tolerance_mm(uncertainty_mm);
    Some(LayingFault { rule: worst.rule(), text: describe(layout, &worst, is_certain), is_certain })
}

/// The same for pieces that are new to the map, whose lanes must also be allowed at both ends.
pub(super) fn of_new(
    state: &State,
    layout: &Layout,
    pieces: &[Piece],
    uncertainty_mm: f64,
) -> Option<LayingFault> {
    let lanes = pieces.iter().filter_map(|piece| match piece {
        Piece::Lane(id) => layout.lanes.get(id),
        Piece::Disc(_) => None,
    });
    let of_ends = lanes.flat_map(|lane| {
        let limits = std::iter::once(lane.from).chain(lane.to).filter_map(|end| of_limit(state, layout, end));
        limits.chain(lane.to.and_then(|to| of_quadrants(state, lane.from, to)))
    });
    of_ends.chain(of_room(layout, pieces, uncertainty_mm)).min_by_key(|fault| !fault.is_certain)
}

/// The camera cannot tell who laid a lane, so anyone's card that allows it leaves only a caution.
fn of_limit(state: &State, layout: &Layout, system: SystemId) -> Option<LayingFault> {
    let limit = usize::from(state.catalogue().disc(system)?.lane_limit);
    let count = layout.lanes.values().filter(|lane| lane.is_attached_to(system)).count();
    (limit > 0 && count > limit).then(|| {
        let is_certain = count > limit + usize::from(state.most_extra_lanes());
        let excuse = if is_certain { "" } else { " A card in play allows its owner that." };
        let text = format!("{system} has {count} Space Lanes, and its limit is {limit}.{excuse}");
        LayingFault { is_certain, ..LayingFault::new("8.6.1.1", text) }
    })
}

pub(super) fn of_quadrants(state: &State, one: SystemId, other: SystemId) -> Option<LayingFault> {
    let is_gamma = |system| state.is_in_gamma(system);
    let text = format!("No lane can join {one} and {other}: they are in different quadrants.");
    (is_gamma(one) != is_gamma(other)).then(|| LayingFault::new("8.6.6", text))
}

fn describe(layout: &Layout, clash: &Clash, is_certain: bool) -> String {
    let (certainly, perhaps) = match (clash.piece, clash.with) {
        (_, None) => ("reaches past", "may reach past"),
        (Piece::Lane(_), Some(Piece::Lane(_))) => ("crosses", "may touch"),
        _ => ("overlaps", "may touch"),
    };
    let other = clash.with.map_or("the edge of the Playing Area".to_owned(), |it| name(layout, it));
    let verb = if is_certain { certainly } else { perhaps };
    sentence(format!("{} {verb} {other}.", name(layout, clash.piece)))
}

pub(super) fn name(layout: &Layout, piece: Piece) -> String {
    match piece {
        Piece::Disc(system) => system.to_string(),
        Piece::Lane(id) => match layout.lanes.get(&id).map(|lane| (lane.from, lane.to)) {
            Some((from, Some(to))) => format!("the lane from {from} to {to}"),
            Some((from, None)) => format!("the open lane at {from}"),
            None => "a lane".to_owned(),
        },
    }
}

pub(super) fn sentence(text: String) -> String {
    text.strip_prefix("the ").map(|rest| format!("The {rest}")).unwrap_or(text)
}
