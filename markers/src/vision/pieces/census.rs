//! From what the windows may have seen to the pieces in each Sector, and how sure that is.

use glam::Vec2;

use super::sectors::{Sector, holders, sectors};
use super::window::{APART_MM, Candidate, Look, normalised};
use super::{BESIDE_MM, Certainty, Colour, Piece, PieceKind, Place};
use crate::vision::Table;
use crate::vision::numeric::best;
use crate::vision::scene::Scene;

const LEAST_PRESENCE: f32 = 0.5;
/// How much less likely a piece is where the rules never put one. Players do make such mistakes.
const MISPLACED: f32 = 0.05;

/// One candidate, with the likeliest account of it.
struct Entry {
    piece: Option<Piece>,
    /// Each Sector that it may bear on, with the chance that it does.
    sectors: [(Option<usize>, f32); 2],
    presence: f32,
    /// The chance, for each colour, that it is a Ship, Fleet or Cube of that colour.
    occupant: [f32; Colour::ALL.len()],
}

/// Fills in a table's pieces. `is_at_rest` tells whether the table within a distance of a point has been looked at
/// since it last moved.
pub(in crate::vision) fn take_census<'a>(
    scene: &Scene,
    looks: impl Iterator<Item = &'a Look>,
    is_at_rest: impl Fn(Vec2, f32) -> bool,
    table: &mut Table,
) {
    let (sectors, candidates) = (sectors(table, &scene.sizes), distinct(looks));
    let factions = faction_colours(&candidates);
    // A disc that has no name has no Sector to give its pieces.
    let is_named =
        |centre: Vec2| sectors.iter().any(|sector| sector.is_disc() && sector.distance_mm(centre) < 0.0);
    let nameless = Vec::from_iter(scene.survey.circles().iter().filter(|circle| !is_named(circle.centre)));
    let is_on_the_map = |it: &&Candidate| {
        nameless.iter().all(|circle| circle.centre.distance(it.mm) > circle.diameter_mm / 2.0 + 1.0)
    };
    let mut candidates = Vec::from_iter(candidates.into_iter().filter(is_on_the_map).cloned());
    sectors
        .iter()
        .filter(|sector| sector.is_disc())
        .for_each(|disc| expect_one_ruler(scene, disc, &mut candidates));
    let entries = candidates.iter().map(|it| Entry::new(scene, &sectors, &factions, it));
    let entries = Vec::from_iter(entries);

    table.pieces = entries.iter().filter_map(|entry| entry.piece).collect();
    table.pieces.sort_by_key(|piece| (piece.place, piece.is_at_warp, piece.kind, piece.colour));
    let certainty = |(index, sector): (usize, &Sector)| {
        let reach_mm = sector.half_mm[0];
        let is_hidden = scene.survey.most_near(sector.centre, reach_mm - 4.0, |cell| cell.obstacle) > 0.5;
        if is_hidden || !is_at_rest(sector.centre, reach_mm) {
            return Certainty { place: sector.place, exact: 0.0, occupants: 0.0 };
        }
        certainty(sector.place, index, &entries)
    };
    table.certainties = sectors.iter().enumerate().map(certainty).collect();
}

/// Windows overlap. Each place is answered for by the one that has it furthest inside.
fn distinct<'a>(looks: impl Iterator<Item = &'a Look>) -> Vec<&'a Candidate> {
    let mut all = Vec::new();
    for (index, look) in looks.enumerate() {
        let depth_mm = |it: &Candidate| look.window.reach_mm - it.mm.distance(look.window.centre);
        all.extend(look.candidates.iter().map(|it| (index, depth_mm(it) + 10.0 * it.presence, it)));
    }
    all.sort_by(|a, b| b.1.total_cmp(&a.1));
    let mut kept: Vec<(usize, &Candidate)> = Vec::new();
    for (index, _, candidate) in all {
        let apart_mm = |window: usize| if window == index { 0.0 } else { 1.3 * APART_MM };
        if kept.iter().all(|&(window, other)| other.mm.distance(candidate.mm) >= apart_mm(window)) {
            kept.push((index, candidate));
        }
    }
    kept.into_iter().map(|(_, candidate)| candidate).collect()
}

/// A planet has at most one Control Node, and seldom has Resource Nodes without one. Other Systems have none.
fn expect_one_ruler(scene: &Scene, disc: &Sector, candidates: &mut [Candidate]) {
    const CONTROL: usize = PieceKind::ControlNode as usize;
    let mut here = Vec::from_iter(candidates.iter_mut().filter(|it| disc.distance_mm(it.mm) < 0.0));
    let has_nodes = here.iter().any(|it| it.presence * it.kinds[PieceKind::ResourceNode as usize] > 0.8);
    // For none, one and more.
    let weights = match disc.place {
        Place::Disc(id) if scene.faces.is_uninhabitable(id) => [1.0, MISPLACED, MISPLACED * MISPLACED],
        _ if has_nodes => [0.25, 1.0, 0.03],
        _ => [1.0, 0.4, 0.01],
    };
    let chances = Vec::from_iter(here.iter().map(|it| it.presence * it.kinds[CONTROL]));
    for (index, candidate) in here.iter_mut().enumerate() {
        let others = chances.iter().enumerate().filter(|&(other, _)| other != index);
        let [none, one] =
            others.fold([1.0, 0.0], |[none, one], (_, p)| [none * (1.0 - p), one * (1.0 - p) + none * p]);
        let with = none * weights[1] + (1.0 - none) * weights[2];
        let without = none * weights[0] + one * weights[1] + (1.0 - none - one) * weights[2];
        candidate.kinds[CONTROL] *= with / without;
        let there = candidate.presence * candidate.kinds.iter().sum::<f32>();
        (candidate.presence, candidate.kinds) =
            (there / (there + 1.0 - candidate.presence), normalised(candidate.kinds));
    }
}

