//! Seeded tables and cameras. Every field is public, so a test can pin the ones that it is about.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::layout::{distance, offset};
use super::{
    Camera, Cloth, Clutter, DiscLook, Glare, Hull, LaidDisc, LaidLane, LaneLook, Layout, Piece, PieceShape,
};
use crate::MarkerId;
use crate::print::lane::Tile;
use crate::print::{DiscFace, FaceKind, Site};

/// Half of a 36-inch mat.
const HALF_MAT_MM: f32 = 457.0;
const PLAYERS: [([u8; 3], Hull); 6] = [
    ([40, 96, 200], Hull::Dart),
    ([200, 40, 36], Hull::Raptor),
    ([36, 150, 70], Hull::Warbird),
    ([226, 190, 50], Hull::Ankh),
    ([226, 226, 220], Hull::Saucer),
    ([36, 36, 40], Hull::Hoop),
];

impl Layout {
    /// A fully developed game on a 36-inch mat, with as many discs as fit, up to `discs`.
    pub fn random(seed: u64, discs: usize) -> Self {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut faces: Vec<_> = (1..=77).map(|id| made_up_face(MarkerId(id), &mut rng)).collect();
        faces.shuffle(&mut rng);
        faces.truncate(discs);
        Self::random_with(seed, faces)
    }

    /// The same, laying these faces in order until the mat is full.
    fn random_with(seed: u64, faces: Vec<DiscFace>) -> Self {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(!seed);
        let cloths = [
            Cloth::Starfield,
            Cloth::Starfield,
            Cloth::Wood,
            Cloth::Plain([14, 14, 18]),
            Cloth::Plain([30, 96, 56]),
            Cloth::Plain([238, 234, 224]),
            Cloth::Checked([190, 50, 50]),
        ];
        let layout = Self {
            cloth: pick(&mut rng, &cloths),
            cloth_mm: Some([[-HALF_MAT_MM; 2], [HALF_MAT_MM; 2]]),
            print_scale: pick(&mut rng, &[1.0, 1.0, 0.97]),
            curl_mm: pick(&mut rng, &[0.0, 1.5, 4.0]),
            seed,
            ..Self::default()
        };
        let (disc_look, lane_look) = pick(
            &mut rng,
            &[
                (DiscLook::Printed, LaneLook::Printed),
                (DiscLook::Printed, LaneLook::Retail),
                (DiscLook::Sticker, LaneLook::Retail),
            ],
        );
        let mut dealer = Dealer { layout, rng, disc_look, lane_look };
        faces.into_iter().for_each(|face| dealer.explore(face));
        dealer.close_loops();
        dealer.leave_a_lane_open();
        dealer.develop();
        dealer.scatter_clutter();
        dealer.layout
    }
}

impl Camera {
    /// A 1080p webcam with the whole layout in view and everyday faults, up to 40° from straight down.
    pub fn random(seed: u64, layout: &Layout) -> Self {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed.rotate_left(17) ^ 0xCA3E);
        let warmth = rng.random_range(-0.04..0.12);
        let glare = Glare {
            centre_mm: [(); 2].map(|()| rng.random_range(-400.0..400.0)),
            radius_mm: rng.random_range(80.0..220.0),
            strength: rng.random_range(0.1..0.45),
        };
        let shake = if rng.random_bool(0.2) { rng.random_range(1.0..2.5) } else { 0.0 };
        let camera = Self {
            tilt_deg: 40.0 * rng.random::<f32>().powi(2),
            bearing_deg: 90.0 * f32::from(rng.random_range(0..4_u8)) + rng.random_range(-8.0..8.0),
            roll_deg: rng.random_range(-4.0..4.0),
            field_of_view_deg: rng.random_range(55.0..85.0),
            barrel: rng.random_range(-0.02..0.1),
            defocus_px: rng.random_range(0.35..0.8),
            motion_px: offset([0.0; 2], rng.random_range(0.0..360.0), [shake, 0.0]),
            sharpening: rng.random_range(0.0..0.8),
            noise: rng.random_range(1.0..5.0),
            exposure: rng.random_range(0.5..1.05),
            tint: [1.0, 1.0 - warmth / 2.0, 1.0 - 1.5 * warmth],
            lamp_at: [(); 2].map(|()| rng.random_range(0.25..0.75)),
            falloff: rng.random_range(0.05..0.5),
            glare: Vec::from_iter(rng.random_bool(0.3).then_some(glare)),
            jpeg_quality: Some(rng.random_range(70..=92)),
            seed,
            ..Self::default()
        }
        .framing(layout);
        Self { height_mm: camera.height_mm * rng.random_range(1.0..1.08), ..camera }
    }
}

