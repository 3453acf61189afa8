//! From a perfect picture to a webcam's: light, glare, blur, sharpening and noise.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use tiny_skia::Pixmap;

use super::camera::Projection;
use super::layout::{distance, offset};
use super::{Bar, Camera};

const MAX_BLUR_PX: f32 = 100.0;

/// A neighbour's offset and its weight.
type Tap = ([isize; 2], f32);

/// Three bytes a pixel. Light is taken as the square of a grey level, and it is light that blurs.
pub(super) fn expose(table: &Pixmap, pieces: &Pixmap, camera: &Camera) -> Vec<u8> {
    let (width, count) = (table.width() as usize, table.pixels().len());
    let (lamp, glare) = (lamp(camera), glare(camera));
    let mut rgb = vec![0; 3 * count];
    let (mut plane, mut spare) = (vec![0.0; count], vec![0.0; count]);
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(camera.seed);
    let grain: Vec<f32> = (0..width + 8192).map(|_| camera.noise * normal(&mut rng)).collect();
    // Each row reads the grain from its own place, the same for all three colours.
    let starts: Vec<usize> = (0..table.height()).map(|_| rng.random_range(0..8192)).collect();

    for channel in 0..3 {
        let gain = camera.tint[channel] / 255.0;
        let layers = table.data().as_chunks::<4>().0.iter().zip(pieces.data().as_chunks::<4>().0);
        for ((light, (under, over)), lamp) in plane.iter_mut().zip(layers).zip(&lamp) {
            let level =
                f32::from(over[channel]) + f32::from(under[channel]) * (1.0 - f32::from(over[3]) / 255.0);
            *light = (level * gain * lamp).powi(2) + camera.flare;
        }
        plane.iter_mut().zip(&glare).for_each(|(light, glare)| *light += glare);
        if let Some(electrons) = camera.electrons {
            count_electrons(&mut plane, width, electrons, &mut rng);
        }
        for taps in [
            gaussian(camera.defocus_px, [1, 0]),
            gaussian(camera.defocus_px, [0, 1]),
            slide(camera.motion_px),
        ] {
            convolve(&mut plane, &mut spare, width, &taps);
        }
        plane.iter_mut().for_each(|light| *light = 255.0 * light.clamp(0.0, 1.0).sqrt());
        convolve(&mut plane, &mut spare, width, &sharpen(camera.sharpening));

        let rows = rgb.as_chunks_mut::<3>().0.chunks_mut(width).zip(plane.chunks(width));
        for ((pixels, levels), &start) in rows.zip(&starts) {
            for ((pixel, level), grain) in pixels.iter_mut().zip(levels).zip(&grain[start..]) {
                pixel[channel] = (level + grain + 0.5) as u8;
            }
        }
    }
    if camera.chroma_blur_px > 0.0 {
        blur_chroma(rgb.as_chunks_mut().0, width, camera.chroma_blur_px);
    }
    rgb
}

/// Shot noise, which grows as the root of the light. Each colour has its own, two pixels across as a Bayer
/// sensor's is, and the blur that follows stands for the webcam's smoothing of it.
fn count_electrons(plane: &mut [f32], width: usize, electrons: f32, rng: &mut Xoshiro256PlusPlus) {
    const READ_NOISE: f32 = 9.0;
    let grain: Vec<_> = (0..width + 8192).map(|_| normal(rng) / electrons).collect();
    for rows in plane.chunks_mut(2 * width) {
        let grain = &grain[rng.random_range(0..8192)..];
        for row in rows.chunks_mut(width) {
            for (column, light) in row.iter_mut().enumerate() {
                *light += grain[column / 2] * (*light * electrons + READ_NOISE).sqrt();
            }
        }
    }
}

/// Keeps each pixel's brightness, and smears its colour.
fn blur_chroma(pixels: &mut [[u8; 3]], width: usize, sigma_px: f32) {
    const WEIGHTS: [f32; 3] = [0.299, 0.587, 0.114];
    let luma =
        |pixel: &[u8; 3]| (0..3).map(|channel| WEIGHTS[channel] * f32::from(pixel[channel])).sum::<f32>();
    let [reds, blues] = [0, 2].map(|channel| {
        let mut plane = pixels.iter().map(|pixel| f32::from(pixel[channel]) - luma(pixel)).collect();
        blur(&mut plane, width, sigma_px);
        plane
    });
    for ((pixel, red), blue) in pixels.iter_mut().zip(reds).zip(blues) {
        let (luma, green) = (luma(pixel), -(WEIGHTS[0] * red + WEIGHTS[2] * blue) / WEIGHTS[1]);
        *pixel = [red, green, blue].map(|chroma| (luma + chroma + 0.5) as u8);
    }
}

pub(super) fn blur(plane: &mut Vec<f32>, width: usize, sigma_px: f32) {
    let mut spare = vec![0.0; plane.len()];
    for direction in [[1, 0], [0, 1]] {
        convolve(plane, &mut spare, width, &gaussian(sigma_px, direction));
    }
}

/// Near enough to a standard normal variate.
fn normal(rng: &mut Xoshiro256PlusPlus) -> f32 {
    (0..12).map(|_| rng.random::<f32>()).sum::<f32>() - 6.0
}

