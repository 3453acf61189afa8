//! The printed faces that the reader knows, as patterns to match.

use std::collections::BTreeMap;
use std::f32::consts::TAU;
use std::sync::{Arc, LazyLock, OnceLock};

use super::code::shifts;
use super::detail::{DISC_CELLS, Detail, SIDE, blurred};
use super::{Match, Pose};
use crate::print::{DiscFace, FaceKind, Ground, disc};
use crate::vision::geometry::{Point, point};
use crate::vision::numeric::best;
use crate::vision::probes::Probes;
use crate::vision::simd::widest;
use crate::{MarkerId, PieceSizes};

const FEW: usize = 3;
const SPOKES: usize = 192;
/// In cells.
const RING_GAP: f32 = 2.0;

/// Rings over all of a face but its marker, and a square grid over the whole of it.
static RINGS: LazyLock<Probes> = LazyLock::new(|| {
    let ring = |ring: u8| {
        let radius = DISC_CELLS / 2.0 - 2.0 - RING_GAP * f32::from(ring);
        (0..SPOKES).map(move |spoke| Point::heading(TAU * spoke as f32 / SPOKES as f32) * radius)
    };
    Probes::new((0..13).flat_map(ring))
});
static WHOLE: LazyLock<Probes> = LazyLock::new(|| {
    let cells = (-40..=40_i8).flat_map(|y| (-40..=40_i8).map(move |x| point(x.into(), y.into()) * 1.5));
    Probes::new(cells.filter(|at| at.length() < DISC_CELLS / 2.0))
});

/// The faces that may lie on the table. Without them, a disc is known only by its marker. Clones share their work.
#[derive(Clone, Default)]
pub struct Faces(Arc<BTreeMap<MarkerId, Known>>);

struct Known {
    face: DiscFace,
    /// For each ground, drawn when first needed.
    patterns: [OnceLock<Option<Pattern>>; 2],
}

struct Pattern {
    rings: Vec<f32>,
    whole: Vec<f32>,
}

impl FromIterator<DiscFace> for Faces {
    fn from_iter<I: IntoIterator<Item = DiscFace>>(faces: I) -> Self {
        let known = |face: DiscFace| (face.marker, Known { face, patterns: Default::default() });
        Self(Arc::new(faces.into_iter().map(known).collect()))
    }
}

impl Faces {
    /// Whether a disc is known to be no planet.
    pub(in crate::vision) fn is_uninhabitable(&self, id: MarkerId) -> bool {
        self.0.get(&id).is_some_and(|known| matches!(known.face.kind, FaceKind::Phenomenon | FaceKind::Hub))
    }

    pub(super) fn has(&self, id: MarkerId) -> bool {
        self.0.contains_key(&id)
    }

    /// These faces, with others to make up a few, each where it fits best.
    pub(super) fn few(&self, seen: &Detail, ground: Ground, ids: &[MarkerId]) -> Vec<Match> {
        let rest = self.0.keys().filter(|id| !ids.contains(id));
        let faces = ids.iter().chain(rest).filter_map(|&id| Some((id, self.pattern(id, ground)?)));
        let turns = Vec::from_iter(shifts(1, 3.0).map(|shift| Turns::of(seen, shift)));
        let anywhere =
            |(id, pattern)| likeliest(turns.iter().filter_map(|it| it.best(seen, id, pattern)).collect(), 1);
        closely(seen, faces.take(FEW).flat_map(anywhere).collect())
    }

    /// The likeliest few of all the faces, about one centre. The first call is slow, since it draws them.
    pub(super) fn all(&self, seen: &Detail, ground: Ground, shift: Point) -> Vec<Match> {
        let turns = Turns::of(seen, shift);
        closely(
            seen,
            self.0.keys().filter_map(|&id| turns.best(seen, id, self.pattern(id, ground)?)).collect(),
        )
    }

    fn pattern(&self, id: MarkerId, ground: Ground) -> Option<&Pattern> {
        let known = self.0.get(&id)?;
        known.patterns[ground as usize].get_or_init(|| Pattern::of(&known.face, ground)).as_ref()
    }
}

fn closely(seen: &Detail, found: Vec<(Match, &Pattern)>) -> Vec<Match> {
    let climbed =
        |(it, pattern): (Match, &Pattern)| Match::climbed(it.id, it.pose, seen, &WHOLE, 1.0, &pattern.whole);
    likeliest(found, 2 * FEW).into_iter().map(climbed).collect()
}

fn likeliest(mut found: Vec<(Match, &Pattern)>, count: usize) -> Vec<(Match, &Pattern)> {
    found.sort_by(|a, b| b.0.likeness.total_cmp(&a.0.likeness));
    found.truncate(count);
    found
}

/// A disc's rings about one centre, each twice over so that any turn of it is a slice.
struct Turns {
    shift: Point,
    rings: Vec<Vec<f32>>,
}

impl Turns {
    fn of(seen: &Detail, shift: Point) -> Self {
        let ink = seen.ink_at(&RINGS, &Pose { shift, ..Pose::default() }.placing(1.0));
        Self { shift, rings: ink.chunks(SPOKES).map(|ring| ring.repeat(2)).collect() }
    }

    fn best<'a>(&self, seen: &Detail, id: MarkerId, pattern: &'a Pattern) -> Option<(Match, &'a Pattern)> {
        let mut fits = [0.0; SPOKES];
        widest!(for (ring, own) in self.rings.iter().zip(pattern.rings.chunks(SPOKES)) {
            for (turned, ink) in ring.array_windows::<SPOKES>().zip(own) {
                fits.iter_mut().zip(turned).for_each(|(fit, seen)| *fit += ink * seen);
            }
        });
        let (spokes, _) = best(0..SPOKES, |&spokes| fits[spokes])?;
        let pose = Pose { shift: self.shift, radians: TAU * spokes as f32 / SPOKES as f32, log_scale: 0.0 };
        let sample = seen.sample(&WHOLE, &pose.placing(1.0));
        Some((
            Match {
                id,
                pose,
                likeness: sample.likeness(&pattern.whole),
                points_in_sight: sample.points_in_sight(),
            },
            pattern,
        ))
    }
}

impl Pattern {
    fn of(face: &DiscFace, ground: Ground) -> Option<Self> {
        let sizes = PieceSizes::default();
        let per_mm = DISC_CELLS / sizes.disc_diameter_mm;
        let half_mm = (SIDE as f32 - 0.5) / 2.0 / per_mm;
        let drawn = disc::front(face, ground, &sizes, 1.5).rasterise([half_mm; 2], per_mm)?;
        // It is light that a lens blurs, not grey levels.
        let light = |&[red, green, blue, _]: &[u8; 4]| {
            (0.3 * f32::from(red) + 0.59 * f32::from(green) + 0.11 * f32::from(blue)).powi(2)
        };
        let light = Vec::from_iter(drawn.data().as_chunks().0.iter().map(light));
        let greys = Vec::from_iter(blurred(&light, 1).into_iter().map(|sum| (sum / 9.0).sqrt()));
        let detail = Detail::new(&greys, vec![1.0; SIDE * SIDE]);
        let [rings, whole] =
            [&RINGS, &WHOLE].map(|points| detail.ink_at(points, &Pose::default().placing(1.0)));
        Some(Self { rings, whole })
    }
}
