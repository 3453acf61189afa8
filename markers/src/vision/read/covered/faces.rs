//! The printed faces that the reader knows, as patterns to match.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::f32::consts::TAU;
use std::slice::SliceIndex;
use std::sync::{Arc, LazyLock, OnceLock};

use glam::{Vec2, vec2};
use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensors};

use super::code::shifts;
use super::detail::{DISC_CELLS, Detail, SIDE, ink_of};
use super::{Match, Pose};
use crate::print::{DiscFace, FaceKind, Ground, disc};
use crate::vision::numeric::{best, blurred};
use crate::vision::probes::Probes;
use crate::vision::retail::Album;
use crate::vision::simd::widest;
use crate::{MarkerId, PieceSizes};

const FEW: usize = 3;
const RING_COUNT: usize = 13;
const SPOKES: usize = 192;
/// In cells.
const RING_GAP: f32 = 2.0;

/// Rings over all of a face but its marker, and a square grid over the whole of it.
static RINGS: LazyLock<Probes> = LazyLock::new(|| {
    let ring = |ring: usize| {
        let radius = DISC_CELLS / 2.0 - 2.0 - RING_GAP * ring as f32;
        (0..SPOKES).map(move |spoke| Vec2::from_angle(TAU * spoke as f32 / SPOKES as f32) * radius)
    };
    Probes::new((0..RING_COUNT).flat_map(ring))
});
static WHOLE: LazyLock<Probes> = LazyLock::new(|| {
    let cells = (-40..=40_i8).flat_map(|y| (-40..=40_i8).map(move |x| vec2(x.into(), y.into()) * 1.5));
    Probes::new(cells.filter(|at| at.length() < DISC_CELLS / 2.0))
});

/// The built-in faces' patterns, from [`Faces::drawn`]. Drawing them all takes longer than reading a table.
static STORED: LazyLock<Option<SafeTensors>> = LazyLock::new(|| {
    SafeTensors::deserialize(include_bytes!("../../../../../assets/faces.safetensors")).ok()
});

/// The faces that may lie on the table. Without them, a disc is known only by its marker. Clones share their work.
#[derive(Clone, Default)]
pub struct Faces {
    printed: Arc<BTreeMap<MarkerId, KnownFace>>,
    album: Album,
}

struct KnownFace {
    face: DiscFace,
    /// For each ground, fetched or drawn when first needed.
    patterns: [OnceLock<Option<FacePattern>>; 2],
}

/// A face's ink at the points of `RINGS` and then of `WHOLE`, as a [`Detail`] stores it.
struct FacePattern(Cow<'static, [u8]>);

impl FromIterator<DiscFace> for Faces {
    fn from_iter<I: IntoIterator<Item = DiscFace>>(faces: I) -> Self {
        let known = |face: DiscFace| (face.marker, KnownFace { face, patterns: Default::default() });
        Self { printed: Arc::new(faces.into_iter().map(known).collect()), album: Album::default() }
    }
}

impl Faces {
    /// With the looks of discs that have no marker.
    pub fn with_album(self, album: Album) -> Self {
        Self { album, ..self }
    }

    pub(in crate::vision) fn album(&self) -> &Album {
        &self.album
    }

    /// What `assets/faces.safetensors` must hold for these faces to be matched without being drawn.
    pub fn drawn(&self) -> Option<Vec<u8>> {
        let mut patterns = Vec::new();
        for (known, ground) in
            self.printed.values().flat_map(|known| [(known, Ground::White), (known, Ground::Illustrated)])
        {
            patterns.push((key(&known.face, ground), FacePattern::draw(&known.face, ground)?.0));
        }
        let views = patterns
            .iter()
            .map(|(key, bytes)| Some((key, TensorView::new(Dtype::U8, vec![bytes.len()], bytes).ok()?)));
        safetensors::serialize(views.collect::<Option<Vec<_>>>()?, None).ok()
    }

    /// Whether a disc is known to be no planet.
    pub(in crate::vision) fn is_uninhabitable(&self, id: MarkerId) -> bool {
        self.printed
            .get(&id)
            .is_some_and(|known| matches!(known.face.kind, FaceKind::Phenomenon | FaceKind::Hub))
    }

    pub(super) fn has(&self, id: MarkerId) -> bool {
        self.printed.contains_key(&id)
    }

    fn pattern(&self, id: MarkerId, ground: Ground) -> Option<&FacePattern> {
        let known = self.printed.get(&id)?;
        known.patterns[ground as usize]
            .get_or_init(|| {
                FacePattern::stored(&known.face, ground).or_else(|| FacePattern::draw(&known.face, ground))
            })
            .as_ref()
    }
}

/// One disc against the faces. Each face is tried once, however often the marker suggests it.
pub(super) struct FaceSearch<'a> {
    faces: &'a Faces,
    seen: &'a Detail,
    ground: Ground,
    turns: Vec<Turns>,
    tried: BTreeMap<MarkerId, Vec<Match>>,
}

impl<'a> FaceSearch<'a> {
    pub(super) fn new(faces: &'a Faces, seen: &'a Detail, ground: Ground) -> Self {
        let turns = shifts(1, 3.0).map(|shift| Turns::of(seen, Pose { shift, ..Pose::default() })).collect();
        Self { faces, seen, ground, turns, tried: BTreeMap::new() }
    }

