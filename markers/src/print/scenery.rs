//! The picture on an illustrated face: a sky, and the System's own world or nebula.
//!
//! Every tone is a muted middle one, on which white, black and coloured plastic all show. The marker's id seeds the
//! picture, and the camera knows printed faces by it, so a change here must keep drawing the old one for reading.

use std::ops::Range;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::art::{Art, Point, Rgb, WHITE, arc, circle, corners, mix, on_dial, polygon, polyline};
use super::{DiscFace, FaceKind};

const CENTRE: Point = [0.0, 0.0];
/// Where the picture ends and the rim's plates begin.
pub(super) const REACH_MM: f32 = 42.4;
const SKY: Rgb = [74, 82, 112];
const HAZE: Rgb = [176, 186, 208];
/// Seas and lands.
const WORLDS: [(Rgb, Rgb); 8] = [
    ([84, 112, 138], [122, 140, 116]),
    ([138, 110, 96], [160, 138, 112]),
    ([88, 122, 122], [130, 148, 134]),
    ([112, 102, 138], [146, 132, 156]),
    ([132, 124, 100], [156, 150, 124]),
    ([104, 122, 146], [150, 160, 174]),
    ([132, 100, 108], [156, 130, 128]),
    ([104, 110, 116], [140, 140, 136]),
];
const GASES: [Rgb; 5] = [[156, 116, 150], [170, 128, 104], [104, 140, 164], [128, 116, 170], [108, 150, 140]];

/// Takes only the generator's raw output, which is fixed by its definition. Its distributions are not.
struct Dice(Xoshiro256PlusPlus);

impl Dice {
    fn between(&mut self, range: Range<f32>) -> f32 {
        range.start + (range.end - range.start) * (self.0.next_u64() >> 40) as f32 / (1 << 24) as f32
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[(self.0.next_u64() >> 40) as usize % choices.len()]
    }
}

pub(super) fn draw(art: &mut Art, face: &DiscFace, plate: Rgb, bleed_mm: f32) {
    let dice = &mut Dice(Xoshiro256PlusPlus::seed_from_u64(face.marker.0.into()));
    plates(art, dice, plate, bleed_mm);
    sky(art, dice);
    match face.kind {
        FaceKind::Planet | FaceKind::Home => world(art, dice),
        FaceKind::Phenomenon => nebula(art, dice),
        FaceKind::Hub => lattice(art, dice),
        // Pale enough to write on.
        FaceKind::Blank => art.fill(circle(CENTRE, REACH_MM), [184, 190, 206]),
    }
    art.line(circle(CENTRE, REACH_MM), 0.4, plate);
}

/// Each disc has its own run of plates, which still shows when plastic covers everything else.
fn plates(art: &mut Art, dice: &mut Dice, colour: Rgb, bleed_mm: f32) {
    const STEP_DEG: f32 = 7.5;
    let outer_mm = 45.0 + bleed_mm;
    art.fill(circle(CENTRE, outer_mm), [44, 50, 74]);
    let mut from_deg = 0.0;
    while from_deg < 360.0 - STEP_DEG {
        let to_deg = f32::min(from_deg + STEP_DEG * dice.pick(&[1.0, 1.0, 2.0, 3.0]), 360.0 - STEP_DEG);
        art.fill(polygon(arc(CENTRE, outer_mm, from_deg, to_deg).chain([CENTRE])), colour);
        from_deg = to_deg + STEP_DEG * dice.pick(&[1.0, 1.0, 2.0, 3.0]);
    }
}

fn sky(art: &mut Art, dice: &mut Dice) {
    art.fill(circle(CENTRE, REACH_MM), SKY);
    for _ in 0..46 {
        let at = on_dial(dice.between(22.0..41.5), dice.between(0.0..360.0));
        art.fill(circle(at, dice.between(0.1..0.28)), mix(SKY, WHITE, dice.between(0.3..0.8)));
    }
}

