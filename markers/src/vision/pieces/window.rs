//! A close look at one square of table, by a network: what stands in it, and what that hides.

use std::sync::LazyLock;

use glam::{Vec2, vec2};

use super::{Colour, PieceKind};
use crate::vision::geometry::{Homography, rotation};
use crate::vision::network::{Grid, Network, probability};
use crate::vision::pyramid::Level;
use crate::vision::scene::Scene;
use crate::vision::straighten::straighten;

static NETWORK: LazyLock<Network> =
    LazyLock::new(|| Network::built_in(include_bytes!("../../../../assets/networks/pieces.safetensors")));

/// A window has a pixel to each millimetre.
const CELL_MM: f32 = 4.0;
const SPOT_SIDE_MM: usize = 64;
/// How far from its middle a small window answers for.
pub(super) const SPOT_REACH_MM: f32 = 17.0;
/// How far past its rim a disc's window does.
pub(super) const RIM_MM: f32 = 5.0;
/// No two pieces stand closer.
pub(super) const APART_MM: f32 = 7.0;
/// Anything fainter is not even a doubt.
const LEAST_PRESENCE: f32 = 0.02;

// Where each part of the network's output starts. The kinds follow the chance of nothing.
const COLOURS: usize = 1 + PieceKind::ALL.len();
const SHADE: usize = COLOURS + Colour::ALL.len();
const TO_FOOT: usize = SHADE + 3;
const COVER: usize = TO_FOOT + 2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::vision) struct Window {
    pub centre: Vec2,
    /// It answers for what stands within this distance.
    pub reach_mm: f32,
    side_mm: usize,
}

/// Something that may be a piece.
#[derive(Clone, Debug)]
pub(super) struct Candidate {
    pub mm: Vec2,
    pub presence: f32,
    /// The chance of each, given that it is a piece.
    pub kinds: [f32; PieceKind::ALL.len()],
    pub colours: [f32; Colour::ALL.len()],
    pub shade: [f32; 3],
}

/// What one window showed.
pub(in crate::vision) struct Look {
    pub window: Window,
    pub(super) candidates: Vec<Candidate>,
    /// 255 where plastic hides the table.
    pub cover: Level<'static>,
    pub cover_from_mm: Homography,
}

impl Window {
    pub(in crate::vision) fn on_disc(centre: Vec2, diameter_mm: f32) -> Self {
        let side_mm = (diameter_mm.min(200.0) as usize + 14).next_multiple_of(16);
        Self { centre, reach_mm: diameter_mm / 2.0 + RIM_MM, side_mm }
    }

    pub(super) fn on_spot(centre: Vec2) -> Self {
        Self { centre, reach_mm: SPOT_REACH_MM + RIM_MM, side_mm: SPOT_SIDE_MM }
    }

    pub(super) fn is_on_disc(&self) -> bool {
        self.side_mm > SPOT_SIDE_MM
    }

    pub(in crate::vision) fn is_like(&self, other: &Self) -> bool {
        self.side_mm == other.side_mm && self.centre.distance(other.centre) < 4.0
    }

    /// The window is turned so that tall things lean towards its top, and moved to keep them in it.
    pub(in crate::vision) fn look(self, scene: &Scene) -> Look {
        let lean = scene.mapping().lean_at(self.centre);
        let up = if lean.length() > 1e-3 { lean.normalize_or_zero() } else { vec2(0.0, -1.0) };
        let middle = self.centre + up * (lean.length().min(1.0) * if self.is_on_disc() { 5.0 } else { 9.0 });
        let axes = rotation(up.perp());
        let corner = middle - axes * Vec2::splat(self.side_mm as f32 / 2.0);
        let grid =
            |step_mm: f32| Homography::affine(axes * step_mm, corner + axes * Vec2::splat(step_mm / 2.0));

        let input = straighten(scene.view, scene.survey.white, &grid(1.0), [self.side_mm; 2], lean.length());
        let mut output = NETWORK.run(&input);
        let mut found = candidates(&output, &grid(CELL_MM));
        if found.iter().any(|it| it.mm.distance(self.centre) < self.reach_mm && it.is_doubtful()) {
            add_second_opinion(input, &mut output);
            found = candidates(&output, &grid(CELL_MM));
        }

        let side = 2 * output.width;
        let quarter = |(x, y): (usize, usize)| output.cell(x / 2, y / 2)[COVER + 2 * (y % 2) + x % 2];
        let pixels = Vec::from_iter(cells(side).map(|at| (255.0 * probability(quarter(at))) as u8));
        found.retain(|it| it.mm.distance(self.centre) < self.reach_mm && !is_obstructed(scene, it.mm));
        let cover = Level { width: side, height: side, pixels: pixels.into(), step: 1 };
        Look { window: self, candidates: found, cover, cover_from_mm: grid(CELL_MM / 2.0).inverse() }
    }
}