    /// These faces, with others to make up a few, each where it fits best.
    pub(super) fn few(&mut self, ids: &[MarkerId]) -> Vec<Match> {
        let Self { faces, seen, ground, turns, tried } = self;
        let rest = faces.printed.keys().filter(|id| !ids.contains(id));
        let patterns = ids.iter().chain(rest).filter_map(|&id| Some((id, faces.pattern(id, *ground)?)));
        let anywhere = |id, pattern| {
            closely(seen, turns.iter().filter_map(|it| it.best(seen, id, pattern)).collect(), 1)
        };
        let once = |(id, pattern)| tried.entry(id).or_insert_with(|| anywhere(id, pattern)).clone();
        patterns.take(FEW).flat_map(once).collect()
    }

    /// The likeliest few of all the faces, at any turn of one pose.
    pub(super) fn all(&self, pose: Pose) -> Vec<Match> {
        let turns = Turns::of(self.seen, pose);
        let turned = |&id: &MarkerId| turns.best(self.seen, id, self.faces.pattern(id, self.ground)?);
        closely(self.seen, self.faces.printed.keys().filter_map(turned).collect(), 2 * FEW)
    }
}

/// The likeliest so many, each moved to where it fits best.
fn closely(seen: &Detail, mut found: Vec<(Match, &FacePattern)>, count: usize) -> Vec<Match> {
    let climbed = |(it, pattern): (Match, &FacePattern)| {
        Match::climbed(it.id, it.pose, seen, &WHOLE, 1.0, &pattern.whole())
    };
    found.sort_by(|a, b| b.0.likeness.total_cmp(&a.0.likeness));
    found.into_iter().take(count).map(climbed).collect()
}

/// A disc's rings about one centre, each twice over so that any turn of it is a slice.
struct Turns {
    pose: Pose,
    rings: Vec<Vec<f32>>,
}

impl Turns {
    fn of(seen: &Detail, pose: Pose) -> Self {
        let ink = seen.ink_at(&RINGS, &Pose { radians: 0.0, ..pose }.placing(1.0));
        Self { pose, rings: ink.chunks(SPOKES).map(|ring| ring.repeat(2)).collect() }
    }

    fn best<'a>(
        &self,
        seen: &Detail,
        id: MarkerId,
        pattern: &'a FacePattern,
    ) -> Option<(Match, &'a FacePattern)> {
        let mut fits = [0.0; SPOKES];
        widest!(for (ring, own) in self.rings.iter().zip(pattern.rings().chunks(SPOKES)) {
            for (turned, ink) in ring.array_windows::<SPOKES>().zip(own) {
                fits.iter_mut().zip(turned).for_each(|(fit, seen)| *fit += ink * seen);
            }
        });
        let (spokes, _) = best(0..SPOKES, |&spokes| fits[spokes])?;
        let pose = Pose { radians: TAU * spokes as f32 / SPOKES as f32, ..self.pose };
        let sample = seen.sample(&WHOLE, &pose.placing(1.0));
        Some((
            Match {
                id,
                pose,
                likeness: sample.likeness(&pattern.whole()),
                points_in_sight: sample.points_in_sight(),
            },
            pattern,
        ))
    }
}

/// A pack that changes anything on a face changes its key.
fn key(face: &DiscFace, ground: Ground) -> String {
    format!("{ground:?} {face:?}")
}

impl FacePattern {
    fn stored(face: &DiscFace, ground: Ground) -> Option<Self> {
        Some(Self(STORED.as_ref()?.tensor(&key(face, ground)).ok()?.data().into()))
    }

    fn draw(face: &DiscFace, ground: Ground) -> Option<Self> {
        let sizes = PieceSizes::default();
        let per_mm = DISC_CELLS / sizes.disc_diameter_mm;
        let half_mm = (SIDE as f32 - 0.5) / 2.0 / per_mm;
        let drawn = disc::front(face, ground, &sizes, 1.5).rasterise([half_mm; 2], per_mm)?;
        // It is light that a lens blurs, not grey levels.
        let light = |&[red, green, blue, _]: &[u8; 4]| {
            (0.3 * f32::from(red) + 0.59 * f32::from(green) + 0.11 * f32::from(blue)).powi(2)
        };
        let light = Vec::from_iter(drawn.data().as_chunks().0.iter().map(light));
        let greys = Vec::from_iter(blurred(&light, SIDE, 1).into_iter().map(|sum| (sum / 9.0).sqrt()));
        let detail = Detail::new(&greys, vec![1.0; SIDE * SIDE]);
        let levels = [&RINGS, &WHOLE].map(|points| detail.levels_at(points, &Pose::default().placing(1.0)));
        Some(Self(levels.iter().flatten().map(|level| level.round() as u8).collect()))
    }

    fn rings(&self) -> Vec<f32> {
        self.ink(..RING_COUNT * SPOKES)
    }

    fn whole(&self) -> Vec<f32> {
        self.ink(RING_COUNT * SPOKES..)
    }

    fn ink(&self, part: impl SliceIndex<[u8], Output = [u8]>) -> Vec<f32> {
        self.0[part].iter().map(|&level| ink_of(level.into())).collect()
    }
}