/// A table has few Factions, so a colour that many pieces show is likelier for any one of them.
fn faction_colours(candidates: &[&Candidate]) -> [f32; Colour::ALL.len()] {
    let owned = |it: &Candidate| {
        let kinds = [PieceKind::Ship, PieceKind::Fleet, PieceKind::ControlNode];
        it.presence * kinds.map(|kind| it.kinds[kind as usize]).iter().sum::<f32>()
    };
    (0..4).fold([1.0; Colour::ALL.len()], |weights, _| {
        let mut counts = [0.0; Colour::ALL.len()];
        for candidate in candidates {
            let shares: [f32; Colour::ALL.len()] =
                normalised(std::array::from_fn(|k| candidate.colours[k] * weights[k]));
            counts.iter_mut().zip(shares).for_each(|(count, share)| *count += share * owned(candidate));
        }
        let mut weights = counts.map(|count| 0.02 + (count / 4.0).min(1.0).powi(2));
        // A colour that is on the table passes for its darker twin in a shadow.
        for (light, dark) in [(Colour::Orange, Colour::Brown), (Colour::White, Colour::Grey)] {
            weights[dark as usize] /= 1.0 + 9.0 * weights[light as usize];
        }
        weights
    })
}

impl Entry {
    fn new(
        scene: &Scene,
        sectors: &[Sector],
        factions: &[f32; Colour::ALL.len()],
        candidate: &Candidate,
    ) -> Self {
        use PieceKind::*;
        let mut held = holders(sectors, candidate.mm);
        let is_on_disc = held[0].0.is_some_and(|index| sectors[index].is_disc());
        let kinds = normalised(PieceKind::ALL.map(|kind| {
            let is_usual = match kind {
                Ship | Fleet => true,
                Cube => held[0].0.is_some(),
                Spire | ControlNode | ResourceNode => is_on_disc,
                Starbase => held[0].0.is_none(),
            };
            candidate.kinds[kind as usize] * if is_usual { 1.0 } else { MISPLACED }
        }));
        let colours = |kind: PieceKind| {
            normalised(Colour::ALL.map(|colour| match kind {
                Cube | Spire => f32::from(colour == Colour::Black),
                ResourceNode => {
                    candidate.colours[colour as usize]
                        * f32::from(matches!(colour, Colour::Red | Colour::Blue | Colour::Yellow))
                }
                _ => candidate.colours[colour as usize] * factions[colour as usize],
            }))
        };
        let (kind, kind_chance) = best(PieceKind::ALL, |&kind| kinds[kind as usize]).unwrap_or((Ship, 0.0));
        let (colour, colour_chance) =
            best(Colour::ALL, |&colour| colours(kind)[colour as usize]).unwrap_or((Colour::Grey, 0.0));
        let moving =
            [Ship, Fleet, Cube].map(|kind| colours(kind).map(|chance| chance * kinds[kind as usize]));

        let nearest = |is_eligible: fn(&Sector) -> bool| {
            let eligible = (0..sectors.len()).filter(|&index| is_eligible(&sectors[index]));
            let nearest = best(eligible, |&index| -sectors[index].distance_mm(candidate.mm));
            nearest.filter(|&(_, nearness)| -nearness < BESIDE_MM).map(|(index, _)| index)
        };
        if kind == Starbase {
            held = [(nearest(Sector::is_disc), 1.0), (None, 0.0)];
        }
        let is_at_warp = held[0].0.is_none() && matches!(kind, Ship | Fleet);
        let sector = if is_at_warp { nearest(|_| true) } else { held[0].0 };
        let piece = sector.filter(|_| candidate.presence > LEAST_PRESENCE).map(|index| Piece {
            kind,
            colour,
            shade: candidate.shade.map(|level| (255.0 * level) as u8),
            place: sectors[index].place,
            is_at_warp,
            mm: candidate.mm.into(),
            pixel: scene.mapping().pixel(candidate.mm).into(),
            confidence: candidate.presence * kind_chance * if kind == Starbase { 1.0 } else { colour_chance },
        });
        let occupant = std::array::from_fn(|k| moving.iter().map(|colours| colours[k]).sum());
        Self { piece, sectors: held, presence: candidate.presence, occupant }
    }
}

/// Takes the candidates as independent of each other.
fn certainty(place: Place, index: usize, entries: &[Entry]) -> Certainty {
    let (mut exact, mut absent, mut is_given) = (1.0, [1.0; Colour::ALL.len()], [false; Colour::ALL.len()]);
    for entry in entries {
        let Some(&(_, chance)) = entry.sectors.iter().find(|(sector, _)| *sector == Some(index)) else {
            continue;
        };
        let given = entry.piece.filter(|piece| piece.place == place && !piece.is_at_warp);
        exact *= given.map_or(1.0 - chance * entry.presence, |piece| chance * piece.confidence);
        for (absent, occupant) in absent.iter_mut().zip(entry.occupant) {
            *absent *= 1.0 - chance * entry.presence * occupant;
        }
        given
            .iter()
            .filter(|piece| piece.kind.moves())
            .for_each(|piece| is_given[piece.colour as usize] = true);
    }
    let occupants: f32 = absent
        .into_iter()
        .zip(is_given)
        .map(|(absent, is_given)| if is_given { 1.0 - absent } else { absent })
        .product();
    Certainty { place, exact, occupants: occupants.max(exact) }
}