impl Look {
    /// Whether something now hides the window, or any piece that was seen in it.
    pub(in crate::vision) fn is_hidden(&self, scene: &Scene) -> bool {
        let pieces = self.candidates.iter().filter(|it| it.presence > 0.5).map(|it| it.mm);
        pieces.chain([self.window.centre]).any(|at| is_obstructed(scene, at))
    }
}

/// A fingertip can pass for a piece, and so can half of a piece.
pub(in crate::vision) fn is_obstructed(scene: &Scene, at: Vec2) -> bool {
    scene.survey.most_near(at, 12.0, |cell| cell.obstacle) > 0.6
}

impl Candidate {
    fn is_doubtful(&self) -> bool {
        self.presence > 0.15 && self.kinds.iter().all(|kind| self.presence * kind < 0.85)
    }
}

/// The network errs differently on the mirror image, so the mean of the two is better than either.
fn add_second_opinion(mut input: Grid<u8>, output: &mut Grid<f32>) {
    input.mirror();
    let mut second = NETWORK.run(&input);
    second.mirror();
    for (x, y) in cells(output.width) {
        let other = second.cells_mut(x, y, 1);
        other[TO_FOOT] = -other[TO_FOOT];
        other.swap(COVER, COVER + 1);
        other.swap(COVER + 2, COVER + 3);
        output
            .cells_mut(x, y, 1)
            .iter_mut()
            .zip(other)
            .for_each(|(first, other)| *first = first.midpoint(*other));
    }
}

fn cells(side: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..side).flat_map(move |y| (0..side).map(move |x| (x, y)))
}

/// The five or more cells round a piece's foot each point to it, and say what it is.
fn candidates(output: &Grid<f32>, mm_from_cell: &Homography) -> Vec<Candidate> {
    let vote = |(x, y): (usize, usize)| {
        let out = output.cell(x, y);
        if out[1..COLOURS].iter().all(|&logit| logit < out[0] - 5.0) {
            return None;
        }
        let to_foot = vec2(out[TO_FOOT], out[TO_FOOT + 1]);
        // The network is not taught what to say on the cells further out.
        let trust = 1.0 / (1.0 + (to_foot.length() / 1.3).powi(8));
        let candidate = Candidate {
            mm: mm_from_cell.apply(vec2(x as f32, y as f32) + to_foot),
            presence: 1.0 - chances::<COLOURS>(out)[0],
            kinds: chances(&out[1..]),
            colours: chances(&out[COLOURS..]),
            shade: std::array::from_fn(|k| out[SHADE + k]),
        };
        Some((candidate.presence * trust, candidate))
    };
    let mut votes = Vec::from_iter(cells(output.width).filter_map(vote));
    votes.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut groups: Vec<Vec<(f32, Candidate)>> = Vec::new();
    for vote in votes {
        match groups.iter_mut().find(|group| group[0].1.mm.distance(vote.1.mm) < APART_MM) {
            Some(group) => group.push(vote),
            None => groups.push(vec![vote]),
        }
    }
    groups.iter().map(|group| agreed(group)).filter(|it| it.presence > LEAST_PRESENCE).collect()
}

fn agreed(votes: &[(f32, Candidate)]) -> Candidate {
    let total = votes.iter().map(|(weight, _)| weight).sum::<f32>().max(1e-9);
    let mean = |number: &dyn Fn(&Candidate) -> f32| {
        votes.iter().map(|(weight, it)| weight * number(it)).sum::<f32>() / total
    };
    let mut candidate = Candidate {
        mm: vec2(mean(&|it| it.mm.x), mean(&|it| it.mm.y)),
        presence: votes.iter().take(2).map(|(_, it)| it.presence).sum::<f32>() / 2.0,
        kinds: std::array::from_fn(|k| mean(&|it| it.kinds[k])),
        colours: std::array::from_fn(|k| mean(&|it| it.colours[k])),
        shade: std::array::from_fn(|k| mean(&|it| it.shade[k])),
    };
    // In photographs the Romulans' green is bluer than the network's examples of it.
    if candidate.shade[1] > 1.1 * candidate.shade[2] {
        candidate.colours[Colour::Green as usize] +=
            std::mem::take(&mut candidate.colours[Colour::Teal as usize]);
    }
    candidate
}

fn chances<const N: usize>(logits: &[f32]) -> [f32; N] {
    let most = logits[..N].iter().copied().fold(f32::MIN, f32::max);
    normalised(std::array::from_fn(|k| (logits[k] - most).exp()))
}

pub(super) fn normalised<const N: usize>(weights: [f32; N]) -> [f32; N] {
    let total = weights.iter().sum::<f32>().max(f32::MIN_POSITIVE);
    weights.map(|weight| weight / total)
}
