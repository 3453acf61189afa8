//! Loops compiled for each instruction set, one of which is chosen at run time.
//!
//! Integer arithmetic in them is written as wrapping: it cannot overflow, and a debug build's checks would
//! stop it from being vectorised.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8};

/// Runs an expression with the widest vectors that this processor has. What it calls must be inlined.
macro_rules! widest {
    ($work:expr) => {
        fearless_simd::dispatch!(fearless_simd::Level::new(), _simd => $work)
    };
}
pub(super) use widest;

pub(super) fn dot(a: &[f32], b: &[f32]) -> f32 {
    let mut product = [0.0];
    dots(a, &[b], &mut product);
    product[0]
}

/// The product of `a` with each of several others of its length.
pub(super) fn dots(a: &[f32], others: &[&[f32]], products: &mut [f32]) {
    dispatch!(Level::new(), simd => {
        // Four at a time share the loads of `a`, and keep the multipliers busy.
        let ((fours, rest), (four_products, rest_products)) = (others.as_chunks(), products.as_chunks_mut());
        for (&four, products) in fours.iter().zip(four_products) {
            *products = dots_of::<_, 4>(simd, a, four);
        }
        for (&other, product) in rest.iter().zip(rest_products) {
            [*product] = dots_of(simd, a, [other]);
        }
    });
}

#[inline(always)]
fn dots_of<S: Simd, const N: usize>(simd: S, a: &[f32], others: [&[f32]; N]) -> [f32; N] {
    let (pairs, rest) = a.as_chunks::<16>();
    let mut others_pairs = [pairs; N];
    for k in 0..N {
        others_pairs[k] = &others[k].as_chunks().0[..pairs.len()];
    }
    let mut sums = [[f32x8::splat(simd, 0.0); 2]; N];
    for (at, pair) in pairs.iter().enumerate() {
        let (low, high) = (f32x8::from_slice(simd, &pair[..8]), f32x8::from_slice(simd, &pair[8..]));
        for k in 0..N {
            sums[k][0] = low.mul_add(f32x8::from_slice(simd, &others_pairs[k][at][..8]), sums[k][0]);
            sums[k][1] = high.mul_add(f32x8::from_slice(simd, &others_pairs[k][at][8..]), sums[k][1]);
        }
    }
    let mut products = [0.0; N];
    for k in 0..N {
        let tail: f32 = rest.iter().zip(&others[k][16 * pairs.len()..]).map(|(a, b)| a * b).sum();
        products[k] = (sums[k][0] + sums[k][1]).reduce_sum() + tail;
    }
    products
}

#[inline(always)]
pub(super) fn dot_i16(a: &[i16], b: &[i16]) -> i32 {
    a.iter().zip(b).fold(0, |sum, (&a, &b)| sum.wrapping_add(i32::from(a).wrapping_mul(b.into())))
}