fn pick<T: Copy>(rng: &mut Xoshiro256PlusPlus, choices: &[T]) -> T {
    choices[rng.random_range(0..choices.len())]
}

fn made_up_face(marker: MarkerId, rng: &mut Xoshiro256PlusPlus) -> DiscFace {
    let planet = rng.random_bool(0.75);
    let kinds = [Site::Production, Site::Research, Site::Culture, Site::Open];
    let sites = if planet { rng.random_range(1..=4) } else { 0 };
    DiscFace {
        name: format!("System {}", marker.0),
        kind: if planet { FaceKind::Planet } else { FaceKind::Phenomenon },
        sites: (0..sites).map(|_| pick(rng, &kinds)).collect(),
        hazard: (!planet || rng.random_bool(0.25)).then(|| rng.random_range(3..=6)),
        lane_limit: Some(rng.random_range(2..=5)),
        special_rule: (!planet).then(|| "A line or two of small print stands here.".to_owned()),
        ..DiscFace::blank(marker)
    }
}

struct Dealer {
    layout: Layout,
    rng: Xoshiro256PlusPlus,
    disc_look: DiscLook,
    lane_look: LaneLook,
}

impl Dealer {
    fn any_turn(&mut self) -> f32 {
        self.rng.random_range(0.0..360.0)
    }

    /// Centre to centre with the pieces touching, which is less when they were printed small.
    fn span_mm(&self, sectors: u8) -> f32 {
        let scale = |printed| if printed { self.layout.print_scale } else { 1.0 };
        Tile::new(sectors, &self.layout.sizes).length_mm * scale(self.lane_look == LaneLook::Printed)
            + self.layout.sizes.disc_diameter_mm * scale(self.disc_look == DiscLook::Printed)
    }

    fn sectors_mm(&self, lane: &LaidLane) -> Vec<[f32; 2]> {
        (1..=lane.sectors).map(|sector| lane.sector_mm(sector, &self.layout.sizes)).collect()
    }

    fn is_clear(&self, at: [f32; 2], of_discs_mm: f32, of_lanes_mm: f32) -> bool {
        let mut sectors = self.layout.lanes.iter().flat_map(|lane| self.sectors_mm(lane));
        self.layout.discs.iter().all(|disc| distance(disc.centre_mm, at) > of_discs_mm)
            && sectors.all(|sector| distance(sector, at) > of_lanes_mm)
    }

    fn has_room_for(&self, lane: &LaidLane) -> bool {
        let [from, to] = [1, lane.sectors].map(|sector| lane.sector_mm(sector, &self.layout.sizes));
        let clear = |at| self.is_clear(at, if at == from || at == to { 56.0 } else { 64.0 }, 42.0);
        self.sectors_mm(lane).into_iter().all(clear)
    }

    /// A lane from some disc, and the centre of a disc at its far end, if both would fit.
    fn find_room(&mut self) -> Option<(LaidLane, [f32; 2])> {
        (0..200).find_map(|_| {
            let from = self.rng.random_range(0..self.layout.discs.len().max(1));
            let from = self.layout.discs.get(from)?.centre_mm;
            let (sectors, turn_deg) = (self.rng.random_range(2..=4), self.any_turn());
            let to = offset(from, turn_deg, [self.span_mm(sectors) + self.rng.random_range(0.0..2.5), 0.0]);
            let lane = LaidLane::between(from, to, sectors, self.lane_look);
            let on_mat = to.iter().all(|mm| mm.abs() < HALF_MAT_MM - 48.0);
            (on_mat && self.is_clear(to, 98.0, 68.0) && self.has_room_for(&lane)).then_some((lane, to))
        })
    }