/// A planet rises behind the marker, and leaves the sky to the name.
fn world(art: &mut Art, dice: &mut Dice) {
    let (sea, land) = dice.pick(&WORLDS);
    let radius_mm = dice.between(35.0..41.0);
    let side = dice.pick(&[-1.0, 1.0]);
    let centre = [side * dice.between(3.0..9.0), radius_mm - dice.between(22.0..25.0)];
    let on_world = |point| within(centre, radius_mm, point);
    for step in 0..7_u8 {
        let share = f32::from(step + 1) / 7.0;
        fill(art, ring(centre, radius_mm + 4.2 * (1.0 - share) + 0.4), mix(SKY, HAZE, 0.7 * share.powi(3)));
    }
    fill(art, ring(centre, radius_mm), sea);
    if dice.between(0.0..1.0) < 0.3 {
        let tilt = dice.between(-0.3..0.3);
        for band in 0..16_u8 {
            let (top_mm, phase) = (5.0 * f32::from(band) + dice.between(0.0..3.0), dice.between(0.0..6.3));
            let edge = (-24..=24_i8).map(|step| 2.0 * f32::from(step)).map(|x| {
                let sag_mm = tilt * x - x * x / 260.0 + 0.5 * (x / 5.0 + phase).sin();
                [centre[0] + x, centre[1] - radius_mm + top_mm + sag_mm]
            });
            let below = arc(centre, 2.0 * radius_mm, 100.0, 260.0);
            fill(art, edge.chain(below).map(on_world), mix(sea, land, dice.between(0.0..1.0)));
        }
    } else {
        for _ in 0..9 {
            let [x, y] = on_dial(dice.between(18.0..radius_mm), dice.between(0.0..360.0));
            let (middle, size_mm) = ([centre[0] + x, centre[1] + y], dice.between(5.0..13.0));
            let waves = [2.0, 3.0, 5.0, 8.0, 13.0].map(|count: f32| (count, dice.between(0.0..6.3)));
            for (scale, height) in [(1.14, 0.3), (1.0, 0.8), (0.55, 1.0)] {
                let coast = (0..72_u8).map(|step| 5.0 * f32::from(step)).map(|degrees| {
                    let wave =
                        |&(count, phase): &(f32, f32)| (count * degrees.to_radians() + phase).sin() / count;
                    let [x, y] = on_dial(
                        scale * size_mm * (1.0 + 0.45 * waves.iter().map(wave).sum::<f32>()),
                        degrees,
                    );
                    on_world([middle[0] + x, middle[1] + y])
                });
                fill(art, coast, mix(sea, land, height));
            }
        }
    }
    let moon = on_dial(36.5, -side * dice.between(60.0..66.0));
    let moon_mm = dice.between(1.4..2.4);
    art.fill(circle(moon, moon_mm), mix(SKY, HAZE, 0.25));
    art.fill(polygon(arc(moon, moon_mm, 200.0, 380.0)), mix(SKY, HAZE, 0.6));
}

fn nebula(art: &mut Art, dice: &mut Dice) {
    let (gas, arms) = (dice.pick(&GASES), dice.pick(&[2_u8, 3, 3, 4, 5]));
    let (first_deg, twist_deg) = (dice.between(0.0..360.0), dice.pick(&[-1.0, 1.0]) * dice.between(3.5..6.5));
    for layer in 1..=7_u8 {
        let share = f32::from(layer) / 7.0;
        let (colour, reach_mm) = (mix(SKY, gas, share), 62.0 - 27.0 * share);
        fill(art, ring(CENTRE, 33.0 - 11.0 * share), colour);
        for arm in 0..arms {
            let edge = |side: f32| {
                (0..=24_u8).map(move |step| {
                    let along = f32::from(step) / 24.0;
                    let width_deg = (1.0 - along * along) * (190.0 - 110.0 * share) / f32::from(arms);
                    let out_mm = 16.0 + (reach_mm - 16.0) * along;
                    let degrees = first_deg + 360.0 * f32::from(arm) / f32::from(arms) + twist_deg * out_mm;
                    on_dial(out_mm, degrees + side * width_deg)
                })
            };
            fill(art, edge(-1.0).chain(edge(1.0).rev()), colour);
        }
    }
}

fn lattice(art: &mut Art, dice: &mut Dice) {
    for (row, column) in (-6..=6_i8).flat_map(|row| (-6..=6_i8).map(move |column| (row, column))) {
        let at = [8.66 * (f32::from(column) + 0.5 * f32::from(row & 1)), 7.5 * f32::from(row)];
        if at[0].hypot(at[1]) < REACH_MM + 2.0 {
            fill(art, corners(at, 4.5, 6, 0.0), mix([82, 94, 100], [112, 138, 112], dice.between(0.0..1.0)));
        }
    }
    art.line(polyline(corners(CENTRE, 29.0, 6, 30.0).chain([on_dial(29.0, 30.0)])), 0.4, [150, 196, 140]);
}

fn ring(centre: Point, radius_mm: f32) -> impl Iterator<Item = Point> {
    arc(centre, radius_mm, 0.0, 360.0)
}

/// Clips by drawing each stray point in to the picture's edge.
fn fill(art: &mut Art, outline: impl Iterator<Item = Point>, colour: Rgb) {
    art.fill(polygon(outline.map(|point| within(CENTRE, REACH_MM, point))), colour);
}

fn within([x, y]: Point, radius_mm: f32, point: Point) -> Point {
    let (dx, dy) = (point[0] - x, point[1] - y);
    let scale = (radius_mm / dx.hypot(dy)).min(1.0);
    [x + dx * scale, y + dy * scale]
}