/// Each pixel's brightness.
fn lamp(camera: &Camera) -> Vec<f32> {
    let [width, height] = camera.resolution;
    let [x, y] = [0, 1].map(|axis| camera.lamp_at[axis] * camera.resolution[axis] as f32);
    let falloff = camera.falloff.clamp(0.0, 0.95);
    let spread = falloff / (1.0 - falloff) * 4.0 / (width as f32).hypot(height as f32).powi(2);
    let mut lamp = Vec::with_capacity(width as usize * height as usize);
    for dy in (0..height).map(|row| row as f32 - y) {
        let across = (0..width).map(|column| column as f32 - x);
        lamp.extend(across.map(|dx| camera.exposure / (1.0 + spread * (dx * dx + dy * dy))));
    }
    camera.bars.iter().for_each(|bar| shade(&mut lamp, bar, camera));
    lamp
}

/// Leaves only the room's light under a bar. Its shadow is taken to be straight in the picture.
fn shade(lamp: &mut [f32], bar: &Bar, camera: &Camera) {
    const PENUMBRA_PX: f32 = 10.0;
    let edge_mm = offset(bar.centre_mm, bar.turn_deg, [0.0, bar.width_mm / 2.0]);
    let Some(([x, y], edge)) = camera.pixel_of(bar.centre_mm).zip(camera.pixel_of(edge_mm)) else { return };
    let (across, half_px) = ([edge[0] - x, edge[1] - y], distance(edge, [x, y]));
    let lost = 1.0 - (camera.lamp.ambient / (1.0 + camera.lamp.ambient)).sqrt();
    for (row, levels) in lamp.chunks_mut(camera.resolution[0] as usize).enumerate() {
        for (column, level) in levels.iter_mut().enumerate() {
            let out_px = ((column as f32 - x) * across[0] + (row as f32 - y) * across[1]).abs() / half_px;
            *level *= 1.0 - lost * ((half_px - out_px) / PENUMBRA_PX + 0.5).clamp(0.0, 1.0);
        }
    }
}

/// The light added to each pixel; empty if there is no glare.
fn glare(camera: &Camera) -> Vec<f32> {
    let [width, height] = camera.resolution.map(|pixels| pixels as usize);
    let projection = Projection::new(camera);
    let mut added = vec![0.0; if camera.glare.is_empty() { 0 } else { width * height }];
    for glare in &camera.glare {
        let Some([x, y]) = projection.pixel(glare.centre_mm, 0.0) else { continue };
        let radius_px = (glare.radius_mm * projection.pixels_per_mm(glare.centre_mm)[1]).max(1.0);
        let bell =
            |at: usize, centre: f32| (-2.0 * ((at as f32 - centre) / radius_px).powi(2)).max(-20.0).exp();
        let across: Vec<f32> = (0..width).map(|column| glare.strength * bell(column, x)).collect();
        for (row, lights) in added.chunks_mut(width).enumerate() {
            let down = bell(row, y);
            lights.iter_mut().zip(&across).for_each(|(light, across)| *light += across * down);
        }
    }
    added
}

fn gaussian(sigma_px: f32, [dx, dy]: [isize; 2]) -> Vec<Tap> {
    let sigma_px = sigma_px.clamp(0.01, MAX_BLUR_PX);
    let reach = (3.0 * sigma_px) as isize;
    (-reach..=reach).map(|n| ([n * dx, n * dy], (-0.5 * (n as f32 / sigma_px).powi(2)).exp())).collect()
}

/// An even smear, centred so that nothing moves on average.
fn slide(motion_px: [f32; 2]) -> Vec<Tap> {
    const STEPS: i16 = 200;
    let mut taps: Vec<Tap> = Vec::new();
    for share in (-STEPS..=STEPS).map(|step| f32::from(step) / f32::from(2 * STEPS)) {
        let offset = motion_px.map(|px| (px.clamp(-MAX_BLUR_PX, MAX_BLUR_PX) * share).round() as isize);
        match taps.last_mut() {
            Some((last, weight)) if *last == offset => *weight += 1.0,
            _ => taps.push((offset, 1.0)),
        }
    }
    taps
}

fn sharpen(amount: f32) -> Vec<Tap> {
    let around = [[-1, 0], [1, 0], [0, -1], [0, 1]].map(|offset| (offset, -amount / 4.0));
    around.into_iter().filter(|_| amount > 0.0).chain([([0, 0], 1.0 + amount)]).collect()
}

/// The weights are scaled to add up to 1. Pixels beyond the edge repeat the edge.
fn convolve(plane: &mut Vec<f32>, spare: &mut Vec<f32>, width: usize, taps: &[Tap]) {
    if taps.len() < 2 {
        return;
    }
    let total: f32 = taps.iter().map(|tap| tap.1).sum();
    let last_row = plane.len() / width - 1;
    for (row, sums) in spare.chunks_mut(width).enumerate() {
        sums.fill(0.0);
        for &([dx, dy], weight) in taps {
            let source = &plane[row.saturating_add_signed(dy).min(last_row) * width..][..width];
            let (shift, weight) = (dx.unsigned_abs().min(width), weight / total);
            let (inside, source, outside, edge) = if dx < 0 {
                let (outside, inside) = sums.split_at_mut(shift);
                (inside, source, outside, source[0])
            } else {
                let (inside, outside) = sums.split_at_mut(width - shift);
                (inside, &source[shift..], outside, source[width - 1])
            };
            inside.iter_mut().zip(source).for_each(|(sum, value)| *sum += weight * value);
            outside.iter_mut().for_each(|sum| *sum += weight * edge);
        }
    }
    std::mem::swap(plane, spare);
}