    fn explore(&mut self, face: DiscFace) {
        let centre_mm = if self.layout.discs.is_empty() {
            [(); 2].map(|()| self.rng.random_range(-200.0..200.0))
        } else {
            let Some((lane, centre_mm)) = self.find_room() else { return };
            self.layout.lanes.push(lane);
            centre_mm
        };
        let turn_deg = self.any_turn();
        self.layout.discs.push(LaidDisc { face, centre_mm, turn_deg, look: self.disc_look });
    }

    /// Only half of the gaps that would take a lane get one, so distance alone does not tell.
    fn close_loops(&mut self) {
        let centres: Vec<_> = self.layout.discs.iter().map(|disc| disc.centre_mm).collect();
        for (index, &from) in centres.iter().enumerate() {
            for &to in &centres[..index] {
                let fits = |&sectors: &u8| (0.0..6.0).contains(&(distance(from, to) - self.span_mm(sectors)));
                let Some(sectors) = (2..=4).find(fits) else { continue };
                let lane = LaidLane::between(from, to, sectors, self.lane_look);
                if self.has_room_for(&lane) && self.rng.random_bool(0.5) {
                    self.layout.lanes.push(lane);
                }
            }
        }
    }

    fn leave_a_lane_open(&mut self) {
        if self.rng.random_bool(0.4) {
            let room = self.find_room();
            self.layout.lanes.extend(room.map(|(lane, _)| lane));
        }
    }

    fn stand(&mut self, shape: PieceShape, at_mm: [f32; 2], colour: [u8; 3]) {
        let turn_deg = self.any_turn();
        self.layout.pieces.push(Piece { shape, at_mm, turn_deg, colour });
    }

    fn develop(&mut self) {
        let sizes = self.layout.sizes;
        for disc in self.layout.discs.clone() {
            let (owner, hull) = pick(&mut self.rng, &PLAYERS);
            if !disc.face.sites.is_empty() && self.rng.random_bool(0.75) {
                self.stand(PieceShape::ControlNode, disc.control_mm(&sizes), owner);
                for site in 0..self.rng.random_range(0..=disc.face.sites.len()) {
                    let colour = pick(&mut self.rng, &[[200, 50, 40], [50, 110, 210], [230, 190, 40]]);
                    self.stand(PieceShape::ResourceNode, disc.site_mm(site, &sizes), colour);
                }
            }
            // The first may stand on the marker; any others keep to the rim.
            for ship in 0..pick(&mut self.rng, &[0, 0, 0, 1, 1, 2, 3]) {
                let radius = self.rng.random_range(if ship == 0 { 5.0..36.0 } else { 32.0..40.0 });
                let at_mm = offset(disc.centre_mm, self.any_turn(), [radius, 0.0]);
                let fleet = ship > 0 && self.rng.random_bool(0.2);
                self.stand(
                    if fleet { PieceShape::Fleet(hull) } else { PieceShape::Ship(hull) },
                    at_mm,
                    owner,
                );
            }
        }
        for lane in self.layout.lanes.clone() {
            if self.rng.random_bool(0.25) {
                let at_mm = lane.sector_mm(self.rng.random_range(1..=lane.sectors), &sizes);
                let (colour, hull) = pick(&mut self.rng, &PLAYERS);
                self.stand(PieceShape::Ship(hull), at_mm, colour);
            }
        }
    }

    /// Beside the mat.
    fn scatter_clutter(&mut self) {
        for index in 0..self.rng.random_range(3..9) {
            let side = 90.0 * f32::from(self.rng.random_range(0..4_u8));
            let beside =
                [HALF_MAT_MM + self.rng.random_range(60.0..200.0), self.rng.random_range(-400.0..400.0)];
            let (centre_mm, turn_deg) = (offset([0.0; 2], side, beside), self.any_turn());
            let text =
                pick(&mut self.rng, &["TABLE 12", "VS1:F:0009", "Two pizzas, one without olives"]).to_owned();
            self.layout.clutter.push(match index {
                0 | 1 => Clutter::ForeignCode {
                    centre_mm,
                    turn_deg,
                    text,
                    module_mm: self.rng.random_range(1.3..2.2),
                },
                _ => Clutter::Card { centre_mm, turn_deg },
            });
        }
    }
}
